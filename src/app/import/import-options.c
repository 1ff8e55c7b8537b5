#include "app/import/import-options.h"

#include "app/widgets/common.h"
#include "app/widgets/controls.h"

static const AditChoice ENCODINGS[] = {
    {"", N_("Automatic")},
    {"UTF-8", N_("Unicode (UTF-8)")},
    {"UTF-16LE", N_("Unicode (UTF-16LE)")},
    {"UTF-16BE", N_("Unicode (UTF-16BE)")},
    {"WINDOWS-1253", N_("Greek (Windows)")},
    {"ISO-8859-7", N_("Greek (ISO)")},
    {"WINDOWS-1250", N_("Central European (Windows)")},
    {"ISO-8859-2", N_("Central European (ISO)")},
    {"IBM852", N_("Central European (DOS)")},
    {"WINDOWS-1252", N_("Western (Windows)")},
    {"MACINTOSH", N_("Western (Mac)")},
    {"WINDOWS-1251", N_("Cyrillic (Windows)")},
    {"WINDOWS-1254", N_("Turkish (Windows)")},
    {"WINDOWS-1257", N_("Baltic (Windows)")},
    {"WINDOWS-1255", N_("Hebrew (Windows)")},
    {"WINDOWS-1256", N_("Arabic (Windows)")},
    {"GB18030", N_("Chinese (GB 18030)")},
    {"BIG5", N_("Chinese (Big5)")},
    {"SHIFT_JIS", N_("Japanese (Shift JIS)")},
    {"EUC-KR", N_("Korean (EUC)")},
};

struct _AditImportOptions {
    GtkBox parent;
    GPtrArray *controls;
    GtkDropDown *encoding;
    GtkDropDown *sheet;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(AditImportOptions, adit_import_options, GTK_TYPE_BOX)

static guint changed_signal;

static void announce(AditImportOptions *self, const char *id, const char *value)
{
    if (!self->updating)
        g_signal_emit(self, changed_signal, 0, id, value);
}

static void on_control(GtkWidget *self, GtkWidget *control)
{
    g_autofree char *value = adit_control_value(control);
    announce(ADIT_IMPORT_OPTIONS(self), adit_control_option(control)->id, value);
}

static GtkStringList *items_of(GtkDropDown *drop_down)
{
    return GTK_STRING_LIST(gtk_drop_down_get_model(drop_down));
}

static void on_encoding(AditImportOptions *self)
{
    const guint chosen = gtk_drop_down_get_selected(self->encoding);
    announce(self, "encoding",
             chosen < G_N_ELEMENTS(ENCODINGS)
                 ? ENCODINGS[chosen].id
                 : gtk_string_list_get_string(items_of(self->encoding), chosen));
}

static void on_sheet(AditImportOptions *self)
{
    announce(
        self, "sheet",
        gtk_string_list_get_string(items_of(self->sheet), gtk_drop_down_get_selected(self->sheet)));
}

static void show_row(gpointer control, gboolean shown)
{
    gtk_widget_set_visible(gtk_widget_get_parent(control), shown);
}

/* An encoding that is not among the usual ones joins them under its own name. */
static void show_encoding(AditImportOptions *self, const char *encoding)
{
    guint place = 0;
    while (place < G_N_ELEMENTS(ENCODINGS) &&
           g_ascii_strcasecmp(ENCODINGS[place].id, encoding) != 0)
        place++;
    GtkStringList *items = items_of(self->encoding);
    if (place == G_N_ELEMENTS(ENCODINGS))
        gtk_string_list_splice(items, place, g_list_model_get_n_items(G_LIST_MODEL(items)) - place,
                               (const char *const[]){encoding, NULL});
    gtk_drop_down_set_selected(self->encoding, place);
}

static void show_sheets(AditImportOptions *self, GStrv sheets, const char *chosen)
{
    GtkStringList *items = items_of(self->sheet);
    gtk_string_list_splice(items, 0, g_list_model_get_n_items(G_LIST_MODEL(items)),
                           (const char *const *)sheets);
    for (guint i = 0; sheets && sheets[i]; i++)
        if (g_str_equal(sheets[i], chosen))
            gtk_drop_down_set_selected(self->sheet, i);
    show_row(self->sheet, sheets != NULL);
}

void adit_import_options_show(AditImportOptions *self, const AditSettings *chosen,
                              const AditGuesses *guesses)
{
    const AditSettings *found = guesses->settings;
    self->updating = TRUE;
    for (guint i = 0; i < self->controls->len; i++) {
        GtkWidget *control = self->controls->pdata[i];
        const char *id = adit_control_option(control)->id;
        const AditSettings *shown = adit_settings_is(chosen, id, "auto") ? found : chosen;
        adit_control_set(control, shown, NULL);
        show_row(control, g_str_equal(id, "format") || !adit_settings_is(shown, id, "auto") ||
                              (g_str_equal(id, "dates") && guesses->guessed_types));
    }
    show_encoding(self, adit_settings_text(found, "encoding"));
    show_row(self->encoding, guesses->is_text);
    show_sheets(self, guesses->sheets, adit_settings_text(found, "sheet"));
    self->updating = FALSE;
}

static GtkDropDown *new_drop_down(const AditOption *option)
{
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(gtk_string_list_new(NULL)), NULL);
    adit_drop_down_shorten(GTK_DROP_DOWN(drop_down), 16);
    adit_set_accessible_name(drop_down, _(option->title));
    return GTK_DROP_DOWN(drop_down);
}

