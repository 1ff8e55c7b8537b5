/* Rules in words, for the views and the inspector. Free the texts with g_free(). */
#pragma once

#include "engine/associate/rule-model.h"
#include "plot/view.h"

/* The rule model of the scene's run, or NULL. */
static inline const AditRuleModel *adit_scene_rules(const AditScene *scene)
{
    return scene->run ? adit_rule_model_of(scene->run->model) : NULL;
}

gboolean adit_scene_has_rules(const AditScene *scene);

/* An item set reads "outlook is sunny and humidity is high", and a rule as below. */
char *adit_claim_sentence(const AditRuleModel *model, const AditClaim *claim);

/* Such as "If outlook is overcast, then play is yes." */
char *adit_rule_sentence(const AditRuleModel *model, gsize rule);

/* As adit_share_shown(), but finer, since the supports in baskets are all below a few percent. */
AditNumberText adit_support_shown(double share);

/* The sentence, and then a line for each main measure. */
char *adit_rule_details(const AditRuleModel *model, gsize rule);

/* A measure, worked out from a rule's counts. The texts are translated. */
typedef struct {
    const char *title;
    const char *meaning;
    char *arithmetic; /* such as "4 / 6"; may be NULL */
    AditNumberText result;
} AditWorking;

/* AditWorking values for @rule. An item set, whose consequence has no count, has only a support. */
GArray *adit_rule_workings(const AditRuleModel *model, const AditRule *rule);
