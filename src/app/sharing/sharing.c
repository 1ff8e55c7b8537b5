#include "app/sharing/sharing.h"

#include "app/widgets/common.h"

AditRunPage *adit_window_run_page(AditWindow *window, const char *id)
{
    GtkWidget *tab = adit_window_tab(window, id);
    return tab ? ADIT_RUN_PAGE(adit_find_descendant(tab, ADIT_TYPE_RUN_PAGE)) : NULL;
}

static void on_export(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_report_dialog_present(window);
}

static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_copy_command(window);
}

static void on_text(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_mapped(window))
        return;
    if (text && adit_is_command(text))
        adit_paste_command(ADIT_WINDOW(window), text);
    else
        adit_notify(window, _("The clipboard holds no command or scheme, such as “kmeans k=3”"));
}

static void on_paste(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, on_text,
                                  g_object_ref(window));
}

static const GActionEntry entries[] = {
    {"export-report", on_export},
    {"copy-command", on_copy},
    {"paste-command", on_paste},
};

static void update_actions(GActionMap *window)
{
    for (gsize i = 0; i < G_N_ELEMENTS(entries); i++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(window, entries[i].name)),
            adit_workspace_table(adit_widget_workspace(GTK_WIDGET(window))) != NULL);
}

void adit_sharing_set_up(AditWindow *window)
{
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    adit_connect(adit_widget_workspace(GTK_WIDGET(window)), "opened", update_actions, window);
    update_actions(G_ACTION_MAP(window));
}
