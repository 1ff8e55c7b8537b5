/* Checks a scheme string against the scores that Weka 3.6.14 prints for it. */
#pragma once

#include "support/harness.h"

typedef struct {
    const char *scheme; /* after "weka.classifiers." */
    const char *example;
    double correct; /* NAN for a numeric class */
    double rmse;    /* NAN where only the count is known */
} TestScores;

#define assert_scores(setup, tolerance, ...)                                                       \
    test_assert_scores(setup, tolerance, (const TestScores[]){__VA_ARGS__, {0}})

static inline void test_assert_scores(const char *setup, double tolerance, const TestScores *cases)
{
    for (; cases->scheme; cases++) {
        g_test_message("%s on %s", cases->scheme, cases->example);
        g_autofree char *scheme = g_strconcat("weka.classifiers.", cases->scheme, NULL);
        g_autofree char *file = g_strconcat(cases->example, ".arff", NULL);
        g_autoptr(AditTable) table = test_example(file);
        g_autoptr(AditRun) run = test_run(scheme, table, setup);
        if (!isnan(cases->correct))
            assert_close(test_number(run, "correct"), cases->correct, 0);
        if (!isnan(cases->rmse))
            assert_close(test_number(run, "rmse"), cases->rmse, tolerance);
    }
}

static inline double test_score(const char *scheme, const AditTable *table, const char *setup,
                                const char *id)
{
    g_autoptr(AditRun) run = test_run(scheme, table, setup);
    return test_number(run, id);
}
