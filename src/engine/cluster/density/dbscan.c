#include "engine/cluster/density/dbscan.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/base/sets.h"
#include "engine/base/sort.h"
#include "engine/distance/distinct.h"
#include "engine/distance/missing.h"
#include "engine/distance/neighbours/neighbours.h"

#include <math.h>

enum {
    ALL_K_DISTANCES_UP_TO = 2000,
    FEWEST_AUTOMATIC_ROWS = 5,
    MOST_AUTOMATIC_ROWS = 50,
};

/* The search runs over the distinct points, each of which stands for some rows. */
typedef struct {
    const AditDistinct *distinct;
    const AditIndex *index;
    gsize min_rows;
} Search;

typedef struct {
    const Search *search;
    guint8 *is_core; /* for each point, as are the others */
    guint8 *is_alone;
    guint32 *parents; /* the sets of linked core points */
} Linking;

typedef struct {
    const AditDbscanModel *self;
    const Search *search;
    const guint32 *rows; /* where each query's cluster goes; NULL if in order */
    gint32 *clusters;
} Reaching;

typedef struct {
    const Search *search;
    double *distances;
} Measuring;

static void clear(AditModel *model)
{
    AditDbscanModel *self = (AditDbscanModel *)model;
    g_clear_pointer(&self->space, adit_space_unref);
    g_free(self->is_core);
    g_free(self->sampled_rows);
    g_free(self->k_distances);
}

static AditReach reach_of(const AditDbscanModel *self)
{
    const double cost = adit_space_cost_of_distance(self->space, self->radius);
    const gboolean open = adit_settings_boolean(self->model.settings, "strict");
    return (AditReach){.bounded = TRUE, .max_cost = open ? nextafter(cost, 0) : cost};
}

/* A row within reach of several clusters joins the first, as when they are grown one by one. */
static void join_first_cluster(const Reaching *reaching, const AditNeighbourhood *found)
{
    gint32 first = ADIT_NOISE;
    for (gsize i = 0; i < found->count; i++) {
        const guint32 row = reaching->search->distinct->first_rows[found->items[i].row];
        if (reaching->self->is_core[row] &&
            (first == ADIT_NOISE || reaching->self->model.clusters[row] < first))
            first = reaching->self->model.clusters[row];
    }
    reaching->clusters[reaching->rows ? reaching->rows[found->query] : found->query] = first;
}

