/* What ARFF, XRFF and C4.5 share: their headers declare the attributes. */
#pragma once

#include "engine/io/loader.h"

/* An attribute of the type that @type names, in any case. A date's @pattern may be NULL. A
 * relational attribute becomes a string, with a warning. */
AditAttribute *adit_declare(const AditInput *input, const char *name, const char *type,
                            const char *pattern, GError **error);

/* These fail if the name or the label was declared before. */
gboolean adit_declare_name(AditLabels *names, const char *name, GError **error);
gboolean adit_declare_label(AditAttribute *attribute, const char *label, GError **error);

/* The value of @text in an attribute that is not a string. */
gboolean adit_declared_value(const AditAttribute *attribute, const char *text, double *value,
                             GError **error);

gboolean adit_declared_weight(const char *text, double *weight, GError **error);

/* Puts the row's last cell; a bare question mark is missing. */
gboolean adit_row_put_declared(AditRow *row, guint column, const AditAttribute *attribute);
