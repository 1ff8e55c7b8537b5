#include "plot/views/map/cells.h"
#include "plot/views/map/occupants.h"

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    g_autoptr(AditMapSheet) sheet = adit_map_sheet_new(scene->run, error);
    if (!sheet)
        return NULL;
    const gboolean pies = adit_settings_is(settings, "rows", "classes");
    if (pies && adit_map_sheet_class(sheet) < 0)
        return adit_message_figure(g_strdup(_("Class pies need a nominal class with few labels.")));
    const AditCellStyle style = {adit_settings_choice(settings, "cells"),
                                 .borders = adit_settings_boolean(settings, "borders")};
    AditChart *chart =
        adit_map_sheet_chart(sheet, g_strdup_printf(_("Self-organising map of %u by %u units"),
                                                    sheet->grid.width, sheet->grid.height));
    adit_chart_add_cells(chart, sheet, style);
    if (pies) {
        adit_chart_add_pies(chart, sheet);
        adit_legend_add_groups(chart->legend, scene->run->model->training,
                               adit_map_sheet_class(sheet), ADIT_KEY_BOX);
    } else {
        adit_legend_add_groups(chart->legend, adit_scene_section(scene, "assignments")->table, 0,
                               ADIT_KEY_BOX);
    }
    if (adit_settings_is(settings, "rows", "hits"))
        adit_chart_add_hits(chart, sheet);
    if (!adit_settings_is(settings, "rows", "none"))
        chart->note = g_strdup_printf(_("A disc’s area shows its unit’s rows; the largest has %s."),
                                      adit_number_shown(sheet->most_hits, 3).text);
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"cells", N_("Cells"), N_("Ridges in the U-matrix part unlike rows"), ADIT_OPTION_CHOICE,
     "distances",
     .choices =
         (const AditChoice[]){{"distances", N_("U-matrix")}, {"clusters", N_("Clusters")}, {0}}},
    {"rows", N_("Rows"), N_("How the rows of each unit are shown"), ADIT_OPTION_CHOICE, "hits",
     .choices =
         (const AditChoice[]){
             {"hits", N_("Hits")}, {"classes", N_("Class pies")}, {"none", N_("None")}, {0}}},
    {"borders", N_("Borders"), N_("Lines between the clusters of units"), ADIT_OPTION_BOOLEAN,
     "true", .advanced = TRUE},
    {0},
};

const AditView adit_map_view = {
    .id = "map",
    .title = N_("Map"),
    .help =
        N_("The units laid flat, with the distances between them and the rows that each holds."),
    .places = ADIT_IN_CLUSTER,
    .options = options,
    .beside_scatter = TRUE,
    .suits = adit_scene_has_map,
    .build = build,
};
