/* Depth first, as in Eclat (Zaki 2000) and LCM (Uno, Kiyomi and Arimura 2004). A set is extended
 * within its own rows alone. Where those are sparse, they are copied out as lists and tallied; as
 * soon as they are dense enough, they become bits, and everything below is intersections. */
#include "engine/associate/miner.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLAB_NODES = 4096,
    WORK_PER_POLL = 1 << 20,
    PREFETCH_DISTANCE = 12,
};

typedef struct {
    gpointer memory;
    gsize size;
} Buffer;

/* An item that extends the current set to a frequent one. */
typedef struct {
    guint32 rank;
    guint32 count;
    const guint64 *bits; /* NULL if it is in every row of the current set */
} Extension;

/* Rows as lists of positions among some extensions. */
typedef struct {
    const Extension *extensions;
    const guint32 *entries;
} Lists;

/* Scratch space for the extensions of one set of each size. */
typedef struct {
    Buffer extensions;
    Buffer bits;
    Buffer entries;
    Buffer occurrences;
    Buffer ends;
} Level;

typedef struct Miner Miner;

typedef struct {
    Miner *miner;
    GError **error;
    Level levels[ADIT_MAX_SET_SIZE + 1];
    guint32 *tally; /* by position; zero between uses */
    guint32 *slots; /* by position: 1 + its new position, or 0 if it is dropped */
    guint32 *kept;
    gsize next_node; /* within the worker's slab */
    gsize slab_end;
    gsize unreported_sets;
    gsize work;
} Worker;

struct Miner {
    const AditBaskets *baskets;
    const AditJob *job;
    AditItemsets *sets;
    AditIntersect intersect;
    Extension *singles;
    Worker *workers;
    gsize limit;
    gsize capacity;
    atomic_size_t claimed;
    atomic_size_t found;
    atomic_bool overflowed;
};

static gpointer reserve(Worker *worker, Buffer *buffer, gsize count, gsize size)
{
    const gsize needed = count * size + 64;
    if (needed > buffer->size) {
        g_free(buffer->memory);
        buffer->memory = adit_allocate(needed + needed / 2, 1, worker->error);
        buffer->size = buffer->memory ? needed + needed / 2 : 0;
    }
    return buffer->memory ? adit_aligned(buffer->memory) : NULL;
}

static gboolean overflow(Worker *worker)
{
    worker->miner->overflowed = TRUE;
    return FALSE;
}

static gboolean report_sets(Worker *worker)
{
    Miner *miner = worker->miner;
    const gsize found =
        atomic_fetch_add(&miner->found, worker->unreported_sets) + worker->unreported_sets;
    worker->unreported_sets = 0;
    return found <= miner->limit || overflow(worker);
}

static gboolean poll_job(Worker *worker, gsize work)
{
    worker->work += work;
    if (worker->work < WORK_PER_POLL)
        return TRUE;
    worker->work = 0;
    return !worker->miner->overflowed && adit_job_check(worker->miner->job, worker->error);
}

/* Returns the first of @count new nodes, or 0. Long families get room of their own, so that little
 * of a slab is ever left unused. */
static gsize claim_nodes(Worker *worker, gsize count)
{
    Miner *miner = worker->miner;
    worker->unreported_sets += count;
    if (worker->next_node + count > worker->slab_end) {
        const gsize size = count > SLAB_NODES / 16 ? count : SLAB_NODES;
        const gsize first = atomic_fetch_add(&miner->claimed, size);
        if (!report_sets(worker) || first + size > miner->capacity)
            return overflow(worker);
        if (size == count)
            return first;
        worker->next_node = first;
        worker->slab_end = first + size;
    }
    worker->next_node += count;
    return worker->next_node - count;
}

/* Records the @count extensions of the set @node, of @size items. Returns the first, or 0. */
static guint32 add_children(Worker *worker, guint32 node, guint size, const Extension *extensions,
                            guint count)
{
    const guint32 first = size < ADIT_MAX_SET_SIZE ? claim_nodes(worker, count) : 0;
    if (first == 0)
        return overflow(worker);
    AditSetNode *nodes = worker->miner->sets->nodes;
    nodes[node].children = first;
    nodes[node].child_count = count;
    for (guint i = 0; i < count; i++)
        nodes[first + i] = (AditSetNode){extensions[i].rank, extensions[i].count, node};
    return first;
}

static gboolean extend_by_bits(Worker *worker, guint32 node, guint size, const Extension *siblings,
                               guint position, gsize words);

