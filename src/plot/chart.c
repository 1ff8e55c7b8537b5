#include "plot/chart.h"

enum {
    X,
    Y,
};

/* In pixels at the usual font size. */
enum {
    MARGIN = 10,
    TICK_GAP = 6,
    LINE_HEIGHT = 15,
    TITLE_HEIGHT = 21,
    X_TICK_SPACING = 56,
    Y_TICK_SPACING = 38,
};

static const double TICK_SIZE = 0.88;
static const double SLANT = G_PI / 4.5;

typedef struct {
    GArray *ticks[2];
    double widest[2];
    double room[2];   /* the most that a label may take */
    gboolean slanted; /* the x labels */
} Ticks;

static void clear_ticks(Ticks *ticks)
{
    g_clear_pointer(&ticks->ticks[X], g_array_unref);
    g_clear_pointer(&ticks->ticks[Y], g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ticks, clear_ticks)

static AditScale *scale_of(AditChart *chart, int axis)
{
    return axis == X ? &chart->frame.x : &chart->frame.y;
}

static void stretch(AditScale *scale, double pixel, double factor)
{
    const double anchor =
        scale->low + (pixel - scale->from) / (scale->to - scale->from) * (scale->high - scale->low);
    scale->low = anchor + (scale->low - anchor) * factor;
    scale->high = anchor + (scale->high - anchor) * factor;
}

static void set_area(AditChart *chart, AditRect area)
{
    AditFrame *frame = &chart->frame;
    area = (AditRect){round(area.x), round(area.y), MAX(round(area.width), 2),
                      MAX(round(area.height), 2)};
    frame->area = area;
    const double ends[2][2] = {{area.x, area.x + area.width}, {area.y + area.height, area.y}};
    for (int axis = X; axis <= Y; axis++) {
        AditScale *scale = scale_of(chart, axis);
        if (!chart->zoomed)
            *scale = adit_scale_at_rest(&chart->axes[axis]);
        scale->from = ends[axis][chart->axes[axis].reversed ? 1 : 0];
        scale->to = ends[axis][chart->axes[axis].reversed ? 0 : 1];
    }
    if (!chart->equal_aspect)
        return;
    const double ratio = (frame->x.high - frame->x.low) / area.width /
                         ((frame->y.high - frame->y.low) / area.height);
    if (ratio < 1 || chart->zoomed)
        stretch(&frame->x, adit_rect_centre(area).x, 1 / ratio);
    else
        stretch(&frame->y, adit_rect_centre(area).y, ratio);
}

static void choose_ticks(AditChart *chart, const AditCanvas *canvas, Ticks *ticks, int axis,
                         double spacing)
{
    g_clear_pointer(&ticks->ticks[axis], g_array_unref);
    GArray *chosen = ticks->ticks[axis] =
        adit_axis_ticks(&chart->axes[axis], scale_of(chart, axis), spacing);
    ticks->widest[axis] = 0;
    for (guint i = 0; i < chosen->len; i++)
        ticks->widest[axis] = fmax(ticks->widest[axis],
                                   adit_text_width(canvas, g_array_index(chosen, AditTick, i).text,
                                                   (AditTextStyle){.size = TICK_SIZE}));
}

static double tick_pitch(const AditScale *scale, const GArray *ticks)
{
    double pitch = fabs(scale->to - scale->from);
    for (guint i = 1; i < ticks->len; i++)
        pitch =
            fmin(pitch, fabs(adit_scale_map(scale, g_array_index(ticks, AditTick, i).value) -
                             adit_scale_map(scale, g_array_index(ticks, AditTick, i - 1).value)));
    return pitch;
}

/* Numbers thin out until they fit; labels slant instead, since each one matters. */
static void choose_x_ticks(AditChart *chart, const AditCanvas *canvas, Ticks *ticks, double height)
{
    const gboolean nominal = chart->axes[X].kind == ADIT_AXIS_NOMINAL;
    const double gap = adit_scaled(canvas, 8);
    double spacing = nominal
                         ? adit_scaled(canvas, LINE_HEIGHT + 3)
                         : MIN(adit_scaled(canvas, X_TICK_SPACING), chart->frame.area.width / 5);
    for (int attempt = 0; attempt < 6; attempt++) {
        choose_ticks(chart, canvas, ticks, X, spacing);
        const double pitch = tick_pitch(&chart->frame.x, ticks->ticks[X]);
        const gboolean fits = ticks->widest[X] + gap <= pitch;
        ticks->slanted = nominal && !fits && pitch < adit_scaled(canvas, 90);
        ticks->room[X] = ticks->slanted ? MIN(ticks->widest[X] + 1, height * 0.36)
                         : nominal      ? pitch - gap / 2
                                        : 0;
        if (fits || nominal)
            return;
        spacing = MAX(spacing, pitch) * 1.2;
    }
}

static void lay_out(AditChart *chart, const AditCanvas *canvas, AditRect bounds, Ticks *ticks)
{
    const double unit = adit_scaled(canvas, 1);
    const gboolean shown[2] = {chart->axes[X].kind != ADIT_AXIS_HIDDEN,
                               chart->axes[Y].kind != ADIT_AXIS_HIDDEN};
    const double top = shown[Y] ? 6 * unit : 0;
    const double titles[2] = {chart->axes[X].title ? TITLE_HEIGHT * unit : 0,
                              chart->axes[Y].title ? TITLE_HEIGHT * unit : 0};
    double bottom = titles[X] + (shown[X] ? (LINE_HEIGHT + TICK_GAP - 2) * unit : top);
    ticks->room[Y] =
        chart->axes[Y].kind == ADIT_AXIS_NOMINAL ? bounds.width * 0.3 : bounds.width / 2;
    /* Each axis's labels take room from the other, so a second round settles slanted ones. */
    for (int round = 0; round == 0 || (round == 1 && ticks->slanted); round++) {
        if (ticks->slanted)
            bottom += ticks->room[X] * sin(SLANT);
        AditRect area = {bounds.x, bounds.y + top, bounds.width, bounds.height - top - bottom};
        set_area(chart, area);
        choose_ticks(chart, canvas, ticks, Y,
                     chart->axes[Y].kind == ADIT_AXIS_NOMINAL
                         ? (LINE_HEIGHT - 2) * unit
                         : CLAMP(area.height / 5, LINE_HEIGHT * unit, Y_TICK_SPACING * unit));
        const double left =
            chart->gutter + titles[Y] +
            (shown[Y] ? MIN(ticks->widest[Y], ticks->room[Y]) + TICK_GAP * unit : 0);
        area.x += left;
        area.width -= left;
        set_area(chart, area);
        choose_x_ticks(chart, canvas, ticks, bounds.height);
    }
}

static void draw_grid(AditChart *chart, const AditCanvas *canvas, const Ticks *ticks)
{
    const AditRect area = chart->frame.area;
    for (int axis = X; axis <= Y; axis++) {
        if (chart->axes[axis].no_grid || chart->axes[axis].kind == ADIT_AXIS_NOMINAL)
            continue;
        for (guint i = 0; i < ticks->ticks[axis]->len; i++) {
            const double value = g_array_index(ticks->ticks[axis], AditTick, i).value;
            const double pixel = floor(adit_scale_map(scale_of(chart, axis), value));
            if (axis == X)
                cairo_rectangle(canvas->cr, pixel, area.y, 1, area.height);
            else
                cairo_rectangle(canvas->cr, area.x, pixel, area.width, 1);
        }
    }
    adit_finish_path(canvas, ADIT_GRID, (AditPaint){0}, 0);
    if (chart->axes[X].kind != ADIT_AXIS_HIDDEN)
        cairo_rectangle(canvas->cr, area.x, area.y + area.height, area.width, 1);
    if (chart->axes[Y].kind != ADIT_AXIS_HIDDEN)
        cairo_rectangle(canvas->cr, area.x - 1, area.y, 1, area.height + 1);
    adit_finish_path(canvas, adit_faded(ADIT_MUTED, 0.5), (AditPaint){0}, 0);
}

static void draw_x_labels(const AditChart *chart, const AditCanvas *canvas, const Ticks *ticks)
{
    const AditRect bounds = chart->figure.bounds;
    const double right =
        MIN(bounds.x + bounds.width,
            chart->frame.area.x + chart->frame.area.width + adit_scaled(canvas, MARGIN));
    const double y =
        chart->frame.area.y + chart->frame.area.height + adit_scaled(canvas, TICK_GAP - 2);
    for (guint i = 0; i < ticks->ticks[X]->len; i++) {
        const AditTick *tick = &g_array_index(ticks->ticks[X], AditTick, i);
        const AditPoint at = {adit_scale_map(&chart->frame.x, tick->value), y};
        AditTextStyle style = {ADIT_MUTED, TICK_SIZE, 0.5, 0, ticks->room[X]};
        if (ticks->slanted) {
            style = (AditTextStyle){ADIT_MUTED,
                                    TICK_SIZE,
                                    1,
                                    0.2,
                                    MIN(ticks->room[X], (at.x - bounds.x - 4) / cos(SLANT)),
                                    .angle = -SLANT};
        } else {
            const AditRect box = adit_measure_text(canvas, tick->text, at, style);
            if (box.x < bounds.x || box.x + box.width > right)
                continue;
        }
        adit_draw_text(canvas, tick->text, at, style);
    }
}

static void draw_labels(const AditChart *chart, const AditCanvas *canvas, AditRect bounds,
                        const Ticks *ticks)
{
    const AditRect area = chart->frame.area;
    draw_x_labels(chart, canvas, ticks);
    for (guint i = 0; i < ticks->ticks[Y]->len; i++) {
        const AditTick *tick = &g_array_index(ticks->ticks[Y], AditTick, i);
        adit_draw_text(canvas, tick->text,
                       (AditPoint){area.x - adit_scaled(canvas, TICK_GAP),
                                   adit_scale_map(&chart->frame.y, tick->value)},
                       (AditTextStyle){ADIT_MUTED, TICK_SIZE, 1, 0.5, ticks->room[Y]});
    }
    const AditPoint centre = adit_rect_centre(area);
    if (chart->axes[X].title)
        adit_draw_text(canvas, chart->axes[X].title,
                       (AditPoint){centre.x, bounds.y + bounds.height},
                       (AditTextStyle){ADIT_INK, 1, 0.5, 1, area.width});
    if (chart->axes[Y].title)
        adit_draw_text(canvas, chart->axes[Y].title, (AditPoint){bounds.x - 1, centre.y},
                       (AditTextStyle){ADIT_INK, 1, 0.5, 0, area.height + adit_scaled(canvas, 20),
                                       .angle = -G_PI_2});
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    AditChart *chart = (AditChart *)figure;
    bounds = adit_rect_inset(bounds, MIN(adit_scaled(canvas, MARGIN), bounds.height / 24));
    bounds = adit_draw_captions(canvas, bounds, chart->title, chart->note);
    bounds = adit_legend_draw(chart->legend, canvas, bounds);
    g_auto(Ticks) ticks = {0};
    lay_out(chart, canvas, bounds, &ticks);
    draw_grid(chart, canvas, &ticks);
    const AditRect area = chart->frame.area;
    AditCanvas for_layers = *canvas;
    for_layers.interactive &= !chart->no_handles;
    for (guint i = 0; i < chart->layers->len; i++) {
        AditLayer *layer = chart->layers->pdata[i];
        cairo_save(canvas->cr);
        cairo_rectangle(canvas->cr, area.x, area.y, area.width, area.height);
        cairo_clip(canvas->cr);
        layer->class->draw(layer, &for_layers, &chart->frame);
        cairo_restore(canvas->cr);
    }
    draw_labels(chart, canvas, bounds, &ticks);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    AditChart *chart = (AditChart *)figure;
    if (pointer.gesture == ADIT_DRAG || pointer.gesture == ADIT_DROP)
        return chart->held && chart->held->class->hit(chart->held, &chart->frame, pointer, hit);
    if (!adit_rect_contains(chart->frame.area, pointer.at))
        return adit_legend_hit(chart->legend, pointer, hit);
    for (guint i = chart->layers->len; i-- > 0;) {
        AditLayer *layer = chart->layers->pdata[i];
        if (layer->class->hit && layer->class->hit(layer, &chart->frame, pointer, hit)) {
            chart->held = layer;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    AditChart *chart = (AditChart *)figure;
    for (guint i = chart->layers->len; i-- > 0;) {
        AditLayer *layer = chart->layers->pdata[i];
        if (layer->class->enclose && layer->class->enclose(layer, &chart->frame, outline, hit))
            return TRUE;
    }
    return FALSE;
}

static void move_scale(AditScale *scale, const AditAxis *axis, double pixel, double zoom,
                       double shift)
{
    const AditScale rest = adit_scale_at_rest(axis);
    const double whole = rest.high - rest.low;
    const double span = scale->high - scale->low;
    /* Stop where doubles can no longer tell the ends apart, and before the data is a speck. */
    const double least = fmax(fmax(fabs(scale->low), fabs(scale->high)) * 1e-12, whole * 1e-9);
    stretch(scale, pixel, CLAMP(1 / zoom, MIN(least / span, 1), MAX(4 * whole / span, 1)));
    const double offset = shift / (scale->to - scale->from) * (scale->high - scale->low);
    const double allowed = CLAMP(offset, scale->low - rest.high, scale->high - rest.low);
    scale->low -= allowed;
    scale->high -= allowed;
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    AditChart *chart = (AditChart *)figure;
    chart->zoomed = !move.reset;
    if (!move.reset && !chart->axes[X].fixed)
        move_scale(&chart->frame.x, &chart->axes[X], move.at.x, move.zoom, move.shift.x);
    if (!move.reset && !chart->axes[Y].fixed)
        move_scale(&chart->frame.y, &chart->axes[Y], move.at.y, move.zoom, move.shift.y);
    return TRUE;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    AditChart *chart = (AditChart *)figure;
    const AditChart *before = (const AditChart *)former;
    for (int axis = X; axis <= Y; axis++) {
        const AditScale now = adit_scale_at_rest(&chart->axes[axis]);
        const AditScale then = adit_scale_at_rest(&before->axes[axis]);
        if (now.low != then.low || now.high != then.high || now.log != then.log)
            return;
    }
    chart->frame = before->frame;
    chart->zoomed = before->zoomed;
}

static void free_layer(AditLayer *layer)
{
    if (layer->class->clear)
        layer->class->clear(layer);
    g_free(layer);
}

static void clear(AditFigure *figure)
{
    AditChart *chart = (AditChart *)figure;
    for (int axis = X; axis <= Y; axis++) {
        g_free((char *)chart->axes[axis].title);
        if (chart->axes[axis].labels)
            adit_labels_unref((AditLabels *)chart->axes[axis].labels);
    }
    g_ptr_array_unref(chart->layers);
    adit_legend_free(chart->legend);
    g_free(chart->title);
    g_free(chart->note);
}

AditChart *adit_chart_new(AditAxis x, AditAxis y, char *description)
{
    static const AditFigureClass class = {sizeof(AditChart), clear,     draw,  hit_test,
                                          enclose,           move_view, follow};
    AditChart *chart = (AditChart *)adit_figure_new(&class, description);
    chart->legend = adit_legend_new();
    chart->layers = g_ptr_array_new_with_free_func((GDestroyNotify)free_layer);
    chart->axes[X] = x;
    chart->axes[Y] = y;
    for (int axis = X; axis <= Y; axis++) {
        chart->axes[axis].title = g_strdup(chart->axes[axis].title);
        chart->axes[axis].labels = adit_labels_ref(chart->axes[axis].labels);
    }
    return chart;
}

AditLayer *adit_chart_add_layer(AditChart *chart, const AditLayerClass *class, int depth)
{
    AditLayer *layer = g_malloc0(class->size);
    *layer = (AditLayer){class, depth};
    guint place = chart->layers->len;
    while (place > 0 && ((AditLayer *)chart->layers->pdata[place - 1])->depth > depth)
        place--;
    g_ptr_array_insert(chart->layers, place, layer);
    return layer;
}

void adit_chart_take_x(AditChart *chart, const AditChart *other)
{
    if (!chart->zoomed)
        chart->frame.y = adit_scale_at_rest(&chart->axes[Y]);
    chart->frame.x.low = other->frame.x.low;
    chart->frame.x.high = other->frame.x.high;
    chart->zoomed = other->zoomed;
}

void adit_chart_include(AditChart *chart, AditPoint value)
{
    for (int axis = X; axis <= Y; axis++) {
        const double wanted = axis == X ? value.x : value.y;
        if (isfinite(wanted) && (wanted > 0 || chart->axes[axis].kind != ADIT_AXIS_LOG)) {
            chart->axes[axis].low = fmin(chart->axes[axis].low, wanted);
            chart->axes[axis].high = fmax(chart->axes[axis].high, wanted);
        }
    }
}
