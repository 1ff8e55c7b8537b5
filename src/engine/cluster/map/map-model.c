#include "engine/cluster/map/map-model.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/distance/stored-points.h"
#include "engine/table/builder.h"

#include <string.h>

enum {
    SUM_DISTANCE,
    SUM_JUDGED,
    SUM_TORN,
    SUM_COUNT,
};

/* The runner-up takes an exact search of every unit. Past this many operations it is sought for a
 * sample of the rows; sooner when somebody waits, as at a step or after Stop. */
static const double most_work = 1e9;
static const double most_hurried_work = 1e8;

typedef struct {
    const AditMapModel *map;
    const AditPoints *points;
    const AditProbe *probes;
    gsize stride; /* between the blocks whose runners-up are sought */
} Judging;

static const AditModelClass map_model_class;

ADIT_VECTORISED static void find_runners_up(const Judging *judging, gsize block,
                                            const gint64 *nearest, gint64 *restrict runners_up)
{
    double least[ADIT_LANES];
    ADIT_FOR_LANES (lane) {
        least[lane] = HUGE_VAL;
        runners_up[lane] = nearest[lane];
    }
    for (gint64 unit = 0; unit < adit_grid_units(judging->map->grid); unit++) {
        double costs[ADIT_LANES];
        adit_points_costs(judging->points, block, &judging->probes[unit], costs);
        ADIT_SIMD ADIT_FOR_LANES (lane)
        {
            const double cost = nearest[lane] == unit ? HUGE_VAL : costs[lane];
            runners_up[lane] = cost < least[lane] ? unit : runners_up[lane];
            least[lane] = MIN(cost, least[lane]);
        }
    }
}

static void judge_chunk(const Judging *judging, const AditChunk *chunk)
{
    const AditPoints *points = judging->points;
    for (gsize block = chunk->begin; block < chunk->end; block++) {
        const gsize first = block * ADIT_LANES;
        const int lanes = adit_points_lanes(points, block);
        gint64 nearest[ADIT_LANES] = {0};
        for (int lane = 0; lane < lanes; lane++) {
            nearest[lane] = judging->map->row_units[first + lane];
            chunk->sums[SUM_DISTANCE] +=
                adit_table_weight(points->table, first + lane) *
                sqrt(adit_points_cost(points, first + lane, &judging->probes[nearest[lane]]));
        }
        if (block % judging->stride != 0)
            continue;
        gint64 runners_up[ADIT_LANES];
        find_runners_up(judging, block, nearest, runners_up);
        for (int lane = 0; lane < lanes; lane++) {
            const double weight = adit_table_weight(points->table, first + lane);
            chunk->sums[SUM_JUDGED] += weight;
            chunk->sums[SUM_TORN] +=
                weight * !adit_grid_touch(judging->map->grid, nearest[lane], runners_up[lane]);
        }
    }
}

static gboolean judge(AditMapModel *map, const AditPoints *points, gboolean hurried,
                      const AditJob *job, GError **error)
{
    const guint count = adit_grid_units(map->grid);
    g_autofree AditProbe *probes = adit_new(AditProbe, count, error);
    for (gsize unit = 0; probes && unit < count; unit++)
        probes[unit] = adit_probe(points->space, map->units + unit * points->dimensions);
    const double work = (adit_points_row_work(points) + 4) * count * points->count;
    const Judging judging = {map, points, probes,
                             (gsize)ceil(work / (hurried ? most_hurried_work : most_work))};
    double sums[SUM_COUNT];
    if (!probes || !adit_parallel_sum(job, points->blocks, adit_nearest_chunk_size(points, count),
                                      judge_chunk, &judging, sums, SUM_COUNT, error))
        return FALSE;
    map->quantisation_error = sums[SUM_DISTANCE] / adit_table_total_weight(points->table);
    map->topographic_error = sums[SUM_TORN] / sums[SUM_JUDGED];
    if (judging.stride > 1)
        adit_job_warn(job, _("The topographic error comes from a sample of about %s rows"),
                      adit_count_shown(round((double)points->count / judging.stride)).text);
    return TRUE;
}

