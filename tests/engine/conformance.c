/* What every scheme in the catalogue must do. A new scheme gets these tests by being listed. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/random.h"
#include "engine/catalog.h"
#include "engine/table/builder.h"

#include <string.h>

enum {
    ROWS = 60,
};

static TestShape usual_shape(const AditScheme *scheme)
{
    const gboolean filter = scheme->kind == ADIT_FILTER;
    return (TestShape){.rows = ROWS,
                       .numeric = filter || scheme->traits & ADIT_TAKES_NUMERIC ? 3 : 0,
                       .nominal = filter || scheme->traits & ADIT_TAKES_NOMINAL ? 3 : 0,
                       .groups = 3,
                       .positive = TRUE};
}

static char *scheme_text(const AditScheme *scheme)
{
    return g_strjoin(" ", scheme->id, scheme->example, NULL);
}

static AditRun *try_with(const AditScheme *scheme, const AditTable *table, const AditJob *job,
                         GError **error)
{
    g_autofree char *text = scheme_text(scheme);
    AditRun *run =
        test_try(text, table, scheme->kind == ADIT_CLASSIFY ? "test=training" : NULL, job, error);
    g_assert_true((run == NULL) == (*error != NULL));
    return run;
}

static void assert_distributions(const AditModel *model, const AditTable *table)
{
    g_autofree double *predictions = adit_model_predict(model, table, test_job(), NULL);
    g_assert_nonnull(predictions);
    for (gsize row = 0; row < table->rows; row++) {
        double sum = 0;
        for (guint c = 0; c < model->outputs; c++) {
            g_assert_cmpfloat(predictions[row * model->outputs + c], >=, 0);
            sum += predictions[row * model->outputs + c];
        }
        if (sum != 0)
            assert_close(sum, 1, 1e-9);
    }
}

static void assert_sound(const AditRun *run)
{
    const AditKind kind = adit_run_scheme(run)->kind;
    g_autoptr(AditTable) no_rows = adit_table_view(run->data, NULL, 0, NULL);
    if (kind == ADIT_CLASSIFY || kind == ADIT_CLUSTER) {
        assert_distributions(run->model, run->data);
        assert_distributions(run->model, no_rows);
    }
    for (gsize row = 0; run->model->clusters && row < run->data->rows; row++) {
        g_assert_cmpint(run->model->clusters[row], >=, ADIT_NOISE);
        g_assert_cmpint(run->model->clusters[row], <, run->model->outputs);
    }
    if (adit_report_find(run->report, "log_likelihood"))
        g_assert_true(isfinite(adit_report_number(run->report, "log_likelihood")));
    g_autofree char *json = adit_report_to_json(run->report);
    g_autofree char *text = adit_report_to_text(run->report);
    assert_contains(json, "\"seconds\"");
    g_assert_true(g_utf8_validate(text, -1, NULL));
}

static AditRun *run_on(const AditScheme *scheme, const AditTable *table, guint threads)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditJob) job = adit_job_new();
    job->threads = threads;
    AditRun *run = try_with(scheme, table, job, &error);
    g_assert_no_error(error);
    assert_sound(run);
    return run;
}

/* Degenerate data gives a sound result, or a refusal that says why. */
static void assert_copes(const AditScheme *scheme, const AditTable *table)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditRun) run = try_with(scheme, table, job, &error);
    if (run)
        assert_sound(run);
    else
        g_assert_true(error->domain == ADIT_ERROR && strlen(error->message) > 10);
}

static void assert_reports_equal(const AditReport *actual, const AditReport *expected,
                                 double tolerance)
{
    g_assert_cmpuint(actual->sections->len, ==, expected->sections->len);
    for (guint i = 0; i < actual->sections->len; i++) {
        const AditSection *a = actual->sections->pdata[i];
        const AditSection *b = expected->sections->pdata[i];
        g_assert_cmpstr(a->id, ==, b->id);
        g_assert_cmpstr(a->text, ==, b->text);
        g_assert_cmpuint(a->rows * a->columns, ==, b->rows * b->columns);
        for (gsize j = 0; j < a->rows * a->columns; j++)
            if (!(a->values[j] == b->values[j] || (isnan(a->values[j]) && isnan(b->values[j])) ||
                  fabs(a->values[j] - b->values[j]) <= tolerance * fmax(1, fabs(b->values[j]))))
                g_error("%s[%zu] is %.17g, not %.17g", a->id, j, a->values[j], b->values[j]);
        if (a->table)
            assert_tables_equal(a->table, b->table, tolerance);
    }
}

