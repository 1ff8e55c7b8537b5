/* Tries a projection on the open data, without changing it until the user applies the result.
 * Emits "changed" when its run is another one. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_PROJECTION_CHOOSER (adit_projection_chooser_get_type())
G_DECLARE_FINAL_TYPE(AditProjectionChooser, adit_projection_chooser, ADIT, PROJECTION_CHOOSER,
                     GtkBox)

GtkWidget *adit_projection_chooser_new(AditWorkspace *workspace);

/* The filter's run, or NULL. */
AditRun *adit_projection_chooser_run(AditProjectionChooser *self);

/* Changes options of the projection, given as text such as "components=3". */
void adit_projection_chooser_change(AditProjectionChooser *self, const char *options);

/* Shows a projection of the present data that is fitted already; NULL is none. */
void adit_projection_chooser_show(AditProjectionChooser *self, const AditRun *run);

/* Goes back to no projection. */
void adit_projection_chooser_reset(AditProjectionChooser *self);
