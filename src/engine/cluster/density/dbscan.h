/* DBSCAN's model, for the k-distance plot. */
#pragma once

#include "engine/distance/space.h"
#include "engine/scheme/scheme.h"

typedef struct {
    AditModel model;
    AditSpace *space;
    double radius;
    double suggested_radius;
    gsize min_rows;
    guint8 *is_core; /* for each training row */
    gsize sampled;
    guint32 *sampled_rows; /* all rows, or a sample of many; by ascending k-distance */
    double *k_distances;   /* the least radius at which each of those is a core row */
} AditDbscanModel;

/* @model as DBSCAN's, or NULL if it is of another class. */
const AditDbscanModel *adit_as_dbscan_model(const AditModel *model);
