/* The lines of “Copy as Command”, run by a real shell, against the runs that they were made from.
 */
#include "support/harness.h"

#include "engine/document/document.h"
#include "engine/io/read.h"
#include "engine/run/command.h"

#include <glib/gstdio.h>
#include <string.h>

static const char AWKWARD_NAME[] = "-it's \"$HOME\" `x` *.csv";
static const char AWKWARD_HEADER[] = "a b;it's;$x;-n;Ύψος!;a,b\n";

static GString *awkward_rows(guint count, guint offset)
{
    GString *text = g_string_new(AWKWARD_HEADER);
    for (guint i = offset; i < offset + count; i++)
        g_string_append_printf(text, "%u;%u;%u;%u;%s;%u\n", i % 7, i * i % 11, i * 5 % 13, i % 4,
                               i % 7 > 3 ? "don't" : "$y z", i % 7 + i * 3 % 5);
    return text;
}

static char *write_rows(const char *folder, const char *name, GString *rows)
{
    char *path = g_build_filename(folder, name, NULL);
    g_assert_true(g_file_set_contents(path, rows->str, -1, NULL));
    g_string_free(rows, TRUE);
    return path;
}

static AditTable *read_rows(const char *path, const AditSettings *import)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return adit_read_file(file, import, test_job(), NULL);
}

typedef struct {
    const char *scheme;
    const char *setup;
    const char *import;
    gint64 seed;
    const char *filters[4];
} Case;

static const Case cases[] = {
    {"ibk k=3", "folds=4", "", 1, {"normalize", "set-role attributes=Ύψος! role=class"}},
    /* The last column is numeric, so it is standardised before it becomes the class. */
    {"ibk", "test=split percent=50", "", 7, {"standardize"}},
    {"ibk", "test=file", "separator=semicolon", 1, {0}},
    {"ibk", "test=file", "", 1, {"set-role attributes=\"it's,\\$x\"", "standardize"}},
    {"zero-r", "test=training folds=3", "", 1, {0}},
    {"kmeans k=4 restarts=1", "ignore='-n,a b,a\\,b'", "", 3, {0}},
    {"em k=2", "test=file", "", 1, {0}},
    {"apriori min-confidence=0.5", "", "", 1, {"discretize bins=2"}},
};

static AditRun *run_case(const Case *c, const AditSettings *import, const char *path,
                         const char *test_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditJob) job = adit_job_new();
    g_autoptr(AditTable) table = read_rows(path, import);
    g_auto(AditRequest) request = {adit_pipeline_new(table), test_settings(c->scheme)};
    const AditKind kind = request.settings->scheme->kind;
    job->seed = c->seed;
    for (const char *const *text = c->filters; *text; text++) {
        g_autoptr(AditSettings) filter = test_settings(*text);
        g_autoptr(AditPipeline) shorter = request.pipeline;
        request.pipeline = adit_pipeline_append(shorter, filter, job, &error);
        g_assert_no_error(error);
    }
    request.setup = adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    g_assert_true(adit_settings_apply(request.setup, c->setup, NULL));
    request.test = strstr(c->setup, "test=file") ? read_rows(test_path, NULL) : NULL;
    AditRun *run = adit_run(&request, 0, job, &error);
    g_assert_no_error(error);
    return run;
}

