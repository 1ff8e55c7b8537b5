/* Structure searches. A network's score is a sum over its nodes, so each search works from the gain
 * of adding or removing one parent. */
#include "engine/classify/bayes/network-private.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>
#include <string.h>

enum {
    ROWS_IN_CACHE = 2048,
};

typedef enum {
    SEARCH_K2,
    SEARCH_HILL_CLIMBING,
    SEARCH_TAN,
} Method;

typedef enum {
    SCORE_BAYES,
    SCORE_BDEU,
    SCORE_MDL,
    SCORE_AIC,
    SCORE_ENTROPY,
} Score;

/* Rounding must neither make a gain out of nothing nor break a tie. */
static const double LEAST_GAIN = 1e-7;

typedef struct {
    AditNetwork *self;
    AditColumn *const *columns;
    Score score;
    guint most_parents;
    const AditJob *job;
} Search;

/* The gains of one child, each from toggling one candidate as its parent. */
typedef struct {
    const Search *search;
    const AditNetworkNode *child;
    const guint *candidates;
    const guint32 *cells; /* each row's cell in the child's present table */
    double present;
    double *gains; /* by node */
} Survey;

static void toggle_parent(AditNetworkNode *node, guint parent)
{
    guint kept = 0;
    for (guint i = 0; i < node->parent_count; i++)
        if (node->parents[i] != parent)
            node->parents[kept++] = node->parents[i];
    if (kept == node->parent_count)
        node->parents[kept++] = parent;
    node->parent_count = kept;
}

/* @counts is by line, then by label, then by the @extra labels of one more parent. */
static double score_counts(const Search *search, const guint32 *counts, gsize lines, gsize values,
                           gsize extra)
{
    const double prior = search->score == SCORE_BDEU ? 1.0 / (lines * values * extra) : 0.5;
    const gboolean bayesian = search->score <= SCORE_BDEU;
    const double empty_cell = adit_log_gamma(prior);
    const double empty_line = adit_log_gamma(prior * values);
    double score = 0;
    for (gsize line = 0; line < lines * extra; line++) {
        double total = 0;
        for (gsize value = 0; value < values; value++) {
            const gsize cell = (line / extra * values + value) * extra + line % extra;
            const double count = counts[cell];
            total += count;
            if (count > 0)
                score += bayesian ? adit_log_gamma(count + prior) - empty_cell : count * log(count);
        }
        if (total > 0)
            score -=
                bayesian ? adit_log_gamma(total + prior * values) - empty_line : total * log(total);
    }
    const double parameters = lines * extra * (values - 1.0);
    if (search->score == SCORE_MDL)
        return score - parameters * log(search->self->table->rows) / 2;
    return search->score == SCORE_AIC ? score - parameters : score;
}

/* @node is the node @index, or a copy of it with other parents. */
static guint32 *find_cells(const Search *search, const AditNetworkNode *node, guint index,
                           GError **error)
{
    const AditNetwork *self = search->self;
    guint32 *cells = adit_new(guint32, self->table->rows, error);
    for (guint i = 0; cells && i < node->parent_count; i++)
        adit_network_append_labels(&self->nodes[node->parents[i]],
                                   search->columns[node->parents[i]], 0, self->table->rows, cells);
    if (cells)
        adit_network_append_labels(node, search->columns[index], 0, self->table->rows, cells);
    return cells;
}

/* The score of @node, whose rows lie in @cells, with the node @added as a parent unless it is -1.
 */
static double score_family(const Search *search, const AditNetworkNode *node, const guint32 *cells,
                           gint added, GError **error)
{
    const AditNetwork *self = search->self;
    const gsize rows = self->table->rows;
    const gsize lines = adit_network_lines(self, node);
    const gsize extra = added < 0 ? 1 : self->nodes[added].values;
    g_autofree guint32 *counts = adit_new(guint32, lines * node->values * extra, error);
    if (!cells || !counts)
        return NAN;
    guint32 block[ROWS_IN_CACHE];
    for (gsize begin = 0; begin < rows; begin += ROWS_IN_CACHE) {
        const gsize count = MIN(ROWS_IN_CACHE, rows - begin);
        memcpy(block, cells + begin, count * sizeof *block);
        if (added >= 0)
            adit_network_append_labels(&self->nodes[added], search->columns[added], begin, count,
                                       block);
        for (gsize i = 0; i < count; i++)
            counts[block[i]]++;
    }
    return score_counts(search, counts, lines, node->values, extra);
}

static double find_gain(const Survey *survey, guint candidate, GError **error)
{
    const Search *search = survey->search;
    const AditNetworkNode *child = survey->child;
    const AditNetworkNode *parent = &search->self->nodes[candidate];
    if (adit_network_has_parent(child, candidate)) {
        AditNetworkNode without = *child;
        toggle_parent(&without, candidate);
        g_autofree guint32 *cells =
            find_cells(search, &without, child - search->self->nodes, error);
        return score_family(search, &without, cells, -1, error) - survey->present;
    }
    if (parent == child || child->parent_count >= search->most_parents ||
        (double)adit_network_lines(search->self, child) * child->values * parent->values >
            ADIT_NETWORK_MOST_CELLS)
        return -HUGE_VAL;
    if (parent->values == 1 || child->values == 1)
        return 0;
    return score_family(search, child, survey->cells, candidate, error) - survey->present;
}

