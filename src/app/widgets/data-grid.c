#include "app/widgets/data-grid-private.h"

#include "engine/table/sorted.h"

#include <math.h>

enum {
    HADJUSTMENT = 1,
    VADJUSTMENT,
    HSCROLL_POLICY,
    VSCROLL_POLICY,
};

typedef struct {
    AditTask task;
    AditTable *table;
    guint column;
    gboolean descending;
    AditTable *sorted;
} SortTask;

G_DEFINE_FINAL_TYPE_WITH_CODE(AditDataGrid, adit_data_grid, GTK_TYPE_WIDGET,
                              G_IMPLEMENT_INTERFACE(GTK_TYPE_SCROLLABLE, NULL))

static guint cursor_moved_signal;

static void on_scrolled(AditDataGrid *self)
{
    if (self->adjustments[0] && self->adjustments[1])
        self->sheet.scroll = (AditPoint){round(gtk_adjustment_get_value(self->adjustments[0])),
                                         round(gtk_adjustment_get_value(self->adjustments[1]))};
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

void adit_data_grid_reflow(AditDataGrid *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    const double pages[] = {gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    const double font_size = adit_widget_theme(widget).font_size + 1;
    if (self->sheet.table && pages[0] > 0 &&
        (!self->measured || font_size != self->sheet.font_size)) {
        adit_sheet_measure(&self->sheet, font_size, pages[0]);
        self->measured = TRUE;
    }
    const AditPoint size = self->measured ? adit_sheet_size(&self->sheet) : (AditPoint){0, 0};
    const double extents[] = {size.x, size.y};
    for (int axis = 0; axis < 2; axis++)
        if (self->adjustments[axis])
            gtk_adjustment_configure(
                self->adjustments[axis], gtk_adjustment_get_value(self->adjustments[axis]), 0,
                MAX(extents[axis], pages[axis]), 2 * font_size, 0.9 * pages[axis], pages[axis]);
    on_scrolled(self);
}

const AditTable *adit_data_grid_table(AditDataGrid *self)
{
    return self->sheet.table;
}

AditSheetCell adit_data_grid_cursor(AditDataGrid *self)
{
    return self->sheet.cursor;
}

static void reveal(AditDataGrid *self, AditSheetCell cell)
{
    const AditSheet *sheet = &self->sheet;
    const AditRect bounds = adit_sheet_cell_bounds(sheet, cell);
    const AditPoint at = {bounds.x + sheet->scroll.x, bounds.y + sheet->scroll.y};
    gtk_adjustment_clamp_page(self->adjustments[0], at.x - sheet->gutter, at.x + bounds.width);
    gtk_adjustment_clamp_page(self->adjustments[1], at.y - sheet->row_height, at.y + bounds.height);
}

void adit_data_grid_set_cursor(AditDataGrid *self, AditSheetCell cell)
{
    const AditTable *table = self->sheet.table;
    g_autofree char *spoken = NULL;
    if (!table || table->rows == 0 || table->columns == 0 || cell.row == ADIT_SHEET_MARGIN) {
        cell = (AditSheetCell){ADIT_SHEET_MARGIN, 0};
    } else {
        cell = (AditSheetCell){MIN(cell.row, (gssize)table->rows - 1),
                               CLAMP(cell.column, 0, (gint)table->columns - 1)};
        g_autofree char *number =
            adit_sheet_text(&self->sheet, (AditSheetCell){cell.row, ADIT_SHEET_MARGIN});
        g_autofree char *text = adit_sheet_text(&self->sheet, cell);
        /* Translators: a row's number, a column's name and the cell's value. */
        spoken = g_strdup_printf(_("Row %s, %s: %s"), number,
                                 adit_attribute_title(table->attributes[cell.column]), text);
        if (self->measured)
            reveal(self, cell);
    }
    self->sheet.cursor = cell;
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   spoken ? spoken : "", -1);
    gtk_widget_queue_draw(GTK_WIDGET(self));
    g_signal_emit(self, cursor_moved_signal, 0);
}

static void show_table(AditDataGrid *self, const AditTable *table)
{
    g_autoptr(AditTable) former = self->sheet.table;
    self->sheet.table = table ? adit_table_ref(table) : NULL;
    self->anchor = 0;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "grid.copy", table != NULL);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "grid.save", table != NULL);
    adit_data_grid_reflow(self);
    /* An edit leaves the cursor where it was. */
    const gboolean stays =
        self->mode == ADIT_GRID_OPEN_DATA && former && table && former->id_limit == table->id_limit;
    adit_data_grid_set_cursor(self,
                              stays ? self->sheet.cursor : (AditSheetCell){ADIT_SHEET_MARGIN, 0});
}

