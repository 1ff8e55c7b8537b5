#include "plot/canvas.h"

#include <math.h>
#include <string.h>

enum {
    /* Laying out a whole document only to cut it short would stall the window. */
    LONGEST_NAME_BYTES = 160,
    MAX_TEXT_BYTES = 1000,
};

AditCanvas adit_canvas_begin(cairo_t *cr, AditTheme theme, const AditSelection *selection,
                             double pixel_ratio)
{
    /* Unhinted metrics make text the same size on the screen and on a page. */
    PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    PangoLayout *layout = pango_layout_new(context);
    g_object_unref(context);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    return (AditCanvas){cr, theme, adit_selection_count(selection) ? selection : NULL, pixel_ratio,
                        layout};
}

void adit_canvas_end(AditCanvas *canvas)
{
    g_clear_object(&canvas->layout);
}

void adit_set_paint(const AditCanvas *canvas, AditPaint paint)
{
    const AditColour colour = adit_colour(&canvas->theme, paint);
    cairo_set_source_rgba(canvas->cr, colour.red, colour.green, colour.blue, colour.alpha);
}

void adit_finish_path(const AditCanvas *canvas, AditPaint fill, AditPaint stroke, double width)
{
    if (fill.kind != ADIT_PAINT_NONE) {
        adit_set_paint(canvas, fill);
        cairo_fill_preserve(canvas->cr);
    }
    if (stroke.kind != ADIT_PAINT_NONE) {
        adit_set_paint(canvas, stroke);
        cairo_set_line_width(canvas->cr, adit_scaled(canvas, width));
        cairo_stroke_preserve(canvas->cr);
    }
    cairo_new_path(canvas->cr);
}

void adit_draw_line(const AditCanvas *canvas, AditPoint from, AditPoint to, AditPaint paint,
                    double width)
{
    cairo_move_to(canvas->cr, from.x, from.y);
    cairo_line_to(canvas->cr, to.x, to.y);
    adit_finish_path(canvas, (AditPaint){0}, paint, width);
}

/* Corners alternate between the two radii. */
static void path_star(cairo_t *cr, AditPoint centre, int corners, double turn, double outer,
                      double inner)
{
    for (int i = 0; i < corners; i++) {
        const double angle = turn + 2 * G_PI * i / corners;
        const double radius = i % 2 ? inner : outer;
        cairo_line_to(cr, centre.x + radius * sin(angle), centre.y - radius * cos(angle));
    }
}

static void path_plus(cairo_t *cr, AditPoint centre, double turn, double reach, double half_width)
{
    for (int arm = 0; arm < 4; arm++) {
        const double dx = cos(turn + arm * G_PI_2);
        const double dy = sin(turn + arm * G_PI_2);
        const AditPoint tip = {centre.x + reach * dx, centre.y + reach * dy};
        cairo_line_to(cr, tip.x + half_width * dy, tip.y - half_width * dx);
        cairo_line_to(cr, tip.x - half_width * dy, tip.y + half_width * dx);
        cairo_line_to(cr, centre.x + half_width * (dx - dy), centre.y + half_width * (dx + dy));
    }
}

void adit_path_shape(const AditCanvas *canvas, AditShape shape, AditPoint centre, double radius)
{
    cairo_t *cr = canvas->cr;
    cairo_new_sub_path(cr);
    if (shape == ADIT_SHAPE_CIRCLE)
        cairo_arc(cr, centre.x, centre.y, radius, 0, 2 * G_PI);
    else if (shape == ADIT_SHAPE_SQUARE || shape == ADIT_SHAPE_DIAMOND)
        path_star(cr, centre, 4, shape == ADIT_SHAPE_SQUARE ? G_PI_4 : 0, 1.25 * radius,
                  1.25 * radius);
    else if (shape == ADIT_SHAPE_TRIANGLE || shape == ADIT_SHAPE_DOWN_TRIANGLE)
        path_star(cr, centre, 3, shape == ADIT_SHAPE_TRIANGLE ? 0 : G_PI, 1.42 * radius,
                  1.42 * radius);
    else if (shape == ADIT_SHAPE_STAR)
        path_star(cr, centre, 10, 0, 1.5 * radius, 0.7 * radius);
    else if (shape == ADIT_SHAPE_PLUS)
        path_plus(cr, centre, 0, 1.25 * radius, 0.42 * radius);
    else
        path_plus(cr, centre, G_PI_4, 1.2 * radius, 0.3 * radius);
    cairo_close_path(cr);
}

void adit_path_rounded(const AditCanvas *canvas, AditRect rect, double radius)
{
    radius = MIN(radius, MIN(rect.width, rect.height) / 2);
    const AditRect inner = adit_rect_inset(rect, radius);
    cairo_new_sub_path(canvas->cr);
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(canvas->cr, inner.x + (corner == 0 || corner == 3 ? inner.width : 0),
                  inner.y + (corner < 2 ? inner.height : 0), radius, corner * G_PI_2,
                  (corner + 1) * G_PI_2);
    cairo_close_path(canvas->cr);
}

