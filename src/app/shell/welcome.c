#include "app/shell/welcome.h"

#include "app/widgets/common.h"
#include "workspace/examples.h"

enum {
    COLUMNS = 4,
};

struct _AditWelcome {
    GtkWidget parent;
    GtkGrid *examples;
};

G_DEFINE_FINAL_TYPE(AditWelcome, adit_welcome, GTK_TYPE_WIDGET)

static GtkWidget *new_tile(const char *title, const char *summary, const char *action,
                           const char *target)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), adit_label_new(title, "heading", FALSE));
    gtk_box_append(GTK_BOX(box), adit_label_new(summary, "caption dim-label", TRUE));
    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, "css-classes",
                                   (const char *[]){"card", "tile", NULL}, NULL);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(tile), "s", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tile), action);
    adit_set_accessible_name(tile, title);
    return tile;
}

static void adit_welcome_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_welcome_parent_class)->dispose(object);
}

static void adit_welcome_class_init(AditWelcomeClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_welcome_dispose;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                ADIT_UI("shell/welcome.ui"));
    adit_bind_child(class, AditWelcome, examples);
}

static void adit_welcome_init(AditWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (int i = 0; adit_examples[i].file; i++) {
        const AditExample *example = &adit_examples[i];
        gtk_grid_attach(
            self->examples,
            new_tile(_(example->title), _(example->summary), "win.open-example", example->file),
            i % COLUMNS, i / COLUMNS, 1, 1);
    }
}
