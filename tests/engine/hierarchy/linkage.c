#include "engine/hierarchy/shapes.h"
#include "support/harness.h"
#include "support/tables.h"

#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/cluster/hierarchy/linkage.h"

/* What the definitions need to know of all pairs of rows, one from each of two groups. */
typedef struct {
    double least;
    double most;
    double sum;
    double squares;
} Pairs;

typedef struct {
    gsize rows;
    Pairs *pairs;
    double *sizes; /* 0 once the group has gone */
} Oracle;

static double gap_by_definition(const Oracle *oracle, AditLink link, gsize a, gsize b)
{
    const Pairs between = oracle->pairs[a * oracle->rows + b];
    const double m = oracle->sizes[a];
    const double n = oracle->sizes[b];
    if (link == ADIT_LINK_SINGLE || link == ADIT_LINK_COMPLETE)
        return link == ADIT_LINK_SINGLE ? between.least : between.most;
    if (link == ADIT_LINK_AVERAGE)
        return between.sum / (m * n);
    const double between_means = between.squares / (m * n) -
                                 oracle->pairs[a * oracle->rows + a].squares / (2 * m * m) -
                                 oracle->pairs[b * oracle->rows + b].squares / (2 * n * n);
    return sqrt(MAX(between_means, 0) * (link == ADIT_LINK_WARD ? 2 * m * n / (m + n) : 1));
}

static void absorb(Pairs *pairs, Pairs other)
{
    *pairs = (Pairs){MIN(pairs->least, other.least), MAX(pairs->most, other.most),
                     pairs->sum + other.sum, pairs->squares + other.squares};
}

static double least_gap(const Oracle *oracle, AditLink link)
{
    double least = HUGE_VAL;
    for (gsize a = 0; a < oracle->rows; a++)
        for (gsize b = 0; oracle->sizes[a] > 0 && b < a; b++)
            if (oracle->sizes[b] > 0)
                least = fmin(least, gap_by_definition(oracle, link, a, b));
    return least;
}

/* Ties may be broken either way, so each merge need only be one of the nearest pairs. */
static void assert_merges_are_nearest(AditLink link, gboolean city_block, TestShape shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autofree char *scheme =
        g_strdup_printf("agglomerative normalize=false link=%s distance=%s",
                        adit_link_choices[link].id, city_block ? "city-block" : "euclidean");
    g_autoptr(AditModel) model = test_fit(scheme, table);
    const gsize rows = table->rows;
    g_autofree Pairs *pairs = g_new0(Pairs, rows * rows);
    g_autofree double *sizes = g_new0(double, rows);
    g_autofree gsize *slots = g_new0(gsize, 2 * rows);
    const Oracle oracle = {rows, pairs, sizes};
    for (gsize a = 0; a < rows; a++) {
        sizes[a] = 1;
        slots[a] = a;
        for (gsize b = 0; b < rows; b++) {
            const double distance = test_distance(table, a, b, city_block);
            pairs[a * rows + b] = (Pairs){distance, distance, distance, distance * distance};
        }
    }
    for (gsize i = 0; i + 1 < rows; i++) {
        const AditMerge merge = adit_as_hierarchy_model(model)->hierarchy->merges[i];
        const gsize a = slots[rows + i] = slots[merge.parts[0]];
        const gsize b = slots[merge.parts[1]];
        assert_close(merge.height, gap_by_definition(&oracle, link, a, b),
                     1e-6 * (1 + merge.height));
        assert_close(merge.height, least_gap(&oracle, link), 1e-6 * (1 + merge.height));
        for (gsize other = 0; other < rows; other++)
            absorb(&pairs[a * rows + other], pairs[b * rows + other]);
        for (gsize other = 0; other < rows; other++)
            absorb(&pairs[other * rows + a], pairs[other * rows + b]);
        sizes[a] += sizes[b];
        sizes[b] = 0;
    }
}