/* The units' coordinates as rows that weigh as much as their hits. */
static AditTable *weighted_units(const AditMapModel *map, GError **error)
{
    const gsize count = adit_grid_units(map->grid);
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint d = 0; d < map->space->space->dimensions; d++)
        adit_labels_add(names, adit_number_exact(d).text);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("", count);
    if (!adit_table_builder_add_matrix(builder, "", names, map->units, error))
        return NULL;
    g_autoptr(AditTable) table = adit_table_builder_finish(builder);
    return adit_table_with_weights(table, map->hits, error);
}

/* Clusters are numbered in the order that the grid meets them. */
static gboolean cluster_units(AditMapModel *map, const AditJob *job, GError **error)
{
    extern const AditScheme adit_kmeans_scheme;
    const guint count = adit_grid_units(map->grid);
    const guint wanted = adit_settings_integer(map->model.settings, "k");
    guint occupied = 0;
    for (guint unit = 0; unit < count; unit++)
        occupied += map->hits[unit] > 0;
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    quiet.seed = adit_settings_seed(map->model.settings, job);
    g_autoptr(AditSettings) settings = adit_settings_new(&adit_kmeans_scheme);
    g_autofree char *options = g_strdup_printf("normalize=false k=%u", MIN(wanted, occupied));
    g_autoptr(AditTable) units = weighted_units(map, error);
    g_autoptr(AditModel) kmeans = units && adit_settings_apply(settings, options, error)
                                      ? adit_fit(settings, units, &quiet, error)
                                      : NULL;
    g_autofree guint *numbers = kmeans ? adit_new(guint, kmeans->outputs, error) : NULL;
    if (!numbers)
        return FALSE;
    for (guint unit = 0; unit < count; unit++) {
        guint *number = &numbers[kmeans->clusters[unit]];
        *number = *number ? *number : ++map->model.outputs;
        map->unit_clusters[unit] = *number - 1;
    }
    if (map->model.outputs < wanted)
        adit_job_warn(job,
                      adit_plural("The rows fall on only %u unit, and so in one cluster",
                                  "The rows fall on only %u units, and so in as many clusters",
                                  map->model.outputs),
                      map->model.outputs);
    return TRUE;
}

/* A model with room for its units, and nothing in it yet. */
static AditModel *allocate(const AditSettings *settings, const AditTable *table,
                           const AditMapSpace *space, AditGrid grid, GError **error)
{
    const gsize count = adit_grid_units(grid);
    g_autoptr(AditModel) model = adit_model_new(&map_model_class, settings, table);
    AditMapModel *map = (AditMapModel *)model;
    map->space = adit_map_space_ref(space);
    map->grid = grid;
    map->units = adit_new(double, (count * space->space->dimensions), error);
    map->unit_clusters = adit_new(gint32, count, error);
    map->hits = adit_new(double, count, error);
    map->row_units = adit_new(gint32, table->rows, error);
    model->clusters = adit_new(gint32, table->rows, error);
    return map->units && map->unit_clusters && map->hits && map->row_units && model->clusters
               ? g_steal_pointer(&model)
               : NULL;
}

static void place_rows(AditMapModel *map, const gint32 *row_units)
{
    const AditTable *table = map->model.training;
    for (gsize row = 0; row < table->rows; row++) {
        map->row_units[row] = row_units[row];
        map->hits[row_units[row]] += adit_table_weight(table, row);
    }
}

static void cluster_rows(AditMapModel *map)
{
    for (gsize row = 0; row < map->model.training->rows; row++)
        map->model.clusters[row] = map->unit_clusters[map->row_units[row]];
}

