#include "plot/figures.h"
#include "support/tables.h"

#include "plot/views/classify/stand-ins.h"

static gsize rows_behind(AditFigure *figure, const char *text)
{
    g_auto(AditHit) hit = test_click_on(figure, text);
    return adit_selection_count(hit.rows);
}

/* Weka's matrix is 422, 78 over 104, 164. */
ADIT_TEST("/confusion/cells-select-their-rows", cells_select_their_rows)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) run = test_run("naive-bayes numeric=rounded", diabetes, NULL);
    g_autoptr(AditFigure) figure = test_view("confusion", NULL, run);
    g_assert_cmpuint(rows_behind(figure, "Actual: tested_negative\nPredicted: tested_positive"), ==,
                     78);
    g_auto(AditHit) hit =
        test_click_on(figure, "104 rows\nActual: tested_positive\nPredicted: tested_negative");
    g_autoptr(AditTable) rows = adit_selection_rows(hit.rows, diabetes, FALSE, NULL);
    g_assert_cmpuint(rows->rows, ==, 104);
    for (gsize row = 0; row < rows->rows; row++)
        assert_close(adit_table_value(rows, row, rows->class_column), 1, 0);
    g_autoptr(AditFigure) scores = test_view("confusion show=scores", NULL, run);
    g_assert_cmpuint(rows_behind(scores, "tested_positive"), ==, 268);
}

ADIT_TEST("/confusion/many-classes", confusion_of_many_classes)
{
    g_autoptr(AditTable) table = test_generate((TestShape){600, 2, 0, 200});
    g_autoptr(AditRun) run = test_run("zero-r", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("confusion", NULL, run);
    g_assert_cmpuint(rows_behind(figure, "Actual: c7\nPredicted: c0\n"), ==, 3);
}

ADIT_TEST("/confusion/errors-on-the-scatter", errors_on_the_scatter)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y,c\n1,1,a\n2,3,a\n3,2,b\n4,5,a\n5,4,a\n");
    g_autoptr(AditRun) run = test_run("zero-r", table, "test=training");
    static const char *const views[] = {"confusion show=errors", "scatter overlays=errors"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(AditFigure) figure = test_view(views[i], NULL, run);
        g_auto(AditHit) hit = test_click_on(figure, "Row 3\nActual: b\nPredicted: a");
        g_assert_true(adit_selection_count(hit.rows) == 1 && adit_selection_has(hit.rows, 2));
    }
}

ADIT_TEST("/roc/marks-the-predictions", roc_marks_the_predictions)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) run = test_run("naive-bayes numeric=rounded", diabetes, NULL);
    static const char *const views[] = {"roc", "roc curve=precision-recall"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(AditFigure) figure = test_view(views[i], NULL, run);
        g_auto(AditHit) hit = test_click_on(figure, "tested_positive, as predicted");
        assert_contains(hit.text, "Recall: 61.2%\nFalse positive rate: 15.6%\nPrecision: 67.8%");
    }
    g_autoptr(AditFigure) learning = test_view("roc curve=learning", NULL, run);
    g_auto(AditHit) last = test_click_on(learning, "Training rows: 576");
    assert_contains(last.text, "%");
}

ADIT_TEST("/predicted/selects-rows", predicted_selects_rows)
{
    g_autoptr(AditTable) cpu = test_example("cpu.arff");
    g_autoptr(AditRun) run = test_run("decision-stump", cpu, "test=training");
    g_autoptr(AditFigure) figure = test_view("predicted", NULL, run);
    g_assert_cmpuint(rows_behind(figure, "961.2"), ==, 1);
}

/* Whether the regions are bluer than they are red at a point in the data's units. */
static gboolean is_first_class(AditFigure *figure, TestImage *image, AditPoint value)
{
    const AditPoint at = adit_frame_map(&((AditChart *)figure)->frame, value);
    const guint32 pixel =
        ((const guint32 *)cairo_image_surface_get_data(image))[(int)at.y * TEST_WIDTH + (int)at.x];
    return (pixel & 255) > (pixel >> 16 & 255);
}

/* The class follows z alone, which is 10 x. The border is at x = 5, and the mean of z lies beyond
 * it. */
ADIT_TEST("/boundary/other-attributes", boundary_other_attributes)
{
    g_autoptr(AditTable) table = test_parse(
        "t.csv", "z,x,y,c\n10,1,1,a\n20,2,9,a\n30,3,5,a\n70,7,5,b\n80,8,9,b\n120,12,1,b\n");
    g_autoptr(AditRun) run = test_run("decision-stump", table, "test=training");
    static const char *const views[][2] = {{"boundary x=x y=y", "refitted"},
                                           {"boundary x=x y=y others=follow", "linear trend"},
                                           {"boundary x=x y=y others=typical", "at their mean"}};
    for (int i = 0; i < 3; i++) {
        g_autoptr(AditFigure) figure = test_view(views[i][0], NULL, run);
        g_autoptr(TestImage) image = test_draw(figure, NULL);
        assert_contains(((AditChart *)figure)->note, views[i][1]);
        g_assert_cmpint(is_first_class(figure, image, (AditPoint){4.92, 3.3}), ==, i < 2);
        g_assert_false(is_first_class(figure, image, (AditPoint){5.08, 3.3}));
    }
}

ADIT_TEST("/boundary/stand-ins-undo-a-projection", stand_ins_undo_a_projection)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditPlane) plane =
        adit_plane_of_projection(iris, "pca components=2", test_job(), NULL);
    g_autoptr(AditStandIns) stand_ins =
        adit_stand_ins_new(plane, iris, ADIT_OTHERS_FOLLOW, test_job(), NULL);
    const AditPoint point = {1.5, -2};
    g_autoptr(AditTable) row = adit_stand_ins_rows(stand_ins, &point, 1, NULL);
    g_autofree AditPoint *placed = adit_plane_place(plane, row, test_job(), NULL);
    assert_close(placed->x, point.x, 1e-6);
    assert_close(placed->y, point.y, 1e-6);
}

/* Each class has a word of its own, and only the first is wordy otherwise. */
ADIT_TEST("/boundary/of-two-words", boundary_of_two_words)
{
    g_autoptr(AditTable) table =
        test_parse("t.csv", "goal,vote,the,c\n9,0,5,a\n8,1,5,a\n0,9,0,b\n1,8,1,b\n");
    g_autoptr(AditRun) run = test_run("multinomial-bayes", table, "test=training");
    g_autoptr(AditFigure) figure = test_view("boundary x=goal y=vote", NULL, run);
    g_autoptr(TestImage) image = test_draw(figure, NULL);
    assert_contains(((AditChart *)figure)->note, "every other count is 0");
    g_assert_true(is_first_class(figure, image, (AditPoint){5.3, 2.7}));
    g_assert_false(is_first_class(figure, image, (AditPoint){2.7, 5.3}));
}
