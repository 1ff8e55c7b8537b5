#include "app/widgets/history-list.h"

#include "app/widgets/common.h"

struct _AditHistoryList {
    GtkWidget parent;
    GtkBox *tools;
    GtkWidget *share;
    GtkListBox *list;
    GtkAdjustment *scroll;
    GListStore *entries;
};

G_DEFINE_FINAL_TYPE(AditHistoryList, adit_history_list, GTK_TYPE_WIDGET)

static guint chosen_signal;

static void on_row_activated(AditHistoryList *self, GtkListBoxRow *row)
{
    g_autoptr(AditEntry) entry =
        g_list_model_get_item(G_LIST_MODEL(self->entries), gtk_list_box_row_get_index(row));
    g_signal_emit(self, chosen_signal, 0, entry);
}

static void on_remove(AditHistoryList *self, GtkWidget *button)
{
    g_list_store_remove(self->entries,
                        gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(
                            gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW))));
}

static const AditSection *leading_score(const AditReport *report)
{
    static const char *const favourites[] = {"accuracy", "correlation", "rule_count", "silhouette"};
    for (gsize i = 0; i < G_N_ELEMENTS(favourites); i++)
        if (adit_report_find(report, favourites[i]))
            return adit_report_find(report, favourites[i]);
    return NULL;
}

static GtkWidget *new_score(const AditReport *report)
{
    const AditSection *score = leading_score(report);
    const AditSection *baseline = adit_report_find(report, "baseline");
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                  GTK_ALIGN_CENTER, NULL);
    if (!score)
        return box;
    /* Translators: the accuracy of always guessing the most frequent class. */
    g_autofree char *under =
        baseline ? g_strdup_printf(_("baseline %s"),
                                   adit_section_show(baseline, baseline->values[0]).text)
                 : g_strdup(_(score->title));
    const AditNumberText value = score->flags & (ADIT_SHARE | ADIT_COUNT)
                                     ? adit_section_show(score, score->values[0])
                                     : adit_number_shown(score->values[0], 3);
    GtkWidget *labels[] = {adit_label_new(value.text, "heading numeric", FALSE),
                           adit_label_new(under, "caption dim-label", FALSE)};
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_object_set(labels[i], "xalign", 1.0, "max-width-chars", 16, "hexpand", FALSE, NULL);
        gtk_box_append(GTK_BOX(box), labels[i]);
    }
    return box;
}

static GtkWidget *new_row(gpointer item, gpointer self)
{
    const AditEntry *entry = item;
    g_autofree char *title = adit_entry_title(entry);
    g_autofree char *own = adit_settings_summary(entry->run->request.settings);
    g_autofree char *setup = adit_settings_summary(entry->run->request.setup);
    g_autofree char *summary = g_strconcat(own, *own && *setup ? ", " : "", setup, NULL);
    g_autofree char *tooltip = g_strconcat(title, *summary ? "\n" : "", summary, NULL);
    g_autofree char *remove_name = g_strdup_printf(_("Delete run %u"), entry->number);
    GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(texts), adit_label_new(title, NULL, FALSE));
    gtk_box_append(GTK_BOX(texts), adit_label_new(*summary ? summary : _("Default settings"),
                                                  "caption dim-label", FALSE));
    GtkWidget *remove = adit_icon_button_new("window-close-symbolic", remove_name);
    adit_connect(remove, "clicked", on_remove, self);
    GtkWidget *line = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_box_append(GTK_BOX(line), texts);
    gtk_box_append(GTK_BOX(line), new_score(entry->run->report));
    gtk_box_append(GTK_BOX(line), remove);
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", line, "tooltip-text", tooltip, NULL);
    adit_set_accessible_name(row, title);
    return row;
}

static void on_entries_changed(AditHistoryList *self)
{
    gtk_widget_set_visible(GTK_WIDGET(self),
                           g_list_model_get_n_items(G_LIST_MODEL(self->entries)) > 0);
}

void adit_history_list_bind(AditHistoryList *self, GListStore *entries)
{
    self->entries = g_object_ref(entries);
    gtk_list_box_bind_model(self->list, G_LIST_MODEL(entries), new_row, self, NULL);
    adit_connect(entries, "items-changed", on_entries_changed, self);
    on_entries_changed(self);
}

void adit_history_list_mark(AditHistoryList *self, const AditEntry *entry)
{
    guint position;
    const gboolean listed =
        entry && g_list_store_find(self->entries, (AditEntry *)entry, &position);
    gtk_list_box_select_row(self->list,
                            listed ? gtk_list_box_get_row_at_index(self->list, position) : NULL);
    if (listed && position == 0)
        gtk_adjustment_set_value(self->scroll, 0);
}

void adit_history_list_add_tool(AditHistoryList *self, GtkWidget *button)
{
    gtk_widget_insert_before(button, GTK_WIDGET(self->tools), self->share);
}

static void adit_history_list_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    g_clear_object(&ADIT_HISTORY_LIST(object)->entries);
    G_OBJECT_CLASS(adit_history_list_parent_class)->dispose(object);
}

static void adit_history_list_class_init(AditHistoryListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_history_list_dispose;
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class, ADIT_UI("widgets/history-list.ui"));
    adit_bind_child(class, AditHistoryList, tools);
    adit_bind_child(class, AditHistoryList, share);
    adit_bind_child(class, AditHistoryList, list);
    adit_bind_child(class, AditHistoryList, scroll);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    chosen_signal = adit_new_signal(class, "chosen", 1, ADIT_TYPE_ENTRY);
}

static void adit_history_list_init(AditHistoryList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    adit_set_accessible_name(self->share, C_("verb", "Share"));
}
