/* Discretisation, for the schemes that need it as a step of their own. */
#pragma once

#include "engine/scheme/model.h"

/* Fits MDL cuts to every numeric input of @table, which has a nominal class. adit_model_apply()
 * then gives the same columns in the same order, with those inputs nominal. */
AditModel *adit_discretize_mdl(const AditTable *table, const AditJob *job, GError **error);

/* The ascending cuts of @column in a `discretize` model; see cuts.h. */
const double *adit_discretize_cuts(const AditModel *model, guint column, gsize *count);
