#include "engine/filter/attributes/column-filter.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/filter/values/cell-text.h"
#include "engine/table/builder.h"

#include <math.h>

static void clear_rule(AditColumnRule *rule)
{
    g_clear_pointer(&rule->attribute, adit_attribute_unref);
    g_free(rule->name);
    g_free(rule->numbers);
}

void adit_column_filter_init(AditModel *model, const GArray *columns)
{
    const guint count = columns ? columns->len : model->training->columns;
    GArray *rules = g_array_sized_new(FALSE, FALSE, sizeof(AditColumnRule), count);
    g_array_set_clear_func(rules, (GDestroyNotify)clear_rule);
    for (guint i = 0; i < count; i++) {
        const AditColumnRule rule = {columns ? g_array_index(columns, guint, i) : i};
        g_array_append_val(rules, rule);
    }
    ((AditColumnFilter *)model)->rules = rules;
}

void adit_column_filter_clear(AditModel *model)
{
    g_clear_pointer(&((AditColumnFilter *)model)->rules, g_array_unref);
}

AditModel *adit_column_filter_new(const AditSettings *settings, const AditTable *table,
                                  const GArray *columns)
{
    static const AditModelClass class = {sizeof(AditColumnFilter), adit_column_filter_clear,
                                         .apply = adit_column_filter_apply};
    AditModel *model = adit_model_new(&class, settings, table);
    adit_column_filter_init(model, columns);
    return model;
}

/* Sparse columns are short, so many of them make one chunk. */
gsize adit_columns_in_chunk(const AditTable *table)
{
    gsize stored = 0;
    for (guint column = 0; column < table->columns; column++)
        stored += adit_table_stored_column(table, column)->stored;
    return adit_chunk_size(200 + 8.0 * stored / MAX(table->columns, 1), 1);
}

typedef struct {
    const AditModel *model;
    const GArray *columns;
    AditLearnRule learn;
    gconstpointer shared;
    AditJob job;
} Learning;

static void learn_rules(const Learning *learning, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end; i++) {
        AditColumnRule *rule =
            adit_column_filter_rule(learning->model, g_array_index(learning->columns, guint, i));
        if (!learning->learn(learning->model, learning->shared, rule, &learning->job, chunk->error))
            return;
    }
}

AditModel *adit_column_filter_fit(const AditSettings *settings, const AditTable *table,
                                  AditLearnRule learn, gconstpointer shared, const AditJob *job,
                                  GError **error)
{
    g_autoptr(GArray) columns = adit_filter_columns(settings, table, job, error);
    if (!columns)
        return NULL;
    g_autoptr(AditModel) model = adit_column_filter_new(settings, table, NULL);
    const Learning learning = {model, columns, learn, shared, adit_job_aside(job)};
    if (!adit_parallel_for(job, columns->len, adit_columns_in_chunk(table), learn_rules, &learning,
                           error))
        return NULL;
    return g_steal_pointer(&model);
}

AditColumn *adit_column_coded_as(const AditTable *table, guint column, const AditAttribute *trained,
                                 GError **error)
{
    const AditAttribute *given = table->attributes[column];
    g_autoptr(AditColumn) values = adit_table_column(table, column, error);
    if (!values || given->labels == trained->labels)
        return g_steal_pointer(&values);
    AditColumn *coded = adit_column_copy_dense(values, error);
    for (gsize row = 0; coded && row < coded->length; row++) {
        if (isnan(coded->values[row]))
            continue;
        g_autofree char *text = adit_cell_to_text(given, coded->values[row]);
        if (!adit_cell_parse(trained, text, &coded->values[row], NULL))
            coded->values[row] = NAN;
    }
    if (coded)
        adit_column_seal(coded);
    return coded;
}

static gboolean fills_zeros(const AditColumnRule *rule, const AditTable *table)
{
    double zero = 0;
    if (rule->map && adit_table_stored_column(table, rule->source)->sparse)
        rule->map(rule, &zero, 1);
    return zero != 0;
}

/* A rule may turn entries into zeros, which a sparse column does not store. */
static void drop_zeros(AditColumn *column)
{
    gsize kept = 0;
    for (gsize entry = 0; entry < column->stored; entry++) {
        column->rows[kept] = column->rows[entry];
        column->values[kept] = column->values[entry];
        kept += column->values[entry] != 0;
    }
    column->stored = kept;
}

static AditColumn *follow_rule(const AditModel *model, const AditColumnRule *rule,
                               const AditTable *table, GError **error)
{
    if (!rule->map && !rule->attribute)
        return adit_table_column(table, rule->source, error);
    g_autoptr(AditColumn) source =
        adit_column_coded_as(table, rule->source, model->training->attributes[rule->source], error);
    if (!source || !rule->map || (rule->only_missing && !source->has_missing))
        return g_steal_pointer(&source);
    AditColumn *result = fills_zeros(rule, table) ? adit_column_copy_dense(source, error)
                                                  : adit_column_copy(source, error);
    if (!result)
        return NULL;
    rule->map(rule, result->values, result->stored);
    if (result->sparse)
        drop_zeros(result);
    adit_column_seal(result);
    return result;
}

