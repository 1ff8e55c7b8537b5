/* Trees of a single test for many weightings of the same rows, which are sorted only once. */
#pragma once

#include "engine/scheme/model.h"

typedef struct {
    AditTable *table;
    AditColumn
        *targets; /* a numeric class is taken from `origin`, so that its squares keep digits */
    double origin;
    GArray *rankings;
} AditStumpSearch;

/* Every row of @table has a class. Any number of threads may use the result. */
AditStumpSearch *adit_stump_search_new(const AditTable *table, const AditJob *job, GError **error);
void adit_stump_search_free(AditStumpSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditStumpSearch, adit_stump_search_free)

/* A row whose weight is 0 is left out; NULL weighs all alike. */
typedef AditModel *(*AditStumpFinder)(const AditStumpSearch *search, const AditSettings *settings,
                                      const double *weights, const AditJob *job, GError **error);

/* For a descriptor's functions of the same names. */
gboolean adit_stump_cross_validate(AditStumpFinder find, const AditSettings *settings,
                                   const AditTable *table, const guint32 *folds, guint fold_count,
                                   double *predictions, const AditJob *job, GError **error);
double adit_stump_memory(const AditSettings *settings, const AditTable *table);
