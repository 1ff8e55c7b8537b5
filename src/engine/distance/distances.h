/* All distances among some points, a few rows at a time, for sums over every pair. Where it can, it
 * expands squares into products, and measures afresh wherever that would cancel; so a distance is
 * good to about ten digits at worst, and the same each time, but ties may not hold. */
#pragma once

#include "engine/distance/points.h"

enum {
    ADIT_LINES_AT_ONCE = 12,
};

typedef struct {
    const AditPoints *points; /* not owned */
    gsize line_length;
    gsize scratch_length;
    double *centred; /* blocks; NULL if these points are measured directly */
    double *norms;
    double *allocation;
} AditDistances;

AditDistances *adit_distances_new(const AditPoints *points, GError **error);
void adit_distances_free(AditDistances *distances);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditDistances, adit_distances_free)

/* Writes a line of `line_length` values for each of @count rows from @row on: its distance to each
 * row of @first_block and later. @lines has `scratch_length` values. */
void adit_distances_measure(const AditDistances *distances, gsize row, gsize count,
                            gsize first_block, double *lines);
