/* Factorising square matrices, which are stored row by row. Safe from any thread. */
#pragma once

#include "engine/base/job.h"

/* Replaces a symmetric @matrix, of which the lower triangle is read, with the lower-triangular L
 * that has L·Lᵀ equal to it; the upper triangle becomes 0. Fails with ADIT_ERROR_DATA, leaving
 * @matrix spoilt, if it is not positive definite. */
gboolean adit_cholesky(double *matrix, gsize size, GError **error);

/* Inverts a lower-triangular @matrix in place. Fails with ADIT_ERROR_DATA if it is singular. */
gboolean adit_invert_lower(double *matrix, gsize size, GError **error);

/* Sets @values to the eigenvalues of a symmetric @matrix, largest first, and replaces its rows with
 * the unit eigenvectors, each with its largest entry positive. Reads the lower triangle. */
gboolean adit_symmetric_eigen(double *matrix, gsize size, double *values, const AditJob *job,
                              GError **error);

/* Negates @vector if its largest entry is negative, and returns the factor that it used. */
double adit_orient(double *vector, gsize length);
