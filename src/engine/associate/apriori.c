#include "engine/associate/apriori.h"

#include "engine/associate/levels.h"
#include "engine/associate/rule-state.h"
#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_RULES = 10,
    MOST_REQUIREMENTS = 64,
    MOST_LISTED_SETS = 5000000,
};

/* Below the last step, the support falls by this factor. */
static const double FINE_STEP = 0.7;

static gboolean is_given(const AditSettings *settings, const char *id)
{
    return !adit_settings_is_auto(settings, id);
}

static double real_or(const AditSettings *settings, const char *id, double fallback)
{
    return is_given(settings, id) ? adit_settings_real(settings, id) : fallback;
}

static guint32 count_for(const AditSettings *settings, double share, gsize rows)
{
    if (adit_settings_boolean(settings, "round-support") &&
        !adit_settings_boolean(settings, "class-rules"))
        return (guint32)MAX(floor(share * rows + 0.5), 1);
    return adit_count_for_share(share, rows);
}

/* The count that meets both forms of the support, or 0 if neither is given. */
static guint32 given_count(const AditSettings *settings, gsize rows)
{
    const guint32 count = (guint32)real_or(settings, "min-support-count", 0);
    return is_given(settings, "min-support")
               ? MAX(count, count_for(settings, adit_settings_real(settings, "min-support"), rows))
               : count;
}

/* A rule that rests on one row says nothing, so by itself the search goes no lower than two. */
static guint32 lowest_count(const AditSettings *settings, gsize rows)
{
    const double lowest = real_or(settings, "lowest-support", 2);
    return lowest > 1 ? (guint32)MIN(ceil(lowest), rows) : count_for(settings, lowest, rows);
}

static gboolean read_requirements(AditRuleModel *model, AditSetFilter *filter, GError **error)
{
    g_auto(GStrv) entries = adit_list_split(adit_settings_text(model->model.settings, "require"));
    if (g_strv_length(entries) > MOST_REQUIREMENTS)
        return adit_fail(error, ADIT_ERROR_USAGE, _("At most %d items can be required"),
                         MOST_REQUIREMENTS);
    if (!entries[0])
        return TRUE;
    filter->requirements = model->requirements = adit_new(guint64, model->items->count, error);
    for (guint i = 0; entries[i]; i++) {
        g_autoptr(GArray) named =
            model->requirements ? adit_items_named(model->items, entries[i], error) : NULL;
        if (!named)
            return FALSE;
        for (guint j = 0; j < named->len; j++)
            model->requirements[g_array_index(named, guint, j)] |= 1ULL << i;
        filter->required |= 1ULL << i;
    }
    return TRUE;
}

static AditRuleCriteria read_criteria(const AditSettings *settings)
{
    return (AditRuleCriteria){
        .sets = {.max_size = (guint)real_or(settings, "max-length", G_MAXINT),
                 .kind = adit_settings_choice(settings, "itemsets")},
        .min_confidence = adit_settings_real(settings, "min-confidence"),
        .min_lift = adit_settings_real(settings, "min-lift"),
        .min_leverage = real_or(settings, "min-leverage", -1),
        .min_conviction = adit_settings_real(settings, "min-conviction"),
        .significance = real_or(settings, "significance", 1),
        .ranking = adit_settings_choice(settings, "rank"),
        .smooth_conviction = adit_settings_boolean(settings, "smooth-conviction"),
        .class_rules = adit_settings_boolean(settings, "class-rules"),
        .hide_redundant = adit_settings_boolean(settings, "hide-redundant"),
        .best = (gsize)real_or(settings, "rules", 0),
    };
}

static gboolean search_or_advise(AditSearch *search, guint32 count, const AditJob *job,
                                 GError **error)
{
    GError *failure = NULL;
    if (adit_search_at(search, count, job, &failure))
        return TRUE;
    if (failure)
        g_propagate_error(error, failure);
    else
        adit_search_advise(search, count, job, error);
    return FALSE;
}

/* Lowers the support until there are enough rules. Past a limit, or on Stop, the rules of the level
 * before are kept. */
