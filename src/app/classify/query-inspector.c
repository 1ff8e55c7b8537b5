#include "app/classify/query-inspector.h"

#include "app/classify/query-fields.h"
#include "app/widgets/common.h"
#include "plot/views/instance/query.h"

struct _AditQueryInspector {
    GtkBox parent;
    GtkSpinButton *number;
    GtkWidget *selected;
    GtkLabel *selected_count;
    GtkLabel *actual;
    GtkWidget *reset;
    AditQueryFields *fields;
    AdwBin *arithmetic;
    GtkLabel *source;
    AditRunPage *page; /* holds this one */
    AditWorkspace *workspace;
    GPtrArray *panes; /* the page's, that take a query */
    AditSettings *query;
    AditTable *table; /* that the query is a row of; may be NULL */
    guint32 id;
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(AditQueryInspector, adit_query_inspector, GTK_TYPE_BOX)

static const AditOption query_options[] = {ADIT_QUERY_OPTIONS, {0}};

static void copy_query(AditSettings *to, const AditSettings *from)
{
    for (const AditOption *option = query_options; option->id; option++)
        adit_settings_set(to, option->id, adit_settings_text(from, option->id), NULL);
}

static void tell_pane(const AditQueryInspector *self, AditViewPane *pane)
{
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_view_pane_settings(pane));
    copy_query(settings, self->query);
    adit_view_pane_set_settings(pane, settings);
}

/* Other data may lack the changed attributes, or the row itself. */
static AditTable *resolve(AditQueryInspector *self)
{
    AditTable *row = self->table ? adit_query_row(self->table, self->query, NULL) : NULL;
    for (int i = 1; !row && i >= 0; i--) {
        adit_settings_set(self->query, query_options[i].id,
                          query_options[i].initial ? query_options[i].initial : "", NULL);
        row = self->table ? adit_query_row(self->table, self->query, NULL) : NULL;
    }
    return row;
}

static void show_actual(AditQueryInspector *self, const AditTable *row, gboolean edited)
{
    g_autofree char *name = adit_table_row_name(row, 0);
    const double class = adit_table_value(row, 0, row->class_column);
    g_autofree char *value = adit_attribute_show(adit_table_class(row), class, 6);
    const char *end = g_utf8_offset_to_pointer(name, MIN(g_utf8_strlen(name, 200), 24));
    g_autofree char *brief = g_strdup_printf("%.*s%s", (int)(end - name), name, *end ? "…" : "");
    g_strdelimit(brief, "\r\n\t", ' ');
    g_autofree char *text = edited         ? g_strdup_printf(_("%s, changed"), brief)
                            : isnan(class) ? g_strdup_printf(_("%s has no class"), brief)
                                           : g_strdup_printf(_("%s is %s"), brief, value);
    gtk_label_set_text(self->actual, text);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->actual), text);
    gtk_widget_set_visible(self->reset, edited);
}

/* @same_row: only its values have changed. */
static void update(AditQueryInspector *self, gboolean same_row)
{
    g_autoptr(AditTable) row = resolve(self);
    self->updating = TRUE;
    adit_query_fields_set(self->fields, row, same_row);
    if (row) {
        self->id = adit_table_id(row, 0);
        gtk_spin_button_set_range(self->number, 1, self->table->id_limit);
        gtk_spin_button_set_value(self->number, self->id + 1.0);
        show_actual(self, row, *adit_settings_text(self->query, "values") != '\0');
    }
    for (guint i = 0; i < self->panes->len; i++)
        tell_pane(self, self->panes->pdata[i]);
    if (adw_bin_get_child(self->arithmetic))
        tell_pane(self, ADIT_VIEW_PANE(adw_bin_get_child(self->arithmetic)));
    self->updating = FALSE;
}

/* Goes to the nearest row from the id @from on in @direction, 1 or -1, wrapping around at the end.
 * With @selection, only its rows count. */
static void go_to_row(AditQueryInspector *self, gint64 from, gint64 direction,
                      const AditSelection *selection)
{
    gint64 least = G_MAXINT64;
    for (gsize row = 0; self->table && row < self->table->rows && least > 0; row++) {
        const guint32 id = adit_table_id(self->table, row);
        const gint64 ahead = (id - from) * direction;
        const gint64 steps = ahead >= 0 ? ahead : ahead + (gint64)self->table->id_limit + 1;
        if (steps < least && (!selection || adit_selection_has(selection, id))) {
            least = steps;
            self->id = id;
        }
    }
    if (least == G_MAXINT64)
        return;
    adit_settings_set_number(self->query, "row", self->id + 1.0, NULL);
    adit_settings_set(self->query, "values", "", NULL);
    update(self, FALSE);
}

static void on_number(AditQueryInspector *self)
{
    const gint64 wanted = gtk_spin_button_get_value_as_int(self->number) - 1;
    if (!self->updating)
        go_to_row(self, wanted, wanted < self->id ? -1 : 1, NULL);
}

static void on_previous(AditQueryInspector *self)
{
    go_to_row(self, (gint64)self->id - 1, -1, adit_workspace_selection(self->workspace));
}

static void on_next(AditQueryInspector *self)
{
    go_to_row(self, (gint64)self->id + 1, 1, adit_workspace_selection(self->workspace));
}

