/* The E step: one pass of a mixture over some rows. A missing value is left out of the likelihood.
 */
#pragma once

#include "engine/cluster/mixture/mixture.h"

/* Sets @sums, k × width values and then the total weighted log-likelihood. Writes each row's
 * likeliest cluster to @clusters, unless that is NULL. */
gboolean adit_mixture_sum(const AditMixture *mixture, const AditMixtureRows *rows, double *sums,
                          gint32 *clusters, const AditJob *job, GError **error);

/* The sums when each row counts wholly for its own cluster, and noise for none. The log-likelihood
 * is left 0. */
gboolean adit_mixture_sum_clusters(const AditMixture *mixture, const AditMixtureRows *rows,
                                   const gint32 *clusters, double *sums, const AditJob *job,
                                   GError **error);

/* What to write for each row; any may be NULL. */
typedef struct {
    double *memberships;
    gint32 *clusters;
    double *log_densities;
    /* A column, or NULL, for each variable. Its missing cells get the value that the row's other
     * values make expected, or the most probable label. */
    double *const *fillings;
} AditMixtureOutputs;

gboolean adit_mixture_apply(const AditMixture *mixture, const AditMixtureRows *rows,
                            AditMixtureOutputs outputs, const AditJob *job, GError **error);
