/* What the views that judge a clustering share. */
#pragma once

#include "plot/layers/marks.h"
#include "plot/view.h"

/* A view with a column or a row for each cluster shows the largest so many. */
#define ADIT_MOST_SHOWN_CLUSTERS 30

/* Whether the scene has a clustering at its end, rather than at a step. */
gboolean adit_scene_is_clustered(const AditScene *scene);

/* The clusters to show, as guint, and their @names. Adds to @note if some are left out. */
GArray *adit_shown_clusters(const AditRun *run, AditLabels *names, char **note);

/* Each row's place among @shown, or -1. Free with g_free(). */
gint32 *adit_cluster_places(const AditRun *run, const GArray *shown, GError **error);

/* A nominal axis that does not zoom. */
AditAxis adit_label_axis(const char *title, const AditLabels *labels, gboolean reversed);

/* The cell around a point of two such axes. */
void adit_marks_add_cell(AditMarks *marks, guint across, guint down, AditMark mark);
