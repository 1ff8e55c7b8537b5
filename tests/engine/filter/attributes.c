#include "checks.h"
#include "engine/filter/attributes/suggest.h"

static AditTable *small_table(void)
{
    return test_classed("@attribute x numeric\n@attribute sky {sun,rain,fog}\n"
                        "@attribute wind {no,yes}\n@attribute c {p,q}\n@data\n"
                        "10,sun,no,p\n2,fog,yes,q\n10,?,yes,q\n");
}

ADIT_TEST("/attributes/remove-rename-reorder", remove_rename_reorder)
{
    g_autoptr(AditTable) table = small_table();
    assert_filtered("Remove -R 1,3", table, "sky,c|sun,p|fog,q|?,q");
    assert_filtered("Remove -V -R last,first", table, "x,c|10,p|2,q|10,q");
    assert_refused("remove", table, "at least one");
    assert_refused("remove attributes=first-last", table, "every attribute");
    assert_refused("rename attribute=x to=sky", table, "Another attribute");
    g_autoptr(AditPipeline) moved =
        PIPELINE(table, "rename attribute=x to='a, b'", "reorder attributes=c,wind position=2",
                 "keep-rows rows=1");
    assert_cells(moved->table, "a, b,c,wind,sky|10,p,no,sun");
    g_assert_cmpint(moved->table->class_column, ==, 1);
}

ADIT_TEST("/attributes/set-role", set_role)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) roles =
        PIPELINE(table, "set-role attributes=sky role=class", "set-role attributes=x,wind");
    g_assert_cmpint(roles->table->class_column, ==, 1);
    g_assert_cmpuint(roles->table->input_count, ==, 1);
    g_assert_cmpuint(roles->table->inputs[0], ==, 3);
    assert_refused("set-role attributes=x,sky role=class", table, "Only one");
}

ADIT_TEST("/attributes/indicators-and-join", indicators_and_join)
{
    g_autoptr(AditTable) table = small_table();
    assert_filtered("NominalToBinary", table,
                    "x,sky=sun,sky=rain,sky=fog,wind=yes,c|10,1,0,0,0,p|2,0,0,1,1,q|10,?,?,?,1,q");
    assert_filtered("join attribute=wind with=sky", table,
                    "x,wind & sky,c|10,no & sun,p|2,yes & fog,q|10,?,q");
}

ADIT_TEST("/attributes/merge-labels", merge_labels)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditTable) merged =
        test_filter("merge-labels attribute=sky labels='fog, rain'", table);
    assert_labels(merged, 1, "sun|rain + fog");
    assert_close(adit_table_value(merged, 1, 1), 1, 0);
    g_autoptr(AditTable) joined =
        test_filter("merge-labels attribute=sky labels=sun to=fog", table);
    assert_labels(joined, 1, "fog|rain");
    assert_refused("merge-labels attribute=sky labels=hail", table, "sun, rain, fog");
}

ADIT_TEST("/attributes/change-type", change_type)
{
    g_autoptr(AditTable) table = small_table();
    g_autoptr(AditPipeline) there_and_back = PIPELINE(table, "change-type attributes=x to=nominal",
                                                      "change-type attributes=x to=numeric");
    assert_labels(there_and_back->previous->table, 0, "2|10");
    assert_close(adit_table_value(there_and_back->table, 0, 0), 10, 0);
    assert_refused("change-type attributes=sky to=numeric", table, "“sun” is not a number");

    const char *header = "@attribute t string\n@attribute d string\n@attribute c {p}\n@data\n";
    g_autofree char *first = g_strconcat(header, "7,1970-01-02,p\nabc,?,p\n", NULL);
    g_autofree char *second = g_strconcat(header, "8.5,'2024-02-29 12:30',p\n", NULL);
    g_autoptr(AditTable) training = test_classed(first);
    g_autoptr(AditTable) test = test_classed(second);
    g_autoptr(AditPipeline) typed = PIPELINE(training, "change-type attributes=t to=numeric",
                                             "change-type attributes=d to=date");
    assert_cells(typed->table, "t,d,c|7,1970-01-02,p|?,?,p");
    g_assert_cmpuint(typed->table->input_count, ==, 2);
    g_autoptr(AditTable) applied = adit_pipeline_apply(typed, test, test_job(), NULL);
    assert_close(adit_table_value(applied, 0, 0), 8.5, 0);
    assert_close(adit_table_value(applied, 0, 1), 1709209800000, 0);
}

ADIT_TEST("/attributes/drop-constants", drop_constants)
{
    g_autoptr(AditTable) table =
        test_classed("@attribute same numeric\n@attribute blank numeric\n@attribute milk {t}\n"
                     "@attribute c {p}\n@data\n3,?,t,p\n3,?,?,p\n");
    assert_filtered("drop-constants", table, "milk,c|t,p|?,p");
}

ADIT_TEST("/attributes/information-gain", information_gain)
{
    /* Quinlan 1986. */
    g_autoptr(AditTable) weather = test_example("weather.nominal.arff");
    g_autoptr(AditRun) run = test_run("information-gain keep=3", weather, NULL);
    assert_values(run, "information_gain", 1e-3, 0.246, 0.151, 0.048);
    g_autoptr(AditPipeline) best = PIPELINE(weather, "information-gain keep=3", "keep-rows rows=1");
    assert_cells(best->table, "outlook,humidity,windy,play|sunny,high,FALSE,no");

    /* Weka 3.6.14: InfoGainAttributeEval. */
    g_autoptr(AditTable) diabetes = test_example("diabetes.arff");
    g_autoptr(AditRun) numeric = test_run("information-gain", diabetes, NULL);
    assert_values(numeric, "information_gain", 1e-4, 0.1901, 0.0749, 0.0725, 0.0595, 0.0443, 0.0392,
                  0.0208, 0.014);

    g_autoptr(AditTable) basket =
        test_classed("@attribute milk {t}\n@attribute c {p,q}\n@data\nt,p\n?,q\n");
    g_autoptr(AditRun) presence = test_run("information-gain", basket, NULL);
    assert_values(presence, "information_gain", 1e-12, 1);
}

static void assert_suggested(const char *scheme, const AditFilterContext *context,
                             const char *expected)
{
    g_autoptr(AditSettings) defaults = test_settings(scheme);
    g_autoptr(AditSettings) suggested = adit_suggest_settings(defaults->scheme, context);
    g_autoptr(AditSettings) wanted = test_settings(expected);
    g_assert_cmpstrv(suggested->values, wanted->values);
}

ADIT_TEST("/attributes/a-new-filter-starts-from-the-selection", filter_starts_from_selection)
{
    g_autoptr(AditTable) weather = test_example("weather.numeric.arff");
    g_autoptr(AditSelection) rows = adit_selection_parse("2-4", 14, NULL);
    g_autoptr(GArray) selected = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(selected, (const guint[]){2}, 1);
    const AditFilterContext context = {weather, selected, 2, rows};
    assert_suggested("discretize", &context, "discretize");
    assert_suggested("remove", &context, "remove attributes=humidity");
    assert_suggested("rename", &context, "rename attribute=humidity to=humidity");
    assert_suggested("join", &context, "join attribute=windy with=play");
    assert_suggested("merge-labels", &context, "merge-labels attribute=windy labels=TRUE");
    assert_suggested("keep-rows", &context, "keep-rows rows=2-4");
    g_array_append_vals(selected, (const guint[]){3}, 1);
    assert_suggested("discretize", &context, "discretize attributes=humidity");
}
