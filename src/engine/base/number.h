/* Numbers as text. Files and settings use the locale-free forms; people see the locale's. */
#pragma once

#include <glib.h>

/* Returned by value, so `adit_number_exact(x).text` needs no cleanup within one expression. */
typedef struct {
    char text[48];
} AditNumberText;

/* Reads all of the @length bytes as one correctly rounded number, with a decimal point. */
gboolean adit_number_parse(const char *text, gsize length, double *value);

/* Reads the decimal number that starts at @text, whose decimal mark is @point. Returns where it
 * ends, or NULL if there is none. */
const char *adit_number_read(const char *text, const char *end, char point, double *value);

/* The shortest locale-free text that reads back as @value. */
AditNumberText adit_number_exact(double value);

/* @value to about @digits significant digits, in the locale's form; a dash if it is missing.
 * Digits before the point are never rounded away. */
AditNumberText adit_number_shown(double value, int digits);

/* A whole number with the locale's digit grouping. */
AditNumberText adit_count_shown(double count);

/* A share from 0 to 1 as a percentage, which reads 0% or 100% only when it is. */
AditNumberText adit_share_shown(double share);

/* Milliseconds since 1970 as an ISO date in UTC, leaving out a time or fraction that is zero. */
AditNumberText adit_date_shown(double milliseconds);
