#include "engine/table/table-private.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAMES_IN_ERROR = 12,
};

static const guint32 NO_ROW = G_MAXUINT32;

static const guint32 *row_numbers(GBytes *bytes)
{
    return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

static void index_roles(AditTable *table)
{
    GArray *inputs = table->storage->inputs = g_array_new(FALSE, FALSE, sizeof(guint));
    table->attributes = (const AditAttribute *const *)table->storage->attributes->pdata;
    table->class_column = -1;
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        if (attribute->role == ADIT_ROLE_CLASS)
            table->class_column = column;
        else if (attribute->role == ADIT_ROLE_INPUT && attribute->type != ADIT_STRING)
            g_array_append_val(inputs, column);
    }
    table->inputs = (const guint *)inputs->data;
    table->input_count = inputs->len;
}

/* Takes @weights. */
static void set_weights(AditTable *table, GBytes *weights)
{
    g_clear_pointer(&table->storage->weights, g_bytes_unref);
    table->storage->weights = weights;
    table->weights = weights ? g_bytes_get_data(weights, NULL) : NULL;
}

AditTable *adit_table_assemble(AditTableStorage storage, gsize rows, gsize id_limit)
{
    AditTable *table = g_atomic_rc_box_new0(AditTable);
    table->storage = g_memdup2(&storage, sizeof storage);
    table->name = storage.name;
    table->rows = rows;
    table->columns = storage.attributes->len;
    table->id_limit = id_limit;
    set_weights(table, g_steal_pointer(&table->storage->weights));
    index_roles(table);
    for (guint column = 0; column < table->columns; column++)
        table->has_sparse |= adit_table_stored_column(table, column)->sparse;
    return table;
}

static AditTable *shallow_copy(const AditTable *table)
{
    const AditTableStorage *storage = table->storage;
    AditTable *copy = g_atomic_rc_box_new(AditTable);
    *copy = *table;
    copy->storage = g_new(AditTableStorage, 1);
    *copy->storage = (AditTableStorage){
        g_ref_string_acquire(storage->name), g_ptr_array_ref(storage->attributes),
        g_ptr_array_ref(storage->columns),   g_array_ref(storage->inputs),
        adit_bytes_share(storage->weights),  adit_bytes_share(storage->ids),
        adit_bytes_share(storage->view),     adit_bytes_share(storage->inverse),
    };
    return copy;
}

AditTable *adit_table_ref(const AditTable *table)
{
    return g_atomic_rc_box_acquire((AditTable *)table);
}

static void clear_rows(AditTableStorage *storage)
{
    g_clear_pointer(&storage->weights, g_bytes_unref);
    g_clear_pointer(&storage->ids, g_bytes_unref);
    g_clear_pointer(&storage->view, g_bytes_unref);
    g_clear_pointer(&storage->inverse, g_bytes_unref);
}

static void clear_table(AditTable *table)
{
    g_ref_string_release(table->storage->name);
    g_ptr_array_unref(table->storage->attributes);
    g_ptr_array_unref(table->storage->columns);
    g_array_unref(table->storage->inputs);
    clear_rows(table->storage);
    g_free(table->storage);
}

void adit_table_unref(AditTable *table)
{
    g_atomic_rc_box_release_full(table, (GDestroyNotify)clear_table);
}

gint adit_table_find(const AditTable *table, const char *name)
{
    for (guint column = 0; column < table->columns; column++)
        if (g_str_equal(table->attributes[column]->name, name))
            return column;
    return -1;
}

gint adit_table_require(const AditTable *table, const char *name, GError **error)
{
    const gint found = adit_table_find(table, name);
    if (found >= 0)
        return found;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint column = 0; column < MIN(table->columns, NAMES_IN_ERROR); column++)
        g_string_append_printf(names, "%s%s", column ? ", " : "", table->attributes[column]->name);
    if (table->columns > NAMES_IN_ERROR)
        g_string_append(names, ", …");
    adit_set_error(error, ADIT_ERROR_USAGE, _("There is no attribute “%s”; the attributes are %s"),
                   name, names->str);
    return -1;
}

