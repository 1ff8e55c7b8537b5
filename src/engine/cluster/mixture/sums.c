/* The pass that sums what the M step needs. */
#include "engine/cluster/mixture/pass.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    /* Two sums of this many lanes fit the registers of AVX2. */
    HALF_LANES = ADIT_LANES / 2,
    /* With fewer variables, leaving rows out of a covariance saves nothing. */
    PACKED_FROM = 6,
};

/* A row with a smaller share than this, for a component's weight, changes no covariance. */
static const double negligible_share = 1e-13;

/* Writes the block's memberships times its rows' weights, and adds up those and the likelihood. */
ADIT_VECTORISED static void share_block(const AditMixtureWorker *worker, gsize block,
                                        double *restrict shares, double *sums)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const double *restrict weights = adit_pass_block(pass, block, mixture->layout->count);
    if (pass->given) {
        const gint32 *clusters = pass->given + block * ADIT_LANES;
        memset(shares, 0, (gsize)mixture->k * ADIT_LANES * sizeof *shares);
        for (int lane = 0; lane < adit_pass_lanes(pass, block); lane++)
            if (clusters[lane] >= 0)
                shares[(gsize)clusters[lane] * ADIT_LANES + lane] = 1;
    } else {
        double log_densities[ADIT_LANES];
        adit_worker_weigh(worker, block, shares, log_densities);
        if (pass->outputs.clusters)
            adit_pass_write_clusters(pass, block, shares);
        ADIT_FOR_LANES (lane)
            log_densities[lane] *= weights[lane];
        sums[mixture->k * mixture->width] += adit_lanes_sum(log_densities);
    }
    for (gsize c = 0; c < mixture->k; c++, shares += ADIT_LANES) {
        ADIT_FOR_LANES (lane)
            shares[lane] *= weights[lane];
        sums[c * mixture->width] += adit_lanes_sum(shares);
    }
}

ADIT_INLINE double half_lanes_sum(const double *values)
{
    double sums[ADIT_STRIP];
    ADIT_SIMD for (int i = 0; i < ADIT_STRIP; i++) sums[i] = values[i] + values[i + ADIT_STRIP];
    return adit_strip_sum(sums);
}

/* Gaps from the component's own mean keep a tight cluster's variance exact, however far out. */
ADIT_INLINE void sum_moments(const AditMixtureWorker *worker, gsize first, gsize blocks, gsize v,
                             gsize c, const gboolean has_missing, double *sums)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const double mean = adit_component(mixture, c).means[v];
    const double *restrict values = adit_pass_block(pass, first, v);
    const double *restrict shares = worker->shares + c * ADIT_LANES;
    double known[HALF_LANES];
    ADIT_CLEAR_SUMS(known);
    double gaps[HALF_LANES];
    ADIT_CLEAR_SUMS(gaps);
    double squares[HALF_LANES];
    ADIT_CLEAR_SUMS(squares);
    for (gsize i = 0; i < blocks; i++) {
        ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += ADIT_STRIP)
        {
            ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++)
            {
                const gboolean absent = has_missing && isnan(values[strip + lane]);
                const double gap = absent ? 0 : values[strip + lane] - mean;
                const double pull = shares[strip + lane] * gap;
                known[strip % HALF_LANES + lane] += absent ? 0 : shares[strip + lane];
                gaps[strip % HALF_LANES + lane] += pull;
                squares[strip % HALF_LANES + lane] += pull * gap;
            }
        }
        values += pass->rows->block_size;
        shares += (gsize)mixture->k * ADIT_LANES;
    }
    const AditComponent summed = adit_component_of(mixture, sums, c);
    if (has_missing)
        summed.known[v] += half_lanes_sum(known);
    summed.means[v] += half_lanes_sum(gaps);
    if (v < mixture->layout->continuous)
        summed.variances[v] += half_lanes_sum(squares);
}

ADIT_VECTORISED_FUSED static void sum_independent(const AditMixtureWorker *worker, gsize first,
                                                  gsize blocks, double *sums)
{
    const AditMixture *mixture = worker->pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    for (gsize v = adit_mixture_is_full(mixture) ? layout->continuous : 0; v < layout->numeric;
         v++) {
        for (gsize c = 0; c < mixture->k; c++) {
            if (worker->pass->rows->has_missing)
                sum_moments(worker, first, blocks, v, c, TRUE, sums);
            else
                sum_moments(worker, first, blocks, v, c, FALSE, sums);
        }
    }
}

static void sum_labels(const AditMixtureWorker *worker, gsize block, const double *shares,
                       double *sums)
{
    const AditMixture *mixture = worker->pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    const double *slots = adit_pass_block(worker->pass, block, 0);
    double *counts = adit_component_of(mixture, sums, 0).shares;
    for (int lane = 0; layout->slots > 0 && lane < ADIT_LANES; lane++) {
        for (gsize c = 0; c < mixture->k; c++) {
            const double share = shares[c * ADIT_LANES + lane];
            /* Beside the prior's count, less than this is lost in rounding. */
            for (gsize v = layout->numeric; share > 1e-20 && v < layout->count; v++)
                counts[c * mixture->width + (gint32)slots[v * ADIT_LANES + lane]] += share;
        }
    }
}

/* Copies the @count rows that @members lists into consecutive blocks, and their @shares likewise.
 */
