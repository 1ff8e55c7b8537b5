/* Choosing rows as starting centres. */
#pragma once

#include "engine/base/random.h"
#include "engine/distance/points.h"

typedef enum {
    ADIT_SEED_PLUS_PLUS, /* greedy k-means++ (Arthur and Vassilvitskii 2007) */
    ADIT_SEED_RANDOM,    /* the first distinct rows that a shuffle places, as in Weka */
    ADIT_SEED_FARTHEST,  /* a random row, then each time the row farthest from all chosen */
    ADIT_SEED_FIRST,     /* the first distinct rows */
    ADIT_SEED_PLACED,    /* those that the user gives, then farthest-first if more are wanted */
} AditSeeding;

extern const AditChoice adit_seeding_choices[];

/* Writes up to @k distinct centres, and returns how many: fewer only if there are no more distinct
 * rows, and 0 on failure. The points have no missing coordinates. */
guint adit_seed_centres(const AditPoints *points, AditSeeding seeding, guint k, AditRandom *random,
                        double *centres, const AditJob *job, GError **error);

/* The same for ADIT_SEED_PLACED, where the first @placed centres, at least one, are there already.
 */
guint adit_complete_centres(const AditPoints *points, guint placed, guint k, double *centres,
                            const AditJob *job, GError **error);