static gboolean descend_by_bits(Worker *worker, guint32 node, guint size,
                                const Extension *extensions, guint count, gsize words)
{
    const guint32 first = add_children(worker, node, size, extensions, count);
    for (guint i = 1; first && size + 1 < worker->miner->sets->max_size && i < count; i++)
        if (!extend_by_bits(worker, first + i, size + 1, extensions, i, words))
            return FALSE;
    return first != 0;
}

/* Finds the supersets of @node, which is the sibling at @position, from the siblings before it. */
static gboolean extend_by_bits(Worker *worker, guint32 node, guint size, const Extension *siblings,
                               guint position, gsize words)
{
    const Extension own = siblings[position];
    if (!poll_job(worker, position * (own.bits ? words + 8 : 8)))
        return FALSE;
    if (!own.bits)
        return descend_by_bits(worker, node, size, siblings, position, words);

    Level *level = &worker->levels[size];
    Extension *extensions = reserve(worker, &level->extensions, position, sizeof *extensions);
    guint64 *bits = reserve(worker, &level->bits, position * words, sizeof *bits);
    if (!extensions || !bits)
        return FALSE;
    const AditIntersect intersect = worker->miner->intersect;
    const guint32 min_count = worker->miner->sets->min_count;
    guint count = 0;
    for (guint i = 0; i < position; i++) {
        guint64 *both = bits + i * words;
        const guint32 rows =
            siblings[i].bits ? intersect(both, own.bits, siblings[i].bits, words) : own.count;
        extensions[count] = (Extension){siblings[i].rank, rows, rows == own.count ? NULL : both};
        count += rows >= min_count;
    }
    return count == 0 || descend_by_bits(worker, node, size, extensions, count, words);
}

/* The rows of one set, one after another. Each ends with `end_mark`, the set's own position. */
typedef struct {
    guint32 *entries;
    gsize length;
    gsize rows;
    guint32 end_mark;
    guint kept;         /* how many positions are frequent */
    gsize kept_entries; /* how many entries those have */
} Projection;

static gboolean project(Worker *worker, Level *level, const guint32 *entries,
                        const AditOccurrence *occurrences, gsize count, Projection *projection)
{
    gsize length = count;
    for (gsize i = 0; i < count; i++)
        length += occurrences[i].length;
    guint32 *copy = reserve(worker, &level->entries, length + ADIT_BASKET_SLACK, sizeof *copy);
    if (!copy || !poll_job(worker, 8 * length))
        return FALSE;
    projection->entries = copy;
    projection->length = length;
    projection->rows = count;
    for (gsize i = 0; i < count; i++) {
        __builtin_prefetch(entries + occurrences[MIN(i + PREFETCH_DISTANCE, count - 1)].start);
        const guint32 *row = entries + occurrences[i].start;
        const guint32 size = occurrences[i].length + 1;
        for (guint32 done = 0; done < size; done += ADIT_BASKET_SLACK)
            memcpy(copy + done, row + done, ADIT_BASKET_SLACK * sizeof *copy);
        copy += size;
    }
    return TRUE;
}

