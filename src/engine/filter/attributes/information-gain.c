#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/values/cuts.h"

#include <math.h>
#include <string.h>

typedef struct {
    AditColumnFilter filter;
    AditLabels *names; /* of the inputs that are kept, best first */
    double *gains;
} Ranking;

typedef struct {
    const AditClassTotals *totals;
    AditJob job;
    double *losses; /* minus the gain of each input, so that the best sorts first */
} Scoring;

static void clear(AditModel *model)
{
    adit_column_filter_clear(model);
    adit_labels_unref(((Ranking *)model)->names);
    g_free(((Ranking *)model)->gains);
}

/* Each label is a bin, unless there are @cuts. */
static double bin_of(const GArray *cuts, double value)
{
    return cuts ? adit_bin_of((const double *)cuts->data, cuts->len, value) : value;
}

/* The bits that the bins save over all rows. Those with a missing value save none. */
static double bits_saved(const Scoring *scoring, guint column, GError **error)
{
    const AditClassTotals *totals = scoring->totals;
    const AditAttribute *attribute = totals->table->attributes[column];
    const guint classes = totals->class_count;
    gsize count;
    g_autofree AditValueGroup *groups = adit_sort_column(totals, column, &count, error);
    g_autofree double *known = adit_new(double, classes, error);
    g_autofree double *in_bin = adit_new(double, classes, error);
    g_autoptr(GArray) cuts = NULL;
    if (!groups || !known || !in_bin ||
        (!attribute->labels && !(cuts = adit_mdl_cuts(groups, count, classes, ADIT_CUT_AMONG_VALUES,
                                                      &scoring->job, error))))
        return NAN;
    double left = 0;
    for (gsize i = 0; i < count; i++) {
        known[groups[i].label] += groups[i].weight;
        in_bin[groups[i].label] += groups[i].weight;
        if (i + 1 == count ||
            (groups[i].value != groups[i + 1].value &&
             bin_of(cuts, groups[i].value) != bin_of(cuts, groups[i + 1].value))) {
            left += adit_weighted_entropy(in_bin, classes);
            memset(in_bin, 0, classes * sizeof *in_bin);
        }
    }
    if (adit_labels_count(attribute->labels) != 1)
        return adit_weighted_entropy(known, classes) - left;
    /* An attribute with one label marks presence, so its gaps are a second bin. */
    for (guint c = 0; c < classes; c++)
        in_bin[c] = totals->weights[c] - known[c];
    return adit_weighted_entropy(totals->weights, classes) - left -
           adit_weighted_entropy(in_bin, classes);
}

static void score_inputs(const Scoring *scoring, const AditChunk *chunk)
{
    const AditClassTotals *totals = scoring->totals;
    double weight = 0;
    for (guint c = 0; c < totals->class_count; c++)
        weight += totals->weights[c];
    for (gsize i = chunk->begin; i < chunk->end && !*chunk->error; i++)
        scoring->losses[i] =
            -fmax(bits_saved(scoring, totals->table->inputs[i], chunk->error) / weight, 0);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const Ranking *self = (const Ranking *)model;
    return adit_report_add_series(report, "information_gain", N_("Information gain (bits)"),
                                  self->gains, adit_labels_count(self->names), self->names, 0,
                                  error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(Ranking), clear, .apply = adit_column_filter_apply,
                                         .describe = describe};
    g_autoptr(AditClassTotals) totals = adit_class_totals_new(table, TRUE, error);
    g_autofree double *losses = adit_new(double, table->input_count, error);
    const Scoring scoring = {totals, adit_job_aside(job), losses};
    if (!totals || !losses ||
        !adit_parallel_for(job, table->input_count, adit_columns_in_chunk(table), score_inputs,
                           &scoring, error))
        return NULL;
    g_autofree guint32 *order = adit_sorted_order(losses, table->input_count, error);
    const guint count = MIN(adit_settings_integer(settings, "keep"), table->input_count);
    g_autofree double *gains = adit_new(double, count, error);
    if (!order || !gains)
        return NULL;

    Ranking *self = (Ranking *)adit_model_new(&class, settings, table);
    self->names = adit_labels_new();
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(columns, table->inputs, table->input_count);
    g_autoptr(GArray) others = adit_other_columns(table, columns);
    g_array_set_size(columns, 0);
    for (guint i = 0; i < count; i++) {
        g_array_append_val(columns, table->inputs[order[i]]);
        adit_labels_add(self->names, table->attributes[table->inputs[order[i]]]->name);
        gains[i] = fabs(losses[order[i]]);
    }
    g_array_append_vals(columns, others->data, others->len);
    self->gains = g_steal_pointer(&gains);
    adit_column_filter_init(&self->filter.model, columns);
    return &self->filter.model;
}

static const AditOption options[] = {
    {"keep", N_("Inputs to keep"), N_("They come best first"), ADIT_OPTION_INTEGER, "10", 1,
     G_MAXINT32},
    {0},
};

const AditScheme adit_information_gain_scheme = {
    .id = "information-gain",
    .kind = ADIT_FILTER,
    .title = N_("Keep by information gain"),
    .family = ADIT_ATTRIBUTES_FAMILY,
    .help = N_("Ranks the inputs by how much each tells about the class, and keeps the best."),
    .citation = "Quinlan 1986",
    .traits = ADIT_LEARNS | ADIT_USES_WEIGHTS | ADIT_NOMINAL_CLASS,
    .options = options,
    .fit = fit,
};
