/* Short ways to state what a filter gives. */
#pragma once

#include "support/documents.h"
#include "support/harness.h"

/* Asserts the output as lines of cells parted by commas, the names first, with | between lines. */
void assert_filtered(const char *filter, const AditTable *table, const char *expected);
void assert_cells(const AditTable *table, const char *expected);

/* Asserts the labels of a column, parted by |. */
void assert_labels(const AditTable *table, guint column, const char *expected);

/* Asserts that the filter fails, and part of its reason. */
void assert_refused(const char *filter, const AditTable *table, const char *reason);

#define PIPELINE(table, ...) test_pipeline(table, (const char *const[]){__VA_ARGS__, NULL})

/* An ARFF file's table, with the last attribute as its class. */
AditTable *test_classed(const char *declarations_and_data);
