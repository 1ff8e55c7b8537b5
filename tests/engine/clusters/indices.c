#include "engine/hierarchy/shapes.h"
#include "support/harness.h"
#include "support/tables.h"

#include "engine/evaluate/clusters/agreement.h"

#include <stdlib.h>

ADIT_TEST("/indices/as-scikit-learn-on-iris", as_scikit_learn_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("kmeans normalize=false tolerance=0 init=placed "
                                      "centres='5.1,3.5,1.4,0.2; 7,3.2,4.7,1.4; 6.3,3.3,6,2.5'",
                                      iris, NULL);
    assert_values(run, "sizes", 0, 50, 62, 38);
    assert_close(test_number(run, "sse"), 78.940841426146, 1e-9);
    assert_close(test_number(run, "silhouette"), 0.552591944521368, 1e-9);
    assert_close(test_number(run, "davies_bouldin"), 0.662322864989869, 1e-9);
    assert_close(test_number(run, "calinski_harabasz"), 560.3999242466402, 1e-9);
    assert_close(test_number(run, "adjusted_rand"), 0.7302382722834697, 1e-12);
    assert_close(test_number(run, "nmi"), 0.7581756800057784, 1e-12);
}

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double silhouette_of(const AditRun *run, gsize row, gboolean city_block)
{
    const gint32 *clusters = run->model->clusters;
    double sums[4] = {0};
    double counts[4] = {0};
    for (gsize other = 0; other < run->data->rows; other++) {
        sums[clusters[other]] += test_distance(run->data, row, other, city_block);
        counts[clusters[other]] += other != row;
    }
    const double own = sums[clusters[row]] / counts[clusters[row]];
    double nearest = HUGE_VAL;
    for (gint32 c = 0; c < 4; c++)
        nearest = c == clusters[row] ? nearest : fmin(nearest, sums[c] / counts[c]);
    return isnan(own) ? 0 : (nearest - own) / fmax(nearest, own);
}

static void assert_by_definition(TestShape shape, gboolean city_block)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditRun) run = test_run(city_block ? "kmeans k=4 normalize=false distance=city-block"
                                                 : "kmeans k=4 normalize=false",
                                      table, NULL);
    g_autofree double *all = g_new0(double, table->rows * table->rows);
    gsize pairs = 0;
    gsize pairs_within = 0;
    double silhouette = 0;
    double within = 0;
    double diameter = 0;
    double separation = HUGE_VAL;
    double scatter[2] = {0};
    for (gsize a = 0; a < table->rows; a++) {
        silhouette += silhouette_of(run, a, city_block) / table->rows;
        for (gsize b = 0; b < a; b++) {
            const double distance = all[pairs++] = test_distance(table, a, b, city_block);
            const gboolean together = run->model->clusters[a] == run->model->clusters[b];
            scatter[together] += pow(test_distance(table, a, b, FALSE), 2);
            pairs_within += together;
            within += together ? distance : 0;
            diameter = together ? fmax(diameter, distance) : diameter;
            separation = together ? separation : fmin(separation, distance);
        }
    }
    qsort(all, pairs, sizeof *all, compare_doubles);
    double least = 0;
    double most = 0;
    for (gsize i = 0; i < pairs_within; i++) {
        least += all[i];
        most += all[pairs - 1 - i];
    }
    assert_close(test_number(run, "silhouette"), silhouette, 1e-9);
    assert_close(test_number(run, "dunn"), separation / diameter,
                 1e-9 * (1 + separation / diameter));
    assert_close(test_number(run, "c_index"), (within - least) / (most - least), 1e-9);
    assert_close(test_number(run, "within_scatter"), scatter[1], 1e-6 * scatter[1]);
    assert_close(test_number(run, "between_scatter"), scatter[0], 1e-6 * scatter[0]);
    assert_close(test_number(run, "total_scatter"), scatter[0] + scatter[1], 1e-6 * scatter[0]);
}

ADIT_TEST("/indices/by-brute-force", indices_by_brute_force)
{
    assert_by_definition((TestShape){150, 2, 0, 3, .separation = 2}, FALSE);
    assert_by_definition((TestShape){150, 7, 0, 3, .separation = 2}, FALSE);
    assert_by_definition((TestShape){150, 6, 0, 3, .whole = TRUE, .offset = 1e9}, FALSE);
    assert_by_definition((TestShape){150, 6, 0, 2, .separation = 1e7}, FALSE);
    assert_by_definition((TestShape){100, 2, 3, 3}, FALSE);
    assert_by_definition((TestShape){100, 0, 5, 3}, FALSE);
    assert_by_definition((TestShape){60, 200, 0, 2, .zeros = 0.96, .sparse = TRUE}, FALSE);
    assert_by_definition((TestShape){100, 5, 1, 3}, TRUE);
}

ADIT_TEST("/indices/a-weight-of-two-is-a-repeated-row", weight_of_two)
{
    static const char *const ids[] = {"sse",
                                      "within_scatter",
                                      "total_scatter",
                                      "davies_bouldin",
                                      "calinski_harabasz",
                                      "adjusted_rand",
                                      "nmi",
                                      "incorrect"};
    g_autoptr(AditTable) table = test_generate((TestShape){40, 3, 1, 3, .separation = 1.5});
    double weights[40];
    guint32 rows[50];
    for (guint32 i = 0; i < 50; i++) {
        rows[i] = i % 40;
        weights[i % 40] = i < 40 ? 1 : 2;
    }
    g_autoptr(AditTable) weighted = adit_table_with_weights(table, weights, NULL);
    g_autoptr(AditTable) repeated = adit_table_view(table, rows, 50, NULL);
    g_autoptr(AditRun) a = test_run("kmeans init=first", weighted, NULL);
    g_autoptr(AditRun) b = test_run("kmeans init=first", repeated, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        assert_close(test_number(a, ids[i]), test_number(b, ids[i]), 1e-9);
}

ADIT_TEST("/indices/say-when-they-sample", say_when_they_sample)
{
    g_autoptr(AditTable) table = test_generate((TestShape){1200, 3, 0, 3});
    g_autoptr(AditRun) all = test_run("kmeans", table, NULL);
    g_autoptr(AditRun) sampled = test_run("kmeans", table, "index-rows=400");
    g_assert_null(adit_report_find(all->report, "index_sample"));
    assert_close(test_number(sampled, "index_sample"), 400, 0);
    assert_close(test_number(sampled, "silhouette"), test_number(all, "silhouette"), 0.02);
}

/* Taking the largest count first would keep only 9 + 1. */
ADIT_TEST("/indices/matching-is-the-best", matching_is_the_best)
{
    g_autofree gint32 *matches =
        adit_match_groups((AditContingency){(const double[]){9, 8, 7, 0, 0, 1}, 3, 2}, NULL);
    g_assert_cmpmem(matches, 3 * sizeof *matches, ((const gint32[]){1, 0, -1}),
                    3 * sizeof *matches);
}
