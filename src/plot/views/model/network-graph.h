/* A Bayesian network's nodes on a ring around the class, with arrows from parents to children. */
#pragma once

#include "engine/classify/bayes/network.h"
#include "plot/figure.h"

/* Marks the node @chosen and its arcs, and draws @table, which it takes, below or beside the graph.
 * A click on a node asks for the view with its option "node". */
AditFigure *adit_network_graph_new(const AditNetwork *network, guint chosen, AditFigure *table);
