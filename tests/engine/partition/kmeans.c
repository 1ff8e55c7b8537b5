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

ADIT_TEST("/kmeans/as-weka-on-other-data", as_weka_on_other_data)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditRun) mixed = test_run("weka.clusterers.SimpleKMeans -N 3", labor, NULL);
    g_autoptr(AditRun) medians =
        test_run("weka.clusterers.SimpleKMeans -N 3 -A weka.core.ManhattanDistance", iris, NULL);
    g_autoptr(AditRun) farthest = test_run("weka.clusterers.FarthestFirst -N 3", iris, NULL);
    g_autoptr(AditRun) whole = test_run("weka.clusterers.SimpleKMeans -N 1", iris, NULL);
    assert_values(mixed, "sizes", 0, 23, 5, 29);
    assert_close(test_number(mixed, "sse"), 108.38323393226017, 1e-10);
    assert_values(medians, "sizes", 0, 62, 50, 38);
    assert_close(test_number(medians, "objective"), 47.779425612052705, 1e-10);
    assert_values(farthest, "sizes", 0, 41, 50, 59);
    assert_close(test_number(whole, "sse"), 41.14, 0.005);
}

/* Weka 3.6.14: SimpleKMeans -t labor.arff -c last -N 3 -M */
ADIT_TEST("/kmeans/as-weka-without-imputing", as_weka_without_imputing)
{
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditRun) run = test_run("weka.clusterers.SimpleKMeans -N 3 -M", labor, NULL);
    assert_values(run, "sizes", 0, 32, 17, 8);
    assert_close(test_number(run, "iterations"), 4, 0);
    assert_close(test_number(run, "objective"), 397.5968134900745, 1e-10);
}

/* With this many rows, a pass looks only at those whose lead has gone. */
ADIT_TEST("/kmeans/skipping-rows-is-exact", skipping_rows_is_exact)
{
    const char *scheme = "kmeans k=9 normalize=false init=first tolerance=0 max-iterations=25";
    assert_nearest_by_brute_force(scheme, (TestShape){6001, 2, 0, 3, .separation = 1});
    assert_nearest_by_brute_force(scheme, (TestShape){6001, 3, 0, 3, .whole = TRUE, .offset = 1e9});
    assert_nearest_by_brute_force(scheme, (TestShape){6001, 2, 0, 2, .separation = 1e4});

    g_autoptr(AditTable) table = test_generate((TestShape){6001, 4, 0, 3, .separation = 1});
    g_autoptr(AditRun) run = test_run(scheme, table, "index-rows=50");
    const gsize count = adit_steps_count(run->steps);
    for (gsize i = 2; i < count; i++)
        g_assert_cmpfloat(adit_steps_get(run->steps, i)->objective, <=,
                          adit_steps_get(run->steps, i - 1)->objective);
    assert_close(adit_steps_get(run->steps, count - 1)->objective, test_number(run, "objective"),
                 0.01);
}

ADIT_TEST("/kmeans/steps-from-placed-centres", steps_from_placed_centres)
{
    g_autoptr(AditTable) table = test_parse("line.csv", "x\n0\n2\n10\n12\n");
    g_autoptr(AditRun) run = test_run(
        "kmeans k=2 normalize=false tolerance=0 init=placed centres='0; x:2'", table, NULL);
    static const double errors[] = {164, 56, 24, 4, 4};
    g_assert_cmpuint(adit_steps_count(run->steps), ==, 6);
    for (gsize i = 0; i < G_N_ELEMENTS(errors); i++)
        assert_close(adit_steps_get(run->steps, i + 1)->objective, errors[i], 1e-4);
    g_autoptr(AditRun) start = adit_run_at_step(run, 0, test_job(), NULL);
    g_autoptr(AditRun) moved = adit_run_at_step(run, 2, test_job(), NULL);
    g_assert_cmpint(start->model->clusters[0], ==, ADIT_NOISE);
    g_assert_cmpint(moved->model->clusters[1], ==, 1);
    assert_close(adit_table_value(adit_report_table(moved->report, "centres"), 1, 0), 8, 1e-12);
}

ADIT_TEST("/kmeans/completes-centres-and-reseeds", completes_centres_and_reseeds)
{
    g_autoptr(AditTable) table = test_parse("line.csv", "x\n0\n2\n10\n12\n50\n");
    g_autoptr(AditRun) completed = test_run("kmeans k=3 init=placed centres=11", table, NULL);
    g_autoptr(AditRun) reseeded = test_run("kmeans k=2 init=placed centres='5; -900'", table, NULL);
    assert_values(completed, "sizes", 0, 2, 1, 2);
    assert_values(reseeded, "sizes", 0, 4, 1);
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("kmeans init=placed centres=1,2", table, NULL, test_job(), &error));
    assert_contains(error->message, "needs a value for each input");
}

ADIT_TEST("/kmeans/restarts-keep-the-best", restarts_keep_the_best)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("kmeans k=5 init=random restarts=6", iris, NULL);
    const AditTable *starts = adit_report_table(run->report, "starts");
    double least = HUGE_VAL;
    g_assert_cmpuint(starts->rows, ==, 6);
    for (gsize i = 0; i < starts->rows; i++) {
        g_autofree char *scheme = g_strdup_printf("kmeans k=5 init=random restarts=1 seed=%.0f",
                                                  adit_table_value(starts, i, 0));
        g_autoptr(AditModel) alone = test_fit(scheme, iris);
        least = fmin(least, adit_as_centre_model(alone)->error);
    }
    assert_close(test_number(run, "objective"), least, 1e-10);
}

/* Each attribute's mean squared difference becomes its weight, so n rows have T = n² Σw / 2. */
ADIT_TEST("/kmeans/equal-influence", equal_influence)
{
    g_autoptr(AditTable) table = test_generate((TestShape){40, 2, 1, 2});
    g_autoptr(AditRun) run = test_run("kmeans equal-influence=true weights=x1:3", table, NULL);
    assert_close(test_number(run, "total_scatter"), 40 * 40 * (1 + 3 + 1) / 2.0, 1e-8);
}

ADIT_TEST("/kmeans/directions", directions)
{
    g_autoptr(AditTable) table =
        test_parse("rays.csv", "x,y,z,ray\n1,2,4,a\n4,2,1,b\n100,200,410,a\n400,210,100,b\n");
    g_autoptr(AditRun) cosine = test_run("kmeans k=2 normalize=false distance=cosine", table, NULL);
    g_autoptr(AditRun) correlation =
        test_run("kmeans k=2 normalize=false distance=correlation", table, NULL);
    assert_close(test_number(cosine, "adjusted_rand"), 1, 0);
    assert_close(test_number(correlation, "adjusted_rand"), 1, 0);
}

ADIT_TEST("/kmeans/wide-centres-are-means", wide_centres_are_means)
{
    g_autoptr(AditTable) table = test_generate((TestShape){1000, 300, 0, 3, .separation = 0.1});
    g_autoptr(AditRun) run = test_run("kmeans k=3 tolerance=0", table, NULL);
    const AditTable *centres = adit_report_table(run->report, "centres");
    for (guint column = 0; column < centres->columns; column++) {
        double gaps[3] = {0};
        for (gsize row = 0; row < table->rows; row++) {
            const gint32 cluster = run->model->clusters[row];
            gaps[cluster] +=
                adit_table_value(table, row, column) - adit_table_value(centres, cluster, column);
        }
        for (int cluster = 0; cluster < 3; cluster++)
            assert_close(gaps[cluster], 0, 1e-9);
    }
}
