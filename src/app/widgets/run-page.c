#include "app/widgets/run-page.h"

#include "app/widgets/common.h"
#include "app/widgets/notice.h"
#include "app/widgets/panes.h"
#include "app/widgets/scores.h"
#include "app/widgets/text-page.h"
#include "engine/catalog.h"

/* A run that took less is repeated whenever a setting changes. */
static const double QUICK_SECONDS = 1;

static const double DIMMED = 0.4;

struct _AditRunPage {
    GtkWidget parent;
    GtkWidget *panes;
    AditRunForm *form;
    AditHistoryList *history;
    AdwBin *notice;
    AdwStatusPage *empty;
    GtkWidget *result;
    AdwBin *scores;
    AdwBin *views_place;
    AditTimeline *timeline;
    AditViewStack *views;
    AditTextPage *text;
    GtkWidget *inspector;
    AditWorkspace *workspace;
    GListStore *entries;
    AditEntry *entry;
    GPtrArray *other_runs;
    char *failure;       /* of the last attempt, until something changes */
    GStrv suggestion;    /* that came with the failure, or NULL */
    gboolean run_wanted; /* once the remedy's filter is applied */
    AditTask *running;
};

typedef struct {
    AditTask task;
    AditRequest request;
    gboolean draft;
    AditRun *run;
} RunTask;

G_DEFINE_FINAL_TYPE(AditRunPage, adit_run_page, GTK_TYPE_WIDGET)

static guint shown_signal;

static gboolean has_same_rows(const AditRequest *a, const AditRequest *b)
{
    return adit_pipeline_without_annotations(a->pipeline) ==
               adit_pipeline_without_annotations(b->pipeline) &&
           a->test == b->test && adit_settings_equal(a->setup, b->setup);
}

static gboolean is_same_request(const AditRequest *a, const AditRequest *b)
{
    return has_same_rows(a, b) && a->settings->scheme == b->settings->scheme &&
           adit_settings_equal(a->settings, b->settings);
}

static AditNotice choose_notice(AditRunPage *self, const AditRequest *request)
{
    const AditRun *run = self->entry ? self->entry->run : NULL;
    const AditNotice obstacle = adit_notice_for_request(request);
    if (obstacle.text)
        return obstacle;
    if (self->failure && self->suggestion) {
        g_autofree char *scheme = adit_settings_to_text(request->settings);
        return (AditNotice){g_strdup(self->failure),
                            TRUE,
                            {{g_strdup(self->suggestion[0]), "page.run-scheme",
                              g_strjoin(" ", scheme, self->suggestion[1], NULL)}}};
    }
    if (self->failure)
        return (AditNotice){g_strdup(self->failure), TRUE};
    if (!run)
        return (AditNotice){0};
    if (!self->running && !is_same_request(request, &run->request))
        return (AditNotice){g_strdup(request->pipeline == run->request.pipeline
                                         ? _("This result is for other settings.")
                                         : _("The data has changed since this run.")),
                            FALSE,
                            {{g_strdup(_("Run Again")), "page.run"}}};
    return (AditNotice){run->report->warnings[0] ? g_strjoinv("\n", run->report->warnings) : NULL};
}

static void update_state(AditRunPage *self)
{
    const AditRequest request = adit_run_form_request(self->form);
    const AditScheme *scheme = request.settings->scheme;
    g_auto(AditNotice) notice = choose_notice(self, &request);
    adw_bin_set_child(self->notice, notice.text ? adit_notice_widget_new(&notice) : NULL);
    /* The moment before a quick run ends would only flicker. */
    const gboolean current =
        self->entry && (is_same_request(&request, &self->entry->run->request) ||
                        (self->running && ((RunTask *)self->running)->draft));
    gtk_widget_set_opacity(self->result, current ? 1 : DIMMED);
    gtk_widget_set_visible(self->result, self->entry != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->empty), !self->entry);
    if (self->inspector) {
        gtk_widget_set_opacity(self->inspector, current ? 1 : DIMMED);
        g_object_set(self->panes, "inspector", self->entry ? self->inspector : NULL, NULL);
    }
    adw_status_page_set_title(self->empty, _(scheme->title));
    adw_status_page_set_description(self->empty, self->running   ? _("Running…")
                                                 : notice.blocks ? NULL
                                                                 : _("Press Run, or Ctrl+Enter."));
}

