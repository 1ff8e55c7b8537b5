#include "engine/classify/instance/prototypes.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/classify/instance/prototype-store.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

/* Every merit is above this. */
#define NO_BAR (-1.0)

typedef struct {
    AditModel model;
    AditPrototypeStore *store;
    gsize dropped; /* for a bad record */
} PrototypeModel;

typedef struct {
    guint class;
    gssize place; /* -1 if there is none */
    double cost;
} Choice;

/* What one class has seen of one attribute. */
typedef struct {
    double support;
    double total;
} Evidence;

typedef struct {
    PrototypeModel *model;
    AditPrototypeLevel level;
    double accept_z;
    double drop_z;
    AditRandom random;
    double *class_counts;
    double seen;
    double *point;
    double *costs;      /* shelf after shelf */
    gsize *starts;      /* of each shelf's costs */
    Evidence *evidence; /* class by class */
    guint8 *stored;     /* a row each: whether it is or was a prototype */
} Learner;

static void clear_learner(Learner *self)
{
    g_free(self->class_counts);
    g_free(self->point);
    g_free(self->costs);
    g_free(self->starts);
    g_free(self->evidence);
    g_free(self->stored);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Learner, clear_learner)

/* The upper end of Wilson's interval, or for a negative @z the lower. */
static double wilson(double successes, double trials, double z)
{
    const double p = successes / trials;
    const double spread = sqrt(p * (1 - p) / trials + z * z / (4 * trials * trials));
    return (p + z * z / (2 * trials) + z * spread) / (1 + z * z / trials);
}

/* What a prototype's merit must exceed for it to be acceptable. */
static double bar_for(const Learner *self, guint class)
{
    return self->level == ADIT_IB2 ? NO_BAR
                                   : wilson(self->class_counts[class], self->seen, self->accept_z);
}

static void consider_shelf(const AditPrototypeStore *store, guint class, const double *costs,
                           double bar, Choice *best)
{
    const gssize place = adit_shelf_nearest(&store->shelves[class], costs, bar);
    if (place >= 0 && (best->place < 0 || costs[place] < best->cost))
        *best = (Choice){class, place, costs[place]};
}

static Choice choose_predictor(Learner *self)
{
    const AditPrototypeStore *store = self->model->store;
    Choice best = {.place = -1};
    for (guint c = 0; c < store->classes; c++) {
        double *costs = self->costs + self->starts[c];
        self->starts[c + 1] = self->starts[c] + store->shelves[c].count;
        adit_prototype_store_costs(store, c, self->point, costs);
        consider_shelf(store, c, costs, bar_for(self, c), &best);
    }
    if (best.place >= 0 || store->count == 0)
        return best;
    const gsize stand_in = adit_random_below(&self->random, store->count);
    while (stand_in >= self->starts[best.class + 1])
        best.class ++;
    return (Choice){best.class, stand_in - self->starts[best.class], self->costs[stand_in]};
}

static void update_records(Learner *self, guint actual, double reach)
{
    AditPrototypeStore *store = self->model->store;
    for (guint c = 0; c < store->classes; c++) {
        AditShelf *shelf = &store->shelves[c];
        const double chance = wilson(self->class_counts[c], self->seen, -self->drop_z);
        /* Backwards, since a removal moves the last prototype. */
        for (gsize i = shelf->count; i-- > 0;) {
            if (self->costs[self->starts[c] + i] > reach)
                continue;
            AditPrototype *prototype = &shelf->prototypes[i];
            prototype->trials++;
            prototype->successes += c == actual;
            shelf->merits[i] = wilson(prototype->successes, prototype->trials, -self->accept_z);
            if (wilson(prototype->successes, prototype->trials, self->drop_z) < chance) {
                adit_prototype_store_remove(store, c, i);
                self->model->dropped++;
            }
        }
    }
}

/* Scaled so that two random rows are on average as far apart as without weights. Otherwise a class
 * whose weights are small, or lie on attributes that seldom vary, would be near to everything. */
static void set_weights(const AditSpace *space, const Evidence *evidence, double *squared_weights)
{
    double plain = 0;
    double weighted = 0;
    for (guint d = 0; d < space->dimensions; d++) {
        const double share = evidence[d].total > 0 ? evidence[d].support / evidence[d].total : 0;
        const double weight = MAX(share - 0.5, 0);
        squared_weights[d] = weight * weight;
        plain += space->dimension[d].variance;
        weighted += space->dimension[d].variance * squared_weights[d];
    }
    for (guint d = 0; d < space->dimensions; d++)
        squared_weights[d] = weighted > 0 ? squared_weights[d] * plain / weighted : 1;
}