static void add_row(AditImportOptions *self, const AditSettings *defaults, const AditOption *option)
{
    GtkWidget *control;
    if (g_str_equal(option->id, "encoding")) {
        control = GTK_WIDGET(self->encoding = new_drop_down(option));
    } else if (g_str_equal(option->id, "sheet")) {
        control = GTK_WIDGET(self->sheet = new_drop_down(option));
    } else {
        control = adit_control_new(defaults, option, on_control, GTK_WIDGET(self));
        gtk_widget_set_tooltip_text(control, _(option->help));
        g_ptr_array_add(self->controls, control);
    }
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "visible", FALSE, NULL);
    GtkWidget *title = adit_label_new(_(option->title), NULL, TRUE);
    gtk_label_set_wrap_mode(GTK_LABEL(title), PANGO_WRAP_WORD);
    gtk_widget_set_size_request(control, 160, -1);
    gtk_widget_set_valign(control, GTK_ALIGN_CENTER);
    gtk_widget_add_css_class(row, "option");
    gtk_box_append(GTK_BOX(row), title);
    gtk_box_append(GTK_BOX(row), control);
    gtk_box_append(GTK_BOX(self), row);
}

static void adit_import_options_finalize(GObject *object)
{
    g_ptr_array_unref(ADIT_IMPORT_OPTIONS(object)->controls);
    G_OBJECT_CLASS(adit_import_options_parent_class)->finalize(object);
}

static void adit_import_options_dispose(GObject *object)
{
    ADIT_IMPORT_OPTIONS(object)->updating = TRUE;
    G_OBJECT_CLASS(adit_import_options_parent_class)->dispose(object);
}

static void adit_import_options_class_init(AditImportOptionsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_import_options_dispose;
    G_OBJECT_CLASS(class)->finalize = adit_import_options_finalize;
    changed_signal = adit_new_signal(class, "changed", 2, G_TYPE_STRING, G_TYPE_STRING);
}

static void adit_import_options_init(AditImportOptions *self)
{
    g_autoptr(AditSettings) defaults = adit_settings_new_for("import", adit_read_options);
    g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    self->controls = g_ptr_array_new();
    for (const AditOption *option = adit_read_options; option->id; option++)
        if (!g_str_equal(option->id, "types"))
            add_row(self, defaults, option);
    for (gsize i = 0; i < G_N_ELEMENTS(ENCODINGS); i++)
        gtk_string_list_append(items_of(self->encoding), _(ENCODINGS[i].title));
    adit_connect(self->encoding, "notify::selected", on_encoding, self);
    adit_connect(self->sheet, "notify::selected", on_sheet, self);
}
