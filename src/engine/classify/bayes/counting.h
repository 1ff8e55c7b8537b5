/* What the classifiers that count have in common. */
#pragma once

#include "engine/scheme/model.h"

/* Each row's class as a number; every row must have one. Free with g_free(). */
guint32 *adit_class_codes(const AditTable *table, GError **error);

/* Turns @count log scores into probabilities; all are 0 if every class is impossible. The two
 * arrays may be the same. */
void adit_posterior(const double *log_scores, guint count, double *probabilities);

/* A reference to each of @count columns in the table's row order. */
GPtrArray *adit_gather_columns(const AditTable *table, const guint *columns, guint count,
                               const AditJob *job, GError **error);

gboolean adit_has_numeric_input(const AditTable *table);

/* @table with its numeric inputs in MDL intervals. Sets @discretizer if there are any. */
AditTable *adit_discretize_inputs(const AditTable *table, AditModel **discretizer,
                                  const AditJob *job, GError **error);

/* Other rows in the same intervals; @table itself if @discretizer is NULL. */
AditTable *adit_discretized(const AditModel *discretizer, const AditTable *table,
                            const AditJob *job, GError **error);

/* Whether a model of @bytes for each fold at once is worth its memory. */
gboolean adit_can_hold_folds(double bytes, guint fold_count, const AditJob *job);

extern const AditChoice adit_smoothing_choices[];

#define ADIT_SMOOTHING_OPTION                                                                      \
    {                                                                                              \
        "smoothing", N_("Smoothing"), N_("How a count of zero is avoided"), ADIT_OPTION_CHOICE,    \
            "laplace", .choices = adit_smoothing_choices, .advanced = TRUE                         \
    }
