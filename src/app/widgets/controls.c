#include "app/widgets/controls.h"

#include "app/widgets/attribute-picker.h"
#include "app/widgets/common.h"
#include "app/widgets/form.h"
#include "app/widgets/scheme-chooser.h"
#include "engine/catalog.h"

#include <math.h>

typedef struct {
    const AditOption *option;
    void (*changed)(GtkWidget *listener, GtkWidget *control);
    GtkWidget *listener;
    gboolean was_automatic;
    AditTable *table; /* for a nested scheme's form */
} Control;

static Control *control_of(GtkWidget *widget)
{
    return g_object_get_data(G_OBJECT(widget), "adit-control");
}

const AditOption *adit_control_option(GtkWidget *control)
{
    return control_of(control)->option;
}

static void announce(GtkWidget *widget)
{
    control_of(widget)->changed(control_of(widget)->listener, widget);
}

/* A spin button stands for "automatic" by going below the option's minimum. */
static double step_of(const AditOption *option)
{
    return option->step > 0 ? option->step : option->type == ADIT_OPTION_INTEGER ? 1 : 0.1;
}

static gboolean is_automatic(GtkSpinButton *spin)
{
    return gtk_spin_button_get_value(spin) < adit_control_option(GTK_WIDGET(spin))->minimum;
}

static gboolean show_number(GtkSpinButton *spin)
{
    const AditOption *option = adit_control_option(GTK_WIDGET(spin));
    const AditNumberText number = adit_number_shown(gtk_spin_button_get_value(spin), 10);
    gtk_editable_set_text(GTK_EDITABLE(spin), is_automatic(spin) ? _("Auto") : number.text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(spin), is_automatic(spin) ? _(option->automatic) : NULL);
    return TRUE;
}

static int read_number(GtkSpinButton *spin, double *value)
{
    const AditOption *option = adit_control_option(GTK_WIDGET(spin));
    const char *text = gtk_editable_get_text(GTK_EDITABLE(spin));
    char *end;
    const double typed = g_strtod(text, &end);
    if (end == text && option->automatic)
        *value = option->minimum - step_of(option);
    else if (end == text || *end || isnan(typed) ||
             g_str_equal(text, adit_number_shown(gtk_spin_button_get_value(spin), 10).text))
        *value = gtk_spin_button_get_value(spin);
    else
        *value = CLAMP(option->type == ADIT_OPTION_INTEGER ? round(typed) : typed, option->minimum,
                       option->maximum);
    return TRUE;
}

static void on_spin(GtkWidget *widget)
{
    GtkSpinButton *spin = GTK_SPIN_BUTTON(widget);
    Control *control = control_of(widget);
    const AditOption *option = control->option;
    const gboolean leaves_automatic = control->was_automatic && !is_automatic(spin);
    control->was_automatic = is_automatic(spin);
    if (leaves_automatic && option->minimum < 0 &&
        gtk_spin_button_get_value(spin) == option->minimum)
        gtk_spin_button_set_value(spin, MIN(1, option->maximum));
    else
        announce(widget);
}

/* A number that lost its last digit would read as another. */
static void fit_number(GtkEditable *spin)
{
    const int length = (int)g_utf8_strlen(gtk_editable_get_text(spin), -1);
    gtk_editable_set_max_width_chars(spin, CLAMP(length + 1, 6, 12));
}

static GtkWidget *new_spin(const AditOption *option)
{
    const double step = step_of(option);
    GtkWidget *spin = gtk_spin_button_new(
        gtk_adjustment_new(option->minimum, option->minimum - (option->automatic ? step : 0),
                           option->maximum, step, 10 * step, 0),
        0, 20);
    gtk_editable_set_width_chars(GTK_EDITABLE(spin), 5);
    g_signal_connect(spin, "changed", G_CALLBACK(fit_number), NULL);
    fit_number(GTK_EDITABLE(spin));
    g_signal_connect(spin, "output", G_CALLBACK(show_number), NULL);
    g_signal_connect(spin, "input", G_CALLBACK(read_number), NULL);
    g_signal_connect(spin, "value-changed", G_CALLBACK(on_spin), NULL);
    return spin;
}

static GtkWidget *new_choice(const AditOption *option)
{
    GtkStringList *titles = gtk_string_list_new(NULL);
    for (const AditChoice *choice = option->choices; choice->id; choice++)
        gtk_string_list_append(titles, _(choice->title));
    GtkWidget *drop_down = gtk_drop_down_new(G_LIST_MODEL(titles), NULL);
    adit_drop_down_shorten(GTK_DROP_DOWN(drop_down), 16);
    g_signal_connect(drop_down, "notify::selected", G_CALLBACK(announce), NULL);
    return drop_down;
}

static GtkWidget *new_entry(void)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 12, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    adit_connect(focus, "leave", announce, entry);
    gtk_widget_add_controller(entry, focus);
    g_signal_connect(entry, "activate", G_CALLBACK(announce), NULL);
    return entry;
}

static AditForm *nested_form(GtkWidget *box)
{
    return ADIT_FORM(gtk_widget_get_last_child(box));
}

static void on_nested_scheme(GtkWidget *box, AditSchemeChooser *chooser)
{
    g_autoptr(AditSettings) settings = adit_settings_new(adit_scheme_chooser_get(chooser));
    adit_form_set(nested_form(box), settings, control_of(box)->table);
    announce(box);
}

