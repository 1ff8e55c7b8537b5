#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/classify/instance/kstar-similarity.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/math/elementary.h"

#include <math.h>
#include <string.h>

typedef struct {
    AditModel model;
    AditKStarAttribute *attributes; /* an input each */
    AditColumn *classes;
    double blend;
    AditKStarMissing missing;
} KStar;

typedef struct {
    const KStar *model;
    const AditTable *table;
    double *predictions;
    const AditJob *job;
} Prediction;

/* Turns log scores into similarities, the largest being 1, and raises those to @power. */
ADIT_VECTORISED static void exponentiate(double *scores, gsize count, double power)
{
    double best = -HUGE_VAL;
    _Pragma("omp simd reduction(max: best)") for (gsize i = 0; i < count; i++) best =
        MAX(best, scores[i]);
    for (gsize i = 0; i < count; i++)
        scores[i] = adit_exp(power * (scores[i] - best));
}

static void sum_by_class(const KStar *self, const double *similarities, double *prediction)
{
    const double *classes = self->classes->values;
    const gsize rows = self->classes->length;
    if (adit_table_class(self->model.training)->labels) {
        for (gsize row = 0; row < rows; row++)
            prediction[(gsize)classes[row]] += similarities[row];
        adit_votes_to_shares(prediction, self->model.outputs);
        return;
    }
    double total = 0;
    for (gsize row = 0; row < rows; row++) {
        *prediction += similarities[row] * classes[row];
        total += similarities[row];
    }
    *prediction /= total;
}

static void predict_chunk(const Prediction *task, const AditChunk *chunk)
{
    const KStar *self = task->model;
    const AditTable *table = task->table;
    const gsize rows = self->classes->length;
    g_autofree double *scores = adit_new(double, rows, chunk->error);
    g_autofree double *scratch = adit_new(double, 2 * (rows + ADIT_LANES), chunk->error);
    for (gsize row = chunk->begin; scores && scratch && row < chunk->end; row++) {
        memset(scores, 0, rows * sizeof *scores);
        guint known = 0;
        for (guint i = 0; i < table->input_count; i++) {
            const double value = adit_table_value(table, row, table->inputs[i]);
            if (isnan(value))
                continue;
            if (!adit_job_check(task->job, chunk->error))
                return;
            known++;
            adit_kstar_attribute_score(&self->attributes[i], value, self->blend, self->missing,
                                       scratch, scores);
        }
        /* The known attributes stand in for the missing ones; the class counts as known. */
        exponentiate(scores, rows, (table->input_count + 1.0) / (known + 1));
        sum_by_class(self, scores, task->predictions + row * self->model.outputs);
    }
}

static gboolean predict_rows(const AditModel *model, const AditTable *table, double *predictions,
                             const AditJob *job, GError **error)
{
    const Prediction task = {(const KStar *)model, table, predictions, job};
    const double work = (double)model->training->rows * table->input_count;
    return adit_parallel_for(job, table->rows, adit_chunk_size(work, 1), predict_chunk, &task,
                             error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    return adit_predict_distinct(predict_rows, model, table, predictions, job, error);
}

static void clear(AditModel *model)
{
    KStar *self = (KStar *)model;
    for (guint i = 0; self->attributes && i < model->training->input_count; i++)
        adit_kstar_attribute_clear(&self->attributes[i]);
    g_free(self->attributes);
    g_clear_pointer(&self->classes, adit_column_unref);
}

static guint32 *shuffled_labellings(const AditColumn *classes, gint64 seed, GError **error)
{
    const gsize rows = classes->length;
    guint32 *labellings = adit_new(guint32, (ADIT_KSTAR_LABELLINGS * rows), error);
    AditRandom random = adit_random_seeded(seed);
    for (gsize l = 0; labellings && l < ADIT_KSTAR_LABELLINGS; l++) {
        for (gsize row = 0; row < rows; row++)
            labellings[l * rows + row] = (guint32)classes->values[row];
        if (l > 0)
            adit_random_shuffle(&random, labellings + l * rows, rows);
    }
    return labellings;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(KStar), clear, predict,
                                         .describe = adit_describe_stored_rows};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    KStar *self = (KStar *)model;
    self->blend = adit_settings_real(settings, "blend") / 100;
    self->missing = adit_settings_choice(settings, "missing");
    self->attributes = adit_new(AditKStarAttribute, table->input_count, error);
    self->classes = adit_table_dense_column(table, table->class_column, error);
    if (!self->attributes || !self->classes)
        return NULL;
    g_autofree guint32 *labellings = NULL;
    if (adit_settings_boolean(settings, "entropic")) {
        if (!adit_table_class(table)->labels)
            adit_job_warn(job,
                          _("The entropic blend needs a nominal class; the fixed one was used"));
        else if (!(labellings = shuffled_labellings(self->classes,
                                                    adit_settings_seed(settings, job), error)))
            return NULL;
    }
    for (guint i = 0; i < table->input_count; i++)
        if (!adit_job_check(job, error) ||
            !adit_kstar_attribute_init(&self->attributes[i], table, table->inputs[i],
                                       adit_settings_boolean(settings, "normalize"), labellings,
                                       error))
            return NULL;
    return g_steal_pointer(&model);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const AditAttribute *class_attribute = adit_table_class(table);
    const double tallies = class_attribute && adit_settings_boolean(settings, "entropic")
                               ? ADIT_KSTAR_LABELLINGS * adit_labels_count(class_attribute->labels)
                               : 0;
    return 8.0 * table->rows * table->input_count +
           (2 + tallies) * adit_points_memory(table) * 2 / 3;
}

static const AditChoice missing_modes[] = {
    {"average", N_("Averagely similar")},
    {"delete", N_("Rules the row out")},
    {"farthest", N_("Least similar")},
    {"one", N_("Similarity 1")},
    {0},
};

static const AditOption options[] = {
    {"blend", N_("Blend"), N_("From 0, the nearest row alone, to 100, all rows alike"),
     ADIT_OPTION_REAL, "20", 0, 100, 5, .only_when = "entropic=false"},
    {"entropic", N_("Blend by entropy"), N_("Chooses the blend that best parts the classes"),
     ADIT_OPTION_BOOLEAN, "false"},
    {"missing", N_("A missing value is"), N_("How a gap in a training row counts"),
     ADIT_OPTION_CHOICE, "average", .choices = missing_modes, .advanced = TRUE},
    {"normalize", N_("Scale by range"), N_("Keeps attributes with large units from dominating"),
     ADIT_OPTION_BOOLEAN, "true", .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-B", "blend="},
    {"-E", "entropic=true"},
    {"-M a", "missing=average"},
    {"-M d", "missing=delete"},
    {"-M m", "missing=farthest"},
    {"-M n", "missing=one"},
    {0},
};

const AditScheme adit_kstar_scheme = {
    .id = "kstar",
    .kind = ADIT_CLASSIFY,
    .title = N_("K*"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Lets every training row vote, by the chance that it turns into the new row."),
    .citation = "Cleary and Trigg 1995",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.lazy.KStar", "normalize=false", weka_flags},
                                    {0}},
    .memory = memory,
    .fit = fit,
};
