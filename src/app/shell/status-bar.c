#include "app/shell/status-bar.h"

#include "app/widgets/common.h"

struct _AditStatusBar {
    GtkWidget parent;
    GtkLabel *message;
    GtkWidget *running;
    GtkProgressBar *progress;
    GtkWidget *selection;
    GtkLabel *selected;
    GtkLabel *data;
};

G_DEFINE_FINAL_TYPE(AditStatusBar, adit_status_bar, GTK_TYPE_WIDGET)

static void on_activity(AditStatusBar *self, AditActivity *activity)
{
    const AditTask *task = adit_activity_current(activity);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_STATE_BUSY,
                                !adit_activity_is_idle(activity), -1);
    gtk_widget_set_visible(self->running, task != NULL);
    if (!task) {
        gtk_label_set_text(self->message, adit_activity_outcome(activity));
        return;
    }
    const double progress = adit_job_progress(task->job);
    gtk_label_set_text(self->message, task->title ? task->title : _("Drawing"));
    if (progress > 0)
        gtk_progress_bar_set_fraction(self->progress, progress);
    else
        gtk_progress_bar_pulse(self->progress);
}

static void on_data_changed(AditStatusBar *self, AditWorkspace *workspace)
{
    const AditTable *table = adit_workspace_table(workspace);
    g_autofree char *rows = g_strdup_printf(adit_plural("%s row", "%s rows", table->rows),
                                            adit_count_shown(table->rows).text);
    g_autofree char *columns =
        g_strdup_printf(adit_plural("%s attribute", "%s attributes", table->columns),
                        adit_count_shown(table->columns).text);
    g_autofree char *text =
        g_strjoin(" · ", adit_workspace_origin(workspace)->name, rows, columns, NULL);
    gtk_label_set_text(self->data, text);
}

static void on_selection_changed(AditStatusBar *self, AditWorkspace *workspace)
{
    const gsize count = adit_selection_count(adit_workspace_selection(workspace));
    g_autofree char *text = g_strdup_printf(
        adit_plural("%s row selected", "%s rows selected", count), adit_count_shown(count).text);
    gtk_label_set_text(self->selected, text);
    gtk_widget_set_visible(self->selection, count > 0);
}

void adit_status_bar_watch(AditStatusBar *self, AditWorkspace *workspace)
{
    adit_connect(adit_workspace_activity(workspace), "changed", on_activity, self);
    adit_connect(workspace, "data-changed", on_data_changed, self);
    adit_connect(workspace, "selection-changed", on_selection_changed, self);
}

static void adit_status_bar_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_status_bar_parent_class)->dispose(object);
}

static void adit_status_bar_class_init(AditStatusBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_status_bar_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("shell/status-bar.ui"));
    adit_bind_child(class, AditStatusBar, message);
    adit_bind_child(class, AditStatusBar, running);
    adit_bind_child(class, AditStatusBar, progress);
    adit_bind_child(class, AditStatusBar, selection);
    adit_bind_child(class, AditStatusBar, selected);
    adit_bind_child(class, AditStatusBar, data);
}

static void adit_status_bar_init(AditStatusBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
