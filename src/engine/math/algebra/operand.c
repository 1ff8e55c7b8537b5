#include "engine/math/algebra/operand.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/simd.h"

#include <string.h>

enum {
    ROWS_BETWEEN_CHECKS = 4096,
    WIDEST_PASS = 64,
};

static void clear_side(AditSparseSide *side)
{
    g_free(side->starts);
    g_free(side->indices);
    g_free(side->values);
    g_free(side->factors);
}

void adit_operand_free(AditOperand *operand)
{
    g_free(operand->dense);
    clear_side(&operand->by_rows);
    clear_side(&operand->by_columns);
    g_free(operand);
}

gboolean adit_operand_index_columns(AditOperand *operand, const AditJob *job, GError **error)
{
    const AditSparseSide *rows = &operand->by_rows;
    AditSparseSide *columns = &operand->by_columns;
    const gsize entries = rows->starts[operand->rows];
    columns->starts = adit_new(gsize, operand->columns + 2, error);
    columns->indices = adit_new(guint32, entries, error);
    columns->values = adit_new(double, entries, error);
    if (!columns->starts || !columns->indices || !columns->values)
        return FALSE;
    /* Each start is held one place late, and filling its column moves it to that column's end. */
    for (gsize entry = 0; entry < entries; entry++)
        columns->starts[rows->indices[entry] + 2]++;
    for (gsize column = 0; column < operand->columns; column++)
        columns->starts[column + 2] += columns->starts[column + 1];
    for (gsize row = 0; row < operand->rows; row++) {
        if (row % ROWS_BETWEEN_CHECKS == 0 && !adit_job_check(job, error))
            return FALSE;
        for (gsize entry = rows->starts[row]; entry < rows->starts[row + 1]; entry++) {
            const gsize place = columns->starts[rows->indices[entry] + 1]++;
            columns->indices[place] = row;
            columns->values[place] = rows->values[entry];
        }
    }
    return TRUE;
}

typedef struct {
    const AditSparseSide *side;
    AditMatrix thin;
    AditMatrix product;
    const double *correction; /* the other side's factors times `thin`, or NULL */
} SparseProduct;

ADIT_VECTORISED static void multiply_rows(const SparseProduct *work, const AditChunk *chunk)
{
    const AditSparseSide *side = work->side;
    for (gsize first = 0; first < work->thin.columns; first += WIDEST_PASS) {
        const gsize width = MIN(WIDEST_PASS, work->thin.columns - first);
        for (gsize row = chunk->begin; row < chunk->end; row++) {
            double sums[WIDEST_PASS];
            for (gsize j = 0; j < width; j++)
                sums[j] = work->correction ? -side->factors[row] * work->correction[first + j] : 0;
            for (gsize entry = side->starts[row]; entry < side->starts[row + 1]; entry++) {
                const double *other =
                    work->thin.values + side->indices[entry] * work->thin.stride + first;
                const double value = side->values[entry];
                for (gsize j = 0; j < width; j++)
                    sums[j] += value * other[j];
            }
            for (gsize j = 0; j < width; j++)
                *adit_matrix_at(work->product, row, first + j) = sums[j];
        }
    }
}

gboolean adit_operand_multiply(const AditOperand *operand, gboolean transposed, AditMatrix thin,
                               AditMatrix product, const AditJob *job, GError **error)
{
    if (operand->dense) {
        const AditMatrix stored = adit_matrix(operand->dense, operand->columns, operand->rows);
        return adit_multiply(transposed ? stored : adit_transposed(stored), thin, product, job,
                             error);
    }
    g_assert(!thin.transposed);
    const AditSparseSide *side = transposed ? &operand->by_columns : &operand->by_rows;
    const double *others = transposed ? operand->by_rows.factors : operand->by_columns.factors;
    g_autofree double *correction = others ? adit_new(double, thin.columns, error) : NULL;
    if (others &&
        (!correction || !adit_multiply(adit_matrix(others, 1, thin.rows), thin,
                                       adit_matrix(correction, 1, thin.columns), job, error)))
        return FALSE;
    const SparseProduct work = {side, thin, product, correction};
    const double entries = 1 + (double)side->starts[product.rows] / MAX(product.rows, 1);
    const AditJob aside = adit_job_aside(job);
    return adit_parallel_for(&aside, product.rows, adit_chunk_size(entries * (thin.columns + 8), 8),
                             multiply_rows, &work, error);
}
