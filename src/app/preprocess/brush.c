#include "app/preprocess/brush.h"

#include "engine/filter/values/cuts.h"

enum {
    BRUSH_STEP = 10,
    SPRAY_DROPS = 3,
};

/* The deviations of the scatter, in radii. */
static const double BRUSH_SCATTER = 0.2;
static const double SPRAY_SCATTER = 0.5;

static gboolean erase(const AditBrush *brush, const AditFrame *frame, AditPoint at, GArray *dabs)
{
    const guint before = dabs->len;
    guint kept = 0;
    for (guint i = 0; i < before; i++) {
        const AditDab dab = g_array_index(dabs, AditDab, i);
        const AditPoint pixel = adit_frame_map(frame, (AditPoint){dab.x, dab.y});
        if (!(hypot(pixel.x - at.x, pixel.y - at.y) <= brush->radius))
            g_array_index(dabs, AditDab, kept++) = dab;
    }
    g_array_set_size(dabs, kept);
    return kept < before;
}

/* With no more digits than the pointer can tell apart. */
static double value_at(const AditScale *scale, double pixel)
{
    const double value = adit_scale_unmap(scale, pixel);
    return adit_round_within(value, fabs(adit_scale_unmap(scale, pixel + 0.05) - value));
}

static gboolean drop(AditBrush *brush, const AditFrame *frame, AditPoint at, double scatter,
                     GArray *dabs)
{
    at.x += scatter * brush->radius * adit_random_normal(&brush->random);
    at.y += scatter * brush->radius * adit_random_normal(&brush->random);
    if (dabs->len >= ADIT_MOST_PAINTED_ROWS ||
        !adit_rect_contains(adit_rect_inset(frame->area, 1), at))
        return FALSE;
    g_array_append_vals(
        dabs, &(AditDab){value_at(&frame->x, at.x), value_at(&frame->y, at.y), brush->label}, 1);
    return TRUE;
}

static gboolean apply_tool(AditBrush *brush, const AditFrame *frame, AditPoint at, gboolean moving,
                           GArray *dabs)
{
    brush->last = at;
    if (brush->tool == ADIT_ERASER)
        return erase(brush, frame, at, dabs);
    /* A click puts its point just where it was aimed. */
    if (brush->tool == ADIT_BRUSH)
        return drop(brush, frame, at, moving ? BRUSH_SCATTER : 0, dabs);
    gboolean changed = FALSE;
    for (int i = 0; i < SPRAY_DROPS; i++)
        changed |= drop(brush, frame, at, SPRAY_SCATTER, dabs);
    return changed;
}

gboolean adit_brush_touch(AditBrush *brush, const AditFrame *frame, AditPoint at, GArray *dabs)
{
    return apply_tool(brush, frame, at, FALSE, dabs);
}

gboolean adit_brush_move(AditBrush *brush, const AditFrame *frame, AditPoint to, GArray *dabs)
{
    const double step = brush->tool == ADIT_BRUSH ? BRUSH_STEP : brush->radius / 3;
    const AditPoint from = brush->last;
    const double length = hypot(to.x - from.x, to.y - from.y);
    gboolean changed = FALSE;
    for (int i = 1; i * step <= length; i++) {
        const double share = i * step / length;
        changed |= apply_tool(
            brush, frame,
            (AditPoint){from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)}, TRUE,
            dabs);
    }
    return changed;
}
