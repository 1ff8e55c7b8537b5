/* Where to cut a numeric attribute into bins. Cuts are doubles, ascending; a value on a cut belongs
 * to the bin below. */
#pragma once

#include "engine/filter/values/sorted-column.h"

/* What it costs to say where a cut is: a choice among the gaps between rows, or between values. */
typedef enum {
    ADIT_CUT_AMONG_ROWS,
    ADIT_CUT_AMONG_VALUES,
} AditCutCoding;

/* Fayyad and Irani's (1993) cuts, for groups sorted by adit_sort_column(). */
GArray *adit_mdl_cuts(const AditValueGroup *groups, gsize count, guint class_count,
                      AditCutCoding coding, const AditJob *job, GError **error);

/* At most @bins bins, as equal in weight as tied values allow. */
GArray *adit_equal_frequency_cuts(const AditValueGroup *groups, gsize count, guint bins);

GArray *adit_equal_width_cuts(double minimum, double maximum, guint bins);

/* The number of fewest decimal digits that lies within @slack of @value. */
double adit_round_within(double value, double slack);

/* The bin of a known @value. */
static inline gsize adit_bin_of(const double *cuts, gsize count, double value)
{
    if (count == 0)
        return 0;
    const double *low = cuts;
    for (; count > 1; count -= count / 2)
        low += low[count / 2] < value ? count / 2 : 0;
    return low - cuts + (*low < value);
}

/* The entropy of @count weights, in bits, times their sum. */
double adit_weighted_entropy(const double *weights, gsize count);
