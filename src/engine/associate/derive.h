/* From frequent item sets to rules (Agrawal and Srikant 1994). */
#pragma once

#include "engine/associate/accuracy.h"
#include "engine/associate/itemsets.h"
#include "engine/associate/rule.h"

typedef enum {
    ADIT_BY_CONFIDENCE,
    ADIT_BY_LIFT,
    ADIT_BY_LEVERAGE,
    ADIT_BY_CONVICTION,
    ADIT_BY_ACCURACY,
} AditRuleRanking;

typedef struct {
    AditSetFilter sets;
    double min_confidence;
    double min_lift;
    double min_leverage;
    double min_conviction;
    double significance; /* the largest p-value; 1 tests nothing */
    AditRuleRanking ranking;
    AditAccuracy *accuracy; /* for ADIT_BY_ACCURACY */
    gboolean smooth_conviction;
    gboolean class_rules;
    gboolean hide_redundant; /* a rule that part of its premise makes as well */
    gsize best;              /* keep only so many; 0 keeps all */
    gsize limit;
} AditRuleCriteria;

typedef struct {
    AditRule *rules; /* the best first; their sides are nodes */
    gsize count;
    double sets_by_size[ADIT_MAX_SET_SIZE]; /* those that passed the filter, from size 1 */
} AditDerivation;

/* If more rules than the limit meet @criteria, returns NULL without an error. */
AditDerivation *adit_derive(const AditItems *items, const AditItemsets *sets,
                            const AditRuleCriteria *criteria, const AditJob *job, GError **error);
void adit_derivation_free(AditDerivation *derivation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditDerivation, adit_derivation_free)
