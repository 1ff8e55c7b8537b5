/* Sets a report on A4 pages. Lengths are in points. */
#include "plot/report/blocks.h"

#include <cairo-pdf.h>
#include <math.h>

enum {
    PAGE_WIDTH = 595,
    PAGE_HEIGHT = 842,
    MARGIN = 54,
    WIDTH = PAGE_WIDTH - 2 * MARGIN,
    BOTTOM = PAGE_HEIGHT - MARGIN - 6,
    FACT_NAME_WIDTH = 160,
    HEADLINES_ACROSS = 5,
    PADDING = 4,
    GAP = 8,
    MOST_LINES = 12,
    /* A table of up to this height is never parted. */
    WHOLE_TABLE = 260,
};

typedef struct {
    double size;
    gboolean bold;
    AditColour colour;
} Style;

#define INK                                                                                        \
    {                                                                                              \
        0.13, 0.13, 0.13, 1                                                                        \
    }
#define GREY                                                                                       \
    {                                                                                              \
        0.37, 0.37, 0.4, 1                                                                         \
    }
#define BLUE                                                                                       \
    {                                                                                              \
        0.11, 0.37, 0.66, 1                                                                        \
    }

static const Style TITLE = {21, TRUE, INK};
static const Style CHAPTER = {15, TRUE, INK};
static const Style HEADING = {11, TRUE, BLUE};
static const Style BODY = {8.5, FALSE, INK};
static const Style STRONG = {8.5, TRUE, INK};
static const Style NAME = {8.5, FALSE, GREY};
static const Style NOTE = {7.5, FALSE, GREY};
static const Style CELL = {7.5, FALSE, INK};
static const Style HEADER = {7.5, TRUE, INK};
static const AditColour RULE = {0.86, 0.86, 0.88, 1};
static const AditColour CARD = {0.965, 0.965, 0.973, 1};

typedef struct {
    cairo_t *cr;
    PangoLayout *layout;
    const char *title;
    int page; /* from 1 */
    double y;
    gboolean past_first_chapter;
} Press;

/* Lays out @text to wrap at @width, or not at all if that is 0, and returns its size. */
static AditPoint lay_out(const Press *press, const char *text, Style style, double width)
{
    PangoFontDescription *font = pango_font_description_from_string("Cantarell, Sans");
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_layout_set_font_description(press->layout, font);
    pango_font_description_free(font);
    pango_layout_set_alignment(press->layout, PANGO_ALIGN_LEFT);
    pango_layout_set_width(press->layout, width > 0 ? pango_units_from_double(width) : -1);
    pango_layout_set_height(press->layout, -MOST_LINES);
    pango_layout_set_text(press->layout, text, -1);
    int units[2];
    pango_layout_get_size(press->layout, &units[0], &units[1]);
    return (AditPoint){pango_units_to_double(units[0]), pango_units_to_double(units[1])};
}

/* Returns the text's height. */
static double show(const Press *press, const char *text, Style style, AditRect box,
                   PangoAlignment alignment)
{
    const double height = lay_out(press, text, style, box.width).y;
    pango_layout_set_alignment(press->layout, alignment);
    cairo_set_source_rgb(press->cr, style.colour.red, style.colour.green, style.colour.blue);
    cairo_move_to(press->cr, box.x, box.y);
    pango_cairo_show_layout(press->cr, press->layout);
    cairo_new_path(press->cr);
    return height;
}

static void fill(const Press *press, AditRect box, AditColour colour)
{
    cairo_set_source_rgb(press->cr, colour.red, colour.green, colour.blue);
    cairo_rectangle(press->cr, box.x, box.y, box.width, box.height);
    cairo_fill(press->cr);
}

static void end_page(Press *press)
{
    const AditRect foot = {MARGIN, PAGE_HEIGHT - MARGIN + GAP, WIDTH};
    show(press, press->title, NOTE, (AditRect){foot.x, foot.y, WIDTH - 40}, PANGO_ALIGN_LEFT);
    show(press, adit_count_shown(press->page++).text, NOTE, foot, PANGO_ALIGN_RIGHT);
    cairo_show_page(press->cr);
    press->y = MARGIN;
}

/* Turns the page unless @height fits, and says whether it did. */
static gboolean make_room(Press *press, double height)
{
    const gboolean turns = press->y + height > BOTTOM && press->y > MARGIN;
    if (turns)
        end_page(press);
    return turns;
}

