#include "engine/table/rebuild.h"

#include "engine/base/error.h"
#include "engine/base/i18n.h"

#include <math.h>

/* Without numbers, each row stands for itself. */
static gboolean are_below(GBytes *numbers, gsize rows, gsize limit)
{
    if (!numbers)
        return rows <= limit;
    const guint32 *values = g_bytes_get_data(numbers, NULL);
    if (g_bytes_get_size(numbers) < rows * sizeof *values)
        return FALSE;
    for (gsize row = 0; row < rows; row++)
        if (values[row] >= limit)
            return FALSE;
    return TRUE;
}

AditTable *adit_table_rebuild(AditTableStorage storage, gsize rows, gsize id_limit, GError **error)
{
    g_autoptr(AditTable) table = adit_table_assemble(storage, rows, id_limit);
    const gsize stored_rows =
        table->columns > 0 ? adit_table_stored_column(table, 0)->length : ADIT_MAX_ROWS;
    gboolean sound = are_below(storage.ids, rows, id_limit) &&
                     are_below(storage.view, rows, stored_rows) &&
                     (storage.view || table->columns == 0 || rows == stored_rows);
    for (guint column = 0; column < table->columns; column++)
        sound = sound && adit_table_stored_column(table, column)->length == stored_rows;
    for (gsize row = 0; table->weights && row < rows; row++)
        sound = sound && table->weights[row] >= 0 && isfinite(table->weights[row]);
    if (!sound)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("A table’s parts do not fit together"));
    return adit_table_index_view(table, error) ? g_steal_pointer(&table) : NULL;
}
