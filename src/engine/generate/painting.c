#include "engine/generate/painting.h"

#include "engine/table/builder.h"

#include <math.h>

enum {
    X,
    Y,
    CLASS,
    COLUMNS,
};

gboolean adit_painting_columns(const AditTable *table, guint *x, guint *y)
{
    guint *const wanted[] = {x, y};
    guint found = 0;
    for (guint i = 0; i < table->input_count && found < 2; i++)
        if (table->attributes[table->inputs[i]]->type == ADIT_NUMERIC)
            *wanted[found++] = table->inputs[i];
    return found == 2 && table->rows <= ADIT_MOST_PAINTED_ROWS;
}

gboolean adit_is_painting(const AditTable *table)
{
    guint x;
    guint y;
    return table->columns == COLUMNS && table->class_column == CLASS &&
           table->attributes[CLASS]->type == ADIT_NOMINAL && !table->weights &&
           adit_painting_columns(table, &x, &y);
}

static GArray *new_dabs(void)
{
    return g_array_new(FALSE, FALSE, sizeof(AditDab));
}

/* Each of @names is that of one column. */
static AditTable *assemble(const char *const *names, const AditLabels *labels, const GArray *dabs,
                           GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("painting", dabs->len);
    for (guint column = 0; column < COLUMNS; column++) {
        AditColumn *values = adit_column_new(dabs->len, error);
        for (guint row = 0; values && row < dabs->len; row++) {
            const AditDab *dab = &g_array_index(dabs, AditDab, row);
            values->values[row] = column == X ? dab->x : column == Y ? dab->y : dab->label;
        }
        AditAttribute *attribute = column == CLASS
                                       ? adit_attribute_new(names[column], ADIT_NOMINAL, labels)
                                       : adit_attribute_new(names[column], ADIT_NUMERIC, NULL);
        attribute->role = column == CLASS ? ADIT_ROLE_CLASS : ADIT_ROLE_INPUT;
        if (!adit_table_builder_add(builder, attribute, values))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static AditLabels *extend_labels(const AditLabels *given, guint count)
{
    AditLabels *labels = adit_labels_new();
    for (guint label = 0; label < adit_labels_count(given); label++)
        adit_labels_add(labels, adit_labels_get(given, label));
    while (adit_labels_count(labels) < count) {
        const char letter[] = {(char)('A' + adit_labels_count(labels) % 26), '\0'};
        adit_labels_add_distinct(labels, letter);
    }
    return labels;
}

AditLabels *adit_painting_labels(const AditTable *painting, guint count)
{
    return extend_labels(painting->attributes[CLASS]->labels, count);
}

AditTable *adit_painting_new(GError **error)
{
    g_autoptr(AditLabels) labels = extend_labels(NULL, 1);
    g_autoptr(GArray) dabs = new_dabs();
    return assemble((const char *const[]){"x", "y", "class"}, labels, dabs, error);
}

/* Without a @class_column, every row has the first label. */
static GArray *read_dabs(const AditTable *table, guint x, guint y, gint class_column)
{
    GArray *dabs = new_dabs();
    for (gsize row = 0; row < table->rows; row++) {
        const AditDab dab = {adit_table_value(table, row, x), adit_table_value(table, row, y),
                             class_column < 0 ? 0 : adit_table_value(table, row, class_column)};
        g_array_append_val(dabs, dab);
    }
    return dabs;
}

AditTable *adit_painting_from(const AditTable *table, GError **error)
{
    guint x = 0;
    guint y = 0;
    const gboolean suits = adit_painting_columns(table, &x, &y);
    g_assert(suits);
    const AditAttribute *class_attribute = adit_table_class(table);
    const gboolean classed = class_attribute && class_attribute->type == ADIT_NOMINAL;
    g_autoptr(AditLabels) labels = extend_labels(classed ? class_attribute->labels : NULL, 1);
    g_autoptr(GArray) dabs = read_dabs(table, x, y, classed ? table->class_column : -1);
    const char *const names[] = {table->attributes[x]->name, table->attributes[y]->name,
                                 classed ? class_attribute->name : "class"};
    return assemble(names, labels, dabs, error);
}

GArray *adit_painting_dabs(const AditTable *painting)
{
    return read_dabs(painting, X, Y, CLASS);
}

AditTable *adit_painting_with(const AditTable *painting, const GArray *dabs, GError **error)
{
    double last = 0;
    for (guint row = 0; row < dabs->len; row++)
        last = fmax(last, g_array_index(dabs, AditDab, row).label);
    g_autoptr(AditLabels) labels = adit_painting_labels(painting, (guint)last + 1);
    const char *const names[] = {painting->attributes[X]->name, painting->attributes[Y]->name,
                                 painting->attributes[CLASS]->name};
    return assemble(names, labels, dabs, error);
}
