#include "scores.h"

#include "engine/table/builder.h"

/* Weka solves for the scale only roughly, which shows in the probabilities. */
ADIT_TEST("/kstar/weka", kstar_agrees_with_weka)
{
    assert_scores(NULL, 2e-4, {"lazy.KStar", "glass", 161, 0.2374},
                  {"lazy.KStar -B 20 -M a", "iris", 142, 0.1555},
                  {"lazy.KStar -B 50", "iris", 142, 0.1674}, {"lazy.KStar", "vote", 406, 0.2159},
                  {"lazy.KStar", "cpu", NAN, 61.83});
}

/* Weka gets 142 of 214. */
ADIT_TEST("/kstar/entropic", the_entropic_blend_is_as_good_as_wekas)
{
    g_autoptr(AditTable) glass = test_example("glass.arff");
    g_assert_cmpfloat(test_score("weka.classifiers.lazy.KStar -E", glass, NULL, "correct"), >=,
                      136);
}

ADIT_TEST("/kstar/column-order", missing_values_count_alike_in_any_column)
{
    g_autoptr(AditTable) labor = test_example("labor.arff");
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(labor);
    for (guint column = labor->columns; column-- > 0;)
        adit_table_builder_keep(builder, labor, column, NULL);
    g_autoptr(AditTable) reversed = adit_table_builder_finish(builder);
    assert_close(test_score("kstar", reversed, NULL, "rmse"),
                 test_score("kstar", labor, NULL, "rmse"), 1e-12);
}

ADIT_TEST("/lwl/weka", lwl_agrees_with_weka)
{
    /* Weka's RMSE on iris, 0.2264, comes from ranges that its test rows widen. */
    assert_scores(
        NULL, 5e-5, {"lazy.LWL", "iris", 140, NAN}, {"lazy.LWL", "vote", 416, 0.1999},
        {"lazy.LWL -U 4", "vote", 416, 0.1991},
        {"lazy.LWL -K 30 -U 2 -W weka.classifiers.bayes.NaiveBayes", "vote", 410, 0.2053});
    assert_scores("test=training", 6e-5, {"lazy.LWL", "iris", 147, 0.1636},
                  {"lazy.LWL -U 1 -K 50", "glass", 179, 0.1793},
                  {"lazy.LWL -U 3", "labor", 48, 0.3143},
                  {"lazy.LWL -U 5 -K 80", "iris", 145, 0.1467}, {"lazy.LWL", "cpu", NAN, 63.2528});
}

ADIT_TEST("/lwl/needs-weights", lwl_refuses_a_base_without_weights)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("lwl base=ib1", iris, NULL, test_job(), &error));
    assert_contains(error->message, "does not use row weights");
}

ADIT_TEST("/lbr/weka", lbr_agrees_with_weka)
{
    assert_scores(NULL, 5e-5, {"lazy.LBR", "weather.nominal", 8, 0.4916},
                  {"lazy.LBR", "vote", 409, NAN});
}

static AditTable *with_first_label_for_missing(const AditTable *table)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    for (guint column = 0; column < table->columns; column++) {
        AditColumn *values = adit_column_new(table->rows, NULL);
        for (gsize row = 0; row < table->rows; row++)
            values->values[row] = fmax(adit_table_value(table, row, column), 0);
        adit_table_builder_add(builder, adit_attribute_ref(table->attributes[column]), values);
    }
    return adit_table_builder_finish(builder);
}

/* Weka counts a missing value as the first label, so its probabilities are right only without any.
 */
ADIT_TEST("/lbr/weka-complete", lbr_agrees_with_weka_on_complete_votes)
{
    g_autoptr(AditTable) vote = test_example("vote.arff");
    g_autoptr(AditTable) filled = with_first_label_for_missing(vote);
    g_autoptr(AditRun) run = test_run("lbr", filled, NULL);
    g_assert_cmpfloat(test_number(run, "correct"), ==, 411);
    assert_close(test_number(run, "rmse"), 0.2178, 5e-5);
}
