#include "engine/distance/neighbours/sieve.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/distance/nearest.h"
#include "engine/math/kernels.h"

#include <math.h>

enum {
    ROWS_PER_PASS = 96,
    PASSES_PER_POLL = 32,
    /* Labels past this many share slots, which can only lower a bound. */
    MAX_SLOTS = 8,
};

/* Beyond this a squared norm may overflow. */
#define LARGEST_NORM 1e30

/* Points are embedded so that |a|² + |b|² - 2 a · b is at most their cost. */
struct AditSieve {
    const AditPoints *points;
    gsize width;
    double *origin;
    float *vectors; /* row by row, times -2 */
    float *floors;  /* each row's share of a lower bound */
    float *slacks;  /* what turns that share into one of an upper bound */
};

typedef struct {
    float floor;
    float slack;
} Share;

gboolean adit_sieve_suits(const AditPoints *points)
{
    const AditSpace *space = points->space;
    return !points->sparse && space->metric != ADIT_CITY_BLOCK &&
           space->missing != ADIT_MISSING_SKIP;
}

/* Writes @factor times the embedding to the zeroed @vector. A label is a corner of a simplex. A
 * missing number sits in the middle of the range, and at least half the range away from it. */
static Share embed(const AditSieve *sieve, const double *point, gsize point_stride, double factor,
                   float *vector, gsize stride)
{
    const AditSpace *space = sieve->points->space;
    double norm = 0;
    gboolean tight = TRUE;
    gsize slot = 0;
    for (gsize d = 0; d < space->dimensions; d++) {
        const AditDimension *scale = &space->dimension[d];
        double value = point[d * point_stride];
        if (scale->labels) {
            if (!isnan(value))
                vector[(slot + (gsize)value % MAX_SLOTS) * stride] =
                    (float)(factor * sqrt(scale->mismatch / 2));
            norm += scale->mismatch / 2;
            tight &= scale->labels <= MAX_SLOTS;
            slot += MIN(scale->labels, MAX_SLOTS);
            continue;
        }
        if (isnan(value)) {
            const double half_range = (scale->high - scale->low) / 2;
            value = scale->low + half_range;
            norm += half_range * half_range;
            tight = FALSE;
        }
        value -= sieve->origin[d];
        norm += value * value;
        vector[slot++ * stride] = norm < LARGEST_NORM ? (float)(factor * value) : 0;
    }
    if (!(norm < LARGEST_NORM))
        return (Share){-INFINITY, INFINITY};
    const float margin = adit_screen_margin(sieve->width, (float)norm, 0);
    return (Share){(float)norm - margin, tight ? 2 * margin : INFINITY};
}

static void embed_rows(const AditSieve *sieve, const AditChunk *chunk)
{
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        const double *point = adit_points_block(sieve->points, row / ADIT_LANES) + row % ADIT_LANES;
        const Share share =
            embed(sieve, point, ADIT_LANES, -2, sieve->vectors + row * sieve->width, 1);
        sieve->floors[row] = share.floor;
        sieve->slacks[row] = share.slack;
    }
}

AditSieve *adit_sieve_new(const AditPoints *points, const AditJob *job, GError **error)
{
    const AditSpace *space = points->space;
    g_autoptr(AditSieve) sieve = g_new0(AditSieve, 1);
    sieve->points = points;
    for (guint d = 0; d < space->dimensions; d++)
        sieve->width += CLAMP(space->dimension[d].labels, 1, MAX_SLOTS);
    sieve->origin = adit_new(double, space->dimensions, error);
    sieve->vectors = adit_new(float, points->count * sieve->width, error);
    sieve->floors = adit_new(float, points->count, error);
    sieve->slacks = adit_new(float, points->count, error);
    if (!sieve->origin || !sieve->vectors || !sieve->floors || !sieve->slacks)
        return NULL;
    for (guint d = 0; d < space->dimensions; d++)
        sieve->origin[d] = space->dimension[d].fill;
    adit_space_finish_point(space, sieve->origin, 1);
    if (!adit_parallel_for(job, points->count, adit_chunk_size(8.0 * sieve->width, ADIT_LANES),
                           embed_rows, sieve, error))
        return NULL;
    return g_steal_pointer(&sieve);
}

