/* A large matrix that is only ever multiplied by: dense, or sparse less a product of two vectors,
 * which is how sparse data is centred without filling it in. */
#pragma once

#include "engine/math/algebra/matrix.h"

/* Row i has the entries from starts[i] up to starts[i + 1]. */
typedef struct {
    gsize *starts;
    guint32 *indices;
    double *values;
    double *factors; /* one a row, or NULL; with the other side's, their product is subtracted */
} AditSparseSide;

/* Owns its values. */
typedef struct {
    gsize rows;
    gsize columns;
    double *dense; /* column by column; NULL if sparse */
    AditSparseSide by_rows;
    AditSparseSide by_columns;
} AditOperand;

void adit_operand_free(AditOperand *operand);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditOperand, adit_operand_free)

/* Fills the entries of `by_columns` from those of `by_rows`. */
gboolean adit_operand_index_columns(AditOperand *operand, const AditJob *job, GError **error);

/* Sets @product to the operand, or its transpose, times @thin, which is stored row by row. */
gboolean adit_operand_multiply(const AditOperand *operand, gboolean transposed, AditMatrix thin,
                               AditMatrix product, const AditJob *job, GError **error);
