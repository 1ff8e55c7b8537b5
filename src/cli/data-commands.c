/* The commands that read a file. */
#include "cli/call.h"

#include "cli/plots.h"
#include "engine/catalog.h"
#include "engine/evaluate/clusters/evaluation.h"
#include "engine/generate/generator.h"
#include "engine/io/read.h"
#include "engine/io/write.h"
#include "engine/run/summary.h"
#include "engine/table/builder.h"
#include "engine/table/roles.h"

static AditTable *read_table(const AditCall *call, const char *path, const AditJob *job,
                             GError **error)
{
    g_autoptr(AditSettings) options = adit_settings_new_for("import", adit_read_options);
    if ((call->format && !adit_settings_set(options, "format", call->format, error)) ||
        (call->import && !adit_settings_apply(options, call->import, error)))
        return NULL;
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return adit_read_file(file, options, job, error);
}

static AditTable *generate_table(const char *text, const AditJob *job, GError **error)
{
    adit_job_enter_phase(job, "generate");
    g_autoptr(AditSettings) settings = adit_generator_parse(text, error);
    return settings ? adit_generate(settings, job, error) : NULL;
}

static gboolean write_table(const AditTable *table, const char *path, const AditJob *job,
                            GError **error)
{
    adit_job_enter_phase(job, "write");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return table && adit_write_file(table, file, job, error);
}

static AditTable *assign_roles(const AditCall *call, const AditTable *table, gboolean needs_class,
                               GError **error)
{
    g_autoptr(GArray) ignored = adit_list_columns(call->ignore ? call->ignore : "", table, error);
    if (!ignored)
        return NULL;
    g_autoptr(AditTable) used =
        adit_table_with_role(table, (const guint *)ignored->data, ignored->len, ADIT_ROLE_IGNORED);
    if (!call->class_name)
        return needs_class ? adit_table_with_default_class(used, TRUE) : g_steal_pointer(&used);
    gint column = adit_table_find(used, call->class_name);
    if (column < 0 && !g_str_equal(call->class_name, "none")) {
        g_autoptr(GArray) named = adit_list_columns(call->class_name, used, error);
        if (!named || named->len != 1)
            return adit_fail_null(error, ADIT_ERROR_USAGE, _("--class takes one attribute"));
        column = g_array_index(named, guint, 0);
    }
    if (column < 0 && needs_class)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Classifying needs a class"));
    return adit_table_with_class(used, column);
}

static AditPipeline *load(const AditCall *call, const char *path, gboolean needs_class,
                          const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) filters =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    for (char **text = call->filters; text && *text; text++) {
        AditSettings *filter = adit_catalog_parse_kind(*text, ADIT_FILTER, error);
        if (!filter)
            return NULL;
        g_ptr_array_add(filters, filter);
    }
    g_autoptr(AditTable) table = g_str_equal(call->words[0], "generate")
                                     ? generate_table(path, job, error)
                                     : read_table(call, path, job, error);
    g_autoptr(AditTable) source = table ? assign_roles(call, table, needs_class, error) : NULL;
    AditPipeline *pipeline = source ? adit_pipeline_new(source) : NULL;
    const AditJob aside = adit_job_aside(job);
    for (guint i = 0; pipeline && i < filters->len; i++) {
        adit_job_enter_phase(job, "filter");
        g_autoptr(AditPipeline) shorter = pipeline;
        pipeline = adit_pipeline_append(shorter, filters->pdata[i], &aside, error);
    }
    return pipeline;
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
           refuse_unless(writes, call->output, "-o", call, error) && adit_check_plots(call, error);
}

gboolean adit_command_info(const AditCall *call, const AditJob *job, GError **error)
{
    g_autoptr(AditPipeline) data =
        check_options(call, error) ? load(call, call->words[1], FALSE, job, error) : NULL;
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
    g_autoptr(AditPipeline) data =
        check_options(call, error) ? load(call, call->words[1], FALSE, job, error) : NULL;
    if (!data || !write_table(data->table, call->output, job, error) ||
        !adit_draw_plots(call, &(AditScene){data->table}, job, error))
        return FALSE;
    g_autoptr(AditReport) report = adit_report_new();
    adit_add_shape(report, data->table);
    adit_call_print(call, report, job);
    return TRUE;
}

static AditSettings *parse_setup(const AditCall *call, AditKind kind, GError **error)
{
    g_autoptr(AditSettings) setup =
        adit_settings_new_for(adit_kind_id(kind), adit_setup_options(kind));
    const char *mode = call->test       ? "file"
                       : call->split    ? "split"
                       : call->training ? "training"
                                        : NULL;
    if ((mode && !adit_settings_set(setup, "test", mode, error)) ||
        (call->folds && !adit_settings_set(setup, "folds", call->folds, error)) ||
        (call->split && !adit_settings_set(setup, "percent", call->split, error)) ||
        (call->setup && !adit_settings_apply(setup, call->setup, error)))
        return NULL;
    return g_steal_pointer(&setup);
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
        !(request.setup = parse_setup(call, kind, error)) ||
        (call->test && !(request.test = read_table(call, call->test, &loading, error))) ||
        !(request.pipeline = load(call, path, kind == ADIT_CLASSIFY, &loading, error)))
        return FALSE;
    g_autoptr(AditRun) run = adit_run(&request, 0, &running, error);
    if (!run) {
        g_prefix_error(error, "%s: ", path);
        return FALSE;
    }
    const AditTable *output = adit_report_table(run->report, "output");
    const AditScene scene = {(AditTable *)(output ? output : run->data), run};
    if (!write_results(call, run, job, error) || !adit_draw_plots(call, &scene, job, error))
        return FALSE;
    adit_call_print(call, run->report, job);
    return TRUE;
}
