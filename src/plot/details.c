#include "plot/details.h"

#include <string.h>

void adit_draw_details(const AditCanvas *canvas, const char *text, AditPoint pointer,
                       AditRect bounds)
{
    const double padding = adit_scaled(canvas, 8);
    const double widest = MIN(adit_scaled(canvas, 340), bounds.width - 4 * padding);
    const char *line_end = strchr(text, '\n');
    g_autofree char *heading = g_strndup(text, line_end ? (gsize)(line_end - text) : strlen(text));
    const AditTextStyle heading_style = {
        .size = 0.95, .max_width = widest, .lines = 3, .bold = TRUE};
    const AditTextStyle body_style = {.size = 0.92, .max_width = widest, .lines = 2};
    const AditRect top = adit_measure_text(canvas, heading, pointer, heading_style);
    const AditRect body =
        line_end ? adit_measure_text(canvas, line_end + 1, pointer, body_style) : (AditRect){0};
    AditRect box = {pointer.x + 2 * padding, pointer.y + 2 * padding,
                    MAX(top.width, body.width) + 2 * padding,
                    top.height + body.height + 1.5 * padding};
    if (box.x + box.width > bounds.width - 2)
        box.x = MAX(pointer.x - 2 * padding - box.width, 2);
    box.y = MAX(MIN(box.y, bounds.height - box.height - 2), 2);
    adit_path_rounded(canvas, box, 7);
    adit_finish_path(canvas, adit_faded(ADIT_PAPER, 0.95), adit_faded(ADIT_MUTED, 0.5), 1);
    const AditPoint origin = {box.x + padding, box.y + 0.75 * padding};
    adit_draw_text(canvas, heading, origin, heading_style);
    if (line_end)
        adit_draw_text(canvas, line_end + 1, (AditPoint){origin.x, origin.y + top.height},
                       body_style);
}
