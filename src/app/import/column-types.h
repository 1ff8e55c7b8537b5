/* A table's columns, each with a choice of type. Emits "changed" (const char *name, guint type). */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_COLUMN_TYPES (adit_column_types_get_type())
G_DECLARE_FINAL_TYPE(AditColumnTypes, adit_column_types, ADIT, COLUMN_TYPES, GtkBox)

void adit_column_types_show(AditColumnTypes *self, const AditTable *table);