static void update_scene(AditRunPage *self)
{
    const AditRun *run = adit_timeline_run(self->timeline);
    AditRun *result = self->entry ? self->entry->run : NULL;
    adit_view_stack_set_step(self->views,
                             &(AditScene){run ? run->data : NULL, (AditRun *)run, self->other_runs},
                             &(AditScene){result ? result->data : NULL, result, self->other_runs});
    adit_text_page_set_run(self->text, run);
    gtk_widget_set_opacity(GTK_WIDGET(self->scores), run == result ? 1 : DIMMED);
    g_signal_emit(self, shown_signal, 0);
}

static void show_entry(AditRunPage *self, const AditEntry *entry)
{
    const gboolean is_new = g_set_object(&self->entry, (AditEntry *)entry);
    g_clear_pointer(&self->other_runs, g_ptr_array_unref);
    self->other_runs = g_ptr_array_new_with_free_func((GDestroyNotify)adit_run_unref);
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->entries)); i++) {
        g_autoptr(AditEntry) other = g_list_model_get_item(G_LIST_MODEL(self->entries), i);
        if (other != entry)
            g_ptr_array_add(self->other_runs, adit_run_ref(other->run));
    }
    if (is_new) {
        adw_bin_set_child(self->scores, entry ? adit_scores_new(entry->run->report) : NULL);
        adit_timeline_set_run(self->timeline, entry ? entry->run : NULL);
    }
    adit_history_list_mark(self->history, entry);
    update_state(self);
    update_scene(self);
}

void adit_run_page_show(AditRunPage *self, const AditEntry *entry)
{
    adit_task_cancel(&self->running);
    g_clear_pointer(&self->failure, g_free);
    if (entry)
        adit_run_form_fill(self->form, &entry->run->request);
    show_entry(self, entry);
}

static void on_entries_changed(AditRunPage *self, guint position, guint removed, guint added)
{
    GListModel *entries = G_LIST_MODEL(self->entries);
    const guint count = g_list_model_get_n_items(entries);
    if (!added && self->entry && g_list_store_find(self->entries, self->entry, NULL)) {
        show_entry(self, self->entry);
        return;
    }
    g_autoptr(AditEntry) entry =
        count ? g_list_model_get_item(entries, MIN(position, count - 1)) : NULL;
    /* A run that ends leaves the form alone, since the user may have gone on changing it. */
    if (added)
        show_entry(self, entry);
    else
        adit_run_page_show(self, entry);
}

static gboolean run_request(AditTask *task, const AditJob *job, GError **error)
{
    RunTask *running = (RunTask *)task;
    running->run = adit_run(&running->request, ADIT_STEP_BUDGET, job, error);
    return running->run != NULL;
}

static void finish_running(AditTask *task, const GError *error)
{
    AditRunPage *self = ADIT_RUN_PAGE(task->owner);
    const RunTask *running = (const RunTask *)task;
    if (!error)
        adit_workspace_record(self->workspace, running->run, task->seconds, running->draft);
    else if (!adit_error_is_stop(error))
        self->failure = g_strdup(error->message);
    g_strfreev(self->suggestion);
    self->suggestion = adit_job_dup_suggestion(task->job);
    update_state(self);
}

static void clear_running(AditTask *task)
{
    adit_request_clear(&((RunTask *)task)->request);
    g_clear_pointer(&((RunTask *)task)->run, adit_run_unref);
}

static void start(AditRunPage *self, gboolean draft)
{
    static const AditTaskClass class = {sizeof(RunTask), run_request, finish_running,
                                        clear_running};
    AditRequest request = adit_run_form_request(self->form);
    g_auto(AditNotice) obstacle = adit_notice_for_request(&request);
    g_clear_pointer(&self->failure, g_free);
    adit_task_cancel(&self->running);
    if (!obstacle.blocks) {
        if (draft && self->entry && has_same_rows(&request, &self->entry->run->request) &&
            request.pipeline == self->entry->run->request.pipeline)
            request.earlier = self->entry->run->model;
        RunTask *running = (RunTask *)adit_task_new(&class, G_OBJECT(self));
        running->request = adit_request_copy(&request);
        running->draft = draft;
        running->task.job->may_keep_partial = TRUE;
        adit_activity_start(adit_workspace_activity(self->workspace), &running->task,
                            &self->running, _(request.settings->scheme->title));
    }
    update_state(self);
}

