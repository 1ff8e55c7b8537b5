/* The model of NNge. Its report has a row of the table "rules" for each box, largest first. */
#pragma once

#include "engine/classify/instance/boxes.h"
#include "engine/scheme/model.h"

typedef struct {
    AditModel model;
    AditBoxes *boxes;
    guint32 *ranking;    /* the boxes, largest first */
    guint32 *box_of_row; /* for each training row, the box that it is a member of */
    double *weights;     /* an input each: its mutual information with the class, in bits */
    double *scales;      /* the same, over the range of a numeric input */
} AditNngeModel;

/* NULL if @model is another scheme's. */
const AditNngeModel *adit_as_nnge_model(const AditModel *model);

/* Fills all but the ranking. */
gboolean adit_nnge_learn(AditNngeModel *model, const AditJob *job, GError **error);
