#include "engine/classify/bayes/naive-bayes-private.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/classify/bayes/counting.h"
#include "engine/scheme/scheme.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 200,
};

static const AditModelClass model_class;

const AditNaiveBayes *adit_as_naive_bayes(const AditModel *model)
{
    return model->class == &model_class ? (const AditNaiveBayes *)model : NULL;
}

const AditTable *adit_naive_bayes_table(const AditNaiveBayes *self)
{
    return self->table;
}

static void clear(AditModel *model)
{
    AditNaiveBayes *self = (AditNaiveBayes *)model;
    for (guint i = 0; self->inputs && i < self->table->input_count; i++) {
        AditBayesInput *input = &self->inputs[i];
        for (guint c = 0; input->densities && c < model->outputs; c++)
            g_free(input->densities[c].kernels);
        g_free(input->densities);
    }
    g_free(self->inputs);
    g_free(self->cells);
    g_free(self->terms);
    g_free(self->class_weights);
    g_clear_pointer(&self->priors, g_ptr_array_unref);
    g_clear_pointer(&self->discretizer, adit_model_unref);
    g_clear_pointer(&self->table, adit_table_unref);
}

/* Reads one "attribute:label=probability". Names may hold colons, so each is tried. */
static gboolean read_prior(const char *item, const AditTable *table, GPtrArray *priors,
                           GError **error)
{
    const char *equals = strrchr(item, '=');
    double share = NAN;
    if (!equals || !adit_number_parse(equals + 1, strlen(equals + 1), &share) ||
        !(share >= 0 && share <= 1))
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("“%s” is not a prior; write one as attribute:label=0.25"), item);
    for (const char *colon = strchr(item, ':'); colon && colon < equals;
         colon = strchr(colon + 1, ':')) {
        g_autofree char *name = g_strndup(item, colon - item);
        g_autofree char *text = g_strndup(colon + 1, equals - colon - 1);
        const gint column = adit_table_find(table, g_strstrip(name));
        const AditLabels *labels = column < 0 ? NULL : table->attributes[column]->labels;
        const gint label = labels ? adit_labels_find(labels, g_strstrip(text)) : -1;
        if (label < 0)
            continue;
        double *shares = priors->pdata[column];
        if (!shares) {
            if (!(shares = priors->pdata[column] =
                      adit_new(double, adit_labels_count(labels), error)))
                return FALSE;
            for (guint value = 0; value < adit_labels_count(labels); value++)
                shares[value] = NAN;
        }
        shares[label] = share;
        return TRUE;
    }
    return adit_fail(error, ADIT_ERROR_USAGE,
                     _("The prior “%s” does not name a nominal attribute and one of its labels"),
                     item);
}

/* The labels that were given no prior share what is left. */
static gboolean complete_priors(double *shares, const AditAttribute *attribute, GError **error)
{
    const guint values = adit_labels_count(attribute->labels);
    double given = 0;
    guint open = 0;
    for (guint value = 0; value < values; value++) {
        given += isnan(shares[value]) ? 0 : shares[value];
        open += isnan(shares[value]) != 0;
    }
    if (given > 1.015 || (open == 0 && given < 0.985))
        return adit_fail(error, ADIT_ERROR_USAGE, _("The priors of “%s” add up to %s, not 1"),
                         attribute->name, adit_number_shown(given, 4).text);
    const double total = open > 0 ? fmax(given, 1) : given;
    for (guint value = 0; value < values; value++)
        shares[value] = isnan(shares[value]) ? (total - given) / open : shares[value] / total;
    return TRUE;
}

static GPtrArray *read_priors(const AditSettings *settings, const AditTable *table, GError **error)
{
    g_autoptr(GPtrArray) priors = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(priors, table->columns);
    if (!adit_settings_is(settings, "smoothing", "m-estimate"))
        return g_steal_pointer(&priors);
    g_auto(GStrv) items = adit_list_split(adit_settings_text(settings, "priors"));
    for (char **item = items; *item; item++)
        if (!read_prior(*item, table, priors, error))
            return NULL;
    for (guint column = 0; column < table->columns; column++)
        if (priors->pdata[column] &&
            !complete_priors(priors->pdata[column], table->attributes[column], error))
            return NULL;
    return g_steal_pointer(&priors);
}

