/* The parameters of a finite mixture, in a layout's coordinates, and their estimation from sums. */
#pragma once

#include "engine/cluster/mixture/layout.h"

/* One component's part of an array. Parameters and the sums that estimate them have one shape. */
typedef struct {
    double *weight;
    /* For each numeric variable. As a sum: the weighted gaps from the mean that the pass used. */
    double *means;
    /* Each continuous variable's variance, or the full matrix. As a sum: those gaps' products, in
     * the lower triangle. */
    double *variances;
    double *shares; /* of each slot */
    double *known;  /* sums only: the weight of each numeric variable's known values */
} AditComponent;

typedef enum {
    ADIT_PRIOR_LABELS,  /* one is added to each label's count */
    ADIT_PRIOR_SIZES,   /* and to each cluster's size */
    ADIT_PRIOR_BAYESIAN /* weak conjugate priors, centred on the data as a whole */
} AditMixturePrior;

typedef struct {
    AditMixtureLayout *layout;
    guint k;
    gsize width;        /* of one component */
    double *parameters; /* k × width */
    /* For the likelihood, in the same shape: the log weight with the normalising constants, log
     * rates for Poisson means, the inverse deviations or inverse Cholesky factor, log shares, and
     * in `known` each continuous variable's own constant. */
    double *prepared;
} AditMixture;

/* Equal components that each cover all of the data. */
AditMixture *adit_mixture_new(const AditMixtureLayout *layout, guint k, const AditJob *job,
                              GError **error);
void adit_mixture_free(AditMixture *mixture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMixture, adit_mixture_free)

static inline gboolean adit_mixture_is_full(const AditMixture *mixture)
{
    return mixture->layout->covariance == ADIT_COVARIANCE_FULL;
}

/* Component @c of @array, which holds the mixture's parameters, prepared values or sums. */
static inline AditComponent adit_component_of(const AditMixture *mixture, const double *array,
                                              gsize c)
{
    const AditMixtureLayout *layout = mixture->layout;
    double *first = (double *)array + c * mixture->width;
    double *known = first + mixture->width - layout->numeric;
    return (AditComponent){first, first + 1, first + 1 + layout->numeric, known - layout->slots,
                           known};
}

static inline AditComponent adit_component(const AditMixture *mixture, gsize c)
{
    return adit_component_of(mixture, mixture->parameters, c);
}

/* Where the variance of a continuous variable is kept. */
static inline double *adit_component_variance(const AditMixture *mixture, gsize c, gsize v)
{
    const gsize stride = adit_mixture_is_full(mixture) ? mixture->layout->continuous + 1 : 1;
    return adit_component(mixture, c).variances + v * stride;
}

/* Raises the variances to their floors and fills `prepared`; call it after changing parameters. */
gboolean adit_mixture_prepare(AditMixture *mixture, const AditJob *job, GError **error);

/* The M step: the mixture that @sums, from a pass of @former, make most probable. */
AditMixture *adit_mixture_estimate(const AditMixture *former, const double *sums,
                                   AditMixturePrior prior, const AditJob *job, GError **error);

/* Cheeseman and Stutz's ln p(D′) - ln p(D′ | θ), for the completed data D′ that @sums hold. Added
 * to the log-likelihood, it approximates the log evidence for this number of components. */
double adit_mixture_occam_factor(const AditMixture *mixture, const double *sums);

double adit_mixture_free_parameters(const AditMixture *mixture);

/* The covariance of two numeric variables' coordinates in component @c. */
double adit_mixture_covariance(const AditMixture *mixture, guint c, guint a, guint b);

/* The density of variable @v alone in component @c, at a @value in the data's units; for a count or
 * a label, its probability. */
double adit_mixture_marginal(const AditMixture *mixture, guint c, guint v, double value);

/* Writes, for each variable, the logarithm of its factor in component @c's density at a row; NAN if
 * the value is missing. With full covariance, a factor is the density given the values before it.
 */
gboolean adit_mixture_log_factors(const AditMixture *mixture, guint c, const AditTable *table,
                                  gsize row, double *factors, GError **error);