static int compare_positions(const void *a, const void *b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

/* Fills `worker->kept` and @extensions with the frequent positions. */
static void tally(Worker *worker, Projection *projection, const Extension *siblings,
                  Extension *extensions)
{
    const guint32 min_count = worker->miner->sets->min_count;
    const guint32 *entries = projection->entries;
    const gsize length = projection->length;
    const guint32 positions = projection->end_mark;
    guint32 *counts = worker->tally, *kept = worker->kept;
    guint count = 0;
    /* A few short rows among many items must not pay for looking at every item. */
    const gboolean few = length * 8 < positions;
    if (few) {
        for (gsize i = 0; i < length; i++)
            if (++counts[entries[i]] == min_count && entries[i] != positions)
                kept[count++] = entries[i];
        qsort(kept, count, sizeof *kept, compare_positions);
    } else {
        for (gsize i = 0; i < length; i++)
            counts[entries[i]]++;
        for (guint32 position = 0; position < positions; position++) {
            kept[count] = position;
            count += counts[position] >= min_count;
        }
    }
    for (guint i = 0; i < count; i++) {
        extensions[i] = (Extension){siblings[kept[i]].rank, counts[kept[i]]};
        projection->kept_entries += counts[kept[i]];
    }
    projection->kept = count;
    for (gsize i = 0; few && i < length; i++)
        counts[entries[i]] = 0;
    if (!few)
        memset(counts, 0, (positions + 1) * sizeof *counts);
}

static void assign_slots(Worker *worker, guint count, gboolean assigned)
{
    for (guint i = 0; i < count; i++)
        worker->slots[worker->kept[i]] = assigned ? i + 1 : 0;
}

/* Compares what counting all pairs would cost in each form. */
static gboolean suits_bits(const Projection *projection)
{
    const double kept = projection->kept, entries = projection->kept_entries;
    return kept * kept * (adit_bits_words(projection->rows) / 4.0 + 3) <=
           entries * (4 * entries / projection->rows + 16);
}

static gboolean turn_to_bits(Worker *worker, Level *level, const Projection *projection,
                             Extension *extensions)
{
    const gsize words = adit_bits_words(projection->rows);
    guint64 *bits = reserve(worker, &level->bits, projection->kept * words, sizeof *bits);
    guint64 *marks = reserve(worker, &level->ends, projection->kept + 1, sizeof *marks);
    if (!bits || !marks)
        return FALSE;
    const guint32 *entry = projection->entries, *slots = worker->slots;
    const guint32 end_mark = projection->end_mark;
    memset(marks, 0, (projection->kept + 1) * sizeof *marks);
    for (gsize word = 0; word < words; word++) {
        const gsize rows = MIN(projection->rows - MIN(word * 64, projection->rows), 64);
        for (gsize row = 0; row < rows; entry++) {
            marks[slots[*entry]] |= 1ULL << row;
            row += *entry == end_mark;
        }
        for (guint i = 0; i < projection->kept; i++) {
            bits[i * words + word] = marks[i + 1];
            marks[i + 1] = 0;
        }
    }
    for (guint i = 0; i < projection->kept; i++)
        extensions[i].bits = extensions[i].count == projection->rows ? NULL : bits + i * words;
    return TRUE;
}

/* Drops the infrequent entries in place, and lists where each of the others occurs. */
static AditOccurrence *turn_to_lists(Worker *worker, Level *level, const Projection *projection,
                                     const Extension *extensions)
{
    AditOccurrence *occurrences =
        reserve(worker, &level->occurrences, projection->kept_entries, sizeof *occurrences);
    guint32 *next = reserve(worker, &level->ends, projection->kept, sizeof *next);
    guint32 *starts = reserve(worker, &level->bits, projection->length, sizeof *starts);
    if (!occurrences || !next || !starts)
        return NULL;
    for (guint32 i = 0, first = 0; i < projection->kept; first += extensions[i++].count)
        next[i] = first;
    guint32 *entries = projection->entries;
    const guint32 *slots = worker->slots;
    const guint32 end_mark = projection->end_mark;
    const gsize length = projection->length;
    guint32 written = 0, start = 0;
    for (gsize i = 0; i < length; i++) {
        const guint32 entry = entries[i], slot = slots[entry];
        entries[written] = slot - 1;
        starts[written] = start;
        written += slot != 0;
        start = entry == end_mark ? written : start;
    }
    for (guint32 i = 0; i < written; i++)
        occurrences[next[entries[i]]++] = (AditOccurrence){starts[i], i - starts[i]};
    return occurrences;
}

/* As extend_by_bits(), for a set whose rows are @occurrences in @lists. */
static gboolean extend_by_lists(Worker *worker, guint32 node, guint size, Lists lists,
                                guint position, const AditOccurrence *occurrences)
{
    Level *level = &worker->levels[size];
    Projection projection = {.end_mark = position};
    Extension *extensions = reserve(worker, &level->extensions, position, sizeof *extensions);
    if (!extensions || !project(worker, level, lists.entries, occurrences,
                                lists.extensions[position].count, &projection))
        return FALSE;
    tally(worker, &projection, lists.extensions, extensions);
    const guint count = projection.kept;
    if (count < 2 || size + 1 >= worker->miner->sets->max_size)
        return count == 0 || add_children(worker, node, size, extensions, count);

    assign_slots(worker, count, TRUE);
    const gboolean as_bits = suits_bits(&projection);
    const AditOccurrence *own =
        as_bits ? NULL : turn_to_lists(worker, level, &projection, extensions);
    const gboolean ready = as_bits ? turn_to_bits(worker, level, &projection, extensions) : !!own;
    assign_slots(worker, count, FALSE);
    if (!ready)
        return FALSE;
    if (as_bits)
        return descend_by_bits(worker, node, size, extensions, count,
                               adit_bits_words(projection.rows));
    const guint32 first = add_children(worker, node, size, extensions, count);
    for (guint i = 1; first && i < count; i++) {
        own += extensions[i - 1].count;
        if (!extend_by_lists(worker, first + i, size + 1, (Lists){extensions, projection.entries},
                             i, own))
            return FALSE;
    }
    return first != 0;
}

/* The rarest items have the most supersets, so they go first. */
static void mine_items(Miner *miner, const AditChunk *chunk)
{
    const AditBaskets *baskets = miner->baskets;
    const guint items = miner->sets->item_count;
    Worker *worker = &miner->workers[chunk->worker];
    worker->miner = miner;
    worker->error = chunk->error;
    if (!worker->tally) {
        worker->tally = adit_new(guint32, 3 * ((gsize)items + 1), chunk->error);
        if (!worker->tally)
            return;
        worker->slots = worker->tally + items + 1;
        worker->kept = worker->slots + items + 1;
    }
    for (gsize i = chunk->begin; i < chunk->end && !miner->overflowed && !*chunk->error; i++) {
        const guint rank = items - 1 - i;
        if (rank < baskets->common)
            extend_by_bits(worker, 1 + rank, 1, miner->singles, rank, baskets->words);
        else
            extend_by_lists(worker, 1 + rank, 1, (Lists){miner->singles, baskets->entries}, rank,
                            baskets->occurrences + baskets->first_occurrence[rank]);
    }
    report_sets(worker);
}

static void free_workers(Worker *workers, guint count)
{
    for (guint i = 0; workers && i < count; i++) {
        for (gsize size = 0; size < G_N_ELEMENTS(workers[i].levels); size++) {
            const Level *level = &workers[i].levels[size];
            g_free(level->extensions.memory);
            g_free(level->bits.memory);
            g_free(level->entries.memory);
            g_free(level->occurrences.memory);
            g_free(level->ends.memory);
        }
        g_free(workers[i].tally);
    }
    g_free(workers);
}

/* Room for the most sets that there may be. Pages that are never touched cost nothing. */
static gsize node_capacity(guint items, gsize limit, guint threads)
{
    const gsize sets = items < ADIT_MAX_SET_SIZE ? MIN((gsize)1 << items, limit) : limit;
    return 1 + items + sets + sets / 8 + (gsize)2 * threads * SLAB_NODES;
}

AditItemsets *adit_mine(const AditBaskets *baskets, guint32 min_count, guint max_size, gsize limit,
                        const AditJob *job, GError **error)
{
    g_assert(min_count >= baskets->min_count && limit <= ADIT_MAX_ITEMSETS);
    guint items = 0;
    while (items < baskets->count && baskets->counts[items] >= min_count)
        items++;
    g_autoptr(AditItemsets) sets = g_atomic_rc_box_new0(AditItemsets);
    *sets = (AditItemsets){.min_count = min_count,
                           .max_size = max_size,
                           .items = g_memdup2(baskets->items, items * sizeof *baskets->items),
                           .item_count = items};
    g_autofree Extension *singles = adit_new(Extension, items, error);
    Miner miner = {baskets,
                   job,
                   sets,
                   adit_bits_intersector(),
                   singles,
                   .limit = limit,
                   .capacity = node_capacity(items, limit, job->threads),
                   .claimed = 1 + items,
                   .found = items};
    sets->nodes = adit_new(AditSetNode, miner.capacity, error);
    if (items > limit || !singles || !sets->nodes)
        return NULL;
    sets->nodes[0] = (AditSetNode){.count = baskets->rows, .children = 1, .child_count = items};
    for (guint rank = 0; rank < items; rank++) {
        const guint32 count = baskets->counts[rank];
        const gboolean has_bits = rank < baskets->common && count < baskets->rows;
        singles[rank] =
            (Extension){rank, count, has_bits ? baskets->bits + rank * baskets->words : NULL};
        sets->nodes[1 + rank] = (AditSetNode){rank, count};
    }

    miner.workers = adit_new(Worker, job->threads, error);
    const gboolean mined =
        miner.workers && adit_parallel_for(job, max_size > 1 && items > 1 ? items - 1 : 0,
                                           items / 2048 + 1, mine_items, &miner, error);
    free_workers(miner.workers, job->threads);
    if (!mined || miner.overflowed)
        return NULL;
    sets->node_limit = miner.claimed;
    return adit_resize(sets->nodes, sets->node_limit, error) ? g_steal_pointer(&sets) : NULL;
}
