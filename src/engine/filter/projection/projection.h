/* The model that PCA, ICA and NMF share: a row is about the sum of its scores times the patterns.
 * Its output has the other columns, then a column of scores for each component, then the class. */
#pragma once

#include "engine/filter/projection/project.h"
#include "engine/scheme/scheme.h"

typedef enum {
    ADIT_PROJECTION_PCA,
    ADIT_PROJECTION_ICA,
    ADIT_PROJECTION_NMF,
} AditProjectionKind;

typedef struct {
    AditModel model;
    AditProjectionKind kind;
    AditFeatures *features;
    gsize count;       /* of components */
    double *patterns;  /* a row a component and a value a feature: loadings, mixing or parts */
    double *unmixing;  /* ICA: the same shape, and gives the scores */
    AditSvd *spectrum; /* PCA: the squares for the scree plot, without vectors */
    double error;      /* the Frobenius norm of what the training rows lose */
    guint iterations;
} AditProjection;

#define ADIT_PROJECTION_ATTRIBUTES_OPTION                                                          \
    {                                                                                              \
        "attributes", N_("Attributes"), N_("The attributes that the components replace"),          \
            ADIT_OPTION_ATTRIBUTES, .automatic = N_("All inputs"),                                 \
                                    .types = ADIT_NUMERIC_TYPES | ADIT_TYPE_BIT(ADIT_NOMINAL),     \
                                    .advanced = TRUE                                               \
    }
#define ADIT_PROJECTION_TRAITS (ADIT_LEARNS | ADIT_USES_WEIGHTS)

/* A model with features and no components. Fails if there is nothing to project. */
AditProjection *adit_projection_new(AditProjectionKind kind, AditFeatureScaling scaling,
                                    const AditSettings *settings, const AditTable *table,
                                    const AditJob *job, GError **error);

static inline void adit_projection_unref(AditProjection *projection)
{
    adit_model_unref(&projection->model);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditProjection, adit_projection_unref)

/* A scheme's `restore`. */
AditModel *adit_projection_restore(AditProjectionKind kind, const AditSettings *settings,
                                   const AditTable *table, const AditState *state,
                                   const AditJob *job, GError **error);

/* Decomposes the training rows, and sets `count` and `error`. Warns if it finds fewer components
 * than the option "components" names. */
AditSvd *adit_projection_decompose(AditProjection *projection, AditSvdGoal goal, const AditJob *job,
                                   GError **error);

/* @model as a projection, or NULL if it is something else. */
const AditProjection *adit_projection_of(const AditModel *model);

/* The name of a component's column, such as "PC1". Free with g_free(). */
char *adit_projection_name(const AditProjection *projection, gsize component);

/* The share of the variance that a principal component explains; below `spectrum->known`. */
double adit_projection_share(const AditProjection *projection, gsize component);

/* The name with that share, if there is one, for an axis. Free with g_free(). */
char *adit_component_title(const AditProjection *projection, gsize component);

/* The features by falling size in a component's pattern. Free with g_free(). */
guint32 *adit_projection_ranking(const AditProjection *projection, gsize component, GError **error);

/* The scores alone, as an array of AditColumn. */
GPtrArray *adit_projection_scores(const AditProjection *projection, const AditTable *table,
                                  const AditJob *job, GError **error);
