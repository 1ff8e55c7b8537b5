/* The rows that a rule covers, its exceptions first, or those that have an item set. The attributes
 * that it names lead the others. */
#pragma once

#include "app/associate/finding.h"

#include <adwaita.h>

#define ADIT_TYPE_COVERED_ROWS (adit_covered_rows_get_type())
G_DECLARE_FINAL_TYPE(AditCoveredRows, adit_covered_rows, ADIT, COVERED_ROWS, AdwBin)

void adit_covered_rows_set(AditCoveredRows *self, const AditFinding *finding);
