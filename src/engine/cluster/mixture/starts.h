/* The mixtures that EM starts from. */
#pragma once

#include "engine/cluster/mixture/mixture.h"

typedef enum {
    ADIT_START_KMEANS,
    ADIT_START_WEKA,
    ADIT_START_RANDOM,
} AditMixtureStart;

extern const AditChoice adit_mixture_start_choices[];

/* It has fewer than @k components only if there are fewer distinct rows. */
AditMixture *adit_mixture_start(const AditMixtureRows *rows, AditMixtureStart start, guint k,
                                gint64 seed, const AditJob *job, GError **error);

/* Each component fitted to the rows of one of @k clusters; noise is left out. */
AditMixture *adit_mixture_of_clusters(const AditMixtureRows *rows, const gint32 *clusters, guint k,
                                      AditMixturePrior prior, const AditJob *job, GError **error);

/* Reads components such as "0.6:50:5,0.4:65:2": a weight, then a mean and a deviation for each
 * continuous variable. */
AditMixture *adit_mixture_parse(const AditMixtureLayout *layout, const char *text,
                                const AditJob *job, GError **error);

/* A view of @count rows drawn at random, in their order, or the table itself if it has no more. */
AditTable *adit_mixture_sample(const AditTable *table, gsize count, gint64 seed, GError **error);
