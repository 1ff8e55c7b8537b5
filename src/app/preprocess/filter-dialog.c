#include "app/preprocess/filter-dialog.h"

#include "app/widgets/common.h"
#include "engine/filter/attributes/suggest.h"

#include <langinfo.h>

enum {
    LARGEST_WORD_LIST = 1000000,
};

/* A number is typed with the locale's decimal mark, and kept with a point. */
static AditSettings *with_plain_number(const AditSettings *typed, const AditTable *table)
{
    AditSettings *settings = adit_settings_copy(typed);
    const gint column = adit_settings_option(typed, "value")
                            ? adit_settings_column(typed, "attribute", table, -1, NULL)
                            : -1;
    if (column >= 0 && table->attributes[column]->type == ADIT_NUMERIC) {
        g_autoptr(GString) number = g_string_new(adit_settings_text(typed, "value"));
        g_string_replace(number, nl_langinfo(RADIXCHAR), ".", 1);
        adit_settings_set(settings, "value", number->str, NULL);
    }
    return settings;
}

static gboolean make(AditPreview *preview, const AditJob *job, GError **error)
{
    g_autoptr(AditSettings) typed = preview->settings;
    preview->settings = with_plain_number(typed, preview->base->table);
    const AditPipeline *result = preview->result =
        adit_pipeline_append(preview->base, preview->settings, job, error);
    g_autoptr(AditReport) report = adit_report_new();
    if (!result || !adit_model_describe(result->filter, report, error))
        return FALSE;
    adit_report_add_table(report, "output", N_("Output"), adit_table_ref(result->table),
                          ADIT_VIEWS_ONLY);
    const AditRun run = {
        {preview->base, preview->settings}, job->seed, result->filter->training, result->filter};
    preview->run = adit_run_with_report(&run, g_steal_pointer(&report));
    return TRUE;
}

/* The preview is the result, unless an edit that was under way has changed the data since. */
static void accept_new(AditWorkspace *workspace, const AditPreview *preview)
{
    if (adit_workspace_pipeline(workspace) == preview->base &&
        adit_activity_is_idle(adit_workspace_activity(workspace)))
        adit_workspace_push(workspace, preview->result);
    else
        adit_workspace_add_filter(workspace, preview->settings);
}

static void accept_edited(AditWorkspace *workspace, const AditPreview *preview)
{
    const AditPipeline *present = adit_workspace_pipeline(workspace);
    const guint index = preview->base->length;
    if (index < present->length &&
        !adit_settings_equal(adit_pipeline_stage(present, index + 1)->filter->settings,
                             preview->settings))
        adit_workspace_replace_filter(workspace, index, preview->settings);
}

static char *read_word_list(GFile *file, GError **error)
{
    g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, error);
    g_autofree char *text = g_malloc0(LARGEST_WORD_LIST + 1);
    gsize length = 0;
    if (!stream || !g_input_stream_read_all(G_INPUT_STREAM(stream), text, LARGEST_WORD_LIST,
                                            &length, NULL, error))
        return NULL;
    if (length == LARGEST_WORD_LIST || !g_utf8_validate(text, length, NULL))
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("A list of stop words is plain UTF-8 text of less than 1 MB"));
    return g_strdup(g_strdelimit(text, "\r\n\t", ' '));
}

static void on_word_list(GtkWidget *widget, GFile *file)
{
    AditPreviewDialog *dialog = ADIT_PREVIEW_DIALOG(widget);
    g_autoptr(GError) error = NULL;
    g_autofree char *words = read_word_list(file, &error);
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_preview_dialog_settings(dialog));
    if (words && adit_settings_set(settings, "stop-words", words, &error))
        adit_preview_dialog_set(dialog, settings, NULL);
    else
        adit_preview_dialog_warn(dialog, error->message);
}

static void on_load_words(GtkWidget *dialog)
{
    adit_choose_file(dialog, _("Open Stop Words"), NULL, NULL, on_word_list);
}

static void present(GtkWidget *widget, const AditPreviewKind *kind, const AditPipeline *base,
                    const AditSettings *settings)
{
    AditPreviewDialog *dialog =
        adit_preview_dialog_new(widget, kind, _(settings->scheme->title), base);
    adit_view_stack_order(adit_preview_dialog_views(dialog), "ranking biplot before-after table");
    if (adit_settings_option(settings, "stop-words")) {
        GtkWidget *button = gtk_button_new_with_label(_("Load Stop Words…"));
        adit_connect(button, "clicked", on_load_words, dialog);
        adit_preview_dialog_add(dialog, button, FALSE);
    }
    adit_preview_dialog_set(dialog, settings, _(settings->scheme->help));
    gtk_window_present(GTK_WINDOW(dialog));
}

void adit_edit_filter(GtkWidget *widget, guint index)
{
    static const AditPreviewKind kind = {N_("Apply"), make, accept_edited};
    const AditPipeline *stage =
        adit_pipeline_stage(adit_workspace_pipeline(adit_widget_workspace(widget)), index + 1);
    present(widget, &kind, stage->previous, stage->filter->settings);
}

void adit_offer_filter_settings(GtkWidget *widget, const AditSettings *settings)
{
    static const AditPreviewKind kind = {N_("Apply"), make, accept_new};
    present(widget, &kind, adit_workspace_pipeline(adit_widget_workspace(widget)), settings);
}

void adit_offer_filter(GtkWidget *widget, const AditScheme *scheme, const GArray *selected,
                       gint current)
{
    AditWorkspace *workspace = adit_widget_workspace(widget);
    const AditFilterContext context = {adit_workspace_table(workspace), selected, current,
                                       adit_workspace_selection(workspace)};
    g_autoptr(AditSettings) settings = adit_suggest_settings(scheme, &context);
    adit_offer_filter_settings(widget, settings);
}
