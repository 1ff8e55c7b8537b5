/* What the filter that fills missing values shares with the clusterer. */
#pragma once

#include "engine/scheme/scheme.h"

extern const AditOption adit_em_options[];

/* Fits a mixture by settings of those options. */
AditModel *adit_em_fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                       GError **error);
