/* The errors that data or a user can cause. */
#pragma once

#include <glib.h>

#define ADIT_ERROR (adit_error_quark())

typedef enum {
    ADIT_ERROR_DATA,    /* the data cannot be read, or does not suit the scheme */
    ADIT_ERROR_USAGE,   /* an unknown scheme, option or attribute, or a value out of range */
    ADIT_ERROR_LIMIT,   /* the job is too large */
    ADIT_ERROR_STOPPED, /* the user stopped the job */
} AditErrorCode;

GQuark adit_error_quark(void);

/* Sets @error unless it is set already, so several steps may run before one check. */
void adit_set_error(GError **error, AditErrorCode code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* As adit_set_error(), with the value FALSE. */
#define adit_fail(...) (adit_set_error(__VA_ARGS__), FALSE)

/* As adit_set_error(), with the value NULL. */
#define adit_fail_null(...) (adit_set_error(__VA_ARGS__), NULL)
