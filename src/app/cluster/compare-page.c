#include "app/cluster/compare-page.h"

#include "app/widgets/common.h"
#include "app/widgets/view-pane.h"
#include "engine/catalog.h"
#include "engine/distance/space.h"

enum {
    MOST_OTHERS = 3,
};

/* The last is shown first. */
static const char *const linkages[] = {"single", "complete", "average", "ward"};

struct _AditComparePage {
    GtkWidget parent;
    GtkMenuButton *picker;
    GtkBox *choices;
    AdwBin *place;
    AditViewPane *pane;
    AditWorkspace *workspace;
    AditEntry *entry;
    GHashTable *unticked; /* the numbers of the runs that the user has taken out */
    AditTask *linking;
};

typedef struct {
    AditTask task;
    AditRun *model_run; /* gives the data, k and the distance */
    AditRun *runs[G_N_ELEMENTS(linkages)];
} LinkTask;

G_DEFINE_FINAL_TYPE(AditComparePage, adit_compare_page, GTK_TYPE_WIDGET)

static GListModel *history(AditComparePage *self)
{
    return G_LIST_MODEL(adit_workspace_history(self->workspace, ADIT_CLUSTER));
}

/* The newest few AditEntry items that are not the shown one, nor taken out. */
static GPtrArray *dup_others(AditComparePage *self)
{
    GPtrArray *others = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = 0; i < g_list_model_get_n_items(history(self)) && others->len < MOST_OTHERS;
         i++) {
        g_autoptr(AditEntry) entry = g_list_model_get_item(history(self), i);
        if (entry != self->entry &&
            !g_hash_table_contains(self->unticked, GUINT_TO_POINTER(entry->number)))
            g_ptr_array_add(others, g_steal_pointer(&entry));
    }
    return others;
}

static void update(AditComparePage *self)
{
    g_autoptr(GPtrArray) others = dup_others(self);
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)adit_run_unref);
    for (guint i = 0; i < others->len; i++)
        g_ptr_array_add(runs, adit_run_ref(ADIT_ENTRY(others->pdata[i])->run));
    AditRun *run = self->entry ? self->entry->run : NULL;
    adit_view_pane_set_scene(self->pane, &(AditScene){run ? run->data : NULL, run, runs});
    gtk_widget_set_visible(GTK_WIDGET(self->picker), g_list_model_get_n_items(history(self)) > 1);
}

static void on_ticked(AditComparePage *self)
{
    guint ticked = 0;
    g_hash_table_remove_all(self->unticked);
    for (GtkWidget *box = gtk_widget_get_first_child(GTK_WIDGET(self->choices)); box;
         box = gtk_widget_get_next_sibling(box)) {
        if (gtk_check_button_get_active(GTK_CHECK_BUTTON(box)))
            ticked++;
        else
            g_hash_table_add(self->unticked, g_object_get_data(G_OBJECT(box), "number"));
    }
    for (GtkWidget *box = gtk_widget_get_first_child(GTK_WIDGET(self->choices)); box;
         box = gtk_widget_get_next_sibling(box))
        gtk_widget_set_sensitive(box, ticked < MOST_OTHERS ||
                                          gtk_check_button_get_active(GTK_CHECK_BUTTON(box)));
    update(self);
}

static void list_choices(GtkMenuButton *picker, gpointer data)
{
    AditComparePage *self = data;
    g_autoptr(GPtrArray) others = dup_others(self);
    adit_box_clear(self->choices);
    for (guint i = 0; i < g_list_model_get_n_items(history(self)); i++) {
        g_autoptr(AditEntry) entry = g_list_model_get_item(history(self), i);
        if (entry == self->entry)
            continue;
        g_autofree char *title = adit_entry_title(entry);
        g_autofree char *summary = adit_settings_summary(entry->run->request.settings);
        g_autofree char *label = g_strconcat(title, *summary ? ": " : "", summary, NULL);
        const gboolean ticked = g_ptr_array_find(others, entry, NULL);
        GtkWidget *box = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "active", ticked,
                                      "sensitive", ticked || others->len < MOST_OTHERS, NULL);
        g_object_set_data(G_OBJECT(box), "number", GUINT_TO_POINTER(entry->number));
        adit_connect(box, "toggled", on_ticked, self);
        gtk_box_append(self->choices, box);
    }
}

