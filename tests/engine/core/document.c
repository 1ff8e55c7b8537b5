/* Workspace files. */
#include "support/documents.h"
#include "support/harness.h"
#include "support/tables.h"

#include "engine/base/sort.h"
#include "engine/catalog.h"
#include "engine/document/document.h"
#include "engine/evaluate/inspect/naming.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>

ADIT_TEST("/document/every-scheme", every_scheme_comes_back)
{
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        const AditTraits traits = (*scheme)->traits;
        if ((*scheme)->kind == ADIT_FILTER)
            continue;
        g_autoptr(AditTable) table = test_generate(
            (TestShape){50, traits & ADIT_TAKES_NUMERIC ? 3 : 0,
                        traits & ADIT_TAKES_NOMINAL ? 3 : 0, 3, .missing = 0.05, .positive = TRUE});
        g_autofree char *text = g_strjoin(" ", (*scheme)->id, (*scheme)->example, NULL);
        g_autoptr(AditRun) run = test_run(text, table, NULL);
        g_autoptr(AditDocument) document = test_document_of(run);
        g_autoptr(AditDocument) read = test_reopen(document);
        const AditRun *restored = test_kept_run(read, 0);
        g_autofree char *expected = adit_report_to_json(run->report);
        g_autofree char *actual = adit_report_to_json(restored->report);
        g_assert_cmpstr(actual, ==, expected);
        g_assert_true(adit_settings_equal(restored->request.settings, run->request.settings));
        g_assert_true(restored->request.pipeline == read->pipeline);
        g_assert_cmpuint(adit_run_step_count(restored), ==, adit_run_step_count(run));
        g_assert_cmpuint(restored->model->outputs, ==, run->model->outputs);
        assert_tables_equal(restored->data, run->data, 0);
    }
}

ADIT_TEST("/document/filters", filters_come_back_and_apply_to_new_rows)
{
    for (gboolean sparse = FALSE; sparse <= TRUE; sparse++) {
        g_autoptr(AditTable) table =
            test_generate((TestShape){80, 4, 2, 3, .missing = 0.1, .zeros = 0.5, .sparse = sparse});
        g_autoptr(AditTable) others = test_generate((TestShape){20, 4, 2, 3, .seed = 3});
        g_autoptr(AditPipeline) pipeline = test_pipeline(
            table, (const char *const[]){"sample percent=70", "replace-missing", "shuffle",
                                         "add-clusters", "pca components=2", NULL});
        g_autoptr(AditSelection) selection = adit_selection_parse("2-9,80", 80, NULL);
        g_autoptr(AditDocument) document = adit_document_new("data", pipeline, selection);
        g_autoptr(AditDocument) read = test_reopen(document);
        for (guint length = 0; length <= pipeline->length; length++)
            assert_tables_equal(adit_pipeline_stage(read->pipeline, length)->table,
                                adit_pipeline_stage(pipeline, length)->table, 0);
        g_autoptr(AditTable) expected = adit_pipeline_apply(pipeline, others, test_job(), NULL);
        g_autoptr(AditTable) actual = adit_pipeline_apply(read->pipeline, others, test_job(), NULL);
        assert_tables_equal(actual, expected, 0);
        g_autofree char *rows = adit_selection_to_text(read->selection);
        g_assert_cmpstr(rows, ==, "2-9,80");
        g_assert_cmpint(adit_pipeline_stage(read->pipeline, 1)->table->has_sparse, ==, sparse);
    }
}

ADIT_TEST("/document/texts", any_text_comes_back)
{
    static const char awkward[] = "<a b=\"&amp;\"> 100% \x01\x1f\n\t'Ελλάδα' \xEF\xBF\xBF ";
    g_autoptr(AditTable) table = test_parse(
        "t.arff",
        "@relation 'a<b'\n@attribute 'x\\t\"&' numeric\n@attribute s string\n@attribute d date\n"
        "@data\n1,'\\001 ]]>',2020-02-29T01:02:03,{0.5}\n2,'',?\n4,?,?\n");
    g_autoptr(AditRun) run = test_run("kmeans k=2", table, NULL);
    g_autoptr(AditRun) named = adit_rename_cluster(run, 1, awkward, NULL);
    g_autoptr(AditDocument) document = test_document_of(named);
    g_hash_table_insert(document->places, g_strdup("key"), g_strdup(awkward));
    g_autoptr(AditDocument) read = test_reopen(document);
    assert_tables_equal(read->pipeline->table, table, 0);
    g_assert_cmpstr(adit_labels_get(adit_cluster_names(test_kept_run(read, 0)), 1), ==, awkward);
    g_assert_cmpstr(g_hash_table_lookup(read->places, "key"), ==, awkward);
}

