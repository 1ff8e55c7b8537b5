#include "app/import/import-dialog.h"

#include "app/import/column-types.h"
#include "app/import/import-options.h"
#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/notice.h"

#include <string.h>

enum {
    MOST_NOTICES = 3,
};

#define ADIT_TYPE_IMPORT_DIALOG (adit_import_dialog_get_type())
G_DECLARE_FINAL_TYPE(AditImportDialog, adit_import_dialog, ADIT, IMPORT_DIALOG, AdwWindow)

struct _AditImportDialog {
    AdwWindow parent;
    AdwWindowTitle *heading;
    GtkWidget *open;
    GtkSpinner *spinner;
    AditImportOptions *options;
    GtkBox *notices;
    GtkWidget *preview;
    AditDataGrid *grid;
    GtkWidget *raw;
    GtkLabel *start;
    GtkWidget *types_pane;
    AditColumnTypes *types;
    AditOrigin origin; /* its options are what the user has chosen */
    AditTask *reading;
};

/* The whole file is read, since a column's type depends on all of its cells. */
typedef struct {
    AditTask task;
    AditOrigin origin;
    AditGuesses guesses;
    AditTable *table;
} PreviewTask;

G_DEFINE_FINAL_TYPE(AditImportDialog, adit_import_dialog, ADW_TYPE_WINDOW)

static void add_notice(AditImportDialog *self, const char *text, gboolean blocks)
{
    gtk_box_append(self->notices, adit_notice_widget_new(&(AditNotice){(char *)text, blocks}));
}

static void show_notices(AditImportDialog *self, const AditJob *job, const GError *error)
{
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    const guint count = g_strv_length(warnings);
    adit_box_clear(self->notices);
    if (error)
        add_notice(self, error->message, TRUE);
    /* The last notice holds all the rest, and shows them in its tooltip. */
    for (guint i = 0; i < MIN(count, MOST_NOTICES); i++) {
        g_autofree char *rest = i + 1 == MOST_NOTICES ? g_strjoinv(" · ", warnings + i) : NULL;
        add_notice(self, rest ? rest : warnings[i], FALSE);
    }
}

static void show_size(AditImportDialog *self, const AditTable *table)
{
    g_autofree char *rows = g_strdup_printf(adit_plural("%s row", "%s rows", table->rows),
                                            adit_count_shown(table->rows).text);
    g_autofree char *columns =
        g_strdup_printf(adit_plural("%s attribute", "%s attributes", table->columns),
                        adit_count_shown(table->columns).text);
    g_autofree char *size = g_strjoin(" · ", rows, columns, NULL);
    adw_window_title_set_subtitle(self->heading, size);
}

static gboolean read_preview(AditTask *task, const AditJob *job, GError **error)
{
    PreviewTask *preview = (PreviewTask *)task;
    const AditOrigin *origin = &preview->origin;
    preview->table =
        adit_read_guessing(origin->file, origin->file ? NULL : origin->bytes, origin->name,
                           origin->options, &preview->guesses, job, error);
    return preview->table != NULL;
}

static void finish_preview(AditTask *task, const GError *error)
{
    AditImportDialog *self = ADIT_IMPORT_DIALOG(task->owner);
    const PreviewTask *preview = (const PreviewTask *)task;
    const AditGuesses *guesses = &preview->guesses;
    gtk_spinner_stop(self->spinner);
    show_notices(self, task->job, error);
    adit_import_options_show(self->options, self->origin.options, guesses);
    adit_data_grid_set_table(self->grid, preview->table);
    gtk_label_set_text(self->start, guesses->start ? guesses->start : "");
    g_object_set(self->raw, "visible", guesses->start != NULL, "vexpand", !preview->table, NULL);
    g_object_set(self->preview, "visible", preview->table != NULL, "opacity", 1.0, NULL);
    gtk_widget_set_visible(self->types_pane, preview->table && guesses->guessed_types);
    gtk_widget_set_sensitive(self->open, preview->table != NULL);
    if (!preview->table) {
        adw_window_title_set_subtitle(self->heading, _("Cannot be read with these options"));
        return;
    }
    show_size(self, preview->table);
    if (guesses->guessed_types)
        adit_column_types_show(self->types, preview->table);
}

static void clear_preview(AditTask *task)
{
    PreviewTask *preview = (PreviewTask *)task;
    adit_origin_clear(&preview->origin);
    adit_guesses_clear(&preview->guesses);
    g_clear_pointer(&preview->table, adit_table_unref);
}

static void start_preview(AditImportDialog *self)
{
    static const AditTaskClass class = {sizeof(PreviewTask), read_preview, finish_preview,
                                        clear_preview};
    PreviewTask *preview = (PreviewTask *)adit_task_new(&class, G_OBJECT(self));
    preview->origin = adit_origin_copy(&self->origin);
    gtk_spinner_start(self->spinner);
    gtk_widget_set_opacity(self->preview, 0.5);
    adw_window_title_set_subtitle(self->heading, _("Reading…"));
    adit_widget_start(&preview->task, &self->reading, NULL);
}