typedef struct {
    const AditModel *model;
    const AditTable *table;
    AditColumn **results;
} Applying;

static void follow_rules(const Applying *applying, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end && !*chunk->error; i++)
        applying->results[i] =
            follow_rule(applying->model, adit_column_filter_rule(applying->model, i),
                        applying->table, chunk->error);
}

gboolean adit_afford_filling(const AditTable *table, gsize columns, const AditJob *job,
                             GError **error)
{
    const double bytes = 8.0 * table->rows * columns;
    if (bytes <= job->memory_budget / 4.0)
        return TRUE;
    g_autofree char *size = g_format_size((guint64)bytes);
    return adit_fail(error, ADIT_ERROR_LIMIT,
                     _("This would change the zeros of the sparse data, which would then take %s. "
                       "Choose fewer attributes, or settings that leave 0 as it is"),
                     size);
}

static AditAttribute *output_attribute(const AditColumnRule *rule, const AditTable *header)
{
    const AditAttribute *attribute =
        rule->attribute ? rule->attribute : header->attributes[rule->source];
    if (!rule->name)
        return adit_attribute_ref(attribute);
    AditAttribute *renamed = adit_attribute_copy(attribute);
    g_free(renamed->name);
    renamed->name = g_strdup(rule->name);
    return renamed;
}

AditTable *adit_column_filter_apply(const AditModel *model, const AditTable *table,
                                    const AditJob *job, GError **error)
{
    const guint count = ((const AditColumnFilter *)model)->rules->len;
    gsize filled = 0;
    for (guint i = 0; i < count; i++)
        filled += fills_zeros(adit_column_filter_rule(model, i), table);
    g_autofree AditColumn **results = adit_new(AditColumn *, count, error);
    if (!results || !adit_afford_filling(table, filled, job, error))
        return NULL;
    const Applying applying = {model, table, results};
    gboolean done =
        adit_parallel_for(job, count, adit_columns_in_chunk(table), follow_rules, &applying, error);

    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint i = 0; i < count; i++) {
        const AditColumnRule *rule = adit_column_filter_rule(model, i);
        g_autoptr(AditColumn) result = results[i];
        done = done && adit_job_check(job, error) &&
               adit_table_builder_add(builder,
                                      output_attribute(rule, rule->map ? model->training : table),
                                      g_steal_pointer(&result));
    }
    return done ? adit_table_builder_finish(builder) : NULL;
}

void adit_rule_set_type(AditColumnRule *rule, const AditAttribute *source, AditType type,
                        const AditLabels *labels)
{
    rule->attribute = adit_attribute_new(source->name, type, labels);
    rule->attribute->role = source->role;
}

void adit_rule_set_numbers(AditColumnRule *rule, const double *numbers, gsize count)
{
    rule->numbers = g_memdup2(numbers, count * sizeof *numbers);
    rule->count = count;
}

static void fill(const AditColumnRule *rule, double *values, gsize count)
{
    const double replacement = rule->numbers[0];
    for (gsize i = 0; i < count; i++)
        values[i] = isnan(values[i]) ? replacement : values[i];
}

void adit_rule_set_filling(AditColumnRule *rule, double replacement)
{
    adit_rule_set_numbers(rule, &replacement, 1);
    rule->map = fill;
    rule->only_missing = TRUE;
}

void adit_rule_look_up(const AditColumnRule *rule, double *values, gsize count)
{
    for (gsize i = 0; i < count; i++)
        values[i] = values[i] < rule->count ? rule->numbers[(gsize)values[i]] : (double)NAN;
}

GArray *adit_other_columns(const AditTable *table, const GArray *columns)
{
    g_autofree guint8 *listed = g_new0(guint8, table->columns + 1);
    for (guint i = 0; i < columns->len; i++)
        listed[g_array_index(columns, guint, i)] = TRUE;
    GArray *others = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint column = 0; column < table->columns; column++)
        if (!listed[column])
            g_array_append_val(others, column);
    return others;
}

GArray *adit_filter_columns(const AditSettings *settings, const AditTable *table,
                            const AditJob *job, GError **error)
{
    if (!adit_settings_option(settings, "attributes")->automatic &&
        adit_settings_is(settings, "attributes", ""))
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Choose at least one attribute"));
    GArray *columns = adit_settings_columns(settings, "attributes", table, error);
    if (columns && columns->len == 0)
        adit_job_warn(job, _("No input attribute suits “%s”, so nothing changes"),
                      _(settings->scheme->title));
    return columns;
}

AditObstacle *adit_nominal_class_obstacle(const AditSettings *settings, const AditTable *table)
{
    AditScheme supervised = {.title = settings->scheme->title, .traits = ADIT_NOMINAL_CLASS};
    return adit_find_obstacle(&(AditSettings){.scheme = &supervised}, table);
}
