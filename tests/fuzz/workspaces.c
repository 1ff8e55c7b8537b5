/* Feeds the reader of workspace files. An input is workspace.xml, a zero byte and arrays.bin, which
 * are zipped here, since a mutated zip file would seldom get past its checksums. Whatever is
 * accepted must be safe to show, to replay and to predict with. */
#include "engine/catalog.h"
#include "engine/document/format.h"
#include "engine/io/archives.h"
#include "engine/io/read.h"
#include "fuzz/fuzz.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum {
    MEMORY_BUDGET = 1 << 25,
    STEP_BUDGET = 1 << 10,
};

static const char *const PARTS[] = {ADIT_XML_PART, ADIT_ARRAYS_PART};

static void append_part(GByteArray *input, GFile *file, const char *name)
{
    struct archive *zip = archive_read_new();
    struct archive_entry *entry;
    archive_read_support_format_zip(zip);
    archive_read_open_filename(zip, g_file_peek_path(file), BUFSIZ);
    while (archive_read_next_header(zip, &entry) == ARCHIVE_OK) {
        guint8 block[BUFSIZ];
        for (la_ssize_t size; g_str_equal(archive_entry_pathname(entry), name) &&
                              (size = archive_read_data(zip, block, sizeof block)) > 0;)
            g_byte_array_append(input, block, size);
    }
    archive_read_free(zip);
}

/* Some schemes take only numbers, and some only labels. */
static AditDocument *document_with(const AditScheme *scheme, const AditJob *job)
{
    static const char *const tables[] = {
        "x0,x1,n0,n1,class\n1.5,2,a,p,y\n2,,a,q,y\n1,3,b,p,y\n7,8,b,q,n\n8,9.5,b,,n\n9,7,a,q,n\n",
        "x0,x1,class\n1.5,2,y\n2,,y\n1,3,y\n7,8,n\n8,9.5,n\n9,7,n\n",
        "n0,n1,class\na,p,y\na,q,y\nb,p,y\nb,q,n\nb,,n\na,q,n\n",
    };
    g_autofree char *text = g_strjoin(" ", scheme->id, scheme->example, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autoptr(GBytes) bytes = g_bytes_new_static(tables[i], strlen(tables[i]));
        g_autoptr(AditTable) table = adit_read_bytes(bytes, "t.csv", NULL, job, NULL);
        g_auto(AditRequest) request = {adit_pipeline_new(table), adit_catalog_parse(text, NULL)};
        g_autoptr(AditRun) run = adit_run(&request, STEP_BUDGET, job, NULL);
        if (!run)
            continue;
        if (scheme->kind == ADIT_FILTER) {
            g_autoptr(AditPipeline) filtered =
                adit_pipeline_append_fitted(request.pipeline, run->model, job, NULL);
            return adit_document_new("data", filtered, NULL);
        }
        AditDocument *document = adit_document_new("data", request.pipeline, NULL);
        g_array_append_vals(document->runs, &(AditKeptRun){g_steal_pointer(&run), 1}, 1);
        return document;
    }
    return NULL;
}

/* Puts a sound workspace for each scheme in the folder that ADIT_CORPUS names. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    const char *folder = g_getenv("ADIT_CORPUS");
    for (const AditScheme *const *scheme = adit_catalog(); folder && *scheme; scheme++) {
        g_autoptr(AditJob) job = adit_job_new();
        g_autoptr(AditDocument) document = document_with(*scheme, job);
        g_autoptr(GFile) file = g_file_new_build_filename(folder, (*scheme)->id, NULL);
        if (!document || !adit_document_write(document, file, job, NULL))
            continue;
        g_autoptr(GByteArray) input = g_byte_array_new();
        append_part(input, file, PARTS[0]);
        g_byte_array_append(input, (const guint8 *)"", 1);
        append_part(input, file, PARTS[1]);
        g_file_set_contents(g_file_peek_path(file), (const char *)input->data, input->len, NULL);
    }
    return 0;
}

static void use_run(const AditRun *run, const AditJob *job)
{
    g_free(adit_report_to_text(run->report));
    g_free(adit_report_to_json(run->report));
    if (adit_run_scheme(run)->kind != ADIT_ASSOCIATE)
        g_free(adit_model_predict(run->model, run->data, job, NULL));
    if (adit_run_step_count(run) > 0) {
        g_autoptr(AditRun) past = adit_run_at_step(run, 0, job, NULL);
    }
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    const guint8 *gap = size ? memchr(data, 0, size) : NULL;
    if (!gap)
        return 0;
    g_autoptr(GBytes) xml = g_bytes_new_static(data, gap - data);
    g_autoptr(GBytes) arrays = g_bytes_new_static(gap + 1, data + size - gap - 1);
    g_autoptr(GBytes) zip = test_zip_bytes(PARTS, (GBytes *[]){xml, arrays}, G_N_ELEMENTS(PARTS));
    g_autoptr(AditJob) job = adit_job_new();
    job->threads = 1;
    job->memory_budget = MEMORY_BUDGET;
    g_autoptr(GError) error = NULL;
    g_autoptr(AditDocument) document = adit_document_read(NULL, zip, "t.adit", job, &error);
    g_assert_true((document == NULL) != (error == NULL));
    if (!document) {
        g_assert_true(g_utf8_validate(error->message, -1, NULL));
        return 0;
    }
    const AditTable *source = adit_pipeline_stage(document->pipeline, 0)->table;
    g_autoptr(AditTable) output = adit_pipeline_apply(document->pipeline, source, job, NULL);
    for (guint i = 0; i < document->runs->len; i++)
        use_run(g_array_index(document->runs, AditKeptRun, i).run, job);
    return 0;
}
