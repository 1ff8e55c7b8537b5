/* Reading the rules of a run. */
#pragma once

#include "engine/associate/rule-model.h"
#include "support/harness.h"

/* A scheme on a file of data/examples. */
AditRun *test_associate(const char *scheme, const char *example);

/* Such as "outlook=overcast => play=yes". Free with g_free(). */
char *test_rule_text(const AditRun *run, gsize rule);

/* The position of the rule with @text, or -1. */
gssize test_find_rule(const AditRun *run, const char *text);

/* A cell of the table "rules". */
double test_rule_value(const AditRun *run, gsize rule, const char *column);

/* The rows of some cells of a rule's 2 × 2 table. */
AditSelection *test_select(const AditRuleModel *model, gsize rule, AditRuleCells cells);
