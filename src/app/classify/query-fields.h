/* A control for each input of one row; with many inputs, for those that a search finds. Emits
 * "edited" (const AditAttribute *, double value). */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_QUERY_FIELDS (adit_query_fields_get_type())
G_DECLARE_FINAL_TYPE(AditQueryFields, adit_query_fields, ADIT, QUERY_FIELDS, GtkBox)

/* @query has one row, or is NULL. @edited says that it is the former row with changed values, so
 * that the controls stay where they are. */
void adit_query_fields_set(AditQueryFields *self, const AditTable *query, gboolean edited);
