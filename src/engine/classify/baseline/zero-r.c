#include "engine/base/memory.h"
#include "engine/scheme/scheme.h"
#include "engine/table/statistics.h"

#include <string.h>

typedef struct {
    AditModel model;
    double *prediction;
} ZeroR;

static void clear(AditModel *model)
{
    g_free(((ZeroR *)model)->prediction);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const ZeroR *self = (const ZeroR *)model;
    for (gsize row = 0; row < table->rows; row++)
        memcpy(predictions + row * model->outputs, self->prediction,
               model->outputs * sizeof *predictions);
    return TRUE;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    return adit_report_add_series(report, "prediction", N_("Prediction"),
                                  ((const ZeroR *)model)->prediction, model->outputs,
                                  adit_table_class(model->training)->labels, 0, error);
}

static double *class_mean(const AditTable *table, const AditJob *job, GError **error)
{
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, &(guint){table->class_column}, 1, job, error);
    return statistics ? g_memdup2(&statistics->mean, sizeof statistics->mean) : NULL;
}

static double *add_one_prior(const AditTable *table, guint classes, GError **error)
{
    double *prior = adit_label_weights(table, table->class_column, error);
    const double total = adit_table_total_weight(table);
    for (guint c = 0; prior && c < classes; c++)
        prior[c] = (prior[c] + 1) / (total + classes);
    return prior;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(ZeroR), clear, predict, .describe = describe};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    ZeroR *self = (ZeroR *)model;
    self->prediction = adit_table_class(table)->labels ? add_one_prior(table, model->outputs, error)
                                                       : class_mean(table, job, error);
    return self->prediction ? g_steal_pointer(&model) : NULL;
}

const AditScheme adit_zero_r_scheme = {
    .id = "zero-r",
    .kind = ADIT_CLASSIFY,
    .title = N_("ZeroR"),
    .family = N_("Baselines"),
    .help = N_("Always predicts the most frequent class, or the mean: the score to beat."),
    .citation = "Witten and Frank 2005",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS | ADIT_USES_WEIGHTS |
              ADIT_IGNORES_INPUTS,
    .weka = (const AditWekaClass[]){{"weka.classifiers.rules.ZeroR"}, {0}},
    .fit = fit,
};
