/* Opening data files. */
#pragma once

#include "engine/scheme/settings.h"

#include <gio/gio.h>

/* What a reader guesses, and the user may correct. */
extern const AditOption adit_read_options[];

/* @options are settings of adit_read_options, or NULL to guess everything. A refusal reads
 * "file:line: cause". The class is the column that the file marks, else the last if it is nominal.
 */
AditTable *adit_read_file(GFile *file, const AditSettings *options, const AditJob *job,
                          GError **error);

/* The same for contents in memory; @name stands for the file in messages and hints at the format.
 */
AditTable *adit_read_bytes(GBytes *bytes, const char *name, const AditSettings *options,
                           const AditJob *job, GError **error);
