#include "engine/distance/missing.h"

const AditChoice adit_missing_choices[] = {
    {"mean", N_("The mean or mode")},
    {"farthest", N_("As far away as possible")},
    {0},
};

AditMissing adit_settings_missing(const AditSettings *settings)
{
    return adit_settings_option(settings, "missing") &&
                   adit_settings_is(settings, "missing", "farthest")
               ? ADIT_MISSING_FARTHEST
               : ADIT_MISSING_IMPUTE;
}