static gboolean reach_rows(const Reaching *reaching, const AditTable *table, const AditJob *job,
                           GError **error)
{
    const AditJob aside = adit_job_aside(job);
    const AditReach reach = reach_of(reaching->self);
    g_autoptr(AditPoints) queries =
        table ? adit_points_new(reaching->self->space, table, &aside, error) : NULL;
    return queries && adit_index_search(reaching->search->index, queries, &reach,
                                        join_first_cluster, reaching, job, error);
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const AditDbscanModel *self = (const AditDbscanModel *)model;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(self->space, model->training, &aside, error);
    g_autoptr(AditDistinct) distinct = points ? adit_distinct_new(points, &aside, error) : NULL;
    g_autoptr(AditIndex) index = distinct ? adit_index_new(distinct->points, &aside, error) : NULL;
    const Search search = {distinct, index};
    return index && reach_rows(&(Reaching){self, &search, NULL, clusters}, table, job, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditDbscanModel *self = (const AditDbscanModel *)model;
    gsize cores = 0;
    for (gsize row = 0; row < model->training->rows; row++)
        cores += self->is_core[row];
    adit_report_add_number(report, "radius", N_("Radius"), self->radius, 0);
    adit_report_add_number(report, "min_rows", N_("Rows within it"), self->min_rows, ADIT_COUNT);
    adit_report_add_number(report, "suggested_radius", N_("Suggested radius"),
                           self->suggested_radius, 0);
    adit_report_add_number(report, "core_rows", N_("Core rows"), cores, ADIT_COUNT);
    return adit_report_add_series(report, "k_distances", N_("k-distances"), self->k_distances,
                                  self->sampled, NULL, ADIT_NOT_IN_TEXT, error);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditDbscanModel *self = (const AditDbscanModel *)model;
    g_autofree gint32 *cores = adit_new(gint32, model->training->rows, error);
    gsize count = 0;
    for (gsize row = 0; cores && row < model->training->rows; row++)
        if (self->is_core[row])
            cores[count++] = row;
    adit_state_put_number(state, "clusters", model->outputs);
    adit_state_put_number(state, "min rows", self->min_rows);
    adit_state_put_number(state, "radius", self->radius);
    adit_state_put_number(state, "suggested radius", self->suggested_radius);
    return cores && adit_state_put_indices(state, "core rows", cores, count, error) &&
           adit_state_put_indices(state, "sampled rows", (const gint32 *)self->sampled_rows,
                                  self->sampled, error) &&
           adit_state_put(state, "k-distances", self->k_distances, self->sampled, error);
}

static const AditModelClass dbscan_class = {sizeof(AditDbscanModel), clear, .assign = assign,
                                            .describe = describe, .store = store};

static gboolean read_distances(const AditState *state, const char *name, double *distances,
                               gsize count, GError **error)
{
    if (!adit_state_read(state, name, distances, count, error))
        return FALSE;
    for (gsize i = 0; i < count; i++)
        if (!(distances[i] >= (i > 0 ? distances[i - 1] : 0)))
            return adit_state_damaged(name, error);
    return TRUE;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&dbscan_class, settings, table);
    AditDbscanModel *self = (AditDbscanModel *)model;
    const gsize core_count = adit_state_length(state, "core rows");
    g_autofree gint32 *cores =
        adit_state_get_indices(state, "core rows", core_count, 0, table->rows, error);
    model->outputs = adit_state_get_count(state, "clusters", 1, table->rows, NULL);
    self->min_rows = adit_state_get_count(state, "min rows", 1, G_MAXINT32, NULL);
    self->sampled = MAX(adit_state_length(state, "k-distances"), 1);
    self->sampled_rows = (guint32 *)adit_state_get_indices(state, "sampled rows", self->sampled, 0,
                                                           table->rows, error);
    self->k_distances = adit_new(double, self->sampled, error);
    self->is_core = adit_new(guint8, table->rows, error);
    if (!cores || !self->sampled_rows || !self->k_distances || !self->is_core ||
        !adit_restore_clusters(state, model, error) ||
        !read_distances(state, "k-distances", self->k_distances, self->sampled, error) ||
        !read_distances(state, "radius", &self->radius, 1, error) ||
        !read_distances(state, "suggested radius", &self->suggested_radius, 1, error))
        return NULL;
    for (gsize i = 0; i < core_count; i++)
        self->is_core[cores[i]] = TRUE;
    self->space = adit_space_new(settings, table, adit_settings_missing(settings), job, error);
    return self->space ? g_steal_pointer(&model) : NULL;
}

/* A lone row is a core row at any radius if it needs no others, which would make an empty plot. */
static gsize plotted_rows(const Search *search)
{
    return MAX(search->min_rows, 2);
}

static void note_k_distance(const Measuring *measuring, const AditNeighbourhood *found)
{
    const AditDistinct *distinct = measuring->search->distinct;
    gsize taken = 0;
    for (double rows = 0; rows < plotted_rows(measuring->search) && taken < found->count; taken++)
        rows += distinct->counts[found->items[taken].row];
    measuring->distances[found->query] =
        adit_space_distance(distinct->points->space, found->items[taken - 1].cost);
}

static gboolean measure_k_distances(AditDbscanModel *self, const Search *search, const AditJob *job,
                                    GError **error)
{
    const AditTable *table = self->model.training;
    const gsize count = self->sampled = MIN(table->rows, ALL_K_DISTANCES_UP_TO);
    AditRandom random = adit_random_seeded(job->seed);
    g_autofree guint32 *rows = adit_permutation(table->rows, &random, error);
    g_autofree double *distances = adit_new(double, count, error);
    g_autoptr(AditTable) sample = rows ? adit_table_view(table, rows, count, error) : NULL;
    g_autoptr(AditPoints) queries =
        sample ? adit_points_new(self->space, sample, job, error) : NULL;
    const Measuring measuring = {search, distances};
    if (!queries || !distances ||
        !adit_index_search(search->index, queries, &(AditReach){.k = plotted_rows(search)},
                           note_k_distance, &measuring, job, error) ||
        !(self->sampled_rows = adit_sorted_order(distances, count, error)) ||
        !(self->k_distances = adit_new(double, count, error)))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        self->k_distances[i] = distances[self->sampled_rows[i]];
        self->sampled_rows[i] = rows[self->sampled_rows[i]];
    }
    return TRUE;
}

