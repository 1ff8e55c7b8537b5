#include "support/documents.h"

#include "support/harness.h"

TestScratch *test_scratch_new(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    return g_file_new_build_filename(folder, "work.adit", NULL);
}

/* The folder can go only if no draft was left in it. */
void test_scratch_free(TestScratch *file)
{
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_file_delete(file, NULL, NULL);
    g_assert_true(g_file_delete(folder, NULL, NULL));
    g_object_unref(file);
}

GBytes *test_document_bytes(const AditDocument *document)
{
    g_autoptr(TestScratch) file = test_scratch_new();
    g_autoptr(GError) error = NULL;
    adit_document_write(document, file, test_job(), &error);
    g_assert_no_error(error);
    return g_file_load_bytes(file, NULL, NULL, NULL);
}

AditDocument *test_reopen(const AditDocument *document)
{
    g_autoptr(GBytes) bytes = test_document_bytes(document);
    g_autoptr(GError) error = NULL;
    AditDocument *read = adit_document_read(NULL, bytes, "work.adit", test_job(), &error);
    g_assert_no_error(error);
    return read;
}

AditDocument *test_document_of(const AditRun *run)
{
    AditDocument *document = adit_document_new("data", run->request.pipeline, NULL);
    g_array_append_vals(document->runs, &(AditKeptRun){adit_run_ref(run), 4, 0.25}, 1);
    return document;
}

const AditRun *test_kept_run(const AditDocument *document, guint index)
{
    return g_array_index(document->runs, AditKeptRun, index).run;
}

AditPipeline *test_pipeline(const AditTable *table, const char *const *filters)
{
    AditPipeline *pipeline = adit_pipeline_new(table);
    for (; *filters; filters++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(AditSettings) settings = test_settings(*filters);
        g_autoptr(AditPipeline) shorter = pipeline;
        pipeline = adit_pipeline_append(shorter, settings, test_job(), &error);
        g_assert_no_error(error);
    }
    return pipeline;
}