static void survey_candidates(const Survey *survey, const AditChunk *chunk)
{
    for (gsize i = chunk->begin; i < chunk->end; i++) {
        const guint candidate = survey->candidates ? survey->candidates[i] : i;
        survey->gains[candidate] = find_gain(survey, candidate, chunk->error);
    }
}

/* @candidates may be NULL for the first @count nodes. */
static gboolean find_gains(const Search *search, guint child, const guint *candidates, guint count,
                           double *gains, GError **error)
{
    const AditNetworkNode *node = &search->self->nodes[child];
    g_autofree guint32 *cells = find_cells(search, node, child, error);
    const Survey survey = {
        search, node, candidates, cells, score_family(search, node, cells, -1, error), gains};
    const AditJob aside = adit_job_aside(search->job);
    return !isnan(survey.present) &&
           adit_parallel_for(&aside, count, adit_chunk_size(search->self->table->rows + 500.0, 1),
                             survey_candidates, &survey, error);
}

static gboolean search_k2(const Search *search, GError **error)
{
    AditNetwork *self = search->self;
    const guint count = self->node_count;
    g_autofree guint32 *order = adit_new(guint32, count, error);
    g_autofree double *gains = adit_new(double, count, error);
    if (!order || !gains)
        return FALSE;
    for (guint i = 0; i < count; i++)
        order[i] = i == 0 ? self->class_node : i - (i <= self->class_node);
    AditRandom random = adit_random_seeded(adit_settings_seed(self->model.settings, search->job));
    if (adit_settings_boolean(self->model.settings, "random-order"))
        adit_random_shuffle(&random, order + 1, count - 1);
    /* An attribute with a single interval gains nothing, as a parent or as a child. */
    guint varied = 1;
    for (guint place = 1; place < count; place++)
        if (self->nodes[order[place]].values > 1)
            order[varied++] = order[place];
    for (guint place = 1; place < varied; place++) {
        AditNetworkNode *node = &self->nodes[order[place]];
        for (gint best = 0; best >= 0 && node->parent_count < search->most_parents;) {
            if (!find_gains(search, order[place], order, place, gains, error))
                return FALSE;
            best = -1;
            for (guint i = 0; i < place; i++)
                if (!adit_network_has_parent(node, order[i]) &&
                    gains[order[i]] > (best < 0 ? 0 : gains[best]) + LEAST_GAIN)
                    best = order[i];
            if (best >= 0)
                toggle_parent(node, best);
        }
        adit_job_set_progress(search->job, pow((place + 1.0) / varied, 2));
    }
    return TRUE;
}

static double *find_all_gains(const Search *search, GError **error)
{
    const gsize count = search->self->node_count;
    g_autofree double *gains = adit_new(double, count *count, error);
    for (gsize child = 0; gains && child < count; child++) {
        if (!find_gains(search, child, NULL, count, gains + child * count, error))
            return NULL;
        adit_job_set_progress(search->job, 0.5 * child / count);
    }
    return g_steal_pointer(&gains);
}

/* Marks the ancestors of @node. */
static void mark_ancestors(const AditNetwork *self, guint node, guint8 *marks)
{
    for (guint i = 0; i < self->nodes[node].parent_count; i++) {
        const guint parent = self->nodes[node].parents[i];
        if (!marks[parent]) {
            marks[parent] = TRUE;
            mark_ancestors(self, parent, marks);
        }
    }
}

typedef enum {
    MOVE_ADD,
    MOVE_REMOVE,
    MOVE_REVERSE,
} MoveKind;

typedef struct {
    MoveKind kind;
    guint child;
    guint parent;
    double gain;
} Move;

/* @ancestors has a line of marks for each node. */
static gboolean is_allowed(const AditNetwork *self, const guint8 *ancestors, Move move)
{
    const gsize count = self->node_count;
    const AditNetworkNode *child = &self->nodes[move.child];
    if (adit_network_has_parent(child, move.parent) == (move.kind == MOVE_ADD))
        return FALSE;
    for (guint i = 0; move.kind == MOVE_REVERSE && i < child->parent_count; i++)
        if (ancestors[child->parents[i] * count + move.parent])
            return FALSE;
    return move.kind != MOVE_ADD || !ancestors[move.parent * count + move.child];
}

static Move best_move(const AditNetwork *self, const double *gains, guint8 *ancestors)
{
    const gsize count = self->node_count;
    const MoveKind last =
        adit_settings_boolean(self->model.settings, "reversal") ? MOVE_REVERSE : MOVE_REMOVE;
    memset(ancestors, 0, count * count);
    for (gsize node = 0; node < count; node++)
        mark_ancestors(self, node, ancestors + node * count);
    Move best = {0};
    for (Move move = {MOVE_ADD}; move.kind <= last; move.kind++) {
        for (move.child = 0; move.child < count; move.child++) {
            for (move.parent = 0; move.parent < count; move.parent++) {
                move.gain =
                    gains[move.child * count + move.parent] +
                    (move.kind == MOVE_REVERSE ? gains[move.parent * count + move.child] : 0);
                if (move.gain > best.gain + LEAST_GAIN && is_allowed(self, ancestors, move))
                    best = move;
            }
        }
    }
    return best;
}

