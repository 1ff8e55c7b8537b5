/* Parallel coordinates. Attribute i has an upright axis at x = i, scaled to its range. */
#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/table/statistics.h"
#include "plot/layers/marks.h"
#include "plot/layers/points/raster.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    USUAL_ATTRIBUTES = 10,
    MOST_ATTRIBUTES = 500,
    MOST_LINES = 2000,
    MOST_SEGMENTS = 20000,
    MOST_STROKED_SEGMENTS = 700,
    MOST_MEANS = 12,
    REACH = 4,
};

typedef struct {
    AditColumn *values;
    AditAxis axis;
    AditScale scale; /* onto heights from 0 to 1 */
    guint column;
} Upright;

typedef struct {
    AditLayer layer;
    AditMarking *marking;
    Upright *uprights;
    guint count;
    guint32 sample[2 * MOST_LINES];
    gsize sampled;
    gsize most;
    AditRasterCache cache;
} Lines;

/* Rows with one label are fanned out a little, so that their number shows. */
static double height_of(const Upright *upright, gsize row)
{
    const double fan =
        upright->axis.labels ? 0.3 * (((guint32)row * 2654435761U) / 0x1p32 - 0.5) : 0;
    const double value = upright->values->values[row];
    return isfinite(value) ? adit_scale_map(&upright->scale, value + fan) : (double)NAN;
}

static AditPoint pixel_of(const Lines *lines, const AditFrame *frame, guint i, gsize row)
{
    return adit_frame_map(frame, (AditPoint){i, height_of(&lines->uprights[i], row)});
}

/* The uprights from @first to @last are those in view, and one more on each side. */
static void find_visible(const Lines *lines, const AditFrame *frame, guint *first, guint *last)
{
    *first = (guint)CLAMP(floor(frame->x.low), 0, lines->count - 1);
    *last = (guint)CLAMP(ceil(frame->x.high), 0, lines->count - 1);
}

static void stroke_row(const Lines *lines, const AditCanvas *canvas, const AditFrame *frame,
                       gsize row, double alpha)
{
    for (guint i = 0; i < lines->count; i++) {
        const AditPoint at = pixel_of(lines, frame, i, row);
        if (isnan(at.y))
            cairo_new_sub_path(canvas->cr);
        else
            cairo_line_to(canvas->cr, at.x, at.y);
    }
    adit_marking_set_source(lines->marking, canvas->cr, row, alpha);
    cairo_set_line_width(canvas->cr, adit_scaled(canvas, lines->marking->selected[row] ? 1.5 : 1));
    cairo_stroke(canvas->cr);
}

static void render(Lines *lines, const AditCanvas *canvas, const AditFrame *frame)
{
    const AditRect area = frame->area;
    const double ratio = canvas->pixel_ratio;
    g_auto(AditRaster) usual = {0};
    g_auto(AditRaster) selected = {0};
    if (!adit_raster_begin(&usual, (int)(area.width * ratio), (int)(area.height * ratio)) ||
        (canvas->selection && !adit_raster_begin(&selected, usual.width, usual.height)))
        return;
    guint first, last;
    find_visible(lines, frame, &first, &last);
    for (guint i = first; i < last; i++) {
        for (gsize line = 0; line < lines->sampled; line++) {
            const gsize row = lines->sample[line];
            const AditPoint from = pixel_of(lines, frame, i, row);
            const AditPoint to = pixel_of(lines, frame, i + 1, row);
            float blend[4];
            adit_raster_add_line(lines->marking->selected[row] ? &selected : &usual,
                                 (AditPoint){(from.x - area.x) * ratio, (from.y - area.y) * ratio},
                                 (AditPoint){(to.x - area.x) * ratio, (to.y - area.y) * ratio},
                                 adit_marking_colour(lines->marking, row, blend));
        }
    }
    adit_raster_cache_fill(&lines->cache, canvas, &usual, &selected, 0);
}

