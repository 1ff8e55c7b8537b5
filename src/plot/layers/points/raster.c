#include "plot/layers/points/raster.h"

#include "engine/base/memory.h"
#include "engine/math/simd.h"

#include <math.h>
#include <string.h>

static const float LONE_POINT_ALPHA = 0.42F;

gboolean adit_raster_begin(AditRaster *raster, int width, int height)
{
    *raster = (AditRaster){width, height, adit_new(float, 4 * (gsize)width * (height + 2), NULL)};
    return raster->sums != NULL;
}

ADIT_VECTORISED static void spread_row(const AditRaster *raster, int y, int radius, float *restrict tall,
                                       float *restrict spread)
{
    const int values = 4 * raster->width;
    memset(tall, 0, values * sizeof *tall);
    memset(spread, 0, values * sizeof *spread);
    for (int from = MAX(y - radius, 0); from <= MIN(y + radius, raster->height - 1); from++)
        for (int i = 0; i < values; i++)
            tall[i] += raster->sums[(gsize)from * values + i];
    for (int shift = -4 * radius; shift <= 4 * radius; shift += 4)
        for (int i = MAX(-shift, 0); i < MIN(values, values - shift); i++)
            spread[i] += tall[i + shift];
}

ADIT_VECTORISED static void shade_row(const float *restrict sums, int width, float full, guint32 *restrict pixels)
{
    for (gsize x = 0; x < (gsize)width; x++) {
        const float count = sums[4 * x + 3];
        const float density = sqrtf(MIN(MAX(count - 1, 0) / full, 1));
        const float alpha = 255 * (LONE_POINT_ALPHA + (1 - LONE_POINT_ALPHA) * density) * MIN(count, 1);
        const float factor = alpha / MAX(count, 1e-6F);
        pixels[x] = (guint32)(gint32)alpha << 24 | (gint32)(sums[4 * x] * factor) << 16 |
                    (gint32)(sums[4 * x + 1] * factor) << 8 | (gint32)(sums[4 * x + 2] * factor);
    }
}

cairo_surface_t *adit_raster_finish(AditRaster *raster, int radius)
{
    const gsize area = (gsize)raster->width * raster->height;
    double points = 0;
    double crowding = 0;
    for (gsize i = 0; i < area; i++) {
        const double count = (double)raster->sums[4 * i + 3];
        points += count;
        crowding += count * (count - 1);
    }
    /* Full strength is somewhat above the density that a typical point finds around it. */
    const double full = MAX(2.5 * pow(2 * radius + 1, 2) * crowding / MAX(points, 1), 3);

    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
    float *scratch = raster->sums + 4 * area;
    float *spread = scratch + 4 * (gsize)raster->width;
    for (int y = 0; pixels && y < raster->height; y++) {
        spread_row(raster, y, radius, scratch, spread);
        shade_row(spread, raster->width, (float)full, pixels + (gsize)y * raster->width);
    }
    cairo_surface_mark_dirty(surface);
    g_clear_pointer(&raster->sums, g_free);
    return surface;
}
