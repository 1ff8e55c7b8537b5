#include "app/widgets/sheet.h"

#include "engine/base/number.h"

#include <math.h>
#include <string.h>

enum {
    SHOWN_DIGITS = 6,
    SAMPLED_ROWS = 40,
    SAMPLED_COLUMNS = 100,
    LEAST_CHARACTERS = 4,
    UNSAMPLED_CHARACTERS = 9,
    MOST_CHARACTERS = 48,
    SQUEEZED_CHARACTERS = 16,
    LONGEST_TEXT = 400,
};

/* Both in font sizes. */
static const double CHARACTER_WIDTH = 0.6;
static const double PADDING = 0.65;

char *adit_sheet_text(const AditSheet *sheet, AditSheetCell cell)
{
    const AditTable *table = sheet->table;
    if (cell.column == ADIT_SHEET_MARGIN)
        return g_strdup(
            adit_number_exact(1.0 + (sheet->data_rows ? adit_table_id(table, cell.row) : cell.row))
                .text);
    const AditAttribute *attribute = table->attributes[cell.column];
    if (cell.row == ADIT_SHEET_MARGIN)
        return g_strdup(adit_attribute_title(attribute));
    char *text = sheet->cell_text ? sheet->cell_text(table, cell.row, cell.column) : NULL;
    if (!text)
        text = adit_attribute_show(attribute, adit_table_value(table, cell.row, cell.column),
                                   SHOWN_DIGITS);
    if (strnlen(text, LONGEST_TEXT) == LONGEST_TEXT)
        *g_utf8_find_prev_char(text, text + LONGEST_TEXT) = '\0';
    return g_strdelimit(text, "\r\n\t", ' ');
}

static double characters_wanted(const AditSheet *sheet, guint column)
{
    const AditTable *table = sheet->table;
    /* The heading is bold, and may get the mark of sorting. */
    double most =
        1.05 * g_utf8_strlen(adit_attribute_title(table->attributes[column]), LONGEST_TEXT) + 1;
    const gsize samples = column < SAMPLED_COLUMNS ? MIN(table->rows, SAMPLED_ROWS) : 0;
    for (gsize i = 0; i < samples; i++) {
        g_autofree char *text =
            adit_sheet_text(sheet, (AditSheetCell){i * table->rows / samples, column});
        most = MAX(most, g_utf8_strlen(text, -1));
    }
    return CLAMP(most, samples ? LEAST_CHARACTERS : UNSAMPLED_CHARACTERS, MOST_CHARACTERS);
}

void adit_sheet_measure(AditSheet *sheet, double font_size, double width)
{
    const AditTable *table = sheet->table;
    const double character = CHARACTER_WIDTH * font_size;
    const double padding = 2 * PADDING * font_size;
    sheet->font_size = font_size;
    sheet->gutter = round(
        strlen(adit_number_exact(MAX(sheet->data_rows ? table->id_limit : table->rows, 10)).text) *
            character +
        padding);
    sheet->edges = g_renew(double, sheet->edges, table->columns + 1);
    sheet->edges[0] = 0;
    double total = sheet->gutter;
    double spare = 0; /* what long texts could give up */
    for (guint column = 0; column < table->columns; column++) {
        const double wanted = sheet->edges[column + 1] = characters_wanted(sheet, column);
        total += wanted * character + padding;
        spare += MAX(wanted - SQUEEZED_CHARACTERS, 0) * character;
    }
    const double squeeze = total > width && total - spare < width ? (total - width) / spare : 0;
    /* A rule cut short says nothing, so lists that lose much of their room take two lines. */
    const gboolean has_lists = table->columns > 0 && table->attributes[0]->is_list;
    sheet->lines = has_lists && squeeze > 0.15 ? 2 : 1;
    sheet->row_height = round((sheet->lines > 1 ? 2.9 : 1.95) * font_size);
    for (guint column = 0; column < table->columns; column++) {
        const double wanted = sheet->edges[column + 1];
        const double characters = wanted - squeeze * MAX(wanted - SQUEEZED_CHARACTERS, 0);
        sheet->edges[column + 1] = sheet->edges[column] + floor(characters * character + padding);
    }
}

void adit_sheet_resize(AditSheet *sheet, guint column, double width)
{
    const double change =
        round(MAX(width, 2 * sheet->font_size)) - (sheet->edges[column + 1] - sheet->edges[column]);
    for (guint edge = column + 1; edge <= sheet->table->columns; edge++)
        sheet->edges[edge] += change;
}

AditPoint adit_sheet_size(const AditSheet *sheet)
{
    return (AditPoint){sheet->gutter + sheet->edges[sheet->table->columns],
                       (sheet->table->rows + 1.0) * sheet->row_height};
}

AditRect adit_sheet_cell_bounds(const AditSheet *sheet, AditSheetCell cell)
{
    AditRect bounds = {0, 0, sheet->gutter, sheet->row_height};
    if (cell.column != ADIT_SHEET_MARGIN) {
        bounds.x = sheet->gutter + sheet->edges[cell.column] - sheet->scroll.x;
        bounds.width = sheet->edges[cell.column + 1] - sheet->edges[cell.column];
    }
    if (cell.row != ADIT_SHEET_MARGIN)
        bounds.y = (cell.row + 1.0) * sheet->row_height - sheet->scroll.y;
    return bounds;
}

