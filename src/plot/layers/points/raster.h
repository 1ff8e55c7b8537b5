/* Many points as an image. A pixel has the mean colour of the points on it, so no group hides under
 * the one drawn last, and is stronger the more there are. */
#pragma once

#include "plot/canvas.h"

typedef struct {
    int width;
    int height;
    float *sums; /* red, green, blue and count for each pixel */
} AditRaster;

/* FALSE if there is no memory for it. */
gboolean adit_raster_begin(AditRaster *raster, int width, int height);

static inline void adit_raster_add(const AditRaster *raster, float x, float y, const float *colour)
{
    if (!(x >= 0 && x < (float)raster->width && y >= 0 && y < (float)raster->height))
        return;
    float *sums = raster->sums + 4 * ((gsize)y * raster->width + (gsize)x);
    for (int channel = 0; channel < 4; channel++)
        sums[channel] += colour[channel];
}

/* Spreads each point over a square of 2 × @radius + 1 pixels, and frees the raster. */
cairo_surface_t *adit_raster_finish(AditRaster *raster, int radius);
