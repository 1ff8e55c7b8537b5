#include "plot/views/common/best-axes.h"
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

/* The column's one feature or, of its labels, the one that varies most; -1 if it has none. */
static gint feature_of(const AditMapSpace *space, guint column)
{
    const AditDimension *dimensions = space->space->dimension;
    gint best = -1;
    for (guint d = 0; d < space->space->dimensions; d++)
        if (space->features[d].column == column &&
            (best < 0 || dimensions[d].variance > dimensions[best].variance))
            best = d;
    return best;
}

static gint choose_column(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                          GError **error)
{
    if (!adit_settings_is_auto(settings, "attribute"))
        return adit_settings_column(settings, "attribute", scene->table, -1, error);
    g_autoptr(GArray) columns = g_array_new(FALSE, FALSE, sizeof(guint));
    g_array_append_vals(columns, scene->table->inputs, scene->table->input_count);
    return adit_rank_columns(scene->table, columns, adit_scene_final_clusters(scene), 0, job, error)
               ? (gint)g_array_index(columns, guint, 0)
               : -1;
}

static gboolean choose_cells(const AditScene *scene, const AditSettings *settings,
                             AditCellStyle *style, const AditJob *job, GError **error)
{
    const gint column = choose_column(scene, settings, job, error);
    if (column < 0)
        return FALSE;
    const gint feature = feature_of(adit_as_map_model(scene->run->model)->space, column);
    *style =
        (AditCellStyle){adit_settings_choice(settings, "cells"), MAX(feature, 0), .borders = TRUE};
    return feature >= 0 || adit_fail(error, ADIT_ERROR_USAGE, _("The map was not trained on “%s”"),
                                     scene->table->attributes[column]->name);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    AditCellStyle style;
    g_autoptr(AditMapSheet) sheet = adit_map_sheet_new(scene->run, error);
    if (!sheet || !choose_cells(scene, settings, &style, job, error))
        return NULL;
    AditChart *chart =
        adit_map_sheet_chart(sheet, g_strdup(_("The rows’ names in the cells of the map")));
    /* Names are wider than they are high, and so may the cells be. */
    chart->equal_aspect = FALSE;
    adit_chart_add_names(chart, sheet, adit_chart_add_cells(chart, sheet, style));
    if (style.fill == ADIT_CELLS_CLUSTERS)
        adit_legend_add_groups(chart->legend, adit_scene_section(scene, "assignments")->table, 0,
                               ADIT_KEY_BOX);
    chart->note = g_strdup(_("Similar rows lie near each other, and lines part the clusters. A + "
                             "counts names that do not fit."));
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"cells", N_("Cells"), N_("What the cells’ colours show"), ADIT_OPTION_CHOICE, "attribute",
     .choices = (const AditChoice[]){{"distances", N_("U-matrix")},
                                     {"clusters", N_("Clusters")},
                                     {"attribute", N_("Attribute")},
                                     {0}}},
    {"attribute", N_("Attribute"), N_("Automatic is the one that parts the clusters best"),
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
