#include "engine/associate/search.h"

#include "engine/associate/miner.h"

#include <math.h>

enum {
    BYTES_PER_SET = 64, /* with room for the level before */
    BYTES_PER_RULE = 400,
    /* Advice aims well below the limits, so that trying it is quick and following it is too. */
    TRIAL_SETS = 1000000,
    TRIAL_RULES = 300000,
};

AditSearch adit_search_for(const AditItems *items, const AditRuleCriteria *criteria,
                           guint32 lowest_count, const AditJob *job)
{
    AditSearch search = {items, *criteria,
                         MIN(ADIT_MAX_ITEMSETS, job->memory_budget / BYTES_PER_SET), lowest_count};
    search.criteria.limit = MIN(ADIT_MAX_RULES, job->memory_budget / BYTES_PER_RULE);
    return search;
}

void adit_search_clear(AditSearch *search)
{
    g_clear_pointer(&search->baskets, adit_baskets_free);
    g_clear_pointer(&search->sets, adit_itemsets_unref);
    g_clear_pointer(&search->derivation, adit_derivation_free);
}

guint32 adit_count_for_share(double share, gsize rows)
{
    /* The product may round either way; the quotient is what a reader would check. */
    guint32 count = (guint32)MAX(floor(share * rows) - 1, 1);
    while ((double)count / rows < share)
        count++;
    return count;
}

/* The layout is made twice at most: for the common items, which is quick, and then for all. */
static AditItemsets *mine(AditSearch *search, const AditSetFilter *filter, const AditJob *job,
                          GError **error)
{
    const AditItemsets *sets = search->sets;
    if (sets && sets->min_count <= filter->min_count && sets->max_size >= filter->max_size)
        return adit_itemsets_ref(sets);
    adit_job_enter_phase(job, "fit");
    if (!search->baskets || search->baskets->min_count > filter->min_count) {
        const guint32 common = adit_common_count(search->items->table->rows);
        g_clear_pointer(&search->baskets, adit_baskets_free);
        search->baskets = adit_baskets_new(
            search->items, MAX(search->lowest_count, filter->min_count >= common ? common : 0), job,
            error);
    }
    return search->baskets ? adit_mine(search->baskets, filter->min_count, filter->max_size,
                                       search->set_limit, job, error)
                           : NULL;
}

gboolean adit_search_at(AditSearch *search, guint32 min_count, const AditJob *job, GError **error)
{
    const AditJob mining = adit_job_part(job, 0, 0.6), deriving = adit_job_part(job, 0.6, 1);
    AditRuleCriteria criteria = search->criteria;
    criteria.sets.min_count = min_count;
    g_autoptr(AditItemsets) sets = mine(search, &criteria.sets, &mining, error);
    search->too_many_rules = sets != NULL;
    adit_job_enter_phase(job, "rules");
    AditDerivation *derivation =
        sets ? adit_derive(search->items, sets, &criteria, &deriving, error) : NULL;
    if (!derivation)
        return FALSE;
    g_clear_pointer(&search->sets, adit_itemsets_unref);
    g_clear_pointer(&search->derivation, adit_derivation_free);
    search->sets = g_steal_pointer(&sets);
    search->derivation = derivation;
    search->criteria = criteria;
    return TRUE;
}

/* Shares of two significant digits, from 100% at step 0 down through 99%, 10%, 9.9% and on. */
static double share_at(guint step)
{
    return (100 - step % 90) / pow(10, 2 + floor(step / 90.0));
}

/* The lowest round support above @min_count that works, or 0. */
static double workable_share(AditSearch *search, guint32 min_count, const AditJob *job,
                             GError **error)
{
    const gsize rows = search->items->table->rows;
    gint works = -1, fails = 0;
    while (adit_count_for_share(share_at(fails), rows) > min_count)
        fails++;
    while (fails - works > 1 && !*error) {
        const gint step = (works + fails) / 2;
        if (adit_search_at(search, adit_count_for_share(share_at(step), rows), job, error))
            works = step;
        else
            fails = step;
    }
    return works < 0 ? 0 : share_at(works);
}

/* The greatest length that works at @min_count, or 0. */
static guint workable_length(AditSearch *search, guint32 min_count, const AditJob *job,
                             GError **error)
{
    const guint asked = search->criteria.sets.max_size;
    guint works = 0;
    for (guint length = 2; length < MIN(asked, ADIT_MAX_SET_SIZE) && !*error; length++) {
        search->criteria.sets.max_size = length;
        if (!adit_search_at(search, min_count, job, error))
            break;
        works = length;
    }
    return works;
}

static char *describe_remedy(double share, guint length)
{
    g_autofree char *percent = g_strdup_printf(_("%s%%"), adit_number_shown(100 * share, 2).text);
    if (share > 0 && length > 0)
        return g_strdup_printf(_("A support of %s or a maximum length of %u would work"), percent,
                               length);
    if (share > 0)
        return g_strdup_printf(_("A support of %s would work"), percent);
    if (length > 0)
        return g_strdup_printf(_("A maximum length of %u would work"), length);
    return g_strdup(_("Leave out some attributes, or the absent items"));
}

static void suggest(double share, guint length, const AditJob *job)
{
    g_autofree char *title = share > 0 ? g_strdup_printf(_("Use a Support of %s%%"),
                                                         adit_number_shown(100 * share, 2).text)
                                       : g_strdup_printf(_("Use a Length of %u"), length);
    g_autofree char *options =
        share > 0 ? g_strconcat("min-support=", adit_number_exact(share).text, NULL)
                  : g_strdup_printf("max-length=%u", length);
    if (share > 0 || length > 0)
        adit_job_suggest(job, title, options);
}

void adit_search_advise(AditSearch *search, guint32 min_count, const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    const gboolean rules = search->too_many_rules;
    const AditNumberText limit =
        adit_count_shown(rules ? search->criteria.limit : search->set_limit);
    search->set_limit = MIN(search->set_limit, TRIAL_SETS);
    search->criteria.limit = MIN(search->criteria.limit, TRIAL_RULES);
    GError *failure = NULL;
    const double share = workable_share(search, min_count, &aside, &failure);
    const guint length = workable_length(search, min_count, &aside, &failure);
    g_autofree char *remedy = describe_remedy(share, length);
    suggest(share, length, job);
    if (failure)
        g_propagate_error(error, failure);
    else
        adit_set_error(error, ADIT_ERROR_LIMIT,
                       rules
                           ? _("There are more than %s rules, which is the limit. %s")
                           : _("There are more than %s frequent item sets, which is the limit. %s"),
                       limit.text, remedy);
}
