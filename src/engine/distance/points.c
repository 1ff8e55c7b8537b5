#include "engine/distance/points.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"

#include <math.h>
#include <string.h>

enum {
    BLOCKS_PER_READ = 8,
};

double adit_points_memory(const AditTable *table)
{
    double cells = 0;
    for (guint i = 0; i < table->input_count; i++)
        cells += MIN(adit_table_stored_column(table, table->inputs[i])->stored, table->rows);
    return 12 * cells;
}

static void encode_blocks(const AditPoints *points, gsize first, gsize end)
{
    const AditSpace *space = points->space;
    const gsize begin = first * ADIT_LANES;
    const gsize padded = (end - first) * ADIT_LANES;
    const gsize count = MIN(padded, points->count - begin);
    double *blocks = points->values + begin * points->dimensions;
    for (guint d = 0; d < points->dimensions; d++) {
        double scratch[BLOCKS_PER_READ * ADIT_LANES];
        double coordinates[BLOCKS_PER_READ * ADIT_LANES];
        const double *values =
            adit_table_read(points->table, space->dimension[d].column, begin, count, scratch);
        adit_space_encode(space, d, values, count, coordinates);
        for (gsize i = count; i < padded; i++)
            coordinates[i] = coordinates[count - 1];
        for (gsize i = 0; i < padded; i += ADIT_LANES)
            memcpy(blocks + i * points->dimensions + (gsize)d * ADIT_LANES, coordinates + i,
                   ADIT_LANES * sizeof *coordinates);
    }
    for (gsize i = 0; adit_space_is_angular(space) && i < padded; i += ADIT_LANES)
        ADIT_FOR_LANES (lane)
            adit_space_finish_point(space, blocks + i * points->dimensions + lane, ADIT_LANES);
}

static void encode_chunk(const AditPoints *points, const AditChunk *chunk)
{
    for (gsize block = chunk->begin; block < chunk->end; block += BLOCKS_PER_READ)
        encode_blocks(points, block, MIN(block + BLOCKS_PER_READ, chunk->end));
}

static gboolean encode_dense(AditPoints *points, const AditJob *job, GError **error)
{
    const gsize cells = points->blocks * ADIT_LANES * points->dimensions;
    if (!adit_job_afford(job, 8.0 * cells, error) ||
        !(points->allocation = adit_new(double, cells + ADIT_ALIGNMENT_SLACK, error)))
        return FALSE;
    points->values = adit_aligned(points->allocation);
    return adit_parallel_for(job, points->blocks,
                             adit_chunk_size(2.0 * ADIT_LANES * points->dimensions, 1),
                             encode_chunk, points, error);
}

static void encode_sparse_rows(const AditPoints *points, const AditChunk *chunk)
{
    const AditSpace *space = points->space;
    const AditSparseRows *rows = points->sparse;
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        double squares = 0;
        for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++) {
            adit_space_encode(space, rows->features[i], &rows->values[i], 1, &rows->values[i]);
            if (!space->dimension[rows->features[i]].labels)
                squares += rows->values[i] * rows->values[i];
        }
        if (!adit_space_is_angular(space) || squares == 0)
            continue;
        for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++)
            if (!space->dimension[rows->features[i]].labels)
                rows->values[i] /= sqrt(squares);
    }
}

static gboolean encode_sparse(AditPoints *points, const AditJob *job, GError **error)
{
    const AditTable *table = points->table;
    points->sparse = adit_sparse_rows_new(table, table->inputs, table->input_count, job, error);
    return points->sparse &&
           adit_parallel_for(job, points->count, adit_chunk_size(adit_points_row_work(points), 1),
                             encode_sparse_rows, points, error);
}

