#include "engine/distance/neighbours/kd-tree.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"

#include <math.h>

enum {
    MAX_DIMENSIONS = 14,
    /* A tree needs this many rows for each corner of the space. */
    ROWS_PER_CORNER = 128,
    PARALLEL_FROM_BLOCKS = 512,
};

struct AditKdTree {
    const AditPoints *points;
    guint32 *rows;
    double *blocks;
    double *boxes; /* a node each, in preorder: the lowest coordinates, then the highest */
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

static double *box_of(const AditKdTree *tree, Node node)
{
    return tree->boxes + 2 * node.number * tree->points->dimensions;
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

/* Sets the node's box, and returns its widest dimension. */
static guint measure(const Build *build, Node node, const Entry *entries, gsize count)
{
    const AditSpace *space = build->tree->points->space;
    const gsize dimensions = space->dimensions;
    double *restrict low = box_of(build->tree, node);
    double *restrict high = low + dimensions;
    for (gsize d = 0; d < dimensions; d++)
        low[d] = high[d] = build->coordinates[entries[0].row * dimensions + d];
    for (gsize i = 1; i < count; i++) {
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
    const guint widest = measure(build, node, entries, count);
    if (node.end - node.first == 1) {
        for (gsize lane = 0; lane < count; lane++) {
            tree->rows[begin + lane] = entries[lane].row;
            for (gsize d = 0; d < dimensions; d++)
                tree->blocks[begin * dimensions + d * ADIT_LANES + lane] =
                    build->coordinates[entries[lane].row * dimensions + d];
        }
        return TRUE;
    }
    for (gsize i = 0; i < count; i++)
        entries[i].key = build->coordinates[entries[i].row * dimensions + widest];
    move_smallest_to_front(entries, count, child_of(node, TRUE).first * ADIT_LANES - begin);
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

AditKdTree *adit_kd_tree_new(const AditPoints *points, const AditJob *job, GError **error)
{
    const gsize dimensions = points->dimensions;
    g_autoptr(AditKdTree) tree = g_new0(AditKdTree, 1);
    tree->points = points;
    tree->rows = adit_new(guint32, points->count, error);
    tree->blocks = adit_new(double, (points->blocks * ADIT_LANES * dimensions), error);
    tree->boxes = adit_new(double, 4 * points->blocks * dimensions, error);
    g_autofree double *coordinates = adit_new(double, (points->count * dimensions), error);
    g_autofree Entry *entries = adit_new(Entry, points->count, error);
    if (!tree->rows || !tree->blocks || !tree->boxes || !coordinates || !entries)
        return NULL;
    for (gsize row = 0; row < points->count; row++) {
        entries[row].row = row;
        adit_points_get(points, row, coordinates + row * dimensions);
    }
    const AditJob aside = adit_job_aside(job);
    const Build build = {tree, coordinates, entries, &aside};
    return build_node(&build, (Node){0, 0, points->blocks}, error) ? g_steal_pointer(&tree) : NULL;
}

void adit_kd_tree_free(AditKdTree *tree)
{
    g_free(tree->rows);
    g_free(tree->blocks);
    g_free(tree->boxes);
    g_free(tree);
}

const guint32 *adit_kd_tree_rows(const AditKdTree *tree)
{
    return tree->rows;
}

/* The cost to the nearest point of the box. It adds in the order that a row's cost does, so
 * rounding cannot lift it above that of any row inside. A missing coordinate adds nothing. */
static inline double cost_to_box(const AditKdTree *tree, Node node, const double *point)
{
    const AditSpace *space = tree->points->space;
    const double *low = box_of(tree, node);
    const double *high = low + space->dimensions;
    const gboolean plain = !space->has_nominal && space->metric != ADIT_CITY_BLOCK;
    double cost = 0;
    for (guint d = 0; d < space->dimensions; d++) {
        const double raised = MAX(low[d], point[d]);
        const double nearest = MIN(high[d], raised);
        const double gap = nearest - point[d];
        if (!isnan(gap))
            cost += plain ? gap * gap : adit_space_term(space, d, nearest, point[d]);
    }
    return cost;
}

static void search_node(const AditKdTree *tree, Node node, AditGatherer *gatherer)
{
    const AditPoints *points = tree->points;
    if (node.end - node.first == 1) {
        const gsize begin = node.first * ADIT_LANES;
        double costs[ADIT_LANES];
        adit_space_block_costs(points->space, tree->blocks + begin * points->dimensions, FALSE,
                               gatherer->point, costs);
        adit_gatherer_offer_block(gatherer, costs, adit_points_lanes(points, node.first),
                                  tree->rows + begin, 0);
        return;
    }
    const double left = cost_to_box(tree, child_of(node, FALSE), gatherer->point);
    const double right = cost_to_box(tree, child_of(node, TRUE), gatherer->point);
    if (MIN(left, right) <= gatherer->bound)
        search_node(tree, child_of(node, right < left), gatherer);
    if (MAX(left, right) <= gatherer->bound)
        search_node(tree, child_of(node, !(right < left)), gatherer);
}

void adit_kd_tree_search(const AditKdTree *tree, AditGatherer *gatherer)
{
    search_node(tree, (Node){0, 0, tree->points->blocks}, gatherer);
}
