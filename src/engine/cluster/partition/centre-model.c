#include "engine/cluster/partition/centre-model.h"

#include "engine/base/memory.h"
#include "engine/distance/missing.h"
#include "engine/distance/stored-points.h"

#include <math.h>

static const AditModelClass centre_model_class;

static void clear(AditModel *model)
{
    AditCentreModel *self = (AditCentreModel *)model;
    adit_space_unref(self->space);
    g_free(self->centres);
    g_free(self->former_centres);
    g_clear_pointer(&self->optima, g_array_unref);
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const AditCentreModel *self = (const AditCentreModel *)model;
    return adit_nearest_in_table(self->space, table, self->centres, model->outputs, clusters, job,
                                 error);
}

static gboolean describe_optima(const GArray *optima, AditReport *report, GError **error)
{
    static const AditField fields[] = {
        {"seed", N_("Seed")}, {"objective", N_("Error")}, {"iterations", N_("Iterations")}, {0}};
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < optima->len; i++) {
        const AditOptimum *optimum = &g_array_index(optima, AditOptimum, i);
        adit_records_add_number(records, optimum->seed);
        adit_records_add_number(records, optimum->error);
        adit_records_add_number(records, optimum->iterations);
    }
    return adit_report_add_table(report, "starts", N_("Starts"),
                                 adit_records_finish(records, error), ADIT_NOT_IN_TEXT);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditCentreModel *self = (const AditCentreModel *)model;
    adit_report_add_number(report, "iterations", N_("Iterations"), self->iterations, ADIT_COUNT);
    adit_report_add_number(report, "objective", N_("Error"), self->error,
                           ADIT_LOWER_IS_BETTER | ADIT_NOT_IN_TEXT);
    if (self->optima && !describe_optima(self->optima, report, error))
        return FALSE;
    /* A direction has no place among the data's values; the evaluation adds the means instead. */
    if (adit_space_is_angular(self->space))
        return TRUE;
    return adit_report_add_table(report, "centres", N_("Centres"),
                                 adit_space_to_table(self->space, model->training, self->centres,
                                                     model->outputs, error),
                                 0) &&
           (!self->former_centres ||
            adit_report_add_table(report, "former_centres", N_("Former centres"),
                                  adit_space_to_table(self->space, model->training,
                                                      self->former_centres, model->outputs, error),
                                  ADIT_VIEWS_ONLY));
}

/* A model whose @k centres are yet to be written. */
static AditModel *new_model(const AditSettings *settings, const AditTable *table,
                            const AditSpace *space, gsize k, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&centre_model_class, settings, table);
    AditCentreModel *self = (AditCentreModel *)model;
    model->outputs = k;
    self->space = adit_space_ref(space);
    self->centres = adit_new(double, (k * space->dimensions), error);
    return self->centres ? g_steal_pointer(&model) : NULL;
}

static gboolean is_all_missing(const double *values, gsize count)
{
    while (count > 0 && isnan(values[count - 1]))
        count--;
    return count == 0;
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const AditSpace *space = ((const AditCentreModel *)model)->space;
    const gsize k = step->state_length / 2 / space->dimensions;
    const gsize values = k * space->dimensions;
    if (k == 0 || k > model->training->rows || step->state_length != 2 * values) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    g_autoptr(AditModel) past = new_model(model->settings, model->training, space, k, error);
    AditCentreModel *then = (AditCentreModel *)past;
    if (!past || !(past->clusters = adit_new(gint32, model->training->rows, error)) ||
        !adit_points_of_step(space, step->state + values, then->centres, k, error))
        return NULL;
    then->iterations = (step->number + 1) / 2;
    then->error = step->objective;
    if (is_all_missing(step->state, values)) {
        for (gsize row = 0; row < model->training->rows; row++)
            past->clusters[row] = ADIT_NOISE;
        return g_steal_pointer(&past);
    }
    then->former_centres = adit_new(double, values, error);
    return then->former_centres &&
                   adit_points_of_step(space, step->state, then->former_centres, k, error) &&
                   adit_nearest_in_table(space, model->training, then->former_centres, k,
                                         past->clusters, job, error)
               ? g_steal_pointer(&past)
               : NULL;
}

