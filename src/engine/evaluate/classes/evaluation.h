/* Testing a classifier on its training rows, a file, a split, or by cross-validation. */
#pragma once

#include "engine/run/run.h"

extern const AditOption adit_classify_setup_options[];

/* Adds the scores to the run's report, and the table "predictions": for each tested row, with its
 * id, the columns actual, predicted and p_LABEL. */
gboolean adit_evaluate_classifier(const AditRun *run, const AditJob *job, GError **error);
