#include "engine/classify/bayes/kernel-density.h"

#include "engine/base/memory.h"
#include "engine/math/distributions/distributions.h"
#include "engine/math/elementary.h"

#include <math.h>

/* Kernels that can add no more than this share of the sum are left out. */
static const double NEGLIGIBLE = 1e-5;

/* Replaces kernels that lie within half a width by two with the same first three moments. The
 * density changes by about one part in 10^5, and a query meets dozens of kernels, not thousands.
 * Returns how many it wrote to @pair, which may be the start of @group. */
static gsize condense(const AditKernel *group, gsize count, double width, AditKernel *pair)
{
    const double origin = group[0].centre;
    const gboolean all_equal = group[count - 1].centre == origin;
    double weight = 0;
    double mean = 0;
    for (gsize i = 0; i < count; i++) {
        weight += group[i].weight;
        mean += group[i].weight * (group[i].centre - origin) / width;
    }
    mean /= weight;
    double variance = 0;
    double third = 0;
    for (gsize i = 0; !all_equal && i < count; i++) {
        const double offset = (group[i].centre - origin) / width - mean;
        variance += group[i].weight / weight * offset * offset;
        third += group[i].weight / weight * offset * offset * offset;
    }
    if (!(variance > 0)) {
        pair[0] = (AditKernel){origin, weight};
        return 1;
    }
    const double middle = third / (2 * variance);
    const double reach = sqrt(middle * middle + variance);
    const double lean = middle / reach;
    pair[0] = (AditKernel){origin + (mean + middle - reach) * width, weight * (1 + lean) / 2};
    pair[1] = (AditKernel){origin + (mean + middle + reach) * width, weight * (1 - lean) / 2};
    return 2;
}

gboolean adit_kernel_density_extend(AditKernelDensity *density, const AditKernelDensity *earlier,
                                    const AditKernel *values, gsize count, double precision,
                                    GError **error)
{
    const gsize total = earlier->count + count;
    *density = *earlier;
    AditKernel *kernels = density->kernels = adit_new(AditKernel, total + ADIT_STRIP, error);
    if (!kernels)
        return FALSE;
    for (gsize old = 0, new = 0; old + new < total;) {
        AditKernel *next = &kernels[old + new];
        if (new == count ||
            (old < earlier->count && earlier->kernels[old].centre < values[new].centre)) {
            *next = earlier->kernels[old++];
        } else {
            *next = values[new ++];
            density->weight += next->weight;
        }
    }
    if (count > 0) {
        density->minimum = fmin(earlier->count ? earlier->minimum : HUGE_VAL, values[0].centre);
        density->maximum =
            fmax(earlier->count ? earlier->maximum : -HUGE_VAL, values[count - 1].centre);
    }
    density->width =
        fmax(precision / 6, (density->maximum - density->minimum) / sqrt(density->weight));
    density->count = 0;
    for (gsize begin = 0, end = 0; begin < total; begin = end) {
        while (++end < total && kernels[end].centre - kernels[begin].centre <= density->width / 2)
            continue;
        density->count +=
            condense(kernels + begin, end - begin, density->width, kernels + density->count);
    }
    gsize padded = density->count;
    for (; padded % ADIT_STRIP != 0; padded++)
        kernels[padded] = (AditKernel){kernels[padded - 1].centre, 0};
    return adit_resize(density->kernels, padded, error);
}

typedef struct {
    double value;
    double reciprocal; /* of the width */
    double half;       /* of the interval, in widths */
    /* The mass of the interval over the density at its middle, as a polynomial in z². */
    double series[5];
} Query;

