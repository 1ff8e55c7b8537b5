/* Picks a run of the Cluster or Classify tab to draw over the rows. Emits "changed".
 */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_OVERLAY_CHOOSER (adit_overlay_chooser_get_type())
G_DECLARE_FINAL_TYPE(AditOverlayChooser, adit_overlay_chooser, ADIT, OVERLAY_CHOOSER, GtkBox)

GtkWidget *adit_overlay_chooser_new(AditWorkspace *workspace);

/* The chosen run, or NULL. */
AditRun *adit_overlay_chooser_run(AditOverlayChooser *self);

/* Names the choice, such as "cluster 3", for a workspace file. Free with g_free(). */
char *adit_overlay_chooser_describe(AditOverlayChooser *self);
void adit_overlay_chooser_restore(AditOverlayChooser *self, const char *description);

/* Goes back to no run. */
void adit_overlay_chooser_reset(AditOverlayChooser *self);
