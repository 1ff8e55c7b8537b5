/* A button that lists the pairs of attributes that separate the colours best, and shows the scatter
 * of the one that is picked. */
#pragma once

#include "app/widgets/view-stack.h"

#include <adwaita.h>

#define ADIT_TYPE_BEST_AXES_BUTTON (adit_best_axes_button_get_type())
G_DECLARE_FINAL_TYPE(AditBestAxesButton, adit_best_axes_button, ADIT, BEST_AXES_BUTTON, AdwBin)

/* @views outlives the button, which is visible only beside its matrix and its scatter. */
GtkWidget *adit_best_axes_button_new(AditViewStack *views);
