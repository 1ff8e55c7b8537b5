#include "engine/run/run.h"

#include "engine/base/memory.h"
#include "engine/evaluate/classes/evaluation.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/run/needed-columns.h"
#include "engine/table/builder.h"
#include "engine/table/match.h"
#include "engine/table/roles.h"

#include <math.h>

const AditOption *adit_setup_options(AditKind kind)
{
    if (kind == ADIT_CLASSIFY)
        return adit_classify_setup_options;
    return kind == ADIT_CLUSTER ? adit_cluster_setup_options : NULL;
}

AditRequest adit_request_copy(const AditRequest *request)
{
    const AditKind kind = request->settings->scheme->kind;
    return (AditRequest){
        adit_pipeline_ref(request->pipeline),
        adit_settings_ref(request->settings),
        request->setup ? adit_settings_ref(request->setup)
                       : adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind)),
        request->test ? adit_table_ref(request->test) : NULL,
        request->earlier ? adit_model_ref(request->earlier) : NULL,
    };
}

void adit_request_clear(AditRequest *request)
{
    g_clear_pointer(&request->pipeline, adit_pipeline_unref);
    g_clear_pointer(&request->settings, adit_settings_unref);
    g_clear_pointer(&request->setup, adit_settings_unref);
    g_clear_pointer(&request->test, adit_table_unref);
    g_clear_pointer(&request->earlier, adit_model_unref);
}

AditTable *adit_request_data(const AditRequest *request, GError **error)
{
    const AditTable *table = request->pipeline->table;
    const AditKind kind = request->settings->scheme->kind;
    if (kind == ADIT_CLASSIFY)
        return adit_table_with_default_class(table, TRUE);
    if (kind == ADIT_CLUSTER && request->setup)
        return adit_cluster_data(request->setup, table, error);
    return adit_table_ref(table);
}

AditRun *adit_run_ref(const AditRun *run)
{
    return g_atomic_rc_box_acquire((AditRun *)run);
}

static void clear_run(AditRun *run)
{
    adit_request_clear(&run->request);
    g_clear_pointer(&run->data, adit_table_unref);
    g_clear_pointer(&run->model, adit_model_unref);
    g_clear_pointer(&run->report, adit_report_unref);
    g_clear_pointer(&run->steps, adit_steps_unref);
}

void adit_run_unref(AditRun *run)
{
    g_atomic_rc_box_release_full(run, (GDestroyNotify)clear_run);
}

AditTable *adit_run_prepare(const AditRun *run, const AditTable *table, const AditJob *job,
                            GError **error)
{
    g_autoptr(AditTable) filled = adit_match_needed_columns(run, table, job, error);
    g_autoptr(AditTable) filtered =
        filled ? adit_pipeline_apply(run->request.pipeline, filled, job, error) : NULL;
    return filtered ? adit_table_match(filtered, run->data, job, error) : NULL;
}

AditRun *adit_run_with_report(const AditRun *run, AditReport *report)
{
    AditRun *copy = g_atomic_rc_box_new(AditRun);
    *copy = (AditRun){adit_request_copy(&run->request), run->seed, adit_table_ref(run->data),
                      adit_model_ref(run->model),       report,    adit_steps_ref(run->steps)};
    return copy;
}

gsize adit_run_step_count(const AditRun *run)
{
    return run && run->steps && run->model->class->rewind ? adit_steps_count(run->steps) : 0;
}

static AditModel *rewind_model(const AditRun *run, double position, const AditJob *job,
                               GError **error)
{
    const AditStep *from = adit_steps_get(run->steps, (gsize)floor(position));
    AditStep step = *adit_steps_get(run->steps, (gsize)ceil(position));
    if (step.number == from->number || step.state_length != from->state_length)
        return run->model->class->rewind(run->model, &step, job, error);
    g_autofree double *blend = adit_new(double, step.state_length, error);
    if (!blend)
        return NULL;
    for (gsize i = 0; i < step.state_length; i++)
        blend[i] =
            from->state[i] == step.state[i]
                ? step.state[i]
                : from->state[i] + (position - floor(position)) * (step.state[i] - from->state[i]);
    step.state = blend;
    return run->model->class->rewind(run->model, &step, job, error);
}

