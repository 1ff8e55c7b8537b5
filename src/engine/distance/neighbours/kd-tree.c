#include "engine/distance/neighbours/kd-tree.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"

#include <math.h>

enum {
    MAX_DIMENSIONS = 14,
    /* A tree needs this many rows for each corner of the space. */
    ROWS_PER_CORNER = 128,
    PARALLEL_FROM_BLOCKS = 512,
    /* A search looks this many levels down at once, at boxes that lie side by side in lanes. */
    FAN_LEVELS = 4,
    FAN = 1 << FAN_LEVELS,
};

typedef struct {
    guint dimension;
    double value; /* the right child's lowest */
} Cut;

/* The descendants of one node. */
typedef struct {
    int count;
    gint32 targets[FAN]; /* a fan's number, or for a leaf -1 less its block's */
} Fan;

struct AditKdTree {
    const AditPoints *points;
    guint32 *rows;
    double *blocks;
    Cut *cuts; /* a node each, in preorder */
    Fan *fans;
    gsize fan_count;
    double *sides; /* for each fan and dimension: FAN lowest coordinates, then the highest */
};

/* A node holds the blocks from `first` up to `end`. */
typedef struct {
    gsize number;
    gsize first;
    gsize end;
} Node;

typedef struct {
    double key;
    guint32 row;
} Entry;

typedef struct {
    AditKdTree *tree;
    double *coordinates; /* row by row */
    Entry *entries;
    const AditJob *job;
    Node parent;
} Build;

gboolean adit_kd_tree_suits(const AditPoints *points)
{
    return !points->sparse && !points->has_missing && points->dimensions <= MAX_DIMENSIONS &&
           points->count >= (gsize)ROWS_PER_CORNER << points->dimensions;
}

static Node child_of(Node node, gboolean right)
{
    const gsize half = (node.end - node.first) / 2;
    return right ? (Node){node.number + 2 * half, node.first + half, node.end}
                 : (Node){node.number + 1, node.first, node.first + half};
}

/* Moves the keys below @pivot, or with @or_equal up to it, to the front. Does not branch on keys.
 */
static gsize partition(Entry *entries, gsize count, double pivot, gboolean or_equal)
{
    gsize front = 0;
    for (gsize i = 0; i < count; i++) {
        const Entry entry = entries[i];
        entries[i] = entries[front];
        entries[front] = entry;
        front += or_equal ? entry.key <= pivot : entry.key < pivot;
    }
    return front;
}

static void move_smallest_to_front(Entry *entries, gsize count, gsize wanted)
{
    AditRandom random = adit_random_seeded(count);
    while (wanted > 0 && wanted < count) {
        const double pivot = entries[adit_random_below(&random, count)].key;
        gsize front = partition(entries, count, pivot, FALSE);
        if (front == 0 && (front = partition(entries, count, pivot, TRUE)) >= wanted)
            return;
        if (wanted <= front) {
            count = front;
        } else {
            entries += front;
            count -= front;
            wanted -= front;
        }
    }
}

static guint widest_dimension(const Build *build, const Entry *entries, gsize count)
{
    const AditSpace *space = build->tree->points->space;
    const gsize dimensions = space->dimensions;
    double low[MAX_DIMENSIONS];
    double high[MAX_DIMENSIONS];
    for (gsize d = 0; d < dimensions; d++)
        low[d] = high[d] = build->coordinates[entries[0].row * dimensions + d];
    /* A sample is enough, as a poor choice costs only time. */
    const gsize stride = 1 + (gsize)sqrt(count) / 4;
    for (gsize i = stride; i < count; i += stride) {
        const double *point = build->coordinates + entries[i].row * dimensions;
        for (gsize d = 0; d < dimensions; d++) {
            low[d] = MIN(low[d], point[d]);
            high[d] = MAX(high[d], point[d]);
        }
    }
    guint widest = 0;
    double width = 0;
    for (guint d = 0; d < dimensions; d++) {
        const double cost = adit_space_term(space, d, low[d], high[d]);
        widest = cost > width ? d : widest;
        width = MAX(cost, width);
    }
    return widest;
}

static void build_child(const Build *build, const AditChunk *chunk);

