#include "engine/cluster/mixture/mixture.h"

#include "engine/base/memory.h"
#include "engine/math/algebra/factor.h"
#include "engine/math/algebra/matrix.h"
#include "engine/math/distributions/distributions.h"
#include "engine/math/elementary.h"

#include <math.h>
#include <string.h>

/* How many rows the Bayesian priors on a mean, a variance and a rate are worth. */
static const double prior_rows = 0.05;

/* Keeps an emptied component, and a count that was never seen, possible. */
static const double least_share = 1e-12;

/* A continuous variable in one component. */
typedef struct {
    double rows;
    double mean;
    double scatter;
} Moments;

static AditMixture *allocate(const AditMixtureLayout *layout, guint k, const AditJob *job,
                             GError **error)
{
    const gsize n = layout->continuous;
    g_autoptr(AditMixture) mixture = g_new0(AditMixture, 1);
    mixture->layout = adit_mixture_layout_ref(layout);
    mixture->k = k;
    mixture->width = 1 + 2 * (gsize)layout->numeric + (adit_mixture_is_full(mixture) ? n * n : n) +
                     layout->slots;
    /* Training holds three mixtures and a few arrays of sums. */
    if (!adit_job_afford(job, 80.0 * k * mixture->width, error))
        return NULL;
    mixture->parameters = adit_new(double, k * mixture->width, error);
    mixture->prepared = adit_new(double, k * mixture->width, error);
    return mixture->parameters && mixture->prepared ? g_steal_pointer(&mixture) : NULL;
}

AditMixture *adit_mixture_new(const AditMixtureLayout *layout, guint k, const AditJob *job,
                              GError **error)
{
    g_autoptr(AditMixture) mixture = allocate(layout, k, job, error);
    for (guint c = 0; mixture && c < k; c++) {
        const AditComponent component = adit_component(mixture, c);
        *component.weight = 1.0 / k;
        for (guint v = 0; v < layout->count; v++) {
            const AditVariable *variable = &layout->variables[v];
            if (v < layout->numeric)
                component.means[v] = variable->mean;
            if (v < layout->continuous)
                *adit_component_variance(mixture, c, v) = variable->variance;
            for (guint label = 0; label < variable->labels; label++)
                component.shares[variable->first_slot + label] = 1.0 / variable->labels;
        }
    }
    return mixture && adit_mixture_prepare(mixture, job, error) ? g_steal_pointer(&mixture) : NULL;
}

void adit_mixture_free(AditMixture *mixture)
{
    adit_mixture_layout_unref(mixture->layout);
    g_free(mixture->parameters);
    g_free(mixture->prepared);
    g_free(mixture);
}

/* The most likely covariance that is nowhere thinner than the floors: measured in floors, each
 * eigenvalue below 1 is raised to 1. @work holds a matrix. */
static gboolean floor_covariance(const AditMixtureLayout *layout, double *covariance, double *work,
                                 const AditJob *job, GError **error)
{
    const gsize n = layout->continuous;
    memcpy(work, covariance, n * n * sizeof *work);
    for (gsize i = 0; i < n; i++)
        work[i * n + i] -= layout->variables[i].least_variance;
    if (adit_cholesky(work, n, NULL))
        return TRUE;
    g_autofree double *eigenvalues = adit_new(double, 2 * n, error);
    if (!eigenvalues)
        return FALSE;
    double *floors = eigenvalues + n;
    for (gsize i = 0; i < n; i++)
        floors[i] = sqrt(layout->variables[i].least_variance);
    for (gsize i = 0; i < n; i++)
        for (gsize j = 0; j < n; j++)
            work[i * n + j] = covariance[i * n + j] / (floors[i] * floors[j]);
    if (!adit_symmetric_eigen(work, n, eigenvalues, job, error))
        return FALSE;
    for (gsize e = n; e-- > 0 && eigenvalues[e] < 1;) {
        double *direction = work + e * n;
        for (gsize i = 0; i < n; i++)
            direction[i] *= floors[i] * sqrt(1 - eigenvalues[e]);
        for (gsize i = 0; i < n; i++)
            for (gsize j = 0; j < n; j++)
                covariance[i * n + j] += direction[i] * direction[j];
    }
    return TRUE;
}

