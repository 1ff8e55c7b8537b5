/* A table in a window of its own, to look at and save. */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

/* @note stands above the table unless it is empty. */
void adit_table_dialog_present(GtkWidget *parent, const char *title, const char *note,
                               const AditTable *table);
