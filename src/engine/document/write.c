#include "config.h"

#include "engine/base/memory.h"
#include "engine/document/format.h"
#include "engine/io/replace.h"
#include "engine/table/table-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

enum {
    BYTES_PER_WRITE = 1 << 20,
};

typedef struct {
    const guint8 *data;
    gsize size;
} Array;

typedef struct {
    AditContents contents;
    const AditJob *job;
    GString *xml;
    GArray *arrays; /* Array, in the order of the elements that own them */
    gsize array_bytes;
    GPtrArray *made; /* GBytes of the arrays that exist only to be written */
    GPtrArray *states;
    GHashTable *numbers[ADIT_PART_KINDS]; /* of the parts written so far, by address */
    GError **error;
} Writer;

typedef struct {
    GOutputStream *stream;
    GError *error;
} Sink;

static void add_array(Writer *writer, gconstpointer data, gsize size)
{
    g_array_append_vals(writer->arrays, &(Array){data, size}, 1);
    writer->array_bytes += size;
}

static void add_made_array(Writer *writer, GBytes *bytes)
{
    g_ptr_array_add(writer->made, bytes);
    add_array(writer, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void put_escaped(Writer *writer, const char *text)
{
    /* U+FFFE and U+FFFF begin so, and are no XML. */
    g_string_append_uri_escaped(writer->xml, text, ADIT_PLAIN_CHARACTERS,
                                !strstr(text, "\xEF\xBF"));
}

/* NULL is left out. */
static void put_text(Writer *writer, const char *name, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(writer->xml, " %s=\"", name);
    put_escaped(writer, text);
    g_string_append_c(writer->xml, '"');
}

/* A negative number, which refers to nothing, is left out. */
static void put_count(Writer *writer, const char *name, gint64 count)
{
    if (count >= 0)
        g_string_append_printf(writer->xml, " %s=\"%" G_GINT64_FORMAT "\"", name, count);
}

static void put_flag(Writer *writer, const char *name, gboolean set)
{
    put_text(writer, name, set ? "1" : NULL);
}

static void begin(Writer *writer, const char *element)
{
    g_string_append_printf(writer->xml, "<%s", element);
}

static void end(Writer *writer)
{
    g_string_append(writer->xml, "/>\n");
}

/* Whether @part needs no writing, being NULL (number -1) or written already. Parts of one kind do
 * not nest, apart from stages, so a new one can be given its number before its members are written.
 */
static gboolean is_written(Writer *writer, AditPartKind kind, gconstpointer part, gint64 *number)
{
    GHashTable *numbers = writer->numbers[kind];
    *number = (gint64)GPOINTER_TO_UINT(g_hash_table_lookup(numbers, part)) - 1;
    if (!part || *number >= 0)
        return TRUE;
    *number = g_hash_table_size(numbers);
    g_hash_table_insert(numbers, (gpointer)part, GUINT_TO_POINTER(*number + 1));
    return FALSE;
}

static gint64 write_labels(Writer *writer, const AditLabels *labels)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_LABELS, labels, &number))
        return number;
    const gsize before = writer->array_bytes;
    for (guint i = 0; i < adit_labels_count(labels); i++)
        add_array(writer, adit_labels_get(labels, i), strlen(adit_labels_get(labels, i)) + 1);
    begin(writer, "labels");
    put_count(writer, "bytes", writer->array_bytes - before);
    end(writer);
    return number;
}

static gint64 write_attribute(Writer *writer, const AditAttribute *attribute)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_ATTRIBUTE, attribute, &number))
        return number;
    const gint64 labels = write_labels(writer, attribute->labels);
    begin(writer, "attribute");
    put_text(writer, "name", attribute->name);
    put_text(writer, "type", adit_type_id(attribute->type));
    put_text(writer, "role", adit_role_id(attribute->role));
    put_count(writer, "labels", labels);
    put_text(writer, "date-format", attribute->date_format);
    put_text(writer, "title", attribute->title);
    put_flag(writer, "list", attribute->is_list);
    end(writer);
    return number;
}

