#include "app/widgets/common.h"

#include <math.h>

static const char WORKSPACE_KEY[] = "adit-workspace";

typedef struct {
    GtkWidget *widget;
    AditFileChosen chosen;
} FileQuestion;

void adit_window_set_workspace(GtkWindow *window, AditWorkspace *workspace)
{
    g_object_set_data_full(G_OBJECT(window), WORKSPACE_KEY, g_object_ref(workspace),
                           g_object_unref);
}

AditWorkspace *adit_widget_workspace(GtkWidget *widget)
{
    GtkRoot *root = gtk_widget_get_root(widget);
    for (GtkWindow *window = GTK_IS_WINDOW(root) ? GTK_WINDOW(root) : NULL; window;
         window = gtk_window_get_transient_for(window)) {
        AditWorkspace *workspace = g_object_get_data(G_OBJECT(window), WORKSPACE_KEY);
        if (workspace)
            return workspace;
    }
    return NULL;
}

void adit_widget_start(AditTask *task, AditTask **slot, const char *title)
{
    adit_activity_start(adit_workspace_activity(adit_widget_workspace(GTK_WIDGET(task->owner))),
                        task, slot, title);
}

AditTheme adit_widget_theme(GtkWidget *widget)
{
    AdwStyleManager *style = adw_style_manager_get_default();
    const PangoFontDescription *font =
        pango_context_get_font_description(gtk_widget_get_pango_context(widget));
    const double size = pango_units_to_double(pango_font_description_get_size(font));
    const double pixels = pango_font_description_get_size_is_absolute(font) ? size : size * 96 / 72;
    return (AditTheme){adw_style_manager_get_dark(style),
                       adw_style_manager_get_high_contrast(style),
                       MAX(round(pixels * 0.9), ADIT_USUAL_FONT_SIZE)};
}

void adit_set_accessible_name(GtkWidget *widget, const char *name)
{
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
    /* These two hand the focus to a button of their own. */
    if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget))
        adit_set_accessible_name(gtk_widget_get_first_child(widget), name);
}

GtkWidget *adit_label_new(const char *text, const char *classes, gboolean wraps)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", wraps,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "ellipsize",
                                    wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END,
                                    "max-width-chars", 1, "hexpand", TRUE, NULL);
    g_auto(GStrv) names = g_strsplit(classes ? classes : "", " ", -1);
    gtk_widget_set_css_classes(label, (const char **)names);
    return label;
}

GtkWidget *adit_icon_button_new(const char *icon, const char *name)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_button_set_has_frame(GTK_BUTTON(button), FALSE);
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(button, name);
    adit_set_accessible_name(button, name);
    return button;
}

static void set_up_item(GtkSignalListItemFactory *factory, GtkListItem *item, gpointer characters)
{
    gtk_list_item_set_child(item, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               GPOINTER_TO_INT(characters), NULL));
}

static void bind_item(GtkSignalListItemFactory *factory, GtkListItem *item)
{
    gtk_label_set_text(GTK_LABEL(gtk_list_item_get_child(item)),
                       gtk_string_object_get_string(gtk_list_item_get_item(item)));
}

static GtkListItemFactory *new_text_factory(int characters)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_item), GINT_TO_POINTER(characters));
    g_signal_connect(factory, "bind", G_CALLBACK(bind_item), NULL);
    return factory;
}

void adit_drop_down_shorten(GtkDropDown *drop_down, int characters)
{
    g_autoptr(GtkListItemFactory) button = new_text_factory(characters);
    g_autoptr(GtkListItemFactory) list = new_text_factory(40);
    gtk_drop_down_set_factory(drop_down, button);
    gtk_drop_down_set_list_factory(drop_down, list);
}

void adit_box_clear(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(box)));)
        gtk_box_remove(box, child);
}

GtkWidget *adit_find_descendant(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = adit_find_descendant(child, type);
    return found;
}

void adit_unparent_children(GtkWidget *widget)
{
    for (GtkWidget *child; (child = gtk_widget_get_first_child(widget));)
        gtk_widget_unparent(child);
}

AditSelectMode adit_select_mode(GdkModifierType modifiers)
{
    if (modifiers & GDK_SHIFT_MASK)
        return ADIT_SELECT_ADD;
    return modifiers & GDK_CONTROL_MASK ? ADIT_SELECT_SUBTRACT : ADIT_SELECT_REPLACE;
}

