/* Export Report: the choice of runs, and the writing in the background. */
#include "app/sharing/sharing.h"

#include "app/widgets/common.h"
#include "plot/report/write-up.h"

#include <string.h>

static const char AUTHOR_KEY[] = "adit-report-author";

G_DECLARE_FINAL_TYPE(AditReportDialog, adit_report_dialog, ADIT, REPORT_DIALOG, AdwWindow)

struct _AditReportDialog {
    AdwWindow parent;
    GtkEditable *title;
    GtkEditable *author;
    GtkToggleButton *html;
    GtkListBox *list;
    GtkWidget *export;
    AditWriteUp *offered; /* a chapter for each row of the list */
    GPtrArray *checks;
};

typedef struct {
    AditTask task;
    AditTask *slot; /* its own, so that one export never cancels another */
    AditWriteUp *write_up;
    AditWriteUpFormat format;
    GFile *file;
} SaveTask;

G_DEFINE_FINAL_TYPE(AditReportDialog, adit_report_dialog, ADW_TYPE_WINDOW)

static gboolean save(AditTask *task, const AditJob *job, GError **error)
{
    const SaveTask *saving = (const SaveTask *)task;
    return adit_write_up_save(saving->write_up, saving->format, saving->file, job, error);
}

static void finish_saving(AditTask *task, const GError *error)
{
    GtkWidget *window = GTK_WIDGET(task->owner);
    if (error) {
        adit_workspace_report(adit_widget_workspace(window), _("The report was not saved"), error);
        return;
    }
    g_auto(AditOrigin) saved = adit_origin_copy(&(AditOrigin){((SaveTask *)task)->file});
    g_autofree char *text = g_strdup_printf(_("The report is in “%s”"), saved.name);
    adit_notify(window, text);
}

static void clear_saving(AditTask *task)
{
    adit_write_up_free(((SaveTask *)task)->write_up);
    g_object_unref(((SaveTask *)task)->file);
}

static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    static const AditTaskClass class = {sizeof(SaveTask), save, finish_saving, clear_saving};
    AditReportDialog *self = ADIT_REPORT_DIALOG(widget);
    GObject *window = G_OBJECT(gtk_window_get_transient_for(GTK_WINDOW(self)));
    SaveTask *saving = (SaveTask *)adit_task_new(&class, window);
    saving->task.outlives_data = TRUE;
    saving->file = g_object_ref(file);
    saving->format =
        gtk_toggle_button_get_active(self->html) ? ADIT_WRITE_UP_HTML : ADIT_WRITE_UP_PDF;
    /* An extension that the user typed has the last word. */
    g_autofree char *name = g_file_get_basename(file);
    adit_write_up_format(name, &saving->format, NULL);
    saving->write_up =
        adit_write_up_new(gtk_editable_get_text(self->title), gtk_editable_get_text(self->author),
                          self->offered->data_name);
    for (guint i = 0; i < self->checks->len; i++) {
        const AditChapter *chapter = &g_array_index(self->offered->chapters, AditChapter, i);
        if (gtk_check_button_get_active(self->checks->pdata[i]))
            adit_write_up_add(saving->write_up, chapter->title, &chapter->scene, chapter->pipeline,
                              chapter->views);
    }
    g_object_set_data_full(window, AUTHOR_KEY, g_strdup(saving->write_up->author), g_free);
    adit_widget_start(&saving->task, &saving->slot, _("Writing the report"));
    gtk_window_close(GTK_WINDOW(self));
}

static void on_export(AditReportDialog *self)
{
    const char *data = self->offered->data_name;
    g_autofree char *name =
        g_strdup_printf("%.*s.%s", (int)strcspn(data, "."), data,
                        gtk_toggle_button_get_active(self->html) ? "html" : "pdf");
    adit_choose_file(GTK_WIDGET(self), _("Export Report"), name, "pdf html", on_file_chosen);
}

static void on_toggled(AditReportDialog *self)
{
    gboolean any = FALSE;
    for (guint i = 0; i < self->checks->len; i++)
        any |= gtk_check_button_get_active(self->checks->pdata[i]);
    gtk_widget_set_sensitive(self->export, any);
}

static void on_row_activated(AditReportDialog *self, GtkListBoxRow *row)
{
    GtkCheckButton *check = self->checks->pdata[gtk_list_box_row_get_index(row)];
    gtk_check_button_set_active(check, !gtk_check_button_get_active(check));
}

static void add_row(AditReportDialog *self, const char *title, const char *detail, gboolean chosen)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", chosen, NULL);
    GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *line = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-start", 8, "margin-end", 8,
                                   "margin-top", 4, "margin-bottom", 4, NULL);
    adit_set_accessible_name(check, title);
    adit_connect(check, "toggled", on_toggled, self);
    g_ptr_array_add(self->checks, check);
    gtk_box_append(GTK_BOX(texts), adit_label_new(title, NULL, FALSE));
    gtk_box_append(GTK_BOX(texts), adit_label_new(detail, "caption dim-label", FALSE));
    gtk_box_append(GTK_BOX(line), check);
    gtk_box_append(GTK_BOX(line), texts);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "focusable", FALSE, NULL);
    adit_set_accessible_name(row, title);
    gtk_list_box_append(self->list, row);
}

