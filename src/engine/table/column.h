/* The values of one attribute, dense or sparse. Immutable once it is in a table. */
#pragma once

#include <glib.h>

/* Row numbers fit 31 bits. */
#define ADIT_MAX_ROWS ((gsize)G_MAXINT32)

typedef struct {
    gsize length;
    gsize stored;   /* entries in `values`; equal to `length` when dense */
    double *values; /* NAN is missing */
    guint32 *rows;  /* sparse only: each entry's row, ascending; other rows hold 0 */
    gsize capacity;
    gboolean sparse;
    gboolean sealed; /* set, with the two below, when the column enters a table */
    gboolean has_missing;
    gboolean has_infinite;
} AditColumn;

/* A dense column of zeros, to be filled through `values`. */
AditColumn *adit_column_new(gsize length, GError **error);

/* A dense copy of @values. */
AditColumn *adit_column_new_from(const double *values, gsize length, GError **error);

/* A sparse column with room for exactly @stored entries, to be filled through both arrays. */
AditColumn *adit_column_new_sparse(gsize length, gsize stored, GError **error);

/* An empty column, to be grown by adit_column_append(). */
AditColumn *adit_column_new_growing(gboolean sparse);

/* Sets @row, which is at or past the end; rows in between hold 0. */
gboolean adit_column_append(AditColumn *column, gsize row, double value, GError **error);

/* Pads a grown column with zeros to @length and frees its spare room. */
gboolean adit_column_finish(AditColumn *column, gsize length, GError **error);

/* Notes what the values hold. The table builder does it; a reader may do it earlier, in parallel.
 */
void adit_column_seal(AditColumn *column);

AditColumn *adit_column_ref(const AditColumn *column);
void adit_column_unref(AditColumn *column);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditColumn, adit_column_unref)

/* The first entry of a sparse column at or after @row. */
gsize adit_column_seek(const AditColumn *column, gsize row);

static inline double adit_column_value(const AditColumn *column, gsize row)
{
    if (!column->sparse)
        return column->values[row];
    const gsize entry = adit_column_seek(column, row);
    return entry < column->stored && column->rows[entry] == row ? column->values[entry] : 0;
}

/* The row of an entry, so that one loop over `stored` serves both forms. */
static inline gsize adit_column_row(const AditColumn *column, gsize entry)
{
    return column->sparse ? column->rows[entry] : entry;
}

/* A copy in the same form, whose values may be changed. */
AditColumn *adit_column_copy(const AditColumn *column, GError **error);

/* A dense copy, whose values may be changed. */
AditColumn *adit_column_copy_dense(const AditColumn *column, GError **error);
