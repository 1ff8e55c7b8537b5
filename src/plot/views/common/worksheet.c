#include "plot/views/common/worksheet.h"

#include <math.h>
#include <string.h>

/* In pixels at the usual font size. */
enum {
    MARGIN = 8,
    PADDING = 5,
    LEADING = 3,
    GAP = 9,
    LINE_HEIGHT = 23,
    KEY_WIDTH = 14,
    SWITCH_WIDTH = 38,
    LEAST_NAME_WIDTH = 84,
    LEAST_FIGURE_WIDTH = 72,
    WIDEST_FIGURE = 130,
    ROOMY_FIGURE_WIDTH = 104,
    ROOMY_WIDTH = 440,
};

enum {
    MOST_WRAPPED_LINES = 14,
    WHEEL_PIXELS = 400,
    /* More lines than this never fit, so they are measured only as they come into view. */
    MOST_FITTED_LINES = 40,
};

static const double ASIDE_SIZE = 0.82;
static const double GROWTHS[] = {1.5, 1.3, 1.15, 1};

typedef struct {
    guint first; /* of the sheet's cells */
    gboolean spans;
    gboolean apart;     /* by a rule, or a paragraph by a gap */
    double height;      /* 0 until it is measured */
    double name_height; /* the part of it above the figures */
    AditRect drawn;
} Line;

struct AditWorksheet {
    AditFigure figure;
    guint columns;
    AditTable *rows;
    gboolean compact;
    GArray *cells;
    GArray *lines;
    GStringChunk *texts;
    AditRect area;
    double font_size; /* the canvas's, when the sheet was laid out */
    double growth;
    gboolean stacked; /* for want of room, each name stands above its figures */
    double *widths;
    double width;
    AditPoint scroll;
    AditPoint overflow;
    gboolean held_across; /* which scroll bar a drag began on */
};

static Line *line_at(const AditWorksheet *sheet, guint index)
{
    return &g_array_index(sheet->lines, Line, index);
}

static const AditCell *cell_at(const AditWorksheet *sheet, const Line *line, guint column)
{
    return &g_array_index(sheet->cells, AditCell, line->first + column);
}

static guint cell_count(const AditWorksheet *sheet, const Line *line)
{
    return line->spans ? 1 : sheet->columns;
}

static double cell_width(const AditWorksheet *sheet, const Line *line, guint column)
{
    return line->spans || (sheet->stacked && column == 0) ? MIN(sheet->width, sheet->area.width)
                                                          : sheet->widths[column];
}

static double indent_of(const AditCanvas *canvas, const AditCell *cell)
{
    return adit_scaled(canvas, cell->is_switch ? SWITCH_WIDTH : cell->key.kind ? KEY_WIDTH : 0);
}

/* A @width of 0 has no limit. */
static AditTextStyle style_of(const AditCanvas *canvas, const AditCell *cell, guint column,
                              double width, gboolean aside)
{
    const double room = width - adit_scaled(canvas, 2 * PADDING) + 1;
    return (AditTextStyle){aside || cell->muted ? ADIT_MUTED : ADIT_INK,
                           aside ? ASIDE_SIZE : 1,
                           column > 0,
                           0,
                           width > 0 ? MAX(room - indent_of(canvas, cell), 1) : 0,
                           column > 0 ? 1 + (aside || cell->key.kind) : MOST_WRAPPED_LINES,
                           .bold = cell->bold && !aside};
}

static AditPoint measure_cell(const AditCanvas *canvas, const AditCell *cell, guint column,
                              double width)
{
    AditPoint size = {0, 0};
    for (int aside = 0; aside < 2; aside++) {
        const char *text = aside ? cell->aside : cell->text;
        if (!text)
            continue;
        const AditRect box =
            adit_measure_text(canvas, text, size, style_of(canvas, cell, column, width, aside));
        size = (AditPoint){fmax(size.x, box.width), size.y + box.height};
    }
    return (AditPoint){size.x + indent_of(canvas, cell) + adit_scaled(canvas, 2 * PADDING), size.y};
}

static double gap_above(const AditCanvas *canvas, const Line *line)
{
    return line->apart ? adit_scaled(canvas, line->spans ? GAP : LEADING) : 0;
}

