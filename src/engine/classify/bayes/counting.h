/* What the classifiers that count have in common. */
#pragma once

#include "engine/scheme/model.h"

/* Each row's class as a number; every row must have one. Free with g_free(). */
guint32 *adit_class_codes(const AditTable *table, GError **error);

/* The weight of each of @cell_count cells, given each row's cell. Free with g_free(). */
double *adit_cell_weights(const AditTable *table, const guint32 *cells, gsize cell_count,
                          GError **error);

/* Turns @count log scores into probabilities; all are 0 if every class is impossible. The two
 * arrays may be the same. */
void adit_posterior(const double *log_scores, guint count, double *probabilities);

/* Fits the filter that the string @scheme names on @table, and replaces that with its output. */
AditModel *adit_fit_inner_filter(const char *scheme, AditTable **table, const AditJob *job,
                                 GError **error);

/* @table through @filter, or the table itself if that is NULL. */
AditTable *adit_apply_inner_filter(const AditModel *filter, const AditTable *table,
                                   const AditJob *job, GError **error);

gboolean adit_has_numeric_input(const AditTable *table);
