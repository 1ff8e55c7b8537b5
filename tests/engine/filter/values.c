#include "checks.h"

#include "engine/filter/values/discretize.h"
#include "engine/table/builder.h"

static void assert_cuts(const AditModel *model, guint column, const double *expected, gsize count)
{
    gsize found;
    const double *cuts = adit_discretize_cuts(model, column, &found);
    g_assert_cmpuint(found, ==, count);
    for (gsize i = 0; i < count; i++)
        assert_close(cuts[i], expected[i], 1e-6);
}

/* The cuts in this file are Weka 3.6.14's. */
ADIT_TEST("/discretize/mdl-as-weka", mdl_as_weka)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditTable) binned = test_filter("weka.filters.supervised.attribute.Discretize", iris);
    assert_labels(binned, 0, "≤ 5.55|5.55 – 6.15|> 6.15");
    assert_labels(binned, 1, "≤ 2.95|2.95 – 3.35|> 3.35");
    assert_labels(binned, 2, "≤ 2.45|2.45 – 4.75|> 4.75");
    assert_labels(binned, 3, "≤ 0.8|0.8 – 1.75|> 1.75");

    g_autoptr(AditTable) glass = test_example("glass.arff");
    g_autoptr(AditModel) model = test_fit("discretize method=mdl", glass);
    assert_cuts(model, 0, (const double[]){1.517335, 1.517985}, 2);
    assert_cuts(model, 4, NULL, 0);
    assert_cuts(model, 5, (const double[]){0.055, 0.615, 0.745}, 3);
    assert_cuts(model, 6, (const double[]){7.02, 8.315, 10.075}, 3);
}

ADIT_TEST("/discretize/unsupervised-as-weka", unsupervised_as_weka)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    g_autoptr(AditModel) widths = test_fit("unsupervised.attribute.Discretize -B 3 -R 1-5", iris);
    assert_cuts(widths, 0, (const double[]){5.5, 6.7}, 2);
    assert_cuts(widths, 2, (const double[]){2.966667, 4.933333}, 2);
    g_autoptr(AditModel) counts = test_fit("unsupervised.attribute.Discretize -F -B 4", iris);
    assert_cuts(counts, 0, (const double[]){5.15, 5.85, 6.45}, 3);
    assert_cuts(counts, 1, (const double[]){2.75, 3.05, 3.35}, 3);
    assert_cuts(counts, 2, (const double[]){1.55, 4.35, 5.15}, 3);
    assert_cuts(counts, 3, (const double[]){0.35, 1.35, 1.85}, 3);
}

ADIT_TEST("/discretize/a-value-on-a-cut-goes-down", value_on_a_cut_goes_down)
{
    g_autoptr(AditTable) table = test_classed(
        "@attribute x numeric\n@attribute y numeric\n@data\n0.1,1\n0.8,2\n1.5,3\n2.2,4\n?,5\n");
    assert_filtered("discretize bins=3", table, "x,y|≤ 0.8,1|≤ 0.8,2|0.8 – 1.5,3|> 1.5,4|?,5");
    g_autoptr(AditTable) output = test_filter("discretize bins=2 attributes=y", table);
    assert_labels(output, output->class_column, "≤ 3|> 3");
    assert_refused("discretize method=mdl", table, "nominal class");
}

ADIT_TEST("/discretize/weights-count-as-rows", weights_count_as_rows)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute x numeric\n@attribute c {a}\n@data\n1,a\n2,a\n3,a\n4,a\n");
    g_autoptr(AditTable) weighted =
        adit_table_with_weights(table, (const double[]){3, 1, 1, 1}, NULL);
    g_autoptr(AditModel) model = test_fit("discretize method=equal-frequency bins=2", weighted);
    assert_cuts(model, 0, (const double[]){1.5}, 1);
}

ADIT_TEST("/rescale/by-hand", rescale_by_hand)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute x numeric\n@attribute same numeric\n@attribute y numeric\n@data\n"
                     "-4,7,10\n0,7,20\n?,7,30\n1,7,40\n");
    assert_filtered("normalize", table, "x,same,y|0,0,10|0.8,0,20|?,0,30|1,0,40");
    assert_filtered("Normalize -S 2 -T -1", table, "x,same,y|-1,-1,10|0.6,-1,20|?,-1,30|1,-1,40");
    assert_filtered("normalize method=magnitude", table,
                    "x,same,y|-1,1,10|0,1,20|?,1,30|0.25,1,40");
    /* The mean is -1 and the variance 7. */
    assert_filtered("Standardize", table, "x,same,y|-1.134,0,10|0.378,0,20|?,0,30|0.7559,0,40");
}

