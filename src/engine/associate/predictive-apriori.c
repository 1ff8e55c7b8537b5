#include "engine/associate/accuracy.h"
#include "engine/associate/rule-state.h"

#include <math.h>

enum {
    MOST_SETS = 4000000,
};

static const double SUPPORT_STEP = 0.75;

/* No rule with fewer than @count rows can beat a flawless one with one row less. */
static gboolean is_settled(const AditSearch *search, guint32 count)
{
    const AditDerivation *found = search->derivation;
    return count == 1 ||
           (found->count == search->criteria.best &&
            found->rules[found->count - 1].score >=
                adit_accuracy_expected(search->criteria.accuracy, count - 1, count - 1));
}

static gboolean descend(AditSearch *search, const AditJob *job, GError **error)
{
    const gsize rows = search->items->table->rows;
    const AditJob aside = adit_job_aside(job);
    for (guint32 count = rows;; count = (guint32)MAX(count * SUPPORT_STEP, 1)) {
        g_autoptr(GError) failure = NULL;
        if (adit_search_at(search, count, &aside, &failure)) {
            if (is_settled(search, count))
                return TRUE;
            adit_job_set_progress(job, 1 - log(count) / log(rows));
            continue;
        }
        if (failure) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return search->derivation && adit_job_keep_partial(job, error);
        }
        if (!search->derivation) {
            adit_search_advise(search, count, job, error);
            return FALSE;
        }
        adit_job_warn(job,
                      _("Rules with fewer than %s rows were not searched, as that takes over %s "
                        "item sets; a maximum length would let the search go further"),
                      adit_count_shown(search->criteria.sets.min_count).text,
                      adit_count_shown(search->set_limit).text);
        return TRUE;
    }
}

/* A rule is redundant if one as accurate assumes no more and concludes no less. One that concludes
 * more is as accurate only if it holds in the same rows, so closed sets give all the others. */
static AditRuleModel *new_model(const AditSettings *settings, const AditItems *items)
{
    AditRuleModel *model = adit_rule_model_new(NULL, settings, items);
    model->filter.max_size = adit_settings_is_auto(settings, "max-length")
                                 ? G_MAXINT
                                 : adit_settings_integer(settings, "max-length");
    model->filter.kind =
        adit_settings_boolean(settings, "class-rules") ? ADIT_SETS_FREQUENT : ADIT_SETS_CLOSED;
    model->score_field = (AditField){"accuracy", N_("Accuracy")};
    return model;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gboolean class_rules = adit_settings_boolean(settings, "class-rules");
    g_autoptr(AditItems) items = adit_items_new(settings, table, job, error);
    g_autoptr(AditAccuracy) accuracy =
        items ? adit_accuracy_new(items, class_rules, adit_settings_seed(settings, job), job, error)
              : NULL;
    if (!accuracy)
        return NULL;
    g_autoptr(AditRuleModel) model = new_model(settings, items);
    const AditRuleCriteria criteria = {
        .sets = model->filter,
        .min_leverage = -1,
        .significance = 1,
        .ranking = ADIT_BY_ACCURACY,
        .accuracy = accuracy,
        .class_rules = class_rules,
        .hide_redundant = TRUE,
        .best = adit_settings_integer(settings, "rules"),
    };
    g_auto(AditSearch) search = adit_search_for(items, &criteria, 1, job);
    search.set_limit = MIN(search.set_limit, MOST_SETS);
    if (!descend(&search, job, error) || !adit_rule_model_adopt(model, &search, job, error))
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
    {"rules", N_("Rules"), N_("The most accurate so many"), ADIT_OPTION_INTEGER, "100", 1, 1e6},
    {"max-length", N_("Maximum length"), N_("The most items in a rule"), ADIT_OPTION_INTEGER,
     "auto", 2, 1000, .automatic = N_("Any")},
    ADIT_ITEM_OPTIONS,
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-N", "rules="}, {"-A", "class-rules=true"}, {"-c -1", ""}, {"-c last", ""}, {0},
};

const AditScheme adit_predictive_apriori_scheme = {
    .id = "predictive-apriori",
    .kind = ADIT_ASSOCIATE,
    .title = N_("Predictive Apriori"),
    .family = N_("Association rules"),
    .help = N_("Weighs support against confidence, to find the rules most likely to hold on new "
               "rows."),
    .citation = "Scheffer 2001",
    .traits = ADIT_TAKES_NOMINAL,
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.associations.PredictiveApriori", "absent=keep", weka_flags},
                                {0}},
    .obstacle = adit_items_obstacle,
    .fit = fit,
    .restore = restore,
};
