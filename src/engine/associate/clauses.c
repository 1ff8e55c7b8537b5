/* A clause is a set of conditions that together make a row a counterexample. A rule arranges them:
 * some are its body, and the opposites of the others are its head. */
#include "engine/associate/clauses.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"

#include <math.h>

enum {
    WORK_PER_POLL = 1 << 22,
    WORK_PER_INTERSECTION = 48, /* beside its words */
    WORK_PER_BOUND = 24,
    MOST_RULES = 200000,
};

static const double MOST_WORK = 6e10;

typedef struct {
    AditLiteral literal;
    AditLiteral opposite;
    guint column;
    guint32 count;
    gboolean in_body; /* where it may stand */
    gboolean in_head;
    const guint64 *bits;
    /* In the head of the current body, it removes no more counterexamples than the first of these,
     * and no later condition removes more than the second. */
    guint32 gain;
    guint32 later_gain;
} Condition;

typedef struct {
    const Condition *conditions[ADIT_MAX_LITERALS];
    guint length;
    guint body; /* a bit for each condition in the body */
    guint32 body_count;
    guint32 refuted_count; /* rows that refute the head */
    guint32 counterexamples;
    double confirmation;
} Rule;

typedef struct {
    const AditClauseCriteria *criteria;
    const AditJob *job;
    GError **error;
    double rows;
    gsize words;
    AditIntersect intersect;
    Condition *conditions;
    guint condition_count;
    guint64 *scratch; /* all rows, two sets for checks, then two for each depth */
    guint length;     /* of the rules that this pass looks for */
    Rule rule;
    GArray *found;  /* Rule */
    GArray *values; /* the best distinct confirmations, falling */
    double threshold;
    double work;
    double next_poll;
} Search;

static guint64 *scratch(const Search *search, guint index)
{
    return search->scratch + index * search->words;
}

static guint32 intersect(Search *search, guint64 *both, const guint64 *a, const guint64 *b)
{
    search->work += search->words + WORK_PER_INTERSECTION;
    return search->intersect(both, a, b, search->words);
}

static double confirmation(double expected, double observed)
{
    return expected <= 0 || expected >= 1 ? 0 : (expected - observed) / (sqrt(expected) - expected);
}

/* Rounded, so that values that are equal on paper count as one. -1 if the rule is not allowed. */
static double score(const Search *search, double body, double refuted, double counterexamples)
{
    const double rows = search->rows;
    if (MIN(body, refuted) / rows < search->criteria->min_frequency ||
        counterexamples / rows > search->criteria->max_noise)
        return -1;
    return rint(confirmation(body * refuted / (rows * rows), counterexamples / rows) * 1e12) / 1e12;
}

/* Whether adding conditions could reach the threshold: at best they remove every counterexample. */
static gboolean is_promising(const Search *search, double body, double refuted, double both)
{
    double best = (body + refuted - both) * (body + refuted - both) / 4;
    if (both <= body - refuted)
        best = refuted * (body - both);
    else if (both <= refuted - body)
        best = body * (refuted - both);
    return both > 0 && MIN(body, refuted) / search->rows >= search->criteria->min_frequency &&
           confirmation(best / (search->rows * search->rows), 0) + 1e-9 >= search->threshold;
}

/* The confirmation of the current conditions arranged with @body and @head as masks; -1 if that
 * is not allowed, or has more counterexamples than the current rule. */
static double score_arrangement(Search *search, guint body, guint head)
{
    const Rule *rule = &search->rule;
    if (!body || !head || (search->criteria->one_head && head & (head - 1)))
        return -1;
    for (guint i = 0; i < rule->length; i++) {
        if ((body >> i & 1 && !rule->conditions[i]->in_body) ||
            (head >> i & 1 && !rule->conditions[i]->in_head))
            return -1;
        for (guint j = 0; body >> i & 1 && j < rule->length; j++)
            if (head >> j & 1 && rule->conditions[i]->column == rule->conditions[j]->column)
                return -1;
    }
    const guint64 *sides[] = {scratch(search, 0), scratch(search, 0)};
    guint32 counts[2] = {0};
    for (guint i = 0; i < rule->length; i++) {
        const guint side = head >> i & 1;
        if ((body | head) >> i & 1) {
            counts[side] = intersect(search, scratch(search, 1 + side), sides[side],
                                     rule->conditions[i]->bits);
            sides[side] = scratch(search, 1 + side);
        }
    }
    const guint32 both = intersect(search, scratch(search, 1), sides[0], sides[1]);
    return both > rule->counterexamples ? -1 : score(search, counts[0], counts[1], both);
}

