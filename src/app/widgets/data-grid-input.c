/* What the pointer, the keyboard and the menu do in a grid. */
#include "app/widgets/data-grid-private.h"

#include "app/widgets/exporting.h"
#include "engine/filter/values/cell-text.h"

#include <locale.h>
#include <math.h>

enum {
    EDGE_REACH = 4,
    TOOLTIP_FROM = 12,
};

static gboolean has_cursor(const AditDataGrid *self)
{
    return self->measured && self->sheet.cursor.row != ADIT_SHEET_MARGIN;
}

static void select_rows(AditDataGrid *self, gssize from, gssize to, AditSelectMode mode)
{
    if (!self->sheet.shows_selection || !self->workspace)
        return;
    g_autoptr(AditSelection) rows = adit_selection_new(self->sheet.table->id_limit);
    for (gssize row = MIN(from, to); row <= MAX(from, to); row++)
        adit_selection_add(rows, adit_table_id(self->sheet.table, row));
    adit_workspace_select(self->workspace, rows, mode);
}

static gboolean is_selected(const AditDataGrid *self, gssize row)
{
    return self->workspace && adit_selection_has(adit_workspace_selection(self->workspace),
                                                 adit_table_id(self->sheet.table, row));
}

/* As in any list, Shift selects a range and Ctrl changes one row. */
static void select_cursor(AditDataGrid *self, GdkModifierType modifiers)
{
    const gssize row = self->sheet.cursor.row;
    if (!has_cursor(self))
        return;
    if (!(modifiers & GDK_SHIFT_MASK))
        self->anchor = row;
    if (modifiers & GDK_CONTROL_MASK)
        select_rows(self, self->anchor, row,
                    is_selected(self, row) ? ADIT_SELECT_SUBTRACT : ADIT_SELECT_ADD);
    else
        select_rows(self, self->anchor, row, ADIT_SELECT_REPLACE);
}

static void cycle_sorting(AditDataGrid *self, gint column)
{
    const gboolean again = column == self->sheet.sort_column;
    /* Among results, the highest figures are the ones that are looked for. */
    const gboolean falling = self->mode == ADIT_GRID_PLAIN &&
                             self->sheet.table->attributes[column]->type == ADIT_NUMERIC;
    adit_data_grid_sort(self, again && self->sheet.descending != falling ? -1 : column,
                        again != falling);
}

static void open_menu(AditDataGrid *self, double x, double y)
{
    static GtkBuilder *builder;
    if (!builder)
        builder = gtk_builder_new_from_resource(ADIT_UI("widgets/grid-menu.ui"));
    adit_popup_menu(GTK_WIDGET(self), G_MENU_MODEL(gtk_builder_get_object(builder, "menu")), x, y);
}

/* The column whose right edge is at this point of the headings, or -1. */
static gint edge_at(const AditDataGrid *self, double x, double y)
{
    AditSheetCell cell;
    if (!self->measured ||
        !adit_sheet_locate(&self->sheet, (AditPoint){x - EDGE_REACH, y}, &cell) ||
        cell.row != ADIT_SHEET_MARGIN)
        return -1;
    const AditRect bounds = adit_sheet_cell_bounds(&self->sheet, cell);
    return x >= bounds.x + bounds.width - EDGE_REACH ? cell.column : -1;
}

static void on_press(AditDataGrid *self, int presses, double x, double y, GtkGestureSingle *gesture)
{
    AditSheetCell cell;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!self->measured || edge_at(self, x, y) >= 0)
        return;
    const gboolean found = adit_sheet_locate(&self->sheet, (AditPoint){x, y}, &cell);
    const gboolean for_menu =
        gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY;
    if (cell.row != ADIT_SHEET_MARGIN && cell.row < (gssize)self->sheet.table->rows) {
        adit_data_grid_set_cursor(self, (AditSheetCell){cell.row, found && cell.column >= 0
                                                                      ? cell.column
                                                                      : self->sheet.cursor.column});
        if (!for_menu || !is_selected(self, cell.row))
            select_cursor(
                self, gtk_event_controller_get_current_event_state(GTK_EVENT_CONTROLLER(gesture)));
        if (presses == 2 && !for_menu)
            gtk_widget_activate_action(GTK_WIDGET(self), "grid.edit", NULL);
    } else if (found && !for_menu) {
        cycle_sorting(self, cell.column);
    }
    if (for_menu)
        open_menu(self, x, y);
}

static void on_drag_begin(AditDataGrid *self, double x, double y)
{
    self->resized = edge_at(self, x, y);
}

