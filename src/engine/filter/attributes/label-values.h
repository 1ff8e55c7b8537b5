/* The rule that makes a label of each value that a column has. */
#pragma once

#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/values/sorted-column.h"

/* Totals in which a row of weight 0 counts too, since it needs its label. */
AditClassTotals *adit_count_every_row(const AditTable *table, GError **error);

/* Numbers come in ascending order, texts in order of arrival. Any other value becomes missing. */
gboolean adit_rule_label_values(const AditClassTotals *totals, AditType type, AditColumnRule *rule,
                                GError **error);