static void draw_lines(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Lines *lines = (Lines *)layer;
    const AditMarking *marking = lines->marking;
    const gboolean resample = !lines->sampled || marking->selection != canvas->selection;
    adit_marking_update(lines->marking, canvas);
    if (resample) {
        lines->sampled = adit_marking_sample(marking, lines->most, lines->sample);
        AditRandom random = adit_random_seeded(1);
        adit_random_shuffle(&random, lines->sample, lines->sampled);
    }
    if (lines->sampled * lines->count > MOST_STROKED_SEGMENTS) {
        if (!adit_raster_cache_check(&lines->cache, canvas, &frame->x, &frame->y))
            render(lines, canvas, frame);
        adit_raster_cache_paint(&lines->cache, canvas, canvas->selection ? 1 : 0.7);
        return;
    }
    for (int selected = 0; selected <= 1; selected++)
        for (gsize line = 0; line < lines->sampled; line++)
            if (marking->selected[lines->sample[line]] == selected)
                stroke_row(lines, canvas, frame, lines->sample[line],
                           selected            ? 0.9
                           : canvas->selection ? 0.1
                                               : 0.4);
}

/* The height of a row's line at @x, which lies within the uprights. */
static double height_at(const Lines *lines, double x, gsize row)
{
    const guint i = (guint)x;
    const double left = height_of(&lines->uprights[i], row);
    return x > i ? left + (x - i) * (height_of(&lines->uprights[i + 1], row) - left) : left;
}

static double x_under(const Lines *lines, const AditFrame *frame, double pixel)
{
    return CLAMP(adit_scale_unmap(&frame->x, pixel), 0, lines->count - 1);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Lines *lines = (const Lines *)layer;
    const double x = x_under(lines, frame, pointer.at.x);
    double least = REACH;
    gssize nearest = -1;
    for (gsize line = 0; line < lines->sampled; line++) {
        const AditPoint at =
            adit_frame_map(frame, (AditPoint){x, height_at(lines, x, lines->sample[line])});
        const double gap = hypot(at.x - pointer.at.x, at.y - pointer.at.y);
        if (gap < least) {
            least = gap;
            nearest = lines->sample[line];
            hit->outline = adit_rect_inset((AditRect){at.x, at.y}, -5);
            hit->round = TRUE;
        }
    }
    const AditChannel beside[] = {{lines->marking->table, lines->uprights[(guint)x].column},
                                  {lines->marking->table, lines->uprights[(guint)ceil(x)].column}};
    if (nearest >= 0)
        adit_marking_answer(lines->marking, nearest, beside, 2, pointer.gesture, hit);
    return nearest >= 0;
}

/* Adds the rows, sampled or not, whose lines pass through @outline at @x. */
static void select_at(const Lines *lines, const AditFrame *frame, AditOutline outline, double x,
                      AditSelection *rows)
{
    const gsize height = (gsize)frame->area.height;
    g_autofree guint8 *inside = g_new(guint8, height + 1);
    for (gsize y = 0; y < height; y++)
        inside[y] = adit_outline_contains(
            outline, (AditPoint){adit_scale_map(&frame->x, x), frame->area.y + y + 0.5});
    const AditTable *table = lines->marking->table;
    for (gsize row = 0; row < table->rows; row++) {
        const double y = adit_scale_map(&frame->y, height_at(lines, x, row)) - frame->area.y;
        if (y >= 0 && y < height && inside[(gsize)y])
            adit_selection_add(rows, adit_table_id(table, row));
    }
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const Lines *lines = (const Lines *)layer;
    const AditRect bounds = adit_outline_bounds(outline);
    const guint first = (guint)ceil(x_under(lines, frame, bounds.x));
    const guint last = (guint)x_under(lines, frame, bounds.x + bounds.width);
    hit->rows = adit_selection_new(lines->marking->table->id_limit);
    for (guint i = first; i <= last; i++)
        select_at(lines, frame, outline, i, hit->rows);
    if (first > last)
        select_at(lines, frame, outline, x_under(lines, frame, adit_rect_centre(bounds).x),
                  hit->rows);
    return TRUE;
}

