#include "engine/associate/clauses.h"
#include "engine/associate/rule-state.h"

/* In the order of Weka's -G, so that each side is a bit. */
static const AditChoice negations[] = {
    {"none", N_("Nowhere")},
    {"premise", N_("In the premise")},
    {"consequence", N_("In the consequence")},
    {"both", N_("On both sides")},
    {0},
};

static AditRuleModel *new_model(const AditSettings *settings, const AditItems *items)
{
    AditRuleModel *model = adit_rule_model_new(NULL, settings, items);
    model->disjunctive = TRUE;
    model->score_field = (AditField){"confirmation", N_("Confirmation")};
    return model;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const guint negation = adit_settings_choice(settings, "negation");
    const gboolean class_rules = adit_settings_boolean(settings, "class-rules");
    const gboolean horn = adit_settings_boolean(settings, "horn");
    const AditClauseCriteria criteria = {
        .values = adit_settings_integer(settings, "values"),
        .max_literals = adit_settings_integer(settings, "max-length"),
        .min_confirmation = adit_settings_real(settings, "min-confirmation"),
        .min_frequency = adit_settings_real(settings, "min-frequency"),
        .max_noise = adit_settings_real(settings, "max-noise"),
        .negated_body = negation & 1,
        .negated_head = negation >> 1,
        .class_rules = class_rules,
        .one_head = class_rules || horn,
        .repeat_attributes = adit_settings_boolean(settings, "repeat-attributes"),
        .keep_rearranged = adit_settings_boolean(settings, "keep-rearranged"),
        .keep_subsumed = adit_settings_boolean(settings, "keep-subsumed"),
    };
    g_autoptr(AditItems) items = adit_items_new(settings, table, job, error);
    if (!items)
        return NULL;
    g_autoptr(AditRuleModel) model = new_model(settings, items);
    if (!adit_find_clauses(model, &criteria, job, error) ||
        !adit_rule_model_tabulate(model, job, error))
        return NULL;
    return &g_steal_pointer(&model)->model;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditItems) items = adit_items_restore(settings, table, state, job, error);
    g_autoptr(AditRuleModel) model = items ? new_model(settings, items) : NULL;
    return model && adit_rule_model_restore(model, state, job, error)
               ? &g_steal_pointer(&model)->model
               : NULL;
}

static const AditOption options[] = {
    {"values", N_("Best values"), N_("Rules that are confirmed equally count as one"),
     ADIT_OPTION_INTEGER, "10", 1, 10000},
    {"max-length", N_("Maximum length"), N_("The most literals in a rule"), ADIT_OPTION_INTEGER,
     "4", 2, ADIT_MAX_LITERALS},
    {"negation", N_("Negation"), N_("Where an item may be denied"), ADIT_OPTION_CHOICE, "none",
     .choices = negations},
    {"horn", N_("One conclusion"), N_("Horn clauses: no “or” in the consequence"),
     ADIT_OPTION_BOOLEAN, "false"},
    ADIT_ITEM_OPTIONS,
    {"min-confirmation", N_("Confirmation"), N_("The least that a rule must have"),
     ADIT_OPTION_REAL, "0", 0, 1, 0.05, .advanced = TRUE},
    {"min-frequency", N_("Least frequency"),
     N_("The share of rows that meet the premise, and that fail the consequence"), ADIT_OPTION_REAL,
     "0", 0, 1, 0.01, .advanced = TRUE},
    {"max-noise", N_("Most exceptions"), N_("As a share of all rows"), ADIT_OPTION_REAL, "1", 0, 1,
     0.01, .advanced = TRUE},
    {"repeat-attributes", N_("Repeat attributes"), N_("Several values of one on the same side"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {"keep-rearranged", N_("Keep rearranged rules"), N_("Every way to write the same clause"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {"keep-subsumed", N_("Keep subsumed rules"), N_("Those that a shorter rule does as well as"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-K", "values="},
    {"-L", "max-length="},
    {"-C", "min-confirmation="},
    {"-F", "min-frequency="},
    {"-N", "max-noise="},
    {"-G 0", "negation=none"},
    {"-G 1", "negation=premise"},
    {"-G 2", "negation=consequence"},
    {"-G 3", "negation=both"},
    {"-S", "class-rules=true"},
    {"-H", "horn=true"},
    {"-R", "repeat-attributes=true"},
    {"-E", "keep-rearranged=true"},
    {"-M", "keep-rearranged=true"},
    {"-T", "keep-subsumed=true"},
    {"-c 0", ""},
    {"-c last", ""},
    {"-I 0", ""},
    {"-P", "="},
    {0},
};

const AditScheme adit_tertius_scheme = {
    .id = "tertius",
    .kind = ADIT_ASSOCIATE,
    .title = N_("Tertius"),
    .family = N_("Association rules"),
    .help = N_("Finds rules with far fewer exceptions than chance would give, which may conclude "
               "one of several things."),
    .citation = "Flach and Lachiche 2001",
    .traits = ADIT_TAKES_NOMINAL,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.associations.Tertius", "absent=keep", weka_flags}, {0}},
    .obstacle = adit_items_obstacle,
    .fit = fit,
    .restore = restore,
};
