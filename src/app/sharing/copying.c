/* Copy as Command: finds where adit-cli can read the rows of the run that is showing. */
#include "app/sharing/sharing.h"

#include "app/widgets/common.h"
#include "workspace/examples.h"

#include <string.h>

enum {
    /* Linux takes no argument of more than 128 KiB, and a filter may list every row. */
    LONGEST_LINE = 100000,
};

/* NULL for a file without a path, or with one that the clipboard cannot carry. */
static char *path_of(GFile *file)
{
    g_autofree char *path = file ? g_file_get_path(file) : NULL;
    return path && g_utf8_validate(path, -1, NULL) ? g_steal_pointer(&path) : NULL;
}

static char *locate(const AditOrigin *origin)
{
    if (!origin->bytes)
        return path_of(origin->file);
    g_auto(AditOrigin) example = adit_example_origin(origin->name);
    return example.bytes ? g_strconcat(ADIT_EXAMPLE_PREFIX, origin->name, NULL) : NULL;
}

static char *line_from_files(AditWorkspace *workspace, AditRunPage *page, const AditRun *run)
{
    const AditOrigin *origin = adit_workspace_origin(workspace);
    g_autofree char *path = locate(origin);
    g_autofree char *test_path =
        path_of(adit_run_form_test_file(adit_run_page_form(page), run->request.test));
    if (!path || (run->request.test && !test_path))
        return NULL;
    g_autofree char *line = adit_command_line(run, &(AditSource){path, origin->options, test_path});
    return strlen(line) <= LONGEST_LINE ? g_steal_pointer(&line) : NULL;
}

static char *line_from_workspace(AditWorkspace *workspace, const AditEntry *entry)
{
    g_autofree char *path = path_of(adit_workspace_file(workspace));
    return path && !adit_workspace_is_modified(workspace)
               ? adit_command_line(entry->run, &(AditSource){path, .kept_run = entry->number})
               : NULL;
}

static void on_save_chosen(GtkWidget *window)
{
    gtk_widget_activate_action(window, "win.save", NULL);
}

static void ask_to_save(AditWindow *window)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        GTK_WINDOW(window), _("Save the Workspace First"),
        _("The command will read this run’s rows from the workspace file, so save it and then copy "
          "the command again.")));
    adw_message_dialog_add_responses(dialog, "cancel", _("Cancel"), "save", _("Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adit_connect(dialog, "response::save", on_save_chosen, window);
    gtk_window_present(GTK_WINDOW(dialog));
}

void adit_copy_command(AditWindow *window)
{
    GtkWidget *widget = GTK_WIDGET(window);
    AditWorkspace *workspace = adit_widget_workspace(widget);
    AditRunPage *page = adit_window_run_page(window, adit_window_current_tab(window));
    const AditEntry *entry = page ? adit_run_page_entry(page) : NULL;
    if (!entry) {
        adit_notify(widget, _("Show a run in Classify, Associate or Cluster first"));
        return;
    }
    g_autofree char *line = line_from_files(workspace, page, entry->run);
    line = line ? line : line_from_workspace(workspace, entry);
    if (!line) {
        ask_to_save(window);
        return;
    }
    gdk_clipboard_set_text(gtk_widget_get_clipboard(widget), line);
    adit_notify(widget, _("The command was copied"));
}