static void clear_lines(AditLayer *layer)
{
    Lines *lines = (Lines *)layer;
    for (guint i = 0; i < lines->count; i++)
        adit_column_unref(lines->uprights[i].values);
    g_free(lines->uprights);
    g_clear_pointer(&lines->marking, adit_marking_free);
    adit_raster_cache_clear(&lines->cache);
}

typedef struct {
    AditLayer layer;
    const Lines *lines;
} Rulers;

static void draw_rulers(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Lines *lines = ((const Rulers *)layer)->lines;
    const double pitch = adit_scale_map(&frame->x, 1) - adit_scale_map(&frame->x, 0);
    guint first, last;
    find_visible(lines, frame, &first, &last);
    for (guint i = first; i <= last; i++) {
        const Upright *upright = &lines->uprights[i];
        const double x = floor(adit_scale_map(&frame->x, i)) + 0.5;
        AditScale scale = upright->scale;
        scale.from = adit_scale_map(&frame->y, 0);
        scale.to = adit_scale_map(&frame->y, 1);
        adit_draw_line(canvas, (AditPoint){x, scale.from}, (AditPoint){x, scale.to},
                       adit_faded(ADIT_MUTED, MIN(pitch / 30, 1)), 1);
        if (pitch < adit_scaled(canvas, 36))
            continue;
        g_autoptr(GArray) ticks = adit_axis_ticks(
            &upright->axis, &scale, adit_scaled(canvas, upright->axis.labels ? 16 : 48));
        for (guint t = 0; t < ticks->len; t++) {
            const AditTick *tick = &g_array_index(ticks, AditTick, t);
            const double y = adit_scale_map(&scale, tick->value);
            const AditTextStyle style = {ADIT_INK, 0.82, 0.5, 0.5, pitch - 4};
            adit_path_rounded(
                canvas,
                adit_rect_inset(adit_measure_text(canvas, tick->text, (AditPoint){x, y}, style),
                                -1),
                3);
            adit_finish_path(canvas, adit_faded(ADIT_PAPER, 0.85), (AditPaint){0}, 0);
            adit_draw_text(canvas, tick->text, (AditPoint){x, y}, style);
        }
    }
}

/* A bold line for each group, through its means; a nominal attribute has none. */
static gboolean add_means(AditChart *chart, const Lines *lines, AditChannel colour, GError **error)
{
    const AditTable *table = lines->marking->table;
    const guint groups = adit_channel_groups(colour);
    g_autofree AditPoint *means = adit_new(AditPoint, (gsize)groups * lines->count, error);
    if (!means)
        return FALSE;
    for (guint i = 0; i < lines->count; i++) {
        double sums[MOST_MEANS + 1] = {0};
        double weights[MOST_MEANS + 1] = {0};
        for (gsize row = 0; !lines->uprights[i].axis.labels && row < table->rows; row++) {
            const double height = height_of(&lines->uprights[i], row);
            if (!isnan(height)) {
                sums[lines->marking->colours[row]] += adit_table_weight(table, row) * height;
                weights[lines->marking->colours[row]] += adit_table_weight(table, row);
            }
        }
        for (guint group = 0; group < groups; group++)
            means[group * lines->count + i] = (AditPoint){i, sums[group + 1] / weights[group + 1]};
    }
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    for (guint group = 0; group < groups; group++) {
        g_autofree char *details = g_strdup_printf(
            _("Mean of %s"), adit_labels_get(adit_channel_attribute(colour)->labels, group));
        const AditPoint *line = means + (gsize)group * lines->count;
        adit_marks_add_line(marks, line, lines->count,
                            (AditMark){.stroke = ADIT_PAPER, .width = 5.5});
        adit_marks_add_line(
            marks, line, lines->count,
            (AditMark){.stroke = adit_group_paint(group), .width = 3, .details = details});
    }
    adit_legend_add(chart->legend, _("Mean"), ADIT_KEY_LINE, ADIT_MUTED, ADIT_SHAPE_CIRCLE);
    return TRUE;
}

