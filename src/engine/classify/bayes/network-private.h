/* The parts of bayes-net. `columns` are those of the nodes, as adit_gather_columns() gives them. */
#pragma once

#include "engine/classify/bayes/network.h"

/* Appends a digit to each of @count numbers: the labels of @node in the rows from @begin on. */
void adit_network_append_labels(const AditNetworkNode *node, const AditColumn *column, gsize begin,
                                gsize count, guint32 *numbers);

/* Gives the nodes their parents. */
gboolean adit_network_search(AditNetwork *self, AditColumn *const *columns, const AditJob *job,
                             GError **error);

/* Sets each class's log score for a row, summing over every label of the nodes whose entry in
 * @labels is negative; that of the class is. */
gboolean adit_network_marginalize(const AditNetwork *self, const gint *labels, double *scores,
                                  GError **error);
