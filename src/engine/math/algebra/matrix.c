#include "engine/math/algebra/matrix.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/algebra/blas.h"

enum {
    TILE = 256,
    MULTIPLICATIONS_PER_CALL = 1 << 25,
    LEAST_DEPTH = 256,
};

typedef struct {
    AditMatrix a;
    AditMatrix b;
    AditMatrix product;
    gboolean symmetric; /* b is aᵀ, and only the lower triangle is wanted */
    gsize tile_rows;
    gsize tile_columns;
    gsize tiles_across;
    const AditJob *job;
} Product;

static enum CBLAS_TRANSPOSE layout(AditMatrix matrix)
{
    return matrix.transposed ? CblasTrans : CblasNoTrans;
}

gboolean adit_multiply_tile(AditMatrix a, AditMatrix b, AditMatrix product, gboolean add,
                            GError **error)
{
    g_assert(a.columns == b.rows && a.rows == product.rows && b.columns == product.columns);
    if (product.transposed)
        return adit_multiply_tile(adit_transposed(b), adit_transposed(a), adit_transposed(product),
                                  add, error);
    const AditBlas *blas = adit_blas_enter(error);
    if (!blas)
        return FALSE;
    blas->multiply(CblasRowMajor, layout(a), layout(b), a.rows, b.columns, a.columns, 1, a.values,
                   MAX(a.stride, 1), b.values, MAX(b.stride, 1), add ? 1 : 0, product.values,
                   MAX(product.stride, 1));
    adit_blas_leave();
    return TRUE;
}

static gboolean lower_gram_tile(AditMatrix a, AditMatrix gram, gboolean add, GError **error)
{
    const AditBlas *blas = adit_blas_enter(error);
    if (!blas)
        return FALSE;
    blas->gram(CblasRowMajor, CblasLower, layout(a), a.rows, a.columns, 1, a.values,
               MAX(a.stride, 1), add ? 1 : 0, gram.values, MAX(gram.stride, 1));
    adit_blas_leave();
    return TRUE;
}

gboolean adit_add_gram_tile(AditMatrix a, double *gram, GError **error)
{
    return lower_gram_tile(a, adit_matrix(gram, a.rows, a.rows), TRUE, error);
}

void adit_mirror_lower(double *matrix, gsize size)
{
    for (gsize i = 0; i < size; i++)
        for (gsize j = 0; j < i; j++)
            matrix[j * size + i] = matrix[i * size + j];
}

static gsize depth_per_call(AditMatrix product)
{
    return MAX(MULTIPLICATIONS_PER_CALL / MAX(product.rows * product.columns, 8192), LEAST_DEPTH);
}

static gboolean multiply_slice(AditMatrix a, AditMatrix b, AditMatrix product, gsize begin,
                               gsize end, gboolean symmetric, gboolean add, GError **error)
{
    a = adit_matrix_columns(a, begin, end);
    return symmetric ? lower_gram_tile(a, product, add, error)
                     : adit_multiply_tile(a, adit_matrix_rows(b, begin, end), product, add, error);
}

static void fill_tile(const Product *work, const AditChunk *chunk)
{
    const gsize top = chunk->begin / work->tiles_across * work->tile_rows;
    const gsize left = chunk->begin % work->tiles_across * work->tile_columns;
    if (work->symmetric && left > top)
        return;
    const gsize bottom = MIN(top + work->tile_rows, work->product.rows);
    const gsize right = MIN(left + work->tile_columns, work->product.columns);
    const AditMatrix a = adit_matrix_rows(work->a, top, bottom);
    const AditMatrix b = adit_matrix_columns(work->b, left, right);
    const AditMatrix tile =
        adit_matrix_columns(adit_matrix_rows(work->product, top, bottom), left, right);
    const gsize depth = depth_per_call(tile);
    for (gsize begin = 0; begin == 0 || begin < a.columns; begin += depth)
        if (!adit_job_check(work->job, chunk->error) ||
            !multiply_slice(a, b, tile, begin, MIN(begin + depth, a.columns),
                            work->symmetric && left == top, begin > 0, chunk->error))
            return;
}

static void add_slice(const Product *work, const AditChunk *chunk)
{
    multiply_slice(work->a, work->b, adit_matrix(chunk->sums, work->a.rows, work->b.columns),
                   chunk->begin, chunk->end, work->symmetric, TRUE, chunk->error);
}

/* A product of one tile is shared out along the inner dimension instead. */
static gboolean multiply_deep(const Product *work, GError **error)
{
    const AditMatrix product = work->product;
    const gsize cells = product.rows * product.columns;
    g_autofree double *sums = adit_new(double, cells, error);
    if (!sums || !adit_parallel_sum(work->job, work->a.columns, 4 * depth_per_call(product),
                                    add_slice, work, sums, cells, error))
        return FALSE;
    for (gsize i = 0; i < product.rows; i++)
        for (gsize j = 0; j < product.columns; j++)
            *adit_matrix_at(product, i, j) = sums[i * product.columns + j];
    return TRUE;
}

static gboolean multiply(AditMatrix a, AditMatrix b, AditMatrix product, gboolean symmetric,
                         const AditJob *job, GError **error)
{
    if (product.rows == 0 || product.columns == 0)
        return TRUE;
    const AditJob aside = adit_job_aside(job);
    /* A thin product gets long tiles, unless it is so deep that they would be too few. */
    const gsize area = a.columns > (gsize)4 * TILE ? 0 : TILE * TILE;
    Product work = {a, b, product, symmetric, .job = &aside};
    work.tile_rows = MAX(area / product.columns, TILE);
    work.tile_columns = MAX(area / product.rows, TILE);
    work.tiles_across = (product.columns + work.tile_columns - 1) / work.tile_columns;
    const gsize tiles = work.tiles_across * ((product.rows + work.tile_rows - 1) / work.tile_rows);
    if (tiles == 1 && a.columns > 4 * depth_per_call(product))
        return multiply_deep(&work, error);
    return adit_parallel_for(&aside, tiles, 1, fill_tile, (const Product *)&work, error);
}

gboolean adit_multiply(AditMatrix a, AditMatrix b, AditMatrix product, const AditJob *job,
                       GError **error)
{
    return multiply(a, b, product, FALSE, job, error);
}

gboolean adit_gram(AditMatrix a, double *gram, const AditJob *job, GError **error)
{
    if (!multiply(a, adit_transposed(a), adit_matrix(gram, a.rows, a.rows), TRUE, job, error))
        return FALSE;
    adit_mirror_lower(gram, a.rows);
    return TRUE;
}
