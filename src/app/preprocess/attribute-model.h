/* The attributes that match a search, and which of them are selected, for a GtkListView. Its items
 * hold nothing: a row asks what is at its position. So it takes a million attributes, and the list
 * keeps its place when the table changes. */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_ATTRIBUTE_MODEL (adit_attribute_model_get_type())
G_DECLARE_FINAL_TYPE(AditAttributeModel, adit_attribute_model, ADIT, ATTRIBUTE_MODEL, GObject)

/* Selects the attributes that were selected, as far as they are still listed, or else a neighbour.
 */
void adit_attribute_model_set(AditAttributeModel *self, const AditTable *table, const char *query);

/* The column at @position, or -1. */
gint adit_attribute_model_column(AditAttributeModel *self, guint position);

/* The position of @column, or -1. */
gint adit_attribute_model_find(AditAttributeModel *self, guint column);

/* The column that was selected last, or -1 if none is listed. */
gint adit_attribute_model_current(AditAttributeModel *self);

/* The selected columns, as guint. */
GArray *adit_attribute_model_dup_selected(AditAttributeModel *self);
