#include "app/widgets/view-pane.h"

#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "app/widgets/overlay-button.h"

#include <string.h>

enum {
    DIM_AFTER_MILLISECONDS = 150,
};

struct _AditViewPane {
    GtkWidget parent;
    GtkWidget *bar; /* NULL in a bare pane */
    AditForm *form;
    AditFigureView *figure_view;
    AditOverlayButton *overlays; /* NULL unless the view takes them */
    AditScene scene;
    AditTask *building;
    gboolean stale;
    gboolean built; /* the figure is the view's own, for these settings */
    guint dimmer;
};

typedef struct {
    AditTask task;
    AditScene scene;
    AditSettings *settings;
    AditFigure *figure;
} BuildTask;

G_DEFINE_FINAL_TYPE(AditViewPane, adit_view_pane, GTK_TYPE_WIDGET)

static guint answered_signal;
static guint changed_signal;

static gboolean dim(gpointer data)
{
    AditViewPane *self = data;
    self->dimmer = 0;
    gtk_widget_set_opacity(GTK_WIDGET(self->figure_view), 0.35);
    return G_SOURCE_REMOVE;
}

static void show_figure(AditViewPane *self, AditFigure *figure)
{
    g_clear_handle_id(&self->dimmer, g_source_remove);
    gtk_widget_set_opacity(GTK_WIDGET(self->figure_view), 1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->figure_view), GTK_ACCESSIBLE_STATE_BUSY, FALSE,
                                -1);
    adit_figure_view_set(self->figure_view, figure);
}

static gboolean build(AditTask *task, const AditJob *job, GError **error)
{
    BuildTask *building = (BuildTask *)task;
    building->figure = adit_view_build(building->settings, &building->scene, job, error);
    return building->figure != NULL;
}

static void finish_building(AditTask *task, const GError *error)
{
    AditViewPane *self = ADIT_VIEW_PANE(task->owner);
    self->stale = adit_error_is_stop(error);
    self->built = !error;
    show_figure(self, error ? adit_message_figure(g_strdup(error->message))
                            : g_steal_pointer(&((BuildTask *)task)->figure));
}

static void clear_building(AditTask *task)
{
    BuildTask *building = (BuildTask *)task;
    adit_scene_clear(&building->scene);
    adit_settings_unref(building->settings);
    g_clear_pointer(&building->figure, adit_figure_free);
}

static void start_building(AditViewPane *self)
{
    static const AditTaskClass class = {sizeof(BuildTask), build, finish_building, clear_building};
    BuildTask *building = (BuildTask *)adit_task_new(&class, G_OBJECT(self));
    building->scene = adit_scene_copy(&self->scene);
    building->settings = adit_settings_ref(adit_form_settings(self->form));
    building->task.job->seed = self->scene.run ? self->scene.run->seed : 1;
    gtk_accessible_update_state(GTK_ACCESSIBLE(self->figure_view), GTK_ACCESSIBLE_STATE_BUSY, TRUE,
                                -1);
    if (!self->dimmer)
        self->dimmer = g_timeout_add(DIM_AFTER_MILLISECONDS, dim, self);
    adit_widget_start(&building->task, &self->building, NULL);
}

static void refresh(AditViewPane *self)
{
    if (self->overlays)
        adit_overlay_button_set(self->overlays, self->scene.run,
                                adit_settings_text(adit_form_settings(self->form), "overlays"));
    self->stale = self->scene.table &&
                  adit_view_find(adit_form_settings(self->form)->id)->suits(&self->scene);
    self->built = FALSE;
    adit_task_cancel(&self->building);
    if (self->stale && gtk_widget_get_mapped(GTK_WIDGET(self)))
        start_building(self);
    else
        show_figure(self, NULL);
}

static void on_settings_changed(AditViewPane *self)
{
    refresh(self);
    g_signal_emit(self, changed_signal, 0);
}

void adit_view_pane_set_scene(AditViewPane *self, const AditScene *scene)
{
    if (scene->table == self->scene.table && scene->run == self->scene.run &&
        scene->runs == self->scene.runs)
        return;
    g_auto(AditScene) former = self->scene;
    self->scene = adit_scene_copy(scene);
    adit_form_set(self->form, adit_form_settings(self->form), scene->table);
    const AditView *view = adit_view_find(adit_form_settings(self->form)->id);
    if (self->built && view->adopt && scene->table && view->suits(scene) &&
        view->adopt(adit_figure_view_get(self->figure_view), scene)) {
        adit_figure_view_redraw(self->figure_view);
        return;
    }
    refresh(self);
}

const AditSettings *adit_view_pane_settings(AditViewPane *self)
{
    return adit_form_settings(self->form);
}

void adit_view_pane_set_settings(AditViewPane *self, const AditSettings *settings)
{
    if (adit_settings_equal(settings, adit_form_settings(self->form)))
        return;
    adit_form_set(self->form, settings, self->scene.table);
    on_settings_changed(self);
}

void adit_view_pane_apply(AditViewPane *self, const char *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_form_settings(self->form));
    if (adit_settings_apply(settings, options, &error))
        adit_view_pane_set_settings(self, settings);
    else
        adit_notify(GTK_WIDGET(self), error->message);
}

