#include "app/widgets/panes.h"

#include "app/widgets/common.h"

/* These are the property ids too. */
enum {
    SIDEBAR = 1,
    CONTENT,
    INSPECTOR,
    PANE_END,
};

enum {
    SIDEBAR_WIDTH = 268,
    INSPECTOR_WIDTH = 250,
};

struct _AditPanes {
    GtkWidget parent;
    GtkWidget *frames[PANE_END];
};

G_DEFINE_FINAL_TYPE(AditPanes, adit_panes, GTK_TYPE_WIDGET)

static int pane_width(AditPanes *self, int pane)
{
    int least = 0;
    if (!gtk_widget_should_layout(self->frames[pane]))
        return 0;
    gtk_widget_measure(self->frames[pane], GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL,
                       NULL);
    return MAX(least, pane == SIDEBAR ? SIDEBAR_WIDTH : pane == INSPECTOR ? INSPECTOR_WIDTH : 0);
}

static void adit_panes_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                               int *minimum, int *natural, int *minimum_baseline,
                               int *natural_baseline)
{
    AditPanes *self = ADIT_PANES(widget);
    for (int pane = SIDEBAR; pane < PANE_END; pane++) {
        int height = 0;
        if (orientation == GTK_ORIENTATION_VERTICAL)
            gtk_widget_measure(self->frames[pane], orientation, -1, &height, NULL, NULL, NULL);
        *minimum = orientation == GTK_ORIENTATION_VERTICAL ? MAX(*minimum, height)
                                                           : *minimum + pane_width(self, pane);
    }
    *natural = *minimum;
}

static void adit_panes_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    AditPanes *self = ADIT_PANES(widget);
    const int edges[] = {0, pane_width(self, SIDEBAR), width - pane_width(self, INSPECTOR), width};
    for (int pane = SIDEBAR; pane < PANE_END; pane++) {
        if (!gtk_widget_should_layout(self->frames[pane]))
            continue;
        const int pane_size = edges[pane] - edges[pane - 1];
        int least;
        gtk_widget_measure(self->frames[pane], GTK_ORIENTATION_VERTICAL, pane_size, &least, NULL,
                           NULL, NULL);
        gtk_widget_size_allocate(
            self->frames[pane], &(GtkAllocation){edges[pane - 1], 0, pane_size, MAX(height, least)},
            -1);
    }
}

static void update_sides(AditPanes *self)
{
    GtkRoot *window = gtk_widget_get_root(GTK_WIDGET(self));
    gboolean sidebar = TRUE;
    gboolean inspector = TRUE;
    if (ADW_IS_APPLICATION_WINDOW(window))
        g_object_get(window, "show-sidebar", &sidebar, "show-inspector", &inspector, NULL);
    gtk_widget_set_visible(self->frames[SIDEBAR],
                           sidebar && adw_bin_get_child(ADW_BIN(self->frames[SIDEBAR])));
    gtk_widget_set_visible(self->frames[INSPECTOR],
                           inspector && adw_bin_get_child(ADW_BIN(self->frames[INSPECTOR])));
}

static void adit_panes_root(GtkWidget *widget)
{
    GTK_WIDGET_CLASS(adit_panes_parent_class)->root(widget);
    adit_connect(gtk_widget_get_root(widget), "notify::show-sidebar", update_sides, widget);
    adit_connect(gtk_widget_get_root(widget), "notify::show-inspector", update_sides, widget);
    update_sides(ADIT_PANES(widget));
}

static void adit_panes_set_property(GObject *object, guint id, const GValue *value,
                                    GParamSpec *spec)
{
    AdwBin *frame = ADW_BIN(ADIT_PANES(object)->frames[id]);
    if (adw_bin_get_child(frame) != g_value_get_object(value))
        adw_bin_set_child(frame, g_value_get_object(value));
    update_sides(ADIT_PANES(object));
}

static void adit_panes_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_panes_parent_class)->dispose(object);
}

static void adit_panes_class_init(AditPanesClass *class)
{
    static const char *const names[] = {NULL, "sidebar", "content", "inspector"};
    G_OBJECT_CLASS(class)->set_property = adit_panes_set_property;
    G_OBJECT_CLASS(class)->dispose = adit_panes_dispose;
    GTK_WIDGET_CLASS(class)->measure = adit_panes_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = adit_panes_size_allocate;
    GTK_WIDGET_CLASS(class)->root = adit_panes_root;
    for (int pane = SIDEBAR; pane < PANE_END; pane++)
        g_object_class_install_property(
            G_OBJECT_CLASS(class), pane,
            g_param_spec_object(names[pane], NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
}

static void adit_panes_init(AditPanes *self)
{
    static const char *const classes[] = {NULL, "sidebar-pane", "view", "inspector-pane"};
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    for (int pane = SIDEBAR; pane < PANE_END; pane++) {
        self->frames[pane] = adw_bin_new();
        gtk_widget_add_css_class(self->frames[pane], classes[pane]);
        gtk_widget_set_parent(self->frames[pane], GTK_WIDGET(self));
    }
}
