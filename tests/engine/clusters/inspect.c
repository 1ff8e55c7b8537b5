/* Profiles, cards, comparison and the range of k. Iris's figures are Fisher's and Weka's. */
#include "support/harness.h"
#include "support/tables.h"

#include "engine/evaluate/inspect/add-clusters.h"
#include "engine/evaluate/inspect/alignment.h"
#include "engine/evaluate/inspect/naming.h"
#include "engine/evaluate/inspect/portraits.h"
#include "engine/evaluate/inspect/profiles.h"
#include "engine/evaluate/inspect/sweep.h"

static AditRun *on_iris(const char *scheme)
{
    g_autoptr(AditTable) iris = test_example("iris.arff");
    return test_run(scheme, iris, NULL);
}

static double plain_mean(const AditRun *run, const AditProfileFeature *feature, guint cluster)
{
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    double sum = 0;
    double count = 0;
    for (gsize row = 0; row < run->data->rows; row++) {
        const double value = adit_table_value(run->data, row, feature->column);
        if (isnan(value) || adit_table_value(assignments, row, 0) != cluster)
            continue;
        sum += feature->label < 0 ? value : value == feature->label;
        count++;
    }
    return sum / count;
}

ADIT_TEST("/inspect/profiles", profiles_are_plain_means)
{
    for (gboolean sparse = FALSE; sparse <= TRUE; sparse++) {
        g_autoptr(AditTable) table =
            test_generate((TestShape){90, 2, 2, 3, .missing = 0.1, .zeros = 0.4, .sparse = sparse});
        g_autoptr(AditRun) run = test_run("kmeans", table, NULL);
        g_autoptr(AditProfiles) profiles = adit_profiles_new(run, test_job(), NULL);
        g_assert_cmpuint(profiles->features->len, ==, 2 + 2 * 3);
        for (guint feature = 0; feature < profiles->features->len; feature++)
            for (guint cluster = 0; cluster < 3; cluster++)
                assert_close(adit_profile_mean(profiles, feature, cluster),
                             plain_mean(run, adit_profile_feature(profiles, feature), cluster),
                             1e-12);
    }
}

ADIT_TEST("/inspect/portraits", setosa_has_short_petals)
{
    g_autoptr(AditRun) run = on_iris("weka.clusterers.SimpleKMeans -N 3");
    g_autoptr(GArray) portraits = adit_portraits_new(run, test_job(), NULL);
    const AditPortrait *setosa = &g_array_index(portraits, AditPortrait, 1);
    g_assert_cmpuint(setosa->size, ==, 50);
    g_assert_cmpstr(setosa->traits[0], ==, "Low petallength: 1.46 (all: 3.76)");
    g_assert_cmpstr(setosa->main_class, ==, "100% Iris-setosa");
    /* Row 8 is (5.0, 3.4, 1.5, 0.2), beside the mean; row 42 has a sepal only 2.3 wide. */
    g_assert_cmpuint(setosa->typical[0], ==, 7);
    g_assert_cmpuint(setosa->outliers[0], ==, 41);
}

ADIT_TEST("/inspect/alignment", colours_are_matched_and_differences_counted)
{
    g_autoptr(AditTable) table = test_parse("t.csv", "x\n0\n1\n2\n10\n11\n20\n");
    g_autoptr(AditRun) two = test_run("kmeans k=2 init=placed centres='15;1'", table, NULL);
    g_autoptr(AditRun) three = test_run("agglomerative k=3", table, NULL);
    AditAlignment alignment = {0};
    g_assert_true(adit_align_clusterings(two, three, &alignment, NULL));
    const gint32 expected[] = {1, 1, 1, 0, 0, 2};
    g_assert_cmpmem(alignment.clusters, sizeof expected, expected, sizeof expected);
    g_assert_true(alignment.differing == 1 && alignment.differs[5]);
    /* Of 15 pairs, 6 are together in one, 4 in the other and 4 in both. */
    assert_close(alignment.adjusted_rand, (4 - 6 * 4 / 15.0) / (5 - 6 * 4 / 15.0), 1e-12);
    adit_alignment_clear(&alignment);
}

ADIT_TEST("/inspect/sweep", a_sweep_overrules_a_cut_height)
{
    g_autoptr(AditRun) run = on_iris("agglomerative link=average height=0.3");
    g_autoptr(GPtrArray) reports = adit_sweep_k(run, 1, 4, test_job(), NULL);
    for (guint i = 0; i < 4; i++)
        assert_close(adit_report_number(reports->pdata[i], "clusters"), i + 1, 0);
    assert_close(adit_report_number(reports->pdata[0], "sse"), 41.14, 0.005);
}

ADIT_TEST("/inspect/columns", named_clusters_become_an_ignored_column)
{
    g_autoptr(AditRun) run = on_iris("em k=3");
    const guint first =
        (guint)adit_table_value(adit_report_table(run->report, "assignments"), 0, 0);
    g_autoptr(AditRun) named = adit_rename_cluster(run, first, "small, round", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_rename_cluster(named, (first + 1) % 3, "small, round", &error));
    assert_contains(error->message, "Another cluster");
    g_autoptr(AditModel) filter =
        adit_add_clusters_filter(named, run->request.pipeline->table, TRUE);
    g_autoptr(AditPipeline) added =
        adit_pipeline_append_fitted(run->request.pipeline, filter, test_job(), NULL);
    g_autoptr(AditPipeline) refitted =
        adit_pipeline_append(run->request.pipeline, filter->settings, test_job(), NULL);
    assert_tables_equal(refitted->table, added->table, 0);
    g_assert_cmpuint(added->table->columns, ==, 5 + 1 + 3);
    g_assert_cmpuint(added->table->input_count, ==, 4);
    g_autofree char *name =
        adit_attribute_show(added->table->attributes[5], adit_table_value(added->table, 49, 5), 0);
    g_assert_cmpstr(name, ==, "small, round");
}
