/* A table of any size, drawn rather than made of widgets. It goes in a GtkScrolledWindow. A click
 * on a heading sorts; its menu copies and saves. Emits "cursor-moved". */
#pragma once

#include "app/widgets/sheet.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_DATA_GRID (adit_data_grid_get_type())
G_DECLARE_FINAL_TYPE(AditDataGrid, adit_data_grid, ADIT, DATA_GRID, GtkWidget)

typedef enum {
    ADIT_GRID_PLAIN,     /* such as rules or a preview; the cursor marks its row */
    ADIT_GRID_EXCERPT,   /* the same, but rows are numbered as in the open data */
    ADIT_GRID_DATA_ROWS, /* the rows have the open data's ids, and share its selection */
    ADIT_GRID_OPEN_DATA, /* and it is the open table, whose cells may be edited and rows deleted */
} AditDataGridMode;

/* @name is what a screen reader says. In a template, call adit_data_grid_set_up() instead. */
GtkWidget *adit_data_grid_new(AditDataGridMode mode, const char *name);
void adit_data_grid_set_up(AditDataGrid *self, AditDataGridMode mode, const char *name);

/* @table may be NULL. Sorting stays if it has a column of the same name. */
void adit_data_grid_set_table(AditDataGrid *self, const AditTable *table);

/* The table in the order shown, or NULL. */
const AditTable *adit_data_grid_table(AditDataGrid *self);

void adit_data_grid_set_cell_text(AditDataGrid *self, AditCellText cell_text);

/* In adit_data_grid_table(). The row is ADIT_SHEET_MARGIN if there is no cursor. */
AditSheetCell adit_data_grid_cursor(AditDataGrid *self);
void adit_data_grid_set_cursor(AditDataGrid *self, AditSheetCell cell);

/* Sorts in the background; a @column of -1 brings back the table's own order. */
void adit_data_grid_sort(AditDataGrid *self, gint column, gboolean descending);
