#include "engine/evaluate/classes/scores.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/evaluate/classes/predictions.h"
#include "engine/evaluate/classes/roc.h"

#include <math.h>

typedef struct {
    double absolute;
    double squared;
} Errors;

/* The rows that have a class, in one fold or in all. */
typedef struct {
    double weight;
    double answered; /* the weight of those that got a prediction */
    double correct;
    double squared; /* numeric only */
} Outcome;

typedef struct {
    double rows;
    double predicted;
    double roc_area;
    Errors errors;
} ClassResult;

typedef struct {
    const AditTesting *testing;
    gsize rows;
    const double *weights;
    const double *actual;
    const double *predicted;
    const AditLabels *labels;
    guint width; /* of a tally: the classes, or a weight and a sum */
    /* The training rows' tally for each fold, or for the one test, then for all of them. */
    double *tallies;
    Outcome *folds;
    Outcome all;
    Errors errors;
    Errors baseline_errors;
    ClassResult *classes;
} Scorer;

static const double *result_column(const AditTable *predictions, guint offset)
{
    return adit_table_stored_column(predictions, adit_predictions_start(predictions) + offset)
        ->values;
}

static inline double weight_of(const Scorer *scorer, gsize row)
{
    return scorer->weights ? scorer->weights[row] : 1;
}

static inline gsize fold_of(const Scorer *scorer, gsize row)
{
    return scorer->testing->folds ? scorer->testing->folds[row] : 0;
}

static gsize test_count(const Scorer *scorer)
{
    return MAX(scorer->testing->fold_count, 1);
}

static gboolean tally_training(const Scorer *scorer, GError **error)
{
    const AditTable *training = scorer->testing->training;
    g_autoptr(AditColumn) column = adit_table_dense_column(training, training->class_column, error);
    if (!column)
        return FALSE;
    for (gsize row = 0; row < training->rows; row++) {
        const double value = column->values[row];
        double *tally = scorer->tallies + fold_of(scorer, row) * scorer->width;
        if (isnan(value))
            continue;
        tally[scorer->labels ? (guint)value : 0] += adit_table_weight(training, row);
        if (!scorer->labels)
            tally[1] += adit_table_weight(training, row) * value;
    }
    const gsize cells = test_count(scorer) * scorer->width;
    double *all = scorer->tallies + cells;
    for (gsize cell = 0; cell < cells; cell++)
        all[cell % scorer->width] += scorer->tallies[cell];
    for (gsize cell = 0; scorer->testing->folds && cell < cells; cell++)
        scorer->tallies[cell] = all[cell % scorer->width] - scorer->tallies[cell];
    return TRUE;
}

static void add_outcomes(Scorer *scorer)
{
    for (gsize fold = 0; fold < test_count(scorer); fold++) {
        scorer->all.weight += scorer->folds[fold].weight;
        scorer->all.answered += scorer->folds[fold].answered;
        scorer->all.correct += scorer->folds[fold].correct;
    }
}

static void add_errors(AditReport *report, const Scorer *scorer)
{
    const double terms = scorer->all.answered * (scorer->labels ? scorer->width : 1);
    const Errors baseline = scorer->baseline_errors;
    adit_report_add_number(report, "mae", N_("Mean absolute error"),
                           scorer->errors.absolute / terms, scorer->labels ? 0 : ADIT_HEADLINE);
    adit_report_add_number(report, "rmse", N_("RMSE"), sqrt(scorer->errors.squared / terms),
                           ADIT_HEADLINE);
    if (!scorer->labels)
        adit_report_add_number(report, "baseline_rmse", N_("RMSE of the mean"),
                               sqrt(baseline.squared / terms), ADIT_HEADLINE);

    adit_report_add_number(report, "relative_mae", N_("Relative absolute error"),
                           baseline.absolute > 0 ? scorer->errors.absolute / baseline.absolute
                                                 : (double)NAN,
                           ADIT_SHARE);
    adit_report_add_number(report, "relative_rmse", N_("Root relative squared error"),
                           baseline.squared > 0 ? sqrt(scorer->errors.squared / baseline.squared)
                                                : (double)NAN,
                           ADIT_SHARE);
    adit_report_add_number(report, "total", N_("Rows tested"), scorer->all.weight, ADIT_COUNT);
    if (scorer->all.answered < scorer->all.weight)
        adit_report_add_number(report, "unclassified", N_("Rows without a prediction"),
                               scorer->all.weight - scorer->all.answered, ADIT_COUNT);
}

