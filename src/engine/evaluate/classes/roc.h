/* The area under a ROC curve. */
#pragma once

#include <glib.h>

/* The chance that a row of the class @label has a higher probability than a row of another, ties
 * counting half; NAN unless there are both. @actual is each row's class or NAN, and @weights may be
 * NULL. */
gboolean adit_roc_area(const double *probabilities, const double *actual, const double *weights,
                       gsize rows, double label, double *area, GError **error);
