#include "engine/cluster/hierarchy/linkage.h"

#include "engine/base/memory.h"
#include "engine/cluster/hierarchy/groups.h"
#include "engine/cluster/hierarchy/spanning-tree.h"
#include "engine/distance/distinct.h"

#include <math.h>

enum {
    /* Means this narrow are quick to compare, however few rows there are. */
    NARROW_MEANS = 256,
    COORDINATES_PER_ATTRIBUTE = 8,
};

const AditChoice adit_link_choices[] = {
    {"ward", N_("Ward")},       {"single", N_("Single")},     {"complete", N_("Complete")},
    {"average", N_("Average")}, {"centroid", N_("Centroid")}, {0},
};

/* A knock-out among all nodes, which the one with the smallest gap to its partner wins. */
typedef struct {
    gsize nodes;
    AditPartner *partners;
    guint32 *winners; /* match i is between the winners of 2i and 2i + 1; nodes are at the end */
} Contest;

static void play_match(const Contest *contest, gsize match)
{
    const guint32 a = contest->winners[2 * match];
    const guint32 b = contest->winners[2 * match + 1];
    const double a_gap = contest->partners[a].gap;
    const double b_gap = contest->partners[b].gap;
    contest->winners[match] = a_gap < b_gap || (a_gap == b_gap && a < b) ? a : b;
}

static void set_partner(const Contest *contest, guint32 node, AditPartner partner)
{
    contest->partners[node] = partner;
    for (gsize match = (contest->nodes + node) / 2; match > 0; match /= 2)
        play_match(contest, match);
}

static gboolean uses_centres(AditLink link)
{
    return link == ADIT_LINK_WARD || link == ADIT_LINK_CENTROID;
}

static double height_of_gap(const AditSpace *space, AditLink link, double gap)
{
    if (link == ADIT_LINK_AVERAGE)
        return gap;
    const gboolean squared = uses_centres(link) && space->metric == ADIT_CITY_BLOCK;
    return adit_space_distance(space, squared ? sqrt(gap) : gap);
}

/* A gap whose partner has gone is still a lower bound, so it is renewed only when it wins
 * (Müllner 2011). */
static gboolean merge_all(AditGroups *groups, const Contest *contest, AditLink link,
                          AditHierarchy *hierarchy, const AditJob *job, GError **error)
{
    const gsize leaves = hierarchy->leaves;
    g_autofree guint8 *gone = adit_new(guint8, contest->nodes, error);
    for (gsize merged = leaves; gone && merged < contest->nodes;) {
        if (!adit_job_check(job, error))
            return FALSE;
        const guint32 node = contest->winners[1];
        AditPartner partner = contest->partners[node];
        if (gone[partner.node]) {
            const double bound = partner.gap;
            partner = groups->find_partner(groups, node);
            if (partner.gap > bound) {
                set_partner(contest, node, partner);
                continue;
            }
        }
        hierarchy->merges[merged - leaves] =
            (AditMerge){{partner.node, node}, height_of_gap(hierarchy->space, link, partner.gap)};
        gone[node] = gone[partner.node] = TRUE;
        set_partner(contest, node, (AditPartner){HUGE_VAL});
        set_partner(contest, partner.node, (AditPartner){HUGE_VAL});
        if (!groups->merge(groups, node, &partner, merged, job, error))
            return FALSE;
        set_partner(contest, merged++, partner);
        adit_job_set_progress(job, 1 - pow((double)(contest->nodes - merged) / leaves, 2));
    }
    return gone != NULL;
}

static gboolean means_suffice(AditLink link, AditMetric metric, gboolean has_missing,
                              const AditTable *table, double rows)
{
    const double width = adit_mean_width(table);
    const double widest = fmin(rows / 4, COORDINATES_PER_ATTRIBUTE * table->input_count);
    return uses_centres(link) && metric != ADIT_CITY_BLOCK && !has_missing &&
           width <= fmax(NARROW_MEANS, widest);
}

double adit_linkage_memory(const AditSettings *settings, const AditTable *table, double rows,
                           AditMissing missing)
{
    const AditLink link = adit_settings_choice(settings, "link");
    const double linear = 2 * adit_points_memory(table) * rows / MAX(table->rows, 1) + 128 * rows;
    if (link == ADIT_LINK_SINGLE)
        return linear;
    gboolean has_missing = FALSE;
    for (guint i = 0; missing != ADIT_MISSING_IMPUTE && i < table->input_count; i++)
        has_missing |= adit_table_stored_column(table, table->inputs[i])->has_missing;
    if (means_suffice(link, adit_settings_choice(settings, "distance"), has_missing, table, rows))
        return linear + 13 * rows * adit_mean_width(table);
    return linear + 4 * rows * rows;
}

