#include "app/widgets/form.h"

#include "app/widgets/common.h"
#include "app/widgets/controls.h"
#include "app/widgets/wrap-box.h"

struct _AditForm {
    GtkWidget parent;
    AditFormLayout layout;
    AditSettings *settings;
    AditTable *table;
    GPtrArray *controls;
    GPtrArray *rows;    /* the row of each control */
    GHashTable *extras; /* by option id */
    char *more_title;
    const char *const *unfolded;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(AditForm, adit_form, GTK_TYPE_WIDGET)

static guint changed_signal;

static void show_rows_that_apply(AditForm *self)
{
    for (guint i = 0; i < self->controls->len; i++)
        gtk_widget_set_visible(
            self->rows->pdata[i],
            adit_settings_applies(self->settings, adit_control_option(self->controls->pdata[i])));
}

static void on_control(GtkWidget *form, GtkWidget *control)
{
    AditForm *self = ADIT_FORM(form);
    if (self->updating)
        return;
    g_autofree char *value = adit_control_value(control);
    g_autoptr(AditSettings) changed = adit_settings_copy(self->settings);
    if (!adit_settings_set(changed, adit_control_option(control)->id, value, NULL) ||
        adit_settings_equal(changed, self->settings))
        return;
    adit_settings_unref(self->settings);
    self->settings = g_steal_pointer(&changed);
    show_rows_that_apply(self);
    g_signal_emit(self, changed_signal, 0);
}

static GtkWidget *new_row(AditForm *self, const AditOption *option, AditFormLayout layout)
{
    GtkWidget *control = adit_control_new(self->settings, option, on_control, GTK_WIDGET(self));
    const gboolean stacked = layout != ADIT_FORM_BAR && (option->type == ADIT_OPTION_SCHEME ||
                                                         option->type == ADIT_OPTION_TEXT);
    GtkWidget *line = gtk_box_new(stacked ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL,
                                  stacked ? 3 : 6);
    GtkWidget *title = layout == ADIT_FORM_BAR ? gtk_label_new(_(option->title))
                                               : adit_label_new(_(option->title), NULL, TRUE);
    if (layout != ADIT_FORM_BAR) {
        gtk_label_set_wrap_mode(GTK_LABEL(title), PANGO_WRAP_WORD);
        gtk_widget_set_hexpand(control, stacked);
    }
    gtk_box_append(GTK_BOX(line), title);
    gtk_box_append(GTK_BOX(line), control);
    GtkWidget *row = line;
    if (layout == ADIT_FORM_COLUMN && option->help) {
        row = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
        gtk_box_append(GTK_BOX(row), line);
        GtkWidget *extra = g_hash_table_lookup(self->extras, option->id);
        if (extra) {
            gtk_widget_unparent(extra);
            gtk_box_append(GTK_BOX(row), extra);
        }
        gtk_box_append(GTK_BOX(row), adit_label_new(_(option->help), "caption dim-label", TRUE));
    } else if (option->help) {
        gtk_widget_set_tooltip_text(row, _(option->help));
    }
    gtk_widget_add_css_class(row, "option");
    g_ptr_array_add(self->controls, control);
    g_ptr_array_add(self->rows, row);
    return row;
}

static GtkWidget *new_fold(AditForm *self, GtkWidget *advanced)
{
    const char *title = self->more_title ? self->more_title : _("More options");
    if (self->layout != ADIT_FORM_BAR) {
        gtk_widget_set_margin_top(advanced, 6);
        /* The options lie beside the expander, since it takes its own child out of the window on
         * closing, which GTK 4.8's focus and accessibility code does not survive. */
        GtkWidget *expander = gtk_expander_new(title);
        adit_set_accessible_name(expander, title);
        g_object_bind_property(expander, "expanded", advanced, "visible", G_BINDING_SYNC_CREATE);
        GtkWidget *fold = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
        gtk_box_append(GTK_BOX(fold), expander);
        gtk_box_append(GTK_BOX(fold), advanced);
        return fold;
    }
    gtk_widget_set_size_request(advanced, 270, -1);
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "adit-options-symbolic",
                                     "has-frame", FALSE, "tooltip-text", title, "popover",
                                     g_object_new(GTK_TYPE_POPOVER, "child", advanced, NULL), NULL);
    adit_set_accessible_name(button, title);
    return button;
}

