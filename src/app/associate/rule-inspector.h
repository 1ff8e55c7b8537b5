/* The chosen rule as a sentence, with its 2 × 2 counts and the arithmetic of its measures. Its
 * buttons select rows. An item set shows what of this applies. */
#pragma once

#include "app/associate/finding.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_RULE_INSPECTOR (adit_rule_inspector_get_type())
G_DECLARE_FINAL_TYPE(AditRuleInspector, adit_rule_inspector, ADIT, RULE_INSPECTOR, GtkWidget)

void adit_rule_inspector_set(AditRuleInspector *self, const AditFinding *finding);
