/* Grows a tree by gain ratio. Each attribute is sorted once, and a split parts the sorted lists. */
#include "engine/classify/tree/c45.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/classify/tree/c45-lists.h"

#include <math.h>
#include <string.h>

enum {
    LOOK_AHEAD = 16,
    MOST_CODED_LABELS = 15,
    ITEMS_BETWEEN_CHECKS = 16384,
};

/* C4.5's tolerances: for rounding, and for a gain or an error count that is as good as another. */
static const double TINY = 1e-6;
static const double SLACK = 1e-3;

typedef struct {
    gboolean usable;
    double gain; /* in bits a row */
    double ratio;
    guint32 below; /* the ranks on either side of a threshold */
    guint32 above;
} Candidate;

/* The dense inputs with few labels. These need no lists: one pass over a node's rows counts them
 * all. Each has a cell for every label, then one for missing values. */
typedef struct {
    gboolean *included; /* an input each */
    guint count;
    guint *first_cells; /* of each that is included, then the number of cells */
    guint8 *codes;      /* row by row */
    double *counts;     /* of the node being searched, class by class */
} Coded;

typedef struct {
    const AditTable *table;
    Coded coded;
    guint classes;
    double least_leaf;
    gint64 most_depth;
    double many_labels;
    GArray *rankings;
    AditLister *lister;
    double *whole_terms; /* n log2 n, for n up to the number of rows */
    gboolean all_have_many;
    Candidate *candidates; /* a list each */
    double weight_done;
    double total_weight;
    const AditJob *job;
} Grower;

typedef struct {
    const Grower *grower;
    const AditDecision *node;
    AditTreeItems items;
    const AditLists *lists;
} Search;

/* One input's entries with known values, and the weights by class that a sweep works on. */
typedef struct {
    const AditRanked *entries;
    gsize count;
    guint32 zero_rank; /* ADIT_NO_RANK if no item is left out */
    double known_weight;
    double known_terms;
    double *known;
    double *zeros;
    double *left;
    double *terms; /* each class's n log2 n on the left plus that on the right */
} Scan;

