#include "engine/associate/derive.h"

#include "engine/associate/accuracy.h"
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

enum {
    LOOKUPS_PER_POLL = 1 << 14,
    ITEM_KEY_BITS = 48, /* with the size, what a double holds exactly */
    SPARE_RULES = 64,
};

/* A rule with what orders it among equals: its item set, and then its consequence. */
typedef struct {
    AditRule rule;
    double set_key;
    double consequence_key;
} Candidate;

typedef struct {
    const AditItems *items;
    const AditItemsets *sets;
    const AditRuleCriteria *criteria;
    const AditJob *job;
    GError **error;
    double rows;
    double *sets_by_size;
    Candidate *candidates;
    gsize count;
    gsize capacity;
    gsize lookups;
    Candidate bar; /* the worst that is kept, once there are enough; else its score is -∞ */
    const AditSetPath *path;
    double set_key; /* of the path, or 0 until it is needed */
} Deriver;

/* Orders sets by size, and then by as many of their first items as fit. */
static double order_key(const Deriver *deriver, guint32 node)
{
    guint32 items[ADIT_MAX_SET_SIZE];
    const guint size = adit_itemsets_items(deriver->sets, node, items);
    const guint width = g_bit_storage(deriver->items->count);
    guint64 key = (guint64)size << ITEM_KEY_BITS;
    for (guint i = 0; i < size && (i + 1) * width <= ITEM_KEY_BITS; i++)
        key |= (guint64)items[i] << (ITEM_KEY_BITS - (i + 1) * width);
    return key;
}

static double sort_key(const Candidate *candidate, guint pass)
{
    const double keys[] = {candidate->consequence_key, candidate->set_key,
                           -(double)candidate->rule.count, -candidate->rule.score};
    return keys[pass];
}

/* Stable passes, the least significant key first. Returns the order. */
static guint32 *rank_candidates(const Deriver *deriver)
{
    const gsize count = deriver->count;
    g_autofree double *keys = adit_new(double, count, deriver->error);
    g_autofree guint32 *order = NULL;
    for (guint pass = 0; pass < 4; pass++) {
        if (!keys || !adit_job_check(deriver->job, deriver->error))
            return NULL;
        for (gsize i = 0; i < count; i++)
            keys[i] = sort_key(&deriver->candidates[order ? order[i] : i], pass);
        guint32 *sorted = adit_sorted_order(keys, count, deriver->error);
        if (!sorted)
            return NULL;
        for (gsize i = 0; order && i < count; i++)
            sorted[i] = order[sorted[i]];
        g_free(order);
        order = sorted;
    }
    return g_steal_pointer(&order);
}

static gboolean keep_best(Deriver *deriver)
{
    const gsize best = deriver->criteria->best;
    g_autofree guint32 *order = rank_candidates(deriver);
    Candidate *kept = order ? adit_new(Candidate, deriver->capacity, deriver->error) : NULL;
    if (!kept)
        return FALSE;
    for (gsize i = 0; i < best; i++)
        kept[i] = deriver->candidates[order[i]];
    g_free(deriver->candidates);
    deriver->candidates = kept;
    deriver->count = best;
    deriver->bar = kept[best - 1];
    return TRUE;
}

static gboolean add_rule(Deriver *deriver, const AditRule *rule)
{
    const gsize best = deriver->criteria->best;
    if (best == 0 && deriver->count == deriver->criteria->limit)
        return FALSE;
    if (best > 0 && deriver->count >= best + best / 2 + SPARE_RULES && !keep_best(deriver))
        return FALSE;
    if (deriver->count == deriver->capacity) {
        deriver->capacity = 2 * deriver->capacity + SPARE_RULES;
        if (!adit_resize(deriver->candidates, deriver->capacity, deriver->error))
            return FALSE;
    }
    if (deriver->set_key == 0)
        deriver->set_key = order_key(deriver, deriver->path->prefixes[deriver->path->size]);
    deriver->candidates[deriver->count++] =
        (Candidate){*rule, deriver->set_key, order_key(deriver, rule->consequence)};
    return TRUE;
}

