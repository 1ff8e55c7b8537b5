/* A table and the filters fitted on it, one after another. Immutable, so it is one step of undo. */
#pragma once

#include "engine/scheme/scheme.h"

typedef struct AditPipeline AditPipeline;

/* The last stage of a chain; pipelines share their earlier stages. */
struct AditPipeline {
    AditPipeline *previous; /* NULL at the source */
    AditModel *filter;      /* NULL at the source */
    AditTable *table;       /* the output */
    guint length;           /* how many filters lead here */
};

AditPipeline *adit_pipeline_new(const AditTable *source);
AditPipeline *adit_pipeline_ref(const AditPipeline *pipeline);
void adit_pipeline_unref(AditPipeline *pipeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPipeline, adit_pipeline_unref)

/* The stage after @length filters; 0 is the source. */
const AditPipeline *adit_pipeline_stage(const AditPipeline *pipeline, guint length);

/* Fits one more filter on the output and applies it. */
AditPipeline *adit_pipeline_append(const AditPipeline *pipeline, const AditSettings *filter,
                                   const AditJob *job, GError **error);

/* The same for a filter that is fitted already. */
AditPipeline *adit_pipeline_append_fitted(const AditPipeline *pipeline, const AditModel *filter,
                                          const AditJob *job, GError **error);

/* The stage before any last filters that only annotate. */
const AditPipeline *adit_pipeline_without_annotations(const AditPipeline *pipeline);

/* Replaces the filter at @index from 0, or removes it if @filter is NULL, and refits the rest. */
AditPipeline *adit_pipeline_replace(const AditPipeline *pipeline, guint index,
                                    const AditSettings *filter, const AditJob *job, GError **error);

/* Takes another file's rows through the fitted filters, matching columns and labels by name. */
AditTable *adit_pipeline_apply(const AditPipeline *pipeline, const AditTable *table,
                               const AditJob *job, GError **error);

/* Whether any filter must be refitted for an honest evaluation. */
gboolean adit_pipeline_learns(const AditPipeline *pipeline);

/* Given two views of the output, replaces them with the same rows as they come out of filters that
 * were refitted on the @training rows alone. Their class column stays as it is. */
gboolean adit_pipeline_refit(const AditPipeline *pipeline, AditTable **training, AditTable **test,
                             const AditJob *job, GError **error);
