/* Registers tests, and gives them short ways to call the engine. Every helper asserts success. */
#pragma once

#include "engine/run/run.h"

#include <math.h>

/* Defines a test and registers it: ADIT_TEST("/kmeans/iris", kmeans_on_iris) { … } */
#define ADIT_TEST(path, name)                                                                      \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register(path, name);                                                                 \
    }                                                                                              \
    static void name(void)

void test_register(const char *path, GTestFunc test);

/* For tests made at run time: @add is called once GLib's test framework is ready. */
void test_register_suite(GTestFunc add);

#define assert_close(actual, expected, tolerance)                                                  \
    G_STMT_START                                                                                   \
    {                                                                                              \
        const double actual_ = (actual);                                                           \
        const double expected_ = (expected);                                                       \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                           \
            g_error("%s: %s is %.17g, not %.17g", G_STRLOC, #actual, actual_, expected_);          \
    }                                                                                              \
    G_STMT_END

#define assert_contains(text, part)                                                                \
    G_STMT_START                                                                                   \
    {                                                                                              \
        if (!g_strrstr(text, part))                                                                \
            g_error("%s: “%s” lacks “%s”", G_STRLOC, text, part);                                  \
    }                                                                                              \
    G_STMT_END

/* A job that is never stopped, for calls whose warnings do not matter. */
const AditJob *test_job(void);

/* A path below the top of the source tree. Free with g_free(). */
char *test_path(const char *relative);

/* A file below the top of the source tree, such as "tests/data/cases/l05_weights.arff". */
AditTable *test_read(const char *relative);

/* A file of data/examples. */
AditTable *test_example(const char *name);

/* A file's contents; @name hints at the format. */
AditTable *test_parse(const char *name, const char *text);

AditSettings *test_settings(const char *scheme);
AditModel *test_fit(const char *scheme, const AditTable *table);

/* Fits a filter and applies it to the same table. */
AditTable *test_filter(const char *scheme, const AditTable *table);

/* Runs as the window would, observing steps. @setup, such as "test=training", may be NULL. */
AditRun *test_run(const char *scheme, const AditTable *table, const char *setup);

/* The same, for a run that may fail. */
AditRun *test_try(const char *scheme, const AditTable *table, const char *setup, const AditJob *job,
                  GError **error);

/* A number of the run's report, which must be there. */
double test_number(const AditRun *run, const char *id);

/* Asserts a series or matrix: assert_values(run, "sizes", 0, 61, 50, 39). */
#define assert_values(run, id, tolerance, ...)                                                     \
    test_assert_values(run, id, tolerance, (const double[]){__VA_ARGS__},                          \
                       G_N_ELEMENTS(((const double[]){__VA_ARGS__})))
void test_assert_values(const AditRun *run, const char *id, double tolerance,
                        const double *expected, gsize count);
