/* What the views of a projection's run share. */
#pragma once

#include "engine/filter/projection/projection.h"
#include "plot/view.h"

#define ADIT_PROJECTION_PLACES (ADIT_IN_PREPROCESS | ADIT_IN_VISUALIZE)

/* The model of the scene's run, if it is a projection of @kind; else NULL. */
const AditProjection *adit_scene_projection(const AditScene *scene, AditProjectionKind kind);

/* A heat map of the leading components against the features that are strongest in any of them.
 * @title is translated, and names the values. */
AditFigure *adit_patterns_figure(const AditProjection *projection, const char *title,
                                 GError **error);
