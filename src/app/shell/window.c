#include "app/shell/window.h"

#include "app/associate/associate-tab.h"
#include "app/classify/classify-tab.h"
#include "app/cluster/cluster-tab.h"
#include "app/lessons/presenter.h"
#include "app/preprocess/preprocess-tab.h"
#include "app/sharing/sharing.h"
#include "app/shell/opening.h"
#include "app/shell/recovery.h"
#include "app/shell/saving.h"
#include "app/shell/status-bar.h"
#include "app/shell/welcome.h"
#include "app/visualize/visualize-tab.h"
#include "app/widgets/common.h"
#include "app/widgets/exporting.h"
#include "app/widgets/run-page.h"

#include <string.h>

enum {
    SHOW_SIDEBAR = 1,
    SHOW_INSPECTOR,
    PRESENTING,
    PROPERTY_END,
};

static const struct {
    const char *id;
    GtkWidget *(*make)(AditWorkspace *workspace);
} tabs[] = {
    {"preprocess", adit_preprocess_tab_new}, {"classify", adit_classify_tab_new},
    {"associate", adit_associate_tab_new},   {"cluster", adit_cluster_tab_new},
    {"visualize", adit_visualize_tab_new},
};

struct _AditWindow {
    AdwApplicationWindow parent;
    AdwToastOverlay *toasts;
    GtkStack *pages;
    GtkStack *titles;
    AdwViewStack *stack;
    GtkWidget *open_button;
    GtkWidget *data_buttons;
    GMenu *recent_menu;
    GMenu *examples_menu;
    GMenu *lessons_menu;
    GtkWidget *header;
    AditLessonBar *lesson_bar;
    AditStatusBar *status_bar;
    AditWorkspace *workspace;
    gboolean flags[PROPERTY_END];
};

G_DEFINE_FINAL_TYPE(AditWindow, adit_window, ADW_TYPE_APPLICATION_WINDOW)

/* A workspace file may have brought runs for a tab that was not yet made. */
static void show_latest_run(AditWindow *self, GtkWidget *tab)
{
    AditRunPage *page = ADIT_RUN_PAGE(adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE));
    if (!page)
        return;
    const AditKind kind = adit_run_form_request(adit_run_page_form(page)).settings->scheme->kind;
    g_autoptr(AditEntry) latest =
        g_list_model_get_item(G_LIST_MODEL(adit_workspace_history(self->workspace, kind)), 0);
    if (latest)
        adit_run_page_show(page, latest);
}

gboolean adit_window_has_made_tab(AditWindow *self, const char *id)
{
    return adw_bin_get_child(ADW_BIN(adw_view_stack_get_child_by_name(self->stack, id))) != NULL;
}

char *adit_window_dup_name(AditWindow *self)
{
    GFile *file = adit_workspace_file(self->workspace);
    g_autofree char *base = file ? g_file_get_basename(file) : NULL;
    return base ? g_filename_display_name(base)
                : g_strdup(adit_workspace_origin(self->workspace)->name);
}

GtkWidget *adit_window_tab(AditWindow *self, const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(tabs) && adit_workspace_table(self->workspace); i++) {
        if (!g_str_equal(tabs[i].id, id))
            continue;
        AdwBin *place = ADW_BIN(adw_view_stack_get_child_by_name(self->stack, id));
        if (!adw_bin_get_child(place)) {
            adw_bin_set_child(place, tabs[i].make(self->workspace));
            show_latest_run(self, adw_bin_get_child(place));
        }
        return adw_bin_get_child(place);
    }
    return NULL;
}

const char *adit_window_current_tab(AditWindow *self)
{
    return adw_view_stack_get_visible_child_name(self->stack);
}

static AditRunPage *current_run_page(AditWindow *self)
{
    return adit_window_run_page(self, adit_window_current_tab(self));
}

static void enable(AditWindow *self, const char *action, gboolean enabled)
{
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), action)), enabled);
}

static void update_actions(AditWindow *self)
{
    const gboolean has_data = adit_workspace_table(self->workspace) != NULL;
    enable(self, "undo", adit_workspace_can_undo(self->workspace));
    enable(self, "redo", adit_workspace_can_redo(self->workspace));
    enable(self, "tab", has_data);
    enable(self, "save", has_data);
    enable(self, "save-as", has_data);
    enable(self, "save-data", has_data);
    enable(self, "run", current_run_page(self) != NULL);
}

