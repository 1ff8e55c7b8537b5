/* Many points or lines as an image. A pixel has the mean colour of what falls on it, so no group
 * hides under the one drawn last, and is stronger the more there is. */
#pragma once

#include "plot/axis.h"

/* Red, green, blue and count. */
typedef float AditInk __attribute__((vector_size(16), aligned(4), may_alias));

typedef struct {
    int width;
    int height;
    AditInk *sums;
} AditRaster;

/* FALSE if there is no memory for it. */
gboolean adit_raster_begin(AditRaster *raster, int width, int height);
void adit_raster_clear(AditRaster *raster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditRaster, adit_raster_clear)

/* @pixel counts row by row. */
static inline void adit_raster_add(const AditRaster *raster, gsize pixel, const float *colour)
{
    raster->sums[pixel] += *(const AditInk *)colour;
}

/* From left to right, in the raster's pixels. */
void adit_raster_add_line(const AditRaster *raster, AditPoint from, AditPoint to,
                          const float *colour);

/* An image that is kept for as long as it would be drawn the same. */
typedef struct {
    cairo_surface_t *surface;
    AditScale scales[2];      /* that it was made for */
    cairo_matrix_t placement; /* from its pixels to the present scales' */
    AditTheme theme;
    double pixel_ratio;
    AditSelection *selection;
} AditRasterCache;

/* If the image is not for these scales, size, theme and selection, drops it and returns FALSE.
 * A hurried canvas takes it for any scales. */
gboolean adit_raster_cache_check(AditRasterCache *cache, const AditCanvas *canvas,
                                 const AditScale *x, const AditScale *y);

/* Keeps @usual, which with a selection is faded and lies under @selected. That may be unbegun.
 * Each point is spread @radius pixels around. */
void adit_raster_cache_fill(AditRasterCache *cache, const AditCanvas *canvas,
                            const AditRaster *usual, const AditRaster *selected, int radius);

void adit_raster_cache_paint(const AditRasterCache *cache, const AditCanvas *canvas, double alpha);
void adit_raster_cache_clear(AditRasterCache *cache);
