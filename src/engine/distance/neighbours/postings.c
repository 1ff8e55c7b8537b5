#include "engine/distance/neighbours/postings.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

struct AditPostings {
    const AditPoints *points;
    gsize *starts; /* of each dimension's entries */
    guint32 *rows;
    double *values;
    double *costs_from_zero; /* a row each */
};

AditPostings *adit_postings_new(const AditPoints *points, GError **error)
{
    const AditSparseRows *sparse = points->sparse;
    const gsize entries = sparse->starts[points->count];
    g_autoptr(AditPostings) self = g_new0(AditPostings, 1);
    self->points = points;
    self->starts = adit_new(gsize, (gsize)points->dimensions + 2, error);
    self->rows = adit_new(guint32, entries, error);
    self->values = adit_new(double, entries, error);
    self->costs_from_zero = adit_new(double, points->count, error);
    if (!self->starts || !self->rows || !self->values || !self->costs_from_zero)
        return NULL;

    /* Counted two places on, each start moves back into its own place as its entries arrive. */
    for (gsize i = 0; i < entries; i++)
        self->starts[sparse->features[i] + 2]++;
    for (gsize d = 0; d < points->dimensions; d++)
        self->starts[d + 2] += self->starts[d + 1];
    for (gsize row = 0; row < points->count; row++) {
        for (gsize i = sparse->starts[row]; i < sparse->starts[row + 1]; i++) {
            const guint d = sparse->features[i];
            const gsize entry = self->starts[d + 1]++;
            self->rows[entry] = row;
            self->values[entry] = sparse->values[i];
            self->costs_from_zero[row] += adit_space_term(points->space, d, sparse->values[i], 0);
        }
    }
    return g_steal_pointer(&self);
}

void adit_postings_free(AditPostings *postings)
{
    g_free(postings->starts);
    g_free(postings->rows);
    g_free(postings->values);
    g_free(postings->costs_from_zero);
    g_free(postings);
}

/* Corrects the @costs of the rows that have an entry in dimension @d, where the query has @value.
 */
static void add_shared(const AditPostings *self, guint d, double value, double *costs)
{
    const AditSpace *space = self->points->space;
    if (!space->dimension[d].labels && space->metric != ADIT_CITY_BLOCK &&
        !self->points->has_missing && isfinite(value)) {
        for (gsize i = self->starts[d]; i < self->starts[d + 1]; i++)
            costs[self->rows[i]] -= 2 * value * self->values[i];
        return;
    }
    const double alone = adit_space_term(space, d, 0, value);
    for (gsize i = self->starts[d]; i < self->starts[d + 1]; i++)
        costs[self->rows[i]] += adit_space_term(space, d, self->values[i], value) - alone -
                                adit_space_term(space, d, self->values[i], 0);
}

void adit_postings_search(const AditPostings *postings, AditGatherer *gatherer, double *scratch)
{
    const AditPoints *points = postings->points;
    memcpy(scratch, postings->costs_from_zero, points->count * sizeof *scratch);
    for (guint d = 0; d < points->dimensions; d++)
        if (gatherer->point[d] != 0)
            add_shared(postings, d, gatherer->point[d], scratch);
    const double own = gatherer->probe.cost_from_zero;
    const double rounding = (points->dimensions + 8.0) * 0x1p-48;
    for (gsize row = 0; row < points->count; row++) {
        const double cost = scratch[row] + own;
        const double margin = rounding * (postings->costs_from_zero[row] + own + fabs(cost));
        if (!(cost - margin > gatherer->bound))
            adit_gatherer_offer_estimate(gatherer, row, cost - margin, cost + margin);
    }
}
