#include "app/preprocess/attribute-list.h"

#include "app/preprocess/attribute-model.h"
#include "app/preprocess/attribute-row.h"
#include "app/preprocess/filter-dialog.h"
#include "app/widgets/common.h"
#include "engine/catalog.h"

#include <math.h>

enum {
    MOST_BARS = 16,
    NOTCH_PIXELS = 64,
    ROWS_IN_BATCH = 32,
    CELLS_IN_BATCH = 4000000,
};

struct _AditAttributeList {
    GtkWidget parent;
    GtkEditable *search;
    GtkListView *view;
    GtkWidget *no_match;
    GtkLabel *count;
    GMenuModel *row_menu;
    AditAttributeModel *model;
    AditTable *table;
    GPtrArray *items; /* the GtkListItem values that are bound */
    AditTask *counting;
    guint catching_up;
    double notches; /* of the wheel, since the last frame */
};

typedef struct {
    AditTask task;
    AditTable *table;
    guint count;
    guint columns[ROWS_IN_BATCH];
    AditBars *bars[ROWS_IN_BATCH];
} BarsTask;

G_DEFINE_FINAL_TYPE(AditAttributeList, adit_attribute_list, GTK_TYPE_WIDGET)

static guint chosen_signal;
static guint activated_signal;

static AditAttributeRow *row_of(GtkListItem *item)
{
    return ADIT_ATTRIBUTE_ROW(gtk_list_item_get_child(item));
}

static gboolean count_bars(AditTask *task, const AditJob *job, GError **error)
{
    BarsTask *batch = (BarsTask *)task;
    for (guint i = 0; i < batch->count; i++) {
        const AditBarsRequest request = {batch->table, batch->columns[i],
                                         adit_colouring_class(batch->table), MOST_BARS};
        if (!(batch->bars[i] = adit_bars_new(request, job, error)))
            return FALSE;
        g_clear_pointer(&batch->bars[i]->groups, g_free);
    }
    return TRUE;
}

static void catch_up_soon(AditAttributeList *self);

static void finish_bars(AditTask *task, const GError *error)
{
    AditAttributeList *self = ADIT_ATTRIBUTE_LIST(task->owner);
    BarsTask *batch = (BarsTask *)task;
    for (guint item = 0; item < self->items->len; item++)
        for (guint i = 0; i < batch->count; i++)
            if (batch->bars[i] && adit_attribute_row_shows(row_of(self->items->pdata[item]),
                                                           batch->table, batch->columns[i]))
                adit_attribute_row_set_bars(row_of(self->items->pdata[item]),
                                            g_steal_pointer(&batch->bars[i]));
    if (!error)
        catch_up_soon(self);
}

static void clear_bars(AditTask *task)
{
    BarsTask *batch = (BarsTask *)task;
    adit_table_unref(batch->table);
    for (guint i = 0; i < batch->count; i++)
        g_clear_pointer(&batch->bars[i], adit_bars_free);
}

/* Whether the item is within a page of those in view. */
static gboolean is_near(AditAttributeList *self, GtkListItem *item)
{
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    const double page = gtk_adjustment_get_page_size(scroll);
    const double top = gtk_adjustment_get_upper(scroll) * gtk_list_item_get_position(item) /
                       g_list_model_get_n_items(G_LIST_MODEL(self->model));
    return page > 0 && fabs(top - gtk_adjustment_get_value(scroll) - page / 2) <= page;
}

/* A list view keeps many more rows than it shows; the others stay blank, and cost nothing. */
static void fill_row(GtkListItem *item, AditAttributeList *self)
{
    const gint column = adit_attribute_model_column(self->model, gtk_list_item_get_position(item));
    adit_attribute_row_set(row_of(item), column >= 0 && is_near(self, item) ? self->table : NULL,
                           MAX(column, 0));
    catch_up_soon(self);
}

static void fill_near_rows(AditAttributeList *self)
{
    g_ptr_array_foreach(self->items, (GFunc)fill_row, self);
}

static gboolean catch_up(gpointer data)
{
    static const AditTaskClass class = {sizeof(BarsTask), count_bars, finish_bars, clear_bars};
    AditAttributeList *self = data;
    self->catching_up = 0;
    if (self->counting || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return G_SOURCE_REMOVE;
    BarsTask *batch = NULL;
    const gsize most = CLAMP(CELLS_IN_BATCH / (self->table->rows + 1), 1, ROWS_IN_BATCH);
    for (guint i = 0; i < self->items->len && (!batch || batch->count < most); i++) {
        GtkListItem *item = self->items->pdata[i];
        if (!adit_attribute_row_lacks_bars(row_of(item)))
            continue;
        if (!batch) {
            batch = (BarsTask *)adit_task_new(&class, G_OBJECT(self));
            batch->table = adit_table_ref(self->table);
        }
        batch->columns[batch->count++] =
            adit_attribute_model_column(self->model, gtk_list_item_get_position(item));
    }
    if (batch)
        adit_widget_start(&batch->task, &self->counting, NULL);
    return G_SOURCE_REMOVE;
}

static void catch_up_soon(AditAttributeList *self)
{
    if (!self->catching_up && self->table)
        self->catching_up = g_idle_add(catch_up, self);
}

static void on_row_menu(GtkGestureClick *click, int presses, double x, double y, GtkListItem *item)
{
    GtkWidget *row = GTK_WIDGET(row_of(item));
    GtkWidget *list = gtk_widget_get_ancestor(row, ADIT_TYPE_ATTRIBUTE_LIST);
    AditAttributeList *self = ADIT_ATTRIBUTE_LIST(list);
    gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->model),
                                    gtk_list_item_get_position(item),
                                    !gtk_list_item_get_selected(item));
    gtk_widget_translate_coordinates(row, list, x, y, &x, &y);
    adit_popup_menu(list, self->row_menu, x, y);
}

