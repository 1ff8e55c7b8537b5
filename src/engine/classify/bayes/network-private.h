/* The parts of bayes-net. `columns` are those of the nodes, as adit_gather_columns() gives them. */
#pragma once

#include "engine/classify/bayes/network.h"

/* Appends a digit to each of @count numbers: the labels of @node in the rows from @begin on. */
void adit_network_append_labels(const AditNetworkNode *node, const AditColumn *column, gsize begin,
                                gsize count, guint32 *numbers);

/* Gives the nodes their parents. */
gboolean adit_network_search(AditNetwork *self, AditColumn *const *columns, const AditJob *job,
                             GError **error);

gboolean adit_network_store(const AditModel *model, AditState *state, GError **error);

/* Gives the nodes the parents that were stored. They may still form a cycle. */
gboolean adit_network_restore_arcs(AditNetwork *self, const AditState *state, GError **error);

/* Sets each class's log score for a row, summing over every label of the nodes whose entry in
 * @labels is negative; that of the class is. */
gboolean adit_network_marginalize(const AditNetwork *self, const gint *labels, double *scores,
                                  GError **error);
