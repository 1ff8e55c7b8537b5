/* Views, statistics, folds, selections and matching by name. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/table/folds.h"
#include "engine/table/match.h"
#include "engine/table/roles.h"
#include "engine/table/selection.h"
#include "engine/table/sorted.h"
#include "engine/table/statistics.h"

ADIT_TEST("/table/a-view-of-a-view-reads-the-same-every-way", nested_views_read_the_same)
{
    enum {
        ROWS = 200,
        OUTER = 150,
        INNER = 300
    };
    AditRandom random = adit_random_seeded(3);
    guint32 outer_rows[OUTER];
    guint32 inner_rows[INNER];
    for (gsize i = 0; i < OUTER; i++)
        outer_rows[i] = adit_random_below(&random, ROWS);
    for (gsize i = 0; i < INNER; i++)
        inner_rows[i] = adit_random_below(&random, OUTER);
    for (int sparse = FALSE; sparse <= TRUE; sparse++) {
        g_autoptr(AditTable) table =
            test_generate((TestShape){ROWS, .numeric = 1, .zeros = 0.6, .sparse = sparse});
        g_autoptr(AditTable) outer = adit_table_view(table, outer_rows, OUTER, NULL);
        g_autoptr(AditTable) inner = adit_table_view(outer, inner_rows, INNER, NULL);
        g_autoptr(AditColumn) column = adit_table_column(inner, 0, NULL);
        g_assert_cmpint(column->sparse, ==, sparse);
        double scratch[INNER];
        const double *block = adit_table_read(inner, 0, 0, INNER, scratch);
        for (gsize row = 0; row < INNER; row++) {
            const guint32 source = outer_rows[inner_rows[row]];
            const double expected = adit_table_value(table, source, 0);
            g_assert_cmpuint(adit_table_id(inner, row), ==, source);
            g_assert_cmpfloat(adit_table_value(inner, row, 0), ==, expected);
            g_assert_cmpfloat(adit_column_value(column, row), ==, expected);
            g_assert_cmpfloat(block[row], ==, expected);
        }
    }
}

/* The values are 10^9 more than 2, 4, 4, 4, 5, 5, 7 and 9, whose squared deviations add to 32. */
ADIT_TEST("/table/statistics-are-weighted-and-precise", statistics_are_weighted_and_precise)
{
    g_autoptr(AditTable) table = test_parse(
        "t.arff", "@relation r\n@attribute x numeric\n@attribute n {a,b}\n@data\n1000000002,a\n"
                  "1000000004,b,{3}\n1000000005,b,{2}\n1000000007,a\n1000000009,a\n?,?\n");
    g_autofree AditStatistics *statistics = adit_statistics_new(table, NULL, 2, test_job(), NULL);
    g_assert_cmpuint(statistics[0].missing, ==, 1);
    g_assert_cmpfloat(statistics[0].weight, ==, 8);
    assert_close(statistics[0].mean, 1e9 + 5, 1e-6);
    assert_close(statistics[0].spread, 2, 1e-6);
    assert_close(statistics[0].deviation, sqrt(32.0 / 7), 1e-6);
    g_assert_cmpfloat(statistics[1].mean, ==, 1);
}

