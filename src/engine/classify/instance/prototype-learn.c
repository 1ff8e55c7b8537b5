#include "engine/classify/instance/prototypes.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/classify/instance/replay.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

enum {
    /* A record needs trials, so a small table is gone through until about this many rows are seen.
     */
    WANTED_TURNS = 1000,
    MOST_AUTOMATIC_PASSES = 5,
    /* Without it, the rows that a filter picks with the same seed would all come first. */
    SEED_SALT = 0x2F6B3A91,
};

/* What one class has seen of one attribute. */
typedef struct {
    double support;
    double total;
} Evidence;

typedef struct {
    AditPrototypeModel *model;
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
} Learner;

static void clear_learner(Learner *self)
{
    g_free(self->class_counts);
    g_free(self->point);
    g_free(self->costs);
    g_free(self->starts);
    g_free(self->evidence);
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
    return self->level == ADIT_IB2 ? ADIT_NO_BAR
                                   : wilson(self->class_counts[class], self->seen, self->accept_z);
}

static AditNearestPrototype choose_predictor(Learner *self)
{
    const AditPrototypeStore *store = self->model->store;
    AditNearestPrototype best = {.place = -1};
    for (guint c = 0; c < store->classes; c++) {
        double *costs = self->costs + self->starts[c];
        self->starts[c + 1] = self->starts[c] + store->shelves[c].count;
        adit_prototype_store_costs(store, c, self->point, costs);
        adit_prototype_store_consider(store, c, costs, bar_for(self, c), &best);
    }
    if (best.place >= 0 || store->count == 0)
        return best;
    const gsize stand_in = adit_random_below(&self->random, store->count);
    while (stand_in >= self->starts[best.class + 1])
        best.class ++;
    return (AditNearestPrototype){best.class, stand_in - self->starts[best.class],
                                  self->costs[stand_in]};
}

