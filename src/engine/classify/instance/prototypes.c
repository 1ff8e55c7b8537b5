#include "engine/classify/instance/prototypes.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/instance/replay.h"

#include <math.h>

/* @costs is scratch for the whole store and one block more. */
static AditNearestPrototype find_nearest(const AditPrototypeStore *store, const double *point,
                                         double *costs)
{
    AditNearestPrototype best = {.place = -1};
    for (guint c = 0; c < store->classes; c++) {
        adit_prototype_store_costs(store, c, point, costs);
        adit_prototype_store_consider(store, c, costs, ADIT_NO_BAR, &best);
    }
    return best;
}

gboolean adit_prototypes_fill_ballot(const AditPrototypeModel *self, const double *point,
                                     AditBallot *ballot, GError **error)
{
    const AditPrototypeStore *store = self->store;
    g_autofree double *costs = adit_new(double, store->count + ADIT_LANES, error);
    if (!costs)
        return FALSE;
    const AditNearestPrototype best = find_nearest(store, point, costs);
    ballot->k = 1;
    if (best.place < 0)
        return TRUE;
    const AditShelf *shelf = &store->shelves[best.class];
    ballot->count = 1;
    ballot->totals[best.class] = ballot->prediction[best.class] = 1;
    adit_ballot_list(ballot,
                     (AditVoter){shelf->rows[best.place],
                                 adit_space_distance(store->space, best.cost), best.class, 1},
                     store->space, point, adit_prototype_store_point(store, best.class, best.place),
                     ADIT_LANES, shelf->squared_weights);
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
        const AditNearestPrototype best = find_nearest(store, point, costs);
        task->predictions[row * store->classes + best.class] = best.place >= 0;
    }
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const AditPrototypeStore *store = ((const AditPrototypeModel *)model)->store;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) queries = adit_points_new(store->space, table, &aside, error);
    const Prediction task = {store, queries, predictions};
    const double work = (double)store->count * store->space->dimensions;
    return queries && adit_parallel_for(job, table->rows, adit_chunk_size(work, 1), predict_chunk,
                                        &task, error);
}

static gboolean describe_weights(const AditModel *model, AditReport *report, GError **error)
{
    const AditPrototypeStore *store = ((const AditPrototypeModel *)model)->store;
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

/* What the latest turn did. */
static char *tell_turn(const AditPrototypeModel *self)
{
    const AditTable *table = self->model.training;
    const AditPrototypeTurn *turn = &self->latest;
    g_autofree char *name = adit_table_row_name(table, turn->row);
    if (turn->predictor < 0)
        return g_strdup_printf(_("%s is kept, as there is nothing yet to compare it with."), name);
    g_autofree char *other = adit_table_row_name(table, turn->predictor);
    g_autofree char *outcome = g_strdup_printf(self->records[turn->row].fate == ADIT_ROW_FORGOTTEN
                                                   ? _("%s is forgotten, as %s gets it right.")
                                                   : _("%s is kept, as %s gets it wrong."),
                                               name, other);
    if (turn->dropped == 0)
        return g_steal_pointer(&outcome);
    const AditRowRecord *record = &self->records[turn->dropped_row];
    g_autofree char *noisy = adit_table_row_name(table, turn->dropped_row);
    g_autofree char *dropping =
        turn->dropped == 1
            ? g_strdup_printf(_("%s is dropped: %u right out of %u."), noisy, record->successes,
                              record->trials)
            : g_strdup_printf(adit_plural("%u row is dropped for its bad record.",
                                          "%u rows are dropped for their bad records.",
                                          turn->dropped),
                              turn->dropped);
    return g_strjoin(" ", outcome, dropping, NULL);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditPrototypeModel *self = (const AditPrototypeModel *)model;
    g_autofree guint32 *kept = adit_new(guint32, self->store->count, error);
    if (!kept)
        return FALSE;
    gsize counts[ADIT_ROW_DROPPED + 1] = {0};
    for (gsize row = 0; row < model->training->rows; row++) {
        if (self->records[row].fate == ADIT_ROW_KEPT)
            kept[counts[ADIT_ROW_KEPT]] = row;
        counts[self->records[row].fate]++;
    }
    adit_report_add_number(report, "stored", N_("Rows stored"), counts[ADIT_ROW_KEPT], ADIT_COUNT);
    if (self->level >= ADIT_IB3) {
        adit_report_add_number(report, "on_trial", N_("Rows not yet trusted"),
                               counts[ADIT_ROW_ON_TRIAL], ADIT_COUNT);
        adit_report_add_number(report, "dropped", N_("Rows dropped as noise"),
                               counts[ADIT_ROW_DROPPED], ADIT_COUNT);
    }
    if (self->unfinished) {
        g_autofree char *sentence = tell_turn(self);
        adit_report_add_text(report, "sentence", N_("This step"), sentence);
    }
    return adit_report_add_table(
               report, "prototypes", N_("Prototypes"),
               adit_table_view(model->training, kept, counts[ADIT_ROW_KEPT], error),
               ADIT_VIEWS_ONLY) &&
           (self->level < ADIT_IB4 || describe_weights(model, report, error));
}

static void clear(AditModel *model)
{
    AditPrototypeModel *self = (AditPrototypeModel *)model;
    g_clear_pointer(&self->store, adit_prototype_store_free);
    g_free(self->records);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const gsize turns = adit_replay_turns(step, error);
    if (turns == 0 || turns == ADIT_ALL_TURNS)
        return turns ? adit_model_ref(model) : NULL;
    g_autoptr(AditModel) past = adit_model_new(model->class, model->settings, model->training);
    AditPrototypeModel *self = (AditPrototypeModel *)past;
    self->level = ((const AditPrototypeModel *)model)->level;
    self->seed = ((const AditPrototypeModel *)model)->seed;
    self->unfinished = TRUE;
    const AditJob unobserved = adit_job_part(job, 0, 1);
    return adit_prototypes_learn(self, turns, &unobserved, error) ? g_steal_pointer(&past) : NULL;
}

static gboolean store_state(const AditModel *model, AditState *state, GError **error)
{
    return adit_prototypes_store((const AditPrototypeModel *)model, state, error);
}

static const AditModelClass prototype_class = {
    sizeof(AditPrototypeModel), clear, predict, .describe = describe, .rewind = rewind_to,
    .store = store_state};

const AditPrototypeModel *adit_as_prototype_model(const AditModel *model)
{
    return model->class == &prototype_class ? (const AditPrototypeModel *)model : NULL;
}

AditModel *adit_fit_prototypes(AditPrototypeLevel level, const AditSettings *settings,
                               const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&prototype_class, settings, table);
    AditPrototypeModel *self = (AditPrototypeModel *)model;
    self->level = level;
    self->seed = adit_settings_seed(settings, job);
    return adit_prototypes_learn(self, ADIT_ALL_TURNS, job, error) ? g_steal_pointer(&model) : NULL;
}

AditModel *adit_restore_prototypes(AditPrototypeLevel level, const AditSettings *settings,
                                   const AditTable *table, const AditState *state,
                                   const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&prototype_class, settings, table);
    AditPrototypeModel *self = (AditPrototypeModel *)model;
    self->level = level;
    return adit_prototypes_read(self, state, job, error) ? g_steal_pointer(&model) : NULL;
}
