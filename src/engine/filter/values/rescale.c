#include "engine/filter/values/rescale.h"

#include <math.h>

static void rescale(const AditColumnRule *rule, double *values, gsize count)
{
    const double half_origin = rule->numbers[0];
    const double half_unit = rule->numbers[1];
    const double span = rule->numbers[2];
    const double low = rule->numbers[3];
    for (gsize i = 0; i < count; i++)
        values[i] = (values[i] / 2 - half_origin) / half_unit * span + low;
}

void adit_rule_rescale(AditColumnRule *rule, const AditAttribute *source, AditRescaling rescaling)
{
    const double numbers[] = {isnan(rescaling.origin) ? 0 : rescaling.origin / 2,
                              rescaling.half_unit > 0 ? rescaling.half_unit : 0.5, rescaling.span,
                              rescaling.low};
    adit_rule_set_numbers(rule, numbers, G_N_ELEMENTS(numbers));
    if (source->type != ADIT_NUMERIC)
        adit_rule_set_type(rule, source, ADIT_NUMERIC, NULL);
    rule->map = rescale;
}
