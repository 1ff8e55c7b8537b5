#include "engine/classify/bayes/word-model.h"

#include <math.h>

static void weigh(const AditSettings *settings, const AditWordCounts *counts, double *biases,
                  double *weights)
{
    const double added = adit_settings_real(settings, "laplace");
    for (guint c = 0; c < counts->classes; c++) {
        const double total = counts->class_totals[c] + added * counts->words;
        biases[c] = log(counts->class_weights[c] + 1);
        for (gsize i = c; i < (gsize)counts->words * counts->classes; i += counts->classes)
            weights[i] = log((counts->totals[i] + added) / total);
    }
}

static const AditWordRule rule = {weigh};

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

static const AditOption options[] = {ADIT_WORD_SMOOTHING_OPTION, {0}};

const AditScheme adit_multinomial_bayes_scheme = {
    .id = "multinomial-bayes",
    .kind = ADIT_CLASSIFY,
    .title = N_("Multinomial naive Bayes"),
    .family = N_("Bayes"),
    .help = N_("Classifies text by how often each class uses each word."),
    .citation = "McCallum and Nigam 1998",
    .traits = ADIT_TAKES_NUMERIC | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.bayes.NaiveBayesMultinomial"},
                                    {"weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"},
                                    {0}},
    .memory = adit_word_model_memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
