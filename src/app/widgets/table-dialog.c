#include "app/widgets/table-dialog.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/exporting.h"

static void on_save(GtkWindow *dialog)
{
    const AditTable *table = adit_data_grid_table(
        ADIT_DATA_GRID(adit_find_descendant(GTK_WIDGET(dialog), ADIT_TYPE_DATA_GRID)));
    g_autofree char *name = g_strconcat(_("table"), ".csv", NULL);
    /* The main window does it, so that closing this one cannot cut it short. */
    adit_save_table(GTK_WIDGET(gtk_window_get_transient_for(dialog)), table, name);
}

void adit_table_dialog_present(GtkWidget *parent, const char *title, const char *note,
                               const AditTable *table)
{
    g_type_ensure(ADIT_TYPE_DATA_GRID);
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(ADIT_UI("widgets/table-dialog.ui"));
    GObject *dialog = gtk_builder_get_object(builder, "dialog");
    AditDataGrid *grid = ADIT_DATA_GRID(gtk_builder_get_object(builder, "grid"));
    g_object_set(dialog, "title", title, "transient-for", gtk_widget_get_root(parent), NULL);
    g_object_set(gtk_builder_get_object(builder, "note"), "label", note, "visible", *note != '\0',
                 NULL);
    adit_data_grid_set_up(grid, ADIT_GRID_PLAIN, title);
    adit_data_grid_set_table(grid, table);
    adit_connect(gtk_builder_get_object(builder, "save"), "clicked", on_save, dialog);
    gtk_window_present(GTK_WINDOW(dialog));
}
