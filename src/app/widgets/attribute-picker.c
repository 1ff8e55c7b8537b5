#include "app/widgets/attribute-picker.h"

#include "app/widgets/common.h"

#include <string.h>

enum {
    MOST_LISTED = 150,
    SEARCH_FROM = 9,
    NAMES_ON_BUTTON = 2,
    AUTOMATIC = -1,
};

struct _AditAttributePicker {
    GtkWidget parent;
    GtkMenuButton *button;
    GtkLabel *label;
    GtkWidget *search;
    GtkBox *list;
    GtkWidget *bulk;
    GtkLabel *more;
    const AditOption *option;
    AditTable *table;
    char *value;
    GArray *chosen; /* columns, in the order that they were ticked */
};

G_DEFINE_FINAL_TYPE(AditAttributePicker, adit_attribute_picker, GTK_TYPE_WIDGET)

static guint changed_signal;

static gboolean takes_many(const AditAttributePicker *self)
{
    return self->option->type == ADIT_OPTION_ATTRIBUTES;
}

static const char *chosen_name(const AditAttributePicker *self, guint index)
{
    return self->table->attributes[g_array_index(self->chosen, guint, index)]->name;
}

static void update_label(AditAttributePicker *self)
{
    const guint count = self->chosen->len;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; count <= NAMES_ON_BUTTON && i < count; i++)
        g_string_append_printf(text, "%s%s", i ? ", " : "", chosen_name(self, i));
    if (count > NAMES_ON_BUTTON)
        g_string_printf(text, adit_plural("%u attribute", "%u attributes", count), count);
    else if (count == 0)
        g_string_assign(text, self->option->automatic ? _(self->option->automatic) : _("Choose…"));
    gtk_label_set_text(self->label, text->str);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text->str, -1);
}

static void announce(AditAttributePicker *self)
{
    GString *value = g_string_new(NULL);
    for (guint i = 0; i < self->chosen->len; i++) {
        if (takes_many(self))
            adit_list_append(value, chosen_name(self, i));
        else
            g_string_assign(value, chosen_name(self, i));
    }
    g_free(self->value);
    self->value = g_string_free(value, FALSE);
    update_label(self);
    g_signal_emit(self, changed_signal, 0);
}

static gint find_chosen(const AditAttributePicker *self, gint column)
{
    for (guint i = 0; i < self->chosen->len; i++)
        if (g_array_index(self->chosen, gint, i) == column)
            return i;
    return -1;
}

static void on_pick(AditAttributePicker *self, GtkWidget *row)
{
    const gint column = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "column"));
    const gint place = find_chosen(self, column);
    if (!takes_many(self)) {
        g_array_set_size(self->chosen, 0);
        gtk_menu_button_popdown(self->button);
    }
    if (takes_many(self) && place >= 0)
        g_array_remove_index(self->chosen, place);
    else if (column != AUTOMATIC)
        g_array_append_val(self->chosen, column);
    announce(self);
}

static void add_row(AditAttributePicker *self, gint column, const char *name)
{
    GtkWidget *row = takes_many(self) ? gtk_check_button_new() : gtk_button_new();
    GtkWidget *label = adit_label_new(name, "body", FALSE);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 30);
    g_object_set(row, "child", label, NULL);
    g_object_set_data(G_OBJECT(row), "column", GINT_TO_POINTER(column));
    adit_set_accessible_name(row, name);
    if (takes_many(self))
        gtk_check_button_set_active(GTK_CHECK_BUTTON(row), find_chosen(self, column) >= 0);
    else
        gtk_button_set_has_frame(GTK_BUTTON(row), FALSE);
    adit_connect(row, takes_many(self) ? "toggled" : "clicked", on_pick, self);
    gtk_box_append(self->list, row);
}

static GArray *matching_columns(AditAttributePicker *self)
{
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; self->table && column < self->table->columns; column++) {
        const AditAttribute *attribute = self->table->attributes[column];
        if (adit_option_suits(self->option, attribute) && adit_text_matches(attribute->name, query))
            g_array_append_val(columns, column);
    }
    return columns;
}