static gboolean sort_rows(AditTask *task, const AditJob *job, GError **error)
{
    SortTask *sort = (SortTask *)task;
    sort->sorted = adit_table_sorted(sort->table, sort->column, sort->descending, error);
    return sort->sorted != NULL;
}

static void finish_sorting(AditTask *task, const GError *error)
{
    AditDataGrid *self = ADIT_DATA_GRID(task->owner);
    if (error) {
        adit_data_grid_sort(self, -1, FALSE);
        adit_notify(GTK_WIDGET(self), error->message);
    } else {
        show_table(self, ((SortTask *)task)->sorted);
    }
}

static void clear_sorting(AditTask *task)
{
    adit_table_unref(((SortTask *)task)->table);
    g_clear_pointer(&((SortTask *)task)->sorted, adit_table_unref);
}

void adit_data_grid_sort(AditDataGrid *self, gint column, gboolean descending)
{
    static const AditTaskClass class = {sizeof(SortTask), sort_rows, finish_sorting, clear_sorting};
    adit_task_cancel(&self->sorting);
    self->sheet.sort_column = self->table && adit_widget_workspace(GTK_WIDGET(self)) ? column : -1;
    self->sheet.descending = descending;
    if (self->sheet.sort_column < 0) {
        show_table(self, self->table);
        return;
    }
    SortTask *sort = (SortTask *)adit_task_new(&class, G_OBJECT(self));
    sort->table = adit_table_ref(self->table);
    sort->column = column;
    sort->descending = descending;
    adit_widget_start(&sort->task, &self->sorting, NULL);
}

static gboolean have_same_columns(const AditTable *a, const AditTable *b)
{
    if (!a || !b || a->columns != b->columns)
        return FALSE;
    for (guint column = 0; column < a->columns; column++)
        if (a->attributes[column] != b->attributes[column])
            return FALSE;
    return TRUE;
}

void adit_data_grid_set_table(AditDataGrid *self, const AditTable *table)
{
    if (table == self->table)
        return;
    g_autoptr(AditTable) former = self->table;
    const gint sorted_by = self->sheet.sort_column;
    const gint column =
        table && sorted_by >= 0 ? adit_table_find(table, former->attributes[sorted_by]->name) : -1;
    self->table = table ? adit_table_ref(table) : NULL;
    self->measured = self->measured && have_same_columns(former, table) && former->rows > 0;
    self->resized = -1;
    if (self->editor)
        gtk_popover_popdown(GTK_POPOVER(self->editor));
    if (column >= 0)
        show_table(self, table);
    adit_data_grid_sort(self, column, self->sheet.descending);
}

void adit_data_grid_set_cell_text(AditDataGrid *self, AditCellText cell_text)
{
    self->sheet.cell_text = cell_text;
}

static void adit_data_grid_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
    AditDataGrid *self = ADIT_DATA_GRID(widget);
    if (!self->measured)
        return;
    const AditRect bounds = {0, 0, gtk_widget_get_width(widget), gtk_widget_get_height(widget)};
    AditTheme theme = adit_widget_theme(widget);
    theme.font_size = self->sheet.font_size;
    self->sheet.focused = gtk_widget_has_focus(widget);
    const int ratio = gtk_widget_get_scale_factor(widget);
    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, (int)bounds.width * ratio, (int)bounds.height * ratio);
    cairo_surface_set_device_scale(surface, ratio, ratio);
    cairo_t *cr = cairo_create(surface);
    g_auto(AditCanvas) canvas = adit_canvas_begin(
        cr, theme, self->workspace ? adit_workspace_selection(self->workspace) : NULL, ratio);
    adit_sheet_draw(&self->sheet, &canvas, bounds);
    cairo_destroy(cr);
    g_autoptr(GdkTexture) texture = adit_texture_take_surface(surface);
    gtk_snapshot_append_texture(
        snapshot, texture, &GRAPHENE_RECT_INIT(0, 0, (float)bounds.width, (float)bounds.height));
}

