/* The commands that read a file. */
#include "cli/commands.h"

#include "cli/loading.h"
#include "cli/plots.h"
#include "engine/catalog.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/io/write.h"
#include "engine/run/summary.h"
#include "engine/table/builder.h"

static gboolean write_table(const AditTable *table, const char *path, const AditJob *job,
                            GError **error)
{
    adit_job_enter_phase(job, "write");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return table && adit_write_file(table, file, job, error);
}

/* An option that would do nothing is a mistake in the call. */
static gboolean refuse_unless(gboolean applies, gconstpointer given, const char *option,
                              const AditCall *call, GError **error)
{
    return applies || !given ||
           adit_fail(error, ADIT_ERROR_USAGE, _("%s does not go with the command %s"), option,
                     call->words[0]);
}

static gboolean check_options(const AditCall *call, GError **error)
{
    const gboolean classify = g_str_equal(call->words[0], "classify");
    const gboolean cluster = g_str_equal(call->words[0], "cluster");
    const gboolean writes = !classify && !cluster && !g_str_equal(call->words[0], "info");
    return refuse_unless(classify, call->folds, "--folds", call, error) &&
           refuse_unless(classify, call->predictions, "--predictions", call, error) &&
           refuse_unless(cluster, call->assignments, "--assignments", call, error) &&
           refuse_unless(classify || cluster, call->test, "--test", call, error) &&
           refuse_unless(classify || cluster, call->split, "--split", call, error) &&
           refuse_unless(call->words[2] != NULL, call->report, "--report", call, error) &&
           refuse_unless(call->test != NULL, call->test_import, "--test-import", call, error) &&
           refuse_unless(writes, call->output, "-o", call, error) && adit_check_plots(call, error);
}

static AditPipeline *load_data(const AditCall *call, const AditJob *job, GError **error)
{
    g_auto(AditRequest) request = {0};
    return check_options(call, error) &&
                   adit_load_request(call, call->words[1], &request, job, error)
               ? g_steal_pointer(&request.pipeline)
               : NULL;
}

gboolean adit_command_info(const AditCall *call, const AditJob *job, GError **error)
{
    g_autoptr(AditPipeline) data = load_data(call, job, error);
    if (!data)
        return FALSE;
    adit_job_enter_phase(job, "statistics");
    g_autoptr(AditReport) report = adit_summarise(data->table, job, error);
    if (!report || !adit_draw_plots(call, &(AditScene){data->table}, job, error))
        return FALSE;
    adit_call_print(call, report, job);
    return TRUE;
}

gboolean adit_command_convert(const AditCall *call, const AditJob *job, GError **error)
{
    if (!call->output)
        return adit_fail(error, ADIT_ERROR_USAGE, _("%s needs -o and the file to write"),
                         call->words[0]);
    g_autoptr(AditPipeline) data = load_data(call, job, error);
    if (!data || !write_table(data->table, call->output, job, error) ||
        !adit_draw_plots(call, &(AditScene){data->table}, job, error))
        return FALSE;
    g_autoptr(AditReport) report = adit_report_new();
    adit_add_shape(report, data->table);
    adit_call_print(call, report, job);
    return TRUE;
}

static gboolean write_assignments(const AditCall *call, const AditRun *run, const AditJob *job,
                                  GError **error)
{
    g_autoptr(AditTable) rows = run->request.test
                                    ? adit_run_prepare(run, run->request.test, job, error)
                                    : adit_table_ref(run->data);
    g_autoptr(AditTable) assigned =
        rows ? adit_assignments(run->model, rows, TRUE, job, error) : NULL;
    g_autoptr(AditTable) labelled =
        assigned ? adit_table_after_labels(rows, assigned, error) : NULL;
    return write_table(labelled, call->assignments, job, error);
}

static gboolean write_results(const AditCall *call, const AditRun *run, const AditJob *job,
                              GError **error)
{
    const AditTable *output = adit_report_table(run->report, "output");
    if (output)
        adit_add_shape(run->report, output);
    return (!call->output || write_table(output ? output : adit_report_table(run->report, "rules"),
                                         call->output, job, error)) &&
           (!call->predictions || write_table(adit_report_table(run->report, "predictions"),
                                              call->predictions, job, error)) &&
           (!call->assignments || write_assignments(call, run, job, error));
}

gboolean adit_command_run(const AditCall *call, AditKind kind, const AditJob *job, GError **error)
{
    const AditJob loading = adit_job_part(job, 0, 0.2);
    const AditJob running = adit_job_part(job, 0.2, 1);
    const char *path = call->words[2];
    g_auto(AditRequest) request = {0};
    if (!check_options(call, error) ||
        !(request.settings = adit_catalog_parse_kind(call->words[1], kind, error)) ||
        !(request.setup = adit_call_setup(call, kind, error)) ||
        !adit_load_request(call, path, &request, &loading, error))
        return FALSE;
    g_autoptr(AditRun) run = adit_run(&request, 0, &running, error);
    if (!run) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    const AditTable *output = adit_report_table(run->report, "output");
    const AditScene scene = {(AditTable *)(output ? output : run->data), run};
    if (!write_results(call, run, job, error) || !adit_draw_plots(call, &scene, job, error) ||
        !adit_write_report(call, &scene, job, error))
        return FALSE;
    adit_call_print(call, run->report, job);
    return TRUE;
}
