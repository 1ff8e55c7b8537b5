#include "engine/evaluate/classes/predictions.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/table/builder.h"
#include "engine/table/match.h"

#include <math.h>

enum {
    VALUES_IN_CACHE = 16384,
};

typedef struct {
    const double *predictions;
    gsize outputs;
    gboolean nominal;
    AditColumn *const *columns; /* predicted, then the probabilities */
} Transposition;

static void transpose_rows(const Transposition *work, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        const double *prediction = work->predictions + row * work->outputs;
        const gsize best = adit_argmax(prediction, work->outputs);
        work->columns[0]->values[row] = !work->nominal         ? *prediction
                                        : prediction[best] > 0 ? best
                                                               : (double)NAN;
    }
    for (gsize c = 0; work->nominal && c < work->outputs; c++)
        for (gsize row = chunk->begin; row < chunk->end; row++)
            work->columns[c + 1]->values[row] = work->predictions[row * work->outputs + c];
}

static gboolean is_result_name(const char *name)
{
    return g_str_equal(name, "actual") || g_str_equal(name, "predicted") ||
           g_str_has_prefix(name, "p_");
}

/* A column names the rows if it has that role here or in @header, or if @header lacks it. */
static gboolean add_row_names(AditTableBuilder *builder, const AditTable *rows,
                              const AditTable *header, GError **error)
{
    g_autofree gint *sources = adit_match_columns(rows, header);
    g_autofree gboolean *used = g_new0(gboolean, rows->columns);
    for (guint column = 0; column < header->columns; column++)
        if (sources[column] >= 0 && header->attributes[column]->role != ADIT_ROLE_LABEL)
            used[sources[column]] = TRUE;
    gboolean named = FALSE;
    for (guint column = 0; column < rows->columns; column++) {
        if (used[column] || adit_table_stored_column(rows, column)->sparse)
            continue;
        AditAttribute *attribute = adit_attribute_copy(rows->attributes[column]);
        attribute->role = ADIT_ROLE_LABEL;
        if (is_result_name(attribute->name)) {
            g_autofree char *name = attribute->name;
            attribute->name = g_strconcat("row_", name, NULL);
        }
        if (!adit_table_builder_add(builder, attribute, adit_table_column(rows, column, error)))
            return FALSE;
        named = TRUE;
    }
    gsize in_place = 0;
    while (!named && in_place < rows->rows && adit_table_id(rows, in_place) == in_place)
        in_place++;
    if (named || in_place == rows->rows)
        return TRUE;
    AditColumn *numbers = adit_column_new(rows->rows, error);
    for (gsize row = 0; numbers && row < rows->rows; row++)
        numbers->values[row] = adit_table_id(rows, row) + 1.0;
    AditAttribute *attribute = adit_attribute_new("row", ADIT_NUMERIC, NULL);
    attribute->role = ADIT_ROLE_IGNORED;
    return adit_table_builder_add(builder, attribute, numbers);
}

/* @labels may have one more than the class of @tested. */
static gboolean add_results(AditTableBuilder *builder, const AditTable *tested,
                            const AditLabels *labels, const AditColumn *actual,
                            const double *predictions, const AditJob *job, GError **error)
{
    const AditAttribute *trained = adit_table_class(tested);
    g_autoptr(GPtrArray) columns =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    while (columns->len <= adit_labels_count(labels)) {
        AditColumn *column = adit_column_new(tested->rows, error);
        if (!column)
            return FALSE;
        g_ptr_array_add(columns, column);
    }
    const Transposition work = {predictions, MAX(adit_labels_count(trained->labels), 1),
                                labels != NULL, (AditColumn *const *)columns->pdata};
    const AditJob aside = adit_job_aside(job);
    if (!adit_parallel_for(&aside, tested->rows, VALUES_IN_CACHE / work.outputs + 1, transpose_rows,
                           &work, error))
        return FALSE;
    adit_table_builder_add(builder, adit_attribute_new("actual", trained->type, labels),
                           adit_column_ref(actual));
    adit_table_builder_add(builder, adit_attribute_new("predicted", trained->type, labels),
                           adit_column_ref(columns->pdata[0]));
    for (guint c = 0; c < adit_labels_count(labels); c++) {
        g_autofree char *name = g_strconcat("p_", adit_labels_get(labels, c), NULL);
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL),
                               adit_column_ref(columns->pdata[c + 1]));
    }
    return TRUE;
}

