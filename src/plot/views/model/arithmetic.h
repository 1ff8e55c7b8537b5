/* How a model comes to its prediction for @query, one row with the training attributes. */
#pragma once

#include "engine/classify/bayes/naive-bayes.h"
#include "engine/classify/tree/tree.h"
#include "plot/figure.h"

AditFigure *adit_bayes_arithmetic_figure(const AditModel *model, const AditTable *query,
                                         const AditJob *job, GError **error);
AditFigure *adit_tree_path_figure(const AditModel *model, const AditTable *query,
                                  const AditJob *job, GError **error);

/* Such as "outlook = sunny", or "outlook = ?". Free with g_free(). */
char *adit_assignment_shown(const AditAttribute *attribute, double value);

/* A factor as a textbook writes it: a fraction, smoothing included, or a density. */
AditNumberText adit_factor_shown(const AditFactor *factor);

/* Where a factor comes from, below the @heading that it is given. Free with g_free(). */
char *adit_factor_details(const AditFactor *factor, const char *heading);