static void has_a_whole_descriptor(const AditScheme *scheme)
{
    g_assert_true(scheme->title && scheme->family && scheme->fit);
    g_assert_true(g_str_has_suffix(scheme->help, "."));
    g_assert_true(scheme->kind == ADIT_FILTER || scheme->citation);
    g_assert_true(adit_catalog_find(scheme->id) == scheme);
    g_autofree char *example = scheme_text(scheme);
    g_autoptr(AditSettings) settings = test_settings(example);
    for (guint i = 0; i < settings->count; i++) {
        g_assert_true(settings->options[i].title && settings->options[i].help);
        adit_settings_applies(settings, &settings->options[i]);
    }
    g_autofree char *text = adit_settings_to_text(settings);
    g_autoptr(AditSettings) reread = test_settings(text);
    g_assert_true(adit_settings_equal(settings, reread));
    for (const AditWekaClass *weka = scheme->weka; weka && weka->name; weka++) {
        g_autoptr(AditSettings) from_weka = test_settings(weka->name);
        g_assert_true(from_weka->scheme == scheme);
    }
}

static void copes_with_few_rows(const AditScheme *scheme, gsize rows)
{
    TestShape shape = usual_shape(scheme);
    shape.rows = rows;
    g_autoptr(AditTable) table = test_generate(shape);
    assert_copes(scheme, table);
}

static void copes_with_no_rows(const AditScheme *scheme)
{
    copes_with_few_rows(scheme, 0);
}

static void copes_with_one_row(const AditScheme *scheme)
{
    copes_with_few_rows(scheme, 1);
    copes_with_few_rows(scheme, 2);
}

static void takes_one_class(const AditScheme *scheme)
{
    TestShape shape = usual_shape(scheme);
    shape.groups = 1;
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditRun) run = run_on(scheme, table, 2);
    if (scheme->kind == ADIT_CLASSIFY)
        g_assert_cmpfloat(test_number(run, "correct"), ==, ROWS);
}

static void takes_useless_columns(const AditScheme *scheme, double value)
{
    g_autoptr(AditTable) table = test_generate(usual_shape(scheme));
    g_autoptr(AditTable) first = test_with_constant(table, 0, value);
    g_autoptr(AditTable) changed = test_with_constant(first, table->columns - 2, value);
    g_autoptr(AditRun) run = run_on(scheme, changed, 2);
    g_assert_nonnull(run->model);
    for (guint column = 0; column < table->columns; column++) {
        g_autoptr(AditTable) former = g_steal_pointer(&changed);
        changed = test_with_constant(former, column, value);
        if (column + 2 >= table->columns)
            assert_copes(scheme, changed);
    }
}

static void takes_constant_columns(const AditScheme *scheme)
{
    takes_useless_columns(scheme, 1);
}

static void takes_all_missing_columns(const AditScheme *scheme)
{
    takes_useless_columns(scheme, NAN);
}

static void takes_missing_values(const AditScheme *scheme)
{
    TestShape shape = usual_shape(scheme);
    shape.missing = 0.2;
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditRun) run = run_on(scheme, table, 2);
    g_assert_cmpuint(run->data->rows, ==, ROWS);
}

static void assert_same_predictions(const AditModel *a, const AditModel *b, const AditTable *table)
{
    g_autofree double *actual = adit_model_predict(a, table, test_job(), NULL);
    g_autofree double *expected = adit_model_predict(b, table, test_job(), NULL);
    for (gsize i = 0; i < table->rows * a->outputs; i++)
        assert_close(actual[i], expected[i], 1e-9);
}

/* Weights of 1 change nothing. Others count as repeated rows in a classifier that uses them, and
 * are ignored with a warning by any scheme that does not. */
static void respects_weights(const AditScheme *scheme)
{
    g_autoptr(AditTable) plain = test_generate(usual_shape(scheme));
    double weights[ROWS];
    guint32 repeated_rows[2 * ROWS];
    gsize repeats = 0;
    for (gsize row = 0; row < ROWS; row++)
        weights[row] = 1;
    g_autoptr(AditTable) ones = adit_table_with_weights(plain, weights, NULL);
    for (gsize row = 0; row < ROWS; row++) {
        repeated_rows[repeats++] = row;
        if (row % 4 == 0) {
            repeated_rows[repeats++] = row;
            weights[row] = 2;
        }
    }
    g_autoptr(AditTable) weighted = adit_table_with_weights(plain, weights, NULL);
    g_autoptr(AditRun) plain_run = run_on(scheme, plain, 2);
    g_autoptr(AditRun) ones_run = run_on(scheme, ones, 2);
    g_autoptr(AditRun) weighted_run = run_on(scheme, weighted, 2);
    assert_reports_equal(ones_run->report, plain_run->report, 1e-9);
    if (scheme->kind != ADIT_FILTER && !(scheme->traits & ADIT_USES_WEIGHTS)) {
        g_assert_nonnull(weighted_run->report->warnings[0]);
    } else if (scheme->kind == ADIT_CLASSIFY && !(scheme->traits & ADIT_COUNTS_ROWS)) {
        g_autoptr(AditTable) repeated = adit_table_view(plain, repeated_rows, repeats, NULL);
        g_autoptr(AditRun) repeated_run = run_on(scheme, repeated, 2);
        assert_same_predictions(weighted_run->model, repeated_run->model, plain);
    }
}