void adit_popup_menu(GtkWidget *widget, GMenuModel *menu, double x, double y)
{
    /* The widget keeps one popover, since a chosen action runs after the menu has closed. */
    GtkWidget *popover = gtk_widget_get_first_child(widget);
    while (popover && !GTK_IS_POPOVER_MENU(popover))
        popover = gtk_widget_get_next_sibling(popover);
    if (!popover) {
        popover = gtk_popover_menu_new_from_model(NULL);
        gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
        gtk_widget_set_halign(popover, GTK_ALIGN_START);
        gtk_widget_set_parent(popover, widget);
    }
    gtk_popover_menu_set_menu_model(GTK_POPOVER_MENU(popover), menu);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    gtk_popover_popup(GTK_POPOVER(popover));
}

void adit_notify(GtkWidget *widget, const char *text)
{
    gtk_widget_activate_action(widget, "win.notify", "s", text);
}

static void on_file_answer(GtkNativeDialog *dialog, int response, FileQuestion *question)
{
    g_autoptr(GFile) file = response == GTK_RESPONSE_ACCEPT
                                ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(dialog))
                                : NULL;
    if (file && gtk_widget_get_root(question->widget))
        question->chosen(question->widget, file);
    g_object_unref(question->widget);
    g_free(question);
    g_object_unref(dialog);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *extensions)
{
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    g_auto(GStrv) suffixes = extensions ? g_strsplit(extensions, " ", -1) : NULL;
    gtk_file_filter_set_name(filter, name);
    for (char **suffix = suffixes; suffix && *suffix; suffix++)
        gtk_file_filter_add_suffix(filter, *suffix);
    if (!extensions)
        gtk_file_filter_add_pattern(filter, "*");
    gtk_file_chooser_add_filter(chooser, filter);
}

/* What is opened or saved next most often lies beside the workspace or the data. */
static void start_beside_work(GtkFileChooser *chooser, AditWorkspace *workspace)
{
    const AditOrigin *origin = workspace ? adit_workspace_origin(workspace) : NULL;
    GFile *file = origin ? adit_workspace_file(workspace) : NULL;
    file = file || !origin ? file : origin->file;
    g_autoptr(GFile) folder = file ? g_file_get_parent(file) : NULL;
    if (folder)
        gtk_file_chooser_set_current_folder(chooser, folder, NULL);
}

void adit_choose_file(GtkWidget *widget, const char *title, const char *suggested_name,
                      const char *extensions, AditFileChosen chosen)
{
    GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(widget)),
        suggested_name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
    start_beside_work(GTK_FILE_CHOOSER(dialog), adit_widget_workspace(widget));
    if (suggested_name)
        gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(dialog), suggested_name);
    if (extensions) {
        add_filter(GTK_FILE_CHOOSER(dialog), _("Supported files"), extensions);
        add_filter(GTK_FILE_CHOOSER(dialog), _("All files"), NULL);
    }
    const FileQuestion question = {g_object_ref(widget), chosen};
    g_signal_connect(dialog, "response", G_CALLBACK(on_file_answer),
                     g_memdup2(&question, sizeof question));
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}

gboolean adit_text_matches(const char *text, const char *query)
{
    /* Without allocating, since a search may go through a million names. */
    for (;; text = g_utf8_next_char(text)) {
        const char *seen = text;
        const char *wanted = query;
        while (*wanted && g_unichar_toupper(g_utf8_get_char(seen)) ==
                              g_unichar_toupper(g_utf8_get_char(wanted))) {
            seen = g_utf8_next_char(seen);
            wanted = g_utf8_next_char(wanted);
        }
        if (!*wanted || !*text)
            return !*wanted;
    }
}

GdkTexture *adit_texture_take_surface(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    const int width = cairo_image_surface_get_width(surface);
    const int height = cairo_image_surface_get_height(surface);
    const gsize stride = cairo_image_surface_get_stride(surface);
    g_autoptr(GBytes) pixels =
        g_bytes_new_with_free_func(cairo_image_surface_get_data(surface), stride * height,
                                   (GDestroyNotify)cairo_surface_destroy, surface);
    return gdk_memory_texture_new(width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}
