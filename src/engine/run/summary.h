/* A report on a table itself. */
#pragma once

#include "engine/scheme/report.h"

/* Adds the numbers of rows and columns. */
void adit_add_shape(AditReport *report, const AditTable *table);

/* The shape, and the table "attributes" with a row of statistics for each. */
AditReport *adit_summarise(const AditTable *table, const AditJob *job, GError **error);