static void on_options(AditImportDialog *self, const char *id, const char *value)
{
    static const char *const keep_names[] = {"types", "decimal", "dates", "footer", NULL};
    g_autoptr(AditSettings) former = self->origin.options;
    self->origin.options = adit_settings_copy(former);
    adit_settings_set(self->origin.options, id, value, NULL);
    /* Types are given by name, and the columns may now have others. */
    if (!g_strv_contains(keep_names, id))
        adit_settings_set(self->origin.options, "types", "", NULL);
    start_preview(self);
}

static void on_types(AditImportDialog *self, const char *name, AditType type)
{
    g_auto(GStrv) items = adit_list_split(adit_settings_text(self->origin.options, "types"));
    g_autofree char *item = g_strconcat(name, ":", adit_type_id(type), NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    const gsize length = strlen(name);
    for (char **other = items; *other; other++)
        if (strncmp(*other, item, length + 1) != 0 || strchr(*other + length + 1, ':'))
            adit_list_append(list, *other);
    adit_list_append(list, item);
    on_options(self, "types", list->str);
}

static void on_open(AditImportDialog *self)
{
    adit_workspace_open(adit_widget_workspace(GTK_WIDGET(self)), &self->origin);
    gtk_window_close(GTK_WINDOW(self));
}

/* Something else may hold the window for a while after it has closed. */
static void adit_import_dialog_unmap(GtkWidget *widget)
{
    adit_task_cancel(&ADIT_IMPORT_DIALOG(widget)->reading);
    GTK_WIDGET_CLASS(adit_import_dialog_parent_class)->unmap(widget);
}

static void adit_import_dialog_finalize(GObject *object)
{
    adit_origin_clear(&ADIT_IMPORT_DIALOG(object)->origin);
    G_OBJECT_CLASS(adit_import_dialog_parent_class)->finalize(object);
}

static void adit_import_dialog_class_init(AditImportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = adit_import_dialog_finalize;
    widget_class->unmap = adit_import_dialog_unmap;
    g_type_ensure(ADIT_TYPE_COLUMN_TYPES);
    g_type_ensure(ADIT_TYPE_DATA_GRID);
    g_type_ensure(ADIT_TYPE_IMPORT_OPTIONS);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("import/import-dialog.ui"));
    adit_bind_child(class, AditImportDialog, heading);
    adit_bind_child(class, AditImportDialog, open);
    adit_bind_child(class, AditImportDialog, spinner);
    adit_bind_child(class, AditImportDialog, options);
    adit_bind_child(class, AditImportDialog, notices);
    adit_bind_child(class, AditImportDialog, preview);
    adit_bind_child(class, AditImportDialog, grid);
    adit_bind_child(class, AditImportDialog, raw);
    adit_bind_child(class, AditImportDialog, start);
    adit_bind_child(class, AditImportDialog, types_pane);
    adit_bind_child(class, AditImportDialog, types);
    gtk_widget_class_bind_template_callback(widget_class, on_open);
    gtk_widget_class_bind_template_callback(widget_class, on_options);
    gtk_widget_class_bind_template_callback(widget_class, on_types);
}

static void adit_import_dialog_init(AditImportDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_vexpand(self->raw, FALSE);
    adit_data_grid_set_up(self->grid, ADIT_GRID_PLAIN, _("Preview"));
}

void adit_import_dialog_present(GtkWindow *parent, const AditOrigin *origin)
{
    AditImportDialog *self = g_object_new(ADIT_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
    self->origin = adit_origin_copy(origin);
    if (!self->origin.options)
        self->origin.options = adit_settings_new_for("import", adit_read_options);
    adw_window_title_set_title(self->heading, self->origin.name);
    start_preview(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void on_offer_taken(GtkWindow *offer, const char *response, const AditOrigin *origin)
{
    adit_import_dialog_present(gtk_window_get_transient_for(offer), origin);
}

static void free_origin(gpointer origin, GClosure *closure)
{
    adit_origin_clear(origin);
    g_free(origin);
}

void adit_import_offer(GtkWindow *parent, const AditOrigin *origin, const char *message)
{
    AdwMessageDialog *offer =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, _("The File Was Not Opened"), message));
    AditOrigin *kept = g_new(AditOrigin, 1);
    *kept = adit_origin_copy(origin);
    adw_message_dialog_add_response(offer, "close", _("Close"));
    adw_message_dialog_add_response(offer, "import", _("Import With Options…"));
    g_signal_connect_data(offer, "response::import", G_CALLBACK(on_offer_taken), kept, free_origin,
                          0);
    gtk_window_present(GTK_WINDOW(offer));
}
