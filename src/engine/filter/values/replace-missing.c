#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/values/sorted-column.h"
#include "engine/table/statistics.h"

#include <math.h>

typedef enum {
    MEAN,
    MEDIAN,
    MODE,
} Method;

static double mode_of(const AditValueGroup *groups, gsize count)
{
    double mode = NAN;
    double most = 0;
    for (gsize begin = 0, end; begin < count; begin = end) {
        double weight;
        end = adit_value_end(groups, count, begin, &weight);
        if (weight > most) {
            most = weight;
            mode = groups[begin].value;
        }
    }
    return mode;
}

static gboolean find_replacement(Method method, const AditClassTotals *totals, guint column,
                                 double *replacement, const AditJob *job, GError **error)
{
    if (method == MEAN || totals->table->attributes[column]->labels) {
        g_autofree AditStatistics *statistics =
            adit_statistics_new(totals->table, &column, 1, job, error);
        if (statistics)
            *replacement = statistics->mean;
        return statistics != NULL;
    }
    gsize count;
    g_autofree AditValueGroup *groups = adit_sort_column(totals, column, &count, error);
    if (groups)
        *replacement = (method == MEDIAN ? adit_groups_median : mode_of)(groups, count);
    return groups != NULL;
}

static gboolean learn(const AditModel *model, gconstpointer totals, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    double replacement;
    if (!find_replacement(adit_settings_choice(model->settings, "method"), totals, rule->source,
                          &replacement, job, error))
        return FALSE;
    const AditAttribute *source = model->training->attributes[rule->source];
    if (isnan(replacement))
        adit_job_warn(job, _("“%s” has no known value, so it stays missing"), source->name);
    if (source->type == ADIT_DATE)
        replacement = round(replacement);
    adit_rule_set_filling(rule, replacement);
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditClassTotals) totals = adit_class_totals_new(table, FALSE, error);
    return totals ? adit_column_filter_fit(settings, table, learn, totals, job, error) : NULL;
}

static const AditChoice methods[] = {
    {"mean", N_("Mean")},
    {"median", N_("Median")},
    {"mode", N_("Most frequent value")},
    {0},
};

static const AditOption options[] = {
    {"method", N_("Replace numbers by"), N_("A missing label becomes the most frequent one"),
     ADIT_OPTION_CHOICE, "mean", .choices = methods},
    ADIT_ATTRIBUTES_OPTION(N_("All inputs"), ADIT_NUMERIC_TYPES | ADIT_TYPE_BIT(ADIT_NOMINAL)),
    {0},
};

const AditScheme adit_replace_missing_scheme = {
    .id = "replace-missing",
    .kind = ADIT_FILTER,
    .title = N_("Replace missing values"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Fills each gap with a typical value of its attribute."),
    .traits = ADIT_LEARNS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.ReplaceMissingValues"}, {0}},
    .fit = fit,
};
