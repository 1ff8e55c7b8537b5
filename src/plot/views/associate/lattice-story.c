#include "plot/views/associate/lattice-story.h"

#include <string.h>

static const char LETTERS[ADIT_LATTICE_MAX_ITEMS + 1] =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

typedef struct {
    const AditRuleModel *model;
    const AditLattice *lattice;
    GArray *story;
} Teller;

AditSetCode adit_set_code(guint64 set)
{
    AditSetCode code = {0};
    for (char *letter = code.text; set; set &= set - 1)
        *letter++ = LETTERS[__builtin_ctzll(set)];
    return code;
}

guint64 adit_lattice_choose(const AditLattice *lattice, AditLevelStage stage, const char *code)
{
    guint64 set = 0;
    for (; *code && strchr(LETTERS, *code); code++)
        set |= 1ULL << (strchr(LETTERS, *code) - LETTERS);
    if (adit_lattice_find(lattice, set) >= 0)
        return set;
    /* Once the search has ended, a set of three has few enough rules to read. */
    const int longest = stage == ADIT_SEARCH_ENDED ? 3 : ADIT_LATTICE_MAX_ITEMS;
    const AditCandidateFate telling = stage == ADIT_LEVEL_JOINED   ? ADIT_CANDIDATE_WAITING
                                      : stage == ADIT_LEVEL_PRUNED ? ADIT_CANDIDATE_PRUNED
                                                                   : ADIT_CANDIDATE_FREQUENT;
    const AditCandidate *best = adit_lattice_get(lattice, 0);
    for (guint i = 1; i < lattice->candidates->len; i++) {
        const AditCandidate *candidate = adit_lattice_get(lattice, i);
        const int size = __builtin_popcountll(candidate->set);
        if (size <= longest && (candidate->fate == telling || stage != ADIT_SEARCH_ENDED) &&
            (size > __builtin_popcountll(best->set) ||
             (candidate->fate == telling &&
              (best->fate != telling || candidate->count > best->count))))
            best = candidate;
    }
    return best->set;
}

static const char *name_of(const Teller *self, guint64 single)
{
    return adit_item_name(self->model->items, self->lattice->items[__builtin_ctzll(single)]);
}

static guint32 count_of(const Teller *self, guint64 set)
{
    return adit_lattice_get(self->lattice, adit_lattice_find(self->lattice, set))->count;
}

static char *tell_origin(guint64 set)
{
    const guint64 last = adit_set_last(set);
    return g_strdup_printf(_("Joined from %s and %s."), adit_set_code(set ^ last).text,
                           adit_set_code(set ^ adit_set_last(set ^ last)).text);
}

static char *tell_fate(const Teller *self, const AditCandidate *candidate)
{
    if (candidate->fate == ADIT_CANDIDATE_WAITING)
        return g_strdup(self->model->stage == ADIT_LEVEL_JOINED
                            ? _("Not yet checked or counted.")
                            : _("All its subsets are frequent, so it will be counted."));
    const AditNumberText count = adit_count_shown(candidate->count);
    const AditNumberText needed = adit_count_shown(self->model->filter.min_count);
    if (candidate->fate != ADIT_CANDIDATE_PRUNED)
        return g_strdup_printf(candidate->fate == ADIT_CANDIDATE_FREQUENT
                                   ? _("Frequent: its count of %s reaches %s.")
                                   : _("Fell short: its count of %s is below %s."),
                               count.text, needed.text);
    g_autoptr(GString) subsets = g_string_new(NULL);
    for (guint64 rest = candidate->missing; rest; rest &= rest - 1)
        g_string_append_printf(subsets, "%s%s", subsets->len ? ", " : "",
                               adit_set_code(candidate->set ^ (rest & -rest)).text);
    return g_strdup_printf(adit_plural("Pruned without counting: %s is not frequent.",
                                       "Pruned without counting: %s are not frequent.",
                                       __builtin_popcountll(candidate->missing)),
                           subsets->str);
}

static void add_line(const Teller *self, AditStoryLine line)
{
    g_array_append_val(self->story, line);
}