static void on_drag_update(AditDataGrid *self, double dx, double dy, GtkGestureDrag *gesture)
{
    AditPoint start;
    if (self->resized < 0 || !gtk_gesture_drag_get_start_point(gesture, &start.x, &start.y))
        return;
    adit_sheet_resize(
        &self->sheet, self->resized,
        start.x + dx - adit_sheet_cell_bounds(&self->sheet, (AditSheetCell){0, self->resized}).x);
    adit_data_grid_reflow(self);
}

static void on_motion(AditDataGrid *self, double x, double y)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self),
                                    edge_at(self, x, y) >= 0 ? "col-resize" : NULL);
}

static gboolean on_tooltip(AditDataGrid *self, int x, int y, gboolean by_keyboard,
                           GtkTooltip *tooltip)
{
    AditSheetCell cell;
    if (by_keyboard || !self->measured ||
        !adit_sheet_locate(&self->sheet, (AditPoint){x, y}, &cell) ||
        cell.column == ADIT_SHEET_MARGIN)
        return FALSE;
    g_autofree char *text = adit_sheet_text(&self->sheet, cell);
    gtk_tooltip_set_text(tooltip, text);
    return g_utf8_strlen(text, -1) >= TOOLTIP_FROM;
}

static gboolean on_key(AditDataGrid *self, guint key, guint code, GdkModifierType modifiers)
{
    if (!self->measured || !gtk_widget_has_focus(GTK_WIDGET(self)))
        return FALSE;
    const gssize page =
        MAX((gssize)(gtk_widget_get_height(GTK_WIDGET(self)) / self->sheet.row_height) - 2, 1);
    const gboolean control = modifiers & GDK_CONTROL_MASK;
    AditSheetCell cell = self->sheet.cursor;
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Page_Down) {
        cell.column += (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
        cell.row += (key == GDK_KEY_Down) - (key == GDK_KEY_Up) +
                    page * ((key == GDK_KEY_Page_Down) - (key == GDK_KEY_Page_Up));
    } else if (key == GDK_KEY_Home) {
        cell = (AditSheetCell){control ? 0 : cell.row, 0};
    } else if (key == GDK_KEY_End) {
        cell = (AditSheetCell){control ? G_MAXSSIZE : cell.row, G_MAXINT};
    } else if (key == GDK_KEY_space) {
        select_cursor(self, modifiers);
        return TRUE;
    } else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && modifiers & GDK_SHIFT_MASK)) {
        const AditPoint at = adit_rect_centre(adit_sheet_cell_bounds(&self->sheet, cell));
        open_menu(self, at.x, at.y);
        return TRUE;
    } else {
        return FALSE;
    }
    adit_data_grid_set_cursor(self, (AditSheetCell){MAX(cell.row, 0), cell.column});
    if (modifiers & GDK_SHIFT_MASK)
        select_cursor(self, GDK_SHIFT_MASK);
    return TRUE;
}

static char *swap_mark(const AditAttribute *attribute, const char *text, const char *from,
                       const char *to)
{
    GString *swapped = g_string_new(text);
    if (attribute->type == ADIT_NUMERIC)
        g_string_replace(swapped, from, to, 1);
    return g_string_free(swapped, FALSE);
}

static void on_entered(AditDataGrid *self, GtkEditable *entry)
{
    const AditTable *table = self->sheet.table;
    const AditSheetCell cell = self->sheet.cursor;
    gtk_popover_popdown(GTK_POPOVER(self->editor));
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (!has_cursor(self))
        return;
    const AditAttribute *attribute = table->attributes[cell.column];
    g_autofree char *value =
        swap_mark(attribute, gtk_editable_get_text(entry), localeconv()->decimal_point, ".");
    g_autofree char *former =
        adit_cell_to_text(attribute, adit_table_value(table, cell.row, cell.column));
    if (!g_str_equal(value, former))
        adit_workspace_apply(self->workspace, "edit-cell", "row",
                             adit_number_exact(adit_table_id(table, cell.row) + 1.0).text,
                             "attribute", attribute->name, "value", value, NULL);
}

