/* The loops that k-means, mixtures, maps and neighbours share. A block holds ADIT_LANES rows,
 * dimension by dimension: the value of row `lane` in dimension `d` is block[d * ADIT_LANES + lane].
 */
#pragma once

#include "engine/math/simd.h"

#include <glib.h>

/* For @count vectors of @dimensions values each, sets
 * products[v * ADIT_LANES + lane] = biases[v] + vector v · row `lane`. */
void adit_kernel_products(const double *block, guint dimensions, const double *vectors,
                          const double *biases, gsize count, double *products);

/* The same in single precision, for screening. */
void adit_kernel_products_float(const float *block, guint dimensions, const float *vectors,
                                const float *biases, gsize count, float *products);

/* The two smallest values that each lane has seen, and where. */
typedef struct {
    float smallest[ADIT_LANES];
    float second[ADIT_LANES];
    gint32 position[ADIT_LANES]; /* of the first smallest */
} AditLaneMinima;

void adit_lane_minima_reset(AditLaneMinima *minima);

/* Takes in @count rows of ADIT_LANES values, whose positions start at @first. */
void adit_lane_minima_update(AditLaneMinima *minima, const float *values, gsize count,
                             gint32 first);
