/* The data as a heat map: a dendrogram, a strip of the rows' colours, then a column of cells for
 * each attribute. Many rows share a line of cells, which then shows their mean. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "engine/filter/projection/correlations.h"
#include "engine/table/roles.h"
#include "engine/table/statistics.h"
#include "plot/layers/image.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/explore/likeness.h"
#include "plot/views/explore/row-tree.h"

enum {
    USUAL_ATTRIBUTES = 60,
    MOST_ATTRIBUTES = 500,
    MOST_LINES = 2000,
    STRIP_WIDTH = 14,
    MOST_SAMPLED = 24, /* rows that are blended for a pixel of the strip */
};

static const double TREE_SHARE = 0.16;
/* The number of deviations from the mean that the strongest colour stands for. */
static const double DEEPEST = 2.5;

typedef struct {
    AditFigure figure;
    AditLegend *legend;
    char *note;
    AditChart *chart;
    AditRowTree *tree;
    AditMarking *marking;
    GArray *columns;
    AditFrame tree_frame; /* of the last drawing */
} HeatMap;

static gsize place_at(const HeatMap *map, double pixel)
{
    const double place = adit_scale_unmap(&map->chart->frame.y, pixel);
    return (gsize)CLAMP(place, 0, map->tree->table->rows);
}

/* Each line of pixels gets its rows' mean colour, and fades as fewer of them are selected. */
static void draw_strip(const HeatMap *map, const AditCanvas *canvas, double left, double width)
{
    const AditRect area = map->chart->frame.area;
    const AditMarking *marking = map->marking;
    for (int line = 0; line < area.height; line++) {
        const double y = area.y + line;
        const gsize begin = place_at(map, y);
        const gsize end = MAX(place_at(map, y + 1), begin + 1);
        if (end > map->tree->table->rows || adit_scale_unmap(&map->chart->frame.y, y + 0.5) < 0)
            continue;
        double sums[4] = {0};
        double selected = 0;
        for (gsize place = begin; place < end; place += (end - begin) / MOST_SAMPLED + 1) {
            const guint32 row = map->tree->rows[place];
            for (int i = 0; i < 4; i++)
                sums[i] += (double)marking->palette[marking->colours[row]][i];
            selected += marking->selected[row];
        }
        if (marking->channels.colour.table) {
            cairo_set_source_rgb(canvas->cr, sums[0] / sums[3], sums[1] / sums[3],
                                 sums[2] / sums[3]);
            cairo_rectangle(canvas->cr, left, y, width, 1);
            cairo_fill(canvas->cr);
        }
        if (canvas->selection) {
            cairo_rectangle(canvas->cr, left, y, area.x + area.width - left, 1);
            adit_finish_path(canvas,
                             adit_faded(ADIT_PAPER, (1 - ADIT_UNSELECTED_ALPHA) *
                                                        (1 - sqrt(selected / sums[3]))),
                             (AditPaint){0}, 0);
        }
    }
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    HeatMap *map = (HeatMap *)figure;
    adit_marking_update(map->marking, canvas);
    bounds = adit_draw_captions(canvas, adit_rect_inset(bounds, adit_scaled(canvas, 10)), NULL,
                                map->note);
    bounds = adit_legend_draw(map->legend, canvas, bounds);
    const double strip =
        map->marking->channels.colour.table ? round(adit_scaled(canvas, STRIP_WIDTH)) : 0;
    map->chart->gutter = round(bounds.width * TREE_SHARE) + strip;
    adit_figure_draw(&map->chart->figure, canvas, adit_rect_inset(bounds, -adit_scaled(canvas, 8)));
    const AditRect area = map->chart->frame.area;
    const double leaves = area.x - strip - 4;
    map->tree_frame = (AditFrame){{bounds.x, area.y, leaves - bounds.x, area.height},
                                  {0, 1, leaves, bounds.x + 2},
                                  map->chart->frame.y};
    adit_row_tree_draw(map->tree, canvas, &map->tree_frame);
    draw_strip(map, canvas, leaves + 2, strip);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const HeatMap *map = (const HeatMap *)figure;
    const AditFrame *frame = &map->chart->frame;
    const AditPoint at = adit_frame_unmap(frame, pointer.at);
    if (!adit_rect_contains(frame->area, pointer.at) ||
        !(at.y >= 0 && at.y < map->tree->table->rows && at.x > -0.5 &&
          at.x < map->columns->len - 0.5))
        return adit_row_tree_hit(map->tree, &map->tree_frame, pointer, hit) ||
               adit_legend_hit(map->legend, pointer, hit);
    const AditChannel shown = {map->marking->table,
                               g_array_index(map->columns, guint, (guint)(at.x + 0.5))};
    adit_marking_answer(map->marking, map->tree->rows[(gsize)at.y], &shown, 1, pointer.gesture,
                        hit);
    const AditPoint corners[] = {
        adit_frame_map(frame, (AditPoint){round(at.x) - 0.5, floor(at.y)}),
        adit_frame_map(frame, (AditPoint){round(at.x) + 0.5, floor(at.y) + 1})};
    hit->outline = adit_rect_inset(adit_outline_bounds((AditOutline){corners, 2}), -1);
    return TRUE;
}