static void gives_the_same_when_sparse(const AditScheme *scheme)
{
    TestShape shape = usual_shape(scheme);
    shape.zeros = 0.5;
    shape.missing = 0.05;
    guint32 rows[ROWS - 10];
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        rows[i] = i * 7 % ROWS;
    g_autoptr(AditTable) dense = test_generate(shape);
    shape.sparse = TRUE;
    g_autoptr(AditTable) sparse = test_generate(shape);
    g_autoptr(AditTable) dense_view = adit_table_view(dense, rows, G_N_ELEMENTS(rows), NULL);
    g_autoptr(AditTable) sparse_view = adit_table_view(sparse, rows, G_N_ELEMENTS(rows), NULL);
    const AditTable *const pairs[][2] = {{dense, sparse}, {dense_view, sparse_view}};
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(AditRun) dense_run = run_on(scheme, pairs[i][0], 2);
        g_autoptr(AditRun) sparse_run = run_on(scheme, pairs[i][1], 2);
        assert_reports_equal(sparse_run->report, dense_run->report, 1e-6);
    }
}

static void gives_the_same_on_any_threads(const AditScheme *scheme)
{
    TestShape shape = usual_shape(scheme);
    shape.rows = 700;
    shape.separation = 1.5;
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditRun) one = run_on(scheme, table, 1);
    g_autoptr(AditRun) two = run_on(scheme, table, 2);
    assert_reports_equal(two->report, one->report, 0);
}

static void is_unchanged_by_observing(const AditScheme *scheme)
{
    g_autoptr(AditTable) table = test_generate(usual_shape(scheme));
    g_autoptr(AditRun) observed = run_on(scheme, table, 2);
    g_autoptr(AditRun) unobserved = adit_run(&observed->request, 0, test_job(), NULL);
    assert_reports_equal(observed->report, unobserved->report, 0);
    for (gsize i = 0; observed->model->class->rewind && i < adit_steps_count(observed->steps);
         i++) {
        g_autoptr(AditModel) past = observed->model->class->rewind(
            observed->model, adit_steps_get(observed->steps, i), test_job(), NULL);
        g_assert_nonnull(past);
    }
}

/* Calls the scheme's own function, since adit_fit() would refuse before it got there. */
static void can_be_cancelled(const AditScheme *scheme)
{
    g_autoptr(AditTable) table = test_generate(usual_shape(scheme));
    g_autofree char *text = scheme_text(scheme);
    g_autoptr(AditSettings) settings = test_settings(text);
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(GError) error = NULL;
    adit_job_cancel(job);
    g_autoptr(AditModel) model = scheme->fit(settings, table, job, &error);
    if (!model || scheme->kind == ADIT_CLUSTER || scheme->kind == ADIT_ASSOCIATE)
        g_assert_error(error, ADIT_ERROR, ADIT_ERROR_STOPPED);
    g_clear_error(&error);
    g_assert_null(try_with(scheme, table, job, &error));
    g_assert_error(error, ADIT_ERROR, ADIT_ERROR_STOPPED);
}

/* All that a model says of itself and of some rows, to compare. */
static AditReport *behaviour(const AditModel *model, const AditTable *table, GError **error)
{
    const AditKind kind = model->settings->scheme->kind;
    g_autoptr(AditReport) report = adit_report_new();
    if (kind == ADIT_FILTER &&
        !adit_report_add_table(report, "applied", "",
                               adit_model_apply(model, table, test_job(), error), 0))
        return NULL;
    if (kind == ADIT_CLASSIFY || kind == ADIT_CLUSTER) {
        g_autofree double *predictions = adit_model_predict(model, table, test_job(), error);
        if (!predictions ||
            !adit_state_put(report, "predicted", predictions, table->rows * model->outputs, error))
            return NULL;
    }
    if (model->clusters)
        adit_state_put_indices(report, "own clusters", model->clusters, model->training->rows,
                               NULL);
    return adit_model_describe(model, report, error) ? g_steal_pointer(&report) : NULL;
}

