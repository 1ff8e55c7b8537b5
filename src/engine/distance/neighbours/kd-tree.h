/* A k-d tree (Friedman, Bentley and Finkel 1977) whose leaves are blocks of rows. */
#pragma once

#include "engine/distance/neighbours/gatherer.h"

typedef struct AditKdTree AditKdTree;

/* Whether a tree can hold @points, and would prune enough to pay. */
gboolean adit_kd_tree_suits(const AditPoints *points);

AditKdTree *adit_kd_tree_new(const AditPoints *points, const AditJob *job, GError **error);
void adit_kd_tree_free(AditKdTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditKdTree, adit_kd_tree_free)

/* @queries leaf by leaf. Querying in this order keeps the cache warm. Free with g_free(). */
guint32 *adit_kd_tree_order(const AditKdTree *tree, const AditPoints *queries, const AditJob *job,
                            GError **error);

void adit_kd_tree_search(const AditKdTree *tree, AditGatherer *gatherer);
