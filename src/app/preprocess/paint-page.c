#include "app/preprocess/paint-page.h"

#include "app/preprocess/paint-canvas.h"
#include "app/widgets/common.h"
#include "app/widgets/wrap-box.h"
#include "engine/catalog.h"

enum {
    CLASSES = 6,
    SWATCH_SIZE = 16,
};

/* The runs that can be followed, in the order of the drop-down after its "Nothing". */
static const char *const FIRST_SCHEMES[] = {"naive-bayes", "kmeans"};
#define FOLLOWED_KINDS G_N_ELEMENTS(FIRST_SCHEMES)

struct _AditPaintPage {
    GtkWidget parent;
    AdwStatusPage *offer;
    GtkWidget *copy_button;
    GtkWidget *easel;
    GtkBox *bar;
    GtkBox *tools;
    GtkBox *classes;
    GtkRange *size;
    GtkDropDown *follow;
    GtkStringList *follow_titles;
    AditPaintCanvas *canvas;
    AditWorkspace *workspace;
    AditRequest latest[FOLLOWED_KINDS]; /* without data, so they outlast it */
    gboolean fresh;
};

G_DEFINE_FINAL_TYPE(AditPaintPage, adit_paint_page, GTK_TYPE_WIDGET)

static gboolean was_made_here(AditWorkspace *workspace)
{
    const AditOrigin *origin = adit_workspace_origin(workspace);
    return origin && !origin->file && !origin->bytes;
}

gboolean adit_can_paint(AditWorkspace *workspace)
{
    return was_made_here(workspace) && adit_workspace_pipeline(workspace)->length == 0 &&
           adit_is_painting(adit_workspace_table(workspace));
}

void adit_start_painting(AditWorkspace *workspace, const AditTable *table)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(AditTable) painting =
        table ? adit_painting_from(table, &error) : adit_painting_new(&error);
    g_autoptr(AditPipeline) pipeline = painting ? adit_pipeline_new(painting) : NULL;
    if (!pipeline)
        adit_workspace_report(workspace, _("The data was not changed"), error);
    else if (was_made_here(workspace))
        adit_workspace_push(workspace, pipeline);
    else
        adit_workspace_offer(workspace, pipeline, &(AditOrigin){.name = (char *)_("Painting")});
}

static void on_empty_canvas(AditPaintPage *self)
{
    adit_start_painting(self->workspace, NULL);
}

static void on_copy(AditPaintPage *self)
{
    adit_start_painting(self->workspace, adit_workspace_table(self->workspace));
}

static void on_clear(AditPaintPage *self)
{
    adit_paint_canvas_clear(self->canvas);
}

static void show_offer(AditPaintPage *self)
{
    const AditTable *table = adit_workspace_table(self->workspace);
    g_autofree char *loss =
        was_made_here(self->workspace)
            ? g_strdup(_("A painting takes the place of this data and its filters. Undo brings "
                         "them back."))
            : g_strdup_printf(_("A painting takes the place of “%s” in this window, with its "
                                "filters and runs. No file is changed."),
                              adit_workspace_origin(self->workspace)->name);
    guint x;
    guint y;
    const gboolean copies = adit_painting_columns(table, &x, &y);
    g_autofree char *copy =
        copies ? g_strdup_printf(_("A copy keeps “%s”, “%s” and the class."),
                                 table->attributes[x]->name, table->attributes[y]->name)
               : NULL;
    g_autofree char *text = g_strjoin("\n", loss, copy, NULL);
    g_autofree char *markup = g_markup_escape_text(text, -1);
    adw_status_page_set_description(self->offer, markup);
    gtk_widget_set_visible(self->copy_button, copies);
}

static void name_classes(AditPaintPage *self)
{
    g_autoptr(AditLabels) labels =
        adit_painting_labels(adit_workspace_table(self->workspace), CLASSES);
    GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->classes));
    for (guint label = 0; button; label++, button = gtk_widget_get_next_sibling(button)) {
        g_autofree char *name = g_strdup_printf(_("Class %s"), adit_labels_get(labels, label));
        gtk_widget_set_tooltip_text(button, name);
        adit_set_accessible_name(button, name);
    }
}