/* The column at @x from the first one's left edge; past the last, the number of columns. */
static guint column_at(const AditSheet *sheet, double x)
{
    guint low = 0;
    for (guint high = sheet->table->columns; low < high;) {
        const guint middle = low + (high - low) / 2;
        if (sheet->edges[middle + 1] <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gboolean adit_sheet_locate(const AditSheet *sheet, AditPoint at, AditSheetCell *cell)
{
    cell->row = at.y < sheet->row_height
                    ? ADIT_SHEET_MARGIN
                    : (gssize)((at.y + sheet->scroll.y) / sheet->row_height) - 1;
    cell->column = at.x < sheet->gutter
                       ? ADIT_SHEET_MARGIN
                       : (gint)column_at(sheet, at.x - sheet->gutter + sheet->scroll.x);
    return cell->row < (gssize)sheet->table->rows && cell->column < (gint)sheet->table->columns;
}

static void fill(const AditCanvas *canvas, AditRect rect, AditPaint paint)
{
    cairo_rectangle(canvas->cr, rect.x, rect.y, rect.width, rect.height);
    adit_set_paint(canvas, paint);
    cairo_fill(canvas->cr);
}

static void draw_cell(const AditSheet *sheet, const AditCanvas *canvas, AditSheetCell cell)
{
    const AditTable *table = sheet->table;
    const AditRect bounds = adit_sheet_cell_bounds(sheet, cell);
    const gboolean number = cell.column == ADIT_SHEET_MARGIN;
    const gboolean heading = cell.row == ADIT_SHEET_MARGIN;
    const gboolean right = number || table->attributes[cell.column]->type == ADIT_NUMERIC;
    const gboolean faint = number || table->attributes[cell.column]->role == ADIT_ROLE_IGNORED ||
                           (!heading && isnan(adit_table_value(table, cell.row, cell.column)));
    const double padding = PADDING * sheet->font_size;
    g_autofree char *text = adit_sheet_text(sheet, cell);
    g_autofree char *marked = heading && cell.column == sheet->sort_column
                                  ? g_strconcat(sheet->descending ? "▾ " : "▴ ", text, NULL)
                                  : NULL;
    adit_draw_text(canvas, marked ? marked : text,
                   (AditPoint){right ? bounds.x + bounds.width - padding : bounds.x + padding,
                               adit_rect_centre(bounds).y},
                   (AditTextStyle){faint ? ADIT_MUTED : ADIT_INK, .align_x = right, .align_y = 0.5,
                                   .max_width = bounds.width - 1.2 * padding,
                                   .lines = right ? 1 : sheet->lines, .bold = heading});
}

static gboolean is_marked(const AditSheet *sheet, const AditCanvas *canvas, gssize row)
{
    return sheet->shows_selection
               ? adit_selection_has(canvas->selection, adit_table_id(sheet->table, row))
               : row == sheet->cursor.row;
}

void adit_sheet_draw(const AditSheet *sheet, const AditCanvas *canvas, AditRect bounds)
{
    const AditTable *table = sheet->table;
    const double height = sheet->row_height;
    const AditSheetCell first = {(gssize)(sheet->scroll.y / height),
                                 column_at(sheet, sheet->scroll.x)};
    const AditSheetCell end = {
        MIN((gssize)table->rows, first.row + (gssize)(bounds.height / height) + 1),
        MIN(table->columns, column_at(sheet, sheet->scroll.x + bounds.width) + 1)};
    fill(canvas, bounds, ADIT_PAPER);
    for (gssize row = first.row; row < end.row; row++) {
        const AditRect number =
            adit_sheet_cell_bounds(sheet, (AditSheetCell){row, ADIT_SHEET_MARGIN});
        for (gint column = first.column; column < end.column; column++)
            draw_cell(sheet, canvas, (AditSheetCell){row, column});
        fill(canvas, number, ADIT_PAPER);
        draw_cell(sheet, canvas, (AditSheetCell){row, ADIT_SHEET_MARGIN});
        if (is_marked(sheet, canvas, row) || row % 2)
            fill(canvas, (AditRect){0, number.y, bounds.width, height},
                 is_marked(sheet, canvas, row) ? adit_faded(adit_group_paint(0), 0.22)
                                               : adit_faded(ADIT_INK, 0.03));
    }
    if (sheet->focused && sheet->cursor.row != ADIT_SHEET_MARGIN) {
        adit_path_rounded(canvas, adit_rect_inset(adit_sheet_cell_bounds(sheet, sheet->cursor), 1),
                          3);
        adit_finish_path(canvas, (AditPaint){0}, adit_group_paint(0), 2);
    }
    fill(canvas, (AditRect){0, 0, bounds.width, height}, ADIT_PAPER);
    for (gint column = first.column; column < end.column; column++) {
        const AditRect heading =
            adit_sheet_cell_bounds(sheet, (AditSheetCell){ADIT_SHEET_MARGIN, column});
        draw_cell(sheet, canvas, (AditSheetCell){ADIT_SHEET_MARGIN, column});
        fill(canvas, (AditRect){heading.x + heading.width - 1, height / 4, 1, height / 2},
             ADIT_GRID);
    }
    fill(canvas, (AditRect){0, 0, sheet->gutter, height}, ADIT_PAPER);
    fill(canvas, (AditRect){0, height - 1, bounds.width, 1}, adit_faded(ADIT_MUTED, 0.5));
}