/* The knee of the ascending distances: where they lie farthest below the line between their ends.
 * It is rounded up to three digits, so that the figure shown is the radius used. */
static double find_knee(const double *distances, gsize count)
{
    const double slope = (distances[count - 1] - distances[0]) / MAX(count - 1, 1);
    gsize knee = count / 2;
    for (gsize i = knee; i < count; i++)
        if (i * slope - distances[i] > knee * slope - distances[knee])
            knee = i;
    if (distances[knee] == 0)
        return 0;
    const double scale = pow(10, 2 - floor(log10(distances[knee])));
    return ceil(distances[knee] * scale * (1 + 1e-9)) / scale;
}

/* Of two core rows within reach of each other, the one that is visited later sees the other's mark,
 * so one pass in any order links them all. */
static void link_cores(const Linking *linking, const AditNeighbourhood *found)
{
    linking->is_alone[found->query] = found->count == 0;
    const double *counts = linking->search->distinct->counts;
    double rows = counts[found->query];
    for (gsize i = 0; i < found->count && rows < linking->search->min_rows; i++)
        rows += counts[found->items[i].row];
    if (rows < linking->search->min_rows)
        return;
    __atomic_store_n(&linking->is_core[found->query], TRUE, __ATOMIC_SEQ_CST);
    guint32 root = found->query;
    for (gsize i = 0; i < found->count; i++) {
        const guint32 row = found->items[i].row;
        if (__atomic_load_n(&linking->is_core[row], __ATOMIC_SEQ_CST))
            root = adit_set_unite(linking->parents, root, row);
    }
}

static gboolean find_clusters(AditDbscanModel *self, const Search *search, const AditJob *job,
                              GError **error)
{
    AditModel *model = &self->model;
    const AditDistinct *distinct = search->distinct;
    const gsize count = distinct->points->count;
    const AditJob linking_job = adit_job_part(job, 0, 0.9);
    const AditJob reaching_job = adit_job_part(job, 0.9, 1);
    g_autofree guint32 *parents = adit_permutation(count, NULL, error);
    g_autofree guint32 *fringe = adit_new(guint32, count, error);
    g_autofree guint8 *is_alone = adit_new(guint8, count, error);
    g_autofree guint8 *is_core = adit_new(guint8, count, error);
    self->is_core = adit_new(guint8, model->training->rows, error);
    model->clusters = adit_new(gint32, model->training->rows, error);
    const Linking linking = {search, is_core, is_alone, parents};
    AditReach reach = reach_of(self);
    reach.skip_self = TRUE;
    if (!parents || !fringe || !is_alone || !is_core || !self->is_core || !model->clusters ||
        !adit_index_search(search->index, distinct->points, &reach, link_cores, &linking,
                           &linking_job, error))
        return FALSE;

    gsize fringe_count = 0;
    for (gsize point = 0; point < count; point++) {
        const guint32 row = distinct->first_rows[point];
        const guint32 root = distinct->first_rows[adit_set_root(parents, point)];
        model->clusters[row] = ADIT_NOISE;
        self->is_core[row] = is_core[point];
        if (is_core[point])
            model->clusters[row] = root == row ? (gint32)model->outputs++ : model->clusters[root];
        else if (!is_alone[point])
            fringe[fringe_count++] = row;
    }
    g_autoptr(AditTable) view = adit_table_view(model->training, fringe, fringe_count, error);
    if (!reach_rows(&(Reaching){self, search, fringe, model->clusters}, view, &reaching_job, error))
        return FALSE;
    for (gsize row = 0; row < model->training->rows; row++) {
        model->clusters[row] = model->clusters[distinct->first_rows[distinct->of_row[row]]];
        self->is_core[row] = is_core[distinct->of_row[row]];
    }
    return TRUE;
}

