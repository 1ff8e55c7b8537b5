/* The scatter matrix. Cell (i, j) has attribute j across and attribute i up. Only the cells in view
 * are drawn, and the names stay at the edges while the cells scroll. */
#include "engine/base/memory.h"
#include "plot/layers/points/cloud.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/distribution/bars.h"

#include <string.h>

enum {
    USUAL_ATTRIBUTES = 6,
    MOST_ATTRIBUTES = 250,
    MOST_BARS = 20,
    POINTS_IN_VIEW = 1800000,
    MOST_CELLS_ACROSS = 9,
    MARKERS_IN_VIEW = 4000,
    /* In pixels at the usual font size. */
    GAP = 6,
    NAME_ROOM = 20,
    TICK_ROOM = 17,
};

static const double NOMINAL_JITTER = 0.3;
static const double TICK_SIZE = 0.78;

typedef struct {
    guint column;
    AditAxis axis;
    AditColumn *positions;
    double *sampled; /* the positions of the sample, once a cell needs them */
    AditBars *bars;
    double *selected_bars; /* laid out as the bars' weights, once they are needed */
} Side;

typedef struct {
    AditFigure figure;
    AditLegend *legend;
    char *note;
    AditMarking *marking;
    guint count;
    Side *sides;
    AditCloud *clouds;
    gsize most_sampled;
    gsize sampled;
    guint32 *sample;
    double zoom;
    AditPoint scroll; /* in cells */
    AditRect area;    /* this and the next are of the last drawing */
    AditPoint pitch;
    double gap;
} Matrix;

static double cells_in_view(const Matrix *matrix)
{
    return MIN(matrix->count, MOST_CELLS_ACROSS) / matrix->zoom;
}

static AditFrame frame_of(const Matrix *matrix, guint down, guint across)
{
    const double left = round(matrix->area.x + (across - matrix->scroll.x) * matrix->pitch.x);
    const double top = round(matrix->area.y + (down - matrix->scroll.y) * matrix->pitch.y);
    AditFrame frame = {{left, top, MAX(floor(matrix->pitch.x - matrix->gap), 2),
                        MAX(floor(matrix->pitch.y - matrix->gap), 2)},
                       adit_scale_at_rest(&matrix->sides[across].axis),
                       adit_scale_at_rest(&matrix->sides[down].axis)};
    frame.x.from = left;
    frame.x.to = left + frame.area.width;
    frame.y.from = top + frame.area.height;
    frame.y.to = top;
    return frame;
}

static void resample(Matrix *matrix)
{
    matrix->sampled = adit_marking_sample(matrix->marking, matrix->most_sampled, matrix->sample);
    for (guint i = 0; i < matrix->count; i++) {
        g_clear_pointer(&matrix->sides[i].sampled, g_free);
        g_clear_pointer(&matrix->sides[i].selected_bars, g_free);
    }
}

static const double *sampled_positions(const Matrix *matrix, Side *side)
{
    if (!side->sampled && (side->sampled = adit_new(double, matrix->sampled, NULL)))
        for (gsize i = 0; i < matrix->sampled; i++)
            side->sampled[i] = side->positions->values[matrix->sample[i]];
    return side->sampled;
}

static const double *selected_bars(const Matrix *matrix, Side *side)
{
    const AditTable *table = matrix->marking->table;
    if (side->selected_bars)
        return side->selected_bars;
    /* One place late, so that rows without a bar need no test. */
    double *weights = g_new0(double, (gsize)side->bars->count * side->bars->colours + 1);
    for (gsize row = 0; row < table->rows; row++)
        if (matrix->marking->selected[row])
            weights[side->bars->groups[row] + 1] += adit_table_weight(table, row);
    return side->selected_bars = memmove(weights, weights + 1,
                                         sizeof *weights * side->bars->count * side->bars->colours);
}

static void draw_bars(const Side *side, const double *weights, double alpha,
                      const AditCanvas *canvas, const AditFrame *frame)
{
    const AditBars *bars = side->bars;
    const double unit = 0.92 * frame->area.height / bars->tallest;
    for (guint bar = 0; bar < bars->count && bars->tallest > 0; bar++) {
        double from = bars->origin + bar * bars->width;
        if (bars->labels)
            from = adit_labels_find(side->axis.labels, adit_labels_get(bars->labels, bar)) - 0.5;
        const double left = round(adit_scale_map(&frame->x, from));
        const double width = round(adit_scale_map(&frame->x, from + bars->width)) - left;
        double base = frame->y.from;
        for (guint colour = 0; colour < bars->colours; colour++) {
            const double height = weights[bar * bars->colours + colour] * unit;
            if (height == 0)
                continue;
            cairo_rectangle(canvas->cr, left, round(base), width > 3 ? width - 1 : MAX(width, 1),
                            round(base - height) - round(base));
            adit_finish_path(canvas, adit_faded(adit_bars_paint(bars, colour), alpha),
                             (AditPaint){0}, 0);
            base -= height;
        }
    }
}

