#include "engine/classify/tree/c45-lists.h"

#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    ENTRIES_BETWEEN_CHECKS = 16384,
    /* Completing the lists of a node is one sort, which Stop must be able to wait for. */
    MOST_ENTRIES_TO_COMPLETE = 1 << 18,
};

typedef struct {
    guint64 input_and_rank;
    guint32 item;
} Cell;

void adit_lists_clear(AditLists *lists)
{
    g_free(lists->entries);
    g_free(lists->starts);
    g_free(lists->inputs);
    *lists = (AditLists){0};
}

void adit_lister_clear(AditLister *lister)
{
    g_free(lister->nominal);
    g_free(lister->row_starts);
    g_free(lister->row_entries);
}

static gsize count_entries(const AditLister *lister, AditTreeItems items)
{
    if (!lister->row_starts)
        return items.count * (lister->table->input_count - lister->coded_count);
    gsize entries = 0;
    for (const AditTreeItem *item = items.items; item < items.items + items.count; item++)
        entries += lister->row_starts[item->row + 1] - lister->row_starts[item->row];
    return entries;
}

/* Makes room for @entries in at most @count lists. */
static gboolean allocate(const AditLister *lister, gsize entries, gsize count, AditLists *lists,
                         GError **error)
{
    count = MIN(count, entries + lister->coded_count);
    return adit_resize(lists->entries, entries, error) &&
           adit_resize(lists->inputs, count, error) &&
           (lists->starts = adit_new(gsize, count + 1, error));
}

/* Makes a list of the entries up to @end, or drops them if they are too light for a branch: the
 * zeros of a sparse column stay together, so the other side has only entries. Returns where the
 * next list starts. */
static inline AditRanked *end_list(const AditLister *lister, AditLists *lists, guint input,
                                   const AditRanked *end)
{
    const gssize count = end - lists->entries - (gssize)lists->starts[lists->count];
    const double least = lists->abridged && !lister->nominal[input]
                             ? MAX(ADIT_C45_AMPLE_SIDE, lister->least_leaf)
                             : lister->least_leaf;
    if (count * lister->heaviest > least - 1e-3 || lister->coded[input]) {
        lists->inputs[lists->count++] = input;
        lists->starts[lists->count] = end - lists->entries;
    }
    return lists->entries + lists->starts[lists->count];
}

static gboolean list_by_row(AditLister *lister, const AditRanking *rankings, GError **error)
{
    const AditTable *table = lister->table;
    gsize *starts = lister->row_starts = adit_new(gsize, table->rows + 2, error);
    if (!starts)
        return FALSE;
    for (guint input = 0; input < table->input_count; input++)
        for (gsize i = 0; i < rankings[input].count; i++)
            starts[rankings[input].entries[i].row + 2]++;
    for (gsize row = 2; row < table->rows + 2; row++)
        starts[row] += starts[row - 1];
    if (!(lister->row_entries = adit_new(guint64, starts[table->rows + 1], error)))
        return FALSE;
    for (guint input = 0; input < table->input_count; input++) {
        const AditRanking *ranking = &rankings[input];
        for (gsize i = 0; i < ranking->count; i++)
            lister->row_entries[starts[ranking->entries[i].row + 1]++] =
                (guint64)input << 32 | ranking->entries[i].rank;
        if (!adit_job_check(lister->job, error))
            return FALSE;
    }
    return TRUE;
}

/* The weight from which every threshold needs ample sides, even if all the entries of an input that
 * is left out are missing values. */
static double abridged_from(const AditLister *lister)
{
    return ADIT_C45_AMPLE_SIDE * (lister->classes / ADIT_C45_SIDE_SHARE + 1);
}

