#include "engine/filter/values/sorted-column.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"

#include <math.h>

/* Returns FALSE for a row that does not count. */
static inline gboolean describe_row(const AditClassTotals *totals, gsize row, AditValueGroup *group)
{
    const double label = totals->classes ? totals->classes->values[row] : 0;
    group->weight = adit_table_weight(totals->table, row);
    group->label = isnan(label) ? 0 : (guint32)label;
    group->rows = 1;
    return !isnan(label) && group->weight > 0;
}

AditClassTotals *adit_class_totals_new(const AditTable *table, gboolean by_class, GError **error)
{
    g_autoptr(AditClassTotals) totals = g_new0(AditClassTotals, 1);
    totals->table = adit_table_ref(table);
    totals->class_count = by_class ? adit_labels_count(adit_table_class(table)->labels) : 1;
    totals->weights = adit_new(double, totals->class_count, error);
    totals->rows = adit_new(guint32, totals->class_count, error);
    if (!totals->weights || !totals->rows ||
        (by_class &&
         !(totals->classes = adit_table_dense_column(table, table->class_column, error))))
        return NULL;
    for (gsize row = 0; row < table->rows; row++) {
        AditValueGroup group;
        if (describe_row(totals, row, &group)) {
            totals->weights[group.label] += group.weight;
            totals->rows[group.label]++;
        }
    }
    return g_steal_pointer(&totals);
}

void adit_class_totals_free(AditClassTotals *totals)
{
    g_clear_pointer(&totals->classes, adit_column_unref);
    adit_table_unref(totals->table);
    g_free(totals->weights);
    g_free(totals->rows);
    g_free(totals);
}

/* Writes a group for each class that has rows without an entry, and returns how many. */
static gsize add_zeros(const AditClassTotals *totals, const AditColumn *column,
                       AditValueGroup *zeros)
{
    for (guint c = 0; c < totals->class_count; c++)
        zeros[c] = (AditValueGroup){0, totals->weights[c], c, totals->rows[c]};
    for (gsize entry = 0; entry < column->stored; entry++) {
        AditValueGroup group;
        if (describe_row(totals, column->rows[entry], &group)) {
            zeros[group.label].weight -= group.weight;
            zeros[group.label].rows--;
        }
    }
    gsize count = 0;
    for (guint c = 0; c < totals->class_count; c++)
        if (zeros[c].rows > 0 && zeros[c].weight > 0)
            zeros[count++] = zeros[c];
    return count;
}

AditValueGroup *adit_sort_column(const AditClassTotals *totals, guint column, gsize *count,
                                 GError **error)
{
    g_autoptr(AditColumn) values = adit_table_column(totals->table, column, error);
    g_autofree guint32 *order =
        values ? adit_sorted_order(values->values, values->stored, error) : NULL;
    AditValueGroup *groups =
        order ? adit_new(AditValueGroup, values->stored + totals->class_count, error) : NULL;
    if (!groups)
        return NULL;
    gboolean zeros_due = values->sparse;
    gsize length = 0;
    for (gsize i = 0; i < values->stored; i++) {
        const double value = values->values[order[i]];
        if (isnan(value))
            break;
        if (zeros_due && value >= 0) {
            length += add_zeros(totals, values, groups + length);
            zeros_due = FALSE;
        }
        groups[length].value = value;
        length += describe_row(totals, adit_column_row(values, order[i]), &groups[length]);
    }
    *count = length + (zeros_due ? add_zeros(totals, values, groups + length) : 0);
    return groups;
}

gsize adit_value_end(const AditValueGroup *groups, gsize count, gsize begin, double *weight)
{
    gsize end = begin;
    for (*weight = 0; end < count && groups[end].value == groups[begin].value; end++)
        *weight += groups[end].weight;
    return end;
}

double adit_groups_median(const AditValueGroup *groups, gsize count)
{
    double total = 0;
    for (gsize i = 0; i < count; i++)
        total += groups[i].weight;
    double below = 0;
    for (gsize i = 0; i < count; i++) {
        below += groups[i].weight;
        if (below >= total / 2)
            return groups[i].value / 2 + groups[i + (below == total / 2)].value / 2;
    }
    return NAN;
}
