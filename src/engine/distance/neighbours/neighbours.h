/* Exact neighbour search. An index picks the quickest method for its points: a k-d tree in few
 * dimensions, lists of rows by attribute for sparse points, else a single-precision sieve. Every
 * method gives the rows and the costs that comparing all pairs with adit_points_cost() would. */
#pragma once

#include "engine/distance/points.h"

typedef struct {
    double cost;
    guint32 row; /* of the indexed points */
} AditNeighbour;

/* Which rows are a query's neighbours. */
typedef struct {
    gsize k;            /* the k nearest, and all that tie with the last; 0 is no such limit */
    gboolean bounded;   /* only rows whose cost is at most `max_cost` */
    double max_cost;    /* see adit_space_cost_of_distance() */
    gboolean skip_self; /* the queries are the indexed points, and none is its own neighbour */
} AditReach;

typedef struct {
    gsize query;
    const AditNeighbour *items; /* with a k, by cost and then by row; else in no set order */
    gsize count;
    guint worker;   /* below the job's thread count; indexes scratch space */
    GError **error; /* setting it ends the search */
} AditNeighbourhood;

typedef struct AditIndex AditIndex;

/* @points must outlive the index. */
AditIndex *adit_index_new(const AditPoints *points, const AditJob *job, GError **error);
void adit_index_free(AditIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditIndex, adit_index_free)

/* About how many bytes the points of @table and their index take. */
double adit_index_memory(const AditTable *table);

/* Calls `void visit(Context *context, const AditNeighbourhood *found)` once for each of @queries,
 * which are in the index's space. Calls come from several threads and in no set order, and nothing
 * is kept between them, so a wide radius costs time but little memory. */
#define adit_index_search(index, queries, reach, visit, context, job, error)                       \
    adit_index_run(index, queries, reach,                                                          \
                   (AditNeighbourFunc)(0 ? ((visit)(context, NULL), (visit)) : (visit)),           \
                   (gpointer)(context), job, error)

typedef void (*AditNeighbourFunc)(gpointer context, const AditNeighbourhood *found);

gboolean adit_index_run(const AditIndex *index, const AditPoints *queries, const AditReach *reach,
                        AditNeighbourFunc visit, gpointer context, const AditJob *job,
                        GError **error);
