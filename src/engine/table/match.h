/* Lining new rows up with the table that a model was fitted on. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* Returns the rows of @table under the attributes of @header, matching columns and labels by name.
 * An absent input is an error; any other absent column is missing throughout. A label that @header
 * lacks is missing too, with a warning. */
AditTable *adit_table_match(const AditTable *table, const AditTable *header, const AditJob *job,
                            GError **error);
