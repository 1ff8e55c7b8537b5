#include "plot/views/mixture/isolines.h"

/* A walk along one outline: it is crossing the edge from a sample above the level to one below. */
typedef struct {
    gssize above;
    gssize below;
} Crossing;

static void line_to_crossing(cairo_t *cr, const AditSurface *surface, double level,
                             Crossing crossing)
{
    const double high = surface->values[crossing.above];
    const double share = (high - level) / (high - surface->values[crossing.below]);
    const gssize step = crossing.below - crossing.above;
    const gssize row = crossing.above / surface->columns;
    const double x = crossing.above % surface->columns + share * ((step == 1) - (step == -1));
    const double y = row + share * ((step > 1) - (step < -1));
    cairo_line_to(cr, surface->origin.x + x * surface->pitch,
                  surface->origin.y + y * surface->pitch);
}

/* The edge by which the outline leaves the square ahead. */
static Crossing advance(const AditSurface *surface, double level, Crossing crossing)
{
    const gssize across = crossing.below - crossing.above;
    const gssize ahead = ABS(across) == 1 ? across * surface->columns : across > 0 ? -1 : 1;
    if (!(surface->values[crossing.above + ahead] > level))
        return (Crossing){crossing.above, crossing.above + ahead};
    if (!(surface->values[crossing.below + ahead] > level))
        return (Crossing){crossing.above + ahead, crossing.below + ahead};
    return (Crossing){crossing.below + ahead, crossing.below};
}

void adit_path_isolines(cairo_t *cr, const AditSurface *surface, double level)
{
    const gssize count = (gssize)surface->columns * surface->rows;
    g_autofree guint8 *walked = g_new0(guint8, count);
    for (gssize start = 0; start + 1 < count; start++) {
        if (walked[start] || !(surface->values[start] > level) ||
            surface->values[start + 1] > level)
            continue;
        cairo_new_sub_path(cr);
        Crossing crossing = {start, start + 1};
        do {
            walked[crossing.above] |= crossing.below == crossing.above + 1;
            line_to_crossing(cr, surface, level, crossing);
            crossing = advance(surface, level, crossing);
        } while (crossing.above != start || crossing.below != start + 1);
        cairo_close_path(cr);
    }
}