static void measure_line(const AditWorksheet *sheet, const AditCanvas *canvas, Line *line)
{
    if (line->height > 0)
        return;
    for (guint i = 0; i < cell_count(sheet, line); i++) {
        const double height =
            measure_cell(canvas, cell_at(sheet, line, i), i, cell_width(sheet, line, i)).y;
        if (i == 0 && sheet->stacked && !line->spans)
            line->name_height = height > 0 ? ceil(height + adit_scaled(canvas, LEADING)) : 0;
        else
            line->height = fmax(line->height, height);
    }
    line->height = ceil(line->name_height + line->height + adit_scaled(canvas, 2 * LEADING) +
                        gap_above(canvas, line));
}

static AditRect box_of(const AditWorksheet *sheet, const Line *line, guint column)
{
    AditRect box = line->drawn;
    box.width = cell_width(sheet, line, column);
    for (guint i = sheet->stacked; i < column; i++)
        box.x += sheet->widths[i];
    if (sheet->stacked && !line->spans) {
        box.y += column > 0 ? line->name_height : 0;
        box.height = column > 0 ? box.height - line->name_height : line->name_height;
    }
    return box;
}

/* Only a cell with about as many letters as any before it can be the widest. */
static double natural_width(const AditWorksheet *sheet, const AditCanvas *canvas, guint column)
{
    double width = 0;
    double longest = 0;
    for (guint i = 0; i < sheet->lines->len; i++) {
        if (line_at(sheet, i)->spans)
            continue;
        const AditCell *cell = cell_at(sheet, line_at(sheet, i), column);
        const double length = MAX(cell->text ? g_utf8_strlen(cell->text, -1) : 0,
                                  cell->aside ? g_utf8_strlen(cell->aside, -1) : 0);
        if (length > longest * (i < MOST_FITTED_LINES ? 0.6 : 1))
            width = fmax(width, measure_cell(canvas, cell, column, 0).x);
        longest = fmax(longest, length);
    }
    return width;
}

/* Bars are compared across columns, so these are as wide as each other if the room allows. Returns
 * whether every column has the width that it wants. */
static gboolean choose_widths(AditWorksheet *sheet, const AditCanvas *canvas)
{
    const double unit = adit_scaled(canvas, 1);
    const double room = sheet->area.width;
    const double names = natural_width(sheet, canvas, 0);
    const double least_names = fmin(names, LEAST_NAME_WIDTH * unit);
    const guint count = sheet->columns - 1;
    double figures = 0;
    double widest = 0;
    for (guint i = 1; i <= count; i++) {
        figures += sheet->widths[i] = fmin(natural_width(sheet, canvas, i), WIDEST_FIGURE * unit);
        widest = fmax(widest, sheet->widths[i]);
    }
    const gboolean fits = names + figures <= room;
    sheet->stacked = !sheet->compact && least_names + figures > room &&
                     count * LEAST_FIGURE_WIDTH * unit <= room;
    const gboolean even = sheet->stacked || (fits ? names : least_names) + count * widest <= room;
    /* Columns that must scroll anyway keep their widths. */
    const double shrunk = least_names + count * LEAST_FIGURE_WIDTH * unit > room
                              ? 1
                              : fmin((room - least_names) / fmax(figures, 1), 1);
    sheet->width = 0;
    for (guint i = 1; i <= count; i++) {
        const double natural = sheet->widths[i];
        sheet->width += sheet->widths[i] =
            sheet->stacked ? room / count
            : even         ? fmax(widest, fmin((room - names) / count, ROOMY_FIGURE_WIDTH * unit))
                           : fmax(natural * shrunk, fmin(natural, LEAST_FIGURE_WIDTH * unit));
    }
    sheet->widths[0] =
        sheet->stacked
            ? 0
            : fmax(fmin(room - sheet->width, fmax(names, ROOMY_WIDTH * unit - sheet->width)),
                   least_names);
    sheet->width += sheet->widths[0];
    return fits;
}

static double line_height(const AditCanvas *canvas, const Line *line)
{
    return line->height > 0 ? line->height : adit_scaled(canvas, LINE_HEIGHT);
}

static double total_height(const AditWorksheet *sheet, const AditCanvas *canvas)
{
    double height = 0;
    for (guint i = 0; i < sheet->lines->len; i++)
        height += line_height(canvas, line_at(sheet, i));
    return height;
}

