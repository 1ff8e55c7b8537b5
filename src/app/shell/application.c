#include "config.h"

#include "app/shell/application.h"

#include "app/shell/geometry.h"
#include "app/shell/help-window.h"
#include "app/shell/recovery.h"
#include "app/shell/shortcuts.h"
#include "app/shell/window.h"
#include "app/widgets/common.h"

static void on_activate(GtkApplication *application)
{
    gtk_window_present(GTK_WINDOW(adit_window_new(application)));
}

static void on_open(GtkApplication *application, GFile **files, int count)
{
    for (int i = 0; i < count; i++) {
        AditWindow *window = adit_window_new(application);
        g_autofree char *uri = g_file_get_uri(files[i]);
        g_action_group_activate_action(G_ACTION_GROUP(window), "open-uri",
                                       g_variant_new_string(uri));
        gtk_window_present(GTK_WINDOW(window));
    }
}

static void on_new_window(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    on_activate(application);
}

static void on_quit(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(application));
    for (const GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void on_about(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    g_autoptr(GBytes) credits = g_resources_lookup_data("/org/adit/Adit/examples/CREDITS",
                                                        G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autofree char *markup = g_markup_escape_text(g_bytes_get_data(credits, NULL), -1);
    AdwAboutWindow *about = g_object_new(
        ADW_TYPE_ABOUT_WINDOW, "transient-for", gtk_application_get_active_window(application),
        "application-name", "Adit", "application-icon", ADIT_APP_ID, "version", ADIT_VERSION,
        "developer-name", _("A data-mining workbench"), "license-type", GTK_LICENSE_GPL_3_0,
        "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    adw_about_window_add_legal_section(about, _("Example data"), NULL, GTK_LICENSE_CUSTOM, markup);
    gtk_window_present(GTK_WINDOW(about));
}

static gboolean offer_recovery(gpointer application)
{
    GtkWindow *window = gtk_application_get_active_window(application);
    if (window)
        adit_recovery_offer(ADIT_WINDOW(window));
    return G_SOURCE_REMOVE;
}

static void on_help(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    GtkWindow *window = gtk_application_get_active_window(application);
    const gboolean has_tabs =
        ADIT_IS_WINDOW(window) && adit_workspace_table(adit_widget_workspace(GTK_WIDGET(window)));
    g_autofree char *page =
        g_strconcat(has_tabs ? adit_window_current_tab(ADIT_WINDOW(window)) : "tour", ".md", NULL);
    adit_help_show(page);
}

static void on_shortcuts(GSimpleAction *action, GVariant *parameter, gpointer application)
{
    gtk_window_present(adit_shortcuts_window_new(gtk_application_get_active_window(application)));
}

static void on_window_added(GtkApplication *application, GtkWindow *window)
{
    if (ADIT_IS_WINDOW(window))
        adit_remember_geometry(window);
}

static void on_startup(GtkApplication *application)
{
    static const GActionEntry entries[] = {
        {"new-window", on_new_window}, {"quit", on_quit}, {"about", on_about}, {"help", on_help},
        {"shortcuts", on_shortcuts},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(application), entries, G_N_ELEMENTS(entries),
                                    application);
    adit_shortcuts_install(application);
    gtk_window_set_default_icon_name(ADIT_APP_ID);
    g_idle_add(offer_recovery, application);
}

GApplication *adit_application_new(void)
{
    g_set_application_name("Adit");
    AdwApplication *application = adw_application_new(ADIT_APP_ID, G_APPLICATION_HANDLES_OPEN);
    g_application_set_option_context_parameter_string(G_APPLICATION(application), _("[FILE…]"));
    g_signal_connect(application, "startup", G_CALLBACK(on_startup), NULL);
    g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(on_activate), NULL);
    g_signal_connect(application, "open", G_CALLBACK(on_open), NULL);
    return G_APPLICATION(application);
}
