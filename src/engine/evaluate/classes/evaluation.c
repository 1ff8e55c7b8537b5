#include "engine/evaluate/classes/evaluation.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/evaluate/classes/predictions.h"
#include "engine/evaluate/classes/scores.h"
#include "engine/table/folds.h"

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
    const guint32 *fold_of_row;
    const AditJob *job;
    double *predictions;
} CrossValidation;

double *adit_fit_and_predict(const AditRun *run, const AditTable *training_rows,
                             const AditTable *test_rows, const AditJob *job, GError **error)
{
    if (!training_rows || !test_rows)
        return NULL;
    g_autoptr(AditTable) training = adit_table_ref(training_rows);
    g_autoptr(AditTable) test = adit_table_ref(test_rows);
    if (!adit_pipeline_refit(run->request.pipeline, &training, &test, job, error))
        return NULL;
    const AditJob fitting = adit_job_part(job, 0, 0.5);
    const AditJob predicting = adit_job_part(job, 0.5, 1);
    g_autoptr(AditModel) model = adit_fit(run->request.settings, training, &fitting, error);
    return model ? adit_model_predict(model, test, &predicting, error) : NULL;
}

AditJob adit_job_for_refits(const AditRun *run, const AditJob *job)
{
    const AditTable *data = run->data;
    const gboolean refits_filters = adit_pipeline_learns(run->request.pipeline);
    double bytes = adit_estimate_memory(run->request.settings, data) + 32.0 * data->rows;
    for (guint column = 0; refits_filters && column < data->columns; column++)
        bytes += 24.0 * adit_table_stored_column(data, column)->stored;
    AditJob limited = *job;
    /* The run's own model is held meanwhile. */
    limited.threads = (guint)CLAMP(job->memory_budget / bytes - 1, 1, job->threads);
    return limited;
}

static void test_fold(const CrossValidation *validation, const AditChunk *chunk)
{
    const AditRun *run = validation->run;
    const AditFolds *folds = validation->folds;
    const guint fold = chunk->begin;
    g_autoptr(AditTable) training = adit_folds_training(folds, fold, run->data, chunk->error);
    g_autoptr(AditTable) test = adit_folds_test(folds, fold, run->data, chunk->error);
    g_autofree double *predictions =
        adit_fit_and_predict(run, training, test, validation->job, chunk->error);
    if (g_error_matches(*chunk->error, ADIT_ERROR, ADIT_ERROR_DATA))
        g_prefix_error(chunk->error, _("In the training rows of fold %u: "), fold + 1);
    const gsize outputs = run->model->outputs;
    const gsize start = adit_folds_start(folds, fold);
    for (gsize i = start; predictions && i < adit_folds_start(folds, fold + 1); i++)
        memcpy(validation->predictions + folds->order[i] * outputs,
               predictions + (i - start) * outputs, outputs * sizeof *predictions);
}

/* The scheme's shortcut gets the rows that have a class. The run's model never saw the others, and
 * so may predict them. */
static gboolean shortcut_with_gaps(const CrossValidation *validation, const AditColumn *classes,
                                   const AditJob *job, GError **error)
{
    const AditRun *run = validation->run;
    const gsize rows = run->data->rows;
    const gsize outputs = run->model->outputs;
    g_autofree guint32 *order = adit_new(guint32, rows, error);
    g_autofree guint32 *folds = adit_new(guint32, rows, error);
    g_autofree double *validated = adit_new(double, rows *outputs, error);
    if (!order || !folds || !validated)
        return FALSE;
    gsize known = 0;
    for (gsize row = 0, unknown = rows; row < rows; row++) {
        const gsize place = isnan(classes->values[row]) ? --unknown : known++;
        order[place] = row;
        folds[place] = validation->fold_of_row[row];
    }
    g_autoptr(AditTable) labelled = adit_table_view(run->data, order, known, error);
    g_autoptr(AditTable) others = adit_table_view(run->data, order + known, rows - known, error);
    if (!labelled || !others ||
        !adit_run_scheme(run)->cross_validate(run->request.settings, labelled, folds,
                                              validation->folds->count, validated, job, error))
        return FALSE;
    g_autofree double *predicted = adit_model_predict(run->model, others, validation->job, error);
    for (gsize i = 0; predicted && i < rows; i++)
        memcpy(validation->predictions + order[i] * outputs,
               i < known ? validated + i * outputs : predicted + (i - known) * outputs,
               outputs * sizeof *predicted);
    return predicted != NULL;
}

