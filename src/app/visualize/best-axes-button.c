#include "app/visualize/best-axes-button.h"

#include "app/widgets/common.h"
#include "plot/views/common/best-axes.h"
#include "plot/views/common/choices.h"

enum {
    MOST_PAIRS = 10,
};

static const char CHANGE_KEY[] = "adit-view-change";

struct _AditBestAxesButton {
    AdwBin parent;
    GtkMenuButton *button;
    GtkLabel *caption;
    GtkBox *list;
    AditViewStack *views;
    AditTask *ranking;
};

typedef struct {
    AditTask task;
    AditScene scene;
    AditChannel colour;
    GArray *pairs;
} Ranking;

G_DEFINE_FINAL_TYPE(AditBestAxesButton, adit_best_axes_button, ADW_TYPE_BIN)

static void on_pair(AditBestAxesButton *self, GObject *row)
{
    gtk_menu_button_popdown(self->button);
    adit_view_stack_show(self->views, g_object_get_data(row, CHANGE_KEY));
}

static void add_pair(AditBestAxesButton *self, const AditTable *table, const AditAxesScore *pair)
{
    const char *x = table->attributes[pair->x]->name;
    const char *y = table->attributes[pair->y]->name;
    g_autofree char *title = g_strdup_printf(_("%s against %s"), y, x);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *label = adit_label_new(title, NULL, FALSE);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_MIDDLE);
    gtk_box_append(GTK_BOX(line), label);
    gtk_box_append(GTK_BOX(line), gtk_label_new(adit_share_shown(pair->score).text));
    GtkWidget *row = g_object_new(GTK_TYPE_BUTTON, "child", line, "has-frame", FALSE,
                                  "tooltip-text", title, NULL);
    adit_set_accessible_name(row, title);
    g_object_set_data_full(G_OBJECT(row), CHANGE_KEY, adit_scatter_change(x, y), g_free);
    adit_connect(row, "clicked", on_pair, self);
    gtk_box_append(self->list, row);
}

static gboolean rank(AditTask *task, const AditJob *job, GError **error)
{
    Ranking *ranking = (Ranking *)task;
    ranking->pairs = adit_rank_axes(ranking->scene.table, ranking->colour.table,
                                    ranking->colour.column, job, error);
    return ranking->pairs != NULL;
}

static void finish_ranking(AditTask *task, const GError *error)
{
    AditBestAxesButton *self = ADIT_BEST_AXES_BUTTON(task->owner);
    const Ranking *ranking = (const Ranking *)task;
    if (error)
        gtk_label_set_text(self->caption, error->message);
    for (guint i = 0; !error && i < MIN(ranking->pairs->len, MOST_PAIRS); i++)
        add_pair(self, ranking->scene.table, &g_array_index(ranking->pairs, AditAxesScore, i));
}

static void clear_ranking(AditTask *task)
{
    adit_scene_clear(&((Ranking *)task)->scene);
    g_clear_pointer(&((Ranking *)task)->pairs, g_array_unref);
}

static void before_popup(GtkMenuButton *button, gpointer data)
{
    static const AditTaskClass class = {sizeof(Ranking), rank, finish_ranking, clear_ranking};
    AditBestAxesButton *self = data;
    const AditScene *scene = adit_view_stack_scene(self->views);
    AditViewPane *pane = adit_view_stack_pane(self->views, adit_view_stack_current(self->views));
    AditChannel colour;
    adit_task_cancel(&self->ranking);
    adit_box_clear(self->list);
    if (!adit_choose_colour(scene, adit_view_pane_settings(pane), &colour, NULL) || !colour.table) {
        gtk_label_set_text(self->caption, _("Choose a colour first. Pairs of attributes are then "
                                            "ranked by how well they separate it."));
        return;
    }
    g_autofree char *caption =
        g_strdup_printf(_("How often a point’s nearest neighbours are like it in “%s”"),
                        adit_attribute_title(adit_channel_attribute(colour)));
    gtk_label_set_text(self->caption, caption);
    Ranking *ranking = (Ranking *)adit_task_new(&class, G_OBJECT(self));
    ranking->scene = adit_scene_copy(scene);
    ranking->colour = colour;
    adit_widget_start(&ranking->task, &self->ranking, NULL);
}

static void on_switched(AditBestAxesButton *self)
{
    const char *view = adit_view_stack_current(self->views);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           !g_strcmp0(view, "matrix") || !g_strcmp0(view, "scatter"));
}

static void adit_best_axes_button_class_init(AditBestAxesButtonClass *class)
{
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                ADIT_UI("visualize/best-axes-button.ui"));
    adit_bind_child(class, AditBestAxesButton, button);
    adit_bind_child(class, AditBestAxesButton, caption);
    adit_bind_child(class, AditBestAxesButton, list);
}

static void adit_best_axes_button_init(AditBestAxesButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_menu_button_set_create_popup_func(self->button, before_popup, self, NULL);
}

GtkWidget *adit_best_axes_button_new(AditViewStack *views)
{
    AditBestAxesButton *self = g_object_new(ADIT_TYPE_BEST_AXES_BUTTON, NULL);
    self->views = views;
    adit_connect(views, "switched", on_switched, self);
    on_switched(self);
    return GTK_WIDGET(self);
}
