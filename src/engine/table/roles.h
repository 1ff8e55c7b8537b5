/* Changing what the columns are for. Each function returns a table that shares all the cells. */
#pragma once

#include "engine/table/table.h"

/* Gives @role to @count columns. There is one class at most, so a former class becomes an input. */
AditTable *adit_table_with_role(const AditTable *table, const guint *columns, guint count,
                                AditRole role);

/* Makes @column the class; with -1, the class becomes an input. */
AditTable *adit_table_with_class(const AditTable *table, gint column);

/* If there is no class, makes the last input the class, provided that it is nominal or that
 * @any_type is set. */
AditTable *adit_table_with_default_class(const AditTable *table, gboolean any_type);
