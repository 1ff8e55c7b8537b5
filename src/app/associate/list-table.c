#include "app/associate/list-table.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/exporting.h"
#include "engine/associate/query.h"
#include "engine/table/builder.h"
#include "plot/views/associate/rule-text.h"

enum {
    SEARCHES = 2,
};

struct _AditListTable {
    GtkWidget parent;
    GtkWidget *first_search;
    GtkWidget *second_search;
    GtkLabel *count;
    GtkWidget *unpick;
    GtkWidget *export;
    AditDataGrid *grid;
    char *file_name;
    AditTable *table;
    AditTable *shown; /* the same rows, in fewer columns */
    AditSelection *picked;
    AditTask *searching;
};

typedef struct {
    AditTask task;
    AditTable *table; /* narrows as the work goes on */
    AditSelection *picked;
    char *terms[SEARCHES];
} SearchTask;

G_DEFINE_FINAL_TYPE(AditListTable, adit_list_table, GTK_TYPE_WIDGET)

static guint chosen_signal;
static guint unpicked_signal;

static char *cell_text(const AditTable *table, gsize row, guint column)
{
    const AditAttribute *attribute = table->attributes[column];
    const double value = adit_table_value(table, row, column);
    if (attribute->is_list)
        return NULL;
    if (g_str_equal(attribute->name, "support"))
        return g_strdup(adit_support_shown(value).text);
    if (g_str_equal(attribute->name, "confidence"))
        return g_strdup(adit_share_shown(value).text);
    if (g_str_equal(attribute->name, "count") || g_str_equal(attribute->name, "size"))
        return g_strdup(adit_count_shown(value).text);
    if (isinf(value))
        return g_strdup("∞");
    /* Fixed decimals keep a column's points in line. */
    const gboolean is_ratio =
        g_str_equal(attribute->name, "lift") || g_str_equal(attribute->name, "conviction");
    return g_strdup_printf("%.*f", is_ratio ? 2 : 4, value);
}

gssize adit_list_table_chosen(AditListTable *self)
{
    const gssize row = adit_data_grid_cursor(self->grid).row;
    return self->searching || row == ADIT_SHEET_MARGIN
               ? -1
               : (gssize)adit_table_id(adit_data_grid_table(self->grid), row);
}

void adit_list_table_choose(AditListTable *self, gsize position)
{
    const AditTable *table = adit_data_grid_table(self->grid);
    if (table && position < table->rows)
        adit_data_grid_set_cursor(self->grid, (AditSheetCell){(gssize)position, 0});
}

static void on_cursor_moved(AditListTable *self)
{
    const AditTable *table = adit_data_grid_table(self->grid);
    if (table && table->rows > 0 && adit_data_grid_cursor(self->grid).row == ADIT_SHEET_MARGIN)
        adit_data_grid_set_cursor(self->grid, (AditSheetCell){0, 0});
    else if (!self->searching)
        g_signal_emit(self, chosen_signal, 0);
}

static void show_rows(AditListTable *self, const AditTable *rows)
{
    g_autofree char *count = rows && rows->rows < self->table->rows
                                 ? g_strdup_printf(_("%s of %s"), adit_count_shown(rows->rows).text,
                                                   adit_count_shown(self->table->rows).text)
                                 : NULL;
    gtk_label_set_text(self->count, count ? count : "");
    adit_data_grid_set_table(self->grid, rows);
}

static gboolean search(AditTask *task, const AditJob *job, GError **error)
{
    SearchTask *searching = (SearchTask *)task;
    if (searching->picked) {
        g_autoptr(AditTable) all = searching->table;
        searching->table = adit_selection_rows(searching->picked, all, FALSE, error);
    }
    for (guint column = 0; searching->table && column < SEARCHES; column++) {
        g_autoptr(AditTable) wider = searching->table;
        searching->table = adit_find_lists(wider, column, searching->terms[column], job, error);
    }
    return searching->table != NULL;
}

static void finish_searching(AditTask *task, const GError *error)
{
    AditListTable *self = ADIT_LIST_TABLE(task->owner);
    show_rows(self, error ? self->shown : ((SearchTask *)task)->table);
    if (error)
        adit_notify(GTK_WIDGET(self), error->message);
}

static void clear_searching(AditTask *task)
{
    SearchTask *searching = (SearchTask *)task;
    g_clear_pointer(&searching->table, adit_table_unref);
    g_clear_pointer(&searching->picked, adit_selection_unref);
    for (guint column = 0; column < SEARCHES; column++)
        g_free(searching->terms[column]);
}

