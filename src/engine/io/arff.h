/* Weka's attribute-relation file format. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

AditTable *adit_read_arff(const char *text, gsize length, const char *name, const AditJob *job,
                          GError **error);
