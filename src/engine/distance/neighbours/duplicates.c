#include "engine/distance/neighbours/duplicates.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

/* Stands for a row's cells. With 128 bits, the chance that any two of 2³¹ different rows share one
 * is about 10⁻²⁰. Zeros leave it as it is, so sparse data takes time for its entries alone. */
typedef struct {
    guint64 low;
    guint64 high;
} Fingerprint;

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014). */
static inline guint64 mix(guint64 bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

static void add_column(Fingerprint *prints, const AditColumn *column, guint number)
{
    const guint64 key = mix(number + 1ULL);
    for (gsize entry = 0; entry < column->stored; entry++) {
        if (column->values[entry] == 0)
            continue;
        guint64 bits = G_MAXUINT64;
        if (!isnan(column->values[entry]))
            memcpy(&bits, &column->values[entry], sizeof bits);
        Fingerprint *print = &prints[adit_column_row(column, entry)];
        print->low = mix((print->low ^ bits) + print->high);
        print->high = mix((print->high ^ key) + print->low);
    }
}

guint32 *adit_first_equal_rows(const AditTable *table, const guint *columns, guint count,
                               const AditJob *job, GError **error)
{
    const gsize slots = (gsize)2 << g_bit_storage(table->rows);
    g_autofree Fingerprint *prints = adit_new(Fingerprint, table->rows, error);
    g_autofree guint32 *seen = adit_new(guint32, slots, error); /* row + 1 */
    g_autofree guint32 *firsts = adit_new(guint32, table->rows, error);
    if (!prints || !seen || !firsts)
        return NULL;
    for (guint i = 0; i < count; i++) {
        g_autoptr(AditColumn) values = adit_table_column(table, columns[i], error);
        if (!values || !adit_job_check(job, error))
            return NULL;
        add_column(prints, values, i);
    }
    for (gsize row = 0; row < table->rows; row++) {
        gsize slot = prints[row].high & (slots - 1);
        while (seen[slot] && memcmp(&prints[seen[slot] - 1], &prints[row], sizeof *prints) != 0)
            slot = (slot + 1) & (slots - 1);
        if (!seen[slot])
            seen[slot] = row + 1;
        firsts[row] = seen[slot] - 1;
    }
    return g_steal_pointer(&firsts);
}
