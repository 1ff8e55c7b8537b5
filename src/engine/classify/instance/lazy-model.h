/* What the learners that search their training rows at prediction time have in common. */
#pragma once

#include "engine/distance/neighbours/neighbours.h"
#include "engine/scheme/scheme.h"

#define ADIT_INSTANCE_FAMILY N_("Instance-based")

typedef struct {
    AditModel model;
    AditPoints *points; /* their table has the rows that may be neighbours */
    AditIndex *index;
    AditColumn *classes; /* dense */
} AditLazyModel;

/* A model of @class, whose struct begins with AditLazyModel, that searches @rows. The ranges of the
 * attributes are frozen from those rows. */
AditModel *adit_lazy_model_new(const AditModelClass *class, const AditSettings *settings,
                               const AditTable *training, const AditTable *rows, const AditJob *job,
                               GError **error);
void adit_lazy_model_clear(AditModel *model);
double adit_lazy_model_memory(const AditSettings *settings, const AditTable *table);

/* adit_index_search() for the rows of @table. */
#define adit_lazy_search(lazy, table, reach, visit, context, job, error)                           \
    adit_lazy_run(lazy, table, reach,                                                              \
                  (AditNeighbourFunc)(0 ? ((visit)(context, NULL), (visit)) : (visit)),            \
                  (gpointer)(context), job, error)

gboolean adit_lazy_run(const AditLazyModel *lazy, const AditTable *table, const AditReach *reach,
                       AditNeighbourFunc visit, gpointer context, const AditJob *job,
                       GError **error);

typedef gboolean (*AditPredictFunc)(const AditModel *model, const AditTable *table,
                                    double *predictions, const AditJob *job, GError **error);

/* Calls @predict for one of each set of equal rows. Rows that repeat also tie as neighbours, so
 * taking them one by one would need quadratic time. */
gboolean adit_predict_distinct(AditPredictFunc predict, const AditModel *model,
                               const AditTable *table, double *predictions, const AditJob *job,
                               GError **error);

/* The first position from @begin whose value is at most @limit, or @count if there is none. */
gsize adit_next_at_most(const double *values, gsize begin, gsize count, double limit);

/* Scales @count votes to add up to 1, unless they are all 0. */
void adit_votes_to_shares(double *votes, guint count);

/* The names of the inputs, to label a section of a report. */
AditLabels *adit_input_names(const AditTable *table);

/* A `describe` function for a model that is just its training rows. */
gboolean adit_describe_stored_rows(const AditModel *model, AditReport *report, GError **error);
