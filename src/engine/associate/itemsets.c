#include "engine/associate/itemsets.h"

#include "engine/base/memory.h"

enum {
    VISITS_PER_POLL = 4096,
};

AditItemsets *adit_itemsets_ref(const AditItemsets *sets)
{
    return g_atomic_rc_box_acquire((AditItemsets *)sets);
}

static void clear_itemsets(AditItemsets *sets)
{
    g_free(sets->nodes);
    g_free(sets->items);
}

void adit_itemsets_unref(AditItemsets *sets)
{
    g_atomic_rc_box_release_full(sets, (GDestroyNotify)clear_itemsets);
}

guint adit_itemsets_items(const AditItemsets *sets, guint32 node, guint32 *items)
{
    guint size = 0;
    for (; node != 0; node = sets->nodes[node].parent) {
        const guint32 item = sets->items[sets->nodes[node].rank];
        guint i = size++;
        for (; i > 0 && items[i - 1] > item; i--)
            items[i] = items[i - 1];
        items[i] = item;
    }
    return size;
}

guint32 adit_itemsets_subset(const AditItemsets *sets, const AditSetPath *path, guint32 mask)
{
    const guint shared = __builtin_ctz(~mask);
    guint32 node = path->prefixes[shared];
    for (mask = mask >> shared << shared; mask; mask &= mask - 1)
        node = adit_itemsets_child(sets, node, path->ranks[__builtin_ctz(mask)]);
    return node;
}

typedef struct {
    const AditItemsets *sets;
    const AditSetFilter *filter;
    const guint8 *absorbed; /* by node: a superset rules it out; may be NULL */
    AditSetVisitor visit;
    gpointer context;
    const AditJob *job;
    GError **error;
    gsize visits;
    guint32 ranks[ADIT_MAX_SET_SIZE];
    guint32 prefixes[ADIT_MAX_SET_SIZE + 1];
} Walk;

static gboolean poll_job(Walk *walk)
{
    if (++walk->visits % VISITS_PER_POLL != 0)
        return TRUE;
    adit_job_set_progress(walk->job, (double)walk->visits / walk->sets->node_limit);
    return adit_job_check(walk->job, walk->error);
}

/* The children of a set are among the children of each subset, in the same order, so finding the
 * subsets of one child after another mostly takes a step to the right. */
static gboolean walk_children(Walk *walk, guint size, const guint32 *without, guint64 met)
{
    const AditSetNode *nodes = walk->sets->nodes;
    const AditSetFilter *filter = walk->filter;
    const AditSetNode *parent = &nodes[walk->prefixes[size]];
    guint32 subsets[ADIT_MAX_SET_SIZE];
    for (guint i = 0; i < size; i++)
        subsets[i] = nodes[without[i]].children;
    subsets[size] = walk->prefixes[size];
    for (guint32 child = parent->children; child < parent->children + parent->child_count;
         child++) {
        const AditSetNode *node = &nodes[child];
        if (node->count < filter->min_count)
            continue;
        for (guint i = 0; i < size; i++) {
            subsets[i] += nodes[subsets[i]].rank != node->rank;
            if (nodes[subsets[i]].rank != node->rank)
                subsets[i] = adit_itemsets_seek(
                    walk->sets, subsets[i],
                    nodes[without[i]].children + nodes[without[i]].child_count, node->rank);
        }
        walk->ranks[size] = node->rank;
        walk->prefixes[size + 1] = child;
        const guint64 now_met =
            filter->requirements ? met | filter->requirements[walk->sets->items[node->rank]] : 0;
        const AditSetPath path = {size + 1, node->count, walk->ranks, walk->prefixes, subsets};
        if (!poll_job(walk) ||
            (now_met == filter->required && !(walk->absorbed && walk->absorbed[child]) &&
             !walk->visit(walk->context, &path, walk->error)) ||
            (node->child_count > 0 && size + 1 < filter->max_size &&
             size + 1 != filter->longest_visited &&
             !walk_children(walk, size + 1, subsets, now_met)))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    const AditItemsets *sets;
    AditSetKind kind;
    guint8 *absorbed;
} Absorption;

static gboolean absorb_subsets(gpointer context, const AditSetPath *path, GError **error)
{
    const Absorption *absorption = context;
    for (guint i = 0; i < path->size; i++)
        if (absorption->kind == ADIT_SETS_MAXIMAL ||
            absorption->sets->nodes[path->without[i]].count == path->count)
            absorption->absorbed[path->without[i]] = TRUE;
    return TRUE;
}

gboolean adit_itemsets_walk(const AditItemsets *sets, const AditSetFilter *filter,
                            AditSetVisitor visit, gpointer context, const AditJob *job,
                            GError **error)
{
    g_autofree guint8 *absorbed = NULL;
    if (filter->kind != ADIT_SETS_FREQUENT) {
        const AditJob aside = adit_job_aside(job);
        absorbed = adit_new(guint8, sets->node_limit, error);
        Absorption absorption = {sets, filter->kind, absorbed};
        const AditSetFilter every = {filter->min_count, filter->max_size};
        if (!absorbed ||
            !adit_itemsets_walk(sets, &every, absorb_subsets, &absorption, &aside, error))
            return FALSE;
    }
    Walk walk = {sets, filter, absorbed, visit, context, job, error};
    return adit_job_check(job, error) && walk_children(&walk, 0, NULL, 0);
}