static void draw_cell(Matrix *matrix, const AditCanvas *canvas, guint down, guint across,
                      const AditFrame *frame)
{
    Side *side = &matrix->sides[across];
    if (down == across) {
        draw_bars(side, side->bars->weights, canvas->selection ? ADIT_UNSELECTED_ALPHA : 0.9,
                  canvas, frame);
        if (canvas->selection)
            draw_bars(side, selected_bars(matrix, side), 1, canvas, frame);
        return;
    }
    AditCloud *cloud = &matrix->clouds[down * matrix->count + across];
    cloud->marking = matrix->marking;
    cloud->x = sampled_positions(matrix, side);
    cloud->y = sampled_positions(matrix, &matrix->sides[down]);
    cloud->rows = matrix->sample;
    cloud->count = cloud->x && cloud->y ? matrix->sampled : 0;
    cloud->most_markers =
        (gsize)(MARKERS_IN_VIEW / MAX(pow(cells_in_view(matrix), 2) - cells_in_view(matrix), 2));
    adit_cloud_draw(cloud, canvas, frame);
}

static void clip_to(const AditCanvas *canvas, AditRect rect)
{
    cairo_rectangle(canvas->cr, rect.x, rect.y, rect.width, rect.height);
    cairo_clip(canvas->cr);
}

static void draw_cells(Matrix *matrix, const AditCanvas *canvas)
{
    for (guint down = 0; down < matrix->count; down++) {
        for (guint across = 0; across < matrix->count; across++) {
            AditCloud *cloud = &matrix->clouds[down * matrix->count + across];
            const gboolean near = fabs(down - matrix->scroll.y) <= MOST_CELLS_ACROSS &&
                                  fabs(across - matrix->scroll.x) <= MOST_CELLS_ACROSS;
            const AditFrame frame = near ? frame_of(matrix, down, across) : (AditFrame){0};
            if (!near || !adit_rects_overlap(frame.area, matrix->area)) {
                if (cloud->marking)
                    adit_cloud_clear(cloud);
                continue;
            }
            cairo_save(canvas->cr);
            clip_to(canvas, matrix->area);
            clip_to(canvas, frame.area);
            adit_path_rounded(canvas, adit_rect_inset(frame.area, 0.5), 3);
            adit_finish_path(canvas, down == across ? adit_faded(ADIT_GRID, 0.4) : (AditPaint){0},
                             adit_faded(ADIT_MUTED, 0.25), 1);
            draw_cell(matrix, canvas, down, across, &frame);
            cairo_restore(canvas->cr);
        }
    }
}

/* The name and ticks of one attribute, along the bottom or, turned, along the left. */
static void draw_edge(const Matrix *matrix, const AditCanvas *canvas, guint index, gboolean upright)
{
    const AditRect area = matrix->area;
    const AditFrame frame = frame_of(matrix, index, index);
    const AditScale *scale = upright ? &frame.y : &frame.x;
    const double low = MAX(MIN(scale->from, scale->to), upright ? area.y : area.x);
    const double high =
        MIN(MAX(scale->from, scale->to), upright ? area.y + area.height : area.x + area.width);
    if (high - low < adit_scaled(canvas, 24))
        return;
    const AditAxis *axis = &matrix->sides[index].axis;
    const double edge = upright ? area.x - 2 : area.y + area.height - matrix->gap + 2;
    const double beyond = edge + adit_scaled(canvas, upright ? -TICK_ROOM : TICK_ROOM);
    AditTextStyle style = {ADIT_INK,
                           high - low < adit_scaled(canvas, 90) ? 0.85 : 0.95,
                           0.5,
                           upright,
                           high - low + matrix->gap / 2,
                           .angle = upright ? -G_PI_2 : 0};
    const double middle = (low + high) / 2;
    adit_draw_text(canvas, axis->title,
                   upright ? (AditPoint){beyond, middle} : (AditPoint){middle, beyond}, style);

    g_autoptr(GArray) ticks = adit_axis_ticks(
        axis, scale,
        MIN(adit_scaled(canvas, axis->labels ? 22 : 30), fabs(scale->to - scale->from) / 4));
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(AditRect));
    style.paint = ADIT_MUTED;
    style.size = TICK_SIZE;
    if (axis->labels)
        style.max_width = fabs(scale->to - scale->from) / MAX(ticks->len, 1) - 4;
    /* Labels that would be cut down to dots are left to the enlarged cell. */
    if (axis->labels && style.max_width < adit_scaled(canvas, 20) && ticks->len > 3)
        return;
    for (guint i = 0; i < ticks->len; i++) {
        const AditTick *tick = &g_array_index(ticks, AditTick, i);
        const double at = adit_scale_map(scale, tick->value);
        const double width = adit_text_width(canvas, tick->text, style) + 4;
        if (adit_claim_room(taken,
                            (AditRect){low - matrix->gap / 2, 0, high - low + matrix->gap, 1},
                            (AditRect){at - width / 2, 0, width, 1}))
            adit_draw_text(canvas, tick->text,
                           upright ? (AditPoint){edge, at} : (AditPoint){at, edge}, style);
    }
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Matrix *matrix = (Matrix *)figure;
    const gboolean stale = !matrix->sampled || matrix->marking->selection != canvas->selection;
    adit_marking_update(matrix->marking, canvas);
    if (stale)
        resample(matrix);
    bounds = adit_draw_captions(canvas, adit_rect_inset(bounds, adit_scaled(canvas, 10)), NULL,
                                matrix->note);
    bounds = adit_legend_draw(matrix->legend, canvas, bounds);
    const double margin = round(adit_scaled(canvas, NAME_ROOM + TICK_ROOM));
    matrix->gap = round(adit_scaled(canvas, GAP));
    matrix->area = (AditRect){round(bounds.x + margin), round(bounds.y),
                              MAX(round(bounds.width - margin + matrix->gap), 1),
                              MAX(round(bounds.height - margin + matrix->gap), 1)};
    matrix->pitch = (AditPoint){matrix->area.width / cells_in_view(matrix),
                                matrix->area.height / cells_in_view(matrix)};
    for (guint i = 0; i < matrix->count; i++) {
        draw_edge(matrix, canvas, i, FALSE);
        draw_edge(matrix, canvas, i, TRUE);
    }
    /* The last gap belongs to the ticks. */
    matrix->area.height -= matrix->gap;
    draw_cells(matrix, canvas);
}