static gint64 write_column(Writer *writer, const AditColumn *column)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_COLUMN, column, &number))
        return number;
    begin(writer, "column");
    put_count(writer, "length", column->length);
    put_count(writer, "entries", column->sparse ? (gint64)column->stored : -1);
    end(writer);
    add_array(writer, column->values, column->stored * sizeof *column->values);
    if (column->sparse)
        add_array(writer, column->rows, column->stored * sizeof *column->rows);
    return number;
}

static gint64 write_rows(Writer *writer, GBytes *rows)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_ROWS, rows, &number))
        return number;
    begin(writer, "rows");
    put_count(writer, "count", g_bytes_get_size(rows) / sizeof(guint32));
    end(writer);
    add_array(writer, g_bytes_get_data(rows, NULL), g_bytes_get_size(rows));
    return number;
}

static gint64 write_table(Writer *writer, const AditTable *table)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_TABLE, table, &number))
        return number;
    guint32 *pairs = adit_new(guint32, 2 * (gsize)table->columns, writer->error);
    if (!pairs)
        return number;
    for (gsize column = 0; column < table->columns && !adit_job_is_stopping(writer->job);
         column++) {
        pairs[2 * column] = write_attribute(writer, table->attributes[column]);
        pairs[2 * column + 1] = write_column(writer, adit_table_stored_column(table, column));
    }
    const gint64 view = write_rows(writer, table->storage->view);
    const gint64 ids = write_rows(writer, table->storage->ids);
    begin(writer, "table");
    put_text(writer, "name", table->name);
    put_count(writer, "rows", table->rows);
    put_count(writer, "columns", table->columns);
    put_count(writer, "id-limit", table->id_limit);
    put_count(writer, "view", view);
    put_count(writer, "ids", ids);
    put_flag(writer, "weighted", table->weights != NULL);
    end(writer);
    add_made_array(writer, g_bytes_new_take(pairs, 2 * sizeof *pairs * table->columns));
    if (table->weights)
        add_array(writer, table->weights, table->rows * sizeof *table->weights);
    return number;
}

/* Every option is written, since a default may change. */
static gint64 write_settings(Writer *writer, const AditSettings *settings)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_SETTINGS, settings, &number))
        return number;
    begin(writer, "settings");
    put_text(writer, settings->scheme ? "scheme" : "setup", settings->id);
    g_string_append(writer->xml, ">\n");
    for (guint i = 0; i < settings->count; i++) {
        begin(writer, "option");
        put_text(writer, "id", settings->options[i].id);
        g_string_append_c(writer->xml, '>');
        put_escaped(writer, settings->values[i]);
        g_string_append(writer->xml, "</option>\n");
    }
    g_string_append(writer->xml, "</settings>\n");
    return number;
}

static void write_section(Writer *writer, const AditSection *section)
{
    begin(writer, "section");
    put_text(writer, "id", section->id);
    put_text(writer, "title", section->title);
    put_text(writer, "type", ADIT_SECTION_TYPE_NAMES[section->type]);
    for (guint bit = 0; ADIT_SECTION_FLAG_NAMES[bit]; bit++)
        put_flag(writer, ADIT_SECTION_FLAG_NAMES[bit], section->flags >> bit & 1);
    put_text(writer, "text", section->text);
    put_count(writer, "table", write_table(writer, section->table));
    put_count(writer, "row-labels", write_labels(writer, section->row_labels));
    put_count(writer, "column-labels", write_labels(writer, section->column_labels));
    if (section->values) {
        put_count(writer, "rows", section->rows);
        put_count(writer, "columns", section->columns);
        add_array(writer, section->values,
                  section->rows * section->columns * sizeof *section->values);
    }
    end(writer);
}

static gint64 write_report(Writer *writer, const AditReport *report)
{
    gint64 number;
    if (is_written(writer, ADIT_PART_REPORT, report, &number))
        return number;
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        write_table(writer, section->table);
        write_labels(writer, section->row_labels);
        write_labels(writer, section->column_labels);
    }
    g_string_append(writer->xml, "<report>\n");
    for (guint i = 0; i < report->sections->len; i++)
        write_section(writer, report->sections->pdata[i]);
    for (char **warning = report->warnings; *warning; warning++) {
        begin(writer, "warning");
        put_text(writer, "text", *warning);
        end(writer);
    }
    for (guint i = 0; report->phases && i < report->phases->len; i++) {
        begin(writer, "phase");
        put_text(writer, "name", g_array_index(report->phases, AditPhase, i).name);
        put_text(writer, "seconds",
                 adit_number_exact(g_array_index(report->phases, AditPhase, i).seconds).text);
        end(writer);
    }
    g_string_append(writer->xml, "</report>\n");
    return number;
}