static AditDocument *small_document(void)
{
    g_autoptr(AditTable) table = test_example("weather.numeric.arff");
    g_autoptr(AditRun) run = test_run("kmeans k=2", table, NULL);
    return test_document_of(run);
}

ADIT_TEST("/document/damage", damage_is_refused_or_harmless)
{
    g_autoptr(AditDocument) document = small_document();
    g_autoptr(GBytes) sound = test_document_bytes(document);
    const gsize size = g_bytes_get_size(sound);
    for (gsize at = 0; at < 2 * size; at += 37) {
        guint8 *changed = g_memdup2(g_bytes_get_data(sound, NULL), size);
        changed[at % size] ^= 0x10;
        g_autoptr(GBytes) bytes = g_bytes_new_take(changed, at < size ? size : at - size);
        g_autoptr(GError) error = NULL;
        g_autoptr(AditDocument) read =
            adit_document_read(NULL, bytes, "work.adit", test_job(), &error);
        if (read)
            assert_tables_equal(read->pipeline->table, document->pipeline->table, 0);
        else
            g_assert_true(g_str_has_prefix(error->message, "work.adit: "));
    }
}

ADIT_TEST("/document/stray-parent", a_node_whose_parent_is_no_node_is_refused)
{
    g_autoptr(AditDocument) document = small_document();
    adit_report_add_tree(g_array_index(document->runs, AditKeptRun, 0).run->report, "tree", "Tree",
                         test_parse("t.csv", "parent,node\n?,root\n7,leaf\n"), 0);
    g_autoptr(GBytes) bytes = test_document_bytes(document);
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_document_read(NULL, bytes, "work.adit", test_job(), &error));
    assert_contains(error->message, "“section” is missing or wrong");
}

static char *refusal_of(const char *xml, gsize length)
{
    gsize size = 1 << 20;
    g_autofree char *room = g_malloc(size);
    struct archive *zip = archive_write_new();
    struct archive_entry *entry = archive_entry_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, room, size, &size);
    archive_entry_set_pathname(entry, "workspace.xml");
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_write_header(zip, entry);
    archive_write_data(zip, xml, length);
    archive_entry_free(entry);
    archive_write_free(zip);
    g_autoptr(GBytes) bytes = g_bytes_new(room, size);
    g_autoptr(GError) error = NULL;
    g_assert_null(adit_document_read(NULL, bytes, "work.adit", test_job(), &error));
    return g_strdup(error->message);
}

ADIT_TEST("/document/refusals", refusals_name_the_cause)
{
    static const char *const cases[][2] = {
        {"<workspace version='2'><novelty/></workspace>", "A newer Adit"},
        {"<workspace version='1' name=''><column length='2000000000'/></workspace>",
         "“arrays.bin” is missing or wrong"},
        {"<workspace version='1' name=''><present stage='0'/></workspace>",
         "“stage” is missing or wrong"},
        {"<workspace version='1' name=''><settings scheme='magic'/></workspace>",
         "no scheme “magic”"},
        {"<html/>", "damaged"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = refusal_of(cases[i][0], strlen(cases[i][0]));
        assert_contains(message, cases[i][1]);
    }
    g_autofree char *spaces = g_strnfill(20 << 20, ' ');
    g_autofree char *message = refusal_of(spaces, 20 << 20);
    assert_contains(message, "more than 200 times");
}

ADIT_TEST("/document/failed-save", a_failed_save_leaves_the_former_file)
{
    g_autoptr(TestScratch) file = test_scratch_new();
    g_autoptr(AditDocument) document = small_document();
    g_autoptr(GError) error = NULL;
    g_file_set_contents(g_file_peek_path(file), "former", -1, NULL);
    /* A limit on the size of files fails a write half-way, as a full disk does. */
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, usual.rlim_max});
    const gboolean written = adit_document_write(document, file, test_job(), &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    g_assert_false(written);
    assert_contains(error->message, "work.adit: Cannot save");
    g_autoptr(GBytes) kept = g_file_load_bytes(file, NULL, NULL, NULL);
    g_assert_cmpmem(g_bytes_get_data(kept, NULL), g_bytes_get_size(kept), "former", 6);
}