static gboolean descend(AditSearch *search, const AditSettings *settings, const AditJob *job,
                        GError **error)
{
    const gsize rows = search->items->table->rows;
    const gsize wanted = (gsize)real_or(settings, "rules", USUAL_RULES);
    const double step = adit_settings_real(settings, "support-step");
    search->criteria.best = adit_settings_boolean(settings, "keep-level") ? 0 : wanted;
    double share = 1;
    for (guint level = 1, count = G_MAXUINT; count > search->lowest_count; level++) {
        const double stepped = round((1 - level * step) * 1e9) / 1e9;
        const AditJob part = adit_job_part(job, 1 - pow(0.95, level - 1), 1 - pow(0.95, level));
        share = stepped > 0 ? stepped : share * FINE_STEP;
        const guint32 next = MAX(count_for(settings, share, rows), search->lowest_count);
        if (next == count)
            continue;
        count = next;
        g_autoptr(GError) failure = NULL;
        if (adit_search_at(search, count, &part, &failure)) {
            if (search->derivation->count >= wanted)
                break;
            continue;
        }
        const gboolean has_rules = search->derivation && search->derivation->count > 0;
        if (failure) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return has_rules && adit_job_keep_partial(job, error);
        }
        if (has_rules)
            adit_job_warn(job, _("There are fewer rules than asked for: a lower support would pass "
                                 "the limit on item sets or rules"));
        else
            adit_search_advise(search, count, job, error);
        return has_rules;
    }
    return TRUE;
}

static void explain_no_rules(const AditRuleModel *model, const AditJob *job)
{
    if (model->count > 0 || model->filter.max_size < 2)
        return;
    if (model->filter.kind == ADIT_SETS_FREQUENT && !model->requirements &&
        model->sets_by_size[1] == 0)
        adit_job_warn(job, _("No two items occur together often enough; lower the support"));
    else
        adit_job_warn(job, _("No rule meets the thresholds; lower the confidence or the support"));
}

static gboolean list_if_asked(AditRuleModel *model, const AditJob *job, GError **error)
{
    if (!adit_settings_boolean(model->model.settings, "list-itemsets"))
        return TRUE;
    model->set_table = adit_rule_model_list_sets(model, 0, MOST_LISTED_SETS, job, error);
    if (model->set_table && model->set_table->rows == MOST_LISTED_SETS)
        adit_job_warn(job, _("Only the first %s item sets are listed"),
                      adit_count_shown(MOST_LISTED_SETS).text);
    return model->set_table != NULL;
}

static AditModel *finish(AditRuleModel *model, const AditJob *job)
{
    explain_no_rules(model, job);
    adit_levels_offer(model, job->steps);
    return &model->model;
}

static AditModel *adjust(const AditModel *model, const AditSettings *settings, const AditJob *job,
                         GError **error);

static const AditModelClass model_class = {
    sizeof(AditRuleModel), adit_rule_model_clear,        .describe = adit_levels_describe,
    .adjust = adjust,      .rewind = adit_levels_rewind, .store = adit_rule_model_store};

/* @known, which may be NULL, are sets that were mined from the same items. */
static AditModel *find_rules(const AditSettings *settings, const AditItems *items,
                             const AditItemsets *known, const AditJob *job, GError **error)
{
    const gsize rows = items->table->rows;
    const guint32 count = given_count(settings, rows);
    const AditJob searching = adit_job_part(job, 0, 0.85);
    g_autoptr(AditRuleModel) model = adit_rule_model_new(&model_class, settings, items);
    AditRuleCriteria criteria = read_criteria(settings);
    if (!read_requirements(model, &criteria.sets, error))
        return NULL;
    g_auto(AditSearch) search =
        adit_search_for(items, &criteria, count ? count : lowest_count(settings, rows), job);
    search.sets = known ? adit_itemsets_ref(known) : NULL;
    if (!(count ? search_or_advise(&search, count, &searching, error)
                : descend(&search, settings, job, error)) ||
        !adit_rule_model_adopt(model, &search, job, error))
        return NULL;
    if (!list_if_asked(model, job, error))
        return NULL;
    return finish(g_steal_pointer(&model), job);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditItems) items = adit_items_new(settings, table, job, error);
    return items ? find_rules(settings, items, NULL, job, error) : NULL;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditItems) items = adit_items_restore(settings, table, state, job, error);
    if (!items)
        return NULL;
    g_autoptr(AditRuleModel) model = adit_rule_model_new(&model_class, settings, items);
    const AditRuleCriteria criteria = read_criteria(settings);
    model->filter = criteria.sets;
    model->smooth_conviction = criteria.smooth_conviction;
    if (!read_requirements(model, &model->filter, error) ||
        !adit_rule_model_restore(model, state, job, error) || !list_if_asked(model, job, error))
        return NULL;
    return &g_steal_pointer(&model)->model;
}

static gboolean is_threshold(const AditOption *option)
{
    static const char *const ids[] = {"min-support", "min-support-count", "min-confidence",
                                      "min-lift", NULL};
    return g_strv_contains(ids, option->id);
}

