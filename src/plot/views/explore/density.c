#include "engine/base/memory.h"
#include "plot/layers/marks.h"
#include "plot/views/common/best-axes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/distribution/bar-chart.h"

#include <string.h>

enum {
    GRID = 512,
    MOST_BARS = 40,
    MOST_FILLED = 8,
};

/* Of the range, on each side, for the kernels' tails. */
static const double MARGIN = 0.12;

/* Weight on a grid of evenly spaced values. */
typedef struct {
    double weights[GRID];
    double total;
    double squares; /* of the rows' weights */
} Tally;

typedef struct {
    AditLayer layer;
    AditTable *table;
    guint column;
    AditColumn *values;
    double low;
    double step;
    double total;
    AditSelection *selection;
    AditPoint selected[GRID];
} Density;

static void count_row(const Density *density, Tally *tally, gsize row)
{
    const double place = (density->values->values[row] - density->low) / density->step;
    if (!(place >= 0 && place < GRID - 1))
        return;
    const double weight = adit_table_weight(density->table, row);
    const gsize left = (gsize)place;
    tally->weights[left] += weight * (left + 1 - place);
    tally->weights[left + 1] += weight * (place - left);
    tally->total += weight;
    tally->squares += weight * weight;
}

/* Silverman's rule of thumb, in steps of the grid. */
static double bandwidth_of(const Tally *tally)
{
    double mean = 0;
    double squares = 0;
    double below = 0;
    int middle_half = 0;
    for (int i = 0; i < GRID; i++) {
        mean += tally->weights[i] * i / tally->total;
        squares += tally->weights[i] * i * i / tally->total;
        below += tally->weights[i] / tally->total;
        middle_half += below >= 0.25 && below < 0.75;
    }
    const double deviation = sqrt(MAX(squares - mean * mean, 0));
    const double spread = middle_half > 1 ? MIN(deviation, middle_half / 1.34) : deviation;
    return MAX(0.9 * spread * pow(tally->total * tally->total / tally->squares, -0.2), 1.5);
}

/* The curves of all the groups together enclose an area of 1. */
static void trace(const Density *density, const Tally *tally, double smoothing, AditPoint *curve)
{
    const double width = tally->total > 0 ? bandwidth_of(tally) * smoothing : 1;
    double kernel[GRID];
    double sum = 0;
    for (int i = 0; i < GRID; i++) {
        kernel[i] = i < 6 * width ? exp(-0.5 * pow(i / width, 2)) : 0;
        sum += kernel[i] * (i > 0 ? 2 : 1);
    }
    for (int i = 0; i < GRID; i++) {
        double height = 0;
        for (int j = 0; j < GRID; j++)
            height += tally->weights[j] * kernel[ABS(i - j)];
        curve[i] = (AditPoint){density->low + i * density->step,
                               height / (sum * density->step * density->total)};
    }
}

static void draw_selected(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Density *density = (Density *)layer;
    if (!canvas->selection)
        return;
    if (canvas->selection != density->selection) {
        g_clear_pointer(&density->selection, adit_selection_unref);
        density->selection = adit_selection_ref(canvas->selection);
        Tally tally = {0};
        for (gsize row = 0; row < density->table->rows; row++)
            if (adit_selection_has(canvas->selection, adit_table_id(density->table, row)))
                count_row(density, &tally, row);
        trace(density, &tally, 1, density->selected);
    }
    AditPoint peak = {0, HUGE_VAL};
    for (int i = 0; i < GRID; i++) {
        const AditPoint at = adit_frame_map(frame, density->selected[i]);
        cairo_line_to(canvas->cr, at.x, at.y);
        peak = at.y < peak.y ? at : peak;
    }
    adit_finish_path(canvas, adit_faded(ADIT_INK, 0.25), ADIT_INK, 1.5);
    peak.y = MAX(peak.y - 3, frame->area.y + adit_scaled(canvas, 16));
    adit_draw_text(canvas, _("Selected"), peak,
                   (AditTextStyle){ADIT_INK, 0.88, 0.5, 1, .halo = TRUE});
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const Density *density = (const Density *)layer;
    const AditRect bounds = adit_outline_bounds(outline);
    hit->rows = adit_selection_of_range(density->table, density->column,
                                        adit_scale_unmap(&frame->x, bounds.x),
                                        adit_scale_unmap(&frame->x, bounds.x + bounds.width));
    return TRUE;
}

static void clear(AditLayer *layer)
{
    Density *density = (Density *)layer;
    adit_table_unref(density->table);
    g_clear_pointer(&density->values, adit_column_unref);
    g_clear_pointer(&density->selection, adit_selection_unref);
}

