#include "engine/base/memory.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/stored-hierarchy.h"
#include "engine/cluster/partition/centres.h"
#include "engine/cluster/partition/starts.h"

#include <math.h>
#include <string.h>

enum {
    /* The tree grows past the cut, so that the dendrogram shows what further splits would gain. */
    USUAL_LEAVES = 32,
};

/* Pieces are numbered as they arise: split i makes 2i + 1 and 2i + 2. */
typedef struct {
    gsize begin; /* its rows in `order` */
    gsize end;
    double error;
    gint64 split; /* the one that parts it, or -1 */
} Piece;

typedef struct {
    const AditSettings *settings;
    const AditPoints *points;
    guint32 *order;
    GArray *pieces;
    double *centres; /* of each piece */
} Bisection;

static Piece *piece_at(const Bisection *bisection, gsize index)
{
    return &g_array_index(bisection->pieces, Piece, index);
}

/* Appends the clusters of @partition, which parts the rows of @points, as pieces from @begin on. */
static gboolean add_pieces(Bisection *bisection, const AditPoints *points,
                           const AditPartition *partition, gsize begin, const AditJob *job,
                           GError **error)
{
    const gsize known = (gsize)bisection->pieces->len * points->dimensions;
    const gsize fresh = (gsize)partition->k * points->dimensions;
    g_autofree double *costs = adit_new(double, points->count, error);
    g_autofree guint32 *rows = adit_new(guint32, points->count, error);
    if (!costs || !rows || !adit_resize(bisection->centres, known + fresh, error) ||
        !adit_costs_to_centres(points, partition->clusters, partition->k, partition->centres, costs,
                               job, error))
        return FALSE;
    memcpy(bisection->centres + known, partition->centres, fresh * sizeof(double));
    memcpy(rows, bisection->order + begin, points->count * sizeof *rows);
    for (guint cluster = 0; cluster < partition->k; cluster++) {
        Piece piece = {begin, begin, 0, -1};
        for (gsize i = 0; i < points->count; i++) {
            if (partition->clusters[i] != (gint32)cluster)
                continue;
            bisection->order[piece.end++] = rows[i];
            piece.error += adit_table_weight(points->table, i) * costs[i];
        }
        g_array_append_val(bisection->pieces, piece);
        begin = piece.end;
    }
    return TRUE;
}

static AditPartition *run_kmeans(const Bisection *bisection, const AditPoints *points, guint k,
                                 const AditJob *job, GError **error)
{
    const AditSettings *settings = bisection->settings;
    const AditStarts starts = {
        .k = k,
        .seeding = ADIT_SEED_PLUS_PLUS,
        .count = k == 1 ? 1 : adit_count_starts(settings, bisection->points, USUAL_LEAVES),
        .seed = adit_settings_seed(settings, job),
        .limits = {adit_settings_integer(settings, "max-iterations"),
                   adit_settings_real(settings, "tolerance")},
    };
    g_autoptr(AditScreen) screen = adit_screen_new(points, job, error);
    return screen ? adit_best_of_starts(screen, &starts, NULL, job, error) : NULL;
}

/* A piece whose rows are all alike stays whole, with an error of 0. */
static gboolean split_piece(Bisection *bisection, gsize index, const AditJob *job, GError **error)
{
    const Piece piece = *piece_at(bisection, index);
    g_autoptr(AditTable) view = adit_table_view(
        bisection->points->table, bisection->order + piece.begin, piece.end - piece.begin, error);
    g_autoptr(AditPoints) points =
        view ? adit_points_new(bisection->points->space, view, job, error) : NULL;
    g_autoptr(AditPartition) halves = points ? run_kmeans(bisection, points, 2, job, error) : NULL;
    if (!halves)
        return FALSE;
    gsize second = 0;
    for (gsize i = 0; i < points->count; i++)
        second += halves->clusters[i];
    if (second == 0 || second == points->count) {
        piece_at(bisection, index)->error = 0;
        return TRUE;
    }
    piece_at(bisection, index)->split = bisection->pieces->len / 2;
    return add_pieces(bisection, points, halves, piece.begin, job, error);
}

