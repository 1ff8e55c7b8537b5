/* Points of a space, such as centres, in a model's state. Their coordinates are kept to the last
 * bit, beside the "offsets" and "scales" that turn them into the data's values. */
#pragma once

#include "engine/distance/space.h"
#include "engine/scheme/state.h"

gboolean adit_store_points(AditState *state, const char *name, const AditSpace *space,
                           const double *points, gsize count, GError **error);

/* Writes @count points, as coordinates of @space. */
gboolean adit_restore_points(const AditState *state, const char *name, const AditSpace *space,
                             double *points, gsize count, GError **error);

/* Copies @count points out of a step's @values, which may be damaged or a blend of two steps. */
gboolean adit_points_of_step(const AditSpace *space, const double *values, double *points,
                             gsize count, GError **error);

/* Whether every label exists, and every number can be squared or is of an attribute without values.
 */
gboolean adit_points_are_sound(const AditSpace *space, const double *points, gsize count);
