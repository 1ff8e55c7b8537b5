/* The rows on two attributes, coloured by class, for a classifier's views to draw on. */
#pragma once

#include "plot/views/common/plane.h"

#define ADIT_CLASS_PLANE_OPTIONS(when)                                                             \
    {"x",                                                                                          \
     N_("X"),                                                                                      \
     N_("The horizontal axis"),                                                                    \
     ADIT_OPTION_ATTRIBUTE,                                                                        \
     .automatic = N_("Best"),                                                                      \
     .only_when = (when)},                                                                         \
    {                                                                                              \
        "y", N_("Y"), N_("The vertical axis"), ADIT_OPTION_ATTRIBUTE, .automatic = N_("Best"),     \
                                                                      .only_when = (when)          \
    }

/* The two inputs of @table that the options give, or else that part its classes best. */
AditPlane *adit_class_plane(const AditTable *table, const AditSettings *settings,
                            const AditJob *job, GError **error);

/* How far the chart moves rows apart on a nominal axis. */
AditPoint adit_class_plane_jitter(const AditPlane *plane);

/* Takes @description. */
AditChart *adit_class_plane_chart(const AditPlane *plane, char *description, const AditJob *job,
                                  GError **error);
