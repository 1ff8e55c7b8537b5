#include "engine/io/write.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/io/replace.h"
#include "engine/io/writers.h"
#include "engine/table/sparse-rows.h"

#include <math.h>
#include <string.h>

enum {
    CELLS_PER_BLOCK = 1 << 14,
    BLOCKS_PER_BATCH = 64,
    BYTES_PER_WRITE = 1 << 19,
    GZIP_LEVEL = 4,
};

static const AditWriter *const WRITERS[] = {&adit_csv_writer, &adit_tsv_writer, &adit_arff_writer,
                                            &adit_xrff_writer};

/* Rows go out in batches, whose blocks are turned into text side by side. */
typedef struct {
    AditOutput output;
    const AditWriter *writer;
    AditSparseRows *sparse;
    GArray *strings; /* guint32: the columns that sparse rows always state */
    gsize block_rows;
    gsize first_row;
    GString *blocks[BLOCKS_PER_BATCH];
} Writing;

static void clear_writing(Writing *writing)
{
    g_free(writing->output.precisions);
    g_clear_pointer(&writing->sparse, adit_sparse_rows_free);
    g_array_unref(writing->strings);
    for (gsize i = 0; i < BLOCKS_PER_BATCH && writing->blocks[i]; i++)
        g_string_free(writing->blocks[i], TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Writing, clear_writing)

void adit_output_value(const AditOutput *output, guint column, double value, AditQuoter *quote,
                       GString *text)
{
    const AditAttribute *attribute = output->table->attributes[column];
    if (attribute->is_list) {
        g_autofree char *items = adit_attribute_show(attribute, value, 0);
        quote(text, items);
    } else if (attribute->labels) {
        quote(text, adit_labels_get(attribute->labels, (guint)value));
    } else if (isinf(value)) {
        g_string_append(text, value < 0 ? "-Infinity" : "Infinity");
    } else if (attribute->type == ADIT_DATE) {
        quote(text, adit_date_write(value, output->precisions[column]).text);
    } else {
        g_string_append(text, adit_number_exact(value).text);
    }
}

static void write_dense_block(const Writing *writing, gsize begin, gsize count, GString *text,
                              GError **error)
{
    const AditTable *table = writing->output.table;
    g_autofree double *cells = adit_new(double, count *(table->columns + 1), error);
    if (!cells)
        return;
    for (guint column = 0; column < table->columns; column++) {
        const double *values =
            adit_table_read(table, column, begin, count, cells + count * table->columns);
        for (gsize i = 0; i < count; i++)
            cells[i * table->columns + column] = values[i];
    }
    for (gsize i = 0; i < count; i++) {
        const AditOutputRow row = {cells + i * table->columns, NULL, table->columns,
                                   adit_table_weight(table, begin + i), begin + i};
        writing->writer->row(&writing->output, &row, text);
    }
}

/* An omitted string would read back as empty, so strings join the row's other cells. */
static void write_sparse_row(const Writing *writing, gsize row, GString *text)
{
    const AditSparseRows *sparse = writing->sparse;
    const guint32 *strings = (const guint32 *)writing->strings->data;
    const gsize end = sparse->starts[row + 1];
    gsize entry = sparse->starts[row];
    g_autofree double *values = g_new0(double, end - entry + writing->strings->len + 1);
    g_autofree guint32 *columns = g_new(guint32, end - entry + writing->strings->len + 1);
    guint count = 0;
    for (guint string = 0; entry < end || string < writing->strings->len; count++) {
        const guint32 stored = entry < end ? sparse->features[entry] : G_MAXUINT32;
        const guint32 stated = string < writing->strings->len ? strings[string] : G_MAXUINT32;
        columns[count] = MIN(stored, stated);
        string += stated <= stored;
        if (stored <= stated)
            values[count] = sparse->values[entry++];
    }
    const AditOutputRow cells = {values, columns, count,
                                 adit_table_weight(writing->output.table, row), row};
    writing->writer->row(&writing->output, &cells, text);
}

static void write_block(Writing *writing, const AditChunk *chunk)
{
    GString *text = g_string_truncate(writing->blocks[chunk->begin / writing->block_rows], 0);
    const gsize begin = writing->first_row + chunk->begin;
    const gsize count = chunk->end - chunk->begin;
    if (!writing->sparse)
        write_dense_block(writing, begin, count, text, chunk->error);
    for (gsize i = 0; writing->sparse && i < count; i++)
        write_sparse_row(writing, begin + i, text);
}

static gboolean prepare(Writing *writing, GError **error)
{
    const AditTable *table = writing->output.table;
    AditDatePrecision *precisions = writing->output.precisions =
        adit_new(AditDatePrecision, table->columns, error);
    g_autofree guint *columns = adit_new(guint, table->columns, error);
    if (!precisions || !columns)
        return FALSE;
    gsize sparse_columns = 0;
    for (guint32 column = 0; column < table->columns; column++) {
        const AditColumn *stored = adit_table_stored_column(table, column);
        const AditType type = table->attributes[column]->type;
        columns[column] = column;
        sparse_columns += stored->sparse;
        if (type == ADIT_STRING)
            g_array_append_val(writing->strings, column);
        for (gsize entry = 0; type == ADIT_DATE && entry < stored->stored; entry++)
            precisions[column] =
                MAX(precisions[column], adit_date_precision(stored->values[entry]));
    }
    gsize cells = table->columns;
    if (writing->writer->may_be_sparse && 2 * sparse_columns > table->columns) {
        const AditJob aside = adit_job_aside(writing->output.job);
        if (!(writing->sparse =
                  adit_sparse_rows_new(table, columns, table->columns, &aside, error)))
            return FALSE;
        cells = writing->sparse->starts[table->rows] / MAX(table->rows, 1);
    }
    writing->block_rows = CELLS_PER_BLOCK / (cells + 1) + 1;
    for (gsize i = 0; i < BLOCKS_PER_BATCH; i++)
        writing->blocks[i] = g_string_new(NULL);
    return TRUE;
}

static gboolean put(GOutputStream *stream, const char *text, gsize length, const AditJob *job,
                    GError **error)
{
    for (gsize done = 0; done < length; done += BYTES_PER_WRITE)
        if (!adit_job_check(job, error) ||
            !g_output_stream_write_all(stream, text + done, MIN(length - done, BYTES_PER_WRITE),
                                       NULL, NULL, error))
            return FALSE;
    return adit_job_check(job, error);
}

static gboolean write_stream(const AditTable *table, const AditWriter *writer,
                             GOutputStream *stream, const AditJob *job, GError **error)
{
    g_auto(Writing) writing = {
        {table, job}, writer, .strings = g_array_new(FALSE, FALSE, sizeof(guint32))};
    if (!prepare(&writing, error))
        return FALSE;
    writer->head(&writing.output, writing.blocks[0]);
    if (!put(stream, writing.blocks[0]->str, writing.blocks[0]->len, job, error))
        return FALSE;
    for (gsize count; writing.first_row < table->rows; writing.first_row += count) {
        count = MIN(table->rows - writing.first_row, writing.block_rows * BLOCKS_PER_BATCH);
        const AditJob batch = adit_job_part(job, (double)writing.first_row / table->rows,
                                            (double)(writing.first_row + count) / table->rows);
        if (!adit_parallel_for(&batch, count, writing.block_rows, write_block, &writing, error))
            return FALSE;
        for (gsize i = 0; i * writing.block_rows < count; i++)
            if (!put(stream, writing.blocks[i]->str, writing.blocks[i]->len, job, error))
                return FALSE;
    }
    return put(stream, writer->tail, strlen(writer->tail), job, error);
}

static const AditWriter *find_writer(const char *format)
{
    for (gsize i = 0; i < G_N_ELEMENTS(WRITERS); i++)
        if (g_str_equal(WRITERS[i]->id, format))
            return WRITERS[i];
    return NULL;
}

GBytes *adit_write_bytes(const AditTable *table, const char *format, const AditJob *job,
                         GError **error)
{
    const AditWriter *writer = find_writer(format);
    g_assert(writer);
    g_autoptr(GOutputStream) stream = g_memory_output_stream_new(NULL, 0, g_try_realloc, g_free);
    return write_stream(table, writer, stream, job, error) &&
                   g_output_stream_close(stream, NULL, error)
               ? g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(stream))
               : NULL;
}

