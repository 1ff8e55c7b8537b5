#include "app/shell/welcome.h"

#include "app/widgets/common.h"
#include "workspace/examples.h"
#include "workspace/lesson.h"

enum {
    COLUMNS = 4,
};

struct _AditWelcome {
    GtkWidget parent;
    GtkStack *shelves;
    GtkGrid *examples;
    GtkGrid *lessons;
};

G_DEFINE_FINAL_TYPE(AditWelcome, adit_welcome, GTK_TYPE_WIDGET)

static GtkWidget *new_tile(const char *title, const char *summary, const char *action,
                           const char *target)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    gtk_box_append(GTK_BOX(box), adit_label_new(title, summary ? "heading" : NULL, !summary));
    gtk_widget_set_valign(box, summary ? GTK_ALIGN_START : GTK_ALIGN_CENTER);
    if (summary)
        gtk_box_append(GTK_BOX(box), adit_label_new(summary, "caption dim-label", TRUE));
    GtkWidget *tile = g_object_new(GTK_TYPE_BUTTON, "child", box, "css-classes",
                                   (const char *[]){"card", "tile", NULL}, NULL);
    if (target)
        gtk_actionable_set_action_target(GTK_ACTIONABLE(tile), "s", target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tile), action);
    adit_set_accessible_name(tile, title);
    return tile;
}

/* The tiles are made when they are first wanted, which keeps them out of the start. */
static void fill_lessons(AditWelcome *self)
{
    if (gtk_grid_get_child_at(self->lessons, 0, 0))
        return;
    g_auto(GStrv) lessons = adit_built_in_lessons();
    int i = 0;
    for (; lessons[i]; i++) {
        g_autofree char *title = adit_built_in_lesson_title(lessons[i]);
        gtk_grid_attach(self->lessons, new_tile(title, NULL, "win.lesson", lessons[i]), i % COLUMNS,
                        i / COLUMNS, 1, 1);
    }
    GtkWidget *own = new_tile(_("Open a Lesson…"), NULL, "win.open-lesson", NULL);
    gtk_widget_add_css_class(own, "accent");
    gtk_grid_attach(self->lessons, own, i % COLUMNS, i / COLUMNS, 1, 1);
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
    adit_bind_child(class, AditWelcome, shelves);
    adit_bind_child(class, AditWelcome, examples);
    adit_bind_child(class, AditWelcome, lessons);
}

static void adit_welcome_init(AditWelcome *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_connect(self->shelves, "notify::visible-child", fill_lessons, self);
    for (int i = 0; adit_examples[i].file; i++) {
        const AditExample *example = &adit_examples[i];
        gtk_grid_attach(
            self->examples,
            new_tile(_(example->title), _(example->summary), "win.open-example", example->file),
            i % COLUMNS, i / COLUMNS, 1, 1);
    }
}
