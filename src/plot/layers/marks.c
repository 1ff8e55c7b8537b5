#include "plot/layers/marks.h"

#include <string.h>

enum {
    REACH = 6, /* how near, in pixels, the pointer must be to a line */
    LABEL_INSIDE_FROM = 8,
};

typedef enum {
    RECT,
    LINE,
    POLYGON,
    MARKER,
    TEXT,
} Form;

typedef struct {
    Form form;
    AditMark mark;
    guint first; /* in the layer's points */
    guint count;
    AditShape shape;
    double radius;
    AditTextStyle style;
} Item;

struct AditMarks {
    AditLayer layer;
    GArray *items;
    GArray *points;
    GArray *pixels; /* the points in the last drawing */
    GStringChunk *texts;
    double unit;
    AditTable *table;
    gint32 *groups;
    guint group_count;
    AditSelection *counted; /* the selection that the shares are for */
    double *selected_shares;
};

static const Item *item_at(const AditMarks *marks, guint index)
{
    return &g_array_index(marks->items, Item, index);
}

static AditOutline outline_of(const AditMarks *marks, const Item *item)
{
    return (AditOutline){&g_array_index(marks->pixels, AditPoint, item->first), item->count};
}

static AditRect bounds_of(const AditMarks *marks, const Item *item)
{
    return adit_rect_inset(adit_outline_bounds(outline_of(marks, item)),
                           -item->radius * marks->unit);
}

static void count_selected(AditMarks *marks, const AditSelection *selection)
{
    if (!selection || !marks->groups || selection == marks->counted)
        return;
    g_clear_pointer(&marks->counted, adit_selection_unref);
    marks->counted = adit_selection_ref(selection);
    double *shares = marks->selected_shares;
    double *totals = shares + marks->group_count;
    memset(shares, 0, 2 * sizeof *shares * marks->group_count);
    for (gsize row = 0; row < marks->table->rows; row++) {
        if (marks->groups[row] < 0)
            continue;
        const double weight = adit_table_weight(marks->table, row);
        totals[marks->groups[row]] += weight;
        shares[marks->groups[row]] +=
            weight * adit_selection_has(selection, adit_table_id(marks->table, row));
    }
    for (guint group = 0; group < marks->group_count; group++)
        shares[group] /= totals[group] > 0 ? totals[group] : 1;
}

/* Whole pixels keep neighbouring cells from showing seams. */
static void path_rect(cairo_t *cr, AditPoint from, AditPoint to)
{
    const double width = round(to.x) - round(from.x);
    const double height = round(to.y) - round(from.y);
    cairo_rectangle(cr, round(from.x), round(from.y), width != 0 ? width : to.x - from.x,
                    height != 0 ? height : to.y - from.y);
}

static void path_item(const AditMarks *marks, const AditCanvas *canvas, const Item *item)
{
    const AditPoint *pixels = outline_of(marks, item).corners;
    if (item->form == RECT) {
        path_rect(canvas->cr, pixels[0], pixels[1]);
    } else if (item->form == MARKER) {
        adit_path_shape(canvas, item->shape, pixels[0], item->radius * marks->unit);
    } else {
        for (guint i = 0; i < item->count; i++) {
            if (isnan(pixels[i].x + pixels[i].y))
                cairo_new_sub_path(canvas->cr);
            else
                cairo_line_to(canvas->cr, pixels[i].x, pixels[i].y);
        }
        if (item->form == POLYGON)
            cairo_close_path(canvas->cr);
    }
}