ADIT_TEST("/agglomerative/by-brute-force", by_brute_force)
{
    for (int link = ADIT_LINK_WARD; link <= ADIT_LINK_CENTROID; link++) {
        assert_merges_are_nearest(link, FALSE, (TestShape){200, 6, 0, 3, .separation = 2});
        assert_merges_are_nearest(link, FALSE,
                                  (TestShape){170, 3, 0, 3, .whole = TRUE, .offset = 1e9});
        assert_merges_are_nearest(link, FALSE, (TestShape){90, 2, 0, 2, .separation = 1e4});
        assert_merges_are_nearest(link, FALSE, (TestShape){90, 2, 3, 3});
        assert_merges_are_nearest(link, FALSE,
                                  (TestShape){50, 200, 0, 2, .zeros = 0.96, .sparse = TRUE});
        assert_merges_are_nearest(link, TRUE, (TestShape){90, 1, 2, 3, .whole = TRUE});
        assert_merges_are_nearest(link, TRUE, (TestShape){90, 3, 1, 3});
    }
}

/* The last two heights of SciPy's linkage(). */
ADIT_TEST("/agglomerative/as-scipy-on-iris", as_scipy_on_iris)
{
    static const struct {
        const char *options;
        double heights[2];
    } cases[] = {
        {"link=ward", {12.300396052792589, 32.428012581717056}},
        {"link=single", {0.818535277187245, 1.6401219466856727}},
        {"link=complete", {4.024922359499621, 7.085195833567341}},
        {"link=average", {1.9636140862746496, 4.060413458992461}},
        {"link=centroid", {1.810243147131377, 3.9716042098879893}},
        {"link=average distance=cosine", {0.008916859453315945, 0.09481272998015017}},
        {"link=average distance=correlation", {0.028111000788770026, 0.3102285833824773}},
    };
    g_autoptr(AditTable) iris = test_example("iris.arff");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *scheme =
            g_strconcat("agglomerative normalize=false ", cases[i].options, NULL);
        g_autoptr(AditRun) run = test_run(scheme, iris, NULL);
        const double *heights = adit_report_find(run->report, "merge_heights")->values;
        assert_close(heights[147], cases[i].heights[0], 1e-10);
        assert_close(heights[148], cases[i].heights[1], 1e-10);
    }
}

/* Weka 3.6.14, but for Ward, where Weka fails to square the distances. */
ADIT_TEST("/agglomerative/as-weka-on-iris", as_weka_on_iris)
{
    static const char *const links[] = {"AVERAGE", "SINGLE", "COMPLETE", "WARD"};
    static const double sizes[][3] = {{50, 67, 33}, {49, 1, 100}, {50, 66, 34}, {50, 67, 33}};
    g_autoptr(AditTable) iris = test_example("iris.arff");
    for (gsize i = 0; i < G_N_ELEMENTS(links); i++) {
        g_autofree char *scheme =
            g_strconcat("weka.clusterers.HierarchicalClusterer -N 3 -L ", links[i], NULL);
        g_autoptr(AditRun) run = test_run(scheme, iris, NULL);
        test_assert_values(run, "sizes", 0, sizes[i], 3);
    }
}

ADIT_TEST("/agglomerative/offers-remedies-past-the-memory", offers_remedies_past_the_memory)
{
    g_autoptr(AditTable) few = test_generate((TestShape){10, 2, 0, 2});
    g_autofree guint32 *rows = g_new0(guint32, 2000000);
    g_autoptr(AditTable) many = adit_table_view(few, rows, 2000000, NULL);
    g_autoptr(AditSettings) average = test_settings("agglomerative link=average k=4");
    g_autoptr(AditSettings) ward = test_settings("agglomerative link=ward");
    g_autoptr(AditObstacle) obstacle = adit_find_obstacle(average, many);
    g_assert_nonnull(obstacle);
    assert_contains(obstacle->reason, "TB");
    g_assert_true(g_str_has_prefix(obstacle->remedy_filter, "sample rows="));
    g_assert_cmpstr(obstacle->remedy_scheme, ==, "kmeans-join link=average k=4");
    g_assert_cmpfloat(adit_estimate_memory(ward, many), <, 1e9);
}
