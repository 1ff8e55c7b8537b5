#include "app/shell/opening.h"

#include "app/import/import-dialog.h"
#include "app/sharing/sharing.h"
#include "app/widgets/common.h"
#include "workspace/examples.h"
#include "workspace/lesson.h"

#include <string.h>

enum {
    MOST_RECENT = 6,
};

static void open_file(GtkWidget *window, GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);
    if (adit_is_lesson(file))
        g_action_group_activate_action(G_ACTION_GROUP(window), "lesson", g_variant_new_string(uri));
    else
        adit_workspace_open(adit_widget_workspace(window), &(AditOrigin){file});
}

static void on_open(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_choose_file(window, _("Open Data"), NULL, NULL, open_file);
}

static void import_file(GtkWidget *window, GFile *file)
{
    adit_import_dialog_present(GTK_WINDOW(window), &(AditOrigin){file});
}

static void on_import(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_choose_file(window, _("Import Data"), NULL, NULL, import_file);
}

static void on_reimport(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_import_dialog_present(window, adit_workspace_origin(adit_widget_workspace(window)));
}

static void update_reimport(GActionMap *window)
{
    const AditOrigin *origin = adit_workspace_origin(adit_widget_workspace(GTK_WIDGET(window)));
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(window, "reimport")),
                                origin && (origin->file || origin->bytes));
}

static void on_open_uri(GSimpleAction *action, GVariant *uri, gpointer window)
{
    g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
    open_file(window, file);
}

static void on_open_example(GSimpleAction *action, GVariant *file, gpointer window)
{
    g_auto(AditOrigin) origin = adit_example_origin(g_variant_get_string(file, NULL));
    if (origin.name)
        adit_workspace_open(adit_widget_workspace(window), &origin);
}

static gboolean open_value(GtkWidget *window, const GValue *value)
{
    if (G_VALUE_HOLDS(value, G_TYPE_FILE)) {
        open_file(window, g_value_get_object(value));
        return TRUE;
    }
    const char *text = g_value_get_string(value);
    if (text && adit_is_command(text)) {
        adit_paste_command(ADIT_WINDOW(window), text);
        return TRUE;
    }
    /* One line is no table, and a stray paste must not replace the data. */
    if (!text || text[strcspn(text, "\r\n")] == '\0') {
        adit_notify(window, _("The clipboard holds no table"));
        return FALSE;
    }
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    adit_workspace_open(adit_widget_workspace(window),
                        &(AditOrigin){.bytes = bytes, .name = (char *)_("Pasted table")});
    return TRUE;
}

static void on_pasted(GObject *clipboard, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkWidget) window = data;
    const GValue *value = gdk_clipboard_read_value_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_mapped(window))
        return;
    if (value)
        open_value(window, value);
    else
        adit_notify(window, _("The clipboard holds no table"));
}

static void on_paste(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GdkClipboard *clipboard = gtk_widget_get_clipboard(window);
    const gboolean has_file =
        gdk_content_formats_contain_gtype(gdk_clipboard_get_formats(clipboard), G_TYPE_FILE);
    gdk_clipboard_read_value_async(clipboard, has_file ? G_TYPE_FILE : G_TYPE_STRING,
                                   G_PRIORITY_DEFAULT, NULL, on_pasted, g_object_ref(window));
}

static void append_item(GMenu *menu, const char *label, const char *action, const char *target)
{
    /* A single underscore would mark a mnemonic. */
    g_autoptr(GString) shown = g_string_new(label);
    g_string_replace(shown, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(shown->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}

static gint newest_first(gconstpointer a, gconstpointer b)
{
    return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)b),
                               gtk_recent_info_get_modified((GtkRecentInfo *)a));
}

static void list_recent(GMenu *menu)
{
    GList *items =
        g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), newest_first);
    g_menu_remove_all(menu);
    for (const GList *link = items;
         link && g_menu_model_get_n_items(G_MENU_MODEL(menu)) < MOST_RECENT; link = link->next)
        if (gtk_recent_info_has_group(link->data, "Adit"))
            append_item(menu, gtk_recent_info_get_display_name(link->data), "win.open-uri",
                        gtk_recent_info_get_uri(link->data));
    g_list_free_full(items, (GDestroyNotify)gtk_recent_info_unref);
}

void adit_remember_file(GFile *file)
{
    g_autofree char *uri = g_file_get_uri(file);
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *type = g_content_type_guess(name, NULL, 0, NULL);
    const GtkRecentData data = {
        NULL, NULL, type, (char *)"Adit", (char *)"adit %u", (char *[]){(char *)"Adit", NULL}};
    gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri, &data);
}

static void on_opened(AditWorkspace *workspace)
{
    if (adit_workspace_origin(workspace)->file)
        adit_remember_file(adit_workspace_origin(workspace)->file);
}

void adit_opening_set_up(GtkApplicationWindow *window, GMenu *recent_menu, GMenu *examples_menu)
{
    static const GActionEntry entries[] = {
        {"open", on_open},
        {"import", on_import},
        {"reimport", on_reimport},
        {"open-uri", on_open_uri, "s"},
        {"open-example", on_open_example, "s"},
        {"paste", on_paste},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    for (const AditExample *example = adit_examples; example->file; example++)
        append_item(examples_menu, _(example->title), "win.open-example", example->file);
    list_recent(recent_menu);
    adit_connect(gtk_recent_manager_get_default(), "changed", list_recent, recent_menu);

    GtkDropTarget *drop = gtk_drop_target_new(G_TYPE_FILE, GDK_ACTION_COPY);
    adit_connect(drop, "drop", open_value, window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(drop));

    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(window));
    g_signal_connect(workspace, "opened", G_CALLBACK(on_opened), NULL);
    adit_connect(workspace, "refused", adit_import_offer, window);
    adit_connect(workspace, "opened", update_reimport, window);
    update_reimport(G_ACTION_MAP(window));
}
