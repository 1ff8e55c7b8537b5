#include "engine/associate/lattice.h"

#include "engine/associate/bits.h"
#include "engine/base/memory.h"

gint adit_lattice_find(const AditLattice *lattice, guint64 set)
{
    const int size = __builtin_popcountll(set);
    for (guint low = 0, high = lattice->candidates->len; low < high;) {
        const guint middle = (low + high) / 2;
        const guint64 other = adit_lattice_get(lattice, middle)->set, differing = other ^ set;
        if (!differing)
            return middle;
        const int other_size = __builtin_popcountll(other);
        if (other_size != size ? other_size < size : (other & differing & -differing) != 0)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

/* @bits has the rows of each item, and then room for one more set. */
static AditCandidate judge(const AditLattice *lattice, guint64 set, guint32 min_count,
                           guint64 *bits, gsize rows)
{
    AditCandidate candidate = {set, .fate = ADIT_CANDIDATE_PRUNED};
    for (guint64 rest = set; rest; rest &= rest - 1) {
        const gint subset = adit_lattice_find(lattice, set ^ (rest & -rest));
        if (subset < 0 || adit_lattice_get(lattice, subset)->fate != ADIT_CANDIDATE_FREQUENT)
            candidate.missing |= rest & -rest;
    }
    if (candidate.missing)
        return candidate;
    const gsize words = adit_bits_words(rows);
    guint64 *shared = bits + lattice->item_count * words;
    adit_bits_fill(shared, rows);
    for (guint64 rest = set; rest; rest &= rest - 1)
        candidate.count =
            adit_bits_intersector()(shared, shared, bits + __builtin_ctzll(rest) * words, words);
    candidate.fate = candidate.count >= min_count ? ADIT_CANDIDATE_FREQUENT : ADIT_CANDIDATE_SHORT;
    return candidate;
}

static guint last_column(const AditLattice *lattice, const AditItems *items, guint64 set)
{
    return items->items[lattice->items[63 - __builtin_clzll(set)]].column;
}

AditLattice *adit_lattice_new(const AditItems *items, guint32 min_count, guint max_size,
                              const AditJob *job, GError **error)
{
    g_autoptr(AditLattice) lattice = g_new0(AditLattice, 1);
    lattice->candidates = g_array_new(FALSE, FALSE, sizeof(AditCandidate));
    for (guint item = 0; item < items->count; item++) {
        if (items->items[item].count < min_count)
            continue;
        if (lattice->item_count == ADIT_LATTICE_MAX_ITEMS)
            return NULL;
        const AditCandidate single = {1ULL << lattice->item_count, 0, items->items[item].count};
        g_array_append_val(lattice->candidates, single);
        lattice->items[lattice->item_count++] = item;
    }
    const gsize rows = items->table->rows, words = adit_bits_words(rows);
    g_autofree guint64 *bits = adit_new(guint64, (lattice->item_count + 1) * words, error);
    if (!bits)
        return NULL;
    for (guint i = 0; i < lattice->item_count; i++)
        if (!adit_job_check(job, error) ||
            !adit_items_mark(items, ADIT_LITERAL(lattice->items[i], FALSE), bits + i * words,
                             error))
            return NULL;

    for (guint i = 0; i < lattice->candidates->len; i++) {
        const AditCandidate first = *adit_lattice_get(lattice, i);
        if (first.fate != ADIT_CANDIDATE_FREQUENT ||
            (guint)__builtin_popcountll(first.set) >= max_size)
            continue;
        for (guint j = i + 1; j < lattice->candidates->len; j++) {
            const AditCandidate second = *adit_lattice_get(lattice, j);
            if ((second.set ^ adit_set_last(second.set)) != (first.set ^ adit_set_last(first.set)))
                break;
            if (second.fate != ADIT_CANDIDATE_FREQUENT ||
                last_column(lattice, items, first.set) == last_column(lattice, items, second.set))
                continue;
            if (lattice->candidates->len == ADIT_LATTICE_MAX_CANDIDATES ||
                !adit_job_check(job, error))
                return NULL;
            const AditCandidate joined =
                judge(lattice, first.set | second.set, min_count, bits, rows);
            g_array_append_val(lattice->candidates, joined);
        }
    }
    return g_steal_pointer(&lattice);
}

void adit_lattice_rewind(AditLattice *lattice, guint size, AditLevelStage stage)
{
    for (guint i = 0; i < lattice->candidates->len; i++) {
        AditCandidate *candidate = &g_array_index(lattice->candidates, AditCandidate, i);
        if ((guint)__builtin_popcountll(candidate->set) == size &&
            (stage == ADIT_LEVEL_JOINED ||
             (stage == ADIT_LEVEL_PRUNED && candidate->fate != ADIT_CANDIDATE_PRUNED)))
            *candidate = (AditCandidate){candidate->set, .fate = ADIT_CANDIDATE_WAITING};
    }
}

void adit_lattice_free(AditLattice *lattice)
{
    g_array_unref(lattice->candidates);
    g_free(lattice);
}
