/* The model of multinomial and complement naive Bayes: a weight for each word and class.
 *
 * Its report has the table "top_words" (class, word, count, ratio): the words that tell most for
 * each class, with how many times as frequent they are there as in the other classes. */
#pragma once

#include "engine/scheme/scheme.h"

/* One set of training rows, summed. */
typedef struct {
    guint classes;
    guint words;
    const double *class_weights;
    const double *class_totals; /* of all words */
    const double *totals;       /* word by word, a value for each class */
} AditWordCounts;

typedef struct {
    /* A row's score for a class is its bias plus the sum of count × weight. Both start at 0. */
    void (*weigh)(const AditSettings *settings, const AditWordCounts *counts, double *biases,
                  double *weights);
    gboolean winner_takes_all; /* else the scores are log probabilities */
} AditWordRule;

/* For a descriptor's functions of the same names. The settings have the option "laplace". */
AditModel *adit_word_model_fit(const AditWordRule *rule, const AditSettings *settings,
                               const AditTable *table, const AditJob *job, GError **error);
gboolean adit_word_model_cross_validate(const AditWordRule *rule, const AditSettings *settings,
                                        const AditTable *table, const guint32 *folds,
                                        guint fold_count, double *predictions, const AditJob *job,
                                        GError **error);
double adit_word_model_memory(const AditSettings *settings, const AditTable *table);

#define ADIT_WORD_SMOOTHING_OPTION                                                                 \
    {                                                                                              \
        "laplace", N_("Added to counts"), N_("Keeps an unseen word from ruling a class out"),      \
            ADIT_OPTION_REAL, "1", 1e-10, 1e6, 0.1                                                 \
    }
