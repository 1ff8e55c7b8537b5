/* What replaces a workspace's contents, and whether they are saved. */
#include "workspace/workspace-private.h"

#include "engine/io/read.h"

typedef struct {
    AditTask task;
    AditOrigin origin;
    AditDocument *document;
} OpenTask;

AditOrigin adit_origin_copy(const AditOrigin *origin)
{
    g_autofree char *base = origin->name ? NULL : g_file_get_basename(origin->file);
    return (AditOrigin){origin->file ? g_object_ref(origin->file) : NULL,
                        origin->bytes ? g_bytes_ref(origin->bytes) : NULL,
                        base ? g_filename_display_name(base) : g_strdup(origin->name),
                        origin->options ? adit_settings_ref(origin->options) : NULL};
}

void adit_origin_clear(AditOrigin *origin)
{
    g_clear_object(&origin->file);
    g_clear_pointer(&origin->bytes, g_bytes_unref);
    g_clear_pointer(&origin->name, g_free);
    g_clear_pointer(&origin->options, adit_settings_unref);
}

AditTable *adit_origin_read(const AditOrigin *origin, const AditJob *job, GError **error)
{
    return origin->file ? adit_read_file(origin->file, origin->options, job, error)
                        : adit_read_bytes(origin->bytes, origin->name, origin->options, job, error);
}

guint adit_workspace_revision(AditWorkspace *self)
{
    return self->revision;
}

guint adit_workspace_first_revision(AditWorkspace *self)
{
    return self->first_revision;
}

gboolean adit_workspace_is_modified(AditWorkspace *self)
{
    return self->revision != self->saved_revision;
}

GFile *adit_workspace_file(AditWorkspace *self)
{
    return self->file;
}

void adit_workspace_mark_saved(AditWorkspace *self, guint revision, GFile *file)
{
    self->saved_revision = revision;
    if (file)
        g_set_object(&self->file, file);
    g_signal_emit_by_name(self, "modified");
}

void adit_workspace_mark_unsaved(AditWorkspace *self)
{
    g_clear_object(&self->file);
    adit_workspace_mark_saved(self, self->revision++, NULL);
}

AditDocument *adit_workspace_dup_document(AditWorkspace *self)
{
    AditDocument *document =
        adit_document_new(self->origin.name, adit_workspace_pipeline(self), self->selection);
    /* A filter's run is a projection on trial, which its tab adds if it still shows it. */
    for (int kind = ADIT_FILTER + 1; kind < ADIT_KINDS; kind++) {
        GListModel *history = G_LIST_MODEL(self->histories[kind]);
        for (guint i = 0; i < g_list_model_get_n_items(history); i++) {
            g_autoptr(AditEntry) entry = g_list_model_get_item(history, i);
            const AditKeptRun kept = {adit_run_ref(entry->run), entry->number, entry->seconds,
                                      entry->draft};
            g_array_append_val(document->runs, kept);
        }
    }
    return document;
}

/* Undo goes back through the filters, one at a time. */
static void start_states(AditWorkspace *self, const AditPipeline *pipeline)
{
    g_ptr_array_set_size(self->states, 0);
    g_ptr_array_set_size(self->states, pipeline->length + 1);
    for (const AditPipeline *stage = pipeline; stage; stage = stage->previous)
        self->states->pdata[stage->length] = adit_pipeline_ref(stage);
    self->present = pipeline->length;
}

static void restore_runs(AditWorkspace *self, const GArray *runs)
{
    for (guint i = runs->len; i-- > 0;) {
        const AditKeptRun *kept = &g_array_index(runs, AditKeptRun, i);
        const AditKind kind = adit_run_scheme(kept->run)->kind;
        g_autoptr(AditEntry) entry =
            adit_entry_new(kept->run, kept->number, kept->seconds, kept->draft);
        self->run_counts[kind] = MAX(self->run_counts[kind], kept->number);
        g_list_store_insert(self->histories[kind], 0, entry);
    }
}

