#include "engine/math/kernels.h"

#include "engine/math/elementary.h"

#include <math.h>
#include <string.h>

/* A tile of vectors against one cache line of lanes fills the sixteen registers of AVX2. */
enum {
    TILE = 6,
    CACHE_LINE = 64,
    CROSS_TILE = 3,
    TRIANGLE_TILE = 3,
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

typedef struct {
    const double *values;
    gsize count; /* of dimensions */
} Side;

/* Sets a square of @totals from dimensions @i and @j on, with one register of @width lanes for
 * each. A tile that hangs over the edge repeats the last dimension. */
ADIT_INLINE void cross_tile(Side left, gsize i, Side right, gsize j, gsize blocks, const int width,
                            double *restrict totals)
{
    double sums[CROSS_TILE * CROSS_TILE * ADIT_STRIP];
    ADIT_UNROLL for (int a = 0; a < CROSS_TILE; a++)
        ADIT_UNROLL for (int b = 0; b < CROSS_TILE; b++)
            ADIT_SIMD for (int lane = 0; lane < width; lane++)
                sums[(a * CROSS_TILE + b) * width + lane] = 0;
    for (gsize block = 0; block < blocks; block++) {
        for (int first = 0; first < ADIT_LANES; first += width) {
            ADIT_UNROLL for (int a = 0; a < CROSS_TILE; a++)
            {
                const double *x = left.values + MIN(i + a, left.count - 1) * ADIT_LANES + first;
                ADIT_UNROLL for (int b = 0; b < CROSS_TILE; b++)
                {
                    const double *y =
                        right.values + MIN(j + b, right.count - 1) * ADIT_LANES + first;
                    ADIT_SIMD for (int lane = 0; lane < width; lane++)
                        sums[(a * CROSS_TILE + b) * width + lane] += x[lane] * y[lane];
                }
            }
        }
        left.values += left.count * ADIT_LANES;
        right.values += right.count * ADIT_LANES;
    }
    ADIT_UNROLL for (int a = 0; a < CROSS_TILE; a++)
        ADIT_UNROLL for (int b = 0; b < CROSS_TILE; b++)
            ADIT_SIMD for (int lane = 0; lane < width; lane++)
                totals[(a * CROSS_TILE + b) * ADIT_STRIP + lane] =
                    sums[(a * CROSS_TILE + b) * width + lane];
}

ADIT_INLINE void cross_tiles(Side left, Side right, gsize blocks, gboolean lower_only,
                             const int width, double *sums)
{
    _Alignas(64) double totals[CROSS_TILE * CROSS_TILE * ADIT_STRIP] = {0};
    for (gsize i = 0; i < left.count; i += CROSS_TILE) {
        for (gsize j = 0; j < right.count && !(lower_only && j > i); j += CROSS_TILE) {
            cross_tile(left, i, right, j, blocks, width, totals);
            for (gsize row = i; row < MIN(i + CROSS_TILE, left.count); row++) {
                const gsize end =
                    MIN(MIN(j + CROSS_TILE, right.count), lower_only ? row + 1 : right.count);
                for (gsize column = j; column < end; column++) {
                    const double *total =
                        totals + ((row - i) * CROSS_TILE + column - j) * ADIT_STRIP;
                    sums[row * right.count + column] +=
                        width == ADIT_STRIP ? adit_strip_sum(total)
                                            : (total[0] + total[1]) + (total[2] + total[3]);
                }
            }
        }
    }
}

ADIT_VECTORISED_FUSED void adit_kernel_cross(const double *left, gsize left_count,
                                             const double *right, gsize right_count, gsize blocks,
                                             gboolean lower_only, double *sums)
{
    const Side sides[] = {{left, left_count}, {right, right_count}};
    if (ADIT_REGISTERS_HOLD_A_STRIP)
        cross_tiles(sides[0], sides[1], blocks, lower_only, ADIT_STRIP, sums);
    else
        cross_tiles(sides[0], sides[1], blocks, lower_only, ADIT_STRIP / 2, sums);
}

ADIT_INLINE void triangle_tile(const double *restrict block, gsize length,
                               const double *restrict rows, gsize stride, const int count,
                               const int width, double *restrict squares)
{
    for (int first = 0; first < ADIT_LANES; first += width) {
        double sums[TRIANGLE_TILE * 2 * ADIT_STRIP];
        ADIT_CLEAR_SUMS(sums);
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
    double totals[ADIT_LANES];
    ADIT_CLEAR_SUMS(totals);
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
    /* Half of the lanes at a time keep their three arrays in registers. */
    enum {
        HALF = ADIT_LANES / 2
    };
    for (int start = 0; start < ADIT_LANES; start += HALF) {
        float smallest[HALF];
        float second[HALF];
        gint32 position[HALF];
        memcpy(smallest, minima->smallest + start, sizeof smallest);
        memcpy(second, minima->second + start, sizeof second);
        memcpy(position, minima->position + start, sizeof position);
        for (gint32 i = 0; i < (gint32)count; i++) {
            const float *row = values + (gsize)i * ADIT_LANES + start;
            ADIT_SIMD for (int lane = 0; lane < HALF; lane++)
            {
                const gint32 wins = -(row[lane] < smallest[lane]);
                const float larger = MAX(row[lane], smallest[lane]);
                second[lane] = MIN(larger, second[lane]);
                smallest[lane] = MIN(row[lane], smallest[lane]);
                position[lane] = MAX(position[lane], (first + i) & wins);
            }
        }
        memcpy(minima->smallest + start, smallest, sizeof smallest);
        memcpy(minima->second + start, second, sizeof second);
        memcpy(minima->position + start, position, sizeof position);
    }
}