static gint64 write_state(Writer *writer, const AditModel *model)
{
    AditState *state = model && !*writer->error ? adit_store(model, writer->error) : NULL;
    if (state)
        g_ptr_array_add(writer->states, state);
    return write_report(writer, state);
}

static gint64 write_stages(Writer *writer, const AditPipeline *pipeline)
{
    g_autofree const AditPipeline **stages = g_new(const AditPipeline *, pipeline->length + 1);
    for (const AditPipeline *stage = pipeline; stage; stage = stage->previous)
        stages[stage->length] = stage;
    gint64 number = -1;
    for (guint i = 0; i <= pipeline->length; i++) {
        const gint64 previous = number;
        if (is_written(writer, ADIT_PART_STAGE, stages[i], &number))
            continue;
        const gint64 table = write_table(writer, stages[i]->table);
        const gint64 settings =
            write_settings(writer, stages[i]->filter ? stages[i]->filter->settings : NULL);
        const gint64 state = write_state(writer, stages[i]->filter);
        begin(writer, "stage");
        put_count(writer, "table", table);
        put_count(writer, "previous", previous);
        put_count(writer, "settings", settings);
        put_count(writer, "state", state);
        end(writer);
    }
    return number;
}

static void write_run(Writer *writer, const AditKeptRun *kept)
{
    const AditRun *run = kept->run;
    static const char *const names[] = {"stage", "settings", "setup", "test",
                                        "data",  "report",   "state"};
    gint64 parts[G_N_ELEMENTS(names)];
    parts[0] = write_stages(writer, run->request.pipeline);
    parts[1] = write_settings(writer, run->request.settings);
    parts[2] = write_settings(writer, run->request.setup);
    parts[3] = write_table(writer, run->request.test);
    parts[4] = write_table(writer, run->data);
    parts[5] = write_report(writer, run->report);
    parts[6] = write_state(writer, run->model);
    begin(writer, "run");
    put_count(writer, "number", kept->number);
    put_text(writer, "seed", adit_number_exact(run->seed).text);
    put_text(writer, "seconds", adit_number_exact(kept->seconds).text);
    put_flag(writer, "draft", kept->draft);
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        put_count(writer, names[i], parts[i]);
    g_string_append(writer->xml, ">\n");
    for (gsize i = 0; i < adit_run_step_count(run); i++) {
        const AditStep *step = adit_steps_get(run->steps, i);
        begin(writer, "step");
        put_count(writer, "number", step->number);
        put_text(writer, "sentence", step->sentence);
        put_count(writer, "length", step->state_length);
        end(writer);
        add_array(writer, &step->objective, sizeof step->objective);
        add_array(writer, step->state, step->state_length * sizeof *step->state);
    }
    g_string_append(writer->xml, "</run>\n");
}

