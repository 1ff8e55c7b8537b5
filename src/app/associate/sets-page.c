#include "app/associate/sets-page.h"

#include "app/associate/list-table.h"
#include "app/widgets/common.h"
#include "app/widgets/wrap-box.h"

enum {
    MOST_SETS = 2000000,
};

struct _AditSetsPage {
    GtkBox parent;
    GtkWidget *sizes;
    GtkWidget *note;
    AditListTable *list;
    guint size; /* 0 is all */
    AditRun *run;
    AditTable *sets; /* of that run and size; NULL until they are listed */
    AditTask *listing;
};

typedef struct {
    AditTask task;
    AditRun *run;
    guint size;
    AditTable *sets;
} ListTask;

G_DEFINE_FINAL_TYPE(AditSetsPage, adit_sets_page, GTK_TYPE_BOX)

static guint chosen_signal;

AditFinding adit_sets_page_chosen(AditSetsPage *self)
{
    const gssize row = self->sets ? adit_list_table_chosen(self->list) : -1;
    return row >= 0 ? adit_finding_for_set(self->run, self->sets, row) : (AditFinding){0};
}

static gboolean list_sets(AditTask *task, const AditJob *job, GError **error)
{
    ListTask *listing = (ListTask *)task;
    listing->sets = adit_rule_model_list_sets(adit_rule_model_of(listing->run->model),
                                              listing->size, MOST_SETS, job, error);
    return listing->sets != NULL;
}

static void finish_listing(AditTask *task, const GError *error)
{
    AditSetsPage *self = ADIT_SETS_PAGE(task->owner);
    self->sets = g_steal_pointer(&((ListTask *)task)->sets);
    g_autofree char *cut = g_strdup_printf(_("Only the first %s are listed, and exported."),
                                           adit_count_shown(MOST_SETS).text);
    gtk_label_set_text(GTK_LABEL(self->note), error ? error->message : cut);
    gtk_widget_set_visible(self->note, error || self->sets->rows == MOST_SETS);
    adit_list_table_set(self->list, self->sets,
                        (const char *const[]){"items", "size", "count", "support", NULL});
}

static void clear_listing(AditTask *task)
{
    adit_run_unref(((ListTask *)task)->run);
    g_clear_pointer(&((ListTask *)task)->sets, adit_table_unref);
}

static void list_if_showing(AditSetsPage *self)
{
    static const AditTaskClass class = {sizeof(ListTask), list_sets, finish_listing, clear_listing};
    if (!self->run || self->sets || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    ListTask *listing = (ListTask *)adit_task_new(&class, G_OBJECT(self));
    listing->run = adit_run_ref(self->run);
    listing->size = self->size;
    adit_widget_start(&listing->task, &self->listing, NULL);
}

static void relist(AditSetsPage *self)
{
    adit_task_cancel(&self->listing);
    g_clear_pointer(&self->sets, adit_table_unref);
    list_if_showing(self);
    if (!self->listing)
        adit_list_table_set(self->list, NULL, NULL);
}

static void on_size(AditSetsPage *self, GtkWidget *button)
{
    self->size = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), "size"));
    relist(self);
}

static void add_size(AditSetsPage *self, guint size, double count)
{
    g_autofree char *label =
        size ? g_strdup_printf(_("Size %u: %s"), size, adit_count_shown(count).text)
             : g_strdup(_("All sizes"));
    GtkWidget *button =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "has-frame", FALSE, "group",
                     gtk_widget_get_first_child(self->sizes), "active", size == self->size, NULL);
    g_object_set_data(G_OBJECT(button), "size", GUINT_TO_POINTER(size));
    adit_connect(button, "clicked", on_size, self);
    gtk_widget_set_parent(button, self->sizes);
}

void adit_sets_page_set_run(AditSetsPage *self, const AditRun *run)
{
    g_clear_pointer(&self->run, adit_run_unref);
    self->run = run ? adit_run_ref(run) : NULL;
    adit_unparent_children(self->sizes);
    if (run) {
        const AditRuleModel *model = adit_rule_model_of(run->model);
        if (self->size > 0 && model->sets_by_size[self->size - 1] == 0)
            self->size = 0;
        add_size(self, 0, 0);
        for (guint size = 1; size <= ADIT_MAX_SET_SIZE; size++)
            if (model->sets_by_size[size - 1] > 0)
                add_size(self, size, model->sets_by_size[size - 1]);
    }
    relist(self);
}

static void on_chosen(AditSetsPage *self)
{
    g_signal_emit(self, chosen_signal, 0);
}

static void adit_sets_page_dispose(GObject *object)
{
    AditSetsPage *self = ADIT_SETS_PAGE(object);
    g_clear_pointer(&self->run, adit_run_unref);
    g_clear_pointer(&self->sets, adit_table_unref);
    G_OBJECT_CLASS(adit_sets_page_parent_class)->dispose(object);
}

static void adit_sets_page_class_init(AditSetsPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_sets_page_dispose;
    chosen_signal = adit_new_signal(class, "chosen", 0);
}

static void adit_sets_page_init(AditSetsPage *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->sizes = adit_wrap_box_new();
    self->note = adit_label_new(NULL, "notice", TRUE);
    self->list = ADIT_LIST_TABLE(
        adit_list_table_new(_("Item sets"), _("item-sets"), _("Search the item sets"), NULL));
    gtk_widget_add_css_class(self->sizes, "set-sizes");
    gtk_widget_hide(self->note);
    gtk_box_append(GTK_BOX(self), self->sizes);
    gtk_box_append(GTK_BOX(self), self->note);
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
    adit_connect(self->list, "chosen", on_chosen, self);
    g_signal_connect_after(self, "map", G_CALLBACK(list_if_showing), NULL);
}
