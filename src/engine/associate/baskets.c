#include "engine/associate/baskets.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/math/simd.h"

#include <string.h>

enum {
    BLOCK_ROWS = 8192, /* their baskets stay in the cache while they are filled */
};

#define NO_RANK G_MAXUINT32

typedef struct {
    const AditItems *items;
    AditBaskets *baskets;
    const guint32 *ranks; /* by item */
} Layout;

static guint32 *rank_items(AditBaskets *baskets, const AditItems *items, GError **error)
{
    g_autofree double *keys = adit_new(double, items->count, error);
    g_autofree guint32 *ranks = adit_new(guint32, items->count, error);
    baskets->counts = adit_new(guint32, items->count, error);
    if (!keys || !ranks || !baskets->counts)
        return NULL;
    for (guint i = 0; i < items->count; i++)
        keys[i] = -(double)items->items[i].count;
    baskets->items = adit_sorted_order(keys, items->count, error);
    if (!baskets->items)
        return NULL;
    for (guint rank = 0; rank < items->count; rank++) {
        const guint32 count = items->items[baskets->items[rank]].count;
        baskets->counts[rank] = count;
        ranks[baskets->items[rank]] = count >= baskets->min_count ? rank : NO_RANK;
        baskets->count += count >= baskets->min_count;
        baskets->common += count >= MAX(baskets->min_count, adit_common_count(baskets->rows));
    }
    return g_steal_pointer(&ranks);
}

/* Until the entries are laid out, an occurrence's `start` is its row. */
static void list_rows(const Layout *layout, guint first, guint end, GError **error)
{
    const AditBaskets *baskets = layout->baskets;
    const AditItem *items = layout->items->items;
    const guint values = items[end - 1].value + 1;
    g_autoptr(AditColumn) column =
        adit_table_column(layout->items->table, items[first].column, error);
    g_autofree AditOccurrence **next = adit_new(AditOccurrence *, values, error);
    if (!column || !next)
        return;
    for (guint i = first; i < end; i++)
        if (layout->ranks[i] != NO_RANK && layout->ranks[i] >= baskets->common)
            next[items[i].value] =
                baskets->occurrences + baskets->first_occurrence[layout->ranks[i]];
    gsize unstored = 0;
    for (gsize i = 0; i <= column->stored; i++) {
        const gsize row = i < column->stored ? adit_column_row(column, i) : column->length;
        for (; next[0] && unstored < row; unstored++)
            (next[0]++)->start = unstored;
        unstored = row + 1;
        if (i < column->stored && column->values[i] < values && next[(guint)column->values[i]])
            (next[(guint)column->values[i]]++)->start = row;
    }
}

ADIT_VECTORISED static void mark_dense(guint64 *bits, const double *values, gsize rows,
                                       double value)
{
    for (gsize word = 0; word < rows / 64; word++) {
        guint64 marks = 0;
        for (guint64 i = 0; i < 64; i++)
            marks |= (guint64)(values[word * 64 + i] == value) << i;
        bits[word] = marks;
    }
    for (gsize row = rows / 64 * 64; row < rows; row++)
        bits[row / 64] |= (guint64)(values[row] == value) << row % 64;
}

static void mark_rows(const Layout *layout, guint item, GError **error)
{
    const AditItem *source = &layout->items->items[item];
    guint64 *bits = layout->baskets->bits + layout->ranks[item] * layout->baskets->words;
    g_autoptr(AditColumn) column = adit_table_column(layout->items->table, source->column, error);
    if (column && column->sparse)
        adit_items_mark(layout->items, ADIT_LITERAL(item, FALSE), bits, error);
    else if (column)
        mark_dense(bits, column->values, column->length, source->value);
}

/* A chunk reads the attributes whose first item it has. */
static void read_columns(const Layout *layout, const AditChunk *chunk)
{
    const AditItem *items = layout->items->items;
    for (guint first = chunk->begin; first < chunk->end; first++) {
        if (first > 0 && items[first - 1].column == items[first].column)
            continue;
        const guint end = adit_items_attribute_end(layout->items, first);
        gboolean has_rare = FALSE;
        for (guint i = first; i < end; i++) {
            if (layout->ranks[i] < layout->baskets->common)
                mark_rows(layout, i, chunk->error);
            else
                has_rare |= layout->ranks[i] != NO_RANK;
        }
        if (has_rare)
            list_rows(layout, first, end, chunk->error);
    }
}

typedef struct {
    AditBaskets *baskets;
    guint32 *next; /* by rank: how many of its occurrences earlier blocks took */
    guint32 entry; /* the first free one */
    guint32 starts[BLOCK_ROWS];
    guint32 lengths[BLOCK_ROWS];
} Filler;