AditRun *adit_run_at_step(const AditRun *run, double position, const AditJob *job, GError **error)
{
    g_autoptr(AditRun) past = adit_run_with_report(run, adit_report_new());
    adit_model_unref(past->model);
    past->model = rewind_model(run, position, job, error);
    if (!past->model || !adit_model_describe(past->model, past->report, error))
        return NULL;
    if (adit_run_scheme(run)->kind == ADIT_CLUSTER &&
        !adit_report_add_table(past->report, "assignments", N_("Assignments"),
                               adit_assignments(past->model, past->data, FALSE, job, error),
                               ADIT_VIEWS_ONLY))
        return NULL;
    /* Views choose their axes by these, and so stay put from step to step. */
    const AditTable *last = adit_report_table(run->report, "assignments");
    if (last)
        adit_report_add_table(past->report, "final_assignments", N_("Assignments"),
                              adit_table_ref(last), ADIT_VIEWS_ONLY);
    return g_steal_pointer(&past);
}

static gboolean fit_model(AditRun *run, const AditJob *job, double share, GError **error)
{
    AditJob fitting = adit_job_part(job, 0, share);
    fitting.steps = run->steps;
    fitting.may_keep_partial = job->may_keep_partial && adit_run_scheme(run)->kind != ADIT_CLASSIFY;
    adit_job_enter_phase(job, "fit");
    g_autoptr(AditModel) earlier = g_steal_pointer(&run->request.earlier);
    if (earlier && earlier->class->adjust && earlier->settings->scheme == adit_run_scheme(run)) {
        g_autoptr(GError) failure = NULL;
        run->model = earlier->class->adjust(earlier, run->request.settings, &fitting, &failure);
        if (failure) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
    if (run->model) {
        /* A model knows its training rows by identity. */
        adit_table_unref(run->data);
        run->data = adit_table_ref(run->model->training);
        return TRUE;
    }
    run->model = adit_fit(run->request.settings, run->data, &fitting, error);
    return run->model != NULL;
}

static gboolean evaluate(const AditRun *run, const AditJob *job, GError **error)
{
    switch (adit_run_scheme(run)->kind) {
    case ADIT_CLASSIFY:
        return adit_evaluate_classifier(run, job, error) &&
               adit_model_describe(run->model, run->report, error);
    case ADIT_CLUSTER:
        return adit_model_describe(run->model, run->report, error) &&
               adit_evaluate_clusterer(run, job, error);
    case ADIT_FILTER:
        adit_job_enter_phase(job, "apply");
        return adit_report_add_table(run->report, "output", N_("Output"),
                                     adit_model_apply(run->model, run->data, job, error),
                                     ADIT_VIEWS_ONLY) &&
               adit_model_describe(run->model, run->report, error);
    default:
        adit_job_enter_phase(job, "report");
        return adit_model_describe(run->model, run->report, error);
    }
}

AditRun *adit_run(const AditRequest *request, gsize step_budget, const AditJob *job, GError **error)
{
    const AditScheme *scheme = request->settings->scheme;
    g_autoptr(AditRun) run = g_atomic_rc_box_new0(AditRun);
    run->request = adit_request_copy(request);
    run->seed = job->seed;
    run->report = adit_report_new();
    run->steps = step_budget ? adit_steps_new(step_budget) : NULL;
    g_autoptr(AditTable) data = adit_request_data(&run->request, error);
    run->data = data ? adit_scheme_input(scheme, data, job, error) : NULL;

    const double fitting_share = scheme->kind == ADIT_CLASSIFY ? 0.1 : 0.9;
    const AditJob evaluating = adit_job_part(job, fitting_share, 1);
    if (!run->data || (scheme->kind == ADIT_CLASSIFY && !adit_afford_evaluation(run, job, error)) ||
        !fit_model(run, job, fitting_share, error) || !evaluate(run, &evaluating, error))
        return NULL;
    adit_report_close(run->report, job);
    return g_steal_pointer(&run);
}
