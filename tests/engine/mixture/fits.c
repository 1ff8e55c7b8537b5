#include "fits.h"

#include "engine/base/sort.h"
#include "engine/evaluate/inspect/portraits.h"

AditRun *test_run_example(const char *scheme, const char *example)
{
    g_autoptr(AditTable) table = test_example(example);
    return test_run(scheme, table, NULL);
}

void assert_sorted_sizes(const AditRun *run, const char *expected)
{
    const AditSection *sizes = adit_report_find(run->report, "sizes");
    g_autofree guint32 *order = adit_sorted_order(sizes->values, sizes->rows, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize i = 0; i < sizes->rows; i++)
        g_string_append_printf(text, "%s%.0f", i ? " " : "", sizes->values[order[i]]);
    g_assert_cmpstr(text->str, ==, expected);
}

static gpointer stop_once_under_way(gpointer job)
{
    while (adit_job_progress(job) < 0.002)
        g_usleep(200);
    adit_job_stop(job);
    return NULL;
}

AditRun *test_run_until_stopped(const char *scheme, const AditTable *table)
{
    g_autoptr(AditJob) job = adit_job_new();
    job->may_keep_partial = TRUE;
    GThread *user = g_thread_new("user", stop_once_under_way, job);
    g_autoptr(GError) error = NULL;
    AditRun *run = test_try(scheme, table, NULL, job, &error);
    g_assert_no_error(error);
    g_thread_join(user);
    g_assert_true(adit_job_kept_partial(job));
    return run;
}

ADIT_TEST("/em/stop-on-large-data-leaves-out-indices", em_stop_on_large_data)
{
    g_autoptr(AditTable) table = test_generate((TestShape){30000, 50, 0, 0});
    g_autoptr(AditRun) run =
        test_run_until_stopped("em k=4 init=random restarts=1 tolerance=0", table);
    g_assert_null(adit_report_find(run->report, "silhouette"));
    assert_contains(run->report->warnings[1], "validity indices");
    g_assert_cmpuint(adit_report_table(run->report, "assignments")->rows, ==, table->rows);
    g_autoptr(GArray) portraits = adit_portraits_new(run, test_job(), NULL);
    g_assert_cmpuint(portraits->len, >, 1);
}