static void is_restored_from_its_state(const AditScheme *scheme)
{
    TestShape shape = usual_shape(scheme);
    shape.missing = 0.05;
    g_autoptr(AditTable) table = test_generate(shape);
    shape.seed = 9;
    g_autoptr(AditTable) others = test_generate(shape);
    g_autoptr(AditRun) run = run_on(scheme, table, 2);
    g_autoptr(GError) error = NULL;
    g_autoptr(AditReport) state = adit_store(run->model, &error);
    g_autoptr(AditJob) job = adit_job_new();
    /* A restored model owes nothing to chance. */
    job->seed += scheme->restore != NULL;
    g_autoptr(AditModel) restored =
        adit_restore(run->request.settings, run->data, state, job, &error);
    g_assert_no_error(error);
    g_autoptr(AditReport) actual = behaviour(restored, others, NULL);
    g_autoptr(AditReport) expected = behaviour(run->model, others, NULL);
    assert_reports_equal(actual, expected, 0);
    for (gsize i = 0; i < adit_run_step_count(run); i += 3) {
        g_autoptr(AditModel) past =
            restored->class->rewind(restored, adit_steps_get(run->steps, i), job, NULL);
        g_autoptr(AditModel) original =
            run->model->class->rewind(run->model, adit_steps_get(run->steps, i), job, NULL);
        g_autoptr(AditReport) then = behaviour(past, others, NULL);
        g_autoptr(AditReport) originally = behaviour(original, others, NULL);
        assert_reports_equal(then, originally, 0);
    }
}

/* Takes @model, which is NULL if it was refused. */
static void assert_harmless(AditModel *model, const AditTable *table, GError **error)
{
    g_assert_true((model == NULL) == (*error != NULL));
    g_autoptr(AditReport) report = model ? behaviour(model, table, error) : NULL;
    g_clear_pointer(&model, adit_model_unref);
    g_clear_error(error);
}

static double damage(AditRandom *random, double value)
{
    const double faults[] = {NAN, -1, 0, value + 1, 1e5, -1e300, HUGE_VAL, 0.5};
    return faults[adit_random_below(random, G_N_ELEMENTS(faults))];
}

static void survives_damaged_states(const AditScheme *scheme)
{
    g_autoptr(AditTable) table = test_generate(usual_shape(scheme));
    g_autoptr(AditRun) run = run_on(scheme, table, 1);
    g_autoptr(AditReport) state = adit_store(run->model, NULL);
    g_autoptr(GError) error = NULL;
    AditRandom random = adit_random_seeded(1);
    for (guint trial = 0; trial < 12 * state->sections->len; trial++) {
        g_autoptr(AditReport) damaged = adit_report_copy(state, NULL);
        AditSection *section = damaged->sections->pdata[trial % state->sections->len];
        if (trial < state->sections->len) {
            section->id = "lost";
        } else if (section->rows * section->columns > 0) {
            double *value =
                &section->values[adit_random_below(&random, section->rows * section->columns)];
            *value = damage(&random, *value);
        }
        assert_harmless(adit_restore(run->request.settings, run->data, damaged, test_job(), &error),
                        table, &error);
    }
    for (guint trial = 0; trial < 30 && scheme->restore && adit_run_step_count(run) > 0; trial++) {
        AditStep step =
            *adit_steps_get(run->steps, adit_random_below(&random, adit_run_step_count(run)));
        step.state_length -= trial < 3 && step.state_length > 0;
        g_autofree double *values = step.state =
            g_memdup2(step.state, step.state_length * sizeof(double));
        const guint32 place = adit_random_below(&random, MAX(step.state_length, 1));
        if (values)
            values[place] = damage(&random, values[place]);
        assert_harmless(run->model->class->rewind(run->model, &step, test_job(), &error), table,
                        &error);
    }
}

typedef struct {
    const char *name;
    void (*check)(const AditScheme *scheme);
} Rule;

typedef struct {
    const Rule *rule;
    const AditScheme *scheme;
} Case;

static void check_case(gconstpointer data)
{
    const Case *test = data;
    test->rule->check(test->scheme);
}

static void add_tests(void)
{
    static const Rule rules[] = {
        {"descriptor", has_a_whole_descriptor},
        {"no-rows", copes_with_no_rows},
        {"one-row", copes_with_one_row},
        {"one-class", takes_one_class},
        {"constant-columns", takes_constant_columns},
        {"all-missing-columns", takes_all_missing_columns},
        {"missing-values", takes_missing_values},
        {"weights", respects_weights},
        {"sparse", gives_the_same_when_sparse},
        {"threads", gives_the_same_on_any_threads},
        {"observer", is_unchanged_by_observing},
        {"cancel", can_be_cancelled},
        {"restored", is_restored_from_its_state},
        {"damaged", survives_damaged_states},
    };
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
            g_autofree char *path =
                g_strdup_printf("/conformance/%s/%s", (*scheme)->id, rules[i].name);
            g_test_add_data_func_full(path, g_memdup2(&(Case){&rules[i], *scheme}, sizeof(Case)),
                                      check_case, g_free);
        }
    }
}

__attribute__((constructor)) static void register_conformance(void)
{
    test_register_suite(add_tests);
}
