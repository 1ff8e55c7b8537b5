#include "engine/cluster/mixture/mixture-model.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/cluster/mixture/expectation.h"
#include "engine/cluster/mixture/stored-mixture.h"
#include "engine/table/builder.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS_IN_TEXT = 5000,
};

static const AditModelClass mixture_model_class;

static void clear(AditModel *model)
{
    AditMixtureModel *self = (AditMixtureModel *)model;
    adit_mixture_fit_free(self->fit);
    g_clear_pointer(&self->sharing, adit_mixture_free);
    g_clear_pointer(&self->scores, g_array_unref);
}

static gboolean apply_to(const AditModel *model, const AditTable *table, AditMixtureOutputs outputs,
                         const AditJob *job, GError **error)
{
    const AditMixture *mixture =
        outputs.log_densities ? adit_model_mixture(model) : adit_model_sharing_mixture(model);
    g_autoptr(AditMixtureRows) rows = adit_mixture_rows_new(mixture->layout, table, job, error);
    return rows && adit_mixture_apply(mixture, rows, outputs, job, error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *memberships,
                        const AditJob *job, GError **error)
{
    return apply_to(model, table, (AditMixtureOutputs){.memberships = memberships}, job, error);
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    return apply_to(model, table, (AditMixtureOutputs){.clusters = clusters}, job, error);
}

static gboolean log_density(const AditModel *model, const AditTable *table, double *log_densities,
                            const AditJob *job, GError **error)
{
    return apply_to(model, table, (AditMixtureOutputs){.log_densities = log_densities}, job, error);
}

/* One row of a matrix with a column for each cluster. */
typedef struct {
    enum {
        MEAN,
        DEVIATION,
        SHARE
    } figure;
    guint variable;
    guint label;
} Line;

static double line_value(const AditMixture *mixture, Line line, guint c)
{
    const AditVariable *variable = &mixture->layout->variables[line.variable];
    if (line.figure == SHARE)
        return adit_mixture_marginal(mixture, c, line.variable, line.label);
    if (line.figure == MEAN)
        return adit_component(mixture, c).means[line.variable] * variable->unit + variable->offset;
    return sqrt(adit_mixture_covariance(mixture, c, line.variable, line.variable)) * variable->unit;
}

static char *line_name(const AditModel *model, Line line)
{
    const AditVariable *variable = &adit_model_mixture(model)->layout->variables[line.variable];
    const AditAttribute *attribute = model->training->attributes[variable->column];
    if (line.figure == SHARE)
        return g_strconcat(attribute->name, "=", adit_labels_get(attribute->labels, line.label),
                           NULL);
    if (variable->kind == ADIT_VARIABLE_LOG_NORMAL || variable->kind == ADIT_VARIABLE_LOG_ODDS)
        return g_strdup_printf("%s(%s)", variable->kind == ADIT_VARIABLE_LOG_ODDS ? "logit" : "ln",
                               attribute->name);
    return g_strdup(attribute->name);
}

static gboolean describe_figure(const AditModel *model, Line first, guint end,
                                const AditField *field, const AditLabels *clusters,
                                AditReport *report, GError **error)
{
    const AditMixture *mixture = adit_model_mixture(model);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_autoptr(AditLabels) names = adit_labels_new();
    for (Line line = first; line.variable < end; line.variable++) {
        const guint labels = mixture->layout->variables[line.variable].labels;
        for (line.label = 0; line.label < MAX(labels, 1); line.label++) {
            g_autofree char *name = line_name(model, line);
            adit_labels_add_distinct(names, name);
            g_array_append_val(lines, line);
        }
    }
    if (lines->len == 0)
        return TRUE;
    const gsize cells = (gsize)lines->len * mixture->k;
    AditSection *section =
        adit_report_add_matrix(report, field->id, field->title, lines->len, mixture->k, names,
                               clusters, cells > MOST_CELLS_IN_TEXT ? ADIT_NOT_IN_TEXT : 0, error);
    for (gsize i = 0; section && i < cells; i++)
        section->values[i] =
            line_value(mixture, g_array_index(lines, Line, i / mixture->k), i % mixture->k);
    return section != NULL;
}

/* The clusters' covariance matrices in the data's units, one below another. */
static gboolean describe_covariances(const AditMixture *mixture, AditReport *report, GError **error)
{
    const gsize n = mixture->layout->continuous;
    const AditVariable *variables = mixture->layout->variables;
    AditSection *section =
        adit_report_add_matrix(report, "covariances", N_("Covariances"), mixture->k * n, n, NULL,
                               NULL, ADIT_NOT_IN_TEXT, error);
    for (gsize i = 0; section && i < mixture->k * n * n; i++)
        section->values[i] = adit_mixture_covariance(mixture, i / (n * n), i / n % n, i % n) *
                             variables[i / n % n].unit * variables[i % n].unit;
    return section != NULL;
}

/* The middle of a component: a mean, the median of a skewed variable, or the likeliest label. */
static double middle_of(const AditMixture *mixture, guint c, guint v)
{
    const AditVariable *variable = &mixture->layout->variables[v];
    const AditComponent component = adit_component(mixture, c);
    return variable->labels
               ? (double)adit_argmax(component.shares + variable->first_slot, variable->labels)
               : adit_variable_decode(variable, component.means[v]);
}

static double first_known(const AditTable *table, guint column)
{
    double value = NAN;
    for (gsize row = 0; isnan(value) && row < table->rows; row++)
        value = adit_table_value(table, row, column);
    return value;
}

static AditTable *describe_centres(const AditModel *model, GError **error)
{
    const AditMixture *mixture = adit_model_mixture(model);
    const AditTable *table = model->training;
    g_autofree guint *places = adit_new(guint, table->columns, error);
    if (!places)
        return NULL;
    for (guint v = 0; v < mixture->layout->count; v++)
        places[mixture->layout->variables[v].column] = v + 1;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(table->name, mixture->k);
    for (guint i = 0; i < table->input_count; i++) {
        const guint place = places[table->inputs[i]];
        /* An input that is no variable has one value at most. */
        const double constant = place ? 0 : first_known(table, table->inputs[i]);
        AditColumn *column = adit_column_new(mixture->k, error);
        for (guint c = 0; column && c < mixture->k; c++)
            column->values[c] = place ? middle_of(mixture, c, place - 1) : constant;
        if (!adit_table_builder_add(
                builder, adit_attribute_ref(table->attributes[table->inputs[i]]), column))
            return NULL;
    }
    return adit_table_builder_finish(builder);
}

static AditLabels *numbers_from_one(guint count)
{
    AditLabels *labels = adit_labels_new();
    for (guint i = 1; i <= count; i++)
        adit_labels_add(labels, adit_number_exact(i).text);
    return labels;
}

static gboolean describe_search(const AditMixtureModel *self, AditReport *report, GError **error)
{
    static const char *const titles[] = {
        [ADIT_CHOOSE_BY_ICL] = N_("ICL by number of clusters"),
        [ADIT_CHOOSE_BY_BIC] = N_("BIC by number of clusters"),
        [ADIT_CHOOSE_BY_CROSS_VALIDATION] = N_("Held-out log-likelihood by number of clusters"),
        [ADIT_CHOOSE_BY_EVIDENCE] = N_("Log evidence by number of clusters"),
    };
    if (!self->scores || self->scores->len == 0)
        return TRUE;
    g_autoptr(AditLabels) counts = numbers_from_one(self->scores->len);
    return adit_report_add_series(report, "k_scores", titles[self->criterion],
                                  (const double *)self->scores->data, self->scores->len, counts,
                                  adit_criterion_is_a_cost(self->criterion) ? ADIT_LOWER_IS_BETTER
                                                                            : ADIT_HIGHER_IS_BETTER,
                                  error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditMixtureModel *self = (const AditMixtureModel *)model;
    const AditMixtureFit *fit = self->fit;
    const AditMixture *mixture = fit->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    adit_report_add_number(report, "log_likelihood", N_("Log-likelihood"), fit->log_likelihood,
                           ADIT_HIGHER_IS_BETTER | ADIT_HEADLINE);
    adit_report_add_number(report, "bic", N_("BIC"),
                           adit_mixture_bic(fit, adit_table_total_weight(model->training)),
                           ADIT_LOWER_IS_BETTER);
    if (!isnan(fit->log_evidence))
        adit_report_add_number(report, "log_evidence", N_("Log evidence"), fit->log_evidence,
                               ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "iterations", N_("Iterations"), fit->iterations, ADIT_COUNT);
    g_autoptr(AditLabels) clusters = numbers_from_one(mixture->k);
    g_autofree double *weights = adit_new(double, mixture->k, error);
    for (guint c = 0; weights && c < mixture->k; c++)
        weights[c] = *adit_component(mixture, c).weight;
    return weights &&
           adit_report_add_series(report, "weights", N_("Mixing weights"), weights, mixture->k,
                                  clusters, 0, error) &&
           describe_figure(model, (Line){MEAN}, layout->numeric, &(AditField){"means", N_("Means")},
                           clusters, report, error) &&
           describe_figure(model, (Line){DEVIATION}, layout->continuous,
                           &(AditField){"deviations", N_("Deviations")}, clusters, report, error) &&
           describe_figure(model, (Line){SHARE, layout->numeric}, layout->count,
                           &(AditField){"label_probabilities", N_("Probabilities of the labels")},
                           clusters, report, error) &&
           (!adit_mixture_is_full(mixture) || describe_covariances(mixture, report, error)) &&
           describe_search(self, report, error) &&
           adit_report_add_table(report, "centres", N_("Centres"), describe_centres(model, error),
                                 ADIT_NOT_IN_TEXT);
}

static AditModel *wrap(const AditSettings *settings, const AditTable *table, AditMixtureFit *fit)
{
    AditModel *model = adit_model_new(&mixture_model_class, settings, table);
    ((AditMixtureModel *)model)->fit = fit;
    model->outputs = fit->mixture->k;
    return model;
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    const AditMixture *own = adit_model_mixture(model);
    const gsize length = own->k * own->width;
    if (step->state_length != 2 * length) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    g_autoptr(AditMixture) sharing =
        adit_mixture_with_parameters(own->layout, own->k, step->state, job, error);
    AditMixture *latest = sharing ? adit_mixture_with_parameters(own->layout, own->k,
                                                                 step->state + length, job, error)
                                  : NULL;
    if (!latest)
        return NULL;
    AditMixtureFit *fit = g_new(AditMixtureFit, 1);
    *fit = (AditMixtureFit){latest, step->objective, NAN, (step->number + 1) / 2};
    AditModel *past = wrap(model->settings, model->training, fit);
    ((AditMixtureModel *)past)->sharing = g_steal_pointer(&sharing);
    return past;
}

static const char *const score_names[] = {
    [ADIT_CHOOSE_BY_ICL] = "ICL by k",
    [ADIT_CHOOSE_BY_BIC] = "BIC by k",
    [ADIT_CHOOSE_BY_CROSS_VALIDATION] = "held-out log-likelihood by k",
    [ADIT_CHOOSE_BY_EVIDENCE] = "log evidence by k",
};

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditMixtureModel *self = (const AditMixtureModel *)model;
    adit_state_put_number(state, "log-likelihood", self->fit->log_likelihood);
    adit_state_put_number(state, "log evidence", self->fit->log_evidence);
    adit_state_put_number(state, "iterations", self->fit->iterations);
    return adit_store_mixture(state, self->fit->mixture, error) &&
           (!self->scores || self->scores->len == 0 ||
            adit_state_put(state, score_names[self->criterion], (const double *)self->scores->data,
                           self->scores->len, error));
}

AditModel *adit_mixture_restore(const AditSettings *settings, const AditTable *table,
                                const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditMixtureLayout) layout = adit_mixture_layout_new(settings, table, job, error);
    g_autoptr(AditMixtureFit) fit = g_new0(AditMixtureFit, 1);
    if (!layout || !(fit->mixture = adit_restore_mixture(state, layout, job, error)) ||
        !adit_state_read(state, "log-likelihood", &fit->log_likelihood, 1, error) ||
        !adit_state_read(state, "log evidence", &fit->log_evidence, 1, error))
        return NULL;
    fit->iterations = adit_state_get_count(state, "iterations", 0, G_MAXINT32, NULL);
    AditMixtureModel *self = (AditMixtureModel *)wrap(settings, table, g_steal_pointer(&fit));
    for (guint criterion = 0; !self->scores && criterion < G_N_ELEMENTS(score_names); criterion++) {
        const AditSection *scores = adit_report_find(state, score_names[criterion]);
        if (!scores || !scores->values)
            continue;
        self->criterion = criterion;
        self->scores = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)),
                                           scores->values, scores->rows * scores->columns);
    }
    return &self->model;
}

