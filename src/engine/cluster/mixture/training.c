#include "engine/cluster/mixture/training.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/cluster/mixture/expectation.h"

#include <math.h>
#include <string.h>

/* Automatic restarts are several while they are quick, and fall to one on large data. */
enum {
    MOST_AUTOMATIC_STARTS = 5,
    WORK_FOR_ALL_STARTS = 4000000,
};

void adit_mixture_fit_free(AditMixtureFit *fit)
{
    g_clear_pointer(&fit->mixture, adit_mixture_free);
    g_free(fit->clusters);
    g_free(fit);
}

AditMixturePlan adit_mixture_plan(const AditSettings *settings, AditMixturePrior prior,
                                  AditMixtureStart start, const AditJob *job)
{
    const gboolean automatic = adit_settings_is_auto(settings, "restarts");
    return (AditMixturePlan){prior,
                             start,
                             automatic ? 0 : adit_settings_integer(settings, "restarts"),
                             adit_settings_integer(settings, "max-iterations"),
                             adit_settings_real(settings, "tolerance"),
                             adit_settings_seed(settings, job)};
}

/* An M step changes the densities and an E step the sharing, so a state holds both mixtures. */
static void offer_steps(const AditMixture *former, const AditMixture *mixture, double likelihood,
                        const AditJob *job)
{
    const gsize length = mixture->k * mixture->width;
    const gsize size = length * sizeof(double);
    g_autofree double *state = job->steps ? adit_new(double, 2 * length, NULL) : NULL;
    if (!state)
        return;
    memcpy(state + length, mixture->parameters, size);
    if (former) {
        memcpy(state, former->parameters, size);
        adit_steps_offer(job->steps,
                         N_("M step: each cluster’s weight, centre and spread are refitted to its "
                            "share of the rows."),
                         likelihood, state, 2 * length);
    }
    memcpy(state, mixture->parameters, size);
    adit_steps_offer(job->steps,
                     former
                         ? N_("E step: each row is shared again, by how well each cluster now "
                              "explains it.")
                         : N_("The starting clusters share each row by how well they explain it."),
                     likelihood, state, 2 * length);
}

/* Judges @trial and takes it, unless it is less likely than what the fit has. */
static gboolean try_mixture(AditMixtureFit *fit, AditMixture *trial, const AditMixtureRows *rows,
                            const AditMixturePlan *plan, double *sums, const AditJob *job,
                            GError **error)
{
    g_autoptr(AditMixture) mixture = trial;
    const AditJob aside = adit_job_aside(job);
    /* Noted in every pass, so that Stop needs no pass of its own. */
    g_autofree gint32 *clusters = mixture ? adit_new(gint32, rows->table->rows, error) : NULL;
    if (!clusters || !adit_mixture_sum(mixture, rows, sums, clusters, &aside, error))
        return FALSE;
    const gsize length = mixture->k * mixture->width;
    const double likelihood = sums[length] / rows->weight;
    const gboolean first = !fit->mixture;
    /* A start knows nothing of the prior, which may cost it some likelihood. */
    const gboolean settling = fit->iterations == 0 && plan->prior == ADIT_PRIOR_BAYESIAN;
    if (!first && !settling) {
        fit->converged = !(likelihood - fit->log_likelihood > plan->tolerance);
        if (!(likelihood >= fit->log_likelihood))
            return TRUE;
    }
    fit->iterations += !first;
    fit->log_likelihood = likelihood;
    if (plan->prior == ADIT_PRIOR_BAYESIAN)
        fit->log_evidence = sums[length] + adit_mixture_occam_factor(mixture, sums);
    offer_steps(fit->mixture, mixture, likelihood, job);
    g_clear_pointer(&fit->mixture, adit_mixture_free);
    fit->mixture = g_steal_pointer(&mixture);
    g_free(fit->clusters);
    fit->clusters = g_steal_pointer(&clusters);
    return TRUE;
}

AditMixtureFit *adit_mixture_iterate(AditMixture *start, const AditMixtureRows *rows,
                                     const AditMixturePlan *plan, const AditJob *job,
                                     GError **error)
{
    g_autoptr(AditMixture) first = start;
    g_autofree double *sums = first ? adit_new(double, (first->k * first->width) + 1, error) : NULL;
    g_autoptr(AditMixtureFit) fit = g_new0(AditMixtureFit, 1);
    fit->log_evidence = NAN;
    if (!sums || !try_mixture(fit, g_steal_pointer(&first), rows, plan, sums, job, error))
        return NULL;
    while (!fit->converged && fit->iterations < plan->max_iterations) {
        AditMixture *next = adit_mixture_estimate(fit->mixture, sums, plan->prior, job, error);
        if (!try_mixture(fit, next, rows, plan, sums, job, error))
            return adit_job_keep_partial(job, error) ? g_steal_pointer(&fit) : NULL;
        adit_job_set_progress(job, fmax((double)fit->iterations / plan->max_iterations,
                                        fit->iterations / (fit->iterations + 30.0)));
    }
    return g_steal_pointer(&fit);
}

static guint count_starts(const AditMixtureRows *rows, guint k, const AditMixturePlan *plan)
{
    if (plan->restarts > 0)
        return plan->restarts;
    const double n =
        rows->layout->covariance == ADIT_COVARIANCE_FULL ? rows->layout->continuous : 0;
    const double work = (rows->layout->count + n * n / 4 + 8) * rows->table->rows * k;
    return k == 1 ? 1 : (guint)CLAMP(WORK_FOR_ALL_STARTS / work, 1, MOST_AUTOMATIC_STARTS);
}

static gboolean is_better(const AditMixtureFit *trial, const AditMixtureFit *best,
                          const AditMixturePlan *plan)
{
    if (plan->prior == ADIT_PRIOR_BAYESIAN)
        return trial->log_evidence > best->log_evidence + 0.01;
    return trial->log_likelihood > best->log_likelihood + 10 * plan->tolerance + 1e-9;
}

AditMixtureFit *adit_mixture_train(const AditMixtureRows *rows, guint k,
                                   const AditMixturePlan *plan, const AditJob *job, GError **error)
{
    const guint starts = count_starts(rows, k, plan);
    const AditJob aside = adit_job_aside(job);
    gint64 seed = plan->seed;
    AditRandom seeds = adit_random_seeded(seed);
    g_autoptr(AditMixtureFit) best = NULL;
    for (guint start = 0; start < starts && !(best && adit_job_kept_partial(job)); start++) {
        g_autoptr(AditSteps) steps = adit_steps_new_like(job->steps);
        AditJob part = adit_job_part(job, (double)start / starts, (start + 1.0) / starts);
        part.steps = steps;
        part.may_keep_partial = job->may_keep_partial && !best;
        g_autoptr(AditMixtureFit) trial =
            adit_mixture_iterate(adit_mixture_start(rows, plan->start, k, seed, &aside, error),
                                 rows, plan, &part, error);
        if (!trial)
            return best && adit_job_keep_partial(job, error) ? g_steal_pointer(&best) : NULL;
        if (!best || is_better(trial, best, plan)) {
            g_clear_pointer(&best, adit_mixture_fit_free);
            best = g_steal_pointer(&trial);
            adit_steps_swap(job->steps, steps);
        }
        seed = adit_random_integer(&seeds);
    }
    return g_steal_pointer(&best);
}

double adit_mixture_bic(const AditMixtureFit *fit, double total_weight)
{
    return adit_mixture_free_parameters(fit->mixture) * log(fmax(total_weight, 1)) -
           2 * total_weight * fit->log_likelihood;
}