AditHierarchy *adit_link_points(const AditPoints *points, const double *sizes, AditLink link,
                                const AditJob *job, GError **error)
{
    if (link == ADIT_LINK_SINGLE)
        return adit_spanning_tree(points, job, error);
    const gboolean by_means = means_suffice(link, points->space->metric, points->has_missing,
                                            points->table, points->count);
    const gsize nodes = 2 * points->count - 1;
    g_autoptr(AditGroups) groups =
        (by_means ? adit_mean_groups_new : adit_gap_groups_new)(points, sizes, link, error);
    g_autoptr(AditHierarchy) hierarchy = adit_hierarchy_new(points->space, points->count, error);
    g_autofree AditPartner *partners = adit_new(AditPartner, nodes, error);
    g_autofree guint32 *winners = adit_new(guint32, 2 * nodes, error);
    if (!groups || !hierarchy || !partners || !winners)
        return NULL;
    for (gsize node = 0; node < nodes; node++) {
        partners[node].gap = HUGE_VAL;
        winners[nodes + node] = node;
    }
    const AditJob pairing = adit_job_part(job, 0, 0.15);
    const AditJob merging = adit_job_part(job, 0.15, 1);
    if (!groups->pair_leaves(groups, partners, &pairing, error))
        return NULL;
    const Contest contest = {nodes, partners, winners};
    for (gsize match = nodes - 1; match > 0; match--)
        play_match(&contest, match);
    return merge_all(groups, &contest, link, hierarchy, &merging, error)
               ? g_steal_pointer(&hierarchy)
               : NULL;
}

/* The edges to the repeats come first among the merges, and last as the tree grows. */
static gboolean restore_edges(AditHierarchy *whole, const AditHierarchy *linked,
                              const AditDistinct *distinct, GError **error)
{
    const gsize repeats = whole->leaves - linked->leaves;
    whole->edges = adit_new(AditEdge, whole->leaves, error);
    whole->edge_ranks = adit_new(guint32, whole->leaves, error);
    if (!whole->edges || !whole->edge_ranks)
        return FALSE;
    for (gsize i = 0; i < repeats; i++) {
        const guint32 row = whole->merges[i].parts[1];
        whole->edges[i] = (AditEdge){{distinct->first_rows[distinct->of_row[row]], row}};
        whole->edge_ranks[i] = linked->leaves - 1 + i;
    }
    for (gsize i = 0; i + 1 < linked->leaves; i++) {
        const guint32 *ends = linked->edges[i].ends;
        whole->edges[repeats + i] =
            (AditEdge){{distinct->first_rows[ends[0]], distinct->first_rows[ends[1]]}};
        whole->edge_ranks[repeats + i] = linked->edge_ranks[i];
    }
    return TRUE;
}

/* Puts the merges of the repeated rows, at height 0, before those of @linked. */
static AditHierarchy *restore_repeats(const AditHierarchy *linked, const AditDistinct *distinct,
                                      gsize rows, GError **error)
{
    g_autoptr(AditHierarchy) whole = adit_hierarchy_new(linked->space, rows, error);
    g_autofree guint32 *nodes = adit_new(guint32, adit_hierarchy_nodes(linked), error);
    if (!whole || !nodes)
        return NULL;
    gsize merges = 0;
    for (gsize row = 0; row < rows; row++) {
        const guint32 point = distinct->of_row[row];
        const gboolean first = distinct->first_rows[point] == row;
        if (!first)
            whole->merges[merges] = (AditMerge){{nodes[point], row}, 0};
        nodes[point] = first ? row : rows + merges++;
    }
    for (gsize i = 0; i + 1 < linked->leaves; i++) {
        const AditMerge *merge = &linked->merges[i];
        whole->merges[merges] =
            (AditMerge){{nodes[merge->parts[0]], nodes[merge->parts[1]]}, merge->height};
        nodes[linked->leaves + i] = rows + merges++;
    }
    return !linked->edges || restore_edges(whole, linked, distinct, error) ? g_steal_pointer(&whole)
                                                                           : NULL;
}

AditHierarchy *adit_link_rows(const AditPoints *points, AditLink link, const AditJob *job,
                              GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditDistinct) distinct = adit_distinct_new(points, &aside, error);
    if (!distinct || distinct->points == points)
        return distinct ? adit_link_points(points, NULL, link, job, error) : NULL;
    g_autoptr(AditHierarchy) linked =
        adit_link_points(distinct->points, distinct->counts, link, job, error);
    return linked ? restore_repeats(linked, distinct, points->count, error) : NULL;
}