static gboolean try_shortcut(const CrossValidation *validation, const AditJob *job, GError **error)
{
    const AditRun *run = validation->run;
    if (!adit_run_scheme(run)->cross_validate || adit_pipeline_learns(run->request.pipeline))
        return FALSE;
    g_autoptr(AditColumn) classes =
        adit_table_dense_column(run->data, run->data->class_column, error);
    if (!classes || classes->has_missing)
        return classes && shortcut_with_gaps(validation, classes, job, error);
    return adit_run_scheme(run)->cross_validate(run->request.settings, run->data,
                                                validation->fold_of_row, validation->folds->count,
                                                validation->predictions, job, error);
}

static gboolean warn_of_rare_classes(const AditTable *labelled, guint folds, const AditJob *job,
                                     GError **error)
{
    const AditLabels *labels = adit_table_class(labelled)->labels;
    g_autoptr(AditColumn) classes =
        adit_table_dense_column(labelled, labelled->class_column, error);
    g_autofree gsize *sizes = adit_new(gsize, adit_labels_count(labels), error);
    if (!classes || !sizes)
        return FALSE;
    for (gsize row = 0; labels && row < labelled->rows; row++)
        sizes[(guint)classes->values[row]]++;
    guint rare = 0;
    guint rarest = 0;
    for (guint c = 0; c < adit_labels_count(labels); c++)
        if (sizes[c] > 0 && sizes[c] < folds && (rare++ == 0 || sizes[c] < sizes[rarest]))
            rarest = c;
    if (rare > 0)
        adit_job_warn(job,
                      adit_plural("%u class has fewer rows than the %u folds (“%s” has %zu), so "
                                  "some folds lack it",
                                  "%u classes have fewer rows than the %u folds (“%s” has %zu), so "
                                  "some folds lack them",
                                  rare),
                      rare, folds, adit_labels_get(labels, rarest), sizes[rarest]);
    return TRUE;
}

static AditFolds *make_folds(const AditRun *run, const AditJob *job, GError **error)
{
    const AditTable *labelled = run->model->training;
    const gsize wanted = adit_settings_integer(run->request.setup, "folds");
    if (labelled->rows < 2)
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("Cross-validation needs at least 2 rows with a class"));
    if (wanted > labelled->rows)
        adit_job_warn(job, _("There are only %zu rows with a class, and so as many folds"),
                      labelled->rows);
    if (wanted < labelled->rows && !warn_of_rare_classes(labelled, wanted, job, error))
        return NULL;
    return adit_folds_new(run->data, MIN(wanted, labelled->rows), TRUE, job->seed, error);
}

/* Takes @predictions. */
static gboolean report_scores(const AditRun *run, AditTesting testing, AditTable *predictions,
                              const AditJob *job, GError **error)
{
    const AditJob scoring = adit_job_part(job, 0.95, 1);
    testing.predictions = predictions;
    adit_job_enter_phase(job, "report");
    return adit_report_add_table(run->report, "predictions", N_("Predictions"), predictions,
                                 ADIT_VIEWS_ONLY) &&
           adit_add_scores(run->report, &testing, &scoring, error);
}

/* Takes @predictions. */
static AditTable *tabulate(const AditTable *tested, double *predictions, const AditJob *job,
                           GError **error)
{
    g_autofree double *owned = predictions;
    return owned ? adit_predictions_new(tested, owned, job, error) : NULL;
}

