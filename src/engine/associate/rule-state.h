/* Rule models in workspace files. The rules are kept; the item sets, which may be millions, are
 * mined again if they are asked for. */
#pragma once

#include "engine/associate/rule-model.h"
#include "engine/scheme/state.h"

/* A model class's `store`. */
gboolean adit_rule_model_store(const AditModel *model, AditState *state, GError **error);

/* The items of the model that put @state. */
AditItems *adit_items_restore(const AditSettings *settings, const AditTable *table,
                              const AditState *state, const AditJob *job, GError **error);

/* Fills a new model of those items, which is set up as for a fit, and makes its table. One with
 * item sets has a filter with a `max_size`. */
gboolean adit_rule_model_restore(AditRuleModel *model, const AditState *state, const AditJob *job,
                                 GError **error);
