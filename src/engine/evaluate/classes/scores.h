/* How good a set of predictions is. A score that the rows do not define is NAN.
 *
 * Any class: total, mae, rmse, relative_mae, relative_rmse and, after cross-validation, the table
 * "folds" (rows, and accuracy or rmse).
 * Nominal: accuracy, baseline, kappa, correct, incorrect, unclassified (if any), the matrix
 * "confusion" (actual by predicted), the table "classes" (class, rows, precision, recall,
 * false_positive_rate, f_measure, roc_area), and its averages by class size: precision, recall,
 * f_measure, roc_area. Numeric: correlation, baseline_rmse. If no row has a class, there is only
 * total. */
#pragma once

#include "engine/scheme/report.h"

typedef struct {
    const AditTable *predictions; /* see predictions.h */
    const AditTable *training;    /* what the baselines learn from */
    const guint32 *folds;         /* each row's fold, if `training` has the same rows; else NULL */
    guint fold_count;
} AditTesting;

gboolean adit_add_scores(AditReport *report, const AditTesting *testing, const AditJob *job,
                         GError **error);