/* A view has a pane once the user has opened it. Comparisons need runs that a chapter lacks, and
 * the inspector makes the panes for its query row unasked. */
static void collect_views(GtkWidget *widget, GPtrArray *views)
{
    const AditSettings *settings =
        ADIT_IS_VIEW_PANE(widget) ? adit_view_pane_settings(ADIT_VIEW_PANE(widget)) : NULL;
    if (settings && !g_str_equal(settings->id, "compare") &&
        (!(adit_view_find(settings->id)->places & ADIT_IN_QUERY) || gtk_widget_get_mapped(widget)))
        g_ptr_array_add(views, adit_settings_ref(settings));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !settings;
         child = gtk_widget_get_next_sibling(child))
        collect_views(child, views);
}

static AditViewStack *views_of(AditWindow *window, const char *tab)
{
    return adit_window_has_made_tab(window, tab)
               ? ADIT_VIEW_STACK(
                     adit_find_descendant(adit_window_tab(window, tab), ADIT_TYPE_VIEW_STACK))
               : NULL;
}

static void offer_runs(AditReportDialog *self, AditWindow *window, AditKind kind,
                       const char *tab_title)
{
    const char *tab = adit_kind_id(kind);
    GListModel *history =
        G_LIST_MODEL(adit_workspace_history(adit_widget_workspace(GTK_WIDGET(window)), kind));
    g_autoptr(GPtrArray) views =
        g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    if (views_of(window, tab))
        collect_views(GTK_WIDGET(views_of(window, tab)), views);
    const AditEntry *shown =
        views_of(window, tab) ? adit_run_page_entry(adit_window_run_page(window, tab)) : NULL;
    for (guint i = g_list_model_get_n_items(history); i-- > 0;) {
        g_autoptr(AditEntry) entry = g_list_model_get_item(history, i);
        g_autofree char *name = adit_entry_title(entry);
        g_autofree char *title = g_strjoin(" · ", tab_title, name, NULL);
        g_autofree char *summary = adit_settings_summary(entry->run->request.settings);
        adit_write_up_add(self->offered, title, &(AditScene){entry->run->data, entry->run},
                          entry->run->request.pipeline, views);
        add_row(self, title, *summary ? summary : _("Default settings"), entry == shown);
    }
}

/* A tab without runs offers the view that it shows, or else @usual. */
static void offer_view(AditReportDialog *self, AditWindow *window, const char *tab,
                       const char *title, const char *usual)
{
    AditViewStack *stack = views_of(window, tab);
    const AditPipeline *pipeline =
        adit_workspace_pipeline(adit_widget_workspace(GTK_WIDGET(window)));
    g_autoptr(GPtrArray) views =
        stack ? adit_view_stack_dup_showing(stack)
              : g_ptr_array_new_with_free_func((GDestroyNotify)adit_settings_unref);
    const AditScene plain = {pipeline->table};
    const AditScene *scene = views->len > 0 ? adit_view_stack_scene(stack) : &plain;
    if (views->len == 0)
        g_ptr_array_add(views, adit_view_parse(usual, NULL));
    adit_write_up_add(self->offered, title, scene, pipeline, views);
    add_row(self, title, _(adit_view_find(((AditSettings *)views->pdata[0])->id)->title),
            g_str_equal(adit_window_current_tab(window), tab));
}

static void adit_report_dialog_finalize(GObject *object)
{
    AditReportDialog *self = ADIT_REPORT_DIALOG(object);
    g_clear_pointer(&self->offered, adit_write_up_free);
    g_ptr_array_unref(self->checks);
    G_OBJECT_CLASS(adit_report_dialog_parent_class)->finalize(object);
}

static void adit_report_dialog_class_init(AditReportDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = adit_report_dialog_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("sharing/report-dialog.ui"));
    adit_bind_child(class, AditReportDialog, title);
    adit_bind_child(class, AditReportDialog, author);
    adit_bind_child(class, AditReportDialog, html);
    adit_bind_child(class, AditReportDialog, list);
    adit_bind_child(class, AditReportDialog, export);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void adit_report_dialog_init(AditReportDialog *self)
{
    self->checks = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

void adit_report_dialog_present(AditWindow *window)
{
    /* A name that is being typed is taken in when it loses the focus. */
    gtk_window_set_focus(GTK_WINDOW(window), NULL);
    AditReportDialog *self =
        g_object_new(adit_report_dialog_get_type(), "transient-for", window, NULL);
    const char *data = adit_workspace_origin(adit_widget_workspace(GTK_WIDGET(window)))->name;
    const char *author = g_object_get_data(G_OBJECT(window), AUTHOR_KEY);
    g_autofree char *title = g_strdup_printf(_("Report on %s"), data);
    self->offered = adit_write_up_new(title, "", data);
    gtk_editable_set_text(self->title, title);
    gtk_editable_set_text(self->author, author ? author : "");
    offer_view(self, window, "preprocess", _("Preprocess"), "distributions");
    offer_runs(self, window, ADIT_CLASSIFY, _("Classify"));
    offer_runs(self, window, ADIT_ASSOCIATE, _("Associate"));
    offer_runs(self, window, ADIT_CLUSTER, C_("tab", "Cluster"));
    offer_view(self, window, "visualize", _("Visualize"), "matrix");
    on_toggled(self);
    gtk_window_present(GTK_WINDOW(self));
}
