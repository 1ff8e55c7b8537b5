/* Dates as text. They are milliseconds since 1970; text without a zone is in UTC. */
#pragma once

#include "engine/base/number.h"

#define ADIT_DAY 86400000.0

/* ARFF's default. */
#define ADIT_ISO_PATTERN "yyyy-MM-dd'T'HH:mm:ss"

/* The first letter of a Java SimpleDateFormat @pattern that cannot be read, or 0. */
char adit_date_pattern_fault(const char *pattern);

/* Reads the start of @text by @pattern, and returns the rest or NULL. */
const char *adit_date_read(const char *text, const char *pattern, double *value);

/* Reads all of @text as people and programs spell dates, with or without a time and a zone.
 * @day_first settles dates such as 01/02/2024. @hint, which starts at 0, speeds up a column. */
gboolean adit_date_guess(const char *text, gboolean day_first, guint *hint, double *value);

typedef enum {
    ADIT_TO_THE_DAY,
    ADIT_TO_THE_SECOND,
    ADIT_TO_THE_MILLISECOND,
} AditDatePrecision;

/* The least that holds @value. */
AditDatePrecision adit_date_precision(double value);

/* Writes @value in ISO order; the pattern reads it back. */
AditNumberText adit_date_write(double value, AditDatePrecision precision);
const char *adit_date_pattern(AditDatePrecision precision);