static void pack_rows(const AditMixtureWorker *worker, gsize first, const guint16 *members,
                      gsize count, double *shares)
{
    const gsize n = worker->pass->mixture->layout->continuous;
    for (gsize i = 0; i < (count + ADIT_LANES - 1) / ADIT_LANES * ADIT_LANES; i++) {
        const gsize member = members[MIN(i, count - 1)];
        const double *from =
            adit_pass_block(worker->pass, first + member / ADIT_LANES, 0) + member % ADIT_LANES;
        double *to = worker->packed + i / ADIT_LANES * n * ADIT_LANES + i % ADIT_LANES;
        ADIT_UNROLL for (gsize v = 0; v < n; v++) to[v * ADIT_LANES] = from[v * ADIT_LANES];
        shares[i] = i < count ? shares[member] : 0;
    }
}

ADIT_VECTORISED_FUSED static void sum_full(const AditMixtureWorker *worker, gsize first,
                                           gsize blocks, gsize c, double *sums)
{
    const AditMixturePass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const gsize n = mixture->layout->continuous;
    const AditComponent summed = adit_component_of(mixture, sums, c);
    const double least = negligible_share * *adit_component(mixture, c).weight *
                         pass->rows->weight / pass->rows->table->rows;
    _Alignas(64) double shares[ADIT_MIXTURE_BATCH * ADIT_LANES];
    guint16 members[ADIT_MIXTURE_BATCH * ADIT_LANES];
    gsize count = 0;
    for (gsize i = 0; i < blocks; i++)
        memcpy(shares + i * ADIT_LANES, worker->shares + (i * mixture->k + c) * ADIT_LANES,
               ADIT_LANES * sizeof *shares);
    for (gsize i = 0; n >= PACKED_FROM && i < blocks * ADIT_LANES; i++) {
        members[count] = i;
        count += shares[i] > least;
    }
    /* Packing a row costs about as much as this many products for each of its values. */
    const double packing = pass->precisions ? 1 : 12;
    const gboolean packed = n >= PACKED_FROM && count * (n + packing) < blocks * ADIT_LANES * n;
    if (packed) {
        pack_rows(worker, first, members, count, shares);
        blocks = (count + ADIT_LANES - 1) / ADIT_LANES;
    }
    for (gsize i = 0; i < blocks; i++) {
        double *restrict gaps = worker->gaps + i * n * ADIT_LANES;
        double *restrict roots = shares + i * ADIT_LANES;
        adit_worker_gaps(worker,
                         packed ? worker->packed + i * n * ADIT_LANES
                                : adit_pass_block(pass, first + i, 0),
                         c, gaps, NULL, roots, summed.variances);
        ADIT_FOR_LANES (lane)
            roots[lane] = sqrt(roots[lane]);
    }
    for (gsize v = 0; v < n; v++) {
        double totals[ADIT_LANES];
        ADIT_CLEAR_SUMS(totals);
        for (gsize i = 0; i < blocks; i++) {
            double *restrict gaps = worker->gaps + (i * n + v) * ADIT_LANES;
            ADIT_UNROLL ADIT_FOR_LANES (lane)
            {
                gaps[lane] *= shares[i * ADIT_LANES + lane];
                totals[lane] += gaps[lane] * shares[i * ADIT_LANES + lane];
            }
        }
        summed.means[v] += adit_lanes_sum(totals);
    }
    if (blocks > 0)
        adit_kernel_cross(worker->gaps, n, worker->gaps, n, blocks, TRUE, summed.variances);
}

static void sum_chunk(const AditMixturePass *pass, const AditChunk *chunk)
{
    const AditMixture *mixture = pass->mixture;
    g_auto(AditMixtureWorker) worker = {pass};
    if (!adit_worker_start(&worker, chunk->end - chunk->begin, chunk->error))
        return;
    for (gsize first = chunk->begin; first < chunk->end; first += ADIT_MIXTURE_BATCH) {
        const gsize blocks = MIN(ADIT_MIXTURE_BATCH, chunk->end - first);
        for (gsize i = 0; i < blocks && adit_job_check(pass->job, chunk->error); i++) {
            double *shares = worker.shares + i * mixture->k * ADIT_LANES;
            share_block(&worker, first + i, shares, chunk->sums);
            sum_labels(&worker, first + i, shares, chunk->sums);
        }
        if (*chunk->error)
            return;
        sum_independent(&worker, first, blocks, chunk->sums);
        for (gsize c = 0; adit_mixture_is_full(mixture) && c < mixture->k; c++) {
            if (!adit_job_check(pass->job, chunk->error))
                return;
            sum_full(&worker, first, blocks, c, chunk->sums);
        }
    }
}

static gboolean run_sums(AditMixturePass pass, double *sums, GError **error)
{
    const AditMixture *mixture = pass.mixture;
    const AditMixtureRows *rows = pass.rows;
    if (!adit_pass_run(pass, sum_chunk, sums, error))
        return FALSE;
    for (gsize c = 0; !rows->has_missing && c < mixture->k; c++) {
        const AditComponent summed = adit_component_of(mixture, sums, c);
        for (gsize v = 0; v < mixture->layout->numeric; v++)
            summed.known[v] = *summed.weight;
    }
    return TRUE;
}

gboolean adit_mixture_sum(const AditMixture *mixture, const AditMixtureRows *rows, double *sums,
                          gint32 *clusters, const AditJob *job, GError **error)
{
    return run_sums((AditMixturePass){mixture, rows, job, .outputs.clusters = clusters}, sums,
                    error);
}

gboolean adit_mixture_sum_clusters(const AditMixture *mixture, const AditMixtureRows *rows,
                                   const gint32 *clusters, double *sums, const AditJob *job,
                                   GError **error)
{
    return run_sums((AditMixturePass){mixture, rows, job, clusters}, sums, error);
}