double adit_table_total_weight(const AditTable *table)
{
    if (!table->weights)
        return table->rows;
    double total = 0;
    for (gsize row = 0; row < table->rows; row++)
        total += table->weights[row];
    return total;
}

guint32 adit_table_id(const AditTable *table, gsize row)
{
    return table->storage->ids ? row_numbers(table->storage->ids)[row] : row;
}

char *adit_table_row_name(const AditTable *table, gsize row)
{
    for (guint column = 0; column < table->columns; column++) {
        if (table->attributes[column]->role != ADIT_ROLE_LABEL)
            continue;
        const double value = adit_table_value(table, row, column);
        if (!isnan(value))
            return adit_attribute_show(table->attributes[column], value, 15);
    }
    return g_strdup_printf(_("Row %u"), adit_table_id(table, row) + 1);
}

const AditColumn *adit_table_stored_column(const AditTable *table, guint column)
{
    g_assert(column < table->columns);
    return table->storage->columns->pdata[column];
}

double adit_table_value(const AditTable *table, gsize row, guint column)
{
    g_assert(row < table->rows);
    const guint32 *view = row_numbers(table->storage->view);
    return adit_column_value(adit_table_stored_column(table, column), view ? view[row] : row);
}

const double *adit_table_read(const AditTable *table, guint column, gsize begin, gsize count,
                              double *scratch)
{
    g_assert(begin + count <= table->rows);
    const AditColumn *stored = adit_table_stored_column(table, column);
    const guint32 *view = row_numbers(table->storage->view);
    if (view) {
        for (gsize i = 0; i < count; i++)
            scratch[i] = adit_column_value(stored, view[begin + i]);
        return scratch;
    }
    if (!stored->sparse)
        return stored->values + begin;
    memset(scratch, 0, count * sizeof *scratch);
    for (gsize entry = adit_column_seek(stored, begin);
         entry < stored->stored && stored->rows[entry] < begin + count; entry++)
        scratch[stored->rows[entry] - begin] = stored->values[entry];
    return scratch;
}

/* The first numbers, one for each row, chain the view rows that show one stored row; the rest give
 * each stored row's first. */
gboolean adit_table_index_view(AditTable *table, GError **error)
{
    const guint32 *view = row_numbers(table->storage->view);
    if (!view || !table->has_sparse)
        return TRUE;
    const gsize stored_rows = adit_table_stored_column(table, 0)->length;
    guint32 *next = adit_new(guint32, table->rows + stored_rows, error);
    if (!next)
        return FALSE;
    guint32 *first = next + table->rows;
    for (gsize row = 0; row < stored_rows; row++)
        first[row] = NO_ROW;
    for (gsize row = 0; row < table->rows; row++) {
        next[row] = first[view[row]];
        first[view[row]] = row;
    }
    table->storage->inverse = adit_bytes_take(next, table->rows + stored_rows);
    return TRUE;
}

static int compare_rows(const void *left, const void *right)
{
    const guint32 a = *(const guint32 *)left;
    const guint32 b = *(const guint32 *)right;
    return (a > b) - (a < b);
}

static AditColumn *gather_sparse(const AditTable *table, const AditColumn *stored, GError **error)
{
    const guint32 *next = row_numbers(table->storage->inverse);
    const guint32 *first = next + table->rows;
    gsize count = 0;
    for (gsize entry = 0; entry < stored->stored; entry++)
        for (guint32 row = first[stored->rows[entry]]; row != NO_ROW; row = next[row])
            count++;
    AditColumn *column = adit_column_new_sparse(table->rows, count, error);
    if (!column)
        return NULL;
    count = 0;
    for (gsize entry = 0; entry < stored->stored; entry++)
        for (guint32 row = first[stored->rows[entry]]; row != NO_ROW; row = next[row])
            column->rows[count++] = row;
    qsort(column->rows, count, sizeof *column->rows, compare_rows);
    const guint32 *view = row_numbers(table->storage->view);
    for (gsize entry = 0; entry < count; entry++)
        column->values[entry] = adit_column_value(stored, view[column->rows[entry]]);
    return column;
}

