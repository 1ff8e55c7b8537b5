#include "engine/base/memory.h"
#include "engine/cluster/mixture/mixture-model.h"
#include "plot/layers/marks.h"
#include "plot/panel.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/distribution/bar-chart.h"
#include "plot/views/mixture/footprint.h"

enum {
    USUAL_ATTRIBUTES = 12,
    MOST_ATTRIBUTES = 48,
    BARS_ALONE = 44,
    BARS_AMONG_OTHERS = 28,
    EVEN_PLACES = 110,
    PLACES_FOR_A_PEAK = 25,
    /* With more components than this, only their total is drawn. */
    MOST_CURVES = 32,
    /* Small charts of many clusters are few, to be drawn in time. */
    USUAL_CURVES = 96,
    MOST_STEMS = 8,
};

/* A spike, as of identical rows, may leave the chart rather than flatten the bars. */
static const double MOST_PEAK_OVER_BARS = 2.2;

typedef struct {
    const AditMixture *mixture;
    const AditMixture *last; /* where the run ends, so that the axes stay put from step to step */
    const AditTable *table;  /* with the clusters as a column */
    gint cluster_column;
    const AditLabels *names;
    gboolean alone;
} Picture;

/* One variable over its bars. */
typedef struct {
    const Picture *picture;
    guint v;
    const AditVariable *variable;
    const AditAttribute *attribute;
    const AditBars *bars;
    const double *known; /* for each cluster, the total weight times its share of known values */
    AditMarks *marks;
} Curves;

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLUSTER) && adit_model_mixture(scene->run->model);
}

/* The rows that component @c expects in a bar at @value. A cluster whose rows often miss the value
 * has fewer in the bars. */
static double expected_rows(const Curves *curves, const AditMixture *mixture, guint c, double value)
{
    return curves->known[c] * curves->bars->width * *adit_component(mixture, c).weight *
           adit_mixture_marginal(mixture, c, curves->v, value);
}

static double expected_total(const Curves *curves, const AditMixture *mixture, double value)
{
    double total = 0;
    for (guint c = 0; c < mixture->k; c++)
        total += expected_rows(curves, mixture, c, value);
    return total;
}

