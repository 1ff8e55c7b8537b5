#include "plot/views/map/occupants.h"

enum {
    MOST_LINES = 24,
};

/* Sizes of text, and the cell widths in pixels at the usual font size that they need. */
static const double SMALLEST_SIZE = 0.68;
static const double WIDTH_FOR_FULL_SIZE = 112;
static const double WIDTH_FOR_NAMES = 40;
static const double WIDTH_FOR_COUNTS = 19;
static const double LEADING = 1.1;

typedef struct {
    AditLayer layer;
    AditMapSheet *sheet;
    const AditPaint *paints;
} Names;

typedef struct {
    char *text;
    gboolean selected;
} Line;

static int by_falling_length(const void *left, const void *right)
{
    const char *a = ((const Line *)left)->text;
    const char *b = ((const Line *)right)->text;
    const glong longer = g_utf8_strlen(b, 100) - g_utf8_strlen(a, 100);
    return longer ? (int)longer : g_strcmp0(a, b);
}

/* Names @count of the unit's rows, the selected ones before any other. */
static void choose_lines(const AditMapSheet *sheet, guint unit, Line *lines, guint count)
{
    const AditTable *table = sheet->map->model.training;
    guint chosen = 0;
    for (int selected = sheet->selected_hits[unit] > 0; selected >= 0; selected--)
        for (guint32 i = sheet->first_rows[unit]; chosen < count && i < sheet->first_rows[unit + 1];
             i++)
            if (sheet->selected_hits[unit] == 0 ||
                adit_selection_has(sheet->selection, adit_table_id(table, sheet->rows[i])) ==
                    selected)
                lines[chosen++] =
                    (Line){g_strdelimit(adit_table_row_name(table, sheet->rows[i]), "\r\n", ' '),
                           selected};
    qsort(lines, chosen, sizeof *lines, by_falling_length);
}

/* The cell's width at @offset pixels above or below its middle. */
static double width_at(const AditMapSheet *sheet, AditPoint pitch, double offset)
{
    const double tip = pitch.y * 0.5 / ADIT_HEXAGON_ROW;
    return pitch.x * (sheet->grid.hexagonal ? CLAMP(2 - 2 * fabs(offset) / tip, 0.2, 1) : 1) - 4;
}

static void draw_cell(const Names *names, const AditCanvas *canvas, const AditFrame *frame,
                      guint unit)
{
    const AditMapSheet *sheet = names->sheet;
    const AditPoint pitch = adit_map_sheet_pitch(frame);
    const AditPoint centre = adit_frame_map(frame, adit_map_sheet_centre(sheet, unit));
    const double width = pitch.x / adit_scaled(canvas, 1);
    const double height = pitch.y * (sheet->grid.hexagonal ? 0.9 : 0.94);
    const double font = canvas->theme.font_size * LEADING;
    const guint rows = sheet->first_rows[unit + 1] - sheet->first_rows[unit];
    const double size =
        CLAMP(MIN(width / WIDTH_FOR_FULL_SIZE, height / (rows * font)), SMALLEST_SIZE, 1);
    const guint room =
        (guint)CLAMP(height / (size * font) + 0.01, 1, width < WIDTH_FOR_NAMES ? 1 : MOST_LINES);
    const guint named = width < WIDTH_FOR_NAMES ? 0 : rows <= room ? rows : room - 1;
    const double top = -0.5 * size * font * (named + (named < rows) - 1);
    const AditPaint ink = adit_paint_on(&canvas->theme, names->paints[unit]);
    const AditPaint faint = adit_faded(ink, sheet->selection ? 0.5 : 1);
    Line lines[MOST_LINES] = {0};
    choose_lines(sheet, unit, lines, named);
    for (guint i = 0; i < named; i++) {
        /* The longest names go where a hexagon is widest. */
        const guint place = i % 2 ? named / 2 - (i + 1) / 2 : named / 2 + i / 2;
        const double offset = top + place * size * font;
        AditTextStyle style = {lines[i].selected ? ink : faint, size, 0.5, 0.5,
                               .bold = lines[i].selected};
        const double available = width_at(sheet, pitch, offset);
        style.size = CLAMP(size * available / (adit_text_width(canvas, lines[i].text, style) + 2),
                           SMALLEST_SIZE, size);
        style.max_width = available;
        if (named == 1 && rows == 1)
            style.lines = MIN(room, 2);
        adit_draw_text(canvas, lines[i].text, (AditPoint){centre.x, centre.y + offset}, style);
        g_free(lines[i].text);
    }
    if (named < rows) {
        g_autofree char *rest =
            g_strconcat(named ? "+" : "", adit_count_shown(rows - named).text, NULL);
        adit_draw_text(canvas, rest, (AditPoint){centre.x, centre.y + top + named * size * font},
                       (AditTextStyle){faint, size, 0.5, 0.5, pitch.x, .bold = TRUE});
    }
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Names *names = (const Names *)layer;
    const AditMapSheet *sheet = names->sheet;
    if (adit_map_sheet_pitch(frame).x < adit_scaled(canvas, WIDTH_FOR_COUNTS))
        return;
    for (guint unit = 0; unit < sheet->count; unit++)
        if (sheet->first_rows[unit + 1] > sheet->first_rows[unit] &&
            adit_map_sheet_shows(sheet, frame, unit))
            draw_cell(names, canvas, frame, unit);
}

static void clear(AditLayer *layer)
{
    adit_map_sheet_unref(((Names *)layer)->sheet);
}

void adit_chart_add_names(AditChart *chart, AditMapSheet *sheet, const AditPaint *paints)
{
    static const AditLayerClass class = {sizeof(Names), clear, draw};
    Names *names = (Names *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    names->sheet = adit_map_sheet_ref(sheet);
    names->paints = paints;
}