static gboolean lay_out_input(const AditNaiveBayes *self, guint index, AditBayesNumeric numeric,
                              GError **error)
{
    static const AditFactorKind kinds[] = {ADIT_FACTOR_DENSITY, ADIT_FACTOR_MASS,
                                           ADIT_FACTOR_KERNEL, ADIT_FACTOR_DENSITY};
    const gsize classes = self->model.outputs;
    AditBayesInput *input = &self->inputs[index];
    input->column = self->table->inputs[index];
    const AditLabels *labels = self->table->attributes[input->column]->labels;
    input->kind = labels ? ADIT_FACTOR_COUNT : kinds[numeric];
    input->values = MAX(adit_labels_count(labels), 1);
    input->priors = self->priors->pdata[input->column];
    return input->kind != ADIT_FACTOR_KERNEL ||
           (input->densities = adit_new(AditKernelDensity, classes, error));
}

static gboolean lay_out(AditNaiveBayes *self, GError **error)
{
    const AditSettings *settings = self->model.settings;
    const AditBayesNumeric numeric = adit_settings_choice(settings, "numeric");
    const guint classes = self->model.outputs;
    self->m_estimate = adit_settings_is(settings, "smoothing", "m-estimate");
    self->smoothing = adit_settings_real(settings, self->m_estimate ? "m" : "laplace");
    self->stride = (classes + ADIT_CLASS_LANES - 1) / ADIT_CLASS_LANES * ADIT_CLASS_LANES;
    self->class_weights = adit_new(double, classes, error);
    self->inputs = adit_new(AditBayesInput, self->table->input_count, error);
    if (!self->class_weights || !self->inputs)
        return FALSE;
    const gsize inputs = self->table->input_count;
    gsize values = 0;
    for (guint i = 0; i < inputs; i++) {
        if (!lay_out_input(self, i, numeric, error))
            return FALSE;
        values += self->inputs[i].values;
    }
    self->cells = adit_new(AditMoments, values * classes, error);
    self->terms = adit_new(double, (values + 2 * inputs) * self->stride, error);
    if (!self->cells || !self->terms)
        return FALSE;
    for (gsize i = 0, before = 0; i < inputs; before += self->inputs[i++].values) {
        self->inputs[i].cells = self->cells + before * classes;
        self->inputs[i].terms = self->terms + (before + 2 * i) * self->stride;
    }
    return TRUE;
}

/* A model that has its intervals and precisions, and has counted nothing. */
static AditModel *new_empty(const AditSettings *settings, const AditTable *table,
                            const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&model_class, settings, table);
    AditNaiveBayes *self = (AditNaiveBayes *)model;
    self->table = adit_settings_is(settings, "numeric", "discretize")
                      ? adit_discretize_inputs(table, &self->discretizer, job, error)
                      : adit_table_ref(table);
    if (!self->table || !(self->priors = read_priors(settings, self->table, error)) ||
        !lay_out(self, error))
        return NULL;
    if (adit_settings_is_auto(settings, "precision"))
        return adit_naive_bayes_find_precisions(self, job, error) ? g_steal_pointer(&model) : NULL;
    for (guint i = 0; i < table->input_count; i++)
        if (self->inputs[i].kind == ADIT_FACTOR_MASS || self->inputs[i].densities)
            self->inputs[i].precision = adit_settings_real(settings, "precision");
    return g_steal_pointer(&model);
}

static AditModel *new_empty_like(const AditNaiveBayes *other, GError **error)
{
    g_autoptr(AditModel) model =
        adit_model_new(&model_class, other->model.settings, other->model.training);
    AditNaiveBayes *self = (AditNaiveBayes *)model;
    self->table = adit_table_ref(other->table);
    self->discretizer = other->discretizer ? adit_model_ref(other->discretizer) : NULL;
    self->priors = g_ptr_array_ref(other->priors);
    if (!lay_out(self, error))
        return NULL;
    for (guint i = 0; i < self->table->input_count; i++)
        self->inputs[i].precision = other->inputs[i].precision;
    return g_steal_pointer(&model);
}

static AditModel *extend(const AditModel *earlier, const AditTable *counted, const AditJob *job,
                         GError **error)
{
    g_autoptr(AditModel) model = new_empty_like(adit_as_naive_bayes(earlier), error);
    return model && adit_naive_bayes_learn((AditNaiveBayes *)model, adit_as_naive_bayes(earlier),
                                           counted, job, error)
               ? g_steal_pointer(&model)
               : NULL;
}

AditModel *adit_naive_bayes_update(const AditNaiveBayes *self, const AditTable *rows,
                                   const AditJob *job, GError **error)
{
    g_autoptr(AditTable) finite = adit_scheme_input(self->model.settings->scheme, rows, job, error);
    g_autoptr(AditTable) labelled =
        finite ? adit_table_known_rows(finite, finite->class_column, error) : NULL;
    g_autoptr(AditTable) counted =
        labelled ? adit_discretized(self->discretizer, labelled, job, error) : NULL;
    return counted ? extend(&self->model, counted, job, error) : NULL;
}

