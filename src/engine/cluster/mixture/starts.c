#include "engine/cluster/mixture/starts.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/cluster/mixture/expectation.h"
#include "engine/cluster/partition/centre-model.h"

#include <math.h>
#include <string.h>

enum {
    WEKA_RUNS = 10,
    SAMPLE_ROWS = 8000,
    SAMPLE_ROWS_PER_CLUSTER = 400,
};

const AditChoice adit_mixture_start_choices[] = {
    {"kmeans", N_("k-means")},
    {"weka", N_("k-means as in Weka")},
    {"random", N_("Random rows")},
    {0},
};

AditTable *adit_mixture_sample(const AditTable *table, gsize count, gint64 seed, GError **error)
{
    if (table->rows <= count)
        return adit_table_ref(table);
    g_autofree guint32 *rows = adit_new(guint32, count, error);
    AditRandom random = adit_random_seeded(seed);
    for (gsize i = 0; rows && i < count; i++) {
        const gsize first = i * table->rows / count;
        rows[i] = first + adit_random_below(&random, (i + 1) * table->rows / count - first);
    }
    return rows ? adit_table_view(table, rows, count, error) : NULL;
}

AditMixture *adit_mixture_of_clusters(const AditMixtureRows *rows, const gint32 *clusters, guint k,
                                      AditMixturePrior prior, const AditJob *job, GError **error)
{
    g_autoptr(AditMixture) mixture = adit_mixture_new(rows->layout, k, job, error);
    g_autofree double *sums = mixture ? adit_new(double, (k * mixture->width) + 1, error) : NULL;
    /* The first pass finds the means, from which the second measures exact variances. */
    for (int pass = 0; pass < 2; pass++) {
        g_autoptr(AditMixture) former = g_steal_pointer(&mixture);
        if (!sums || !former ||
            !adit_mixture_sum_clusters(former, rows, clusters, sums, job, error))
            return NULL;
        mixture = adit_mixture_estimate(former, sums, prior, job, error);
    }
    return g_steal_pointer(&mixture);
}

static AditModel *run_kmeans(const AditTable *table, const char *options, guint k, gint32 seed,
                             const AditJob *job, GError **error)
{
    extern const AditScheme adit_kmeans_scheme;
    g_autoptr(AditSettings) settings = adit_settings_new(&adit_kmeans_scheme);
    g_autofree char *text = g_strdup_printf("%s k=%u seed=%d", options, k, seed);
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    return adit_settings_apply(settings, text, error) ? adit_fit(settings, table, &quiet, error)
                                                      : NULL;
}

static AditModel *best_kmeans_as_weka(const AditTable *table, guint k, gint64 seed,
                                      const AditJob *job, GError **error)
{
    AditRandom random = adit_random_seeded(seed);
    for (int i = 0; i < WEKA_RUNS; i++)
        adit_random_uniform(&random);
    g_autoptr(AditModel) best = NULL;
    for (int i = 0; i < WEKA_RUNS; i++) {
        g_autoptr(AditModel) trial = run_kmeans(table, "init=random restarts=1 tolerance=0", k,
                                                adit_random_integer(&random), job, error);
        if (!trial)
            return NULL;
        if (!best ||
            adit_as_centre_model(trial)->error < adit_as_centre_model(best)->error * (1 - 1e-12)) {
            g_clear_pointer(&best, adit_model_unref);
            best = g_steal_pointer(&trial);
        }
    }
    return g_steal_pointer(&best);
}

/* Weka starts from deviations with the divisor n - 1, or the overall one where that is 0. */
static void widen_as_weka(AditMixture *mixture, double total_weight)
{
    for (guint c = 0; c < mixture->k; c++) {
        const double size = *adit_component(mixture, c).weight * total_weight;
        for (guint v = 0; v < mixture->layout->continuous; v++) {
            const AditVariable *variable = &mixture->layout->variables[v];
            double *variance = adit_component_variance(mixture, c, v);
            *variance = size > 1 && *variance > variable->least_variance
                            ? *variance * size / (size - 1)
                            : fmax(*variance, variable->variance);
        }
    }
}

/* Each component is as wide as the data, and sits on a row of its own. */
static AditMixture *start_at_rows(const AditMixtureRows *rows, guint k, gint64 seed,
                                  const AditJob *job, GError **error)
{
    const AditMixtureLayout *layout = rows->layout;
    AditRandom random = adit_random_seeded(seed);
    g_autofree guint32 *order = adit_permutation(rows->table->rows, &random, error);
    g_autoptr(AditMixture) mixture = order ? adit_mixture_new(layout, k, job, error) : NULL;
    for (guint c = 0; mixture && c < k; c++) {
        const AditComponent component = adit_component(mixture, c);
        for (guint v = 0; v < layout->count; v++) {
            const AditVariable *variable = &layout->variables[v];
            const double value = adit_variable_encode(
                variable, adit_table_value(rows->table, order[c], variable->column));
            if (isnan(value))
                continue;
            if (v < layout->numeric)
                component.means[v] = v < layout->continuous ? value : (value + variable->mean) / 2;
            for (guint label = 0; label < variable->labels; label++)
                component.shares[variable->first_slot + label] =
                    (1.0 + (label == value)) / (variable->labels + 1);
        }
    }
    return mixture && adit_mixture_prepare(mixture, job, error) ? g_steal_pointer(&mixture) : NULL;
}

