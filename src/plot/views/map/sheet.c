#include "plot/views/map/sheet.h"

#include "engine/base/memory.h"
#include "plot/views/distribution/bars.h"

#include <string.h>

enum {
    MOST_NAMED_ROWS = 12,
    NAMES_ON_A_LINE = 3,
    MOST_VALUES = 6,
};

gboolean adit_scene_has_map(const AditScene *scene)
{
    return scene->run && adit_as_map_model(scene->run->model);
}

static void sort_rows(AditMapSheet *sheet)
{
    const AditMapModel *map = sheet->map;
    const gsize rows = map->model.training->rows;
    for (gsize row = 0; row < rows; row++)
        sheet->first_rows[map->row_units[row]]++;
    for (guint unit = 0; unit < sheet->count; unit++) {
        sheet->first_rows[unit + 1] += sheet->first_rows[unit];
        sheet->most_hits = fmax(sheet->most_hits, map->hits[unit]);
    }
    for (gsize row = rows; row-- > 0;)
        sheet->rows[--sheet->first_rows[map->row_units[row]]] = row;
}

AditMapSheet *adit_map_sheet_new(const AditRun *run, GError **error)
{
    g_autoptr(AditMapSheet) sheet = g_atomic_rc_box_new0(AditMapSheet);
    sheet->run = adit_run_ref(run);
    sheet->map = adit_as_map_model(run->model);
    sheet->grid = sheet->map->grid;
    sheet->grid.hexagonal &= sheet->grid.height > 1;
    sheet->count = adit_grid_units(sheet->grid);
    sheet->rows = adit_new(guint32, run->model->training->rows, error);
    sheet->first_rows = adit_new(guint32, sheet->count + 1, error);
    sheet->selected_hits = adit_new(double, sheet->count, error);
    if (!sheet->rows || !sheet->first_rows || !sheet->selected_hits ||
        !(sheet->units = adit_map_unit_table(sheet->map, error)))
        return NULL;
    sort_rows(sheet);
    return g_steal_pointer(&sheet);
}

AditMapSheet *adit_map_sheet_ref(AditMapSheet *sheet)
{
    return g_atomic_rc_box_acquire(sheet);
}

static void clear_sheet(AditMapSheet *sheet)
{
    adit_run_unref(sheet->run);
    g_clear_pointer(&sheet->units, adit_table_unref);
    g_clear_pointer(&sheet->selection, adit_selection_unref);
    g_free(sheet->rows);
    g_free(sheet->first_rows);
    g_free(sheet->selected_hits);
}

void adit_map_sheet_unref(AditMapSheet *sheet)
{
    g_atomic_rc_box_release_full(sheet, (GDestroyNotify)clear_sheet);
}

AditChart *adit_map_sheet_chart(const AditMapSheet *sheet, char *description)
{
    const AditGrid grid = sheet->grid;
    const gboolean chain = grid.height == 1;
    const double margin = 0.5 + 0.004 * grid.width;
    const double above = chain ? 1.5 : margin + (grid.hexagonal ? 0.08 : 0);
    const double right = grid.width - (grid.hexagonal ? 0.5 : 1);
    AditChart *chart = adit_chart_new((AditAxis){NULL, ADIT_AXIS_HIDDEN, -margin, right + margin},
                                      (AditAxis){NULL, ADIT_AXIS_HIDDEN, -above,
                                                 adit_grid_y(grid, sheet->count - 1) + above,
                                                 .reversed = TRUE, .fixed = chain},
                                      description);
    chart->equal_aspect = !chain;
    return chart;
}

void adit_map_sheet_update(AditMapSheet *sheet, const AditCanvas *canvas)
{
    if (sheet->selection == canvas->selection)
        return;
    const AditTable *table = sheet->map->model.training;
    g_clear_pointer(&sheet->selection, adit_selection_unref);
    sheet->selection = canvas->selection ? adit_selection_ref(canvas->selection) : NULL;
    memset(sheet->selected_hits, 0, sheet->count * sizeof *sheet->selected_hits);
    for (gsize row = 0; sheet->selection && row < table->rows; row++)
        if (adit_selection_has(sheet->selection, adit_table_id(table, row)))
            sheet->selected_hits[sheet->map->row_units[row]] += adit_table_weight(table, row);
}

AditPoint adit_map_sheet_corner(const AditMapSheet *sheet, guint unit, guint side, double scale)
{
    const double tip = 0.5 / ADIT_HEXAGON_ROW;
    const AditPoint hexagon[] = {{0.5, -tip / 2}, {0.5, tip / 2},   {0, tip},
                                 {-0.5, tip / 2}, {-0.5, -tip / 2}, {0, -tip}};
    static const AditPoint square[] = {{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}};
    const AditPoint offset = sheet->grid.hexagonal ? hexagon[side % 6] : square[side % 4];
    const AditPoint centre = adit_map_sheet_centre(sheet, unit);
    return (AditPoint){centre.x + scale * offset.x, centre.y + scale * offset.y};
}

AditPoint adit_map_sheet_pitch(const AditFrame *frame)
{
    return (AditPoint){frame->area.width / (frame->x.high - frame->x.low),
                       frame->area.height / (frame->y.high - frame->y.low)};
}

