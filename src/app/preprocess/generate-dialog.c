#include "app/preprocess/generate-dialog.h"

#include "app/preprocess/preview-dialog.h"
#include "app/widgets/common.h"
#include "engine/generate/generator.h"

static gboolean make(AditPreview *preview, const AditJob *job, GError **error)
{
    g_autoptr(AditTable) table = adit_generate(preview->settings, job, error);
    preview->result = table ? adit_pipeline_new(table) : NULL;
    return table != NULL;
}

static void accept(AditWorkspace *workspace, const AditPreview *preview)
{
    const char *title = _(adit_generator_find(preview->settings->id)->title);
    adit_workspace_offer(workspace, preview->result, &(AditOrigin){.name = (char *)title});
}

static gboolean has_a_plane(const AditScene *scene)
{
    return scene->table->input_count >= 2 && scene->table->attributes[0]->type == ADIT_NUMERIC;
}

static void on_kind_changed(AditPreviewDialog *dialog, GParamSpec *property, GtkDropDown *kinds)
{
    const AditGenerator *generator = adit_generators()[gtk_drop_down_get_selected(kinds)];
    g_autoptr(AditSettings) settings = adit_settings_new_for(generator->id, generator->options);
    adit_preview_dialog_set(dialog, settings, _(generator->help));
}

void adit_offer_generators(GtkWidget *widget)
{
    static const AditPreviewKind kind = {N_("Generate"), make, accept};
    AditPreviewDialog *dialog = adit_preview_dialog_new(widget, &kind, _("Generate Data"), NULL);
    AditViewStack *views = adit_preview_dialog_views(dialog);
    adit_view_stack_add_view(views, adit_view_find("scatter"), has_a_plane);
    adit_view_stack_order(views, "scatter distributions table");

    GtkStringList *titles = gtk_string_list_new(NULL);
    for (const AditGenerator *const *generator = adit_generators(); *generator; generator++)
        gtk_string_list_append(titles, _((*generator)->title));
    GtkWidget *kinds = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    adit_set_accessible_name(kinds, _("Kind of data"));
    adit_connect(kinds, "notify::selected", on_kind_changed, dialog);
    adit_preview_dialog_add(dialog, kinds, TRUE);

    const AditOrigin *origin = adit_workspace_origin(adit_widget_workspace(widget));
    if (origin) {
        g_autofree char *note = g_strdup_printf(
            _("The new data takes the place of “%s”, with its filters and runs."), origin->name);
        adit_preview_dialog_add(dialog, adit_label_new(note, "caption warning", TRUE), FALSE);
    }
    on_kind_changed(dialog, NULL, GTK_DROP_DOWN(kinds));
    gtk_window_present(GTK_WINDOW(dialog));
}
