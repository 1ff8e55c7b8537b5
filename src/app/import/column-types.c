#include "app/import/column-types.h"

#include "app/widgets/common.h"

enum {
    MOST_LISTED = 24,
};

typedef struct {
    GtkWidget *box;
    GtkLabel *name;
    GtkDropDown *type;
} Row;

struct _AditColumnTypes {
    GtkBox parent;
    GtkWidget *search;
    GtkWidget *more;
    Row rows[MOST_LISTED]; /* made when first needed, and then reused */
    AditTable *table;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(AditColumnTypes, adit_column_types, GTK_TYPE_BOX)

static guint changed_signal;

static void on_type(AditColumnTypes *self, GParamSpec *spec, GtkDropDown *type)
{
    for (const Row *row = self->rows; !self->updating && row < self->rows + MOST_LISTED; row++)
        if (row->type == type)
            g_signal_emit(self, changed_signal, 0, gtk_label_get_text(row->name),
                          gtk_drop_down_get_selected(type));
}

static Row new_row(AditColumnTypes *self)
{
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (AditType type = ADIT_NUMERIC; type <= ADIT_DATE; type++)
        gtk_string_list_append(titles, adit_type_title(type));
    const Row row = {gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6),
                     GTK_LABEL(adit_label_new("", NULL, FALSE)),
                     GTK_DROP_DOWN(gtk_drop_down_new(G_LIST_MODEL(titles), NULL))};
    gtk_widget_set_size_request(GTK_WIDGET(row.type), 104, -1);
    gtk_widget_add_css_class(row.box, "option");
    gtk_box_append(GTK_BOX(row.box), GTK_WIDGET(row.name));
    gtk_box_append(GTK_BOX(row.box), GTK_WIDGET(row.type));
    gtk_widget_insert_before(row.box, GTK_WIDGET(self), self->more);
    adit_connect(row.type, "notify::selected", on_type, self);
    return row;
}

static void show_attribute(const Row *row, const AditAttribute *attribute)
{
    g_autofree char *spoken = g_strdup_printf(_("Type of %s"), attribute->name);
    gtk_label_set_text(row->name, attribute->name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(row->name), attribute->name);
    gtk_drop_down_set_selected(row->type, attribute->type);
    adit_set_accessible_name(GTK_WIDGET(row->type), spoken);
}

static void fill_rows(AditColumnTypes *self)
{
    const char *query = gtk_editable_get_text(GTK_EDITABLE(self->search));
    guint found = 0;
    self->updating = TRUE;
    for (guint column = 0; column < self->table->columns && found <= MOST_LISTED; column++) {
        const AditAttribute *attribute = self->table->attributes[column];
        if (!adit_text_matches(attribute->name, query) || found++ == MOST_LISTED)
            continue;
        if (!self->rows[found - 1].box)
            self->rows[found - 1] = new_row(self);
        show_attribute(&self->rows[found - 1], attribute);
    }
    for (guint i = 0; i < MOST_LISTED && self->rows[i].box; i++)
        gtk_widget_set_visible(self->rows[i].box, i < found);
    gtk_widget_set_visible(self->more, found > MOST_LISTED);
    self->updating = FALSE;
}

void adit_column_types_show(AditColumnTypes *self, const AditTable *table)
{
    g_clear_pointer(&self->table, adit_table_unref);
    self->table = adit_table_ref(table);
    gtk_widget_set_visible(self->search, table->columns > MOST_LISTED / 2);
    if (!gtk_widget_get_visible(self->search))
        gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    fill_rows(self);
}

static void adit_column_types_finalize(GObject *object)
{
    g_clear_pointer(&ADIT_COLUMN_TYPES(object)->table, adit_table_unref);
    G_OBJECT_CLASS(adit_column_types_parent_class)->finalize(object);
}

static void adit_column_types_class_init(AditColumnTypesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_column_types_finalize;
    changed_signal = adit_new_signal(class, "changed", 2, G_TYPE_STRING, G_TYPE_UINT);
}

static void adit_column_types_init(AditColumnTypes *self)
{
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
    self->search =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Search columns"), NULL);
    self->more = adit_label_new(_("Search to find the other columns"), "caption dim-label", TRUE);
    adit_set_accessible_name(self->search, _("Search columns"));
    adit_connect(self->search, "search-changed", fill_rows, self);
    gtk_box_append(GTK_BOX(self), adit_label_new(_("Column types"), "heading", TRUE));
    gtk_box_append(GTK_BOX(self), self->search);
    gtk_box_append(GTK_BOX(self), self->more);
}
