/* Tables whose groups are known, and distances by their definition. */
#pragma once

#include "engine/table/table.h"

/* Fifteen round groups of 40 rows: one in the middle, and two rings of seven around it. */
AditTable *test_rings_of_groups(void);

/* Three arms of 100 rows that wind around one another. */
AditTable *test_spirals(void);

/* Between two rows, unscaled; different labels are 1 apart. */
double test_distance(const AditTable *table, gsize a, gsize b, gboolean city_block);
