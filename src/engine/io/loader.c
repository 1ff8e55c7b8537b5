#include "engine/io/loader.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/io/lines.h"
#include "engine/math/simd.h"
#include "engine/table/builder.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

enum {
    PIECE_BYTES = 1 << 20,
    BYTES_PER_COLUMN = 400,
    BYTES_PER_TEXT = 80, /* beside its characters */
    POLL_EVERY = 1 << 14,
};

typedef struct {
    guint32 row; /* within its piece */
    guint32 column;
    double value;
} Entry;

/* Whole lines, which one worker reads. */
typedef struct {
    const char *begin;
    const char *end;
    gsize first_row;
    gsize room; /* comments and blank rows make it more than `rows` */
    gsize rows;
    AditBuffer entries;
} Piece;

typedef struct {
    AditLoader *loader;
    const AditJob *job;
    Piece *pieces;
    gsize count;
    atomic_size_t bytes; /* of memory, so far */
} Load;

ADIT_VECTORISED static guint count_line_starts(const char *text, gsize length)
{
    guint count = 0;
    for (gsize block = 1; block < length; block += 192) {
        guint8 starts = 0;
        for (gsize i = block; i < MIN(block + 192, length); i++)
            starts += ((text[i - 1] == '\n') | (text[i - 1] == '\r')) & (text[i] != '\n') &
                      (text[i] != '\r');
        count += starts;
    }
    return count;
}

gsize adit_count_lines(const char *begin, const char *end)
{
    return begin < end ? count_line_starts(begin, end - begin) + (*begin != '\n' && *begin != '\r')
                       : 0;
}

/* Counts the piece's rows. If a quoted cell runs past its end, the piece grows. */
static void measure(const AditLoader *loader, Piece *piece)
{
    const AditSyntax *syntax = &loader->syntax;
    piece->end = MAX(piece->begin, piece->end);
    if (syntax->backslashes || syntax->kinds['"'] != ADIT_BYTE_QUOTE ||
        !memchr(piece->begin, '"', piece->end - piece->begin)) {
        piece->room = adit_count_lines(piece->begin, piece->end);
        return;
    }
    if (syntax->separator &&
        adit_count_regular_lines(piece->begin, piece->end, syntax->separator, &piece->room))
        return;
    g_auto(AditScanner) scanner = adit_scanner(syntax, piece->begin, loader->end);
    for (piece->room = 0; scanner.at < piece->end; piece->room++)
        while (adit_scan(&scanner) == ADIT_TOKEN_CELL) {
        }
    piece->end = scanner.at;
}

static void measure_piece(Load *load, const AditChunk *chunk)
{
    Piece *piece = &load->pieces[chunk->begin];
    measure(load->loader, piece);
    adit_input_release(load->loader->input, piece->begin, piece->end);
}

/* Cuts the text at line ends, on the bet that none lies within quotes, and mends the lost bets. */
static gboolean cut_pieces(Load *load, GError **error)
{
    const AditLoader *loader = load->loader;
    load->pieces = adit_new(Piece, (loader->end - loader->begin) / PIECE_BYTES + 1, error);
    if (!load->pieces)
        return FALSE;
    for (const char *at = loader->begin; at < loader->end; load->count++) {
        const char *end = adit_next_line(at + MIN(PIECE_BYTES, loader->end - at), loader->end);
        load->pieces[load->count] = (Piece){at, end};
        at = end;
    }
    const AditJob part = adit_job_part(load->job, 0, 0.1);
    if (!adit_parallel_for(&part, load->count, 1, measure_piece, load, error))
        return FALSE;
    for (gsize i = 1; i < load->count; i++) {
        Piece *piece = &load->pieces[i];
        if (piece->begin != piece[-1].end) {
            if (!adit_job_check(load->job, error))
                return FALSE;
            piece->begin = piece[-1].end;
            measure(loader, piece);
        }
        piece->first_row = piece[-1].first_row + piece[-1].room;
    }
    return TRUE;
}

