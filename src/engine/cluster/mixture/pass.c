#include "engine/cluster/mixture/pass.h"

#include "engine/base/memory.h"
#include "engine/math/algebra/matrix.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"

#include <math.h>

void adit_worker_clear(AditMixtureWorker *worker)
{
    g_free(worker->allocation);
    g_free(worker->missing);
}

gboolean adit_worker_start(AditMixtureWorker *worker, gsize blocks, GError **error)
{
    const AditMixture *mixture = worker->pass->mixture;
    const gsize n = adit_mixture_is_full(mixture) ? mixture->layout->continuous : 0;
    const gsize lanes = MIN(blocks, ADIT_MIXTURE_BATCH) * ADIT_LANES;
    const gsize filled = worker->pass->outputs.fillings ? mixture->layout->numeric : 0;
    const gsize size = lanes * (mixture->k + 2 * n + filled) + n * n + n;
    worker->allocation = adit_new(double, size + ADIT_ALIGNMENT_SLACK, error);
    worker->missing = adit_new(guint, n, error);
    if (!worker->allocation || !worker->missing)
        return FALSE;
    worker->shares = adit_aligned(worker->allocation);
    worker->gaps = worker->shares + lanes * mixture->k;
    worker->packed = worker->gaps + lanes * n;
    worker->inverse = worker->packed + lanes * n;
    worker->pulls = worker->inverse + n * n;
    worker->expected = worker->pulls + n;
    return TRUE;
}

/* Gauss-Jordan in place, for matrices too small to be worth a library call. Returns the logarithm
 * of the determinant. */
ADIT_INLINE double invert_positive(double *matrix, gsize size)
{
    double log_determinant = 0;
    for (gsize p = 0; p < size; p++) {
        double *pivot_row = matrix + p * size;
        const double pivot = MAX(pivot_row[p], 1e-100);
        log_determinant += adit_log(pivot);
        pivot_row[p] = 1;
        for (gsize j = 0; j < size; j++)
            pivot_row[j] /= pivot;
        for (double *row = matrix; row < matrix + size * size; row += size) {
            if (row == pivot_row)
                continue;
            const double factor = row[p];
            row[p] = 0;
            for (gsize j = 0; j < size; j++)
                row[j] -= factor * pivot_row[j];
        }
    }
    return log_determinant;
}

/* Replaces one row's missing gaps with their expectations given the others, and adds @share of
 * their remaining covariance to @products unless that is NULL. Returns what turns the log density
 * of the completed row into that of its known values. */
ADIT_INLINE double complete_row(const AditMixtureWorker *worker, const double *precision, gsize n,
                                double *gaps, double share, double *products)
{
    guint *missing = worker->missing;
    gsize count = 0;
    for (gsize v = 0; v < n; v++) {
        missing[count] = v;
        count += isnan(gaps[v * ADIT_LANES]) != 0;
    }
    for (gsize i = 0; i < count; i++)
        gaps[(gsize)missing[i] * ADIT_LANES] = 0;
    for (gsize i = 0; i < count; i++) {
        const double *row = precision + missing[i] * n;
        double pull = 0;
        for (gsize v = 0; v < n; v++)
            pull += row[v] * gaps[v * ADIT_LANES];
        worker->pulls[i] = pull;
        for (gsize j = 0; j < count; j++)
            worker->inverse[i * count + j] = row[missing[j]];
    }
    const double log_determinant = invert_positive(worker->inverse, count);
    for (gsize i = 0; i < count; i++) {
        for (gsize j = 0; j < count; j++)
            gaps[(gsize)missing[i] * ADIT_LANES] -=
                worker->inverse[i * count + j] * worker->pulls[j];
        for (gsize j = 0; products && j <= i; j++)
            products[missing[i] * n + missing[j]] += share * worker->inverse[i * count + j];
    }
    return (count * ADIT_LOG_TWO_PI - log_determinant) / 2;
}

ADIT_VECTORISED void adit_worker_gaps(const AditMixtureWorker *worker,
                                      const double *restrict values, gsize c, double *restrict gaps,
                                      double *scores, const double *shares, double *products)
{
    const AditMixturePass *pass = worker->pass;
    const gsize n = pass->mixture->layout->continuous;
    const double *means = adit_component(pass->mixture, c).means;
    for (gsize v = 0; v < n; v++) {
        const double mean = means[v];
        ADIT_SIMD ADIT_FOR_LANES (lane) gaps[v * ADIT_LANES + lane] =
            values[v * ADIT_LANES + lane] - mean;
    }
    if (!pass->precisions)
        return;
    double any[ADIT_LANES];
    ADIT_CLEAR_SUMS(any);
    for (gsize v = 0; v < n; v++)
        ADIT_FOR_LANES (lane)
            any[lane] += values[v * ADIT_LANES + lane];
    ADIT_FOR_LANES (lane) {
        if (!isnan(any[lane]))
            continue;
        const double correction = complete_row(worker, pass->precisions + c * n * n, n, gaps + lane,
                                               shares ? shares[lane] : 0, products);
        if (scores)
            scores[lane] += correction;
    }
}

