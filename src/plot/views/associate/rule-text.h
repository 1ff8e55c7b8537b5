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

/* Such as "outlook is sunny and humidity is high". */
char *adit_rule_premise_words(const AditRuleModel *model, gsize rule);
char *adit_rule_consequence_words(const AditRuleModel *model, gsize rule);

/* Such as "If outlook is overcast, then play is yes." */
char *adit_rule_sentence(const AditRuleModel *model, gsize rule);

/* The sentence, and then a line for each main measure. */
char *adit_rule_details(const AditRuleModel *model, gsize rule);
