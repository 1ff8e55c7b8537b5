#include "engine/table/column.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

AditColumn *adit_column_new_growing(gboolean sparse)
{
    AditColumn *column = g_atomic_rc_box_new0(AditColumn);
    column->sparse = sparse;
    return column;
}

static AditColumn *allocate(gboolean sparse, gsize length, gsize stored, GError **error)
{
    g_autoptr(AditColumn) column = adit_column_new_growing(sparse);
    column->length = length;
    column->stored = column->capacity = stored;
    column->values = adit_new(double, stored, error);
    if (!column->values || (sparse && !(column->rows = adit_new(guint32, stored, error))))
        return NULL;
    return g_steal_pointer(&column);
}

AditColumn *adit_column_new(gsize length, GError **error)
{
    return allocate(FALSE, length, length, error);
}

AditColumn *adit_column_new_from(const double *values, gsize length, GError **error)
{
    AditColumn *column = adit_column_new(length, error);
    if (column && length > 0)
        memcpy(column->values, values, length * sizeof *values);
    return column;
}

AditColumn *adit_column_new_sparse(gsize length, gsize stored, GError **error)
{
    return allocate(TRUE, length, stored, error);
}

static gboolean set_capacity(AditColumn *column, gsize capacity, GError **error)
{
    if (!adit_resize(column->values, capacity, error) ||
        (column->sparse && !adit_resize(column->rows, capacity, error)))
        return FALSE;
    column->capacity = capacity;
    return TRUE;
}

gboolean adit_column_append(AditColumn *column, gsize row, double value, GError **error)
{
    g_assert(row >= column->length && !column->sealed);
    if (row >= ADIT_MAX_ROWS)
        return adit_fail(error, ADIT_ERROR_LIMIT, _("A table holds at most %zu rows"),
                         ADIT_MAX_ROWS);
    if (!column->sparse || value != 0) {
        const gsize entry = column->sparse ? column->stored : row;
        if (entry >= column->capacity && !set_capacity(column, entry + entry / 2 + 3, error))
            return FALSE;
        while (column->stored < entry)
            column->values[column->stored++] = 0;
        if (column->sparse)
            column->rows[entry] = row;
        column->values[column->stored++] = value;
    }
    column->length = row + 1;
    return TRUE;
}

gboolean adit_column_finish(AditColumn *column, gsize length, GError **error)
{
    if (length > column->length && !adit_column_append(column, length - 1, 0, error))
        return FALSE;
    return set_capacity(column, column->stored, error);
}

ADIT_VECTORISED static void inspect_values(AditColumn *column)
{
    gint64 missing = 0;
    gint64 infinite = 0;
    for (gsize i = 0; i < column->stored; i++) {
        missing |= isnan(column->values[i]) != 0;
        infinite |= fabs(column->values[i]) == HUGE_VAL;
    }
    column->has_missing = missing != 0;
    column->has_infinite = infinite != 0;
}

void adit_column_seal(AditColumn *column)
{
    if (column->sealed)
        return;
    inspect_values(column);
    column->sealed = TRUE;
}

AditColumn *adit_column_ref(const AditColumn *column)
{
    return g_atomic_rc_box_acquire((AditColumn *)column);
}

static void clear_column(AditColumn *column)
{
    g_free(column->values);
    g_free(column->rows);
}

void adit_column_unref(AditColumn *column)
{
    g_atomic_rc_box_release_full(column, (GDestroyNotify)clear_column);
}

gsize adit_column_seek(const AditColumn *column, gsize row)
{
    gsize low = 0;
    for (gsize high = column->stored; low < high;) {
        const gsize middle = low + (high - low) / 2;
        if (column->rows[middle] < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

AditColumn *adit_column_copy(const AditColumn *column, GError **error)
{
    AditColumn *copy = allocate(column->sparse, column->length, column->stored, error);
    if (!copy || column->stored == 0)
        return copy;
    memcpy(copy->values, column->values, column->stored * sizeof *copy->values);
    if (copy->rows)
        memcpy(copy->rows, column->rows, column->stored * sizeof *copy->rows);
    return copy;
}

AditColumn *adit_column_copy_dense(const AditColumn *column, GError **error)
{
    AditColumn *copy = adit_column_new(column->length, error);
    for (gsize entry = 0; copy && entry < column->stored; entry++)
        copy->values[adit_column_row(column, entry)] = column->values[entry];
    return copy;
}