void adit_run_page_run(AditRunPage *self)
{
    adit_run_form_commit(self->form);
    start(self, FALSE);
}

void adit_run_page_run_draft(AditRunPage *self)
{
    start(self, TRUE);
}

static void on_scheme_changed(AditRunPage *self)
{
    g_clear_pointer(&self->failure, g_free);
    update_state(self);
}

void adit_run_page_fill(AditRunPage *self, const AditRequest *request)
{
    adit_run_form_fill(self->form, request);
    on_scheme_changed(self);
}

static void on_request_changed(AditRunPage *self)
{
    const AditRequest request = adit_run_form_request(self->form);
    const AditRun *run = self->entry ? self->entry->run : NULL;
    if (run && is_same_request(&request, &run->request)) {
        if (self->running && ((RunTask *)self->running)->draft)
            adit_task_cancel(&self->running);
    } else if (run && adit_run_scheme(run) == request.settings->scheme &&
               self->entry->seconds < QUICK_SECONDS) {
        start(self, TRUE);
        return;
    }
    on_scheme_changed(self);
}

static void on_data_changed(AditRunPage *self)
{
    const gboolean wanted = self->run_wanted;
    self->run_wanted = FALSE;
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        on_scheme_changed(self);
    else if (wanted)
        start(self, FALSE);
    else
        on_request_changed(self);
}

void adit_run_page_change(AditRunPage *self, const char *options)
{
    g_autoptr(GError) error = NULL;
    AditRequest request =
        self->entry ? self->entry->run->request : adit_run_form_request(self->form);
    g_autoptr(AditSettings) settings = adit_settings_copy(request.settings);
    if (!adit_settings_apply(settings, options, &error)) {
        adit_notify(GTK_WIDGET(self), error->message);
        return;
    }
    request.settings = settings;
    adit_run_form_fill(self->form, &request);
    start(self, TRUE);
}

gboolean adit_run_page_run_scheme(AditRunPage *self, const char *scheme, const char *setup,
                                  GError **error)
{
    const AditSettings *present = adit_run_form_request(self->form).setup;
    g_autoptr(AditSettings) settings = adit_catalog_parse_kind(
        scheme, adit_run_form_request(self->form).settings->scheme->kind, error);
    g_autoptr(AditSettings) evaluation =
        setup ? adit_settings_new_for(present->id, present->options) : NULL;
    if (!settings || (setup && !adit_settings_apply(evaluation, setup, error)))
        return FALSE;
    adit_run_form_fill(self->form, &(AditRequest){.settings = settings, .setup = evaluation});
    start(self, FALSE);
    return TRUE;
}

static void on_answered(AditRunPage *self, const AditHit *hit)
{
    if (hit->scheme_change)
        adit_run_page_change(self, hit->scheme_change);
}

static void on_wants_result(AditRunPage *self)
{
    adit_timeline_go_to(self->timeline, G_MAXSIZE);
}

static void on_run(GtkWidget *widget, const char *action, GVariant *parameter)
{
    adit_run_page_run(ADIT_RUN_PAGE(widget));
}

static void on_add_filter(GtkWidget *widget, const char *action, GVariant *parameter)
{
    ADIT_RUN_PAGE(widget)->run_wanted = TRUE;
    adit_workspace_apply(ADIT_RUN_PAGE(widget)->workspace, g_variant_get_string(parameter, NULL),
                         NULL);
}

static void on_run_scheme(GtkWidget *widget, const char *action, GVariant *parameter)
{
    g_autoptr(GError) error = NULL;
    if (!adit_run_page_run_scheme(ADIT_RUN_PAGE(widget), g_variant_get_string(parameter, NULL),
                                  NULL, &error))
        adit_notify(widget, error->message);
}

static void on_choose_test_file(GtkWidget *widget, const char *action, GVariant *parameter)
{
    adit_run_form_choose_test_file(ADIT_RUN_PAGE(widget)->form);
}

AditRunForm *adit_run_page_form(AditRunPage *self)
{
    return self->form;
}

