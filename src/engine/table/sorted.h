/* A table in the order of one column. */
#pragma once

#include "engine/table/table.h"

/* A view. Texts sort as the locale has them; missing values come last, and ties keep their order.
 */
AditTable *adit_table_sorted(const AditTable *table, guint column, gboolean descending,
                             GError **error);
