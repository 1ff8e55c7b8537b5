#include "plot/layers/points/points.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/base/number.h"
#include "engine/base/random.h"
#include "engine/table/statistics.h"
#include "plot/layers/points/raster.h"

#include <string.h>

enum {
    MOST_MARKERS = 2500,
    MOST_COLOURS = 256,
    REACH = 9, /* how near, in pixels, the pointer must be */
    DETAIL_LINES = 8,
};

typedef struct {
    AditLayer layer;
    AditTable *table;
    AditTable *colour_table;
    guint colour_column;
    AditPaintKind paint_kind;
    gsize count;
    AditScale rest[2]; /* positions are shares of these ranges */
    float *positions;  /* x and y for each row; NAN if it cannot be shown */
    gint32 *colours;   /* a group, or a step of the ramp; -1 if missing */
    float *memberships;
    guint groups;
    double opacity;
    /* The last raster, and what it was drawn for. */
    cairo_surface_t *raster;
    AditFrame raster_frame;
    AditSelection *raster_selection;
    AditTheme raster_theme;
} Points;

/* pixel = position * scale + offset */
typedef struct {
    float scale[2];
    float offset[2];
} Mapping;

static Mapping map_onto(const Points *points, const AditFrame *frame, AditPoint origin, double ratio)
{
    Mapping mapping;
    for (int axis = 0; axis < 2; axis++) {
        const AditScale *scale = axis ? &frame->y : &frame->x;
        const AditScale *rest = &points->rest[axis];
        const double slope = (scale->to - scale->from) / (scale->high - scale->low);
        mapping.scale[axis] = (float)(slope * (rest->high - rest->low) * ratio);
        mapping.offset[axis] = (float)((scale->from + slope * (rest->low - scale->low) - (axis ? origin.y : origin.x)) * ratio);
    }
    return mapping;
}

static inline AditPoint pixel_of(const Points *points, const Mapping *mapping, gsize row)
{
    return (AditPoint){(double)(points->positions[2 * row] * mapping->scale[0] + mapping->offset[0]),
                       (double)(points->positions[2 * row + 1] * mapping->scale[1] + mapping->offset[1])};
}

static AditPaint paint_of(const Points *points, gint32 colour)
{
    if (points->paint_kind == ADIT_PAINT_GROUP || colour < 0)
        return adit_group_paint(colour);
    return adit_paint(points->paint_kind, colour / (MOST_COLOURS - 1.0));
}

typedef float Palette[MOST_COLOURS + 1][4];

static void fill_palette(const Points *points, const AditTheme *theme, Palette palette)
{
    for (gint32 i = -1; i < MOST_COLOURS; i++) {
        const AditColour colour = adit_colour(theme, paint_of(points, i));
        memcpy(palette[i + 1], (float[]){(float)colour.red, (float)colour.green, (float)colour.blue, 1},
               sizeof *palette);
    }
}

static inline const float *colour_of(const Points *points, Palette palette, gsize row, float *blend)
{
    if (!points->memberships || points->colours[row] < 0)
        return palette[points->colours[row] % MOST_COLOURS + 1];
    memset(blend, 0, 4 * sizeof *blend);
    for (guint group = 0; group < points->groups; group++)
        for (int channel = 0; channel < 4; channel++)
            blend[channel] += points->memberships[row * points->groups + group] * palette[group % MOST_COLOURS + 1][channel];
    return blend;
}

static gboolean is_bright(const Points *points, const AditSelection *selection, gsize row)
{
    return !selection || adit_selection_has(selection, adit_table_id(points->table, row));
}

