#include "engine/math/kernels.h"

#include <math.h>

/* A tile of vectors against one cache line of lanes fills the sixteen registers of AVX2. */
enum {
    TILE = 6,
    CACHE_LINE = 64,
};

/* clang-format off */
#define DEFINE_PRODUCTS(name, real)                                                                \
    ADIT_INLINE void name##_tile(const real block[restrict], gsize dimensions,                     \
                                 const real vectors[restrict], const real biases[restrict],        \
                                 const int count, const int width, real products[restrict])        \
    {                                                                                              \
        for (int first = 0; first < ADIT_LANES; first += width) {                                  \
            real sums[TILE * (CACHE_LINE / sizeof(real))];                                         \
            ADIT_UNROLL for (int v = 0; v < count; v++)                                            \
                ADIT_SIMD for (int lane = 0; lane < width; lane++)                                 \
                    sums[v * width + lane] = biases[v];                                            \
            for (gsize d = 0; d < dimensions; d++)                                                 \
                ADIT_UNROLL for (int v = 0; v < count; v++)                                        \
                    ADIT_SIMD for (int lane = 0; lane < width; lane++)                             \
                        sums[v * width + lane] +=                                                  \
                            vectors[v * dimensions + d] * block[d * ADIT_LANES + first + lane];    \
            ADIT_UNROLL for (int v = 0; v < count; v++)                                            \
                ADIT_SIMD for (int lane = 0; lane < width; lane++)                                 \
                    products[v * ADIT_LANES + first + lane] = sums[v * width + lane];              \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    ADIT_VECTORISED_FUSED void name(const real block[], guint dimensions, const real vectors[],    \
                                    const real biases[], gsize count, real products[])             \
    {                                                                                              \
        gsize v = 0;                                                                               \
        for (; v + TILE <= count; v += TILE)                                                       \
            name##_tile(block, dimensions, vectors + v * dimensions, biases + v, TILE,             \
                        CACHE_LINE / sizeof(real), products + v * ADIT_LANES);                     \
        for (; v < count; v++)                                                                     \
            name##_tile(block, dimensions, vectors + v * dimensions, biases + v, 1, ADIT_LANES,    \
                        products + v * ADIT_LANES);                                                \
    }
/* clang-format on */

DEFINE_PRODUCTS(adit_kernel_products, double)
DEFINE_PRODUCTS(adit_kernel_products_float, float)

void adit_lane_minima_reset(AditLaneMinima *minima)
{
    ADIT_FOR_LANES (lane) {
        minima->smallest[lane] = minima->second[lane] = INFINITY;
        minima->position[lane] = 0;
    }
}

ADIT_VECTORISED void adit_lane_minima_update(AditLaneMinima *minima, const float *values,
                                             gsize count, gint32 first)
{
    AditLaneMinima held = *minima;
    for (gsize i = 0; i < count; i++) {
        ADIT_FOR_LANES (lane) {
            const float value = values[i * ADIT_LANES + lane];
            const float smallest = held.smallest[lane];
            const float larger = value > smallest ? value : smallest;
            held.second[lane] = larger < held.second[lane] ? larger : held.second[lane];
            held.position[lane] = value < smallest ? first + (gint32)i : held.position[lane];
            held.smallest[lane] = value < smallest ? value : smallest;
        }
    }
    *minima = held;
}
