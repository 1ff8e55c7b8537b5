/* Saving tables. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

#include <gio/gio.h>

/* Writes in the format that the file's extension names. A failure leaves a former file as it was.
 */
gboolean adit_write_file(const AditTable *table, GFile *file, const AditJob *job, GError **error);

/* The table as text in @format: "csv", "tsv" (for the clipboard), "arff" or "xrff". */
GBytes *adit_write_bytes(const AditTable *table, const char *format, const AditJob *job,
                         GError **error);
