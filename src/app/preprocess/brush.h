/* What the painting tools do to the points. Positions and sizes are in a chart's pixels. */
#pragma once

#include "engine/base/random.h"
#include "engine/generate/painting.h"
#include "plot/chart.h"

typedef enum {
    ADIT_BRUSH, /* points along the path */
    ADIT_SPRAY, /* a normal cloud, for as long as it is held */
    ADIT_ERASER,
} AditTool;

typedef struct {
    AditTool tool;
    double radius;
    guint label;
    AditRandom random;
    AditPoint last; /* where it last touched */
} AditBrush;

/* These change @dabs, an array of AditDab, and say whether they did. */
gboolean adit_brush_touch(AditBrush *brush, const AditFrame *frame, AditPoint at, GArray *dabs);

/* Touches at even steps from the last place towards @to. */
gboolean adit_brush_move(AditBrush *brush, const AditFrame *frame, AditPoint to, GArray *dabs);