ADIT_INLINE void diagonal_squares(const double *restrict values, gsize n, const double *means,
                                  AditComponent prepared, const gboolean has_missing,
                                  double *restrict squares)
{
    double sums[ADIT_LANES];
    ADIT_CLEAR_SUMS(sums);
    for (gsize v = 0; v < n; v++, values += ADIT_LANES) {
        const double mean = means[v];
        const double scale = prepared.variances[v];
        const double absent = 2 * prepared.known[v];
        ADIT_UNROLL ADIT_FOR_LANES (lane)
        {
            const double z = (values[lane] - mean) * scale;
            sums[lane] += has_missing && isnan(z) ? absent : z * z;
        }
    }
    ADIT_FOR_LANES (lane)
        squares[lane] = sums[lane];
}

ADIT_INLINE void add_discrete_scores(const AditMixturePass *pass, gsize block,
                                     double *restrict scores)
{
    const AditMixture *mixture = pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    for (gsize v = layout->continuous; v < layout->numeric; v++) {
        const double *restrict counts = adit_pass_block(pass, block, v);
        for (gsize c = 0; c < mixture->k; c++) {
            const double rate = adit_component(mixture, c).means[v];
            const double log_rate = adit_component_of(mixture, mixture->prepared, c).means[v];
            ADIT_FOR_LANES (lane)
                scores[c * ADIT_LANES + lane] +=
                    isnan(counts[lane]) ? 0 : counts[lane] * log_rate - rate;
        }
    }
    for (gsize v = layout->numeric; v < layout->count; v++) {
        gint32 slots[ADIT_LANES];
        ADIT_FOR_LANES (lane)
            slots[lane] = (gint32)adit_pass_block(pass, block, v)[lane];
        for (gsize c = 0; c < mixture->k; c++) {
            const double *log_shares = adit_component_of(mixture, mixture->prepared, c).shares;
            ADIT_SIMD ADIT_FOR_LANES (lane) scores[c * ADIT_LANES + lane] +=
                log_shares[slots[lane]];
        }
    }
}

ADIT_VECTORISED_FUSED void adit_worker_weigh(const AditMixtureWorker *worker, gsize block,
                                             double *restrict shares,
                                             double *restrict log_densities)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const gsize n = mixture->layout->continuous;
    for (gsize c = 0; c < mixture->k; c++) {
        const AditComponent prepared = adit_component_of(mixture, mixture->prepared, c);
        const double *means = adit_component(mixture, c).means;
        double *scores = shares + c * ADIT_LANES;
        _Alignas(64) double squares[ADIT_LANES];
        ADIT_FOR_LANES (lane)
            scores[lane] = *prepared.weight;
        if (adit_mixture_is_full(mixture)) {
            ADIT_CLEAR_SUMS(squares);
            adit_worker_gaps(worker, adit_pass_block(pass, block, 0), c, worker->gaps, scores, NULL,
                             NULL);
            adit_kernel_triangular_squares(worker->gaps, n, prepared.variances, squares);
        } else if (pass->rows->has_missing) {
            diagonal_squares(adit_pass_block(pass, block, 0), n, means, prepared, TRUE, squares);
        } else {
            diagonal_squares(adit_pass_block(pass, block, 0), n, means, prepared, FALSE, squares);
        }
        ADIT_FOR_LANES (lane)
            scores[lane] -= squares[lane] / 2;
    }
    add_discrete_scores(pass, block, shares);
    adit_kernel_softmax(shares, mixture->k, log_densities);
    const double *factors = adit_pass_block(pass, block, mixture->layout->count + 1);
    ADIT_FOR_LANES (lane)
        log_densities[lane] += factors[lane];
}

gboolean adit_pass_run(AditMixturePass pass, AditPassBody body, double *sums, GError **error)
{
    const AditMixture *mixture = pass.mixture;
    const gsize n = adit_mixture_is_full(mixture) ? mixture->layout->continuous : 0;
    g_autofree double *precisions = NULL;
    if (n > 0 && pass.rows->has_missing &&
        !(pass.precisions = precisions = adit_new(double, mixture->k *n *n, error)))
        return FALSE;
    for (gsize c = 0; precisions && c < mixture->k; c++) {
        const double *factor = adit_component_of(mixture, mixture->prepared, c).variances;
        if (!adit_gram(adit_transposed(adit_matrix(factor, n, n)), precisions + c * n * n, pass.job,
                       error))
            return FALSE;
    }
    const double work = 4.0 * mixture->k * (mixture->layout->count + 8);
    const gsize chunk_size = adit_chunk_size(work, ADIT_MIXTURE_BATCH);
    if (!sums)
        return adit_parallel_for(pass.job, pass.rows->blocks, chunk_size, body, &pass, error);
    return adit_parallel_sum(pass.job, pass.rows->blocks, chunk_size, body, &pass, sums,
                             mixture->k * mixture->width + 1, error);
}
