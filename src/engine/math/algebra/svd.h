/* The leading singular values and right singular vectors of a matrix. */
#pragma once

#include "engine/math/algebra/operand.h"

/* Vectors are kept until either limit is reached. */
typedef struct {
    gsize most;
    double enough; /* a sum of squared singular values; INFINITY asks for `most` */
    gint64 seed;
    gboolean rough; /* a few passes will do, as for the start of another method */
} AditSvdGoal;

typedef struct {
    gsize known;     /* how many squares were found; at least `count` */
    double *squares; /* the squared singular values, largest first */
    gsize count;     /* leaves out directions in which the matrix is zero but for rounding */
    double *vectors; /* `count` unit rows, each with its largest entry positive */
} AditSvd;

void adit_svd_free(AditSvd *svd);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSvd, adit_svd_free)

/* Whether a matrix whose shorter side is @size is best decomposed whole. */
gboolean adit_svd_is_whole(gsize size, AditSvdGoal goal);

/* From AᵀA, of which the lower triangle is read. Spoils @gram. */
AditSvd *adit_svd_of_gram(double *gram, gsize size, AditSvdGoal goal, const AditJob *job,
                          GError **error);

/* Whole, through the Gram matrix of the shorter side, or else by block Lanczos iteration from a
 * random start. That finds at most ADIT_SVD_MOST_OPEN_ENDED vectors for a goal with `enough`. */
AditSvd *adit_svd(const AditOperand *operand, AditSvdGoal goal, const AditJob *job, GError **error);

#define ADIT_SVD_MOST_OPEN_ENDED 50