/* Sums from the first row's values, so that a constant has exactly no variance. */
static double correlation(const Scorer *scorer)
{
    double origin[2] = {NAN, NAN};
    double sums[2] = {0};
    double squares[2] = {0};
    double product = 0;
    for (gsize row = 0; row < scorer->rows; row++) {
        const double pair[2] = {scorer->actual[row], scorer->predicted[row]};
        if (isnan(pair[0]) || isnan(pair[1]))
            continue;
        for (int i = 0; i < 2; i++) {
            origin[i] = isnan(origin[i]) ? pair[i] : origin[i];
            sums[i] += weight_of(scorer, row) * (pair[i] - origin[i]);
            squares[i] += weight_of(scorer, row) * (pair[i] - origin[i]) * (pair[i] - origin[i]);
        }
        product += weight_of(scorer, row) * (pair[0] - origin[0]) * (pair[1] - origin[1]);
    }
    const double weight = scorer->all.answered;
    const double spreads = sqrt(squares[0] - sums[0] * sums[0] / weight) *
                           sqrt(squares[1] - sums[1] * sums[1] / weight);
    return spreads > 0 ? CLAMP((product - sums[0] * sums[1] / weight) / spreads, -1, 1)
                       : (double)NAN;
}

static void score_numbers(AditReport *report, Scorer *scorer)
{
    for (gsize row = 0; row < scorer->rows; row++) {
        const double weight = weight_of(scorer, row);
        const double miss = scorer->predicted[row] - scorer->actual[row];
        const double *tally = scorer->tallies + 2 * fold_of(scorer, row);
        const double baseline_miss = tally[1] / tally[0] - scorer->actual[row];
        Outcome *fold = &scorer->folds[fold_of(scorer, row)];
        fold->weight += isnan(scorer->actual[row]) ? 0 : weight;
        if (isnan(miss))
            continue;
        fold->answered += weight;
        fold->squared += weight * miss * miss;
        scorer->errors.absolute += weight * fabs(miss);
        scorer->errors.squared += weight * miss * miss;
        scorer->baseline_errors.absolute += weight * fabs(baseline_miss);
        scorer->baseline_errors.squared += weight * baseline_miss * baseline_miss;
    }
    add_outcomes(scorer);
    adit_report_add_number(report, "correlation", N_("Correlation"), correlation(scorer),
                           ADIT_HEADLINE);
    add_errors(report, scorer);
}

/* The errors of predicting the add-one prior of @tally for rows whose classes are @answered. */
static void add_prior_errors(Scorer *scorer, const double *tally, const double *answered)
{
    const guint trained = adit_labels_count(adit_table_class(scorer->testing->training)->labels);
    double total = trained;
    for (guint c = 0; c < trained; c++)
        total += tally[c];
    double squares = 0;
    for (guint c = 0; c < trained; c++)
        squares += pow((tally[c] + 1) / total, 2);
    for (guint c = 0; c < scorer->width; c++) {
        const double prior = c < trained ? (tally[c] + 1) / total : 0;
        scorer->baseline_errors.absolute += answered[c] * 2 * (1 - prior);
        scorer->baseline_errors.squared += answered[c] * (squares - 2 * prior + 1);
    }
}

static gboolean count_outcomes(Scorer *scorer, double *confusion, GError **error)
{
    const gsize classes = scorer->width;
    g_autofree double *answered = adit_new(double, test_count(scorer) * classes, error);
    if (!answered)
        return FALSE;
    for (gsize row = 0; row < scorer->rows; row++) {
        if (isnan(scorer->actual[row]))
            continue;
        const double weight = weight_of(scorer, row);
        const guint actual = (guint)scorer->actual[row];
        Outcome *fold = &scorer->folds[fold_of(scorer, row)];
        fold->weight += weight;
        scorer->classes[actual].rows += weight;
        if (isnan(scorer->predicted[row]))
            continue;
        const guint predicted = (guint)scorer->predicted[row];
        fold->answered += weight;
        fold->correct += predicted == actual ? weight : 0;
        answered[fold_of(scorer, row) * classes + actual] += weight;
        scorer->classes[predicted].predicted += weight;
        confusion[actual * classes + predicted] += weight;
    }
    add_outcomes(scorer);
    for (gsize fold = 0; fold < test_count(scorer); fold++)
        add_prior_errors(scorer, scorer->tallies + fold * classes, answered + fold * classes);
    return TRUE;
}

