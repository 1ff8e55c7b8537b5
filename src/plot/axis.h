/* An axis, its round ticks, and the mapping between values and pixels. */
#pragma once

#include "engine/table/attribute.h"
#include "plot/canvas.h"

#include <math.h>

typedef enum {
    ADIT_AXIS_LINEAR,
    ADIT_AXIS_WHOLE,   /* ticks on whole numbers only */
    ADIT_AXIS_PERCENT, /* values from 0 to 1 */
    ADIT_AXIS_LOG,
    ADIT_AXIS_DATE,
    ADIT_AXIS_NOMINAL, /* label i stands at i */
    ADIT_AXIS_HIDDEN,  /* no ticks, as for a map or a graph */
} AditAxisKind;

/* Given to a chart, which copies the title and takes a reference to the labels. */
typedef struct {
    const char *title; /* translated; may be NULL */
    AditAxisKind kind;
    double low; /* the range at rest; a nominal axis works out its own */
    double high;
    const AditLabels *labels;
    gboolean padded;   /* add a margin to the range, so that no mark sits on the edge */
    gboolean reversed; /* low is on the right, or at the top */
    gboolean fixed;    /* zoom and pan leave this axis alone */
    gboolean no_grid;
} AditAxis;

/* A padded axis of the kind that suits @attribute. */
AditAxis adit_axis_for(const AditAttribute *attribute, double low, double high);

/* Linear in the value, or in its logarithm. */
typedef struct {
    double low; /* the visible range, as logarithms on a log axis */
    double high;
    double from; /* the pixels of its ends */
    double to;
    gboolean log;
} AditScale;

static inline double adit_scale_map(const AditScale *scale, double value)
{
    const double share =
        ((scale->log ? log10(value) : value) - scale->low) / (scale->high - scale->low);
    /* cairo's fixed-point coordinates wrap around beyond a few million. */
    const double pixel = scale->from + share * (scale->to - scale->from);
    return CLAMP(pixel, -2e6, 2e6);
}

static inline double adit_scale_unmap(const AditScale *scale, double pixel)
{
    const double value =
        scale->low + (pixel - scale->from) / (scale->to - scale->from) * (scale->high - scale->low);
    return scale->log ? pow(10, value) : value;
}

/* The scale that shows the axis's whole range; its pixels are left to set. */
AditScale adit_scale_at_rest(const AditAxis *axis);

typedef struct {
    double value;
    char *text;
} AditTick;

/* Round AditTick values in the visible range, at least @spacing pixels apart. */
GArray *adit_axis_ticks(const AditAxis *axis, const AditScale *scale, double spacing);

/* The smallest of 1, 2 or 5 times a power of ten that is at least @step. */
double adit_round_step(double step);
