#include "app/cluster/cluster-tab.h"

#include "app/cluster/cards.h"
#include "app/cluster/compare-page.h"
#include "app/cluster/using.h"
#include "app/widgets/common.h"
#include "app/widgets/run-page.h"
#include "engine/catalog.h"

enum {
    MEMBERSHIPS_HEIGHT = 330,
};

G_DECLARE_FINAL_TYPE(AditClusterTab, adit_cluster_tab, ADIT, CLUSTER_TAB, GtkWidget)

struct _AditClusterTab {
    GtkWidget parent;
    GtkWidget *inspector;
    AdwBin *memberships_place;
    AditCards *cards;
    AditRunPage *page;
    AditComparePage *compare;
    AditViewPane *memberships;
    AditWorkspace *workspace;
    GPtrArray *compared; /* the scene's other runs, to notice when the history changes */
    AditTask *using;
};

G_DEFINE_FINAL_TYPE(AditClusterTab, adit_cluster_tab, GTK_TYPE_WIDGET)

static const AditRun *shown_run(AditClusterTab *self)
{
    const AditEntry *entry = adit_run_page_entry(self->page);
    return entry ? entry->run : NULL;
}

/* With one row selected, the inspector starts with the arithmetic of its memberships. */
static void update_memberships(AditClusterTab *self)
{
    const AditScene *scene = adit_view_stack_scene(adit_run_page_views(self->page));
    const AditSelection *selection = adit_workspace_selection(self->workspace);
    const gboolean shown = adit_selection_count(selection) == 1 && scene->table &&
                           adit_view_find("memberships")->suits(scene);
    gtk_widget_set_visible(GTK_WIDGET(self->memberships_place), shown);
    adit_view_pane_set_scene(self->memberships, shown ? scene : &(AditScene){0});
    if (!shown)
        return;
    g_autofree char *row = adit_selection_to_text(selection);
    g_autofree char *option = g_strconcat("row=", row, " values=", NULL);
    if (!adit_settings_is(adit_view_pane_settings(self->memberships), "row", row))
        adit_view_pane_apply(self->memberships, option);
}

static void on_shown(AditClusterTab *self)
{
    const AditEntry *entry = adit_run_page_entry(self->page);
    const AditRun *run = shown_run(self);
    GPtrArray *others = adit_view_stack_scene(adit_run_page_views(self->page))->runs;
    update_memberships(self);
    /* The cards describe the result, not a step on the way. */
    gtk_widget_set_opacity(GTK_WIDGET(self->cards),
                           adit_timeline_run(adit_run_page_timeline(self->page)) == run ? 1 : 0.4);
    if (others == self->compared)
        return;
    g_clear_pointer(&self->compared, g_ptr_array_unref);
    self->compared = g_ptr_array_ref(others);
    adit_cards_set_entry(self->cards, entry);
    adit_compare_page_set_entry(self->compare, entry);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "cluster.add-memberships",
                                  run && run->model->class->predict);
    gtk_widget_action_set_enabled(GTK_WIDGET(self), "cluster.fill",
                                  run && adit_run_scheme(run)->options ==
                                             adit_catalog_find("mixture-fill")->options);
}

static void on_add_columns(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AditClusterTab *self = ADIT_CLUSTER_TAB(widget);
    if (shown_run(self))
        adit_add_cluster_columns(widget, &self->using, shown_run(self),
                                 g_str_equal(action, "cluster.add-memberships"));
}

static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    AditClusterTab *self = ADIT_CLUSTER_TAB(widget);
    if (shown_run(self))
        adit_assign_file(widget, &self->using, shown_run(self), file);
}

static void on_assign(GtkWidget *widget, const char *action, GVariant *parameter)
{
    adit_choose_file(widget, _("Open Rows to Assign"), NULL, NULL, on_file_chosen);
}