gboolean adit_lists_start(AditLister *lister, GArray *rankings, AditTreeItems items,
                          AditLists *lists, GError **error)
{
    const AditTable *table = lister->table;
    for (gsize i = 0; i < items.count; i++)
        lister->heaviest = MAX(lister->heaviest, items.items[i].weight);
    if (!(lister->nominal = adit_new(guint8, table->input_count, error)) ||
        (table->has_sparse && !list_by_row(lister, (const AditRanking *)rankings->data, error)) ||
        !allocate(lister, count_entries(lister, items), table->input_count, lists, error))
        return FALSE;
    lists->abridged =
        table->has_sparse && count_entries(lister, items) * abridged_from(lister) <
                                 MOST_ENTRIES_TO_COMPLETE * adit_table_total_weight(table);
    AditRanked *next = lists->entries;
    for (guint input = 0; input < table->input_count; input++) {
        AditRanking *ranking = &g_array_index(rankings, AditRanking, input);
        lister->nominal[input] = table->attributes[table->inputs[input]]->labels != NULL;
        if (ranking->count > 0)
            memcpy(next, ranking->entries, ranking->count * sizeof *next);
        next = end_list(lister, lists, input, next + ranking->count);
        g_clear_pointer(&ranking->entries, g_free);
    }
    return TRUE;
}

static int by_input_and_rank(const void *a, const void *b)
{
    const Cell *x = a;
    const Cell *y = b;
    if (x->input_and_rank != y->input_and_rank)
        return x->input_and_rank < y->input_and_rank ? -1 : 1;
    return (x->item > y->item) - (x->item < y->item);
}

gboolean adit_lists_complete(const AditLister *lister, AditLists *lists, AditTreeItems items,
                             double weight, GError **error)
{
    if (!lists->abridged || weight >= abridged_from(lister))
        return TRUE;
    const gsize entries = count_entries(lister, items);
    g_autofree Cell *cells = adit_new(Cell, entries + lister->coded_count, error);
    if (!cells)
        return FALSE;
    gsize count = 0;
    for (guint list = 0; list < lists->count; list++)
        if (lister->coded[lists->inputs[list]])
            cells[count++].input_and_rank = (guint64)lists->inputs[list] << 32;
    for (guint32 item = 0; item < items.count; item++) {
        const gsize *starts = &lister->row_starts[items.items[item].row];
        for (gsize i = starts[0]; i < starts[1]; i++)
            cells[count++] = (Cell){lister->row_entries[i], item};
    }
    qsort(cells, count, sizeof *cells, by_input_and_rank);
    adit_lists_clear(lists);
    if (!allocate(lister, entries, count, lists, error))
        return FALSE;
    AditRanked *next = lists->entries;
    for (gsize i = 0; i < count; i++) {
        const guint input = cells[i].input_and_rank >> 32;
        if (!lister->coded[input])
            *next++ = (AditRanked){(guint32)cells[i].input_and_rank, cells[i].item};
        if (i + 1 == count || cells[i + 1].input_and_rank >> 32 != input)
            next = end_list(lister, lists, input, next);
    }
    return TRUE;
}

gboolean adit_lists_part(const AditLister *lister, const AditLists *lists,
                         const AditRouting *routing, guint children, AditLists *parts,
                         GError **error)
{
    g_autofree AditRanked **next = adit_new(AditRanked *, children, error);
    for (guint child = 0; next && child < children; child++) {
        const AditTreeItems items = routing->parts[child];
        const gsize entries = MIN(count_entries(lister, items), lists->starts[lists->count]);
        if (items.count > 0 && !allocate(lister, entries, lists->count, &parts[child], error))
            return FALSE;
        parts[child].abridged = lists->abridged;
        next[child] = parts[child].entries;
    }
    for (gsize list = 0, checked = 0; next && list < lists->count; list++) {
        const gsize end = lists->starts[list + 1];
        for (gsize i = lists->starts[list]; i < end; i++) {
            const AditRanked entry = lists->entries[i];
            const gint32 branch = routing->branches[entry.row];
            const guint32 place = routing->places[entry.row];
            if (branch >= 0) {
                *next[branch]++ = (AditRanked){entry.rank, place};
                continue;
            }
            for (guint child = 0; child < children; child++)
                if (next[child])
                    *next[child]++ = (AditRanked){entry.rank, routing->parts[child].count -
                                                                  routing->missing + place};
        }
        for (guint child = 0; child < children; child++)
            if (next[child])
                next[child] = end_list(lister, &parts[child], lists->inputs[list], next[child]);
        if (end - checked > ENTRIES_BETWEEN_CHECKS) {
            checked = end;
            if (!adit_job_check(lister->job, error))
                return FALSE;
        }
    }
    return next != NULL;
}
