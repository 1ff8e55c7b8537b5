#include "plot/panel.h"

#include "plot/chart.h"

enum {
    SCROLL_BAR = 8,
    WHEEL_PIXELS = 400,
};

static guint choose_columns(const AditPanel *panel, AditRect area, double least_width)
{
    if (panel->columns)
        return panel->columns;
    const guint count = panel->cells->len;
    const guint most = CLAMP((guint)(area.width / least_width), 1, count);
    guint best = 1;
    double best_width = 0;
    for (guint columns = 1; columns <= most; columns++) {
        const guint rows = (count + columns - 1) / columns;
        const double width = MIN(area.width / columns, area.height / rows * panel->aspect);
        if (width > best_width * 1.001) {
            best = columns;
            best_width = width;
        }
    }
    return best_width < least_width * 0.85 ? most : best;
}

static void draw_scroll_bar(const AditPanel *panel, const AditCanvas *canvas)
{
    const AditRect area = panel->area;
    const double length = MAX(area.height * area.height / (area.height + panel->overflow), 24);
    adit_path_rounded(canvas,
                      (AditRect){area.x + area.width - SCROLL_BAR + 2,
                                 area.y + (area.height - length) * panel->scroll / panel->overflow,
                                 4, length},
                      2);
    adit_finish_path(canvas, adit_faded(ADIT_MUTED, 0.6), (AditPaint){0}, 0);
}

static double font_factor(const AditCanvas *canvas, double cell_width)
{
    return cell_width < adit_scaled(canvas, 330) ? 0.88 : 1;
}

/* A page cannot scroll, so the cells shrink, text and all, until every one is on it. */
static void draw_whole(AditPanel *panel, const AditCanvas *canvas, double least_width)
{
    const AditRect area = panel->area;
    const guint columns = choose_columns(panel, area, 1);
    const guint rows = (panel->cells->len + columns - 1) / columns;
    const double width = area.width / columns;
    const double height = area.height / rows;
    const double least_height = MIN(0.85 * least_width / panel->aspect, area.height);
    AditCanvas smaller = *canvas;
    smaller.theme.font_size *= font_factor(canvas, width) * MIN(height / least_height, 1);
    for (guint i = 0; i < panel->cells->len; i++) {
        const guint row = i / columns;
        adit_figure_draw(
            panel->cells->pdata[i], &smaller,
            (AditRect){area.x + i % columns * width, area.y + row * height, width, height});
    }
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    AditPanel *panel = (AditPanel *)figure;
    const double margin = adit_scaled(canvas, 6);
    bounds = adit_draw_captions(canvas, adit_rect_inset(bounds, 1.6 * margin), NULL, panel->note);
    const AditRect area = panel->area =
        adit_rect_inset(adit_legend_draw(panel->legend, canvas, bounds), -margin / 2);
    if (panel->cells->len == 0 || area.width < 1 || area.height < 1)
        return;
    const double least_width = adit_scaled(canvas, panel->least_width);
    if (!canvas->interactive) {
        draw_whole(panel, canvas, least_width);
        return;
    }
    const guint columns = choose_columns(panel, area, least_width);
    const guint rows = (panel->cells->len + columns - 1) / columns;
    const double height =
        MAX(area.height / rows, MIN(0.85 * least_width / panel->aspect, area.height));
    panel->overflow = floor(MAX(rows * height - area.height, 0));
    if (panel->to_mark) {
        const guint row = (panel->marked - 1) / columns;
        panel->scroll = MIN(MAX(panel->scroll, (row + 1) * height - area.height), row * height);
    }
    panel->to_mark = FALSE;
    panel->scroll = CLAMP(panel->scroll, 0, panel->overflow);
    const double width = (area.width - (panel->overflow > 0 ? SCROLL_BAR : 0)) / columns;

    AditCanvas smaller = *canvas;
    smaller.theme.font_size *= font_factor(canvas, width);
    cairo_rectangle(canvas->cr, floor(area.x), floor(area.y), ceil(area.width), ceil(area.height));
    cairo_clip(canvas->cr);
    for (guint i = 0; i < panel->cells->len; i++) {
        const guint row = i / columns;
        const AditRect cell = {area.x + i % columns * width, area.y + row * height - panel->scroll,
                               width, height};
        if (i + 1 == panel->marked) {
            adit_path_rounded(canvas, adit_rect_inset(cell, 1), 6);
            adit_finish_path(canvas, adit_faded(ADIT_INK, 0.05), (AditPaint){0}, 0);
        }
        adit_figure_draw(panel->cells->pdata[i], &smaller,
                         adit_rects_overlap(cell, area) ? cell : (AditRect){0});
    }
    if (panel->overflow > 0)
        draw_scroll_bar(panel, canvas);
}

