#include "support/harness.h"
#include "support/tables.h"

#include "engine/evaluate/classes/comparison.h"
#include "engine/evaluate/classes/evaluation.h"
#include "engine/evaluate/classes/learning-curve.h"
#include "engine/evaluate/classes/predictions.h"
#include "engine/evaluate/classes/roc.h"
#include "engine/table/folds.h"

static double class_score(const AditRun *run, guint label, const char *id)
{
    const AditTable *scores = adit_report_table(run->report, "classes");
    return adit_table_value(scores, label, adit_table_find(scores, id));
}

static AditRun *run_on_file(const char *scheme, const AditTable *training, AditTable *test)
{
    g_auto(AditRequest) request = {adit_pipeline_new(training), test_settings(scheme),
                                   adit_settings_new_for("classify", adit_classify_setup_options),
                                   adit_table_ref(test)};
    g_assert_true(adit_settings_apply(request.setup, "test=file", NULL));
    g_autoptr(GError) error = NULL;
    AditRun *run = adit_run(&request, 0, test_job(), &error);
    g_assert_no_error(error);
    return run;
}

ADIT_TEST("/evaluation/folds-as-weka", folds_as_weka)
{
    static const guint32 rows[] = {6, 9, 14, 13, 2, 4, 8, 12, 1, 11, 7, 3, 10, 5};
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditFolds) folds = adit_folds_new(weather, 10, TRUE, 1, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        g_assert_cmpuint(folds->order[i] + 1, ==, rows[i]);
    for (guint fold = 0; fold <= 10; fold++)
        g_assert_cmpuint(adit_folds_start(folds, fold), ==, fold + MIN(fold, 4));
}

ADIT_TEST("/evaluation/statistics-as-weka", statistics_as_weka)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) first = test_run("naive-bayes numeric=rounded", iris, NULL);
    assert_close(test_number(first, "kappa"), 0.94, 5e-5);
    assert_close(test_number(first, "mae"), 0.0342, 5e-5);
    assert_close(test_number(first, "relative_mae"), 0.076997, 5e-7);
    assert_close(test_number(first, "relative_rmse"), 0.328794, 5e-7);
    assert_close(test_number(first, "roc_area"), 0.994, 5e-4);

    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) run = test_run("naive-bayes numeric=rounded", diabetes, NULL);
    assert_values(run, "confusion", 0, 422, 78, 104, 164);
    assert_close(test_number(run, "incorrect"), 182, 0);
    assert_close(test_number(run, "baseline"), 500.0 / 768, 1e-12);
    assert_close(test_number(run, "kappa"), 0.4664, 5e-5);
    assert_close(test_number(run, "precision"), 0.759, 5e-4);
    assert_close(class_score(run, 1, "precision"), 0.678, 5e-4);
    assert_close(class_score(run, 1, "recall"), 0.612, 5e-4);
    assert_close(class_score(run, 1, "f_measure"), 0.643, 5e-4);
    assert_close(class_score(run, 1, "false_positive_rate"), 0.156, 5e-4);
    assert_close(class_score(run, 1, "roc_area"), 0.819, 5e-4);

    g_autofree char *text = adit_report_to_text(run->report);
    g_assert_true(g_pattern_match_simple("Scheme *naive-bayes numeric=rounded\nData "
                                         "*pima_diabetes\n*folds *10\nCorrectly classified *586\n"
                                         "Incorrectly classified *182\nAccuracy *76.3%\n*Kappa "
                                         "*0.4664\n*\n\nConfusion matrix*422 *78\n*",
                                         text));
}

ADIT_TEST("/evaluation/numeric-class-as-weka", numeric_class_as_weka)
{
    g_autoptr(AditTable) cpu = test_example("cpu.arff");
    g_autoptr(AditRun) run = test_run("decision-stump", cpu, NULL);
    assert_close(test_number(run, "mae"), 79.0502, 5e-5);
    assert_close(test_number(run, "relative_mae"), 0.821394, 5e-7);
    assert_close(test_number(run, "relative_rmse"), 0.80815, 5e-7);
}

