/* The EM iteration (Dempster, Laird and Rubin 1977), from one start or the best of several. */
#pragma once

#include "engine/cluster/mixture/starts.h"

typedef struct {
    AditMixturePrior prior;
    AditMixtureStart start;
    guint restarts; /* 0 is automatic */
    guint max_iterations;
    double tolerance; /* of the mean log-likelihood's gain */
    gint64 seed;
} AditMixturePlan;

typedef struct {
    AditMixture *mixture;
    double log_likelihood; /* the mean of a row */
    double log_evidence;   /* Cheeseman and Stutz's, under the Bayesian prior; else NAN */
    guint iterations;
    gboolean converged;
    gint32 *clusters; /* of the rows that it was fitted to; may be NULL */
} AditMixtureFit;

void adit_mixture_fit_free(AditMixtureFit *fit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMixtureFit, adit_mixture_fit_free)

/* Reads restarts, max-iterations, tolerance and seed. */
AditMixturePlan adit_mixture_plan(const AditSettings *settings, AditMixturePrior prior,
                                  AditMixtureStart start, const AditJob *job);

/* Takes @start, which may be NULL because making it failed. The likelihood never falls: a step that
 * would lower it ends the iteration. Each step offered to the job holds the parameters that
 * share the rows, then the latest ones; they differ after an M step. */
AditMixtureFit *adit_mixture_iterate(AditMixture *start, const AditMixtureRows *rows,
                                     const AditMixturePlan *plan, const AditJob *job,
                                     GError **error);

AditMixtureFit *adit_mixture_train(const AditMixtureRows *rows, guint k,
                                   const AditMixturePlan *plan, const AditJob *job, GError **error);

/* Schwarz's criterion, for rows of this total weight. Lower is better. */
double adit_mixture_bic(const AditMixtureFit *fit, double total_weight);