AditModel *adit_map_model_new(const AditSettings *settings, AditMapParts parts,
                              const AditMapModel *like, const AditJob *job, GError **error)
{
    const gsize count = adit_grid_units(parts.grid);
    g_autoptr(AditModel) model = allocate(settings, parts.table, parts.space, parts.grid, error);
    AditMapModel *map = (AditMapModel *)model;
    if (!model)
        return NULL;
    map->epochs = parts.state->epochs;
    memcpy(map->units, parts.state->units, count * parts.points->dimensions * sizeof *map->units);
    place_rows(map, parts.state->row_units);
    if (!judge(map, parts.points, like || adit_job_kept_partial(job), job, error) ||
        (!like && !cluster_units(map, job, error)))
        return NULL;
    if (like) {
        model->outputs = like->model.outputs;
        memcpy(map->unit_clusters, like->unit_clusters, count * sizeof *map->unit_clusters);
    }
    cluster_rows(map);
    return g_steal_pointer(&model);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditMapModel *map = (const AditMapModel *)model;
    const guint count = adit_grid_units(map->grid);
    adit_state_put_number(state, "width", map->grid.width);
    adit_state_put_number(state, "height", map->grid.height);
    adit_state_put_number(state, "epochs", map->epochs);
    adit_state_put_number(state, "quantisation error", map->quantisation_error);
    adit_state_put_number(state, "topographic error", map->topographic_error);
    return adit_store_points(state, "units", map->space->space, map->units, count, error) &&
           adit_state_put_indices(state, "clusters of the units", map->unit_clusters, count,
                                  error) &&
           adit_state_put_indices(state, "units of the rows", map->row_units, model->training->rows,
                                  error);
}

AditModel *adit_map_restore(const AditSettings *settings, const AditTable *table,
                            const AditState *state, const AditJob *job, GError **error)
{
    /* A damaged side is 1, and the other lengths then disagree with it. */
    const AditGrid grid = {adit_state_get_count(state, "width", 1, ADIT_MOST_UNITS, NULL),
                           adit_state_get_count(state, "height", 1, ADIT_MOST_UNITS, NULL),
                           adit_settings_is(settings, "grid", "hexagonal")};
    const guint count = adit_grid_units(grid);
    g_autofree gint32 *clusters =
        adit_state_get_indices(state, "clusters of the units", count, 0, count, error);
    g_autofree gint32 *row_units =
        adit_state_get_indices(state, "units of the rows", table->rows, 0, count, error);
    g_autoptr(AditMapSpace) space =
        clusters && row_units ? adit_map_space_new(settings, table, job, error) : NULL;
    g_autoptr(AditModel) model = space ? allocate(settings, table, space, grid, error) : NULL;
    AditMapModel *map = (AditMapModel *)model;
    if (!model || !adit_restore_points(state, "units", space->space, map->units, count, error) ||
        !adit_state_read(state, "quantisation error", &map->quantisation_error, 1, error) ||
        !adit_state_read(state, "topographic error", &map->topographic_error, 1, error))
        return NULL;
    map->epochs = adit_state_get_count(state, "epochs", 0, G_MAXINT32, NULL);
    for (guint unit = 0; unit < count; unit++) {
        map->unit_clusters[unit] = clusters[unit];
        model->outputs = MAX(model->outputs, (guint)clusters[unit] + 1);
    }
    place_rows(map, row_units);
    cluster_rows(map);
    return g_steal_pointer(&model);
}

static void clear(AditModel *model)
{
    AditMapModel *map = (AditMapModel *)model;
    adit_map_space_unref(map->space);
    g_free(map->units);
    g_free(map->unit_clusters);
    g_free(map->hits);
    g_free(map->row_units);
}

/* Writes each row's nearest of @units, and returns the rows as points. */
static AditPoints *match_rows(const AditMapModel *map, const double *units, const AditTable *table,
                              gint32 *row_units, const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_map_points(map->space, table, job, error);
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    return screen && adit_nearest_all(screen, units, adit_grid_units(map->grid), row_units, job,
                                      error)
               ? g_steal_pointer(&points)
               : NULL;
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const AditMapModel *map = (const AditMapModel *)model;
    g_autoptr(AditPoints) points = match_rows(map, map->units, table, clusters, job, error);
    for (gsize row = 0; points && row < table->rows; row++)
        clusters[row] = map->unit_clusters[clusters[row]];
    return points != NULL;
}

