/* A dashed line across a chart that sets a threshold when it is dragged. */
#pragma once

#include "plot/chart.h"

typedef struct AditCutLine AditCutLine;
struct AditCutLine {
    AditLayer layer;
    gboolean upright; /* it stands at a value of x, not of y */
    double value;
    double lowest; /* that dragging reaches */
    double highest;
    const char *hint; /* static, translated; shown on hover */
    char *label;      /* owned */
    char *change;     /* owned; the scheme's options for a drop at `value` */
    AditLayer *owner; /* may be NULL */
    /* Sets `label` and `change` from `value`. */
    void (*update)(AditCutLine *line);
};

/* Adds a copy of @line above the rows, and updates it. */
void adit_chart_add_cut_line(AditChart *chart, AditCutLine line);
