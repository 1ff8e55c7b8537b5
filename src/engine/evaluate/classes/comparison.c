#include "engine/evaluate/classes/comparison.h"

#include "engine/evaluate/classes/predictions.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

/* The folds follow from the seed and from the class of each row in its place. */
static gboolean same_rows(const AditTable *a, const AditTable *b)
{
    const guint start_a = adit_predictions_start(a);
    const guint start_b = adit_predictions_start(b);
    const double *classes_a = adit_table_stored_column(a, start_a)->values;
    const double *classes_b = adit_table_stored_column(b, start_b)->values;
    if (a->rows != b->rows || a->attributes[start_a]->type != b->attributes[start_b]->type)
        return FALSE;
    if (classes_a == classes_b && a->weights == b->weights)
        return TRUE;
    for (gsize row = 0; row < a->rows; row++)
        if (adit_table_id(a, row) != adit_table_id(b, row) ||
            adit_table_weight(a, row) != adit_table_weight(b, row) ||
            !(classes_a[row] == classes_b[row] || (isnan(classes_a[row]) && isnan(classes_b[row]))))
            return FALSE;
    return TRUE;
}

gboolean adit_compare_runs(const AditRun *first, const AditRun *second, AditComparison *comparison,
                           GError **error)
{
    const AditTable *a = adit_report_table(first->report, "folds");
    const AditTable *b = adit_report_table(second->report, "folds");
    if (!a || !b)
        return adit_fail(error, ADIT_ERROR_USAGE, _("A t-test needs two cross-validated runs"));
    if (first->seed != second->seed || a->rows != b->rows ||
        !same_rows(adit_report_table(first->report, "predictions"),
                   adit_report_table(second->report, "predictions")))
        return adit_fail(error, ADIT_ERROR_USAGE, _("The runs were not tested on the same folds"));
    guint folds = 0;
    double mean = 0;
    double squares = 0;
    for (gsize fold = 0; fold < a->rows; fold++) {
        const double difference = adit_table_value(a, fold, 1) - adit_table_value(b, fold, 1);
        if (isnan(difference))
            continue;
        const double offset = difference - mean;
        mean += offset / ++folds;
        squares += offset * (difference - mean);
    }
    if (folds < 2)
        return adit_fail(error, ADIT_ERROR_USAGE, _("A t-test needs two folds with scores"));
    const double tested_to_trained = 1.0 / (a->rows - 1);
    const double t =
        mean == 0 ? 0 : mean / sqrt((1.0 / folds + tested_to_trained) * squares / (folds - 1));
    *comparison = (AditComparison){mean, t, adit_student_two_tails(t, folds - 1), folds,
                                   adit_table_class(first->data)->labels ? mean > 0 : mean < 0};
    return TRUE;
}