static void on_selection_changed(AditQueryInspector *self)
{
    const AditSelection *selection = adit_workspace_selection(self->workspace);
    const gsize count = adit_selection_count(selection);
    g_autofree char *text =
        g_strdup_printf(adit_plural("%s row is selected", "%s rows are selected", count),
                        adit_count_shown(count).text);
    gtk_label_set_text(self->selected_count, text);
    gtk_widget_set_visible(self->selected, count > 1);
    if (count > 0)
        go_to_row(self, adit_selection_has(selection, self->id) ? self->id : 0, 1, selection);
}

static void on_reset(AditQueryInspector *self)
{
    adit_settings_set(self->query, "values", "", NULL);
    update(self, FALSE);
}

static void on_edited(AditQueryInspector *self, const AditAttribute *attribute, double value)
{
    adit_query_set_value(self->query, attribute, value);
    update(self, TRUE);
}

static void on_pane_changed(AditQueryInspector *self, AditViewPane *pane)
{
    if (self->updating)
        return;
    copy_query(self->query, adit_view_pane_settings(pane));
    update(self, FALSE);
}

static void on_answered(AditQueryInspector *self, const AditHit *hit)
{
    if (hit->scheme_change)
        adit_run_page_change(self->page, hit->scheme_change);
}

static const AditView *choose_view(const AditScene *scene)
{
    for (const AditView *const *view = adit_views(); *view; view++)
        if ((*view)->places & ADIT_IN_QUERY && (*view)->suits(scene))
            return *view;
    return adit_view_find("odds");
}

static void show_arithmetic(AditQueryInspector *self, const AditScene *scene)
{
    const AditView *view = choose_view(scene);
    GtkWidget *pane = adw_bin_get_child(self->arithmetic);
    if (!pane || !g_str_equal(adit_view_pane_settings(ADIT_VIEW_PANE(pane))->id, view->id)) {
        pane = adit_view_pane_new(view, ADIT_PANE_BARE);
        adw_bin_set_child(self->arithmetic, pane);
        adit_connect(pane, "answered", on_answered, self);
    }
    adit_view_pane_set_scene(ADIT_VIEW_PANE(pane), scene);
}

static void on_shown(AditQueryInspector *self)
{
    const AditScene *scene = adit_view_stack_scene(adit_run_page_views(self->page));
    const gboolean is_first = !self->table;
    g_clear_pointer(&self->table, adit_table_unref);
    self->table = scene->run ? adit_table_ref(scene->table) : NULL;
    gtk_label_set_text(self->source, adit_scene_section(scene, "predictions")
                                         ? _("By the model fitted on all rows")
                                         : _("By the model at this step"));
    show_arithmetic(self, scene);
    update(self, FALSE);
    if (is_first)
        on_selection_changed(self);
}

static void adit_query_inspector_finalize(GObject *object)
{
    AditQueryInspector *self = ADIT_QUERY_INSPECTOR(object);
    g_clear_object(&self->workspace);
    g_clear_pointer(&self->table, adit_table_unref);
    adit_settings_unref(self->query);
    g_ptr_array_unref(self->panes);
    G_OBJECT_CLASS(adit_query_inspector_parent_class)->finalize(object);
}

static void adit_query_inspector_class_init(AditQueryInspectorClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = adit_query_inspector_finalize;
    g_type_ensure(ADIT_TYPE_QUERY_FIELDS);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("classify/query-inspector.ui"));
    adit_bind_child(class, AditQueryInspector, number);
    adit_bind_child(class, AditQueryInspector, selected);
    adit_bind_child(class, AditQueryInspector, selected_count);
    adit_bind_child(class, AditQueryInspector, actual);
    adit_bind_child(class, AditQueryInspector, reset);
    adit_bind_child(class, AditQueryInspector, fields);
    adit_bind_child(class, AditQueryInspector, arithmetic);
    adit_bind_child(class, AditQueryInspector, source);
    gtk_widget_class_bind_template_callback(widget_class, on_number);
    gtk_widget_class_bind_template_callback(widget_class, on_previous);
    gtk_widget_class_bind_template_callback(widget_class, on_next);
    gtk_widget_class_bind_template_callback(widget_class, on_reset);
    gtk_widget_class_bind_template_callback(widget_class, on_edited);
}

static void adit_query_inspector_init(AditQueryInspector *self)
{
    self->query = adit_settings_new_for("query", query_options);
    self->panes = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *adit_query_inspector_new(AditRunPage *page, AditWorkspace *workspace)
{
    AditQueryInspector *self = g_object_new(ADIT_TYPE_QUERY_INSPECTOR, NULL);
    self->page = page;
    self->workspace = g_object_ref(workspace);
    for (const AditView *const *view = adit_views(); *view; view++) {
        g_autoptr(AditSettings) settings = adit_settings_new_for((*view)->id, (*view)->options);
        if (!((*view)->places & ADIT_IN_CLASSIFY) || !adit_settings_option(settings, "values"))
            continue;
        AditViewPane *pane = adit_view_stack_pane(adit_run_page_views(page), (*view)->id);
        g_ptr_array_add(self->panes, pane);
        adit_connect(pane, "changed", on_pane_changed, self);
    }
    adit_connect(page, "shown", on_shown, self);
    adit_connect(workspace, "selection-changed", on_selection_changed, self);
    return GTK_WIDGET(self);
}
