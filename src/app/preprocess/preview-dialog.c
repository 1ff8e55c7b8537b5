#include "app/preprocess/preview-dialog.h"

#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/form.h"
#include "app/widgets/notice.h"

struct _AditPreviewDialog {
    AdwWindow parent;
    GtkButton *accept;
    GtkBox *side;
    GtkLabel *help;
    AditForm *form;
    AdwBin *notice;
    AdwBin *views_place;
    GtkLabel *shape;
    GtkProgressBar *progress;
    AditViewStack *views;
    AditDataGrid *grid;
    const AditPreviewKind *kind;
    AditWorkspace *target;
    AditPipeline *base;
    AditPreview shown;  /* has a result only while that is for the present settings */
    gboolean accepting; /* as soon as there is a result */
    AditTask *making;
};

typedef struct {
    AditTask task;
    const AditPreviewKind *kind;
    AditPreview preview;
} PreviewTask;

G_DEFINE_FINAL_TYPE(AditPreviewDialog, adit_preview_dialog, ADW_TYPE_WINDOW)

static void clear_preview(AditPreview *preview)
{
    g_clear_pointer(&preview->settings, adit_settings_unref);
    g_clear_pointer(&preview->base, adit_pipeline_unref);
    g_clear_pointer(&preview->result, adit_pipeline_unref);
    g_clear_pointer(&preview->run, adit_run_unref);
}

static AditNumberText count_change(gsize before, gsize after)
{
    AditNumberText text = adit_count_shown(after);
    if (before != after)
        g_snprintf(text.text, sizeof text.text, "%s → %s", adit_count_shown(before).text,
                   adit_count_shown(after).text);
    return text;
}

static char *describe_shape(const AditTable *before, const AditTable *after, gboolean changes_only)
{
    g_autofree char *rows = g_strdup_printf(adit_plural("%s row", "%s rows", after->rows),
                                            count_change(before->rows, after->rows).text);
    g_autofree char *columns =
        g_strdup_printf(adit_plural("%s attribute", "%s attributes", after->columns),
                        count_change(before->columns, after->columns).text);
    const gboolean with_rows = !changes_only || before->rows != after->rows;
    const gboolean with_columns = !changes_only || before->columns != after->columns;
    return g_strconcat(with_rows ? rows : "", with_rows && with_columns ? " · " : "",
                       with_columns ? columns : "", NULL);
}

char *adit_describe_change(const AditTable *before, const AditTable *after)
{
    return describe_shape(before, after, TRUE);
}

static void show_notice(AditPreviewDialog *self, const char *text, gboolean blocks)
{
    g_auto(AditNotice) notice = {g_strdup(text), blocks};
    adw_bin_set_child(self->notice, *text ? adit_notice_widget_new(&notice) : NULL);
}

void adit_preview_dialog_warn(AditPreviewDialog *self, const char *message)
{
    show_notice(self, message, TRUE);
}

static void on_failed(AditPreviewDialog *self, const char *heading, const char *message)
{
    adit_preview_dialog_warn(self, message);
}

static void accept_result(AditPreviewDialog *self)
{
    self->kind->accept(self->target, &self->shown);
    gtk_window_close(GTK_WINDOW(self));
}

static gboolean make_preview(AditTask *task, const AditJob *job, GError **error)
{
    PreviewTask *making = (PreviewTask *)task;
    return making->kind->make(&making->preview, job, error);
}

static void finish_preview(AditTask *task, const GError *error)
{
    AditPreviewDialog *self = ADIT_PREVIEW_DIALOG(task->owner);
    PreviewTask *making = (PreviewTask *)task;
    self->shown = making->preview;
    making->preview = (AditPreview){0};
    g_auto(GStrv) warnings = adit_job_dup_warnings(task->job);
    g_autofree char *notes = g_strjoinv("\n", warnings);
    show_notice(self, error ? error->message : notes, error != NULL);
    if (self->accepting && !error) {
        adit_workspace_report_warnings(self->target, task->job);
        accept_result(self);
        return;
    }
    self->accepting = FALSE;
    AditTable *table = error ? NULL : self->shown.result->table;
    g_autofree char *shape =
        table ? describe_shape(self->base ? self->base->table : table, table, FALSE) : g_strdup("");
    gtk_label_set_text(self->shape, shape);
    gtk_widget_set_opacity(GTK_WIDGET(self->views), 1);
    adit_view_stack_set_scene(self->views, &(AditScene){table, error ? NULL : self->shown.run});
    adit_data_grid_set_table(self->grid, table);
}

static void clear_making(AditTask *task)
{
    clear_preview(&((PreviewTask *)task)->preview);
}

static void on_settings_changed(AditPreviewDialog *self)
{
    static const AditTaskClass class = {sizeof(PreviewTask), make_preview, finish_preview,
                                        clear_making};
    PreviewTask *making = (PreviewTask *)adit_task_new(&class, G_OBJECT(self));
    making->kind = self->kind;
    making->preview.settings = adit_settings_ref(adit_form_settings(self->form));
    making->preview.base = self->base ? adit_pipeline_ref(self->base) : NULL;
    clear_preview(&self->shown);
    self->accepting = FALSE;
    adit_widget_start(&making->task, &self->making, NULL);
}

