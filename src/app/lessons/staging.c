#include "app/lessons/staging.h"

#include "app/associate/list-table.h"
#include "app/visualize/projection-chooser.h"
#include "app/widgets/common.h"
#include "app/widgets/run-page.h"

static void show_run(AditRunPage *page, const AditRun *run, double seconds)
{
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(page));
    GListModel *history =
        G_LIST_MODEL(adit_workspace_history(workspace, adit_run_scheme(run)->kind));
    for (guint i = 0; i < g_list_model_get_n_items(history); i++) {
        g_autoptr(AditEntry) entry = g_list_model_get_item(history, i);
        const AditRequest *known = &entry->run->request;
        if (known->pipeline == run->request.pipeline && known->settings == run->request.settings) {
            adit_run_page_show(page, entry);
            return;
        }
    }
    adit_run_page_show(page, adit_workspace_record(workspace, run, seconds, FALSE));
}

static gint64 query_row(const AditSettings *query)
{
    return adit_settings_is_auto(query, "row") ? 0 : adit_settings_integer(query, "row") - 1;
}

/* Whatever in or below @widget explains a row or a rule turns to that of @query. */
static void pose_query(GtkWidget *widget, const AditSettings *query)
{
    if (ADIT_IS_VIEW_PANE(widget)) {
        AditViewPane *pane = ADIT_VIEW_PANE(widget);
        g_autoptr(AditSettings) settings = adit_settings_copy(adit_view_pane_settings(pane));
        if (!adit_settings_option(settings, "values"))
            return;
        for (const AditOption *option = query->options; option->id; option++)
            adit_settings_set(settings, option->id, adit_settings_text(query, option->id), NULL);
        adit_view_pane_set_settings(pane, settings);
    } else if (ADIT_IS_LIST_TABLE(widget)) {
        if (gtk_widget_is_visible(widget))
            adit_list_table_choose(ADIT_LIST_TABLE(widget), query_row(query));
    } else {
        for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
             child = gtk_widget_get_next_sibling(child))
            pose_query(child, query);
    }
}

/* The Cluster tab works out the memberships of the one row that is selected. */
static void select_query(AditWorkspace *workspace, const AditStage *stage)
{
    const AditLessonStep *step = adit_stage_step(stage);
    g_autoptr(AditSelection) row = adit_selection_new(stage->pipeline->table->id_limit);
    if (step->has_query && g_str_equal(step->tab, "cluster"))
        adit_selection_add(row, query_row(step->query));
    adit_workspace_select(workspace, row, ADIT_SELECT_REPLACE);
}

void adit_show_stage(AditWindow *window, const AditStage *stage, double seconds, gsize moment)
{
    const AditLessonStep *step = adit_stage_step(stage);
    g_action_group_activate_action(G_ACTION_GROUP(window), "tab", g_variant_new_string(step->tab));
    GtkWidget *tab = adit_window_tab(window, step->tab);
    AditRunPage *page = ADIT_RUN_PAGE(adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE));
    GtkWidget *projection = adit_find_descendant(tab, ADIT_TYPE_PROJECTION_CHOOSER);
    if (page)
        show_run(page, stage->run, seconds);
    if (projection)
        adit_projection_chooser_show(ADIT_PROJECTION_CHOOSER(projection), stage->run);
    select_query(adit_widget_workspace(tab), stage);

    AditViewStack *views = ADIT_VIEW_STACK(adit_find_descendant(tab, ADIT_TYPE_VIEW_STACK));
    g_autoptr(AditSettings) view = adit_stage_view(stage);
    adit_view_stack_show(views, view->id);
    if (view->options && adit_view_stack_pane(views, view->id))
        adit_view_pane_set_settings(adit_view_stack_pane(views, view->id), view);
    pose_query(tab, step->query);
    if (page)
        adit_timeline_go_to(adit_run_page_timeline(page), moment);
}
