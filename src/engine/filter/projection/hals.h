/* Hierarchical alternating least squares: the best non-negative weights of some parts, improved one
 * part at a time. Each row is a problem of its own, so a block of rows runs as one. */
#pragma once

#include "engine/math/algebra/matrix.h"

/* One sweep over a block (see math/kernels.h) of @count weights a row. @products holds each row's
 * products with the parts, and @gram those of the parts with each other. Returns the total size of
 * the gradient that the bounds left free, which is 0 at the optimum. */
double adit_hals_sweep(double *weights, const double *products, const double *gram, gsize count);

/* Replaces @columns, an AditColumn of products with each row of @parts, with the best weights. */
gboolean adit_hals_solve(AditMatrix parts, const GPtrArray *columns, const AditJob *job,
                         GError **error);
