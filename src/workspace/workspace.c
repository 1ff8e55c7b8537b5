#include "workspace/workspace-private.h"

#include "engine/catalog.h"

enum {
    AT_END = -1,
};

enum {
    DATA_CHANGED,
    SELECTION_CHANGED,
    FAILED,
    WARNED,
    SIGNAL_COUNT,
};

typedef struct {
    gint index;           /* of the filter to replace, or AT_END */
    AditSettings *filter; /* NULL removes it */
} Edit;

typedef struct {
    AditTask task;
    Edit *edit;
    AditPipeline *before;
    AditPipeline *after;
} EditTask;

G_DEFINE_FINAL_TYPE(AditWorkspace, adit_workspace, G_TYPE_OBJECT)

static guint signals[SIGNAL_COUNT];

AditActivity *adit_workspace_activity(AditWorkspace *self)
{
    return self->activity;
}

const AditOrigin *adit_workspace_origin(AditWorkspace *self)
{
    return self->states->len ? &self->origin : NULL;
}

const AditPipeline *adit_workspace_pipeline(AditWorkspace *self)
{
    return self->states->len ? self->states->pdata[self->present] : NULL;
}

const AditTable *adit_workspace_table(AditWorkspace *self)
{
    return self->states->len ? adit_workspace_pipeline(self)->table : NULL;
}

void adit_workspace_report(AditWorkspace *self, const char *heading, const GError *error)
{
    if (!adit_error_is_stop(error))
        g_signal_emit(self, signals[FAILED], 0, heading, error->message);
}

void adit_workspace_report_warnings(AditWorkspace *self, const AditJob *job)
{
    g_auto(GStrv) warnings = adit_job_dup_warnings(job);
    if (warnings[0])
        g_signal_emit(self, signals[WARNED], 0, warnings);
}

const AditSelection *adit_workspace_selection(AditWorkspace *self)
{
    return self->selection;
}

void adit_workspace_select(AditWorkspace *self, const AditSelection *rows, AditSelectMode mode)
{
    g_autoptr(AditSelection) former = self->selection;
    self->selection = adit_selection_combine(former, rows, mode);
    if (adit_selection_count(self->selection) == 0)
        g_clear_pointer(&self->selection, adit_selection_unref);
    if (self->selection != former)
        g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void free_edit(Edit *edit)
{
    g_clear_pointer(&edit->filter, adit_settings_unref);
    g_free(edit);
}

void adit_workspace_drop_edits(AditWorkspace *self)
{
    g_queue_clear_full(&self->edits, (GDestroyNotify)free_edit);
    adit_task_cancel(&self->editing);
}

/* The stage at which the rows got their ids. */
static const AditPipeline *origin_of_ids(const AditPipeline *stage)
{
    while (stage->previous && !(stage->filter->settings->scheme->traits & ADIT_MAKES_ROWS))
        stage = stage->previous;
    return stage;
}

static void note_change(AditWorkspace *self)
{
    self->revision++;
    g_signal_emit_by_name(self, "modified");
}

static void go_to_state(AditWorkspace *self, guint state, const AditPipeline *former)
{
    self->present = state;
    if (origin_of_ids(former) != origin_of_ids(adit_workspace_pipeline(self)))
        adit_workspace_select(self, NULL, ADIT_SELECT_REPLACE);
    note_change(self);
    g_signal_emit(self, signals[DATA_CHANGED], 0);
}

static void push_state(AditWorkspace *self, const AditPipeline *pipeline)
{
    AditPipeline *next = adit_pipeline_ref(pipeline);
    g_ptr_array_set_size(self->states, self->present + 1);
    g_ptr_array_add(self->states, next);
    go_to_state(self, self->present + 1, adit_workspace_pipeline(self));
}

void adit_workspace_push(AditWorkspace *self, const AditPipeline *pipeline)
{
    adit_workspace_drop_edits(self);
    push_state(self, pipeline);
}

static gboolean carry_out_edit(AditTask *task, const AditJob *job, GError **error)
{
    EditTask *editing = (EditTask *)task;
    const Edit *edit = editing->edit;
    editing->after =
        edit->index == AT_END
            ? adit_pipeline_append(editing->before, edit->filter, job, error)
            : adit_pipeline_replace(editing->before, edit->index, edit->filter, job, error);
    return editing->after != NULL;
}

static void start_next_edit(AditWorkspace *self);

static void finish_editing(AditTask *task, const GError *error)
{
    AditWorkspace *self = ADIT_WORKSPACE(task->owner);
    if (error) {
        /* The edits that wait were made in the belief that this one would succeed. */
        adit_workspace_drop_edits(self);
        adit_workspace_report(self, _("The data was not changed"), error);
        return;
    }
    push_state(self, ((EditTask *)task)->after);
    adit_workspace_report_warnings(self, task->job);
    start_next_edit(self);
}

static void clear_editing(AditTask *task)
{
    EditTask *editing = (EditTask *)task;
    free_edit(editing->edit);
    adit_pipeline_unref(editing->before);
    g_clear_pointer(&editing->after, adit_pipeline_unref);
}

static void start_next_edit(AditWorkspace *self)
{
    static const AditTaskClass class = {sizeof(EditTask), carry_out_edit, finish_editing,
                                        clear_editing};
    if (self->editing || g_queue_is_empty(&self->edits))
        return;
    EditTask *editing = (EditTask *)adit_task_new(&class, G_OBJECT(self));
    editing->edit = g_queue_pop_head(&self->edits);
    editing->before = adit_pipeline_ref(adit_workspace_pipeline(self));
    const AditSettings *filter = editing->edit->filter;
    adit_activity_start(self->activity, &editing->task, &self->editing,
                        filter ? _(filter->scheme->title) : _("Removing a filter"));
}

static void queue_edit(AditWorkspace *self, gint index, const AditSettings *filter)
{
    const Edit edit = {index, filter ? adit_settings_ref(filter) : NULL};
    g_queue_push_tail(&self->edits, g_memdup2(&edit, sizeof edit));
    start_next_edit(self);
}

void adit_workspace_add_filter(AditWorkspace *self, const AditSettings *filter)
{
    queue_edit(self, AT_END, filter);
}

void adit_workspace_apply(AditWorkspace *self, const char *scheme, ...)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) filter = adit_catalog_parse_kind(scheme, ADIT_FILTER, &error);
    va_list pairs;
    va_start(pairs, scheme);
    for (const char *id; !error && (id = va_arg(pairs, const char *));)
        adit_settings_set(filter, id, va_arg(pairs, const char *), &error);
    va_end(pairs);
    if (error)
        adit_workspace_report(self, _("The data was not changed"), error);
    else
        queue_edit(self, AT_END, filter);
}

