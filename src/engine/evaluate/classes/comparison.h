/* Whether one classifier beats another by more than chance. */
#pragma once

#include "engine/run/run.h"

typedef struct {
    double difference; /* the first run's accuracy or RMSE less the second's, averaged over folds */
    double t;
    double p_value; /* two-sided */
    guint folds;
    gboolean first_is_better;
} AditComparison;

/* The paired t-test over the folds, corrected for their overlapping training rows (Nadeau and
 * Bengio 2003). Fails with ADIT_ERROR_USAGE, saying why, unless both runs were cross-validated on
 * the same folds of the same rows and class. */
gboolean adit_compare_runs(const AditRun *first, const AditRun *second, AditComparison *comparison,
                           GError **error);
