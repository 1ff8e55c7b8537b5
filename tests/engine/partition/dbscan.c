#include "engine/hierarchy/shapes.h"
#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/random.h"

ADIT_TEST("/dbscan/as-peers-on-iris", as_peers_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) scikit = test_run("dbscan radius=0.45 normalize=false", iris, NULL);
    g_autoptr(AditRun) weka = test_run("weka.clusterers.DBSCAN -E 0.15 -M 6", iris, NULL);
    assert_values(scikit, "sizes", 0, 48, 78);
    assert_close(test_number(scikit, "core_rows"), 109, 0);
    assert_values(weka, "sizes", 0, 47, 81);
    assert_close(test_number(weka, "noise"), 22, 0);
}

static void grow(const AditTable *table, double radius, gsize row, gint32 cluster,
                 const guint8 *is_core, gint32 *clusters)
{
    clusters[row] = cluster;
    for (gsize other = 0; is_core[row] && other < table->rows; other++)
        if (clusters[other] == ADIT_NOISE && test_distance(table, row, other, FALSE) <= radius)
            grow(table, radius, other, cluster, is_core, clusters);
}

static void assert_as_the_paper(double radius, TestShape shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autofree char *scheme = g_strconcat(
        "dbscan min-rows=5 normalize=false radius=", adit_number_exact(radius).text, NULL);
    g_autoptr(AditModel) model = test_fit(scheme, table);
    g_autofree guint8 *is_core = g_new0(guint8, table->rows);
    g_autofree gint32 *clusters = g_new0(gint32, table->rows);
    for (gsize row = 0; row < table->rows; row++) {
        guint near = 0;
        for (gsize other = 0; other < table->rows; other++)
            near += test_distance(table, row, other, FALSE) <= radius;
        is_core[row] = near >= 5;
        clusters[row] = ADIT_NOISE;
    }
    gint32 count = 0;
    for (gsize row = 0; row < table->rows; row++)
        if (is_core[row] && clusters[row] == ADIT_NOISE)
            grow(table, radius, row, count++, is_core, clusters);
    g_assert_cmpint(count, >, 1);
    g_assert_cmpmem(model->clusters, table->rows * sizeof *clusters, clusters,
                    table->rows * sizeof *clusters);
}

ADIT_TEST("/dbscan/by-brute-force", dbscan_by_brute_force)
{
    assert_as_the_paper(0.35, (TestShape){500, 2, 0, 3});
    assert_as_the_paper(1, (TestShape){400, 4, 0, 4, .whole = TRUE, .offset = 1e9});
    assert_as_the_paper(1, (TestShape){400, 2, 1, 4, .whole = TRUE});
    assert_as_the_paper(3.6, (TestShape){300, 16, 2, 3});
}

ADIT_TEST("/dbscan/suggests-a-radius", suggests_a_radius)
{
    g_autoptr(AditTable) rings = test_rings_of_groups();
    g_autoptr(AditRun) run = test_run("dbscan", rings, NULL);
    assert_close(test_number(run, "clusters"), 15, 0);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.85);
}

ADIT_TEST("/dbscan/makes-no-clusters-of-chance", makes_no_clusters_of_chance)
{
    AditRandom random = adit_random_seeded(1);
    g_autoptr(GString) text = g_string_new("x,y\n");
    for (int row = 0; row < 4500; row++) {
        const double x = 12 * (row % 3) + adit_random_normal(&random);
        const double y = 12 * (row / 3 % 3) + adit_random_normal(&random);
        g_string_append_printf(text, "%f,%f\n", x, y);
    }
    g_autoptr(AditTable) nine_groups = test_parse("groups.csv", text->str);
    g_autoptr(AditRun) run = test_run("dbscan", nine_groups, NULL);
    assert_close(test_number(run, "clusters"), 9, 0);
}
