#include "plot/views/map/cells.h"

enum {
    /* In pixels at the usual font size: narrower cells have no seams. */
    SEAMS_FROM = 12,
};

typedef struct {
    AditLayer layer;
    AditMapSheet *sheet;
    AditCellStyle style;
    AditPaint *paints;
} Cells;

static void line_to_corner(const Cells *cells, const AditCanvas *canvas, const AditFrame *frame,
                           guint unit, guint side, double scale)
{
    const AditPoint at =
        adit_frame_map(frame, adit_map_sheet_corner(cells->sheet, unit, side, scale));
    cairo_line_to(canvas->cr, at.x, at.y);
}

static gboolean parts_clusters(const AditMapSheet *sheet, guint unit, gint other)
{
    return other > (gint)unit &&
           sheet->map->unit_clusters[unit] != sheet->map->unit_clusters[other];
}

static gboolean bounds_selection(const AditMapSheet *sheet, guint unit, gint other)
{
    return sheet->selected_hits[unit] > 0 && (other < 0 || sheet->selected_hits[other] == 0);
}

/* Strokes the sides that @wanted picks, over an edge of paper. */
static void draw_sides(const Cells *cells, const AditCanvas *canvas, const AditFrame *frame,
                       gboolean (*wanted)(const AditMapSheet *sheet, guint unit, gint other),
                       AditPaint paint, double width)
{
    const AditMapSheet *sheet = cells->sheet;
    for (guint unit = 0; unit < sheet->count; unit++) {
        for (guint side = 0; side < adit_grid_sides(sheet->grid); side++) {
            if (!wanted(sheet, unit, adit_grid_neighbour(sheet->grid, unit, side)) ||
                !adit_map_sheet_shows(sheet, frame, unit))
                continue;
            cairo_new_sub_path(canvas->cr);
            line_to_corner(cells, canvas, frame, unit, side, 1);
            line_to_corner(cells, canvas, frame, unit, side + 1, 1);
        }
    }
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_ROUND);
    adit_set_paint(canvas, ADIT_PAPER);
    cairo_set_line_width(canvas->cr, adit_scaled(canvas, 1.9 * width));
    cairo_stroke_preserve(canvas->cr);
    adit_finish_path(canvas, (AditPaint){0}, paint, width);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Cells *cells = (const Cells *)layer;
    AditMapSheet *sheet = cells->sheet;
    adit_map_sheet_update(sheet, canvas);
    const double pitch = adit_map_sheet_pitch(frame).x;
    const double size = pitch / adit_scaled(canvas, 1);
    /* Cells that merely abut would show a faint seam of their own. */
    const double scale = size < SEAMS_FROM ? 1 + 0.8 / pitch : 1 - MIN(0.04, 1.4 / size);
    for (guint unit = 0; unit < sheet->count; unit++) {
        if (!adit_map_sheet_shows(sheet, frame, unit))
            continue;
        cairo_new_sub_path(canvas->cr);
        for (guint side = 0; side < adit_grid_sides(sheet->grid); side++)
            line_to_corner(cells, canvas, frame, unit, side, scale);
        adit_finish_path(canvas, cells->paints[unit], (AditPaint){0}, 0);
    }
    const double width = CLAMP(size / 22, 1.2, 2);
    const gboolean inked = !sheet->selection && cells->style.fill != ADIT_CELLS_FEATURE;
    if (cells->style.borders)
        draw_sides(cells, canvas, frame, parts_clusters, inked ? ADIT_INK : ADIT_PAPER, width);
    if (sheet->selection)
        draw_sides(cells, canvas, frame, bounds_selection, ADIT_INK, 1.25 * width);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Cells *cells = (const Cells *)layer;
    const AditMapSheet *sheet = cells->sheet;
    const gint unit = adit_map_sheet_find(sheet, adit_frame_unmap(frame, pointer.at));
    if (unit < 0)
        return FALSE;
    const AditMapFeature *features = sheet->map->space->features;
    hit->text = adit_map_sheet_describe(
        sheet, unit,
        cells->style.fill == ADIT_CELLS_FEATURE ? (gint)features[cells->style.feature].column : -1);
    const AditPoint centre = adit_frame_map(frame, adit_map_sheet_centre(sheet, unit));
    const AditPoint pitch = adit_map_sheet_pitch(frame);
    hit->outline = (AditRect){centre.x - pitch.x / 2, centre.y - pitch.y / 2, pitch.x, pitch.y};
    hit->round = sheet->grid.hexagonal && fabs(pitch.x - pitch.y) < 1;
    if (pointer.gesture == ADIT_CLICK) {
        hit->rows = adit_selection_new(sheet->map->model.training->id_limit);
        adit_map_sheet_select(sheet, unit, hit->rows);
    }
    return TRUE;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const AditMapSheet *sheet = ((const Cells *)layer)->sheet;
    hit->rows = adit_selection_new(sheet->map->model.training->id_limit);
    for (guint unit = 0; unit < sheet->count; unit++)
        if (adit_outline_contains(outline,
                                  adit_frame_map(frame, adit_map_sheet_centre(sheet, unit))))
            adit_map_sheet_select(sheet, unit, hit->rows);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    Cells *cells = (Cells *)layer;
    adit_map_sheet_unref(cells->sheet);
    g_free(cells->paints);
}

