#include "fits.h"

#include "engine/base/sort.h"

static void assert_centre(const AditRun *run, guint c, const double *expected)
{
    for (guint d = 0; d < 4; d++)
        assert_close(adit_table_value(adit_report_table(run->report, "centres"), c, d), expected[d],
                     1e-5);
}

#define FROM_IRISES "fuzzy-c-means normalize=false tolerance=0 centres='5,3,1,0;6,3,4,1;7,3,6,2'"

/* R's e1071::cmeans */
ADIT_TEST("/fuzzy-c-means/as-e1071", as_e1071)
{
    g_autoptr(AditRun) usual = test_run_example(FROM_IRISES, "iris.arff");
    assert_close(test_number(usual, "objective"), 60.5759555, 1e-6);
    assert_close(test_number(usual, "partition_coefficient"), 0.7831956, 1e-6);
    assert_centre(usual, 1, (const double[]){5.889200, 2.761235, 4.364255, 1.397447});
    g_autoptr(AditRun) crisper = test_run_example(FROM_IRISES " fuzziness=1.5", "iris.arff");
    assert_close(test_number(crisper, "objective"), 74.4623921, 1e-6);
    assert_centre(crisper, 2, (const double[]){6.827383, 3.066188, 5.705882, 2.066848});
    g_autoptr(AditRun) seeded = test_run_example("fuzzy-c-means normalize=false", "iris.arff");
    assert_close(test_number(seeded, "objective"), 60.5759555, 1e-5);
}

ADIT_TEST("/fuzzy-c-means/steps-by-the-formula", fuzzy_steps)
{
    g_autoptr(AditTable) table =
        test_parse("x.csv", "x\n1000000000\n1000000001\n1000000002\n1000000004\n");
    g_autoptr(AditRun) run =
        test_run("fuzzy-c-means normalize=false centres=1000000000;1000000004", table, NULL);
    g_autoptr(AditRun) moved = adit_run_at_step(run, 1, test_job(), NULL);
    /* The rows are still shared by the starting centres; one on a centre is wholly its own. */
    static const double shares[] = {1, 0.9, 0.5, 0};
    g_autofree double *memberships = adit_model_predict(moved->model, table, test_job(), NULL);
    for (gsize row = 0; row < 4; row++) {
        assert_close(memberships[2 * row], shares[row], 1e-14);
        assert_close(memberships[2 * row + 1], 1 - shares[row], 1e-14);
    }
    assert_close(adit_steps_get(run->steps, 0)->objective, 0.9 + 2, 1e-12);
    const AditTable *centres = adit_report_table(moved->report, "centres");
    assert_close(adit_table_value(centres, 0, 0), 1e9 + (0.81 + 2 * 0.25) / 2.06, 1e-6);
    assert_close(adit_table_value(centres, 1, 0), 1e9 + (0.01 + 2 * 0.25 + 4) / 1.26, 1e-6);
}

ADIT_TEST("/fuzzy-c-means/mixed-and-incomplete-rows", fuzzy_mixed)
{
    g_autoptr(AditTable) table = test_generate((TestShape){300, 4, 1, 3, .missing = 0.02});
    g_autoptr(AditRun) run = test_run("fuzzy-c-means fuzziness=1.7 normalize=false", table, NULL);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.9);
    for (gsize step = 1; step < adit_steps_count(run->steps); step++)
        g_assert_cmpfloat(adit_steps_get(run->steps, step)->objective, <=,
                          adit_steps_get(run->steps, step - 1)->objective);
    g_autofree double *memberships = adit_model_predict(run->model, table, test_job(), NULL);
    double votes[3][3] = {0};
    for (gsize row = 0; row < table->rows; row++) {
        assert_close(memberships[3 * row] + memberships[3 * row + 1] + memberships[3 * row + 2], 1,
                     1e-14);
        for (gsize c = 0; c < 3 && !isnan(adit_table_value(table, row, 4)); c++)
            votes[c][(int)adit_table_value(table, row, 4)] += pow(memberships[3 * row + c], 1.7);
    }
    for (gsize c = 0; c < 3; c++)
        assert_close(adit_table_value(adit_report_table(run->report, "centres"), c, 4),
                     adit_argmax(votes[c], 3), 0);
}

ADIT_TEST("/fuzzy-c-means/stop-keeps-what-it-had", fuzzy_stop_keeps)
{
    g_autoptr(AditTable) table = test_generate((TestShape){5000, 4, 0, 3});
    g_autoptr(AditRun) run = test_run_until_stopped("fuzzy-c-means restarts=1000", table);
    g_assert_cmpfloat(test_number(run, "adjusted_rand"), >, 0.9);
}
