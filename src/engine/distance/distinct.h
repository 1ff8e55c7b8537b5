/* The distinct ones among some points. Labels and whole numbers repeat often, and a method that
 * compares rows with rows need only compare these. */
#pragma once

#include "engine/distance/points.h"

typedef struct {
    const AditPoints *points; /* in order of first row; all the given ones if few of them repeat */
    guint32 *first_rows;      /* of each of those */
    double *counts;           /* how many rows each stands for */
    guint32 *of_row;          /* each row's point */
    AditPoints *owned;
} AditDistinct;

/* @points must outlive the result. */
AditDistinct *adit_distinct_new(const AditPoints *points, const AditJob *job, GError **error);
void adit_distinct_free(AditDistinct *distinct);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditDistinct, adit_distinct_free)
