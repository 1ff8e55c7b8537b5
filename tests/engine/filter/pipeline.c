#include "checks.h"
#include "support/tables.h"

static double accuracy(const char *classifier, const AditPipeline *pipeline)
{
    g_autoptr(AditSettings) settings = test_settings(classifier);
    g_autoptr(GError) error = NULL;
    g_autoptr(AditRun) run =
        adit_run(&(AditRequest){(AditPipeline *)pipeline, settings}, 0, test_job(), &error);
    g_assert_no_error(error);
    return test_number(run, "correct") / test_number(run, "total");
}

/* Filtering all rows first, as Weka's Explorer does, lets the test rows' classes leak. */
static void assert_noise_stays_at_chance(const char *const *filters)
{
    enum {
        TRIALS = 8,
    };
    double honest = 0;
    double leaky = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
        g_autoptr(AditTable) noise =
            test_generate((TestShape){40, 400, 0, 2, .separation = 1e-9, .seed = 1000 * seed});
        g_autoptr(AditPipeline) refitted = test_pipeline(noise, filters);
        g_autoptr(AditPipeline) frozen = adit_pipeline_new(refitted->table);
        honest += accuracy("naive-bayes", refitted) / TRIALS;
        leaky += accuracy("naive-bayes", frozen) / TRIALS;
    }
    /* Over 320 rows, chance has a deviation of 0.03. */
    assert_close(honest, 0.5, 0.1);
    g_assert_cmpfloat(leaky, >, 0.7);
}

ADIT_TEST("/pipeline/supervised-filters-learn-nothing-from-noise", nothing_from_noise)
{
    assert_noise_stays_at_chance((const char *const[]){"discretize method=mdl", NULL});
    assert_noise_stays_at_chance(
        (const char *const[]){"shuffle", "information-gain keep=15", NULL});
}

/* Refits on the first @count rows, and asserts both sides. */
static void assert_fold(const AditPipeline *pipeline, gsize count, const char *training_cells,
                        const char *test_cells)
{
    static const guint32 rows[] = {0, 1, 2, 3, 4, 5};
    g_autoptr(AditTable) training = adit_table_view(pipeline->table, rows, count, NULL);
    g_autoptr(AditTable) test =
        adit_table_view(pipeline->table, rows + count, pipeline->table->rows - count, NULL);
    g_autoptr(GError) error = NULL;
    adit_pipeline_refit(pipeline, &training, &test, test_job(), &error);
    g_assert_no_error(error);
    assert_cells(training, training_cells);
    assert_cells(test, test_cells);
}

static AditTable *small_table(void)
{
    return test_classed("@attribute k numeric\n@attribute x numeric\n@attribute y numeric\n@data\n"
                        "5,99,0\n5,0,1\n5,2,2\n5,4,3\n6,12,9\n");
}

ADIT_TEST("/pipeline/folds-see-only-training-rows", folds_see_only_training_rows)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) scaled = PIPELINE(table, "remove attributes=k", "keep-rows rows=2-5",
                                              "normalize", "edit-cell row=3 attribute=x value=0.7");
    g_assert_true(adit_pipeline_learns(scaled));
    g_assert_false(adit_pipeline_learns(adit_pipeline_stage(scaled, 2)));
    assert_fold(scaled, 3, "x,y|0,1|0.7,2|1,3", "x,y|3,9");
}

ADIT_TEST("/pipeline/folds-share-a-binned-class", folds_share_a_binned_class)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) binned =
        PIPELINE(table, "remove attributes=k,x", "discretize bins=2 attributes=y");
    assert_fold(binned, 4, "y|≤ 4.5|≤ 4.5|≤ 4.5|≤ 4.5", "y|> 4.5");
}

ADIT_TEST("/pipeline/folds-may-lack-what-a-filter-names", folds_may_lack_what_a_filter_names)
{
    g_autoptr(AditTable) table = small_table();
    /* In the fold k is constant, so position 1 would be x. */
    g_autoptr(AditPipeline) by_position =
        PIPELINE(table, "keep-rows rows=2-5", "drop-constants", "remove attributes=1");
    assert_fold(by_position, 3, "x,y|0,1|2,2|4,3", "x,y|12,9");

    /* In the fold the cut is at 2, not 6. */
    g_autoptr(AditPipeline) by_label =
        PIPELINE(table, "keep-rows rows=2-5", "remove attributes=k", "discretize bins=2",
                 "merge-labels attribute=x labels='> 6' to=high");
    assert_fold(by_label, 3, "x,y|≤ 6,1|≤ 6,2|high,3", "x,y|high,9");
}

ADIT_TEST("/pipeline/editing-refits-the-rest", editing_refits_the_rest)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) pipeline =
        PIPELINE(table, "keep-rows rows=2-3", "remove attributes=k", "normalize");
    g_autoptr(AditSettings) more = test_settings("keep-rows rows=2-4");
    g_autoptr(AditPipeline) edited = adit_pipeline_replace(pipeline, 0, more, test_job(), NULL);
    assert_cells(edited->table, "x,y|0,1|0.5,2|1,3");
    g_autoptr(AditPipeline) shorter = adit_pipeline_replace(pipeline, 1, NULL, test_job(), NULL);
    assert_cells(shorter->table, "k,x,y|0,0,1|0,1,2");
    assert_cells(pipeline->table, "x,y|0,1|1,2");
}