static gboolean build_node(const Build *build, Node node, GError **error)
{
    AditKdTree *tree = build->tree;
    const gsize dimensions = tree->points->dimensions;
    const gsize begin = node.first * ADIT_LANES;
    const gsize count = MIN(node.end * ADIT_LANES, tree->points->count) - begin;
    Entry *entries = build->entries + begin;
    if (node.end - node.first == 1) {
        /* Spare lanes repeat the last row, and so leave the leaf's box as it is. */
        for (gsize lane = 0; lane < ADIT_LANES; lane++) {
            const guint32 row = entries[MIN(lane, count - 1)].row;
            tree->rows[begin + MIN(lane, count - 1)] = row;
            for (gsize d = 0; d < dimensions; d++)
                tree->blocks[begin * dimensions + d * ADIT_LANES + lane] =
                    build->coordinates[row * dimensions + d];
        }
        return TRUE;
    }
    const guint widest = widest_dimension(build, entries, count);
    for (gsize i = 0; i < count; i++)
        entries[i].key = build->coordinates[entries[i].row * dimensions + widest];
    const gsize left = child_of(node, TRUE).first * ADIT_LANES - begin;
    move_smallest_to_front(entries, count, left);
    double lowest = HUGE_VAL;
    for (gsize i = left; i < count; i++)
        lowest = MIN(lowest, entries[i].key);
    tree->cuts[node.number] = (Cut){widest, lowest};
    if (node.end - node.first < PARALLEL_FROM_BLOCKS)
        return build_node(build, child_of(node, FALSE), error) &&
               build_node(build, child_of(node, TRUE), error);
    Build halves = *build;
    halves.parent = node;
    return adit_parallel_for(build->job, 2, 1, build_child, &halves, error);
}

static void build_child(const Build *build, const AditChunk *chunk)
{
    build_node(build, child_of(build->parent, chunk->begin == 1), chunk->error);
}

static double *sides_of(const AditKdTree *tree, gsize fan, gsize dimension)
{
    return tree->sides + (fan * tree->points->dimensions + dimension) * 2 * FAN;
}

static gsize add_fan(AditKdTree *tree, Node node);

/* Puts the nodes that lie @levels below @node into the fan, with their boxes. */
static void spread(AditKdTree *tree, gsize fan, Node node, guint levels)
{
    const gsize dimensions = tree->points->dimensions;
    const gboolean leaf = node.end - node.first == 1;
    if (levels > 0 && !leaf) {
        spread(tree, fan, child_of(node, FALSE), levels - 1);
        spread(tree, fan, child_of(node, TRUE), levels - 1);
        return;
    }
    const gsize below = leaf ? 0 : add_fan(tree, node);
    const int lane = tree->fans[fan].count++;
    tree->fans[fan].targets[lane] = leaf ? -1 - (gint32)node.first : (gint32)below;
    for (gsize d = 0; d < dimensions; d++) {
        const double *lows = leaf ? tree->blocks + (node.first * dimensions + d) * ADIT_LANES
                                  : sides_of(tree, below, d);
        const double *highs = leaf ? lows : lows + FAN;
        double low = HUGE_VAL;
        double high = -HUGE_VAL;
        for (int i = 0; i < (leaf ? ADIT_LANES : tree->fans[below].count); i++) {
            low = MIN(low, lows[i]);
            high = MAX(high, highs[i]);
        }
        sides_of(tree, fan, d)[lane] = low;
        sides_of(tree, fan, d)[FAN + lane] = high;
    }
}

/* The root takes the odd levels, so that the many fans above the leaves are over half full. */
static gsize add_fan(AditKdTree *tree, Node node)
{
    const gsize fan = tree->fan_count++;
    const guint height = g_bit_storage(node.end - node.first - 1);
    spread(tree, fan, node, node.number == 0 ? (height - 1) % FAN_LEVELS + 1 : FAN_LEVELS);
    return fan;
}

AditKdTree *adit_kd_tree_new(const AditPoints *points, const AditJob *job, GError **error)
{
    const gsize dimensions = points->dimensions;
    g_autoptr(AditKdTree) tree = g_new0(AditKdTree, 1);
    tree->points = points;
    tree->rows = adit_new(guint32, points->count, error);
    tree->blocks = adit_new(double, (points->blocks * ADIT_LANES * dimensions), error);
    const gsize most_fans = points->blocks / (FAN / 4) + 1;
    tree->cuts = adit_new(Cut, 2 * points->blocks, error);
    tree->fans = adit_new(Fan, most_fans, error);
    tree->sides = adit_new(double, (most_fans * dimensions * 2 * FAN), error);
    g_autofree double *coordinates = adit_new(double, (points->count * dimensions), error);
    g_autofree Entry *entries = adit_new(Entry, points->count, error);
    if (!tree->rows || !tree->blocks || !tree->cuts || !tree->fans || !tree->sides ||
        !coordinates || !entries)
        return NULL;
    for (gsize row = 0; row < points->count; row++) {
        entries[row].row = row;
        adit_points_get(points, row, coordinates + row * dimensions);
    }
    const AditJob aside = adit_job_aside(job);
    const Build build = {tree, coordinates, entries, &aside};
    const Node root = {0, 0, points->blocks};
    if (!build_node(&build, root, error))
        return NULL;
    add_fan(tree, root);
    return g_steal_pointer(&tree);
}