gboolean adit_apriori_is_raised(const AditRuleModel *model, const AditSettings *settings)
{
    const AditSettings *former = model->model.settings;
    if (settings->scheme != &adit_apriori_scheme || former->scheme != settings->scheme)
        return FALSE;
    for (const AditOption *option = settings->options; option->id; option++)
        if (!is_threshold(option) &&
            !adit_settings_is(settings, option->id, adit_settings_text(former, option->id)))
            return FALSE;
    const AditRuleCriteria old = read_criteria(former), new = read_criteria(settings);
    return given_count(settings, model->items->table->rows) >= model->filter.min_count &&
           new.min_confidence >= old.min_confidence &&new.min_lift >= old.min_lift;
}

/* Whether the model has every rule that higher thresholds could give. Raising the support makes
 * other sets maximal. */
static gboolean is_complete(const AditRuleModel *model)
{
    const AditSettings *settings = model->model.settings;
    return given_count(settings, model->items->table->rows) > 0 && !is_given(settings, "rules") &&
           model->filter.kind != ADIT_SETS_MAXIMAL && model->sets && !model->set_table;
}

static AditModel *adjust(const AditModel *model, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditRuleModel *self = (const AditRuleModel *)model;
    if (adit_apriori_is_raised(self, settings) && is_complete(self)) {
        AditRuleCriteria criteria = read_criteria(settings);
        criteria.sets.min_count = given_count(settings, self->items->table->rows);
        AditRuleModel *narrow = adit_rule_model_narrow(self, settings, &criteria, job, error);
        return narrow ? finish(narrow, job) : NULL;
    }
    const char *const item_options[] = {"class-rules", "exclude", "absent"};
    for (gsize i = 0; i < G_N_ELEMENTS(item_options); i++)
        if (!adit_settings_is(settings, item_options[i],
                              adit_settings_text(model->settings, item_options[i])))
            return NULL;
    return find_rules(settings, self->items, self->sets, job, error);
}

static const AditChoice rankings[] = {
    {"confidence", N_("Confidence")},
    {"lift", N_("Lift")},
    {"leverage", N_("Leverage")},
    {"conviction", N_("Conviction")},
    {0},
};

static const AditChoice set_kinds[] = {
    {"frequent", N_("All frequent")},
    {"closed", N_("Closed")},
    {"maximal", N_("Maximal")},
    {0},
};

