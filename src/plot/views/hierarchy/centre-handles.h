/* A layer that lets the pointer move a run's centres, take one away, or add a spare one. The run
 * then continues from there. */
#pragma once

#include "plot/views/common/plane.h"

/* Adds nothing unless the run's scheme takes placed centres and the plane's axes are its inputs.
 * @places has a point for each of the run's "centres". */
gboolean adit_chart_add_centre_handles(AditChart *chart, const AditPlane *plane, const AditRun *run,
                                       const AditPoint *places, const AditJob *job, GError **error);
