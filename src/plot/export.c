#include "plot/export.h"

#include "engine/base/error.h"
#include "engine/base/i18n.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

enum {
    SMALLEST_SIDE = 100,
    LARGEST_SIDE = 8000,
    SMALLEST_FONT = 4,
    LARGEST_FONT = 96,
};

struct AditDrawing {
    cairo_surface_t *surface;
    GByteArray *bytes; /* what the surface writes to */
    cairo_status_t status;
};

gboolean adit_image_format(const char *name, AditImageFormat *format, GError **error)
{
    static const char *const extensions[] = {".png", ".svg", ".pdf"};
    const char *extension = strrchr(name, '.');
    for (*format = ADIT_PNG; extension && *format <= ADIT_PDF; ++*format)
        if (g_ascii_strcasecmp(extension, extensions[*format]) == 0)
            return TRUE;
    return adit_fail(error, ADIT_ERROR_USAGE, _("%s: a plot is saved as .png, .svg or .pdf"), name);
}

void adit_draw_page(AditFigure *figure, cairo_t *cr, AditPage page)
{
    g_auto(AditCanvas) canvas = adit_canvas_begin(cr, (AditTheme){.font_size = page.font_size},
                                                  page.selection, MAX(page.pixel_ratio, 1));
    adit_set_paint(&canvas, ADIT_PAPER);
    cairo_paint(cr);
    adit_figure_draw(figure, &canvas, (AditRect){0, 0, page.width, page.height});
}

cairo_status_t adit_collect_bytes(void *bytes, const unsigned char *data, unsigned int length)
{
    g_byte_array_append(bytes, data, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *new_surface(AditImageFormat format, AditPage page, GByteArray *bytes)
{
    if (format == ADIT_SVG)
        return cairo_svg_surface_create_for_stream(adit_collect_bytes, bytes, page.width,
                                                   page.height);
    if (format == ADIT_PDF)
        return cairo_pdf_surface_create_for_stream(adit_collect_bytes, bytes, page.width,
                                                   page.height);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(page.width * page.pixel_ratio),
                                   (int)ceil(page.height * page.pixel_ratio));
    cairo_surface_set_device_scale(image, page.pixel_ratio, page.pixel_ratio);
    return image;
}

static AditDrawing *drawing_new(AditFigure *figure, AditImageFormat format, AditPage page,
                                GError **error)
{
    if (!(MIN(page.width, page.height) >= SMALLEST_SIDE &&
          MAX(page.width, page.height) <= LARGEST_SIDE && page.font_size >= SMALLEST_FONT &&
          page.font_size <= LARGEST_FONT))
        return adit_fail_null(
            error, ADIT_ERROR_USAGE,
            _("A plot’s sides are from %d to %d, and its font size from %d to %d"), SMALLEST_SIDE,
            LARGEST_SIDE, SMALLEST_FONT, LARGEST_FONT);
    /* A page may be printed or enlarged, so its rasters are finer than the screen's. */
    page.pixel_ratio = MAX(page.pixel_ratio, format == ADIT_PNG ? 1 : 2);
    page.pixel_ratio = MIN(page.pixel_ratio, LARGEST_SIDE / MAX(page.width, page.height));
    AditDrawing *drawing = g_new0(AditDrawing, 1);
    drawing->bytes = g_byte_array_new();
    drawing->surface = new_surface(format, page, drawing->bytes);
    cairo_t *cr = cairo_create(drawing->surface);
    adit_draw_page(figure, cr, page);
    drawing->status = cairo_status(cr);
    cairo_destroy(cr);
    return drawing;
}

void adit_drawing_free(AditDrawing *drawing)
{
    cairo_surface_destroy(drawing->surface);
    g_byte_array_unref(drawing->bytes);
    g_free(drawing);
}

static GBytes *encode(AditDrawing *drawing, GError **error)
{
    cairo_status_t status = drawing->status;
    if (status == CAIRO_STATUS_SUCCESS &&
        cairo_surface_get_type(drawing->surface) == CAIRO_SURFACE_TYPE_IMAGE)
        status =
            cairo_surface_write_to_png_stream(drawing->surface, adit_collect_bytes, drawing->bytes);
    cairo_surface_finish(drawing->surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(drawing->surface);
    if (status != CAIRO_STATUS_SUCCESS)
        return adit_fail_null(error, ADIT_ERROR_LIMIT, _("The plot could not be drawn: %s"),
                              cairo_status_to_string(status));
    return g_bytes_new(drawing->bytes->data, drawing->bytes->len);
}

gboolean adit_drawing_save(AditDrawing *drawing, GFile *file, GError **error)
{
    g_autoptr(GBytes) bytes = encode(drawing, error);
    return bytes &&
           g_file_replace_contents(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                   NULL, FALSE, G_FILE_CREATE_NONE, NULL, NULL, error);
}

AditDrawing *adit_drawing_for_file(AditFigure *figure, GFile *file, AditPage page, GError **error)
{
    g_autofree char *name = g_file_get_basename(file);
    AditImageFormat format;
    return adit_image_format(name, &format, error) ? drawing_new(figure, format, page, error)
                                                   : NULL;
}

GBytes *adit_export_bytes(AditFigure *figure, AditImageFormat format, AditPage page, GError **error)
{
    g_autoptr(AditDrawing) drawing = drawing_new(figure, format, page, error);
    return drawing ? encode(drawing, error) : NULL;
}

gboolean adit_export_file(AditFigure *figure, GFile *file, AditPage page, GError **error)
{
    g_autoptr(AditDrawing) drawing = adit_drawing_for_file(figure, file, page, error);
    return drawing && adit_drawing_save(drawing, file, error);
}
