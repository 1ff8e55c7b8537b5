#include "engine/filter/projection/project.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"

#include <string.h>

enum {
    TILE_ROWS = 512,
    TILE_FEATURES = 128,
    TILES_PER_CHUNK = 8,
    SPARSE_VECTORS_AT_ONCE = 16,
    /* Keeps the rows of a tile from falling on the same cache sets. */
    TILE_STRIDE = TILE_ROWS + 8,
};

typedef struct {
    const AditFeatures *features;
    const AditTable *table;
    double *scratch;
    gsize scratch_size; /* for each worker */
    const double *vectors;
    const GPtrArray *scores;
    const AditJob *job;
} Pass;

/* The features from @first up to @last by the rows from @begin up to @end, written to @tile. */
static AditMatrix read_tile(const Pass *pass, gsize first, gsize last, gsize begin, gsize end,
                            gboolean weighted, double *tile)
{
    for (gsize i = first; i < last; i++)
        adit_feature_read(&pass->features->feature[i], pass->table, begin, end - begin, weighted,
                          tile + (i - first) * TILE_STRIDE);
    return adit_matrix_columns(adit_matrix(tile, last - first, TILE_STRIDE), 0, end - begin);
}

static void add_gram(const Pass *pass, const AditChunk *chunk)
{
    double *tile = adit_aligned(pass->scratch + chunk->worker * pass->scratch_size);
    for (gsize begin = chunk->begin; begin < chunk->end; begin += TILE_ROWS)
        if (!adit_job_check(pass->job, chunk->error) ||
            !adit_add_gram_tile(read_tile(pass, 0, pass->features->count, begin,
                                          MIN(begin + TILE_ROWS, chunk->end), TRUE, tile),
                                chunk->sums, chunk->error))
            return;
}

AditSvd *adit_features_svd(const AditFeatures *features, const AditTable *table, AditSvdGoal goal,
                           const AditJob *job, GError **error)
{
    const gsize size = features->count;
    goal.most = MIN(goal.most, size);
    /* One pass at the speed of a square product beats many thin ones up to about this width. */
    const gboolean whole =
        adit_svd_is_whole(size, goal) || (size <= 1000 && table->rows > 10 * size);
    if (features->sparse || size > table->rows || !whole) {
        g_autoptr(AditOperand) operand = adit_features_operand(features, table, TRUE, job, error);
        if (!operand || (!operand->dense && !adit_operand_index_columns(operand, job, error)))
            return NULL;
        return adit_svd(operand, goal, job, error);
    }
    const gsize scratch_size = size * TILE_STRIDE + ADIT_ALIGNMENT_SLACK;
    g_autofree double *scratch = adit_new(double, job->threads *scratch_size, error);
    g_autofree double *gram = adit_new(double, size *size, error);
    const Pass pass = {features, table, scratch, scratch_size, .job = job};
    const AditJob summing = adit_job_part(job, 0, 0.9);
    if (!scratch || !gram ||
        !adit_parallel_sum(&summing, table->rows, (gsize)TILE_ROWS * TILES_PER_CHUNK, add_gram,
                           &pass, gram, size * size, error))
        return NULL;
    return adit_svd_of_gram(gram, size, goal, job, error);
}

static void project_rows(const Pass *pass, const AditChunk *chunk)
{
    const gsize size = pass->features->count;
    const gsize rows = chunk->end - chunk->begin;
    double *tile = adit_aligned(pass->scratch + chunk->worker * pass->scratch_size);
    const AditMatrix vectors = adit_matrix(pass->vectors, pass->scores->len, size);
    const AditMatrix scores =
        adit_matrix(tile + (gsize)TILE_FEATURES * TILE_STRIDE, vectors.rows, rows);
    for (gsize first = 0; first < size; first += TILE_FEATURES) {
        const gsize last = MIN(first + TILE_FEATURES, size);
        if (!adit_job_check(pass->job, chunk->error) ||
            !adit_multiply_tile(adit_matrix_columns(vectors, first, last),
                                read_tile(pass, first, last, chunk->begin, chunk->end, FALSE, tile),
                                scores, first > 0, chunk->error))
            return;
    }
    for (gsize i = 0; i < vectors.rows; i++)
        memcpy(adit_scores(pass->scores, i) + chunk->begin, adit_matrix_at(scores, i, 0),
               rows * sizeof(double));
}

static gboolean project_sparse(const Pass *pass, GError **error)
{
    const gsize size = pass->features->count;
    const gsize rows = pass->table->rows;
    const gsize most = MIN(pass->scores->len, SPARSE_VECTORS_AT_ONCE);
    g_autoptr(AditOperand) operand =
        adit_features_operand(pass->features, pass->table, FALSE, pass->job, error);
    g_autofree double *thin = adit_new(double, size *most, error);
    g_autofree double *scores = adit_new(double, rows *most, error);
    if (!operand || !thin || !scores)
        return FALSE;
    for (gsize first = 0; first < pass->scores->len; first += most) {
        const gsize width = MIN(most, pass->scores->len - first);
        for (gsize i = 0; i < size; i++)
            for (gsize j = 0; j < width; j++)
                thin[i * width + j] = pass->vectors[(first + j) * size + i];
        if (!adit_operand_multiply(operand, FALSE, adit_matrix(thin, size, width),
                                   adit_transposed(adit_matrix(scores, width, rows)), pass->job,
                                   error))
            return FALSE;
        for (gsize j = 0; j < width; j++)
            memcpy(adit_scores(pass->scores, first + j), scores + j * rows, rows * sizeof *scores);
    }
    return TRUE;
}

GPtrArray *adit_features_project(const AditFeatures *features, const AditTable *table,
                                 const double *vectors, gsize count, const AditJob *job,
                                 GError **error)
{
    if (!adit_job_afford(job, 8.0 * table->rows * count, error))
        return NULL;
    g_autoptr(GPtrArray) scores = g_ptr_array_new_with_free_func((GDestroyNotify)adit_column_unref);
    for (gsize i = 0; i < count; i++) {
        AditColumn *column = adit_column_new(table->rows, error);
        if (!column)
            return NULL;
        g_ptr_array_add(scores, column);
    }
    const gsize scratch_size = (TILE_FEATURES + count) * TILE_STRIDE + ADIT_ALIGNMENT_SLACK;
    g_autofree double *scratch = adit_new(double, job->threads *scratch_size, error);
    const Pass pass = {features, table, scratch, scratch_size, vectors, scores, job};
    /* A short table is cut finer, so that it still keeps several threads busy. */
    const gsize chunk = CLAMP(table->rows / 2 + 1, 64, TILE_ROWS);
    if (!scratch || !(features->sparse
                          ? project_sparse(&pass, error)
                          : adit_parallel_for(job, table->rows, chunk, project_rows, &pass, error)))
        return NULL;
    return g_steal_pointer(&scores);
}