static void draw_arrow_head(const AditMarks *marks, const AditCanvas *canvas, const Item *item)
{
    const AditPoint *tip = &outline_of(marks, item).corners[item->count - 1];
    const double angle = atan2(tip->y - tip[-1].y, tip->x - tip[-1].x);
    const double length = (6 + 1.5 * item->mark.width) * marks->unit;
    cairo_move_to(canvas->cr, tip->x, tip->y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(canvas->cr, tip->x - length * cos(angle + 0.4 * side),
                      tip->y - length * sin(angle + 0.4 * side));
    adit_finish_path(canvas, item->mark.stroke, (AditPaint){0}, 0);
}

static void draw_selected_part(const AditMarks *marks, const AditCanvas *canvas, const Item *item,
                               double share)
{
    if (item->form != RECT || item->mark.selected == ADIT_FILL_WHOLE) {
        path_item(marks, canvas, item);
        adit_finish_path(canvas, item->mark.fill, item->form == LINE ? item->mark.stroke : ADIT_INK,
                         MAX(item->mark.width, 1.5));
        return;
    }
    const AditPoint from = outline_of(marks, item).corners[0];
    AditPoint to = outline_of(marks, item).corners[1];
    if (item->mark.selected == ADIT_FILL_UPWARDS)
        to.y = from.y + (to.y - from.y) * share;
    else
        to.x = from.x + (to.x - from.x) * share;
    path_rect(canvas->cr, from, to);
    adit_finish_path(canvas, item->mark.fill, item->mark.stroke, item->mark.width);
}

/* -1 if the item takes no part in the selection. */
static double selected_share(const AditMarks *marks, const AditCanvas *canvas, const Item *item)
{
    return canvas->selection && marks->groups && item->mark.group
               ? marks->selected_shares[item->mark.group - 1]
               : -1;
}

static gboolean holds_its_label(const Item *item)
{
    return item->form == MARKER && item->radius >= LABEL_INSIDE_FROM;
}

static void draw_item(const AditMarks *marks, const AditCanvas *canvas, const Item *item)
{
    const AditMark *mark = &item->mark;
    const double alpha = selected_share(marks, canvas, item) < 0 ? 1 : 1.3 * ADIT_UNSELECTED_ALPHA;
    cairo_set_dash(canvas->cr, &(double){4 * marks->unit}, mark->dashed ? 1 : 0, 0);
    path_item(marks, canvas, item);
    adit_finish_path(canvas, adit_faded(mark->fill, alpha), adit_faded(mark->stroke, alpha),
                     mark->width);
    if (mark->arrow && item->count > 1)
        draw_arrow_head(marks, canvas, item);
    /* At once, so that a marker drawn later covers this one's label too. */
    if (mark->label && holds_its_label(item))
        adit_draw_text(canvas, mark->label, outline_of(marks, item).corners[0],
                       (AditTextStyle){adit_paint_on(&canvas->theme, adit_faded(mark->fill, alpha)),
                                       mark->label_size, 0.5, 0.5, .bold = TRUE});
}

static void draw_label(const AditMarks *marks, const AditCanvas *canvas, const Item *item,
                       AditRect area, GArray *taken)
{
    const AditRect bounds = bounds_of(marks, item);
    const double share = selected_share(marks, canvas, item);
    const gboolean faded = share == 0 || (share > 0 && item->mark.selected != ADIT_FILL_WHOLE);
    AditPoint at = adit_rect_centre(bounds);
    AditTextStyle style = {faded ? ADIT_INK : adit_paint_on(&canvas->theme, item->mark.fill),
                           item->mark.label_size, 0.5, 0.5};
    const gboolean inside = item->form == RECT || item->form == POLYGON;
    if (inside && bounds.height < canvas->theme.font_size * (style.size > 0 ? style.size : 1))
        return;
    if (item->form == TEXT) {
        style = item->style;
    } else if (item->form == LINE || item->form == MARKER) {
        style = (AditTextStyle){ADIT_INK, item->mark.label_size, item->form == LINE ? 0.5 : 0, 0.5,
                                .halo = TRUE};
        at.x += item->form == LINE ? 0 : bounds.width / 2 + 3;
    }
    const AditRect box = adit_measure_text(canvas, item->mark.label, at, style);
    if (inside ? box.width <= bounds.width - 2
               : style.angle != 0 || adit_claim_room(taken, area, box))
        adit_draw_text(canvas, item->mark.label, at, style);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    AditMarks *marks = (AditMarks *)layer;
    marks->unit = adit_scaled(canvas, 1);
    count_selected(marks, canvas->selection);
    g_array_set_size(marks->pixels, marks->points->len);
    for (guint i = 0; i < marks->points->len; i++)
        g_array_index(marks->pixels, AditPoint, i) =
            adit_frame_map(frame, g_array_index(marks->points, AditPoint, i));

    g_autoptr(GPtrArray) visible = g_ptr_array_new();
    for (guint i = 0; i < marks->items->len; i++)
        if (adit_rects_overlap(adit_rect_inset(bounds_of(marks, item_at(marks, i)), -2),
                               frame->area))
            g_ptr_array_add(visible, (Item *)item_at(marks, i));
    for (guint i = 0; i < visible->len; i++)
        if (((const Item *)visible->pdata[i])->form != TEXT)
            draw_item(marks, canvas, visible->pdata[i]);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
    for (guint i = 0; i < visible->len; i++)
        if (selected_share(marks, canvas, visible->pdata[i]) > 0)
            draw_selected_part(marks, canvas, visible->pdata[i],
                               selected_share(marks, canvas, visible->pdata[i]));
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(AditRect));
    for (guint i = 0; i < visible->len; i++)
        if (((const Item *)visible->pdata[i])->mark.label && !holds_its_label(visible->pdata[i]))
            draw_label(marks, canvas, visible->pdata[i], frame->area, taken);
}

static double distance_to_segment(AditPoint point, AditPoint from, AditPoint to)
{
    const AditPoint along = {to.x - from.x, to.y - from.y};
    const double length = along.x * along.x + along.y * along.y;
    const double share =
        length > 0 ? ((point.x - from.x) * along.x + (point.y - from.y) * along.y) / length : 0;
    return hypot(from.x + CLAMP(share, 0, 1) * along.x - point.x,
                 from.y + CLAMP(share, 0, 1) * along.y - point.y);
}

static gboolean touches(const AditMarks *marks, const Item *item, AditPoint point)
{
    const AditOutline outline = outline_of(marks, item);
    if (item->form == POLYGON && item->mark.fill.kind != ADIT_PAINT_NONE)
        return adit_outline_contains(outline, point);
    if (item->form == RECT || item->form == MARKER)
        return adit_rect_contains(
            adit_rect_inset(bounds_of(marks, item), item->form == MARKER ? -3 : 0), point);
    for (guint i = 1; i < outline.count; i++)
        if (distance_to_segment(point, outline.corners[i - 1], outline.corners[i]) <= REACH)
            return TRUE;
    return FALSE;
}

