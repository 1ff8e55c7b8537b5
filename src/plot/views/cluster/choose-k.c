/* The validity indices over a range of k. A click on a k loads it. */
#include "engine/evaluate/inspect/sweep.h"
#include "plot/panel.h"
#include "plot/views/cluster/clustering.h"

/* An index that improves with every k has no best; its elbow is for the eye to find. */
static const struct {
    const char *id;
    gboolean has_best;
} indices[] = {
    {"sse", FALSE},
    {"silhouette", TRUE},
    {"davies_bouldin", TRUE},
    {"calinski_harabasz", TRUE},
    {"dunn", TRUE},
    {"c_index", TRUE},
    {"bic", TRUE},
    {"log_likelihood", FALSE},
    {"test_log_likelihood", TRUE},
    {"adjusted_rand", TRUE},
    {"nmi", TRUE},
};

/* The column of the pointer's k. */
typedef struct {
    AditLayer layer;
    AditRun *run; /* whose k is marked */
    GPtrArray *reports;
    guint first;
    const char *id;
} Columns;

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_clustered(scene) &&
           adit_settings_option(scene->run->request.settings, "k") && scene->table->rows > 2;
}

static AditRect column_bounds(const AditFrame *frame, double k)
{
    const double left = adit_scale_map(&frame->x, k - 0.5);
    return (AditRect){left, frame->area.y, adit_scale_map(&frame->x, k + 0.5) - left,
                      frame->area.height};
}

static void draw_columns(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    adit_path_rounded(canvas, column_bounds(frame, ((Columns *)layer)->run->model->outputs), 0);
    adit_finish_path(canvas, adit_faded(ADIT_INK, 0.09), (AditPaint){0}, 0);
}

static gboolean hit_columns(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                            AditHit *hit)
{
    const Columns *columns = (const Columns *)layer;
    const double k = round(adit_scale_unmap(&frame->x, pointer.at.x));
    if (k < columns->first || k >= columns->first + columns->reports->len)
        return FALSE;
    const AditSection *score =
        adit_report_find(columns->reports->pdata[(guint)k - columns->first], columns->id);
    if (!score)
        return FALSE;
    hit->text = g_strdup_printf(_("k = %u\n%s: %s\nClick to load it"), (guint)k, _(score->title),
                                adit_section_show(score, score->values[0]).text);
    hit->outline = column_bounds(frame, k);
    hit->scheme_change = adit_options_for_k(columns->run->request.settings, (guint)k);
    return TRUE;
}

static void clear_columns(AditLayer *layer)
{
    adit_run_unref(((Columns *)layer)->run);
    g_ptr_array_unref(((Columns *)layer)->reports);
}

static const AditLayerClass columns_class = {sizeof(Columns), clear_columns, draw_columns,
                                             hit_columns};