static gboolean allocate(Load *load, gsize room, GError **error)
{
    AditLoader *loader = load->loader;
    if (room > ADIT_MAX_ROWS)
        return adit_fail(error, ADIT_ERROR_LIMIT, _("A table holds at most %zu rows"),
                         ADIT_MAX_ROWS);
    gsize dense = 0;
    for (guint i = 0; i < loader->width; i++)
        dense += !loader->sparse || loader->columns[i].is_text;
    load->bytes = room * dense * sizeof(double);
    if (!adit_job_afford(load->job, load->bytes, error))
        return FALSE;
    for (guint i = 0; i < loader->width; i++) {
        AditLoadedColumn *column = &loader->columns[i];
        if (column->is_kept)
            continue;
        g_clear_pointer(&column->values, adit_column_unref);
        if (column->is_text)
            column->worker_labels = g_new0(AditLabels *, load->job->threads);
        if (!loader->sparse && !(column->values = adit_column_new(room, error)))
            return FALSE;
    }
    return !loader->weighted || (loader->weights = adit_new(double, room, error));
}

static void read_piece(Load *load, const AditChunk *chunk)
{
    AditLoader *loader = load->loader;
    Piece *piece = &load->pieces[chunk->begin];
    AditRow row = {loader,
                   adit_scanner(&loader->syntax, piece->begin, piece->end),
                   piece->first_row,
                   chunk->worker,
                   loader->sparse ? &piece->entries : NULL,
                   .error = chunk->error};
    while (row.scanner.at < piece->end && !*chunk->error) {
        const gsize rows = loader->read_rows ? loader->read_rows(&row) : 0;
        row.index += rows > 0 || *chunk->error ? rows : loader->read_row(&row) != FALSE;
    }
    /* Texts cannot fail one by one, and each is held twice while the workers' lists are merged. */
    load->bytes += 2 * (row.text_bytes + piece->entries.length);
    if (!*chunk->error && !adit_job_afford(load->job, load->bytes, chunk->error))
        adit_input_locate(loader->input, NULL, chunk->error);
    adit_buffer_clear(&row.scratch);
    piece->rows = row.index - piece->first_row;
    adit_scanner_clear(&row.scanner);
    adit_input_release(loader->input, piece->begin, piece->end);
}

void adit_row_put_sparse(AditRow *row, guint column, double value)
{
    const Entry entry = {row->index, column, value};
    if (value != 0 || column >= row->loader->width)
        adit_buffer_append(row->entries, (const char *)&entry, sizeof entry, row->error);
}

/* Until the column is finished, a text is 1 + its worker + the workers × its number there. */
void adit_row_put_text(AditRow *row, guint column, const char *text)
{
    AditLabels **labels = &row->loader->columns[column].worker_labels[row->worker];
    if (!*labels)
        *labels = adit_labels_new();
    const guint known = adit_labels_count(*labels);
    const double number = adit_labels_add(*labels, text);
    if (number == known)
        row->text_bytes += BYTES_PER_TEXT + strlen(text);
    adit_row_put(row, column, 1 + row->worker + number * row->loader->input->job.threads);
}

gboolean adit_row_fail_short(AditRow *row, guint count, guint width)
{
    if (row->scanner.start == row->loader->input->end)
        return adit_row_fail(row, _("The line has %u of %u values; the file looks cut off"), count,
                             width);
    return adit_row_fail(row, _("The line has %u of %u values"), count, width);
}

gboolean adit_row_fail_long(AditRow *row, guint width)
{
    return adit_row_fail(row,
                         _("The line has more than %u values: “%s” is left over. A value that "
                           "holds the separator, such as a decimal comma, needs quotes"),
                         width, adit_excerpt(adit_scanner_text(&row->scanner)).text);
}

static void close_gaps(const Load *load, double *values)
{
    gsize row = 0;
    for (const Piece *piece = load->pieces; piece < load->pieces + load->count; piece++) {
        if (row < piece->first_row)
            memmove(values + row, values + piece->first_row, piece->rows * sizeof *values);
        row += piece->rows;
    }
}

