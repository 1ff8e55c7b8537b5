/* How a naive Bayes model is stored. */
#pragma once

#include "engine/classify/bayes/kernel-density.h"
#include "engine/classify/bayes/naive-bayes.h"

/* The classes' terms are padded to a multiple of this, so that loops over them vectorise. */
#define ADIT_CLASS_LANES 4

typedef enum {
    ADIT_BAYES_NORMAL,
    ADIT_BAYES_ROUNDED,
    ADIT_BAYES_KERNEL,
    ADIT_BAYES_DISCRETIZE,
} AditBayesNumeric;

/* A nominal cell uses the weight alone. */
typedef struct {
    double weight;
    double mean;
    double spread; /* the deviation with divisor `weight` */
} AditMoments;

typedef struct {
    guint column;
    AditFactorKind kind;
    guint values;                 /* cells a class: the labels, or 1 for a number */
    const double *priors;         /* of the m-estimate, a value each; NULL is uniform */
    double precision;             /* what values are rounded to, or 0 */
    AditMoments *cells;           /* class by class */
    AditKernelDensity *densities; /* a class each, for kernels */
    gboolean constant;            /* a number that never varied, and so gives no factor */
    /* Lines of `stride` values. For counts, a line of log probabilities for each label and a last
     * one of totals. For numbers, the means, the reciprocal deviations and the log peaks. */
    double *terms;
} AditBayesInput;

struct AditNaiveBayes {
    AditModel model;
    AditModel *discretizer; /* may be NULL */
    AditTable *table;
    GPtrArray *priors; /* for each column, its given priors or NULL */
    gboolean m_estimate;
    double smoothing; /* added to each count, or with an m-estimate to each total */
    guint stride;
    double *class_weights;
    AditBayesInput *inputs;
    /* All the inputs' cells and terms, since there may be a million inputs. */
    AditMoments *cells;
    double *terms;
};

AditMoments adit_moments_merge(AditMoments a, AditMoments b);

/* Sets the precision of each input that is rounded from the gaps between the training values. */
gboolean adit_naive_bayes_find_precisions(AditNaiveBayes *self, const AditJob *job, GError **error);

/* Fills the empty model @self with what @earlier knows, and @rows as the model counts them. */
gboolean adit_naive_bayes_learn(AditNaiveBayes *self, const AditNaiveBayes *earlier,
                                const AditTable *rows, const AditJob *job, GError **error);

/* Fills an empty model for each fold with the training rows of the other folds. */
gboolean adit_naive_bayes_learn_folds(AditNaiveBayes *const *models, const guint32 *folds,
                                      guint fold_count, const AditJob *job, GError **error);

/* Derives the input's terms from its cells. */
void adit_naive_bayes_derive(const AditNaiveBayes *self, AditBayesInput *input);

/* Predicts each row with the model that @folds gives it; with NULL, the first. */
gboolean adit_naive_bayes_score(const AditNaiveBayes *const *models, guint model_count,
                                const guint32 *folds, const AditTable *table, double *predictions,
                                const AditJob *job, GError **error);