AditModel *adit_naive_bayes_after(const AditNaiveBayes *self, gsize count, const AditJob *job,
                                  GError **error)
{
    count = MIN(count, self->table->rows);
    g_autofree guint32 *first = adit_permutation(count, NULL, error);
    g_autoptr(AditTable) rows =
        first ? adit_table_view(self->model.training, first, count, error) : NULL;
    g_autoptr(AditModel) empty = rows ? new_empty_like(self, error) : NULL;
    return empty ? adit_naive_bayes_update(adit_as_naive_bayes(empty), rows, job, error) : NULL;
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    if (step->state_length != 1 ||
        !(step->state[0] >= 0 && step->state[0] <= model->training->rows)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    return adit_naive_bayes_after(adit_as_naive_bayes(model), (gsize)step->state[0], job, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob preparing = adit_job_aside(job);
    g_autoptr(AditModel) empty = new_empty(settings, table, &preparing, error);
    const gsize steps = job->steps ? MIN(table->rows, MOST_STEPS) : 0;
    for (gsize step = 1; step <= steps; step++) {
        const gsize counted = step * table->rows / steps;
        adit_steps_offer(
            job->steps, steps == table->rows ? N_("Counted one more row") : N_("Counted more rows"),
            NAN, &(double){counted}, 1);
    }
    return empty ? extend(empty, adit_as_naive_bayes(empty)->table, job, error) : NULL;
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const AditNaiveBayes *self = adit_as_naive_bayes(model);
    g_autoptr(AditTable) counted = adit_discretized(self->discretizer, table, job, error);
    return counted && adit_naive_bayes_score(&self, 1, NULL, counted, predictions, job, error);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    double cells = 0;
    for (guint i = 0; i < table->input_count; i++)
        cells += adit_labels_count(table->attributes[table->inputs[i]]->labels) + 3;
    return 64 * cells * (adit_labels_count(adit_table_class(table)->labels) + 2);
}

static gboolean cross_validate(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error)
{
    /* Precisions and intervals depend on which values a fold holds, not only on their sums. */
    if ((!adit_settings_is(settings, "numeric", "normal") && adit_has_numeric_input(table)) ||
        !adit_can_hold_folds(memory(settings, table), fold_count, job))
        return FALSE;
    const AditJob preparing = adit_job_aside(job);
    const AditJob learning = adit_job_part(job, 0, 0.4);
    const AditJob scoring = adit_job_part(job, 0.4, 1);
    g_autoptr(AditModel) empty = new_empty(settings, table, &preparing, error);
    g_autoptr(GPtrArray) models = g_ptr_array_new_with_free_func((GDestroyNotify)adit_model_unref);
    while (models->len < fold_count) {
        AditModel *model = empty ? new_empty_like(adit_as_naive_bayes(empty), error) : NULL;
        if (!model)
            return FALSE;
        g_ptr_array_add(models, model);
    }
    return adit_naive_bayes_learn_folds((AditNaiveBayes *const *)models->pdata, folds, fold_count,
                                        &learning, error) &&
           adit_naive_bayes_score((const AditNaiveBayes *const *)models->pdata, fold_count, folds,
                                  table, predictions, &scoring, error);
}

static gboolean describe_counts(const AditNaiveBayes *self, AditReport *report, GError **error)
{
    const guint classes = self->model.outputs;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < self->table->input_count; i++) {
        const AditAttribute *attribute = self->table->attributes[self->inputs[i].column];
        for (guint value = 0; value < adit_labels_count(attribute->labels); value++) {
            g_autofree char *name = g_strdup_printf("%s = %s", attribute->name,
                                                    adit_labels_get(attribute->labels, value));
            adit_labels_add_distinct(names, name);
        }
    }
    if (adit_labels_count(names) == 0)
        return TRUE;
    AditSection *section =
        adit_report_add_matrix(report, "counts", N_("Counts by class"), adit_labels_count(names),
                               classes, names, adit_table_class(self->table)->labels, 0, error);
    for (gsize i = 0, next = 0; section && i < self->table->input_count; i++) {
        const AditBayesInput *input = &self->inputs[i];
        const guint values = adit_labels_count(self->table->attributes[input->column]->labels);
        for (guint value = 0; value < values; value++)
            for (gsize c = 0; c < classes; c++)
                section->values[next++] = input->cells[c * values + value].weight;
    }
    return section != NULL;
}

static gboolean describe_normals(const AditNaiveBayes *self, AditReport *report, GError **error)
{
    const guint classes = self->model.outputs;
    const AditLabels *labels = adit_table_class(self->table)->labels;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < self->table->input_count; i++)
        if (self->inputs[i].kind != ADIT_FACTOR_COUNT)
            adit_labels_add(names, self->table->attributes[self->inputs[i].column]->name);
    const guint count = adit_labels_count(names);
    if (count == 0)
        return TRUE;
    const gboolean kernels = adit_settings_is(self->model.settings, "numeric", "kernel");
    AditSection *means = adit_report_add_matrix(report, "means", N_("Means by class"), count,
                                                classes, names, labels, 0, error);
    AditSection *deviations = adit_report_add_matrix(
        report, "deviations", kernels ? N_("Kernel widths by class") : N_("Deviations by class"),
        count, classes, names, labels, 0, error);
    for (gsize i = 0, next = 0; means && deviations && i < self->table->input_count; i++) {
        const AditBayesInput *input = &self->inputs[i];
        for (guint c = 0; input->kind != ADIT_FACTOR_COUNT && c < classes; c++, next++) {
            const gboolean seen = input->cells[c].weight > 0;
            means->values[next] = seen ? input->cells[c].mean : (double)NAN;
            deviations->values[next] =
                seen ? adit_naive_bayes_factor(self, i, c, 0).deviation : (double)NAN;
        }
    }
    return means && deviations;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditNaiveBayes *self = adit_as_naive_bayes(model);
    g_autofree double *priors = adit_new(double, model->outputs, error);
    for (guint c = 0; priors && c < model->outputs; c++)
        priors[c] = adit_naive_bayes_prior(self, c).value;
    return priors &&
           adit_report_add_series(report, "priors", N_("Prior probability"), priors, model->outputs,
                                  adit_table_class(self->table)->labels, 0, error) &&
           describe_counts(self, report, error) && describe_normals(self, report, error);
}

