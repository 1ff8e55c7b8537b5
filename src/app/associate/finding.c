#include "app/associate/finding.h"

AditFinding adit_finding_for_rule(const AditRun *run, gsize rule)
{
    const AditRuleModel *model = adit_rule_model_of(run->model);
    return (AditFinding){(AditRun *)run, adit_rule_model_claim(model, rule), model->rules[rule]};
}

AditFinding adit_finding_for_set(const AditRun *run, const AditTable *sets, gsize row)
{
    const guint32 count = (guint32)adit_table_value(sets, row, adit_table_find(sets, "count"));
    return (AditFinding){(AditRun *)run,
                         adit_rule_model_listed_set(adit_rule_model_of(run->model), sets, row),
                         {.count = count, .premise_count = count}};
}

void adit_finding_set(AditFinding *self, const AditFinding *other)
{
    adit_finding_clear(self);
    *self = *other;
    self->run = other->run ? adit_run_ref(other->run) : NULL;
}

void adit_finding_clear(AditFinding *self)
{
    g_clear_pointer(&self->run, adit_run_unref);
}
