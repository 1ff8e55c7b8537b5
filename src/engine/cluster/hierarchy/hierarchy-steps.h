/* A finished hierarchy tells how it was made, so its steps are only places in it. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy-model.h"

/* Offers the way to a cut into @count clusters. Past a few hundred groups, a step is many merges.
 */
void adit_hierarchy_offer_steps(const AditHierarchy *hierarchy, gsize count, AditSteps *steps);

/* A hierarchy model's `rewind`. */
AditModel *adit_hierarchy_rewind(const AditModel *model, const AditStep *step, const AditJob *job,
                                 GError **error);

/* Adds the "sentence" of a step that made one merge or split, with its sizes and height. */
gboolean adit_hierarchy_describe_step(const AditHierarchyModel *self, AditReport *report,
                                      GError **error);
