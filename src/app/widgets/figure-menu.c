#include "app/widgets/figure-menu.h"

#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "plot/export.h"

static const char PAGE_KEY[] = "adit-page-settings";

/* Twice the stated size, so that an image stays sharp on a slide. */
static const double IMAGE_RATIO = 2;

static const AditOption page_options[] = {
    {"format", N_("Format"), N_("SVG and PDF stay sharp at any size"), ADIT_OPTION_CHOICE, "png",
     .choices = (const AditChoice[]){{"png", N_("PNG image")},
                                     {"svg", N_("SVG drawing")},
                                     {"pdf", N_("PDF document")},
                                     {0}}},
    {"width", N_("Width"), N_("In points; an image has two pixels to each"), ADIT_OPTION_INTEGER,
     "900", 100, 4000, 50},
    {"height", N_("Height"), NULL, ADIT_OPTION_INTEGER, "600", 100, 4000, 50},
    {"font", N_("Font size"), N_("About 20 reads well on a slide"), ADIT_OPTION_INTEGER, "14", 6,
     72},
    {0},
};

/* The last page settings of the view's window, so that a set of figures comes out alike. */
static const AditSettings *page_settings(AditFigureView *view)
{
    GObject *window = G_OBJECT(gtk_widget_get_root(GTK_WIDGET(view)));
    if (!g_object_get_data(window, PAGE_KEY))
        g_object_set_data_full(window, PAGE_KEY, adit_settings_new_for("page", page_options),
                               (GDestroyNotify)adit_settings_unref);
    return g_object_get_data(window, PAGE_KEY);
}

static AditPage page_of(AditFigureView *view)
{
    const AditSettings *settings = page_settings(view);
    return (AditPage){adit_settings_real(settings, "width"), adit_settings_real(settings, "height"),
                      adit_settings_real(settings, "font"), IMAGE_RATIO,
                      adit_workspace_selection(adit_widget_workspace(GTK_WIDGET(view)))};
}

static void on_reset(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    if (adit_figure_view_get(view))
        adit_figure_move(adit_figure_view_get(view), (AditMove){.zoom = 1, .reset = TRUE});
    adit_figure_view_redraw(view);
}

static void on_copy(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    if (!adit_figure_view_get(view))
        return;
    const AditPage page = page_of(view);
    const int width = (int)(page.width * page.pixel_ratio);
    const int height = (int)(page.height * page.pixel_ratio);
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_surface_set_device_scale(surface, page.pixel_ratio, page.pixel_ratio);
    cairo_t *cr = cairo_create(surface);
    adit_draw_page(adit_figure_view_get(view), cr, page);
    cairo_destroy(cr);
    g_autoptr(GdkTexture) texture = adit_texture_take_surface(surface);
    gdk_clipboard_set_texture(gtk_widget_get_clipboard(view), texture);
    adit_figure_view_redraw(view);
    adit_notify(view, _("The plot is on the clipboard"));
}

typedef struct {
    AditTask task;
    AditTask *slot; /* its own, so that one save never cancels another */
    AditDrawing *drawing;
    GFile *file;
} Saving;

static gboolean save(AditTask *task, const AditJob *job, GError **error)
{
    return adit_drawing_save(((Saving *)task)->drawing, ((Saving *)task)->file, error);
}

static void report_saving(GtkWidget *widget, const GError *error)
{
    if (error)
        adit_workspace_report(adit_widget_workspace(widget), _("The plot was not saved"), error);
    else
        adit_notify(widget, _("The plot is saved"));
}

static void finish_saving(AditTask *task, const GError *error)
{
    report_saving(GTK_WIDGET(task->owner), error);
}

static void clear_saving(AditTask *task)
{
    adit_drawing_free(((Saving *)task)->drawing);
    g_object_unref(((Saving *)task)->file);
}

