#include "engine/classify/bayes/word-model.h"

#include <math.h>

/* The weights are negated, so that the class whose complement fits worst scores highest. */
static void weigh(const AditSettings *settings, const AditWordCounts *counts, double *biases,
                  double *weights)
{
    const double added = adit_settings_real(settings, "laplace");
    const gsize classes = counts->classes;
    const gsize size = classes * counts->words;
    double everything = 0;
    for (gsize c = 0; c < classes; c++)
        everything += counts->class_totals[c];
    for (gsize first = 0; first < size; first += classes) {
        double total = 0;
        for (gsize c = 0; c < classes; c++)
            total += counts->totals[first + c];
        for (gsize c = 0; c < classes; c++)
            weights[first + c] =
                -log((total - counts->totals[first + c] + added) /
                     (everything - counts->class_totals[c] + added * counts->words));
    }
    for (gsize c = 0; c < classes && adit_settings_boolean(settings, "normalize"); c++) {
        double sum = 0;
        for (gsize i = c; i < size; i += classes)
            sum += fabs(weights[i]);
        for (gsize i = c; sum > 0 && i < size; i += classes)
            weights[i] /= sum;
    }
}

static const AditWordRule rule = {weigh, TRUE};

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return adit_word_model_fit(&rule, settings, table, job, error);
}

static gboolean cross_validate(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error)
{
    return adit_word_model_cross_validate(&rule, settings, table, folds, fold_count, predictions,
                                          job, error);
}

static const AditOption options[] = {
    ADIT_WORD_SMOOTHING_OPTION,
    {"normalize", N_("Normalize the weights"), N_("Each class’s word weights add up to 1"),
     ADIT_OPTION_BOOLEAN, "false"},
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-S", "laplace="}, {"-N", "normalize=true"}, {0}};

const AditScheme adit_complement_bayes_scheme = {
    .id = "complement-bayes",
    .kind = ADIT_CLASSIFY,
    .title = N_("Complement naive Bayes"),
    .family = N_("Bayes"),
    .help = N_("Classifies text by the words of all other classes, which suits uneven classes."),
    .citation = "Rennie, Shih, Teevan and Karger 2003",
    .traits = ADIT_TAKES_NUMERIC | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.classifiers.bayes.ComplementNaiveBayes", NULL, weka_flags},
                                {0}},
    .memory = adit_word_model_memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
