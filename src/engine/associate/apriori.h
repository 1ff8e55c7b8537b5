/* Apriori (Agrawal and Srikant 1994). */
#pragma once

#include "engine/associate/rule-model.h"

extern const AditScheme adit_apriori_scheme;

/* Whether @settings are those of @model but for a support, confidence or lift that is no lower, so
 * that adjusting the model needs no mining. */
gboolean adit_apriori_is_raised(const AditRuleModel *model, const AditSettings *settings);