static int by_value(gconstpointer left, gconstpointer right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* Where to work out the curve of components @first to @end: evenly, and closely around each peak
 * that would slip between those places. */
static GArray *choose_places(const Curves *curves, const AditMixture *mixture, guint first,
                             guint end)
{
    const double span = 1.12 * curves->bars->count * curves->bars->width;
    const double low = curves->bars->origin - 0.06 / 1.12 * span;
    const gboolean counts = curves->variable->kind == ADIT_VARIABLE_POISSON;
    GArray *places = g_array_new(FALSE, FALSE, sizeof(double));
    for (int i = 0; i <= EVEN_PLACES; i++) {
        const double place = low + span * i / EVEN_PLACES;
        g_array_append_vals(places, &(double){counts ? fmax(round(place), 0) : place}, 1);
    }
    for (guint c = first; !counts && c < MIN(end, MOST_CURVES); c++) {
        const double mean = adit_component(mixture, c).means[curves->v];
        const double deviation = sqrt(adit_mixture_covariance(mixture, c, curves->v, curves->v));
        if (curves->variable->kind == ADIT_VARIABLE_NORMAL &&
            deviation * curves->variable->unit > 3 * span / EVEN_PLACES)
            continue;
        for (int i = 0; i < PLACES_FOR_A_PEAK; i++) {
            const double away = 7.2 * i / (PLACES_FOR_A_PEAK - 1) - 3.6;
            const double place = adit_variable_decode(curves->variable, mean + away * deviation);
            if (place > low && place < low + span)
                g_array_append_val(places, place);
        }
    }
    g_array_sort(places, by_value);
    return places;
}

static char *describe_component(const Curves *curves, guint c)
{
    const AditMixture *mixture = curves->picture->mixture;
    const AditVariable *variable = curves->variable;
    const AditComponent component = adit_component(mixture, c);
    const char *name = adit_labels_get(curves->picture->names, c);
    const AditNumberText weight = adit_share_shown(*component.weight);
    const double middle = adit_variable_decode(variable, component.means[curves->v]);
    const double deviation =
        variable->unit * sqrt(adit_mixture_covariance(mixture, c, curves->v, curves->v));
    g_autofree char *shown = adit_attribute_show(curves->attribute, middle, 4);
    if (variable->kind == ADIT_VARIABLE_POISSON || curves->attribute->type == ADIT_DATE)
        return g_strdup_printf(_("Cluster %s\nWeight: %s\nMean: %s"), name, weight.text, shown);
    if (variable->kind != ADIT_VARIABLE_NORMAL)
        return g_strdup_printf(_("Cluster %s\nWeight: %s\nMedian: %s"), name, weight.text, shown);
    return g_strdup_printf(_("Cluster %s\nWeight: %s\nMean: %s\nDeviation: %s"), name, weight.text,
                           shown, adit_number_shown(deviation, 3).text);
}

/* A component's curve ends where it has sunk into the axis. */
static void add_component(const Curves *curves, guint c, double least)
{
    g_autoptr(GArray) places = choose_places(curves, curves->picture->mixture, c, c + 1);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    for (guint i = 0; i < places->len; i++) {
        const double x = g_array_index(places, double, i);
        const AditPoint point = {x, expected_rows(curves, curves->picture->mixture, c, x)};
        if (points->len == 1 && g_array_index(points, AditPoint, 0).y < least && point.y < least)
            g_array_set_size(points, 0);
        g_array_append_val(points, point);
    }
    while (points->len > 1 && g_array_index(points, AditPoint, points->len - 1).y < least &&
           g_array_index(points, AditPoint, points->len - 2).y < least)
        g_array_set_size(points, points->len - 1);
    g_autofree char *details = describe_component(curves, c);
    adit_marks_add_line(curves->marks, (const AditPoint *)points->data, points->len,
                        (AditMark){.stroke = adit_group_paint(c),
                                   .width = curves->picture->alone ? 2.8 : 2.3,
                                   .details = details});
}

/* Returns the height of the last step's highest peak. */
static double add_curves(const Curves *curves)
{
    const Picture *picture = curves->picture;
    g_autoptr(GArray) places = choose_places(curves, picture->mixture, 0, picture->mixture->k);
    g_autofree AditPoint *total = g_new(AditPoint, places->len);
    for (guint i = 0; i < places->len; i++) {
        const double x = g_array_index(places, double, i);
        total[i] = (AditPoint){x, expected_total(curves, picture->mixture, x)};
    }
    adit_marks_add_line(curves->marks, total, places->len,
                        (AditMark){.stroke = ADIT_INK, .width = picture->alone ? 1.8 : 1.4});
    for (guint c = 0; picture->mixture->k <= MOST_CURVES && c < picture->mixture->k; c++)
        add_component(curves, c, 0.004 * curves->bars->tallest);
    g_autoptr(GArray) last_places = choose_places(curves, picture->last, 0, picture->last->k);
    double peak = 0;
    for (guint i = 0; i < last_places->len; i++)
        peak = fmax(peak,
                    expected_total(curves, picture->last, g_array_index(last_places, double, i)));
    return peak;
}

/* Over a label's bar: a stem for the rows that each component expects, and a rule for them all. */
static double add_stems(const Curves *curves)
{
    const AditMixture *mixture = curves->picture->mixture;
    double peak = 0;
    for (guint bar = 0; bar < curves->bars->count; bar++) {
        const char *text = adit_labels_get(curves->bars->labels, bar);
        const gint label = adit_labels_find(curves->attribute->labels, text);
        if (label < 0)
            continue;
        for (guint c = 0; mixture->k <= MOST_STEMS && c < mixture->k; c++) {
            const AditPoint top = {bar + 0.64 * ((c + 0.5) / mixture->k - 0.5),
                                   expected_rows(curves, mixture, c, label)};
            g_autofree char *details = g_strdup_printf(
                _("Cluster %s\nProbability of %s: %s"), adit_labels_get(curves->picture->names, c),
                text, adit_share_shown(adit_mixture_marginal(mixture, c, curves->v, label)).text);
            adit_marks_add_line(curves->marks, (const AditPoint[]){{top.x, 0}, top}, 2,
                                (AditMark){.stroke = adit_group_paint(c), .width = 2});
            adit_marks_add_marker(curves->marks, top, adit_group_shape(c),
                                  curves->bars->count > 8 ? 2 : 3.4,
                                  (AditMark){adit_group_paint(c), .details = details});
        }
        const double total = expected_total(curves, mixture, label);
        adit_marks_add_line(curves->marks,
                            (const AditPoint[]){{bar - 0.42, total}, {bar + 0.42, total}}, 2,
                            (AditMark){.stroke = ADIT_INK, .width = 1.2});
        peak = fmax(peak, expected_total(curves, curves->picture->last, label));
    }
    return peak;
}

/* Under the bars, a click turns from all attributes to this one, and back. */
static void add_link(AditChart *chart, const Picture *picture, const char *name)
{
    g_autoptr(GString) list = g_string_new(NULL);
    if (!picture->alone)
        adit_list_append(list, name);
    g_autofree char *quoted = g_shell_quote(list->str);
    g_autofree char *change = g_strconcat("attributes=", quoted, NULL);
    g_autofree char *details =
        picture->alone ? g_strdup_printf(_("%s\nClick to see the other attributes"), name)
                       : g_strdup_printf(_("%s\nClick to enlarge"), name);
    const AditAxis *axes = chart->axes;
    const gboolean nominal = axes[0].kind == ADIT_AXIS_NOMINAL;
    adit_marks_add_rect(adit_chart_add_marks(chart, ADIT_BELOW_ROWS),
                        (AditPoint){nominal ? -0.5 : axes[0].low, 0},
                        (AditPoint){axes[0].high, axes[1].high},
                        (AditMark){.details = details, .view_change = change});
}

static double *weigh_known(const Picture *picture, guint column, const AditBars *bars,
                           GError **error)
{
    const AditTable *table = picture->table;
    const guint k = picture->mixture->k;
    g_autofree double *known = adit_new(double, 2 * (gsize)k, error);
    if (!known)
        return NULL;
    double *sizes = known + k;
    for (gsize row = 0;
         bars->statistics.missing && picture->cluster_column >= 0 && row < table->rows; row++) {
        const guint c = (guint)adit_table_value(table, row, picture->cluster_column);
        sizes[c] += adit_table_weight(table, row);
        known[c] += isnan(adit_table_value(table, row, column)) ? 0 : adit_table_weight(table, row);
    }
    const double total = adit_table_total_weight(table);
    for (guint c = 0; c < k; c++)
        known[c] = sizes[c] > 0 ? total * known[c] / sizes[c] : bars->statistics.weight;
    return g_steal_pointer(&known);
}

static AditChart *chart_of(const Picture *picture, guint column, const AditJob *job, GError **error)
{
    const AditAttribute *attribute = picture->table->attributes[column];
    const AditMixtureLayout *layout = picture->mixture->layout;
    const AditBarsRequest request = {picture->table, column, picture->cluster_column,
                                     picture->alone ? BARS_ALONE : BARS_AMONG_OTHERS};
    g_autoptr(AditBars) bars = adit_bars_new(request, job, error);
    g_autofree double *known = bars ? weigh_known(picture, column, bars, error) : NULL;
    if (!known)
        return NULL;
    g_autoptr(AditChart) chart = adit_bar_chart_new(
        request, (AditBarStyle){picture->alone ? NULL : attribute->name, .faint = TRUE}, job,
        error);
    const gint v = adit_mixture_layout_find(layout, column);
    if (chart && v < 0) {
        adit_note_append(&chart->note, g_strdup(_("Not part of the mixture.")));
    } else if (chart && bars->count > 0) {
        const Curves curves = {picture,
                               v,
                               &layout->variables[v],
                               attribute,
                               bars,
                               known,
                               adit_chart_add_marks(chart, ADIT_ABOVE_ROWS)};
        const double peak = attribute->labels ? add_stems(&curves) : add_curves(&curves);
        chart->axes[1].high =
            fmax(chart->axes[1].high, 1.05 * fmin(peak, MOST_PEAK_OVER_BARS * bars->tallest));
    }
    if (chart && picture->table->input_count > 1 + (picture->cluster_column >= 0))
        add_link(chart, picture, attribute->name);
    return g_steal_pointer(&chart);
}

static void add_total_key(AditLegend *legend)
{
    adit_legend_add(legend, _("Whole mixture"), ADIT_KEY_LINE, ADIT_INK, ADIT_SHAPE_CIRCLE);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditJob aside = adit_job_aside(job);
    const AditChannel clusters = {adit_scene_section(scene, "assignments")->table, 0};
    Picture picture = {adit_model_mixture(scene->run->model),
                       .names = clusters.table->attributes[0]->labels};
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("The mixture’s densities over each attribute’s histogram")));
    g_autoptr(GArray) columns =
        adit_choose_attributes(scene, settings, (AditChannel){adit_scene_final_clusters(scene), 0},
                               CLAMP(USUAL_CURVES / picture.mixture->k, 4, USUAL_ATTRIBUTES),
                               MOST_ATTRIBUTES, &panel->note, &aside, error);
    g_autoptr(AditModel) last = columns ? adit_last_mixture(scene->run, &aside, error) : NULL;
    g_autoptr(AditTable) table =
        last ? adit_table_with_groups(scene->table, clusters, &picture.cluster_column, error)
             : NULL;
    if (!table)
        return NULL;
    picture.last = adit_model_mixture(last);
    picture.table = table;
    picture.alone = columns->len == 1;
    if (picture.alone) {
        AditChart *chart = chart_of(&picture, g_array_index(columns, guint, 0), &aside, error);
        if (chart)
            add_total_key(chart->legend);
        return adit_chart_finish(&chart);
    }
    for (guint i = 0; i < columns->len; i++)
        if (!adit_panel_add(panel, (AditFigure *)chart_of(
                                       &picture, g_array_index(columns, guint, i), &aside, error)))
            return NULL;
    adit_legend_add_groups(panel->legend, clusters.table, 0, ADIT_KEY_BOX);
    add_total_key(panel->legend);
    panel->aspect = 1.1;
    panel->least_width = 170;
    return adit_panel_finish(&panel);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_PLOTTED_TYPES),
    {0},
};

const AditView adit_mixture_view = {
    .id = "mixture",
    .title = N_("Mixture"),
    .help = N_("Each cluster’s density, and their total, over each attribute’s histogram."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .beside_scatter = TRUE,
    .suits = suits,
    .build = build,
};
