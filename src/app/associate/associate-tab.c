#include "app/associate/associate-tab.h"

#include "app/associate/covered-rows.h"
#include "app/associate/list-table.h"
#include "app/associate/rule-inspector.h"
#include "app/associate/sets-page.h"
#include "app/associate/thresholds.h"
#include "app/widgets/common.h"
#include "plot/views/associate/rule-text.h"

#define PLOT "support-confidence"

enum {
    TABLE_UNDER_PLOT_HEIGHT = 170,
};

#define ADIT_TYPE_ASSOCIATE_TAB (adit_associate_tab_get_type())
G_DECLARE_FINAL_TYPE(AditAssociateTab, adit_associate_tab, ADIT, ASSOCIATE_TAB, AdwBin)

struct _AditAssociateTab {
    AdwBin parent;
    AditViewStack *views;
    AditListTable *rules; /* it moves between the next two */
    AdwBin *rules_page;
    AdwBin *under_plot;
    AditViewPane *plot;
    AditSetsPage *sets;
    AditCoveredRows *rows;
    AditRuleInspector *inspector;
    AditRun *run;
};

G_DEFINE_FINAL_TYPE(AditAssociateTab, adit_associate_tab, ADW_TYPE_BIN)

static gboolean is_showing(AditAssociateTab *self, const char *page)
{
    return g_strcmp0(adit_view_stack_current(self->views), page) == 0;
}

static void show_finding(AditAssociateTab *self, AditFinding finding)
{
    adit_rule_inspector_set(self->inspector, &finding);
    adit_covered_rows_set(self->rows, &finding);
}

static void show_chosen(AditAssociateTab *self)
{
    const gssize rule = adit_list_table_chosen(self->rules);
    if (is_showing(self, "item-sets"))
        show_finding(self, adit_sets_page_chosen(self->sets));
    else
        show_finding(self, rule >= 0 ? adit_finding_for_rule(self->run, rule) : (AditFinding){0});
}

static void on_set_chosen(AditAssociateTab *self)
{
    if (is_showing(self, "item-sets"))
        show_chosen(self);
}

static void on_switched(AditAssociateTab *self)
{
    GtkWidget *rules = GTK_WIDGET(self->rules);
    AdwBin *place = is_showing(self, PLOT) ? self->under_plot : self->rules_page;
    if (gtk_widget_get_parent(rules) != GTK_WIDGET(place)) {
        g_autoptr(GtkWidget) held = g_object_ref(rules);
        adw_bin_set_child(ADW_BIN(gtk_widget_get_parent(rules)), NULL);
        adw_bin_set_child(place, held);
    }
    /* The rows are those of whatever was chosen last. */
    if (!is_showing(self, "rows"))
        show_chosen(self);
}

static void on_plot_answered(AditAssociateTab *self, const AditHit *hit)
{
    /* Until the new figure is built, the one that answers is of another run. */
    if (hit->items && !adit_view_pane_is_building(self->plot))
        adit_list_table_pick(self->rules, hit->items);
}

/* The graph answers with a rule, or with all the rules of an item. */
static void on_view_answered(AditAssociateTab *self, const AditHit *hit)
{
    const gsize count = adit_selection_count(hit->items);
    if (count == 0 || adit_view_stack_is_building(self->views))
        return;
    if (count > 1) {
        adit_list_table_pick(self->rules, hit->items);
        adit_view_stack_show(self->views, "rules");
        return;
    }
    guint32 rule = 0;
    while (!adit_selection_has(hit->items, rule))
        rule++;
    if (self->run && rule < adit_rule_model_of(self->run->model)->count)
        show_finding(self, adit_finding_for_rule(self->run, rule));
}

/* A new figure has no points picked. */
static void on_unpicked(AditAssociateTab *self)
{
    adit_view_pane_set_scene(self->plot, &(AditScene){0});
    adit_view_pane_set_scene(self->plot, adit_view_stack_scene(self->views));
}

static gboolean has_sets(const AditScene *scene)
{
    return adit_scene_has_rules(scene) && adit_rule_model_has_sets(adit_scene_rules(scene));
}

/* The two sides need the room, so another measure has a column only if it ranks, in lift's place.
 */
