#include "engine/table/builder.h"

#include "engine/base/i18n.h"
#include "engine/table/table-private.h"

#include <math.h>

struct AditTableBuilder {
    AditTableStorage storage;
    AditLabels *names;
    gsize rows;
    gsize id_limit;
};

AditTableBuilder *adit_table_builder_new(const char *name, gsize rows)
{
    AditTableBuilder *builder = g_new0(AditTableBuilder, 1);
    AditTableStorage *storage = &builder->storage;
    storage->name = g_ref_string_new(name);
    storage->attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    storage->columns = g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    builder->names = adit_labels_new();
    builder->rows = builder->id_limit = rows;
    return builder;
}

AditTableBuilder *adit_table_builder_like(const AditTable *table)
{
    AditTableBuilder *builder = adit_table_builder_new(table->name, table->rows);
    builder->storage.weights = adit_bytes_share(table->storage->weights);
    builder->storage.ids = adit_bytes_share(table->storage->ids);
    builder->id_limit = table->id_limit;
    return builder;
}

void adit_table_builder_free(AditTableBuilder *builder)
{
    g_clear_pointer(&builder->storage.name, g_ref_string_release);
    g_clear_pointer(&builder->storage.attributes, g_ptr_array_unref);
    g_clear_pointer(&builder->storage.columns, g_ptr_array_unref);
    g_clear_pointer(&builder->storage.weights, g_bytes_unref);
    g_clear_pointer(&builder->storage.ids, g_bytes_unref);
    adit_labels_unref(builder->names);
    g_free(builder);
}

gboolean adit_table_builder_add(AditTableBuilder *builder, AditAttribute *attribute,
                                AditColumn *column)
{
    g_autoptr(AditAttribute) given = attribute;
    if (!column)
        return FALSE;
    g_assert(column->length == builder->rows);
    const char *name =
        adit_labels_get(builder->names, adit_labels_add_distinct(builder->names, given->name));
    if (g_str_equal(name, given->name)) {
        attribute = g_steal_pointer(&given);
    } else {
        attribute = adit_attribute_copy(given);
        g_free(attribute->name);
        attribute->name = g_strdup(name);
    }
    adit_column_seal(column);
    g_ptr_array_add(builder->storage.attributes, attribute);
    g_ptr_array_add(builder->storage.columns, column);
    return TRUE;
}

gboolean adit_table_builder_keep(AditTableBuilder *builder, const AditTable *table, guint column,
                                 GError **error)
{
    return adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]),
                                  adit_table_column(table, column, error));
}

gboolean adit_table_builder_add_matrix(AditTableBuilder *builder, const char *prefix,
                                       const AditLabels *labels, const double *values,
                                       GError **error)
{
    const gsize width = adit_labels_count(labels);
    for (gsize j = 0; j < width; j++) {
        g_autofree char *name = g_strconcat(prefix, adit_labels_get(labels, j), NULL);
        AditColumn *column = adit_column_new(builder->rows, error);
        for (gsize row = 0; column && row < builder->rows; row++)
            column->values[row] = values[row * width + j];
        if (!adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL), column))
            return FALSE;
    }
    return TRUE;
}

AditTable *adit_table_builder_finish(AditTableBuilder *builder)
{
    AditTable *table = adit_table_assemble(builder->storage, builder->rows, builder->id_limit);
    builder->storage = (AditTableStorage){0};
    return table;
}

static AditTable *join(const AditTable *left, gboolean labels_only, const AditTable *right,
                       GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(left);
    for (guint column = 0; column < left->columns; column++)
        if ((!labels_only || left->attributes[column]->role == ADIT_ROLE_LABEL) &&
            !adit_table_builder_keep(builder, left, column, error))
            return NULL;
    for (guint column = 0; column < right->columns; column++)
        if (!adit_table_builder_keep(builder, right, column, error))
            return NULL;
    return adit_table_builder_finish(builder);
}

AditTable *adit_table_beside(const AditTable *left, const AditTable *right, GError **error)
{
    return join(left, FALSE, right, error);
}

AditTable *adit_table_after_labels(const AditTable *rows, const AditTable *results, GError **error)
{
    return join(rows, TRUE, results, error);
}

static AditColumn *finite_column(const AditTable *table, guint column, const AditJob *job,
                                 GError **error)
{
    g_autoptr(AditColumn) values = adit_table_column(table, column, error);
    if (!values || !values->has_infinite)
        return g_steal_pointer(&values);
    adit_job_warn(job, _("The infinite values of “%s” count as missing"),
                  table->attributes[column]->name);
    AditColumn *copy = adit_column_copy(values, error);
    for (gsize entry = 0; copy && entry < copy->stored; entry++)
        if (isinf(copy->values[entry]))
            copy->values[entry] = NAN;
    return copy;
}

AditTable *adit_table_finite(const AditTable *table, const AditJob *job, GError **error)
{
    gboolean has_infinite = FALSE;
    for (guint column = 0; column < table->columns; column++)
        has_infinite |= adit_table_stored_column(table, column)->has_infinite;
    if (!has_infinite)
        return adit_table_ref(table);

    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++)
        if (!adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]),
                                    finite_column(table, column, job, error)))
            return NULL;
    return adit_table_builder_finish(builder);
}
