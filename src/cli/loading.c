#include "cli/loading.h"

#include "engine/generate/generator.h"
#include "engine/io/read.h"
#include "engine/run/command.h"
#include "engine/table/roles.h"
#include "workspace/examples.h"

#include <string.h>

static AditTable *read_table(const char *path, const char *format, const char *import,
                             const AditJob *job, GError **error)
{
    g_autoptr(AditSettings) options = adit_settings_new_for("import", adit_read_options);
    if ((format && !adit_settings_set(options, "format", format, error)) ||
        (import && !adit_settings_apply(options, import, error)))
        return NULL;
    g_auto(AditOrigin) example = g_str_has_prefix(path, ADIT_EXAMPLE_PREFIX)
                                     ? adit_example_origin(path + strlen(ADIT_EXAMPLE_PREFIX))
                                     : (AditOrigin){0};
    if (example.bytes)
        return adit_read_bytes(example.bytes, example.name, options, job, error);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    return adit_read_file(file, options, job, error);
}

static AditTable *generate_table(const char *text, const AditJob *job, GError **error)
{
    adit_job_enter_phase(job, "generate");
    g_autoptr(AditSettings) settings = adit_generator_parse(text, error);
    return settings ? adit_generate(settings, job, error) : NULL;
}

static const AditRun *find_run(const AditCall *call, const AditDocument *document)
{
    for (guint i = 0; i < document->runs->len; i++) {
        const AditKeptRun *kept = &g_array_index(document->runs, AditKeptRun, i);
        if ((gint)kept->number == call->run &&
            g_str_equal(adit_kind_id(adit_run_scheme(kept->run)->kind), call->words[0]))
            return kept->run;
    }
    return NULL;
}

/* Returns the rows as they were read, and puts the workspace's own filters before @filters. */
static AditTable *read_workspace(const AditCall *call, const char *path, GPtrArray *filters,
                                 AditRequest *request, const AditJob *job, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(AditDocument) document = adit_document_read(file, NULL, name, job, error);
    if (!document)
        return NULL;
    const AditRun *run = find_run(call, document);
    if (call->run && !run)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("%s has no run %d for the command %s"),
                              name, call->run, call->words[0]);
    if (run && run->request.test && !request->test &&
        adit_settings_is(request->setup, "test", "file"))
        request->test = adit_table_ref(run->request.test);
    const AditPipeline *stage = run ? run->request.pipeline : document->pipeline;
    for (; stage->previous; stage = stage->previous)
        g_ptr_array_insert(filters, 0, adit_settings_ref(stage->filter->settings));
    return adit_table_ref(stage->table);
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
    if (column < 0 && needs_class && !call->filters)
        return adit_fail_null(error, ADIT_ERROR_USAGE, _("Classifying needs a class"));
    return adit_table_with_class(used, column);
}

gboolean adit_load_request(const AditCall *call, const char *path, AditRequest *request,
                           const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) filters =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    if (!adit_call_add_filters(call, filters, error))
        return FALSE;
    if (call->test) {
        request->test = call->test_import
                            ? read_table(call->test, NULL, call->test_import, job, error)
                            : read_table(call->test, call->format, call->import, job, error);
        if (!request->test)
            return FALSE;
    }
    const gboolean is_workspace = adit_is_document_name(path);
    if (call->run && !is_workspace)
        return adit_fail(error, ADIT_ERROR_USAGE, _("--run goes only with a workspace file"));
    g_autoptr(AditTable) table = NULL;
    if (g_str_equal(call->words[0], "generate"))
        table = generate_table(path, job, error);
    else if (is_workspace)
        table = read_workspace(call, path, filters, request, job, error);
    else
        table = read_table(path, call->format, call->import, job, error);
    /* As in the window, a workspace's default class is chosen after its filters. */
    const gboolean needs_class = g_str_equal(call->words[0], "classify") && !is_workspace;
    g_autoptr(AditTable) source = table ? assign_roles(call, table, needs_class, error) : NULL;
    request->pipeline = source ? adit_pipeline_new(source) : NULL;
    const AditJob aside = adit_job_aside(job);
    for (guint i = 0; request->pipeline && i < filters->len; i++) {
        adit_job_enter_phase(job, "filter");
        g_autoptr(AditPipeline) shorter = request->pipeline;
        request->pipeline = adit_pipeline_append(shorter, filters->pdata[i], &aside, error);
    }
    return request->pipeline != NULL;
}
