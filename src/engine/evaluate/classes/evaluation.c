#include "engine/evaluate/classes/evaluation.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/evaluate/classes/folds.h"
#include "engine/evaluate/classes/scores.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

typedef enum {
    TEST_FOLDS,
    TEST_SPLIT,
    TEST_TRAINING,
    TEST_FILE,
} TestMode;

static const AditChoice test_modes[] = {
    {"folds", N_("Cross-validation")},
    {"split", N_("Percentage split")},
    {"training", N_("Training set")},
    {"file", N_("Test file")},
    {0},
};

const AditOption adit_classify_setup_options[] = {
    {"test", N_("Test on"), N_("Which rows the scores come from"), ADIT_OPTION_CHOICE, "folds",
     .choices = test_modes},
    {"folds", N_("Folds"), N_("Each part is tested once"), ADIT_OPTION_INTEGER, "10", 2, 1e6,
     .only_when = "test=folds"},
    {"percent", N_("Training percentage"), N_("The other rows are tested"), ADIT_OPTION_REAL, "66",
     0.01, 99.99, 1, .only_when = "test=split"},
    {0},
};

typedef struct {
    const AditRun *run;
    const AditFolds *folds;
    const AditJob *job;
    double *predictions;
} CrossValidation;

/* Refits the filters and the scheme on @training. Takes both tables. */
static double *fit_and_predict(const AditRun *run, AditTable *training_rows, AditTable *test_rows,
                               const AditJob *job, GError **error)
{
    g_autoptr(AditTable) training = training_rows;
    g_autoptr(AditTable) test = test_rows;
    if (!training || !test ||
        !adit_pipeline_refit(run->request.pipeline, &training, &test, job, error))
        return NULL;
    g_autoptr(AditModel) model = adit_fit(run->request.settings, training, job, error);
    return model ? adit_model_predict(model, test, job, error) : NULL;
}

static void test_fold(const CrossValidation *validation, const AditChunk *chunk)
{
    const AditRun *run = validation->run;
    const AditFolds *folds = validation->folds;
    const guint fold = chunk->begin;
    g_autofree double *predictions = fit_and_predict(
        run, adit_folds_training(folds, fold, run->data, chunk->error),
        adit_folds_test(folds, fold, run->data, chunk->error), validation->job, chunk->error);
    const gsize outputs = run->model->outputs;
    const gsize start = adit_folds_start(folds, fold);
    for (gsize i = start; predictions && i < adit_folds_start(folds, fold + 1); i++)
        memcpy(validation->predictions + folds->order[i] * outputs,
               predictions + (i - start) * outputs, outputs * sizeof *predictions);
}

static gboolean try_shortcut(const CrossValidation *validation, const AditJob *job, GError **error)
{
    const AditRun *run = validation->run;
    const AditFolds *folds = validation->folds;
    if (!adit_run_scheme(run)->cross_validate || adit_pipeline_learns(run->request.pipeline))
        return FALSE;
    g_autofree guint32 *fold_of_row = adit_new(guint32, folds->rows, error);
    if (!fold_of_row)
        return FALSE;
    for (guint fold = 0; fold < folds->count; fold++)
        for (gsize i = adit_folds_start(folds, fold); i < adit_folds_start(folds, fold + 1); i++)
            fold_of_row[folds->order[i]] = fold;
    return adit_run_scheme(run)->cross_validate(run->request.settings, run->data, fold_of_row,
                                                folds->count, validation->predictions, job, error);
}

static double *cross_validate(const AditRun *run, const AditJob *job, GError **error)
{
    const AditTable *data = run->data;
    if (data->rows < 2)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("Cross-validation needs at least 2 rows"));
    const guint count = MIN((gsize)adit_settings_integer(run->request.setup, "folds"), data->rows);
    g_autoptr(AditFolds) folds = adit_folds_new(data, count, TRUE, job->seed, error);
    g_autofree double *predictions = adit_new(double, data->rows * run->model->outputs, error);
    if (!folds || !predictions)
        return NULL;
    AditJob in_fold = adit_job_aside(job);
    in_fold.silent = TRUE;
    const CrossValidation validation = {run, folds, &in_fold, predictions};
    g_autoptr(GError) failure = NULL;
    if (try_shortcut(&validation, job, &failure) ||
        (!failure && adit_parallel_for(job, count, 1, test_fold, &validation, &failure)))
        return g_steal_pointer(&predictions);
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
}

static double *predict(const AditRun *run, AditTable **tested, const AditJob *job, GError **error)
{
    const AditSettings *setup = run->request.setup;
    const TestMode mode = adit_settings_choice(setup, "test");
    adit_job_enter_phase(job, mode == TEST_FOLDS || mode == TEST_SPLIT ? "validate" : "predict");
    if (mode == TEST_SPLIT) {
        g_autoptr(AditTable) training = NULL;
        if (!adit_split(run->data, adit_settings_real(setup, "percent"), job->seed, &training,
                        tested, error))
            return NULL;
        return fit_and_predict(run, g_steal_pointer(&training), adit_table_ref(*tested), job,
                               error);
    }
    if (mode == TEST_FILE && !run->request.test)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Choose a test file"));
    *tested = mode == TEST_FILE ? adit_run_prepare(run, run->request.test, job, error)
                                : adit_table_ref(run->data);
    if (!*tested)
        return NULL;
    return mode == TEST_FOLDS ? cross_validate(run, job, error)
                              : adit_model_predict(run->model, *tested, job, error);
}

static AditTable *tabulate(const AditTable *tested, const double *predictions, guint outputs,
                           GError **error)
{
    const AditAttribute *class_attribute = adit_table_class(tested);
    const AditLabels *labels = class_attribute->labels;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(tested);
    AditColumn *predicted = adit_column_new(tested->rows, error);
    for (gsize row = 0; predicted && row < tested->rows; row++) {
        const double *prediction = predictions + row * outputs;
        const gsize best = adit_argmax(prediction, outputs);
        predicted->values[row] = !labels ? *prediction : prediction[best] > 0 ? best : (double)NAN;
    }
    gboolean done =
        adit_table_builder_add(builder, adit_attribute_new("actual", class_attribute->type, labels),
                               adit_table_column(tested, tested->class_column, error));
    done &= adit_table_builder_add(
        builder, adit_attribute_new("predicted", class_attribute->type, labels), predicted);
    done = done && adit_table_builder_add_matrix(builder, "p_", labels, predictions, error);
    return done ? adit_table_builder_finish(builder) : NULL;
}

gboolean adit_evaluate_classifier(const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) tested = NULL;
    g_autofree double *predictions = predict(run, &tested, job, error);
    const guint outputs = run->model->outputs;
    adit_job_enter_phase(job, "report");
    return predictions && adit_add_scores(run->report, tested, predictions, outputs, job, error) &&
           adit_report_add_table(run->report, "predictions", N_("Predictions"),
                                 tabulate(tested, predictions, outputs, error), ADIT_VIEWS_ONLY);
}