static const Entry *entries_of(const Piece *piece, gsize *count)
{
    *count = piece->entries.length / sizeof(Entry);
    return (const Entry *)piece->entries.data;
}

static gboolean make_sparse_columns(const Load *load, GError **error)
{
    AditLoader *loader = load->loader;
    guint width = loader->width;
    for (gsize i = 0, count; i < load->count; i++)
        for (const Entry *entry = entries_of(&load->pieces[i], &count); count-- > 0; entry++)
            width = MAX(width, entry->column + 1);
    g_autofree guint32 *counts = adit_new(guint32, width, error);
    if (!counts || !adit_loader_set_width(loader, width, error))
        return FALSE;
    for (gsize i = 0, count; i < load->count; i++)
        for (const Entry *entry = entries_of(&load->pieces[i], &count); count-- > 0; entry++)
            counts[entry->column] += entry->value != 0;
    for (guint i = 0; i < width; i++) {
        AditLoadedColumn *column = &loader->columns[i];
        column->values = column->is_text ? adit_column_new(loader->rows, error)
                                         : adit_column_new_sparse(loader->rows, counts[i], error);
        if (!column->values || (i % POLL_EVERY == 0 && !adit_job_check(load->job, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean scatter_entries(const Load *load, GError **error)
{
    const AditLoader *loader = load->loader;
    g_autofree guint32 *filled = adit_new(guint32, loader->width, error);
    gsize first_row = 0;
    for (Piece *piece = load->pieces; piece < load->pieces + load->count; piece++) {
        if (!filled || !adit_job_check(load->job, error))
            return FALSE;
        gsize count;
        for (const Entry *entry = entries_of(piece, &count); count-- > 0; entry++) {
            AditColumn *column = loader->columns[entry->column].values;
            const gsize row = entry->row - piece->first_row + first_row;
            if (!column->sparse) {
                column->values[row] = entry->value;
            } else if (entry->value != 0) {
                column->rows[filled[entry->column]] = row;
                column->values[filled[entry->column]++] = entry->value;
            }
        }
        first_row += piece->rows;
        adit_buffer_clear(&piece->entries);
    }
    return TRUE;
}

/* Numbers the workers' texts in the order of the rows, whoever read them. */
static void merge_labels(const Load *load, AditLoadedColumn *column, GError **error)
{
    const gsize workers = MAX(load->job->threads, 1);
    gsize most = 0;
    for (gsize worker = 0; worker < workers; worker++)
        most = MAX(most, adit_labels_count(column->worker_labels[worker]));
    g_autofree guint32 *merged = adit_new(guint32, most * workers + 1, error);
    double *values = column->values->values;
    column->labels = adit_labels_new();
    for (gsize row = 0; merged && row < load->loader->rows; row++) {
        if (row % POLL_EVERY == 0 && !adit_job_check(load->job, error))
            return;
        if (isnan(values[row]))
            continue;
        const gsize code = (gsize)values[row];
        if (!merged[code]) {
            const char *text = code ? adit_labels_get(column->worker_labels[(code - 1) % workers],
                                                      (code - 1) / workers)
                                    : "";
            merged[code] = adit_labels_add(column->labels, text) + 1;
        }
        values[row] = merged[code] - 1;
    }
}

static void drop_worker_labels(AditLoadedColumn *column, guint workers)
{
    for (guint worker = 0; column->worker_labels && worker < workers; worker++)
        g_clear_pointer(&column->worker_labels[worker], adit_labels_unref);
    g_clear_pointer(&column->worker_labels, g_free);
}

static void finish_columns(Load *load, const AditChunk *chunk)
{
    const AditLoader *loader = load->loader;
    for (gsize i = chunk->begin; i < chunk->end && !*chunk->error; i++) {
        AditLoadedColumn *column = &loader->columns[i];
        if (column->is_kept)
            continue;
        if (!loader->sparse) {
            close_gaps(load, column->values->values);
            column->values->length = column->values->stored = loader->rows;
        }
        if (column->is_text)
            merge_labels(load, column, chunk->error);
        else
            adit_column_seal(column->values);
        drop_worker_labels(column, load->job->threads);
    }
}

static gboolean load_pieces(Load *load, GError **error)
{
    AditLoader *loader = load->loader;
    const Piece *last = &load->pieces[MAX(load->count, 1) - 1];
    if (!allocate(load, last->first_row + last->room, error))
        return adit_input_locate(loader->input, NULL, error);
    const AditJob reading = adit_job_part(load->job, 0.1, 0.9);
    if (!adit_parallel_for(&reading, load->count, 1, read_piece, load, error))
        return FALSE;
    loader->rows = 0;
    for (gsize i = 0; i < load->count; i++)
        loader->rows += load->pieces[i].rows;
    if (loader->weights)
        close_gaps(load, loader->weights);
    if (loader->sparse && !(make_sparse_columns(load, error) && scatter_entries(load, error)))
        return adit_input_locate(loader->input, NULL, error);
    const AditJob finishing = adit_job_part(load->job, 0.9, 1);
    return adit_parallel_for(&finishing, loader->width,
                             adit_chunk_size(loader->sparse ? 100 : loader->rows, 1),
                             finish_columns, load, error);
}

gboolean adit_load(AditLoader *loader, const AditJob *job, GError **error)
{
    Load load = {loader, job};
    const gboolean done = cut_pieces(&load, error) && load_pieces(&load, error);
    for (gsize i = 0; i < load.count; i++)
        adit_buffer_clear(&load.pieces[i].entries);
    g_free(load.pieces);
    return done;
}

gboolean adit_fail_too_wide(GError **error)
{
    return adit_fail(error, ADIT_ERROR_LIMIT, _("A file may have at most %s columns"),
                     adit_count_shown(ADIT_MAX_COLUMNS).text);
}

gboolean adit_loader_set_width(AditLoader *loader, gsize width, GError **error)
{
    if (width > ADIT_MAX_COLUMNS)
        return adit_fail_too_wide(error);
    if (!adit_job_afford(&loader->input->job, (double)width * BYTES_PER_COLUMN, error) ||
        !adit_resize(loader->columns, width, error))
        return FALSE;
    while (loader->width < width)
        loader->columns[loader->width++] = (AditLoadedColumn){0};
    return TRUE;
}

void adit_loader_clear(AditLoader *loader)
{
    for (guint i = 0; i < loader->width; i++) {
        drop_worker_labels(&loader->columns[i], loader->input->job.threads);
        g_clear_pointer(&loader->columns[i].values, adit_column_unref);
        g_clear_pointer(&loader->columns[i].labels, adit_labels_unref);
    }
    g_free(loader->columns);
    g_free(loader->weights);
}

static void drop_attribute(AditAttribute *attribute)
{
    if (attribute)
        adit_attribute_unref(attribute);
}

GPtrArray *adit_attributes_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)drop_attribute);
}

AditTable *adit_loader_finish(AditLoader *loader, const char *name, GPtrArray *attributes,
                              GError **error)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(name, loader->rows);
    for (guint i = 0; i < attributes->len; i++) {
        AditAttribute *attribute = attributes->pdata[i];
        AditLoadedColumn *column = &loader->columns[i];
        if (i % POLL_EVERY == 0 && !adit_job_check(&loader->input->job, error))
            return NULL;
        if (!attribute)
            continue;
        if (column->labels && attribute->labels) {
            adit_labels_unref(attribute->labels);
            attribute->labels = g_steal_pointer(&column->labels);
        }
        adit_table_builder_add(builder, adit_attribute_ref(attribute),
                               g_steal_pointer(&column->values));
    }
    g_autoptr(AditTable) table = adit_table_builder_finish(builder);
    for (gsize row = 0; loader->weights && row < loader->rows; row++)
        if (loader->weights[row] != 1)
            return adit_table_with_weights(table, loader->weights, error);
    return g_steal_pointer(&table);
}
