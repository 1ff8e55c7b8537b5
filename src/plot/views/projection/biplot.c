/* Gabriel's biplot: the rows' scores, and an arrow along each attribute's loadings. */
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/plane.h"
#include "plot/views/projection/patterns.h"

enum {
    MOST_ARROWS = 50,
    LABEL_WIDTH = 130,
    LABEL_TRIES = 5,
};

typedef struct {
    AditLayer layer;
    AditLabels *names;
    AditPoint tips[MOST_ARROWS];
} Names;

/* Correlated attributes point the same way, so a name that finds no room moves up or down. */
static void draw_names(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Names *names = (const Names *)layer;
    const AditRect area = frame->area;
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(AditRect));
    for (guint i = 0; i < adit_labels_count(names->names); i++) {
        const char *name = adit_labels_get(names->names, i);
        const AditPoint tip = adit_frame_map(frame, names->tips[i]);
        const double angle = atan2(-names->tips[i].y, names->tips[i].x);
        const AditTextStyle style = {ADIT_INK, 0.93, .max_width = adit_scaled(canvas, LABEL_WIDTH),
                                     .bold = TRUE, .halo = TRUE};
        AditRect box = adit_measure_text(canvas, name, tip, style);
        box.x += 4 * cos(angle) + box.width * (CLAMP(2 * cos(angle), -1, 1) - 1) / 2;
        box.y += box.height * (sin(angle) - 1) / 2;
        box.x = CLAMP(box.x, area.x, area.x + area.width - box.width - 1);
        for (int step = 0; step < LABEL_TRIES && adit_rect_contains(area, tip); step++) {
            box.y += step * (step % 2 ? 0.55 : -0.55) * box.height;
            if (adit_claim_room(taken, area, box)) {
                adit_draw_text(canvas, name, (AditPoint){box.x, box.y}, style);
                break;
            }
        }
    }
}

static void clear_names(AditLayer *layer)
{
    adit_labels_unref(((Names *)layer)->names);
}

static gboolean add_arrows(AditChart *chart, const AditProjection *pca, const gsize *components,
                           gsize most, GError **error)
{
    static const AditLayerClass class = {sizeof(Names), clear_names, draw_names};
    const gsize size = pca->features->count;
    const double *x = pca->patterns + components[0] * size;
    const double *y = pca->patterns + components[1] * size;
    g_autofree double *keys = adit_new(double, size, error);
    for (gsize i = 0; keys && i < size; i++)
        keys[i] = -hypot(x[i], y[i]);
    g_autofree guint32 *order = keys ? adit_sorted_order(keys, size, error) : NULL;
    if (!order)
        return FALSE;
    /* One scale for all, at which the longest arrow reaches about as far as the rows. */
    const AditAxis *axes = chart->axes;
    const double scale =
        0.22 * (axes[0].high - axes[0].low + axes[1].high - axes[1].low) / -keys[order[0]];
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    Names *names = (Names *)adit_chart_add_layer(chart, &class, ADIT_ABOVE_ROWS);
    names->names = adit_labels_new();
    for (gsize i = 0; i < MIN(size, most); i++) {
        const guint32 feature = order[i];
        g_autofree char *name =
            adit_feature_name(&pca->features->feature[feature], pca->model.training);
        g_autofree char *details =
            g_strdup_printf(_("%s\nLoading on PC%zu: %s\nLoading on PC%zu: %s"), name,
                            components[0] + 1, adit_number_shown(x[feature], 3).text,
                            components[1] + 1, adit_number_shown(y[feature], 3).text);
        const AditPoint tip = names->tips[i] = (AditPoint){scale * x[feature], scale * y[feature]};
        adit_labels_add_distinct(names->names, name);
        adit_marks_add_line(marks, (const AditPoint[]){{0, 0}, tip}, 2,
                            (AditMark){.stroke = adit_faded(ADIT_INK, 0.8),
                                       .width = 1.3,
                                       .arrow = TRUE,
                                       .details = details});
        adit_chart_include(chart, (AditPoint){1.1 * tip.x, 1.1 * tip.y});
    }
    if (size > most)
        chart->note = g_strdup_printf(_("Showing the %u strongest of %s attributes."), (guint)most,
                                      adit_count_shown(size).text);
    return TRUE;
}

static gboolean suits(const AditScene *scene)
{
    const AditProjection *pca = adit_scene_projection(scene, ADIT_PROJECTION_PCA);
    return pca && pca->count > 1;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditProjection *pca = adit_projection_of(scene->run->model);
    const gsize components[] = {adit_settings_integer(settings, "across") - 1,
                                adit_settings_integer(settings, "up") - 1};
    if (MAX(components[0], components[1]) >= pca->count)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Only %zu components are kept"),
                              pca->count);
    AditChannel colour;
    if (!adit_choose_colour(scene, settings, &colour, error))
        return NULL;
    const guint first = scene->table->columns - (scene->table->class_column >= 0) - pca->count;
    g_autoptr(AditPlane) plane = adit_plane_of_columns(scene->table, first + components[0],
                                                       first + components[1], job, error);
    if (!plane)
        return NULL;
    g_autofree char *x = adit_component_title(pca, components[0]);
    g_autofree char *y = adit_component_title(pca, components[1]);
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){x, ADIT_AXIS_LINEAR, plane->low.x, plane->high.x, .padded = TRUE},
        (AditAxis){y, ADIT_AXIS_LINEAR, plane->low.y, plane->high.y, .padded = TRUE},
        g_strdup(_("Biplot: the rows and the attributes on two principal components")));
    chart->equal_aspect = TRUE;
    /* The hover is more use with the values that the components replaced. */
    const AditPointsStyle style = {
        pca->model.training,
        plane->values[0],
        plane->values[1],
        colour.table,
        colour.column,
        .sources = {{scene->table, plane->columns[0]}, {scene->table, plane->columns[1]}}};
    if (!adit_chart_add_points(chart, &style, chart->legend, job, error) ||
        !add_arrows(chart, pca, components, adit_settings_integer(settings, "arrows"), error))
        return NULL;
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"across", N_("Across"), N_("The component on the horizontal axis"), ADIT_OPTION_INTEGER, "1",
     1, 100000},
    {"up", N_("Up"), N_("The component on the vertical axis"), ADIT_OPTION_INTEGER, "2", 1, 100000},
    ADIT_COLOUR_OPTION,
    {"arrows", N_("Arrows"), N_("How many of the strongest attributes to draw"),
     ADIT_OPTION_INTEGER, "10", 1, MOST_ARROWS},
    {0},
};

const AditView adit_biplot_view = {
    .id = "biplot",
    .title = N_("Biplot"),
    .help = N_("The rows on two components, with an arrow for each attribute."),
    .places = ADIT_PROJECTION_PLACES,
    .options = options,
    .suits = suits,
    .build = build,
};
