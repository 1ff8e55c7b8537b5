#include "engine/classify/tree/c45.h"

#include "engine/base/memory.h"

#include <string.h>

enum {
    FILTER_BITS = 1 << 15,
};

void adit_tree_node_count(AditDecision *node, guint classes, AditTreeItems items)
{
    memset(node->counts, 0, classes * sizeof *node->counts);
    for (gsize i = 0; i < items.count; i++)
        node->counts[items.items[i].label] += items.items[i].weight;
    node->weight = 0;
    for (guint c = 0; c < classes; c++)
        node->weight += node->counts[c];
}

/* Turns each child's weight of known values into its share of the missing ones. */
static void find_shares(double *weights, guint children)
{
    double known = 0;
    for (guint child = 0; child < children; child++)
        known += weights[child];
    for (guint child = 0; child < children; child++)
        weights[child] = known > 0 ? weights[child] / known : 1.0 / children;
}

static void fill_parts(const AditRouting *routing, guint children, const double *shares,
                       AditTreeItems items)
{
    for (gsize i = 0; i < items.count; i++) {
        const AditTreeItem item = items.items[i];
        if (routing->branches[i] >= 0) {
            routing->parts[routing->branches[i]].items[routing->places[i]] = item;
            continue;
        }
        for (guint child = 0; child < children; child++) {
            const AditTreeItems *part = &routing->parts[child];
            if (shares[child] > 0)
                part->items[part->count - routing->missing + routing->places[i]] =
                    (AditTreeItem){item.row, item.label, item.weight * shares[child]};
        }
    }
}

/* Sets each item's branch. Where the items far outnumber a sparse column's entries, a filter of the
 * entries' rows spares most of them the search. */
static void choose_branches(const AditDecision *node, AditTreeItems items, const AditTable *table,
                            gint32 *branches)
{
    const AditColumn *stored = adit_table_stored_column(table, node->column);
    g_autoptr(AditColumn) column = stored->sparse && items.count > FILTER_BITS / 64 &&
                                           stored->stored < MIN(items.count, FILTER_BITS) / 4
                                       ? adit_table_column(table, node->column, NULL)
                                       : NULL;
    if (!column || !column->sparse) {
        for (gsize i = 0; i < items.count; i++)
            branches[i] = adit_tree_node_choose(
                node, adit_table_value(table, items.items[i].row, node->column));
        return;
    }
    guint64 filter[FILTER_BITS / 64] = {0};
    for (gsize entry = 0; entry < column->stored; entry++)
        filter[column->rows[entry] % FILTER_BITS / 64] |= 1ULL << column->rows[entry] % 64;
    const gint zero_branch = adit_tree_node_choose(node, 0);
    for (gsize i = 0; i < items.count; i++) {
        const guint32 row = items.items[i].row;
        branches[i] = filter[row % FILTER_BITS / 64] >> row % 64 & 1
                          ? adit_tree_node_choose(node, adit_column_value(column, row))
                          : zero_branch;
    }
}

gboolean adit_route(AditRouting *routing, const AditDecision *node, AditTreeItems items,
                    const AditTable *table, const AditJob *job, GError **error)
{
    const guint children = node->child_count;
    AditTreeItems *parts = routing->parts = adit_new(AditTreeItems, children, error);
    routing->branches = adit_new(gint32, items.count, error);
    routing->places = adit_new(guint32, items.count, error);
    g_autofree double *shares = adit_new(double, children, error);
    if (!parts || !routing->branches || !routing->places || !shares || !adit_job_check(job, error))
        return FALSE;
    choose_branches(node, items, table, routing->branches);
    for (gsize i = 0; i < items.count; i++) {
        const gint branch = routing->branches[i];
        routing->places[i] = branch < 0 ? routing->missing++ : parts[branch].count++;
        if (branch >= 0)
            shares[branch] += items.items[i].weight;
    }
    find_shares(shares, children);
    gsize total = 0;
    for (guint child = 0; child < children; child++)
        total += parts[child].count += shares[child] > 0 ? routing->missing : 0;
    if (!adit_job_afford(job, (double)total * sizeof(AditTreeItem), error) ||
        !(routing->copies = adit_new(AditTreeItem, total, error)))
        return FALSE;
    for (gsize child = 0, start = 0; child < children; start += parts[child++].count)
        parts[child].items = routing->copies + start;
    fill_parts(routing, children, shares, items);
    if (routing->missing > 0 || total == 0)
        return TRUE;
    memcpy(items.items, routing->copies, total * sizeof *items.items);
    for (guint child = 0; child < children; child++)
        parts[child].items = items.items + (parts[child].items - routing->copies);
    g_clear_pointer(&routing->copies, g_free);
    return TRUE;
}

void adit_routing_forget_moves(AditRouting *routing)
{
    g_clear_pointer(&routing->branches, g_free);
    g_clear_pointer(&routing->places, g_free);
}

void adit_routing_clear(AditRouting *routing)
{
    adit_routing_forget_moves(routing);
    g_clear_pointer(&routing->parts, g_free);
    g_clear_pointer(&routing->copies, g_free);
}