static gboolean cross_validate(const AditRun *run, const AditJob *job, GError **error)
{
    const AditTable *data = run->data;
    g_autoptr(AditFolds) folds = make_folds(run, job, error);
    g_autofree guint32 *fold_of_row = adit_new(guint32, data->rows, error);
    g_autofree double *predictions = adit_new(double, data->rows * run->model->outputs, error);
    if (!folds || !fold_of_row || !predictions)
        return FALSE;
    for (guint fold = 0; fold < folds->count; fold++)
        for (gsize i = adit_folds_start(folds, fold), end = adit_folds_start(folds, fold + 1);
             i < end; i++)
            fold_of_row[folds->order[i]] = fold;
    AditJob testing = adit_job_part(job, 0, 0.95);
    testing.silent = TRUE;
    const AditJob in_fold = adit_job_aside(&testing);
    const AditJob limited = adit_job_for_refits(run, &testing);
    const CrossValidation validation = {run, folds, fold_of_row, &in_fold, predictions};
    g_autoptr(GError) failure = NULL;
    if (!try_shortcut(&validation, &testing, &failure) && !failure)
        adit_parallel_for(&limited, folds->count, 1, test_fold, &validation, &failure);
    if (failure) {
        g_propagate_error(error, g_steal_pointer(&failure));
        return FALSE;
    }
    return report_scores(run, (AditTesting){NULL, data, fold_of_row, folds->count},
                         tabulate(data, g_steal_pointer(&predictions), job, error), job, error);
}

static gboolean test_on_split(const AditRun *run, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) training = NULL;
    g_autoptr(AditTable) test = NULL;
    if (!adit_split(run->data, adit_settings_real(run->request.setup, "percent"), job->seed,
                    &training, &test, error))
        return FALSE;
    AditJob testing = adit_job_part(job, 0, 0.95);
    testing.silent = TRUE;
    double *predictions = adit_fit_and_predict(run, training, test, &testing, error);
    return report_scores(run, (AditTesting){.training = training},
                         tabulate(test, predictions, job, error), job, error);
}

/* What was run and how it was tested, so that a pasted report stands on its own. */
static void add_heading(const AditRun *run, TestMode mode)
{
    AditReport *report = run->report;
    const AditSettings *setup = run->request.setup;
    g_autofree char *scheme = adit_settings_to_text(run->request.settings);
    adit_report_add_text(report, "scheme", N_("Scheme"), scheme);
    adit_report_add_text(report, "data", N_("Data"), run->data->name);
    adit_report_add_text(report, "class", N_("Class"), adit_table_class(run->data)->name);
    if (mode == TEST_FOLDS)
        adit_report_add_number(report, "fold_count", N_("Cross-validation folds"),
                               fmin(adit_settings_real(setup, "folds"), run->model->training->rows),
                               ADIT_COUNT);
    else if (mode == TEST_SPLIT)
        adit_report_add_number(report, "training_share", N_("Split for training"),
                               adit_settings_real(setup, "percent") / 100, ADIT_SHARE);
    else if (mode == TEST_TRAINING)
        adit_report_add_text(report, "tested_on", N_("Tested on the training set"),
                             run->data->name);
    else if (run->request.test)
        adit_report_add_text(report, "tested_on", N_("Test file"), run->request.test->name);
}

gboolean adit_afford_evaluation(const AditRun *run, const AditJob *job, GError **error)
{
    const AditSettings *setup = run->request.setup;
    const TestMode mode = adit_settings_choice(setup, "test");
    const AditAttribute *classes = adit_table_class(run->data);
    const double outputs = classes ? MAX(adit_labels_count(classes->labels), 1) : 1;
    double tested =
        mode == TEST_FILE && run->request.test ? run->request.test->rows : run->data->rows;
    if (mode == TEST_SPLIT)
        tested *= 1 - adit_settings_real(setup, "percent") / 100;
    return adit_job_afford(job, 8 * outputs * (outputs + 2 * tested), error);
}

gboolean adit_evaluate_classifier(const AditRun *run, const AditJob *job, GError **error)
{
    const TestMode mode = adit_settings_choice(run->request.setup, "test");
    adit_job_enter_phase(job, mode == TEST_FOLDS || mode == TEST_SPLIT ? "validate" : "predict");

    add_heading(run, mode);
    if (mode == TEST_FOLDS)
        return cross_validate(run, job, error);
    if (mode == TEST_SPLIT)
        return test_on_split(run, job, error);
    if (mode == TEST_FILE && !run->request.test)
        return adit_fail(error, ADIT_ERROR_USAGE, _("Choose a test file"));
    const AditJob testing = adit_job_part(job, 0, 0.95);
    AditTable *predictions =
        mode == TEST_FILE
            ? adit_predict_file(run, run->request.test, &testing, error)
            : tabulate(run->data, adit_model_predict(run->model, run->data, &testing, error), job,
                       error);
    return report_scores(run, (AditTesting){.training = run->data}, predictions, job, error);
}