static void adit_data_grid_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    adit_data_grid_reflow(ADIT_DATA_GRID(widget));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        gtk_popover_present(GTK_POPOVER(child));
}

static void adit_data_grid_realize(GtkWidget *widget)
{
    AditDataGrid *self = ADIT_DATA_GRID(widget);
    GTK_WIDGET_CLASS(adit_data_grid_parent_class)->realize(widget);
    AditWorkspace *workspace = adit_widget_workspace(widget);
    if (workspace && g_set_object(&self->workspace, workspace))
        adit_connect(workspace, "selection-changed", gtk_widget_queue_draw, self);
}

static void adit_data_grid_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id <= VADJUSTMENT)
        g_value_set_object(value, ADIT_DATA_GRID(object)->adjustments[id - HADJUSTMENT]);
    else
        g_value_set_enum(value, GTK_SCROLL_MINIMUM);
}

static void adit_data_grid_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec)
{
    if (id > VADJUSTMENT)
        return;
    GtkAdjustment **adjustment = &ADIT_DATA_GRID(object)->adjustments[id - HADJUSTMENT];
    if (g_set_object(adjustment, g_value_get_object(value)) && *adjustment)
        adit_connect(*adjustment, "value-changed", on_scrolled, object);
}

static void adit_data_grid_dispose(GObject *object)
{
    AditDataGrid *self = ADIT_DATA_GRID(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->adjustments[0]);
    g_clear_object(&self->adjustments[1]);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->table, adit_table_unref);
    g_clear_pointer(&self->sheet.table, adit_table_unref);
    g_clear_pointer(&self->sheet.edges, g_free);
    self->measured = FALSE;
    G_OBJECT_CLASS(adit_data_grid_parent_class)->dispose(object);
}

static void adit_data_grid_class_init(AditDataGridClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "datagrid");
    object_class->get_property = adit_data_grid_get_property;
    object_class->set_property = adit_data_grid_set_property;
    object_class->dispose = adit_data_grid_dispose;
    widget_class->snapshot = adit_data_grid_snapshot;
    widget_class->size_allocate = adit_data_grid_size_allocate;
    widget_class->realize = adit_data_grid_realize;
    g_object_class_override_property(object_class, HADJUSTMENT, "hadjustment");
    g_object_class_override_property(object_class, VADJUSTMENT, "vadjustment");
    g_object_class_override_property(object_class, HSCROLL_POLICY, "hscroll-policy");
    g_object_class_override_property(object_class, VSCROLL_POLICY, "vscroll-policy");
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
    adit_data_grid_install_actions(widget_class);
    cursor_moved_signal = adit_new_signal(class, "cursor-moved", 0);
}

static void adit_data_grid_init(AditDataGrid *self)
{
    self->sheet.sort_column = self->resized = -1;
    self->sheet.cursor.row = ADIT_SHEET_MARGIN;
    g_object_set(self, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "has-tooltip", TRUE,
                 NULL);
    adit_connect(adw_style_manager_get_default(), "notify", gtk_widget_queue_draw, self);
    adit_connect(self, "notify::has-focus", gtk_widget_queue_draw, self);
    adit_data_grid_add_controllers(self);
}

void adit_data_grid_set_up(AditDataGrid *self, AditDataGridMode mode, const char *name)
{
    self->mode = mode;
    self->sheet.data_rows = mode != ADIT_GRID_PLAIN;
    self->sheet.shows_selection = mode >= ADIT_GRID_DATA_ROWS;
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "grid.edit", mode == ADIT_GRID_OPEN_DATA);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "grid.delete", mode == ADIT_GRID_OPEN_DATA);
    adit_set_accessible_name(GTK_WIDGET(self), name);
}

GtkWidget *adit_data_grid_new(AditDataGridMode mode, const char *name)
{
    AditDataGrid *self = g_object_new(ADIT_TYPE_DATA_GRID, NULL);
    adit_data_grid_set_up(self, mode, name);
    return GTK_WIDGET(self);
}
