/* Naive Bayes' factors, and their product for many rows. */
#include "engine/classify/bayes/naive-bayes-private.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/bayes/counting.h"
#include "engine/math/distributions/distributions.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

enum {
    MEANS,
    RECIPROCALS,
    LOG_PEAKS,
};

enum {
    SCORES_IN_CACHE = 4096,
    MOST_SCORES_IN_A_CHUNK = 1 << 21,
    INPUTS_BETWEEN_CHECKS = 256,
    /* In a wide table, so many rows share the fetching of an input's terms. */
    ROWS_FOR_EACH_FETCH = 16,
};

/* As in Weka, so that one outlying value cannot overrule every other attribute. */
static const double LEAST_LOG_MASS = -75 * G_LN10;
/* A smaller term would swamp the others in a sum from which it is later subtracted. */
static const double LEAST_SHARED_TERM = -1e6;

static AditFactor count_factor(const AditNaiveBayes *self, double count, double total, guint values,
                               const double *priors, guint value)
{
    AditFactor factor = {ADIT_FACTOR_COUNT, .count = count, .total = total};
    factor.total_added = self->smoothing * (self->m_estimate ? 1 : values);
    factor.added = priors ? factor.total_added * priors[value] : factor.total_added / values;
    const double whole = total + factor.total_added;
    factor.value = whole > 0 ? (count + factor.added) / whole : 1.0 / values;
    factor.log_value = log(factor.value);
    return factor;
}

/* A class whose values agree gets the variance that one more, typical, row would give it. */
static AditMoments fit_normal(AditMoments own, AditMoments all)
{
    if (own.weight == 0)
        return all;
    own.spread = own.spread > 0
                     ? own.spread * sqrt(own.weight / fmax(own.weight - 1, own.weight / 2))
                     : all.spread / sqrt(own.weight + 1);
    return own;
}

static void derive_normals(const AditNaiveBayes *self, AditBayesInput *input)
{
    AditMoments all = {0};
    for (guint c = 0; c < self->model.outputs; c++)
        all = adit_moments_merge(all, input->cells[c]);
    input->constant = all.weight == 0 || (input->kind == ADIT_FACTOR_DENSITY && all.spread == 0);
    for (guint c = 0; !input->constant && c < self->model.outputs; c++) {
        AditMoments normal = input->cells[c];
        if (input->kind == ADIT_FACTOR_DENSITY)
            normal = fit_normal(normal, all);
        const double deviation = input->densities ? input->densities[c].width
                                                  : fmax(normal.spread, input->precision / 6);
        const double reciprocal = 1 / CLAMP(deviation, 1e-307, 1e307);
        input->terms[MEANS * self->stride + c] = normal.mean;
        input->terms[RECIPROCALS * self->stride + c] = reciprocal;
        input->terms[LOG_PEAKS * self->stride + c] = log(reciprocal / sqrt(2 * G_PI));
    }
}

void adit_naive_bayes_derive(const AditNaiveBayes *self, AditBayesInput *input)
{
    if (input->kind != ADIT_FACTOR_COUNT) {
        derive_normals(self, input);
        return;
    }
    for (guint c = 0; c < self->model.outputs; c++) {
        const AditMoments *cells = input->cells + (gsize)c * input->values;
        double total = 0;
        for (guint value = 0; value < input->values; value++)
            total += cells[value].weight;
        input->terms[(gsize)input->values * self->stride + c] = total;
        for (guint value = 0; value < input->values; value++)
            input->terms[(gsize)value * self->stride + c] =
                count_factor(self, cells[value].weight, total, input->values, input->priors, value)
                    .log_value;
    }
}

AditFactor adit_naive_bayes_prior(const AditNaiveBayes *self, guint label)
{
    double total = 0;
    for (guint c = 0; c < self->model.outputs; c++)
        total += self->class_weights[c];
    const AditFactor prior =
        count_factor(self, self->class_weights[label], total, self->model.outputs,
                     self->priors->pdata[self->table->class_column], label);
    /* A class without rows has only borrowed densities, with which it must not win. */
    for (guint i = 0; prior.count == 0 && total > 0 && i < self->table->input_count; i++)
        if (self->inputs[i].kind == ADIT_FACTOR_DENSITY)
            return (AditFactor){ADIT_FACTOR_COUNT, 0, -HUGE_VAL, .total = total};
    return prior;
}

ADIT_INLINE double log_density(const double *terms, gsize stride, gsize c, double value)
{
    const double z = (value - terms[MEANS * stride + c]) * terms[RECIPROCALS * stride + c];
    return terms[LOG_PEAKS * stride + c] - 0.5 * (z * z < 1e300 ? z * z : 1e300);
}