/* Takes the largest text at which everything is in view. */
static void lay_out(AditWorksheet *sheet, const AditCanvas *canvas)
{
    const gboolean few = sheet->lines->len <= MOST_FITTED_LINES;
    sheet->font_size = canvas->theme.font_size;
    for (gsize attempt = 0; attempt < G_N_ELEMENTS(GROWTHS); attempt++) {
        AditCanvas grown = *canvas;
        grown.theme.font_size *= sheet->growth = GROWTHS[attempt];
        if (sheet->growth > 1 &&
            (sheet->compact || !few || sheet->area.width < adit_scaled(&grown, ROOMY_WIDTH)))
            continue;
        const gboolean fits = choose_widths(sheet, &grown);
        for (guint i = 0; i < sheet->lines->len; i++) {
            line_at(sheet, i)->height = line_at(sheet, i)->name_height = 0;
            if (few)
                measure_line(sheet, &grown, line_at(sheet, i));
        }
        if (fits && total_height(sheet, &grown) <= sheet->area.height)
            return;
    }
}

static void draw_switch(const AditCanvas *canvas, AditPoint left, gboolean on)
{
    const double radius = adit_scaled(canvas, 8);
    const AditRect track = {left.x, left.y - radius, adit_scaled(canvas, SWITCH_WIDTH - 8),
                            2 * radius};
    adit_path_rounded(canvas, track, radius);
    adit_finish_path(canvas, on ? adit_paint(ADIT_PAINT_SHADE, 0.7) : adit_faded(ADIT_MUTED, 0.5),
                     (AditPaint){0}, 0);
    adit_path_shape(canvas, ADIT_SHAPE_CIRCLE,
                    (AditPoint){left.x + (on ? track.width - radius : radius), left.y},
                    0.75 * radius);
    adit_finish_path(canvas, ADIT_PAPER, (AditPaint){0}, 0);
}

static void draw_cell(const AditCanvas *canvas, const AditCell *cell, guint column, AditRect box)
{
    const double unit = adit_scaled(canvas, 1);
    if (cell->bar.kind && cell->share > 0) {
        AditRect bar = adit_rect_inset(box, 1.5 * unit);
        bar.height = cell->aside ? bar.height : fmin(bar.height, (LINE_HEIGHT - 3) * unit);
        bar.x += column > 0 ? bar.width * (1 - MIN(cell->share, 1)) : 0;
        bar.width *= MIN(cell->share, 1);
        adit_path_rounded(canvas, bar, 3 * unit);
        adit_finish_path(canvas, adit_faded(cell->bar, 0.26), (AditPaint){0}, 0);
    }
    if (!cell->text)
        return;
    const double indent = indent_of(canvas, cell);
    AditPoint at = {box.x + (column > 0 ? box.width - PADDING * unit : PADDING * unit + indent),
                    box.y + LEADING * unit};
    const AditRect text =
        adit_draw_text(canvas, cell->text, at, style_of(canvas, cell, column, box.width, FALSE));
    const AditPoint before = {text.x - indent, text.y + 0.68 * canvas->theme.font_size};
    if (cell->is_switch) {
        draw_switch(canvas, before, cell->on);
    } else if (cell->key.kind) {
        adit_path_shape(canvas, adit_group_shape((double)cell->key.value),
                        (AditPoint){before.x + 5 * unit, before.y}, 4 * unit);
        adit_finish_path(canvas, cell->key, (AditPaint){0}, 0);
    }
    at.y += text.height;
    if (cell->aside)
        adit_draw_text(canvas, cell->aside, at, style_of(canvas, cell, column, box.width, TRUE));
}

static void draw_line(const AditWorksheet *sheet, const AditCanvas *canvas, Line *line,
                      AditPoint at)
{
    const double gap = gap_above(canvas, line);
    at.x += line->spans ? sheet->scroll.x : 0;
    line->drawn =
        (AditRect){at.x, at.y + gap, line->spans ? cell_width(sheet, line, 0) : sheet->width,
                   line->height - gap};
    if (line->apart && !line->spans) {
        cairo_rectangle(canvas->cr, at.x, floor(at.y + gap / 2), sheet->width, 1);
        adit_finish_path(canvas, adit_faded(ADIT_MUTED, 0.35), (AditPaint){0}, 0);
    }
    for (guint i = 0; i < cell_count(sheet, line); i++) {
        const AditRect box = box_of(sheet, line, i);
        if (adit_rects_overlap(box, sheet->area))
            draw_cell(canvas, cell_at(sheet, line, i), i, box);
    }
}

