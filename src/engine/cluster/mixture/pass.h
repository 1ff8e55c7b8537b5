/* What the passes of expectation.h share: working out the memberships of a block of rows. */
#pragma once

#include "engine/base/parallel.h"
#include "engine/cluster/mixture/expectation.h"
#include "engine/math/kernels.h"

/* Sums stay in registers over this many blocks. */
#define ADIT_MIXTURE_BATCH 8

typedef struct {
    const AditMixture *mixture;
    const AditMixtureRows *rows;
    const AditJob *job;
    const gint32 *given;
    AditMixtureOutputs outputs;
    double *precisions; /* each component's inverse covariance, if full and values are missing */
} AditMixturePass;

/* One thread's scratch space. */
typedef struct {
    const AditMixturePass *pass;
    double *shares; /* ADIT_MIXTURE_BATCH blocks of k rows */
    double *gaps; /* full covariance only: ADIT_MIXTURE_BATCH blocks of the continuous variables */
    double *packed;  /* the same, of the rows that have a share in one component */
    double *inverse; /* a matrix over one row's missing variables */
    double *pulls;
    double *expected; /* a block of the numeric variables, when filling */
    guint *missing;
    double *allocation;
} AditMixtureWorker;

/* Makes room in a worker whose `pass` is set, for a chunk of @blocks. */
gboolean adit_worker_start(AditMixtureWorker *worker, gsize blocks, GError **error);
void adit_worker_clear(AditMixtureWorker *worker);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditMixtureWorker, adit_worker_clear)

static inline const double *adit_pass_block(const AditMixturePass *pass, gsize block,
                                            gsize variable)
{
    return pass->rows->values + block * pass->rows->block_size + variable * ADIT_LANES;
}

static inline int adit_pass_lanes(const AditMixturePass *pass, gsize block)
{
    return MIN(ADIT_LANES, pass->rows->table->rows - block * ADIT_LANES);
}

/* Writes a block's gaps from the component's mean, completed as above. Either @scores takes the
 * corrections, or @products takes the covariances by @shares, or neither is given. */
void adit_worker_gaps(const AditMixtureWorker *worker, const double *restrict values, gsize c,
                      double *restrict gaps, double *scores, const double *shares,
                      double *products);

/* Writes the block's memberships, k rows of lanes, and its log densities. */
void adit_worker_weigh(const AditMixtureWorker *worker, gsize block, double *restrict shares,
                       double *restrict log_densities);

ADIT_INLINE void adit_pass_write_clusters(const AditMixturePass *pass, gsize block,
                                          const double *restrict shares)
{
    double largest[ADIT_LANES];
    ADIT_CLEAR_SUMS(largest);
    double likeliest[ADIT_LANES];
    ADIT_CLEAR_SUMS(likeliest);
    const double *end = shares + (gsize)pass->mixture->k * ADIT_LANES;
    for (const double *row = shares; row < end; row += ADIT_LANES)
        ADIT_SIMD ADIT_FOR_LANES (lane) largest[lane] = MAX(row[lane], largest[lane]);
    /* Counts the shares before the largest; a choice would become a branch around a masked store.
     */
    for (const double *row = shares; row < end; row += ADIT_LANES) {
        ADIT_SIMD ADIT_FOR_LANES (lane)
        {
            const double before = row[lane] < largest[lane] ? 1 : 0;
            likeliest[lane] += before;
            largest[lane] = MIN(largest[lane], 1e300 * before);
        }
    }
    const int lanes = adit_pass_lanes(pass, block);
    for (int lane = 0; lane < lanes; lane++)
        pass->outputs.clusters[block * ADIT_LANES + lane] = (gint32)likeliest[lane];
}

typedef void (*AditPassBody)(const AditMixturePass *pass, const AditChunk *chunk);

/* Calls @body for chunks of blocks. Unless @sums is NULL, they add to those of adit_mixture_sum().
 */
gboolean adit_pass_run(AditMixturePass pass, AditPassBody body, double *sums, GError **error);