static gint compare_premises(gconstpointer first, gconstpointer second, gpointer self)
{
    const guint64 a = *(const guint64 *)first, b = *(const guint64 *)second;
    const gint64 difference = (gint64)count_of(self, a) - count_of(self, b);
    return difference ? (difference > 0) - (difference < 0)
                      : __builtin_popcountll(b) - __builtin_popcountll(a);
}

static void tell_rules(Teller *self, const AditCandidate *candidate)
{
    const AditSettings *settings = self->model->model.settings;
    const guint64 set = candidate->set;
    const double least = adit_settings_option(settings, "min-confidence")
                             ? adit_settings_real(settings, "min-confidence")
                             : 0;
    g_autoptr(GArray) premises = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (guint64 premise = (set - 1) & set; premise; premise = (premise - 1) & set)
        g_array_prepend_val(premises, premise);
    g_array_sort_with_data(premises, compare_premises, self);
    add_line(self, (AditStoryLine){
                       g_strdup(_("Its rules")), g_strdup(_("Confidence")), {.bold = TRUE}, 10});
    for (guint i = 0; i < premises->len; i++) {
        const guint64 premise = g_array_index(premises, guint64, i);
        const guint32 covered = count_of(self, premise);
        const double confidence = (double)candidate->count / covered;
        add_line(self, (AditStoryLine){g_strdup_printf("%s → %s", adit_set_code(premise).text,
                                                       adit_set_code(set ^ premise).text),
                                       g_strdup_printf("%u/%u = %s", candidate->count, covered,
                                                       adit_share_shown(confidence).text),
                                       {confidence >= least ? ADIT_INK : ADIT_MUTED, 0.92},
                                       1});
    }
    if (least > 0)
        add_line(self, (AditStoryLine){g_strdup_printf(_("Faint rules are below %s."),
                                                       adit_share_shown(least).text),
                                       NULL,
                                       {ADIT_MUTED, 0.92, .lines = 2},
                                       6});
}

static void tell_story(Teller *self, guint64 set)
{
    const AditCandidate *candidate =
        adit_lattice_get(self->lattice, adit_lattice_find(self->lattice, set));
    const gboolean joined = __builtin_popcountll(set) > 1;
    add_line(self, (AditStoryLine){
                       g_strdup(adit_set_code(set).text), NULL, {.size = 1.15, .bold = TRUE}});
    for (guint64 rest = set; rest; rest &= rest - 1)
        add_line(self, (AditStoryLine){g_strdup_printf("%s: %s", adit_set_code(rest & -rest).text,
                                                       name_of(self, rest)),
                                       NULL,
                                       {.size = 0.92, .lines = 3},
                                       1});
    if (joined)
        add_line(self, (AditStoryLine){tell_origin(set), NULL, {.lines = 3}, 10});
    add_line(self,
             (AditStoryLine){tell_fate(self, candidate), NULL, {.lines = 6}, joined ? 2 : 10});
    if (joined && candidate->fate == ADIT_CANDIDATE_FREQUENT)
        tell_rules(self, candidate);
}

static void clear_line(AditStoryLine *line)
{
    g_free(line->text);
    g_free(line->figures);
}

GArray *adit_lattice_story(const AditRuleModel *model, const AditLattice *lattice, guint64 set)
{
    Teller teller = {model, lattice, g_array_new(FALSE, FALSE, sizeof(AditStoryLine))};
    g_array_set_clear_func(teller.story, (GDestroyNotify)clear_line);
    tell_story(&teller, set);
    return teller.story;
}

char *adit_lattice_details(const AditRuleModel *model, const AditLattice *lattice,
                           const AditCandidate *candidate, guint item)
{
    const Teller teller = {model, lattice};
    const guint64 set = candidate->set;
    g_autoptr(GString) names = g_string_new(set ? NULL : adit_item_name(model->items, item));
    for (guint64 rest = set; rest; rest &= rest - 1)
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name_of(&teller, rest));
    g_autofree char *origin = __builtin_popcountll(set) > 1 ? tell_origin(set) : NULL;
    g_autofree char *fate = tell_fate(&teller, candidate);
    return g_strjoin("\n", names->str, fate, origin, NULL);
}
