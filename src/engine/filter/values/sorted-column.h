/* A column's known values in ascending order. A sparse column takes time for its entries alone. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* What the columns of one table have in common. */
typedef struct {
    AditTable *table;
    AditColumn *classes; /* dense; NULL if the class is disregarded, and all rows are of class 0 */
    guint class_count;
    double *weights; /* of each class */
    guint32 *rows;   /* how many each class has */
} AditClassTotals;

/* With @by_class the table needs a nominal class.  */
AditClassTotals *adit_class_totals_new(const AditTable *table, gboolean by_class, GError **error);
void adit_class_totals_free(AditClassTotals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditClassTotals, adit_class_totals_free)

/* Rows of one value and class. The same pair may come in several groups. */
typedef struct {
    double value;
    double weight; /* above 0 */
    guint32 label; /* of the class */
    guint32 rows;
} AditValueGroup;

/* Leaves out rows that lack the value, the class or any weight. Free with g_free(). */
AditValueGroup *adit_sort_column(const AditClassTotals *totals, guint column, gsize *count,
                                 GError **error);

/* Returns where the value of group @begin ends, and sets its total @weight. */
gsize adit_value_end(const AditValueGroup *groups, gsize count, gsize begin, double *weight);

/* The value that half of the weight lies below; NAN if there is none. */
double adit_groups_median(const AditValueGroup *groups, gsize count);
