#include "checks.h"
#include "support/tables.h"

#include "engine/table/statistics.h"

static AditTable *small_table(void)
{
    return test_classed("@attribute x numeric\n@attribute c {red,green,blue}\n@data\n"
                        "1,red\n2,green\n?,blue\n1,red\n?,blue\n0,?\n");
}

ADIT_TEST("/rows/keep-where", keep_where)
{
    g_autoptr(AditTable) table = small_table();
    assert_filtered("keep-where attribute=x is=at-least value=1", table, "x,c|1,red|2,green|1,red");
    assert_filtered("keep-where attribute=x is=unequal value=1", table, "x,c|2,green|0,?");
    assert_filtered("keep-where attribute=x is=below value=2 invert=true", table,
                    "x,c|2,green|?,blue|?,blue");
    assert_filtered("keep-where attribute=c is=unequal value=red,blue", table, "x,c|2,green");
    assert_filtered("keep-where attribute=c is=containing value=EE", table, "x,c|2,green");
    assert_filtered("keep-where attribute=c is=missing", table, "x,c|0,?");
    assert_refused("keep-where attribute=c is=above value=red", table, "cannot be compared");
    assert_refused("keep-where attribute=x value=ten", table, "not a number");
}

ADIT_TEST("/rows/drop", drop_rows)
{
    g_autoptr(AditTable) table = small_table();
    assert_filtered("drop-duplicates", table, "x,c|1,red|2,green|?,blue|0,?");
    assert_filtered("drop-missing", table, "x,c|1,red|2,green|1,red");
    assert_filtered("drop-missing attributes=x", table, "x,c|1,red|2,green|1,red|0,?");
}

ADIT_TEST("/rows/duplicates-by-brute-force", duplicates_by_brute_force)
{
    g_autoptr(AditTable) table =
        test_generate((TestShape){600, 2, 3, 2, .zeros = 0.6, .whole = TRUE, .sparse = TRUE});
    g_autoptr(AditTable) output = test_filter("drop-duplicates", table);
    gsize kept = 0;
    for (gsize row = 0; row < table->rows; row++) {
        gboolean repeated = FALSE;
        for (gsize earlier = 0; earlier < row && !repeated; earlier++) {
            repeated = TRUE;
            for (guint j = 0; j < table->columns && repeated; j++)
                repeated = adit_table_value(table, row, j) == adit_table_value(table, earlier, j);
        }
        if (!repeated)
            g_assert_cmpuint(adit_table_id(output, kept++), ==, row);
    }
    g_assert_cmpuint(output->rows, ==, kept);
}

ADIT_TEST("/rows/edits-follow-row-numbers", edits_follow_row_numbers)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) edited =
        PIPELINE(table, "keep-rows rows=1,4-5 invert=true", "edit-cell row=3 attribute=x value=7.5",
                 "edit-cell row=6 attribute=c value=pink", "edit-cell row=2 attribute=x",
                 "mark-rows rows=1-2,6");
    assert_cells(edited->table, "x,selected,c|?,yes,green|7.5,no,blue|0,yes,pink");
    g_assert_cmpuint(edited->table->input_count, ==, 1);
    assert_refused("edit-cell row=1 attribute=x value=abc", table, "not a number");
    assert_refused("edit-cell row=7 attribute=x value=1", table, "no row 7");

    /* Another file's rows are not the ones that were edited or removed. */
    g_autoptr(AditTable) applied = adit_pipeline_apply(edited, table, test_job(), NULL);
    assert_cells(applied, "x,selected,c|1,?,red|2,?,green|?,?,blue|1,?,red|?,?,blue|0,?,?");
}

ADIT_TEST("/rows/sample", sample)
{
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditTable) quarter = test_filter("sample percent=25", diabetes);
    g_autofree double *classes = adit_label_weights(quarter, quarter->class_column, NULL);
    assert_close(classes[0], 125, 0);
    assert_close(classes[1], 67, 0);

    /* Each of 6 rows is in a third of 600 samples of 2, give or take 4 deviations. */
    g_autoptr(AditTable) table = small_table();
    guint times[6] = {0};
    for (int i = 0; i < 600; i++) {
        g_autofree char *filter = g_strdup_printf("sample rows=2 stratified=false seed=%d", i);
        g_autoptr(AditTable) pair = test_filter(filter, table);
        g_assert_cmpuint(pair->rows, ==, 2);
        times[adit_table_id(pair, 0)]++;
        times[adit_table_id(pair, 1)]++;
    }
    for (int row = 0; row < 6; row++)
        assert_close(times[row], 200, 46);
}

ADIT_TEST("/rows/shuffle-and-noise", shuffle_and_noise)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditPipeline) noisy = PIPELINE(iris, "shuffle", "label-noise percent=20");
    guint8 seen[150] = {0};
    guint moved = 0;
    guint changed = 0;
    g_assert_cmpuint(noisy->table->rows, ==, 150);
    for (gsize row = 0; row < 150; row++) {
        const guint32 id = adit_table_id(noisy->table, row);
        g_assert_false(seen[id]++);
        assert_close(adit_table_value(noisy->table, row, 0), adit_table_value(iris, id, 0), 0);
        moved += id != row;
        changed += adit_table_value(noisy->table, row, 4) != adit_table_value(iris, id, 4);
    }
    g_assert_cmpuint(moved, >, 140);
    g_assert_cmpuint(changed, ==, 30);
}

ADIT_TEST("/rows/noise-is-independent-of-a-split", noise_is_independent_of_a_split)
{
    g_autoptr(AditTable) table = test_generate((TestShape){2000, 2, .groups = 2, .separation = 30});
    g_autoptr(AditTable) noisy = test_filter("label-noise percent=20", table);
    g_autoptr(AditRun) run = test_run("naive-bayes", noisy, "test=split percent=50");
    assert_close(test_number(run, "correct") / test_number(run, "total"), 0.8, 0.04);
}
