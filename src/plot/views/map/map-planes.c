#include "plot/panel.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/map/cells.h"

enum {
    USUAL_ATTRIBUTES = 24,
    MOST_PLANES = 100,
};

/* Returns how many planes the attribute has, whether or not there was room for them. */
static guint add_planes(AditPanel *panel, AditMapSheet *sheet, guint column)
{
    const AditMapSpace *space = sheet->map->space;
    const AditAttribute *attribute = sheet->map->model.training->attributes[column];
    guint count = 0;
    for (guint d = 0; d < space->space->dimensions; d++) {
        /* One of two labels is the other's negative. */
        if (space->features[d].column != column ||
            (space->features[d].label == 0 && adit_labels_count(attribute->labels) == 2))
            continue;
        count++;
        if (panel->cells->len == MOST_PLANES)
            continue;
        AditChart *chart = adit_map_sheet_chart(
            sheet, g_strdup_printf(_("The map coloured by %s"), attribute->name));
        adit_chart_add_cells(
            chart, sheet, (AditCellStyle){ADIT_CELLS_FEATURE, d, .borders = TRUE, .titled = TRUE});
        adit_panel_add(panel, adit_chart_finish(&chart));
    }
    return count;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    g_autoptr(AditPanel) panel = adit_panel_new(g_strdup(_("The map coloured by each attribute")));
    const AditChannel clusters = {adit_scene_final_clusters(scene), 0};
    g_autoptr(GArray) columns = adit_choose_attributes(scene, settings, clusters, USUAL_ATTRIBUTES,
                                                       MOST_PLANES, &panel->note, job, error);
    g_autoptr(AditMapSheet) sheet = columns ? adit_map_sheet_new(scene->run, error) : NULL;
    if (!sheet)
        return NULL;
    guint planes = 0;
    for (guint i = 0; i < columns->len; i++)
        planes += add_planes(panel, sheet, g_array_index(columns, guint, i));
    if (planes == 0)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("The map was not trained on “%s”"),
                              adit_settings_text(settings, "attributes"));
    if (planes > MOST_PLANES)
        adit_note_append(&panel->note, g_strdup_printf(_("Showing the first %d of %s planes."),
                                                       MOST_PLANES, adit_count_shown(planes).text));
    panel->aspect = CLAMP(1.3 * sheet->grid.width / sheet->grid.height, 1, 3);
    panel->least_width = 220;
    return adit_panel_finish(&panel);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_PLOTTED_TYPES),
    {0},
};

const AditView adit_map_planes_view = {
    .id = "map-planes",
    .title = N_("Planes"),
    .help = N_("The map coloured by each attribute; planes that look alike are correlated."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = adit_scene_has_map,
    .build = build,
};
