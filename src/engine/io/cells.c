#include "engine/io/cells.h"

#include "engine/io/decimals.h"
#include "engine/io/lines.h"
#include "engine/io/spelling.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_CELLS = 1 << 14,
    LEAST_BLOCK_ROWS = 8,
    MEMO_BITS = 8,
};

/* Regular lines that have been cut into cells. */
typedef struct {
    AditRow *row;
    const char *text;
    const guint32 *ends; /* from -1 on */
    gsize rows;
    guint width;
} Block;

static gboolean takes_numbers(const AditDelimited *file, guint column)
{
    return !file->loader.columns[column].is_text &&
           file->layout.columns[column].type == ADIT_NUMERIC;
}

static void put_cell(AditDelimited *file, AditRow *row, guint column)
{
    const AditLoadedColumn *target = &file->loader.columns[column];
    if (target->is_kept)
        return;
    const char *text = adit_scanner_text(&row->scanner);
    double value;
    if (adit_spells_missing(text))
        adit_row_put(row, column, NAN);
    else if (target->is_text)
        adit_row_put_text(row, column, adit_unguarded(text));
    else if (adit_spells_plainly(text, file->layout.columns[column].type, file->layout.point,
                                 &value))
        adit_row_put(row, column, value);
    else if (!file->misfits[column])
        file->misfits[column] = TRUE;
}

static gboolean pad_row(AditDelimited *file, AditRow *row, guint count)
{
    const AditInput *input = file->loader.input;
    if (!file->is_grid && row->scanner.start == input->end)
        return adit_row_fail_short(row, count, file->loader.width);
    for (guint column = count; column < file->loader.width; column++)
        if (!file->loader.columns[column].is_kept)
            adit_row_put(row, column, NAN);
    /* Unnamed columns at the end are only a spreadsheet's margin. */
    if (file->is_grid || (count >= file->layout.named && file->layout.named > 0))
        return TRUE;
    const gsize offset = row->scanner.start - input->begin;
    file->short_rows++;
    for (gsize first = file->first_short;
         offset < first && !atomic_compare_exchange_weak(&file->first_short, &first, offset);) {
    }
    return TRUE;
}

gboolean adit_delimited_row(AditRow *row)
{
    AditDelimited *file = (AditDelimited *)row->loader;
    AditScanner *scanner = &row->scanner;
    const AditLoadedColumn *columns = file->loader.columns;
    const guint width = file->loader.width;
    const char point = file->layout.point;
    const gboolean scans_numbers = scanner->syntax->kinds[(guchar)point] == ADIT_BYTE_PLAIN;
    gboolean filled = FALSE;
    for (guint column = 0;; column++) {
        double value;
        if (column < width && scans_numbers && takes_numbers(file, column) &&
            adit_scan_number(scanner, point, &value)) {
            if (!columns[column].is_kept)
                columns[column].values->values[row->index] = value;
            filled = TRUE;
            continue;
        }
        const AditToken token = adit_scan(scanner);
        if (token == ADIT_TOKEN_END)
            return filled && (column >= width || pad_row(file, row, column));
        if (token == ADIT_TOKEN_BAD_QUOTE)
            return adit_row_fail(row, "%s", adit_scanner_quote_fault(scanner));
        filled |= scanner->length > 0;
        if (column < width)
            put_cell(file, row, column);
        else if (scanner->length > 0)
            return adit_row_fail_long(row, width);
    }
}

ADIT_INLINE AditCellBytes cell_at(const Block *block, gsize row, guint column)
{
    const guint32 *end = block->ends + row * block->width + column;
    const guint32 begin = end[-1] + 1;
    AditCellBytes cell = {block->text + begin, *end - begin};
    if (column + 1 == block->width && cell.length > 0)
        cell.length -= cell.text[cell.length - 1] == '\r';
    return cell;
}

static void scan_cell(AditRow *reader, AditCellBytes cell, gsize row, guint column)
{
    reader->scanner.at = cell.text;
    reader->scanner.owes_cell = TRUE;
    adit_scan(&reader->scanner);
    reader->index += row;
    put_cell((AditDelimited *)reader->loader, reader, column);
    reader->index -= row;
}

ADIT_VECTORISED static void read_numbers(Block block, guint column, char point, double *values)
{
    for (gsize row = 0; row < block.rows; row++) {
        AditCellBytes cell = cell_at(&block, row, column);
        if (*cell.text == '"')
            cell = (AditCellBytes){cell.text + 1, cell.length - 2};
        if (adit_cell_number(cell, point, &values[row]))
            continue;
        const char *end = cell.text + cell.length;
        if (cell.length == 0)
            values[row] = NAN;
        else if (adit_number_read(cell.text, end + 7, point, &values[row]) != end ||
                 !(fabs(values[row]) < 0x1p53))
            scan_cell(block.row, cell_at(&block, row, column), row, column);
    }
}

ADIT_INLINE guint64 first_word(AditCellBytes cell)
{
    return adit_first_bytes(adit_load_word(cell.text), MIN(cell.length, 8));
}

/* A cell that repeats an earlier one takes its value. */
static void read_texts(const Block *block, guint column, double *values)
{
    guint16 memo[1 << MEMO_BITS] = {0};
    for (gsize row = 0; row < block->rows; row++) {
        const AditCellBytes cell = cell_at(block, row, column);
        const guint64 word = first_word(cell);
        guint16 *twin_row = &memo[(word + cell.length) * 0x9e3779b97f4a7c15 >> (64 - MEMO_BITS)];
        const AditCellBytes twin = cell_at(block, *twin_row, column);
        if (row > 0 && twin.length == cell.length && first_word(twin) == word &&
            (cell.length <= 8 || memcmp(twin.text, cell.text, cell.length) == 0)) {
            values[row] = values[*twin_row];
        } else {
            scan_cell(block->row, cell, row, column);
            *twin_row = row;
        }
    }
}

gsize adit_delimited_rows(AditRow *row)
{
    const AditDelimited *file = (const AditDelimited *)row->loader;
    AditScanner *scanner = &row->scanner;
    const guint width = file->loader.width;
    const gsize enough = MAX(BLOCK_CELLS, LEAST_BLOCK_ROWS * width);
    if (!adit_buffer_reserve(&row->scratch, (1 + enough + width + 80) * sizeof(guint32),
                             row->error))
        return 0;
    guint32 *ends = (guint32 *)row->scratch.data + 1;
    ends[-1] = G_MAXUINT32; /* so that the first cell starts at 0 */
    Block block = {row, scanner->at, ends, .width = width};
    block.rows =
        adit_cut_regular_lines(scanner->at, scanner->end, scanner->syntax, width, ends, enough);
    for (guint column = 0; block.rows > 0 && column < width; column++) {
        const AditLoadedColumn *target = &file->loader.columns[column];
        double *values = target->values->values + row->index;
        if (target->is_kept || (file->misfits[column] && !target->is_text))
            continue;
        if (takes_numbers(file, column))
            read_numbers(block, column, file->layout.point, values);
        else
            read_texts(&block, column, values);
    }
    if (block.rows > 0)
        scanner->at = block.text + ends[block.rows * width - 1] + 1;
    scanner->owes_cell = FALSE;
    return block.rows;
}
