/* How well probabilities rank the rows of one class above the others. */
#pragma once

#include <glib.h>

/* The chance that a row of the class @label has a higher probability than a row of another, ties
 * counting half; NAN unless there are both. @actual is each row's class or NAN, and @weights may be
 * NULL. */
gboolean adit_roc_area(const double *probabilities, const double *actual, const double *weights,
                       gsize rows, double label, double *area, GError **error);

/* The scores of predicting the class for every row with at least `probability`. */
typedef struct {
    double probability;
    double recall;
    double false_positive_rate;
    double precision;
} AditThreshold;

/* The AditThreshold values as the probability falls, leaving out those too close to tell apart in a
 * picture. There are rows of the class and of another. Sets @average_precision from all of them. */
GArray *adit_threshold_curve(const double *probabilities, const double *actual,
                             const double *weights, gsize rows, double label,
                             double *average_precision, GError **error);
