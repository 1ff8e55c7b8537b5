/* A layer of up to some thousands of shapes in data coordinates: bars, cells, curves, markers,
 * text. A mark may stand for a group of rows; it then selects them, and shows how many are
 * selected. */
#pragma once

#include "plot/chart.h"

typedef enum {
    ADIT_FILL_WHOLE,   /* a mark with any selected row stays bright, and is outlined */
    ADIT_FILL_UPWARDS, /* a bar: the selected share of it stays bright, from its first corner */
    ADIT_FILL_SIDEWAYS,
} AditSelectedFill;

/* The layer copies the texts. */
typedef struct {
    AditPaint fill;
    AditPaint stroke;
    double width; /* of the stroke, at the usual font size; 0 is 1 */
    gboolean dashed;
    gboolean arrow;      /* a head at the end of a line */
    const char *label;   /* drawn at the mark's middle if it fits there; by a marker, beside it */
    double label_size;   /* 0 is the usual */
    const char *details; /* shown on hover; without it the pointer passes through */
    guint group;         /* 1 + its number in adit_marks_set_groups(); 0 is none */
    AditSelectedFill selected;
    const char *scheme_change; /* see AditHit */
    const char *view_change;
} AditMark;

typedef struct AditMarks AditMarks;

AditMarks *adit_chart_add_marks(AditChart *chart, int depth);

/* Says which group, below @count, each row of @table is in; -1 is none. Takes @groups. */
void adit_marks_set_groups(AditMarks *marks, const AditTable *table, gint32 *groups, guint count);

void adit_marks_add_rect(AditMarks *marks, AditPoint corner, AditPoint opposite, AditMark mark);

/* These copy the points. A point with a NAN breaks a line. */
void adit_marks_add_line(AditMarks *marks, const AditPoint *points, gsize count, AditMark mark);
void adit_marks_add_polygon(AditMarks *marks, const AditPoint *points, gsize count, AditMark mark);

/* @radius is in pixels at the usual font size. A label fits inside from a radius of 8. */
void adit_marks_add_marker(AditMarks *marks, AditPoint at, AditShape shape, double radius,
                           AditMark mark);

/* Text that is left out where it would overlap earlier text of the layer, or leave the chart. */
void adit_marks_add_text(AditMarks *marks, AditPoint at, const char *text, AditTextStyle style);