static gboolean run_linkages(AditTask *task, const AditJob *job, GError **error)
{
    LinkTask *linking = (LinkTask *)task;
    const AditRequest *model = &linking->model_run->request;
    const double count = G_N_ELEMENTS(linkages);
    for (gsize i = 0; i < G_N_ELEMENTS(linkages); i++) {
        g_autoptr(AditSettings) settings = adit_settings_new(adit_catalog_find("agglomerative"));
        static const AditOption shared[] = {ADIT_DISTANCE_OPTIONS, {0}};
        for (const AditOption *option = shared; option->id; option++)
            if (adit_settings_option(model->settings, option->id))
                adit_settings_set(settings, option->id,
                                  adit_settings_text(model->settings, option->id), NULL);
        adit_settings_set(settings, "link", linkages[i], NULL);
        adit_settings_set_number(settings, "k",
                                 adit_report_number(linking->model_run->report, "clusters"), NULL);
        const AditJob part = adit_job_part(job, i / count, (i + 1) / count);
        linking->runs[i] =
            adit_run(&(AditRequest){model->pipeline, settings, model->setup, model->test},
                     ADIT_STEP_BUDGET, &part, error);
        if (!linking->runs[i])
            return FALSE;
    }
    return TRUE;
}

static void finish_linkages(AditTask *task, const GError *error)
{
    AditComparePage *self = ADIT_COMPARE_PAGE(task->owner);
    if (error) {
        adit_workspace_report(self->workspace, _("The linkages were not compared"), error);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(linkages); i++)
        adit_workspace_record(self->workspace, ((LinkTask *)task)->runs[i],
                              task->seconds / G_N_ELEMENTS(linkages), FALSE);
    g_signal_emit_by_name(self, "linked");
}

static void clear_linkages(AditTask *task)
{
    LinkTask *linking = (LinkTask *)task;
    adit_run_unref(linking->model_run);
    for (gsize i = 0; i < G_N_ELEMENTS(linkages); i++)
        g_clear_pointer(&linking->runs[i], adit_run_unref);
}

static void on_compare_linkages(AditComparePage *self)
{
    static const AditTaskClass class = {sizeof(LinkTask), run_linkages, finish_linkages,
                                        clear_linkages};
    if (!self->entry)
        return;
    LinkTask *linking = (LinkTask *)adit_task_new(&class, G_OBJECT(self));
    linking->model_run = adit_run_ref(self->entry->run);
    adit_widget_start(&linking->task, &self->linking, _("Comparing the linkages"));
}

void adit_compare_page_set_entry(AditComparePage *self, const AditEntry *entry)
{
    g_set_object(&self->entry, (AditEntry *)entry);
    if (!entry)
        g_hash_table_remove_all(self->unticked);
    update(self);
}

static void adit_compare_page_dispose(GObject *object)
{
    AditComparePage *self = ADIT_COMPARE_PAGE(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->entry);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->unticked, g_hash_table_unref);
    G_OBJECT_CLASS(adit_compare_page_parent_class)->dispose(object);
}

static void adit_compare_page_class_init(AditComparePageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_compare_page_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("cluster/compare-page.ui"));
    adit_bind_child(class, AditComparePage, picker);
    adit_bind_child(class, AditComparePage, choices);
    adit_bind_child(class, AditComparePage, place);
    gtk_widget_class_bind_template_callback(widget_class, on_compare_linkages);
    adit_new_signal(class, "linked", 0);
}

static void adit_compare_page_init(AditComparePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->unticked = g_hash_table_new(NULL, NULL);
    self->pane = ADIT_VIEW_PANE(adit_view_pane_new(adit_view_find("compare"), ADIT_PANE_BARE));
    adw_bin_set_child(self->place, GTK_WIDGET(self->pane));
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(self->picker))),
                   adit_figure_view_new_menu_button(adit_view_pane_figure_view(self->pane)));
    gtk_menu_button_set_create_popup_func(self->picker, list_choices, self, NULL);
}

GtkWidget *adit_compare_page_new(AditWorkspace *workspace)
{
    AditComparePage *self = g_object_new(ADIT_TYPE_COMPARE_PAGE, NULL);
    self->workspace = g_object_ref(workspace);
    return GTK_WIDGET(self);
}
