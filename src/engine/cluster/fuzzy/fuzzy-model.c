#include "engine/cluster/fuzzy/fuzzy-model.h"

#include "engine/base/memory.h"
#include "engine/distance/nearest.h"
#include "engine/distance/stored-points.h"

#include <math.h>
#include <string.h>

static void clear(AditModel *model)
{
    adit_space_unref(((AditFuzzyModel *)model)->space);
    g_free(((AditFuzzyModel *)model)->centres);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *memberships,
                        const AditJob *job, GError **error)
{
    const AditFuzzyModel *self = (const AditFuzzyModel *)model;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(self->space, table, &aside, error);
    return points &&
           adit_fuzzy_share((AditFuzzyCentres){model->outputs, self->fuzziness, self->centres},
                            points, memberships, job, error);
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const AditFuzzyModel *self = (const AditFuzzyModel *)model;
    return adit_nearest_in_table(self->space, table, self->centres, model->outputs, clusters, job,
                                 error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditFuzzyModel *self = (const AditFuzzyModel *)model;
    adit_report_add_number(report, "iterations", N_("Iterations"), self->iterations, ADIT_COUNT);
    adit_report_add_number(report, "objective", N_("Fuzzy error"), self->objective,
                           ADIT_LOWER_IS_BETTER);
    adit_report_add_number(report, "partition_coefficient", N_("Partition coefficient"),
                           self->partition_coefficient, ADIT_HIGHER_IS_BETTER);
    return adit_report_add_table(report, "centres", N_("Centres"),
                                 adit_space_to_table(self->space, model->training,
                                                     self->centres + adit_fuzzy_length(self),
                                                     model->outputs, error),
                                 0);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    AditFuzzyModel *then =
        adit_fuzzy_model_new(model->settings, model->training,
                             ((const AditFuzzyModel *)model)->space, model->outputs, error);
    g_autoptr(AditModel) past = (AditModel *)then;
    if (!past)
        return NULL;
    if (step->state_length != 2 * adit_fuzzy_length(then)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    if (!adit_points_of_step(then->space, step->state, then->centres, 2 * (gsize)model->outputs,
                             error))
        return NULL;
    then->iterations = (step->number + 1) / 2;
    then->objective = step->objective;
    then->partition_coefficient = NAN;
    return g_steal_pointer(&past);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditFuzzyModel *self = (const AditFuzzyModel *)model;
    adit_state_put_number(state, "iterations", self->iterations);
    adit_state_put_number(state, "objective", self->objective);
    adit_state_put_number(state, "partition coefficient", self->partition_coefficient);
    return adit_store_points(state, "centres", self->space, self->centres, model->outputs, error);
}

AditModel *adit_fuzzy_restore(const AditSettings *settings, const AditTable *table,
                              const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditSpace) space = adit_space_new(settings, table, ADIT_MISSING_IMPUTE, job, error);
    if (!space)
        return NULL;
    const guint k = MAX(adit_state_length(state, "centres") / space->dimensions, 1);
    AditFuzzyModel *self = adit_fuzzy_model_new(settings, table, space, k, error);
    g_autoptr(AditModel) model = (AditModel *)self;
    if (!model || !adit_restore_points(state, "centres", space, self->centres, k, error) ||
        !adit_state_read(state, "objective", &self->objective, 1, error) ||
        !adit_state_read(state, "partition coefficient", &self->partition_coefficient, 1, error))
        return NULL;
    memcpy(self->centres + adit_fuzzy_length(self), self->centres,
           adit_fuzzy_length(self) * sizeof *self->centres);
    self->iterations = adit_state_get_count(state, "iterations", 0, G_MAXINT32, NULL);
    return g_steal_pointer(&model);
}

static const AditModelClass fuzzy_model_class = {
    sizeof(AditFuzzyModel), clear,          predict, assign, .describe = describe,
    .rewind = rewind_to,    .store = store,
};

AditFuzzyModel *adit_fuzzy_model_new(const AditSettings *settings, const AditTable *table,
                                     const AditSpace *space, guint k, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&fuzzy_model_class, settings, table);
    AditFuzzyModel *self = (AditFuzzyModel *)model;
    model->outputs = k;
    self->space = adit_space_ref(space);
    self->fuzziness = adit_settings_real(settings, "fuzziness");
    self->centres = adit_new(double, 2 * adit_fuzzy_length(self), error);
    return self->centres ? (AditFuzzyModel *)g_steal_pointer(&model) : NULL;
}

const AditFuzzyModel *adit_as_fuzzy_model(const AditModel *model)
{
    return model->class == &fuzzy_model_class ? (const AditFuzzyModel *)model : NULL;
}

double *adit_fuzzy_distances(const AditFuzzyModel *self, const AditTable *table, const AditJob *job,
                             GError **error)
{
    g_autoptr(AditPoints) points = adit_points_new(self->space, table, job, error);
    double *distances = points ? adit_new(double, self->model.outputs, error) : NULL;
    for (gsize c = 0; distances && c < self->model.outputs; c++) {
        const AditProbe probe =
            adit_probe(self->space, self->centres + c * self->space->dimensions);
        distances[c] = sqrt(adit_points_cost(points, 0, &probe));
    }
    return distances;
}