void adit_kd_tree_free(AditKdTree *tree)
{
    g_free(tree->rows);
    g_free(tree->blocks);
    g_free(tree->cuts);
    g_free(tree->fans);
    g_free(tree->sides);
    g_free(tree);
}

typedef struct {
    const AditKdTree *tree;
    const AditPoints *queries;
    double *leaves;
} Descent;

static void find_leaves(const Descent *descent, const AditChunk *chunk)
{
    for (gsize query = chunk->begin; query < chunk->end; query++) {
        const double *point =
            adit_points_block(descent->queries, query / ADIT_LANES) + query % ADIT_LANES;
        Node node = {0, 0, descent->tree->points->blocks};
        while (node.end - node.first > 1) {
            const Cut cut = descent->tree->cuts[node.number];
            node = child_of(node, point[(gsize)cut.dimension * ADIT_LANES] >= cut.value);
        }
        descent->leaves[query] = node.first;
    }
}

guint32 *adit_kd_tree_order(const AditKdTree *tree, const AditPoints *queries, const AditJob *job,
                            GError **error)
{
    if (queries == tree->points)
        return g_memdup2(tree->rows, queries->count * sizeof *tree->rows);
    g_autofree double *leaves = adit_new(double, queries->count, error);
    const Descent descent = {tree, queries, leaves};
    const AditJob aside = adit_job_aside(job);
    return leaves && adit_parallel_for(&aside, queries->count, adit_chunk_size(100, 1), find_leaves,
                                       &descent, error)
               ? adit_sorted_order(leaves, queries->count, error)
               : NULL;
}

/* The cost to the nearest point of each box. It adds in the order that a row's cost does, so
 * rounding cannot lift it above that of any row inside. A missing coordinate adds nothing. */
ADIT_VECTORISED static void costs_to_boxes(const AditKdTree *tree, gsize fan, const double *point,
                                           double *restrict costs)
{
    const AditSpace *space = tree->points->space;
    for (guint d = 0; d < space->dimensions; d++) {
        const double *sides = sides_of(tree, fan, d);
        const double value = point[d];
        const double mismatch = space->dimension[d].mismatch;
        if (isnan(value))
            continue;
        double gaps[FAN];
        ADIT_SIMD for (int lane = 0; lane < FAN; lane++)
        {
            const double raised = MAX(sides[lane], value);
            gaps[lane] = MIN(sides[FAN + lane], raised) - value;
        }
        const gboolean nominal = space->dimension[d].labels > 0;
        const gboolean city_block = space->metric == ADIT_CITY_BLOCK;
        ADIT_SIMD for (int lane = 0; lane < FAN; lane++)
        {
            const double gap = fabs(gaps[lane]);
            const double unlike = gap > 0 ? mismatch : 0;
            costs[lane] += nominal ? unlike : gap * (city_block ? 1 : gap);
        }
    }
}

static void search_leaf(const AditKdTree *tree, gsize block, AditGatherer *gatherer)
{
    const AditPoints *points = tree->points;
    const gsize begin = block * ADIT_LANES;
    double costs[ADIT_LANES];
    adit_space_block_costs(points->space, tree->blocks + begin * points->dimensions, FALSE,
                           gatherer->point, costs);
    adit_gatherer_offer_block(gatherer, costs, adit_points_lanes(points, block), tree->rows + begin,
                              0);
}

/* Visits the boxes that are within the bound, nearest first. */
static void search_fan(const AditKdTree *tree, gsize number, AditGatherer *gatherer)
{
    const Fan *fan = &tree->fans[number];
    double costs[FAN] = {0};
    costs_to_boxes(tree, number, gatherer->point, costs);
    int lanes[FAN];
    int count = fan->count;
    for (int lane = 0; lane < FAN; lane++)
        lanes[lane] = lane;
    while (count > 0) {
        int kept = 0;
        int nearest = 0;
        double least = HUGE_VAL;
        for (int i = 0; i < count; i++) {
            const double cost = costs[lanes[kept] = lanes[i]];
            nearest = cost < least ? kept : nearest;
            least = MIN(cost, least);
            kept += cost <= gatherer->bound;
        }
        if (kept == 0)
            return;
        const gint32 target = fan->targets[lanes[nearest]];
        count = kept - 1;
        lanes[nearest] = lanes[count];
        if (target < 0)
            search_leaf(tree, -1 - target, gatherer);
        else
            search_fan(tree, target, gatherer);
    }
}

void adit_kd_tree_search(const AditKdTree *tree, AditGatherer *gatherer)
{
    search_fan(tree, 0, gatherer);
}