static void score_class(const Scorer *scorer, const AditChunk *chunk)
{
    const double label = chunk->begin;
    const double *probabilities = result_column(scorer->testing->predictions, 2 + chunk->begin);
    Errors errors = {0};
    for (gsize row = 0; row < scorer->rows; row++) {
        const double weight =
            isnan(scorer->actual[row] + scorer->predicted[row]) ? 0 : weight_of(scorer, row);
        const double miss = fabs(probabilities[row] - (scorer->actual[row] == label));
        /* The square of a smaller miss would be subnormal, which is slow. */
        const double counted = miss > 1e-100 ? miss : 0;
        errors.absolute += weight * counted;
        errors.squared += weight * counted * counted;
    }
    scorer->classes[chunk->begin].errors = errors;
    adit_roc_area(probabilities, scorer->actual, scorer->weights, scorer->rows, label,
                  &scorer->classes[chunk->begin].roc_area, chunk->error);
}

static double kappa(const Scorer *scorer, const double *confusion)
{
    const double total = scorer->all.answered;
    double by_chance = 0;
    for (gsize c = 0; c < scorer->width; c++) {
        double actual = 0;
        for (gsize other = 0; other < scorer->width; other++)
            actual += confusion[c * scorer->width + other];
        by_chance += actual / total * (scorer->classes[c].predicted / total);
    }
    return by_chance >= 1 - 1e-12 ? 1 : (scorer->all.correct / total - by_chance) / (1 - by_chance);
}

static gboolean add_class_scores(AditReport *report, const Scorer *scorer, const double *confusion,
                                 GError **error)
{
    static const AditField fields[] = {
        {"class", N_("Class"), ADIT_STRING},
        {"rows", N_("Rows"), ADIT_NUMERIC},
        {"precision", N_("Precision"), ADIT_NUMERIC},
        {"recall", N_("Recall"), ADIT_NUMERIC},
        {"f_measure", N_("F-measure"), ADIT_NUMERIC},
        {"roc_area", N_("ROC area"), ADIT_NUMERIC},
        {"false_positive_rate", N_("False positive rate"), ADIT_NUMERIC},
        {0},
    };
    static const char *const average_titles[] = {N_("Weighted precision"), N_("Weighted recall"),
                                                 N_("Weighted F-measure"), N_("Weighted ROC area")};
    double averages[G_N_ELEMENTS(average_titles)] = {0};
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (gsize c = 0; c < scorer->width; c++) {
        const ClassResult *own = &scorer->classes[c];
        const double right = confusion[c * scorer->width + c];
        const gboolean defined = own->predicted > 0 && own->rows > 0;
        const double scores[] = {right / own->predicted, right / own->rows,
                                 defined ? 2 * right / (own->predicted + own->rows) : (double)NAN,
                                 own->roc_area};
        adit_records_add_text(records, adit_labels_get(scorer->labels, c));
        adit_records_add_number(records, own->rows);
        for (gsize i = 0; i < G_N_ELEMENTS(scores); i++) {
            adit_records_add_number(records, scores[i]);
            averages[i] += own->rows > 0 ? own->rows * scores[i] : 0;
        }
        adit_records_add_number(records,
                                (own->predicted - right) / (scorer->all.weight - own->rows));
    }
    for (gsize i = 0; i < G_N_ELEMENTS(averages); i++)
        adit_report_add_number(report, fields[i + 2].id, average_titles[i],
                               averages[i] / scorer->all.weight, 0);
    return adit_report_add_table(report, "classes", N_("Scores by class"),
                                 adit_records_finish(records, error), 0);
}

