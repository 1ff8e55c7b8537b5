/* A fitted naive Bayes model: the factors of its predictions, and learning from further rows. */
#pragma once

#include "engine/scheme/model.h"

typedef struct AditNaiveBayes AditNaiveBayes;

typedef enum {
    ADIT_FACTOR_NONE,    /* the value is missing, or the attribute constant: `value` is 1 */
    ADIT_FACTOR_COUNT,   /* `value` is (count + added) / (total + total_added) */
    ADIT_FACTOR_DENSITY, /* the normal density with `mean` and `deviation` */
    ADIT_FACTOR_MASS,    /* that normal's probability of an interval `precision` wide */
    ADIT_FACTOR_KERNEL,  /* the same under kernels whose width is `deviation` */
} AditFactorKind;

/* One term in the product that scores a class. */
typedef struct {
    AditFactorKind kind;
    double value;
    double log_value; /* add these up, as the product of many values underflows */
    double count;
    double added; /* by smoothing */
    double total; /* the weight of the class's known values; for the prior, of all rows */
    double total_added;
    double mean;
    double deviation;
    double precision;
} AditFactor;

/* NULL if @model is something else. */
const AditNaiveBayes *adit_as_naive_bayes(const AditModel *model);

/* The training rows as the model counts them; with numeric=discretize, in intervals. */
const AditTable *adit_naive_bayes_table(const AditNaiveBayes *self);

AditFactor adit_naive_bayes_prior(const AditNaiveBayes *self, guint label);

/* For the class @label, the factor of @value in the @index-th input of adit_naive_bayes_table(). */
AditFactor adit_naive_bayes_factor(const AditNaiveBayes *self, guint index, guint label,
                                   double value);

/* The arithmetic of the prediction for @row of a table with the training attributes: a line for
 * each input and a last one for the prior, each with a factor for every class. Free with g_free().
 */
AditFactor *adit_naive_bayes_explain(const AditNaiveBayes *self, const AditTable *table, gsize row,
                                     const AditJob *job, GError **error);

/* A model that has also learnt @rows, which have the training attributes and may be a single row.
 * The precision and the intervals stay as they were. */
AditModel *adit_naive_bayes_update(const AditNaiveBayes *self, const AditTable *rows,
                                   const AditJob *job, GError **error);

/* The model as it stood after the first @count of its training rows. */
AditModel *adit_naive_bayes_after(const AditNaiveBayes *self, gsize count, const AditJob *job,
                                  GError **error);
