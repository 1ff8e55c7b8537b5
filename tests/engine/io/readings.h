/* States what a file must read as, in one line. */
#pragma once

#include "archives.h"
#include "engine/io/read.h"
#include "support/harness.h"

/* A table is spelled "x:numeric,y:nominal*|1,a|?,b{2}": the attributes, with * for the class, ^ for
 * a label that is no string and ~ for an ignored one; then the rows, with any weight in braces. */
typedef struct {
    const char *rule;
    const char *contents;
    const char *table;   /* NULL if the file is refused */
    const char *message; /* part of the refusal or of a warning; NULL if there must be none */
    const char *options;
    const char *name; /* of the file, if not the suite's */
} Reading;

/* Adds a test for each, up to an empty entry. */
void test_add_readings(const char *suite, const char *name, const Reading *readings);

/* Checks @bytes in place of the contents. */
void assert_reading(const Reading *reading, GBytes *bytes);

char *test_spell(const AditTable *table);

/* @options may be NULL. */
AditTable *test_try_bytes(GBytes *bytes, const char *name, const char *options, const AditJob *job,
                          GError **error);

/* Defines a function that adds tests. */
#define ADIT_SUITE(name)                                                                           \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void)                                 \
    {                                                                                              \
        test_register_suite(name);                                                                 \
    }                                                                                              \
    static void name(void)
