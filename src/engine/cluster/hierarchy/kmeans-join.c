#include "engine/base/memory.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/linkage.h"
#include "engine/cluster/hierarchy/stored-hierarchy.h"
#include "engine/cluster/partition/starts.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

/* The pieces need not be the best ones, only small and even, so a sample places them. */
enum {
    MOST_AUTOMATIC_PIECES = 256,
    SAMPLE_ROWS_PER_PIECE = 64,
    SAMPLE_PASSES = 20,
};

static guint count_pieces(const AditSettings *settings, gsize rows)
{
    const gsize pieces = adit_settings_is_auto(settings, "pieces")
                             ? (gsize)fmin(4 * sqrt(rows), MOST_AUTOMATIC_PIECES)
                             : (gsize)adit_settings_integer(settings, "pieces");
    return MIN(MAX(pieces, adit_leaves_for_cut(settings)), rows);
}

static AditPartition *place_pieces(const AditSettings *settings, const AditPoints *points,
                                   gsize sample_size, const AditJob *job, GError **error)
{
    const AditStarts starts = {count_pieces(settings, points->count),
                               ADIT_SEED_PLUS_PLUS,
                               1,
                               adit_settings_seed(settings, job),
                               {SAMPLE_PASSES}};
    const AditJob aside = adit_job_aside(job);
    AditRandom random = adit_random_seeded(starts.seed);
    g_autofree guint32 *rows = adit_permutation(points->count, &random, error);
    g_autoptr(AditTable) view =
        rows ? adit_table_view(points->table, rows, sample_size, error) : NULL;
    g_autoptr(AditPoints) sample =
        view ? adit_points_new(points->space, view, &aside, error) : NULL;
    g_autoptr(AditScreen) screen = sample ? adit_screen_new(sample, &aside, error) : NULL;
    return screen ? adit_best_of_starts(screen, &starts, NULL, job, error) : NULL;
}

static AditPartition *find_pieces(const AditSettings *settings, const AditPoints *points,
                                  const AditJob *job, GError **error)
{
    const guint wanted = count_pieces(settings, points->count);
    const gsize sample_size = MIN((gsize)wanted * SAMPLE_ROWS_PER_PIECE, points->count);
    const AditJob placing = adit_job_part(job, 0, 0.5);
    const AditJob assigning = adit_job_part(job, 0.5, 1);
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPartition) pieces = place_pieces(settings, points, sample_size, &placing, error);
    /* Only all of the rows can show that there are no more distinct ones. */
    if (pieces && pieces->k < wanted && sample_size < points->count) {
        adit_partition_free(pieces);
        pieces = place_pieces(settings, points, points->count, &placing, error);
    }
    g_autoptr(AditScreen) screen = pieces ? adit_screen_new(points, &aside, error) : NULL;
    return screen && adit_resize(pieces->clusters, points->count, error) &&
                   adit_nearest_all(screen, pieces->centres, pieces->k, pieces->clusters,
                                    &assigning, error)
               ? g_steal_pointer(&pieces)
               : NULL;
}

/* Drops the pieces that have no rows, and returns the weight of each of the others. */
static double *weigh_pieces(const AditPoints *points, AditPartition *pieces, GError **error)
{
    g_autofree double *sizes = adit_new(double, pieces->k, error);
    g_autofree gint32 *numbers = adit_new(gint32, pieces->k, error);
    if (!sizes || !numbers)
        return NULL;
    const double least = 1e-9 * adit_table_total_weight(points->table) / points->count;
    for (gsize row = 0; row < points->count; row++)
        sizes[pieces->clusters[row]] += MAX(adit_table_weight(points->table, row), least);
    gsize kept = 0;
    for (gsize piece = 0; piece < pieces->k; piece++) {
        numbers[piece] = kept;
        sizes[kept] = sizes[piece];
        memmove(pieces->centres + kept * points->dimensions,
                pieces->centres + piece * points->dimensions, points->dimensions * sizeof(double));
        kept += sizes[piece] > 0;
    }
    pieces->k = kept;
    for (gsize row = 0; row < points->count; row++)
        pieces->clusters[row] = numbers[pieces->clusters[row]];
    return g_steal_pointer(&sizes);
}

/* The centres as rows with all of the training attributes, which the space expects. */
static AditTable *tabulate_centres(const AditPoints *points, const AditPartition *pieces,
                                   GError **error)
{
    const AditTable *training = points->table;
    g_autoptr(AditTable) inputs =
        adit_space_to_table(points->space, training, pieces->centres, pieces->k, error);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(training->name, pieces->k);
    for (guint column = 0, input = 0; inputs && column < training->columns; column++) {
        const gboolean is_input = input < inputs->columns && training->inputs[input] == column;
        AditColumn *values = is_input ? adit_table_column(inputs, input++, error)
                                      : adit_column_new_sparse(pieces->k, 0, error);
        if (!adit_table_builder_add(builder, adit_attribute_ref(training->attributes[column]),
                                    values))
            return NULL;
    }
    return inputs ? adit_table_builder_finish(builder) : NULL;
}

static AditHierarchy *join_pieces(const AditPoints *points, AditPartition *pieces, AditLink link,
                                  const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autofree double *sizes = weigh_pieces(points, pieces, error);
    g_autoptr(AditTable) table = sizes ? tabulate_centres(points, pieces, error) : NULL;
    g_autoptr(AditPoints) centres =
        table ? adit_points_new(points->space, table, &aside, error) : NULL;
    AditHierarchy *hierarchy = centres ? adit_link_points(centres, sizes, link, job, error) : NULL;
    if (!hierarchy)
        return NULL;
    hierarchy->row_leaves = g_steal_pointer(&pieces->clusters);
    hierarchy->centres = g_steal_pointer(&pieces->centres);
    return hierarchy;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    const AditJob parting = adit_job_part(job, 0, 0.9);
    const AditJob joining = adit_job_part(job, 0.9, 1);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_IMPUTE, &aside, error);
    g_autoptr(AditPartition) pieces =
        points ? find_pieces(settings, points, &parting, error) : NULL;
    g_autoptr(AditHierarchy) hierarchy =
        pieces
            ? join_pieces(points, pieces, adit_settings_choice(settings, "link"), &joining, error)
            : NULL;
    return adit_hierarchy_model_new(settings, table, hierarchy, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double pieces = count_pieces(settings, table->rows);
    return adit_points_memory(table) + 32.0 * table->rows + 64 * pieces * table->input_count +
           adit_linkage_memory(settings, table, pieces, ADIT_MISSING_IMPUTE);
}

static const AditOption options[] = {
    ADIT_LINK_OPTION("average"),
    ADIT_CUT_OPTIONS,
    {"pieces", N_("Pieces"), N_("How many small clusters k-means makes before they are joined"),
     ADIT_OPTION_INTEGER, "auto", 1, 100000, .automatic = N_("Automatic")},
    ADIT_DISTANCE_OPTIONS,
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_kmeans_join_scheme = {
    .id = "kmeans-join",
    .kind = ADIT_CLUSTER,
    .title = N_("Over-cluster and join"),
    .family = N_("Hierarchies"),
    .help = N_("Makes many small clusters by k-means and merges them: a hierarchy for any number "
               "of rows."),
    .citation = "Murty and Krishna 1981; Wong 1982",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS,
    .options = options,
    .memory = memory,
    .fit = fit,
    .restore = adit_restore_hierarchy_of_pieces,
};
