/* The scree plot. Component i, counted from 1, stands at x = i. */
#include "plot/layers/marks.h"
#include "plot/views/projection/patterns.h"

enum {
    USUAL_COMPONENTS = 30,
    MOST_COMPONENTS = 500,
    MOST_DOTS = 60,
};

/* The line after the last component that is kept. */
typedef struct {
    AditLayer layer;
    guint count;
    guint kept;
    double totals[MOST_COMPONENTS + 1]; /* the share of the first i components */
} Cut;

static char *describe_cut(const Cut *cut, guint kept)
{
    return g_strdup_printf(adit_plural("%u component keeps %s", "%u components keep %s", kept),
                           kept, adit_share_shown(cut->totals[kept]).text);
}

static void draw_cut(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Cut *cut = (const Cut *)layer;
    const AditRect area = frame->area;
    const double x = round(adit_scale_map(&frame->x, cut->kept + 0.5));
    cairo_set_dash(canvas->cr, &(double){adit_scaled(canvas, 4)}, 1, 0);
    adit_draw_line(canvas, (AditPoint){x, area.y}, (AditPoint){x, area.y + area.height}, ADIT_INK,
                   1.5);
    cairo_set_dash(canvas->cr, NULL, 0, 0);
    g_autofree char *text = describe_cut(cut, cut->kept);
    const gboolean leftwards = x > adit_rect_centre(area).x;
    adit_draw_text(canvas, text, (AditPoint){x + (leftwards ? -8 : 8), area.y},
                   (AditTextStyle){ADIT_INK, 1, leftwards, 0, .bold = TRUE, .halo = TRUE});
}

static gboolean pick(AditLayer *layer, const AditFrame *frame, AditPointer pointer, AditHit *hit)
{
    Cut *cut = (Cut *)layer;
    const double x = adit_scale_unmap(&frame->x, pointer.at.x);
    const gboolean held = pointer.gesture == ADIT_DRAG || pointer.gesture == ADIT_DROP;
    hit->draggable = fabs(adit_scale_map(&frame->x, cut->kept + 0.5) - pointer.at.x) < 5;
    const guint kept = (guint)CLAMP(held || hit->draggable ? floor(x) : round(x), 1, cut->count);
    if (held)
        cut->kept = kept;
    g_autofree char *keeping = describe_cut(cut, kept);
    hit->text =
        g_strdup_printf(_("PC%u: %s of the variance\n%s\nClick to keep this many"), kept,
                        adit_share_shown(cut->totals[kept] - cut->totals[kept - 1]).text, keeping);
    hit->scheme_change = g_strdup_printf("components=%u", kept);
    const double left = adit_scale_map(&frame->x, kept - 0.5);
    hit->outline = (AditRect){left, frame->area.y, adit_scale_map(&frame->x, kept + 0.5) - left,
                              frame->area.height};
    return TRUE;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_projection(scene, ADIT_PROJECTION_PCA) != NULL;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditLayerClass class = {sizeof(Cut), .draw = draw_cut, .hit = pick};
    const AditProjection *pca = adit_projection_of(scene->run->model);
    const guint count = MIN(MIN(pca->spectrum->known, MOST_COMPONENTS),
                            MAX(USUAL_COMPONENTS, pca->count + pca->count / 2));
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_("Component"), ADIT_AXIS_WHOLE, 0.4, count + 0.6, .no_grid = TRUE},
        (AditAxis){_("Share of the variance"), ADIT_AXIS_PERCENT, 0, 1, .fixed = TRUE},
        g_strdup(_("Scree plot: the share of the variance along each principal component")));
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    Cut *cut = (Cut *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    cut->count = count;
    cut->kept = MIN(pca->count, count);
    const AditPaint kept = adit_group_paint(0);
    const AditPaint dropped = adit_faded(ADIT_MUTED, 0.45);
    const AditPaint total = adit_group_paint(3);
    AditPoint totals[MOST_COMPONENTS];
    for (guint i = 0; i < count; i++) {
        const double share = MAX(adit_projection_share(pca, i), 0);
        cut->totals[i + 1] = MIN(cut->totals[i] + share, 1);
        totals[i] = (AditPoint){i + 1, cut->totals[i + 1]};
        const AditNumberText label = adit_share_shown(share);
        adit_marks_add_rect(marks, (AditPoint){i + 0.62, 0}, (AditPoint){i + 1.38, share},
                            (AditMark){i < pca->count ? kept : dropped, .label = label.text});
    }
    adit_marks_add_line(marks, totals, count, (AditMark){.stroke = total, .width = 2});
    for (guint i = 0; i < count && count <= MOST_DOTS; i++)
        adit_marks_add_marker(marks, totals[i], ADIT_SHAPE_CIRCLE, 3.5, (AditMark){total});
    chart->axes[1].high = 1.1 * cut->totals[count];
    chart->axes[1].high = chart->axes[1].high > 0.95 ? 1.09 : chart->axes[1].high;
    adit_legend_add(chart->legend, _("Kept"), ADIT_KEY_BOX, kept, 0);
    if (pca->count < count)
        adit_legend_add(chart->legend, _("Left out"), ADIT_KEY_BOX, dropped, 0);
    adit_legend_add(chart->legend, _("Running total"), ADIT_KEY_LINE, total, 0);
    if (cut->totals[count] < 1 - 1e-9)
        chart->note = g_strdup_printf(_("Later components have the other %s of the variance."),
                                      adit_share_shown(1 - cut->totals[count]).text);
    return adit_chart_finish(&chart);
}

const AditView adit_scree_view = {
    .id = "scree",
    .title = N_("Scree"),
    .help = N_("The variance along each component; click one to keep that many."),
    .places = ADIT_PROJECTION_PLACES,
    .suits = suits,
    .build = build,
};
