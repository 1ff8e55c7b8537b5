#include "engine/scheme/model.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/scheme/scheme.h"

#include <string.h>

AditModel *adit_model_new(const AditModelClass *class, const AditSettings *settings,
                          const AditTable *training)
{
    AditModel *model = g_atomic_rc_box_alloc0(class->size);
    model->class = class;
    model->settings = adit_settings_ref(settings);
    model->training = adit_table_ref(training);
    if (settings->scheme->kind == ADIT_CLASSIFY)
        model->outputs = MAX(adit_labels_count(adit_table_class(training)->labels), 1);
    return model;
}

AditModel *adit_model_ref(const AditModel *model)
{
    return g_atomic_rc_box_acquire((AditModel *)model);
}

static void clear_model(AditModel *model)
{
    if (model->class->clear)
        model->class->clear(model);
    adit_settings_unref(model->settings);
    adit_table_unref(model->training);
    g_free(model->clusters);
}

void adit_model_unref(AditModel *model)
{
    g_atomic_rc_box_release_full(model, (GDestroyNotify)clear_model);
}

static AditTable *usable_input(const AditModel *model, const AditTable *table, const AditJob *job,
                               GError **error)
{
    g_assert(table->columns == model->training->columns);
    return adit_job_check(job, error)
               ? adit_scheme_input(model->settings->scheme, table, job, error)
               : NULL;
}

static gboolean predict_hard_memberships(const AditModel *model, const AditTable *table,
                                         double *memberships, const AditJob *job, GError **error)
{
    g_autofree gint32 *clusters = adit_model_assign(model, table, job, error);
    for (gsize row = 0; clusters && row < table->rows; row++)
        if (clusters[row] != ADIT_NOISE)
            memberships[row * model->outputs + clusters[row]] = 1;
    return clusters != NULL;
}

double *adit_model_predict(const AditModel *model, const AditTable *table, const AditJob *job,
                           GError **error)
{
    g_autoptr(AditTable) input = usable_input(model, table, job, error);
    if (!input || !adit_job_afford(job, 8.0 * table->rows * model->outputs, error))
        return NULL;
    g_autofree double *predictions = adit_new(double, table->rows * model->outputs, error);
    if (!predictions || !(model->class->predict ? model->class->predict : predict_hard_memberships)(
                            model, input, predictions, job, error))
        return NULL;
    return g_steal_pointer(&predictions);
}

static gboolean assign_largest_membership(const AditModel *model, const AditTable *table,
                                          gint32 *clusters, const AditJob *job, GError **error)
{
    g_autofree double *memberships = adit_model_predict(model, table, job, error);
    for (gsize row = 0; memberships && row < table->rows; row++)
        clusters[row] = adit_argmax(memberships + row * model->outputs, model->outputs);
    return memberships != NULL;
}

gint32 *adit_model_assign(const AditModel *model, const AditTable *table, const AditJob *job,
                          GError **error)
{
    g_autoptr(AditTable) input = usable_input(model, table, job, error);
    g_autofree gint32 *clusters = adit_new(gint32, table->rows, error);
    if (!input || !clusters)
        return NULL;
    if (input == model->training && model->clusters)
        memcpy(clusters, model->clusters, table->rows * sizeof *clusters);
    else if (!(model->class->assign ? model->class->assign : assign_largest_membership)(
                 model, input, clusters, job, error))
        return NULL;
    return g_steal_pointer(&clusters);
}

double *adit_model_log_density(const AditModel *model, const AditTable *table, const AditJob *job,
                               GError **error)
{
    g_autoptr(AditTable) input = usable_input(model, table, job, error);
    g_autofree double *densities = adit_new(double, table->rows, error);
    if (!input || !densities || !model->class->log_density(model, input, densities, job, error))
        return NULL;
    return g_steal_pointer(&densities);
}

AditTable *adit_model_apply(const AditModel *model, const AditTable *table, const AditJob *job,
                            GError **error)
{
    g_autoptr(AditTable) input = usable_input(model, table, job, error);
    return input ? model->class->apply(model, input, job, error) : NULL;
}

gboolean adit_model_describe(const AditModel *model, AditReport *report, GError **error)
{
    return !model->class->describe || model->class->describe(model, report, error);
}
