/* The search for frequent sets as Apriori makes it, level by level, for teaching on small data. */
#pragma once

#include "engine/associate/items.h"

#define ADIT_LATTICE_MAX_ITEMS 52
#define ADIT_LATTICE_MAX_CANDIDATES 3000

typedef enum {
    ADIT_CANDIDATE_FREQUENT,
    ADIT_CANDIDATE_SHORT,   /* counted, and in too few rows */
    ADIT_CANDIDATE_PRUNED,  /* never counted, since a subset is not frequent */
    ADIT_CANDIDATE_WAITING, /* its turn has not come */
} AditCandidateFate;

/* How far the search has got with the longest candidates. */
typedef enum {
    ADIT_SEARCH_ENDED,
    ADIT_LEVEL_JOINED,
    ADIT_LEVEL_PRUNED,
    ADIT_LEVEL_COUNTED,
} AditLevelStage;

/* Sets are masks over the lattice's items. A candidate is the join of the two sets that lack its
 * last item and its last but one. */
typedef struct {
    guint64 set;
    guint64 missing; /* of a pruned candidate: each item without which it is not frequent */
    guint32 count;
    AditCandidateFate fate;
} AditCandidate;

typedef struct {
    guint items[ADIT_LATTICE_MAX_ITEMS]; /* the frequent ones */
    guint item_count;
    GArray *candidates; /* AditCandidate, by size and then in dictionary order */
} AditLattice;

/* Two values of one attribute are never joined. Past either limit, returns NULL without an error.
 */
AditLattice *adit_lattice_new(const AditItems *items, guint32 min_count, guint max_size,
                              const AditJob *job, GError **error);
void adit_lattice_free(AditLattice *lattice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditLattice, adit_lattice_free)

/* Forgets what the search had not yet learnt of the candidates of @size at @stage. */
void adit_lattice_rewind(AditLattice *lattice, guint size, AditLevelStage stage);

static inline const AditCandidate *adit_lattice_get(const AditLattice *lattice, guint index)
{
    return &g_array_index(lattice->candidates, AditCandidate, index);
}

/* The position of @set among the candidates, or -1. */
gint adit_lattice_find(const AditLattice *lattice, guint64 set);

static inline guint64 adit_set_last(guint64 set)
{
    return 1ULL << (63 - __builtin_clzll(set));
}