static void draw_markers(const Points *points, const AditCanvas *canvas, const AditFrame *frame,
                         const guint32 *rows, gsize count)
{
    const Mapping mapping = map_onto(points, frame, (AditPoint){0, 0}, 1);
    const double room = sqrt(frame->area.width * frame->area.height / MAX(count, 1));
    const double radius = CLAMP(room / 7, 1.7, adit_scaled(canvas, 4.2));
    const double opacity = points->opacity > 0 ? points->opacity : count > 600 ? 0.7 : 0.85;
    Palette palette;
    fill_palette(points, &canvas->theme, palette);
    for (int bright = canvas->selection ? 0 : 1; bright <= 1; bright++) {
        for (gsize i = 0; i < count; i++) {
            if (is_bright(points, canvas->selection, rows[i]) != bright)
                continue;
            float blend[4];
            const float *colour = colour_of(points, palette, rows[i], blend);
            const gint32 group = points->paint_kind == ADIT_PAINT_GROUP ? points->colours[rows[i]] : 0;
            adit_path_shape(canvas, adit_group_shape(group), pixel_of(points, &mapping, rows[i]), radius);
            cairo_set_source_rgba(canvas->cr, (double)colour[0], (double)colour[1], (double)colour[2],
                                  !bright ? ADIT_UNSELECTED_ALPHA : canvas->selection ? 1 : opacity);
            cairo_fill_preserve(canvas->cr);
            const AditPaint edge = canvas->selection ? ADIT_INK : adit_faded(ADIT_PAPER, 0.7);
            adit_finish_path(canvas, (AditPaint){0}, bright && count < 1000 ? edge : (AditPaint){0}, 0.7);
        }
    }
}

static cairo_surface_t *render_rows(const Points *points, const AditCanvas *canvas, const AditFrame *frame,
                                    const AditSelection *only)
{
    const AditRect area = frame->area;
    const double ratio = canvas->pixel_ratio;
    const Mapping mapping = map_onto(points, frame, (AditPoint){area.x, area.y}, ratio);
    AditRaster raster;
    if (!adit_raster_begin(&raster, (int)(area.width * ratio), (int)(area.height * ratio)))
        return NULL;
    Palette palette;
    fill_palette(points, &canvas->theme, palette);
    for (gsize row = 0; row < points->count; row++) {
        float blend[4];
        const AditPoint pixel = pixel_of(points, &mapping, row);
        if (is_bright(points, only, row))
            adit_raster_add(&raster, (float)pixel.x, (float)pixel.y, colour_of(points, palette, row, blend));
    }
    return adit_raster_finish(&raster, (int)round(ratio * adit_scaled(canvas, 1)));
}

static void render(Points *points, const AditCanvas *canvas, const AditFrame *frame)
{
    cairo_surface_destroy(points->raster);
    g_clear_pointer(&points->raster_selection, adit_selection_unref);
    points->raster = render_rows(points, canvas, frame, canvas->selection);
    points->raster_frame = *frame;
    points->raster_selection = adit_selection_ref(canvas->selection);
    points->raster_theme = canvas->theme;
    cairo_surface_t *all = canvas->selection && points->raster ? render_rows(points, canvas, frame, NULL) : NULL;
    if (all) {
        cairo_t *cr = cairo_create(points->raster);
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
        cairo_set_source_surface(cr, all, 0, 0);
        cairo_paint_with_alpha(cr, ADIT_UNSELECTED_ALPHA);
        cairo_destroy(cr);
        cairo_surface_destroy(all);
    }
    if (points->raster)
        cairo_surface_set_device_scale(points->raster, canvas->pixel_ratio, canvas->pixel_ratio);
}

static gboolean same_scale(const AditScale *a, const AditScale *b)
{
    return a->low == b->low && a->high == b->high && a->from == b->from && a->to == b->to;
}

