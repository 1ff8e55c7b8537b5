/* The model of NNge. Its report has a row of the table "rules" for each box, largest first. */
#pragma once

#include "engine/classify/instance/boxes.h"
#include "engine/scheme/model.h"

/* As a row's box: it has not been seen yet. */
#define ADIT_NO_BOX G_MAXUINT32

typedef enum {
    ADIT_NNGE_INSIDE, /* the row lay in a box of its class */
    ADIT_NNGE_GROWN,  /* a box grew to hold it */
    ADIT_NNGE_ALONE,  /* it became a point */
} AditNngeOutcome;

typedef struct {
    guint32 row;
    AditNngeOutcome outcome;
    gint split_class; /* of the box that it lay in and split, or -1 */
} AditNngeTurn;

typedef struct {
    AditModel model;
    AditBoxes *boxes;
    guint32 *ranking;    /* the boxes, largest first */
    guint32 *box_of_row; /* for each training row, the box that it is a member of */
    double *weights;     /* an input each: its mutual information with the class, in bits */
    double *scales;      /* the same, over the range of a numeric input */
    AditNngeTurn latest;
    gboolean unfinished; /* it is the model of an earlier step */
} AditNngeModel;

/* NULL if @model is another scheme's. */
const AditNngeModel *adit_as_nnge_model(const AditModel *model);

/* Fills the model from its first @most_turns rows. */
gboolean adit_nnge_learn(AditNngeModel *model, gsize most_turns, const AditJob *job,
                         GError **error);

/* Fills the model with the @count boxes that just hold their members, given each row's box. */
gboolean adit_nnge_enclose(AditNngeModel *model, const gint32 *box_of_row, gsize count,
                           const AditJob *job, GError **error);

/* The rank of the box that predicts the one row of @query, and the distance to it; or -1. */
gssize adit_nnge_nearest(const AditNngeModel *model, const AditTable *query, double *distance,
                         GError **error);

/* The conditions of the box with @rank, as a person reads them. */
AditLabels *adit_nnge_conditions(const AditNngeModel *model, gsize rank);

/* The rank of each training row's box, or -1 if it has not been seen. Free with g_free(). */
gint32 *adit_nnge_ranks_of_rows(const AditNngeModel *model, GError **error);
