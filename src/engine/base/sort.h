/* Ordering numbers. */
#pragma once

#include <glib.h>

/* Returns the positions of @values in ascending order: stable, missing values last, linear time.
 * Free with g_free(). */
guint32 *adit_sorted_order(const double *values, gsize count, GError **error);

/* The position of the first largest of @count values. */
static inline gsize adit_argmax(const double *values, gsize count)
{
    gsize best = 0;
    for (gsize i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return best;
}

/* The positions, as guint and ascending, of up to @most of the largest @values above 0. */
GArray *adit_largest_positions(const double *values, guint count, guint most);

/* The value that half of the weight lies below, skipping missing values; NAN if there are none.
 * @weights may be NULL. */
gboolean adit_median(const double *values, const double *weights, gsize count, double *median,
                     GError **error);
