/* What the tests of mixtures, fuzzy partitions and maps share. */
#pragma once

#include "support/harness.h"
#include "support/tables.h"

/* The 51 points of Witten and Frank's two-class mixture, without their labels. */
#define TEST_51_POINTS                                                                             \
    "x\n51\n43\n62\n64\n45\n42\n46\n45\n45\n62\n47\n52\n64\n51\n65\n48\n49\n46\n64\n51\n52\n62\n"  \
    "49\n48\n62\n43\n40\n48\n64\n51\n63\n43\n65\n66\n65\n46\n39\n62\n64\n52\n63\n64\n48\n64\n48\n" \
    "51\n48\n64\n42\n48\n41\n"

AditRun *test_run_example(const char *scheme, const char *example);

/* The sizes of the clusters in rising order, such as "36 50 64". */
void assert_sorted_sizes(const AditRun *run, const char *expected);

/* Runs a scheme that would take long, presses Stop once it has made progress, and asserts that a
 * result was kept. */
AditRun *test_run_until_stopped(const char *scheme, const AditTable *table);