static void update_records(Learner *self, guint actual, double reach)
{
    AditPrototypeStore *store = self->model->store;
    for (guint c = 0; c < store->classes; c++) {
        AditShelf *shelf = &store->shelves[c];
        const double chance = wilson(self->class_counts[c], self->seen, -self->drop_z);
        /* Backwards, since a removal moves the last prototype. */
        const double *costs = self->costs + self->starts[c];
        const gsize first = adit_next_at_most(costs, 0, shelf->count, reach);
        for (gsize i = shelf->count; i-- > first;) {
            if (costs[i] > reach)
                continue;
            AditRowRecord *record = &self->model->records[shelf->rows[i]];
            record->trials++;
            record->successes += c == actual;
            shelf->merits[i] = wilson(record->successes, record->trials, -self->accept_z);
            if (wilson(record->successes, record->trials, self->drop_z) < chance) {
                record->fate = ADIT_ROW_DROPPED;
                self->model->latest.dropped++;
                self->model->latest.dropped_row = shelf->rows[i];
                adit_prototype_store_remove(store, c, i);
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

static void weigh_evidence(Learner *self, guint class, guint actual, AditNearestPrototype neighbour)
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
    const AditNearestPrototype predictor = choose_predictor(self);
    AditPrototypeModel *model = self->model;
    model->latest = (AditPrototypeTurn){
        row, predictor.place < 0
                 ? -1
                 : (gint64)model->store->shelves[predictor.class].rows[predictor.place]};
    if (predictor.place >= 0 && self->level >= ADIT_IB4) {
        weigh_evidence(self, actual, actual, predictor);
        if (predictor.class != actual)
            weigh_evidence(self, predictor.class, actual, predictor);
    }
    if (predictor.place >= 0 && self->level >= ADIT_IB3)
        update_records(self, actual, predictor.cost);
    const gboolean right = predictor.place >= 0 && predictor.class == actual;
    model->records[row].fate = right ? ADIT_ROW_FORGOTTEN : ADIT_ROW_KEPT;
    return right || adit_prototype_store_add(model->store, actual, row, self->point, error);
}

/* Only acceptable prototypes predict. A class that has none could then never be predicted, so it
 * keeps its best, and those that have so far been right more often than chance. */
static void keep_acceptable(const Learner *self)
{
    AditPrototypeStore *store = self->model->store;
    for (guint c = 0; c < store->classes; c++) {
        const AditShelf *shelf = &store->shelves[c];
        const double bar = bar_for(self, c);
        double best = ADIT_NO_BAR;
        for (gsize i = 0; i < shelf->count; i++)
            best = MAX(best, shelf->merits[i]);
        for (gsize i = shelf->count; i-- > 0;) {
            AditRowRecord *record = &self->model->records[shelf->rows[i]];
            const gboolean promising =
                record->successes * self->seen > record->trials * self->class_counts[c];
            if (shelf->merits[i] > bar || (best <= bar && (promising || shelf->merits[i] == best)))
                continue;
            record->fate = ADIT_ROW_ON_TRIAL;
            adit_prototype_store_remove(store, c, i);
        }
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
    self->starts = adit_new(gsize, store->classes + 1, error);
    self->evidence = adit_new(Evidence, (store->classes * dimensions), error);
    if (!self->class_counts || !self->point || !self->costs || !self->starts || !self->evidence)
        return FALSE;
    for (guint c = 0; self->level >= ADIT_IB4 && c < store->classes; c++)
        set_weights(store->space, self->evidence, store->shelves[c].squared_weights);
    return TRUE;
}

AditPoints *adit_prototypes_begin(AditPrototypeModel *model, const AditJob *job, GError **error)
{
    const AditTable *table = model->model.training;
    const AditJob aside = adit_job_aside(job);
    const AditMissing missing =
        model->level == ADIT_IB5 ? ADIT_MISSING_SKIP : ADIT_MISSING_FARTHEST;
    g_autoptr(AditPoints) points =
        adit_points_for_training(model->model.settings, table, missing, &aside, error);
    if (!points ||
        !(model->store = adit_prototype_store_new(points, model->model.outputs, error)) ||
        !(model->records = adit_new(AditRowRecord, table->rows, error)))
        return NULL;
    for (guint c = 0; model->level >= ADIT_IB4 && c < model->store->classes; c++)
        if (!(model->store->shelves[c].squared_weights =
                  adit_new(double, points->dimensions, error)))
            return NULL;
    return g_steal_pointer(&points);
}

static gsize count_passes(const AditSettings *settings, gsize rows)
{
    return adit_settings_is_auto(settings, "passes")
               ? CLAMP(WANTED_TURNS / rows, 1, MOST_AUTOMATIC_PASSES)
               : (gsize)adit_settings_integer(settings, "passes");
}

gboolean adit_prototypes_learn(AditPrototypeModel *model, gsize most_turns, const AditJob *job,
                               GError **error)
{
    const AditSettings *settings = model->model.settings;
    const AditTable *table = model->model.training;
    g_auto(Learner) learner = {model, model->level,
                               .random = adit_random_seeded(model->seed ^ SEED_SALT)};
    g_autoptr(AditPoints) points = adit_prototypes_begin(model, job, error);
    g_autofree guint32 *order = adit_permutation(
        table->rows, adit_settings_boolean(settings, "shuffle") ? &learner.random : NULL, error);
    if (!points || !order || !prepare(&learner, settings, table->rows, error))
        return FALSE;
    const gsize turns = MIN(table->rows * count_passes(settings, table->rows), most_turns);
    AditReplay replay = {job->steps};
    for (gsize turn = 0; turn < turns; turn++) {
        const guint32 row = order[turn % table->rows];
        const guint actual = (guint)adit_table_value(table, row, table->class_column);
        if (turn < table->rows) {
            learner.class_counts[actual]++;
            learner.seen++;
        }
        if (model->records[row].fate > ADIT_ROW_FORGOTTEN)
            continue;
        adit_points_get(points, row, learner.point);
        if (!adit_job_check(job, error) || !learn_row(&learner, row, actual, error))
            return FALSE;
        if (model->records[row].fate == ADIT_ROW_KEPT || model->latest.dropped > 0)
            adit_replay_offer(&replay, turn + 1, N_("Kept or dropped a row"), model->store->count);
        adit_job_set_progress(job, pow((double)turn / turns, 2));
    }
    keep_acceptable(&learner);
    adit_replay_finish(&replay, model->store->count);
    return TRUE;
}