gboolean adit_map_sheet_shows(const AditMapSheet *sheet, const AditFrame *frame, guint unit)
{
    const AditPoint centre = adit_map_sheet_centre(sheet, unit);
    return centre.x > frame->x.low - 1 && centre.x < frame->x.high + 1 &&
           centre.y > frame->y.low - 1 && centre.y < frame->y.high + 1;
}

gint adit_map_sheet_find(const AditMapSheet *sheet, AditPoint point)
{
    const guint sides = adit_grid_sides(sheet->grid);
    for (guint unit = 0; unit < sheet->count; unit++) {
        if (fabs(adit_map_sheet_centre(sheet, unit).x - point.x) > 0.5)
            continue;
        AditPoint corners[ADIT_MOST_NEIGHBOURS];
        for (guint side = 0; side < sides; side++)
            corners[side] = adit_map_sheet_corner(sheet, unit, side, 1);
        if (adit_outline_contains((AditOutline){corners, sides}, point))
            return unit;
    }
    return -1;
}

void adit_map_sheet_select(const AditMapSheet *sheet, guint unit, AditSelection *selection)
{
    for (guint32 i = sheet->first_rows[unit]; i < sheet->first_rows[unit + 1]; i++)
        adit_selection_add(selection, adit_table_id(sheet->map->model.training, sheet->rows[i]));
}

gint adit_map_sheet_class(const AditMapSheet *sheet)
{
    return adit_colouring_class(sheet->map->model.training);
}

void adit_map_sheet_count_classes(const AditMapSheet *sheet, guint unit, double *weights)
{
    const AditTable *table = sheet->map->model.training;
    const guint labels = adit_labels_count(adit_table_class(table)->labels);
    for (guint32 i = sheet->first_rows[unit]; i < sheet->first_rows[unit + 1]; i++) {
        const double label = adit_table_value(table, sheet->rows[i], table->class_column);
        weights[isnan(label) ? labels : (guint)label] += adit_table_weight(table, sheet->rows[i]);
    }
}

gboolean adit_has_row_labels(const AditTable *table)
{
    for (guint column = 0; column < table->columns; column++)
        if (table->attributes[column]->role == ADIT_ROLE_LABEL)
            return TRUE;
    return FALSE;
}

static void append_names(GString *text, const AditMapSheet *sheet, guint unit)
{
    const guint32 first = sheet->first_rows[unit];
    const guint32 count = sheet->first_rows[unit + 1] - first;
    for (guint32 i = 0; i < MIN(count, MOST_NAMED_ROWS); i++) {
        g_autofree char *name =
            adit_table_row_name(sheet->map->model.training, sheet->rows[first + i]);
        /* A label may be a whole article. */
        g_autofree char *start = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, 200), 40));
        g_string_append(text, i % NAMES_ON_A_LINE ? " · " : "\n");
        g_string_append(text, g_strdelimit(start, "\r\n", ' '));
    }
    if (count > MOST_NAMED_ROWS)
        g_string_append(text, " …");
}

static void append_classes(GString *text, const AditMapSheet *sheet, guint unit)
{
    const AditLabels *labels = adit_table_class(sheet->map->model.training)->labels;
    g_autofree double *weights = g_new0(double, adit_labels_count(labels) + 1);
    adit_map_sheet_count_classes(sheet, unit, weights);
    for (guint label = 0; label < adit_labels_count(labels); label++)
        if (weights[label] > 0 && weights[label] >= 0.1 * sheet->map->hits[unit])
            g_string_append_printf(text, "\n%s: %s", adit_labels_get(labels, label),
                                   adit_share_shown(weights[label] / sheet->map->hits[unit]).text);
}

static void append_value(GString *text, const AditTable *units, guint unit, guint column)
{
    g_autofree char *value =
        adit_attribute_show(units->attributes[column], adit_table_value(units, unit, column), 3);
    g_string_append_printf(text, "\n%s: %s", units->attributes[column]->name, value);
}

char *adit_map_sheet_describe(const AditMapSheet *sheet, guint unit, gint column)
{
    const AditTable *table = sheet->map->model.training;
    const AditLabels *clusters =
        adit_report_table(sheet->run->report, "assignments")->attributes[0]->labels;
    GString *text = g_string_new(NULL);
    g_string_printf(text, _("Unit %u across, %u down\nCluster: %s\nRows: %s"),
                    unit % sheet->grid.width + 1, unit / sheet->grid.width + 1,
                    adit_labels_get(clusters, sheet->map->unit_clusters[unit]),
                    adit_number_shown(sheet->map->hits[unit], 4).text);
    if (adit_has_row_labels(table))
        append_names(text, sheet, unit);
    if (adit_map_sheet_class(sheet) >= 0)
        append_classes(text, sheet, unit);
    const gint first =
        column < 0 ? -1 : adit_table_find(sheet->units, table->attributes[column]->name);
    if (first >= 0)
        append_value(text, sheet->units, unit, first);
    for (guint other = 0; other < MIN(sheet->units->columns, MOST_VALUES); other++)
        if ((gint)other != first)
            append_value(text, sheet->units, unit, other);
    return g_string_free(text, FALSE);
}
