/* Checks against what Weka 3.6.14 prints for ten folds with seed 1. */
#pragma once

#include "support/harness.h"

typedef struct {
    const char *scheme;  /* what follows "weka.classifiers." */
    const char *example; /* without ".arff" */
    double score;        /* the correct rows, or for a numeric class the correlation */
    double rmse;
} WekaFigure;

/* @figures ends with an empty entry. */
void assert_weka_figures(const WekaFigure *figures);
