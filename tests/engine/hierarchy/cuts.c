#include "engine/hierarchy/shapes.h"
#include "support/harness.h"
#include "support/tables.h"

#include "engine/cluster/hierarchy/hierarchy-model.h"

static const char *const LINE = "x\n0\n1\n3\n10\n14\n30\n";

static void assert_clusters(const AditModel *model, const AditTable *table, const gint32 *expected)
{
    g_autofree gint32 *clusters = adit_model_assign(model, table, test_job(), NULL);
    g_assert_cmpmem(clusters, table->rows * sizeof *clusters, expected,
                    table->rows * sizeof *expected);
}

static void assert_step(const AditRun *run, gsize index, const char *words, const gint32 *expected)
{
    g_autoptr(AditRun) past = adit_run_at_step(run, index, test_job(), NULL);
    const AditSection *sentence = adit_report_find(past->report, "sentence");
    assert_contains(sentence ? sentence->text : adit_steps_get(run->steps, index)->sentence, words);
    assert_clusters(past->model, past->data, expected);
}

ADIT_TEST("/hierarchy/cuts-again-without-refitting", cuts_again_without_refitting)
{
    g_autoptr(AditTable) table = test_parse("line.csv", LINE);
    g_autoptr(AditModel) model = test_fit("agglomerative link=single normalize=false k=2", table);
    g_autoptr(AditSettings) lower =
        test_settings("agglomerative link=single normalize=false height=2");
    g_autoptr(AditSettings) other = test_settings("agglomerative link=ward normalize=false");
    g_autoptr(AditModel) recut = model->class->adjust(model, lower, test_job(), NULL);
    assert_clusters(model, table, (const gint32[]){0, 0, 0, 0, 0, 1});
    assert_clusters(recut, table, (const gint32[]){0, 0, 0, 1, 2, 3});
    g_assert_true(adit_as_hierarchy_model(recut)->hierarchy ==
                  adit_as_hierarchy_model(model)->hierarchy);
    g_assert_null(model->class->adjust(model, other, test_job(), NULL));
}

ADIT_TEST("/hierarchy/assigns-new-rows", assigns_new_rows)
{
    static const char *const schemes[] = {"agglomerative", "mst-divisive", "bisecting-kmeans",
                                          "kmeans-join"};
    g_autoptr(AditTable) table = test_parse("line.csv", LINE);
    g_autoptr(AditTable) others = test_parse("others.csv", "x\n100\n-5\n12.5\n");
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditModel) model = test_fit(schemes[i], table);
        assert_clusters(model, others, (const gint32[]){2, 0, 1});
    }
}

ADIT_TEST("/hierarchy/steps-of-merging", steps_of_merging)
{
    g_autoptr(AditTable) table = test_parse("line.csv", LINE);
    g_autoptr(AditRun) run = test_run("agglomerative link=single normalize=false", table, NULL);
    g_assert_cmpuint(adit_steps_count(run->steps), ==, 7);
    assert_step(run, 0, "of its own", (const gint32[]){-1, -1, -1, -1, -1, -1});
    assert_step(run, 2, "distance of 2, merge. Their sizes are 2 and 1",
                (const gint32[]){0, 0, 0, -1, -1, -1});
    assert_step(run, 3, "distance of 4", (const gint32[]){0, 0, 0, 1, 1, -1});
    assert_step(run, 6, "below the cut", (const gint32[]){0, 0, 0, 1, 1, 2});
}

ADIT_TEST("/hierarchy/steps-of-the-spanning-tree", steps_of_the_spanning_tree)
{
    g_autoptr(AditTable) table = test_parse("line.csv", "x\n10\n0\n30\n14\n3\n");
    g_autoptr(AditRun) run = test_run("mst-divisive normalize=false", table, NULL);
    assert_step(run, 1, "joins it", (const gint32[]){0, -1, -1, 0, -1});
    assert_step(run, 2, "joins it", (const gint32[]){0, -1, -1, 0, 0});
    assert_close(adit_steps_get(run->steps, 2)->objective, 7, 0);
    assert_step(run, 6, "of length 16, is cut", (const gint32[]){0, 0, 1, 0, 0});
    assert_step(run, 7, "of length 7, is cut", (const gint32[]){0, 1, 2, 0, 1});
}

/* The errors about the means: 1206 - 58² / 6 for all, and 306 - 28² / 5 without the last row. */
ADIT_TEST("/hierarchy/steps-of-bisecting", steps_of_bisecting)
{
    g_autoptr(AditTable) table = test_parse("line.csv", LINE);
    g_autoptr(AditRun) run = test_run("bisecting-kmeans normalize=false", table, NULL);
    assert_step(run, 1, "error, 645, is split", (const gint32[]){0, 0, 0, 0, 0, 1});
    assert_step(run, 2, "error, 149, is split", (const gint32[]){0, 0, 0, 1, 1, 2});
}

ADIT_TEST("/hierarchy/many-rows-make-few-steps", many_rows_make_few_steps)
{
    g_autoptr(AditTable) table = test_generate((TestShape){2000, 2, 0, 3});
    g_autoptr(AditRun) merging = test_run("agglomerative", table, "index-rows=50");
    g_autoptr(AditRun) growing = test_run("mst-divisive", table, "index-rows=50");
    g_assert_cmpuint(adit_steps_count(merging->steps), <, 250);
    g_assert_cmpuint(adit_steps_count(growing->steps), <, 250);
}

ADIT_TEST("/hierarchy/finds-planted-groups", finds_planted_groups)
{
    static const char *const schemes[] = {"kmeans k=15", "agglomerative k=15", "kmeans-join k=15"};
    g_autoptr(AditTable) rings = test_rings_of_groups();
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], rings, NULL);
        g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.98);
    }
    g_autoptr(AditTable) spirals = test_spirals();
    g_autoptr(AditRun) spanning = test_run("mst-divisive", spirals, NULL);
    g_autoptr(AditRun) joined = test_run("kmeans-join link=single pieces=120", spirals, NULL);
    assert_close(test_number(spanning, "adjusted_rand"), 1, 0);
    assert_close(test_number(joined, "adjusted_rand"), 1, 0);
}

/* Comparing these rows pair by pair would take minutes. */
ADIT_TEST("/hierarchy/many-repeated-rows", many_repeated_rows)
{
    static const char *const schemes[] = {"agglomerative k=6", "mst-divisive k=6", "dbscan"};
    g_autoptr(AditTable) few = test_parse("line.csv", LINE);
    g_autofree guint32 *rows = g_new(guint32, 120000);
    for (guint32 row = 0; row < 120000; row++)
        rows[row] = row % 6;
    g_autoptr(AditTable) many = adit_table_view(few, rows, 120000, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditModel) model = test_fit(schemes[i], many);
        g_assert_cmpmem(model->clusters, 120000 * sizeof *rows, rows, 120000 * sizeof *rows);
    }
}
