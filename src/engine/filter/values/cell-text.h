/* A cell's value as the locale-free text of a filter's settings. */
#pragma once

#include "engine/table/attribute.h"

/* Text that reads back as @value exactly; empty if it is missing. Free with g_free(). */
char *adit_cell_to_text(const AditAttribute *attribute, double value);

/* Reads a label, a number, or an ISO date in UTC. Empty text and “?” are missing, unless they are
 * labels. Fails with ADIT_ERROR_USAGE, saying what was expected. */
gboolean adit_cell_parse(const AditAttribute *attribute, const char *text, double *value,
                         GError **error);

/* Whether each label of @attribute is @list itself, or else one of its items (see
 * adit_list_split()). Fails if an item is no label, or there is none. Free with g_free(). */
guint8 *adit_listed_labels(const AditAttribute *attribute, const char *list, GError **error);
