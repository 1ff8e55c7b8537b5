/* The groups that agglomeration has yet to merge, known by their node numbers. A pair of groups is
 * the business of the later one, so a merge never brings an earlier group a nearer partner. */
#pragma once

#include "engine/cluster/hierarchy/linkage.h"

/* The nearest of the earlier groups; the gap is infinite if there is none. A gap is the mean
 * distance for average linkage, a cost for complete linkage, and else a squared distance. */
typedef struct {
    double gap;
    guint32 node;
} AditPartner;

typedef struct AditGroups AditGroups;
struct AditGroups {
    /* Writes the partner of each leaf. */
    gboolean (*pair_leaves)(AditGroups *groups, AditPartner *partners, const AditJob *job,
                            GError **error);
    AditPartner (*find_partner)(AditGroups *groups, guint32 node);
    /* Replaces @later and its @partner by @merged, and writes that one's partner over @partner. */
    gboolean (*merge)(AditGroups *groups, guint32 later, AditPartner *partner, guint32 merged,
                      const AditJob *job, GError **error);
    void (*free)(AditGroups *groups);
};

static inline void adit_groups_free(AditGroups *groups)
{
    groups->free(groups);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditGroups, adit_groups_free)

/* How many coordinates the mean of some rows of @table has: one for each number and each label. */
gsize adit_mean_width(const AditTable *table);

/* Keeps only each group's mean: for Ward and centroid linkage, where no coordinate is missing and
 * costs are squared. */
AditGroups *adit_mean_groups_new(const AditPoints *points, const double *sizes, AditLink link,
                                 GError **error);

/* Keeps each merged group's gaps to all earlier groups: for any linkage and any distance. */
AditGroups *adit_gap_groups_new(const AditPoints *points, const double *sizes, AditLink link,
                                GError **error);
