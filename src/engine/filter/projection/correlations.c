#include "engine/filter/projection/correlations.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/algebra/matrix.h"
#include "engine/table/statistics.h"

#include <math.h>

enum {
    TILE_ROWS = 264,
    TILES_PER_CHUNK = 16,
};

/* Every sum that a pair needs is an entry of one Gram matrix: that of the standardized values and,
 * if any is missing, of the marks of the known ones and of their squares. */
typedef struct {
    const AditTable *table;
    const guint *columns;
    gsize count;
    const AditStatistics *statistics;
    gsize size;
    const AditJob *job;
} Sums;

static void read_column(const Sums *sums, gsize i, gsize begin, gsize rows, double *tile)
{
    const AditStatistics *statistics = &sums->statistics[i];
    const double scale = statistics->spread > 0 ? 1 / statistics->spread : 0;
    const gsize layer = sums->count * rows;
    double *values = tile + i * rows;
    const double *cells = adit_table_read(sums->table, sums->columns[i], begin, rows, values);
    for (gsize row = 0; row < rows; row++) {
        const gboolean known = isfinite(cells[row]) && scale > 0;
        const double root = known ? sqrt(adit_table_weight(sums->table, begin + row)) : 0;
        const double value = known ? (cells[row] - statistics->mean) * scale : 0;
        values[row] = root * value;
        if (sums->size > sums->count) {
            values[layer + row] = root;
            values[2 * layer + row] = root * value * value;
        }
    }
}

static void add_rows(const Sums *sums, const AditChunk *chunk)
{
    g_autofree double *tile = adit_new(double, sums->size *TILE_ROWS, chunk->error);
    for (gsize begin = chunk->begin; tile && begin < chunk->end; begin += TILE_ROWS) {
        const gsize rows = MIN(TILE_ROWS, chunk->end - begin);
        for (gsize i = 0; i < sums->count; i++)
            read_column(sums, i, begin, rows, tile);
        if (!adit_job_check(sums->job, chunk->error) ||
            !adit_add_gram_tile(adit_matrix(tile, sums->size, rows), chunk->sums, chunk->error))
            return;
    }
}

static double correlation_of(const double *gram, gsize count, gsize size, gsize i, gsize j)
{
    if (size == count)
        return gram[i * size + j] / sqrt(gram[i * size + i] * gram[j * size + j]);
    const double *known_i = gram + (count + i) * size;
    const double *known_j = gram + (count + j) * size;
    const double weight = known_i[count + j];
    const double spread_i = known_j[2 * count + i] - known_j[i] * known_j[i] / weight;
    const double spread_j = known_i[2 * count + j] - known_i[j] * known_i[j] / weight;
    if (!(spread_i > 1e-12 * known_j[2 * count + i] && spread_j > 1e-12 * known_i[2 * count + j]))
        return NAN;
    return (gram[i * size + j] - known_j[i] * known_i[j] / weight) / sqrt(spread_i * spread_j);
}

double *adit_correlations(const AditTable *table, const GArray *columns, const AditJob *job,
                          GError **error)
{
    const gsize count = columns->len;
    const AditJob aside = adit_job_aside(job);
    Sums sums = {table, (const guint *)(gconstpointer)columns->data, count, .size = count,
                 .job = job};
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, sums.columns, count, &aside, error);
    if (!(sums.statistics = statistics))
        return NULL;
    for (gsize i = 0; i < count; i++)
        if (statistics[i].missing > 0 ||
            adit_table_stored_column(table, sums.columns[i])->has_infinite)
            sums.size = 3 * count;
    g_autofree double *gram = adit_new(double, sums.size *sums.size, error);
    g_autofree double *correlations = adit_new(double, count *count, error);
    if (!gram || !correlations ||
        !adit_parallel_sum(job, table->rows, (gsize)TILE_ROWS * TILES_PER_CHUNK, add_rows, &sums,
                           gram, sums.size * sums.size, error))
        return NULL;
    adit_mirror_lower(gram, sums.size);
    for (gsize i = 0; i < count * count; i++) {
        const double correlation = correlation_of(gram, count, sums.size, i / count, i % count);
        correlations[i] = CLAMP(correlation, -1, 1);
    }
    return g_steal_pointer(&correlations);
}