static gboolean clears_bar(const Deriver *deriver, double score, guint32 count)
{
    const AditRule *bar = &deriver->bar.rule;
    return score > bar->score || (score == bar->score && count >= bar->count);
}

/* What only falls as the premise shrinks: the confidence, or the accuracy expected from it. */
static double strength(const Deriver *deriver, guint32 count, guint32 premise_count)
{
    AditAccuracy *accuracy = deriver->criteria->accuracy;
    return accuracy ? adit_accuracy_expected(accuracy, count, premise_count)
                    : (double)count / premise_count;
}

static gboolean ranks_by_strength(const AditRuleCriteria *criteria)
{
    return criteria->ranking == ADIT_BY_CONFIDENCE || criteria->ranking == ADIT_BY_ACCURACY;
}

static gboolean is_strong(const Deriver *deriver, guint32 premise)
{
    const guint32 count = deriver->path->count, premise_count = deriver->sets->nodes[premise].count;
    const double least = deriver->criteria->min_confidence;
    /* The product turns most rules away without a division. */
    return count + 1 >= least * premise_count && (double)count / premise_count >= least &&
           (!ranks_by_strength(deriver->criteria) ||
            clears_bar(deriver, strength(deriver, count, premise_count), count));
}

static gboolean is_significant(const AditRule *rule, double rows, double level)
{
    const double a = rule->premise_count, b = rule->consequence_count;
    const double excess = rule->count * rows - a * b;
    return level >= 1 ||
           (excess != 0 &&
            adit_chi_squared_tail(rows * excess * excess / (a * b * (rows - a) * (rows - b)), 1) <=
                level);
}

static gboolean is_redundant(Deriver *deriver, const AditRule *rule, guint32 premise,
                             guint32 consequence)
{
    const AditItemsets *sets = deriver->sets;
    const double own = strength(deriver, rule->count, rule->premise_count);
    for (guint32 part = (premise - 1) & premise; part; part = (part - 1) & premise) {
        const guint32 both = adit_itemsets_subset(sets, deriver->path, part | consequence);
        const guint32 alone = adit_itemsets_subset(sets, deriver->path, part);
        if (strength(deriver, sets->nodes[both].count, sets->nodes[alone].count) >= own)
            return TRUE;
        if (++deriver->lookups % LOOKUPS_PER_POLL == 0 && adit_job_is_stopping(deriver->job))
            return TRUE;
    }
    return FALSE;
}

/* @consequence has a bit for each of its ranks in the path. */
static gboolean consider(Deriver *deriver, guint32 premise, guint32 consequence)
{
    const AditRuleCriteria *criteria = deriver->criteria;
    const AditSetNode *nodes = deriver->sets->nodes;
    const guint32 node = adit_itemsets_subset(deriver->sets, deriver->path, consequence);
    AditRule rule = {premise, node, deriver->path->count, nodes[premise].count, nodes[node].count};
    const double measures[] = {
        [ADIT_BY_LIFT] = adit_rule_lift(&rule, deriver->rows),
        [ADIT_BY_LEVERAGE] = adit_rule_leverage(&rule, deriver->rows),
        [ADIT_BY_CONVICTION] =
            adit_rule_conviction(&rule, deriver->rows, criteria->smooth_conviction),
    };
    rule.score = ranks_by_strength(criteria) ? strength(deriver, rule.count, rule.premise_count)
                                             : measures[criteria->ranking];
    const guint32 whole = (1U << deriver->path->size) - 1;
    if (measures[ADIT_BY_LIFT] < criteria->min_lift ||
        measures[ADIT_BY_LEVERAGE] < criteria->min_leverage ||
        measures[ADIT_BY_CONVICTION] < criteria->min_conviction ||
        !clears_bar(deriver, rule.score, rule.count) ||
        !is_significant(&rule, deriver->rows, criteria->significance) ||
        (criteria->hide_redundant &&
         is_redundant(deriver, &rule, whole ^ consequence, consequence)))
        return TRUE;
    return add_rule(deriver, &rule);
}