void adit_workspace_replace_filter(AditWorkspace *self, guint index, const AditSettings *filter)
{
    /* The index refers to the list as it is shown, which a pending removal would shift. */
    if (self->editing && ((EditTask *)self->editing)->edit->index != AT_END)
        adit_workspace_drop_edits(self);
    for (const GList *link = self->edits.head; link; link = link->next)
        if (((const Edit *)link->data)->index != AT_END)
            return;
    queue_edit(self, index, filter);
}

gboolean adit_workspace_can_undo(AditWorkspace *self)
{
    return self->present > 0;
}

gboolean adit_workspace_can_redo(AditWorkspace *self)
{
    return self->present + 1 < self->states->len;
}

void adit_workspace_undo(AditWorkspace *self)
{
    /* An edit still under way is the latest thing done. */
    if (self->editing)
        adit_workspace_drop_edits(self);
    else if (adit_workspace_can_undo(self))
        go_to_state(self, self->present - 1, adit_workspace_pipeline(self));
}

void adit_workspace_redo(AditWorkspace *self)
{
    if (!self->editing && adit_workspace_can_redo(self))
        go_to_state(self, self->present + 1, adit_workspace_pipeline(self));
}

GListStore *adit_workspace_history(AditWorkspace *self, AditKind kind)
{
    return self->histories[kind];
}

AditEntry *adit_workspace_record(AditWorkspace *self, const AditRun *run, double seconds,
                                 gboolean draft)
{
    const AditKind kind = adit_run_scheme(run)->kind;
    g_autoptr(AditEntry) top = g_list_model_get_item(G_LIST_MODEL(self->histories[kind]), 0);
    const gboolean replaces =
        top && top->draft && adit_run_scheme(top->run) == adit_run_scheme(run);
    g_autoptr(AditEntry) entry =
        adit_entry_new(run, replaces ? top->number : ++self->run_counts[kind], seconds, draft);
    g_list_store_splice(self->histories[kind], 0, replaces ? 1 : 0, (gpointer[]){entry}, 1);
    return entry;
}

void adit_workspace_revise(AditWorkspace *self, const AditEntry *entry, const AditRun *run)
{
    GListStore *history = self->histories[adit_run_scheme(run)->kind];
    g_autoptr(AditEntry) revised = adit_entry_new(run, entry->number, entry->seconds, FALSE);
    guint position;
    if (g_list_store_find(history, (AditEntry *)entry, &position))
        g_list_store_splice(history, position, 1, (gpointer[]){revised}, 1);
}

static void adit_workspace_finalize(GObject *object)
{
    AditWorkspace *self = ADIT_WORKSPACE(object);
    adit_workspace_drop_edits(self);
    adit_workspace_settle_offer(self, FALSE);
    g_clear_object(&self->file);
    g_object_unref(self->activity);
    adit_origin_clear(&self->origin);
    g_ptr_array_unref(self->states);
    g_clear_pointer(&self->selection, adit_selection_unref);
    for (int kind = 0; kind < ADIT_KINDS; kind++)
        g_object_unref(self->histories[kind]);
    G_OBJECT_CLASS(adit_workspace_parent_class)->finalize(object);
}

static void adit_workspace_class_init(AditWorkspaceClass *class)
{
    G_OBJECT_CLASS(class)->finalize = adit_workspace_finalize;
    adit_new_signal(class, "opened", 0);
    signals[DATA_CHANGED] = adit_new_signal(class, "data-changed", 0);
    signals[SELECTION_CHANGED] = adit_new_signal(class, "selection-changed", 0);
    signals[FAILED] = adit_new_signal(class, "failed", 2, G_TYPE_STRING, G_TYPE_STRING);
    adit_new_signal(class, "refused", 2, G_TYPE_POINTER, G_TYPE_STRING);
    adit_new_signal(class, "modified", 0);
    adit_new_signal(class, "replacing", 0);
    adit_new_signal(class, "restored", 1, G_TYPE_POINTER);
    signals[WARNED] = adit_new_signal(class, "warned", 1, G_TYPE_STRV);
}

static void adit_workspace_init(AditWorkspace *self)
{
    self->activity = adit_activity_new();
    self->states = g_ptr_array_new_with_free_func((GDestroyNotify)adit_pipeline_unref);
    for (int kind = 0; kind < ADIT_KINDS; kind++) {
        self->histories[kind] = g_list_store_new(ADIT_TYPE_ENTRY);
        adit_connect(self->histories[kind], "items-changed", note_change, self);
    }
}

AditWorkspace *adit_workspace_new(void)
{
    return g_object_new(ADIT_TYPE_WORKSPACE, NULL);
}
