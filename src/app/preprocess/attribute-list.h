/* The searchable list of attributes, with the commands for those that are selected. Emits "chosen"
 * when the current attribute may be another, and "activated" on a double click or Enter. */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_ATTRIBUTE_LIST (adit_attribute_list_get_type())
G_DECLARE_FINAL_TYPE(AditAttributeList, adit_attribute_list, ADIT, ATTRIBUTE_LIST, GtkWidget)

/* With @fresh, the search and the selection start anew. */
void adit_attribute_list_set_table(AditAttributeList *self, const AditTable *table, gboolean fresh);

/* The column that was selected last, or -1. */
gint adit_attribute_list_current(AditAttributeList *self);

/* Selects @column alone, and scrolls to it. */
void adit_attribute_list_choose(AditAttributeList *self, guint column);

/* Opens the dialog of a new filter, filled in from the selected attributes and rows. */
void adit_attribute_list_offer_filter(AditAttributeList *self, const char *scheme);
