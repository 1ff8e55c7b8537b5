#include "app/cluster/cards.h"

#include "app/widgets/common.h"
#include "engine/evaluate/inspect/naming.h"
#include "engine/evaluate/inspect/portraits.h"
#include "plot/canvas.h"

static const char CLUSTER_KEY[] = "adit-cluster";

struct _AditCards {
    GtkWidget parent;
    GtkBox *box;
    AditEntry *entry;
    gboolean described; /* the cards are those of the entry */
    AditTask *describing;
};

typedef struct {
    AditTask task;
    AditRun *run;
    GArray *portraits;
} DescribeTask;

G_DEFINE_FINAL_TYPE(AditCards, adit_cards, GTK_TYPE_WIDGET)

static guint cluster_of(GtkWidget *widget)
{
    return GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(widget), CLUSTER_KEY));
}

static GtkWidget *for_cluster(GtkWidget *widget, guint cluster)
{
    g_object_set_data(G_OBJECT(widget), CLUSTER_KEY, GUINT_TO_POINTER(cluster));
    return widget;
}

static void draw_marker(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const guint cluster = cluster_of(GTK_WIDGET(area));
    g_auto(AditCanvas) canvas = adit_canvas_begin(cr, adit_widget_theme(GTK_WIDGET(area)), NULL, 1);
    adit_path_shape(&canvas, adit_group_shape(cluster), (AditPoint){width / 2.0, height / 2.0}, 6);
    adit_finish_path(&canvas, adit_group_paint(cluster), (AditPaint){0}, 0);
}

static void show_name(AditCards *self, GtkWidget *entry)
{
    const char *name = adit_labels_get(adit_cluster_names(self->entry->run), cluster_of(entry));
    gtk_editable_set_text(GTK_EDITABLE(entry),
                          g_str_equal(name, adit_number_exact(cluster_of(entry) + 1).text) ? ""
                                                                                           : name);
}

static void on_name_entered(AditCards *self, GtkWidget *entry)
{
    if (!self->described)
        return;
    g_autofree char *name = g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry))));
    const guint cluster = cluster_of(entry);
    if (g_str_equal(*name ? name : adit_number_exact(cluster + 1).text,
                    adit_labels_get(adit_cluster_names(self->entry->run), cluster)))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(AditRun) renamed = adit_rename_cluster(self->entry->run, cluster, name, &error);
    if (renamed) {
        adit_workspace_revise(adit_widget_workspace(GTK_WIDGET(self)), self->entry, renamed);
    } else {
        adit_notify(entry, error->message);
        show_name(self, entry);
    }
}

static void on_name_left(AditCards *self, GtkEventController *focus)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)))
        on_name_entered(self, gtk_event_controller_get_widget(focus));
}

static void on_size_clicked(AditCards *self, GtkWidget *button)
{
    if (!self->described)
        return;
    g_autoptr(AditSelection) rows =
        adit_selection_of_range(adit_report_table(self->entry->run->report, "assignments"), 0,
                                cluster_of(button), cluster_of(button));
    adit_workspace_select(adit_widget_workspace(button), rows, ADIT_SELECT_REPLACE);
}

static gboolean on_row_link(AditCards *self, const char *id)
{
    g_autoptr(AditSelection) row =
        self->described ? adit_selection_parse(id, self->entry->run->data->id_limit, NULL) : NULL;
    adit_workspace_select(adit_widget_workspace(GTK_WIDGET(self)), row, ADIT_SELECT_REPLACE);
    return TRUE;
}

static GtkWidget *new_heading(AditCards *self, const AditPortrait *portrait)
{
    const guint cluster = portrait->cluster;
    g_autofree char *title = g_strdup_printf(_("Cluster %u"), cluster + 1);
    g_autofree char *name_title = g_strdup_printf(_("Name of cluster %u"), cluster + 1);
    g_autofree char *select_title =
        g_strdup_printf(_("Select the rows of cluster %u"), cluster + 1);
    g_autofree char *size = g_strdup_printf(adit_plural("%s row", "%s rows", portrait->size),
                                            adit_count_shown(portrait->size).text);
    GtkWidget *marker =
        for_cluster(g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", 18, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
                    cluster);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(marker), draw_marker, NULL, NULL);
    GtkWidget *name = for_cluster(
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", title, "width-chars", 4, "max-width-chars",
                     4, "hexpand", TRUE, "tooltip-text", _("Type a name for this cluster"), NULL),
        cluster);
    g_object_set(name, "secondary-icon-name", "document-edit-symbolic",
                 "secondary-icon-activatable", FALSE, NULL);
    GtkEventController *focus = gtk_event_controller_focus_new();
    gtk_widget_add_controller(name, focus);
    show_name(self, name);
    adit_set_accessible_name(name, name_title);
    adit_connect(name, "activate", on_name_entered, self);
    adit_connect(focus, "leave", on_name_left, self);
    GtkWidget *select = for_cluster(g_object_new(GTK_TYPE_BUTTON, "label", size, "has-frame", FALSE,
                                                 "tooltip-text", select_title, NULL),
                                    cluster);
    adit_connect(select, "clicked", on_size_clicked, self);
    GtkWidget *heading = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(heading), marker);
    gtk_box_append(GTK_BOX(heading), name);
    gtk_box_append(GTK_BOX(heading), select);
    return heading;
}