static double log_mass(const AditBayesInput *input, gsize stride, guint c, double value)
{
    const double precision = input->precision;
    if (input->densities)
        return fmax(log(adit_kernel_density_mass(&input->densities[c], value, precision)),
                    LEAST_LOG_MASS);
    const double offset = rint(value / precision) * precision - input->terms[MEANS * stride + c];
    const double reciprocal = input->terms[RECIPROCALS * stride + c];
    return fmax(adit_normal_log_mass(offset * reciprocal, precision / 2 * reciprocal),
                LEAST_LOG_MASS);
}

AditFactor adit_naive_bayes_factor(const AditNaiveBayes *self, guint index, guint label,
                                   double value)
{
    const AditBayesInput *input = &self->inputs[index];
    const gsize stride = self->stride;
    if (!isfinite(value) || input->constant)
        return (AditFactor){ADIT_FACTOR_NONE, 1};
    if (input->kind == ADIT_FACTOR_COUNT)
        return count_factor(self, input->cells[(gsize)label * input->values + (guint)value].weight,
                            input->terms[input->values * stride + label], input->values,
                            input->priors, (guint)value);
    const double log_value = input->kind == ADIT_FACTOR_DENSITY
                                 ? log_density(input->terms, stride, label, value)
                                 : log_mass(input, stride, label, value);
    return (AditFactor){input->kind,
                        exp(log_value),
                        log_value,
                        .total = input->cells[label].weight,
                        .mean = input->terms[MEANS * stride + label],
                        .deviation = 1 / input->terms[RECIPROCALS * stride + label],
                        .precision = input->precision};
}

AditFactor *adit_naive_bayes_explain(const AditNaiveBayes *self, const AditTable *table, gsize row,
                                     const AditJob *job, GError **error)
{
    const gsize classes = self->model.outputs;
    const guint inputs = self->table->input_count;
    g_autoptr(AditTable) alone = adit_table_view(table, &(guint32){row}, 1, error);
    g_autoptr(AditTable) query =
        alone ? adit_discretized(self->discretizer, alone, job, error) : NULL;
    AditFactor *factors = query ? adit_new(AditFactor, (inputs + 1) * classes, error) : NULL;
    for (guint c = 0; factors && c < classes; c++) {
        for (guint i = 0; i < inputs; i++)
            factors[i * classes + c] = adit_naive_bayes_factor(
                self, i, c, adit_table_value(query, 0, self->inputs[i].column));
        factors[inputs * classes + c] = adit_naive_bayes_prior(self, c);
    }
    return factors;
}

typedef struct {
    const AditNaiveBayes *const *models;
    guint model_count;
    const guint32 *folds;
    const AditTable *table;
    double *predictions;
    /* Every row starts from its model's line: the prior, and each sparse input's term for 0. */
    double *starts;
    GPtrArray *sparse; /* for each input, its column if zeros are in `starts`, else NULL */
    const AditJob *job;
} Scoring;

/* Adds the input's log factors for @value to @scores. */
ADIT_INLINE void add_terms(const AditBayesInput *input, gsize stride, guint classes, double value,
                           double *restrict scores)
{
    const double *terms = input->terms;
    if (isnan(value) || input->constant)
        return;
    if (input->kind == ADIT_FACTOR_DENSITY) {
        for (gsize first = 0; first < stride; first += ADIT_CLASS_LANES)
            ADIT_SIMD for (gsize c = 0; c < ADIT_CLASS_LANES; c++) scores[first + c] +=
                log_density(terms, stride, first + c, value);
    } else if (input->kind == ADIT_FACTOR_COUNT) {
        terms += (guint)value * stride;
        for (gsize first = 0; first < stride; first += ADIT_CLASS_LANES)
            ADIT_SIMD for (gsize c = 0; c < ADIT_CLASS_LANES; c++) scores[first + c] +=
                terms[first + c];
    } else {
        for (guint c = 0; c < classes; c++)
            scores[c] += log_mass(input, stride, c, value);
    }
}

ADIT_VECTORISED static void add_dense(const Scoring *scoring, guint index, const double *values,
                                      gsize begin, gsize count, double *restrict scores)
{
    const gsize stride = scoring->models[0]->stride;
    const guint classes = scoring->models[0]->model.outputs;
    for (gsize i = 0; i < count; i++) {
        const AditNaiveBayes *model =
            scoring->models[scoring->folds ? scoring->folds[begin + i] : 0];
        add_terms(&model->inputs[index], stride, classes, values[i], scores + i * stride);
    }
}

static void find_zero_terms(const AditNaiveBayes *model, guint index, double *terms)
{
    memset(terms, 0, model->stride * sizeof *terms);
    add_terms(&model->inputs[index], model->stride, model->model.outputs, 0, terms);
}

