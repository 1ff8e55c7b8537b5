#include "support/harness.h"
#include "support/tables.h"

#include "engine/cluster/partition/centre-model.h"

/* Weka 3.6.14: SimpleKMeans -t iris.arff -c last -N 3 */
ADIT_TEST("/kmeans/as-weka-on-iris", as_weka_on_iris)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("weka.clusterers.SimpleKMeans -N 3", iris, NULL);
    assert_values(run, "sizes", 0, 61, 50, 39);
    assert_close(test_number(run, "iterations"), 6, 0);
    assert_close(test_number(run, "sse"), 6.998114004826762, 1e-12);
    assert_close(test_number(run, "incorrect"), 17, 0);
}

/* Every row must be with the first of its nearest centres, also among ties and far from zero. */
static void assert_nearest_by_brute_force(const char *scheme, TestShape shape)
{
    g_autoptr(AditTable) table = test_generate(shape);
    g_autoptr(AditModel) model = test_fit(scheme, table);
    const AditCentreModel *fitted = adit_as_centre_model(model);
    const AditSpace *space = fitted->space;
    for (gsize row = 0; row < table->rows; row++) {
        double least = HUGE_VAL;
        gint32 nearest = -1;
        for (gsize c = 0; c < model->outputs; c++) {
            double cost = 0;
            for (guint d = 0; d < space->dimensions; d++) {
                const double gap =
                    adit_table_value(table, row, d) - fitted->centres[c * space->dimensions + d];
                cost += gap * gap;
            }
            if (cost < least) {
                least = cost;
                nearest = c;
            }
        }
        g_assert_cmpint(model->clusters[row], ==, nearest);
    }
}

ADIT_TEST("/kmeans/screening-is-exact", screening_is_exact)
{
    const char *scheme = "kmeans k=7 normalize=false restarts=1 max-iterations=3";
    assert_nearest_by_brute_force(scheme, (TestShape){5000, 5, 0, 3, .separation = 1});
    assert_nearest_by_brute_force(scheme, (TestShape){5000, 2, 0, 3, .whole = TRUE, .offset = 1e9});
    assert_nearest_by_brute_force(scheme, (TestShape){5000, 3, 0, 2, .separation = 1e7});
    assert_nearest_by_brute_force("kmeans k=120 normalize=false restarts=1 max-iterations=1",
                                  (TestShape){2000, 3, 0, 2, .whole = TRUE});
}
