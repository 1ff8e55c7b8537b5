#include "engine/base/memory.h"
#include "engine/catalog.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/classify/instance/weka-search.h"
#include "engine/classify/tree/decision-stump.h"

#include <math.h>
#include <string.h>

typedef enum {
    KERNEL_LINEAR,
    KERNEL_EPANECHNIKOV,
    KERNEL_TRICUBE,
    KERNEL_INVERSE,
    KERNEL_GAUSSIAN,
    KERNEL_CONSTANT,
} Kernel;

/* Just over 1, so that the farthest neighbour keeps some weight. */
#define RIM 1.0001

typedef struct {
    AditLazyModel lazy;
    AditSettings *base;
    Kernel kernel;
    gsize k;                 /* 0 is all */
    AditStumpSearch *stumps; /* if the local fits are stumps on most of the rows */
} Lwl;

typedef struct {
    const Lwl *model;
    const AditTable *table;
    double *predictions;
    AditJob job; /* for the local fits */
} Prediction;

static double kernel_weight(Kernel kernel, double u)
{
    const double rest = RIM - u * u * u;
    switch (kernel) {
    case KERNEL_LINEAR:
        return RIM - u;
    case KERNEL_EPANECHNIKOV:
        return 0.75 * (RIM - u * u);
    case KERNEL_TRICUBE:
        return rest * rest * rest;
    case KERNEL_INVERSE:
        return 1 / (1 + u);
    case KERNEL_GAUSSIAN:
        return exp(-u * u);
    default:
        return 1;
    }
}

/* Writes a weight for each neighbour; they add up to what the rows weighed before. Returns that. */
static double weigh_neighbours(const Lwl *self, const AditNeighbourhood *found, double *weights)
{
    const AditPoints *points = self->lazy.points;
    double farthest = 0;
    for (gsize i = 0; i < found->count; i++)
        farthest = MAX(farthest, found->items[i].cost);
    const double bandwidth = adit_space_distance(points->space, farthest);
    double before = 0;
    double after = 0;
    for (gsize i = 0; i < found->count; i++) {
        const double distance = adit_space_distance(points->space, found->items[i].cost);
        const double weight = adit_table_weight(points->table, found->items[i].row);
        before += weight;
        after += weights[i] =
            weight * kernel_weight(self->kernel, distance < bandwidth ? distance / bandwidth : 1);
    }
    for (gsize i = 0; after > 0 && i < found->count; i++)
        weights[i] *= before / after;
    return before;
}

static AditModel *fit_stump(const Lwl *self, const AditNeighbourhood *found, const double *weights,
                            const AditJob *job)
{
    g_autofree double *by_row = adit_new(double, self->lazy.points->count, found->error);
    for (gsize i = 0; by_row && i < found->count; i++)
        by_row[found->items[i].row] = weights[i];
    return by_row ? adit_stump_search_fit(self->stumps, self->base, by_row, job, found->error)
                  : NULL;
}

static AditModel *fit_base(const Lwl *self, const AditNeighbourhood *found, const double *weights,
                           const AditJob *job)
{
    GError **error = found->error;
    g_autofree guint32 *rows = adit_new(guint32, found->count, error);
    for (gsize i = 0; rows && i < found->count; i++)
        rows[i] = found->items[i].row;
    g_autoptr(AditTable) near =
        rows ? adit_table_view(self->lazy.points->table, rows, found->count, error) : NULL;
    g_autoptr(AditTable) weighted = near ? adit_table_with_weights(near, weights, error) : NULL;
    return weighted ? adit_fit(self->base, weighted, job, error) : NULL;
}

static void predict_row(const Prediction *task, const AditNeighbourhood *found)
{
    const Lwl *self = task->model;
    const AditModel *model = &self->lazy.model;
    double *prediction = task->predictions + found->query * model->outputs;
    if (!adit_table_class(model->training)->labels)
        *prediction = NAN;
    g_autofree double *weights = adit_new(double, found->count, found->error);
    if (!weights || !(weigh_neighbours(self, found, weights) > 0))
        return;
    g_autoptr(AditModel) local = self->stumps ? fit_stump(self, found, weights, &task->job)
                                              : fit_base(self, found, weights, &task->job);
    g_autoptr(AditTable) query =
        adit_table_view(task->table, &(guint32){found->query}, 1, found->error);
    g_autofree double *result =
        local && query ? adit_model_predict(local, query, &task->job, found->error) : NULL;
    if (result)
        memcpy(prediction, result, local->outputs * sizeof *result);
}