static GtkWidget *new_nested(AditKind kind, const AditOption *option)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *chooser = adit_scheme_chooser_new(kind, _(option->title));
    GtkWidget *form = adit_form_new(ADIT_FORM_COLUMN);
    gtk_widget_add_css_class(form, "nested");
    gtk_box_append(GTK_BOX(box), chooser);
    gtk_box_append(GTK_BOX(box), form);
    adit_connect(chooser, "changed", on_nested_scheme, box);
    adit_connect(form, "changed", announce, box);
    return box;
}

static GtkWidget *new_widget(const AditSettings *settings, const AditOption *option)
{
    GtkWidget *widget;
    switch (option->type) {
    case ADIT_OPTION_BOOLEAN:
        widget = gtk_switch_new();
        g_signal_connect(widget, "notify::active", G_CALLBACK(announce), NULL);
        return widget;
    case ADIT_OPTION_INTEGER:
    case ADIT_OPTION_REAL:
        return new_spin(option);
    case ADIT_OPTION_CHOICE:
        return new_choice(option);
    case ADIT_OPTION_ATTRIBUTE:
    case ADIT_OPTION_ATTRIBUTES:
        widget = adit_attribute_picker_new(option);
        g_signal_connect(widget, "changed", G_CALLBACK(announce), NULL);
        return widget;
    case ADIT_OPTION_SCHEME:
        return new_nested(settings->scheme->kind, option);
    default:
        return new_entry();
    }
}

static void free_control(Control *control)
{
    g_clear_pointer(&control->table, adit_table_unref);
    g_free(control);
}

GtkWidget *adit_control_new(const AditSettings *settings, const AditOption *option,
                            void (*changed)(GtkWidget *listener, GtkWidget *control),
                            GtkWidget *listener)
{
    GtkWidget *widget = new_widget(settings, option);
    g_object_set_data_full(G_OBJECT(widget), "adit-control",
                           g_memdup2(&(Control){option, changed, listener}, sizeof(Control)),
                           (GDestroyNotify)free_control);
    gtk_widget_set_valign(widget, GTK_ALIGN_CENTER);
    if (!GTK_IS_BOX(widget) && !ADIT_IS_ATTRIBUTE_PICKER(widget))
        adit_set_accessible_name(widget, _(option->title));
    return widget;
}

static void set_nested(GtkWidget *box, const char *text, const AditTable *table)
{
    Control *control = control_of(box);
    g_autoptr(AditTable) former = control->table;
    control->table = table ? adit_table_ref(table) : NULL;
    g_autoptr(AditSettings) nested = adit_catalog_parse(text, NULL);
    if (!nested)
        return;
    adit_scheme_chooser_set(ADIT_SCHEME_CHOOSER(gtk_widget_get_first_child(box)), nested->scheme);
    adit_form_set(nested_form(box), nested, table);
}

void adit_control_set(GtkWidget *control, const AditSettings *settings, const AditTable *table)
{
    const AditOption *option = adit_control_option(control);
    const char *text = adit_settings_text(settings, option->id);
    if (GTK_IS_SWITCH(control)) {
        gtk_switch_set_active(GTK_SWITCH(control), adit_settings_boolean(settings, option->id));
    } else if (GTK_IS_SPIN_BUTTON(control)) {
        gtk_adjustment_set_value(gtk_spin_button_get_adjustment(GTK_SPIN_BUTTON(control)),
                                 adit_settings_is_auto(settings, option->id)
                                     ? option->minimum - step_of(option)
                                     : adit_settings_real(settings, option->id));
        show_number(GTK_SPIN_BUTTON(control));
    } else if (GTK_IS_DROP_DOWN(control)) {
        gtk_drop_down_set_selected(GTK_DROP_DOWN(control),
                                   adit_settings_choice(settings, option->id));
    } else if (ADIT_IS_ATTRIBUTE_PICKER(control)) {
        adit_attribute_picker_set(ADIT_ATTRIBUTE_PICKER(control), table, text);
    } else if (GTK_IS_BOX(control)) {
        set_nested(control, text, table);
    } else if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(control)))) {
        gtk_editable_set_text(GTK_EDITABLE(control), text);
    }
}

void adit_control_commit(GtkWidget *control)
{
    if (GTK_IS_SPIN_BUTTON(control))
        gtk_spin_button_update(GTK_SPIN_BUTTON(control));
    else if (GTK_IS_BOX(control))
        adit_form_commit(nested_form(control));
    else if (GTK_IS_ENTRY(control))
        announce(control);
}

/* Steps of 0.1 pile up rounding errors, which twelve digits leave out. */
static char *spin_value(GtkSpinButton *spin)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(is_automatic(spin) ? "auto"
                                       : g_ascii_formatd(text, sizeof text, "%.12g",
                                                         gtk_spin_button_get_value(spin)));
}

char *adit_control_value(GtkWidget *control)
{
    if (GTK_IS_SWITCH(control))
        return g_strdup(gtk_switch_get_active(GTK_SWITCH(control)) ? "true" : "false");
    if (GTK_IS_SPIN_BUTTON(control))
        return spin_value(GTK_SPIN_BUTTON(control));
    if (GTK_IS_DROP_DOWN(control))
        return g_strdup(adit_control_option(control)
                            ->choices[gtk_drop_down_get_selected(GTK_DROP_DOWN(control))]
                            .id);
    if (ADIT_IS_ATTRIBUTE_PICKER(control))
        return g_strdup(adit_attribute_picker_value(ADIT_ATTRIBUTE_PICKER(control)));
    if (GTK_IS_BOX(control))
        return adit_settings_to_text(adit_form_settings(nested_form(control)));
    return g_strdup(gtk_editable_get_text(GTK_EDITABLE(control)));
}