static const AditOption options[] = {
    {"min-support", N_("Support as a share"), N_("Of all rows; automatic lowers it as needed"),
     ADIT_OPTION_REAL, "auto", 0, 1, 0.01, .automatic = N_("Automatic")},
    {"min-support-count", N_("Support in rows"), N_("The fewest rows that a rule must hold in"),
     ADIT_OPTION_INTEGER, "auto", 1, G_MAXINT32, .automatic = N_("Automatic")},
    {"min-confidence", N_("Confidence"), N_("How often a rule must be right"), ADIT_OPTION_REAL,
     "0.9", 0, 1, 0.05},
    {"min-lift", N_("Lift"), N_("How many times better than chance"), ADIT_OPTION_REAL, "0", 0, 1e9,
     0.1},
    {"rules", N_("Rules"), N_("Automatic: 10, or all at a given support"), ADIT_OPTION_INTEGER,
     "auto", 1, ADIT_MAX_RULES, .automatic = N_("Automatic")},
    {"rank", N_("Rank by"), N_("Which rules count as best"), ADIT_OPTION_CHOICE, "confidence",
     .choices = rankings},
    {"hide-redundant", N_("Hide redundant rules"), N_("Those that a shorter premise makes as well"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {"max-length", N_("Maximum length"), N_("The most items in a rule"), ADIT_OPTION_INTEGER,
     "auto", 1, 1000, .automatic = N_("Any"), .advanced = TRUE},
    {"itemsets", N_("Item sets"), N_("Which sets are counted and give rules"), ADIT_OPTION_CHOICE,
     "frequent", .choices = set_kinds, .advanced = TRUE},
    {"require", N_("Must contain"), N_("Items or attributes, parted by commas"), ADIT_OPTION_TEXT,
     .advanced = TRUE},
    ADIT_ITEM_OPTIONS,
    {"min-leverage", N_("Leverage"), N_("The share of rows beyond what chance would give"),
     ADIT_OPTION_REAL, "auto", -1, 1, 0.01, .automatic = N_("Any"), .advanced = TRUE},
    {"min-conviction", N_("Conviction"), N_("How many times fewer exceptions than by chance"),
     ADIT_OPTION_REAL, "0", 0, 1e9, 0.1, .advanced = TRUE},
    {"significance", N_("Significance"), N_("The largest p-value of a chi-squared test"),
     ADIT_OPTION_REAL, "auto", 0, 1, 0.01, .automatic = N_("No test"), .advanced = TRUE},
    {"lowest-support", N_("Lowest support"), N_("Where lowering ends: a share, or above 1 a count"),
     ADIT_OPTION_REAL, "auto", 0, G_MAXINT32, 0.01, .automatic = N_("Two rows"), .advanced = TRUE},
    {"support-step", N_("Support step"), N_("How far the support is lowered at a time"),
     ADIT_OPTION_REAL, "0.05", 0.0001, 1, 0.01, .advanced = TRUE},
    {"list-itemsets", N_("List the item sets"), N_("Adds them to the text and JSON reports"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {"round-support", N_("Round the support"), N_("To the nearest row, as Weka does"),
     ADIT_OPTION_BOOLEAN, "false", .hidden = TRUE},
    {"smooth-conviction", N_("Smooth conviction"), N_("Count one more exception, as Weka does"),
     ADIT_OPTION_BOOLEAN, "false", .hidden = TRUE},
    {"keep-level", N_("Keep the whole level"), N_("All rules at the support that gave enough"),
     ADIT_OPTION_BOOLEAN, "false", .hidden = TRUE},
    {0},
};

#define COMMON_FLAGS                                                                               \
    {"-N", "rules="}, {"-D", "support-step="}, {"-M", "lowest-support="}, {"-U 1", ""},            \
        {"-U 1.0", ""}, {"-T 0", "rank=confidence"}, {"-T 1", "rank=lift"},                        \
        {"-T 2", "rank=leverage"},                                                                 \
    {                                                                                              \
        "-T 3", "rank=conviction"                                                                  \
    }

static const AditWekaFlag apriori_flags[] = {
    COMMON_FLAGS,
    {"-S -1", ""},
    {"-S -1.0", ""},
    {"-S", "significance="},
    {"-I", "list-itemsets=true"},
    {"-A", "class-rules=true"},
    {"-Z", "absent=first"},
    {"-c -1", ""},
    {"-c last", ""},
    {"-R", ""},
    {"-V", ""},
    {0},
};

static const AditWekaFlag growth_flags[] = {
    COMMON_FLAGS, {"-P 2", ""}, {"-I -1", ""}, {"-I", "max-length="}, {"-S", "rules=auto"}, {0},
};

/* -C bounds whichever measure -T names, before or after it. */
static gboolean translate(const AditWekaClass *weka, char **words, AditSettings *settings,
                          GError **error)
{
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    const char *bound = NULL;
    const gboolean all_rules =
        weka->flags == growth_flags && g_strv_contains((const char *const *)words, "-S");
    for (; *words; words++) {
        if (g_str_equal(*words, "-C") && words[1])
            bound = *++words;
        else
            g_ptr_array_add(rest, *words);
    }
    g_ptr_array_add(rest, NULL);
    if (!adit_weka_apply_flags(weka, (char **)rest->pdata, settings, error))
        return FALSE;
    const AditRuleRanking ranking = adit_settings_choice(settings, "rank");
    const char *const usual_bounds[] = {"0.9", "1.1", "0.1", "1.1"};
    g_autofree char *measure = g_strconcat("min-", rankings[ranking].id, NULL);
    const double lowest = adit_settings_real(settings, "lowest-support");
    return adit_settings_set(settings, "min-confidence", "0", error) &&
           adit_settings_set(settings, measure, bound ? bound : usual_bounds[ranking], error) &&
           (!all_rules ||
            (adit_settings_set(settings, "rules", "auto", error) &&
             adit_settings_set_number(settings, lowest > 1 ? "min-support-count" : "min-support",
                                      lowest, error)));
}

const AditScheme adit_apriori_scheme = {
    .id = "apriori",
    .kind = ADIT_ASSOCIATE,
    .title = N_("Apriori"),
    .family = N_("Association rules"),
    .help = N_("Finds the rules that hold in enough rows and are right often enough."),
    .citation = "Agrawal and Srikant 1994; Liu, Hsu and Ma 1998; Zaki 2000",
    .traits = ADIT_TAKES_NOMINAL,
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.associations.Apriori",
             "rules=10 lowest-support=0.1 absent=keep round-support=true smooth-conviction=true",
             apriori_flags, translate},
            {"weka.associations.FPGrowth",
             "rules=10 lowest-support=0.1 absent=first keep-level=true smooth-conviction=true",
             growth_flags, translate},
            {0}},
    .obstacle = adit_items_obstacle,
    .fit = fit,
    .restore = restore,
};