void adit_view_pane_fold_all_but(AditViewPane *self, const char *const *ids)
{
    adit_form_fold_all_but(self->form, ids);
}

gboolean adit_view_pane_is_building(AditViewPane *self)
{
    return self->building != NULL;
}

AditFigureView *adit_view_pane_figure_view(AditViewPane *self)
{
    return self->figure_view;
}

static void on_answered(AditViewPane *self, const AditHit *hit)
{
    /* Text that begins with an option, rather than with a view's id, is for this pane. */
    if (hit->view_change && hit->view_change[strcspn(hit->view_change, " =")] == '=')
        adit_view_pane_apply(self, hit->view_change);
    g_signal_emit(self, answered_signal, 0, hit);
}

static void on_overlays(AditViewPane *self, const char *ids)
{
    g_autofree char *option = g_strconcat("overlays=", ids, NULL);
    adit_view_pane_apply(self, option);
}

/* On a projector the picture needs the room. The bar returns with the settings pane. */
static void update_bar(AditViewPane *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    gboolean presenting = FALSE;
    gboolean sidebar = TRUE;
    if (ADW_IS_APPLICATION_WINDOW(window))
        g_object_get(window, "presenting", &presenting, "show-sidebar", &sidebar, NULL);
    if (self->bar)
        gtk_widget_set_visible(self->bar, !presenting || sidebar);
}

static void adit_view_pane_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(adit_view_pane_parent_class)->root(widget);
    adit_connect(gtk_widget_get_root(widget), "notify::show-sidebar", update_bar, widget);
    update_bar(ADIT_VIEW_PANE(widget));
}

static void adit_view_pane_map(GtkWidget *widget)
{
    AditViewPane *self = ADIT_VIEW_PANE(widget);
    GTK_WIDGET_CLASS(adit_view_pane_parent_class)->map(widget);
    if (self->stale && !self->building)
        start_building(self);
}

static void adit_view_pane_unmap(GtkWidget *widget)
{
    adit_task_cancel(&ADIT_VIEW_PANE(widget)->building);
    GTK_WIDGET_CLASS(adit_view_pane_parent_class)->unmap(widget);
}

static void adit_view_pane_dispose(GObject *object)
{
    AditViewPane *self = ADIT_VIEW_PANE(object);
    g_clear_handle_id(&self->dimmer, g_source_remove);
    adit_scene_clear(&self->scene);
    adit_unparent_children(GTK_WIDGET(self));
    G_OBJECT_CLASS(adit_view_pane_parent_class)->dispose(object);
}

static void adit_view_pane_class_init(AditViewPaneClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_view_pane_dispose;
    GTK_WIDGET_CLASS(class)->root = adit_view_pane_root;
    GTK_WIDGET_CLASS(class)->map = adit_view_pane_map;
    GTK_WIDGET_CLASS(class)->unmap = adit_view_pane_unmap;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BOX_LAYOUT);
    answered_signal = adit_new_signal(class, "answered", 1, G_TYPE_POINTER);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_view_pane_init(AditViewPane *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_layout_manager(GTK_WIDGET(self))),
                                   GTK_ORIENTATION_VERTICAL);
    self->form = ADIT_FORM(adit_form_new(ADIT_FORM_BAR));
    self->figure_view = ADIT_FIGURE_VIEW(adit_figure_view_new());
    gtk_widget_set_hexpand(GTK_WIDGET(self->form), TRUE);
    adit_connect(self->form, "changed", on_settings_changed, self);
    adit_connect(self->figure_view, "answered", on_answered, self);
}

GtkWidget *adit_view_pane_new(const AditView *view, AditPaneStyle style)
{
    AditViewPane *self = g_object_new(ADIT_TYPE_VIEW_PANE, NULL);
    g_autoptr(AditSettings) settings = adit_settings_new_for(view->id, view->options);
    adit_form_set(self->form, settings, NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->form), style == ADIT_PANE_FULL);

    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_widget_add_css_class(bar, "view-bar");
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(self->form));
    if (style != ADIT_PANE_FULL || !view->options) {
        gtk_widget_set_visible(GTK_WIDGET(self->form), FALSE);
        gtk_box_append(GTK_BOX(bar), adit_label_new(_(view->help), "caption dim-label", FALSE));
    }
    if (adit_settings_option(settings, "overlays")) {
        self->overlays = ADIT_OVERLAY_BUTTON(adit_overlay_button_new());
        adit_connect(self->overlays, "changed", on_overlays, self);
        gtk_box_append(GTK_BOX(bar), GTK_WIDGET(self->overlays));
    }
    if (style != ADIT_PANE_BARE)
        gtk_box_append(GTK_BOX(bar), style == ADIT_PANE_MENU_ONLY
                                         ? adit_figure_view_new_tools(self->figure_view)
                                         : adit_figure_view_new_menu_button(self->figure_view));
    gtk_widget_set_visible(bar, style != ADIT_PANE_BARE);
    self->bar = style == ADIT_PANE_BARE ? NULL : bar;
    gtk_widget_set_parent(bar, GTK_WIDGET(self));
    gtk_widget_set_parent(GTK_WIDGET(self->figure_view), GTK_WIDGET(self));
    return GTK_WIDGET(self);
}
