#include "engine/base/memory.h"
#include "engine/cluster/mixture/em.h"
#include "engine/cluster/mixture/expectation.h"
#include "engine/cluster/mixture/mixture-model.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"

#include <math.h>

typedef struct {
    AditModel model;
    AditModel *mixture;         /* NULL if there was nothing to learn from */
    AditStatistics *statistics; /* of each input, for those that the mixture leaves out */
} FillModel;

static void clear(AditModel *model)
{
    FillModel *self = (FillModel *)model;
    g_clear_pointer(&self->mixture, adit_model_unref);
    g_free(self->statistics);
}

static void free_column(AditColumn *column)
{
    if (column)
        adit_column_unref(column);
}

/* Sets a changeable copy of each input that has missing values. */
static gboolean copy_incomplete(const AditTable *table, const AditTable *training,
                                AditColumn **copies, GError **error)
{
    for (guint i = 0; i < training->input_count; i++) {
        const guint column = training->inputs[i];
        if (!adit_table_stored_column(table, column)->has_missing)
            continue;
        g_autoptr(AditColumn) values = adit_table_column(table, column, error);
        if (!values || !(copies[column] = adit_column_copy_dense(values, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean fill_from_mixture(const AditMixture *mixture, const AditTable *table,
                                  AditColumn *const *copies, const AditJob *job, GError **error)
{
    const AditMixtureLayout *layout = mixture->layout;
    g_autofree double **fillings = adit_new(double *, layout->count, error);
    g_autoptr(AditMixtureRows) rows = adit_mixture_rows_new(layout, table, job, error);
    if (!fillings || !rows)
        return FALSE;
    for (guint v = 0; v < layout->count; v++)
        if (copies[layout->variables[v].column])
            fillings[v] = copies[layout->variables[v].column]->values;
    return adit_mixture_apply(mixture, rows, (AditMixtureOutputs){.fillings = fillings}, job,
                              error);
}

/* What is still missing is in a column that was constant, or that had no values at all. */
static void fill_the_rest(const FillModel *self, AditColumn *const *copies, const AditJob *job)
{
    const AditTable *training = self->model.training;
    for (guint i = 0; i < training->input_count; i++) {
        AditColumn *column = copies[training->inputs[i]];
        if (column && !(self->statistics[i].weight > 0)) {
            adit_job_warn(job, _("“%s” has no known values, so it stays missing"),
                          training->attributes[training->inputs[i]]->name);
            continue;
        }
        for (gsize row = 0; column && row < column->length; row++)
            if (isnan(column->values[row]))
                column->values[row] = self->statistics[i].minimum;
    }
}

static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const FillModel *self = (const FillModel *)model;
    g_autoptr(GPtrArray) owner = g_ptr_array_new_with_free_func((GDestroyNotify)free_column);
    g_ptr_array_set_size(owner, table->columns);
    AditColumn **copies = (AditColumn **)owner->pdata;
    if (!copy_incomplete(table, model->training, copies, error) ||
        (self->mixture &&
         !fill_from_mixture(adit_model_mixture(self->mixture), table, copies, job, error)))
        return NULL;
    fill_the_rest(self, copies, job);
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++) {
        if (copies[column])
            adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]),
                                   adit_column_ref(copies[column]));
        else if (!adit_table_builder_keep(builder, table, column, error))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditModel *mixture = ((const FillModel *)model)->mixture;
    return !mixture || mixture->class->store(mixture, state, error);
}

/* Fits the mixture if @state is NULL. */
static AditModel *make(const AditSettings *settings, const AditTable *table, const AditState *state,
                       const AditJob *job, GError **error)
{
    static const AditModelClass class = {sizeof(FillModel), clear, .apply = apply, .store = store};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    FillModel *self = (FillModel *)model;
    const AditJob aside = adit_job_aside(job);
    const AditJob training = adit_job_part(job, 0, 1);
    self->statistics = adit_statistics_new(table, table->inputs, table->input_count, &aside, error);
    if (!self->statistics)
        return NULL;
    if (table->input_count == 0 || !(adit_table_total_weight(table) > 0))
        return g_steal_pointer(&model);
    self->mixture = state ? adit_mixture_restore(settings, table, state, &training, error)
                          : adit_em_fit(settings, table, &training, error);
    return self->mixture ? g_steal_pointer(&model) : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return make(settings, table, NULL, job, error);
}

const AditScheme adit_mixture_fill_scheme = {
    .id = "mixture-fill",
    .kind = ADIT_FILTER,
    .title = N_("Fill from a mixture"),
    .family = N_("Values"),
    .help = N_("Fills each missing value with what a mixture expects, given the rest of its row."),
    .citation = "Ghahramani and Jordan 1994",
    .traits = ADIT_LEARNS | ADIT_USES_WEIGHTS,
    .options = adit_em_options,
    .memory = adit_mixture_memory,
    .fit = fit,
    .restore = make,
};