static void rebuild(AditForm *self)
{
    adit_unparent_children(GTK_WIDGET(self));
    g_ptr_array_set_size(self->controls, 0);
    g_ptr_array_set_size(self->rows, 0);
    const gboolean bar = self->layout == ADIT_FORM_BAR;
    const int spacing = self->layout == ADIT_FORM_COLUMN ? 8 : 6;
    GtkWidget *main = bar ? adit_wrap_box_new() : gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
    GtkWidget *advanced = NULL;
    for (const AditOption *option = self->settings->options; option && option->id; option++) {
        if (option->hidden)
            continue;
        const gboolean folded =
            option->advanced || (self->unfolded && !g_strv_contains(self->unfolded, option->id));
        if (folded && !advanced)
            advanced = gtk_box_new(GTK_ORIENTATION_VERTICAL, spacing);
        gtk_widget_set_parent(
            new_row(self, option, bar && folded ? ADIT_FORM_COMPACT : self->layout),
            folded ? advanced : main);
    }
    if (advanced)
        gtk_widget_set_parent(new_fold(self, advanced), main);
    gtk_widget_set_parent(main, GTK_WIDGET(self));
}

static gboolean names_are_known(const AditSettings *settings, const AditOption *option,
                                const AditTable *table)
{
    if (!table || adit_settings_is(settings, option->id, ""))
        return TRUE;
    if (option->type == ADIT_OPTION_ATTRIBUTE)
        return adit_settings_column(settings, option->id, table, -1, NULL) >= 0;
    g_autoptr(GArray) columns = option->type == ADIT_OPTION_ATTRIBUTES
                                    ? adit_settings_columns(settings, option->id, table, NULL)
                                    : NULL;
    return columns || option->type != ADIT_OPTION_ATTRIBUTES;
}

void adit_form_set(AditForm *self, const AditSettings *settings, const AditTable *table)
{
    g_autoptr(AditSettings) former = self->settings;
    g_autoptr(AditTable) former_table = self->table;
    self->updating = TRUE;
    self->settings = adit_settings_copy(settings);
    self->table = table ? adit_table_ref(table) : NULL;
    for (const AditOption *option = settings->options; option && option->id; option++)
        if (!names_are_known(settings, option, table))
            adit_settings_set(self->settings, option->id, "", NULL);
    if (!former || former->options != settings->options)
        rebuild(self);
    for (guint i = 0; i < self->controls->len; i++)
        adit_control_set(self->controls->pdata[i], self->settings, table);
    show_rows_that_apply(self);
    self->updating = FALSE;
}

const AditSettings *adit_form_settings(AditForm *self)
{
    return self->settings;
}

void adit_form_commit(AditForm *self)
{
    for (guint i = 0; i < self->controls->len; i++)
        adit_control_commit(self->controls->pdata[i]);
}

void adit_form_add_under(AditForm *self, const char *id, GtkWidget *widget)
{
    g_hash_table_insert(self->extras, (gpointer)id, g_object_ref_sink(widget));
    if (!self->settings)
        return;
    g_autoptr(AditSettings) settings = g_steal_pointer(&self->settings);
    adit_form_set(self, settings, self->table);
}

void adit_form_fold_all_but(AditForm *self, const char *const *ids)
{
    if (ids == self->unfolded)
        return;
    self->unfolded = ids;
    self->updating = TRUE;
    rebuild(self);
    adit_form_set(self, self->settings, self->table);
}

void adit_form_set_more_title(AditForm *self, const char *title)
{
    g_free(self->more_title);
    self->more_title = g_strdup(title);
}

static void adit_form_dispose(GObject *object)
{
    ADIT_FORM(object)->updating = TRUE;
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_form_parent_class)->dispose(object);
}

static void adit_form_finalize(GObject *object)
{
    AditForm *self = ADIT_FORM(object);
    g_clear_pointer(&self->settings, adit_settings_unref);
    g_clear_pointer(&self->table, adit_table_unref);
    g_ptr_array_unref(self->controls);
    g_ptr_array_unref(self->rows);
    g_hash_table_unref(self->extras);
    g_free(self->more_title);
    G_OBJECT_CLASS(adit_form_parent_class)->finalize(object);
}

static void adit_form_class_init(AditFormClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_form_dispose;
    G_OBJECT_CLASS(class)->finalize = adit_form_finalize;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "form");
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_form_init(AditForm *self)
{
    self->controls = g_ptr_array_new();
    self->rows = g_ptr_array_new();
    self->extras = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
}

GtkWidget *adit_form_new(AditFormLayout layout)
{
    AditForm *self = g_object_new(ADIT_TYPE_FORM, NULL);
    self->layout = layout;
    if (layout == ADIT_FORM_BAR)
        gtk_widget_add_css_class(GTK_WIDGET(self), "bar");
    return GTK_WIDGET(self);
}
