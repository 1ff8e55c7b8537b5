#include "plot/views/explore/heat-grid.h"

#include "engine/base/memory.h"
#include "plot/layers/image.h"
#include "plot/views/common/choices.h"

typedef struct {
    AditLayer layer;
    AditHeatGrid grid; /* owns its values and title; the chart's axes hold the labels */
    guint rows;
    guint columns;
} Cells;

static AditPaint paint_of(const AditHeatGrid *grid, gsize cell)
{
    return isnan(grid->values[cell]) ? adit_faded(ADIT_MUTED, 0.3)
                                     : adit_paint(grid->kind, grid->values[cell] / grid->largest);
}

static AditRect cell_rect(const AditFrame *frame, guint row, guint column)
{
    const AditPoint corners[] = {adit_frame_map(frame, (AditPoint){column - 0.5, row - 0.5}),
                                 adit_frame_map(frame, (AditPoint){column + 0.5, row + 0.5})};
    return adit_outline_bounds((AditOutline){corners, 2});
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Cells *cells = (const Cells *)layer;
    const AditRect first =
        cell_rect(frame, (guint)MAX(frame->y.low, 0), (guint)MAX(frame->x.low, 0));
    if (first.height < adit_scaled(canvas, 13) || first.width < adit_scaled(canvas, 32))
        return;
    for (guint row = (guint)MAX(frame->y.low, 0); row < MIN(frame->y.high + 0.5, cells->rows);
         row++) {
        for (guint column = (guint)MAX(frame->x.low, 0);
             column < MIN(frame->x.high + 0.5, cells->columns); column++) {
            const gsize cell = (gsize)row * cells->columns + column;
            const double value = cells->grid.values[cell];
            const gboolean small =
                cells->grid.largest >= 0.1 && cells->grid.largest < 10 && !isnan(value);
            g_autofree char *text = small ? g_strdup_printf("%.2f", round(value * 100) / 100 + 0.0)
                                          : g_strdup(adit_number_shown(value, 2).text);
            const AditTextStyle style = {
                adit_paint_on(&canvas->theme, paint_of(&cells->grid, cell)),
                first.width < adit_scaled(canvas, 48) ? 0.78 : 0.92, 0.5, 0.5};
            if (small || adit_text_width(canvas, text, style) < first.width)
                adit_draw_text(canvas, text, adit_rect_centre(cell_rect(frame, row, column)),
                               style);
        }
    }
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Cells *cells = (const Cells *)layer;
    const AditPoint at = adit_frame_unmap(frame, pointer.at);
    if (!(at.x > -0.5 && at.x < cells->columns - 0.5 && at.y > -0.5 && at.y < cells->rows - 0.5))
        return FALSE;
    const guint row = (guint)(at.y + 0.5);
    const guint column = (guint)(at.x + 0.5);
    const char *y = adit_labels_get(cells->grid.row_labels, row);
    const char *x = adit_labels_get(cells->grid.column_labels, column);
    hit->outline = cell_rect(frame, row, column);
    hit->text = g_strdup_printf(
        "%s · %s\n%s: %s%s%s", y, x, cells->grid.title,
        adit_number_shown(cells->grid.values[(gsize)row * cells->columns + column], 3).text,
        cells->grid.names_pair ? "\n" : "",
        cells->grid.names_pair ? _("Click for the scatter plot") : "");
    if (cells->grid.names_pair)
        hit->view_change = adit_scatter_change(x, y);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    g_free((double *)((Cells *)layer)->grid.values);
    g_free((char *)((Cells *)layer)->grid.title);
}

AditChart *adit_heat_grid_chart(const AditHeatGrid *grid, char *description, GError **error)
{
    static const AditLayerClass class = {sizeof(Cells), clear, draw, hit_test};
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){.kind = ADIT_AXIS_NOMINAL, .labels = grid->column_labels},
        (AditAxis){.kind = ADIT_AXIS_NOMINAL, .labels = grid->row_labels, .reversed = TRUE},
        description);
    Cells *cells = (Cells *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    *cells = (Cells){cells->layer, *grid, adit_labels_count(grid->row_labels),
                     adit_labels_count(grid->column_labels)};
    const gsize count = (gsize)cells->rows * cells->columns;
    cells->grid.values = g_memdup2(grid->values, count * sizeof *grid->values);
    cells->grid.title = g_strdup(grid->title);
    for (gsize i = 0; grid->largest == 0 && i < count; i++)
        cells->grid.largest = fmax(cells->grid.largest, fabs(grid->values[i]));
    AditPaint *paints = adit_new(AditPaint, count, error);
    if (!paints)
        return NULL;
    for (gsize i = 0; i < count; i++)
        paints[i] = paint_of(&cells->grid, i);
    adit_chart_add_image(chart, ADIT_BELOW_ROWS, (AditPoint){-0.5, -0.5},
                         (AditPoint){cells->columns - 0.5, cells->rows - 0.5}, paints,
                         cells->columns, cells->rows, FALSE);
    adit_legend_set_bar(chart->legend, grid->title, grid->kind,
                        grid->kind == ADIT_PAINT_DIVERGING ? -cells->grid.largest : 0,
                        cells->grid.largest);
    return g_steal_pointer(&chart);
}