static gboolean enclose(AditFigure *figure, AditOutline outline, AditHit *hit)
{
    const HeatMap *map = (const HeatMap *)figure;
    const AditRect bounds = adit_outline_bounds(outline);
    const AditRect area = map->chart->frame.area;
    hit->rows =
        adit_row_tree_select(map->tree, place_at(map, MAX(bounds.y, area.y)),
                             place_at(map, MIN(bounds.y + bounds.height, area.y + area.height)));
    return TRUE;
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    return adit_figure_move(&((HeatMap *)figure)->chart->figure, move);
}

static void clear(AditFigure *figure)
{
    HeatMap *map = (HeatMap *)figure;
    adit_legend_free(map->legend);
    g_free(map->note);
    g_clear_pointer(&map->chart, adit_chart_free);
    g_clear_pointer(&map->tree, adit_row_tree_free);
    g_clear_pointer(&map->marking, adit_marking_free);
    g_clear_pointer(&map->columns, g_array_unref);
}

typedef struct {
    const HeatMap *map;
    const AditStatistics *statistics;
    gsize lines;
    AditPaint *cells;
} Painting;

static void paint_column(const Painting *painting, const AditChunk *chunk)
{
    const HeatMap *map = painting->map;
    const AditTable *table = map->tree->table;
    const AditStatistics *statistics = &painting->statistics[chunk->begin];
    g_autoptr(AditColumn) column = adit_table_dense_column(
        table, g_array_index(map->columns, guint, chunk->begin), chunk->error);
    for (gsize line = 0; column && line < painting->lines; line++) {
        double sum = 0;
        gsize known = 0;
        for (gsize place = line * table->rows / painting->lines;
             place < (line + 1) * table->rows / painting->lines; place++) {
            const double value = column->values[map->tree->rows[place]];
            sum += isfinite(value) ? value - statistics->mean : 0;
            known += isfinite(value) != 0;
        }
        const double unit = statistics->deviation > 0 ? DEEPEST * statistics->deviation : 1;
        painting->cells[line * map->columns->len + chunk->begin] =
            adit_paint(ADIT_PAINT_DIVERGING, known ? sum / known / unit : (double)NAN);
    }
}