static gboolean predict_rows(const AditModel *model, const AditTable *table, double *predictions,
                             const AditJob *job, GError **error)
{
    const Lwl *self = (const Lwl *)model;
    Prediction task = {self, table, predictions, adit_job_aside(job)};
    task.job.silent = TRUE;
    task.job.threads = 1;
    return adit_lazy_search(&self->lazy, table, &(AditReach){self->k}, predict_row, &task, job,
                            error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    return adit_predict_distinct(predict_rows, model, table, predictions, job, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const Lwl *self = (const Lwl *)model;
    const gsize rows = model->training->rows;
    adit_report_add_number(report, "stored", N_("Rows stored"), rows, ADIT_COUNT);
    adit_report_add_number(report, "k", N_("Neighbours"), self->k ? self->k : rows, ADIT_COUNT);
    return TRUE;
}

static void clear(AditModel *model)
{
    Lwl *self = (Lwl *)model;
    g_clear_pointer(&self->base, adit_settings_unref);
    g_clear_pointer(&self->stumps, adit_stump_search_free);
    adit_lazy_model_clear(model);
}

static AditSettings *base_of(const AditSettings *settings, GError **error)
{
    return adit_catalog_parse_kind(adit_settings_text(settings, "base"), ADIT_CLASSIFY, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(Lwl), clear, predict, .describe = describe};
    g_autoptr(AditModel) model = adit_lazy_model_new(&class, settings, table, table, job, error);
    Lwl *self = (Lwl *)model;
    if (!model || !(self->base = base_of(settings, error)))
        return NULL;
    self->kernel = adit_settings_choice(settings, "kernel");
    if (!adit_settings_is_auto(settings, "k") && self->kernel != KERNEL_INVERSE &&
        self->kernel != KERNEL_GAUSSIAN && adit_settings_real(settings, "k") < table->rows)
        self->k = adit_settings_integer(settings, "k");
    const gboolean wide = self->k == 0 || self->k > table->rows / 8;
    if (wide && g_str_equal(self->base->id, "decision-stump") &&
        !(self->stumps = adit_stump_search_new(table, job, error)))
        return NULL;
    return g_steal_pointer(&model);
}

static AditObstacle *obstacle(const AditSettings *settings, const AditTable *table)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) base = base_of(settings, &error);
    if (!base)
        return adit_obstacle_new(g_strdup(error->message), NULL, NULL);
    if (!(base->scheme->traits & ADIT_USES_WEIGHTS))
        return adit_obstacle_new(
            g_strdup_printf(_("%s does not use row weights, so it cannot learn locally"),
                            _(base->scheme->title)),
            NULL, NULL);
    return adit_find_obstacle(base, table);
}

static const AditChoice kernels[] = {
    {"linear", N_("Linear")},
    {"epanechnikov", N_("Epanechnikov")},
    {"tricube", N_("Tricube")},
    {"inverse", N_("Inverse")},
    {"gaussian", N_("Gaussian")},
    {"constant", N_("Constant")},
    {0},
};

static const AditOption options[] = {
    {"base", N_("Local scheme"), N_("Fitted anew around each row to predict"), ADIT_OPTION_SCHEME,
     "decision-stump"},
    {"kernel", N_("Kernel"), N_("How a row’s weight falls with distance"), ADIT_OPTION_CHOICE,
     "linear", .choices = kernels},
    {"k", N_("Neighbours"), N_("The rows that each local fit sees"), ADIT_OPTION_INTEGER, "auto", 1,
     2e9, .automatic = N_("All"), .only_when = "kernel=linear|epanechnikov|tricube|constant"},
    ADIT_DISTANCE_OPTIONS,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-K -1", "k=auto"},
    {"-K 0", "k=auto"},
    {"-K", "k="},
    {"-U 0", "kernel=linear"},
    {"-U 1", "kernel=epanechnikov"},
    {"-U 2", "kernel=tricube"},
    {"-U 3", "kernel=inverse"},
    {"-U 4", "kernel=gaussian"},
    {"-U 5", "kernel=constant"},
    {"-W", "base="},
    {"-D", ""},
    {0},
};

const AditScheme adit_lwl_scheme = {
    .id = "lwl",
    .kind = ADIT_CLASSIFY,
    .title = N_("Locally weighted (LWL)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Fits a scheme for each row to predict, weighting the training rows by nearness."),
    .citation = "Atkeson, Moore and Schaal 1997; Frank, Hall and Pfahringer 2003",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS | ADIT_USES_WEIGHTS |
              ADIT_COUNTS_ROWS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.lazy.LWL", .flags = weka_flags,
                                     .translate = adit_weka_translate_search},
                                    {0}},
    .obstacle = obstacle,
    .memory = adit_lazy_model_memory,
    .fit = fit,
};
