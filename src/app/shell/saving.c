#include "app/shell/saving.h"

#include "app/shell/opening.h"
#include "app/shell/places.h"
#include "app/widgets/common.h"

#include <string.h>

static const char SAVER_KEY[] = "adit-saver";

/* What waits for the answer, or for the file. */
typedef enum {
    THEN_NOTHING,
    THEN_CLOSE,
    THEN_REPLACE,
} Sequel;

typedef struct {
    AditTask *saving;
    Sequel sequel;
    gboolean asking;
    gboolean closes_when_saved;
} Saver;

static Saver *saver_of(AditWindow *window)
{
    return g_object_get_data(G_OBJECT(window), SAVER_KEY);
}

static AditWorkspace *workspace_of(AditWindow *window)
{
    return adit_widget_workspace(GTK_WIDGET(window));
}

AditSaveTask *adit_save_task_new(const AditTaskClass *class, GObject *owner, AditWindow *window,
                                 GFile *file)
{
    AditSaveTask *save = (AditSaveTask *)adit_task_new(class, owner);
    save->document = adit_workspace_dup_document(workspace_of(window));
    save->file = g_object_ref(file);
    save->revision = adit_workspace_revision(workspace_of(window));
    adit_places_note(window, save->document);
    return save;
}

gboolean adit_save_task_work(AditTask *task, const AditJob *job, GError **error)
{
    return adit_document_write(((AditSaveTask *)task)->document, ((AditSaveTask *)task)->file, job,
                               error);
}

void adit_save_task_clear(AditTask *task)
{
    adit_document_free(((AditSaveTask *)task)->document);
    g_object_unref(((AditSaveTask *)task)->file);
}

static void go_on(AditWindow *window, gboolean allowed)
{
    Saver *saver = saver_of(window);
    const Sequel sequel = saver->sequel;
    saver->sequel = THEN_NOTHING;
    saver->closes_when_saved = allowed && (saver->closes_when_saved || sequel == THEN_CLOSE);
    if (sequel == THEN_REPLACE)
        adit_workspace_settle_offer(workspace_of(window), allowed);
}

static void finish_saving(AditTask *task, const GError *error)
{
    AditWindow *window = ADIT_WINDOW(task->owner);
    const AditSaveTask *save = (const AditSaveTask *)task;
    AditWorkspace *workspace = workspace_of(window);
    if (error) {
        adit_workspace_report(workspace, _("The workspace was not saved"), error);
    } else {
        adit_remember_file(save->file);
        /* Other data that was opened meanwhile is not what the file holds. */
        if (save->revision >= adit_workspace_first_revision(workspace))
            adit_workspace_mark_saved(workspace, save->revision, save->file);
    }
    go_on(window, !error);
}

static void save_to(AditWindow *window, GFile *file)
{
    static const AditTaskClass class = {sizeof(AditSaveTask), adit_save_task_work, finish_saving,
                                        adit_save_task_clear};
    AditSaveTask *save = adit_save_task_new(&class, G_OBJECT(window), window, file);
    save->task.outlives_data = TRUE;
    adit_widget_start(&save->task, &saver_of(window)->saving, _("Saving the workspace"));
}

static void ask_where(AditWindow *window, const char *name);

/* A workspace is known by its extension, and must never take the place of a data file. */
static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    g_autofree char *whole = adit_is_document_name(name)
                                 ? g_strdup(name)
                                 : g_strconcat(name, ADIT_DOCUMENT_EXTENSION, NULL);
    g_autoptr(GFile) folder = g_file_get_parent(file);
    g_autoptr(GFile) target = g_file_get_child(folder, whole);
    if (!g_file_equal(target, file) && g_file_query_exists(target, NULL))
        ask_where(ADIT_WINDOW(widget), whole);
    else
        save_to(ADIT_WINDOW(widget), target);
}

static void ask_where(AditWindow *window, const char *name)
{
    adit_choose_file(GTK_WIDGET(window), _("Save Workspace"), name, "adit", on_file_chosen);
}

static void save_as(AditWindow *window)
{
    g_autofree char *title = adit_window_dup_name(window);
    const char *dot = strrchr(title, '.');
    g_autofree char *name = g_strdup_printf(
        "%.*s%s", (int)(dot ? dot - title : (gssize)strlen(title)), title, ADIT_DOCUMENT_EXTENSION);
    ask_where(window, g_strdelimit(name, "/", '-'));
}

static void save(AditWindow *window)
{
    if (adit_workspace_file(workspace_of(window)))
        save_to(window, adit_workspace_file(workspace_of(window)));
    else
        save_as(window);
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    /* A question whose file dialog was cancelled has no sequel any more. */
    go_on(window, FALSE);
    (g_str_equal(g_action_get_name(G_ACTION(action)), "save") ? save : save_as)(window);
}

static gboolean close_window(gpointer window)
{
    gtk_window_close(window);
    return G_SOURCE_REMOVE;
}

static void close_if_saved(AditWindow *window)
{
    Saver *saver = saver_of(window);
    if (!saver->closes_when_saved ||
        adit_activity_is_saving(adit_workspace_activity(workspace_of(window))))
        return;
    saver->closes_when_saved = FALSE;
    /* A dialog that is still answering must not outlive its window. */
    g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, close_window, g_object_ref(window), g_object_unref);
}

static void on_answer(AditWindow *window, const char *response)
{
    AditWorkspace *workspace = workspace_of(window);
    saver_of(window)->asking = FALSE;
    if (g_str_equal(response, "save")) {
        save(window);
        return;
    }
    const gboolean discards = g_str_equal(response, "discard");
    if (discards)
        adit_workspace_mark_saved(workspace, adit_workspace_revision(workspace), NULL);
    go_on(window, discards);
    close_if_saved(window);
}

static void ask(AditWindow *window, Sequel sequel)
{
    Saver *saver = saver_of(window);
    saver->sequel = sequel;
    if (saver->asking)
        return;
    saver->asking = TRUE;
    g_autofree char *name = adit_window_dup_name(window);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(window), _("Save the Workspace?"), NULL));
    adw_message_dialog_format_body(
        dialog, _("The latest filters and runs on “%s” are lost unless they are saved."), name);
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    adit_connect(dialog, "response", on_answer, window);
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_replacing(AditWindow *window)
{
    ask(window, THEN_REPLACE);
}

static gboolean on_close_request(AditWindow *window)
{
    AditWorkspace *workspace = workspace_of(window);
    if (adit_activity_is_saving(adit_workspace_activity(workspace)))
        saver_of(window)->closes_when_saved = TRUE;
    else if (adit_workspace_is_modified(workspace))
        ask(window, THEN_CLOSE);
    else
        return GDK_EVENT_PROPAGATE;
    return GDK_EVENT_STOP;
}

void adit_saving_set_up(AditWindow *window)
{
    static const GActionEntry entries[] = {{"save", on_save}, {"save-as", on_save}};
    AditWorkspace *workspace = workspace_of(window);
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
    g_object_set_data_full(G_OBJECT(window), SAVER_KEY, g_new0(Saver, 1), g_free);
    g_signal_connect(window, "close-request", G_CALLBACK(on_close_request), NULL);
    adit_connect(workspace, "replacing", on_replacing, window);
    adit_connect(workspace, "restored", adit_places_restore, window);
    adit_connect(adit_workspace_activity(workspace), "changed", close_if_saved, window);
}