static gboolean make_change(const Search *search, guint child, guint parent, double *gains,
                            GError **error)
{
    const gsize count = search->self->node_count;
    toggle_parent(&search->self->nodes[child], parent);
    return find_gains(search, child, NULL, count, gains + child * count, error);
}

static gboolean climb_hill(const Search *search, GError **error)
{
    const gsize count = search->self->node_count;
    g_autofree double *gains = find_all_gains(search, error);
    g_autofree guint8 *ancestors = gains ? adit_new(guint8, count * count, error) : NULL;
    if (!ancestors)
        return FALSE;
    for (Move move; (move = best_move(search->self, gains, ancestors)).gain > 0;)
        if (!make_change(search, move.child, move.parent, gains, error) ||
            (move.kind == MOVE_REVERSE &&
             !make_change(search, move.parent, move.child, gains, error)))
            return FALSE;
    return TRUE;
}

/* Keeps the better of two ordered pairs, or the earlier of two as good. */
static void offer_pair(Move *best, Move pair)
{
    const gboolean earlier =
        pair.child != best->child ? pair.child < best->child : pair.parent < best->parent;
    if (pair.gain > best->gain + (earlier ? -LEAST_GAIN : LEAST_GAIN))
        *best = pair;
}

/* Prim's method. As in Weka, an arc points away from the node whose gain chose it. */
static gboolean span_tree(const Search *search, GError **error)
{
    AditNetwork *self = search->self;
    const gsize count = self->node_count;
    g_autofree double *gains = find_all_gains(search, error);
    g_autofree Move *links = adit_new(Move, count, error); /* each node's best to the tree */
    g_autofree gboolean *settled = adit_new(gboolean, count, error);
    if (!gains || !links || !settled)
        return FALSE;
    settled[self->class_node] = TRUE;
    Move best = {.gain = -HUGE_VAL};
    for (guint i = 0; i < count; i++) {
        links[i].gain = -HUGE_VAL;
        for (guint j = 0; j < count; j++)
            if (!settled[i] && !settled[j])
                offer_pair(&best, (Move){MOVE_ADD, i, j, gains[i * count + j]});
    }
    while (best.gain > -HUGE_VAL) {
        const guint ends[] = {best.child, best.parent};
        const gboolean turned = self->nodes[ends[1]].parent_count > 1;
        toggle_parent(&self->nodes[ends[!turned]], ends[turned]);
        settled[ends[0]] = settled[ends[1]] = TRUE;
        best.gain = -HUGE_VAL;
        for (guint i = 0; i < count; i++) {
            for (int end = 0; !settled[i] && end < 2; end++) {
                const guint j = ends[end];
                offer_pair(&links[i], (Move){MOVE_ADD, i, j, gains[i * count + j]});
                offer_pair(&links[i], (Move){MOVE_ADD, j, i, gains[j * count + i]});
            }
            if (!settled[i])
                offer_pair(&best, links[i]);
        }
    }
    return TRUE;
}

gboolean adit_network_search(AditNetwork *self, AditColumn *const *columns, const AditJob *job,
                             GError **error)
{
    const AditSettings *settings = self->model.settings;
    const Method method = adit_settings_choice(settings, "search");
    Search search = {self, columns, adit_settings_choice(settings, "score"),
                     ADIT_NETWORK_MOST_PARENTS, job};
    if (method != SEARCH_TAN && !adit_settings_is_auto(settings, "max-parents"))
        search.most_parents =
            MIN(search.most_parents, adit_settings_integer(settings, "max-parents"));
    if (method == SEARCH_TAN || adit_settings_boolean(settings, "naive-start"))
        for (guint node = 0; node < self->node_count; node++)
            if (node != self->class_node)
                toggle_parent(&self->nodes[node], self->class_node);
    if (method == SEARCH_K2 &&
        search.most_parents <= (guint)adit_settings_boolean(settings, "naive-start"))
        return TRUE;
    guint searched = 0;
    for (guint node = 0; node < self->node_count; node++)
        searched +=
            node != self->class_node && (method != SEARCH_K2 || self->nodes[node].values > 1);
    if (searched > ADIT_NETWORK_MOST_SEARCHED)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("Arcs are searched among at most %s attributes, and there are %s; keep "
                           "fewer, or use K2 with one parent"),
                         adit_count_shown(ADIT_NETWORK_MOST_SEARCHED).text,
                         adit_count_shown(searched).text);
    if (method == SEARCH_K2)
        return search_k2(&search, error);
    return method == SEARCH_TAN ? span_tree(&search, error) : climb_hill(&search, error);
}
