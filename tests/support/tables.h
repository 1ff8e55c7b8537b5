/* Seeded tables for tests. */
#pragma once

#include "engine/table/table.h"

/* Numeric attributes x0, x1 …, nominal ones n0, n1 … with labels a, b, c, then a class whose labels
 * c0, c1 … name the planted groups. Row i is in group i % `groups`. */
typedef struct {
    gsize rows;
    guint numeric;
    guint nominal;
    guint groups;
    double separation; /* of the groups' centres, in deviations; 0 is 6 */
    double missing;    /* the share of input cells that are missing */
    double zeros;      /* the share of input cells that are 0 */
    double offset;     /* added to every number */
    gboolean whole;    /* round the numbers, which makes ties */
    gboolean positive; /* take their absolute values */
    gboolean sparse;   /* store the columns sparse */
    gint64 seed;
} TestShape;

AditTable *test_generate(TestShape shape);

/* @table with every value of @column set to @value. */
AditTable *test_with_constant(const AditTable *table, guint column, double value);

/* The same attributes, ids, weights and values, numbers within @tolerance. */
void assert_tables_equal(const AditTable *actual, const AditTable *expected, double tolerance);