/* Of a rule and its contrapositive, the one with the earliest condition in its body is kept. */
static gboolean leads_with_body(const Rule *rule)
{
    guint earliest = 0;
    for (guint i = 1; i < rule->length; i++)
        if (rule->conditions[i]->literal < rule->conditions[earliest]->literal)
            earliest = i;
    return rule->body >> earliest & 1;
}

/* Whether the same clause does better in another arrangement, or a part of it does as well with no
 * more counterexamples. */
static gboolean is_outdone(Search *search)
{
    const Rule *rule = &search->rule;
    const guint whole = (1U << rule->length) - 1;
    for (guint part = 1; part <= whole; part++) {
        if (part == whole ? search->criteria->keep_rearranged : search->criteria->keep_subsumed)
            continue;
        for (guint body = (part - 1) & part; body; body = (body - 1) & part) {
            const double other = score_arrangement(search, body, part ^ body);
            const gboolean loses_tie =
                part != whole || (body == (whole ^ rule->body) && !leads_with_body(rule));
            if (other > rule->confirmation || (other == rule->confirmation && loses_tie))
                return TRUE;
        }
    }
    return FALSE;
}

static void drop_weak_rules(Search *search)
{
    guint kept = 0;
    for (guint i = 0; i < search->found->len; i++)
        if (g_array_index(search->found, Rule, i).confirmation >= search->threshold)
            g_array_index(search->found, Rule, kept++) = g_array_index(search->found, Rule, i);
    g_array_set_size(search->found, kept);
}

static void record(Search *search)
{
    const double value = search->rule.confirmation;
    GArray *values = search->values;
    g_array_append_val(search->found, search->rule);
    guint place = values->len;
    while (place > 0 && g_array_index(values, double, place - 1) < value)
        place--;
    if (place > 0 && g_array_index(values, double, place - 1) == value)
        return;
    g_array_insert_val(values, place, value);
    if (values->len >= search->criteria->values) {
        g_array_set_size(values, search->criteria->values);
        search->threshold = g_array_index(values, double, values->len - 1);
        drop_weak_rules(search);
    }
}

static gboolean may_go_on(Search *search)
{
    if (search->work < search->next_poll)
        return TRUE;
    search->next_poll = search->work + WORK_PER_POLL;
    adit_job_set_progress(search->job, search->work / MOST_WORK);
    return search->work < MOST_WORK && search->found->len < MOST_RULES &&
           adit_job_check(search->job, search->error);
}

/* An attribute repeats only on one side, to rule out or to allow several of its values. */
static gboolean may_add(const Search *search, const Condition *condition, guint depth,
                        gboolean to_body)
{
    if (!(to_body ? condition->in_body : condition->in_head))
        return FALSE;
    for (guint i = 0; i < depth; i++) {
        const Condition *other = search->rule.conditions[i];
        if (other->column == condition->column &&
            !(search->criteria->repeat_attributes &&
              (gboolean)(search->rule.body >> i & 1) == to_body &&
              ADIT_LITERAL_IS_NEGATED(other->literal & condition->literal)))
            return FALSE;
    }
    return TRUE;
}

/* In baskets a head item accounts for few of the body's rows, which rules out nearly every head. */
static void bound_gains(Search *search, guint depth, const guint64 *body)
{
    const guint32 body_count = search->rule.body_count;
    const gboolean has_room = depth + 1 < search->length;
    guint32 later = 0;
    for (guint i = search->condition_count; i-- > 0;) {
        Condition *condition = &search->conditions[i];
        condition->gain = condition->in_head ? (guint32)search->rows - condition->count : 0;
        if (has_room && condition->gain > body_count / 32)
            condition->gain =
                body_count - intersect(search, scratch(search, 1), body, condition->bits);
        condition->later_gain = later;
        later = MAX(later, condition->gain);
    }
}