static gboolean prepare_full(const AditMixtureLayout *layout, AditComponent component,
                             AditComponent prepared, const AditJob *job, GError **error)
{
    const gsize n = layout->continuous;
    if (!adit_job_check(job, error) ||
        !floor_covariance(layout, component.variances, prepared.variances, job, error))
        return FALSE;
    memcpy(prepared.variances, component.variances, n * n * sizeof(double));
    if (!adit_cholesky(prepared.variances, n, error) ||
        !adit_invert_lower(prepared.variances, n, error))
        return FALSE;
    for (gsize v = 0; v < n; v++)
        *prepared.weight += log(prepared.variances[v * n + v]) - ADIT_LOG_TWO_PI / 2;
    return TRUE;
}

static void prepare_diagonal(const AditMixtureLayout *layout, AditComponent component,
                             AditComponent prepared)
{
    for (gsize v = 0; v < layout->continuous; v++) {
        component.variances[v] = fmax(component.variances[v], layout->variables[v].least_variance);
        prepared.variances[v] = 1 / sqrt(component.variances[v]);
        prepared.known[v] = log(prepared.variances[v]) - ADIT_LOG_TWO_PI / 2;
        *prepared.weight += prepared.known[v];
    }
}

gboolean adit_mixture_prepare(AditMixture *mixture, const AditJob *job, GError **error)
{
    const AditMixtureLayout *layout = mixture->layout;
    for (guint c = 0; c < mixture->k; c++) {
        const AditComponent component = adit_component(mixture, c);
        const AditComponent prepared = adit_component_of(mixture, mixture->prepared, c);
        *prepared.weight = log(fmax(*component.weight, least_share));
        if (!adit_mixture_is_full(mixture))
            prepare_diagonal(layout, component, prepared);
        else if (!prepare_full(layout, component, prepared, job, error))
            return FALSE;
        for (gsize v = layout->continuous; v < layout->numeric; v++) {
            component.means[v] = fmax(component.means[v], least_share);
            prepared.means[v] = log(component.means[v]);
        }
        /* The slot of a missing label has no share, and adds nothing. */
        for (gsize slot = 0; slot < layout->slots; slot++)
            prepared.shares[slot] = component.shares[slot] > 0 ? log(component.shares[slot]) : 0;
    }
    return TRUE;
}

static Moments moments(AditComponent former, AditComponent sums, gsize v)
{
    const double shift = sums.known[v] > 0 ? sums.means[v] / sums.known[v] : 0;
    return (Moments){sums.known[v], former.means[v] + shift,
                     fmax(sums.variances[v] - shift * sums.means[v], 0)};
}

/* The scatter with the prior's added. The prior's mean is 0, as is that of all coordinates. */
static double posterior_scatter(const AditVariable *variable, Moments seen)
{
    return prior_rows * fmax(variable->variance, variable->least_variance) + seen.scatter +
           prior_rows * seen.rows / (prior_rows + seen.rows) * seen.mean * seen.mean;
}

static void estimate_diagonal(const AditMixtureLayout *layout, AditComponent former,
                              AditComponent sums, AditMixturePrior prior, AditComponent next)
{
    Moments pooled = {0};
    for (gsize v = 0; v < layout->continuous; v++) {
        const Moments seen = moments(former, sums, v);
        pooled.rows += seen.rows;
        pooled.scatter += seen.scatter;
        if (prior == ADIT_PRIOR_BAYESIAN) {
            next.means[v] = seen.mean * seen.rows / (seen.rows + prior_rows);
            next.variances[v] =
                posterior_scatter(&layout->variables[v], seen) / (seen.rows + prior_rows);
        } else if (seen.rows > least_share) {
            next.means[v] = seen.mean;
            next.variances[v] = seen.scatter / seen.rows;
        }
    }
    if (layout->covariance == ADIT_COVARIANCE_SPHERICAL && pooled.rows > least_share)
        for (gsize v = 0; v < layout->continuous; v++)
            next.variances[v] = pooled.scatter / pooled.rows;
}

static void estimate_full(gsize n, AditComponent sums, AditComponent next)
{
    const double rows = *sums.weight;
    if (!(rows > least_share))
        return;
    for (gsize i = 0; i < n; i++) {
        next.means[i] += sums.means[i] / rows;
        for (gsize j = 0; j <= i; j++)
            next.variances[i * n + j] =
                (sums.variances[i * n + j] - sums.means[i] * sums.means[j] / rows) / rows;
    }
    adit_mirror_lower(next.variances, n);
}

