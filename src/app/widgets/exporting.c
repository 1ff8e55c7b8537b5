#include "app/widgets/exporting.h"

#include "app/widgets/common.h"
#include "engine/io/write.h"

enum {
    MOST_COPIED_CELLS = 5000000,
};

static const char PENDING_KEY[] = "adit-table-to-save";

typedef struct {
    AditTask task;
    AditTask *slot; /* its own, so that one export never cancels another */
    AditTable *table;
    GFile *file; /* NULL for the clipboard */
    GBytes *text;
} Export;

static gboolean write_table(AditTask *task, const AditJob *job, GError **error)
{
    Export *export = (Export *)task;
    if (export->file)
        return adit_write_file(export->table, export->file, job, error);
    if ((double)export->table->rows * export->table->columns > MOST_COPIED_CELLS)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("The clipboard takes at most %s cells; save the table instead"),
                         adit_count_shown(MOST_COPIED_CELLS).text);
    export->text = adit_write_bytes(export->table, "tsv", job, error);
    return export->text != NULL;
}

static void finish(AditTask *task, const GError *error)
{
    const Export *export = (const Export *)task;
    GtkWidget *window = GTK_WIDGET(task->owner);
    if (error) {
        adit_workspace_report(
            adit_widget_workspace(window),
            export->file ? _("The table was not saved") : _("The table was not copied"), error);
    } else if (export->text) {
        g_autofree char *text =
            g_strndup(g_bytes_get_data(export->text, NULL), g_bytes_get_size(export->text));
        gdk_clipboard_set_text(gtk_widget_get_clipboard(window), text ? text : "");
    }
}

static void clear(AditTask *task)
{
    Export *export = (Export *)task;
    adit_table_unref(export->table);
    g_clear_object(&export->file);
    g_clear_pointer(&export->text, g_bytes_unref);
}

static void start(GtkWidget *widget, const AditTable *table, GFile *file)
{
    static const AditTaskClass class = {sizeof(Export), write_table, finish, clear};
    Export *export = (Export *)adit_task_new(&class, G_OBJECT(gtk_widget_get_root(widget)));
    export->table = adit_table_ref(table);
    export->file = file ? g_object_ref(file) : NULL;
    export->task.outlives_data = TRUE;
    adit_widget_start(&export->task, &export->slot,
                      file ? _("Saving the table") : _("Copying the table"));
}

void adit_copy_table(GtkWidget *widget, const AditTable *table)
{
    start(widget, table, NULL);
}

static void on_chosen(GtkWidget *widget, GFile *file)
{
    g_autoptr(AditTable) table = g_object_steal_data(G_OBJECT(widget), PENDING_KEY);
    start(widget, table, file);
}

void adit_save_table(GtkWidget *widget, const AditTable *table, const char *suggested_name)
{
    g_object_set_data_full(G_OBJECT(widget), PENDING_KEY, adit_table_ref(table),
                           (GDestroyNotify)adit_table_unref);
    adit_choose_file(widget, _("Save Table"), suggested_name, "csv tsv arff xrff gz", on_chosen);
}
