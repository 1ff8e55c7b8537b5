/* The model of fuzzy c-means. */
#pragma once

#include "engine/cluster/fuzzy/fuzzy-pass.h"
#include "engine/scheme/scheme.h"

typedef struct {
    AditModel model;
    AditSpace *space;
    double fuzziness;
    /* The centres that share the rows, then the latest ones: the state of a step. They differ only
     * just after the centres have moved. */
    double *centres;
    guint iterations;
    double objective;
    double partition_coefficient;
    gboolean converged;
} AditFuzzyModel;

/* Has room for @k centres. */
AditFuzzyModel *adit_fuzzy_model_new(const AditSettings *settings, const AditTable *table,
                                     const AditSpace *space, guint k, GError **error);

/* For the descriptor's `restore`. */
AditModel *adit_fuzzy_restore(const AditSettings *settings, const AditTable *table,
                              const AditState *state, const AditJob *job, GError **error);

/* @model as a fuzzy one, or NULL if it is of another class. */
const AditFuzzyModel *adit_as_fuzzy_model(const AditModel *model);

/* How many values one set of centres has. */
static inline gsize adit_fuzzy_length(const AditFuzzyModel *self)
{
    return (gsize)self->model.outputs * self->space->dimensions;
}

/* From the first row of @table to each centre that shares it. Free with g_free(). */
double *adit_fuzzy_distances(const AditFuzzyModel *self, const AditTable *table, const AditJob *job,
                             GError **error);
