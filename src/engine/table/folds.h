/* Cross-validation folds and percentage splits: for one seed, the same rows as in Weka. */
#pragma once

#include "engine/base/random.h"
#include "engine/table/table.h"

typedef struct AditShufflers AditShufflers;

typedef struct {
    guint count;
    gsize rows;
    guint32 *order; /* the test folds are consecutive blocks of it */
    AditShufflers *shufflers;
} AditFolds;

/* Stratified if @stratify is set and the class is nominal. @count is from 2 to the row count. */
AditFolds *adit_folds_new(const AditTable *table, guint count, gboolean stratify, gint64 seed,
                          GError **error);
void adit_folds_free(AditFolds *folds);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditFolds, adit_folds_free)

/* Where the fold's test rows start in `order`; the next fold's start is their end. */
gsize adit_folds_start(const AditFolds *folds, guint fold);

AditTable *adit_folds_test(const AditFolds *folds, guint fold, const AditTable *table,
                           GError **error);

/* The other rows, shuffled. */
AditTable *adit_folds_training(const AditFolds *folds, guint fold, const AditTable *table,
                               GError **error);

/* Shuffles once, and trains on the first @percent of the rows. Fails if a side would be empty. */
gboolean adit_split(const AditTable *table, double percent, gint64 seed, AditTable **training,
                    AditTable **test, GError **error);
