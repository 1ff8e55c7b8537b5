#include "engine/filter/projection/hals.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/filter/projection/project.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

enum {
    MOST_SWEEPS = 2000,
    SWEEPS_BETWEEN_CHECKS = 16,
};

/* Adds each lane's free gradient to @slopes. */
ADIT_VECTORISED_FUSED static void sweep(double *restrict weights, const double *restrict products,
                                        const double *restrict gram, gsize count,
                                        double *restrict slopes)
{
    for (gsize part = 0; part < count; part++) {
        const double *row = gram + part * count;
        const double step = row[part] > 0 ? 1 / row[part] : 0;
        double gradient[ADIT_LANES];
        ADIT_FOR_LANES (lane)
            gradient[lane] = -products[part * ADIT_LANES + lane];
        for (gsize other = 0; other < count; other++)
            ADIT_FOR_LANES (lane)
                gradient[lane] += row[other] * weights[other * ADIT_LANES + lane];
        ADIT_FOR_LANES (lane) {
            const double weight = weights[part * ADIT_LANES + lane];
            const double moved = weight - gradient[lane] * step;
            const double downhill = gradient[lane] < 0 ? -gradient[lane] : 0;
            slopes[lane] += weight > 0 ? fabs(gradient[lane]) : downhill;
            weights[part * ADIT_LANES + lane] = moved > 0 ? moved : 0;
        }
    }
}

double adit_hals_sweep(double *weights, const double *products, const double *gram, gsize count)
{
    double slopes[ADIT_LANES] = {0};
    sweep(weights, products, gram, count, slopes);
    return adit_lanes_sum(slopes);
}

typedef struct {
    const GPtrArray *columns;
    const double *gram;
    const AditJob *job;
} Problem;

static gboolean converge(const Problem *problem, double *weights, const double *products,
                         GError **error)
{
    double first[ADIT_LANES] = {0};
    sweep(weights, products, problem->gram, problem->columns->len, first);
    for (int pass = 1, open = 1; open && pass < MOST_SWEEPS; pass++) {
        if (pass % SWEEPS_BETWEEN_CHECKS == 0 && !adit_job_check(problem->job, error))
            return FALSE;
        double slopes[ADIT_LANES] = {0};
        sweep(weights, products, problem->gram, problem->columns->len, slopes);
        open = 0;
        ADIT_FOR_LANES (lane)
            open |= slopes[lane] > 1e-8 * first[lane];
    }
    return TRUE;
}

static void solve_rows(const Problem *problem, const AditChunk *chunk)
{
    const gsize count = problem->columns->len;
    g_autofree double *scratch =
        adit_new(double, 2 * count * ADIT_LANES + ADIT_ALIGNMENT_SLACK, chunk->error);
    double *weights = adit_aligned(scratch);
    for (gsize begin = chunk->begin; scratch && begin < chunk->end; begin += ADIT_LANES) {
        double *products = weights + count * ADIT_LANES;
        const gsize bytes = MIN(ADIT_LANES, chunk->end - begin) * sizeof(double);
        memset(weights, 0, 2 * count * ADIT_LANES * sizeof *weights);
        for (gsize i = 0; i < count; i++)
            memcpy(products + i * ADIT_LANES, adit_scores(problem->columns, i) + begin, bytes);
        if (!converge(problem, weights, products, chunk->error))
            return;
        for (gsize i = 0; i < count; i++)
            memcpy(adit_scores(problem->columns, i) + begin, weights + i * ADIT_LANES, bytes);
    }
}

gboolean adit_hals_solve(AditMatrix parts, const GPtrArray *columns, const AditJob *job,
                         GError **error)
{
    g_autofree double *gram = adit_new(double, parts.rows *parts.rows, error);
    const Problem problem = {columns, gram, job};
    return gram && adit_gram(parts, gram, job, error) &&
           adit_parallel_for(job, ((const AditColumn *)columns->pdata[0])->length,
                             adit_chunk_size(10.0 * parts.rows * parts.rows, ADIT_LANES),
                             solve_rows, &problem, error);
}