/* Along the right edge, or with @across the bottom one. */
static void draw_scroll_bar(const AditWorksheet *sheet, const AditCanvas *canvas, gboolean across)
{
    const AditRect area = sheet->area;
    const double overflow = across ? sheet->overflow.x : sheet->overflow.y;
    const double side = across ? area.width : area.height;
    if (overflow <= 0)
        return;
    const double length = MAX(side * side / (side + overflow), 24);
    const double start = (side - length) * (across ? sheet->scroll.x : sheet->scroll.y) / overflow;
    adit_path_rounded(canvas,
                      across ? (AditRect){area.x + start, area.y + area.height + 2, length, 4}
                             : (AditRect){area.x + area.width + 2, area.y + start, 4, length},
                      2);
    adit_finish_path(canvas, adit_faded(ADIT_MUTED, 0.6), (AditPaint){0}, 0);
}

static void draw(AditFigure *figure, const AditCanvas *usual, AditRect bounds)
{
    AditWorksheet *sheet = (AditWorksheet *)figure;
    const AditRect area = adit_rect_inset(bounds, adit_scaled(usual, MARGIN));
    const gboolean same = area.width == sheet->area.width && area.height == sheet->area.height &&
                          usual->theme.font_size == sheet->font_size;
    sheet->area = area;
    if (!same)
        lay_out(sheet, usual);
    AditCanvas canvas = *usual;
    canvas.theme.font_size *= sheet->growth;
    const AditPoint spare = {area.width - sheet->width, area.height - total_height(sheet, &canvas)};
    sheet->overflow = (AditPoint){floor(MAX(-spare.x, 0)), floor(MAX(-spare.y, 0))};
    sheet->scroll = (AditPoint){CLAMP(sheet->scroll.x, 0, sheet->overflow.x),
                                CLAMP(sheet->scroll.y, 0, sheet->overflow.y)};
    draw_scroll_bar(sheet, &canvas, FALSE);
    draw_scroll_bar(sheet, &canvas, TRUE);
    cairo_rectangle(canvas.cr, floor(area.x), floor(area.y), ceil(area.width),
                    ceil(area.height) + 1);
    cairo_clip(canvas.cr);
    const gboolean centred = !sheet->compact && area.width >= adit_scaled(usual, ROOMY_WIDTH);
    AditPoint at = {area.x + (centred ? MAX(spare.x, 0) / 2 : 0) - sheet->scroll.x,
                    area.y + (centred ? MAX(spare.y, 0) / 3 : 0) - sheet->scroll.y};
    for (guint i = 0; i < sheet->lines->len; i++) {
        Line *line = line_at(sheet, i);
        line->drawn = (AditRect){0};
        if (at.y + line_height(&canvas, line) > area.y && at.y < area.y + area.height) {
            measure_line(sheet, &canvas, line);
            draw_line(sheet, &canvas, line, at);
        }
        at.y += line_height(&canvas, line);
    }
}

static AditSelection *rows_of(const AditWorksheet *sheet, const AditCell *cell)
{
    AditSelection *rows = adit_selection_new(sheet->rows->id_limit);
    for (gsize row = 0; row < sheet->rows->rows; row++) {
        guint met = 0;
        for (guint i = 0; i < cell->range_count; i++) {
            const double value = adit_table_value(sheet->rows, row, cell->ranges[i].column);
            met += value >= cell->ranges[i].low && value <= cell->ranges[i].high;
        }
        if (met == cell->range_count)
            adit_selection_add(rows, adit_table_id(sheet->rows, row));
    }
    return rows;
}

