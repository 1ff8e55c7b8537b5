#include "plot/layers/points/points.h"

#include "plot/layers/points/cloud.h"

typedef struct {
    AditLayer layer;
    AditMarking *marking;
    AditColumn *positions[2];
    AditChannel sources[2];
    AditCloud cloud;
} Points;

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Points *points = (Points *)layer;
    adit_marking_update(points->marking, canvas);
    adit_cloud_draw(&points->cloud, canvas, frame);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Points *points = (const Points *)layer;
    const gssize row = adit_cloud_find(&points->cloud, frame, pointer.at, hit);
    if (row >= 0)
        adit_marking_answer(points->marking, row, points->sources, 2, pointer.gesture, hit);
    return row >= 0;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    hit->rows = adit_cloud_enclose(&((const Points *)layer)->cloud, frame, outline);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    Points *points = (Points *)layer;
    adit_cloud_clear(&points->cloud);
    g_clear_pointer(&points->marking, adit_marking_free);
    for (int axis = 0; axis < 2; axis++) {
        g_clear_pointer(&points->positions[axis], adit_column_unref);
        if (points->sources[axis].table)
            adit_table_unref((AditTable *)points->sources[axis].table);
    }
}

gboolean adit_chart_add_points(AditChart *chart, const AditPointsStyle *style, AditLegend *legend,
                               const AditJob *job, GError **error)
{
    static const AditLayerClass class = {sizeof(Points), clear, draw, hit_test, enclose};
    Points *points = (Points *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    for (int axis = 0; axis < 2; axis++) {
        if (style->sources[axis].table)
            points->sources[axis] = (AditChannel){adit_table_ref(style->sources[axis].table),
                                                  style->sources[axis].column};
        points->positions[axis] =
            adit_cloud_positions(axis ? style->y : style->x, &chart->axes[axis],
                                 axis ? style->jitter.y : style->jitter.x, axis, error);
        if (!points->positions[axis])
            return FALSE;
    }
    const AditChannels channels = {{style->colour_table, style->colour_column},
                                   style->memberships,
                                   style->shape,
                                   style->size,
                                   style->label};
    points->marking = adit_marking_new(style->table, &channels, legend, job, error);
    points->cloud = (AditCloud){points->marking,
                                points->positions[0]->values,
                                points->positions[1]->values,
                                NULL,
                                style->table->rows,
                                style->opacity,
                                style->most_markers ? style->most_markers : ADIT_MOST_MARKERS};
    return points->marking != NULL;
}
