/* The histogram or bar chart that the views of this folder are made of. */
#pragma once

#include "plot/view.h"
#include "plot/views/distribution/bars.h"

#define ADIT_BAR_COLOUR_OPTION                                                                     \
    {                                                                                              \
        "colour", N_("Colour"), N_("The attribute that splits the bars"), ADIT_OPTION_ATTRIBUTE,   \
            .automatic = N_("Class"), .types = ADIT_TYPE_BIT(ADIT_NOMINAL)                         \
    }

typedef struct {
    /* Makes it a cell of a panel: it has this title, and no legend or titles on its axes. */
    const char *title;
    gboolean shares; /* every bar is as tall, to compare the colours' shares */
    gboolean faint;  /* pale bars without counts, to draw curves over */
} AditBarStyle;

AditChart *adit_bar_chart_new(AditBarsRequest request, AditBarStyle style, const AditJob *job,
                              GError **error);

/* Reads ADIT_BAR_COLOUR_OPTION; @column is -1 for no colours. */
gboolean adit_bar_colour(const AditSettings *settings, const AditTable *table, gint *column,
                         GError **error);

/* The attribute's name, with its role unless it is an input. Free with g_free(). */
char *adit_name_with_role(const AditAttribute *attribute);