AditPoints *adit_points_new(const AditSpace *space, const AditTable *table, const AditJob *job,
                            GError **error)
{
    g_assert(table->input_count == space->dimensions);
    g_autoptr(AditPoints) points = g_new0(AditPoints, 1);
    points->space = adit_space_ref(space);
    points->table = adit_table_ref(table);
    points->count = table->rows;
    points->blocks = (table->rows + ADIT_LANES - 1) / ADIT_LANES;
    points->dimensions = space->dimensions;
    for (guint d = 0; space->missing != ADIT_MISSING_IMPUTE && d < space->dimensions; d++)
        points->has_missing |= adit_table_stored_column(table, table->inputs[d])->has_missing;
    if (!(space->sparse ? encode_sparse : encode_dense)(points, job, error))
        return NULL;
    return g_steal_pointer(&points);
}

AditPoints *adit_points_for_training(const AditSettings *settings, const AditTable *table,
                                     AditMissing missing, const AditJob *job, GError **error)
{
    const AditJob measuring = adit_job_part(job, 0, 0.5);
    const AditJob encoding = adit_job_part(job, 0.5, 1);
    g_autoptr(AditSpace) space = adit_space_new(settings, table, missing, &measuring, error);
    return space ? adit_points_new(space, table, &encoding, error) : NULL;
}

void adit_points_free(AditPoints *points)
{
    adit_space_unref(points->space);
    adit_table_unref(points->table);
    g_clear_pointer(&points->sparse, adit_sparse_rows_free);
    g_free(points->allocation);
    g_free(points);
}

double adit_points_row_work(const AditPoints *points)
{
    if (!points->sparse)
        return points->dimensions;
    return 16 + 16.0 * points->sparse->starts[points->count] / MAX(points->count, 1);
}

void adit_points_get(const AditPoints *points, gsize row, double *point)
{
    const AditSparseRows *rows = points->sparse;
    if (rows) {
        memset(point, 0, points->dimensions * sizeof *point);
        for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++)
            point[rows->features[i]] = rows->values[i];
        return;
    }
    const double *lane = adit_points_block(points, row / ADIT_LANES) + row % ADIT_LANES;
    for (gsize d = 0; d < points->dimensions; d++)
        point[d] = lane[d * ADIT_LANES];
}

AditProbe adit_probe(const AditSpace *space, const double *point)
{
    AditProbe probe = {point, 0};
    for (guint d = 0; space->sparse && d < space->dimensions; d++)
        if (point[d] != 0)
            probe.cost_from_zero += adit_space_term(space, d, 0, point[d]);
    return probe;
}

static double sparse_cost(const AditPoints *points, gsize row, const AditProbe *probe)
{
    const AditSparseRows *rows = points->sparse;
    double shared = 0;
    double covered = 0;
    if (!points->space->has_nominal && points->space->metric != ADIT_CITY_BLOCK) {
        for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++) {
            const double own = probe->point[rows->features[i]];
            shared += (rows->values[i] - own) * (rows->values[i] - own);
            covered += own * own;
        }
        if (!isnan(shared))
            return shared + MAX(probe->cost_from_zero - covered, 0);
        shared = covered = 0;
    }
    for (gsize i = rows->starts[row]; i < rows->starts[row + 1]; i++) {
        const guint d = rows->features[i];
        shared += adit_space_term(points->space, d, rows->values[i], probe->point[d]);
        if (probe->point[d] != 0)
            covered += adit_space_term(points->space, d, 0, probe->point[d]);
    }
    return shared + MAX(probe->cost_from_zero - covered, 0);
}

void adit_points_costs(const AditPoints *points, gsize block, const AditProbe *probe, double *costs)
{
    if (!points->sparse) {
        adit_space_block_costs(points->space, adit_points_block(points, block), points->has_missing,
                               probe->point, costs);
        return;
    }
    const int lanes = adit_points_lanes(points, block);
    ADIT_FOR_LANES (lane)
        costs[lane] = lane < lanes ? sparse_cost(points, block * ADIT_LANES + lane, probe) : 0;
}

double adit_points_cost(const AditPoints *points, gsize row, const AditProbe *probe)
{
    if (points->sparse)
        return sparse_cost(points, row, probe);
    return adit_space_strided_cost(points->space,
                                   adit_points_block(points, row / ADIT_LANES) + row % ADIT_LANES,
                                   ADIT_LANES, probe->point);
}
