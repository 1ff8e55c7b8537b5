#include "engine/distance/stored-points.h"

#include "engine/base/memory.h"

#include <math.h>

gboolean adit_store_points(AditState *state, const char *name, const AditSpace *space,
                           const double *points, gsize count, GError **error)
{
    const gsize dimensions = space->dimensions;
    g_autofree double *offsets = adit_new(double, 2 * dimensions, error);
    if (!offsets)
        return FALSE;
    double *scales = offsets + dimensions;
    for (gsize d = 0; d < dimensions; d++) {
        offsets[d] = space->dimension[d].offset;
        scales[d] = space->dimension[d].unit;
    }
    return adit_state_put(state, "offsets", offsets, dimensions, error) &&
           adit_state_put(state, "scales", scales, dimensions, error) &&
           adit_state_put(state, name, points, count * dimensions, error);
}

gboolean adit_restore_points(const AditState *state, const char *name, const AditSpace *space,
                             double *points, gsize count, GError **error)
{
    const gsize dimensions = space->dimensions;
    const double *offsets = adit_state_get(state, "offsets", dimensions, error);
    const double *scales = adit_state_get(state, "scales", dimensions, error);
    if (!offsets || !scales || !adit_state_read(state, name, points, count * dimensions, error))
        return FALSE;
    for (gsize d = 0; d < dimensions; d++) {
        const AditDimension *own = &space->dimension[d];
        for (gsize i = d; !own->labels && isfinite(own->unit) && i < count * dimensions;
             i += dimensions)
            points[i] =
                points[i] * (scales[d] / own->unit) + (offsets[d] - own->offset) / own->unit;
    }
    return adit_points_are_sound(space, points, count) || adit_state_damaged(name, error);
}

gboolean adit_points_of_step(const AditSpace *space, const double *values, double *points,
                             gsize count, GError **error)
{
    /* There is no label halfway between two others. */
    for (gsize i = 0; i < count * space->dimensions; i++)
        points[i] = space->dimension[i % space->dimensions].labels ? round(values[i]) : values[i];
    return adit_points_are_sound(space, points, count) || adit_state_damaged("steps", error);
}

gboolean adit_points_are_sound(const AditSpace *space, const double *points, gsize count)
{
    for (gsize i = 0; i < count; i++) {
        for (guint d = 0; d < space->dimensions; d++, points++) {
            const AditDimension *own = &space->dimension[d];
            const gboolean sound =
                own->labels ? *points >= 0 && *points < own->labels && *points == floor(*points)
                            : fabs(*points) < 1e150;
            if (!sound &&
                !(isnan(*points) && (isnan(own->mean) || space->missing != ADIT_MISSING_IMPUTE)))
                return FALSE;
        }
    }
    return TRUE;
}