static AditFigure *cell_at(const AditPanel *panel, AditPoint point)
{
    for (guint i = 0; adit_rect_contains(panel->area, point) && i < panel->cells->len; i++) {
        AditFigure *cell = panel->cells->pdata[i];
        if (cell->bounds.width > 0 && adit_rect_contains(cell->bounds, point))
            return cell;
    }
    return NULL;
}

static gboolean hit_scroll_bar(AditPanel *panel, AditPointer pointer, AditHit *hit)
{
    if (pointer.gesture != ADIT_HOVER)
        panel->scroll = panel->overflow * (pointer.at.y - panel->area.y) / panel->area.height;
    hit->draggable = TRUE;
    return TRUE;
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    AditPanel *panel = (AditPanel *)figure;
    if (pointer.gesture == ADIT_HOVER || pointer.gesture == ADIT_CLICK) {
        panel->held = cell_at(panel, pointer.at);
        if (!panel->held && !(panel->overflow > 0 && adit_rect_contains(panel->area, pointer.at) &&
                              pointer.at.x > panel->area.x + panel->area.width - SCROLL_BAR))
            return adit_legend_hit(panel->legend, pointer, hit);
    }
    return panel->held ? adit_figure_hit(panel->held, pointer, hit)
                       : hit_scroll_bar(panel, pointer, hit);
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    AditFigure *cell = cell_at((AditPanel *)figure, adit_rect_centre(adit_outline_bounds(outline)));
    return cell && adit_figure_enclose(cell, outline, hit);
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    AditPanel *panel = (AditPanel *)figure;
    if (move.reset) {
        for (guint i = 0; i < panel->cells->len; i++)
            adit_figure_move(panel->cells->pdata[i], move);
        panel->scroll = 0;
        return TRUE;
    }
    if (panel->overflow > 0 &&
        (move.wheel || (move.zoom == 1 && fabs(move.shift.y) >= fabs(move.shift.x)))) {
        panel->scroll -= move.shift.y + WHEEL_PIXELS * log(move.zoom);
        return TRUE;
    }
    AditFigure *cell = cell_at(panel, move.at);
    if (!cell || !adit_figure_move(cell, move))
        return FALSE;
    for (guint i = 0; panel->linked && i < panel->cells->len; i++)
        adit_chart_take_x((AditChart *)panel->cells->pdata[i], (const AditChart *)cell);
    return TRUE;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    AditPanel *panel = (AditPanel *)figure;
    const AditPanel *before = (const AditPanel *)former;
    if (panel->cells->len != before->cells->len)
        return;
    panel->scroll = before->scroll;
    for (guint i = 0; i < panel->cells->len; i++)
        adit_figure_follow(panel->cells->pdata[i], before->cells->pdata[i]);
}

static void clear(AditFigure *figure)
{
    AditPanel *panel = (AditPanel *)figure;
    g_ptr_array_unref(panel->cells);
    adit_legend_free(panel->legend);
    g_free(panel->note);
}

AditPanel *adit_panel_new(char *description)
{
    static const AditFigureClass class = {sizeof(AditPanel), clear,     draw,  hit_test,
                                          enclose,           move_view, follow};
    AditPanel *panel = (AditPanel *)adit_figure_new(&class, description);
    panel->legend = adit_legend_new();
    panel->cells = g_ptr_array_new_with_free_func((GDestroyNotify)adit_figure_free);
    panel->aspect = 1.4;
    panel->least_width = 200;
    return panel;
}

gboolean adit_panel_add(AditPanel *panel, AditFigure *cell)
{
    if (cell)
        g_ptr_array_add(panel->cells, cell);
    return cell != NULL;
}

void adit_panel_point_out(AditFigure *figure, guint cell)
{
    if (figure->class->draw != draw)
        return;
    ((AditPanel *)figure)->marked = cell + 1;
    ((AditPanel *)figure)->to_mark = TRUE;
}

double adit_panel_overflow(const AditFigure *figure)
{
    return figure->class->draw == draw ? ((const AditPanel *)figure)->overflow : 0;
}