static gboolean raster_is_current(const Points *points, const AditCanvas *canvas, const AditFrame *frame)
{
    return points->raster && same_scale(&frame->x, &points->raster_frame.x) &&
           same_scale(&frame->y, &points->raster_frame.y) && canvas->selection == points->raster_selection &&
           canvas->theme.dark == points->raster_theme.dark && canvas->theme.font_size == points->raster_theme.font_size &&
           cairo_image_surface_get_width(points->raster) == (int)(frame->area.width * canvas->pixel_ratio);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Points *points = (Points *)layer;
    if (!raster_is_current(points, canvas, frame)) {
        const Mapping mapping = map_onto(points, frame, (AditPoint){0, 0}, 1);
        const AditRect reach = adit_rect_inset(frame->area, -REACH);
        guint32 visible[MOST_MARKERS + 1];
        gsize count = 0;
        for (gsize row = 0; row < points->count && count <= MOST_MARKERS; row++)
            if (adit_rect_contains(reach, pixel_of(points, &mapping, row)))
                visible[count++] = row;
        if (count <= MOST_MARKERS) {
            /* In file order the last class would cover the others. */
            AditRandom random = adit_random_seeded(1);
            adit_random_shuffle(&random, visible, count);
            draw_markers(points, canvas, frame, visible, count);
            return;
        }
        render(points, canvas, frame);
    }
    if (points->raster) {
        cairo_set_source_surface(canvas->cr, points->raster, frame->area.x, frame->area.y);
        cairo_paint_with_alpha(canvas->cr, points->opacity > 0 ? points->opacity : 1);
    }
}

static void append_value(GString *text, const AditTable *table, gsize row, guint column)
{
    g_autofree char *value = adit_attribute_show(table->attributes[column], adit_table_value(table, row, column), 6);
    g_string_append_printf(text, "\n%s: %s", adit_attribute_title(table->attributes[column]), value);
}

static char *describe_row(const Points *points, gsize row)
{
    const AditTable *table = points->table;
    g_autofree char *name = adit_table_row_name(table, row);
    GString *text = g_string_new(name);
    if (points->colour_table && points->colour_table != table)
        append_value(text, points->colour_table, row, points->colour_column);
    for (guint group = 0; points->memberships && group < points->groups; group++) {
        const double share = (double)points->memberships[row * points->groups + group];
        const AditLabels *labels = points->colour_table->attributes[points->colour_column]->labels;
        if (share >= 0.02)
            g_string_append_printf(text, _("\nMembership of %s: %s"), adit_labels_get(labels, group),
                                   adit_share_shown(share).text);
    }
    if (table->class_column >= 0)
        append_value(text, table, row, table->class_column);
    for (guint i = 0; i < MIN(table->input_count, DETAIL_LINES); i++)
        append_value(text, table, row, table->inputs[i]);
    return g_string_free(text, FALSE);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer, AditHit *hit)
{
    const Points *points = (const Points *)layer;
    const Mapping mapping = map_onto(points, frame, pointer.at, 1);
    double least = REACH * REACH;
    gssize nearest = -1;
    for (gsize row = 0; row < points->count; row++) {
        const AditPoint gap = pixel_of(points, &mapping, row);
        if (gap.x * gap.x + gap.y * gap.y < least) {
            least = gap.x * gap.x + gap.y * gap.y;
            nearest = row;
        }
    }
    if (nearest < 0)
        return FALSE;
    const AditPoint gap = pixel_of(points, &mapping, nearest);
    hit->text = describe_row(points, nearest);
    hit->outline = adit_rect_inset((AditRect){pointer.at.x + gap.x, pointer.at.y + gap.y}, -8);
    hit->round = TRUE;
    if (pointer.gesture == ADIT_CLICK) {
        hit->rows = adit_selection_new(points->table->id_limit);
        adit_selection_add(hit->rows, adit_table_id(points->table, nearest));
    }
    return TRUE;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const Points *points = (const Points *)layer;
    const AditRect area = frame->area;
    /* Testing against a mask costs the same however many corners the lasso has. */
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)area.width, (int)area.height);
    cairo_t *cr = cairo_create(mask);
    for (guint i = 0; i < outline.count; i++)
        cairo_line_to(cr, outline.corners[i].x - area.x, outline.corners[i].y - area.y);
    cairo_fill(cr);
    cairo_destroy(cr);
    cairo_surface_flush(mask);
    const guint8 *coverage = cairo_image_surface_get_data(mask);
    const gsize stride = cairo_image_surface_get_stride(mask);
    const Mapping mapping = map_onto(points, frame, (AditPoint){area.x, area.y}, 1);
    hit->rows = adit_selection_new(points->table->id_limit);
    for (gsize row = 0; coverage && row < points->count; row++) {
        const AditPoint pixel = pixel_of(points, &mapping, row);
        if (pixel.x >= 0 && pixel.x < area.width && pixel.y >= 0 && pixel.y < area.height &&
            coverage[(gsize)pixel.y * stride + (gsize)pixel.x] >= 128)
            adit_selection_add(hit->rows, adit_table_id(points->table, row));
    }
    cairo_surface_destroy(mask);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    Points *points = (Points *)layer;
    adit_table_unref(points->table);
    g_clear_pointer(&points->colour_table, adit_table_unref);
    g_clear_pointer(&points->raster_selection, adit_selection_unref);
    cairo_surface_destroy(points->raster);
    g_free(points->positions);
    g_free(points->colours);
    g_free(points->memberships);
}

