#include "engine/cluster/mixture/search.h"

#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/cluster/mixture/expectation.h"
#include "engine/table/folds.h"

#include <math.h>

enum {
    FOLDS = 10,
    PATIENCE = 3,
    MOST_ROWS = 20000,
};

typedef struct {
    const AditMixtureRows *rows;
    AditMixtureCriterion criterion;
    AditMixturePlan plan;
    const AditJob *job;
    const AditFolds *folds;
    guint k;
} Search;

static AditMixtureRows *encode(const Search *search, AditTable *view, GError **error)
{
    g_autoptr(AditTable) table = view;
    return table ? adit_mixture_rows_new(search->rows->layout, table, search->job, error) : NULL;
}

static void test_fold(const Search *search, const AditChunk *chunk)
{
    const AditTable *table = search->rows->table;
    GError **error = chunk->error;
    g_autoptr(AditMixtureRows) training =
        encode(search, adit_folds_training(search->folds, chunk->begin, table, error), error);
    g_autoptr(AditMixtureRows) test =
        encode(search, adit_folds_test(search->folds, chunk->begin, table, error), error);
    if (!training || !test || !(training->weight > 0 && test->weight > 0))
        return;
    g_autoptr(AditMixtureFit) fit =
        adit_mixture_train(training, search->k, &search->plan, search->job, error);
    const gsize length = fit ? fit->mixture->k * fit->mixture->width : 0;
    g_autofree double *sums = fit ? adit_new(double, length + 1, error) : NULL;
    if (sums && adit_mixture_sum(fit->mixture, test, sums, NULL, search->job, error))
        chunk->sums[0] += sums[length] / test->weight / FOLDS;
}

/* Adds twice the log-likelihood that is lost by giving each row to its likeliest cluster alone. */
static gboolean add_overlap(const Search *search, const AditMixture *mixture, double *cost,
                            GError **error)
{
    const AditTable *table = search->rows->table;
    g_autofree double *memberships = adit_new(double, table->rows * mixture->k, error);
    if (!memberships || !adit_mixture_apply(mixture, search->rows,
                                            (AditMixtureOutputs){memberships}, search->job, error))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++) {
        const double *shares = memberships + row * mixture->k;
        *cost -= 2 * adit_table_weight(table, row) * log(shares[adit_argmax(shares, mixture->k)]);
    }
    return TRUE;
}

/* Whether @core is at most half as wide as @halo in every variable, and lies well within it. */
static gboolean is_core_of(const AditMixture *mixture, guint core, guint halo)
{
    double squared_deviations = 0;
    for (guint v = 0; v < mixture->layout->continuous; v++) {
        const double variance = *adit_component_variance(mixture, halo, v);
        const double gap =
            adit_component(mixture, core).means[v] - adit_component(mixture, halo).means[v];
        if (*adit_component_variance(mixture, core, v) > variance / 4)
            return FALSE;
        squared_deviations += gap * gap / variance;
    }
    return squared_deviations < 2;
}

/* Whether the component is at least half as wide as all of the data, in every variable. */
static gboolean is_background(const AditMixture *mixture, guint c)
{
    for (guint v = 0; v < mixture->layout->continuous; v++)
        if (*adit_component_variance(mixture, c, v) < mixture->layout->variables[v].variance / 4)
            return FALSE;
    return TRUE;
}

/* A group with a sharp peak fits better as a narrow component amid a wide one, yet is one group. */
static gboolean splits_a_peak(const AditMixture *mixture)
{
    if (mixture->layout->continuous < mixture->layout->count)
        return FALSE;
    for (guint halo = 0; halo < mixture->k; halo++)
        for (guint c = 0; c < mixture->k; c++)
            if (is_core_of(mixture, c, halo) && !is_background(mixture, halo))
                return TRUE;
    return FALSE;
}