static void on_setup(AditAttributeList *self, GtkListItem *item)
{
    GtkWidget *row = g_object_new(ADIT_TYPE_ATTRIBUTE_ROW, NULL);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    g_signal_connect(click, "released", G_CALLBACK(on_row_menu), item);
    gtk_widget_add_controller(row, GTK_EVENT_CONTROLLER(click));
    gtk_list_item_set_child(item, row);
}

static void on_bind(AditAttributeList *self, GtkListItem *item)
{
    g_ptr_array_add(self->items, item);
    fill_row(item, self);
}

static void on_unbind(AditAttributeList *self, GtkListItem *item)
{
    g_ptr_array_remove(self->items, item);
}

static void on_selection_changed(AditAttributeList *self)
{
    g_autoptr(GtkBitset) selected =
        gtk_selection_model_get_selection(GTK_SELECTION_MODEL(self->model));
    const guint64 count = gtk_bitset_get_size(selected);
    g_autofree char *text = g_strdup_printf(adit_plural("%s selected", "%s selected", count),
                                            adit_count_shown(count).text);
    gtk_label_set_text(self->count, text);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "attributes.set-role", count > 0);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "attributes.remove", count > 0);
    g_signal_emit(self, chosen_signal, 0);
}

static void list_matches(AditAttributeList *self)
{
    adit_attribute_model_set(self->model, self->table, gtk_editable_get_text(self->search));
    const gboolean empty = g_list_model_get_n_items(G_LIST_MODEL(self->model)) == 0;
    gtk_widget_set_visible(self->no_match, empty);
    fill_near_rows(self);
    if (empty)
        on_selection_changed(self);
}

static void scroll_to_current(AditAttributeList *self)
{
    const gint column = adit_attribute_model_current(self->model);
    if (column >= 0)
        gtk_widget_activate_action(GTK_WIDGET(self->view), "list.scroll-to-item", "u",
                                   adit_attribute_model_find(self->model, column));
}

static void on_search(AditAttributeList *self)
{
    if (!self->table)
        return;
    list_matches(self);
    scroll_to_current(self);
}

void adit_attribute_list_set_table(AditAttributeList *self, const AditTable *table, gboolean fresh)
{
    g_autoptr(AditTable) former = self->table;
    self->table = adit_table_ref(table);
    adit_task_cancel(&self->counting);
    list_matches(self);
    if (fresh && table->columns > 0) {
        gtk_editable_set_text(self->search, "");
        adit_attribute_list_choose(self, 0);
    }
}

gint adit_attribute_list_current(AditAttributeList *self)
{
    return adit_attribute_model_current(self->model);
}

void adit_attribute_list_choose(AditAttributeList *self, guint column)
{
    if (adit_attribute_model_find(self->model, column) < 0) {
        gtk_editable_set_text(self->search, "");
        list_matches(self);
    }
    gtk_selection_model_select_item(GTK_SELECTION_MODEL(self->model),
                                    adit_attribute_model_find(self->model, column), TRUE);
    scroll_to_current(self);
}

void adit_attribute_list_offer_filter(AditAttributeList *self, const char *scheme)
{
    g_autoptr(GArray) selected = adit_attribute_model_dup_selected(self->model);
    adit_offer_filter(GTK_WIDGET(self), adit_catalog_find(scheme), selected,
                      adit_attribute_model_current(self->model));
}

static char *selected_names(AditAttributeList *self)
{
    g_autoptr(GArray) selected = adit_attribute_model_dup_selected(self->model);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < selected->len; i++)
        adit_list_append(names, self->table->attributes[g_array_index(selected, guint, i)]->name);
    return g_string_free(names, FALSE);
}

static void on_set_role(GtkWidget *widget, const char *action, GVariant *role)
{
    g_autofree char *names = selected_names(ADIT_ATTRIBUTE_LIST(widget));
    adit_workspace_apply(adit_widget_workspace(widget), "set-role", "attributes", names, "role",
                         g_variant_get_string(role, NULL), NULL);
}

static void on_remove(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autofree char *names = selected_names(ADIT_ATTRIBUTE_LIST(widget));
    adit_workspace_apply(adit_widget_workspace(widget), "remove", "attributes", names, NULL);
}

