/* Reading ends early: at a limit, or on Stop. */
#include "readings.h"

static void assert_fails(GBytes *bytes, const char *name, const AditJob *job, AditErrorCode code,
                         const char *message)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) table = test_try_bytes(bytes, name, NULL, job, &error);
    g_assert_null(table);
    g_assert_error(error, ADIT_ERROR, (gint)code);
    assert_contains(error->message, message);
}

ADIT_TEST("/io/limits/gzip-that-expands-hugely", gzip_that_expands_hugely)
{
    g_autofree char *megabyte = g_strnfill(1 << 20, '1');
    g_autoptr(GBytes) member = test_gzip(megabyte, 1 << 20);
    GByteArray *members = g_byte_array_new();
    for (int i = 0; i < 400; i++)
        g_byte_array_append(members, g_bytes_get_data(member, NULL), g_bytes_get_size(member));
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(members);
    assert_fails(bytes, "t.csv.gz", test_job(), ADIT_ERROR_LIMIT, "200 times its size");
}

ADIT_TEST("/io/limits/memory", the_memory_budget_holds)
{
    GString *text = g_string_new("id,x\n");
    for (int row = 0; row < 20000; row++)
        g_string_append_printf(text, "id%d,1\n", row);
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    g_autoptr(AditJob) job = adit_job_new();
    /* Too little for the cells, then for their texts. */
    for (job->memory_budget = 100000; job->memory_budget <= 1000000; job->memory_budget *= 10)
        assert_fails(bytes, "t.csv", job, ADIT_ERROR_LIMIT, "and the limit is");
}

ADIT_TEST("/io/limits/stop", every_reader_stops)
{
    g_autoptr(AditJob) job = adit_job_new();
    adit_job_stop(job);
    g_autofree char *path = test_path("tests/data/cases");
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autoptr(GFile) file = g_file_new_build_filename(path, name, NULL);
        g_autoptr(GBytes) bytes = g_file_load_bytes(file, NULL, NULL, NULL);
        assert_fails(bytes, name, job, ADIT_ERROR_STOPPED, "Stopped");
    }
}

ADIT_TEST("/io/limits/line", a_line_has_a_limit)
{
    char *text = g_strnfill(64000100, 'a');
    text[1] = '\n';
    g_autoptr(GBytes) bytes = g_bytes_new_take(text, 64000100);
    assert_fails(bytes, "t.csv", test_job(), ADIT_ERROR_LIMIT,
                 "t.csv:2: The line is longer than the limit of 64");
}
