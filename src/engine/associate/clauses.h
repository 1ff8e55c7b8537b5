/* The search for the best confirmed clauses (Flach and Lachiche 2001). */
#pragma once

#include "engine/associate/rule-model.h"

#define ADIT_MAX_LITERALS 8

typedef struct {
    guint values; /* how many distinct confirmations to keep */
    guint max_literals;
    double min_confirmation;
    double min_frequency; /* of the rows that satisfy the body, and of those that refute the head */
    double max_noise;     /* the share of rows that may be counterexamples */
    gboolean negated_body;
    gboolean negated_head;
    gboolean class_rules;
    gboolean one_head;
    gboolean repeat_attributes;
    gboolean keep_rearranged;
    gboolean keep_subsumed;
} AditClauseCriteria;

/* Fills the rules of @model, the best first. A search too large to finish, or one that is stopped
 * and may keep a partial result, gives the best so far. */
gboolean adit_find_clauses(AditRuleModel *model, const AditClauseCriteria *criteria,
                           const AditJob *job, GError **error);
