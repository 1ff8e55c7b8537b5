/* How a classifier improves with more training rows. */
#pragma once

#include "engine/run/run.h"

/* Holds out some of the run's rows and refits on more and more of the others, on small data for
 * several shuffles. The table has the columns rows, held_out and training; the last two are the
 * mean accuracy or, for a numeric class, the RMSE. */
AditTable *adit_learning_curve(const AditRun *run, const AditJob *job, GError **error);
