#include "plot/figures.h"
#include "support/tables.h"

#include "plot/views/explore/row-tree.h"

static char *rows_in(AditFigure *figure, AditPoint from, AditPoint to)
{
    const AditPoint corners[] = {from, {to.x, from.y}, to, {from.x, to.y}};
    g_auto(AditHit) hit = {0};
    g_assert_true(adit_figure_enclose(figure, (AditOutline){corners, 4}, &hit));
    return adit_selection_to_text(hit.rows);
}

static char *rows_between(AditFigure *figure, AditPoint from, AditPoint to)
{
    const AditFrame *frame = &((AditChart *)figure)->frame;
    return rows_in(figure, adit_frame_map(frame, from), adit_frame_map(frame, to));
}

ADIT_TEST("/box-plot/tukey", box_plot_is_tukeys)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x\n7\n1\n3\n2\n40\n5\n4\n6\n");
    g_autoptr(AditFigure) figure = test_view("box-plot", table, NULL);
    g_auto(AditHit) hit = test_click_on(figure, "Median");
    assert_contains(hit.text, "Upper whisker: 7\nUpper quartile: 6.5\nMedian: 4.5\n"
                              "Lower quartile: 2.5\nLower whisker: 1");
}

ADIT_TEST("/density/of-a-normal-sample", density_of_a_normal_sample)
{
    g_autoptr(AditTable) table = test_generate((TestShape){20000, 1, 0, 1});
    g_autoptr(AditFigure) figure = test_view("density", table, NULL);
    /* The axis leaves 6% of room above the peak. */
    assert_close(((AditChart *)figure)->axes[1].high / 1.06, 1 / sqrt(2 * G_PI), 0.02);
}

ADIT_TEST("/density/a-range-selects-its-rows", density_selects_a_range)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) figure = test_view("density attribute=petallength", iris, NULL);
    g_autofree char *rows = rows_between(figure, (AditPoint){0.5, 0.1}, (AditPoint){2.5, 0.2});
    g_assert_cmpstr(rows, ==, "1-50");
}

ADIT_TEST("/parallel/a-brush-on-an-axis-selects-its-rows", parallel_brush)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) figure = test_view("parallel", iris, NULL);
    g_autofree char *rows = rows_between(figure, (AditPoint){1.9, -0.02}, (AditPoint){2.1, 0.25});
    g_assert_cmpstr(rows, ==, "1-50");
}

ADIT_TEST("/correlation/a-cell-opens-its-scatter", correlation_cell)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditFigure) figure = test_view("correlation", iris, NULL);
    g_auto(AditHit) hit = test_click_on(figure, "sepalwidth · petallength");
    assert_contains(hit.text, "-0.421");
    assert_contains(hit.view_change, "x='petallength' y='sepalwidth'");
}

ADIT_TEST("/heat-map/planted-groups-lie-together", planted_groups_lie_together)
{
    /* Linked row by row, and then from pieces. */
    for (gsize rows = 90; rows <= 9000; rows *= 100) {
        g_autoptr(AditTable) table = test_generate((TestShape){rows, 6, 0, 3, .separation = 20});
        g_autoptr(AditRowTree) tree = adit_row_tree_new(table, NULL, test_job(), NULL);
        gsize changes = 0;
        for (gsize place = 1; place < rows; place++)
            changes += tree->rows[place] % 3 != tree->rows[place - 1] % 3;
        g_assert_cmpuint(changes, ==, 2);
        g_autoptr(AditSelection) all = adit_row_tree_select(tree, 0, rows);
        g_assert_cmpuint(all->count, ==, rows);
    }
}

ADIT_TEST("/heat-map/a-branch-selects-its-rows", branch_selects_its_rows)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y\n1,1\n50,50\n2,2\n51,52\n1,2\n");
    g_autoptr(AditFigure) figure = test_view("heat-map", table, NULL);
    g_auto(AditHit) branch = test_click_on(figure, "branch of 3 rows");
    g_autofree char *rows = adit_selection_to_text(branch.rows);
    g_assert_cmpstr(rows, ==, "1,3,5");
    g_auto(AditHit) cell = test_click_on(figure, "Row 4\ny: 52");
    g_assert_true(adit_selection_has(cell.rows, 3));
    g_autofree char *every = rows_in(figure, (AditPoint){300, 0}, (AditPoint){320, TEST_HEIGHT});
    g_assert_cmpstr(every, ==, "1-5");
}