/* Whether any head that goes on with @condition at @depth could reach the threshold. Confirmation
 * rises with the rows that refute the head, and falls with the counterexamples. */
static gboolean is_within_reach(Search *search, const Condition *condition, guint depth,
                                double refuted, double counterexamples)
{
    const double rows = search->rows;
    const double gain = condition->gain + (search->length - depth - 1.0) * condition->later_gain;
    search->work += WORK_PER_BOUND;
    return confirmation(search->rule.body_count * MIN(refuted, condition->count) / (rows * rows),
                        MAX(counterexamples - gain, 0) / rows) +
               1e-9 >=
           search->threshold;
}

/* @refuted is NULL while the head is empty. */
static gboolean grow_head(Search *search, guint depth, guint first, const guint64 *refuted,
                          const guint64 *both)
{
    Rule *rule = &search->rule;
    guint64 *now_refuted = scratch(search, 3 + 2 * depth), *now_both = now_refuted + search->words;
    const double refuted_count = refuted ? rule->refuted_count : search->rows;
    const double counterexamples = refuted ? rule->counterexamples : rule->body_count;
    if (!refuted)
        bound_gains(search, depth, both);
    for (guint i = first; i < search->condition_count; i++) {
        const Condition *condition = &search->conditions[i];
        if (!may_add(search, condition, depth, FALSE) ||
            !is_within_reach(search, condition, depth, refuted_count, counterexamples))
            continue;
        if (!may_go_on(search))
            return FALSE;
        rule->conditions[depth] = condition;
        rule->refuted_count =
            refuted ? intersect(search, now_refuted, refuted, condition->bits) : condition->count;
        rule->counterexamples = intersect(search, now_both, both, condition->bits);
        if (depth + 1 == search->length) {
            rule->confirmation =
                score(search, rule->body_count, rule->refuted_count, rule->counterexamples);
            if (rule->confirmation >= search->threshold && !is_outdone(search))
                record(search);
        } else if (is_promising(search, rule->body_count, rule->refuted_count,
                                rule->counterexamples) &&
                   !grow_head(search, depth + 1, i + 1, refuted ? now_refuted : condition->bits,
                              now_both)) {
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean grow_body(Search *search, guint depth, guint first, const guint64 *body)
{
    Rule *rule = &search->rule;
    guint64 *now = scratch(search, 3 + 2 * depth);
    for (guint i = first; i < search->condition_count; i++) {
        const Condition *condition = &search->conditions[i];
        rule->body = (2U << depth) - 1;
        if (!may_add(search, condition, depth, TRUE) ||
            !is_promising(search, condition->count, search->rows, condition->count))
            continue;
        rule->conditions[depth] = condition;
        rule->body_count = intersect(search, now, body, condition->bits);
        if (!is_promising(search, rule->body_count, search->rows, rule->body_count))
            continue;
        const gboolean has_room = depth + 2 < search->length;
        if (!may_go_on(search) ||
            (!(has_room && search->criteria->one_head) &&
             !grow_head(search, depth + 1, 0, NULL, now)) ||
            (has_room && !grow_body(search, depth + 1, i + 1, now)))
            return FALSE;
    }
    return TRUE;
}

/* Of two values, each is the other's opposite, and neither needs a negation. */
static void list_conditions(Search *search, const AditItems *items)
{
    const AditClauseCriteria *criteria = search->criteria;
    for (guint first = 0, end; first < items->count; first = end) {
        end = adit_items_attribute_end(items, first);
        const guint column = items->items[first].column;
        const gboolean binary =
            end - first == 2 && adit_labels_count(items->table->attributes[column]->labels) <= 2;
        const gboolean is_class = adit_item_is_class(items, first);
        const gboolean body = !criteria->class_rules || !is_class;
        const gboolean head = !criteria->class_rules || is_class;
        for (guint item = first; item < end; item++) {
            const AditLiteral has = ADIT_LITERAL(item, FALSE), lacks = ADIT_LITERAL(item, TRUE);
            const Condition pair[] = {
                {has, binary ? ADIT_LITERAL(2 * first + 1 - item, FALSE) : lacks, column, 0, body,
                 head && (binary || criteria->negated_head)},
                {lacks, has, column, 0, !binary && body && criteria->negated_body, !binary && head},
            };
            for (gsize i = 0; i < G_N_ELEMENTS(pair); i++)
                if ((pair[i].in_body || pair[i].in_head) &&
                    (i == 1 || items->items[item].count / search->rows >= criteria->min_frequency))
                    search->conditions[search->condition_count++] = pair[i];
        }
    }
}

static gboolean mark_conditions(Search *search, const AditItems *items, guint64 *bits)
{
    adit_bits_fill(scratch(search, 0), items->table->rows);
    for (guint i = 0; i < search->condition_count; i++, bits += search->words) {
        Condition *condition = &search->conditions[i];
        if (!adit_job_check(search->job, search->error) ||
            !adit_items_mark(items, condition->literal, bits, search->error))
            return FALSE;
        condition->bits = bits;
        condition->count = intersect(search, bits, bits, bits);
    }
    return TRUE;
}

/* Short rules come first: they are few, and raise the threshold that prunes the long ones. */
static gboolean search_lengths(Search *search)
{
    for (guint length = 2; length <= search->criteria->max_literals; length++) {
        search->rule.length = search->length = length;
        if (grow_body(search, 0, 0, scratch(search, 0)))
            continue;
        if (*search->error)
            return adit_job_keep_partial(search->job, search->error);
        adit_job_warn(search->job,
                      _("Rules of %u or more literals are too many to search in full, so better "
                        "ones may exist; fewer attributes or a least frequency would help"),
                      length);
        break;
    }
    return TRUE;
}

static gint compare_rules(gconstpointer first, gconstpointer second)
{
    const Rule *a = first, *b = second;
    if (a->confirmation != b->confirmation)
        return a->confirmation > b->confirmation ? -1 : 1;
    return (a->counterexamples > b->counterexamples) - (a->counterexamples < b->counterexamples);
}

static gboolean store_rules(AditRuleModel *model, GArray *found, GError **error)
{
    g_array_sort(found, compare_rules);
    model->rules = adit_new(AditRule, found->len, error);
    for (guint i = 0; model->rules && i < found->len; i++) {
        const Rule *rule = &g_array_index(found, Rule, i);
        const guint body = __builtin_popcount(rule->body);
        AditLiteral literals[ADIT_MAX_LITERALS];
        for (guint j = 0; j < rule->length; j++)
            literals[j] = j < body ? rule->conditions[j]->literal : rule->conditions[j]->opposite;
        const guint32 premise = adit_rule_model_add_side(model, literals, body);
        model->rules[model->count++] =
            (AditRule){premise,
                       adit_rule_model_add_side(model, literals + body, rule->length - body),
                       rule->body_count - rule->counterexamples,
                       rule->body_count,
                       model->items->table->rows - rule->refuted_count,
                       rule->confirmation};
    }
    return model->rules != NULL;
}

gboolean adit_find_clauses(AditRuleModel *model, const AditClauseCriteria *criteria,
                           const AditJob *job, GError **error)
{
    const AditItems *items = model->items;
    g_autoptr(GError) failure = NULL;
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(Rule));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    g_autofree Condition *conditions = adit_new(Condition, 2 * (gsize)items->count, error);
    if (!conditions || !adit_job_check(job, error))
        return FALSE;
    Search search = {criteria,
                     job,
                     &failure,
                     items->table->rows,
                     adit_bits_words(items->table->rows),
                     adit_bits_intersector(),
                     conditions,
                     .found = found,
                     .values = values,
                     .threshold = MAX(criteria->min_confirmation, 1e-12)};
    list_conditions(&search, items);
    const gsize scratch_sets = 3 + 2 * ADIT_MAX_LITERALS;
    const gsize words = (scratch_sets + search.condition_count) * search.words;
    g_autofree guint64 *bits = adit_job_afford(job, 8.0 * words, error)
                                   ? adit_new(guint64, words + ADIT_ALIGNMENT_SLACK, error)
                                   : NULL;
    if (!bits)
        return FALSE;
    search.scratch = adit_aligned(bits);
    if (mark_conditions(&search, items, scratch(&search, scratch_sets)) && search_lengths(&search))
        return store_rules(model, found, error);
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}
