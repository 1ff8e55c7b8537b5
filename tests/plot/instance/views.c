#include "plot/figures.h"

#include "plot/views/instance/query.h"

static AditRun *run_on_iris(const char *scheme)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    return test_run(scheme, iris, "test=training");
}

ADIT_TEST("/views/query", a_query_is_a_row_with_changes)
{
    g_autoptr(AditTable) table = test_parse("q.csv", "a:b,when,class\n1,\"x:1,2\",yes\n2,y,no\n");
    g_autoptr(AditSettings) settings = adit_view_parse("odds row=2", NULL);
    g_autoptr(AditTable) plain = adit_query_row(table, settings, NULL);
    g_assert_cmpfloat(adit_table_value(plain, 0, 2), ==, adit_table_value(table, 1, 2));

    adit_query_set_value(settings, table->attributes[0], 5);
    adit_query_set_value(settings, table->attributes[1], adit_table_value(table, 0, 1));
    adit_query_set_value(settings, table->attributes[0], 0.1);
    g_autoptr(AditTable) changed = adit_query_row(table, settings, NULL);
    g_assert_cmpuint(adit_table_id(changed, 0), ==, 1);
    g_assert_cmpfloat(adit_table_value(changed, 0, 0), ==, 0.1);
    g_assert_cmpfloat(adit_table_value(changed, 0, 1), ==, adit_table_value(table, 0, 1));
    g_assert_true(isnan(adit_table_value(changed, 0, 2)));

    g_autoptr(GError) error = NULL;
    adit_settings_apply(settings, "row=3", NULL);
    g_assert_null(adit_query_row(table, settings, &error));
    assert_contains(error->message, "no row 3");
}

static AditPoint find_probe(AditFigure *figure)
{
    for (int y = 0; y < TEST_HEIGHT; y += 8) {
        for (int x = 0; x < TEST_WIDTH; x += 8) {
            g_auto(AditHit) hit = {0};
            if (adit_figure_hit(figure, (AditPointer){{x, y}, ADIT_HOVER}, &hit) && hit.draggable)
                return (AditPoint){x, y};
        }
    }
    g_error("Nothing can be dragged");
}

ADIT_TEST("/views/neighbours", dragging_the_probe_changes_the_query)
{
    g_autoptr(AditRun) run = run_on_iris("ibk k=3");
    g_autoptr(AditFigure) figure =
        test_view("neighbours x=petallength y=petalwidth row=101", NULL, run);
    find_probe(figure);
    g_auto(AditHit) drop = {0};
    adit_figure_hit(figure, (AditPointer){{TEST_WIDTH / 2.0, TEST_HEIGHT / 2.0}, ADIT_DROP}, &drop);
    g_autofree char *view = g_strconcat("votes row=101 ", drop.view_change, NULL);
    g_autoptr(AditSettings) settings = adit_view_parse(view, NULL);
    g_autoptr(AditTable) query = adit_query_row(run->data, settings, NULL);

    /* The middle of the plot is about the middle of both ranges, where versicolor lives. */
    g_assert_cmpfloat(adit_table_value(query, 0, 0), ==, 6.3);
    assert_close(adit_table_value(query, 0, 2), 3.95, 0.5);
    assert_close(adit_table_value(query, 0, 3), 1.3, 0.3);
    g_autoptr(AditFigure) votes = test_view(view, NULL, run);
    assert_contains(votes->description, "Iris-versicolor");
    assert_close(find_probe(figure).x, TEST_WIDTH / 2.0, 20);
}

ADIT_TEST("/views/votes", the_votes_give_each_attributes_share)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y,class\n0,0,a\n10,10,b\n");
    g_autoptr(AditRun) run = test_run("ibk", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("votes values=x:3,y:4", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Row 1: a");
    assert_contains(hit.text, "x\u00a036.0%\ny\u00a064.0%");
    g_assert_cmpstr(figure->description, ==, "Predicts a (75.0%)");
}

ADIT_TEST("/views/prototypes", a_marker_is_a_row_that_is_kept)
{
    g_autoptr(AditRun) run = run_on_iris("ib3");
    g_autoptr(AditFigure) figure = test_view("prototypes", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Kept\nRight in");
    g_autoptr(AditTable) kept =
        adit_selection_rows(hit.rows, adit_report_table(run->report, "prototypes"), FALSE, NULL);
    g_assert_cmpuint(hit.rows->count, ==, 1);
    g_assert_cmpuint(kept->rows, ==, 1);
}

/* The setosas are the first 50 rows, and lie apart from the rest. */
ADIT_TEST("/views/rectangles", a_rectangle_and_its_rule_select_their_rows)
{
    g_autoptr(AditRun) run = run_on_iris("nnge");
    g_autoptr(AditFigure) rectangles =
        test_view("rectangles x=sepallength y=sepalwidth", NULL, run);
    g_autoptr(AditFigure) rules = test_view("rectangle-rules", NULL, run);
    g_auto(AditHit) rectangle = test_click_on(rectangles, "Rule 1: Iris-setosa");
    g_auto(AditHit) rule = test_click_on(rules, "Click to select");
    g_autofree char *in_rectangle = adit_selection_to_text(rectangle.rows);
    g_autofree char *in_rule = adit_selection_to_text(rule.rows);
    assert_contains(rectangle.text, "4.3 ≤ sepallength ≤ 5.8");
    g_assert_cmpstr(in_rectangle, ==, "1-50");
    g_assert_cmpstr(in_rule, ==, "1-50");
}

ADIT_TEST("/views/weights", the_largest_weight_comes_first)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditRun) run = test_run("nnge", weather, "test=training");
    g_autoptr(AditFigure) figure = test_view("weights", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "Weight");
    g_assert_cmpstr(hit.text, ==, "outlook\nWeight: 0.247");
}

/* The nearest other row always has the other class. */
ADIT_TEST("/views/best-k", the_curve_has_the_leave_one_out_errors)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,class\n0,a\n1,b\n3,a\n7,b\n");
    g_autoptr(AditRun) run = test_run("ibk k=2 choose-k=true", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("best-k", NULL, run);
    g_auto(AditHit) hit = test_click_on(figure, "k = 1");
    assert_contains(hit.text, "100%");
}