/* Sets @mixture, unless the score comes from several. */
static gboolean score(const Search *search, double *result, AditMixture **mixture, GError **error)
{
    if (search->criterion == ADIT_CHOOSE_BY_CROSS_VALIDATION)
        return adit_parallel_sum(search->job, FOLDS, 1, test_fold, search, result, 1, error);
    g_autoptr(AditMixtureFit) fit =
        adit_mixture_train(search->rows, search->k, &search->plan, search->job, error);
    if (!fit)
        return FALSE;
    *result = adit_criterion_is_a_cost(search->criterion)
                  ? adit_mixture_bic(fit, search->rows->weight)
                  : fit->log_evidence;
    *mixture = g_steal_pointer(&fit->mixture);
    return search->criterion != ADIT_CHOOSE_BY_ICL || add_overlap(search, *mixture, result, error);
}

/* Returns the best k, or 0 on failure. Sets @chosen to its mixture, if scoring made one. */
static guint choose(Search search, guint most, GArray *scores, AditMixture **chosen,
                    const AditJob *job, GError **error)
{
    const AditTable *table = search.rows->table;
    const gboolean held_out = search.criterion == ADIT_CHOOSE_BY_CROSS_VALIDATION;
    const double sense = adit_criterion_is_a_cost(search.criterion) ? -1 : 1;
    g_autoptr(AditFolds) folds = NULL;
    if (held_out && table->rows < FOLDS)
        return 1;
    if (held_out &&
        !(search.folds = folds = adit_folds_new(table, FOLDS, FALSE, search.plan.seed, error)))
        return 0;
    if (held_out && search.plan.restarts == 0)
        search.plan.restarts = 1;
    guint best = 0;
    const guint patience = held_out ? 1 : PATIENCE;
    const gboolean wants_groups = !held_out && search.criterion != ADIT_CHOOSE_BY_BIC;
    for (search.k = 1; search.k <= MIN(MIN(most, table->rows), best + patience); search.k++) {
        double value;
        g_autoptr(AditMixture) mixture = NULL;
        if (!score(&search, &value, &mixture, error))
            return best > 0 && adit_job_keep_partial(job, error) ? best : 0;
        if (wants_groups && splits_a_peak(mixture))
            value = NAN;
        g_array_append_val(scores, value);
        if (best == 0 || sense * value > sense * g_array_index(scores, double, best - 1)) {
            best = search.k;
            g_clear_pointer(chosen, adit_mixture_free);
            *chosen = g_steal_pointer(&mixture);
        }
        adit_job_set_progress(job, 0.8 * search.k / (search.k + 5.0));
    }
    if (best == most && most > 1)
        adit_job_warn(job, _("The best number of clusters was the most allowed, %u"), most);
    return best;
}

AditMixtureFit *adit_mixture_search(const AditMixtureRows *rows, AditMixtureCriterion criterion,
                                    guint most, const AditMixturePlan *plan, GArray *scores,
                                    const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    Search search = {rows, criterion, *plan, &aside};
    g_autoptr(AditMixtureRows) sample = NULL;
    if (plan->start != ADIT_START_WEKA) {
        /* Surplus components converge slowly, and what they gain late changes no choice. */
        search.plan.tolerance = fmax(plan->tolerance, 0.1 / MIN(rows->table->rows, MOST_ROWS));
        if (rows->table->rows > MOST_ROWS &&
            !(sample = encode(
                  &search, adit_mixture_sample(rows->table, MOST_ROWS, plan->seed, error), error)))
            return NULL;
    }
    if (sample && sample->weight > 0) {
        search.rows = sample;
        adit_job_warn(job, _("The number of clusters was chosen on a sample of %s rows"),
                      adit_count_shown(MOST_ROWS).text);
    }
    g_autoptr(AditMixture) chosen = NULL;
    const guint k = choose(search, most, scores, &chosen, job, error);
    if (k == 0)
        return NULL;
    AditJob last = adit_job_part(job, 0.8, 1);
    last.steps = job->steps;
    last.may_keep_partial = job->may_keep_partial;
    if (!adit_job_kept_partial(job)) {
        AditMixtureFit *fit = adit_mixture_train(rows, k, plan, &last, error);
        if (fit || !adit_job_keep_partial(job, error))
            return fit;
    }
    /* After Stop there is time for one pass. */
    AditMixturePlan hurried = *plan;
    hurried.max_iterations = 0;
    return adit_mixture_iterate(
        chosen ? g_steal_pointer(&chosen)
               : adit_mixture_start(rows, plan->start, k, plan->seed, &aside, error),
        rows, &hurried, &last, error);
}
