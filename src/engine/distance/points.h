/* A table's rows as coordinates in a space, in blocks of ADIT_LANES rows. */
#pragma once

#include "engine/distance/space.h"
#include "engine/math/simd.h"
#include "engine/table/sparse-rows.h"

typedef struct {
    AditSpace *space;
    AditTable *table;
    gsize count;
    gsize blocks;
    guint dimensions;
    gboolean has_missing;   /* some coordinate may be NAN */
    double *values;         /* dense: the blocks, as math/kernels.h lays them out; spare lanes
                             * repeat the last row */
    AditSparseRows *sparse; /* instead, if the space is sparse */
    double *allocation;
} AditPoints;

/* A dense point, prepared for comparing with many rows. It does not own its coordinates. */
typedef struct {
    const double *point;
    double cost_from_zero; /* in a sparse space */
} AditProbe;

/* About how many bytes the points of @table take. */
double adit_points_memory(const AditTable *table);

/* @table has the attributes that the space was made from. */
AditPoints *adit_points_new(const AditSpace *space, const AditTable *table, const AditJob *job,
                            GError **error);

/* Makes the space from @table as well. */
AditPoints *adit_points_for_training(const AditSettings *settings, const AditTable *table,
                                     AditMissing missing, const AditJob *job, GError **error);

void adit_points_free(AditPoints *points);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPoints, adit_points_free)

/* Dense points only. */
static inline const double *adit_points_block(const AditPoints *points, gsize block)
{
    return points->values + block * points->dimensions * ADIT_LANES;
}

/* How many rows of the block are real. */
static inline int adit_points_lanes(const AditPoints *points, gsize block)
{
    return MIN(ADIT_LANES, points->count - block * ADIT_LANES);
}

/* About how many operations one row's cost takes, for adit_chunk_size(). */
double adit_points_row_work(const AditPoints *points);

/* Writes the row's coordinates to @point. */
void adit_points_get(const AditPoints *points, gsize row, double *point);

AditProbe adit_probe(const AditSpace *space, const double *point);

/* Writes ADIT_LANES costs from the probe to the rows of @block; ignore the spare lanes. */
void adit_points_costs(const AditPoints *points, gsize block, const AditProbe *probe,
                       double *costs);

/* The cost from the probe to one row, bit for bit as above. */
double adit_points_cost(const AditPoints *points, gsize row, const AditProbe *probe);
