/* Decides what a column of texts is, from all of its cells. */
#pragma once

#include "engine/io/layout.h"
#include "engine/io/loader.h"

/* Returns the attribute of a loaded text column, whose values and labels it changes to suit. */
AditAttribute *adit_infer(const AditInput *input, const AditLayout *layout,
                          const AditColumnPlan *plan, AditLoadedColumn *column, GError **error);
