/* Writing a file so that no failure, not even a kill, harms the one that was there. */
#pragma once

#include "engine/base/job.h"

#include <gio/gio.h>

/* A writer puts this first in its own state. */
typedef struct AditContents AditContents;
struct AditContents {
    gboolean (*write)(const AditContents *contents, GOutputStream *stream, const AditJob *job,
                      GError **error);
};

gboolean adit_replace_file(GFile *file, const AditContents *contents, const AditJob *job,
                           GError **error);
