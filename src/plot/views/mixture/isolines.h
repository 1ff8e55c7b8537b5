/* The outlines of where a sampled surface lies above a level (marching squares). */
#pragma once

#include "plot/canvas.h"

/* Sample (i, j) is `values[j * columns + i]`, at `origin` + `pitch` × (i, j). The outermost samples
 * must lie below every level, so that all outlines close. */
typedef struct {
    const double *values;
    guint columns;
    guint rows;
    AditPoint origin;
    double pitch;
} AditSurface;

/* Adds the outlines to the current path. Holes wind the other way, so it can be filled. */
void adit_path_isolines(cairo_t *cr, const AditSurface *surface, double level);
