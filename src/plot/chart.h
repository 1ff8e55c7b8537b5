/* The usual figure: two axes, layers and a legend, with zoom and pan. */
#pragma once

#include "plot/axis.h"
#include "plot/legend.h"

/* Where a chart's layers draw, and how values map to it. */
typedef struct {
    AditRect area;
    AditScale x;
    AditScale y;
} AditFrame;

static inline AditPoint adit_frame_map(const AditFrame *frame, AditPoint value)
{
    return (AditPoint){adit_scale_map(&frame->x, value.x), adit_scale_map(&frame->y, value.y)};
}

static inline AditPoint adit_frame_unmap(const AditFrame *frame, AditPoint pixel)
{
    return (AditPoint){adit_scale_unmap(&frame->x, pixel.x), adit_scale_unmap(&frame->y, pixel.y)};
}

typedef struct AditLayer AditLayer;

/* As AditFigureClass. Layers are asked from the top down, and the first answer counts. */
typedef struct {
    gsize size; /* of the struct that begins with AditLayer */
    void (*clear)(AditLayer *layer);
    void (*draw)(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame);
    gboolean (*hit)(AditLayer *layer, const AditFrame *frame, AditPointer pointer, AditHit *hit);
    gboolean (*enclose)(AditLayer *layer, const AditFrame *frame, AditOutline outline,
                        AditHit *hit);
} AditLayerClass;

struct AditLayer {
    const AditLayerClass *class;
    int depth;
};

/* Layers of one depth are drawn in the order that they were added. */
enum {
    ADIT_BELOW_ROWS = -1,
    ADIT_ROWS = 0,
    ADIT_ABOVE_ROWS = 1,
};

typedef struct {
    AditFigure figure;
    AditLegend *legend;
    char *title;           /* owned; for a chart among others in a panel */
    char *note;            /* owned; a line below, such as how many rows are hidden */
    gboolean equal_aspect; /* a unit is as long on both axes */
    double gutter;         /* pixels left free before the y axis, for the owner to draw in */
    gboolean no_handles;   /* dragging is taken for something else */
    /* The rest is for reading only. */
    AditAxis axes[2];
    AditFrame frame;
    GPtrArray *layers;
    AditLayer *held;
    gboolean zoomed;
} AditChart;

/* Takes @description. */
AditChart *adit_chart_new(AditAxis x, AditAxis y, char *description);

static inline void adit_chart_free(AditChart *chart)
{
    adit_figure_free(&chart->figure);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditChart, adit_chart_free)

/* Ends a view's `build`: `return adit_chart_finish(&chart);` with a g_autoptr chart. */
static inline AditFigure *adit_chart_finish(AditChart **chart)
{
    return (AditFigure *)g_steal_pointer(chart);
}

/* Adds a zeroed layer of the class's size, which the chart owns. */
AditLayer *adit_chart_add_layer(AditChart *chart, const AditLayerClass *class, int depth);

/* Shows the range of x that @other shows. */
void adit_chart_take_x(AditChart *chart, const AditChart *other);

/* Widens the axes' ranges to hold @value. */
void adit_chart_include(AditChart *chart, AditPoint value);
