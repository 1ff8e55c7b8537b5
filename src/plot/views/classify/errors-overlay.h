/* The rows that a classifier got wrong, ringed in the colour of the class that it predicted. */
#pragma once

#include "plot/views/classify/class-plane.h"

/* The tested rows on the plane of ADIT_CLASS_PLANE_OPTIONS, with the rings. */
AditFigure *adit_errors_figure(const AditRun *run, const AditSettings *settings, const AditJob *job,
                               GError **error);
