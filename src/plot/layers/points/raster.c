#include "plot/layers/points/raster.h"

#include "engine/base/memory.h"
#include "engine/math/simd.h"

#include <string.h>

static const float LONE_POINT_ALPHA = 0.45F;
/* The weight of a spot's outermost pixels, which rounds its corners. */
static const float RIM = 0.6F;

gboolean adit_raster_begin(AditRaster *raster, int width, int height)
{
    /* Two more rows are scratch. */
    *raster = (AditRaster){width, height, adit_new(AditInk, (gsize)width * (height + 2), NULL)};
    return raster->sums != NULL;
}

void adit_raster_clear(AditRaster *raster)
{
    g_clear_pointer(&raster->sums, g_free);
}

void adit_raster_add_line(const AditRaster *raster, AditPoint from, AditPoint to,
                          const float *colour)
{
    if (!(to.x > from.x) || isnan(from.y + to.y))
        return;
    const double slope = (to.y - from.y) / (to.x - from.x);
    /* A steep line puts the same ink on each unit of its length as a level one. */
    const float thickness = (float)hypot(1, slope);
    const AditInk ink = *(const AditInk *)colour;
    const int end = (int)CLAMP(ceil(to.x), 0, raster->width);
    for (int x = (int)CLAMP(ceil(from.x), 0, raster->width); x < end; x++) {
        const float top = (float)(from.y + slope * (x - from.x)) - thickness / 2;
        const float bottom = MIN(top + thickness, (float)raster->height);
        for (int y = (int)MAX(top, 0); (float)y < bottom; y++)
            raster->sums[(gsize)y * raster->width + x] +=
                ink * (MIN(bottom, (float)y + 1) - MAX(top, (float)y));
    }
}

ADIT_VECTORISED static void spread_row(const AditRaster *raster, int y, int radius,
                                       float *restrict tall, float *restrict spread)
{
    const int values = 4 * raster->width;
    const float *sums = (const float *)raster->sums;
    memset(tall, 0, values * sizeof *tall);
    memset(spread, 0, values * sizeof *spread);
    for (int from = MAX(y - radius, 0); from <= MIN(y + radius, raster->height - 1); from++) {
        const float weight = radius > 0 && ABS(from - y) == radius ? RIM : 1;
        for (int i = 0; i < values; i++)
            tall[i] += weight * sums[(gsize)from * values + i];
    }
    for (int shift = -4 * radius; shift <= 4 * radius; shift += 4) {
        const float weight = radius > 0 && ABS(shift) == 4 * radius ? RIM : 1;
        for (int i = MAX(-shift, 0); i < MIN(values, values - shift); i++)
            spread[i] += weight * tall[i + shift];
    }
}

ADIT_VECTORISED static void shade_row(const float *restrict sums, int width, float full,
                                      guint32 *restrict pixels)
{
    for (gsize x = 0; x < (gsize)width; x++) {
        const float count = sums[4 * x + 3];
        const float density = sqrtf(MIN(MAX(count - 1, 0) / full, 1));
        const float alpha =
            255 * (LONE_POINT_ALPHA + (1 - LONE_POINT_ALPHA) * density) * MIN(count, 1);
        const float factor = alpha / MAX(count, 1e-6F);
        pixels[x] = (guint32)(gint32)alpha << 24 | (gint32)(sums[4 * x] * factor) << 16 |
                    (gint32)(sums[4 * x + 1] * factor) << 8 | (gint32)(sums[4 * x + 2] * factor);
    }
}

/* How many other points a typical point shares its pixel with. The mean is of square roots, so that
 * one heap of equal rows does not wash out the rest. */
ADIT_VECTORISED static double typical_crowding(const AditRaster *raster)
{
    const float *sums = (const float *)raster->sums;
    double points = 0;
    double roots = 0;
    for (int y = 0; y < raster->height; y++, sums += (gsize)4 * raster->width) {
        float row_points = 0;
        float row_roots = 0;
#pragma omp simd reduction(+ : row_points, row_roots)
        for (gsize x = 0; x < (gsize)raster->width; x++) {
            row_points += sums[4 * x + 3];
            row_roots += sums[4 * x + 3] * sqrtf(sums[4 * x + 3]);
        }
        points += (double)row_points;
        roots += (double)row_roots;
    }
    return pow(roots / MAX(points, 1), 2) - 1;
}

