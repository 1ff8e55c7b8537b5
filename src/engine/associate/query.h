/* Looking for rules and item sets by their items. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* A view of the rows of @table whose list in @column has an item for each of @terms, which are
 * parted by commas. A term is any part of an item's name, in any letter case, but never part of a
 * number: 38 does not find 138. */
AditTable *adit_find_lists(const AditTable *table, guint column, const char *terms,
                           const AditJob *job, GError **error);