static gsize worst_leaf(const Bisection *bisection)
{
    gsize worst = bisection->pieces->len - 1;
    for (gsize i = worst; i-- > 0;)
        if (piece_at(bisection, i)->split < 0 &&
            piece_at(bisection, i)->error >= piece_at(bisection, worst)->error)
            worst = i;
    return worst;
}

static gboolean grow(Bisection *bisection, const AditJob *job, GError **error)
{
    const AditSettings *settings = bisection->settings;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPartition) whole = run_kmeans(bisection, bisection->points, 1, &aside, error);
    if (!whole || !add_pieces(bisection, bisection->points, whole, 0, &aside, error))
        return FALSE;
    const gsize wanted = MAX(adit_leaves_for_cut(settings), USUAL_LEAVES);
    const double height = adit_settings_is_auto(settings, "height")
                              ? HUGE_VAL
                              : adit_settings_real(settings, "height");
    for (;;) {
        const gsize leaves = bisection->pieces->len / 2 + 1;
        const gsize worst = worst_leaf(bisection);
        if (piece_at(bisection, worst)->error <= (leaves < wanted ? 0 : height))
            return TRUE;
        if (!split_piece(bisection, worst, &aside, error))
            return leaves > 1 && adit_job_keep_partial(job, error);
        adit_job_set_progress(job, log(leaves + 1.0) / log(MAX(wanted, leaves + 2.0)));
    }
}

static AditHierarchy *to_hierarchy(const Bisection *bisection, GError **error)
{
    const AditPoints *points = bisection->points;
    const gsize count = bisection->pieces->len;
    g_autoptr(AditHierarchy) hierarchy = adit_hierarchy_new(points->space, count / 2 + 1, error);
    g_autofree guint32 *nodes = adit_new(guint32, count, error);
    if (!hierarchy || !nodes || !(hierarchy->row_leaves = adit_new(gint32, points->count, error)) ||
        !(hierarchy->centres = adit_new(double, (count * points->dimensions), error)))
        return NULL;
    hierarchy->divisive = TRUE;
    hierarchy->lowest_cut = piece_at(bisection, worst_leaf(bisection))->error;
    guint32 next_leaf = hierarchy->leaves;
    for (gsize i = count; i-- > 0;) {
        const Piece *piece = piece_at(bisection, i);
        nodes[i] = piece->split < 0 ? --next_leaf : count - 1 - piece->split;
        memcpy(hierarchy->centres + (gsize)nodes[i] * points->dimensions,
               bisection->centres + i * points->dimensions, points->dimensions * sizeof(double));
        if (piece->split >= 0)
            hierarchy->merges[nodes[i] - hierarchy->leaves] = (AditMerge){
                {nodes[2 * piece->split + 1], nodes[2 * piece->split + 2]}, piece->error};
        for (gsize at = piece->begin; piece->split < 0 && at < piece->end; at++)
            hierarchy->row_leaves[bisection->order[at]] = nodes[i];
    }
    return g_steal_pointer(&hierarchy);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_IMPUTE, &aside, error);
    g_autofree guint32 *order = adit_permutation(table->rows, NULL, error);
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    Bisection bisection = {settings, points, order, pieces};
    g_autoptr(AditHierarchy) hierarchy =
        points && order && grow(&bisection, job, error) ? to_hierarchy(&bisection, error) : NULL;
    g_free(bisection.centres);
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double leaves = MIN(MAX(adit_leaves_for_cut(settings), USUAL_LEAVES), table->rows);
    return 2 * adit_points_memory(table) + 48.0 * table->rows + 32 * leaves * table->input_count;
}

static const AditOption options[] = {
    ADIT_CUT_OPTIONS,
    ADIT_STARTS_OPTION(NULL),
    ADIT_DISTANCE_OPTIONS,
    ADIT_MAX_ITERATIONS_OPTION("100"),
    ADIT_TOLERANCE_OPTION("0.0001"),
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_bisecting_kmeans_scheme = {
    .id = "bisecting-kmeans",
    .kind = ADIT_CLUSTER,
    .title = N_("Bisecting k-means"),
    .family = N_("Hierarchies"),
    .help = N_("Splits the cluster with the largest error in two, again and again."),
    .citation = "Steinbach, Karypis and Kumar 2000",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS,
    .options = options,
    .memory = memory,
    .fit = fit,
    .restore = adit_restore_hierarchy_of_pieces,
};
