/* How people and spreadsheets spell a cell whose type nobody has declared. */
#pragma once

#include "engine/table/attribute.h"

/* Empty, ?, NA, #N/A and the like. */
gboolean adit_spells_missing(const char *text);

/* The same, or what stands for nothing only among numbers, such as a dash. */
gboolean adit_spells_no_number(const char *text);

/* A word that heads a row of totals, which is looked for in so many lines at the end. */
#define ADIT_FOOTER_LINES 12
gboolean adit_spells_total(const char *text);

typedef struct {
    double value;
    char unit[24]; /* such as "%", "€" or "kg", else empty */
} AditQuantity;

/* Reads a number whose decimal mark is @point, with thousands separators, a unit, or a minus as
 * accountants write it. A whole number that a double would round is a code, not a number. */
gboolean adit_spells_number(const char *text, char point, AditQuantity *quantity);

#define ADIT_EITHER_MARK '?'

/* The one decimal mark under which @text is a number, ADIT_EITHER_MARK if its value depends on the
 * mark, else 0. */
char adit_decimal_mark(const char *text);

/* Reads what can mean nothing else: a bare number, or for ADIT_DATE a date that starts with its
 * year. */
gboolean adit_spells_plainly(const char *text, AditType type, char point, double *value);

/* A number under either decimal mark, or a date. */
gboolean adit_spells_value(const char *text);

/* Whether @text needs an apostrophe before it to stay text: a spreadsheet would run it as a
 * formula, or it would be read as missing. */
gboolean adit_needs_guard(const char *text);

/* @text without such an apostrophe. */
static inline const char *adit_unguarded(const char *text)
{
    return text + (*text == '\'' && adit_needs_guard(text + 1));
}