ADIT_TEST("/table/folds-part-the-rows-and-the-classes-evenly", folds_part_the_rows_evenly)
{
    enum {
        ROWS = 103,
        FOLDS = 10,
        CLASSES = 3
    };
    g_autoptr(AditTable) table = test_generate((TestShape){ROWS, .numeric = 1, .groups = CLASSES});
    g_autoptr(AditFolds) folds = adit_folds_new(table, FOLDS, TRUE, 5, NULL);
    guint times_tested[ROWS] = {0};
    for (guint fold = 0; fold < FOLDS; fold++) {
        g_autoptr(AditTable) test = adit_folds_test(folds, fold, table, NULL);
        g_autoptr(AditTable) training = adit_folds_training(folds, fold, table, NULL);
        g_autofree double *sizes = adit_label_weights(test, test->class_column, NULL);
        for (guint c = 0; c < CLASSES; c++)
            g_assert_true(sizes[c] == 3 || sizes[c] == 4);
        guint times_seen[ROWS] = {0};
        for (gsize row = 0; row < test->rows; row++) {
            times_tested[adit_table_id(test, row)]++;
            times_seen[adit_table_id(test, row)]++;
        }
        for (gsize row = 0; row < training->rows; row++)
            times_seen[adit_table_id(training, row)]++;
        for (gsize id = 0; id < ROWS; id++)
            g_assert_cmpuint(times_seen[id], ==, 1);
    }
    for (gsize id = 0; id < ROWS; id++)
        g_assert_cmpuint(times_tested[id], ==, 1);
}

static void assert_combines(AditSelectMode mode, const char *expected, gsize count)
{
    g_autoptr(AditSelection) current = adit_selection_parse("1-3,60-70", 100, NULL);
    g_autoptr(AditSelection) change = adit_selection_parse("3,64-66,99-200", 100, NULL);
    g_autoptr(AditSelection) result = adit_selection_combine(current, change, mode);
    g_autofree char *text = adit_selection_to_text(result);
    g_assert_cmpstr(text, ==, expected);
    g_assert_cmpuint(adit_selection_count(result), ==, count);
}

ADIT_TEST("/table/selections-combine", selections_combine)
{
    assert_combines(ADIT_SELECT_REPLACE, "3,64-66,99-100", 6);
    assert_combines(ADIT_SELECT_ADD, "1-3,60-70,99-100", 16);
    assert_combines(ADIT_SELECT_SUBTRACT, "1-2,60-63,67-70", 10);
}

ADIT_TEST("/table/gaps-sort-last-and-ties-stay", gaps_sort_last_and_ties_stay)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x,y\n2.5,1\n?,1\n7.5,1\n2.5,1\n");
    static const guint32 expected[2][4] = {{0, 3, 2, 1}, {2, 0, 3, 1}};
    for (int descending = FALSE; descending <= TRUE; descending++) {
        g_autoptr(AditTable) sorted = adit_table_sorted(table, 0, descending, NULL);
        for (gsize row = 0; row < 4; row++)
            g_assert_cmpuint(adit_table_id(sorted, row), ==, expected[descending][row]);
    }
}

ADIT_TEST("/table/there-is-one-class", there_is_one_class)
{
    g_autoptr(AditTable) table = test_generate((TestShape){4, .numeric = 2});
    g_autoptr(AditTable) changed = adit_table_with_class(table, 0);
    g_assert_cmpint(changed->class_column, ==, 0);
    g_assert_cmpint(changed->attributes[2]->role, ==, ADIT_ROLE_INPUT);
    g_assert_cmpint(table->class_column, ==, 2);
}

ADIT_TEST("/table/columns-and-labels-match-by-name", columns_and_labels_match_by_name)
{
    g_autoptr(AditTable) header =
        test_parse("t.arff", "@relation r\n@attribute Sky {sun,rain}\n@attribute x real\n@data\n");
    g_autoptr(AditTable) other = test_parse(
        "t.arff",
        "@relation r\n@attribute x real\n@attribute sky {fog,RAIN}\n@data\n7,RAIN\n8,fog");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditTable) matched = adit_table_match(other, header, job, NULL);
    g_assert_cmpfloat(adit_table_value(matched, 0, 0), ==, 1);
    g_assert_cmpfloat(adit_table_value(matched, 0, 1), ==, 7);
    g_assert_true(isnan(adit_table_value(matched, 1, 0)));
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    assert_contains(warnings[0], "fog");

    g_autoptr(AditTable) lacking = test_parse("t.csv", "sky,y\nsun,1\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_table_match(lacking, header, job, &error));
    assert_contains(error->message, "“x”");
}