static void place_points(Points *points, const AditChart *chart, const AditPointsStyle *style)
{
    AditRandom random = adit_random_seeded(1);
    for (int axis = 0; axis < 2; axis++) {
        const double *values = (axis ? style->y : style->x)->values;
        const double jitter = axis ? style->jitter.y : style->jitter.x;
        AditScale *rest = &points->rest[axis];
        *rest = adit_scale_at_rest(&chart->axes[axis]);
        rest->to = 1;
        for (gsize row = 0; row < points->count; row++) {
            const double shift = jitter > 0 ? jitter * (2 * adit_random_uniform(&random) - 1) : 0;
            points->positions[2 * row + axis] = (float)adit_scale_map(rest, values[row] + shift);
        }
    }
}

static gboolean colour_points(Points *points, AditLegend *legend, const AditJob *job, GError **error)
{
    const AditTable *table = points->colour_table;
    const AditAttribute *attribute = table->attributes[points->colour_column];
    g_autoptr(AditColumn) column = adit_table_dense_column(table, points->colour_column, error);
    g_autofree AditStatistics *range = adit_statistics_new(table, &points->colour_column, 1, job, error);
    if (!column || !range)
        return FALSE;
    points->groups = adit_labels_count(attribute->labels);
    points->paint_kind = attribute->labels ? ADIT_PAINT_GROUP : ADIT_PAINT_RAMP;
    const double span = range->maximum - range->minimum;
    for (gsize row = 0; row < points->count; row++) {
        const double value = column->values[row];
        const double step = span > 0 ? (value - range->minimum) / span * (MOST_COLOURS - 1) : MOST_COLOURS / 2.0;
        points->colours[row] = !isfinite(value) ? -1 : (gint32)(attribute->labels ? value : step);
    }
    if (legend && attribute->labels)
        adit_legend_add_groups(legend, table, points->colour_column, ADIT_KEY_MARKER);
    else if (legend)
        adit_legend_set_bar(legend, adit_attribute_title(attribute), ADIT_PAINT_RAMP, range->minimum, range->maximum);
    return TRUE;
}

gboolean adit_chart_add_points(AditChart *chart, const AditPointsStyle *style, AditLegend *legend,
                               const AditJob *job, GError **error)
{
    static const AditLayerClass class = {sizeof(Points), clear, draw, hit_test, enclose};
    Points *points = (Points *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    points->table = adit_table_ref(style->table);
    points->count = style->table->rows;
    points->opacity = style->opacity;
    points->paint_kind = ADIT_PAINT_GROUP;
    points->positions = adit_new(float, 2 * points->count, error);
    points->colours = adit_new(gint32, points->count, error);
    if (!points->positions || !points->colours)
        return FALSE;
    place_points(points, chart, style);
    if (!style->colour_table)
        return TRUE;
    points->colour_table = adit_table_ref(style->colour_table);
    points->colour_column = style->colour_column;
    if (!colour_points(points, legend, job, error))
        return FALSE;
    const gsize shares = style->memberships ? points->count * points->groups : 0;
    if (shares > 0 && !(points->memberships = adit_new(float, shares, error)))
        return FALSE;
    for (gsize i = 0; i < shares; i++)
        points->memberships[i] = (float)style->memberships[i];
    return TRUE;
}
