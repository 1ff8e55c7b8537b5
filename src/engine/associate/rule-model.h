/* What every associator returns. */
#pragma once

#include "engine/associate/lattice.h"
#include "engine/associate/search.h"
#include "engine/table/selection.h"

/* The first columns of the table "rules". */
enum {
    ADIT_RULES_PREMISE,
    ADIT_RULES_CONSEQUENCE,
};

typedef struct {
    AditModel model;
    AditItems *items;
    AditRule *rules; /* in the order of the table; their sides are numbered as below */
    gsize count;
    AditTable *table;
    AditLabels *side_names; /* both list columns of the table share them */
    GArray *side_ends;      /* guint32 a side: where its literals end */
    GArray *literals;
    gboolean disjunctive; /* a consequence holds if any of its literals does */
    gboolean smooth_conviction;
    AditField score_field; /* of a score that is not one of the usual measures; else empty */

    /* These are for schemes that mine item sets; for the others they are zero. */
    AditItemsets *sets; /* NULL in a model that was restored */
    AditSetFilter filter;
    guint64 *requirements; /* the filter's */
    double sets_by_size[ADIT_MAX_SET_SIZE];
    AditTable *set_table; /* if the sets are to be listed in the report */
    AditLevelStage stage; /* of a model that was rewound: how far the sets of size `level` are */
    guint level;
} AditRuleModel;

static inline gboolean adit_rule_model_has_sets(const AditRuleModel *model)
{
    return model->filter.max_size > 0;
}

/* For a scheme's model class. */
void adit_rule_model_clear(AditModel *model);
gboolean adit_rule_model_describe(const AditModel *model, AditReport *report, GError **error);

/* A model without rules. @class may be NULL for the plain one. */
AditRuleModel *adit_rule_model_new(const AditModelClass *class, const AditSettings *settings,
                                   const AditItems *items);

/* A model without rules or counts of sets, which shares the sets and the sides of @model. */
AditRuleModel *adit_rule_model_new_like(const AditRuleModel *model, const AditSettings *settings);

static inline void adit_rule_model_unref(AditRuleModel *model)
{
    adit_model_unref(&model->model);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditRuleModel, adit_rule_model_unref)

/* @model as a rule model, or NULL if it is of another kind. */
const AditRuleModel *adit_rule_model_of(const AditModel *model);

/* Returns the number of a side, adding it if it is new. */
guint32 adit_rule_model_add_side(AditRuleModel *model, const AditLiteral *literals, guint count);

/* Makes the table, once the rules are in. */
gboolean adit_rule_model_tabulate(AditRuleModel *model, const AditJob *job, GError **error);

/* Takes the rules of @search, shares its sets, and makes the table. */
gboolean adit_rule_model_adopt(AditRuleModel *model, AditSearch *search, const AditJob *job,
                               GError **error);

/* The rules of @model that also reach the support, confidence and lift of @criteria. */
AditRuleModel *adit_rule_model_narrow(const AditRuleModel *model, const AditSettings *settings,
                                      const AditRuleCriteria *criteria, const AditJob *job,
                                      GError **error);

/* Sets @literals to those of @side, and returns how many. */
guint adit_rule_model_side(const AditRuleModel *model, guint32 side, const AditLiteral **literals);

/* The size of the largest item set; 0 if there is none. */
guint adit_rule_model_largest_set(const AditRuleModel *model);

/* A table of the item sets by size and then by count, of one @size or with 0 of all. At most @limit
 * of them, the shortest first. */
AditTable *adit_rule_model_list_sets(const AditRuleModel *model, guint size, gsize limit,
                                     const AditJob *job, GError **error);

/* The literals of a rule, those of its premise first. An item set is a premise alone. */
typedef struct {
    AditLiteral literals[ADIT_MAX_SET_SIZE];
    guint premises;
    guint consequences;
} AditClaim;

AditClaim adit_rule_model_claim(const AditRuleModel *model, gsize rule);

/* For a row of what adit_rule_model_list_sets() returned. */
AditClaim adit_rule_model_listed_set(const AditRuleModel *model, const AditTable *sets, gsize row);

/* The cells of a rule's 2 × 2 table, by whether its premise and its consequence hold. */
typedef enum {
    ADIT_RULE_SUPPORTERS = 1 << 0,
    ADIT_RULE_EXCEPTIONS = 1 << 1,
    ADIT_RULE_CONSEQUENCE_ONLY = 1 << 2,
    ADIT_RULE_NEITHER = 1 << 3,
    ADIT_RULE_COVERED = ADIT_RULE_SUPPORTERS | ADIT_RULE_EXCEPTIONS,
} AditRuleCells;

/* The rows in any of @cells. */
AditSelection *adit_rule_model_select(const AditRuleModel *model, const AditClaim *claim,
                                      AditRuleCells cells, GError **error);
