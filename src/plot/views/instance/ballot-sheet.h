/* A prediction, and the votes behind it, as lines of a worksheet. */
#pragma once

#include "engine/classify/instance/ballot.h"
#include "engine/classify/instance/nnge.h"
#include "plot/views/common/worksheet.h"

/* Such as "Predicts yes (75.0%)". Free with g_free(). */
char *adit_prediction_shown(const AditModel *model, const double *prediction);

/* A sheet that starts with @prediction and the likeliest classes. It has a column for @votes, one
 * for each class, unless that is NULL. */
AditWorksheet *adit_prediction_sheet(const AditModel *model, const double *prediction,
                                     const double *votes);

/* The same, followed by each neighbour with its distance, its vote and the attributes' shares. */
AditFigure *adit_ballot_figure(const AditModel *model, const AditBallot *ballot);

/* The first conditions of one of NNge's rules, a line each. Free with g_free(). */
char *adit_rule_conditions_shown(const AditNngeModel *model, gsize rank);