static void on_filter(GtkWidget *widget, const char *action, GVariant *scheme)
{
    adit_attribute_list_offer_filter(ADIT_ATTRIBUTE_LIST(widget),
                                     g_variant_get_string(scheme, NULL));
}

static void on_select_all(GtkWidget *widget, const char *action, GVariant *parameter)
{
    gtk_selection_model_select_all(GTK_SELECTION_MODEL(ADIT_ATTRIBUTE_LIST(widget)->model));
}

static gboolean turn_wheel(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    AditAttributeList *self = ADIT_ATTRIBUTE_LIST(widget);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    gtk_adjustment_set_value(scroll,
                             gtk_adjustment_get_value(scroll) + NOTCH_PIXELS * self->notches);
    self->notches = 0;
    return G_SOURCE_REMOVE;
}

/* A long list view that is scrolled several times within one frame may jump to its end. */
static gboolean on_wheel(AditAttributeList *self, double dx, double dy,
                         GtkEventControllerScroll *wheel)
{
    if (gtk_event_controller_scroll_get_unit(wheel) != GDK_SCROLL_UNIT_WHEEL)
        return FALSE;
    if (self->notches == 0)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), turn_wheel, NULL, NULL);
    self->notches += dy;
    return TRUE;
}

/* Typing in the list searches. The entry's own key capture would take Delete as well. */
static gboolean on_list_key(AditAttributeList *self, guint key, guint code,
                            GdkModifierType modifiers)
{
    const gunichar character = gdk_keyval_to_unicode(key);
    if (!g_unichar_isgraph(character) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return FALSE;
    char text[8] = {0};
    g_unichar_to_utf8(character, text);
    gtk_editable_set_text(self->search, text);
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
    gtk_editable_set_position(self->search, -1);
    return TRUE;
}

static void on_activate(AditAttributeList *self)
{
    g_signal_emit(self, activated_signal, 0);
}

static void adit_attribute_list_dispose(GObject *object)
{
    AditAttributeList *self = ADIT_ATTRIBUTE_LIST(object);
    g_clear_pointer(&self->table, adit_table_unref);
    g_clear_handle_id(&self->catching_up, g_source_remove);
    adit_unparent_children(GTK_WIDGET(self));
    G_OBJECT_CLASS(adit_attribute_list_parent_class)->dispose(object);
}

static void adit_attribute_list_finalize(GObject *object)
{
    AditAttributeList *self = ADIT_ATTRIBUTE_LIST(object);
    g_object_unref(self->model);
    g_ptr_array_unref(self->items);
    G_OBJECT_CLASS(adit_attribute_list_parent_class)->finalize(object);
}

static void adit_attribute_list_class_init(AditAttributeListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_attribute_list_dispose;
    G_OBJECT_CLASS(class)->finalize = adit_attribute_list_finalize;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("preprocess/attribute-list.ui"));
    adit_bind_child(class, AditAttributeList, search);
    adit_bind_child(class, AditAttributeList, view);
    adit_bind_child(class, AditAttributeList, no_match);
    adit_bind_child(class, AditAttributeList, count);
    adit_bind_child(class, AditAttributeList, row_menu);
    gtk_widget_class_bind_template_callback(widget_class, on_search);
    gtk_widget_class_bind_template_callback(widget_class, on_activate);
    gtk_widget_class_bind_template_callback(widget_class, catch_up_soon);
    gtk_widget_class_install_action(widget_class, "attributes.set-role", "s", on_set_role);
    gtk_widget_class_install_action(widget_class, "attributes.remove", NULL, on_remove);
    gtk_widget_class_install_action(widget_class, "attributes.filter", "s", on_filter);
    gtk_widget_class_install_action(widget_class, "attributes.select-all", NULL, on_select_all);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "attributes.remove", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "attributes.filter", "s",
                                        "rename");
    chosen_signal = adit_new_signal(class, "chosen", 0);
    activated_signal = adit_new_signal(class, "activated", 0);
}

static void adit_attribute_list_init(AditAttributeList *self)
{
    self->items = g_ptr_array_new();
    self->model = g_object_new(ADIT_TYPE_ATTRIBUTE_MODEL, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    adit_connect(factory, "setup", on_setup, self);
    adit_connect(factory, "bind", on_bind, self);
    adit_connect(factory, "unbind", on_unbind, self);
    adit_connect(self->model, "selection-changed", on_selection_changed, self);
    gtk_list_view_set_factory(self->view, factory);
    gtk_list_view_set_model(self->view, GTK_SELECTION_MODEL(self->model));
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view));
    adit_connect(scroll, "changed", fill_near_rows, self);
    adit_connect(scroll, "value-changed", fill_near_rows, self);
    GtkEventController *wheel =
        gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
    gtk_event_controller_set_propagation_phase(wheel, GTK_PHASE_CAPTURE);
    adit_connect(wheel, "scroll", on_wheel, self);
    gtk_widget_add_controller(GTK_WIDGET(self), wheel);
    GtkEventController *keys = gtk_event_controller_key_new();
    adit_connect(keys, "key-pressed", on_list_key, self);
    gtk_widget_add_controller(GTK_WIDGET(self->view), keys);
}
