/* Mining and deriving together, at one support after another. */
#pragma once

#include "engine/associate/baskets.h"
#include "engine/associate/derive.h"

typedef struct {
    const AditItems *items;
    AditRuleCriteria criteria; /* its count is that of the last search that kept to the limits */
    gsize set_limit;
    guint32 lowest_count; /* no search will go below it */
    AditBaskets *baskets;
    AditItemsets *sets;
    AditDerivation *derivation;
    gboolean too_many_rules; /* the limit that was passed is that on rules, not that on sets */
} AditSearch;

/* With the usual limits, or lower ones where memory is short. */
AditSearch adit_search_for(const AditItems *items, const AditRuleCriteria *criteria,
                           guint32 lowest_count, const AditJob *job);
void adit_search_clear(AditSearch *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditSearch, adit_search_clear)

/* Replaces the sets and the derivation, mining only if the sets in hand do not reach @min_count.
 * Past a limit it returns FALSE without an error, and keeps what it had. */
gboolean adit_search_at(AditSearch *search, guint32 min_count, const AditJob *job, GError **error);

/* Fails with ADIT_ERROR_LIMIT after a search at @min_count passed a limit. The message names a
 * support and a length, each of which was tried and works. */
void adit_search_advise(AditSearch *search, guint32 min_count, const AditJob *job, GError **error);

/* The fewest rows that make up @share of @rows, and at least one. */
guint32 adit_count_for_share(double share, gsize rows);
