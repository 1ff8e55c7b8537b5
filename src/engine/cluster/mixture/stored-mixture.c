#include "engine/cluster/mixture/stored-mixture.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

enum {
    PARTS = 4,
    MOST_STORED_CLUSTERS = 1000000,
};

static const char *const part_names[PARTS] = {"weights", "means", "variances", "label shares"};

/* Returns how many values a component has of the part, and sets where they begin in it. */
static gsize locate(const AditMixture *mixture, guint part, gsize *start)
{
    const AditComponent first = adit_component(mixture, 0);
    const double *const bounds[PARTS + 1] = {first.weight, first.means, first.variances,
                                             first.shares, first.known};
    *start = bounds[part] - first.weight;
    return bounds[part + 1] - bounds[part];
}

gboolean adit_store_mixture(AditState *state, const AditMixture *mixture, GError **error)
{
    const gsize n = mixture->layout->continuous;
    g_autofree double *values = adit_new(double, mixture->k * mixture->width, error);
    for (guint part = 0; values && part < PARTS; part++) {
        gsize start;
        const gsize length = locate(mixture, part, &start);
        for (gsize c = 0; c < mixture->k; c++)
            memcpy(values + c * length, mixture->parameters + c * mixture->width + start,
                   length * sizeof *values);
        if (!adit_state_put(state, part_names[part], values, mixture->k * length, error))
            return FALSE;
    }
    for (gsize v = 0; values && v < n; v++) {
        values[v] = mixture->layout->variables[v].offset;
        values[n + v] = mixture->layout->variables[v].unit;
    }
    return values && adit_state_put(state, "offsets", values, n, error) &&
           adit_state_put(state, "scales", values + n, n, error);
}

static gboolean restore_coordinates(const AditState *state, AditMixtureLayout *layout,
                                    GError **error)
{
    const double *offsets = adit_state_get(state, "offsets", layout->continuous, error);
    const double *scales = adit_state_get(state, "scales", layout->continuous, error);
    for (guint v = 0; offsets && scales && v < layout->continuous; v++) {
        if (!isfinite(offsets[v] + scales[v]) || scales[v] <= 0)
            return adit_state_damaged("scales", error);
        layout->variables[v].offset = offsets[v];
        layout->variables[v].unit = scales[v];
    }
    return offsets && scales;
}

/* Takes @mixture, whose parameters have been overwritten. */
static AditMixture *check(AditMixture *mixture, const AditJob *job, GError **error)
{
    g_autoptr(AditMixture) owned = mixture;
    for (gsize i = 0; i < mixture->k * mixture->width; i++) {
        if (!(fabs(mixture->parameters[i]) < 1e200)) {
            adit_state_damaged("mixture", error);
            return NULL;
        }
    }
    return adit_mixture_prepare(mixture, job, error) ? g_steal_pointer(&owned) : NULL;
}

AditMixture *adit_restore_mixture(const AditState *state, AditMixtureLayout *layout,
                                  const AditJob *job, GError **error)
{
    const gsize k = CLAMP(adit_state_length(state, "weights"), 1, MOST_STORED_CLUSTERS);
    g_autoptr(AditMixture) mixture =
        restore_coordinates(state, layout, error) ? adit_mixture_new(layout, k, job, error) : NULL;
    for (guint part = 0; mixture && part < PARTS; part++) {
        gsize start;
        const gsize length = locate(mixture, part, &start);
        const double *values = adit_state_get(state, part_names[part], k * length, error);
        if (!values)
            return NULL;
        for (gsize c = 0; c < k; c++)
            memcpy(mixture->parameters + c * mixture->width + start, values + c * length,
                   length * sizeof *values);
    }
    return mixture ? check(g_steal_pointer(&mixture), job, error) : NULL;
}

AditMixture *adit_mixture_with_parameters(const AditMixtureLayout *layout, guint k,
                                          const double *parameters, const AditJob *job,
                                          GError **error)
{
    AditMixture *mixture = adit_mixture_new(layout, k, job, error);
    if (!mixture)
        return NULL;
    memcpy(mixture->parameters, parameters, k * mixture->width * sizeof *parameters);
    return check(mixture, job, error);
}