/* Spreads each point over a spot of 2 × @radius + 1 pixels across. */
static cairo_surface_t *finish(const AditRaster *raster, int radius)
{
    const double spot = radius > 0 ? pow(2 * radius - 1 + 2 * (double)RIM, 2) : 1;
    const double full = MAX(3 * spot * typical_crowding(raster), 3);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, raster->width, raster->height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
    float *scratch = (float *)(raster->sums + (gsize)raster->width * raster->height);
    float *spread = scratch + 4 * (gsize)raster->width;
    for (int y = 0; pixels && y < raster->height; y++) {
        spread_row(raster, y, radius, scratch, spread);
        shade_row(spread, raster->width, (float)full, pixels + (gsize)y * raster->width);
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

static gboolean same_span(const AditScale *a, const AditScale *b)
{
    return a->low == b->low && a->high == b->high && a->to - a->from == b->to - b->from;
}

static double stretch_between(const AditScale *then, const AditScale *now)
{
    return (now->to - now->from) / (then->to - then->from) *
           ((then->high - then->low) / (now->high - now->low));
}

/* Where the image's left or top edge now lies. */
static double edge_between(const AditScale *then, const AditScale *now)
{
    const double edge = then->from < then->to ? then->low : then->high;
    return round(now->from + (edge - now->low) / (now->high - now->low) * (now->to - now->from));
}

gboolean adit_raster_cache_check(AditRasterCache *cache, const AditCanvas *canvas,
                                 const AditScale *x, const AditScale *y)
{
    AditScale *scales = cache->scales;
    const gboolean usable =
        cache->surface && cache->selection == canvas->selection &&
        cache->theme.dark == canvas->theme.dark &&
        cache->theme.font_size == canvas->theme.font_size &&
        cache->pixel_ratio == canvas->pixel_ratio &&
        (canvas->hurried || (same_span(&scales[0], x) && same_span(&scales[1], y)));
    if (!usable) {
        adit_raster_cache_clear(cache);
        *cache = (AditRasterCache){.scales = {*x, *y},
                                   .theme = canvas->theme,
                                   .pixel_ratio = canvas->pixel_ratio,
                                   .selection = adit_selection_ref(canvas->selection)};
    }
    cairo_matrix_init(&cache->placement, stretch_between(&scales[0], x), 0, 0,
                      stretch_between(&scales[1], y), edge_between(&scales[0], x),
                      edge_between(&scales[1], y));
    return usable;
}

void adit_raster_cache_fill(AditRasterCache *cache, const AditCanvas *canvas,
                            const AditRaster *usual, const AditRaster *selected, int radius)
{
    cache->surface = finish(usual, radius);
    if (canvas->selection) {
        cairo_surface_t *faded = cache->surface;
        cache->surface = selected->sums ? finish(selected, radius)
                                        : cairo_image_surface_create(CAIRO_FORMAT_ARGB32,
                                                                     usual->width, usual->height);
        cairo_t *cr = cairo_create(cache->surface);
        cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OVER);
        cairo_set_source_surface(cr, faded, 0, 0);
        cairo_paint_with_alpha(cr, ADIT_UNSELECTED_ALPHA);
        cairo_destroy(cr);
        cairo_surface_destroy(faded);
    }
    cairo_surface_set_device_scale(cache->surface, canvas->pixel_ratio, canvas->pixel_ratio);
}

void adit_raster_cache_paint(const AditRasterCache *cache, const AditCanvas *canvas, double alpha)
{
    if (!cache->surface)
        return;
    cairo_save(canvas->cr);
    cairo_transform(canvas->cr, &cache->placement);
    cairo_set_source_surface(canvas->cr, cache->surface, 0, 0);
    if (canvas->hurried)
        cairo_pattern_set_filter(cairo_get_source(canvas->cr), CAIRO_FILTER_NEAREST);
    cairo_paint_with_alpha(canvas->cr, alpha);
    cairo_restore(canvas->cr);
}

void adit_raster_cache_clear(AditRasterCache *cache)
{
    g_clear_pointer(&cache->surface, cairo_surface_destroy);
    g_clear_pointer(&cache->selection, adit_selection_unref);
}
