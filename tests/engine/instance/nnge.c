#include "scores.h"
#include "support/tables.h"

#include "engine/classify/instance/nnge.h"

/* The method leaves choices open, so only its quality can match: Weka gets these counts. */
ADIT_TEST("/nnge/weka", nnge_is_about_as_good_as_wekas)
{
    static const TestScores cases[] = {
        {.example = "iris.arff", 144},       {.example = "glass.arff", 150},
        {.example = "vote.arff", 418},       {.example = "labor.arff", 44},
        {.example = "ionosphere.arff", 316},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(AditTable) table = test_example(cases[i].example);
        g_assert_cmpfloat(
            test_score("weka.classifiers.rules.NNge -G 5 -I 5", table, NULL, "correct"), >=,
            cases[i].correct - 0.025 * table->rows);
    }
}

ADIT_TEST("/nnge/by-hand", a_rectangle_grows_and_is_split)
{
    g_autoptr(AditTable) table = test_parse("line.csv", "x,class\n0,a\n10,a\n1,a\n8,b\n7,b\n");
    g_autoptr(AditRun) run = test_run("nnge", table, "test=training");
    static const char *const sentences[] = {"Row 1 stands alone",
                                            "Row 2 makes a rectangle of “a” grow.",
                                            "Row 4 falls in a rectangle of “a”, and splits it.",
                                            "Row 5 makes a rectangle of “b” grow."};
    g_assert_cmpuint(adit_steps_count(run->steps), ==, G_N_ELEMENTS(sentences) + 1);
    for (gsize i = 0; i < G_N_ELEMENTS(sentences); i++) {
        g_autoptr(AditRun) past = adit_run_at_step(run, i, test_job(), NULL);
        assert_contains(adit_report_find(past->report, "sentence")->text, sentences[i]);
    }
    g_autofree char *text = adit_report_to_text(run->report);
    assert_contains(text, "0 ≤ x ≤ 1");
    assert_contains(text, "7 ≤ x ≤ 8");
    assert_contains(text, "x = 10");
}

ADIT_TEST("/nnge/pure", each_row_lies_in_its_own_rectangle_and_no_other)
{
    g_autoptr(AditTable) table = test_generate((TestShape){500, 2, 2, 3, .separation = 1});
    g_autoptr(AditRun) run = test_run("nnge", table, "test=training");
    const AditNngeModel *model = adit_as_nnge_model(run->model);
    const AditBoxes *boxes = model->boxes;
    g_assert_cmpfloat(test_number(run, "correct"), ==, table->rows);
    for (gsize box = 0; box < boxes->count; box++) {
        for (gsize row = 0; row < table->rows; row++) {
            gboolean inside = TRUE;
            for (guint d = 0; d < 4; d++) {
                const double value = adit_table_value(table, row, d);
                inside &= d < 2 ? value >= adit_boxes_low(boxes, box, d) &&
                                      value <= adit_boxes_high(boxes, box, d)
                                : adit_boxes_has_label(boxes, box, d, (guint)value);
            }
            g_assert_cmpint(inside, ==, model->box_of_row[row] == box);
        }
    }
}

/* The textbook's information gains on the weather. */
ADIT_TEST("/nnge/weights", the_weights_are_mutual_information)
{
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditRun) run = test_run("nnge", weather, "test=training");
    assert_values(run, "attribute_weights", 5e-4, 0.247, 0.029, 0.152, 0.048);
}
