/* The one miner of frequent item sets, for dense tables and sparse baskets alike. */
#pragma once

#include "engine/associate/baskets.h"
#include "engine/associate/itemsets.h"

/* Every set of at most @max_size items that is in at least @min_count rows. If there are more than
 * @limit, returns NULL without an error. */
AditItemsets *adit_mine(const AditBaskets *baskets, guint32 min_count, guint max_size, gsize limit,
                        const AditJob *job, GError **error);