static gboolean find_cell(const Matrix *matrix, AditPoint at, guint *down, guint *across)
{
    if (!adit_rect_contains(matrix->area, at))
        return FALSE;
    *across =
        (guint)MIN((at.x - matrix->area.x) / matrix->pitch.x + matrix->scroll.x, matrix->count - 1);
    *down =
        (guint)MIN((at.y - matrix->area.y) / matrix->pitch.y + matrix->scroll.y, matrix->count - 1);
    return TRUE;
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const Matrix *matrix = (const Matrix *)figure;
    guint down, across;
    if (!find_cell(matrix, pointer.at, &down, &across))
        return adit_legend_hit(matrix->legend, pointer, hit);
    const AditAttribute *const *attributes = matrix->marking->table->attributes;
    const char *x = attributes[matrix->sides[across].column]->name;
    const char *y = attributes[matrix->sides[down].column]->name;
    g_autofree char *quoted = g_shell_quote(x);
    hit->outline = frame_of(matrix, down, across).area;
    hit->text = down == across ? g_strdup_printf(_("%s\nClick to enlarge"), x)
                               : g_strdup_printf(_("%s against %s\nClick to enlarge"), y, x);
    hit->view_change = down == across
                           ? g_strconcat("density form=histogram attribute=", quoted, NULL)
                           : adit_scatter_change(x, y);
    return TRUE;
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    const Matrix *matrix = (const Matrix *)figure;
    const AditTable *table = matrix->marking->table;
    const AditRect bounds = adit_outline_bounds(outline);
    guint down, across;
    if (!find_cell(matrix, adit_rect_centre(bounds), &down, &across))
        return FALSE;
    const AditFrame frame = frame_of(matrix, down, across);
    const AditCloud all = {matrix->marking, matrix->sides[across].positions->values,
                           matrix->sides[down].positions->values, NULL, table->rows};
    hit->rows = down != across
                    ? adit_cloud_enclose(&all, &frame, outline)
                    : adit_selection_of_range(table, matrix->sides[across].column,
                                              adit_scale_unmap(&frame.x, bounds.x),
                                              adit_scale_unmap(&frame.x, bounds.x + bounds.width));
    return TRUE;
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    Matrix *matrix = (Matrix *)figure;
    const double before = cells_in_view(matrix);
    matrix->zoom =
        move.reset ? 1 : CLAMP(matrix->zoom * move.zoom, 1, MIN(matrix->count, MOST_CELLS_ACROSS));
    if (move.reset || matrix->area.height <= 0) {
        matrix->scroll = (AditPoint){0, 0};
        return TRUE;
    }
    const double after = cells_in_view(matrix);
    const AditRect area = matrix->area;
    const double x = matrix->scroll.x +
                     ((move.at.x - area.x) * (before - after) - move.shift.x * after) / area.width;
    const double y = matrix->scroll.y +
                     ((move.at.y - area.y) * (before - after) - move.shift.y * after) / area.height;
    matrix->scroll =
        (AditPoint){CLAMP(x, 0, matrix->count - after), CLAMP(y, 0, matrix->count - after)};
    return TRUE;
}

