#include "plot/views/projection/patterns.h"

#include "engine/base/memory.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/explore/heat-grid.h"

enum {
    MOST_COMPONENTS = 15,
    EVERY_FEATURE_UP_TO = 64,
    STRONGEST_FEATURES = 28,
};

const AditProjection *adit_scene_projection(const AditScene *scene, AditProjectionKind kind)
{
    const AditProjection *projection = scene->run ? adit_projection_of(scene->run->model) : NULL;
    return projection && projection->kind == kind ? projection : NULL;
}

/* Mixing is in each attribute's own units, which one colour scale could not compare, so it is
 * shown as the correlation of the attribute with the source. */
static double shown_value(const AditProjection *projection, gsize component, gsize index)
{
    const AditFeature *feature = &projection->features->feature[index];
    const double value = projection->patterns[component * projection->features->count + index];
    return projection->kind == ADIT_PROJECTION_ICA ? value * feature->scale / feature->deviation
                                                   : value;
}

/* Of many features, each component brings its strongest, so that they stand in blocks. */
static GArray *choose_features(const AditProjection *projection, gsize components, GError **error)
{
    const gsize size = projection->features->count;
    g_autoptr(GArray) chosen = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (size <= EVERY_FEATURE_UP_TO) {
        for (guint32 i = 0; i < size; i++)
            g_array_append_val(chosen, i);
        return g_steal_pointer(&chosen);
    }
    g_autofree guint8 *taken = adit_new(guint8, size, error);
    for (gsize component = 0; component < components; component++) {
        g_autofree guint32 *order =
            taken ? adit_projection_ranking(projection, component, error) : NULL;
        if (!order)
            return NULL;
        for (gsize i = 0; chosen->len < (component + 1) * STRONGEST_FEATURES / components; i++)
            if (!taken[order[i]]++)
                g_array_append_val(chosen, order[i]);
    }
    return g_steal_pointer(&chosen);
}

AditFigure *adit_patterns_figure(const AditProjection *projection, const char *title,
                                 GError **error)
{
    const gsize components = MIN(projection->count, MOST_COMPONENTS);
    g_autoptr(GArray) chosen = choose_features(projection, components, error);
    g_autofree double *values = chosen ? adit_new(double, chosen->len *components, error) : NULL;
    if (!values)
        return NULL;
    g_autoptr(AditLabels) rows = adit_labels_new();
    g_autoptr(AditLabels) columns = adit_labels_new();
    for (gsize component = 0; component < components; component++) {
        g_autofree char *name = adit_projection_name(projection, component);
        adit_labels_add(columns, name);
    }
    for (guint i = 0; i < chosen->len; i++) {
        const guint32 index = g_array_index(chosen, guint32, i);
        g_autofree char *name =
            adit_feature_name(&projection->features->feature[index], projection->model.training);
        adit_labels_add_distinct(rows, name);
        for (gsize component = 0; component < components; component++)
            values[i * components + component] = shown_value(projection, component, index);
    }
    const AditHeatGrid grid = {values, rows, columns, title,
                               projection->kind == ADIT_PROJECTION_NMF ? ADIT_PAINT_SHADE
                                                                       : ADIT_PAINT_DIVERGING};
    AditChart *chart = adit_heat_grid_chart(
        &grid, g_strdup(_("How much each attribute counts in each component")), error);
    if (chart && chosen->len < projection->features->count)
        chart->note = g_strdup_printf(_("Showing the %u strongest of %s attributes."), chosen->len,
                                      adit_count_shown(projection->features->count).text);
    if (chart && components < projection->count)
        adit_note_append(&chart->note,
                         g_strdup_printf(_("Showing the first %zu of %zu components."), components,
                                         projection->count));
    return (AditFigure *)chart;
}