static gboolean add_uprights(Lines *lines, const AditTable *table, const GArray *columns,
                             const AditJob *job, GError **error)
{
    const guint *column = (const guint *)(gconstpointer)columns->data;
    g_autofree AditStatistics *ranges =
        adit_statistics_new(table, column, columns->len, job, error);
    if (!ranges || !(lines->uprights = adit_new(Upright, columns->len, error)))
        return FALSE;
    for (guint i = 0; i < columns->len; i++, lines->count++) {
        Upright *upright = &lines->uprights[i];
        upright->column = column[i];
        upright->axis =
            adit_axis_for(table->attributes[column[i]], ranges[i].minimum, ranges[i].maximum);
        upright->axis.padded = FALSE;
        upright->scale = adit_scale_at_rest(&upright->axis);
        upright->scale.to = 1;
        if (!(upright->values = adit_table_dense_column(table, column[i], error)))
            return FALSE;
    }
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditLayerClass lines_class = {sizeof(Lines), clear_lines, draw_lines, hit_test,
                                               enclose};
    static const AditLayerClass rulers_class = {sizeof(Rulers), .draw = draw_rulers};
    const AditTable *table = scene->table;
    AditChannels channels = {0};
    g_autofree char *note = NULL;
    if (!adit_choose_colour(scene, settings, &channels.colour, error))
        return NULL;
    g_autoptr(GArray) columns = adit_choose_attributes(
        scene, settings, channels.colour, USUAL_ATTRIBUTES, MOST_ATTRIBUTES, &note, job, error);
    if (!columns)
        return NULL;
    g_autoptr(AditLabels) names = adit_labels_new();
    gboolean any_numeric = FALSE;
    for (guint i = 0; i < columns->len; i++) {
        const AditAttribute *attribute = table->attributes[g_array_index(columns, guint, i)];
        adit_labels_add_distinct(names, adit_attribute_title(attribute));
        any_numeric |= adit_attribute_is_numeric(attribute);
    }
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){.kind = ADIT_AXIS_NOMINAL, .labels = names},
        (AditAxis){.kind = ADIT_AXIS_HIDDEN, .low = -0.03, .high = 1.03, .fixed = TRUE},
        g_strdup(
            _("Parallel coordinates: a line for each row, across an axis for each attribute")));
    chart->note = g_steal_pointer(&note);
    const gsize most = MIN(MOST_LINES, MOST_SEGMENTS / MAX(columns->len, 1));
    if (table->rows > most)
        adit_note_append(
            &chart->note,
            g_strdup_printf(_("The lines are a sample of %s rows; means and selections use all."),
                            adit_count_shown(most).text));
    Lines *lines = (Lines *)adit_chart_add_layer(chart, &lines_class, ADIT_ROWS);
    lines->most = most;
    const guint groups = adit_channel_groups(channels.colour);
    const gboolean means = adit_settings_boolean(settings, "means") && any_numeric && groups > 0 &&
                           groups <= MOST_MEANS;
    if (!add_uprights(lines, table, columns, job, error) ||
        !(lines->marking = adit_marking_new(table, &channels, chart->legend, job, error)) ||
        (means && !add_means(chart, lines, channels.colour, error)))
        return NULL;
    ((Rulers *)adit_chart_add_layer(chart, &rulers_class, ADIT_ABOVE_ROWS))->lines = lines;
    return adit_chart_finish(&chart);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_inputs(scene, ADIT_PLOTTED_TYPES, 2);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_PLOTTED_TYPES),
    ADIT_COLOUR_OPTION,
    {"means", N_("Means"), N_("A bold line through each group’s means"), ADIT_OPTION_BOOLEAN,
     "true"},
    {0},
};

const AditView adit_parallel_view = {
    .id = "parallel",
    .title = N_("Parallel"),
    .help = N_("A line for each row, across an axis for each attribute."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
