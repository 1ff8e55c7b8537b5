/* A pasted command or scheme string fills the form of its tab. */
#include "app/sharing/sharing.h"

#include "app/preprocess/filter-dialog.h"
#include "app/widgets/common.h"

static const char FILTERS_KEY[] = "adit-pasted-filters";

typedef struct {
    AditTask task;
    AditTask *slot;
    GPtrArray *filters;
    AditPipeline *before;
    AditPipeline *after;
} FilterTask;

static gboolean fit_filters(AditTask *task, const AditJob *job, GError **error)
{
    FilterTask *filtering = (FilterTask *)task;
    const double count = filtering->filters->len;
    filtering->after = adit_pipeline_ref(adit_pipeline_stage(filtering->before, 0));
    for (guint i = 0; filtering->after && i < filtering->filters->len; i++) {
        const AditJob part = adit_job_part(job, i / count, (i + 1) / count);
        g_autoptr(AditPipeline) shorter = filtering->after;
        filtering->after =
            adit_pipeline_append(shorter, filtering->filters->pdata[i], &part, error);
    }
    return filtering->after != NULL;
}

static void finish_filtering(AditTask *task, const GError *error)
{
    const FilterTask *filtering = (const FilterTask *)task;
    AditWorkspace *workspace = adit_widget_workspace(GTK_WIDGET(task->owner));
    if (error) {
        adit_workspace_report(workspace, _("The data was not changed"), error);
    } else if (adit_workspace_pipeline(workspace) == filtering->before) {
        adit_workspace_push(workspace, filtering->after);
        adit_workspace_report_warnings(workspace, task->job);
    }
}

static void clear_filtering(AditTask *task)
{
    FilterTask *filtering = (FilterTask *)task;
    g_ptr_array_unref(filtering->filters);
    adit_pipeline_unref(filtering->before);
    g_clear_pointer(&filtering->after, adit_pipeline_unref);
}

static void on_filters_wanted(GtkWidget *window, const char *response, GObject *dialog)
{
    static const AditTaskClass class = {sizeof(FilterTask), fit_filters, finish_filtering,
                                        clear_filtering};
    FilterTask *filtering = (FilterTask *)adit_task_new(&class, G_OBJECT(window));
    filtering->filters = g_ptr_array_ref(g_object_get_data(dialog, FILTERS_KEY));
    filtering->before = adit_pipeline_ref(adit_workspace_pipeline(adit_widget_workspace(window)));
    adit_widget_start(&filtering->task, &filtering->slot, _("Applying the filters"));
}

static gboolean has_filters(const AditPipeline *pipeline, const GPtrArray *filters)
{
    for (guint i = 0; pipeline->length == filters->len && i < filters->len; i++)
        if (!adit_settings_equal(adit_pipeline_stage(pipeline, i + 1)->filter->settings,
                                 filters->pdata[i]))
            return FALSE;
    return pipeline->length == filters->len;
}

static void offer_filters(AditWindow *window, GPtrArray *filters)
{
    g_autoptr(GString) titles = g_string_new(NULL);
    for (guint i = 0; i < filters->len; i++)
        g_string_append_printf(titles, "%s%s", i ? ", " : "",
                               _(((const AditSettings *)filters->pdata[i])->scheme->title));
    g_autofree char *body = g_strdup_printf(
        _("The command also has filters: %s. They take the place of any that are applied now, and "
          "Undo brings those back."),
        titles->str);
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(window), _("Apply the Filters Too?"), body));
    adw_message_dialog_add_responses(dialog, "close", _("Leave the Data"), "apply", _("Apply"),
                                     NULL);
    adw_message_dialog_set_response_appearance(dialog, "apply", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "apply");
    g_object_set_data_full(G_OBJECT(dialog), FILTERS_KEY, g_ptr_array_ref(filters),
                           (GDestroyNotify)g_ptr_array_unref);
    adit_connect(dialog, "response::apply", on_filters_wanted, window);
    gtk_window_present(GTK_WINDOW(dialog));
}

/* The window has no seed of its own, so a command's goes to the scheme. */
static void pass_seed(AditCommand *command)
{
    if (command->seed != 1 && adit_settings_option(command->settings, "seed") &&
        adit_settings_is_auto(command->settings, "seed"))
        adit_settings_set_number(command->settings, "seed", command->seed, NULL);
}

static gboolean shuffles_rows(const AditSettings *setup)
{
    return setup && adit_settings_option(setup, "test") &&
           (adit_settings_is(setup, "test", "folds") || adit_settings_is(setup, "test", "split"));
}

static void fill_form(AditWindow *window, const AditCommand *command)
{
    const char *tab = adit_kind_id(command->settings->scheme->kind);
    gtk_widget_activate_action(GTK_WIDGET(window), "win.tab", "s", tab);
    AditRunPage *page = adit_window_run_page(window, tab);
    adit_run_page_fill(page,
                       &(AditRequest){.settings = command->settings, .setup = command->setup});
    if (command->test_path) {
        g_autoptr(GFile) file = g_file_new_for_path(command->test_path);
        adit_run_form_read_test_file(adit_run_page_form(page), file);
    }
    adit_notify(GTK_WIDGET(window),
                command->seed != 1 && shuffles_rows(command->setup)
                    ? _("The form is filled in, but the window parts the rows with seed 1")
                    : _("The form is filled in"));
}

void adit_paste_command(AditWindow *window, const char *text)
{
    GtkWidget *widget = GTK_WIDGET(window);
    AditWorkspace *workspace = adit_widget_workspace(widget);
    g_autoptr(GError) error = NULL;
    g_auto(AditCommand) command = {0};
    if (!adit_command_parse(&command, text, &error)) {
        adit_workspace_report(workspace, _("The form was not filled in"), error);
        return;
    }
    if (!adit_workspace_table(workspace)) {
        adit_notify(widget, _("Open the data first, and then paste the command"));
        return;
    }
    pass_seed(&command);
    if (command.settings->scheme->kind == ADIT_FILTER) {
        gtk_widget_activate_action(widget, "win.tab", "s", "preprocess");
        adit_offer_filter_settings(widget, command.settings);
        return;
    }
    fill_form(window, &command);
    if (command.filters->len > 0 &&
        !has_filters(adit_workspace_pipeline(workspace), command.filters))
        offer_filters(window, command.filters);
}
