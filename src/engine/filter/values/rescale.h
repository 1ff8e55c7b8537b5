/* The rule that normalising and standardising share. */
#pragma once

#include "engine/filter/attributes/column-filter.h"

/* Maps x to (x - origin) / unit * span + low. */
typedef struct {
    double origin;
    double
        half_unit; /* halved, since the range of a column may overflow; 0 or NAN is a unit of 1 */
    double span;
    double low;
} AditRescaling;

void adit_rule_rescale(AditColumnRule *rule, const AditAttribute *source, AditRescaling rescaling);