static void assert_model_gives_its_report(const AditRun *run)
{
    const AditKind kind = adit_run_scheme(run)->kind;
    if (kind == ADIT_ASSOCIATE) {
        g_autoptr(AditReport) described = adit_report_new();
        g_assert_true(adit_model_describe(run->model, described, NULL));
        assert_tables_equal(adit_report_table(described, "rules"),
                            adit_report_table(run->report, "rules"), 1e-12);
        return;
    }
    g_autoptr(AditTable) rows = adit_run_prepare(
        run, adit_pipeline_stage(run->request.pipeline, 0)->table, test_job(), NULL);
    g_autofree double *predictions = adit_model_predict(run->model, rows, test_job(), NULL);
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    double agreeing = 0;
    for (gsize row = 0; row < run->data->rows; row++) {
        const double *own = &predictions[adit_table_id(run->data, row) * run->model->outputs];
        const gsize best = adit_argmax(own, run->model->outputs);
        const double expected = assignments ? adit_table_value(assignments, row, 0)
                                            : adit_table_value(rows, row, rows->class_column);
        agreeing += own[best] > 0 ? best == expected : isnan(expected);
    }
    if (agreeing != (assignments ? run->data->rows : test_number(run, "correct")))
        g_error("%s agrees with its report on %g rows", adit_run_scheme(run)->id, agreeing);
}

/* This file is never written again; it stands for those that users have. */
ADIT_TEST("/document/version-1", the_first_format_opens_whole)
{
    g_autofree char *path = test_path("tests/data/workspaces/version-1.adit");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(AditDocument) document =
        adit_document_read(file, NULL, "version-1.adit", test_job(), &error);
    g_assert_no_error(error);
    g_autoptr(AditTable) iris = test_example("iris.arff");
    assert_tables_equal(document->pipeline->table, iris, 0);
    g_assert_cmpuint(document->selection->count, ==, 50);
    g_assert_cmpuint(document->runs->len, ==, 36);
    for (guint i = 0; i < document->runs->len; i++) {
        const AditRun *run = test_kept_run(document, i);
        assert_model_gives_its_report(run);
        for (gsize step = 0; step < adit_run_step_count(run); step += 7) {
            g_autoptr(AditRun) past = adit_run_at_step(run, step, test_job(), &error);
            g_assert_no_error(error);
        }
        if (g_str_equal(adit_run_scheme(run)->id, "kmeans") && run->request.pipeline->length == 0) {
            assert_values(run, "sizes", 0, 61, 50, 39);
            g_assert_cmpstr(adit_labels_get(adit_cluster_names(run), 1), ==, "Μικρά");
        }
    }
}

ADIT_TEST("/document/recut", a_saved_hierarchy_is_cut_again_without_a_fit)
{
    static const char *const schemes[] = {"agglomerative link=centroid", "mst-divisive",
                                          "bisecting-kmeans", "kmeans-join link=single"};
    g_autoptr(AditTable) iris = test_example("iris.arff");
    for (gsize i = 0; i < G_N_ELEMENTS(schemes); i++) {
        g_autoptr(AditRun) run = test_run(schemes[i], iris, NULL);
        g_autoptr(AditDocument) document = test_document_of(run);
        g_autoptr(AditDocument) read = test_reopen(document);
        const AditModel *saved = test_kept_run(read, 0)->model;
        g_autofree char *text = g_strconcat(schemes[i], " k=7", NULL);
        g_autoptr(AditSettings) settings = test_settings(text);
        g_autoptr(AditModel) recut = saved->class->adjust(saved, settings, test_job(), NULL);
        g_autoptr(AditModel) fitted = test_fit(text, iris);
        g_assert_nonnull(recut);
        g_assert_cmpmem(recut->clusters, iris->rows * sizeof(gint32), fitted->clusters,
                        iris->rows * sizeof(gint32));
    }
}