static const AditModelClass mixture_model_class = {
    sizeof(AditMixtureModel), clear,          predict, assign, log_density, .describe = describe,
    .rewind = rewind_to,      .store = store,
};

AditMixtureRows *adit_mixture_training_rows(const AditSettings *settings, const AditTable *table,
                                            const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditMixtureLayout) layout = adit_mixture_layout_new(settings, table, &aside, error);
    return layout ? adit_mixture_rows_new(layout, table, job, error) : NULL;
}

AditMixtureModel *adit_mixture_model_new(const AditSettings *settings, const AditMixtureRows *rows,
                                         AditMixtureFit *fit, const AditJob *job)
{
    if (!fit)
        return NULL;
    if (!fit->converged && !adit_job_kept_partial(job))
        adit_job_warn(job, _("The clusters were still changing at the last iteration allowed"));
    AditModel *model = wrap(settings, rows->table, fit);
    model->clusters = g_steal_pointer(&fit->clusters);
    return (AditMixtureModel *)model;
}

AditMixtureModel *adit_mixture_model_search(const AditSettings *settings,
                                            const AditMixtureRows *rows,
                                            AditMixtureCriterion criterion,
                                            const AditMixturePlan *plan, const AditJob *job,
                                            GError **error)
{
    g_autoptr(GArray) scores = g_array_new(FALSE, FALSE, sizeof(double));
    AditMixtureFit *fit = adit_mixture_search(
        rows, criterion, adit_settings_integer(settings, "max-k"), plan, scores, job, error);
    AditMixtureModel *model = adit_mixture_model_new(settings, rows, fit, job);
    if (model) {
        model->criterion = criterion;
        model->scores = g_steal_pointer(&scores);
    }
    return model;
}

const AditMixture *adit_model_mixture(const AditModel *model)
{
    return model->class == &mixture_model_class ? ((const AditMixtureModel *)model)->fit->mixture
                                                : NULL;
}

const AditMixture *adit_model_sharing_mixture(const AditModel *model)
{
    const AditMixtureModel *self = (const AditMixtureModel *)model;
    return self->sharing ? self->sharing : self->fit->mixture;
}

double adit_mixture_memory(const AditSettings *settings, const AditTable *table)
{
    return 8.0 * table->rows * (table->input_count + 3);
}