/* Counts the items of each row of a block; or, with @write, lists them. */
ADIT_INLINE void visit_block(Filler *filler, gsize begin, gsize end, gboolean write)
{
    const AditBaskets *baskets = filler->baskets;
    guint32 *lengths = filler->lengths;
    for (guint rank = 0; rank < baskets->common; rank++) {
        const guint64 *bits = baskets->bits + rank * baskets->words;
        for (gsize word = begin / 64; word * 64 < end; word++) {
            for (guint64 marks = bits[word]; marks; marks &= marks - 1) {
                const gsize row = word * 64 + __builtin_ctzll(marks) - begin;
                if (write)
                    baskets->entries[filler->starts[row] + lengths[row]] = rank;
                lengths[row]++;
            }
        }
    }
    for (guint rank = baskets->common; rank < baskets->count; rank++) {
        AditOccurrence *list = baskets->occurrences + baskets->first_occurrence[rank];
        const guint32 count = baskets->counts[rank];
        guint32 i = filler->next[rank];
        for (; i < count && list[i].start < end; i++) {
            const gsize row = list[i].start - begin;
            const guint32 length = lengths[row]++;
            if (write) {
                baskets->entries[filler->starts[row] + length] = rank;
                list[i] = (AditOccurrence){filler->starts[row], length};
            }
        }
        if (write)
            filler->next[rank] = i;
    }
}

static gboolean fill_entries(AditBaskets *baskets, const AditJob *job, GError **error)
{
    g_autofree guint32 *next = adit_new(guint32, baskets->count, error);
    g_autofree Filler *filler = adit_new(Filler, 1, error);
    if (!next || !filler)
        return FALSE;
    filler->baskets = baskets;
    filler->next = next;
    for (gsize begin = 0; begin < baskets->rows; begin += BLOCK_ROWS) {
        if (!adit_job_check(job, error))
            return FALSE;
        const gsize end = MIN(begin + BLOCK_ROWS, baskets->rows);
        memset(filler->lengths, 0, sizeof filler->lengths);
        visit_block(filler, begin, end, FALSE);
        for (gsize row = 0; row < end - begin; row++) {
            filler->starts[row] = filler->entry;
            filler->entry += filler->lengths[row];
            filler->lengths[row] = 0;
        }
        visit_block(filler, begin, end, TRUE);
    }
    return TRUE;
}

static gboolean allocate(AditBaskets *baskets, const AditJob *job, GError **error)
{
    gsize entries = 0, occurrences = 0;
    for (guint rank = 0; rank < baskets->count; rank++) {
        entries += baskets->counts[rank];
        occurrences += rank < baskets->common ? 0 : baskets->counts[rank];
    }
    if (occurrences == 0)
        entries = 0;
    const gsize words = baskets->common * baskets->words;
    if (!adit_job_afford(job, 8.0 * (words + occurrences) + 4.0 * entries, error))
        return FALSE;
    if (entries > G_MAXINT32)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("The rows hold over two billion frequent items; raise the support"));
    baskets->bit_storage = adit_new(guint64, words + ADIT_ALIGNMENT_SLACK, error);
    baskets->bits = adit_aligned(baskets->bit_storage);
    if (!baskets->bit_storage || occurrences == 0)
        return baskets->bit_storage != NULL;
    baskets->entries = adit_new(guint32, entries + ADIT_BASKET_SLACK, error);
    baskets->occurrences = adit_new(AditOccurrence, occurrences, error);
    baskets->first_occurrence = adit_new(gsize, baskets->count + 1, error);
    if (!baskets->entries || !baskets->occurrences || !baskets->first_occurrence)
        return FALSE;
    for (guint rank = baskets->common; rank < baskets->count; rank++)
        baskets->first_occurrence[rank + 1] =
            baskets->first_occurrence[rank] + baskets->counts[rank];
    return TRUE;
}

AditBaskets *adit_baskets_new(const AditItems *items, guint32 min_count, const AditJob *job,
                              GError **error)
{
    const gsize rows = items->table->rows;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditBaskets) baskets = g_new(AditBaskets, 1);
    *baskets = (AditBaskets){rows, min_count, .words = adit_bits_words(rows)};
    g_autofree guint32 *ranks = rank_items(baskets, items, error);
    const Layout layout = {items, baskets, ranks};
    if (!ranks || !allocate(baskets, job, error) ||
        !adit_parallel_for(&aside, items->count, adit_chunk_size(rows, 1), read_columns, &layout,
                           error) ||
        (baskets->entries && !fill_entries(baskets, job, error)))
        return NULL;
    return g_steal_pointer(&baskets);
}

void adit_baskets_free(AditBaskets *baskets)
{
    g_free(baskets->items);
    g_free(baskets->counts);
    g_free(baskets->bit_storage);
    g_free(baskets->entries);
    g_free(baskets->occurrences);
    g_free(baskets->first_occurrence);
    g_free(baskets);
}
