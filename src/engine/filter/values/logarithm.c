#include "engine/filter/attributes/column-filter.h"
#include "engine/table/statistics.h"

#include <math.h>

typedef struct {
    const char *name;
    double (*function)(double);
} Base;

static const Base bases[] = {{"ln", log}, {"log2", log2}, {"log10", log10}};

static void take_logarithms(const AditColumnRule *rule, double *values, gsize count)
{
    const double offset = rule->numbers[0];
    const Base *base = &bases[(gsize)rule->numbers[1]];
    for (gsize i = 0; i < count; i++)
        values[i] = values[i] + offset > 0 ? base->function(values[i] + offset) : (double)NAN;
}

static gboolean learn(const AditModel *model, gconstpointer shared, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    g_autofree AditStatistics *extent =
        adit_statistics_new(model->training, &rule->source, 1, job, error);
    if (!extent)
        return FALSE;
    const char *name = model->training->attributes[rule->source]->name;
    const guint base = adit_settings_choice(model->settings, "base");
    const double offset = adit_settings_is_auto(model->settings, "add")
                              ? extent->minimum == 0
                              : adit_settings_real(model->settings, "add");
    if (extent->minimum + offset <= 0)
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("“%s” goes down to %s, and only positive numbers have a logarithm. "
                           "Add enough to it first, or leave it out"),
                         name, adit_number_shown(extent->minimum, 6).text);
    rule->name = g_strdup_printf("%s(%s%s%s)", bases[base].name, name, offset > 0 ? " + " : "",
                                 offset > 0 ? adit_number_exact(offset).text : "");
    adit_rule_set_numbers(rule, (const double[]){offset, base}, 2);
    rule->map = take_logarithms;
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_column_filter_fit(settings, table, learn, NULL, job, error);
}

static const AditChoice base_choices[] = {
    {"e", N_("Natural")},
    {"2", N_("Base 2")},
    {"10", N_("Base 10")},
    {0},
};

static const AditOption options[] = {
    ADIT_ATTRIBUTES_OPTION(N_("All numeric inputs"), ADIT_TYPE_BIT(ADIT_NUMERIC)),
    {"base", N_("Base"), N_("In base 10, each step of 1 is ten times as much"), ADIT_OPTION_CHOICE,
     "e", .choices = base_choices},
    {"add", N_("Add first"), N_("Automatic adds 1 to an attribute that has zeros"),
     ADIT_OPTION_REAL, "auto", 0, 1e15, 1, .automatic = N_("Automatic")},
    {0},
};

const AditScheme adit_logarithm_scheme = {
    .id = "logarithm",
    .kind = ADIT_FILTER,
    .title = N_("Logarithm"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Draws in the long tail of a skewed attribute."),
    .options = options,
    .fit = fit,
};
