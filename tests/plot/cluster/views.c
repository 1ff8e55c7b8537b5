/* The views that judge a clustering. Weka gives iris's clusters 61, 50 and 39 rows. */
#include "plot/figures.h"

static AditRun *wekas_kmeans(void)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    return test_run("weka.clusterers.SimpleKMeans -N 3", iris, NULL);
}

static gsize rows_under(const char *view, const AditRun *run, const char *details)
{
    g_autoptr(AditFigure) figure = test_view(view, NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, details);
    return adit_selection_count(hit.rows);
}

ADIT_TEST("/cluster-views/cells", cells_and_bars_select_their_rows)
{
    g_autoptr(AditRun) run = wekas_kmeans();
    g_assert_cmpuint(rows_under("versus-class", run, "Cluster: 1\nClass: Iris-virginica"), ==, 14);
    g_assert_cmpuint(rows_under("profiles", run, "In cluster 2: 1.46"), ==, 50);
    g_assert_cmpuint(rows_under("silhouette", run, "Cluster: 3"), ==, 1);
    g_assert_cmpuint(rows_under("cluster-rules", run, "petalwidth ≤ 0.6"), ==, 50);
}

ADIT_TEST("/cluster-views/choose-k", a_click_loads_a_k)
{
    g_autoptr(AditRun) run = wekas_kmeans();
    g_autoptr(AditFigure) figure = test_view("choose-k to=5", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "k = 3\nSSE: 6.998");
    g_assert_cmpstr(hit.scheme_change, ==, "k=3");
}

ADIT_TEST("/cluster-views/compare", the_legend_selects_the_rows_that_differ)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y\n0,0\n1,1\n2,2\n10,10\n11,11\n20,20\n");
    g_autoptr(AditRun) run = test_run("agglomerative k=3", table, NULL);
    g_autoptr(AditFigure) figure = test_view("compare with='agglomerative k=2'", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Differs");
    g_assert_true(hit.rows->count == 1 && adit_selection_has(hit.rows, 5));
}

ADIT_TEST("/cluster-views/hulls", a_hull_fills_the_space_between_its_rows)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y\n0,0\n0,1\n1,0\n1,1\n0.5,0.5\n");
    g_autoptr(AditRun) run = test_run("kmeans k=1", table, NULL);
    g_autoptr(AditFigure) figure = test_view("scatter x=x y=y overlays=hulls", NULL, run);
    g_autoptr(TestImage) image = test_draw(figure, NULL);
    const guint32 *pixels = (const guint32 *)(gconstpointer)cairo_image_surface_get_data(image);
    guint tinted = 0;
    for (gsize i = 0; i < (gsize)TEST_WIDTH * TEST_HEIGHT; i++)
        tinted += (pixels[i] & 0xFF) > (pixels[i] >> 16 & 0xFF) + 10;
    /* The unit square takes up most of the picture; a triangle would be half of that. */
    g_assert_cmpuint(tinted, >, TEST_WIDTH * TEST_HEIGHT / 2);
}
