#include "app/widgets/wrap-box.h"

#include "app/widgets/common.h"

struct _AditWrapBox {
    GtkWidget parent;
};

G_DEFINE_FINAL_TYPE(AditWrapBox, adit_wrap_box, GTK_TYPE_WIDGET)

static int natural_size(GtkWidget *child, GtkOrientation orientation)
{
    int natural;
    gtk_widget_measure(child, orientation, -1, NULL, &natural, NULL, NULL);
    return natural;
}

/* Returns the height that @width needs. */
static int flow(GtkWidget *widget, int width, gboolean allocate)
{
    int line_height = 0;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        if (gtk_widget_should_layout(child))
            line_height = MAX(line_height, natural_size(child, GTK_ORIENTATION_VERTICAL));
    GtkAllocation place = {0, 0, 0, line_height};
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        if (!gtk_widget_should_layout(child))
            continue;
        place.x += place.width;
        place.width = MIN(natural_size(child, GTK_ORIENTATION_HORIZONTAL), width);
        if (place.x + place.width > width) {
            place.x = 0;
            place.y += line_height;
        }
        if (allocate)
            gtk_widget_size_allocate(child, &place, -1);
    }
    return place.y + line_height;
}

static void adit_wrap_box_measure(GtkWidget *widget, GtkOrientation orientation, int for_size,
                                  int *minimum, int *natural, int *minimum_baseline,
                                  int *natural_baseline)
{
    if (orientation == GTK_ORIENTATION_VERTICAL) {
        *minimum = *natural = flow(widget, for_size < 0 ? G_MAXINT : for_size, FALSE);
        return;
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child)) {
        int least;
        int wanted;
        gtk_widget_measure(child, orientation, -1, &least, &wanted, NULL, NULL);
        *minimum = MAX(*minimum, least);
        *natural += wanted;
    }
}

static void adit_wrap_box_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    flow(widget, width, TRUE);
}

static GtkSizeRequestMode adit_wrap_box_get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void adit_wrap_box_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_wrap_box_parent_class)->dispose(object);
}

static void adit_wrap_box_class_init(AditWrapBoxClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_wrap_box_dispose;
    GTK_WIDGET_CLASS(class)->measure = adit_wrap_box_measure;
    GTK_WIDGET_CLASS(class)->size_allocate = adit_wrap_box_size_allocate;
    GTK_WIDGET_CLASS(class)->get_request_mode = adit_wrap_box_get_request_mode;
}

static void adit_wrap_box_init(AditWrapBox *self)
{
}

GtkWidget *adit_wrap_box_new(void)
{
    return g_object_new(ADIT_TYPE_WRAP_BOX, NULL);
}