static void assert_repeats(const char *line, const AditRun *run)
{
    g_autofree char *script = g_strconcat("PATH=$0; ", line, " --json", NULL);
    const char *argv[] = {"/bin/sh", "-c", script, g_getenv("ADIT_CLI_FOLDER"), NULL};
    g_autofree char *printed = NULL;
    g_autofree char *expected = adit_report_to_json(run->report);
    int status = 0;
    g_test_message("%s", line);
    g_assert_true(
        g_spawn_sync("/", (char **)argv, NULL, 0, NULL, NULL, &printed, NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    *g_strrstr(printed, "\"warnings\"") = '\0';
    *g_strrstr(expected, "\"warnings\"") = '\0';
    g_assert_cmpstr(printed, ==, expected);
}

static void assert_fills_the_form(const char *line, const AditRun *run)
{
    g_auto(AditCommand) command = {0};
    g_assert_true(adit_is_command(line));
    g_assert_true(adit_command_parse(&command, line, NULL));
    g_assert_true(adit_settings_equal(command.settings, run->request.settings));
    for (const AditOption *option = command.setup->options; option && option->id; option++)
        if (adit_settings_applies(run->request.setup, option))
            g_assert_cmpstr(adit_settings_text(command.setup, option->id), ==,
                            adit_settings_text(run->request.setup, option->id));
    g_assert_cmpuint(command.filters->len, ==, run->request.pipeline->length);
    for (guint i = 0; i < command.filters->len; i++)
        g_assert_true(adit_settings_equal(
            command.filters->pdata[i],
            adit_pipeline_stage(run->request.pipeline, i + 1)->filter->settings));
    g_assert_cmpint(command.seed, ==, run->seed);
}

static void assert_repeats_from_a_workspace(const char *folder, const AditRun *run)
{
    g_autofree char *path = g_build_filename(folder, "my $work.adit", NULL);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    /* The filters have been undone since the run. */
    g_autoptr(AditDocument) document =
        adit_document_new("data", adit_pipeline_stage(run->request.pipeline, 0), NULL);
    const AditKeptRun kept = {adit_run_ref(run), 5};
    g_array_append_val(document->runs, kept);
    g_assert_true(adit_document_write(document, file, test_job(), NULL));
    g_autofree char *line = adit_command_line(run, &(AditSource){path, .kept_run = 5});
    assert_repeats(line, run);
    g_assert_cmpint(g_unlink(path), ==, 0);
}

ADIT_TEST("/command/repeats-the-run", repeats_the_run)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = write_rows(folder, AWKWARD_NAME, awkward_rows(60, 0));
    g_autofree char *test_path = write_rows(folder, "it's new.csv", awkward_rows(15, 70));
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(AditSettings) import = adit_settings_new_for("import", adit_read_options);
        g_assert_true(adit_settings_apply(import, c->import, NULL));
        g_autoptr(AditRun) run = run_case(c, import, path, test_path);
        g_autofree char *line = adit_command_line(
            run, &(AditSource){path, import, run->request.test ? test_path : NULL});
        assert_repeats(line, run);
        assert_fills_the_form(line, run);
        assert_repeats_from_a_workspace(folder, run);
    }
    g_assert_cmpint(g_unlink(path) + g_unlink(test_path) + g_rmdir(folder), ==, 0);
}

ADIT_TEST("/command/reads-an-example", reads_an_example)
{
    g_autoptr(AditTable) table = test_example("iris.arff");
    g_autoptr(AditRun) run = test_run("naive-bayes", table, NULL);
    g_autofree char *line = adit_command_line(run, &(AditSource){"example:iris.arff"});
    g_assert_cmpstr(line, ==, "adit-cli classify naive-bayes example:iris.arff --folds 10");
    assert_repeats(line, run);
}

ADIT_TEST("/command/pasted-as-people-copy-it", pasted_as_people_copy_it)
{
    static const char *const texts[] = {
        " kmeans k=5\n",
        "$ build/adit-cli cluster \\\n  'kmeans k=5' iris.arff --json\n",
        "weka.clusterers.SimpleKMeans -N 5",
        "SimpleKMeans -N 5",
        "Scheme:       weka.clusterers.SimpleKMeans -N 5 -S 10\r\n",
        "java -cp weka.jar weka.clusterers.SimpleKMeans -N 5",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_auto(AditCommand) command = {0};
        g_assert_true(adit_is_command(texts[i]));
        g_assert_true(adit_command_parse(&command, texts[i], NULL));
        g_assert_cmpstr(command.settings->id, ==, "kmeans");
        g_assert_cmpint(adit_settings_integer(command.settings, "k"), ==, 5);
    }
    g_assert_false(adit_is_command("kmeans\tem\n1\t2\n"));
    g_assert_false(adit_is_command("some stray words"));
    g_assert_false(adit_is_command(""));
}

ADIT_TEST("/command/a-fault-is-named", a_fault_is_named)
{
    static const char *const faults[][2] = {
        {"kmeanz k=3", "“kmeanz”"},
        {"kmeans q=3", "“q”"},
        {"weka.clusterers.SimpleKMeans -Zz", "-Zz"},
        {"adit-cli cluster kmeans x.csv --help", "--help"},
        {"adit-cli cluster kmeans x.csv --filter nothing", "“nothing”"},
        {"adit-cli info x.csv", "fill a form"},
        {"adit-cli", "fill a form"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autoptr(GError) error = NULL;
        g_auto(AditCommand) command = {0};
        g_assert_true(adit_is_command(faults[i][0]));
        g_assert_false(adit_command_parse(&command, faults[i][0], &error));
        assert_contains(error->message, faults[i][1]);
    }
}
