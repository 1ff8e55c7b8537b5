/* Predictions as a table. For each row, with its id and weight, it has the columns that name the
 * row (or "row", its number, if it has none and is out of place), then "actual", "predicted" and,
 * for a nominal class, p_LABEL for each label. */
#pragma once

#include "engine/run/run.h"

/* @predictions is what the run's scheme gave for the rows of @tested. */
AditTable *adit_predictions_new(const AditTable *tested, const double *predictions,
                                const AditJob *job, GError **error);

/* Predicts the rows of @file as it was read; it need not have the class. Classes that training
 * never saw become one more label, which is never predicted, so their rows count as wrong. */
AditTable *adit_predict_file(const AditRun *run, const AditTable *file, const AditJob *job,
                             GError **error);

/* The position of "actual", which the other results follow. */
guint adit_predictions_start(const AditTable *predictions);