static void write_document(Writer *writer, const AditDocument *document)
{
    g_string_append(writer->xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<workspace");
    put_count(writer, "version", ADIT_DOCUMENT_VERSION);
    put_text(writer, "program", "Adit " ADIT_VERSION);
    put_text(writer, "name", document->name);
    g_string_append(writer->xml, ">\n");
    const gint64 present = write_stages(writer, document->pipeline);
    begin(writer, "present");
    put_count(writer, "stage", present);
    end(writer);
    if (document->selection) {
        begin(writer, "selection");
        put_count(writer, "id-limit", document->selection->id_limit);
        end(writer);
        add_array(writer, document->selection->bits, (document->selection->id_limit + 7) / 8);
    }
    for (guint i = 0; i < document->runs->len; i++)
        write_run(writer, &g_array_index(document->runs, AditKeptRun, i));
    g_autoptr(GList) names =
        g_list_sort(g_hash_table_get_keys(document->places), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        begin(writer, "place");
        put_text(writer, "name", name->data);
        put_text(writer, "value", g_hash_table_lookup(document->places, name->data));
        end(writer);
    }
    g_string_append(writer->xml, "</workspace>\n");
}

static la_ssize_t pour(struct archive *zip, void *data, const void *bytes, size_t size)
{
    Sink *sink = data;
    return !sink->error &&
                   g_output_stream_write_all(sink->stream, bytes, size, NULL, NULL, &sink->error)
               ? (la_ssize_t)size
               : -1;
}

static gboolean add_entry(struct archive *zip, const char *name, const Array *arrays, gsize count,
                          const AditJob *job)
{
    gsize total = 0;
    for (gsize i = 0; i < count; i++)
        total += arrays[i].size;
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_size(entry, total);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    gboolean written = archive_write_header(zip, entry) == ARCHIVE_OK;
    archive_entry_free(entry);
    for (gsize i = 0, done = 0; written && i < count; i++) {
        for (gsize at = 0, size; written && at < arrays[i].size; at += size, done += size) {
            size = MIN(arrays[i].size - at, BYTES_PER_WRITE);
            written = !adit_job_is_stopping(job) &&
                      archive_write_data(zip, arrays[i].data + at, size) == (la_ssize_t)size;
            adit_job_set_progress(job, (double)done / total);
        }
    }
    return written && archive_write_finish_entry(zip) == ARCHIVE_OK;
}

/* Numbers hardly pack, so only the XML is deflated. */
static gboolean write_zip(const AditContents *contents, GOutputStream *stream, const AditJob *job,
                          GError **error)
{
    const Writer *writer = (const Writer *)contents;
    const AditJob aside = adit_job_aside(job);
    Sink sink = {stream};
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_options(zip, "compression-level=1,compression=store");
    archive_write_set_bytes_per_block(zip, BYTES_PER_WRITE / 4);
    archive_write_set_bytes_in_last_block(zip, 1);
    const gboolean written =
        archive_write_open(zip, &sink, NULL, pour, NULL) == ARCHIVE_OK &&
        add_entry(zip, "mimetype",
                  &(Array){(const guint8 *)ADIT_DOCUMENT_TYPE, strlen(ADIT_DOCUMENT_TYPE)}, 1,
                  &aside) &&
        archive_write_zip_set_compression_deflate(zip) == ARCHIVE_OK &&
        add_entry(zip, ADIT_XML_PART, &(Array){(const guint8 *)writer->xml->str, writer->xml->len},
                  1, &aside) &&
        archive_write_zip_set_compression_store(zip) == ARCHIVE_OK &&
        add_entry(zip, ADIT_ARRAYS_PART, (const Array *)writer->arrays->data, writer->arrays->len,
                  job) &&
        archive_write_close(zip) == ARCHIVE_OK;
    g_autofree char *cause = g_strdup(archive_error_string(zip));
    if (!written)
        archive_write_fail(zip);
    archive_write_free(zip);
    if (sink.error) {
        g_propagate_error(error, sink.error);
        return FALSE;
    }
    return adit_job_check(job, error) &&
           (written || adit_fail(error, ADIT_ERROR_DATA, "%s", cause ? cause : ADIT_XML_PART));
}

gboolean adit_document_write(const AditDocument *document, GFile *file, const AditJob *job,
                             GError **error)
{
    GError *failure = NULL;
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autoptr(GArray) arrays = g_array_new(FALSE, FALSE, sizeof(Array));
    g_autoptr(GPtrArray) made = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)adit_report_unref);
    Writer writer = {{write_zip}, job, xml, arrays, 0, made, states, .error = &failure};
    for (int kind = 0; kind < ADIT_PART_KINDS; kind++)
        writer.numbers[kind] = g_hash_table_new(NULL, NULL);
    write_document(&writer, document);
    for (int kind = 0; kind < ADIT_PART_KINDS; kind++)
        g_hash_table_unref(writer.numbers[kind]);
    if (failure) {
        g_propagate_error(error, failure);
        return FALSE;
    }
    return adit_job_check(job, error) && adit_replace_file(file, &writer.contents, job, error);
}
