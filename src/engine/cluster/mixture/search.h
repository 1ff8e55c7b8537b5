/* Choosing the number of a mixture's components. */
#pragma once

#include "engine/cluster/mixture/training.h"

typedef enum {
    ADIT_CHOOSE_BY_ICL, /* BIC, with a cost for rows that clusters share (Biernacki et al. 2000) */
    ADIT_CHOOSE_BY_BIC,
    ADIT_CHOOSE_BY_CROSS_VALIDATION,
    ADIT_CHOOSE_BY_EVIDENCE,
} AditMixtureCriterion;

static inline gboolean adit_criterion_is_a_cost(AditMixtureCriterion criterion)
{
    return criterion == ADIT_CHOOSE_BY_ICL || criterion == ADIT_CHOOSE_BY_BIC;
}

/* Raises k from 1 to at most @most, and trains the best. Appends each k's score, a double, to
 * @scores. Cross-validation ends at the first k that is no better, the others a few later.
 * ICL and the evidence give NAN for a k that parts one group into its peak and its surroundings. */
AditMixtureFit *adit_mixture_search(const AditMixtureRows *rows, AditMixtureCriterion criterion,
                                    guint most, const AditMixturePlan *plan, GArray *scores,
                                    const AditJob *job, GError **error);