/* Each name is a link that selects its row. */
static GtkWidget *new_row_links(AditCards *self, const char *title, const guint32 *rows,
                                guint count)
{
    const AditTable *data = self->entry->run->data;
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    g_autoptr(GString) markup = g_string_new(escaped);
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = adit_table_row_name(data, rows[i]);
        g_autofree char *brief = g_utf8_substring(name, 0, MIN(g_utf8_strlen(name, 200), 28));
        g_autoptr(GString) unbroken = g_string_new(brief);
        g_string_replace(unbroken, " ", "\u00A0", 0);
        g_autofree char *link =
            g_markup_printf_escaped("%s<a href=\"%u\">%s</a>", i ? ", " : " ",
                                    adit_table_id(data, rows[i]) + 1, unbroken->str);
        g_string_append(markup, link);
    }
    GtkWidget *label = adit_label_new(NULL, "caption rows", TRUE);
    gtk_label_set_markup(GTK_LABEL(label), markup->str);
    adit_connect(label, "activate-link", on_row_link, self);
    return label;
}

static GtkWidget *new_card(AditCards *self, const AditPortrait *portrait)
{
    GtkBox *card =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 1,
                     "css-classes", (const char *[]){"card", "cluster-card", NULL}, NULL);
    gtk_box_append(card, new_heading(self, portrait));
    for (char **trait = portrait->traits; *trait; trait++)
        gtk_box_append(card, adit_label_new(*trait, "trait", TRUE));
    if (portrait->main_class) {
        g_autofree char *text = g_strdup_printf(_("Class: %s"), portrait->main_class);
        gtk_box_append(card, adit_label_new(text, "caption", FALSE));
    }
    gtk_box_append(card,
                   new_row_links(self, _("Typical:"), portrait->typical, portrait->typical_count));
    if (portrait->outlier_count > 0)
        gtk_box_append(
            card, new_row_links(self, _("Outliers:"), portrait->outliers, portrait->outlier_count));
    return GTK_WIDGET(card);
}

static gboolean describe(AditTask *task, const AditJob *job, GError **error)
{
    DescribeTask *describing = (DescribeTask *)task;
    describing->portraits = adit_portraits_new(describing->run, job, error);
    return describing->portraits != NULL;
}

static void add_remark(AditCards *self, char *text)
{
    gtk_box_append(self->box, adit_label_new(text, "caption dim-label", TRUE));
    g_free(text);
}

static void finish_describing(AditTask *task, const GError *error)
{
    AditCards *self = ADIT_CARDS(task->owner);
    const GArray *portraits = ((DescribeTask *)task)->portraits;
    const AditReport *report = self->entry->run->report;
    adit_box_clear(self->box);
    if (error) {
        add_remark(self, g_strdup(error->message));
        return;
    }
    self->described = TRUE;
    for (guint i = 0; i < portraits->len; i++)
        gtk_box_append(self->box, new_card(self, &g_array_index(portraits, AditPortrait, i)));
    const double clusters = adit_report_number(report, "clusters");
    const double noise = adit_report_number(report, "noise");
    if (portraits->len < clusters)
        add_remark(self, g_strdup_printf(_("Showing the %u largest of %s clusters."),
                                         portraits->len, adit_count_shown(clusters).text));
    if (noise > 0)
        add_remark(self, g_strdup_printf(
                             adit_plural("%s row is noise.", "%s rows are noise.", (gulong)noise),
                             adit_count_shown(noise).text));
}

static void clear_describing(AditTask *task)
{
    adit_run_unref(((DescribeTask *)task)->run);
    g_clear_pointer(&((DescribeTask *)task)->portraits, g_array_unref);
}

static void update(AditCards *self)
{
    static const AditTaskClass class = {sizeof(DescribeTask), describe, finish_describing,
                                        clear_describing};
    if (!self->entry || self->described || self->describing ||
        !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    DescribeTask *describing = (DescribeTask *)adit_task_new(&class, G_OBJECT(self));
    describing->run = adit_run_ref(self->entry->run);
    adit_widget_start(&describing->task, &self->describing, NULL);
}

void adit_cards_set_entry(AditCards *self, const AditEntry *entry)
{
    /* A new name is on its card already, and the user may be typing the next. */
    const gboolean renamed = entry && self->entry && entry->run->model == self->entry->run->model;
    g_set_object(&self->entry, (AditEntry *)entry);
    if (renamed)
        return;
    adit_task_cancel(&self->describing);
    self->described = FALSE;
    if (!entry || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        adit_box_clear(self->box);
    update(self);
}

static void adit_cards_dispose(GObject *object)
{
    ADIT_CARDS(object)->described = FALSE;
    adit_unparent_children(GTK_WIDGET(object));
    g_clear_object(&ADIT_CARDS(object)->entry);
    G_OBJECT_CLASS(adit_cards_parent_class)->dispose(object);
}

static void adit_cards_class_init(AditCardsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_cards_dispose;
    gtk_widget_class_set_layout_manager_type(GTK_WIDGET_CLASS(class), GTK_TYPE_BIN_LAYOUT);
}

static void adit_cards_init(AditCards *self)
{
    self->box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
    gtk_widget_set_parent(GTK_WIDGET(self->box), GTK_WIDGET(self));
    g_signal_connect(self, "map", G_CALLBACK(update), NULL);
}
