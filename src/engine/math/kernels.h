/* The loops that k-means, mixtures, maps and neighbours share. A block holds ADIT_LANES rows,
 * dimension by dimension: the value of row `lane` in dimension `d` is block[d * ADIT_LANES + lane].
 */
#pragma once

#include "engine/math/simd.h"

#include <glib.h>

/* Zeroes an array of sums, a register at a time. For `= {0}` GCC uses a string instruction, which
 * takes as long as a short kernel. */
#define ADIT_CLEAR_SUMS(sums)                                                                      \
    _Pragma("GCC unroll 16") for (gsize first_ = 0; first_ < G_N_ELEMENTS(sums);                   \
                                  first_ += 32 / sizeof *(sums))                                   \
        ADIT_SIMD for (gsize i_ = 0; i_ < 32 / sizeof *(sums); i_++)(sums)[first_ + i_] = 0

/* For @count vectors of @dimensions values each, sets
 * products[v * ADIT_LANES + lane] = biases[v] + vector v · row `lane`. */
void adit_kernel_products(const double *block, guint dimensions, const double *vectors,
                          const double *biases, gsize count, double *products);

/* The same in single precision, for screening. */
void adit_kernel_products_float(const float *block, guint dimensions, const float *vectors,
                                const float *biases, gsize count, float *products);

/* The same for one vector. With so little work to a block, a call would cost as much again. */
ADIT_INLINE void adit_kernel_product_float(const float *restrict block, gsize dimensions,
                                           const float *restrict vector, float bias,
                                           float *restrict products)
{
    float sums[ADIT_LANES];
    ADIT_CLEAR_SUMS(sums);
    for (gsize d = 0; d < dimensions; d++, block += ADIT_LANES)
        ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += ADIT_STRIP)
            ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++) sums[strip + lane] +=
            vector[d] * block[strip + lane];
    ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += ADIT_STRIP)
        ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++) products[strip + lane] =
            sums[strip + lane] + bias;
}

/* Sums of products over the rows of @blocks consecutive blocks, of which those at @left have
 * @left_count dimensions and those at @right have @right_count:
 * sums[i * right_count + j] += left dimension i · right dimension j.
 * With @lower_only, only the sums with j <= i are touched. */
void adit_kernel_cross(const double *left, gsize left_count, const double *right, gsize right_count,
                       gsize blocks, gboolean lower_only, double *sums);

/* Adds to each lane of @squares the squared length of `lower` times that row, where @lower is a
 * lower triangular matrix stored in full, with zeros above its diagonal. */
void adit_kernel_triangular_squares(const double *block, gsize dimensions, const double *lower,
                                    double *squares);

/* Turns @count rows of ADIT_LANES logarithms into shares that sum to 1 in each lane, and writes the
 * logarithm of each lane's total. A lane that is impossible throughout gets equal shares. */
void adit_kernel_softmax(double *values, gsize count, double *log_totals);

/* The two smallest values that each lane has seen, and where. */
typedef struct {
    float smallest[ADIT_LANES];
    float second[ADIT_LANES];
    gint32 position[ADIT_LANES]; /* of the first smallest */
} AditLaneMinima;

void adit_lane_minima_reset(AditLaneMinima *minima);

/* Takes in @count rows of ADIT_LANES values, whose positions start at @first, after any so far. */
void adit_lane_minima_update(AditLaneMinima *minima, const float *values, gsize count,
                             gint32 first);