static void on_fill(GtkWidget *widget, const char *action, GVariant *parameter)
{
    AditClusterTab *self = ADIT_CLUSTER_TAB(widget);
    const AditSettings *mixture = shown_run(self)->request.settings;
    g_autoptr(AditSettings) filter = adit_settings_new(adit_catalog_find("mixture-fill"));
    for (const AditOption *option = mixture->options; option->id; option++)
        adit_settings_set(filter, option->id, adit_settings_text(mixture, option->id), NULL);
    adit_workspace_add_filter(self->workspace, filter);
}

static void on_show_view(GtkWidget *widget, const char *action, GVariant *id)
{
    adit_view_stack_show(adit_run_page_views(ADIT_CLUSTER_TAB(widget)->page),
                         g_variant_get_string(id, NULL));
}

static void on_linked(AditClusterTab *self)
{
    adit_run_page_show(self->page, adit_run_page_entry(self->page));
}

static void adit_cluster_tab_dispose(GObject *object)
{
    AditClusterTab *self = ADIT_CLUSTER_TAB(object);
    adit_unparent_children(GTK_WIDGET(self));
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->compared, g_ptr_array_unref);
    gtk_widget_dispose_template(GTK_WIDGET(self), adit_cluster_tab_get_type());
    G_OBJECT_CLASS(adit_cluster_tab_parent_class)->dispose(object);
}

static void adit_cluster_tab_class_init(AditClusterTabClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_cluster_tab_dispose;
    g_type_ensure(ADIT_TYPE_CARDS);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("cluster/cluster-tab.ui"));
    adit_bind_child(class, AditClusterTab, inspector);
    adit_bind_child(class, AditClusterTab, memberships_place);
    adit_bind_child(class, AditClusterTab, cards);
    gtk_widget_class_install_action(widget_class, "cluster.add-column", NULL, on_add_columns);
    gtk_widget_class_install_action(widget_class, "cluster.add-memberships", NULL, on_add_columns);
    gtk_widget_class_install_action(widget_class, "cluster.assign", NULL, on_assign);
    gtk_widget_class_install_action(widget_class, "cluster.fill", NULL, on_fill);
    gtk_widget_class_install_action(widget_class, "cluster.show", "s", on_show_view);
}

static void adit_cluster_tab_init(AditClusterTab *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->memberships =
        ADIT_VIEW_PANE(adit_view_pane_new(adit_view_find("memberships"), ADIT_PANE_BARE));
    gtk_widget_set_size_request(GTK_WIDGET(self->memberships), -1, MEMBERSHIPS_HEIGHT);
    gtk_widget_add_css_class(GTK_WIDGET(self->memberships), "memberships");
    adw_bin_set_child(self->memberships_place, GTK_WIDGET(self->memberships));
}

GtkWidget *adit_cluster_tab_new(AditWorkspace *workspace)
{
    AditClusterTab *self = g_object_new(adit_cluster_tab_get_type(), NULL);
    self->workspace = g_object_ref(workspace);
    self->page = ADIT_RUN_PAGE(adit_run_page_new(workspace, "kmeans", ADIT_IN_CLUSTER));
    self->compare = ADIT_COMPARE_PAGE(adit_compare_page_new(workspace));
    gtk_widget_set_parent(GTK_WIDGET(self->page), GTK_WIDGET(self));
    adit_run_page_set_inspector(self->page, self->inspector);
    adit_view_stack_add_page(adit_run_page_views(self->page), "compare", _("Compare"),
                             GTK_WIDGET(self->compare), NULL, adit_view_find("compare")->suits);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", _("Compare"), "has-frame", FALSE, "action-target",
                     g_variant_new_string("compare"), "action-name", "cluster.show", NULL);
    adit_history_list_add_tool(adit_run_page_history(self->page), button);
    adit_connect(self->page, "shown", on_shown, self);
    adit_connect(self->compare, "linked", on_linked, self);
    adit_connect(workspace, "selection-changed", update_memberships, self);
    return GTK_WIDGET(self);
}
