/* A mixture in a model's state: each part under its own name, cluster by cluster. Means and
 * variances are of coordinates, which "offsets" and "scales" turn into the data's values. */
#pragma once

#include "engine/cluster/mixture/mixture.h"
#include "engine/scheme/state.h"

gboolean adit_store_mixture(AditState *state, const AditMixture *mixture, GError **error);

/* @layout is fresh from the training rows, and takes on the stored coordinates. */
AditMixture *adit_restore_mixture(const AditState *state, AditMixtureLayout *layout,
                                  const AditJob *job, GError **error);

/* The mixture with a copy of @parameters, which may come from a file and so are checked. */
AditMixture *adit_mixture_with_parameters(const AditMixtureLayout *layout, guint k,
                                          const double *parameters, const AditJob *job,
                                          GError **error);
