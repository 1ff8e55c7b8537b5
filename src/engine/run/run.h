/* One run of a scheme, from the request to the report. The window and adit-cli both come here. */
#pragma once

#include "engine/scheme/pipeline.h"

typedef struct {
    AditPipeline *pipeline; /* the data and its filters */
    AditSettings *settings; /* the scheme */
    AditSettings *setup;    /* how it is evaluated: settings of adit_setup_options(), or NULL */
    AditTable *test;        /* for test=file: the rows as they were read; else NULL */
    AditModel *earlier; /* fitted on the same pipeline and setup, to adjust if it can; or NULL */
} AditRequest;

/* The bytes that the window keeps of each run's steps. */
#define ADIT_STEP_BUDGET ((gsize)16 << 20)

/* Immutable once it is returned. */
typedef struct {
    AditRequest request; /* its setup is never NULL */
    gint64 seed;
    AditTable *data;  /* the pipeline's output, with the roles that the scheme saw */
    AditModel *model; /* fitted on all of the data */
    AditReport *report;
    AditSteps *steps; /* NULL unless they were observed */
} AditRun;

/* The options that go with any scheme of @kind, such as the test mode; may be NULL. */
const AditOption *adit_setup_options(AditKind kind);

/* Takes new references to the members. */
AditRequest adit_request_copy(const AditRequest *request);
void adit_request_clear(AditRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditRequest, adit_request_clear)

/* The table that the request's scheme would see. Quick enough for the main thread. */
AditTable *adit_request_data(const AditRequest *request, GError **error);

/* Stop keeps a partial result if the job allows that.
 * Keeps the steps if @step_budget, in bytes, is not 0. Beside the model's own sections, the report
 * has what evaluate/ adds for the kind; a filter's has its result as the table "output". */
AditRun *adit_run(const AditRequest *request, gsize step_budget, const AditJob *job,
                  GError **error);

AditRun *adit_run_ref(const AditRun *run);
void adit_run_unref(AditRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditRun, adit_run_unref)

/* The rows of another file as the run's model takes them: filtered, and matched by name. */
AditTable *adit_run_prepare(const AditRun *run, const AditTable *table, const AditJob *job,
                            GError **error);

/* How many steps can be replayed; @run may be NULL. */
gsize adit_run_step_count(const AditRun *run);

/* The run as it stood at a step, with the model's own sections and, for a clustering, the
 * assignments. @position counts from 0, and has a fraction only with ADIT_STEPS_BLEND. */
AditRun *adit_run_at_step(const AditRun *run, double position, const AditJob *job, GError **error);

/* The same run with another report, which it takes. */
AditRun *adit_run_with_report(const AditRun *run, AditReport *report);

static inline const AditScheme *adit_run_scheme(const AditRun *run)
{
    return run->request.settings->scheme;
}
