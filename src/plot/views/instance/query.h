/* The query: the one row whose prediction a view explains. It is a row of the data with some of its
 * values changed, and is given by two options, so that a script or a lesson can name it too. */
#pragma once

#include "plot/view.h"

/* The Classify tab sets these from its inspector, on every view that lists them. */
#define ADIT_QUERY_OPTIONS                                                                         \
    {"row",                                                                                        \
     N_("Row"),                                                                                    \
     N_("The row to predict, by its number in the file"),                                          \
     ADIT_OPTION_INTEGER,                                                                          \
     "auto",                                                                                       \
     1,                                                                                            \
     G_MAXINT32,                                                                                   \
     .automatic = N_("First"),                                                                     \
     .hidden = TRUE},                                                                              \
    {                                                                                              \
        "values", N_("Changed values"), N_("Such as outlook:sunny,humidity:90,windy:?"),           \
            ADIT_OPTION_TEXT, .hidden = TRUE                                                       \
    }

/* The one row that the options in @settings give, with the attributes of @table. It keeps its id;
 * once a value is changed, its class is missing. */
AditTable *adit_query_row(const AditTable *table, const AditSettings *settings, GError **error);

/* Changes one value in the option "values". NAN is missing. */
void adit_query_set_value(AditSettings *settings, const AditAttribute *attribute, double value);
