/* A menu button that ticks the overlays of a run on and off. It is hidden while no overlay suits.
 * Emits "changed" (const char *), with the new value of a view's option "overlays". */
#pragma once

#include "plot/view.h"

#include <adwaita.h>

#define ADIT_TYPE_OVERLAY_BUTTON (adit_overlay_button_get_type())
G_DECLARE_FINAL_TYPE(AditOverlayButton, adit_overlay_button, ADIT, OVERLAY_BUTTON, AdwBin)

GtkWidget *adit_overlay_button_new(void);

/* @run may be NULL. @value is that of the option. */
void adit_overlay_button_set(AditOverlayButton *self, const AditRun *run, const char *value);
