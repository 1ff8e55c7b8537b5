/* What fitting returns: immutable, shareable between threads, and applied in batches. */
#pragma once

#include "engine/scheme/settings.h"
#include "engine/scheme/state.h"

/* The cluster of a row that belongs to none. */
#define ADIT_NOISE (-1)

typedef struct AditModel AditModel;

/* A table given to these has the attributes of the training table, and may have no rows. */
typedef struct {
    gsize size; /* of the struct that begins with AditModel */
    void (*clear)(AditModel *model);

    /* Classifiers, and clusterers with soft membership: fills `outputs` zeroed values a row. These
     * are probabilities (all zero: unclassified), or the one value of a numeric class. */
    gboolean (*predict)(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error);

    /* Clusterers: fills a cluster a row. Without it, the largest membership decides. */
    gboolean (*assign)(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error);

    /* Density models: fills the natural logarithm of the density, a value a row. */
    gboolean (*log_density)(const AditModel *model, const AditTable *table, double *log_densities,
                            const AditJob *job, GError **error);

    /* Filters. */
    AditTable *(*apply)(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error);

    /* Optional: adds the model's own sections. */
    gboolean (*describe)(const AditModel *model, AditReport *report, GError **error);

    /* Optional: the model for other settings of the same scheme, if that needs no new fit, as when
     * a tree is cut elsewhere. Returns NULL with no error to decline. */
    AditModel *(*adjust)(const AditModel *model, const AditSettings *settings, const AditJob *job,
                         GError **error);

    /* Schemes that offer steps: the model as it stood at one of them. */
    AditModel *(*rewind)(const AditModel *model, const AditStep *step, const AditJob *job,
                         GError **error);

    /* Optional, for a filter: fits the same settings on other rows, reusing what it can. */
    AditModel *(*refit)(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error);

    /* With the scheme's `restore`: puts what was learned in @state. */
    gboolean (*store)(const AditModel *model, AditState *state, GError **error);
} AditModelClass;

struct AditModel {
    const AditModelClass *class;
    AditSettings *settings;
    AditTable *training; /* shared, not copied */
    guint outputs;       /* classes, or 1 for a numeric class; a clusterer sets its cluster count */
    gint32 *clusters;    /* optional: the training rows' clusters, if fitting found them; owned */
};

/* A zeroed model of the class's size. */
AditModel *adit_model_new(const AditModelClass *class, const AditSettings *settings,
                          const AditTable *training);

AditModel *adit_model_ref(const AditModel *model);
void adit_model_unref(AditModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditModel, adit_model_unref)

/* These take a table with the training attributes (see adit_table_match()). Free the arrays with
 * g_free(). A hard clusterer predicts memberships of 0 and 1. */
double *adit_model_predict(const AditModel *model, const AditTable *table, const AditJob *job,
                           GError **error);
gint32 *adit_model_assign(const AditModel *model, const AditTable *table, const AditJob *job,
                          GError **error);
double *adit_model_log_density(const AditModel *model, const AditTable *table, const AditJob *job,
                               GError **error);
AditTable *adit_model_apply(const AditModel *model, const AditTable *table, const AditJob *job,
                            GError **error);
gboolean adit_model_describe(const AditModel *model, AditReport *report, GError **error);