static void replace_with(AditWorkspace *self, const AditDocument *document,
                         const AditOrigin *origin)
{
    const gboolean restoring = origin->file && adit_is_document_name(origin->name);
    const AditOrigin copy =
        adit_origin_copy(restoring ? &(AditOrigin){.name = document->name} : origin);
    GFile *file = restoring ? origin->file : NULL;
    g_set_object(&self->file, file);
    adit_activity_cancel(self->activity);
    adit_workspace_drop_edits(self);
    adit_workspace_select(self, NULL, ADIT_SELECT_REPLACE);
    adit_origin_clear(&self->origin);
    self->origin = copy;
    self->first_revision = ++self->revision;
    start_states(self, document->pipeline);
    for (int kind = 0; kind < ADIT_KINDS; kind++) {
        g_list_store_remove_all(self->histories[kind]);
        self->run_counts[kind] = 0;
    }
    g_signal_emit_by_name(self, "opened");
    g_signal_emit_by_name(self, "data-changed");
    restore_runs(self, document->runs);
    adit_workspace_select(self, document->selection, ADIT_SELECT_REPLACE);
    adit_workspace_mark_saved(self, self->revision, NULL);
    if (restoring)
        g_signal_emit_by_name(self, "restored", document->places);
}

void adit_workspace_adopt(AditWorkspace *self, const AditPipeline *pipeline,
                          const AditOrigin *origin)
{
    g_autoptr(AditDocument) document = adit_document_new(NULL, pipeline, NULL);
    replace_with(self, document, origin);
}

void adit_workspace_settle_offer(AditWorkspace *self, gboolean accepted)
{
    g_autoptr(AditDocument) document = g_steal_pointer(&self->offered);
    g_auto(AditOrigin) origin = self->offered_origin;
    self->offered_origin = (AditOrigin){0};
    if (document && accepted)
        replace_with(self, document, &origin);
}

/* Takes @document. */
static void offer(AditWorkspace *self, AditDocument *document, const AditOrigin *origin)
{
    adit_workspace_settle_offer(self, FALSE);
    self->offered = document;
    self->offered_origin = adit_origin_copy(origin);
    if (adit_workspace_is_modified(self))
        g_signal_emit_by_name(self, "replacing");
    else
        adit_workspace_settle_offer(self, TRUE);
}

void adit_workspace_offer(AditWorkspace *self, const AditPipeline *pipeline,
                          const AditOrigin *origin)
{
    offer(self, adit_document_new(NULL, pipeline, NULL), origin);
}

static gboolean read_origin(AditTask *task, const AditJob *job, GError **error)
{
    OpenTask *opening = (OpenTask *)task;
    const AditOrigin *origin = &opening->origin;
    if (origin->file && adit_is_document_name(origin->name)) {
        opening->document = adit_document_read(origin->file, NULL, origin->name, job, error);
        return opening->document != NULL;
    }
    g_autoptr(AditTable) table = adit_origin_read(origin, job, error);
    g_autoptr(AditPipeline) pipeline = table ? adit_pipeline_new(table) : NULL;
    opening->document = adit_document_new(NULL, pipeline, NULL);
    return table != NULL;
}

static void finish_opening(AditTask *task, const GError *error)
{
    AditWorkspace *self = ADIT_WORKSPACE(task->owner);
    OpenTask *opening = (OpenTask *)task;
    if (!error) {
        offer(self, g_steal_pointer(&opening->document), &opening->origin);
        adit_workspace_report_warnings(self, task->job);
    } else if (adit_is_document_name(opening->origin.name)) {
        adit_workspace_report(self, _("The workspace was not opened"), error);
    } else if (!adit_error_is_stop(error)) {
        g_signal_emit_by_name(self, "refused", &opening->origin, error->message);
    }
}

static void clear_opening(AditTask *task)
{
    adit_origin_clear(&((OpenTask *)task)->origin);
    g_clear_pointer(&((OpenTask *)task)->document, adit_document_free);
}

void adit_workspace_open(AditWorkspace *self, const AditOrigin *origin)
{
    static const AditTaskClass class = {sizeof(OpenTask), read_origin, finish_opening,
                                        clear_opening};
    OpenTask *opening = (OpenTask *)adit_task_new(&class, G_OBJECT(self));
    opening->origin = adit_origin_copy(origin);
    g_autofree char *title = g_strdup_printf(_("Opening %s"), opening->origin.name);
    adit_activity_start(self->activity, &opening->task, &self->opening, title);
}
