#include "app/lessons/presenter.h"

#include "app/shell/window.h"
#include "app/widgets/common.h"
#include "app/widgets/run-page.h"

enum {
    /* Within this many pixels of the top, the pointer calls the header bar back. */
    EDGE = 2,
};

G_DECLARE_FINAL_TYPE(AditPresenter, adit_presenter, ADIT, PRESENTER, GObject)

/* The bar owns it, and the window the widgets. */
struct _AditPresenter {
    GObject parent;
    AditWindow *window;
    AditLessonBar *bar;
    GtkWidget *header;
    GtkWidget *status_bar;
    gboolean presenting;
    gboolean had_sidebar;
    gboolean had_inspector;
    gboolean was_fullscreen;
};

G_DEFINE_FINAL_TYPE(AditPresenter, adit_presenter, G_TYPE_OBJECT)

/* Whether the inspector has arithmetic that the centre does not show. */
static gboolean needs_inspector(AditPresenter *self)
{
    const char *id = adit_window_current_tab(self->window);
    GtkWidget *tab = adit_window_tab(self->window, id);
    GtkWidget *page = tab ? adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE) : NULL;
    if (!page)
        return FALSE;
    AditViewStack *views = adit_run_page_views(ADIT_RUN_PAGE(page));
    const gboolean one_row =
        adit_selection_count(adit_workspace_selection(adit_widget_workspace(tab))) == 1;
    if (g_str_equal(id, "cluster"))
        return one_row && adit_view_stack_scene(views)->table &&
               adit_view_find("memberships")->suits(adit_view_stack_scene(views));
    if (g_strcmp0(adit_view_stack_current(views), "arithmetic") == 0)
        return FALSE;
    const AditLessonStep *step = adit_lesson_bar_step(self->bar);
    return !step || step->has_query || one_row;
}

static void update_inspector(AditPresenter *self)
{
    const AditLessonStep *step = adit_lesson_bar_step(self->bar);
    if (self->presenting)
        g_object_set(self->window, "show-inspector", needs_inspector(self), NULL);
    else if (step && step->has_query && needs_inspector(self))
        g_object_set(self->window, "show-inspector", TRUE, NULL);
}

static void on_scene_changed(AditPresenter *self)
{
    if (self->presenting && gtk_widget_get_mapped(GTK_WIDGET(self->window)))
        update_inspector(self);
}

/* A column of text leaves the picture nearer to square, if no side panel wants the width. */
static void place_text(AditPresenter *self)
{
    gboolean sidebar;
    gboolean inspector;
    g_object_get(self->window, "show-sidebar", &sidebar, "show-inspector", &inspector, NULL);
    adit_lesson_bar_set_upright(self->bar, self->presenting && !sidebar && !inspector);
}

static void on_present(AditPresenter *self, GVariant *state, GSimpleAction *action)
{
    GtkWindow *window = GTK_WINDOW(self->window);
    const gboolean on = g_variant_get_boolean(state);
    if (on == self->presenting)
        return;
    self->presenting = on;
    g_simple_action_set_state(action, state);
    if (on)
        g_object_get(window, "show-sidebar", &self->had_sidebar, "show-inspector",
                     &self->had_inspector, "fullscreened", &self->was_fullscreen, NULL);
    g_object_set(window, "presenting", on, "show-sidebar", !on && self->had_sidebar,
                 "show-inspector", self->had_inspector, NULL);
    (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(window), "presenter");
    (on || self->was_fullscreen ? gtk_window_fullscreen : gtk_window_unfullscreen)(window);
    gtk_widget_set_visible(self->header, !on);
    gtk_widget_set_visible(self->status_bar, !on);
    update_inspector(self);
}

static gboolean is_in_popover(AditPresenter *self)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self->window));
    return focus && gtk_widget_get_mapped(focus) && GTK_IS_POPOVER(gtk_widget_get_native(focus));
}

static gboolean on_page_key(AditPresenter *self, guint key, guint code, GdkModifierType modifiers)
{
    const gboolean forward = key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down;
    if (modifiers & gtk_accelerator_get_default_mod_mask() ||
        !(forward || key == GDK_KEY_Page_Up || key == GDK_KEY_KP_Page_Up))
        return FALSE;
    adit_lesson_bar_advance(self->bar, forward);
    return TRUE;
}

/* These come before the widget with the focus, so that a list or a spin button cannot take them. */
static gboolean on_early_key(AditPresenter *self, guint key, guint code, GdkModifierType modifiers)
{
    if (!self->presenting)
        return FALSE;
    if (key != GDK_KEY_Escape || is_in_popover(self))
        return on_page_key(self, key, code, modifiers);
    g_action_group_activate_action(G_ACTION_GROUP(self->window), "present", NULL);
    return TRUE;
}

static void on_motion(AditPresenter *self, double x, double y)
{
    if (!self->presenting || is_in_popover(self))
        return;
    if (y <= EDGE)
        gtk_widget_show(self->header);
    else if (y > 2 * gtk_widget_get_height(self->header))
        gtk_widget_hide(self->header);
}

static void adit_presenter_class_init(AditPresenterClass *class)
{
}

static void adit_presenter_init(AditPresenter *self)
{
}

void adit_presenter_set_up(AditLessonBar *bar, GtkWidget *header, GtkWidget *status_bar)
{
    GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(bar)));
    AditPresenter *self = g_object_new(adit_presenter_get_type(), NULL);
    self->window = ADIT_WINDOW(window);
    self->bar = bar;
    self->header = header;
    self->status_bar = status_bar;
    g_object_set_data_full(G_OBJECT(bar), "presenter", self, g_object_unref);

    g_autoptr(GSimpleAction) action =
        g_simple_action_new_stateful("present", NULL, g_variant_new_boolean(FALSE));
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
    adit_connect(action, "change-state", on_present, self);

    GtkEventController *early = gtk_event_controller_key_new();
    GtkEventController *late = gtk_event_controller_key_new();
    GtkEventController *motion = gtk_event_controller_motion_new();
    gtk_event_controller_set_propagation_phase(early, GTK_PHASE_CAPTURE);
    adit_connect(early, "key-pressed", on_early_key, self);
    adit_connect(late, "key-pressed", on_page_key, self);
    adit_connect(motion, "motion", on_motion, self);
    gtk_widget_add_controller(window, early);
    gtk_widget_add_controller(window, late);
    gtk_widget_add_controller(window, motion);
    adit_connect(window, "notify::show-sidebar", place_text, self);
    adit_connect(window, "notify::show-inspector", place_text, self);
    adit_connect(bar, "changed", update_inspector, self);
    adit_connect(adit_widget_workspace(window), "selection-changed", on_scene_changed, self);
    adit_connect(adit_find_descendant(window, ADW_TYPE_VIEW_STACK), "notify::visible-child",
                 on_scene_changed, self);
}