static double sum_of(const double *values, gsize count)
{
    double sum = 0;
    for (gsize i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

static void estimate_discrete(const AditMixtureLayout *layout, AditComponent sums,
                              AditMixturePrior prior, AditComponent next)
{
    const double extra_rows = prior == ADIT_PRIOR_BAYESIAN ? prior_rows : 0;
    for (gsize v = layout->continuous; v < layout->numeric; v++)
        if (sums.known[v] + extra_rows > least_share)
            next.means[v] +=
                (sums.means[v] + extra_rows * (layout->variables[v].mean - next.means[v])) /
                (sums.known[v] + extra_rows);
    for (gsize v = layout->numeric; v < layout->count; v++) {
        const AditVariable *variable = &layout->variables[v];
        const double *counts = sums.shares + variable->first_slot;
        const double extra = prior == ADIT_PRIOR_BAYESIAN ? 1.0 / variable->labels : 1;
        const double total = sum_of(counts, variable->labels) + extra * variable->labels;
        for (guint label = 0; label < variable->labels; label++)
            next.shares[variable->first_slot + label] = (counts[label] + extra) / total;
    }
}

AditMixture *adit_mixture_estimate(const AditMixture *former, const double *sums,
                                   AditMixturePrior prior, const AditJob *job, GError **error)
{
    const AditMixtureLayout *layout = former->layout;
    const guint k = former->k;
    g_autoptr(AditMixture) next = allocate(layout, k, job, error);
    if (!next)
        return NULL;
    memcpy(next->parameters, former->parameters, k * former->width * sizeof(double));
    const double extra = prior == ADIT_PRIOR_BAYESIAN ? 1.0 / k : prior == ADIT_PRIOR_SIZES;
    double total = 0;
    for (guint c = 0; c < k; c++)
        total += *adit_component_of(former, sums, c).weight + extra;
    for (guint c = 0; c < k; c++) {
        const AditComponent summed = adit_component_of(former, sums, c);
        const AditComponent component = adit_component(next, c);
        *component.weight = total > 0 ? (*summed.weight + extra) / total : 1.0 / k;
        if (adit_mixture_is_full(next))
            estimate_full(layout->continuous, summed, component);
        else
            estimate_diagonal(layout, adit_component(former, c), summed, prior, component);
        estimate_discrete(layout, summed, prior, component);
    }
    return adit_mixture_prepare(next, job, error) ? g_steal_pointer(&next) : NULL;
}

/* For @count counts and their shares, @stride apart, under a Dirichlet prior worth one row. */
static double categorical_occam(const double *counts, const double *shares, gsize count,
                                gsize stride)
{
    double total = 0;
    double factor = 0;
    for (gsize i = 0; i < count * stride; i += stride) {
        total += counts[i];
        factor += adit_log_gamma(counts[i] + 1.0 / count) - adit_log_gamma(1.0 / count) -
                  counts[i] * log(shares[i]);
    }
    return factor - adit_log_gamma(total + 1);
}

static double normal_occam(const AditVariable *variable, Moments seen, double mean, double variance)
{
    seen.scatter = fmax(seen.scatter, seen.rows * variable->least_variance);
    const double before = prior_rows / 2;
    const double after = before + seen.rows / 2;
    const double evidence = adit_log_gamma(after) - adit_log_gamma(before) +
                            before * log(posterior_scatter(variable, (Moments){0}) / 2) -
                            after * log(posterior_scatter(variable, seen) / 2) +
                            log(before / after) / 2;
    const double squares = seen.scatter + seen.rows * pow(seen.mean - mean, 2);
    return evidence + (seen.rows * log(variance) + squares / variance) / 2;
}

static double poisson_occam(const AditVariable *variable, double rows, double gaps, double rate)
{
    const double shape = prior_rows * fmax(variable->mean, least_share);
    const double events = fmax(gaps + rows * rate, 0);
    const double evidence = adit_log_gamma(shape + events) - adit_log_gamma(shape) +
                            shape * log(prior_rows) - (shape + events) * log(prior_rows + rows);
    return evidence - (events * log(rate) - rows * rate);
}

double adit_mixture_occam_factor(const AditMixture *mixture, const double *sums)
{
    const AditMixtureLayout *layout = mixture->layout;
    g_assert(layout->covariance == ADIT_COVARIANCE_DIAGONAL);
    double factor = categorical_occam(sums, mixture->parameters, mixture->k, mixture->width);
    for (guint c = 0; c < mixture->k; c++) {
        const AditComponent component = adit_component(mixture, c);
        const AditComponent summed = adit_component_of(mixture, sums, c);
        for (guint v = 0; v < layout->count; v++) {
            const AditVariable *variable = &layout->variables[v];
            if (v < layout->continuous)
                factor += normal_occam(variable, moments(component, summed, v), component.means[v],
                                       component.variances[v]);
            else if (v < layout->numeric)
                factor +=
                    poisson_occam(variable, summed.known[v], summed.means[v], component.means[v]);
            else
                factor +=
                    categorical_occam(summed.shares + variable->first_slot,
                                      component.shares + variable->first_slot, variable->labels, 1);
        }
    }
    return factor;
}

double adit_mixture_free_parameters(const AditMixture *mixture)
{
    const AditMixtureLayout *layout = mixture->layout;
    const double n = layout->continuous;
    const double spreads[] = {[ADIT_COVARIANCE_DIAGONAL] = n,
                              [ADIT_COVARIANCE_FULL] = n * (n + 1) / 2,
                              [ADIT_COVARIANCE_SPHERICAL] = 1};
    const double shares = layout->slots - 2.0 * (layout->count - layout->numeric);
    return mixture->k * (1 + layout->numeric + spreads[layout->covariance] + shares) - 1;
}

double adit_mixture_covariance(const AditMixture *mixture, guint c, guint a, guint b)
{
    const gsize n = mixture->layout->continuous;
    const AditComponent component = adit_component(mixture, c);
    if (a < n && b < n && adit_mixture_is_full(mixture))
        return component.variances[a * n + b];
    if (a != b)
        return 0;
    return a < n ? component.variances[a] : component.means[a];
}

static double log_normal_density(double gap, double variance)
{
    return -(gap * gap / variance + log(variance) + ADIT_LOG_TWO_PI) / 2;
}

/* NAN for a value that is missing, or that the variable cannot take. */
static double log_marginal(const AditMixture *mixture, guint c, guint v, double value)
{
    const AditVariable *variable = &mixture->layout->variables[v];
    const AditComponent component = adit_component(mixture, c);
    const double coordinate = adit_variable_encode(variable, value);
    if (isnan(coordinate))
        return NAN;
    if (variable->labels)
        return log(component.shares[variable->first_slot + (gsize)value]);
    const double factor = adit_variable_log_factor(variable, value);
    const double mean = component.means[v];
    if (variable->kind == ADIT_VARIABLE_POISSON)
        return factor + value * log(mean) - mean;
    return factor +
           log_normal_density(coordinate - mean, adit_mixture_covariance(mixture, c, v, v));
}

double adit_mixture_marginal(const AditMixture *mixture, guint c, guint v, double value)
{
    const double logarithm = log_marginal(mixture, c, v, value);
    return isnan(logarithm) ? 0 : exp(logarithm);
}

gboolean adit_mixture_log_factors(const AditMixture *mixture, guint c, const AditTable *table,
                                  gsize row, double *factors, GError **error)
{
    const AditMixtureLayout *layout = mixture->layout;
    const gsize n = adit_mixture_is_full(mixture) ? layout->continuous : 0;
    g_autofree double *means = adit_new(double, n + n * n, error);
    if (!means)
        return FALSE;
    double *covariance = means + n;
    memcpy(means, adit_component(mixture, c).means, n * sizeof *means);
    memcpy(covariance, adit_component(mixture, c).variances, n * n * sizeof *covariance);
    for (gsize v = 0; v < layout->count; v++) {
        const AditVariable *variable = &layout->variables[v];
        const double value = adit_table_value(table, row, variable->column);
        factors[v] = log_marginal(mixture, c, v, value);
        if (v >= n || isnan(factors[v]))
            continue;
        const double *own = covariance + v * n;
        const double gap = adit_variable_encode(variable, value) - means[v];
        factors[v] = adit_variable_log_factor(variable, value) + log_normal_density(gap, own[v]);
        for (gsize later = v + 1; later < n; later++) {
            const double slope = own[later] / own[v];
            means[later] += slope * gap;
            for (gsize other = later; other < n; other++)
                covariance[later * n + other] -= slope * own[other];
        }
    }
    return TRUE;
}
