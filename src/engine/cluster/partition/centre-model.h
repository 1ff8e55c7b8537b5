/* The model of any scheme whose clusters are the rows nearest to some centres. */
#pragma once

#include "engine/cluster/partition/lloyd.h"
#include "engine/scheme/scheme.h"

typedef struct {
    AditModel model;
    AditSpace *space;
    double *centres;        /* `outputs` × dimensions */
    double *former_centres; /* at a step: those that made its assignment; else NULL */
    guint iterations;
    double error;
    GArray *optima; /* AditOptimum, one for each start; may be NULL */
} AditCentreModel;

typedef struct {
    gint64 seed; /* with one start, this seed reaches the same partition */
    double error;
    guint iterations;
} AditOptimum;

/* Takes the centres and clusters out of @partition. Its steps are laid out as adit_lloyd()'s. */
AditCentreModel *adit_centre_model_new(const AditSettings *settings, const AditPoints *points,
                                       AditPartition *partition);

/* @model as a centre model, or NULL if it is of another class. */
const AditCentreModel *adit_as_centre_model(const AditModel *model);

/* A descriptor's `restore`. */
AditModel *adit_centre_model_restore(const AditSettings *settings, const AditTable *table,
                                     const AditState *state, const AditJob *job, GError **error);

/* A descriptor's `memory`, for a scheme with the option `k`. */
double adit_centre_model_memory(const AditSettings *settings, const AditTable *table);

/* Warns that there are fewer clusters than were asked for. */
void adit_warn_of_few_rows(const AditJob *job, guint distinct_rows);