static void weigh_evidence(Learner *self, guint class, guint actual, Choice neighbour)
{
    const AditPrototypeStore *store = self->model->store;
    const AditSpace *space = store->space;
    const double *other = adit_prototype_store_point(store, neighbour.class, neighbour.place);
    const double step =
        1 - MAX(self->class_counts[actual], self->class_counts[neighbour.class]) / self->seen;
    Evidence *evidence = self->evidence + (gsize) class * space->dimensions;
    for (gsize d = 0; d < space->dimensions; d++) {
        /* A constant always agrees, which would earn it the largest weight. */
        if (!(space->dimension[d].variance > 0) ||
            (self->level == ADIT_IB5 && isnan(self->point[d] + other[d * ADIT_LANES])))
            continue;
        const double gap = sqrt(adit_space_term(space, d, self->point[d], other[d * ADIT_LANES]));
        evidence[d].support += step * (actual == neighbour.class ? 1 - gap : gap);
        evidence[d].total += step;
    }
    set_weights(space, evidence, store->shelves[class].squared_weights);
}

static gboolean learn_row(Learner *self, guint32 row, guint actual, GError **error)
{
    const Choice predictor = choose_predictor(self);
    if (predictor.place >= 0 && self->level >= ADIT_IB4) {
        weigh_evidence(self, actual, actual, predictor);
        if (predictor.class != actual)
            weigh_evidence(self, predictor.class, actual, predictor);
    }
    if (predictor.place >= 0 && self->level >= ADIT_IB3)
        update_records(self, actual, predictor.cost);
    self->stored[row] = predictor.place < 0 || predictor.class != actual;
    return !self->stored[row] ||
           adit_prototype_store_add(self->model->store, actual, row, self->point, error);
}

/* Only acceptable prototypes predict. A class that has none keeps the best that it has, since it
 * could otherwise never be predicted. */
static void keep_acceptable(const Learner *self)
{
    AditPrototypeStore *store = self->model->store;
    for (guint c = 0; c < store->classes; c++) {
        const AditShelf *shelf = &store->shelves[c];
        const double bar = bar_for(self, c);
        double best = NO_BAR;
        for (gsize i = 0; i < shelf->count; i++)
            best = MAX(best, shelf->merits[i]);
        for (gsize i = shelf->count; i-- > 0;)
            if (shelf->merits[i] <= bar && shelf->merits[i] < best)
                adit_prototype_store_remove(store, c, i);
    }
}

static gboolean prepare(Learner *self, const AditSettings *settings, gsize rows, GError **error)
{
    const AditPrototypeStore *store = self->model->store;
    const gsize dimensions = store->space->dimensions;
    if (self->level >= ADIT_IB3) {
        self->accept_z = adit_normal_quantile((1 + adit_settings_real(settings, "accept")) / 2);
        self->drop_z = adit_normal_quantile((1 + adit_settings_real(settings, "drop")) / 2);
    }
    self->class_counts = adit_new(double, store->classes, error);
    self->point = adit_new(double, dimensions, error);
    self->costs = adit_new(double, rows + ADIT_LANES, error);
    self->stored = adit_new(guint8, rows, error);
    self->starts = adit_new(gsize, store->classes + 1, error);
    self->evidence = adit_new(Evidence, (store->classes * dimensions), error);
    if (!self->class_counts || !self->point || !self->costs || !self->starts || !self->evidence ||
        !self->stored)
        return FALSE;
    for (guint c = 0; self->level >= ADIT_IB4 && c < store->classes; c++) {
        if (!(store->shelves[c].squared_weights = adit_new(double, dimensions, error)))
            return FALSE;
        set_weights(store->space, self->evidence, store->shelves[c].squared_weights);
    }
    return TRUE;
}

typedef struct {
    const AditPrototypeStore *store;
    const AditPoints *queries;
    double *predictions;
} Prediction;

