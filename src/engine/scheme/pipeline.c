#include "engine/scheme/pipeline.h"

#include "engine/base/memory.h"
#include "engine/table/builder.h"
#include "engine/table/match.h"

AditPipeline *adit_pipeline_new(const AditTable *source)
{
    AditPipeline *pipeline = g_atomic_rc_box_new0(AditPipeline);
    pipeline->table = adit_table_ref(source);
    return pipeline;
}

AditPipeline *adit_pipeline_ref(const AditPipeline *pipeline)
{
    return g_atomic_rc_box_acquire((AditPipeline *)pipeline);
}

static void clear_pipeline(AditPipeline *pipeline)
{
    g_clear_pointer(&pipeline->previous, adit_pipeline_unref);
    g_clear_pointer(&pipeline->filter, adit_model_unref);
    adit_table_unref(pipeline->table);
}

void adit_pipeline_unref(AditPipeline *pipeline)
{
    g_atomic_rc_box_release_full(pipeline, (GDestroyNotify)clear_pipeline);
}

const AditPipeline *adit_pipeline_stage(const AditPipeline *pipeline, guint length)
{
    g_assert(length <= pipeline->length);
    while (pipeline->length > length)
        pipeline = pipeline->previous;
    return pipeline;
}

static AditTraits stage_traits(const AditPipeline *stage)
{
    return stage->filter->settings->scheme->traits;
}

AditPipeline *adit_pipeline_append(const AditPipeline *pipeline, const AditSettings *filter,
                                   const AditJob *job, GError **error)
{
    const AditJob fitting = adit_job_part(job, 0, 0.6);
    const AditJob applying = adit_job_part(job, 0.6, 1);
    g_autoptr(AditModel) model = adit_fit(filter, pipeline->table, &fitting, error);
    g_autoptr(AditTable) output =
        model ? adit_model_apply(model, pipeline->table, &applying, error) : NULL;
    if (!output)
        return NULL;
    AditPipeline *longer = adit_pipeline_new(output);
    longer->previous = adit_pipeline_ref(pipeline);
    longer->filter = g_steal_pointer(&model);
    longer->length = pipeline->length + 1;
    return longer;
}

AditPipeline *adit_pipeline_replace(const AditPipeline *pipeline, guint index,
                                    const AditSettings *filter, const AditJob *job, GError **error)
{
    AditPipeline *result = adit_pipeline_ref(adit_pipeline_stage(pipeline, index));
    const double count = pipeline->length - index;
    for (guint i = index; result && i < pipeline->length; i++) {
        const AditSettings *settings =
            i == index ? filter : adit_pipeline_stage(pipeline, i + 1)->filter->settings;
        if (!settings)
            continue;
        const AditJob part = adit_job_part(job, (i - index) / count, (i - index + 1) / count);
        g_autoptr(AditPipeline) shorter = result;
        result = adit_pipeline_append(shorter, settings, &part, error);
    }
    return result;
}

AditTable *adit_pipeline_apply(const AditPipeline *pipeline, const AditTable *table,
                               const AditJob *job, GError **error)
{
    if (!pipeline->previous)
        return adit_table_match(table, pipeline->table, job, error);
    g_autoptr(AditTable) input = adit_pipeline_apply(pipeline->previous, table, job, error);
    if (!input || stage_traits(pipeline) & ADIT_PICKS_ROWS)
        return g_steal_pointer(&input);
    if (stage_traits(pipeline) & ADIT_EDITS_ROWS)
        return adit_table_match(input, pipeline->table, job, error);
    return adit_model_apply(pipeline->filter, input, job, error);
}

/* The stage from whose output a fold is refitted: the one before the first filter that learns.
 * Rows cannot be traced back through a filter that makes new ones. */
static const AditPipeline *refit_base(const AditPipeline *pipeline)
{
    const AditPipeline *base = pipeline;
    for (const AditPipeline *stage = pipeline;
         stage->previous && !(stage_traits(stage) & ADIT_MAKES_ROWS); stage = stage->previous)
        if (stage_traits(stage) & ADIT_LEARNS && !(stage_traits(stage) & ADIT_PICKS_ROWS))
            base = stage->previous;
    return base;
}

gboolean adit_pipeline_learns(const AditPipeline *pipeline)
{
    return refit_base(pipeline) != pipeline;
}

/* The rows of @earlier that became those of @later, in the same order. */
static AditTable *trace_back(const AditTable *later, const AditTable *earlier, GError **error)
{
    g_autofree guint32 *row_of_id = adit_new(guint32, earlier->id_limit, error);
    g_autofree guint32 *rows = adit_new(guint32, later->rows, error);
    if (!row_of_id || !rows)
        return NULL;
    for (gsize row = 0; row < earlier->rows; row++)
        row_of_id[adit_table_id(earlier, row)] = row;
    for (gsize row = 0; row < later->rows; row++)
        rows[row] = row_of_id[adit_table_id(later, row)];
    return adit_table_view(earlier, rows, later->rows, error);
}

/* A filter may bin the class itself, and the folds must agree on what is being predicted. */
static AditTable *with_class_of(const AditTable *refitted, const AditTable *original,
                                GError **error)
{
    const AditAttribute *wanted = adit_table_class(original);
    if (adit_table_class(refitted) == wanted)
        return adit_table_ref(refitted);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(refitted);
    for (guint column = 0; column < refitted->columns; column++)
        if ((gint)column != refitted->class_column &&
            !g_str_equal(refitted->attributes[column]->name, wanted->name) &&
            !adit_table_builder_keep(builder, refitted, column, error))
            return NULL;
    if (!adit_table_builder_keep(builder, original, original->class_column, error))
        return NULL;
    return adit_table_builder_finish(builder);
}

/* Takes @replacement; fails if it is NULL. */
static gboolean replace_table(AditTable **table, AditTable *replacement)
{
    if (replacement) {
        adit_table_unref(*table);
        *table = replacement;
    }
    return replacement != NULL;
}

gboolean adit_pipeline_refit(const AditPipeline *pipeline, AditTable **training, AditTable **test,
                             const AditJob *job, GError **error)
{
    const AditPipeline *base = refit_base(pipeline);
    if (base == pipeline)
        return TRUE;
    g_autoptr(AditTable) learning = trace_back(*training, base->table, error);
    g_autoptr(AditTable) held_out = trace_back(*test, base->table, error);
    if (!learning || !held_out)
        return FALSE;
    for (guint length = base->length + 1; length <= pipeline->length; length++) {
        const AditPipeline *stage = adit_pipeline_stage(pipeline, length);
        if (stage_traits(stage) & ADIT_PICKS_ROWS)
            continue;
        g_autoptr(AditModel) filter = adit_fit(stage->filter->settings, learning, job, error);
        if (!filter || !replace_table(&learning, adit_model_apply(filter, learning, job, error)) ||
            !replace_table(&held_out, adit_model_apply(filter, held_out, job, error)))
            return FALSE;
    }
    return replace_table(training, with_class_of(learning, *training, error)) &&
           replace_table(test, with_class_of(held_out, *test, error));
}
