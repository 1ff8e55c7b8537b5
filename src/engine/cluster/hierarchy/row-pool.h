/* The rows that a quadratic method has yet to take. They stay packed in blocks and in order, so a
 * scan gets shorter as they go. */
#pragma once

#include "engine/distance/nearest.h"

typedef struct {
    const AditPoints *all; /* not owned */
    const AditPoints *points;
    AditPoints *packed; /* owns `points` once they differ from `all` */
    gsize remaining;
    guint32 *rows;   /* at each place of `points` */
    guint32 *places; /* of each remaining row */
    double *barred;  /* for each lane of each block: 0, or infinite if it holds no remaining row */
} AditRowPool;

AditRowPool *adit_row_pool_new(const AditPoints *points, GError **error);
void adit_row_pool_free(AditRowPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditRowPool, adit_row_pool_free)

void adit_row_pool_take(AditRowPool *pool, gsize row);

/* Whether enough rows have gone for packing to pay. */
gboolean adit_row_pool_is_loose(const AditRowPool *pool);

/* Closes the gaps, which changes the places and the points. */
gboolean adit_row_pool_pack(AditRowPool *pool, const AditJob *job, GError **error);