static const AditModelClass model_class = {sizeof(AditNaiveBayes), clear, predict,
                                           .describe = describe, .rewind = rewind_to};

static const AditChoice numeric_choices[] = {
    {"normal", N_("Normal density")},
    {"rounded", N_("Rounded normal")},
    {"kernel", N_("Kernel density")},
    {"discretize", N_("Intervals")},
    {0},
};

static const AditOption options[] = {
    {"numeric", N_("Numbers"), N_("How a numeric attribute is modelled"), ADIT_OPTION_CHOICE,
     "normal", .choices = numeric_choices},
    {"laplace", N_("Added to counts"), N_("1 is Laplace’s correction; 0 is none"), ADIT_OPTION_REAL,
     "1", 0, 1e6, 0.5, .only_when = "smoothing=laplace"},
    ADIT_SMOOTHING_OPTION,
    {"m", N_("Weight of the priors"), N_("They count as this many rows"), ADIT_OPTION_REAL, "1", 0,
     1e9, 1, .only_when = "smoothing=m-estimate", .advanced = TRUE},
    {"priors", N_("Priors"), N_("Such as outlook:sunny=0.5; other labels share the rest"),
     ADIT_OPTION_TEXT, .only_when = "smoothing=m-estimate", .advanced = TRUE},
    {"precision", N_("Precision"), N_("Numbers are rounded to multiples of this"), ADIT_OPTION_REAL,
     "auto", 1e-100, 1e100, 0.01, .automatic = N_("Mean gap"),
     .only_when = "numeric=rounded|kernel", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-K", "numeric=kernel"},
    {"-D", "numeric=discretize"},
    {"-O", ""},
    {0},
};

static const AditWekaClass weka[] = {
    {"weka.classifiers.bayes.NaiveBayes", "numeric=rounded", weka_flags},
    {"weka.classifiers.bayes.NaiveBayesUpdateable", "numeric=rounded", weka_flags},
    {"weka.classifiers.bayes.NaiveBayesSimple"},
    {0},
};

const AditScheme adit_naive_bayes_scheme = {
    .id = "naive-bayes",
    .kind = ADIT_CLASSIFY,
    .title = N_("Naive Bayes"),
    .family = N_("Bayes"),
    .help = N_("Multiplies the evidence of the attributes as if they were independent."),
    .citation = "Duda and Hart 1973; John and Langley 1995",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = weka,
    .memory = memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