static gboolean add_cells(HeatMap *map, const AditJob *job, GError **error)
{
    const AditTable *table = map->tree->table;
    const guint count = map->columns->len;
    const guint *columns = (const guint *)(gconstpointer)map->columns->data;
    const gsize lines = MIN(table->rows, MOST_LINES);
    g_autofree AditStatistics *statistics = adit_statistics_new(table, columns, count, job, error);
    g_autofree AditPaint *cells = statistics ? adit_new(AditPaint, lines * count, error) : NULL;
    const Painting painting = {map, statistics, lines, cells};
    if (!cells || !adit_parallel_for(job, count, 1, paint_column, &painting, error))
        return FALSE;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < count; i++)
        adit_labels_add_distinct(names, table->attributes[columns[i]]->name);
    map->chart = adit_chart_new(
        (AditAxis){
            .kind = ADIT_AXIS_NOMINAL, .labels = names, .fixed = count <= USUAL_ATTRIBUTES / 3},
        (AditAxis){.kind = ADIT_AXIS_HIDDEN, .high = table->rows, .reversed = TRUE}, NULL);
    adit_chart_add_image(map->chart, ADIT_ROWS, (AditPoint){-0.5, 0},
                         (AditPoint){count - 0.5, table->rows}, g_steal_pointer(&cells), count,
                         lines, FALSE);
    adit_legend_set_bar(map->chart->legend, _("Deviations from the mean"), ADIT_PAINT_DIVERGING,
                        -DEEPEST, DEEPEST);
    if (lines < table->rows)
        adit_note_append(&map->note, g_strdup(_("Each line is the mean of neighbouring rows.")));
    return TRUE;
}

static gboolean order_columns(const AditTable *table, GArray *columns, const AditJob *job,
                              GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autofree double *correlations = adit_correlations(table, columns, &aside, error);
    g_autofree guint32 *order =
        correlations ? adit_order_by_likeness(correlations, columns->len, &aside, error) : NULL;
    g_autoptr(GArray) former = g_array_copy(columns);
    for (guint i = 0; order && i < columns->len; i++)
        g_array_index(columns, guint, i) = g_array_index(former, guint, order[i]);
    return order != NULL;
}

/* A run's own hierarchy, or else one from the attributes that are shown. */
static AditRowTree *order_rows(const AditScene *scene, const GArray *columns, const AditJob *job,
                               GError **error)
{
    const AditTable *table = scene->table;
    const AditHierarchyModel *model =
        scene->run ? adit_as_hierarchy_model(scene->run->model) : NULL;
    g_autoptr(AditTable) bare =
        adit_table_with_role(table, table->inputs, table->input_count, ADIT_ROLE_IGNORED);
    g_autoptr(AditTable) shown = adit_table_with_role(
        bare, (const guint *)(gconstpointer)columns->data, columns->len, ADIT_ROLE_INPUT);
    return adit_row_tree_new(
        shown, model && model->model.training->rows == table->rows ? model->hierarchy : NULL, job,
        error);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditFigureClass class = {sizeof(HeatMap), clear,   draw,
                                          hit_test,        enclose, move_view};
    g_autoptr(AditFigure) figure = adit_figure_new(
        &class, g_strdup(_("Heat map of the data, with like rows together under a dendrogram")));
    HeatMap *map = (HeatMap *)figure;
    map->legend = adit_legend_new();
    AditChannels channels = {0};
    const AditJob linking = adit_job_part(job, 0, 0.9);
    if (!adit_choose_colour(scene, settings, &channels.colour, error) ||
        !(map->columns = adit_choose_attributes(scene, settings, channels.colour, USUAL_ATTRIBUTES,
                                                MOST_ATTRIBUTES, &map->note, job, error)) ||
        !order_columns(scene->table, map->columns, job, error) ||
        !(map->tree = order_rows(scene, map->columns, &linking, error)) ||
        !(map->marking = adit_marking_new(scene->table, &channels, NULL, job, error)) ||
        !add_cells(map, job, error))
        return NULL;
    if (channels.colour.table)
        adit_legend_add_groups(map->legend, channels.colour.table, channels.colour.column,
                               ADIT_KEY_BOX);
    return g_steal_pointer(&figure);
}

static gboolean suits(const AditScene *scene)
{
    return scene->table->rows > 1 && adit_scene_has_inputs(scene, ADIT_NUMERIC_TYPES, 1);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_NUMERIC_TYPES),
    ADIT_GROUPS_OPTION,
    {0},
};

const AditView adit_heat_map_view = {
    .id = "heat-map",
    .title = N_("Heat Map"),
    .help = N_("Every value as a colour, with the rows ordered by a dendrogram."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
