/* Friendly 2002: by angle in the plane of the two leading eigenvectors, starting after the widest
 * gap. */
#include "plot/views/explore/likeness.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"
#include "engine/math/algebra/factor.h"

#include <math.h>

guint32 *adit_order_by_likeness(const double *correlations, guint count, const AditJob *job,
                                GError **error)
{
    if (count <= 2)
        return adit_permutation(count, NULL, error);
    g_autofree double *vectors = adit_new(double, (gsize)count *count, error);
    g_autofree double *angles = adit_new(double, count, error);
    if (!vectors || !angles)
        return NULL;
    for (gsize i = 0; i < (gsize)count * count; i++)
        vectors[i] = isnan(correlations[i]) ? 0 : correlations[i];
    if (!adit_symmetric_eigen(vectors, count, angles, job, error))
        return NULL;
    for (guint i = 0; i < count; i++)
        angles[i] = isnan(correlations[(gsize)i * count + i])
                        ? (double)NAN
                        : atan2(vectors[count + i], vectors[i]);
    double start = 0;
    double widest = 0;
    for (guint i = 0; i < count; i++) {
        double gap = 2 * G_PI;
        for (guint j = 0; j < count; j++)
            gap = angles[j] != angles[i]
                      ? fmin(gap, fmod(angles[i] - angles[j] + 2 * G_PI, 2 * G_PI))
                      : gap;
        if (gap > widest && !isnan(angles[i])) {
            widest = gap;
            start = angles[i];
        }
    }
    for (guint i = 0; i < count; i++)
        angles[i] = fmod(angles[i] - start + 2 * G_PI, 2 * G_PI);
    return adit_sorted_order(angles, count, error);
}
