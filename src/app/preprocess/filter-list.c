#include "app/preprocess/filter-list.h"

#include "app/preprocess/filter-dialog.h"
#include "app/widgets/common.h"
#include "plot/views/common/texts.h"

struct _AditFilterList {
    GtkWidget parent;
    GtkListBox *list;
    GtkWidget *scroller;
    GtkWidget *hint;
    AditPipeline *shown;
    gboolean to_end; /* scroll to the new last row once it is laid out */
};

G_DEFINE_FINAL_TYPE(AditFilterList, adit_filter_list, GTK_TYPE_WIDGET)

static void on_row_activated(AditFilterList *self, GtkListBoxRow *row)
{
    adit_edit_filter(GTK_WIDGET(self), gtk_list_box_row_get_index(row));
}

static void on_remove(AditFilterList *self, GtkWidget *button)
{
    GtkListBoxRow *row = GTK_LIST_BOX_ROW(gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW));
    adit_workspace_replace_filter(adit_widget_workspace(button), gtk_list_box_row_get_index(row),
                                  NULL);
}

static GtkWidget *new_row(AditFilterList *self, const AditPipeline *stage)
{
    const AditSettings *settings = stage->filter->settings;
    g_autofree char *title = g_strdup_printf("%u. %s", stage->length, _(settings->scheme->title));
    g_autofree char *whole = adit_settings_summary(settings);
    g_autofree char *summary = adit_text_start(whole);
    g_autofree char *effect = adit_describe_change(stage->previous->table, stage->table);
    g_autofree char *removal = g_strdup_printf(_("Remove filter %u"), stage->length);
    GtkWidget *texts = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, NULL);
    gtk_box_append(GTK_BOX(texts), adit_label_new(title, NULL, FALSE));
    const char *const details[] = {summary, effect};
    for (gsize i = 0; i < G_N_ELEMENTS(details); i++)
        if (*details[i])
            gtk_box_append(GTK_BOX(texts), adit_label_new(details[i], "caption dim-label", FALSE));
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2);
    GtkWidget *button = adit_icon_button_new("window-close-symbolic", removal);
    adit_connect(button, "clicked", on_remove, self);
    gtk_box_append(GTK_BOX(line), texts);
    gtk_box_append(GTK_BOX(line), button);
    g_autofree char *tip = g_strjoin("\n", _("Click to edit"), *summary ? summary : NULL, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "tooltip-text", tip, NULL);
    adit_set_accessible_name(row, title);
    return row;
}

/* The number of filters that both begin with. */
static guint shared_length(const AditPipeline *a, const AditPipeline *b)
{
    while (a && b && a != b) {
        if (a->length > b->length)
            a = a->previous;
        else
            b = b->previous;
    }
    return a && b ? a->length : 0;
}

void adit_filter_list_set(AditFilterList *self, const AditPipeline *pipeline)
{
    g_autoptr(AditPipeline) former = self->shown;
    self->shown = adit_pipeline_ref(pipeline);
    const guint kept = shared_length(former, pipeline);
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->list, kept));)
        gtk_list_box_remove(self->list, GTK_WIDGET(row));
    for (const AditPipeline *stage = pipeline; stage->length > kept; stage = stage->previous)
        gtk_list_box_insert(self->list, new_row(self, stage), kept);
    self->to_end = former && pipeline->length > former->length;
    gtk_widget_set_visible(self->hint, pipeline->length == 0);
    gtk_widget_set_visible(self->scroller, pipeline->length > 0);
}

static void on_scroll_changed(AditFilterList *self, GtkAdjustment *scroll)
{
    if (self->to_end)
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_upper(scroll));
}

static void adit_filter_list_dispose(GObject *object)
{
    g_clear_pointer(&ADIT_FILTER_LIST(object)->shown, adit_pipeline_unref);
    adit_unparent_children(GTK_WIDGET(object));
    G_OBJECT_CLASS(adit_filter_list_parent_class)->dispose(object);
}

static void adit_filter_list_class_init(AditFilterListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_filter_list_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("preprocess/filter-list.ui"));
    adit_bind_child(class, AditFilterList, list);
    adit_bind_child(class, AditFilterList, scroller);
    adit_bind_child(class, AditFilterList, hint);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void adit_filter_list_init(AditFilterList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_connect(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->scroller)),
                 "changed", on_scroll_changed, self);
}
