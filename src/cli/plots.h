/* The --plot option. */
#pragma once

#include "cli/call.h"
#include "plot/view.h"

/* Finds a mistake in the call before any data is read. */
gboolean adit_check_plots(const AditCall *call, GError **error);

gboolean adit_draw_plots(const AditCall *call, const AditScene *scene, const AditJob *job,
                         GError **error);
