#include "app/classify/query-fields.h"

#include "app/widgets/common.h"
#include "engine/filter/values/cell-text.h"

#include <locale.h>
#include <math.h>

enum {
    MOST_FIELDS = 20,
    /* A label among more is typed. */
    MOST_LISTED_LABELS = 100,
    CONTROL_WIDTH = 112,
};

typedef struct {
    guint column;
    AditAttribute *attribute;
    GtkWidget *control;
} Field;

struct _AditQueryFields {
    GtkBox parent;
    GtkEditable *search;
    GtkBox *list;
    AditTable *query;
    Field fields[MOST_FIELDS];
    guint count;
    gboolean filling;
};

G_DEFINE_FINAL_TYPE(AditQueryFields, adit_query_fields, GTK_TYPE_BOX)

static guint edited_signal;

static gboolean read_field(const Field *field, double *value)
{
    if (GTK_IS_DROP_DOWN(field->control)) {
        const guint label = gtk_drop_down_get_selected(GTK_DROP_DOWN(field->control));
        *value = label < adit_labels_count(field->attribute->labels) ? label : (double)NAN;
        return TRUE;
    }
    g_autoptr(GString) text = g_string_new(gtk_editable_get_text(GTK_EDITABLE(field->control)));
    if (field->attribute->type == ADIT_NUMERIC)
        g_string_replace(text, localeconv()->decimal_point, ".", 1);
    g_autoptr(GError) error = NULL;
    const gboolean valid = adit_cell_parse(field->attribute, text->str, value, &error);
    gtk_widget_set_tooltip_text(field->control, valid ? NULL : error->message);
    (valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(field->control, "error");
    return valid;
}

/* Text that means the value already is left as it is being typed. */
static void write_field(const Field *field, double value)
{
    double present;
    if (read_field(field, &present) && (present == value || (isnan(present) && isnan(value))))
        return;
    if (GTK_IS_DROP_DOWN(field->control)) {
        gtk_drop_down_set_selected(GTK_DROP_DOWN(field->control),
                                   isnan(value) ? adit_labels_count(field->attribute->labels)
                                                : (guint)value);
        return;
    }
    g_autofree char *exact = adit_cell_to_text(field->attribute, value);
    g_autoptr(GString) text = g_string_new(exact);
    if (field->attribute->type == ADIT_NUMERIC)
        g_string_replace(text, ".", localeconv()->decimal_point, 1);
    gtk_editable_set_text(GTK_EDITABLE(field->control), text->str);
    read_field(field, &present);
}

static void on_changed(AditQueryFields *self, const GtkWidget *control)
{
    for (guint i = 0; !self->filling && i < self->count; i++) {
        double value;
        if (self->fields[i].control == control && read_field(&self->fields[i], &value))
            g_signal_emit(self, edited_signal, 0, self->fields[i].attribute, value);
    }
}

static void on_selected(AditQueryFields *self, GParamSpec *property, const GtkWidget *control)
{
    on_changed(self, control);
}

static GtkWidget *new_control(AditQueryFields *self, const AditAttribute *attribute)
{
    const guint count = adit_labels_count(attribute->labels);
    if (!attribute->labels || count > MOST_LISTED_LABELS) {
        GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4,
                                        "placeholder-text", _("Missing"), NULL);
        adit_connect(entry, "changed", on_changed, self);
        return entry;
    }
    GtkStringList *labels = gtk_string_list_new(NULL);
    for (guint label = 0; label <= count; label++)
        gtk_string_list_append(labels, label < count ? adit_labels_get(attribute->labels, label)
                                                     : _("Missing"));
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(labels), NULL);
    adit_drop_down_shorten(GTK_DROP_DOWN(drop_down), 9);
    adit_connect(drop_down, "notify::selected", on_selected, self);
    return drop_down;
}

static void add_field(AditQueryFields *self, guint column)
{
    const AditAttribute *attribute = self->query->attributes[column];
    GtkWidget *control = new_control(self, attribute);
    GtkWidget *name = adit_label_new(attribute->name, NULL, FALSE);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_widget_set_size_request(control, CONTROL_WIDTH, -1);
    gtk_widget_set_hexpand(control, FALSE);
    gtk_widget_set_tooltip_text(name, attribute->name);
    adit_set_accessible_name(control, attribute->name);
    gtk_widget_add_css_class(line, "option");
    gtk_box_append(GTK_BOX(line), name);
    gtk_box_append(GTK_BOX(line), control);
    gtk_box_append(self->list, line);
    self->fields[self->count++] = (Field){column, adit_attribute_ref(attribute), control};
}

/* Of sparse inputs, such as words, those that the row has come first. */
static guint choose_columns(AditQueryFields *self, guint *columns)
{
    const AditTable *query = self->query;
    const gboolean many = query && query->input_count > MOST_FIELDS;
    const char *wanted = many ? gtk_editable_get_text(self->search) : "";
    gtk_widget_set_visible(GTK_WIDGET(self->search), many);
    guint count = 0;
    for (gboolean absent = FALSE; query && absent <= TRUE; absent++) {
        for (guint i = 0; i < query->input_count && count < MOST_FIELDS; i++) {
            const guint column = query->inputs[i];
            const gboolean is_absent =
                many && (query->has_sparse || query->input_count > 10 * MOST_FIELDS) &&
                adit_table_value(query, 0, column) == 0;
            if (is_absent == absent &&
                (!*wanted || adit_text_matches(query->attributes[column]->name, wanted)))
                columns[count++] = column;
        }
    }
    return count;
}

static void forget_fields(AditQueryFields *self)
{
    while (self->count > 0)
        adit_attribute_unref(self->fields[--self->count].attribute);
}

static void fill(AditQueryFields *self)
{
    self->filling = TRUE;
    for (guint i = 0; i < self->count; i++)
        write_field(&self->fields[i], adit_table_value(self->query, 0, self->fields[i].column));
    self->filling = FALSE;
}

static void refresh(AditQueryFields *self)
{
    guint columns[MOST_FIELDS];
    const guint count = choose_columns(self, columns);
    guint same = 0;
    while (same < MIN(count, self->count) && self->fields[same].column == columns[same] &&
           self->fields[same].attribute == self->query->attributes[columns[same]])
        same++;
    if (same != count || count != self->count || count == 0) {
        forget_fields(self);
        adit_box_clear(self->list);
        for (guint i = 0; i < count; i++)
            add_field(self, columns[i]);
        if (count == MOST_FIELDS && self->query->input_count > count)
            gtk_box_append(self->list, adit_label_new(_("Search to reach the other attributes."),
                                                      "caption dim-label", TRUE));
    }
    fill(self);
}

void adit_query_fields_set(AditQueryFields *self, const AditTable *query, gboolean edited)
{
    g_clear_pointer(&self->query, adit_table_unref);
    self->query = query ? adit_table_ref(query) : NULL;
    if (edited && query)
        fill(self);
    else
        refresh(self);
}

static void adit_query_fields_finalize(GObject *object)
{
    AditQueryFields *self = ADIT_QUERY_FIELDS(object);
    forget_fields(self);
    g_clear_pointer(&self->query, adit_table_unref);
    G_OBJECT_CLASS(adit_query_fields_parent_class)->finalize(object);
}

static void adit_query_fields_class_init(AditQueryFieldsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = adit_query_fields_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("classify/query-fields.ui"));
    adit_bind_child(class, AditQueryFields, search);
    adit_bind_child(class, AditQueryFields, list);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
    edited_signal = adit_new_signal(class, "edited", 2, G_TYPE_POINTER, G_TYPE_DOUBLE);
}

static void adit_query_fields_init(AditQueryFields *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
