#include "plot/views/map/cells.h"
#include "plot/views/map/occupants.h"

enum {
    /* Without labels, row numbers are worth showing only while most of them fit. */
    MOST_NUMBERED_ROWS = 300,
};

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_map(scene) &&
           (adit_has_row_labels(scene->table) || scene->table->rows <= MOST_NUMBERED_ROWS);
}

/* The feature, of @column unless that is -1, that the units' places say most about. */
static gint leading_feature(const AditMapModel *map, gint column)
{
    const AditSpace *space = map->space->space;
    gint best = -1;
    double best_scatter = -1;
    for (guint d = 0; d < space->dimensions; d++) {
        double scatter = 0;
        for (gsize unit = 0; unit < adit_grid_units(map->grid); unit++)
            scatter += map->hits[unit] *
                       pow(map->units[unit * space->dimensions + d] - space->dimension[d].fill, 2);
        scatter = space->dimension[d].variance > 0 ? scatter / space->dimension[d].variance : 0;
        if ((column < 0 || map->space->features[d].column == (guint)column) &&
            scatter > best_scatter) {
            best = d;
            best_scatter = scatter;
        }
    }
    return best;
}

static gboolean choose_cells(const AditScene *scene, const AditSettings *settings,
                             AditCellStyle *style, GError **error)
{
    *style =
        (AditCellStyle){adit_settings_choice(settings, "cells"), .borders = TRUE};
    gint column = -1;
    if (!adit_settings_is_auto(settings, "attribute") &&
        (column = adit_settings_column(settings, "attribute", scene->table, -1, error)) < 0)
        return FALSE;
    const gint feature = leading_feature(adit_as_map_model(scene->run->model), column);
    style->feature = MAX(feature, 0);
    return feature >= 0 || adit_fail(error, ADIT_ERROR_USAGE, _("The map was not trained on “%s”"),
                                     adit_settings_text(settings, "attribute"));
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    AditCellStyle style;
    g_autoptr(AditSheet) sheet = adit_sheet_new(scene->run, error);
    if (!sheet || !choose_cells(scene, settings, &style, error))
        return NULL;
    AditChart *chart =
        adit_sheet_chart(sheet, g_strdup(_("The rows’ names in the cells of the map")));
    /* Names are wider than they are high, and so may the cells be. */
    chart->equal_aspect = FALSE;
    adit_chart_add_names(chart, sheet, adit_chart_add_cells(chart, sheet, style));
    if (style.fill == ADIT_CELLS_CLUSTERS)
        adit_legend_add_groups(chart->legend, adit_scene_section(scene, "assignments")->table, 0,
                               ADIT_KEY_BOX);
    chart->note = g_strdup(_(
        "Similar rows lie near each other, and lines part the clusters. Zoom in for more names."));
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"cells", N_("Cells"), N_("What the cells’ colours show"), ADIT_OPTION_CHOICE, "attribute",
     .choices = (const AditChoice[]){{"distances", N_("U-matrix")},
                                     {"clusters", N_("Clusters")},
                                     {"attribute", N_("Attribute")},
                                     {0}}},
    {"attribute", N_("Attribute"), N_("Automatic is the one that the map follows most closely"),
     ADIT_OPTION_ATTRIBUTE, .automatic = N_("Automatic"), .only_when = "cells=attribute"},
    {0},
};

const AditView adit_map_labels_view = {
    .id = "map-labels",
    .title = N_("Names"),
    .help = N_("Each row’s name in its cell of the map."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .suits = suits,
    .build = build,
};
