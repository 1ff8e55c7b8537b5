/* The minimum spanning tree, grown row by row (Prim 1957) in linear memory. Its edges, shortest
 * first, are the merges of single linkage. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy.h"
#include "engine/distance/points.h"

AditHierarchy *adit_spanning_tree(const AditPoints *points, const AditJob *job, GError **error);
