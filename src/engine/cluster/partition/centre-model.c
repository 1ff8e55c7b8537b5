#include "engine/cluster/partition/centre-model.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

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

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const AditCentreModel *self = (const AditCentreModel *)model;
    const gsize values = step->state_length / 2;
    g_autoptr(AditModel) past = adit_model_new(model->class, model->settings, model->training);
    AditCentreModel *then = (AditCentreModel *)past;
    then->space = adit_space_ref(self->space);
    then->iterations = (step->number + 1) / 2;
    then->error = step->objective;
    then->centres = adit_new(double, values, error);
    past->outputs = values / self->space->dimensions;
    past->clusters = adit_new(gint32, model->training->rows, error);
    if (!then->centres || !past->clusters)
        return NULL;
    memcpy(then->centres, step->state + values, values * sizeof *then->centres);
    if (isnan(step->state[0])) {
        for (gsize row = 0; row < model->training->rows; row++)
            past->clusters[row] = ADIT_NOISE;
        return g_steal_pointer(&past);
    }
    then->former_centres = g_memdup2(step->state, values * sizeof *step->state);
    return adit_nearest_in_table(self->space, model->training, step->state, past->outputs,
                                 past->clusters, job, error)
               ? g_steal_pointer(&past)
               : NULL;
}

static const AditModelClass centre_model_class = {
    sizeof(AditCentreModel), clear, .assign = assign, .describe = describe, .rewind = rewind_to,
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
