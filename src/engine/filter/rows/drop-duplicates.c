#include "engine/base/memory.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/rows/row-filter.h"

#include <math.h>
#include <string.h>

/* Stands for a row's cells. With 128 bits, the chance that any two of 2³¹ different rows share one
 * is about 10⁻²⁰. Zeros leave it as it is, so sparse data takes time for its entries alone. */
typedef struct {
    guint64 low;
    guint64 high;
} Fingerprint;

static void add_column(Fingerprint *prints, const AditColumn *column, guint number)
{
    const guint64 key = adit_mix_bits(number + 1ULL);
    for (gsize entry = 0; entry < column->stored; entry++) {
        if (column->values[entry] == 0)
            continue;
        guint64 bits = G_MAXUINT64;
        if (!isnan(column->values[entry]))
            memcpy(&bits, &column->values[entry], sizeof bits);
        Fingerprint *print = &prints[adit_column_row(column, entry)];
        print->low = adit_mix_bits((print->low ^ bits) + print->high);
        print->high = adit_mix_bits((print->high ^ key) + print->low);
    }
}

static gboolean keep_first_of_each(AditRowPick *pick, const Fingerprint *prints, GError **error)
{
    const gsize slots = (gsize)2 << g_bit_storage(pick->table->rows);
    g_autofree guint32 *seen = adit_new(guint32, slots, error); /* row + 1 */
    for (gsize row = 0; seen && row < pick->table->rows; row++) {
        gsize slot = prints[row].high & (slots - 1);
        while (seen[slot] && memcmp(&prints[seen[slot] - 1], &prints[row], sizeof *prints) != 0)
            slot = (slot + 1) & (slots - 1);
        if (!seen[slot]) {
            seen[slot] = row + 1;
            pick->rows[pick->count++] = row;
        }
    }
    return seen != NULL;
}

static gboolean pick_rows(AditRowPick *pick, GError **error)
{
    g_autoptr(GArray) columns = adit_compared_columns(pick, error);
    g_autofree Fingerprint *prints = adit_new(Fingerprint, pick->table->rows, error);
    if (!columns || !prints)
        return FALSE;
    for (guint i = 0; i < columns->len; i++) {
        g_autoptr(AditColumn) values =
            adit_table_column(pick->table, g_array_index(columns, guint, i), error);
        if (!values || !adit_job_check(pick->job, error))
            return FALSE;
        add_column(prints, values, i);
    }
    return keep_first_of_each(pick, prints, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_row_filter_new(settings, table, pick_rows, job);
}

static const AditOption options[] = {ADIT_ATTRIBUTES_OPTION(N_("All but the ignored"), 0), {0}};

const AditScheme adit_drop_duplicates_scheme = {
    .id = "drop-duplicates",
    .kind = ADIT_FILTER,
    .title = N_("Drop duplicate rows"),
    .family = ADIT_ROWS_FAMILY,
    .help = N_("Keeps only the first of the rows that have the same values."),
    .traits = ADIT_PICKS_ROWS,
    .options = options,
    .fit = fit,
};