static void on_file_chosen(GtkWidget *widget, GFile *file)
{
    static const AditTaskClass class = {sizeof(Saving), save, finish_saving, clear_saving};
    AditFigureView *view = ADIT_FIGURE_VIEW(widget);
    g_autoptr(GError) error = NULL;
    if (!adit_figure_view_get(view))
        return;
    AditDrawing *drawing =
        adit_drawing_for_file(adit_figure_view_get(view), file, page_of(view), &error);
    adit_figure_view_redraw(view);
    if (!drawing) {
        report_saving(widget, error);
        return;
    }
    Saving *saving = (Saving *)adit_task_new(&class, G_OBJECT(gtk_widget_get_root(widget)));
    saving->drawing = drawing;
    saving->file = g_object_ref(file);
    saving->task.outlives_data = TRUE;
    adit_widget_start(&saving->task, &saving->slot, NULL);
}

static void on_page_chosen(AditFigureView *view, const char *response, AdwMessageDialog *dialog)
{
    AditForm *form = ADIT_FORM(adw_message_dialog_get_extra_child(dialog));
    if (g_str_equal(response, "cancel"))
        return;
    adit_form_commit(form);
    g_object_set_data_full(G_OBJECT(gtk_widget_get_root(GTK_WIDGET(view))), PAGE_KEY,
                           adit_settings_ref(adit_form_settings(form)),
                           (GDestroyNotify)adit_settings_unref);
    g_autofree char *name =
        g_strdup_printf("%s.%s", _("plot"), adit_settings_text(page_settings(view), "format"));
    if (g_str_equal(response, "copy"))
        on_copy(NULL, NULL, view);
    else
        adit_choose_file(GTK_WIDGET(view), _("Save Plot"), name, "png svg pdf", on_file_chosen);
}

static void on_save(GSimpleAction *action, GVariant *parameter, gpointer view)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(
        adw_message_dialog_new(GTK_WINDOW(gtk_widget_get_root(view)), _("Save Plot"), NULL));
    GtkWidget *form = adit_form_new(ADIT_FORM_COLUMN);
    adit_form_set(ADIT_FORM(form), page_settings(view), NULL);
    adw_message_dialog_set_extra_child(dialog, form);
    adw_message_dialog_add_responses(dialog, "cancel", _("Cancel"), "copy", _("Copy"), "save",
                                     _("Save…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    adit_connect(dialog, "response", on_page_chosen, view);
    gtk_window_present(GTK_WINDOW(dialog));
}

GActionGroup *adit_figure_actions_new(AditFigureView *view)
{
    static const GActionEntry entries[] = {
        {"tool", NULL, "i", "0"},
        {"reset", on_reset},
        {"copy", on_copy},
        {"save", on_save},
    };
    GSimpleActionGroup *actions = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(actions), entries, G_N_ELEMENTS(entries), view);
    return G_ACTION_GROUP(actions);
}

AditDragTool adit_figure_actions_tool(GActionGroup *actions)
{
    g_autoptr(GVariant) state = g_action_group_get_action_state(actions, "tool");
    return g_variant_get_int32(state);
}

GMenuModel *adit_figure_menu(void)
{
    static GtkBuilder *builder;
    if (!builder)
        builder = gtk_builder_new_from_resource(ADIT_UI("widgets/figure-menu.ui"));
    return G_MENU_MODEL(gtk_builder_get_object(builder, "menu"));
}

GtkWidget *adit_figure_controls_new(GActionGroup *actions, gboolean with_tools)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(ADIT_UI("widgets/figure-controls.ui"));
    GtkWidget *controls = g_object_ref(GTK_WIDGET(gtk_builder_get_object(builder, "controls")));
    g_object_set(gtk_builder_get_object(builder, "tools"), "visible", with_tools, NULL);
    g_object_set(gtk_builder_get_object(builder, "more"), "menu-model", adit_figure_menu(), NULL);
    gtk_widget_insert_action_group(controls, "figure", actions);
    g_clear_object(&builder);
    g_object_force_floating(G_OBJECT(controls));
    return controls;
}