static gboolean store_optima(const GArray *optima, AditState *state, GError **error)
{
    const gsize count = optima->len;
    g_autofree double *values = adit_new(double, 3 * count, error);
    for (gsize i = 0; values && i < count; i++) {
        const AditOptimum *optimum = &g_array_index(optima, AditOptimum, i);
        values[i] = optimum->seed;
        values[count + i] = optimum->error;
        values[2 * count + i] = optimum->iterations;
    }
    return values && adit_state_put(state, "start seeds", values, count, error) &&
           adit_state_put(state, "start objectives", values + count, count, error) &&
           adit_state_put(state, "start iterations", values + 2 * count, count, error);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditCentreModel *self = (const AditCentreModel *)model;
    adit_state_put_number(state, "iterations", self->iterations);
    adit_state_put_number(state, "objective", self->error);
    return adit_store_points(state, "centres", self->space, self->centres, model->outputs, error) &&
           (!self->optima || store_optima(self->optima, state, error));
}

static gboolean restore_optima(AditCentreModel *self, const AditState *state, GError **error)
{
    const gsize count = adit_state_length(state, "start seeds");
    if (count == 0)
        return TRUE;
    const double *seeds = adit_state_get(state, "start seeds", count, error);
    const double *objectives = adit_state_get(state, "start objectives", count, error);
    g_autofree gint32 *iterations =
        adit_state_get_indices(state, "start iterations", count, 0, G_MAXINT32, error);
    if (!seeds || !objectives || !iterations)
        return FALSE;
    self->optima = g_array_new(FALSE, FALSE, sizeof(AditOptimum));
    for (gsize i = 0; i < count; i++) {
        if (!(fabs(seeds[i]) < 0x1p63))
            return adit_state_damaged("start seeds", error);
        const AditOptimum optimum = {(gint64)seeds[i], objectives[i], iterations[i]};
        g_array_append_val(self->optima, optimum);
    }
    return TRUE;
}

AditModel *adit_centre_model_restore(const AditSettings *settings, const AditTable *table,
                                     const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditSpace) space =
        adit_space_new(settings, table, adit_settings_missing(settings), job, error);
    if (!space)
        return NULL;
    const gsize k = MAX(adit_state_length(state, "centres") / space->dimensions, 1);
    g_autoptr(AditModel) model = new_model(settings, table, space, k, error);
    AditCentreModel *self = (AditCentreModel *)model;
    if (!model || !adit_restore_points(state, "centres", space, self->centres, k, error) ||
        !adit_state_read(state, "objective", &self->error, 1, error) ||
        !restore_optima(self, state, error) || !adit_restore_clusters(state, model, error))
        return NULL;
    self->iterations = adit_state_get_count(state, "iterations", 0, G_MAXINT32, NULL);
    return g_steal_pointer(&model);
}

static const AditModelClass centre_model_class = {
    sizeof(AditCentreModel), clear,          .assign = assign, .describe = describe,
    .rewind = rewind_to,     .store = store,
};

AditCentreModel *adit_centre_model_new(const AditSettings *settings, const AditPoints *points,
                                       AditPartition *partition)
{
    AditCentreModel *self =
        (AditCentreModel *)adit_model_new(&centre_model_class, settings, points->table);
    self->model.outputs = partition->k;
    self->model.clusters = g_steal_pointer(&partition->clusters);
    self->space = adit_space_ref(points->space);
    self->centres = g_steal_pointer(&partition->centres);
    self->iterations = partition->iterations;
    self->error = partition->error;
    return self;
}

const AditCentreModel *adit_as_centre_model(const AditModel *model)
{
    return model->class == &centre_model_class ? (const AditCentreModel *)model : NULL;
}

double adit_centre_model_memory(const AditSettings *settings, const AditTable *table)
{
    const double k = MIN((gsize)adit_settings_integer(settings, "k"), table->rows);
    return adit_points_memory(table) + 32.0 * table->rows + 64 * k * table->input_count;
}

void adit_warn_of_few_rows(const AditJob *job, guint distinct_rows)
{
    adit_job_warn(job,
                  adit_plural("There is only %u distinct row, and so only one cluster",
                              "There are only %u distinct rows, and so as many clusters",
                              distinct_rows),
                  distinct_rows);
}
