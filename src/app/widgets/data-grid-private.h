/* What data-grid.c shares with data-grid-input.c. */
#pragma once

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"

struct _AditDataGrid {
    GtkWidget parent;
    AditDataGridMode mode;
    AditTable *table; /* in its own order; the sheet's may be sorted */
    AditSheet sheet;
    gboolean measured;
    GtkAdjustment *adjustments[2];
    AditTask *sorting;
    AditWorkspace *workspace;
    gssize anchor; /* the row that a range extends from */
    gint resized;  /* the column whose edge is being dragged, or -1 */
    GtkWidget *editor;
};

/* Updates the scroll bars and draws again, after the sheet's size has changed. */
void adit_data_grid_reflow(AditDataGrid *self);

void adit_data_grid_install_actions(GtkWidgetClass *class);
void adit_data_grid_add_controllers(AditDataGrid *self);