/* Moves each of @movable from the premise into @consequence. An item that makes a rule too weak
 * makes every rule with a larger consequence weaker still, so it is not tried again below. */
static gboolean grow_consequence(Deriver *deriver, guint32 consequence, guint32 movable)
{
    const AditSetPath *path = deriver->path;
    const guint32 whole = (1U << path->size) - 1;
    guint32 strong = 0;
    for (; movable; movable &= movable - 1) {
        const guint position = __builtin_ctz(movable);
        const guint32 grown = consequence | 1U << position;
        if (grown == whole)
            break;
        const guint32 premise = consequence
                                    ? adit_itemsets_subset(deriver->sets, path, whole ^ grown)
                                    : path->without[position];
        if (++deriver->lookups % LOOKUPS_PER_POLL == 0 &&
            !adit_job_check(deriver->job, deriver->error))
            return FALSE;
        if (!is_strong(deriver, premise))
            continue;
        if (!consider(deriver, premise, grown) ||
            (strong && !grow_consequence(deriver, grown, strong)))
            return FALSE;
        strong |= 1U << position;
    }
    return TRUE;
}

/* Whether even a rule without exceptions from this set would rank below the bar. */
static gboolean is_hopeless(const Deriver *deriver, const AditSetPath *path)
{
    const Candidate *bar = &deriver->bar;
    if (bar->rule.count == 0 || !ranks_by_strength(deriver->criteria))
        return FALSE;
    const double perfect = strength(deriver, path->count, path->count);
    return !clears_bar(deriver, perfect, path->count) ||
           (perfect == bar->rule.score && path->count == bar->rule.count &&
            path->size > (guint64)bar->set_key >> ITEM_KEY_BITS);
}

static gboolean derive_from_set(gpointer context, const AditSetPath *path, GError **error)
{
    Deriver *deriver = context;
    deriver->sets_by_size[path->size - 1]++;
    if (path->size < 2 || is_hopeless(deriver, path))
        return TRUE;
    guint32 movable = (1U << path->size) - 1;
    for (guint i = 0; deriver->criteria->class_rules && i < path->size; i++)
        if (!adit_item_is_class(deriver->items, deriver->sets->items[path->ranks[i]]))
            movable ^= 1U << i;
    deriver->path = path;
    deriver->set_key = 0;
    return grow_consequence(deriver, 0, movable);
}

static gboolean collect(const Deriver *deriver, AditDerivation *derivation)
{
    const gsize best = deriver->criteria->best;
    g_autofree guint32 *order = rank_candidates(deriver);
    derivation->count = best ? MIN(best, deriver->count) : deriver->count;
    derivation->rules = order ? adit_new(AditRule, derivation->count, deriver->error) : NULL;
    for (gsize i = 0; derivation->rules && i < derivation->count; i++)
        derivation->rules[i] = deriver->candidates[order[i]].rule;
    return derivation->rules != NULL;
}

AditDerivation *adit_derive(const AditItems *items, const AditItemsets *sets,
                            const AditRuleCriteria *criteria, const AditJob *job, GError **error)
{
    g_autoptr(AditDerivation) derivation = g_new0(AditDerivation, 1);
    Deriver deriver = {items,
                       sets,
                       criteria,
                       job,
                       error,
                       items->table->rows,
                       derivation->sets_by_size,
                       .bar.rule.score = -(double)INFINITY};
    const gboolean derived =
        adit_itemsets_walk(sets, &criteria->sets, derive_from_set, &deriver, job, error) &&
        collect(&deriver, derivation);
    g_free(deriver.candidates);
    return derived ? g_steal_pointer(&derivation) : NULL;
}

void adit_derivation_free(AditDerivation *derivation)
{
    g_free(derivation->rules);
    g_free(derivation);
}