static void clear_coded(Coded *coded)
{
    g_free(coded->included);
    g_free(coded->first_cells);
    g_free(coded->codes);
    g_free(coded->counts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Coded, clear_coded)

static inline double term(const Grower *grower, double weight)
{
    if (weight >= 0 && weight <= (double)(gint64)grower->table->rows && (gint64)weight == weight)
        return grower->whole_terms[(gint64)weight];
    return weight > 0 ? weight * log2(weight) : 0;
}

static void start_scan(const Search *search, guint list, Scan *scan)
{
    const guint input = search->lists->inputs[list];
    const guint classes = search->grower->classes;
    const AditTreeItem *items = search->items.items;
    scan->entries = search->lists->entries + search->lists->starts[list];
    scan->count = search->lists->starts[list + 1] - search->lists->starts[list];
    scan->zero_rank = scan->count < search->items.count
                          ? g_array_index(search->grower->rankings, AditRanking, input).zero_rank
                          : ADIT_NO_RANK;
    memcpy(scan->known, search->node->counts, classes * sizeof *scan->known);
    while (scan->count > 0 && scan->entries[scan->count - 1].rank == ADIT_NO_RANK) {
        const AditTreeItem *item = &items[scan->entries[--scan->count].row];
        scan->known[item->label] -= item->weight;
    }
    scan->known_weight = scan->known_terms = 0;
    for (guint c = 0; c < classes; c++) {
        scan->left[c] = 0;
        scan->known_weight += scan->zeros[c] = scan->known[c];
        scan->known_terms += scan->terms[c] = term(search->grower, scan->known[c]);
    }
    for (gsize i = 0; scan->zero_rank != ADIT_NO_RANK && i < scan->count; i++)
        scan->zeros[items[scan->entries[i].row].label] -= items[scan->entries[i].row].weight;
}

/* @class_terms and @branch_terms sum n log2 n over the branches' classes and over the branches. */
static Candidate rate(const Search *search, const Scan *scan, double class_terms,
                      double branch_terms, double cost)
{
    const Grower *grower = search->grower;
    const double total = search->node->weight;
    const double before = term(grower, scan->known_weight) - scan->known_terms;
    const double gained = before - (branch_terms - class_terms);
    const double gain = ((fabs(gained) < TINY ? 0 : gained) - cost) / total;
    const double split =
        term(grower, total) - branch_terms - term(grower, total - scan->known_weight);
    return (Candidate){TRUE, gain, split < TINY ? 0 : gain * total / split};
}

static Candidate try_labels(const Search *search, const Scan *scan)
{
    const Grower *grower = search->grower;
    double class_terms = 0;
    double branch_terms = 0;
    guint large_branches = 0;
    gboolean zeros_left = scan->zero_rank != ADIT_NO_RANK;
    for (gsize i = 0; i < scan->count || zeros_left;) {
        double *counts = i < scan->count ? scan->left : scan->zeros;
        zeros_left &= i < scan->count;
        const gsize first = i;
        for (; i < scan->count && scan->entries[i].rank == scan->entries[first].rank; i++) {
            const AditTreeItem *item = &search->items.items[scan->entries[i].row];
            counts[item->label] += item->weight;
        }
        double weight = 0;
        /* A rare label's own rows name its few classes. */
        const gboolean rare = i > first && i - first < grower->classes;
        for (gsize k = 0; k < (rare ? i - first : grower->classes); k++) {
            const gsize c = rare ? search->items.items[scan->entries[first + k].row].label : k;
            weight += counts[c];
            class_terms += term(grower, counts[c]);
            counts[c] = 0;
        }
        branch_terms += term(grower, weight);
        large_branches += weight > grower->least_leaf - TINY;
    }
    return large_branches < 2 ? (Candidate){0} : rate(search, scan, class_terms, branch_terms, 0);
}

/* @cells has the first class's count of each of @labels; those of the next lie @stride further. */
static Candidate try_counts(const Search *search, const double *cells, guint labels, gsize stride)
{
    const Grower *grower = search->grower;
    Scan scan = {0};
    double branches[MOST_CODED_LABELS] = {0};
    double class_terms = 0;
    for (guint c = 0; c < grower->classes; c++, cells += stride) {
        const double known = search->node->counts[c] - cells[labels];
        for (guint label = 0; known > 0 && label < labels; label++) {
            branches[label] += cells[label];
            class_terms += term(grower, cells[label]);
        }
        scan.known_weight += known;
        scan.known_terms += term(grower, known);
    }
    double branch_terms = 0;
    guint large_branches = 0;
    for (guint label = 0; label < labels; label++) {
        branch_terms += term(grower, branches[label]);
        large_branches += branches[label] > grower->least_leaf - TINY;
    }
    return large_branches < 2 ? (Candidate){0} : rate(search, &scan, class_terms, branch_terms, 0);
}

static gboolean try_coded_inputs(const Search *search, GError **error)
{
    const Grower *grower = search->grower;
    const Coded coded = grower->coded;
    const gsize cells = coded.first_cells[coded.count];
    memset(coded.counts, 0, cells * grower->classes * sizeof *coded.counts);
    for (gsize i = 0; coded.count > 0 && i < search->items.count; i++) {
        const AditTreeItem item = search->items.items[i];
        const guint8 *codes = coded.codes + (gsize)item.row * coded.count;
        double *counts = coded.counts + item.label * cells;
        for (guint k = 0; k < coded.count; k++)
            counts[coded.first_cells[k] + codes[k]] += item.weight;
        if ((i + 1) % ITEMS_BETWEEN_CHECKS == 0 && !adit_job_check(grower->job, error))
            return FALSE;
    }
    const guint32 *inputs = search->lists->inputs;
    for (guint list = 0, k = 0; k < coded.count; k += coded.included[inputs[list++]])
        if (coded.included[inputs[list]])
            grower->candidates[list] =
                try_counts(search, coded.counts + coded.first_cells[k],
                           coded.first_cells[k + 1] - coded.first_cells[k] - 1, cells);
    return TRUE;
}

/* A threshold on its way up through the values. */
typedef struct {
    double weight; /* on its left */
    double class_terms;
    guint32 rank; /* the highest on its left */
} Threshold;

typedef struct {
    double least_side;
    double margin;
    gsize tried;
    double best_score;
    Threshold best;
    guint32 above;
} Trials;

static inline void move_left(const Grower *grower, const Scan *scan, Threshold *threshold,
                             guint32 label, double weight)
{
    const double left = scan->left[label] += weight;
    const double terms = term(grower, left) + term(grower, scan->known[label] - left);
    threshold->class_terms += terms - scan->terms[label];
    threshold->weight += weight;
    scan->terms[label] = terms;
}

static inline void step_to(const Grower *grower, const Scan *scan, Threshold *threshold,
                           guint32 rank, Trials *trials)
{
    const double right = scan->known_weight - threshold->weight;
    if (rank != threshold->rank && threshold->weight > trials->least_side &&
        right > trials->least_side) {
        trials->tried++;
        const double score =
            threshold->class_terms - term(grower, threshold->weight) - term(grower, right);
        if (score > trials->best_score + trials->margin) {
            trials->best_score = score;
            trials->best = *threshold;
            trials->above = rank;
        }
    }
    threshold->rank = rank;
}

static Candidate try_thresholds(const Search *search, const Scan *scan)
{
    const Grower *grower = search->grower;
    const AditTreeItem *items = search->items.items;
    const double side = ADIT_C45_SIDE_SHARE * scan->known_weight / grower->classes;
    Threshold threshold = {0, scan->known_terms, ADIT_NO_RANK};
    Trials trials = {fmax(fmin(side, ADIT_C45_AMPLE_SIDE), grower->least_leaf) - TINY,
                     TINY * search->node->weight,
                     .best_score = scan->known_terms - term(grower, scan->known_weight),
                     .above = ADIT_NO_RANK};
    guint32 zero_rank = scan->zero_rank;
    for (gsize i = 0; i <= scan->count; i++) {
        const guint32 rank = i < scan->count ? scan->entries[i].rank : ADIT_NO_RANK;
        if (rank > zero_rank) {
            step_to(grower, scan, &threshold, zero_rank, &trials);
            for (guint c = 0; c < grower->classes; c++)
                move_left(grower, scan, &threshold, c, scan->zeros[c]);
            zero_rank = ADIT_NO_RANK;
        }
        if (i == scan->count)
            break;
        if (i + LOOK_AHEAD < scan->count)
            __builtin_prefetch(&items[scan->entries[i + LOOK_AHEAD].row]);
        const AditTreeItem *item = &items[scan->entries[i].row];
        step_to(grower, scan, &threshold, rank, &trials);
        move_left(grower, scan, &threshold, item->label, item->weight);
    }
    if (trials.above == ADIT_NO_RANK)
        return (Candidate){0};
    /* Naming one threshold among many costs bits (Quinlan 1996). */
    const double left = trials.best.weight;
    Candidate candidate =
        rate(search, scan, trials.best.class_terms,
             term(grower, left) + term(grower, scan->known_weight - left), log2(trials.tried));
    candidate.usable = candidate.gain >= TINY;
    candidate.below = trials.best.rank;
    candidate.above = trials.above;
    return candidate;
}

static const AditLabels *input_labels(const Grower *grower, guint input)
{
    return grower->table->attributes[grower->table->inputs[input]]->labels;
}

static void try_inputs(const Search *search, const AditChunk *chunk)
{
    const gsize classes = search->grower->classes;
    g_autofree double *scratch = adit_new(double, 4 * classes, chunk->error);
    if (!scratch)
        return;
    Scan scan = {.known = scratch,
                 .zeros = scratch + classes,
                 .left = scratch + 2 * classes,
                 .terms = scratch + 3 * classes};
    const Grower *grower = search->grower;
    const AditLists *lists = search->lists;
    for (gsize list = chunk->begin; list < chunk->end; list++) {
        grower->candidates[list] = (Candidate){0};
        const gsize count = lists->starts[list + 1] - lists->starts[list];
        if (count == 0)
            continue;
        start_scan(search, list, &scan);
        grower->candidates[list] = input_labels(grower, lists->inputs[list])
                                       ? try_labels(search, &scan)
                                       : try_thresholds(search, &scan);
    }
}

static gboolean has_many_labels(const Grower *grower, guint input)
{
    return adit_labels_count(input_labels(grower, input)) >= grower->many_labels;
}

/* The list with the best ratio among those with at least the average gain, or -1. An attribute
 * with a label for nearly every row stays out of the average, unless all are like that. */
static gint choose_list(const Grower *grower, const AditLists *lists)
{
    double gains = 0;
    guint averaged = 0;
    for (guint i = 0; i < lists->count; i++) {
        if (grower->candidates[i].usable &&
            (grower->all_have_many || !has_many_labels(grower, lists->inputs[i]))) {
            gains += grower->candidates[i].gain;
            averaged++;
        }
    }
    gint best = -1;
    double best_ratio = 0;
    for (guint i = 0; averaged > 0 && i < lists->count; i++) {
        const Candidate *candidate = &grower->candidates[i];
        if (candidate->usable && candidate->gain >= gains / averaged - SLACK &&
            candidate->ratio > best_ratio + TINY) {
            best = i;
            best_ratio = candidate->ratio;
        }
    }
    return best;
}

/* A threshold is a value of the training data: the largest that is not above the midpoint. */
static double place_threshold(const AditRanking *ranking, const Candidate *candidate)
{
    const double low = ranking->values[candidate->below];
    const double high = ranking->values[candidate->above];
    const double middle = adit_midpoint(low, high) + TINY * (high / 2 - low / 2);
    guint32 rank = candidate->below;
    for (guint32 end = candidate->above; end - rank > 1;) {
        const guint32 probe = rank + (end - rank) / 2;
        if (ranking->values[probe] <= middle)
            rank = probe;
        else
            end = probe;
    }
    return ranking->values[rank];
}

static gboolean choose_test(const Grower *grower, AditDecision *node, AditTreeItems items,
                            AditLists *lists, GError **error)
{
    if (!adit_lists_complete(grower->lister, lists, items, node->weight, error))
        return FALSE;
    const Search search = {grower, node, items, lists};
    const AditJob aside = adit_job_aside(grower->job);
    const double work = 8.0 * lists->starts[lists->count] / MAX(lists->count, 1) + grower->classes;
    if (!adit_parallel_for(&aside, lists->count, adit_chunk_size(work, 1), try_inputs, &search,
                           error) ||
        !try_coded_inputs(&search, error))
        return FALSE;
    const gint list = choose_list(grower, lists);
    if (list < 0)
        return TRUE;
    const guint input = lists->inputs[list];
    const AditLabels *labels = input_labels(grower, input);
    node->test = labels ? ADIT_TREE_LABELS : ADIT_TREE_AT_MOST;
    node->column = grower->table->inputs[input];
    if (!labels)
        node->value = place_threshold(&g_array_index(grower->rankings, AditRanking, input),
                                      &grower->candidates[list]);
    return adit_tree_node_branch(node, labels ? adit_labels_count(labels) : 2, grower->classes,
                                 error);
}

/* Clears @lists as soon as it can, and adds the subtree's training errors to @errors. */
static gboolean grow(Grower *grower, AditDecision *node, AditTreeItems items, AditLists *lists,
                     gint64 depth, double *errors, GError **error)
{
    adit_tree_node_count(node, grower->classes, items);
    const double as_leaf = node->weight - node->counts[adit_argmax(node->counts, grower->classes)];
    if (node->weight > 2 * grower->least_leaf - TINY && as_leaf >= TINY &&
        depth < grower->most_depth && !choose_test(grower, node, items, lists, error))
        return FALSE;
    if (node->test == ADIT_TREE_LEAF) {
        adit_lists_clear(lists);
        *errors += as_leaf;
        grower->weight_done += node->weight;
        adit_job_set_progress(grower->job, 0.2 + 0.8 * grower->weight_done / grower->total_weight);
        return TRUE;
    }
    g_auto(AditRouting) routing = {0};
    g_autoptr(GArray) parts = g_array_sized_new(FALSE, TRUE, sizeof(AditLists), node->child_count);
    g_array_set_clear_func(parts, (GDestroyNotify)adit_lists_clear);
    g_array_set_size(parts, node->child_count);
    if (!adit_route(&routing, node, items, grower->table, grower->job, error) ||
        !adit_job_afford(grower->job,
                         8.0 * routing.missing * node->child_count * lists->starts[lists->count] /
                             items.count,
                         error) ||
        !adit_lists_part(grower->lister, lists, &routing, node->child_count,
                         (AditLists *)parts->data, error))
        return FALSE;
    adit_lists_clear(lists);
    adit_routing_forget_moves(&routing);
    double as_tree = 0;
    for (guint child = 0; child < node->child_count; child++)
        if (!grow(grower, &node->children[child], routing.parts[child],
                  &g_array_index(parts, AditLists, child), depth + 1, &as_tree, error))
            return FALSE;
    if (as_tree >= as_leaf - SLACK)
        adit_tree_node_cut(node);
    *errors += as_tree;
    return TRUE;
}

static gboolean code_inputs(Coded *coded, const AditTable *table, gsize classes, GError **error)
{
    coded->included = adit_new(gboolean, table->input_count, error);
    coded->first_cells = adit_new(guint, table->input_count + 1, error);
    if (!coded->included || !coded->first_cells)
        return FALSE;
    guint cells = 0;
    for (guint i = 0; i < table->input_count; i++) {
        const AditLabels *labels = table->attributes[table->inputs[i]]->labels;
        coded->included[i] = labels && adit_labels_count(labels) <= MOST_CODED_LABELS &&
                             !adit_table_stored_column(table, table->inputs[i])->sparse;
        if (coded->included[i])
            coded->first_cells[++coded->count] = cells += adit_labels_count(labels) + 1;
    }
    coded->counts = adit_new(double, cells *classes, error);
    coded->codes = adit_new(guint8, table->rows * coded->count, error);
    for (guint i = 0, k = 0; coded->codes && k < coded->count; k += coded->included[i++]) {
        if (!coded->included[i])
            continue;
        g_autoptr(AditColumn) column = adit_table_column(table, table->inputs[i], error);
        if (!column)
            return FALSE;
        const double missing = coded->first_cells[k + 1] - coded->first_cells[k] - 1;
        for (gsize row = 0; row < table->rows; row++)
            coded->codes[row * coded->count + k] =
                (guint8)(isnan(column->values[row]) ? missing : column->values[row]);
    }
    return coded->counts && coded->codes;
}

gboolean adit_c45_grow(AditTreeModel *self, AditTreeItems items, const AditJob *job, GError **error)
{
    const AditSettings *settings = self->model.settings;
    const AditTable *table = self->model.training;
    const AditJob sorting = adit_job_part(job, 0, 0.2);
    g_auto(Coded) coded = {0};
    if (!code_inputs(&coded, table, self->model.outputs, error))
        return FALSE;
    g_autoptr(GArray) rankings = adit_rank_inputs(table, coded.included, &sorting, error);
    g_autofree double *whole_terms = adit_new(double, table->rows + 1, error);
    g_autofree Candidate *candidates = adit_new(Candidate, table->input_count, error);
    if (!rankings || !whole_terms || !candidates)
        return FALSE;
    for (gsize n = 2; n <= table->rows; n++)
        whole_terms[n] = n * log2(n);
    const double total = adit_table_total_weight(table);
    const double least_leaf = adit_settings_integer(settings, "min-leaf");
    g_auto(AditLister) lister = {
        table, coded.included, coded.count, self->model.outputs, least_leaf, job};
    Grower grower = {
        .table = table,
        .coded = coded,
        .classes = self->model.outputs,
        .least_leaf = least_leaf,
        .most_depth = adit_settings_is_auto(settings, "max-depth")
                          ? (gint64)adit_settings_option(settings, "max-depth")->maximum
                          : adit_settings_integer(settings, "max-depth"),
        .many_labels = 0.3 * total,
        .rankings = rankings,
        .lister = &lister,
        .whole_terms = whole_terms,
        .candidates = candidates,
        .total_weight = total,
        .all_have_many = TRUE,
        .job = job,
    };
    for (guint input = 0; input < table->input_count && grower.all_have_many; input++)
        grower.all_have_many = has_many_labels(&grower, input);
    g_auto(AditLists) lists = {0};
    double errors = 0;
    return adit_lists_start(&lister, rankings, items, &lists, error) &&
           grow(&grower, &self->root, items, &lists, 0, &errors, error);
}