static void put_paragraph(Press *press, const char *text, Style style)
{
    make_room(press, lay_out(press, text, style, WIDTH).y);
    press->y +=
        show(press, text, style, (AditRect){MARGIN, press->y, WIDTH}, PANGO_ALIGN_LEFT) + PADDING;
}

/* The block's title stays with the first @height of it. */
static void begin_block(Press *press, const AditBlock *block, double height)
{
    if (!block->title) {
        make_room(press, height);
        return;
    }
    press->y += GAP;
    make_room(press, lay_out(press, block->title, HEADING, WIDTH).y + PADDING + height);
    put_paragraph(press, block->title, HEADING);
}

static void put_chapter(Press *press, const AditBlock *block)
{
    press->y += GAP;
    make_room(press, press->past_first_chapter ? PAGE_HEIGHT : WHOLE_TABLE);
    press->past_first_chapter = TRUE;
    g_autofree char *link = g_strdup_printf("page=%d", press->page);
    cairo_pdf_surface_add_outline(cairo_get_target(press->cr), CAIRO_PDF_OUTLINE_ROOT, block->title,
                                  link, 0);
    put_paragraph(press, block->title, CHAPTER);
    fill(press, (AditRect){MARGIN, press->y, WIDTH, 1.2}, HEADING.colour);
    press->y += GAP;
}

static void put_headlines(Press *press, const AditBlock *block)
{
    const double width = (double)WIDTH / HEADLINES_ACROSS;
    double top = press->y;
    for (guint i = 0; i < block->cells->len; i += 2) {
        const guint place = i / 2 % HEADLINES_ACROSS;
        top = place ? top : press->y;
        AditRect box = {MARGIN + place * width, top, width - PADDING};
        box.y += show(press, block->cells->pdata[i], CHAPTER, box, PANGO_ALIGN_LEFT);
        box.y += show(press, block->cells->pdata[i + 1], NOTE, box, PANGO_ALIGN_LEFT);
        press->y = MAX(press->y, box.y + PADDING);
    }
}

static Style cell_style(const AditBlock *block, guint cell)
{
    if (block->kind == ADIT_BLOCK_FACTS)
        return cell % block->columns ? BODY : NAME;
    return cell < block->columns ? HEADER : CELL;
}

/* Each column gets the width that it wants; where that is too much, the widest wrap. */
static void measure_columns(const Press *press, const AditBlock *block, double *widths)
{
    if (block->kind == ADIT_BLOCK_FACTS) {
        widths[0] = FACT_NAME_WIDTH;
        widths[1] = WIDTH - FACT_NAME_WIDTH;
        return;
    }
    for (guint i = 0; i < block->cells->len; i++) {
        const double wanted = lay_out(press, block->cells->pdata[i], cell_style(block, i), 0).x;
        widths[i % block->columns] = fmax(widths[i % block->columns], wanted + 2 * PADDING + 1);
    }
    for (int most = WIDTH; most > 0; most--) {
        double total = 0;
        for (guint column = 0; column < block->columns; column++)
            total += widths[column] = fmin(widths[column], most);
        if (total <= WIDTH)
            return;
    }
}

static double row_height(const Press *press, const AditBlock *block, const double *widths,
                         guint row)
{
    double height = 0;
    for (guint column = 0; column < block->columns; column++) {
        const guint cell = row * block->columns + column;
        height = fmax(height, lay_out(press, block->cells->pdata[cell], cell_style(block, cell),
                                      widths[column] - 2 * PADDING)
                                  .y);
    }
    return height + PADDING;
}

static void put_row(Press *press, const AditBlock *block, const double *widths, guint row)
{
    double x = MARGIN;
    double height = 0;
    for (guint column = 0; column < block->columns; column++) {
        const guint cell = row * block->columns + column;
        const AditRect box = {x + PADDING, press->y + PADDING / 2.0, widths[column] - 2 * PADDING};
        height = fmax(height, show(press, block->cells->pdata[cell], cell_style(block, cell), box,
                                   block->numeric[column] ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT));
        x += widths[column];
    }
    press->y += height + PADDING;
    fill(press, (AditRect){MARGIN, press->y - 0.25, x - MARGIN, 0.5},
         block->kind == ADIT_BLOCK_TABLE && row == 0 ? HEADER.colour : RULE);
}

