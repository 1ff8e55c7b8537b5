/* A table from the parts that a workspace file keeps, which may be damaged. */
#pragma once

#include "engine/table/table-private.h"

/* Takes the members of @storage, whose `inputs` and `inverse` are NULL, and checks that they fit
 * together. The values of the columns are the caller's to check. */
AditTable *adit_table_rebuild(AditTableStorage storage, gsize rows, gsize id_limit, GError **error);
