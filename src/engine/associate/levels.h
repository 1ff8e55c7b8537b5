/* Apriori's search as steps, a size at a time. The miner goes depth first, but it finds the same
 * sets, so the levels are read from its result. */
#pragma once

#include "engine/associate/rule-model.h"

/* Offers the join, the pruning and the count of each size, and then the end of the search. */
void adit_levels_offer(const AditRuleModel *model, AditSteps *steps);

/* A model class's `rewind`: the sets that were known at @step, and the rules that they give. */
AditModel *adit_levels_rewind(const AditModel *model, const AditStep *step, const AditJob *job,
                              GError **error);

/* A model class's `describe`, which adds a sentence to a model that was rewound. */
gboolean adit_levels_describe(const AditModel *model, AditReport *report, GError **error);