static void predict_chunk(const Prediction *task, const AditChunk *chunk)
{
    const AditPrototypeStore *store = task->store;
    g_autofree double *point = adit_new(double, store->space->dimensions, chunk->error);
    g_autofree double *costs = adit_new(double, store->count + ADIT_LANES, chunk->error);
    for (gsize row = chunk->begin; point && costs && row < chunk->end; row++) {
        adit_points_get(task->queries, row, point);
        Choice best = {.place = -1};
        for (guint c = 0; c < store->classes; c++) {
            adit_prototype_store_costs(store, c, point, costs);
            consider_shelf(store, c, costs, NO_BAR, &best);
        }
        task->predictions[row * store->classes + best.class] = best.place >= 0;
    }
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const AditPrototypeStore *store = ((const PrototypeModel *)model)->store;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) queries = adit_points_new(store->space, table, &aside, error);
    const Prediction task = {store, queries, predictions};
    const double work = (double)store->count * store->space->dimensions;
    return queries && adit_parallel_for(job, table->rows, adit_chunk_size(work, 1), predict_chunk,
                                        &task, error);
}

static gboolean describe_weights(const AditModel *model, AditReport *report, GError **error)
{
    const AditPrototypeStore *store = ((const PrototypeModel *)model)->store;
    const AditTable *table = model->training;
    g_autoptr(AditLabels) names = adit_input_names(table);
    AditSection *matrix = adit_report_add_matrix(
        report, "attribute_weights", N_("Attribute weights"), table->input_count, store->classes,
        names, adit_table_class(table)->labels, 0, error);
    for (gsize d = 0; matrix && d < table->input_count; d++)
        for (guint c = 0; c < store->classes; c++)
            matrix->values[d * store->classes + c] =
                store->shelves[c].count ? sqrt(store->shelves[c].squared_weights[d]) : (double)NAN;
    return matrix != NULL;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const PrototypeModel *self = (const PrototypeModel *)model;
    const AditPrototypeStore *store = self->store;
    g_autofree guint32 *rows = adit_new(guint32, store->count, error);
    if (!rows)
        return FALSE;
    gsize count = 0;
    for (guint c = 0; c < store->classes; c++)
        for (gsize i = 0; i < store->shelves[c].count; i++)
            rows[count++] = store->shelves[c].prototypes[i].row;
    adit_report_add_number(report, "stored", N_("Rows stored"), count, ADIT_COUNT);
    if (adit_settings_option(model->settings, "drop"))
        adit_report_add_number(report, "dropped", N_("Rows dropped as noise"), self->dropped,
                               ADIT_COUNT);
    return adit_report_add_table(report, "prototypes", N_("Prototypes"),
                                 adit_table_view(model->training, rows, count, error),
                                 ADIT_VIEWS_ONLY) &&
           (!store->shelves[0].squared_weights || describe_weights(model, report, error));
}

static void clear(AditModel *model)
{
    g_clear_pointer(&((PrototypeModel *)model)->store, adit_prototype_store_free);
}

AditModel *adit_fit_prototypes(AditPrototypeLevel level, const AditSettings *settings,
                               const AditTable *table, const AditJob *job, GError **error)
{
    static const AditModelClass class = {sizeof(PrototypeModel), clear, predict,
                                         .describe = describe};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    g_auto(Learner) learner = {(PrototypeModel *)model, level,
                               .random = adit_random_seeded(adit_settings_seed(settings, job))};
    const AditJob aside = adit_job_aside(job);
    const AditMissing missing = level == ADIT_IB5 ? ADIT_MISSING_SKIP : ADIT_MISSING_FARTHEST;
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, missing, &aside, error);
    g_autofree guint32 *order = adit_permutation(
        table->rows, adit_settings_boolean(settings, "shuffle") ? &learner.random : NULL, error);
    if (!points || !order ||
        !(learner.model->store = adit_prototype_store_new(points, model->outputs, error)) ||
        !prepare(&learner, settings, table->rows, error))
        return NULL;
    const gsize turns = table->rows * adit_settings_integer(settings, "passes");
    for (gsize turn = 0; turn < turns; turn++) {
        const guint32 row = order[turn % table->rows];
        const guint actual = (guint)adit_table_value(table, row, table->class_column);
        if (turn < table->rows) {
            learner.class_counts[actual]++;
            learner.seen++;
        }
        adit_points_get(points, row, learner.point);
        if (!adit_job_check(job, error) ||
            (!learner.stored[row] && !learn_row(&learner, row, actual, error)))
            return NULL;
        adit_job_set_progress(job, pow((double)turn / turns, 2));
    }
    keep_acceptable(&learner);
    return g_steal_pointer(&model);
}
