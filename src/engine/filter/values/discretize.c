#include "engine/filter/values/discretize.h"

#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/values/cuts.h"
#include "engine/table/statistics.h"

#include <math.h>

typedef enum {
    EQUAL_WIDTH,
    EQUAL_FREQUENCY,
    MDL,
} Method;

extern const AditScheme adit_discretize_scheme;

static void put_in_bins(const AditColumnRule *rule, double *values, gsize count)
{
    for (gsize i = 0; i < count; i++)
        if (!isnan(values[i]))
            values[i] = adit_bin_of(rule->numbers, rule->count, values[i]);
}

/* Short, but never so short that the cut seems to lie elsewhere among its neighbours. */
static AditNumberText name_cut(const AditAttribute *attribute, const AditStatistics *extent,
                               const GArray *cuts, guint index)
{
    const double *cut = &g_array_index(cuts, double, index);
    if (attribute->type == ADIT_DATE)
        return adit_date_shown(floor(*cut));
    const double gap = fmin(*cut - (index > 0 ? cut[-1] : extent->minimum),
                            (index + 1 < cuts->len ? cut[1] : extent->maximum) - *cut);
    const double slack = fmin(fmin(gap / 2000, fabs(*cut) / 5000), 0.05);
    return adit_number_exact(adit_round_within(*cut, slack));
}

static AditLabels *name_bins(const AditAttribute *attribute, const AditStatistics *extent,
                             const GArray *cuts)
{
    AditLabels *labels = adit_labels_new();
    AditNumberText lower = {0};
    for (guint bin = 0; bin <= cuts->len; bin++) {
        const AditNumberText upper =
            bin < cuts->len ? name_cut(attribute, extent, cuts, bin) : lower;
        g_autofree char *name = cuts->len == 0    ? g_strdup("all")
                                : bin == 0        ? g_strconcat("≤ ", upper.text, NULL)
                                : bin < cuts->len ? g_strconcat(lower.text, " – ", upper.text, NULL)
                                                  : g_strconcat("> ", lower.text, NULL);
        adit_labels_add_distinct(labels, name);
        lower = upper;
    }
    return labels;
}

static GArray *find_cuts(const AditSettings *settings, const AditClassTotals *totals, guint column,
                         const AditStatistics *extent, const AditJob *job, GError **error)
{
    const Method method = adit_settings_choice(settings, "method");
    const guint bins = adit_settings_integer(settings, "bins");
    if (method == EQUAL_WIDTH)
        return adit_equal_width_cuts(extent->minimum, extent->maximum, bins);
    gsize count;
    g_autofree AditValueGroup *groups = adit_sort_column(totals, column, &count, error);
    if (!groups)
        return NULL;
    return method == MDL
               ? adit_mdl_cuts(groups, count, totals->class_count,
                               adit_settings_boolean(settings, "short-code") ? ADIT_CUT_AMONG_VALUES
                                                                             : ADIT_CUT_AMONG_ROWS,
                               job, error)
               : adit_equal_frequency_cuts(groups, count, bins);
}

/* Thousands of word counts have the same few ranges, so columns with the same cuts share labels. */
typedef struct {
    AditClassTotals *totals;
    GHashTable *labels; /* by the GBytes of the cuts, the extent and the type */
    GMutex *lock;
} Binning;

static AditLabels *shared_bin_names(const Binning *binning, const AditAttribute *attribute,
                                    const AditStatistics *extent, const GArray *cuts)
{
    const double rest[] = {extent->minimum, extent->maximum, attribute->type};
    GByteArray *bytes = g_byte_array_append(g_byte_array_new(), (const guint8 *)rest, sizeof rest);
    g_autoptr(GBytes) key = g_byte_array_free_to_bytes(
        g_byte_array_append(bytes, (const guint8 *)cuts->data, cuts->len * sizeof(double)));
    g_mutex_lock(binning->lock);
    AditLabels *labels = adit_labels_ref(g_hash_table_lookup(binning->labels, key));
    g_mutex_unlock(binning->lock);
    if (labels)
        return labels;
    labels = name_bins(attribute, extent, cuts);
    g_mutex_lock(binning->lock);
    g_hash_table_replace(binning->labels, g_bytes_ref(key), adit_labels_ref(labels));
    g_mutex_unlock(binning->lock);
    return labels;
}

