#include "engine/scheme/state.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

gboolean adit_state_damaged(const char *name, GError **error)
{
    return adit_fail(error, ADIT_ERROR_DATA, _("A saved model’s “%s” is damaged"), name);
}

gboolean adit_state_put(AditState *state, const char *name, const double *values, gsize count,
                        GError **error)
{
    return adit_report_add_series(state, name, "", values, count, NULL, 0, error);
}

gboolean adit_state_put_indices(AditState *state, const char *name, const gint32 *indices,
                                gsize count, GError **error)
{
    AditSection *section = adit_report_add_matrix(state, name, "", count, 1, NULL, NULL, 0, error);
    for (gsize i = 0; section && i < count; i++)
        section->values[i] = indices[i];
    return section != NULL;
}

void adit_state_put_number(AditState *state, const char *name, double value)
{
    adit_report_add_number(state, name, "", value, 0);
}

gsize adit_state_length(const AditState *state, const char *name)
{
    const AditSection *section = adit_report_find(state, name);
    return section ? section->rows * section->columns : 0;
}

const double *adit_state_get(const AditState *state, const char *name, gsize count, GError **error)
{
    const AditSection *section = adit_report_find(state, name);
    if (section && section->values && section->rows * section->columns == count)
        return section->values;
    adit_state_damaged(name, error);
    return NULL;
}

gboolean adit_state_read(const AditState *state, const char *name, double *values, gsize count,
                         GError **error)
{
    const double *stored = adit_state_get(state, name, count, error);
    if (stored && count > 0)
        memcpy(values, stored, count * sizeof *values);
    return stored != NULL;
}

static gboolean is_whole_within(double value, double low, double high)
{
    return value >= low && value <= high && value == floor(value);
}

gint32 *adit_state_get_indices(const AditState *state, const char *name, gsize count, gint32 low,
                               gsize limit, GError **error)
{
    const double *stored = adit_state_get(state, name, count, error);
    g_autofree gint32 *indices = stored ? adit_new(gint32, count, error) : NULL;
    for (gsize i = 0; indices && i < count; i++) {
        if (!is_whole_within(stored[i], low, fmin(limit - 1.0, G_MAXINT32))) {
            adit_state_damaged(name, error);
            return NULL;
        }
        indices[i] = (gint32)stored[i];
    }
    return g_steal_pointer(&indices);
}

double adit_state_get_number(const AditState *state, const char *name, GError **error)
{
    const double *stored = adit_state_get(state, name, 1, error);
    return stored ? *stored : (double)NAN;
}

gsize adit_state_get_count(const AditState *state, const char *name, gsize low, gsize high,
                           GError **error)
{
    const double value = adit_state_get_number(state, name, error);
    if (is_whole_within(value, low, fmin(high, 0x1p53)))
        return (gsize)value;
    adit_state_damaged(name, error);
    return low;
}
