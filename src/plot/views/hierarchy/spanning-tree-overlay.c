/* The minimum spanning tree over the scatter, with the edges that were cut in dashes. */
#include "engine/cluster/hierarchy/hierarchy-model.h"
#include "plot/views/common/plane.h"

enum {
    /* The longest edges are drawn, until this many pixels of line would slow the drawing. */
    MOST_PIXELS = 120000,
    PIXELS_FOR_EACH_EDGE = 20,
    /* A shorter edge hides beneath its rows. */
    SHORTEST_PIXELS = 3,
    REACH = 4,
};

typedef struct {
    AditLayer layer;
    AditModel *model;
    AditPoint *places;
} Edges;

static gboolean is_cut(const AditHierarchyModel *model, gsize edge)
{
    return edge + model->groups >= model->hierarchy->leaves;
}

static gboolean exists(const AditHierarchyModel *model, gsize edge)
{
    if (model->stage == ADIT_STAGE_GROWING)
        return model->hierarchy->edge_ranks[edge] < model->grown;
    return model->stage != ADIT_STAGE_MERGING || !is_cut(model, edge);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const Edges *self = (const Edges *)layer;
    const AditHierarchyModel *model = adit_as_hierarchy_model(self->model);
    const AditHierarchy *hierarchy = model->hierarchy;
    const double width = hierarchy->leaves > 1000 ? 1 : 1.4;
    double pixels = 0;
    for (gsize edge = hierarchy->leaves - 1; edge-- > 0 && pixels < MOST_PIXELS;) {
        const guint32 *rows = hierarchy->edges[edge].ends;
        const AditPoint ends[] = {adit_frame_map(frame, self->places[rows[0]]),
                                  adit_frame_map(frame, self->places[rows[1]])};
        const double length = fabs(ends[1].x - ends[0].x) + fabs(ends[1].y - ends[0].y);
        if (!(length >= SHORTEST_PIXELS) || !exists(model, edge) ||
            !adit_rects_overlap(adit_rect_inset(adit_outline_bounds((AditOutline){ends, 2}), -1),
                                frame->area))
            continue;
        const gboolean cut = is_cut(model, edge);
        const gboolean newest =
            model->stage == ADIT_STAGE_GROWING && hierarchy->edge_ranks[edge] + 1 == model->grown;
        cairo_set_dash(canvas->cr, &(double){adit_scaled(canvas, 4)}, cut, 0);
        adit_draw_line(canvas, ends[0], ends[1],
                       cut || newest
                           ? ADIT_INK
                           : adit_faded(adit_group_paint(self->model->clusters[rows[0]]), 0.7),
                       newest ? 3
                       : cut  ? 1.6
                              : width);
        pixels += fmin(length, frame->area.width) + PIXELS_FOR_EACH_EDGE;
    }
}

/* Only cut edges answer. */
static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Edges *self = (const Edges *)layer;
    const AditHierarchyModel *model = adit_as_hierarchy_model(self->model);
    for (gsize edge = model->hierarchy->leaves - 1;
         edge-- > 0 && is_cut(model, edge) && exists(model, edge);) {
        const guint32 *rows = model->hierarchy->edges[edge].ends;
        const AditPoint a = adit_frame_map(frame, self->places[rows[0]]);
        const AditPoint b = adit_frame_map(frame, self->places[rows[1]]);
        const double length = hypot(b.x - a.x, b.y - a.y);
        const double way = hypot(pointer.at.x - a.x, pointer.at.y - a.y) +
                           hypot(pointer.at.x - b.x, pointer.at.y - b.y);
        if (!(way <= hypot(length, 2 * REACH)))
            continue;
        hit->text =
            g_strdup_printf(_("Cut edge of length %s"),
                            adit_number_shown(model->hierarchy->merges[edge].height, 4).text);
        return TRUE;
    }
    return FALSE;
}

static void clear(AditLayer *layer)
{
    adit_model_unref(((Edges *)layer)->model);
    g_free(((Edges *)layer)->places);
}

static gboolean suits(const AditRun *run)
{
    const AditHierarchyModel *model = adit_as_hierarchy_model(run->model);
    return model && model->hierarchy->edges && !model->hierarchy->row_leaves;
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    static const AditLayerClass class = {sizeof(Edges), clear, draw, hit_test};
    /* There the rows are jittered, and the edges would miss them. */
    if (chart->axes[0].kind == ADIT_AXIS_NOMINAL || chart->axes[1].kind == ADIT_AXIS_NOMINAL)
        return TRUE;
    Edges *self = (Edges *)adit_chart_add_layer(chart, &class, ADIT_BELOW_ROWS);
    self->model = adit_model_ref(run->model);
    self->places = adit_plane_place(plane, run->model->training, job, error);
    const AditHierarchyModel *model = adit_as_hierarchy_model(run->model);
    if (model->groups > 1 && model->stage != ADIT_STAGE_MERGING)
        adit_legend_add(chart->legend, _("Cut edge"), ADIT_KEY_DASHES, ADIT_INK, ADIT_SHAPE_CIRCLE);
    return self->places != NULL;
}

const AditOverlay adit_spanning_tree_overlay = {"spanning-tree", N_("Spanning tree"),
                                                .suits = suits, .add = add};