static void add_chart(AditPanel *panel, const AditRun *run, GPtrArray *reports, guint first,
                      gsize index)
{
    const AditSection *score =
        adit_report_find(reports->pdata[reports->len - 1], indices[index].id);
    if (!score)
        return;
    const double sign = score->flags & ADIT_LOWER_IS_BETTER ? -1 : 1;
    g_autofree AditPoint *points = g_new(AditPoint, reports->len);
    AditPoint best = {NAN, NAN};
    AditAxis values = {.low = NAN, .high = NAN, .padded = TRUE};
    for (guint i = 0; i < reports->len; i++) {
        const double value = adit_report_number(reports->pdata[i], score->id);
        points[i] = (AditPoint){first + i, isfinite(value) ? value : (double)NAN};
        values.low = fmin(values.low, points[i].y);
        values.high = fmax(values.high, points[i].y);
        if (isfinite(value) && !(sign * value <= sign * best.y))
            best = points[i];
    }
    if (isnan(best.y))
        return;
    /* Room for the ring, in a chart this small. */
    const double margin = (values.high - values.low) / 12;
    values.low -= margin;
    values.high += margin;
    AditChart *chart = adit_chart_new((AditAxis){_("Clusters"), ADIT_AXIS_WHOLE, first - 0.5,
                                                 first + reports->len - 0.5, .no_grid = TRUE},
                                      values, NULL);
    chart->title = g_strconcat(_(score->title), sign > 0 ? " ↑" : " ↓", NULL);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    adit_marks_add_line(marks, points, reports->len,
                        (AditMark){.stroke = adit_group_paint(0), .width = 2});
    for (guint i = 0; i < reports->len; i++)
        if (!isnan(points[i].y))
            adit_marks_add_marker(marks, points[i], ADIT_SHAPE_CIRCLE, 2.5,
                                  (AditMark){adit_group_paint(0)});
    if (indices[index].has_best)
        adit_marks_add_marker(marks, best, ADIT_SHAPE_CIRCLE, 6,
                              (AditMark){.stroke = adit_group_paint(3), .width = 2});
    Columns *columns = (Columns *)adit_chart_add_layer(chart, &columns_class, ADIT_BELOW_ROWS);
    *columns =
        (Columns){columns->layer, adit_run_ref(run), g_ptr_array_ref(reports), first, score->id};
    adit_panel_add(panel, &chart->figure);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const double usual_last =
        MAX(10, MIN(2.0 * scene->run->model->outputs, scene->run->model->outputs + 5.0));
    const double wanted_last =
        adit_settings_is_auto(settings, "to") ? usual_last : adit_settings_real(settings, "to");
    const guint last = (guint)MIN(wanted_last, scene->table->rows - 1.0);
    const guint usual_first = last > 30 ? last - 10 : 2;
    const guint first =
        MIN(adit_settings_is_auto(settings, "from") ? usual_first
                                                    : adit_settings_integer(settings, "from"),
            last);
    g_autoptr(GPtrArray) reports = adit_sweep_k(scene->run, first, last, job, error);
    if (!reports)
        return NULL;
    AditPanel *panel =
        adit_panel_new(g_strdup_printf(_("Validity indices for %u to %u clusters"), first, last));
    panel->least_width = 150;
    adit_legend_add(panel->legend, _("Best"), ADIT_KEY_RING, adit_group_paint(3),
                    ADIT_SHAPE_CIRCLE);
    adit_legend_add(panel->legend, _("This run"), ADIT_KEY_BOX, adit_faded(ADIT_INK, 0.15),
                    ADIT_SHAPE_CIRCLE);
    for (gsize index = 0; index < G_N_ELEMENTS(indices); index++)
        add_chart(panel, scene->run, reports, first, index);
    return &panel->figure;
}

static Columns *columns_of(const AditChart *chart)
{
    guint i = 0;
    while (((const AditLayer *)chart->layers->pdata[i])->class != &columns_class)
        i++;
    return chart->layers->pdata[i];
}

static gboolean adopt(AditFigure *figure, const AditScene *scene)
{
    const GPtrArray *cells = ((AditPanel *)figure)->cells;
    const Columns *any = cells->len > 0 ? columns_of(cells->pdata[0]) : NULL;
    if (!any || !adit_differ_only_in_k(any->run, scene->run) ||
        scene->run->model->outputs >= any->first + any->reports->len)
        return FALSE;
    for (guint i = 0; i < cells->len; i++) {
        Columns *columns = columns_of(cells->pdata[i]);
        adit_run_unref(columns->run);
        columns->run = adit_run_ref(scene->run);
    }
    return TRUE;
}

static const AditOption options[] = {
    {"from", N_("From"), N_("The fewest clusters to try"), ADIT_OPTION_INTEGER, "auto", 1, 1000,
     .automatic = N_("Automatic")},
    {"to", N_("To"), N_("The most clusters to try"), ADIT_OPTION_INTEGER, "auto", 2, 1000,
     .automatic = N_("Automatic")},
    {0},
};

const AditView adit_choose_k_view = {
    .id = "choose-k",
    .title = N_("Choose k"),
    .help = N_("Repeats the run for a range of k and plots the indices; a click on a k loads it."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = suits,
    .build = build,
    .adopt = adopt,
};