static gboolean hit_cell(const AditWorksheet *sheet, const Line *line, AditPointer pointer,
                         AditHit *hit)
{
    guint column = cell_count(sheet, line) - 1;
    while (column > 0 && !adit_rect_contains(box_of(sheet, line, column), pointer.at))
        column--;
    const AditCell *cell = cell_at(sheet, line, column);
    if (!cell->details)
        return FALSE;
    hit->text = g_strdup(cell->details);
    hit->outline = box_of(sheet, line, column);
    hit->scheme_change = g_strdup(cell->scheme_change);
    if (pointer.gesture == ADIT_CLICK && cell->range_count > 0 && sheet->rows)
        hit->rows = rows_of(sheet, cell);
    return TRUE;
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    AditWorksheet *sheet = (AditWorksheet *)figure;
    const AditRect area = sheet->area;
    const gboolean held = pointer.gesture == ADIT_DRAG || pointer.gesture == ADIT_DROP;
    if (!held)
        sheet->held_across = sheet->overflow.x > 0 && pointer.at.y > area.y + area.height;
    if (held || sheet->held_across ||
        (sheet->overflow.y > 0 && pointer.at.x > area.x + area.width)) {
        if (pointer.gesture != ADIT_HOVER && sheet->held_across)
            sheet->scroll.x = sheet->overflow.x * (pointer.at.x - area.x) / area.width;
        else if (pointer.gesture != ADIT_HOVER)
            sheet->scroll.y = sheet->overflow.y * (pointer.at.y - area.y) / area.height;
        return hit->draggable = TRUE;
    }
    for (guint i = 0; adit_rect_contains(area, pointer.at) && i < sheet->lines->len; i++)
        if (line_at(sheet, i)->drawn.width > 0 &&
            adit_rect_contains(line_at(sheet, i)->drawn, pointer.at))
            return hit_cell(sheet, line_at(sheet, i), pointer, hit);
    return FALSE;
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    AditWorksheet *sheet = (AditWorksheet *)figure;
    const double turn = WHEEL_PIXELS * log(move.reset ? 1 : move.zoom);
    const gboolean tall = sheet->overflow.y > 0;
    sheet->scroll = move.reset ? (AditPoint){0, 0}
                               : (AditPoint){sheet->scroll.x - move.shift.x - (tall ? 0 : turn),
                                             sheet->scroll.y - move.shift.y - (tall ? turn : 0)};
    return tall || sheet->overflow.x > 0;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    ((AditWorksheet *)figure)->scroll = ((const AditWorksheet *)former)->scroll;
}

static void clear(AditFigure *figure)
{
    AditWorksheet *sheet = (AditWorksheet *)figure;
    g_clear_pointer(&sheet->rows, adit_table_unref);
    g_array_unref(sheet->cells);
    g_array_unref(sheet->lines);
    g_string_chunk_free(sheet->texts);
    g_free(sheet->widths);
}

AditWorksheet *adit_worksheet_new(guint columns, const AditTable *rows, char *description)
{
    static const AditFigureClass class = {sizeof(AditWorksheet), clear,           draw, hit_test,
                                          .move = move_view,     .follow = follow};
    AditWorksheet *sheet = (AditWorksheet *)adit_figure_new(&class, description);
    sheet->columns = columns;
    sheet->rows = rows ? adit_table_ref(rows) : NULL;
    sheet->cells = g_array_new(FALSE, FALSE, sizeof(AditCell));
    sheet->lines = g_array_new(FALSE, FALSE, sizeof(Line));
    sheet->texts = g_string_chunk_new(1024);
    sheet->widths = g_new0(double, columns);
    return sheet;
}

void adit_worksheet_set_compact(AditWorksheet *sheet)
{
    sheet->compact = TRUE;
}

static void add_cells(AditWorksheet *sheet, const AditCell *cells, gboolean spans, gboolean apart)
{
    const Line line = {sheet->cells->len, spans, apart};
    g_array_append_val(sheet->lines, line);
    for (guint i = 0; i < cell_count(sheet, &line); i++) {
        AditCell cell = cells[i];
        const char **texts[] = {&cell.text, &cell.aside, &cell.details, &cell.scheme_change};
        for (gsize j = 0; j < G_N_ELEMENTS(texts); j++)
            if (*texts[j])
                *texts[j] = g_string_chunk_insert(sheet->texts, *texts[j]);
        g_array_append_val(sheet->cells, cell);
    }
}

void adit_worksheet_add_line(AditWorksheet *sheet, const AditCell *cells, gboolean ruled)
{
    add_cells(sheet, cells, FALSE, ruled);
}

void adit_worksheet_add_paragraph(AditWorksheet *sheet, AditCell cell, gboolean spaced)
{
    add_cells(sheet, &cell, TRUE, spaced);
}

AditPoint adit_worksheet_overflow(const AditFigure *figure)
{
    return figure->class->draw == draw ? ((const AditWorksheet *)figure)->overflow
                                       : (AditPoint){0, 0};
}
