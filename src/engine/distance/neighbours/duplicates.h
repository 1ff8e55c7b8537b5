/* Finding the rows that are the same. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* For each row, the first row with the same values in the @count @columns. Free with g_free(). */
guint32 *adit_first_equal_rows(const AditTable *table, const guint *columns, guint count,
                               const AditJob *job, GError **error);