static PangoRectangle lay_out(const AditCanvas *canvas, const char *text, AditTextStyle style)
{
    PangoLayout *layout = canvas->layout;
    PangoFontDescription *font = pango_font_description_new();
    pango_font_description_set_family_static(font, "Cantarell, Sans");
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(
        font,
        round(canvas->theme.font_size * (style.size > 0 ? style.size : 1) * 2) * PANGO_SCALE / 2);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    const char *end = text + strnlen(text, MAX_TEXT_BYTES);
    g_utf8_validate(text, end - text, &end);
    g_autoptr(GString) shown = g_string_new_len(text, end - text);
    /* A zero-width space lets a name wrap after an underscore rather than in mid-word. */
    if (style.lines > 1 && style.max_width != 0)
        g_string_replace(shown, "_", "_\u200B", 0);
    pango_layout_set_text(layout, shown->str, (int)shown->len);
    pango_layout_set_width(
        layout, style.max_width != 0 ? (int)(CLAMP(style.max_width, 1, 1e5) * PANGO_SCALE) : -1);
    pango_layout_set_height(layout, -MAX(style.lines, 1));
    /* Names that begin alike, such as those in a legend, are told apart by their ends. Prose is
     * known by its beginning. */
    pango_layout_set_ellipsize(layout, style.lines > 1 || end - text > LONGEST_NAME_BYTES
                                           ? PANGO_ELLIPSIZE_END
                                           : PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_single_paragraph_mode(layout, style.lines <= 1);
    pango_layout_set_alignment(layout,
                               style.align_x == 0.5 ? PANGO_ALIGN_CENTER : PANGO_ALIGN_LEFT);
    PangoRectangle extent;
    pango_layout_get_extents(layout, NULL, &extent);
    return extent;
}

static AditRect place(PangoRectangle extent, AditPoint at, AditTextStyle style)
{
    const double width = pango_units_to_double(extent.width);
    const double height = pango_units_to_double(extent.height);
    return (AditRect){at.x - width * style.align_x, at.y - height * style.align_y, width, height};
}

AditRect adit_measure_text(const AditCanvas *canvas, const char *text, AditPoint at,
                           AditTextStyle style)
{
    return place(lay_out(canvas, text, style), at, style);
}

AditRect adit_draw_text(const AditCanvas *canvas, const char *text, AditPoint at,
                        AditTextStyle style)
{
    cairo_t *cr = canvas->cr;
    const PangoRectangle extent = lay_out(canvas, text, style);
    const AditRect box = place(extent, at, style);
    const AditPoint origin = {box.x - at.x - pango_units_to_double(extent.x), box.y - at.y};
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_rotate(cr, style.angle);
    if (style.halo) {
        cairo_move_to(cr, origin.x, origin.y);
        pango_cairo_layout_path(cr, canvas->layout);
        adit_finish_path(canvas, (AditPaint){0}, adit_faded(ADIT_PAPER, 0.85), 3);
    }
    cairo_move_to(cr, origin.x, origin.y);
    adit_set_paint(canvas, style.paint.kind == ADIT_PAINT_NONE ? ADIT_INK : style.paint);
    pango_cairo_show_layout(cr, canvas->layout);
    cairo_restore(cr);
    cairo_new_path(cr);
    return box;
}

gboolean adit_claim_room(GArray *taken, AditRect bounds, AditRect box)
{
    if (!adit_rect_contains(bounds, (AditPoint){box.x, box.y}) ||
        !adit_rect_contains(bounds, (AditPoint){box.x + box.width, box.y + box.height}))
        return FALSE;
    for (guint i = 0; i < taken->len; i++)
        if (adit_rects_overlap(g_array_index(taken, AditRect, i), box))
            return FALSE;
    g_array_append_val(taken, box);
    return TRUE;
}

AditRect adit_draw_captions(const AditCanvas *canvas, AditRect bounds, const char *title,
                            const char *note)
{
    const double gap = adit_scaled(canvas, 3);
    if (title) {
        const AditTextStyle style = {.max_width = bounds.width, .bold = TRUE};
        const double height =
            adit_draw_text(canvas, title, (AditPoint){bounds.x, bounds.y}, style).height + gap;
        bounds.y += height;
        bounds.height -= height;
    }
    if (note) {
        const AditTextStyle style = {ADIT_MUTED, 0.88, 0, 1, bounds.width, 3};
        bounds.height -=
            adit_draw_text(canvas, note, (AditPoint){bounds.x, bounds.y + bounds.height}, style)
                .height +
            gap;
    }
    return bounds;
}