static void follow(AditFigure *figure, const AditFigure *former)
{
    Matrix *matrix = (Matrix *)figure;
    const Matrix *before = (const Matrix *)former;
    if (matrix->count == before->count) {
        matrix->zoom = before->zoom;
        matrix->scroll = before->scroll;
    }
}

static void clear(AditFigure *figure)
{
    Matrix *matrix = (Matrix *)figure;
    for (guint i = 0; matrix->sides && i < matrix->count; i++) {
        g_clear_pointer(&matrix->sides[i].positions, adit_column_unref);
        g_clear_pointer(&matrix->sides[i].bars, adit_bars_free);
        g_free(matrix->sides[i].sampled);
        g_free(matrix->sides[i].selected_bars);
    }
    for (guint i = 0; matrix->clouds && i < matrix->count * matrix->count; i++)
        adit_cloud_clear(&matrix->clouds[i]);
    g_clear_pointer(&matrix->marking, adit_marking_free);
    adit_legend_free(matrix->legend);
    g_free(matrix->sides);
    g_free(matrix->clouds);
    g_free(matrix->sample);
    g_free(matrix->note);
}

static gboolean add_sides(Matrix *matrix, const GArray *columns, AditChannel colour,
                          const AditJob *job, GError **error)
{
    const AditTable *table = matrix->marking->table;
    AditBarsRequest request = {.most_bars = MOST_BARS};
    g_autoptr(AditTable) grouped =
        adit_table_with_groups(table, colour, &request.colour_column, error);
    if (!(request.table = grouped) ||
        !adit_job_afford(job, 12.0 * table->rows * columns->len, error))
        return FALSE;
    for (guint i = 0; i < columns->len; i++) {
        Side *side = &matrix->sides[i];
        request.column = side->column = g_array_index(columns, guint, i);
        g_autoptr(AditColumn) values = adit_table_dense_column(table, side->column, error);
        if (!values || !(side->bars = adit_bars_new(request, job, error)))
            return FALSE;
        side->axis = adit_axis_for(table->attributes[side->column], side->bars->statistics.minimum,
                                   side->bars->statistics.maximum);
        side->positions = adit_cloud_positions(values, &side->axis,
                                               side->axis.labels ? NOMINAL_JITTER : 0, i, error);
        if (!side->positions)
            return FALSE;
    }
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditFigureClass class = {sizeof(Matrix), clear,     draw,  hit_test,
                                          enclose,        move_view, follow};
    const AditTable *table = scene->table;
    g_autoptr(AditFigure) figure =
        adit_figure_new(&class, g_strdup(_("Scatter matrix: every attribute against every other")));
    Matrix *matrix = (Matrix *)figure;
    matrix->legend = adit_legend_new();
    matrix->zoom = 1;
    AditChannels channels = {0};
    if (!adit_choose_colour(scene, settings, &channels.colour, error))
        return NULL;
    g_autoptr(GArray) columns =
        adit_choose_attributes(scene, settings, channels.colour, USUAL_ATTRIBUTES, MOST_ATTRIBUTES,
                               &matrix->note, job, error);
    if (!columns)
        return NULL;
    matrix->count = columns->len;
    const gsize most = (gsize)(POINTS_IN_VIEW / pow(cells_in_view(matrix), 2) / 10000) * 10000;
    matrix->most_sampled = MIN(most, table->rows);
    if (most < table->rows)
        adit_note_append(
            &matrix->note,
            g_strdup_printf(_("The points are a sample of %s rows; an enlarged cell has all."),
                            adit_count_shown(most).text));
    if (matrix->count > MOST_CELLS_ACROSS)
        adit_note_append(&matrix->note, g_strdup_printf(_("%d of %u attributes show at a time."),
                                                        MOST_CELLS_ACROSS, matrix->count));
    matrix->sides = adit_new(Side, matrix->count, error);
    matrix->clouds = adit_new(AditCloud, (gsize)matrix->count * matrix->count, error);
    matrix->sample = adit_new(guint32, 2 * matrix->most_sampled, error);
    matrix->marking = adit_marking_new(table, &channels, matrix->legend, job, error);
    if (!matrix->sides || !matrix->clouds || !matrix->sample || !matrix->marking ||
        !add_sides(matrix, columns, channels.colour, job, error))
        return NULL;
    return g_steal_pointer(&figure);
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_inputs(scene, ADIT_PLOTTED_TYPES, 2);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_PLOTTED_TYPES),
    ADIT_COLOUR_OPTION,
    {0},
};

const AditView adit_matrix_view = {
    .id = "matrix",
    .title = N_("Matrix"),
    .help = N_("Every attribute against every other, with histograms on the diagonal."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
