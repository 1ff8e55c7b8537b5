#include "plot/views/hierarchy/cut-line.h"

/* In pixels at the usual font size. */
enum {
    REACH = 6,
    GRIP_LENGTH = 26,
    GRIP_WIDTH = 9,
};

static double pixel_of(const AditCutLine *line, const AditFrame *frame)
{
    return floor(adit_scale_map(line->upright ? &frame->x : &frame->y, line->value)) + 0.5;
}

static void draw_grip(const AditCutLine *line, const AditCanvas *canvas, AditPoint at)
{
    const double width = adit_scaled(canvas, line->upright ? GRIP_WIDTH : GRIP_LENGTH);
    const double height = adit_scaled(canvas, line->upright ? GRIP_LENGTH : GRIP_WIDTH);
    adit_path_rounded(canvas, (AditRect){at.x - width / 2, at.y - height / 2, width, height},
                      fmin(width, height) / 2);
    adit_finish_path(canvas, ADIT_PAPER, ADIT_INK, 1.5);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const AditCutLine *line = (const AditCutLine *)layer;
    const AditRect area = frame->area;
    const double pixel = pixel_of(line, frame);
    const AditPoint from = line->upright ? (AditPoint){pixel, area.y} : (AditPoint){area.x, pixel};
    const AditPoint to = line->upright ? (AditPoint){pixel, area.y + area.height}
                                       : (AditPoint){area.x + area.width, pixel};
    cairo_set_dash(canvas->cr, (const double[]){adit_scaled(canvas, 6), adit_scaled(canvas, 4)}, 2,
                   0);
    adit_draw_line(canvas, from, to, ADIT_INK, 1.5);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
    if (canvas->interactive)
        draw_grip(line, canvas, (AditPoint){(from.x + to.x) / 2, (from.y + to.y) / 2});

    const double gap = adit_scaled(canvas, 5);
    AditTextStyle style = {ADIT_INK, 0.95, .bold = TRUE, .halo = TRUE};
    AditPoint at = {from.x + gap, from.y + gap / 2};
    const AditRect box = adit_measure_text(canvas, line->label, at, style);
    if (box.x + box.width > area.x + area.width)
        at.x -= box.width + 2 * gap;
    if (!line->upright && pixel - box.height - gap > area.y)
        at.y -= box.height + gap;
    adit_draw_text(canvas, line->label, at, style);
}

static void clear(AditLayer *layer)
{
    AditCutLine *line = (AditCutLine *)layer;
    g_clear_pointer(&line->label, g_free);
    g_clear_pointer(&line->change, g_free);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    AditCutLine *line = (AditCutLine *)layer;
    const double pixel = line->upright ? pointer.at.x : pointer.at.y;
    if (pointer.gesture == ADIT_HOVER || pointer.gesture == ADIT_CLICK) {
        if (fabs(pixel - pixel_of(line, frame)) > REACH)
            return FALSE;
        hit->text = g_strjoin("\n", line->label, line->hint, NULL);
    } else {
        const double value = adit_scale_unmap(line->upright ? &frame->x : &frame->y, pixel);
        line->value = CLAMP(value, line->lowest, line->highest);
        clear(layer);
        line->update(line);
        if (pointer.gesture == ADIT_DROP)
            hit->scheme_change = g_strdup(line->change);
    }
    hit->draggable = TRUE;
    return TRUE;
}

void adit_chart_add_cut_line(AditChart *chart, AditCutLine line)
{
    static const AditLayerClass class = {sizeof(AditCutLine), clear, draw, hit_test};
    AditCutLine *added = (AditCutLine *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    line.layer = added->layer;
    *added = line;
    added->update(added);
}