void adit_sieve_free(AditSieve *sieve)
{
    g_free(sieve->origin);
    g_free(sieve->vectors);
    g_free(sieve->floors);
    g_free(sieve->slacks);
    g_free(sieve);
}

/* Up to ADIT_LANES queries. */
typedef struct {
    float limits[ADIT_LANES]; /* a row whose product is larger is no neighbour */
    Share shares[ADIT_LANES];
    AditGatherer *gatherers;
    guint32 used; /* a bit for each lane */
    float *block;
} Batch;

static void update_limit(Batch *batch, int lane)
{
    const double limit = batch->gatherers[lane].bound - (double)batch->shares[lane].floor;
    batch->limits[lane] = limit < LARGEST_NORM ? (float)(limit + fabs(limit) * 0x1p-22) : INFINITY;
}

ADIT_INLINE guint32 lanes_within(const Batch *batch, const float *products)
{
    guint32 lanes = 0;
    ADIT_FOR_LANES (lane)
        lanes |= (guint32)(products[lane] <= batch->limits[lane]) << lane;
    return lanes & batch->used;
}

/* Goes through the products of a pass in groups, and looks closer only where a lane has a hit. */
ADIT_VECTORISED static void sift(const AditSieve *sieve, Batch *batch, const float *products,
                                 gsize first, gsize count)
{
    enum {
        GROUP = 16
    };
    for (gsize begin = 0; begin < count; begin += GROUP) {
        const float *group = products + begin * ADIT_LANES;
        float least[ADIT_LANES];
        ADIT_SIMD ADIT_FOR_LANES (lane)
        {
            float value = group[lane];
            _Pragma("GCC unroll 16") for (int i = 1; i < GROUP; i++) value =
                MIN(value, group[i * ADIT_LANES + lane]);
            least[lane] = value;
        }
        for (guint32 lanes = lanes_within(batch, least); lanes; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes);
            const Share share = batch->shares[lane];
            guint32 hits = 0;
            for (int i = 0; i < GROUP; i++)
                hits |= (guint32)(group[i * ADIT_LANES + lane] <= batch->limits[lane]) << i;
            for (hits &= (1U << MIN(GROUP, count - begin)) - 1; hits; hits &= hits - 1) {
                const gsize i = __builtin_ctz(hits);
                const gsize row = first + begin + i;
                const double low = (double)group[i * ADIT_LANES + lane] + (double)share.floor;
                adit_gatherer_offer_estimate(&batch->gatherers[lane], row, low,
                                             low + (double)(share.slack + sieve->slacks[row]));
            }
            update_limit(batch, lane);
        }
    }
}

gboolean adit_sieve_search(const AditSieve *sieve, AditGatherer *gatherers, gsize count,
                           const AditJob *job, GError **error)
{
    const gsize batch_count = (count + ADIT_LANES - 1) / ADIT_LANES;
    const gsize block_size = sieve->width * ADIT_LANES;
    g_autofree float *blocks =
        adit_new(float, (batch_count * block_size) + ADIT_ALIGNMENT_SLACK, error);
    if (!blocks)
        return FALSE;
    Batch batches[ADIT_SIEVE_QUERIES / ADIT_LANES] = {0};
    for (gsize query = 0; query < count; query++) {
        Batch *batch = &batches[query / ADIT_LANES];
        const int lane = query % ADIT_LANES;
        batch->gatherers = gatherers + query - lane;
        batch->block = (float *)adit_aligned(blocks) + query / ADIT_LANES * block_size;
        batch->used |= 1U << lane;
        batch->shares[lane] =
            embed(sieve, gatherers[query].point, 1, 1, batch->block + lane, ADIT_LANES);
        update_limit(batch, lane);
    }

    _Alignas(64) float products[ROWS_PER_PASS * ADIT_LANES] = {0};
    for (gsize first = 0; first < sieve->points->count; first += ROWS_PER_PASS) {
        const gsize rows = MIN(ROWS_PER_PASS, sieve->points->count - first);
        if (first / ROWS_PER_PASS % PASSES_PER_POLL == 0 && !adit_job_check(job, error))
            return FALSE;
        for (gsize i = 0; i < batch_count; i++) {
            adit_kernel_products_float(batches[i].block, sieve->width,
                                       sieve->vectors + first * sieve->width, sieve->floors + first,
                                       rows, products);
            sift(sieve, &batches[i], products, first, rows);
        }
    }
    return TRUE;
}
