/* Collects one query's neighbours from the candidates that a search method offers. */
#pragma once

#include "engine/distance/neighbours/neighbours.h"

typedef struct {
    const AditPoints *points;
    const AditReach *reach;
    AditProbe probe;
    double *point;    /* the probe's coordinates */
    gsize self;       /* the row to leave out, or G_MAXSIZE */
    double bound;     /* no neighbour costs more */
    gsize k;          /* 0 if it would leave no row out */
    double *ceilings; /* a heap of the k lowest upper bounds, largest first */
    gsize ceiling_count;
    AditNeighbour *items;
    gsize count;
    gsize capacity;
    gboolean estimated; /* some item's cost is only a lower bound */
    GError **error;
} AditGatherer;

gboolean adit_gatherer_init(AditGatherer *self, const AditPoints *points, const AditReach *reach,
                            GError **error);
void adit_gatherer_clear(AditGatherer *self);

/* Starts afresh. Running out of memory sets @error. */
void adit_gatherer_begin(AditGatherer *self, const AditPoints *queries, gsize query,
                         GError **error);

/* Offers a row with its exact cost. */
void adit_gatherer_offer(AditGatherer *self, guint32 row, double cost);

/* Offers a row whose cost lies from @low to @high, which may be infinite or NAN. */
void adit_gatherer_offer_estimate(AditGatherer *self, guint32 row, double low, double high);

/* Offers the first @lanes of a block's exact costs. Their rows are @rows, or if that is NULL count
 * from @first. */
void adit_gatherer_offer_block(AditGatherer *self, const double *costs, int lanes,
                               const guint32 *rows, gsize first);

/* Leaves just the neighbours in `items`, with exact costs. */
void adit_gatherer_finish(AditGatherer *self);