static void on_data_changed(AditPaintPage *self)
{
    const gboolean paints = adit_can_paint(self->workspace);
    if (paints) {
        adit_paint_canvas_load(self->canvas, self->workspace, self->fresh);
        name_classes(self);
    } else {
        adit_paint_canvas_unload(self->canvas);
        show_offer(self);
    }
    self->fresh = !paints;
    gtk_widget_set_visible(self->easel, paints);
    gtk_widget_set_visible(GTK_WIDGET(self->offer), !paints);
}

static guint active_button(GtkBox *box)
{
    guint index = 0;
    for (GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(box)); button;
         button = gtk_widget_get_next_sibling(button), index++)
        if (gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(button)))
            return index;
    return 0;
}

static void on_brush_changed(AditPaintPage *self)
{
    AditBrush *brush = adit_paint_canvas_brush(self->canvas);
    brush->tool = active_button(self->tools);
    brush->label = active_button(self->classes);
    brush->radius = gtk_range_get_value(self->size);
}

/* Whoever picks a colour wants to paint with it. */
static void on_class_clicked(AditPaintPage *self)
{
    if (active_button(self->tools) == ADIT_ERASER)
        gtk_toggle_button_set_active(
            GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(GTK_WIDGET(self->tools))), TRUE);
    on_brush_changed(self);
}

static void on_follow_changed(AditPaintPage *self)
{
    const guint chosen = gtk_drop_down_get_selected(self->follow);
    adit_paint_canvas_follow(
        self->canvas, chosen >= 1 && chosen <= FOLLOWED_KINDS ? &self->latest[chosen - 1] : NULL);
}

static void remember(AditPaintPage *self, guint index, const AditRequest *request)
{
    AditRequest *latest = &self->latest[index];
    adit_request_clear(latest);
    *latest = (AditRequest){NULL, adit_settings_ref(request->settings),
                            request->setup ? adit_settings_ref(request->setup) : NULL,
                            request->test ? adit_table_ref(request->test) : NULL};
    const char *const titles[] = {_(request->settings->scheme->title), NULL};
    gtk_string_list_splice(self->follow_titles, index + 1,
                           index + 1 < g_list_model_get_n_items(G_LIST_MODEL(self->follow_titles)),
                           titles);
}

/* A run made in another tab becomes the one that is followed. */
static void on_history_changed(AditPaintPage *self, guint position, guint removed, guint added,
                               GListModel *history)
{
    if (added == 0 || position != 0 || gtk_widget_get_mapped(GTK_WIDGET(self->canvas)))
        return;
    g_autoptr(AditEntry) entry = g_list_model_get_item(history, 0);
    const guint index = adit_run_scheme(entry->run)->kind == ADIT_CLUSTER;
    remember(self, index, &entry->run->request);
    gtk_drop_down_set_selected(self->follow, index + 1);
    on_follow_changed(self);
}

/* Another data set has other attributes, and no use for the test file. */
static void on_opened(AditPaintPage *self)
{
    self->fresh = TRUE;
    for (guint i = 0; i < FOLLOWED_KINDS; i++) {
        g_clear_pointer(&self->latest[i].setup, adit_settings_unref);
        g_clear_pointer(&self->latest[i].test, adit_table_unref);
    }
    adit_paint_canvas_unload(self->canvas);
    on_follow_changed(self);
}

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer label)
{
    g_auto(AditCanvas) canvas = adit_canvas_begin(cr, adit_widget_theme(GTK_WIDGET(area)), NULL, 1);
    adit_path_shape(&canvas, adit_group_shape(GPOINTER_TO_UINT(label)),
                    (AditPoint){width / 2.0, height / 2.0}, 0.36 * SWATCH_SIZE);
    adit_finish_path(&canvas, adit_group_paint(GPOINTER_TO_UINT(label)), (AditPaint){0}, 0);
}

