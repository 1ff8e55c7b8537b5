#include "app/visualize/overlay-chooser.h"

#include "app/widgets/common.h"

static const AditKind KINDS[] = {ADIT_CLUSTER, ADIT_CLASSIFY};

struct _AditOverlayChooser {
    GtkBox parent;
    GtkDropDown *runs;
    GtkWidget *no_runs;
    GtkWidget *earlier_data;
    AditWorkspace *workspace;
    GPtrArray *entries; /* the items of the drop-down, after "None" */
    AditEntry *chosen;
    gboolean listing;
};

G_DEFINE_FINAL_TYPE(AditOverlayChooser, adit_overlay_chooser, GTK_TYPE_BOX)

static guint changed_signal;

static void on_run(AditOverlayChooser *self)
{
    const guint item = gtk_drop_down_get_selected(self->runs);
    if (self->listing)
        return;
    AditEntry *entry = item > 0 ? self->entries->pdata[item - 1] : NULL;
    if (!g_set_object(&self->chosen, entry))
        return;
    const AditRun *run = adit_overlay_chooser_run(self);
    gtk_widget_set_visible(self->earlier_data, run && run->request.pipeline !=
                                                          adit_workspace_pipeline(self->workspace));
    g_signal_emit(self, changed_signal, 0);
}

/* The choice stays with its run, even if that is edited, until it leaves the history. */
static void list_runs(AditOverlayChooser *self)
{
    g_autoptr(GtkStringList) titles = gtk_string_list_new((const char *const[]){_("None"), NULL});
    guint chosen = 0;
    g_ptr_array_set_size(self->entries, 0);
    for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        GListModel *history = G_LIST_MODEL(adit_workspace_history(self->workspace, KINDS[kind]));
        for (guint i = 0; i < g_list_model_get_n_items(history); i++) {
            AditEntry *entry = g_list_model_get_item(history, i);
            g_ptr_array_add(self->entries, entry);
            gtk_string_list_take(titles, adit_entry_title(entry));
            if (self->chosen && self->chosen->number == entry->number &&
                adit_run_scheme(self->chosen->run)->kind == KINDS[kind])
                chosen = self->entries->len;
        }
    }
    self->listing = TRUE;
    gtk_drop_down_set_model(self->runs, G_LIST_MODEL(titles));
    gtk_drop_down_set_selected(self->runs, chosen);
    self->listing = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self->runs), self->entries->len > 0);
    gtk_widget_set_visible(self->no_runs, self->entries->len == 0);
    on_run(self);
}

AditRun *adit_overlay_chooser_run(AditOverlayChooser *self)
{
    return self->chosen ? self->chosen->run : NULL;
}

static char *describe(const AditEntry *entry)
{
    return g_strdup_printf("%s %u", adit_kind_id(adit_run_scheme(entry->run)->kind), entry->number);
}

char *adit_overlay_chooser_describe(AditOverlayChooser *self)
{
    return self->chosen ? describe(self->chosen) : g_strdup("");
}

void adit_overlay_chooser_restore(AditOverlayChooser *self, const char *description)
{
    for (guint i = 0; i < self->entries->len; i++) {
        g_autofree char *own = describe(self->entries->pdata[i]);
        if (g_strcmp0(own, description) == 0)
            gtk_drop_down_set_selected(self->runs, i + 1);
    }
}

void adit_overlay_chooser_reset(AditOverlayChooser *self)
{
    gtk_drop_down_set_selected(self->runs, 0);
}

static void adit_overlay_chooser_dispose(GObject *object)
{
    AditOverlayChooser *self = ADIT_OVERLAY_CHOOSER(object);
    self->listing = TRUE;
    g_clear_pointer(&self->entries, g_ptr_array_unref);
    g_clear_object(&self->chosen);
    g_clear_object(&self->workspace);
    G_OBJECT_CLASS(adit_overlay_chooser_parent_class)->dispose(object);
}

static void adit_overlay_chooser_class_init(AditOverlayChooserClass *class)
{
    G_OBJECT_CLASS(class)->dispose = adit_overlay_chooser_dispose;
    gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                                ADIT_UI("visualize/overlay-chooser.ui"));
    adit_bind_child(class, AditOverlayChooser, runs);
    adit_bind_child(class, AditOverlayChooser, no_runs);
    adit_bind_child(class, AditOverlayChooser, earlier_data);
    changed_signal = adit_new_signal(class, "changed", 0);
}

static void adit_overlay_chooser_init(AditOverlayChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->entries = g_ptr_array_new_with_free_func(g_object_unref);
    adit_drop_down_shorten(self->runs, 24);
    adit_set_accessible_name(GTK_WIDGET(self->runs), _("Overlay"));
    adit_connect(self->runs, "notify::selected", on_run, self);
}

GtkWidget *adit_overlay_chooser_new(AditWorkspace *workspace)
{
    AditOverlayChooser *self = g_object_new(ADIT_TYPE_OVERLAY_CHOOSER, NULL);
    self->workspace = g_object_ref(workspace);
    for (gsize kind = 0; kind < G_N_ELEMENTS(KINDS); kind++)
        adit_connect(adit_workspace_history(workspace, KINDS[kind]), "items-changed", list_runs,
                     self);
    /* A run shows its own rows, which would hide the change. */
    adit_connect(workspace, "data-changed", adit_overlay_chooser_reset, self);
    list_runs(self);
    return GTK_WIDGET(self);
}
