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

AditPipeline *adit_pipeline_append_fitted(const AditPipeline *pipeline, const AditModel *filter,
                                          const AditJob *job, GError **error)
{
    g_autoptr(AditTable) output = adit_model_apply(filter, pipeline->table, job, error);
    if (!output)
        return NULL;
    AditPipeline *longer = adit_pipeline_new(output);
    longer->previous = adit_pipeline_ref(pipeline);
    longer->filter = adit_model_ref(filter);
    longer->length = pipeline->length + 1;
    return longer;
}

AditPipeline *adit_pipeline_append(const AditPipeline *pipeline, const AditSettings *filter,
                                   const AditJob *job, GError **error)
{
    const AditJob fitting = adit_job_part(job, 0, 0.6);
    const AditJob applying = adit_job_part(job, 0.6, 1);
    g_autoptr(AditModel) model = adit_fit(filter, pipeline->table, &fitting, error);
    return model ? adit_pipeline_append_fitted(pipeline, model, &applying, error) : NULL;
}

const AditPipeline *adit_pipeline_without_annotations(const AditPipeline *pipeline)
{
    while (pipeline->previous && stage_traits(pipeline) & ADIT_ONLY_ANNOTATES)
        pipeline = pipeline->previous;
    return pipeline;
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
    if (!wanted)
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

/* Whether the tables differ in no more than the names of labels, such as those of bins. */
static gboolean same_shape(const AditTable *a, const AditTable *b)
{
    for (guint column = 0; a->columns == b->columns && column < a->columns; column++) {
        const AditAttribute *x = a->attributes[column];
        const AditAttribute *y = b->attributes[column];
        if (x != y && (!g_str_equal(x->name, y->name) || x->type != y->type ||
                       adit_labels_count(x->labels) != adit_labels_count(y->labels)))
            return FALSE;
    }
    return a->columns == b->columns;
}

static AditTable *under_attributes_of(const AditTable *table, const AditTable *header)
{
    GPtrArray *attributes =
        g_ptr_array_new_full(header->columns, (GDestroyNotify)adit_attribute_unref);
    for (guint column = 0; column < header->columns; column++)
        g_ptr_array_add(attributes, adit_attribute_ref(header->attributes[column]));
    return adit_table_with_attributes(table, attributes);
}

/* The attributes that an option names in @filter's own table, as far as @names has them too. */
static char *surviving_attributes(const AditModel *filter, const AditOption *option,
                                  const AditLabels *names)
{
    const AditTable *table = filter->training;
    if (option->type == ADIT_OPTION_ATTRIBUTE) {
        const gint column = adit_settings_column(filter->settings, option->id, table, -1, NULL);
        const char *name = column >= 0 ? table->attributes[column]->name : "";
        return g_strdup(adit_labels_find(names, name) >= 0 ? name : "");
    }
    g_autoptr(GArray) columns = adit_settings_columns(filter->settings, option->id, table, NULL);
    GString *list = g_string_new(NULL);
    for (guint i = 0; columns && i < columns->len; i++) {
        const char *name = table->attributes[g_array_index(columns, guint, i)]->name;
        if (adit_labels_find(names, name) >= 0)
            adit_list_append(list, name);
    }
    return g_string_free(list, FALSE);
}

/* An earlier filter may keep other attributes in a fold, so @filter's are named afresh for @table.
 * Returns NULL if none is left for it to work on. */
static AditSettings *restate(const AditModel *filter, const AditTable *table)
{
    g_autoptr(AditSettings) settings = adit_settings_copy(filter->settings);
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint column = 0; column < table->columns; column++)
        adit_labels_add(names, table->attributes[column]->name);
    for (guint i = 0; i < settings->count; i++) {
        const AditOption *option = &settings->options[i];
        if ((option->type != ADIT_OPTION_ATTRIBUTE && option->type != ADIT_OPTION_ATTRIBUTES) ||
            !*settings->values[i])
            continue;
        g_autofree char *surviving = surviving_attributes(filter, option, names);
        if (!*surviving || !adit_settings_set(settings, option->id, surviving, NULL))
            return NULL;
    }
    return g_steal_pointer(&settings);
}

/* Returns NULL with no error if the settings name attributes or labels that @table lacks. */
static AditModel *fit_again(const AditModel *filter, const AditTable *table, gboolean alike,
                            const AditJob *job, GError **error)
{
    if (alike && filter->class->refit) {
        g_autoptr(AditTable) input = adit_scheme_input(filter->settings->scheme, table, job, error);
        return input ? filter->class->refit(filter, input, job, error) : NULL;
    }
    g_autoptr(AditSettings) settings =
        alike ? adit_settings_ref(filter->settings) : restate(filter, table);
    g_autoptr(GError) failure = NULL;
    AditModel *model = settings ? adit_fit(settings, table, job, &failure) : NULL;
    if (failure && !g_error_matches(failure, ADIT_ERROR, ADIT_ERROR_USAGE))
        g_propagate_error(error, g_steal_pointer(&failure));
    return model;
}

typedef struct {
    AditTable *training;
    AditTable *test;
} Fold;

static void clear_fold(Fold *fold)
{
    g_clear_pointer(&fold->training, adit_table_unref);
    g_clear_pointer(&fold->test, adit_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fold, clear_fold)

static gboolean pass_through(Fold *fold, const AditPipeline *stage, const AditJob *job,
                             GError **error)
{
    const AditTable *header = stage->filter->training;
    const gboolean alike = same_shape(fold->training, header);
    g_autoptr(GError) failure = NULL;
    g_autoptr(AditModel) filter =
        alike && stage_traits(stage) & ADIT_EDITS_ROWS
            ? NULL
            : fit_again(stage->filter, fold->training, alike, job, &failure);
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    /* A filter that learnt nothing can be used as it is, taking the fold's bins by position. */
    if (!filter && alike && !(stage_traits(stage) & ADIT_LEARNS)) {
        filter = adit_model_ref(stage->filter);
        replace_table(&fold->training, under_attributes_of(fold->training, header));
        replace_table(&fold->test, under_attributes_of(fold->test, header));
    }
    return !filter ||
           (replace_table(&fold->training, adit_model_apply(filter, fold->training, job, error)) &&
            replace_table(&fold->test, adit_model_apply(filter, fold->test, job, error)));
}

gboolean adit_pipeline_refit(const AditPipeline *pipeline, AditTable **training, AditTable **test,
                             const AditJob *job, GError **error)
{
    const AditPipeline *base = refit_base(pipeline);
    if (base == pipeline)
        return TRUE;
    g_auto(Fold) fold = {trace_back(*training, base->table, error),
                         trace_back(*test, base->table, error)};
    if (!fold.training || !fold.test)
        return FALSE;
    for (guint length = base->length + 1; length <= pipeline->length; length++) {
        const AditPipeline *stage = adit_pipeline_stage(pipeline, length);
        if (!(stage_traits(stage) & ADIT_PICKS_ROWS) && !pass_through(&fold, stage, job, error))
            return FALSE;
    }
    return replace_table(training, with_class_of(fold.training, *training, error)) &&
           replace_table(test, with_class_of(fold.test, *test, error));
}
