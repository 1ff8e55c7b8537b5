/* A trained map. Its clusters are clusters of units, and a row is in that of its nearest unit. */
#pragma once

#include "engine/cluster/map/features.h"
#include "engine/cluster/map/map-training.h"
#include "engine/scheme/scheme.h"

typedef struct {
    AditModel model;
    AditMapSpace *space;
    AditGrid grid;
    guint epochs;
    double *units;         /* units × dimensions */
    gint32 *unit_clusters; /* a unit each */
    double *hits;          /* the weight of each unit's rows */
    gint32 *row_units;     /* a training row each */
    double quantisation_error;
    double topographic_error;
} AditMapModel;

typedef struct {
    const AditTable *table;
    const AditMapSpace *space;
    const AditPoints *points; /* the table's rows in that space */
    AditGrid grid;
    const AditMapState *state;
} AditMapParts;

/* Copies the state. The units are clustered by the option k, unless @like is given, whose units'
 * clusters they take. */
AditModel *adit_map_model_new(const AditSettings *settings, AditMapParts parts,
                              const AditMapModel *like, const AditJob *job, GError **error);

/* For the descriptor's `restore`. */
AditModel *adit_map_restore(const AditSettings *settings, const AditTable *table,
                            const AditState *state, const AditJob *job, GError **error);

/* @model as a map, or NULL if it is of another class. */
const AditMapModel *adit_as_map_model(const AditModel *model);

/* The unit's height in the U-matrix: its mean distance to its neighbours. */
double adit_map_height(const AditMapModel *map, guint unit);

/* One coordinate of a unit in the data's own units; for a label, its share. */
double adit_map_value(const AditMapModel *map, guint unit, guint dimension);

/* The units as rows, in the data's own units. */
AditTable *adit_map_unit_table(const AditMapModel *map, GError **error);
