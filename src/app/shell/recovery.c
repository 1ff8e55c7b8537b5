#include "app/shell/recovery.h"

#include "app/shell/opening.h"
#include "app/shell/saving.h"
#include "app/widgets/common.h"

enum {
    LEAST_DELAY_MILLISECONDS = 2000,
    /* The next copy waits this many times as long as the last one took. */
    PATIENCE = 20,
};

static const char KEEPER_KEY[] = "adit-recovery";
static const char LEFT_KEY[] = "adit-left-files";

typedef struct {
    AditWindow *window;
    GFile *file;
    AditTask *writing;
    guint timer;
    guint delay;
} Keeper;

static Keeper *keeper_of(AditWindow *window)
{
    return g_object_get_data(G_OBJECT(window), KEEPER_KEY);
}

static GFile *new_folder(void)
{
    return g_file_new_build_filename(g_get_user_state_dir(), "adit", "recovery", NULL);
}

static gboolean write_copy(AditTask *task, const AditJob *job, GError **error)
{
    GFile *file = ((AditSaveTask *)task)->file;
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_mkdir_with_parents(g_file_peek_path(folder), 0700);
    const gboolean written = adit_save_task_work(task, job, error);
    /* The work was saved or discarded just as the copy was finished. */
    if (written && adit_job_is_stopping(job))
        g_file_delete(file, NULL, NULL);
    return written;
}

static void on_modified(AditWindow *window);

static void finish_copy(AditTask *task, const GError *error)
{
    AditWindow *window = ADIT_WINDOW(task->owner);
    keeper_of(window)->delay =
        MAX(LEAST_DELAY_MILLISECONDS, (guint)(1000 * PATIENCE * task->seconds));
    if (((AditSaveTask *)task)->revision !=
        adit_workspace_revision(adit_widget_workspace(GTK_WIDGET(window))))
        on_modified(window);
}

static gboolean start_copy(gpointer data)
{
    static const AditTaskClass class = {sizeof(AditSaveTask), write_copy, finish_copy,
                                        adit_save_task_clear};
    Keeper *keeper = data;
    AditSaveTask *save =
        adit_save_task_new(&class, G_OBJECT(keeper->window), keeper->window, keeper->file);
    keeper->timer = 0;
    save->task.unseen = TRUE;
    adit_widget_start(&save->task, &keeper->writing, NULL);
    return G_SOURCE_REMOVE;
}

static void drop_copy(AditWindow *window)
{
    Keeper *keeper = keeper_of(window);
    g_clear_handle_id(&keeper->timer, g_source_remove);
    adit_task_cancel(&keeper->writing);
    g_file_delete(keeper->file, NULL, NULL);
}

static void on_modified(AditWindow *window)
{
    Keeper *keeper = keeper_of(window);
    if (!adit_workspace_is_modified(adit_widget_workspace(GTK_WIDGET(window))))
        drop_copy(window);
    else if (!keeper->timer && !keeper->writing)
        keeper->timer = g_timeout_add(keeper->delay, start_copy, keeper);
}

static gboolean is_left_file(GFile *file)
{
    g_autoptr(GFile) folder = new_folder();
    return file && g_file_has_parent(file, folder);
}

/* The file that was left becomes this window's copy, until the user saves or discards the work. */
static void on_restored(AditWindow *window)
{
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(window));
    if (!is_left_file(adit_workspace_file(workspace))) {
        adit_remember_file(adit_workspace_file(workspace));
        return;
    }
    g_set_object(&keeper_of(window)->file, adit_workspace_file(workspace));
    adit_workspace_mark_unsaved(workspace);
}

static void free_keeper(Keeper *keeper)
{
    g_clear_handle_id(&keeper->timer, g_source_remove);
    g_object_unref(keeper->file);
    g_free(keeper);
}

void adit_recovery_watch(AditWindow *window)
{
    g_autoptr(GFile) folder = new_folder();
    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *name = g_strconcat(unique, ADIT_DOCUMENT_EXTENSION, NULL);
    Keeper *keeper = g_new(Keeper, 1);
    *keeper = (Keeper){window, g_file_get_child(folder, name), .delay = LEAST_DELAY_MILLISECONDS};
    g_object_set_data_full(G_OBJECT(window), KEEPER_KEY, keeper, (GDestroyNotify)free_keeper);
    adit_connect(adit_widget_workspace(GTK_WIDGET(window)), "modified", on_modified, window);
    adit_connect(adit_widget_workspace(GTK_WIDGET(window)), "restored", on_restored, window);
}

static void on_answer(AditWindow *window, const char *response, GObject *dialog)
{
    const GPtrArray *files = g_object_get_data(dialog, LEFT_KEY);
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(window));
    const gboolean is_empty = !adit_workspace_table(workspace) &&
                              adit_activity_is_idle(adit_workspace_activity(workspace));
    for (guint i = 0; i < files->len && g_str_equal(response, "discard"); i++)
        g_file_delete(files->pdata[i], NULL, NULL);
    for (guint i = 0; i < files->len && g_str_equal(response, "restore"); i++) {
        AditWindow *place = i == 0 && is_empty
                                ? window
                                : adit_window_new(gtk_window_get_application(GTK_WINDOW(window)));
        g_autofree char *name = g_strconcat(_("Unsaved work"), ADIT_DOCUMENT_EXTENSION, NULL);
        adit_workspace_open(adit_widget_workspace(GTK_WIDGET(place)),
                            &(AditOrigin){files->pdata[i], .name = name});
        gtk_window_present(GTK_WINDOW(place));
    }
}

void adit_recovery_offer(AditWindow *window)
{
    g_autoptr(GFile) folder = new_folder();
    g_autoptr(GDir) listing = g_dir_open(g_file_peek_path(folder), 0, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autoptr(GFile) file = g_file_get_child(folder, name);
        /* Anything else is a copy that was cut short. */
        if (adit_is_document_name(name))
            g_ptr_array_add(files, g_steal_pointer(&file));
        else
            g_file_delete(file, NULL, NULL);
    }
    if (files->len == 0)
        return;
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(window), _("Restore Unsaved Work?"),
                               _("Adit ended last time before its work was saved.")));
    adw_message_dialog_add_responses(dialog, "later", _("_Not Now"), "discard", _("_Discard"),
                                     "restore", _("_Restore"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "restore", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "restore");
    adw_message_dialog_set_close_response(dialog, "later");
    g_object_set_data_full(G_OBJECT(dialog), LEFT_KEY, g_steal_pointer(&files),
                           (GDestroyNotify)g_ptr_array_unref);
    adit_connect(dialog, "response", on_answer, window);
    gtk_window_present(GTK_WINDOW(dialog));
}
