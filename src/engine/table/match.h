/* Lining new rows up with the table that a model was fitted on. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* Returns the rows of @table under the attributes of @header, matching columns and labels by name.
 * Where no name is exactly the same, letter case, outer spaces and the spelling of a number do not
 * count, as long as that leaves one candidate.
 * An absent input is an error; any other absent column is missing throughout. A label that @header
 * lacks is missing too, with a warning. */
AditTable *adit_table_match(const AditTable *table, const AditTable *header, const AditJob *job,
                            GError **error);

/* For each column of @header, its counterpart in @table or -1. Free with g_free(). */
gint *adit_match_columns(const AditTable *table, const AditTable *header);

/* @values of the attribute @from as values of @to. Warns through @job unless that is NULL. */
AditColumn *adit_match_values(const AditColumn *values, const AditAttribute *from,
                              const AditAttribute *to, const AditJob *job, GError **error);