AditTable *adit_predictions_new(const AditTable *tested, const double *predictions,
                                const AditJob *job, GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(tested);
    g_autoptr(AditColumn) actual = adit_table_dense_column(tested, tested->class_column, error);
    return actual && add_row_names(builder, tested, tested, error) &&
                   add_results(builder, tested, adit_table_class(tested)->labels, actual,
                               predictions, job, error)
               ? adit_table_builder_finish(builder)
               : NULL;
}

/* Gives the rows of @file whose class @source lacks the code after the last of @labels, and returns
 * the labels with that one, if there are any such rows. */
static AditLabels *mark_unseen(const AditTable *file, const AditTable *source,
                               const AditAttribute *trained, AditColumn *actual, GError **error)
{
    const gint column = adit_table_find(source, trained->name);
    g_autofree gint *sources = adit_match_columns(file, source);
    if (column < 0 || sources[column] < 0 || !source->attributes[column]->labels)
        return adit_labels_ref(trained->labels);
    const AditAttribute *given = file->attributes[sources[column]];
    g_autoptr(AditColumn) raw = adit_table_dense_column(file, sources[column], error);
    g_autoptr(AditColumn) known =
        raw ? adit_match_values(raw, given, source->attributes[column], NULL, error) : NULL;
    if (!known)
        return NULL;
    double first = NAN;
    gboolean several = FALSE;
    for (gsize row = 0; row < file->rows; row++) {
        if (isnan(raw->values[row]) || !isnan(adit_column_value(known, row)))
            continue;
        first = isnan(first) ? raw->values[row] : first;
        several |= raw->values[row] != first;
        actual->values[row] = adit_labels_count(trained->labels);
    }
    if (isnan(first))
        return adit_labels_ref(trained->labels);
    AditLabels *labels = adit_labels_new();
    for (guint c = 0; c < adit_labels_count(trained->labels); c++)
        adit_labels_add(labels, adit_labels_get(trained->labels, c));
    g_autofree char *name = several ? g_strdup(_("other")) : adit_attribute_show(given, first, 15);
    adit_labels_add_distinct(labels, name);
    return labels;
}

AditTable *adit_predict_file(const AditRun *run, const AditTable *file, const AditJob *job,
                             GError **error)
{
    g_autoptr(AditTable) tested = adit_run_prepare(run, file, job, error);
    g_autofree double *predictions =
        tested ? adit_model_predict(run->model, tested, job, error) : NULL;
    if (!predictions)
        return NULL;
    if (tested->rows != file->rows)
        return adit_predictions_new(tested, predictions, job, error);
    const AditTable *source = adit_pipeline_stage(run->request.pipeline, 0)->table;
    const AditAttribute *trained = adit_table_class(tested);
    g_autoptr(AditColumn) matched = adit_table_column(tested, tested->class_column, error);
    g_autoptr(AditColumn) actual = matched ? adit_column_copy_dense(matched, error) : NULL;
    g_autoptr(AditLabels) labels =
        actual && trained->labels ? mark_unseen(file, source, trained, actual, error) : NULL;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(tested);
    return actual && (labels || !trained->labels) && add_row_names(builder, file, source, error) &&
                   add_results(builder, tested, labels, actual, predictions, job, error)
               ? adit_table_builder_finish(builder)
               : NULL;
}

guint adit_predictions_start(const AditTable *predictions)
{
    return adit_table_find(predictions, "actual");
}
