#include "app/visualize/selected-rows.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/exporting.h"
#include "engine/base/sort.h"
#include "engine/table/statistics.h"

enum {
    MOST_CLASSES = 4,
};

struct _AditSelectedRows {
    GtkBox parent;
    GtkWidget *empty;
    GtkWidget *chosen;
    GtkLabel *heading;
    GtkLabel *classes;
    GtkMenuButton *naming;
    GtkEditable *name;
    AditDataGrid *grid;
    AditWorkspace *workspace;
    AditTask *gathering;
};

typedef struct {
    AditTask task;
    AditTable *table;
    AditSelection *selection;
    AditTable *rows;
    char *classes;
} Gathering;

G_DEFINE_FINAL_TYPE(AditSelectedRows, adit_selected_rows, GTK_TYPE_BOX)

/* A line for each of the most frequent classes. */
static char *describe_classes(const AditTable *rows, GError **error)
{
    const AditLabels *labels = rows->class_column >= 0 ? adit_table_class(rows)->labels : NULL;
    if (!labels)
        return g_strdup("");
    g_autofree double *weights = adit_label_weights(rows, rows->class_column, error);
    if (!weights)
        return NULL;
    const double total = adit_table_total_weight(rows);
    GString *text = g_string_new(NULL);
    for (guint line = 0; line < MIN(adit_labels_count(labels), MOST_CLASSES); line++) {
        const gsize label = adit_argmax(weights, adit_labels_count(labels));
        if (weights[label] > 0)
            g_string_append_printf(text, "%s%s\t%s", line ? "\n" : "",
                                   adit_share_shown(weights[label] / total).text,
                                   adit_labels_get(labels, label));
        weights[label] = 0;
    }
    return g_string_free(text, FALSE);
}

static gboolean gather(AditTask *task, const AditJob *job, GError **error)
{
    Gathering *gathering = (Gathering *)task;
    gathering->rows = adit_selection_rows(gathering->selection, gathering->table, FALSE, error);
    gathering->classes = gathering->rows ? describe_classes(gathering->rows, error) : NULL;
    return gathering->classes != NULL;
}

static void show_rows(AditSelectedRows *self, const AditTable *rows)
{
    gtk_widget_set_visible(self->empty, !rows);
    gtk_widget_set_visible(self->chosen, rows != NULL);
    adit_data_grid_set_table(self->grid, rows);
}

static void finish_gathering(AditTask *task, const GError *error)
{
    AditSelectedRows *self = ADIT_SELECTED_ROWS(task->owner);
    const Gathering *gathering = (const Gathering *)task;
    show_rows(self, !error && gathering->rows->rows > 0 ? gathering->rows : NULL);
    if (error)
        return;
    g_autofree char *heading =
        g_strdup_printf(adit_plural("%s of %s row", "%s of %s rows", gathering->table->rows),
                        adit_count_shown(gathering->rows->rows).text,
                        adit_count_shown(gathering->table->rows).text);
    gtk_label_set_text(self->heading, heading);
    gtk_label_set_text(self->classes, gathering->classes);
    gtk_widget_set_visible(GTK_WIDGET(self->classes), *gathering->classes != '\0');
}

static void clear_gathering(AditTask *task)
{
    Gathering *gathering = (Gathering *)task;
    adit_table_unref(gathering->table);
    adit_selection_unref(gathering->selection);
    g_clear_pointer(&gathering->rows, adit_table_unref);
    g_free(gathering->classes);
}

static void refresh(AditSelectedRows *self)
{
    static const AditTaskClass class = {sizeof(Gathering), gather, finish_gathering,
                                        clear_gathering};
    const AditSelection *selection = adit_workspace_selection(self->workspace);
    adit_task_cancel(&self->gathering);
    if (!selection || !gtk_widget_get_mapped(GTK_WIDGET(self))) {
        show_rows(self, NULL);
        return;
    }
    Gathering *gathering = (Gathering *)adit_task_new(&class, G_OBJECT(self));
    gathering->table = adit_table_ref(adit_workspace_table(self->workspace));
    gathering->selection = adit_selection_ref(selection);
    adit_widget_start(&gathering->task, &self->gathering, NULL);
}

/* Applies a filter to the selected rows, which have then served their purpose. */
static void apply(AditSelectedRows *self, const char *filter, const char *option, const char *value)
{
    if (!adit_workspace_selection(self->workspace))
        return;
    g_autofree char *rows = adit_selection_to_text(adit_workspace_selection(self->workspace));
    adit_workspace_apply(self->workspace, filter, "rows", rows, option, value, NULL);
    adit_workspace_select(self->workspace, NULL, ADIT_SELECT_REPLACE);
}

static void on_keep(AditSelectedRows *self)
{
    apply(self, "keep-rows", "invert", "false");
}

static void on_exclude(AditSelectedRows *self)
{
    apply(self, "keep-rows", "invert", "true");
}

static void on_make_column(AditSelectedRows *self)
{
    gtk_menu_button_popdown(self->naming);
    apply(self, "mark-rows", "name", gtk_editable_get_text(self->name));
}

static void on_export(AditSelectedRows *self)
{
    g_autofree char *name = g_strconcat(_("selected"), ".csv", NULL);
    adit_save_table(GTK_WIDGET(self), adit_data_grid_table(self->grid), name);
}

static void on_invert(AditSelectedRows *self)
{
    const AditTable *table = adit_workspace_table(self->workspace);
    const AditSelection *selection = adit_workspace_selection(self->workspace);
    g_autoptr(AditSelection) others = adit_selection_new(table->id_limit);
    for (gsize row = 0; row < table->rows; row++)
        if (!adit_selection_has(selection, adit_table_id(table, row)))
            adit_selection_add(others, adit_table_id(table, row));
    adit_workspace_select(self->workspace, others, ADIT_SELECT_REPLACE);
}

static void adit_selected_rows_dispose(GObject *object)
{
    g_clear_object(&ADIT_SELECTED_ROWS(object)->workspace);
    G_OBJECT_CLASS(adit_selected_rows_parent_class)->dispose(object);
}

static void adit_selected_rows_class_init(AditSelectedRowsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_selected_rows_dispose;
    g_type_ensure(ADIT_TYPE_DATA_GRID);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("visualize/selected-rows.ui"));
    adit_bind_child(class, AditSelectedRows, empty);
    adit_bind_child(class, AditSelectedRows, chosen);
    adit_bind_child(class, AditSelectedRows, heading);
    adit_bind_child(class, AditSelectedRows, classes);
    adit_bind_child(class, AditSelectedRows, naming);
    adit_bind_child(class, AditSelectedRows, name);
    adit_bind_child(class, AditSelectedRows, grid);
    gtk_widget_class_bind_template_callback(widget_class, on_keep);
    gtk_widget_class_bind_template_callback(widget_class, on_exclude);
    gtk_widget_class_bind_template_callback(widget_class, on_make_column);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    gtk_widget_class_bind_template_callback(widget_class, on_invert);
}

static void adit_selected_rows_init(AditSelectedRows *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_data_grid_set_up(self->grid, ADIT_GRID_EXCERPT, _("Selected rows"));
}

GtkWidget *adit_selected_rows_new(AditWorkspace *workspace)
{
    AditSelectedRows *self = g_object_new(ADIT_TYPE_SELECTED_ROWS, NULL);
    self->workspace = g_object_ref(workspace);
    adit_connect(workspace, "selection-changed", refresh, self);
    adit_connect(workspace, "data-changed", refresh, self);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}