static void add_class_buttons(AditPaintPage *self)
{
    for (guint label = 0; label < CLASSES; label++) {
        GtkWidget *swatch = g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE,
                                         "content-height", SWATCH_SIZE, NULL);
        gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(swatch), draw_swatch,
                                       GUINT_TO_POINTER(label), NULL);
        GtkWidget *button = g_object_new(
            GTK_TYPE_TOGGLE_BUTTON, "child", swatch, "has-frame", FALSE, "active", label == 0,
            "group", gtk_widget_get_first_child(GTK_WIDGET(self->classes)), NULL);
        adit_connect(button, "clicked", on_class_clicked, self);
        gtk_box_append(self->classes, button);
    }
}

static void adit_paint_page_dispose(GObject *object)
{
    AditPaintPage *self = ADIT_PAINT_PAGE(object);
    adit_unparent_children(GTK_WIDGET(self));
    for (guint i = 0; i < FOLLOWED_KINDS; i++)
        adit_request_clear(&self->latest[i]);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(adit_paint_page_parent_class)->dispose(object);
}

static void adit_paint_page_class_init(AditPaintPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_paint_page_dispose;
    g_type_ensure(ADIT_TYPE_PAINT_CANVAS);
    g_type_ensure(ADIT_TYPE_WRAP_BOX);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("preprocess/paint-page.ui"));
    adit_bind_child(class, AditPaintPage, offer);
    adit_bind_child(class, AditPaintPage, copy_button);
    adit_bind_child(class, AditPaintPage, easel);
    adit_bind_child(class, AditPaintPage, bar);
    adit_bind_child(class, AditPaintPage, tools);
    adit_bind_child(class, AditPaintPage, classes);
    adit_bind_child(class, AditPaintPage, size);
    adit_bind_child(class, AditPaintPage, follow);
    adit_bind_child(class, AditPaintPage, follow_titles);
    adit_bind_child(class, AditPaintPage, canvas);
    gtk_widget_class_bind_template_callback(widget_class, on_empty_canvas);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
    gtk_widget_class_bind_template_callback(widget_class, on_clear);
    gtk_widget_class_bind_template_callback(widget_class, on_brush_changed);
}

static void adit_paint_page_init(AditPaintPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    add_class_buttons(self);
    on_brush_changed(self);
    gtk_box_append(self->bar,
                   adit_figure_view_new_menu_button(adit_paint_canvas_view(self->canvas)));
    gtk_string_list_append(self->follow_titles, _("Nothing"));
    adit_drop_down_shorten(self->follow, 14);
    adit_set_accessible_name(GTK_WIDGET(self->follow), _("Follow"));
}

GtkWidget *adit_paint_page_new(AditWorkspace *workspace)
{
    AditPaintPage *self = g_object_new(ADIT_TYPE_PAINT_PAGE, NULL);
    self->workspace = g_object_ref(workspace);
    self->fresh = TRUE;
    for (guint i = 0; i < FOLLOWED_KINDS; i++) {
        g_autoptr(AditSettings) settings = adit_settings_new(adit_catalog_find(FIRST_SCHEMES[i]));
        remember(self, i, &(AditRequest){.settings = settings});
    }
    for (guint i = 0; i < FOLLOWED_KINDS; i++) {
        GListModel *history =
            G_LIST_MODEL(adit_workspace_history(workspace, self->latest[i].settings->scheme->kind));
        adit_connect(history, "items-changed", on_history_changed, self);
        on_history_changed(self, 0, 0, g_list_model_get_n_items(history), history);
    }
    adit_connect(self->follow, "notify::selected", on_follow_changed, self);
    adit_connect(workspace, "opened", on_opened, self);
    adit_connect(workspace, "data-changed", on_data_changed, self);
    on_data_changed(self);
    return GTK_WIDGET(self);
}
