/* Rules or item sets in a grid, under a bar that searches their lists of items and exports them.
 * Emits "chosen" when adit_list_table_chosen() may be another row, and "unpicked" when the user
 * asks for all the rows again. */
#pragma once

#include "engine/table/selection.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_LIST_TABLE (adit_list_table_get_type())
G_DECLARE_FINAL_TYPE(AditListTable, adit_list_table, ADIT, LIST_TABLE, GtkWidget)

/* The texts are translated. The @searches name the entries for the first column and, unless that is
 * NULL, for the second. */
GtkWidget *adit_list_table_new(const char *name, const char *file_name, const char *first_search,
                               const char *second_search);

/* Shows the columns of @table that are among the @shown ids. Export writes them all. @table may be
 * NULL. */
void adit_list_table_set(AditListTable *self, const AditTable *table, const char *const *shown);

/* Shows only these rows, until the table is another; none picks all. */
void adit_list_table_pick(AditListTable *self, const AditSelection *rows);

/* The chosen row's position in the table that was set, or -1. */
gssize adit_list_table_chosen(AditListTable *self);

/* Chooses the row at @position of those that are listed, if there is one. */
void adit_list_table_choose(AditListTable *self, gsize position);
