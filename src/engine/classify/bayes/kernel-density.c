#include "engine/classify/bayes/kernel-density.h"

#include "engine/base/memory.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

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
    AditKernel *kernels = density->kernels = adit_new(AditKernel, total, error);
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
    return adit_resize(density->kernels, density->count, error);
}

double adit_kernel_density_mass(const AditKernelDensity *density, double value, double precision)
{
    const double half = precision / 2 / density->width;
    if (density->count == 0)
        return exp(adit_normal_log_mass(value / density->width, half));
    gssize above = 0;
    for (gssize end = density->count; above < end;) {
        const gssize middle = above + (end - above) / 2;
        if (density->kernels[middle].centre < value)
            above = middle + 1;
        else
            end = middle;
    }
    double sum = 0;
    for (gssize step = -1; step <= 1; step += 2) {
        for (gssize i = step < 0 ? above - 1 : above; i >= 0 && i < (gssize)density->count;
             i += step) {
            const AditKernel *kernel = &density->kernels[i];
            const double mass =
                exp(adit_normal_log_mass((value - kernel->centre) / density->width, half));
            sum += kernel->weight * mass;
            if (mass * density->weight <= 1e-5 * sum)
                break;
        }
    }
    return sum / density->weight;
}