static gboolean add_curves(AditChart *chart, const Density *density, gint colour_column,
                           double smoothing, GError **error)
{
    const AditTable *table = density->table;
    const AditLabels *labels = colour_column >= 0 ? table->attributes[colour_column]->labels : NULL;
    const guint groups = adit_labels_count(labels);
    g_autoptr(AditColumn) colours =
        labels ? adit_table_dense_column(table, colour_column, error) : NULL;
    g_autofree Tally *tallies = adit_new(Tally, groups + 1, error);
    if (!tallies || (labels && !colours))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        count_row(density,
                  &tallies[colours && !isnan(colours->values[row]) ? (guint)colours->values[row]
                                                                   : groups],
                  row);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    for (guint group = 0; group <= groups; group++) {
        if (!(tallies[group].total > 0))
            continue;
        AditPoint curve[GRID + 2];
        trace(density, &tallies[group], smoothing, curve);
        for (int i = 0; i < GRID; i++)
            adit_chart_include(chart, (AditPoint){NAN, 1.06 * curve[i].y});
        curve[GRID] = (AditPoint){curve[GRID - 1].x, 0};
        curve[GRID + 1] = (AditPoint){curve[0].x, 0};
        const AditPaint paint = adit_group_paint(group < groups || !labels ? (double)group : -1);
        g_autofree char *details =
            g_strdup_printf(_("%s\n%s of the rows"),
                            group < groups ? adit_labels_get(labels, group)
                            : labels       ? _("Missing")
                                           : chart->axes[0].title,
                            adit_share_shown(tallies[group].total / density->total).text);
        if (groups <= MOST_FILLED)
            adit_marks_add_polygon(marks, curve, GRID + 2,
                                   (AditMark){adit_faded(paint, 0.2), .details = details});
        adit_marks_add_line(marks, curve, GRID,
                            (AditMark){.stroke = paint, .width = 2, .details = details});
    }
    if (labels)
        adit_legend_add_groups(chart->legend, table, colour_column, ADIT_KEY_LINE);
    return TRUE;
}

static AditFigure *density_chart(AditBarsRequest request, const AditStatistics *range,
                                 double smoothing, GError **error)
{
    static const AditLayerClass class = {sizeof(Density), clear, draw_selected, .enclose = enclose};
    const AditAttribute *attribute = request.table->attributes[request.column];
    const double margin = MARGIN * (range->maximum - range->minimum);
    AditAxis axis = adit_axis_for(attribute, range->minimum - margin, range->maximum + margin);
    axis.padded = FALSE;
    g_autoptr(AditChart) chart =
        adit_chart_new(axis, (AditAxis){_("Density"), .fixed = TRUE},
                       g_strdup_printf(_("The density of %s"), adit_attribute_title(attribute)));
    Density *density = (Density *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    *density =
        (Density){density->layer, adit_table_ref(request.table),
                  request.column, adit_table_dense_column(request.table, request.column, error),
                  axis.low,       (axis.high - axis.low) / (GRID - 1),
                  range->weight};
    if (range->missing > 0)
        chart->note = adit_missing_rows_note(range->missing);
    if (!density->values || !add_curves(chart, density, request.colour_column, smoothing, error))
        return NULL;
    return adit_chart_finish(&chart);
}

static gint choose_attribute(const AditScene *scene, const AditSettings *settings,
                             AditChannel colour, const AditJob *job, GError **error)
{
    if (!adit_settings_is_auto(settings, "attribute"))
        return adit_settings_column(settings, "attribute", scene->table, -1, error);
    g_autoptr(GArray) columns = adit_settings_columns(settings, "attribute", scene->table, error);
    if (!columns || (colour.table && !adit_rank_columns(scene->table, columns, colour.table,
                                                        colour.column, job, error)))
        return -1;
    return g_array_index(columns, guint, 0);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    AditChannel colour;
    if (!adit_choose_colour(scene, settings, &colour, error))
        return NULL;
    const gint column = choose_attribute(scene, settings, colour, job, error);
    AditBarsRequest request = {.column = column, .most_bars = MOST_BARS};
    g_autoptr(AditTable) table =
        column < 0 ? NULL
                   : adit_table_with_groups(scene->table, colour, &request.colour_column, error);
    g_autofree AditStatistics *range =
        table ? adit_statistics_new(table, &request.column, 1, job, error) : NULL;
    if (!range)
        return NULL;
    request.table = table;
    /* Labels, and a single value, have no density. */
    if (adit_settings_is(settings, "form", "histogram") || table->attributes[column]->labels ||
        !(range->maximum > range->minimum))
        return (AditFigure *)adit_bar_chart_new(request, (AditBarStyle){0}, job, error);
    return density_chart(request, range, adit_settings_real(settings, "smoothing"), error);
}

static gboolean suits(const AditScene *scene)
{
    return scene->table->input_count > 0;
}

static const AditChoice forms[] = {{"density", N_("Density")}, {"histogram", N_("Histogram")}, {0}};

static const AditOption options[] = {
    {"attribute", N_("Attribute"), N_("Whose values are shown"), ADIT_OPTION_ATTRIBUTE,
     .automatic = N_("Best"), .types = ADIT_PLOTTED_TYPES},
    ADIT_GROUPS_OPTION,
    {"form", N_("Show as"), N_("Smooth curves, or bars that count the rows"), ADIT_OPTION_CHOICE,
     "density", .choices = forms},
    {"smoothing", N_("Smoothing"), N_("A factor on the usual width of the kernel"),
     ADIT_OPTION_REAL, "1", 0.1, 5, 0.1, .only_when = "form=density"},
    {0},
};

const AditView adit_density_view = {
    .id = "density",
    .title = N_("Distribution"),
    .help = N_("How one attribute is spread in each group, as curves or as a histogram."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
