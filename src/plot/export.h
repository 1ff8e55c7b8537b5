/* Figures as images and documents: always on white, whatever the window's theme. */
#pragma once

#include "plot/figure.h"

#include <gio/gio.h>

typedef enum {
    ADIT_PNG,
    ADIT_SVG,
    ADIT_PDF,
} AditImageFormat;

typedef struct {
    double width;
    double height;
    double font_size;
    double pixel_ratio;             /* pixels to a unit in a PNG and in rasterised layers; 0 is 1 */
    const AditSelection *selection; /* may be NULL */
} AditPage;

/* The format that a file name's extension gives. */
gboolean adit_image_format(const char *name, AditImageFormat *format, GError **error);

/* A writer for cairo's streams, whose closure is a GByteArray. */
cairo_status_t adit_collect_bytes(void *bytes, const unsigned char *data, unsigned int length);

/* Lays the paper and draws @figure over the whole page. */
void adit_draw_page(AditFigure *figure, cairo_t *cr, AditPage page);

/* Afterwards the figure answers the pointer for this page, until it is drawn again. */
GBytes *adit_export_bytes(AditFigure *figure, AditImageFormat format, AditPage page,
                          GError **error);

/* A failure leaves a former file as it was. */
gboolean adit_export_file(AditFigure *figure, GFile *file, AditPage page, GError **error);

/* The same in two steps, of which the slow second one needs no figure and may run on any thread. */
typedef struct AditDrawing AditDrawing;
AditDrawing *adit_drawing_for_file(AditFigure *figure, GFile *file, AditPage page, GError **error);
gboolean adit_drawing_save(AditDrawing *drawing, GFile *file, GError **error);
void adit_drawing_free(AditDrawing *drawing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditDrawing, adit_drawing_free)
