#include "app/visualize/visualize-tab.h"

#include "app/visualize/best-axes-button.h"
#include "app/visualize/overlay-chooser.h"
#include "app/visualize/projection-chooser.h"
#include "app/visualize/selected-rows.h"
#include "app/widgets/common.h"
#include "app/widgets/panes.h"

#define ADIT_TYPE_VISUALIZE_TAB (adit_visualize_tab_get_type())
G_DECLARE_FINAL_TYPE(AditVisualizeTab, adit_visualize_tab, ADIT, VISUALIZE_TAB, AdwBin)

struct _AditVisualizeTab {
    AdwBin parent;
    AditWorkspace *workspace; /* the window owns it */
    AditViewStack *views;
    AditProjectionChooser *projection;
    AditOverlayChooser *overlay;
    GtkWidget *form;
    AditViewPane *coloured; /* the last pane with a choice of colour that was showing */
};

G_DEFINE_FINAL_TYPE(AditVisualizeTab, adit_visualize_tab, ADW_TYPE_BIN)

static void show_scene(AditVisualizeTab *self)
{
    AditRun *projected = adit_projection_chooser_run(self->projection);
    AditRun *overlaid = adit_overlay_chooser_run(self->overlay);
    const AditTable *table = projected  ? adit_report_table(projected->report, "output")
                             : overlaid ? overlaid->data
                                        : adit_workspace_table(self->workspace);
    adit_view_stack_set_scene(self->views,
                              &(AditScene){(AditTable *)table, projected ? projected : overlaid});
}

/* Shows the first of a projection's own views that suits. */
static void show_own_view(AditVisualizeTab *self)
{
    const AditScene *scene = adit_view_stack_scene(self->views);
    for (const AditView *const *view = adit_views(); *view; view++) {
        if ((*view)->places & ADIT_IN_VISUALIZE && (*view)->suits(scene) &&
            !(*view)->suits(&(AditScene){scene->table})) {
            adit_view_stack_show(self->views, (*view)->id);
            return;
        }
    }
}

static void on_projection(AditVisualizeTab *self)
{
    const AditRun *run = adit_projection_chooser_run(self->projection);
    const AditRun *former = adit_view_stack_scene(self->views)->run;
    const gboolean is_new = run && (!former || adit_run_scheme(former) != adit_run_scheme(run));
    if (run)
        adit_overlay_chooser_reset(self->overlay);
    show_scene(self);
    if (is_new)
        show_own_view(self);
}

static void on_overlay(AditVisualizeTab *self)
{
    const gboolean chosen = adit_overlay_chooser_run(self->overlay) != NULL;
    if (chosen)
        adit_projection_chooser_reset(self->projection);
    show_scene(self);
    if (chosen)
        adit_view_stack_show(self->views, "scatter handles=false");
}

static void on_answered(AditVisualizeTab *self, const AditHit *hit)
{
    if (hit->scheme_change && adit_projection_chooser_run(self->projection))
        adit_projection_chooser_change(self->projection, hit->scheme_change);
}

/* The colour goes with the user from view to view, and the sidebar has room for every option. */
static void on_switched(AditVisualizeTab *self)
{
    GtkWidget *more = adit_find_descendant(self->form, GTK_TYPE_EXPANDER);
    if (more)
        gtk_expander_set_expanded(GTK_EXPANDER(more), TRUE);
    AditViewPane *pane = adit_view_stack_pane(self->views, adit_view_stack_current(self->views));
    if (!pane || !adit_settings_option(adit_view_pane_settings(pane), "colour"))
        return;
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_view_pane_settings(pane));
    if (self->coloured)
        adit_settings_set(settings, "colour",
                          adit_settings_text(adit_view_pane_settings(self->coloured), "colour"),
                          NULL);
    self->coloured = pane;
    adit_view_pane_set_settings(pane, settings);
}

static void adit_visualize_tab_class_init(AditVisualizeTabClass *class)
{
}

static void adit_visualize_tab_init(AditVisualizeTab *self)
{
    self->views = ADIT_VIEW_STACK(adit_view_stack_new(ADIT_IN_VISUALIZE));
    self->form = adit_view_stack_new_side_form(self->views);
    adit_connect(self->views, "answered", on_answered, self);
    adit_connect(self->views, "switched", on_switched, self);
}

static GtkWidget *new_sidebar(AditVisualizeTab *self)
{
    GtkWidget *const parts[] = {self->form, adit_best_axes_button_new(self->views),
                                GTK_WIDGET(self->projection), GTK_WIDGET(self->overlay)};
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
    gtk_widget_add_css_class(box, "inspector");
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        gtk_box_append(GTK_BOX(box), parts[i]);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                        box, NULL);
}

GtkWidget *adit_visualize_tab_new(AditWorkspace *workspace)
{
    AditVisualizeTab *self = g_object_new(ADIT_TYPE_VISUALIZE_TAB, NULL);
    self->workspace = workspace;
    self->projection = ADIT_PROJECTION_CHOOSER(adit_projection_chooser_new(workspace));
    self->overlay = ADIT_OVERLAY_CHOOSER(adit_overlay_chooser_new(workspace));
    adw_bin_set_child(ADW_BIN(self), g_object_new(ADIT_TYPE_PANES, "sidebar", new_sidebar(self),
                                                  "content", self->views, "inspector",
                                                  adit_selected_rows_new(workspace), NULL));
    adit_connect(self->projection, "changed", on_projection, self);
    adit_connect(self->overlay, "changed", on_overlay, self);
    adit_connect(workspace, "data-changed", show_scene, self);
    show_scene(self);
    return GTK_WIDGET(self);
}