static void on_activity(AditPreviewDialog *self, AditActivity *activity)
{
    const AditTask *task = adit_activity_current(activity);
    gtk_widget_set_visible(GTK_WIDGET(self->progress), task != NULL);
    gtk_progress_bar_set_fraction(self->progress, task ? adit_job_progress(task->job) : 0);
    if (task && self->making)
        gtk_widget_set_opacity(GTK_WIDGET(self->views), 0.35);
}

static void on_accept(AditPreviewDialog *self)
{
    adit_form_commit(self->form);
    self->accepting = self->making != NULL;
    if (self->shown.result)
        accept_result(self);
}

/* The picture follows each key in a line of text, and Enter there accepts. */
static gboolean is_typing(AditPreviewDialog *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
    return focus && GTK_IS_ENTRY(gtk_widget_get_parent(focus)) &&
           gtk_widget_is_ancestor(focus, GTK_WIDGET(self->form));
}

static gboolean on_key_pressed(AditPreviewDialog *self, guint key, guint code,
                               GdkModifierType modifiers)
{
    const gboolean accepts = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
                             (modifiers & GDK_CONTROL_MASK || is_typing(self));
    if (accepts)
        on_accept(self);
    return accepts;
}

static void on_key_released(AditPreviewDialog *self)
{
    if (is_typing(self))
        adit_form_commit(self->form);
}

void adit_preview_dialog_set(AditPreviewDialog *self, const AditSettings *settings,
                             const char *help)
{
    if (help)
        gtk_label_set_text(self->help, help);
    adit_form_set(self->form, settings, self->base ? self->base->table : NULL);
    GtkWidget *entry = adit_find_descendant(GTK_WIDGET(self->form), GTK_TYPE_ENTRY);
    if (!gtk_widget_get_visible(GTK_WIDGET(self)))
        gtk_widget_grab_focus(entry ? entry : GTK_WIDGET(self->accept));
    on_settings_changed(self);
}

const AditSettings *adit_preview_dialog_settings(AditPreviewDialog *self)
{
    adit_form_commit(self->form);
    return adit_form_settings(self->form);
}

void adit_preview_dialog_add(AditPreviewDialog *self, GtkWidget *widget, gboolean above)
{
    (above ? gtk_box_prepend : gtk_box_append)(self->side, widget);
}

AditViewStack *adit_preview_dialog_views(AditPreviewDialog *self)
{
    return self->views;
}

static void adit_preview_dialog_dispose(GObject *object)
{
    AditPreviewDialog *self = ADIT_PREVIEW_DIALOG(object);
    clear_preview(&self->shown);
    g_clear_object(&self->target);
    g_clear_pointer(&self->base, adit_pipeline_unref);
    G_OBJECT_CLASS(adit_preview_dialog_parent_class)->dispose(object);
}

static void adit_preview_dialog_class_init(AditPreviewDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_preview_dialog_dispose;
    g_type_ensure(ADIT_TYPE_FORM);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("preprocess/preview-dialog.ui"));
    adit_bind_child(class, AditPreviewDialog, accept);
    adit_bind_child(class, AditPreviewDialog, side);
    adit_bind_child(class, AditPreviewDialog, help);
    adit_bind_child(class, AditPreviewDialog, form);
    adit_bind_child(class, AditPreviewDialog, notice);
    adit_bind_child(class, AditPreviewDialog, views_place);
    adit_bind_child(class, AditPreviewDialog, shape);
    adit_bind_child(class, AditPreviewDialog, progress);
    gtk_widget_class_bind_template_callback(widget_class, on_accept);
    gtk_widget_class_bind_template_callback(widget_class, on_settings_changed);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void adit_preview_dialog_init(AditPreviewDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    adit_connect(keys, "key-pressed", on_key_pressed, self);
    adit_connect(keys, "key-released", on_key_released, self);
    gtk_widget_add_controller(GTK_WIDGET(self), keys);

    /* A workspace of its own keeps its selection and its jobs apart from the window's. */
    g_autoptr(AditWorkspace) own = adit_workspace_new();
    adit_window_set_workspace(GTK_WINDOW(self), own);
    adit_connect(adit_workspace_activity(own), "changed", on_activity, self);
    adit_connect(own, "failed", on_failed, self);
    g_signal_connect_object(self, "unrealize", G_CALLBACK(adit_activity_cancel),
                            adit_workspace_activity(own), G_CONNECT_SWAPPED);

    self->views = ADIT_VIEW_STACK(adit_view_stack_new(ADIT_IN_PREPROCESS));
    self->grid = ADIT_DATA_GRID(adit_data_grid_new(ADIT_GRID_DATA_ROWS, _("Preview")));
    adit_view_stack_add_page(self->views, "table", _("Table"),
                             g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, NULL),
                             NULL, NULL);
    adw_bin_set_child(self->views_place, GTK_WIDGET(self->views));
}

AditPreviewDialog *adit_preview_dialog_new(GtkWidget *widget, const AditPreviewKind *kind,
                                           const char *title, const AditPipeline *base)
{
    AditPreviewDialog *self = g_object_new(ADIT_TYPE_PREVIEW_DIALOG, "transient-for",
                                           gtk_widget_get_root(widget), "title", title, NULL);
    self->kind = kind;
    self->target = g_object_ref(adit_widget_workspace(widget));
    self->base = base ? adit_pipeline_ref(base) : NULL;
    gtk_button_set_label(self->accept, _(kind->accept_label));
    /* A file that was still loading may replace the data that the filter is for. */
    if (base)
        adit_connect(self->target, "opened", gtk_window_close, self);
    return self;
}
