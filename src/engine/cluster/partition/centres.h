/* The centre that suits the distance: the mean, the median or the mean direction, and the most
 * frequent label. Centres come from tallies, which rows can join and leave. */
#pragma once

#include "engine/distance/points.h"

/* A cluster's tally begins with these, then has a sum for each numeric dimension and a weight for
 * each label of each nominal one. */
enum {
    ADIT_TALLY_ROWS,
    ADIT_TALLY_WEIGHT,
    ADIT_TALLY_HEAD,
};

typedef struct {
    const AditPoints *points; /* not owned; with missing coordinates a tally is only its head */
    gsize width;              /* doubles in one cluster's tally */
    gsize *places;            /* where each dimension starts in it */
} AditTallyLayout;

AditTallyLayout *adit_tally_layout_new(const AditPoints *points, GError **error);
void adit_tally_layout_free(AditTallyLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditTallyLayout, adit_tally_layout_free)

/* Adds @share of the row to a tally; -1 takes the row out. */
void adit_tally_add(const AditTallyLayout *layout, double *tally, gsize row, double share);

/* Writes the mean and modes, unless the tally has no weight. */
void adit_tally_centre(const AditTallyLayout *layout, const double *tally, double *centre);

/* Writes the @k tallies of @clusters; noise is left out. */
gboolean adit_tally_clusters(const AditTallyLayout *layout, const gint32 *clusters, guint k,
                             double *tallies, const AditJob *job, GError **error);

/* Writes the centre of each cluster that has weight, given the tallies of @clusters. Missing
 * coordinates are passed over, so a centre may have some too. */
gboolean adit_place_centres(const AditTallyLayout *layout, const gint32 *clusters, guint k,
                            const double *tallies, double *centres, const AditJob *job,
                            GError **error);

/* Writes each row's exact cost to its cluster's centre; 0 for noise. */
gboolean adit_costs_to_centres(const AditPoints *points, const gint32 *clusters, guint k,
                               const double *centres, double *costs, const AditJob *job,
                               GError **error);