static gboolean score_labels(AditReport *report, Scorer *scorer, const AditJob *job, GError **error)
{
    const guint classes = scorer->width;
    const AditSection *confusion = adit_report_add_matrix(
        report, "confusion", N_("Confusion matrix (rows are actual classes)"), classes, classes,
        scorer->labels, scorer->labels, ADIT_COUNT, error);
    if (!confusion || !count_outcomes(scorer, confusion->values, error) ||
        !adit_parallel_for(job, classes, 1, score_class, scorer, error))
        return FALSE;
    for (guint c = 0; c < classes; c++) {
        scorer->errors.absolute += scorer->classes[c].errors.absolute;
        scorer->errors.squared += scorer->classes[c].errors.squared;
    }
    /* The majority of all training rows: that of each fold would score 0 on a tie. */
    const gsize majority = adit_argmax(scorer->tallies + test_count(scorer) * classes, classes);
    const Outcome all = scorer->all;
    adit_report_add_number(report, "correct", N_("Correctly classified"), all.correct, ADIT_COUNT);
    adit_report_add_number(report, "incorrect", N_("Incorrectly classified"),
                           all.answered - all.correct, ADIT_COUNT);
    adit_report_add_number(report, "accuracy", N_("Accuracy"), all.correct / all.weight,
                           ADIT_SHARE | ADIT_HEADLINE);
    adit_report_add_number(report, "baseline", N_("Majority baseline"),
                           scorer->classes[majority].rows / all.weight, ADIT_SHARE | ADIT_HEADLINE);

    adit_report_add_number(report, "kappa", N_("Kappa"), kappa(scorer, confusion->values),
                           ADIT_HEADLINE);
    add_errors(report, scorer);
    return add_class_scores(report, scorer, confusion->values, error);
}

static gboolean add_fold_scores(AditReport *report, const Scorer *scorer, GError **error)
{
    const AditField fields[] = {
        {"rows", N_("Rows"), ADIT_NUMERIC},
        scorer->labels ? (AditField){"accuracy", N_("Accuracy"), ADIT_NUMERIC}
                       : (AditField){"rmse", N_("RMSE"), ADIT_NUMERIC},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < scorer->testing->fold_count; i++) {
        const Outcome *fold = &scorer->folds[i];
        adit_records_add_number(records, fold->weight);
        adit_records_add_number(records, scorer->labels ? fold->correct / fold->weight
                                                        : sqrt(fold->squared / fold->answered));
    }
    return adit_report_add_table(report, "folds", N_("Scores by fold"),
                                 adit_records_finish(records, error), ADIT_NOT_IN_TEXT);
}

/* Returns whether any row can be scored. */
static gboolean warn_of_unlabelled(const Scorer *scorer, const AditJob *job)
{
    gsize unlabelled = 0;
    for (gsize row = 0; row < scorer->rows; row++)
        unlabelled += isnan(scorer->actual[row]) != 0;
    if (unlabelled == scorer->rows)
        adit_job_warn(job, _("No test row has a class, so there are predictions but no scores"));
    else if (unlabelled > 0)
        adit_job_warn(job,
                      adit_plural("%s row has no class; it is predicted but not scored",
                                  "%s rows have no class; they are predicted but not scored",
                                  unlabelled),
                      adit_count_shown(unlabelled).text);
    return unlabelled < scorer->rows;
}

gboolean adit_add_scores(AditReport *report, const AditTesting *testing, const AditJob *job,
                         GError **error)
{
    const AditTable *table = testing->predictions;
    const AditLabels *labels = table->attributes[adit_predictions_start(table)]->labels;
    Scorer scorer = {testing,
                     table->rows,
                     table->weights,
                     result_column(table, 0),
                     result_column(table, 1),
                     labels,
                     labels ? adit_labels_count(labels) : 2};
    if (!warn_of_unlabelled(&scorer, job)) {
        adit_report_add_number(report, "total", N_("Rows tested"), 0, ADIT_COUNT);
        return TRUE;
    }
    g_autofree double *tallies = scorer.tallies =
        adit_new(double, (test_count(&scorer) + 1) * scorer.width, error);
    g_autofree Outcome *folds = scorer.folds = adit_new(Outcome, test_count(&scorer), error);
    g_autofree ClassResult *classes = scorer.classes = adit_new(ClassResult, scorer.width, error);
    if (!tallies || !folds || !classes || !tally_training(&scorer, error))
        return FALSE;
    if (!labels)
        score_numbers(report, &scorer);
    return (!labels || score_labels(report, &scorer, job, error)) &&
           (!testing->folds || add_fold_scores(report, &scorer, error));
}