static void on_tab_switched(AditWindow *self)
{
    if (!self->workspace || !adit_window_current_tab(self))
        return;
    update_actions(self);
    /* The other tabs would still be read out by a screen reader. */
    for (gsize i = 0; i < G_N_ELEMENTS(tabs); i++) {
        GtkWidget *tab =
            adw_bin_get_child(ADW_BIN(adw_view_stack_get_child_by_name(self->stack, tabs[i].id)));
        if (tab)
            gtk_widget_set_visible(tab, g_str_equal(tabs[i].id, adit_window_current_tab(self)));
    }
}

static void update_title(AditWindow *self)
{
    g_autofree char *name = adit_window_dup_name(self);
    g_autofree char *title = g_strdup_printf(
        "%s%s – Adit", adit_workspace_is_modified(self->workspace) ? "• " : "", name);
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void on_data_changed(AditWindow *self)
{
    gtk_stack_set_visible_child_name(self->pages, "tabs");
    gtk_stack_set_visible_child_name(self->titles, "tabs");
    gtk_widget_hide(gtk_stack_get_child_by_name(self->pages, "welcome"));
    gtk_widget_show(self->data_buttons);
    update_actions(self);
}

static void show_message(AditWindow *self, const char *heading, const char *message)
{
    AdwMessageDialog *dialog =
        ADW_MESSAGE_DIALOG(adw_message_dialog_new(GTK_WINDOW(self), heading, message));
    adw_message_dialog_add_response(dialog, "close", _("Close"));
    gtk_window_present(GTK_WINDOW(dialog));
}

static AdwToast *new_toast(const char *text)
{
    g_autofree char *markup = g_markup_escape_text(text, -1);
    return adw_toast_new(markup);
}

static void on_warned(AditWindow *self, GStrv warnings)
{
    g_autofree char *all = g_strjoinv("\n\n", warnings);
    AdwToast *toast = new_toast(warnings[0]);
    adw_toast_set_timeout(toast, 8);
    adw_toast_set_button_label(toast, _("Details"));
    adw_toast_set_action_target(toast, "s", all);
    adw_toast_set_action_name(toast, "win.show-notes");
    adw_toast_overlay_add_toast(self->toasts, toast);
}

static void on_show_notes(GSimpleAction *action, GVariant *text, gpointer self)
{
    show_message(self, _("Notes"), g_variant_get_string(text, NULL));
}

static void on_notify(GSimpleAction *action, GVariant *text, gpointer self)
{
    AdwToast *toast = new_toast(g_variant_get_string(text, NULL));
    adw_toast_set_timeout(toast, 3);
    adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
    adw_toast_overlay_add_toast(ADIT_WINDOW(self)->toasts, toast);
}

static void on_tab(GSimpleAction *action, GVariant *id, gpointer self)
{
    if (adit_window_tab(self, g_variant_get_string(id, NULL)))
        adw_view_stack_set_visible_child_name(ADIT_WINDOW(self)->stack,
                                              g_variant_get_string(id, NULL));
}

static void on_run(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_run_page_run(current_run_page(self));
}

static void on_stop(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_activity_stop(adit_workspace_activity(ADIT_WINDOW(self)->workspace));
}

static void on_undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_workspace_undo(ADIT_WINDOW(self)->workspace);
}

static void on_redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_workspace_redo(ADIT_WINDOW(self)->workspace);
}

static void on_select_none(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    adit_workspace_select(ADIT_WINDOW(self)->workspace, NULL, ADIT_SELECT_REPLACE);
}

static void on_save_data(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    AditWorkspace *workspace = ADIT_WINDOW(self)->workspace;
    const char *file = adit_workspace_origin(workspace)->name;
    g_autofree char *name = g_strdup_printf("%.*s.arff", (int)strcspn(file, "."), file);
    adit_save_table(self, adit_workspace_table(workspace), name);
}

static void adit_window_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_boolean(value, ADIT_WINDOW(object)->flags[id]);
}

static void adit_window_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec)
{
    ADIT_WINDOW(object)->flags[id] = g_value_get_boolean(value);
}

