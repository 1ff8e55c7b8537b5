#include "engine/associate/levels.h"

#include "engine/base/memory.h"
#include "engine/scheme/state.h"

enum {
    STATE_LEVEL,
    STATE_STAGE,
    STATE_LENGTH,
};

static void offer(AditSteps *steps, guint level, AditLevelStage stage, double sets)
{
    static const char *const sentences[] = {
        [ADIT_SEARCH_ENDED] = N_("The search ends, and each frequent set is split into rules."),
        [ADIT_LEVEL_JOINED] = N_("Frequent sets that differ in their last item are joined."),
        [ADIT_LEVEL_PRUNED] = N_("Candidates with a subset that is not frequent are pruned."),
        [ADIT_LEVEL_COUNTED] = N_("One pass over the rows counts the candidates."),
    };
    const double state[STATE_LENGTH] = {[STATE_LEVEL] = level, [STATE_STAGE] = stage};
    adit_steps_offer(steps, sentences[stage], sets, state, STATE_LENGTH);
}

void adit_levels_offer(const AditRuleModel *model, AditSteps *steps)
{
    const guint largest = adit_rule_model_largest_set(model);
    double sets = 0;
    for (guint level = 1; level <= largest; level++) {
        if (level > 1)
            offer(steps, level, ADIT_LEVEL_JOINED, sets);
        /* Both subsets of a pair are the ones that were joined. */
        if (level > 2)
            offer(steps, level, ADIT_LEVEL_PRUNED, sets);
        sets += model->sets_by_size[level - 1];
        offer(steps, level, ADIT_LEVEL_COUNTED, sets);
    }
    offer(steps, largest, ADIT_SEARCH_ENDED, sets);
}

static gboolean keep_rules(AditRuleModel *past, const AditRuleModel *whole, guint longest,
                           GError **error)
{
    past->rules = adit_new(AditRule, whole->count, error);
    for (gsize i = 0; past->rules && i < whole->count; i++) {
        const AditLiteral *literals;
        if (adit_rule_model_side(whole, whole->rules[i].premise, &literals) +
                adit_rule_model_side(whole, whole->rules[i].consequence, &literals) <=
            longest)
            past->rules[past->count++] = whole->rules[i];
    }
    return past->rules != NULL;
}

static gboolean is_sound(const AditStep *step)
{
    if (step->state_length != STATE_LENGTH)
        return FALSE;
    const double level = step->state[STATE_LEVEL], stage = step->state[STATE_STAGE];
    return stage == ADIT_SEARCH_ENDED ||
           (stage >= ADIT_LEVEL_JOINED && stage <= ADIT_LEVEL_COUNTED &&
            level >= (stage == ADIT_LEVEL_COUNTED ? 1 : 2) && level <= ADIT_MAX_SET_SIZE);
}

AditModel *adit_levels_rewind(const AditModel *model, const AditStep *step, const AditJob *job,
                              GError **error)
{
    const AditRuleModel *whole = (const AditRuleModel *)model;
    if (!is_sound(step)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    const AditLevelStage stage = (AditLevelStage)step->state[STATE_STAGE];
    if (stage == ADIT_SEARCH_ENDED)
        return adit_model_ref(model);
    g_autoptr(AditRuleModel) past = adit_rule_model_new_like(whole, model->settings);
    past->stage = stage;
    past->level = (guint)step->state[STATE_LEVEL];
    const guint counted = past->level - (stage != ADIT_LEVEL_COUNTED);
    for (guint i = 0; i < counted; i++)
        past->sets_by_size[i] = whole->sets_by_size[i];
    if (!keep_rules(past, whole, counted, error) || !adit_rule_model_tabulate(past, job, error))
        return NULL;
    return &g_steal_pointer(&past)->model;
}

static char *tell_stage(const AditRuleModel *model)
{
    if (model->stage == ADIT_LEVEL_JOINED)
        return model->level == 2
                   ? g_strdup(_("Size 2: each two frequent items are joined into a candidate."))
                   : g_strdup_printf(_("Size %u: frequent sets that differ only in their last item "
                                       "are joined into candidates."),
                                     model->level);
    if (model->stage == ADIT_LEVEL_PRUNED)
        return g_strdup_printf(
            _("Size %u: a candidate with a subset that is not frequent is pruned, uncounted."),
            model->level);
    const gsize sets = (gsize)model->sets_by_size[model->level - 1];
    return g_strdup_printf(
        adit_plural("Size %u: one pass over the rows counts the candidates, and keeps %s set.",
                    "Size %u: one pass over the rows counts the candidates, and keeps %s sets.",
                    sets),
        model->level, adit_count_shown(sets).text);
}

gboolean adit_levels_describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditRuleModel *self = (const AditRuleModel *)model;
    if (self->stage != ADIT_SEARCH_ENDED) {
        g_autofree char *sentence = tell_stage(self);
        adit_report_add_text(report, "sentence", N_("Step"), sentence);
    }
    return adit_rule_model_describe(model, report, error);
}