static void fill_list(AditAttributePicker *self)
{
    g_autoptr(GArray) columns = matching_columns(self);
    adit_box_clear(self->list);
    if (!takes_many(self) && self->option->automatic)
        add_row(self, AUTOMATIC, _(self->option->automatic));
    for (guint i = 0; i < MIN(columns->len, MOST_LISTED); i++) {
        const guint column = g_array_index(columns, guint, i);
        add_row(self, column, self->table->attributes[column]->name);
    }
    g_autofree char *more = g_strdup_printf(_("Search to find the other %s"),
                                            adit_count_shown(columns->len - MOST_LISTED).text);
    gtk_label_set_text(self->more, more);
    gtk_widget_set_visible(GTK_WIDGET(self->more), columns->len > MOST_LISTED);
    gtk_widget_set_visible(self->search, self->table && self->table->columns >= SEARCH_FROM);
}

static void on_all(AditAttributePicker *self)
{
    g_array_unref(self->chosen);
    self->chosen = matching_columns(self);
    fill_list(self);
    announce(self);
}

static void on_none(AditAttributePicker *self)
{
    g_array_set_size(self->chosen, 0);
    fill_list(self);
    announce(self);
}

void adit_attribute_picker_set(AditAttributePicker *self, const AditTable *table, const char *value)
{
    if (table == self->table && g_strcmp0(value, self->value) == 0)
        return;
    g_autoptr(AditTable) former = self->table;
    g_autofree char *former_value = self->value;
    self->table = table ? adit_table_ref(table) : NULL;
    self->value = g_strdup(value);
    g_autoptr(GString) single = g_string_new(NULL);
    adit_list_append(single, value);
    g_autoptr(GArray) named =
        table ? adit_list_columns(takes_many(self) ? value : single->str, table, NULL) : NULL;
    g_array_set_size(self->chosen, 0);
    if (named)
        g_array_append_vals(self->chosen, named->data, named->len);
    if (table != former)
        gtk_menu_button_popdown(self->button);
    update_label(self);
}

const char *adit_attribute_picker_value(AditAttributePicker *self)
{
    return self->value;
}

static void adit_attribute_picker_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_attribute_picker_parent_class)->dispose(object);
}

static void adit_attribute_picker_finalize(GObject *object)
{
    AditAttributePicker *self = ADIT_ATTRIBUTE_PICKER(object);
    g_clear_pointer(&self->table, adit_table_unref);
    g_array_unref(self->chosen);
    g_free(self->value);
    G_OBJECT_CLASS(adit_attribute_picker_parent_class)->finalize(object);
}

static void adit_attribute_picker_class_init(AditAttributePickerClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_attribute_picker_dispose;
    G_OBJECT_CLASS(class)->finalize = adit_attribute_picker_finalize;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("widgets/attribute-picker.ui"));
    adit_bind_child(class, AditAttributePicker, button);
    adit_bind_child(class, AditAttributePicker, label);
    adit_bind_child(class, AditAttributePicker, search);
    adit_bind_child(class, AditAttributePicker, list);
    adit_bind_child(class, AditAttributePicker, bulk);
    adit_bind_child(class, AditAttributePicker, more);
    gtk_widget_class_bind_template_callback(widget_class, fill_list);
    gtk_widget_class_bind_template_callback(widget_class, on_all);
    gtk_widget_class_bind_template_callback(widget_class, on_none);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void before_popup(GtkMenuButton *button, gpointer self)
{
    fill_list(self);
}

static void adit_attribute_picker_init(AditAttributePicker *self)
{
    self->chosen = g_array_new(FALSE, FALSE, sizeof(guint));
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->button, before_popup, self, NULL);
}

GtkWidget *adit_attribute_picker_new(const AditOption *option)
{
    AditAttributePicker *self = g_object_new(ADIT_TYPE_ATTRIBUTE_PICKER, NULL);
    self->option = option;
    gtk_widget_set_visible(self->bulk, takes_many(self));
    adit_set_accessible_name(GTK_WIDGET(self->button), _(option->title));
    adit_attribute_picker_set(self, NULL, "");
    return GTK_WIDGET(self);
}
