/* Finds each row's nearest centre. Where it can, it screens in single precision and confirms the
 * close calls in double, so the answer is always the exact one: the first of the nearest. */
#pragma once

#include "engine/distance/points.h"

/* A single-precision copy of some points, centred on the training mean. A row's squared distance to
 * a centre c is about `norms` + (|c|² - 2 c · row), within adit_screen_margin(). */
typedef struct {
    const AditPoints *points; /* not owned */
    float *values;            /* blocks; NULL if these points cannot be screened */
    /* Instead of `values`, where missing coordinates are skipped: blocks with 0 for those, and then
     * a dimension for each that is 1 where it is known. Only adit_nearest_in_block() reads them. */
    float *masked;
    float *norms; /* squared, one for each lane of each block */
    double *origin;
    float *allocation;
} AditScreen;

/* Some dense points, prepared for a search. It does not own their coordinates. */
typedef struct {
    guint count;
    AditProbe *probes;
    float *vectors; /* -2 (c - origin), then (c - origin)² if masked; NULL without a screen */
    float *norms;
    float largest_norm;
} AditCentres;

AditScreen *adit_screen_new(const AditPoints *points, const AditJob *job, GError **error);
void adit_screen_free(AditScreen *screen);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditScreen, adit_screen_free)

/* A bound on the rounding error of one screened cost, from the two squared norms. */
static inline float adit_screen_margin(guint dimensions, float row_norm, float centre_norm)
{
    return (float)(dimensions + 8) * 0x1p-22F * (row_norm + centre_norm) + 1e-30F;
}

AditCentres *adit_centres_new(const AditScreen *screen, const double *coordinates, guint count,
                              GError **error);
void adit_centres_free(AditCentres *centres);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditCentres, adit_centres_free)

/* Writes ADIT_LANES centres and their costs, which are good to about single precision. */
void adit_nearest_in_block(const AditScreen *screen, const AditCentres *centres, gsize block,
                           gint32 *nearest, double *costs);

/* Up to ADIT_LANES rows of screened points, in ascending order, and what a search finds for them.
 */
typedef struct {
    int count;
    guint32 rows[ADIT_LANES];
    gint32 nearest[ADIT_LANES];
    float costs[ADIT_LANES];
    float leads[ADIT_LANES]; /* every other centre is farther by at least this distance */
} AditBatch;

/* @scratch has room for a block of the screen. */
void adit_nearest_in_batch(const AditScreen *screen, const AditCentres *centres, AditBatch *batch,
                           float *scratch);

/* A chunk size, in blocks, for a search among @count centres. */
gsize adit_nearest_chunk_size(const AditPoints *points, guint count);

/* Writes the nearest centre of every row. */
gboolean adit_nearest_all(const AditScreen *screen, const double *coordinates, guint count,
                          gint32 *nearest, const AditJob *job, GError **error);

/* The same for the rows of a table, as a model's `assign` needs. */
gboolean adit_nearest_in_table(const AditSpace *space, const AditTable *table,
                               const double *coordinates, guint count, gint32 *nearest,
                               const AditJob *job, GError **error);
