#include "engine/cluster/map/map-model.h"
#include "plot/layers/marks.h"
#include "plot/views/common/plane.h"

enum {
    /* More knots than this would hide the rows. */
    MOST_KNOTS = 150,
};

static gboolean suits(const AditRun *run)
{
    return adit_as_map_model(run->model) != NULL;
}

/* A strand follows one direction of the grid, from edge to edge. */
static void add_strands(AditMarks *marks, AditGrid grid, const AditPoint *places, AditMark mark)
{
    const guint directions = adit_grid_sides(grid) / 2;
    g_autoptr(GArray) strand = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    for (guint first = 0; first < adit_grid_units(grid); first++) {
        for (guint side = 0; side < directions; side++) {
            if (adit_grid_neighbour(grid, first, side + directions) >= 0)
                continue;
            g_array_set_size(strand, 0);
            for (gint unit = first; unit >= 0; unit = adit_grid_neighbour(grid, unit, side))
                g_array_append_val(strand, places[unit]);
            adit_marks_add_line(marks, (const AditPoint *)strand->data, strand->len, mark);
        }
    }
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    const AditMapModel *map = adit_as_map_model(run->model);
    const guint count = adit_grid_units(map->grid);
    g_autoptr(AditTable) units = adit_map_unit_table(map, error);
    g_autofree AditPoint *places = units ? adit_plane_place(plane, units, job, error) : NULL;
    if (!places)
        return FALSE;
    if (isnan(places[0].x + places[0].y))
        return TRUE;
    const gboolean chain = map->grid.height == 1 || map->grid.width == 1;
    const gboolean sparse = count <= MOST_KNOTS;
    const AditPaint thread = adit_faded(ADIT_INK, chain ? 0.85 : sparse ? 0.42 : 0.3);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    add_strands(marks, map->grid, places,
                (AditMark){.stroke = thread,
                           .width = chain    ? 1.8
                                    : sparse ? 0.9
                                             : 0.7});
    for (guint unit = 0; sparse && unit < count; unit++)
        adit_marks_add_marker(marks, places[unit], ADIT_SHAPE_CIRCLE, 1.9,
                              (AditMark){adit_faded(ADIT_INK, 0.85)});
    adit_legend_add(chart->legend, _("Net of units"), ADIT_KEY_LINE, thread, ADIT_SHAPE_CIRCLE);
    return TRUE;
}

const AditOverlay adit_net_overlay = {"net", N_("Net"), .suits = suits, .add = add};