ADIT_TEST("/evaluation/split-as-weka", split_as_weka)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) run = test_run("decision-tree", diabetes, "test=split percent=66");
    assert_close(test_number(run, "total"), 261, 0);
    assert_close(test_number(run, "correct"), 199, 0);
    assert_close(test_number(run, "relative_mae"), 0.692946, 5e-7);
}

/* From Weka's predictions fold by fold, with SciPy's t distribution. */
ADIT_TEST("/evaluation/corrected-t-test", corrected_t_test)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) bayes = test_run("naive-bayes numeric=rounded", diabetes, NULL);
    g_autoptr(AditRun) rule = test_run("one-r", diabetes, NULL);
    AditComparison comparison;
    g_assert_true(adit_compare_runs(bayes, rule, &comparison, NULL));
    assert_close(comparison.difference, 0.04822282980177719, 1e-12);
    assert_close(comparison.t, 2.137399792996478, 1e-10);
    assert_close(comparison.p_value, 0.061279815862703146, 1e-9);
    g_assert_true(comparison.first_is_better);
    g_assert_true(adit_compare_runs(rule, rule, &comparison, NULL));
    assert_close(comparison.p_value, 1, 1e-12);

    g_autoptr(AditRun) five = test_run("one-r", diabetes, "folds=5");
    g_autoptr(GError) error = NULL;
    g_assert_false(adit_compare_runs(bayes, five, &comparison, &error));
    assert_contains(error->message, "same folds");
}

ADIT_TEST("/evaluation/curves-as-scikit-learn", curves_as_scikit_learn)
{
    static const double actual[] = {1, 0, 1, 1, 0, 0, 1, 0, NAN};
    static const double scores[] = {0.9, 0.8, 0.8, 0.6, 0.6, 0.3, 0.2, 0, 0.6};
    static const double weights[] = {1, 2, 1, 3, 1, 1, 2, 1, 9};
    static const double rates[][2] = {{0, 1}, {0.4, 2}, {0.6, 5}, {0.8, 5}, {0.8, 7}, {1, 7}};
    double area = 0;
    g_assert_true(adit_roc_area(scores, actual, weights, G_N_ELEMENTS(actual), 1, &area, NULL));
    assert_close(area, 0.5285714285714286, 1e-12);
    g_autoptr(GArray) curve =
        adit_threshold_curve(scores, actual, weights, G_N_ELEMENTS(actual), 1, &area, NULL);
    assert_close(area, 0.6639610389610389, 1e-12);
    g_assert_cmpuint(curve->len, ==, G_N_ELEMENTS(rates));
    for (guint i = 0; i < curve->len; i++) {
        assert_close(g_array_index(curve, AditThreshold, i).false_positive_rate, rates[i][0],
                     1e-12);
        assert_close(g_array_index(curve, AditThreshold, i).recall, rates[i][1] / 7, 1e-12);
    }
}

ADIT_TEST("/evaluation/test-file-by-name", test_file_by_name)
{
    g_autoptr(AditTable) training = test_read("tests/data/cases/a06_label_order_train.csv");
    g_autoptr(AditTable) test = test_read("tests/data/cases/a06_label_order_test.csv");
    g_autoptr(AditRun) run = run_on_file("decision-tree", training, test);
    assert_close(test_number(run, "correct"), 2, 0);
    assert_close(test_number(run, "total"), 2, 0);

    /* Columns in another order, and a class that training never saw, which counts as wrong. */
    g_autoptr(AditTable) shuffled =
        test_parse("t.csv", "go,sky\nyes,dry\nno,fog\nmaybe,dry\nyes,wet\nno,wet\n");
    g_autoptr(AditRun) other = run_on_file("decision-tree", training, shuffled);
    assert_close(test_number(other, "correct"), 3, 0);
    assert_close(test_number(other, "total"), 5, 0);
}

