/* One iteration of EM, against the textbook's formulas written row by row. */
#include "fits.h"

#include "engine/cluster/mixture/mixture-model.h"

enum {
    MOST = 12,
};

/* A component in the data's units, measured from `offset`. */
typedef struct {
    double weight;
    double mean[MOST];
    double covariance[MOST][MOST];
    double shares[MOST][3];
} Normal;

static Normal read_component(const AditMixture *mixture, guint c, double offset)
{
    const AditMixtureLayout *layout = mixture->layout;
    const AditVariable *variables = layout->variables;
    Normal normal = {*adit_component(mixture, c).weight};
    for (guint a = 0; a < layout->numeric; a++) {
        normal.mean[a] = adit_component(mixture, c).means[a] * variables[a].unit +
                         (variables[a].offset - offset);
        for (guint b = 0; b < layout->numeric; b++)
            normal.covariance[a][b] =
                adit_mixture_covariance(mixture, c, a, b) * variables[a].unit * variables[b].unit;
    }
    for (guint v = layout->numeric; v < layout->count; v++)
        for (guint label = 0; label < 3; label++)
            normal.shares[v][label] =
                adit_component(mixture, c).shares[variables[v].first_slot + label];
    return normal;
}

/* Returns weight × density, and leaves @normal as the distribution of the row given what is known.
 */
static double observe(Normal *normal, const AditTable *table, gsize row, TestShape shape)
{
    double density = normal->weight;
    for (guint v = 0; v < shape.numeric + shape.nominal; v++) {
        const double value = adit_table_value(table, row, v);
        if (isnan(value))
            continue;
        if (v >= shape.numeric) {
            density *= normal->shares[v][(int)value];
            continue;
        }
        const Normal before = *normal;
        const double variance = before.covariance[v][v];
        const double gap = value - shape.offset - before.mean[v];
        density *= exp(-gap * gap / (2 * variance)) / sqrt(2 * G_PI * variance);
        for (guint a = 0; a < shape.numeric; a++) {
            normal->mean[a] += before.covariance[a][v] / variance * gap;
            for (guint b = 0; b < shape.numeric; b++)
                normal->covariance[a][b] -=
                    before.covariance[a][v] * before.covariance[v][b] / variance;
        }
    }
    return density;
}

static void add_row(Normal *sums, Normal *known, const Normal *given, double share,
                    const AditTable *table, gsize row, TestShape shape, gboolean full)
{
    sums->weight += share;
    for (guint a = 0; a < shape.numeric + shape.nominal; a++) {
        const double value = adit_table_value(table, row, a);
        if (isnan(value) && !(full && a < shape.numeric))
            continue;
        known->mean[a] += share;
        if (a >= shape.numeric) {
            sums->shares[a][(int)value] += share;
            continue;
        }
        sums->mean[a] += share * given->mean[a];
        for (guint b = 0; b < shape.numeric; b++)
            sums->covariance[a][b] +=
                share * (given->mean[a] * given->mean[b] + given->covariance[a][b]);
    }
}

static void assert_estimate(const Normal *actual, const Normal *sums, const Normal *known,
                            TestShape shape, gboolean full)
{
    assert_close(actual->weight, sums->weight / shape.rows, 1e-10);
    for (guint a = 0; a < shape.numeric; a++) {
        const double rows = known->mean[a];
        assert_close(actual->mean[a], sums->mean[a] / rows, 1e-8);
        for (guint b = full ? 0 : a; b <= a; b++)
            assert_close(actual->covariance[a][b],
                         (sums->covariance[a][b] - sums->mean[a] * sums->mean[b] / rows) / rows,
                         1e-7);
    }
    for (guint v = shape.numeric; v < shape.numeric + shape.nominal; v++)
        for (guint label = 0; label < 3; label++)
            assert_close(actual->shares[v][label],
                         (sums->shares[v][label] + 1) / (known->mean[v] + 3), 1e-10);
}

static void assert_one_iteration(const char *options, TestShape shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autofree char *scheme =
        g_strdup_printf("em restarts=1 tolerance=0 max-iterations=2 min-deviation=0 %s", options);
    g_autoptr(AditRun) run = test_run(scheme, table, NULL);
    g_assert_cmpuint(adit_steps_count(run->steps), >=, 3);
    g_autoptr(AditRun) before =
        adit_run_at_step(run, adit_steps_count(run->steps) - 3, test_job(), NULL);
    const AditMixture *mixture = adit_model_mixture(before->model);
    const gboolean full = adit_mixture_is_full(mixture);
    g_autofree double *memberships = adit_model_predict(before->model, table, test_job(), NULL);
    g_autofree double *log_densities =
        adit_model_log_density(before->model, table, test_job(), NULL);
    Normal sums[MOST] = {0};
    Normal known[MOST] = {0};
    for (gsize row = 0; row < table->rows; row++) {
        Normal given[MOST];
        double densities[MOST];
        double total = 0;
        for (guint c = 0; c < mixture->k; c++) {
            given[c] = read_component(mixture, c, shape.offset);
            total += densities[c] = observe(&given[c], table, row, shape);
        }
        assert_close(log_densities[row], log(total), 1e-8);
        for (guint c = 0; c < mixture->k; c++) {
            assert_close(memberships[row * mixture->k + c], densities[c] / total, 1e-9);
            add_row(&sums[c], &known[c], &given[c], densities[c] / total, table, row, shape, full);
        }
    }
    for (guint c = 0; c < mixture->k; c++) {
        const Normal actual = read_component(adit_model_mixture(run->model), c, shape.offset);
        assert_estimate(&actual, &sums[c], &known[c], shape, full);
    }
}

ADIT_TEST("/em/oracle/diagonal", diagonal_against_the_oracle)
{
    assert_one_iteration("k=3", (TestShape){700, 5, 2, 3, 1});
    assert_one_iteration("k=5", (TestShape){333, 3, 1, 3, 1, .missing = 0.2});
    assert_one_iteration("k=3", (TestShape){500, 2, 0, 3, 1, .offset = 1e9, .whole = TRUE});
}

ADIT_TEST("/em/oracle/full", full_against_the_oracle)
{
    assert_one_iteration("k=3 covariance=full", (TestShape){700, 4, 2, 3, 1});
    assert_one_iteration("k=3 covariance=full", (TestShape){333, 5, 1, 3, 1, .missing = 0.2});
    assert_one_iteration("k=3 covariance=full",
                         (TestShape){500, 2, 0, 3, 1, .offset = 1e9, .whole = TRUE});
    /* Groups so far apart that most rows are left out of most covariances. */
    assert_one_iteration("k=6 covariance=full", (TestShape){900, 11, 0, 5, 5});
    assert_one_iteration("k=5 covariance=full", (TestShape){600, 7, 0, 4, 5, .missing = 0.1});
}