AditColumn *adit_table_column(const AditTable *table, guint column, GError **error)
{
    const AditColumn *stored = adit_table_stored_column(table, column);
    if (!table->storage->view)
        return adit_column_ref(stored);
    AditColumn *gathered =
        stored->sparse ? gather_sparse(table, stored, error) : adit_column_new(table->rows, error);
    if (!gathered)
        return NULL;
    if (!stored->sparse)
        adit_table_read(table, column, 0, table->rows, gathered->values);
    adit_column_seal(gathered);
    return gathered;
}

AditColumn *adit_table_dense_column(const AditTable *table, guint column, GError **error)
{
    g_autoptr(AditColumn) values = adit_table_column(table, column, error);
    if (!values || !values->sparse)
        return g_steal_pointer(&values);
    AditColumn *dense = adit_column_copy_dense(values, error);
    if (dense)
        adit_column_seal(dense);
    return dense;
}

AditTable *adit_table_view(const AditTable *table, const guint32 *rows, gsize count, GError **error)
{
    const guint32 *outer = row_numbers(table->storage->view);
    const guint32 *outer_ids = row_numbers(table->storage->ids);
    /* In a view of a table as it was read, the ids are the view itself. */
    const gboolean own_ids = outer_ids != outer;
    g_autofree guint32 *view = adit_new(guint32, count, error);
    g_autofree guint32 *ids = adit_new(guint32, own_ids ? count : 0, error);
    g_autofree double *weights = adit_new(double, table->weights ? count : 0, error);
    if (!view || !ids || !weights)
        return NULL;
    for (gsize i = 0; i < count; i++) {
        g_assert(rows[i] < table->rows);
        view[i] = outer ? outer[rows[i]] : rows[i];
        if (own_ids)
            ids[i] = outer_ids ? outer_ids[rows[i]] : rows[i];
        if (table->weights)
            weights[i] = table->weights[rows[i]];
    }

    g_autoptr(AditTable) result = shallow_copy(table);
    AditTableStorage *storage = result->storage;
    clear_rows(storage);
    result->rows = count;
    storage->view = adit_bytes_take(view, count);
    storage->ids = own_ids ? adit_bytes_take(ids, count) : g_bytes_ref(storage->view);
    set_weights(result, table->weights ? adit_bytes_take(weights, count) : NULL);
    return adit_table_index_view(result, error) ? g_steal_pointer(&result) : NULL;
}

AditTable *adit_table_known_rows(const AditTable *table, guint column, GError **error)
{
    if (!adit_table_stored_column(table, column)->has_missing)
        return adit_table_ref(table);
    g_autoptr(AditColumn) values = adit_table_dense_column(table, column, error);
    g_autofree guint32 *rows = adit_new(guint32, table->rows, error);
    if (!values || !rows)
        return NULL;
    gsize count = 0;
    for (gsize row = 0; row < table->rows; row++)
        if (!isnan(values->values[row]))
            rows[count++] = row;
    return adit_table_view(table, rows, count, error);
}

AditTable *adit_table_with_attributes(const AditTable *table, GPtrArray *attributes)
{
    g_assert(attributes->len == table->columns);
    AditTable *result = shallow_copy(table);
    g_ptr_array_unref(result->storage->attributes);
    g_array_unref(result->storage->inputs);
    result->storage->attributes = attributes;
    index_roles(result);
    return result;
}

AditTable *adit_table_with_weights(const AditTable *table, const double *weights, GError **error)
{
    double *copy = NULL;
    if (weights) {
        if (!(copy = adit_new(double, table->rows, error)))
            return NULL;
        memcpy(copy, weights, table->rows * sizeof *copy);
    }
    AditTable *result = shallow_copy(table);
    set_weights(result, copy ? adit_bytes_take(copy, table->rows) : NULL);
    return result;
}