static void add_sparse(const Scoring *scoring, guint index, const AditChunk *chunk, double *scores,
                       double *zero_terms)
{
    const AditColumn *column = scoring->sparse->pdata[index];
    const AditNaiveBayes *last = NULL;
    for (gsize entry = adit_column_seek(column, chunk->begin);
         entry < column->stored && column->rows[entry] < chunk->end; entry++) {
        const gsize row = column->rows[entry];
        const AditNaiveBayes *model = scoring->models[scoring->folds ? scoring->folds[row] : 0];
        double *own = scores + (row - chunk->begin) * model->stride;
        if (model != last)
            find_zero_terms(last = model, index, zero_terms);
        for (guint c = 0; c < model->model.outputs; c++)
            own[c] -= zero_terms[c];
        add_terms(&model->inputs[index], model->stride, model->model.outputs, column->values[entry],
                  own);
    }
}

static void score_rows(const Scoring *scoring, const AditChunk *chunk)
{
    const AditTable *table = scoring->table;
    const gsize stride = scoring->models[0]->stride;
    const guint classes = scoring->models[0]->model.outputs;
    const gsize count = chunk->end - chunk->begin;
    g_autofree double *scores = adit_new(double, count *stride + count + stride, chunk->error);
    if (!scores)
        return;
    double *scratch = scores + count * stride;
    for (gsize i = 0; i < count; i++)
        memcpy(scores + i * stride,
               scoring->starts + (scoring->folds ? scoring->folds[chunk->begin + i] : 0) * stride,
               stride * sizeof *scores);
    for (guint index = 0; index < table->input_count; index++) {
        if ((index + 1) % INPUTS_BETWEEN_CHECKS == 0 && !adit_job_check(scoring->job, chunk->error))
            return;
        if (scoring->sparse->pdata[index])
            add_sparse(scoring, index, chunk, scores, scratch);
        else
            add_dense(scoring, index,
                      adit_table_read(table, table->inputs[index], chunk->begin, count, scratch),
                      chunk->begin, count, scores);
    }
    for (gsize i = 0; i < count; i++)
        adit_posterior(scores + i * stride, classes,
                       scoring->predictions + (chunk->begin + i) * classes);
}

/* Moves the terms for 0 of a sparse input into `starts`, if rounding allows. */
static gboolean share_zero_terms(const Scoring *scoring, guint index, double *terms, GError **error)
{
    const gsize stride = scoring->models[0]->stride;
    for (guint m = 0; m < scoring->model_count; m++)
        find_zero_terms(scoring->models[m], index, terms + m * stride);
    for (gsize i = 0; i < scoring->model_count * stride; i++)
        if (terms[i] < LEAST_SHARED_TERM)
            return TRUE;
    for (gsize i = 0; i < scoring->model_count * stride; i++)
        scoring->starts[i] += terms[i];
    scoring->sparse->pdata[index] =
        adit_table_column(scoring->table, scoring->table->inputs[index], error);
    return scoring->sparse->pdata[index] != NULL;
}

static void release_column(AditColumn *column)
{
    if (column)
        adit_column_unref(column);
}

gboolean adit_naive_bayes_score(const AditNaiveBayes *const *models, guint model_count,
                                const guint32 *folds, const AditTable *table, double *predictions,
                                const AditJob *job, GError **error)
{
    const gsize stride = models[0]->stride;
    g_autofree double *starts = adit_new(double, 2 * stride * model_count, error);
    g_autoptr(GPtrArray) sparse = g_ptr_array_new_with_free_func((GDestroyNotify)release_column);
    if (!starts)
        return FALSE;
    g_ptr_array_set_size(sparse, table->input_count);
    for (guint m = 0; m < model_count; m++)
        for (guint c = 0; c < models[m]->model.outputs; c++)
            starts[m * stride + c] = adit_naive_bayes_prior(models[m], c).log_value;
    const Scoring scoring = {models, model_count, folds, table, predictions, starts, sparse, job};
    double work = 0;
    double entries = 1;
    for (guint i = 0; i < table->input_count; i++) {
        if (adit_table_stored_column(table, table->inputs[i])->sparse &&
            !(adit_job_check(job, error) &&
              share_zero_terms(&scoring, i, starts + model_count * stride, error)))
            return FALSE;
        entries += sparse->pdata[i] ? ((const AditColumn *)sparse->pdata[i])->stored : table->rows;
        work +=
            stride * (sparse->pdata[i] ? 0.01 : 0.1) * (models[0]->inputs[i].densities ? 100 : 1);
    }
    const gsize rows =
        MIN(MAX(SCORES_IN_CACHE / stride, 1), adit_chunk_size(work, ROWS_FOR_EACH_FETCH));
    /* Every chunk visits every column, so it needs enough rows to find about an entry in each. */
    const gsize for_sparse = (gsize)fmin(table->rows * (table->input_count / entries),
                                         MOST_SCORES_IN_A_CHUNK / (double)stride);
    return adit_parallel_for(job, table->rows, MAX(rows, for_sparse), score_rows, &scoring, error);
}
