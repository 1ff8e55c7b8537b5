/* The rule or item set that the user has chosen. */
#pragma once

#include "engine/associate/rule-model.h"
#include "engine/run/run.h"

typedef struct {
    AditRun *run; /* NULL if nothing is chosen */
    AditClaim claim;
    AditRule counts; /* an item set has those of a premise alone */
} AditFinding;

/* These two borrow @run. */
AditFinding adit_finding_for_rule(const AditRun *run, gsize rule);
AditFinding adit_finding_for_set(const AditRun *run, const AditTable *sets, gsize row);

/* Makes @self a copy of another finding, with its own reference. */
void adit_finding_set(AditFinding *self, const AditFinding *other);
void adit_finding_clear(AditFinding *self);

static inline const AditRuleModel *adit_finding_model(const AditFinding *self)
{
    return adit_rule_model_of(self->run->model);
}

static inline gboolean adit_finding_is_rule(const AditFinding *self)
{
    return self->claim.consequences > 0;
}