static gboolean write_packed(const AditTable *table, const AditWriter *writer,
                             GOutputStream *stream, const AditJob *job, GError **error)
{
    g_autoptr(GZlibCompressor) zlib =
        g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, GZIP_LEVEL);
    g_autoptr(GOutputStream) packer = g_converter_output_stream_new(stream, G_CONVERTER(zlib));
    g_filter_output_stream_set_close_base_stream(G_FILTER_OUTPUT_STREAM(packer), FALSE);
    return write_stream(table, writer, packer, job, error) &&
           g_output_stream_close(packer, NULL, error);
}

typedef struct {
    AditContents contents;
    const AditTable *table;
    const AditWriter *writer;
    gboolean packed;
} TableFile;

static gboolean write_contents(const AditContents *contents, GOutputStream *stream,
                               const AditJob *job, GError **error)
{
    const TableFile *file = (const TableFile *)contents;
    return (file->packed ? write_packed : write_stream)(file->table, file->writer, stream, job,
                                                        error);
}

gboolean adit_write_file(const AditTable *table, GFile *file, const AditJob *job, GError **error)
{
    g_autofree char *shown = g_file_get_parse_name(file);
    g_autofree char *name = g_ascii_strdown(shown, -1);
    const gboolean packed = g_str_has_suffix(name, ".gz");
    if (packed)
        *strrchr(name, '.') = '\0';
    const AditWriter *writer = strchr(name, '.') ? find_writer(strrchr(name, '.') + 1) : NULL;
    if (!writer)
        return adit_fail(error, ADIT_ERROR_USAGE,
                         _("%s: The name must end in .arff, .xrff, .csv or .tsv, with or without "
                           ".gz"),
                         shown);
    const TableFile contents = {{write_contents}, table, writer, packed};
    return adit_replace_file(file, &contents.contents, job, error);
}