static void on_edit(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AditDataGrid *self = ADIT_DATA_GRID(widget);
    if (!has_cursor(self))
        return;
    if (!self->editor) {
        self->editor = g_object_new(GTK_TYPE_POPOVER, "child", gtk_entry_new(), NULL);
        gtk_widget_set_parent(self->editor, widget);
        adit_connect(gtk_popover_get_child(GTK_POPOVER(self->editor)), "activate", on_entered,
                     self);
    }
    GtkWidget *entry = gtk_popover_get_child(GTK_POPOVER(self->editor));
    const AditSheetCell cell = self->sheet.cursor;
    const AditAttribute *attribute = self->sheet.table->attributes[cell.column];
    const AditRect bounds = adit_sheet_cell_bounds(&self->sheet, cell);
    g_autofree char *exact =
        adit_cell_to_text(attribute, adit_table_value(self->sheet.table, cell.row, cell.column));
    g_autofree char *shown = swap_mark(attribute, exact, ".", localeconv()->decimal_point);
    gtk_editable_set_text(GTK_EDITABLE(entry), shown);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), _("Missing"));
    adit_set_accessible_name(entry, _("Value of the cell"));
    gtk_popover_set_pointing_to(
        GTK_POPOVER(self->editor),
        &(GdkRectangle){(int)bounds.x, (int)bounds.y, (int)bounds.width, (int)bounds.height});
    gtk_popover_popup(GTK_POPOVER(self->editor));
    gtk_widget_grab_focus(entry);
}

static void on_delete(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AditDataGrid *self = ADIT_DATA_GRID(widget);
    if (!adit_workspace_selection(self->workspace))
        select_cursor(self, 0);
    if (!adit_workspace_selection(self->workspace))
        return;
    g_autofree char *rows = adit_selection_to_text(adit_workspace_selection(self->workspace));
    adit_workspace_apply(self->workspace, "keep-rows", "rows", rows, "invert", "true", NULL);
    adit_workspace_select(self->workspace, NULL, ADIT_SELECT_REPLACE);
}

static void on_select_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AditDataGrid *self = ADIT_DATA_GRID(widget);
    if (self->sheet.table && self->sheet.table->rows > 0)
        select_rows(self, 0, self->sheet.table->rows - 1, ADIT_SELECT_REPLACE);
}

static void on_sort(GtkWidget *widget, const char *action, GVariant *parameter)
{
    if (has_cursor(ADIT_DATA_GRID(widget)))
        cycle_sorting(ADIT_DATA_GRID(widget), ADIT_DATA_GRID(widget)->sheet.cursor.column);
}

static void on_copy(GtkWidget *widget, const char *action, GVariant *parameter)
{
    const AditDataGrid *self = ADIT_DATA_GRID(widget);
    const AditSelection *selection =
        self->sheet.data_rows ? adit_workspace_selection(self->workspace) : NULL;
    g_autoptr(AditTable) selected =
        selection ? adit_selection_rows(selection, self->sheet.table, FALSE, NULL) : NULL;
    adit_copy_table(widget, selected && selected->rows > 0 ? selected : self->sheet.table);
}

static void on_save(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *name = g_strconcat(_("table"), ".csv", NULL);
    adit_save_table(widget, ADIT_DATA_GRID(widget)->sheet.table, name);
}

void adit_data_grid_install_actions(GtkWidgetClass *class)
{
    gtk_widget_class_install_action(class, "grid.edit", NULL, on_edit);
    gtk_widget_class_install_action(class, "grid.delete", NULL, on_delete);
    gtk_widget_class_install_action(class, "grid.select-all", NULL, on_select_all);
    gtk_widget_class_install_action(class, "grid.sort", NULL, on_sort);
    gtk_widget_class_install_action(class, "grid.copy", NULL, on_copy);
    gtk_widget_class_install_action(class, "grid.save", NULL, on_save);
    gtk_widget_class_add_binding_action(class, GDK_KEY_F2, 0, "grid.edit", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_Return, 0, "grid.edit", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_Delete, 0, "grid.delete", NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_a, GDK_CONTROL_MASK, "grid.select-all",
                                        NULL);
    gtk_widget_class_add_binding_action(class, GDK_KEY_c, GDK_CONTROL_MASK, "grid.copy", NULL);
}

void adit_data_grid_add_controllers(AditDataGrid *self)
{
    GtkEventController *clicks = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    GtkEventController *drag = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    GtkEventController *motion = gtk_event_controller_motion_new();
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(clicks), 0);
    adit_connect(clicks, "pressed", on_press, self);
    adit_connect(drag, "drag-begin", on_drag_begin, self);
    adit_connect(drag, "drag-update", on_drag_update, self);
    adit_connect(motion, "motion", on_motion, self);
    adit_connect(keys, "key-pressed", on_key, self);
    g_signal_connect(self, "query-tooltip", G_CALLBACK(on_tooltip), NULL);
    GtkEventController *const controllers[] = {clicks, drag, motion, keys};
    for (gsize i = 0; i < G_N_ELEMENTS(controllers); i++)
        gtk_widget_add_controller(GTK_WIDGET(self), controllers[i]);
}
