/* The least of many values, for hot loops: it takes on the instruction set of its caller. */
#pragma once

#include "engine/math/simd.h"

#include <glib.h>
#include <math.h>

ADIT_INLINE double adit_least(const double *values, gsize count)
{
    double least = HUGE_VAL;
    _Pragma("omp simd reduction(min : least)") for (gsize i = 0; i < count; i++) least =
        MIN(least, values[i]);
    return least;
}

/* The position of the first least of @count values, none of which is NAN; @count is above 0. */
ADIT_INLINE gsize adit_argmin(const double *values, gsize count)
{
    const gsize stretch = 8 * ADIT_LANES;
    double least = HUGE_VAL;
    gsize position = 0;
    for (gsize first = 0; first < count; first += stretch) {
        const double candidate = adit_least(values + first, MIN(stretch, count - first));
        position = candidate < least ? first : position;
        least = MIN(least, candidate);
    }
    while (values[position] > least)
        position++;
    return position;
}