static gboolean learn(const AditModel *model, gconstpointer shared, AditColumnRule *rule,
                      const AditJob *job, GError **error)
{
    const Binning *binning = shared;
    g_autofree AditStatistics *extent =
        adit_statistics_new(model->training, &rule->source, 1, job, error);
    g_autoptr(GArray) cuts =
        extent ? find_cuts(model->settings, binning->totals, rule->source, extent, job, error)
               : NULL;
    if (!cuts)
        return FALSE;
    const AditAttribute *source = model->training->attributes[rule->source];
    g_autoptr(AditLabels) labels = shared_bin_names(binning, source, extent, cuts);
    adit_rule_set_type(rule, source, ADIT_NOMINAL, labels);
    adit_rule_set_numbers(rule, (const double *)cuts->data, cuts->len);
    rule->map = put_in_bins;
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditClassTotals) totals =
        adit_class_totals_new(table, adit_settings_choice(settings, "method") == MDL, error);
    if (!totals)
        return NULL;
    g_autoptr(GHashTable) labels =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)adit_labels_unref);
    g_auto(GMutex) lock;
    g_mutex_init(&lock);
    return adit_column_filter_fit(settings, table, learn, &(Binning){totals, labels, &lock}, job,
                                  error);
}

static AditObstacle *obstacle(const AditSettings *settings, const AditTable *table)
{
    return adit_settings_choice(settings, "method") == MDL
               ? adit_nominal_class_obstacle(settings, table)
               : NULL;
}

AditModel *adit_discretize_mdl(const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditSettings) settings = adit_settings_new(&adit_discretize_scheme);
    adit_settings_set(settings, "method", "mdl", NULL);
    AditJob quiet = *job;
    quiet.silent = TRUE;
    return adit_fit(settings, table, &quiet, error);
}

const double *adit_discretize_cuts(const AditModel *model, guint column, gsize *count)
{
    const AditColumnRule *rule = adit_column_filter_rule(model, column);
    *count = rule->count;
    return rule->numbers;
}

static const AditChoice methods[] = {
    {"equal-width", N_("Equal width")},
    {"equal-frequency", N_("Equal frequency")},
    {"mdl", N_("By the class (MDL)")},
    {0},
};

static const AditOption options[] = {
    {"method", N_("Method"), N_("Where the cuts between bins go"), ADIT_OPTION_CHOICE,
     "equal-width", .choices = methods},
    {"bins", N_("Bins"), N_("Tied values may leave fewer"), ADIT_OPTION_INTEGER, "10", 1, 10000,
     .only_when = "method=equal-width|equal-frequency"},
    ADIT_ATTRIBUTES_OPTION(N_("All numeric inputs"), ADIT_NUMERIC_TYPES),
    {"short-code", N_("Cheaper cuts"),
     N_("Charges for a choice among values, not rows, and so cuts more"), ADIT_OPTION_BOOLEAN,
     "false", .only_when = "method=mdl", .advanced = TRUE},
    {0},
};

static const AditWekaFlag unsupervised_flags[] = {
    {"-B", "bins="},       {"-F", "method=equal-frequency"},
    {"-M -1.0", ""},       {"-M -1", ""},
    {"-R first-last", ""}, {"-R", "attributes="},
    {"-precision", "="},   {0},
};

static const AditWekaFlag supervised_flags[] = {{"-E", "short-code=true"},
                                                {"-R first-last", ""},
                                                {"-R", "attributes="},
                                                {"-precision", "="},
                                                {0}};

const AditScheme adit_discretize_scheme = {
    .id = "discretize",
    .kind = ADIT_FILTER,
    .title = N_("Discretize"),
    .family = ADIT_VALUES_FAMILY,
    .help = N_("Cuts numbers into ranges, which become the labels of a nominal attribute."),
    .citation = "Fayyad and Irani 1993",
    .traits = ADIT_LEARNS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.filters.unsupervised.attribute.Discretize", NULL, unsupervised_flags},
            {"weka.filters.supervised.attribute.Discretize", "method=mdl", supervised_flags},
            {0}},
    .obstacle = obstacle,
    .fit = fit,
};
