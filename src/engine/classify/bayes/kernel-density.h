/* A density made of a normal kernel on each value (John and Langley 1995). */
#pragma once

#include <glib.h>

typedef struct {
    double centre;
    double weight;
} AditKernel;

/* All zero when empty. */
typedef struct {
    AditKernel *kernels; /* ascending; weightless ones fill the last strip */
    gsize count;
    double weight;
    double minimum;
    double maximum;
    double width;
} AditKernelDensity;

/* Sets @density to @earlier plus @count values in ascending order, which are multiples of
 * @precision. Free its kernels with g_free(). */
gboolean adit_kernel_density_extend(AditKernelDensity *density, const AditKernelDensity *earlier,
                                    const AditKernel *values, gsize count, double precision,
                                    GError **error);

/* The probability of the interval of width @precision around @value. */
double adit_kernel_density_mass(const AditKernelDensity *density, double value, double precision);
