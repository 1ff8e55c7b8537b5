#include "engine/math/kernels.h"

#include "engine/math/elementary.h"

#include <math.h>

/* A tile of vectors against one cache line of lanes fills the sixteen registers of AVX2. */
enum {
    TILE = 6,
    CACHE_LINE = 64,
    CROSS_LEFT = 2,
    CROSS_RIGHT = 4,
    TRIANGLE_TILE = 4,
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
                    sums[v * width + lane] = 0;                                                    \
            for (gsize d = 0; d < dimensions; d++)                                                 \
                ADIT_UNROLL for (int v = 0; v < count; v++)                                        \
                    ADIT_SIMD for (int lane = 0; lane < width; lane++)                             \
                        sums[v * width + lane] +=                                                  \
                            vectors[v * dimensions + d] * block[d * ADIT_LANES + first + lane];    \
            ADIT_UNROLL for (int v = 0; v < count; v++)                                            \
                ADIT_SIMD for (int lane = 0; lane < width; lane++)                                 \
                    products[v * ADIT_LANES + first + lane] = sums[v * width + lane] + biases[v];  \
        }                                                                                          \
    }                                                                                              \
                                                                                                   \
    ADIT_VECTORISED_FUSED void name(const real block[], guint dimensions, const real vectors[],    \
                                    const real biases[], gsize count, real products[])             \
    {                                                                                              \
        gsize v = 0;                                                                               \
        /* Sums stay in registers only if the compiler knows that there is a dimension. */         \
        for (; dimensions > 0 && v + TILE <= count; v += TILE)                                     \
            name##_tile(block, dimensions, vectors + v * dimensions, biases + v, TILE,             \
                        CACHE_LINE / sizeof(real), products + v * ADIT_LANES);                     \
        for (; v < count; v++)                                                                     \
            name##_tile(block, dimensions, vectors + v * dimensions, biases + v, 1, ADIT_LANES,    \
                        products + v * ADIT_LANES);                                                \
    }
/* clang-format on */

DEFINE_PRODUCTS(adit_kernel_products, double)
DEFINE_PRODUCTS(adit_kernel_products_float, float)

/* A tile that hangs over the edge repeats the last dimension. */
ADIT_INLINE void cross_tile(const double *left, gsize left_count, gsize i, const double *right,
                            gsize right_count, gsize j, gsize blocks, double *restrict totals)
{
    double sums[CROSS_LEFT * CROSS_RIGHT * ADIT_STRIP] = {0};
    for (gsize block = 0; block < blocks; block++) {
        for (int first = 0; first < ADIT_LANES; first += ADIT_STRIP) {
            ADIT_UNROLL for (gsize cell = 0; cell < (gsize)CROSS_LEFT * CROSS_RIGHT; cell++)
            {
                const double *a = left + MIN(i + cell / CROSS_RIGHT, left_count - 1) * ADIT_LANES;
                const double *b = right + MIN(j + cell % CROSS_RIGHT, right_count - 1) * ADIT_LANES;
                ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++)
                    sums[cell * ADIT_STRIP + lane] += a[first + lane] * b[first + lane];
            }
        }
        left += left_count * ADIT_LANES;
        right += right_count * ADIT_LANES;
    }
    ADIT_UNROLL for (gsize cell = 0; cell < (gsize)CROSS_LEFT * CROSS_RIGHT; cell++)
        ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++) totals[cell * ADIT_STRIP + lane] =
            sums[cell * ADIT_STRIP + lane];
}

ADIT_VECTORISED_FUSED void adit_kernel_cross(const double *left, gsize left_count,
                                             const double *right, gsize right_count, gsize blocks,
                                             gboolean lower_only, double *sums)
{
    for (gsize i = 0; i < left_count; i += CROSS_LEFT) {
        const gsize end = lower_only ? MIN(i + CROSS_LEFT, right_count) : right_count;
        for (gsize j = 0; j < end; j += CROSS_RIGHT) {
            _Alignas(64) double totals[CROSS_LEFT * CROSS_RIGHT * ADIT_STRIP];
            cross_tile(left, left_count, i, right, right_count, j, blocks, totals);
            for (gsize cell = 0; cell < (gsize)CROSS_LEFT * CROSS_RIGHT; cell++) {
                const gsize row = i + cell / CROSS_RIGHT;
                const gsize column = j + cell % CROSS_RIGHT;
                if (row < left_count && column < right_count && !(lower_only && column > row))
                    sums[row * right_count + column] += adit_strip_sum(totals + cell * ADIT_STRIP);
            }
        }
    }
}

ADIT_INLINE void triangle_tile(const double *restrict block, gsize length,
                               const double *restrict rows, gsize stride, const int count,
                               const int width, double *restrict squares)
{
    for (int first = 0; first < ADIT_LANES; first += width) {
        double sums[TRIANGLE_TILE * 2 * ADIT_STRIP] = {0};
        for (gsize d = 0; d < length; d++)
            ADIT_UNROLL for (int v = 0; v < count; v++)
                ADIT_UNROLL for (int strip = 0; strip < width; strip += ADIT_STRIP)
                    ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++)
                        sums[v * width + strip + lane] +=
                rows[v * stride + d] * block[d * ADIT_LANES + first + strip + lane];
        ADIT_UNROLL for (int v = 0; v < count; v++)
            ADIT_UNROLL for (int strip = 0; strip < width; strip += ADIT_STRIP)
                ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++)
                    squares[first + strip + lane] +=
            sums[v * width + strip + lane] * sums[v * width + strip + lane];
    }
}

ADIT_VECTORISED_FUSED void adit_kernel_triangular_squares(const double *block, gsize dimensions,
                                                          const double *lower, double *squares)
{
    gsize row = 0;
    for (; row < dimensions % TRIANGLE_TILE; row++)
        triangle_tile(block, row + 1, lower + row * dimensions, dimensions, 1, ADIT_LANES, squares);
    for (; row < dimensions; row += TRIANGLE_TILE)
        triangle_tile(block, row + TRIANGLE_TILE, lower + row * dimensions, dimensions,
                      TRIANGLE_TILE, 2 * ADIT_STRIP, squares);
}

ADIT_VECTORISED_FUSED void adit_kernel_softmax(double *restrict values, gsize count,
                                               double *restrict log_totals)
{
    const double impossible = -1e300;
    /* Smaller shares would make subnormal, and so slow, products further on. */
    const double negligible = -400;
    double largest[ADIT_LANES];
    double totals[ADIT_LANES] = {0};
    ADIT_FOR_LANES (lane)
        largest[lane] = impossible;
    for (double *row = values; row < values + count * ADIT_LANES; row += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            row[lane] = row[lane] > impossible ? row[lane] : impossible;
            largest[lane] = row[lane] > largest[lane] ? row[lane] : largest[lane];
        }
    }
    for (double *row = values; row < values + count * ADIT_LANES; row += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            const double gap = row[lane] - largest[lane];
            row[lane] = adit_exp(gap > negligible ? gap : negligible);
            totals[lane] += row[lane];
        }
    }
    ADIT_FOR_LANES (lane) {
        log_totals[lane] = largest[lane] + adit_log(totals[lane]);
        totals[lane] = 1 / totals[lane];
    }
    for (double *row = values; row < values + count * ADIT_LANES; row += ADIT_LANES)
        ADIT_FOR_LANES (lane)
            row[lane] = row[lane] > 1e-170 ? row[lane] * totals[lane] : 0;
}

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
