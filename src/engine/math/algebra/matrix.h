/* Dense matrices and their products. Results do not depend on the number of threads. */
#pragma once

#include "engine/base/job.h"

/* A window on values that something else owns. */
typedef struct {
    double *values;
    gsize rows;
    gsize columns;
    gsize stride;        /* from one stored row to the next */
    gboolean transposed; /* the stored rows are the columns */
} AditMatrix;

/* @values holds the matrix row by row. Only a product's result is ever written to. */
static inline AditMatrix adit_matrix(const double *values, gsize rows, gsize columns)
{
    return (AditMatrix){(double *)values, rows, columns, columns, FALSE};
}

static inline AditMatrix adit_transposed(AditMatrix matrix)
{
    return (AditMatrix){matrix.values, matrix.columns, matrix.rows, matrix.stride,
                        !matrix.transposed};
}

static inline double *adit_matrix_at(AditMatrix matrix, gsize row, gsize column)
{
    return matrix.values +
           (matrix.transposed ? column * matrix.stride + row : row * matrix.stride + column);
}

static inline AditMatrix adit_matrix_rows(AditMatrix matrix, gsize begin, gsize end)
{
    return (AditMatrix){adit_matrix_at(matrix, begin, 0), end - begin, matrix.columns,
                        matrix.stride, matrix.transposed};
}

static inline AditMatrix adit_matrix_columns(AditMatrix matrix, gsize begin, gsize end)
{
    return adit_transposed(adit_matrix_rows(adit_transposed(matrix), begin, end));
}

/* Sets @product to @a · @b, in parallel tiles that notice Stop. Reports no progress. */
gboolean adit_multiply(AditMatrix a, AditMatrix b, AditMatrix product, const AditJob *job,
                       GError **error);

/* Sets the square @gram to @a · @aᵀ in the same way, with half of the work. */
gboolean adit_gram(AditMatrix a, double *gram, const AditJob *job, GError **error);

/* For the body of a parallel loop: one call on this thread, which cannot be stopped.
 * Sets @product to @a · @b, or with @add adds that to it. */
gboolean adit_multiply_tile(AditMatrix a, AditMatrix b, AditMatrix product, gboolean add,
                            GError **error);

/* Likewise, adds @a · @aᵀ to the lower triangle of the square @gram. */
gboolean adit_add_gram_tile(AditMatrix a, double *gram, GError **error);

/* Copies the lower triangle of a square matrix to its upper triangle. */
void adit_mirror_lower(double *matrix, gsize size);