ADIT_TEST("/evaluation/unlabelled-file", unlabelled_file)
{
    g_autoptr(AditTable) training = test_read("tests/data/cases/a06_label_order_train.csv");
    g_autoptr(AditRun) run = test_run("one-r", training, "test=training");
    g_autoptr(AditTable) file = test_parse("t.csv", "day,sky\nMonday,fog\nTuesday,dry\n");
    g_autoptr(AditTable) predictions = adit_predict_file(run, file, test_job(), NULL);
    const guint predicted = adit_table_find(predictions, "predicted");
    g_autofree char *name = adit_table_row_name(predictions, 1);
    g_autofree char *answer = adit_attribute_show(predictions->attributes[predicted],
                                                  adit_table_value(predictions, 1, predicted), 3);
    g_assert_cmpstr(name, ==, "Tuesday");
    g_assert_cmpstr(answer, ==, "yes");
}

ADIT_TEST("/evaluation/rare-class", rare_class)
{
    g_autoptr(AditTable) table = test_read("tests/data/cases/a11_cv_rare_class.arff");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditRun) run = test_try("naive-bayes", table, NULL, job, NULL);
    assert_close(test_number(run, "total"), 13, 0);
    assert_contains(run->report->warnings[0], "fewer rows than the 10 folds");
    g_assert_true(isnan(class_score(run, 2, "precision")));
    assert_close(class_score(run, 2, "recall"), 0, 0);
}

/* With the classes 20 deviations apart, a few rows of each suffice; the majority never does. */
ADIT_TEST("/evaluation/learning-curve", learning_curve)
{
    g_autoptr(AditTable) table = test_generate((TestShape){200, 2, 0, 4, .separation = 20});
    static const char *const schemes[] = {"naive-bayes", "zero-r"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], table, "test=training");
        g_autoptr(AditTable) curve = adit_learning_curve(run, test_job(), NULL);
        assert_close(adit_table_value(curve, 0, 0), 2, 0);
        assert_close(adit_table_value(curve, curve->rows - 1, 0), 150, 0);
        g_assert_cmpfloat(adit_table_value(curve, 0, 1), <=, 0.55);
        assert_close(adit_table_value(curve, curve->rows - 1, 1), i == 0 ? 1 : 0.2, 0.06);
    }
}

/* A scheme's shortcut must predict as if each fold were fitted alone. */
ADIT_TEST("/evaluation/shortcuts-equal-refits", shortcuts_equal_refits)
{
    static const char *const schemes[] = {
        "naive-bayes", "one-r", "decision-stump", "multinomial-bayes", "complement-bayes", "aode"};
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditSettings) settings = test_settings(schemes[i]);
        const AditTraits traits = settings->scheme->traits;
        g_autoptr(AditTable) table = test_generate(
            (TestShape){90, traits & ADIT_TAKES_NUMERIC ? 3 : 0,
                        traits & ADIT_TAKES_NOMINAL ? 3 : 0, 3, 1.5, 0.1, .positive = TRUE});
        g_autoptr(AditRun) run = test_run(schemes[i], table, "folds=4");
        const AditTable *predictions = adit_report_table(run->report, "predictions");
        g_autoptr(AditFolds) folds = adit_folds_new(table, 4, TRUE, 1, NULL);
        g_autoptr(AditTable) training = adit_folds_training(folds, 2, run->data, NULL);
        g_autoptr(AditTable) test = adit_folds_test(folds, 2, run->data, NULL);
        g_autofree double *expected = adit_fit_and_predict(run, training, test, test_job(), NULL);
        for (gsize cell = 0; cell < 3 * test->rows; cell++)
            assert_close(adit_table_value(predictions, adit_table_id(test, cell / 3),
                                          adit_predictions_start(predictions) + 2 + cell % 3),
                         expected[cell], 1e-9);
    }
}

ADIT_TEST("/evaluation/too-many-predictions", too_many_predictions)
{
    g_autoptr(AditTable) table = test_generate((TestShape){2000, 1, 0, 100});
    g_autoptr(AditJob) job = adit_job_new();
    job->memory_budget = 2 << 20;
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("one-r", table, NULL, job, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_LIMIT);
    assert_close(adit_job_progress(job), 0, 0);
    g_autoptr(AditRun) split = test_try("one-r", table, "test=split percent=90", job, NULL);
    assert_close(test_number(split, "total"), 200, 0);
}