AditHistoryList *adit_run_page_history(AditRunPage *self)
{
    return self->history;
}

AditTimeline *adit_run_page_timeline(AditRunPage *self)
{
    return self->timeline;
}

AditViewStack *adit_run_page_views(AditRunPage *self)
{
    return self->views;
}

const AditEntry *adit_run_page_entry(AditRunPage *self)
{
    return self->entry;
}

void adit_run_page_set_inspector(AditRunPage *self, GtkWidget *inspector)
{
    self->inspector = g_object_ref_sink(inspector);
    update_state(self);
}

static void adit_run_page_dispose(GObject *object)
{
    AditRunPage *self = ADIT_RUN_PAGE(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->inspector);
    g_clear_object(&self->entry);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->other_runs, g_ptr_array_unref);
    g_clear_pointer(&self->failure, g_free);
    g_clear_pointer(&self->suggestion, g_strfreev);
    G_OBJECT_CLASS(adit_run_page_parent_class)->dispose(object);
}

static void adit_run_page_class_init(AditRunPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_run_page_dispose;
    g_type_ensure(ADIT_TYPE_HISTORY_LIST);
    g_type_ensure(ADIT_TYPE_PANES);
    g_type_ensure(ADIT_TYPE_RUN_FORM);
    g_type_ensure(ADIT_TYPE_TIMELINE);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("widgets/run-page.ui"));
    adit_bind_child(class, AditRunPage, panes);
    adit_bind_child(class, AditRunPage, form);
    adit_bind_child(class, AditRunPage, history);
    adit_bind_child(class, AditRunPage, notice);
    adit_bind_child(class, AditRunPage, empty);
    adit_bind_child(class, AditRunPage, result);
    adit_bind_child(class, AditRunPage, scores);
    adit_bind_child(class, AditRunPage, views_place);
    adit_bind_child(class, AditRunPage, timeline);
    gtk_widget_class_install_action(widget_class, "page.run", NULL, on_run);
    gtk_widget_class_install_action(widget_class, "page.add-filter", "s", on_add_filter);
    gtk_widget_class_install_action(widget_class, "page.run-scheme", "s", on_run_scheme);
    gtk_widget_class_install_action(widget_class, "page.choose-test-file", NULL,
                                    on_choose_test_file);
    shown_signal = adit_new_signal(class, "shown", 0);
}

static void adit_run_page_init(AditRunPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *adit_run_page_new(AditWorkspace *workspace, const char *first, AditPlaces place)
{
    static const char *const icons[] = {[ADIT_CLASSIFY] = "adit-classify-symbolic",
                                        [ADIT_ASSOCIATE] = "adit-associate-symbolic",
                                        [ADIT_CLUSTER] = "adit-cluster-symbolic"};
    AditRunPage *self = g_object_new(ADIT_TYPE_RUN_PAGE, NULL);
    const AditScheme *scheme = adit_catalog_find(first);
    self->workspace = g_object_ref(workspace);
    self->entries = adit_workspace_history(workspace, scheme->kind);
    self->views = ADIT_VIEW_STACK(adit_view_stack_new(place));
    self->text = g_object_new(ADIT_TYPE_TEXT_PAGE, NULL);
    adw_status_page_set_icon_name(self->empty, icons[scheme->kind]);
    adw_bin_set_child(self->views_place, GTK_WIDGET(self->views));
    adit_view_stack_add_page(self->views, "text", _("Text"), GTK_WIDGET(self->text), NULL, NULL);
    adit_timeline_follow(self->timeline, self->views);
    adit_run_form_set_up(self->form, workspace, scheme);
    adit_history_list_bind(self->history, self->entries);
    adit_connect(self->form, "changed", on_request_changed, self);
    adit_connect(self->form, "scheme-changed", on_scheme_changed, self);
    adit_connect(self->history, "chosen", adit_run_page_show, self);
    adit_connect(self->views, "answered", on_answered, self);
    adit_connect(self->views, "wants-result", on_wants_result, self);
    adit_connect(self->timeline, "moved", update_scene, self);
    adit_connect(self->entries, "items-changed", on_entries_changed, self);
    adit_connect(workspace, "data-changed", on_data_changed, self);
    update_state(self);
    return GTK_WIDGET(self);
}