/* Among many rows a few lie close together by chance, and would each make a tiny cluster. */
static gsize choose_min_rows(const AditSettings *settings, gsize rows)
{
    if (!adit_settings_is_auto(settings, "min-rows"))
        return adit_settings_integer(settings, "min-rows");
    return CLAMP(lround(sqrt(rows) / 3), FEWEST_AUTOMATIC_ROWS, MOST_AUTOMATIC_ROWS);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, adit_settings_missing(settings), &aside, error);
    g_autoptr(AditDistinct) distinct = points ? adit_distinct_new(points, &aside, error) : NULL;
    g_autoptr(AditIndex) index = distinct ? adit_index_new(distinct->points, &aside, error) : NULL;
    const Search search = {distinct, index, choose_min_rows(settings, table->rows)};
    if (!index)
        return NULL;
    g_autoptr(AditModel) model = adit_model_new(&dbscan_class, settings, table);
    AditDbscanModel *self = (AditDbscanModel *)model;
    self->space = adit_space_ref(points->space);
    self->min_rows = search.min_rows;
    if (!measure_k_distances(self, &search, &aside, error))
        return NULL;
    self->suggested_radius = find_knee(self->k_distances, self->sampled);
    self->radius = adit_settings_is_auto(settings, "radius")
                       ? self->suggested_radius
                       : adit_settings_real(settings, "radius");
    if (!find_clusters(self, &search, job, error))
        return NULL;
    if (model->outputs == 0)
        adit_job_warn(job, _("Every row is noise; try a larger radius or fewer rows within it"));
    model->outputs = MAX(model->outputs, 1);
    return g_steal_pointer(&model);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return adit_index_memory(table) + 64.0 * table->rows;
}

const AditDbscanModel *adit_as_dbscan_model(const AditModel *model)
{
    return model->class == &dbscan_class ? (const AditDbscanModel *)model : NULL;
}

static const AditOption options[] = {
    {"radius", N_("Radius"), N_("A scaled distance; or drag the line in the k-distance plot"),
     ADIT_OPTION_REAL, "auto", 0, 1e140, 0.01, .automatic = N_("Suggested")},
    {"min-rows", N_("Rows within it"), N_("A row with so many near it, itself included, is a core"),
     ADIT_OPTION_INTEGER, "auto", 1, 1e6, .automatic = N_("Automatic")},
    {"strict", N_("Strictly within"), N_("A row at exactly the radius does not count"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    ADIT_DISTANCE_OPTIONS,
    ADIT_MISSING_OPTION,
    {0},
};

#define WEKA_PARTS "weka.clusterers.forOPTICSAndDBScan."
#define WEKA_DEFAULTS "radius=0.9 min-rows=6 strict=true missing=farthest"

static const AditWekaFlag weka_flags[] = {
    {"-E", "radius="},
    {"-M", "min-rows="},
    {"-I " WEKA_PARTS "Databases.SequentialDatabase", ""},
    {"-D " WEKA_PARTS "DataObjects.EuclideanDataObject", "distance=euclidean"},
    {"-D " WEKA_PARTS "DataObjects.ManhattanDataObject", "distance=city-block"},
    {0},
};

const AditScheme adit_dbscan_scheme = {
    .id = "dbscan",
    .kind = ADIT_CLUSTER,
    .title = N_("DBSCAN"),
    .family = N_("Density"),
    .help = N_("Finds crowded regions of any shape, and leaves the rows between them as noise."),
    .citation = "Ester, Kriegel, Sander and Xu 1996",
    .traits = ADIT_TAKES_ANY,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.DBSCAN", WEKA_DEFAULTS, weka_flags},
                                    {"weka.clusterers.DBScan", WEKA_DEFAULTS, weka_flags},
                                    {0}},
    .memory = memory,
    .fit = fit,
    .restore = restore,
};
