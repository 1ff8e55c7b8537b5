/* How good a set of predictions is. */
#pragma once

#include "engine/scheme/report.h"

/* Adds the scores of @predictions, which has `outputs` values for each row of @tested. Rows without
 * a class are not scored. */
gboolean adit_add_scores(AditReport *report, const AditTable *tested, const double *predictions,
                         guint outputs, const AditJob *job, GError **error);
