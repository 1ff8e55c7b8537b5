#include "engine/math/algebra/block-product.h"

#include "engine/math/simd.h"

/* With a strip of columns, this many dimensions fill the sixteen registers of AVX2. */
enum {
    TILE = 6,
};

/* @strip has ADIT_STRIP columns, of which @width are wanted. */
ADIT_INLINE void add_tile(const double *restrict block, const int height,
                          const double *restrict strip, gsize rows, gsize width,
                          double *restrict sums, gsize stride)
{
    double tile[TILE * ADIT_STRIP];
    ADIT_UNROLL for (int d = 0; d < height; d++) ADIT_SIMD for (int j = 0; j < ADIT_STRIP; j++)
        tile[d * ADIT_STRIP + j] = 0;
    for (gsize row = 0; row < rows; row++)
        ADIT_UNROLL for (int d = 0; d < height; d++) ADIT_SIMD for (int j = 0; j < ADIT_STRIP; j++)
            tile[d * ADIT_STRIP + j] +=
            block[(gsize)d * ADIT_LANES + row] * strip[row * ADIT_STRIP + j];
    double done[TILE * ADIT_STRIP];
    ADIT_UNROLL for (int d = 0; d < height; d++) ADIT_SIMD for (int j = 0; j < ADIT_STRIP; j++)
        done[d * ADIT_STRIP + j] = tile[d * ADIT_STRIP + j];
    for (gsize d = 0; d < (gsize)height; d++)
        for (gsize j = 0; j < width; j++)
            sums[d * stride + j] += done[d * ADIT_STRIP + j];
}

ADIT_VECTORISED_FUSED void adit_add_block_product(const double *block, gsize dimensions,
                                                  AditMatrix thin, double *sums)
{
    for (gsize first = 0; first < thin.columns; first += ADIT_STRIP) {
        const gsize width = MIN(ADIT_STRIP, thin.columns - first);
        _Alignas(64) double strip[ADIT_LANES * ADIT_STRIP] = {0};
        for (gsize row = 0; row < thin.rows; row++)
            for (gsize j = 0; j < width; j++)
                strip[row * ADIT_STRIP + j] = thin.values[row * thin.stride + first + j];
        gsize d = 0;
        for (; d + TILE <= dimensions; d += TILE) {
            for (int line = 0; first == 0 && line < TILE * ADIT_LANES; line += ADIT_STRIP)
                __builtin_prefetch(block + (dimensions + d) * ADIT_LANES + line, 0, 2);
            add_tile(block + d * ADIT_LANES, TILE, strip, thin.rows, width,
                     sums + d * thin.columns + first, thin.columns);
        }
        for (; d < dimensions; d++)
            add_tile(block + d * ADIT_LANES, 1, strip, thin.rows, width,
                     sums + d * thin.columns + first, thin.columns);
    }
}