static AditSelection *rows_of_groups(const AditMarks *marks, const guint8 *wanted)
{
    AditSelection *rows = adit_selection_new(marks->table->id_limit);
    for (gsize row = 0; row < marks->table->rows; row++)
        if (wanted[marks->groups[row] + 1])
            adit_selection_add(rows, adit_table_id(marks->table, row));
    return rows;
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const AditMarks *marks = (const AditMarks *)layer;
    for (guint i = marks->items->len; i-- > 0;) {
        const Item *item = item_at(marks, i);
        if (!item->mark.details || !touches(marks, item, pointer.at))
            continue;
        hit->text = g_strdup(item->mark.details);
        hit->scheme_change = g_strdup(item->mark.scheme_change);
        hit->view_change = g_strdup(item->mark.view_change);
        hit->round = item->form == MARKER;
        if (item->form == RECT || item->form == MARKER)
            hit->outline = adit_rect_inset(bounds_of(marks, item), hit->round ? -3 : 0);
        if (pointer.gesture == ADIT_CLICK && item->mark.group && marks->groups) {
            g_autofree guint8 *wanted = g_new0(guint8, marks->group_count + 1);
            wanted[item->mark.group] = TRUE;
            hit->rows = rows_of_groups(marks, wanted);
        }
        return TRUE;
    }
    return FALSE;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const AditMarks *marks = (const AditMarks *)layer;
    /* Marks over other layers, such as centres, leave the lasso to the rows below. */
    if (!marks->groups || layer->depth != ADIT_ROWS)
        return FALSE;
    g_autofree guint8 *wanted = g_new0(guint8, marks->group_count + 1);
    for (guint i = 0; i < marks->items->len; i++) {
        const Item *item = item_at(marks, i);
        if (item->mark.group &&
            adit_outline_contains(outline, adit_rect_centre(bounds_of(marks, item))))
            wanted[item->mark.group] = TRUE;
    }
    hit->rows = rows_of_groups(marks, wanted);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    AditMarks *marks = (AditMarks *)layer;
    g_array_unref(marks->items);
    g_array_unref(marks->points);
    g_array_unref(marks->pixels);
    g_string_chunk_free(marks->texts);
    g_clear_pointer(&marks->table, adit_table_unref);
    g_clear_pointer(&marks->counted, adit_selection_unref);
    g_free(marks->groups);
    g_free(marks->selected_shares);
}

AditMarks *adit_chart_add_marks(AditChart *chart, int depth)
{
    static const AditLayerClass class = {sizeof(AditMarks), clear, draw, hit_test, enclose};
    AditMarks *marks = (AditMarks *)adit_chart_add_layer(chart, &class, depth);
    marks->items = g_array_new(FALSE, FALSE, sizeof(Item));
    marks->points = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    marks->pixels = g_array_new(FALSE, TRUE, sizeof(AditPoint));
    marks->texts = g_string_chunk_new(1024);
    return marks;
}

void adit_marks_set_groups(AditMarks *marks, const AditTable *table, gint32 *groups, guint count)
{
    g_assert(!marks->table);
    marks->table = adit_table_ref(table);
    marks->groups = groups;
    marks->group_count = count;
    marks->selected_shares = g_new0(double, 2 * (gsize)count + 1);
}

static void add_item(AditMarks *marks, Item item, const AditPoint *points, gsize count)
{
    const char **texts[] = {&item.mark.label, &item.mark.details, &item.mark.scheme_change,
                            &item.mark.view_change};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        if (*texts[i])
            *texts[i] = g_string_chunk_insert(marks->texts, *texts[i]);
    item.mark.width = item.mark.width > 0 ? item.mark.width : 1;
    item.first = marks->points->len;
    item.count = count;
    if (count == 0)
        return;
    g_array_append_vals(marks->points, points, count);
    g_array_append_val(marks->items, item);
}

void adit_marks_add_rect(AditMarks *marks, AditPoint corner, AditPoint opposite, AditMark mark)
{
    add_item(marks, (Item){RECT, mark}, (const AditPoint[]){corner, opposite}, 2);
}

void adit_marks_add_line(AditMarks *marks, const AditPoint *points, gsize count, AditMark mark)
{
    add_item(marks, (Item){LINE, mark}, points, count);
}

void adit_marks_add_polygon(AditMarks *marks, const AditPoint *points, gsize count, AditMark mark)
{
    add_item(marks, (Item){POLYGON, mark}, points, count);
}

void adit_marks_add_marker(AditMarks *marks, AditPoint at, AditShape shape, double radius,
                           AditMark mark)
{
    add_item(marks, (Item){MARKER, mark, .shape = shape, .radius = radius}, &at, 1);
}

void adit_marks_add_text(AditMarks *marks, AditPoint at, const char *text, AditTextStyle style)
{
    add_item(marks, (Item){TEXT, {.label = text}, .style = style}, &at, 1);
}
