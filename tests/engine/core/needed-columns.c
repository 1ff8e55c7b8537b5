/* A file to predict or assign needs only the columns that reach the model. */
#include "support/documents.h"
#include "support/harness.h"

typedef struct {
    const char *filters[4];
    const char *dropped; /* from the new file */
    const char *refused; /* the column that the error names; NULL if there is none */
} Case;

static void check(const Case *tried, const char *scheme)
{
    g_autoptr(AditTable) weather = test_example("weather.numeric.arff");
    g_autoptr(AditPipeline) pipeline = test_pipeline(weather, tried->filters);
    g_autoptr(AditSettings) settings = test_settings(scheme);
    g_autoptr(AditSettings) setup =
        adit_settings_new_for("setup", adit_setup_options(settings->scheme->kind));
    g_autoptr(GError) error = NULL;
    g_autoptr(AditRun) run =
        adit_run(&(AditRequest){.pipeline = pipeline, .settings = settings, .setup = setup}, 0,
                 test_job(), &error);
    g_assert_no_error(error);
    g_autofree char *removal = g_strconcat("remove attributes=", tried->dropped, NULL);
    g_autoptr(AditTable) file = test_filter(removal, weather);
    g_autoptr(AditTable) rows = adit_run_prepare(run, file, test_job(), &error);
    if (tried->refused) {
        g_assert_error(error, ADIT_ERROR, ADIT_ERROR_DATA);
        assert_contains(error->message, tried->refused);
        return;
    }
    g_assert_no_error(error);
    for (guint i = 0; i < run->data->input_count; i++)
        for (gsize row = 0; row < weather->rows; row++)
            assert_close(adit_table_value(rows, row, run->data->inputs[i]),
                         adit_table_value(run->data, row, run->data->inputs[i]), 1e-12);
}

ADIT_TEST("/run/needs-only-the-columns-that-it-uses", needs_only_the_columns_that_it_uses)
{
    static const Case cases[] = {
        {{"remove attributes=humidity"}, "humidity,play"},
        {{"remove attributes=outlook"}, "outlook,windy", "windy"},
        {{"standardize", "indicators", "remove attributes=humidity"}, "humidity"},
        {{"rename attribute=humidity to=damp", "remove attributes=damp"}, "humidity"},
        {{"rename attribute=humidity to=damp"}, "humidity", "humidity"},
        {{"rename attribute=windy to=gusty", "set-role attributes=gusty role=ignored"}, "windy"},
        {{"set-role attributes=outlook role=label"}, "outlook"},
        {{"remove attributes=windy", "pca"}, "windy"},
        {{"pca"}, "windy", "windy"},
        {{"join attribute=outlook with=windy"}, "windy", "windy"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        check(&cases[i], "naive-bayes");
        check(&cases[i], "kmeans");
    }
    check(&(Case){{"set-role attributes=play role=input"}, "play", "play"}, "kmeans");
}
