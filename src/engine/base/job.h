/* The context of one piece of work: stopping, progress, seed, memory, warnings and timing. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/steps.h"

typedef struct AditJobShared AditJobShared;

/* Parts of a job are plain values that share its state. Every function is safe from any thread. */
typedef struct {
    AditJobShared *shared;
    gint64 seed;
    guint threads;
    gsize memory_budget;
    AditSteps *steps;          /* the observer, or NULL; parts do not inherit it */
    gboolean may_keep_partial; /* see adit_job_keep_partial(); parts do not inherit it */
    gboolean silent;           /* drop warnings, as inside a fold */
    double progress_begin;
    double progress_span;
} AditJob;

typedef struct {
    const char *name;
    double seconds;
} AditPhase;

/* A job with seed 1, all processors and the default memory budget. */
AditJob *adit_job_new(void);
void adit_job_free(AditJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditJob, adit_job_free)

/* The part of @job that takes its progress from @begin to @end, both from 0 to 1. */
AditJob adit_job_part(const AditJob *job, double begin, double end);

/* A part that reports no progress. */
AditJob adit_job_aside(const AditJob *job);

/* Progress never moves back. */
void adit_job_set_progress(const AditJob *job, double fraction);
double adit_job_progress(const AditJob *job);

/* Asks the job to end, keeping what an iterative scheme has so far. */
void adit_job_stop(const AditJob *job);

/* Ends the job; nobody wants its result. */
void adit_job_cancel(const AditJob *job);

/* Long loops poll one of these at least every few milliseconds. */
gboolean adit_job_is_stopping(const AditJob *job);
gboolean adit_job_check(const AditJob *job, GError **error);

/* An iterative scheme that has a usable state calls this after a step fails. If the cause was Stop
 * and this fit is what the user asked for, clears @error, lets the job finish and returns TRUE. */
gboolean adit_job_keep_partial(const AditJob *job, GError **error);
gboolean adit_job_kept_partial(const AditJob *job);

/* Fails with ADIT_ERROR_LIMIT, naming both sizes, if @bytes exceed the budget. */
gboolean adit_job_afford(const AditJob *job, double bytes, GError **error);

/* Adds a translated warning, once however often it is raised. */
void adit_job_warn(const AditJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
GStrv adit_job_dup_warnings(const AditJob *job);

/* A failing scheme may name @options that would work, such as "k=4", and a button's @title for
 * them. The copy has those two strings, or is NULL. */
void adit_job_suggest(const AditJob *job, const char *title, const char *options);
GStrv adit_job_dup_suggestion(const AditJob *job);

/* Counts the wall time from now on under the static @name. A job starts in "load". */
void adit_job_enter_phase(const AditJob *job, const char *name);

/* The AditPhase values so far, which add up to the job's age. */
GArray *adit_job_dup_phases(const AditJob *job);
