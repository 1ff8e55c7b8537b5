/* Decides what a column of texts is, from all of its cells. */
#pragma once

#include "engine/io/layout.h"
#include "engine/io/loader.h"

/* Returns the attribute of a loaded text column, whose values and labels it changes to suit.
 * @point is the file's decimal mark. */
AditAttribute *adit_infer(const AditSource *source, const AditColumnPlan *plan, char point,
                          AditLoadedColumn *column, GError **error);
