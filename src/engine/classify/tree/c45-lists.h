/* The sorted lists from which C4.5 tries the splits of a node. */
#pragma once

#include "engine/classify/tree/c45.h"
#include "engine/classify/tree/ranking.h"

/* Each side of a threshold needs this share of a class's mean weight, or else an ample weight. */
#define ADIT_C45_SIDE_SHARE 0.1
#define ADIT_C45_AMPLE_SIDE 25

/* For each input that may part a node's items, those items by rank; an entry's `row` is its
 * position among the items. The inputs ascend, and a coded one has an empty list. */
typedef struct {
    AditRanked *entries;
    gsize *starts;
    guint32 *inputs;
    guint count;
    /* Numeric inputs with too few entries for an ample side are left out. In a wide sparse table
     * that is most of them, and a deep tree would otherwise copy them at every level. */
    gboolean abridged;
} AditLists;

void adit_lists_clear(AditLists *lists);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditLists, adit_lists_clear)

/* What the lists of one tree share. adit_lists_start() sets the members after `job`. */
typedef struct {
    const AditTable *table;
    const gboolean *coded; /* an input each: whether it is counted without a list */
    guint coded_count;
    guint classes;
    double least_leaf;
    const AditJob *job;

    double heaviest; /* of the rows' weights */
    guint8 *nominal; /* an input each */
    /* In a sparse table, each row's entries as an input times 2^32 plus a rank. */
    gsize *row_starts;
    guint64 *row_entries;
} AditLister;

void adit_lister_clear(AditLister *lister);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditLister, adit_lister_clear)

/* Makes the lists of all the rows, and frees the entries of the AditRanking values in @rankings. */
gboolean adit_lists_start(AditLister *lister, GArray *rankings, AditTreeItems items,
                          AditLists *lists, GError **error);

/* Brings back the inputs that were left out, if a node of this @weight could use them. */
gboolean adit_lists_complete(const AditLister *lister, AditLists *lists, AditTreeItems items,
                             double weight, GError **error);

/* Makes the lists of each of the @children, in the zeroed @parts. */
gboolean adit_lists_part(const AditLister *lister, const AditLists *lists,
                         const AditRouting *routing, guint children, AditLists *parts,
                         GError **error);