static AditMixture *start_from_kmeans(const AditMixtureRows *rows, AditMixtureStart start, guint k,
                                      gint64 seed, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) table = adit_mixture_layout_transform(rows->layout, rows->table, error);
    if (!table)
        return NULL;
    g_autoptr(AditModel) kmeans =
        start == ADIT_START_WEKA
            ? best_kmeans_as_weka(table, k, seed, job, error)
            : run_kmeans(table, "restarts=3 max-iterations=50", k, (gint32)seed, job, error);
    g_autoptr(AditMixture) mixture =
        kmeans ? adit_mixture_of_clusters(rows, kmeans->clusters, kmeans->outputs,
                                          ADIT_PRIOR_LABELS, job, error)
               : NULL;
    if (!mixture || start != ADIT_START_WEKA)
        return g_steal_pointer(&mixture);
    widen_as_weka(mixture, rows->weight);
    return adit_mixture_prepare(mixture, job, error) ? g_steal_pointer(&mixture) : NULL;
}

AditMixture *adit_mixture_start(const AditMixtureRows *rows, AditMixtureStart start, guint k,
                                gint64 seed, const AditJob *job, GError **error)
{
    k = MIN(k, rows->table->rows);
    if (start == ADIT_START_RANDOM)
        return start_at_rows(rows, k, seed, job, error);
    const gsize enough = MAX(SAMPLE_ROWS, (gsize)SAMPLE_ROWS_PER_CLUSTER * k);
    if (start == ADIT_START_KMEANS && rows->table->rows > 2 * enough) {
        g_autoptr(AditTable) sample = adit_mixture_sample(rows->table, enough, seed, error);
        g_autoptr(AditMixtureRows) few =
            sample ? adit_mixture_rows_new(rows->layout, sample, job, error) : NULL;
        if (!few)
            return NULL;
        /* A sample may lack weight, or rows that differ, though the whole table has them. */
        g_autoptr(AditMixture) mixture = NULL;
        if (few->weight > 0 && !(mixture = start_from_kmeans(few, start, k, seed, job, error)))
            return NULL;
        if (mixture && mixture->k == k)
            return g_steal_pointer(&mixture);
    }
    return start_from_kmeans(rows, start, k, seed, job, error);
}

static gboolean parse_component(AditMixture *mixture, guint c, const char *text)
{
    g_auto(GStrv) numbers = g_strsplit(text, ":", -1);
    const AditComponent component = adit_component(mixture, c);
    if (g_strv_length(numbers) != 1 + 2 * mixture->layout->continuous)
        return FALSE;
    for (guint i = 0; numbers[i]; i++) {
        double number;
        g_strstrip(numbers[i]);
        if (!adit_number_parse(numbers[i], strlen(numbers[i]), &number) ||
            !(fabs(number) < 1e100) || (i % 2 == 0 && number <= 0))
            return FALSE;
        if (i == 0) {
            *component.weight = number;
            continue;
        }
        const guint v = (i - 1) / 2;
        const AditVariable *variable = &mixture->layout->variables[v];
        if (i % 2 == 1)
            component.means[v] = (number - variable->offset) / variable->unit;
        else
            *adit_component_variance(mixture, c, v) = pow(number / variable->unit, 2);
    }
    return TRUE;
}

AditMixture *adit_mixture_parse(const AditMixtureLayout *layout, const char *text,
                                const AditJob *job, GError **error)
{
    g_auto(GStrv) items = g_strsplit(text, ",", -1);
    g_autoptr(AditMixture) mixture = adit_mixture_new(layout, g_strv_length(items), job, error);
    if (!mixture)
        return NULL;
    double total = 0;
    for (guint c = 0; c < mixture->k; c++) {
        if (!parse_component(mixture, c, items[c]))
            return adit_fail_null(
                error, ADIT_ERROR_USAGE,
                _("“%s” is not a starting cluster such as 0.6:50:5. Give a positive weight, then "
                  "a mean and a positive deviation for each numeric attribute (here %u)"),
                items[c], layout->continuous);
        total += *adit_component(mixture, c).weight;
    }
    for (guint c = 0; c < mixture->k; c++)
        *adit_component(mixture, c).weight /= total;
    return adit_mixture_prepare(mixture, job, error) ? g_steal_pointer(&mixture) : NULL;
}
