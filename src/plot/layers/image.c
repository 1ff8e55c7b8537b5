#include "plot/layers/image.h"

typedef struct {
    AditLayer layer;
    AditPoint corner;
    AditPoint opposite;
    AditPaint *cells;
    guint columns;
    guint rows;
    gboolean smooth;
    cairo_surface_t *surface;
    gboolean surface_is_dark;
} Image;

static void clear(AditLayer *layer)
{
    Image *image = (Image *)layer;
    g_free(image->cells);
    cairo_surface_destroy(image->surface);
}

static void render(Image *image, const AditTheme *theme)
{
    cairo_surface_destroy(image->surface);
    image->surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->columns, image->rows);
    image->surface_is_dark = theme->dark;
    /* Rows of four-byte pixels need no padding. */
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image->surface);
    for (gsize i = 0; pixels && i < (gsize)image->columns * image->rows; i++)
        pixels[i] = adit_pack_colour(adit_colour(theme, image->cells[i]));
    cairo_surface_mark_dirty(image->surface);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Image *image = (Image *)layer;
    cairo_t *cr = canvas->cr;
    const AditPoint from = adit_frame_map(frame, image->corner);
    const AditPoint to = adit_frame_map(frame, image->opposite);
    if (!(fabs(to.x - from.x) >= 1 && fabs(to.y - from.y) >= 1) || !image->columns || !image->rows)
        return;
    if (!image->surface || image->surface_is_dark != canvas->theme.dark)
        render(image, &canvas->theme);
    cairo_rectangle(cr, round(from.x), round(from.y), round(to.x) - round(from.x),
                    round(to.y) - round(from.y));
    cairo_translate(cr, from.x, from.y);
    cairo_scale(cr, (to.x - from.x) / image->columns, (to.y - from.y) / image->rows);
    cairo_set_source_surface(cr, image->surface, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_pattern_set_filter(cairo_get_source(cr),
                             image->smooth ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
    cairo_fill(cr);
}

void adit_chart_add_image(AditChart *chart, int depth, AditPoint corner, AditPoint opposite,
                          AditPaint *cells, guint columns, guint rows, gboolean smooth)
{
    static const AditLayerClass class = {sizeof(Image), clear, draw};
    Image *image = (Image *)adit_chart_add_layer(chart, &class, depth);
    *image = (Image){image->layer, corner, opposite, cells, columns, rows, smooth};
}
