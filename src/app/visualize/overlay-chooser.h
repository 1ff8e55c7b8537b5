/* Picks a run of the Cluster or Classify tab, and which of its overlays to draw. Emits "changed".
 */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_OVERLAY_CHOOSER (adit_overlay_chooser_get_type())
G_DECLARE_FINAL_TYPE(AditOverlayChooser, adit_overlay_chooser, ADIT, OVERLAY_CHOOSER, GtkBox)

GtkWidget *adit_overlay_chooser_new(AditWorkspace *workspace);

/* The chosen run, or NULL. */
AditRun *adit_overlay_chooser_run(AditOverlayChooser *self);

/* The ticked overlays, as the scatter's option. Free with g_free(). */
char *adit_overlay_chooser_dup_option(AditOverlayChooser *self);

/* Goes back to no run. */
void adit_overlay_chooser_reset(AditOverlayChooser *self);
