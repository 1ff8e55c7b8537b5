/* The choice of how a missing value counts in a distance. */
#pragma once

#include "engine/distance/space.h"

extern const AditChoice adit_missing_choices[];

#define ADIT_MISSING_OPTION                                                                        \
    {                                                                                              \
        "missing", N_("Missing values"), N_("What an unknown value counts as in a distance"),      \
            ADIT_OPTION_CHOICE, "mean", .choices = adit_missing_choices, .advanced = TRUE          \
    }

/* The mean or mode, if @settings lack the option. */
AditMissing adit_settings_missing(const AditSettings *settings);
