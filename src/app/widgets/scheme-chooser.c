#include "app/widgets/scheme-chooser.h"

#include "app/widgets/common.h"
#include "engine/catalog.h"

enum {
    LINES_IN_COLUMN = 13,
};

struct _AditSchemeChooser {
    GtkWidget parent;
    GtkMenuButton *button;
    GtkLabel *label;
    char *name;
    AditKind kind;
    const AditScheme *scheme;
};

G_DEFINE_FINAL_TYPE(AditSchemeChooser, adit_scheme_chooser, GTK_TYPE_WIDGET)

static guint changed_signal;

void adit_scheme_chooser_set(AditSchemeChooser *self, const AditScheme *scheme)
{
    self->scheme = scheme;
    gtk_label_set_text(self->label, scheme ? _(scheme->title) : self->name);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->button),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   gtk_label_get_text(self->label), -1);
}

const AditScheme *adit_scheme_chooser_get(AditSchemeChooser *self)
{
    return self->scheme;
}

static void on_pick(AditSchemeChooser *self, GtkWidget *button)
{
    gtk_menu_button_popdown(self->button);
    adit_scheme_chooser_set(self, g_object_get_data(G_OBJECT(button), "scheme"));
    g_signal_emit(self, changed_signal, 0);
}

static GtkWidget *new_scheme_button(AditSchemeChooser *self, const AditScheme *scheme)
{
    GtkWidget *button = gtk_button_new_with_label(_(scheme->title));
    gtk_button_set_has_frame(GTK_BUTTON(button), FALSE);
    gtk_label_set_xalign(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button))), 0);
    gtk_widget_set_tooltip_text(button, _(scheme->help));
    g_object_set_data(G_OBJECT(button), "scheme", (gpointer)scheme);
    adit_connect(button, "clicked", on_pick, self);
    return button;
}

static gboolean is_listed(const AditSchemeChooser *self, const AditScheme *scheme)
{
    return scheme->kind == self->kind && !(scheme->traits & ADIT_UNLISTED);
}

/* Returns the family's heading and buttons, and counts their @lines. */
static GtkWidget *new_family(AditSchemeChooser *self, const char *family, guint *lines)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *heading = adit_label_new(_(family), "caption-heading dim-label", FALSE);
    gtk_label_set_max_width_chars(GTK_LABEL(heading), -1);
    gtk_box_append(GTK_BOX(box), heading);
    *lines = 1;
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        if (is_listed(self, *scheme) && g_str_equal((*scheme)->family, family)) {
            gtk_box_append(GTK_BOX(box), new_scheme_button(self, *scheme));
            ++*lines;
        }
    }
    return box;
}

static void make_popover(GtkMenuButton *button, gpointer data)
{
    AditSchemeChooser *self = data;
    if (gtk_menu_button_get_popover(button))
        return;
    g_autoptr(GHashTable) families = g_hash_table_new(g_str_hash, g_str_equal);
    GtkWidget *columns = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    guint filled = LINES_IN_COLUMN;
    for (const AditScheme *const *scheme = adit_catalog(); *scheme; scheme++) {
        if (!is_listed(self, *scheme) || !g_hash_table_add(families, (char *)(*scheme)->family))
            continue;
        guint lines;
        GtkWidget *family = new_family(self, (*scheme)->family, &lines);
        if (filled + lines > LINES_IN_COLUMN) {
            gtk_box_append(GTK_BOX(columns), gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
            filled = 0;
        }
        gtk_box_append(GTK_BOX(gtk_widget_get_last_child(columns)), family);
        filled += lines;
    }
    GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", columns, "has-arrow", FALSE,
                                      "halign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(popover, "scheme-list");
    gtk_menu_button_set_popover(button, popover);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
}

static void adit_scheme_chooser_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    g_clear_pointer(&ADIT_SCHEME_CHOOSER(object)->name, g_free);
    G_OBJECT_CLASS(adit_scheme_chooser_parent_class)->dispose(object);
}

static void adit_scheme_chooser_class_init(AditSchemeChooserClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_scheme_chooser_dispose;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_scheme_chooser_init(AditSchemeChooser *self)
{
    self->label = GTK_LABEL(adit_label_new(NULL, NULL, FALSE));
    self->button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow", TRUE, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(GTK_WIDGET(self->label)), GTK_ALIGN_FILL);
    gtk_widget_set_hexpand(GTK_WIDGET(self->button), FALSE);
    gtk_menu_button_set_create_popup_func(self->button, make_popover, self, NULL);
    gtk_widget_set_parent(GTK_WIDGET(self->button), GTK_WIDGET(self));
}

GtkWidget *adit_scheme_chooser_new(AditKind kind, const char *name)
{
    AditSchemeChooser *self = g_object_new(ADIT_TYPE_SCHEME_CHOOSER, NULL);
    self->kind = kind;
    self->name = g_strdup(name);
    adit_set_accessible_name(GTK_WIDGET(self->button), name);
    adit_scheme_chooser_set(self, NULL);
    return GTK_WIDGET(self);
}
