#include "engine/cluster/map/features.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/table/builder.h"

#include <math.h>

static guint width_of(const AditAttribute *attribute)
{
    return MAX(adit_labels_count(attribute->labels), 1);
}

gsize adit_map_dimensions(const AditTable *table)
{
    gsize dimensions = 0;
    for (guint i = 0; i < table->input_count; i++)
        dimensions += width_of(table->attributes[table->inputs[i]]);
    return dimensions;
}

static gboolean add_indicators(AditTableBuilder *builder, const AditTable *table, guint column,
                               GError **error)
{
    const guint labels = width_of(table->attributes[column]);
    g_autoptr(AditColumn) codes = adit_table_dense_column(table, column, error);
    g_autoptr(GPtrArray) indicators =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (guint label = 0; label < labels; label++)
        g_ptr_array_add(indicators, adit_column_new_growing(TRUE));
    for (gsize row = 0; codes && row < table->rows; row++) {
        const gboolean known = !isnan(codes->values[row]);
        const guint first = known ? (guint)codes->values[row] : 0;
        for (guint label = first; label < (known ? first + 1 : labels); label++)
            if (!adit_column_append(indicators->pdata[label], row, known ? 1 : (double)NAN, error))
                return FALSE;
    }
    for (guint label = 0; codes && label < labels; label++) {
        g_autofree char *name = g_strdup_printf("%u %u", column, label);
        if (!adit_column_finish(indicators->pdata[label], table->rows, error))
            return FALSE;
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL),
                               adit_column_ref(indicators->pdata[label]));
    }
    return codes != NULL;
}

/* A table with an input for each dimension. */
static AditTable *expand(const AditTable *table, const AditJob *job, GError **error)
{
    gboolean any_nominal = FALSE;
    for (guint i = 0; i < table->input_count; i++)
        any_nominal |= table->attributes[table->inputs[i]]->labels != NULL;
    if (!any_nominal)
        return adit_table_ref(table);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint i = 0; i < table->input_count; i++) {
        const guint column = table->inputs[i];
        if (!adit_job_check(job, error) ||
            !(table->attributes[column]->labels ? add_indicators : adit_table_builder_keep)(
                builder, table, column, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static void rescale(AditDimension *dimension, double unit)
{
    if (isinf(dimension->unit))
        return;
    const double factor = dimension->unit / unit;
    dimension->unit = unit;
    dimension->fill *= factor;
    dimension->low *= factor;
    dimension->high *= factor;
    dimension->variance *= factor * factor;
}

AditMapSpace *adit_map_space_new(const AditSettings *settings, const AditTable *table,
                                 const AditJob *job, GError **error)
{
    g_autoptr(AditMapSpace) self = g_atomic_rc_box_new0(AditMapSpace);
    g_autoptr(AditSpace) usual = adit_space_new(settings, table, ADIT_MISSING_SKIP, job, error);
    g_autoptr(AditTable) expanded = usual ? expand(table, job, error) : NULL;
    if (!expanded)
        return NULL;
    self->space = usual->has_nominal ? adit_space_new(NULL, expanded, ADIT_MISSING_SKIP, job, error)
                                     : adit_space_ref(usual);
    self->features = adit_new(AditMapFeature, expanded->input_count, error);
    if (!self->space || !self->features)
        return NULL;
    guint d = 0;
    for (const AditDimension *input = usual->dimension;
         input < usual->dimension + usual->dimensions; input++) {
        for (guint label = 0; label < MAX(input->labels, 1); label++, d++) {
            self->features[d] = (AditMapFeature){input->column, input->labels ? (gint)label : -1};
            /* Rows with different labels differ in two indicators. */
            if (usual->has_nominal)
                rescale(&self->space->dimension[d],
                        input->labels ? sqrt(2 / input->mismatch) : input->unit);
        }
    }
    return g_steal_pointer(&self);
}

AditMapSpace *adit_map_space_ref(const AditMapSpace *space)
{
    return g_atomic_rc_box_acquire((AditMapSpace *)space);
}

static void clear_space(AditMapSpace *space)
{
    g_clear_pointer(&space->space, adit_space_unref);
    g_free(space->features);
}

void adit_map_space_unref(AditMapSpace *space)
{
    g_atomic_rc_box_release_full(space, (GDestroyNotify)clear_space);
}

AditPoints *adit_map_points(const AditMapSpace *space, const AditTable *table, const AditJob *job,
                            GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditTable) expanded = expand(table, job, error);
    return expanded ? adit_points_new(space->space, expanded, &aside, error) : NULL;
}

AditTable *adit_map_space_to_table(const AditMapSpace *space, const AditTable *header,
                                   const double *points, gsize count, GError **error)
{
    const gsize dimensions = space->space->dimensions;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(header->name, count);
    g_autofree double *values = adit_new(double, dimensions, error);
    for (guint d = 0; values && d < dimensions;) {
        const AditAttribute *attribute = header->attributes[space->features[d].column];
        const guint width = width_of(attribute);
        AditColumn *column = adit_column_new(count, error);
        for (gsize i = 0; column && i < count; i++) {
            for (guint j = 0; j < width; j++)
                values[j] = adit_space_decode(space->space, d + j, points[i * dimensions + d + j]);
            column->values[i] = attribute->labels && !isnan(values[0])
                                    ? (double)adit_argmax(values, width)
                                    : values[0];
        }
        if (!adit_table_builder_add(builder, adit_attribute_ref(attribute), column))
            return NULL;
        d += width;
    }
    return values ? adit_table_builder_finish(builder) : NULL;
}
