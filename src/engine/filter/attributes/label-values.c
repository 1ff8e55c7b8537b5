#include "engine/filter/attributes/label-values.h"

#include "engine/base/memory.h"
#include "engine/filter/values/cell-text.h"
#include "engine/filter/values/cuts.h"

#include <math.h>

static void number_distinct_values(const AditColumnRule *rule, double *values, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        const gsize place = adit_bin_of(rule->numbers, rule->count, values[i]);
        values[i] = place < rule->count && rule->numbers[place] == values[i] ? place : (double)NAN;
    }
}

gboolean adit_rule_label_values(const AditClassTotals *totals, AditType type, AditColumnRule *rule,
                                GError **error)
{
    const AditAttribute *source = totals->table->attributes[rule->source];
    gsize count;
    g_autofree AditValueGroup *groups = adit_sort_column(totals, rule->source, &count, error);
    if (!groups || !(rule->numbers = adit_new(double, count, error)))
        return FALSE;
    g_autoptr(AditLabels) labels = adit_labels_new();
    for (gsize i = 0; i < count; i++) {
        if (i > 0 && groups[i].value == groups[i - 1].value)
            continue;
        g_autofree char *text = adit_cell_to_text(source, groups[i].value + 0.0);
        adit_labels_add_distinct(labels, text);
        rule->numbers[rule->count++] = groups[i].value;
    }
    adit_rule_set_type(rule, source, type, labels);
    rule->map = number_distinct_values;
    return TRUE;
}

AditClassTotals *adit_count_every_row(const AditTable *table, GError **error)
{
    g_autoptr(AditTable) unweighted = adit_table_with_weights(table, NULL, error);
    return adit_class_totals_new(unweighted, FALSE, error);
}
