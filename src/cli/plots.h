/* The --plot option. */
#pragma once

#include "cli/commands.h"
#include "plot/view.h"

/* Finds a mistake in the call before any data is read. */
gboolean adit_check_plots(const AditCall *call, GError **error);

gboolean adit_draw_plots(const AditCall *call, const AditScene *scene, const AditJob *job,
                         GError **error);

/* Writes --report, if it is given, on the scene's run. It has the views of --plot too. */
gboolean adit_write_report(const AditCall *call, const AditScene *scene, const AditJob *job,
                           GError **error);
