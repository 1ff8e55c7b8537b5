#include "plot/figure.h"

#include <math.h>

void adit_hit_clear(AditHit *hit)
{
    g_free(hit->text);
    g_free(hit->scheme_change);
    g_free(hit->view_change);
    g_clear_pointer(&hit->rows, adit_selection_unref);
    g_clear_pointer(&hit->items, adit_selection_unref);
    *hit = (AditHit){0};
}

gboolean adit_outline_contains(AditOutline outline, AditPoint point)
{
    gboolean inside = FALSE;
    for (guint i = 0, previous = outline.count - 1; i < outline.count; previous = i++) {
        const AditPoint a = outline.corners[previous];
        const AditPoint b = outline.corners[i];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

AditRect adit_outline_bounds(AditOutline outline)
{
    AditPoint low = {HUGE_VAL, HUGE_VAL};
    AditPoint high = {-HUGE_VAL, -HUGE_VAL};
    for (guint i = 0; i < outline.count; i++) {
        low = (AditPoint){fmin(low.x, outline.corners[i].x), fmin(low.y, outline.corners[i].y)};
        high = (AditPoint){fmax(high.x, outline.corners[i].x), fmax(high.y, outline.corners[i].y)};
    }
    return (AditRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

AditFigure *adit_figure_new(const AditFigureClass *class, char *description)
{
    AditFigure *figure = g_malloc0(class->size);
    figure->class = class;
    figure->description = description;
    return figure;
}

static void draw_message(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    adit_draw_text(canvas, figure->description, adit_rect_centre(bounds),
                   (AditTextStyle){ADIT_MUTED, 1.1, 0.5, 0.5, bounds.width * 0.8, 8});
}

AditFigure *adit_message_figure(char *text)
{
    static const AditFigureClass class = {sizeof(AditFigure), .draw = draw_message};
    return adit_figure_new(&class, text);
}

void adit_figure_free(AditFigure *figure)
{
    if (figure->class->clear)
        figure->class->clear(figure);
    g_free(figure->description);
    g_free(figure);
}

void adit_figure_draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    figure->bounds = bounds;
    if (bounds.width < 1 || bounds.height < 1)
        return;
    cairo_save(canvas->cr);
    /* A clip on whole pixels keeps cairo on its fast paths. */
    cairo_rectangle(canvas->cr, floor(bounds.x), floor(bounds.y), ceil(bounds.width),
                    ceil(bounds.height));
    cairo_clip(canvas->cr);
    figure->class->draw(figure, canvas, bounds);
    cairo_restore(canvas->cr);
}

static gboolean is_drawn(const AditFigure *figure)
{
    return figure->bounds.width >= 1 && figure->bounds.height >= 1;
}

gboolean adit_figure_hit(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    return is_drawn(figure) && figure->class->hit && figure->class->hit(figure, pointer, hit);
}

gboolean adit_figure_enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    return is_drawn(figure) && outline.count > 2 && figure->class->enclose &&
           figure->class->enclose(figure, outline, hit);
}

gboolean adit_figure_move(AditFigure *figure, AditMove move)
{
    return is_drawn(figure) && figure->class->move && figure->class->move(figure, move);
}

void adit_figure_follow(AditFigure *figure, const AditFigure *former)
{
    if (figure->class == former->class && figure->class->follow)
        figure->class->follow(figure, former);
}