/* Greys leave the colours to the clusters and classes that are drawn over them. */
static void paint_distances(Cells *cells, AditLegend *legend)
{
    const AditMapSheet *sheet = cells->sheet;
    g_autofree double *heights = g_new(double, sheet->count);
    double low = HUGE_VAL;
    double high = 1e-300;
    for (guint unit = 0; unit < sheet->count; unit++) {
        heights[unit] = adit_map_height(sheet->map, unit);
        low = fmin(low, heights[unit]);
        high = fmax(high, heights[unit]);
    }
    /* A little beyond both, so that no cell vanishes into the paper or the ink. */
    const double margin = fmax(high - low, 0.1 * high);
    low = fmax(low - 0.07 * margin, 0);
    high += 0.2 * margin;
    for (guint unit = 0; unit < sheet->count; unit++)
        cells->paints[unit] = adit_paint(ADIT_PAINT_GREY, (heights[unit] - low) / (high - low));
    adit_legend_set_bar(legend, _("Distance to neighbours"), ADIT_PAINT_GREY, low, high);
}

static void paint_feature(Cells *cells, AditChart *chart)
{
    const AditMapModel *map = cells->sheet->map;
    const AditMapFeature feature = map->space->features[cells->style.feature];
    const AditAttribute *attribute = map->model.training->attributes[feature.column];
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (guint unit = 0; unit < cells->sheet->count; unit++) {
        low = fmin(low, adit_map_value(map, unit, cells->style.feature));
        high = fmax(high, adit_map_value(map, unit, cells->style.feature));
    }
    for (guint unit = 0; unit < cells->sheet->count; unit++) {
        const double above = adit_map_value(map, unit, cells->style.feature) - low;
        cells->paints[unit] =
            adit_paint(ADIT_PAINT_RAMP, high > low ? above / (high - low) : above + 0.5);
    }
    g_autofree char *name =
        feature.label < 0 ? g_strdup(attribute->name)
                          : g_strdup_printf(_("Share of %s = %s"), attribute->name,
                                            adit_labels_get(attribute->labels, feature.label));
    if (high >= low)
        adit_legend_set_bar(chart->legend, cells->style.titled ? "" : name, ADIT_PAINT_RAMP, low,
                            high);
    if (cells->style.titled)
        chart->title = g_steal_pointer(&name);
}

const AditPaint *adit_chart_add_cells(AditChart *chart, AditMapSheet *sheet, AditCellStyle style)
{
    static const AditLayerClass class = {sizeof(Cells), clear, draw, hit_test, enclose};
    Cells *cells = (Cells *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    *cells =
        (Cells){cells->layer, adit_map_sheet_ref(sheet), style, g_new0(AditPaint, sheet->count)};
    if (style.fill == ADIT_CELLS_DISTANCES)
        paint_distances(cells, chart->legend);
    else if (style.fill == ADIT_CELLS_FEATURE)
        paint_feature(cells, chart);
    else
        for (guint unit = 0; unit < sheet->count; unit++)
            cells->paints[unit] =
                adit_faded(adit_group_paint(sheet->map->unit_clusters[unit]), 0.4);
    return cells->paints;
}