/* Integrates the normal density's Taylor series, whose terms are Hermite polynomials. */
static inline Query make_query(const AditKernelDensity *density, double value, double precision)
{
    const double reciprocal = 1 / density->width;
    const double half = precision / 2 * reciprocal;
    const double square = half * half;
    const double t0 = 2 * half / sqrt(2 * G_PI);
    const double t2 = t0 * square * (1.0 / 6);
    const double t4 = t2 * square * (1.0 / 20);
    const double t6 = t4 * square * (1.0 / 42);
    const double t8 = t6 * square * (1.0 / 72);
    return (Query){value,
                   reciprocal,
                   half,
                   {t0 - t2 + 3 * t4 - 15 * t6 + 105 * t8, t2 - 6 * t4 + 45 * t6 - 420 * t8,
                    t4 - 15 * t6 + 210 * t8, t6 - 28 * t8, t8}};
}

/* Writes the masses of a strip of kernels, and returns their weighted sum. */
ADIT_INLINE double sum_strip(const AditKernel *kernels, const Query *query, double *masses)
{
    const double *series = query->series;
    double terms[ADIT_STRIP];
    ADIT_SIMD for (int i = 0; i < ADIT_STRIP; i++)
    {
        const double z = (query->value - kernels[i].centre) * query->reciprocal;
        const double s = MIN(z * z, 1e4);
        masses[i] = adit_exp(-s / 2) * (series[0] + s * series[1] +
                                        s * s * (series[2] + s * (series[3] + s * series[4])));
        terms[i] = kernels[i].weight * masses[i];
    }
    return adit_strip_sum(terms);
}

/* Goes outwards from the kernel @above, which is the first that is not below the value. */
ADIT_INLINE double sum_by_series(const AditKernelDensity *density, const Query *query, gsize above)
{
    const gsize own = MIN(above, density->count - 1) / ADIT_STRIP * ADIT_STRIP;
    double masses[ADIT_STRIP];
    double sum = sum_strip(density->kernels + own, query, masses);
    double lowest = masses[0];
    for (gsize first = own + ADIT_STRIP;
         first < density->count && masses[ADIT_STRIP - 1] * density->weight > NEGLIGIBLE * sum;
         first += ADIT_STRIP)
        sum += sum_strip(density->kernels + first, query, masses);
    for (gsize end = own; end > 0 && (end == above || lowest * density->weight > NEGLIGIBLE * sum);
         end -= ADIT_STRIP) {
        sum += sum_strip(density->kernels + end - ADIT_STRIP, query, masses);
        lowest = masses[0];
    }
    return sum;
}

static double sum_one_by_one(const AditKernelDensity *density, const Query *query, gssize above)
{
    double sum = 0;
    for (gssize step = -1; step <= 1; step += 2) {
        for (gssize i = step < 0 ? above - 1 : above; i >= 0 && i < (gssize)density->count;
             i += step) {
            const AditKernel *kernel = &density->kernels[i];
            const double mass = exp(adit_normal_log_mass(
                (query->value - kernel->centre) / density->width, query->half));
            sum += kernel->weight * mass;
            if (mass * density->weight <= NEGLIGIBLE * sum)
                break;
        }
    }
    return sum;
}

ADIT_VECTORISED double adit_kernel_density_mass(const AditKernelDensity *density, double value,
                                                double precision)
{
    if (density->count == 0)
        return exp(adit_normal_log_mass(value / density->width, precision / 2 / density->width));
    const AditKernel *kernels = density->kernels;
    gsize below = 0;
    for (gsize length = density->count; length > 1; length -= length / 2)
        below += kernels[below + length / 2].centre < value ? length / 2 : 0;
    const gsize above = below + (kernels[below].centre < value);
    const Query query = make_query(density, value, precision);
    const double nearest = MIN(fabs(value - kernels[below].centre),
                               fabs(kernels[MIN(above, density->count - 1)].centre - value));
    /* Up to here the series is good to one part in 10^5 for every kernel that counts. */
    const gboolean narrow = query.half * (nearest * query.reciprocal + 4) < 1.8;
    return (narrow ? sum_by_series(density, &query, above)
                   : sum_one_by_one(density, &query, above)) /
           density->weight;
}