static void show_rules(AditAssociateTab *self, const AditRuleModel *model)
{
    const AditSettings *settings = model ? model->model.settings : NULL;
    const char *rank = model ? model->score_field.id : NULL;
    if (settings && adit_settings_option(settings, "rank") &&
        adit_settings_choice(settings, "rank") > ADIT_BY_LIFT)
        rank = adit_settings_text(settings, "rank");
    adit_list_table_set(self->rules, model ? model->table : NULL,
                        (const char *const[]){"premise", "consequence", "support", "confidence",
                                              rank ? rank : "lift", NULL});
}

static void on_shown(AditAssociateTab *self)
{
    const AditScene *scene = adit_view_stack_scene(self->views);
    if (scene->run == self->run)
        return;
    g_clear_pointer(&self->run, adit_run_unref);
    self->run = scene->run ? adit_run_ref(scene->run) : NULL;
    adit_sets_page_set_run(self->sets, has_sets(scene) ? self->run : NULL);
    adit_view_pane_set_scene(self->plot, scene);
    show_rules(self, adit_scene_rules(scene));
}

static void add_pages(AditAssociateTab *self)
{
    self->rules = ADIT_LIST_TABLE(
        adit_list_table_new(_("Rules"), _("rules"), _("Search “If”"), _("Search “Then”")));
    self->rules_page = g_object_new(ADW_TYPE_BIN, "child", self->rules, NULL);
    self->under_plot = g_object_new(ADW_TYPE_BIN, "height-request", TABLE_UNDER_PLOT_HEIGHT, NULL);
    self->plot = ADIT_VIEW_PANE(adit_view_pane_new(adit_view_find(PLOT), ADIT_PANE_FULL));
    self->sets = g_object_new(ADIT_TYPE_SETS_PAGE, NULL);
    self->rows = g_object_new(ADIT_TYPE_COVERED_ROWS, NULL);
    GtkWidget *plot_page = g_object_new(GTK_TYPE_PANED, "orientation", GTK_ORIENTATION_VERTICAL,
                                        "start-child", self->plot, "end-child", self->under_plot,
                                        "resize-end-child", FALSE, "shrink-end-child", FALSE, NULL);
    AditViewStack *views = self->views;
    adit_view_stack_add_page(views, "rules", _("Rules"), GTK_WIDGET(self->rules_page), NULL, NULL);
    adit_view_stack_add_page(views, "item-sets", _("Item sets"), GTK_WIDGET(self->sets), NULL,
                             has_sets);
    adit_view_stack_add_page(views, PLOT, _(adit_view_find(PLOT)->title), plot_page, NULL, NULL);
    adit_view_stack_add_page(views, "rows", _("Rows"), GTK_WIDGET(self->rows), NULL, NULL);
    adit_view_stack_order(views, "rules item-sets " PLOT);
}

static void adit_associate_tab_dispose(GObject *object)
{
    G_OBJECT_CLASS(adit_associate_tab_parent_class)->dispose(object);
    g_clear_pointer(&ADIT_ASSOCIATE_TAB(object)->run, adit_run_unref);
}

static void adit_associate_tab_class_init(AditAssociateTabClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_associate_tab_dispose;
}

static void adit_associate_tab_init(AditAssociateTab *self)
{
    self->inspector = g_object_new(ADIT_TYPE_RULE_INSPECTOR, NULL);
}

GtkWidget *adit_associate_tab_new(AditWorkspace *workspace)
{
    AditRunPage *page = ADIT_RUN_PAGE(adit_run_page_new(workspace, "apriori", ADIT_IN_ASSOCIATE));
    AditAssociateTab *self = g_object_new(ADIT_TYPE_ASSOCIATE_TAB, "child", page, NULL);
    self->views = adit_run_page_views(page);
    add_pages(self);
    adit_run_page_set_inspector(page, GTK_WIDGET(self->inspector));
    adit_add_threshold_sliders(page);
    adit_connect(page, "shown", on_shown, self);
    adit_connect(self->views, "switched", on_switched, self);
    adit_connect(self->views, "answered", on_view_answered, self);
    adit_connect(self->plot, "answered", on_plot_answered, self);
    adit_connect(self->rules, "chosen", show_chosen, self);
    adit_connect(self->rules, "unpicked", on_unpicked, self);
    adit_connect(self->sets, "chosen", on_set_chosen, self);
    return GTK_WIDGET(self);
}
