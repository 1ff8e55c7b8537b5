/* Which columns of the source a run's model depends on, through its filters. */
#pragma once

#include "engine/run/run.h"

/* @table, ready for the run's filters. It must have the columns that lead to an input of the model;
 * any other input that it lacks is added, with missing values. */
AditTable *adit_match_needed_columns(const AditRun *run, const AditTable *table, const AditJob *job,
                                     GError **error);
