/* Putting a clustering to use. The work runs in the background, in @slot, a member of @owner. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

/* Adds the clusters, and perhaps the memberships, to the open data as a step of undo. */
void adit_add_cluster_columns(GtkWidget *owner, AditTask **slot, const AditRun *run,
                              gboolean memberships);

/* Shows the rows of @file with their clusters, ready to be saved. */
void adit_assign_file(GtkWidget *owner, AditTask **slot, const AditRun *run, GFile *file);
