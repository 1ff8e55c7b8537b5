/* A cell's value as the locale-free text of a filter's settings. */
#pragma once

#include "engine/table/attribute.h"

/* Text that reads back as @value exactly; empty if it is missing. Free with g_free(). */
char *adit_cell_to_text(const AditAttribute *attribute, double value);

/* Reads a label, a number, or an ISO date in UTC. Empty text and “?” are missing, unless they are
 * labels. Fails with ADIT_ERROR_USAGE, saying what was expected. */
gboolean adit_cell_parse(const AditAttribute *attribute, const char *text, double *value,
                         GError **error);