ADIT_TEST("/rescale/huge-range", huge_range)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute x numeric\n@attribute c {a}\n@data\n-1e308,a\n0,a\n1e308,a\n");
    assert_filtered("normalize", table, "x,c|0,a|0.5,a|1,a");
}

ADIT_TEST("/replace-missing/keeps-a-blank-column", keeps_a_blank_column)
{
    g_autoptr(AditTable) table = test_read("tests/data/cases/a05_all_missing.arff");
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditRun) run = test_try("ReplaceMissingValues", table, NULL, job, NULL);
    assert_cells(adit_report_table(run->report, "output"), "x,blank,c|1,?,p|6,?,p|7,?,q|10,?,q");
    assert_contains(run->report->warnings[0], "blank");
}

ADIT_TEST("/replace-missing/median-and-mode", median_and_mode)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute x numeric\n@attribute n {u,v}\n@attribute c {a}\n@data\n"
                     "1,v,a\n1,v,a\n4,u,a\n90,?,a\n?,v,?\n");
    assert_filtered("replace-missing method=median", table,
                    "x,n,c|1,v,a|1,v,a|4,u,a|90,v,a|2.5,v,?");
    assert_filtered("replace-missing method=mode attributes=x", table,
                    "x,n,c|1,v,a|1,v,a|4,u,a|90,?,a|1,v,?");
}

ADIT_TEST("/logarithm/names-what-it-did", logarithm_names_what_it_did)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute x numeric\n@attribute z numeric\n@attribute y numeric\n@data\n"
                     "1,0,-1\n100,9,1\n");
    assert_filtered("logarithm base=10", table, "log10(x),log10(z + 1),y|0,0,-1|2,1,1");
    assert_refused("logarithm attributes=y", table, "only positive");
}

/* A million rows and 20,000 columns would take 160 GB if any filter wrote out the zeros. */
ADIT_TEST("/filters/sparse-stays-sparse", sparse_stays_sparse)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("wide", 1000000);
    for (guint j = 0; j < 20000; j++) {
        AditColumn *column = adit_column_new_sparse(1000000, 2, NULL);
        column->rows[0] = j;
        column->rows[1] = 50 * j + 1;
        column->values[0] = j % 2 ? 3 : (double)NAN;
        column->values[1] = 1 + j % 5;
        g_autofree char *name = g_strdup_printf("w%u", j);
        adit_table_builder_add(builder, adit_attribute_new(name, ADIT_NUMERIC, NULL), column);
    }
    g_autoptr(AditTable) table = adit_table_builder_finish(builder);
    static const char *const filters[] = {"normalize",
                                          "standardize centre=false",
                                          "replace-missing method=median",
                                          "logarithm",
                                          "discretize method=equal-frequency",
                                          "drop-constants",
                                          "drop-duplicates",
                                          "sample",
                                          "edit-cell attribute=w7 row=5 value=1"};
    for (gsize i = 0; i < G_N_ELEMENTS(filters); i++) {
        g_autoptr(AditTable) output = test_filter(filters[i], table);
        for (guint column = 0; column < output->columns; column++)
            g_assert_cmpuint(adit_table_stored_column(output, column)->stored, <=, 3);
    }
    g_autoptr(AditJob) job = adit_job_new();
    job->memory_budget = 1 << 30;
    g_autoptr(GError) error = NULL;
    g_assert_null(test_try("standardize", table, NULL, job, &error));
    assert_contains(error->message, "zeros of the sparse data");
}

ADIT_TEST("/filter/label-missing", baskets_with_gaps_cluster_once_the_gaps_are_labelled)
{
    g_autoptr(AditTable) table =
        test_parse("t.arff", "@relation r\n@attribute milk {t}\n@attribute tea {t}\n@attribute c "
                             "{x}\n@data\nt,?,x\n?,t,?\nt,?,x\n");
    assert_filtered("label-missing", table, "milk,tea,c|t,absent,x|absent,t,?|t,absent,x");
    g_autoptr(AditSettings) kmeans = test_settings("kmeans k=2 init=first");
    g_autoptr(AditObstacle) obstacle = adit_find_obstacle(kmeans, table);
    g_autoptr(AditTable) labelled = test_filter(obstacle->remedy_filter, table);
    g_autoptr(AditRun) run = test_run("kmeans k=2 init=first", labelled, NULL);
    assert_values(run, "sizes", 0, 2, 1);
}