static void refresh(AditListTable *self)
{
    static const AditTaskClass class = {sizeof(SearchTask), search, finish_searching,
                                        clear_searching};
    const char *const terms[SEARCHES] = {gtk_editable_get_text(GTK_EDITABLE(self->first_search)),
                                         gtk_editable_get_text(GTK_EDITABLE(self->second_search))};
    adit_task_cancel(&self->searching);
    gtk_widget_set_visible(self->unpick, self->picked != NULL);
    if (!self->shown || (!self->picked && !*terms[0] && !*terms[1])) {
        show_rows(self, self->shown);
        return;
    }
    SearchTask *searching = (SearchTask *)adit_task_new(&class, G_OBJECT(self));
    searching->table = adit_table_ref(self->shown);
    searching->picked = self->picked ? adit_selection_ref(self->picked) : NULL;
    for (guint column = 0; column < SEARCHES; column++)
        searching->terms[column] = g_strdup(terms[column]);
    adit_widget_start(&searching->task, &self->searching, NULL);
}

static AditTable *with_columns(const AditTable *table, const char *const *ids)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (; *ids; ids++)
        if (adit_table_find(table, *ids) >= 0)
            adit_table_builder_keep(builder, table, adit_table_find(table, *ids), NULL);
    return adit_table_builder_finish(builder);
}

static void forget_table(AditListTable *self)
{
    g_clear_pointer(&self->table, adit_table_unref);
    g_clear_pointer(&self->shown, adit_table_unref);
    g_clear_pointer(&self->picked, adit_selection_unref);
}

void adit_list_table_set(AditListTable *self, const AditTable *table, const char *const *shown)
{
    forget_table(self);
    self->table = table ? adit_table_ref(table) : NULL;
    self->shown = table ? with_columns(table, shown) : NULL;
    gtk_widget_set_sensitive(self->export, table != NULL);
    refresh(self);
}

void adit_list_table_pick(AditListTable *self, const AditSelection *rows)
{
    g_clear_pointer(&self->picked, adit_selection_unref);
    self->picked = adit_selection_count(rows) > 0 ? adit_selection_ref(rows) : NULL;
    refresh(self);
}

static void on_unpick(AditListTable *self)
{
    adit_list_table_pick(self, NULL);
    g_signal_emit(self, unpicked_signal, 0);
}

static void on_export(AditListTable *self)
{
    adit_save_table(GTK_WIDGET(self), self->table, self->file_name);
}

static void adit_list_table_dispose(GObject *object)
{
    AditListTable *self = ADIT_LIST_TABLE(object);
    adit_unparent_children(GTK_WIDGET(self));
    forget_table(self);
    g_clear_pointer(&self->file_name, g_free);
    G_OBJECT_CLASS(adit_list_table_parent_class)->dispose(object);
}

static void adit_list_table_class_init(AditListTableClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_list_table_dispose;
    g_type_ensure(ADIT_TYPE_DATA_GRID);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("associate/list-table.ui"));
    adit_bind_child(class, AditListTable, first_search);
    adit_bind_child(class, AditListTable, second_search);
    adit_bind_child(class, AditListTable, count);
    adit_bind_child(class, AditListTable, unpick);
    adit_bind_child(class, AditListTable, export);
    adit_bind_child(class, AditListTable, grid);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    gtk_widget_class_bind_template_callback(widget_class, on_cursor_moved);
    gtk_widget_class_bind_template_callback(widget_class, on_unpick);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    chosen_signal = adit_new_signal(class, "chosen", 0);
    unpicked_signal = adit_new_signal(class, "unpicked", 0);
}

static void adit_list_table_init(AditListTable *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_data_grid_set_cell_text(self->grid, cell_text);
}

static void name_search(GtkWidget *entry, const char *name)
{
    g_object_set(entry, "placeholder-text", name, "visible", name != NULL, NULL);
    if (name)
        adit_set_accessible_name(entry, name);
}

GtkWidget *adit_list_table_new(const char *name, const char *file_name, const char *first_search,
                               const char *second_search)
{
    AditListTable *self = g_object_new(ADIT_TYPE_LIST_TABLE, NULL);
    self->file_name = g_strconcat(file_name, ".csv", NULL);
    adit_data_grid_set_up(self->grid, ADIT_GRID_PLAIN, name);
    name_search(self->first_search, first_search);
    name_search(self->second_search, second_search);
    return GTK_WIDGET(self);
}
