/* A hierarchy in a model's state. The whole tree is kept, and the settings say where it is cut. */
#pragma once

#include "engine/scheme/scheme.h"

/* A hierarchy model's `store`. */
gboolean adit_store_hierarchy(const AditModel *model, AditState *state, GError **error);

/* The `restore` of a scheme whose leaves are the rows, and which has the option `missing`. */
AditModel *adit_restore_hierarchy_of_rows(const AditSettings *settings, const AditTable *table,
                                          const AditState *state, const AditJob *job,
                                          GError **error);

/* The `restore` of a scheme whose leaves are pieces with centres. */
AditModel *adit_restore_hierarchy_of_pieces(const AditSettings *settings, const AditTable *table,
                                            const AditState *state, const AditJob *job,
                                            GError **error);