static void put_table(Press *press, const AditBlock *block)
{
    const guint rows = block->cells->len / MAX(block->columns, 1);
    double widths[ADIT_BLOCK_COLUMNS] = {0};
    measure_columns(press, block, widths);
    double height = 0;
    for (guint row = 0; row < rows && height <= WHOLE_TABLE; row++)
        height += row_height(press, block, widths, row);
    begin_block(press, block, height <= WHOLE_TABLE ? height : WHOLE_TABLE / 3.0);
    for (guint row = 0; row < rows; row++) {
        if (make_room(press, row_height(press, block, widths, row)) && row > 0 &&
            block->kind == ADIT_BLOCK_TABLE)
            put_row(press, block, widths, 0);
        put_row(press, block, widths, row);
    }
    press->y += PADDING;
}

static void put_card(Press *press, const AditBlock *block)
{
    const double indent = 3 * PADDING;
    double height = 2 * PADDING;
    for (guint i = 0; i < block->cells->len; i++)
        height +=
            lay_out(press, block->cells->pdata[i], i ? BODY : STRONG, WIDTH - 2 * indent).y + 1;
    begin_block(press, block, height);
    fill(press, (AditRect){MARGIN, press->y, WIDTH, height}, CARD);
    fill(press, (AditRect){MARGIN, press->y, PADDING, height},
         adit_colour(&(AditTheme){0}, adit_group_paint(block->group)));
    AditRect box = {MARGIN + indent, press->y + PADDING, WIDTH - 2 * indent};
    for (guint i = 0; i < block->cells->len; i++)
        box.y += show(press, block->cells->pdata[i], i ? BODY : STRONG, box, PANGO_ALIGN_LEFT) + 1;
    press->y += height + PADDING;
}

static void put_figure(Press *press, const AditBlock *block)
{
    const AditPage page = block->page;
    const double scale = WIDTH / page.width;
    const double caption = block->note ? lay_out(press, block->note, NOTE, WIDTH).y : 0;
    begin_block(press, block, page.height * scale + PADDING + caption);
    cairo_save(press->cr);
    cairo_translate(press->cr, MARGIN, press->y);
    cairo_scale(press->cr, scale, scale);
    cairo_rectangle(press->cr, 0, 0, page.width, page.height);
    cairo_clip(press->cr);
    adit_draw_page(block->figure, press->cr, page);
    cairo_restore(press->cr);
    press->y += page.height * scale + PADDING;
}

static void put_text(Press *press, const AditBlock *block)
{
    begin_block(press, block, 3 * BODY.size);
    for (guint i = 0; i < block->cells->len; i++)
        put_paragraph(press, block->cells->pdata[i], BODY);
}

static void put_block(Press *press, const AditBlock *block)
{
    static void (*const setters[])(Press * press, const AditBlock *block) = {
        [ADIT_BLOCK_CHAPTER] = put_chapter, [ADIT_BLOCK_HEADLINES] = put_headlines,
        [ADIT_BLOCK_FACTS] = put_table,     [ADIT_BLOCK_TABLE] = put_table,
        [ADIT_BLOCK_CARD] = put_card,       [ADIT_BLOCK_FIGURE] = put_figure,
        [ADIT_BLOCK_TEXT] = put_text,
    };
    setters[block->kind](press, block);
    if (block->note)
        put_paragraph(press, block->note, NOTE);
}

GBytes *adit_set_pdf(const char *title, const char *byline, const GPtrArray *blocks,
                     const AditJob *job, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(adit_collect_bytes, bytes, PAGE_WIDTH, PAGE_HEIGHT);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    cairo_t *cr = cairo_create(surface);
    AditCanvas canvas = adit_canvas_begin(cr, (AditTheme){0}, NULL, 1);
    pango_context_set_round_glyph_positions(pango_layout_get_context(canvas.layout), FALSE);
    pango_layout_set_wrap(canvas.layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(canvas.layout, PANGO_ELLIPSIZE_END);
    Press press = {cr, canvas.layout, title, 1, MARGIN};
    put_paragraph(&press, title, TITLE);
    put_paragraph(&press, byline, NAME);
    for (guint i = 0; i < blocks->len && !adit_job_is_stopping(job); i++) {
        adit_job_set_progress(job, (double)i / blocks->len);
        put_block(&press, blocks->pdata[i]);
    }
    end_page(&press);
    adit_canvas_end(&canvas);
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    cairo_surface_finish(surface);
    status = status ? status : cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return adit_fail_null(error, ADIT_ERROR_LIMIT, _("The plot could not be drawn: %s"),
                              cairo_status_to_string(status));
    return adit_job_check(job, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}