static void adit_window_dispose(GObject *object)
{
    AditWindow *self = ADIT_WINDOW(object);
    if (self->workspace)
        adit_activity_cancel(adit_workspace_activity(self->workspace));
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(adit_window_parent_class)->dispose(object);
}

static void adit_window_class_init(AditWindowClass *class)
{
    GObjectClass *object_class = G_OBJECT_CLASS(class);
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    object_class->get_property = adit_window_get_property;
    object_class->set_property = adit_window_set_property;
    object_class->dispose = adit_window_dispose;
    g_object_class_install_property(object_class, SHOW_SIDEBAR,
                                    g_param_spec_boolean("show-sidebar", NULL, NULL, TRUE,
                                                         G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
    g_object_class_install_property(object_class, SHOW_INSPECTOR,
                                    g_param_spec_boolean("show-inspector", NULL, NULL, TRUE,
                                                         G_PARAM_READWRITE | G_PARAM_CONSTRUCT));
    g_object_class_install_property(
        object_class, PRESENTING,
        g_param_spec_boolean("presenting", NULL, NULL, FALSE, G_PARAM_READWRITE));
    g_type_ensure(ADIT_TYPE_LESSON_BAR);
    g_type_ensure(ADIT_TYPE_STATUS_BAR);
    g_type_ensure(ADIT_TYPE_WELCOME);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("shell/window.ui"));
    adit_bind_child(class, AditWindow, toasts);
    adit_bind_child(class, AditWindow, pages);
    adit_bind_child(class, AditWindow, titles);
    adit_bind_child(class, AditWindow, stack);
    adit_bind_child(class, AditWindow, open_button);
    adit_bind_child(class, AditWindow, data_buttons);
    adit_bind_child(class, AditWindow, recent_menu);
    adit_bind_child(class, AditWindow, examples_menu);
    adit_bind_child(class, AditWindow, lessons_menu);
    adit_bind_child(class, AditWindow, header);
    adit_bind_child(class, AditWindow, lesson_bar);
    adit_bind_child(class, AditWindow, status_bar);
    gtk_widget_class_bind_template_callback(widget_class, on_tab_switched);
    gtk_widget_class_install_property_action(widget_class, "win.show-sidebar", "show-sidebar");
    gtk_widget_class_install_property_action(widget_class, "win.show-inspector", "show-inspector");
    /* Bindings rather than accelerators, so that a text entry keeps its own undo and paste. */
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                        "win.redo", NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_y, GDK_CONTROL_MASK, "win.redo",
                                        NULL);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_v, GDK_CONTROL_MASK, "win.paste",
                                        NULL);
}

static void adit_window_init(AditWindow *self)
{
    static const GActionEntry entries[] = {
        {"notify", on_notify, "s"},  {"show-notes", on_show_notes, "s"},
        {"tab", on_tab, "s"},        {"run", on_run},
        {"stop", on_stop},           {"undo", on_undo},
        {"redo", on_redo},           {"select-none", on_select_none},
        {"save-data", on_save_data},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
    gtk_widget_init_template(GTK_WIDGET(self));
    /* libadwaita 1.2 gives the arrow of a split button no name. */
    adit_set_accessible_name(adit_find_descendant(self->open_button, GTK_TYPE_MENU_BUTTON),
                             _("Recent files and examples"));
    self->workspace = adit_workspace_new();
    adit_window_set_workspace(GTK_WINDOW(self), self->workspace);
    adit_opening_set_up(GTK_APPLICATION_WINDOW(self), self->recent_menu, self->examples_menu);
    adit_sharing_set_up(self);
    adit_making_set_up(GTK_APPLICATION_WINDOW(self));
    adit_saving_set_up(self);
    adit_recovery_watch(self);
    adit_connect(self->workspace, "modified", update_title, self);
    adit_lesson_bar_set_up(self->lesson_bar, self->lessons_menu);
    adit_presenter_set_up(self->lesson_bar, self->header, GTK_WIDGET(self->status_bar));
    adit_status_bar_watch(self->status_bar, self->workspace);
    adit_connect(self->workspace, "data-changed", on_data_changed, self);
    adit_connect(self->workspace, "failed", show_message, self);
    adit_connect(self->workspace, "warned", on_warned, self);
    update_actions(self);
}

AditWindow *adit_window_new(GtkApplication *application)
{
    return g_object_new(ADIT_TYPE_WINDOW, "application", application, NULL);
}