static AditTable *describe_units(const AditMapModel *map, GError **error)
{
    static const AditField fields[] = {{"column", N_("Column")},
                                       {"row", N_("Row")},
                                       {"cluster", N_("Cluster")},
                                       {"hits", N_("Hits")},
                                       {"u_height", N_("Distance to neighbours")},
                                       {0}};
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint unit = 0; unit < adit_grid_units(map->grid); unit++) {
        const guint row = unit / map->grid.width;
        adit_records_add_number(records, unit % map->grid.width + 1);
        adit_records_add_number(records, row + 1);
        adit_records_add_number(records, map->unit_clusters[unit] + 1);
        adit_records_add_number(records, map->hits[unit]);
        adit_records_add_number(records, adit_map_height(map, unit));
    }
    g_autoptr(AditTable) places = adit_records_finish(records, error);
    g_autoptr(AditTable) values = places ? adit_map_unit_table(map, error) : NULL;
    return values ? adit_table_beside(places, values, error) : NULL;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditMapModel *map = (const AditMapModel *)model;
    adit_report_add_number(report, "quantization_error", N_("Quantisation error"),
                           map->quantisation_error, ADIT_LOWER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "topographic_error", N_("Topographic error"),
                           map->topographic_error, ADIT_LOWER_IS_BETTER | ADIT_SHARE);
    adit_report_add_number(report, "width", N_("Width"), map->grid.width, ADIT_COUNT);
    adit_report_add_number(report, "height", N_("Height"), map->grid.height, ADIT_COUNT);
    adit_report_add_number(report, "iterations", N_("Epochs"), map->epochs, ADIT_COUNT);
    return adit_report_add_table(report, "units", N_("Units"), describe_units(map, error),
                                 ADIT_NOT_IN_TEXT);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const AditMapModel *map = (const AditMapModel *)model;
    const AditTable *table = model->training;
    const gsize count = adit_grid_units(map->grid);
    if (step->state_length != count * map->space->space->dimensions ||
        !adit_points_are_sound(map->space->space, step->state, count)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    g_autofree gint32 *row_units = adit_new(gint32, table->rows, error);
    g_autoptr(AditPoints) points =
        row_units ? match_rows(map, step->state, table, row_units, job, error) : NULL;
    const AditMapState state = {step->state, row_units, step->number};
    return points ? adit_map_model_new(model->settings,
                                       (AditMapParts){table, map->space, points, map->grid, &state},
                                       map, job, error)
                  : NULL;
}

static AditModel *adjust(const AditModel *model, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditMapModel *map = (const AditMapModel *)model;
    g_autoptr(AditSettings) same_k = adit_settings_copy(settings);
    if (!adit_settings_set(same_k, "k", adit_settings_text(model->settings, "k"), error) ||
        !adit_settings_equal(same_k, model->settings) || adit_settings_equal(same_k, settings))
        return NULL;
    g_autoptr(AditPoints) points = adit_map_points(map->space, model->training, job, error);
    const AditMapState state = {map->units, map->row_units, map->epochs};
    return points ? adit_map_model_new(
                        settings,
                        (AditMapParts){model->training, map->space, points, map->grid, &state},
                        NULL, job, error)
                  : NULL;
}

static const AditModelClass map_model_class = {
    sizeof(AditMapModel), clear,          .assign = assign, .describe = describe, .adjust = adjust,
    .rewind = rewind_to,  .store = store,
};

const AditMapModel *adit_as_map_model(const AditModel *model)
{
    return model->class == &map_model_class ? (const AditMapModel *)model : NULL;
}

static double gap_between(const AditMapModel *map, guint a, guint b)
{
    const AditSpace *space = map->space->space;
    return sqrt(adit_space_cost(space, map->units + (gsize)a * space->dimensions,
                                map->units + (gsize)b * space->dimensions));
}

double adit_map_height(const AditMapModel *map, guint unit)
{
    double sum = 0;
    guint neighbours = 0;
    for (guint side = 0; side < adit_grid_sides(map->grid); side++) {
        const gint other = adit_grid_neighbour(map->grid, unit, side);
        sum += other >= 0 ? gap_between(map, unit, other) : 0;
        neighbours += other >= 0;
    }
    return sum / MAX(neighbours, 1);
}

double adit_map_value(const AditMapModel *map, guint unit, guint dimension)
{
    const AditSpace *space = map->space->space;
    return adit_space_decode(space, dimension,
                             map->units[(gsize)unit * space->dimensions + dimension]);
}

AditTable *adit_map_unit_table(const AditMapModel *map, GError **error)
{
    return adit_map_space_to_table(map->space, map->model.training, map->units,
                                   adit_grid_units(map->grid), error);
}
