#include "plot/layers/trace.h"

#include "engine/base/number.h"
#include "engine/math/simd.h"

typedef struct {
    AditLayer layer;
    AditTable *table;
    AditColumn *values;
    AditPaint paint;
} Trace;

typedef struct {
    double low;
    double high;
} Range;

ADIT_VECTORISED static Range range_of(const double *values, gsize begin, gsize end)
{
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (gsize row = begin; row < end; row++) {
        low = MIN(low, values[row]);
        high = MAX(high, values[row]);
    }
    return (Range){low, high};
}

/* The first row at or to the right of @pixel. */
static gsize row_from(const Trace *trace, const AditFrame *frame, double pixel)
{
    const double row = ceil(adit_scale_unmap(&frame->x, pixel) - 1);
    return (gsize)CLAMP(row, 0, trace->table->rows);
}

/* Shades each column of pixels by the share of its rows that is selected, judged from a few. */
static void shade_selected(const Trace *trace, const AditCanvas *canvas, const AditFrame *frame)
{
    const double half = (adit_scale_map(&frame->x, 1) - adit_scale_map(&frame->x, 0)) / 2;
    for (int i = 0; i < frame->area.width; i++) {
        const double x = frame->area.x + i;
        const gsize begin = row_from(trace, frame, x - half);
        const gsize end =
            MIN(MAX(row_from(trace, frame, x + 1 - half), begin + 1), trace->table->rows);
        gsize seen = 0;
        gsize selected = 0;
        for (gsize row = begin; row < end; row += (end - begin) / 64 + 1, seen++)
            selected += adit_selection_has(canvas->selection, adit_table_id(trace->table, row));
        if (selected == 0)
            continue;
        cairo_rectangle(canvas->cr, x, frame->area.y, 1, frame->area.height);
        adit_finish_path(canvas, adit_faded(adit_group_paint(1), 0.1 + 0.3 * selected / seen),
                         (AditPaint){0}, 0);
    }
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Trace *trace = (const Trace *)layer;
    const double *values = trace->values->values;
    const AditRect area = frame->area;
    if (canvas->selection)
        shade_selected(trace, canvas, frame);
    const gsize first = MAX(row_from(trace, frame, area.x), 1) - 1;
    const gsize last = MIN(row_from(trace, frame, area.x + area.width) + 1, trace->table->rows);
    if (last - first <= area.width) {
        for (gsize row = first; row < last; row++) {
            const AditPoint at = adit_frame_map(frame, (AditPoint){row + 1, values[row]});
            cairo_line_to(canvas->cr, at.x, at.y);
        }
        adit_finish_path(canvas, (AditPaint){0}, trace->paint, 1.3);
        return;
    }
    /* A column of pixels spans all of its rows' values, so that no spike is lost. */
    for (int i = 0; i < area.width; i++) {
        const gsize begin = row_from(trace, frame, area.x + i);
        const gsize end = row_from(trace, frame, area.x + i + 1);
        if (begin == end)
            continue;
        const Range range = range_of(values, MAX(begin, 1) - 1, end);
        const double top = floor(adit_scale_map(&frame->y, range.high) - 0.3);
        cairo_rectangle(canvas->cr, area.x + i, top, 1,
                        ceil(adit_scale_map(&frame->y, range.low) + 0.3) - top);
    }
    adit_finish_path(canvas, trace->paint, (AditPaint){0}, 0);
}

static AditSelection *select_rows(const Trace *trace, gsize begin, gsize end)
{
    AditSelection *rows = adit_selection_new(trace->table->id_limit);
    for (gsize row = begin; row < end; row++)
        adit_selection_add(rows, adit_table_id(trace->table, row));
    return rows;
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Trace *trace = (const Trace *)layer;
    const double place = round(adit_scale_unmap(&frame->x, pointer.at.x) - 1);
    if (!(place >= 0 && place < trace->table->rows))
        return FALSE;
    const gsize row = (gsize)place;
    const AditPoint at = adit_frame_map(frame, (AditPoint){row + 1, trace->values->values[row]});
    g_autofree char *name = adit_table_row_name(trace->table, row);
    hit->text = g_strjoin("\n", name, adit_number_shown(trace->values->values[row], 5).text, NULL);
    hit->outline = adit_rect_inset((AditRect){at.x, at.y}, -5);
    hit->round = TRUE;
    if (pointer.gesture == ADIT_CLICK)
        hit->rows = select_rows(trace, row, row + 1);
    return TRUE;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const Trace *trace = (const Trace *)layer;
    const AditRect bounds = adit_outline_bounds(outline);
    hit->rows = select_rows(trace, row_from(trace, frame, bounds.x),
                            row_from(trace, frame, bounds.x + bounds.width));
    return TRUE;
}

static void clear(AditLayer *layer)
{
    adit_table_unref(((Trace *)layer)->table);
    adit_column_unref(((Trace *)layer)->values);
}

void adit_chart_add_trace(AditChart *chart, const AditTable *table, const AditColumn *values,
                          AditPaint paint)
{
    static const AditLayerClass class = {sizeof(Trace), clear, draw, hit_test, enclose};
    Trace *trace = (Trace *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    *trace = (Trace){trace->layer, adit_table_ref(table), adit_column_ref(values), paint};
    const Range range = range_of(values->values, 0, table->rows);
    adit_chart_include(chart, (AditPoint){NAN, range.low});
    adit_chart_include(chart, (AditPoint){NAN, range.high});
}
