#include "engine/evaluate/classes/scores.h"

#include "engine/base/i18n.h"
#include "engine/base/sort.h"

#include <math.h>

static double kappa(const double *confusion, gsize classes)
{
    double total = 0;
    double agreed = 0;
    double by_chance = 0;
    for (gsize c = 0; c < classes; c++) {
        double actual = 0;
        double predicted = 0;
        for (gsize other = 0; other < classes; other++) {
            actual += confusion[c * classes + other];
            predicted += confusion[other * classes + c];
        }
        total += actual;
        agreed += confusion[c * classes + c];
        by_chance += actual * predicted;
    }
    by_chance /= total * total;
    return by_chance >= 1 ? 1 : (agreed / total - by_chance) / (1 - by_chance);
}

gboolean adit_add_scores(AditReport *report, const AditTable *tested, const double *predictions,
                         guint outputs, const AditJob *job, GError **error)
{
    const AditLabels *labels = adit_table_class(tested)->labels;
    g_autoptr(AditColumn) actual = adit_table_dense_column(tested, tested->class_column, error);
    AditSection *confusion =
        labels ? adit_report_add_matrix(report, "confusion", N_("Confusion matrix"), outputs,
                                        outputs, labels, labels, ADIT_COUNT, error)
               : NULL;
    if (!actual || (labels && !confusion))
        return FALSE;
    double total = 0;
    double correct = 0;
    double absolute = 0;
    double squared = 0;
    for (gsize row = 0; row < tested->rows; row++) {
        const double value = actual->values[row];
        const double weight = adit_table_weight(tested, row);
        const double *prediction = predictions + row * outputs;
        if (isnan(value))
            continue;
        total += weight;
        for (guint c = 0; c < outputs; c++) {
            const double miss = prediction[c] - (labels ? c == value : value);
            absolute += weight * fabs(miss) / outputs;
            squared += weight * miss * miss / outputs;
        }
        const gsize predicted = adit_argmax(prediction, outputs);
        if (confusion && prediction[predicted] > 0) {
            confusion->values[(gsize)value * outputs + predicted] += weight;
            correct += predicted == value ? weight : 0;
        }
    }
    if (confusion) {
        adit_report_add_number(report, "accuracy", N_("Accuracy"), correct / total,
                               ADIT_SHARE | ADIT_HEADLINE);
        adit_report_add_number(report, "correct", N_("Correct"), correct, ADIT_COUNT);
        adit_report_add_number(report, "kappa", N_("Kappa"), kappa(confusion->values, outputs),
                               ADIT_HEADLINE);
    }
    adit_report_add_number(report, "total", N_("Rows tested"), total, ADIT_COUNT);
    adit_report_add_number(report, "mae", N_("Mean absolute error"), absolute / total, 0);
    adit_report_add_number(report, "rmse", N_("RMSE"), sqrt(squared / total), ADIT_HEADLINE);
    return TRUE;
}
