#include "app/visualize/projection-chooser.h"

#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "engine/catalog.h"

/* The items of the drop-down, after "None". */
static const char *const SCHEMES[] = {"pca", "ica", "nmf"};

struct _AditProjectionChooser {
    GtkBox parent;
    GtkDropDown *kinds;
    GtkWidget *details;
    AdwBin *form_place;
    GtkLabel *message;
    GtkWidget *apply;
    AditForm *form;
    AditWorkspace *workspace;
    AditRun *run;
    AditTask *fitting;
    gboolean stale; /* the data changed while the tab was hidden */
};

typedef struct {
    AditTask task;
    AditRequest request;
    AditRun *run;
} Fitting;

G_DEFINE_FINAL_TYPE(AditProjectionChooser, adit_projection_chooser, GTK_TYPE_BOX)

static guint changed_signal;

/* Takes @run. */
static void show_result(AditProjectionChooser *self, AditRun *run, const char *message)
{
    g_autoptr(AditRun) former = self->run;
    self->run = run;
    gtk_label_set_text(self->message, message);
    gtk_widget_set_visible(GTK_WIDGET(self->message), *message != '\0');
    gtk_widget_set_visible(self->apply, run != NULL);
    if (run != former)
        g_signal_emit(self, changed_signal, 0);
}

static gboolean fit(AditTask *task, const AditJob *job, GError **error)
{
    Fitting *fitting = (Fitting *)task;
    fitting->run = adit_run(&fitting->request, 0, job, error);
    return fitting->run != NULL;
}

static void finish_fitting(AditTask *task, const GError *error)
{
    AditRun *run = g_steal_pointer(&((Fitting *)task)->run);
    g_autofree char *message =
        error ? g_strdup(error->message) : g_strjoinv("\n", run->report->warnings);
    show_result(ADIT_PROJECTION_CHOOSER(task->owner), run, message);
}

static void clear_fitting(AditTask *task)
{
    adit_request_clear(&((Fitting *)task)->request);
    g_clear_pointer(&((Fitting *)task)->run, adit_run_unref);
}

static void refit(AditProjectionChooser *self)
{
    static const AditTaskClass class = {sizeof(Fitting), fit, finish_fitting, clear_fitting};
    const gboolean wanted = gtk_drop_down_get_selected(self->kinds) > 0;
    self->stale = wanted && !gtk_widget_get_mapped(GTK_WIDGET(self));
    adit_task_cancel(&self->fitting);
    if (!wanted || self->stale) {
        show_result(self, NULL, "");
        return;
    }
    adit_form_set(self->form, adit_form_settings(self->form),
                  adit_workspace_table(self->workspace));
    Fitting *fitting = (Fitting *)adit_task_new(&class, G_OBJECT(self));
    fitting->request.pipeline = adit_pipeline_ref(adit_workspace_pipeline(self->workspace));
    fitting->request.settings = adit_settings_ref(adit_form_settings(self->form));
    fitting->task.job->may_keep_partial = TRUE;
    adit_widget_start(&fitting->task, &self->fitting, _(fitting->request.settings->scheme->title));
}

static void on_kind(AditProjectionChooser *self)
{
    const guint item = gtk_drop_down_get_selected(self->kinds);
    gtk_widget_set_visible(self->details, item > 0);
    if (item > 0) {
        g_autoptr(AditSettings) settings = adit_settings_new(adit_catalog_find(SCHEMES[item - 1]));
        adit_form_set(self->form, settings, adit_workspace_table(self->workspace));
    }
    refit(self);
}

static void on_map(AditProjectionChooser *self)
{
    if (self->stale)
        refit(self);
}

static void on_apply(AditProjectionChooser *self)
{
    g_autoptr(AditSettings) settings = adit_settings_ref(adit_form_settings(self->form));
    adit_projection_chooser_reset(self);
    adit_workspace_add_filter(self->workspace, settings);
}

AditRun *adit_projection_chooser_run(AditProjectionChooser *self)
{
    return self->run;
}

void adit_projection_chooser_change(AditProjectionChooser *self, const char *options)
{
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_form_settings(self->form));
    if (!adit_settings_apply(settings, options, NULL))
        return;
    adit_form_set(self->form, settings, adit_workspace_table(self->workspace));
    refit(self);
}

void adit_projection_chooser_show(AditProjectionChooser *self, const AditRun *run)
{
    guint item = 0;
    for (guint i = 0; run && i < G_N_ELEMENTS(SCHEMES); i++)
        item = g_str_equal(SCHEMES[i], run->request.settings->id) ? i + 1 : item;
    gtk_drop_down_set_selected(self->kinds, item);
    if (item == 0)
        return;
    adit_task_cancel(&self->fitting);
    self->stale = FALSE;
    adit_form_set(self->form, run->request.settings, adit_workspace_table(self->workspace));
    show_result(self, adit_run_ref(run), "");
}

void adit_projection_chooser_reset(AditProjectionChooser *self)
{
    gtk_drop_down_set_selected(self->kinds, 0);
}

static void adit_projection_chooser_dispose(GObject *object)
{
    AditProjectionChooser *self = ADIT_PROJECTION_CHOOSER(object);
    g_clear_pointer(&self->run, adit_run_unref);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(adit_projection_chooser_parent_class)->dispose(object);
}

static void adit_projection_chooser_class_init(AditProjectionChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_projection_chooser_dispose;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("visualize/projection-chooser.ui"));
    adit_bind_child(class, AditProjectionChooser, kinds);
    adit_bind_child(class, AditProjectionChooser, details);
    adit_bind_child(class, AditProjectionChooser, form_place);
    adit_bind_child(class, AditProjectionChooser, message);
    adit_bind_child(class, AditProjectionChooser, apply);
    gtk_widget_class_bind_template_callback(widget_class, on_apply);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_projection_chooser_init(AditProjectionChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_set_accessible_name(GTK_WIDGET(self->kinds), _("Projection"));
    self->form = ADIT_FORM(adit_form_new(ADIT_FORM_COMPACT));
    adw_bin_set_child(self->form_place, GTK_WIDGET(self->form));
    g_autoptr(GtkStringList) titles = gtk_string_list_new((const char *const[]){_("None"), NULL});
    for (gsize i = 0; i < G_N_ELEMENTS(SCHEMES); i++)
        gtk_string_list_append(titles, _(adit_catalog_find(SCHEMES[i])->title));
    gtk_drop_down_set_model(self->kinds, G_LIST_MODEL(titles));
    adit_drop_down_shorten(self->kinds, 24);
    adit_connect(self->kinds, "notify::selected", on_kind, self);
    adit_connect(self->form, "changed", refit, self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
}

GtkWidget *adit_projection_chooser_new(AditWorkspace *workspace)
{
    AditProjectionChooser *self = g_object_new(ADIT_TYPE_PROJECTION_CHOOSER, NULL);
    self->workspace = g_object_ref(workspace);
    adit_connect(workspace, "opened", adit_projection_chooser_reset, self);
    adit_connect(workspace, "data-changed", refit, self);
    return GTK_WIDGET(self);
}
