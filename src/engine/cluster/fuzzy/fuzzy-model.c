#include "engine/cluster/fuzzy/fuzzy-model.h"

#include "engine/base/memory.h"
#include "engine/distance/nearest.h"

#include <math.h>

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
    return points && adit_fuzzy_share((AditFuzzyCentres){model->outputs, self->fuzziness, self->centres}, points, memberships, job, error);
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
    return adit_report_add_table(
        report, "centres", N_("Centres"),
        adit_space_to_table(self->space, model->training, self->centres + adit_fuzzy_length(self), model->outputs, error), 0);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    AditFuzzyModel *then = adit_fuzzy_model_new(model->settings, model->training,
                                 ((const AditFuzzyModel *)model)->space, model->outputs, error);
    if (!then)
        return NULL;
    /* A blend of two steps has no label halfway between two others. */
    for (gsize i = 0; i < step->state_length; i++)
        then->centres[i] = then->space->dimension[i % then->space->dimensions].labels ? round(step->state[i]) : step->state[i];
    then->iterations = (step->number + 1) / 2;
    then->objective = step->objective;
    then->partition_coefficient = NAN;
    return &then->model;
}

static const AditModelClass fuzzy_model_class = {
    sizeof(AditFuzzyModel), clear, predict, assign, .describe = describe, .rewind = rewind_to,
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
        const AditProbe probe = adit_probe(self->space, self->centres + c * self->space->dimensions);
        distances[c] = sqrt(adit_points_cost(points, 0, &probe));
    }
    return distances;
}
