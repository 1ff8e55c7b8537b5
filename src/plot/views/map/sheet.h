/* A map laid flat: its cells in a chart's coordinates, and the rows in each. The layers of one
 * figure share it. */
#pragma once

#include "engine/cluster/map/map-model.h"
#include "plot/view.h"

typedef struct {
    AditRun *run;
    const AditMapModel *map;
    AditGrid grid; /* as it is drawn: a chain has rectangular cells */
    guint count;
    AditTable *units;    /* in the data's own units */
    guint32 *rows;       /* unit by unit */
    guint32 *first_rows; /* where each unit's rows begin there, then their end */
    double most_hits;
    AditSelection *selection; /* this and the next are set by adit_map_sheet_update() */
    double *selected_hits;
} AditMapSheet;

gboolean adit_scene_has_map(const AditScene *scene);

AditMapSheet *adit_map_sheet_new(const AditRun *run, GError **error);
AditMapSheet *adit_map_sheet_ref(AditMapSheet *sheet);
void adit_map_sheet_unref(AditMapSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMapSheet, adit_map_sheet_unref)

/* An empty chart that the cells fill. Takes @description. */
AditChart *adit_map_sheet_chart(const AditMapSheet *sheet, char *description);

/* Takes up the canvas's selection; call it before drawing. */
void adit_map_sheet_update(AditMapSheet *sheet, const AditCanvas *canvas);

static inline AditPoint adit_map_sheet_centre(const AditMapSheet *sheet, guint unit)
{
    return (AditPoint){adit_grid_x(sheet->grid, unit), adit_grid_y(sheet->grid, unit)};
}

/* The corner at which a side of the cell begins, with the cell shrunk by @scale. */
AditPoint adit_map_sheet_corner(const AditMapSheet *sheet, guint unit, guint side, double scale);

/* The pixels that one unit of the grid takes across and down. */
AditPoint adit_map_sheet_pitch(const AditFrame *frame);

gboolean adit_map_sheet_shows(const AditMapSheet *sheet, const AditFrame *frame, guint unit);

/* The unit whose cell holds the chart's @point, or -1. */
gint adit_map_sheet_find(const AditMapSheet *sheet, AditPoint point);

void adit_map_sheet_select(const AditMapSheet *sheet, guint unit, AditSelection *selection);

/* The unit's cluster, rows and values, first that of @column unless it is -1. Free with g_free().
 */
char *adit_map_sheet_describe(const AditMapSheet *sheet, guint unit, gint column);

/* The nominal class, if it has few enough labels for a pie; else -1. */
gint adit_map_sheet_class(const AditMapSheet *sheet);

/* Adds the weight of each of that class's labels, and then of a missing one, among the unit's rows.
 */
void adit_map_sheet_count_classes(const AditMapSheet *sheet, guint unit, double *weights);

/* Whether an attribute names the rows. */
gboolean adit_has_row_labels(const AditTable *table);
