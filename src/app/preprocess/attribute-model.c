#include "app/preprocess/attribute-model.h"

#include "app/widgets/common.h"

struct _AditAttributeModel {
    GObject parent;
    AditTable *table;
    GArray *columns;     /* guint, ascending */
    GtkBitset *selected; /* positions */
    guint current;       /* a position */
};

static GType get_item_type(GListModel *model)
{
    return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model)
{
    return ADIT_ATTRIBUTE_MODEL(model)->columns->len;
}

static gpointer get_item(GListModel *model, guint position)
{
    return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static GtkBitset *get_selection(GtkSelectionModel *model, guint position, guint count)
{
    return gtk_bitset_copy(ADIT_ATTRIBUTE_MODEL(model)->selected);
}

static gboolean set_selection(GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
    AditAttributeModel *self = ADIT_ATTRIBUTE_MODEL(model);
    g_autoptr(GtkBitset) added = gtk_bitset_copy(selected);
    gtk_bitset_intersect(added, mask);
    gtk_bitset_subtract(self->selected, mask);
    gtk_bitset_union(self->selected, added);
    gtk_bitset_remove_range_closed(self->selected, self->columns->len, G_MAXUINT);
    if (gtk_bitset_get_size(added) == 1)
        self->current = gtk_bitset_get_minimum(added);
    else if (!gtk_bitset_is_empty(self->selected) &&
             !gtk_bitset_contains(self->selected, self->current))
        self->current = gtk_bitset_get_minimum(self->selected);
    gtk_selection_model_selection_changed(model, 0, self->columns->len);
    return TRUE;
}

static void init_list(GListModelInterface *interface)
{
    interface->get_item_type = get_item_type;
    interface->get_n_items = get_n_items;
    interface->get_item = get_item;
}

static void init_selection(GtkSelectionModelInterface *interface)
{
    interface->get_selection_in_range = get_selection;
    interface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(AditAttributeModel, adit_attribute_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_list)
                                  G_IMPLEMENT_INTERFACE(GTK_TYPE_SELECTION_MODEL, init_selection))

gint adit_attribute_model_column(AditAttributeModel *self, guint position)
{
    return position < self->columns->len ? g_array_index(self->columns, gint, position) : -1;
}

gint adit_attribute_model_find(AditAttributeModel *self, guint column)
{
    for (guint position = 0; position < self->columns->len; position++)
        if (g_array_index(self->columns, guint, position) == column)
            return position;
    return -1;
}

gint adit_attribute_model_current(AditAttributeModel *self)
{
    return adit_attribute_model_column(self, self->current);
}

GArray *adit_attribute_model_dup_selected(AditAttributeModel *self)
{
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(guint));
    GtkBitsetIter iterator;
    guint position;
    for (gboolean more = gtk_bitset_iter_init_first(&iterator, self->selected, &position); more;
         more = gtk_bitset_iter_next(&iterator, &position))
        g_array_append_val(columns, g_array_index(self->columns, guint, position));
    return columns;
}

static const char *name_at(const AditAttributeModel *self, guint position)
{
    return self->table->attributes[g_array_index(self->columns, guint, position)]->name;
}

void adit_attribute_model_set(AditAttributeModel *self, const AditTable *table, const char *query)
{
    g_autoptr(AditTable) former = self->table;
    g_autoptr(GArray) selected = adit_attribute_model_dup_selected(self);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < selected->len; i++)
        g_hash_table_add(names, former->attributes[g_array_index(selected, guint, i)]->name);
    const guint before = self->columns->len;
    const char *current = self->current < before ? name_at(self, self->current) : NULL;

    self->table = adit_table_ref(table);
    g_array_set_size(self->columns, 0);
    for (guint column = 0; column < table->columns; column++)
        if (!*query || adit_text_matches(table->attributes[column]->name, query))
            g_array_append_val(self->columns, column);
    const guint count = self->columns->len;
    self->current = former == table || count == 0 ? 0 : MIN(self->current, count - 1);
    gtk_bitset_remove_all(self->selected);
    for (guint position = 0;
         position < count && gtk_bitset_get_size(self->selected) < selected->len; position++) {
        if (!g_hash_table_contains(names, name_at(self, position)))
            continue;
        gtk_bitset_add(self->selected, position);
        if (g_strcmp0(name_at(self, position), current) == 0)
            self->current = position;
    }
    if (count > 0 && gtk_bitset_is_empty(self->selected))
        gtk_bitset_add(self->selected, self->current);
    else if (count > 0 && !gtk_bitset_contains(self->selected, self->current))
        self->current = gtk_bitset_get_minimum(self->selected);

    const guint common = MIN(before, count);
    if (before != count)
        g_list_model_items_changed(G_LIST_MODEL(self), common, before - common, count - common);
    if (count > 0)
        gtk_selection_model_selection_changed(GTK_SELECTION_MODEL(self), 0, count);
}

static void adit_attribute_model_finalize(GObject *object)
{
    AditAttributeModel *self = ADIT_ATTRIBUTE_MODEL(object);
    g_clear_pointer(&self->table, adit_table_unref);
    g_array_unref(self->columns);
    gtk_bitset_unref(self->selected);
    G_OBJECT_CLASS(adit_attribute_model_parent_class)->finalize(object);
}

static void adit_attribute_model_class_init(AditAttributeModelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_attribute_model_finalize;
}

static void adit_attribute_model_init(AditAttributeModel *self)
{
    self->columns = g_array_new(FALSE, FALSE, sizeof(guint));
    self->selected = gtk_bitset_new_empty();
}
