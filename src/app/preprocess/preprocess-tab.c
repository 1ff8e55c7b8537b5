#include "app/preprocess/preprocess-tab.h"

#include "app/preprocess/attribute-list.h"
#include "app/preprocess/attribute-summary.h"
#include "app/preprocess/filter-list.h"
#include "app/preprocess/generate-dialog.h"
#include "app/preprocess/paint-page.h"
#include "app/widgets/common.h"
#include "app/widgets/data-grid.h"
#include "app/widgets/panes.h"
#include "app/widgets/scheme-chooser.h"
#include "app/widgets/view-stack.h"
#include "plot/panel.h"
#include "plot/views/distribution/bars.h"

struct _AditPreprocessTab {
    GtkWidget parent;
    AdwBin *chooser_place;
    AdwBin *views_place;
    AditAttributeList *attributes;
    AditAttributeSummary *summary;
    AditFilterList *filters;
    AditViewStack *views;
    AditDataGrid *grid;
    AditWorkspace *workspace;
    gboolean fresh;   /* other data was opened */
    gboolean syncing; /* one widget is being told what another shows */
};

G_DEFINE_FINAL_TYPE(AditPreprocessTab, adit_preprocess_tab, GTK_TYPE_WIDGET)

static void show_attribute_in(AditPreprocessTab *self, const char *view, const char *name)
{
    AditViewPane *pane = adit_view_stack_pane(self->views, view);
    g_autoptr(AditSettings) settings = adit_settings_copy(adit_view_pane_settings(pane));
    adit_settings_set(settings, "attribute", name, NULL);
    adit_view_pane_set_settings(pane, settings);
}

/* The histograms are counted again only if the attribute is not among them. */
static void point_out_distribution(AditPreprocessTab *self, const AditTable *table, guint column)
{
    AditViewPane *pane = adit_view_stack_pane(self->views, "distributions");
    AditFigureView *view = adit_view_pane_figure_view(pane);
    const guint shown =
        adit_settings_column(adit_view_pane_settings(pane), "attribute", table, 0, NULL);
    if (gtk_widget_get_mapped(GTK_WIDGET(view)) && adit_figure_view_get(view) &&
        !adit_view_pane_is_building(pane) &&
        shown / ADIT_DISTRIBUTIONS_ON_A_PAGE == column / ADIT_DISTRIBUTIONS_ON_A_PAGE) {
        adit_panel_point_out(adit_figure_view_get(view), column % ADIT_DISTRIBUTIONS_ON_A_PAGE);
        adit_figure_view_redraw(view);
    } else {
        show_attribute_in(self, "distributions", table->attributes[column]->name);
    }
}

static void on_attribute_chosen(AditPreprocessTab *self)
{
    const AditTable *table = adit_workspace_table(self->workspace);
    const gint column = adit_attribute_list_current(self->attributes);
    adit_attribute_summary_set(self->summary, table, column);
    if (column < 0 || self->syncing)
        return;
    self->syncing = TRUE;
    show_attribute_in(self, "histogram", table->attributes[column]->name);
    point_out_distribution(self, table, column);
    AditSheetCell cursor = adit_data_grid_cursor(self->grid);
    if (g_strcmp0(adit_view_stack_current(self->views), "table") == 0 && table->rows > 0 &&
        cursor.column != column)
        adit_data_grid_set_cursor(self->grid, (AditSheetCell){MAX(cursor.row, 0), column});
    self->syncing = FALSE;
}

static void on_attribute_activated(AditPreprocessTab *self)
{
    adit_view_stack_show(self->views, "histogram");
}

static void follow_column(AditPreprocessTab *self, gint column)
{
    if (!self->syncing && column >= 0 && column != adit_attribute_list_current(self->attributes))
        adit_attribute_list_choose(self->attributes, column);
}

static void on_histogram_changed(AditPreprocessTab *self, AditViewPane *pane)
{
    follow_column(self, adit_settings_column(adit_view_pane_settings(pane), "attribute",
                                             adit_workspace_table(self->workspace), 0, NULL));
}

static void on_cursor_moved(AditPreprocessTab *self)
{
    if (gtk_widget_has_focus(GTK_WIDGET(self->grid)))
        follow_column(self, adit_data_grid_cursor(self->grid).column);
}

static void on_filter_chosen(AditPreprocessTab *self, AditSchemeChooser *chooser)
{
    const AditScheme *scheme = adit_scheme_chooser_get(chooser);
    adit_scheme_chooser_set(chooser, NULL);
    adit_attribute_list_offer_filter(self->attributes, scheme->id);
}

static void on_opened(AditPreprocessTab *self)
{
    self->fresh = TRUE;
}

static void on_data_changed(AditPreprocessTab *self)
{
    const AditPipeline *pipeline = adit_workspace_pipeline(self->workspace);
    self->syncing = TRUE;
    adit_view_stack_set_scene(self->views, &(AditScene){pipeline->table});
    adit_data_grid_set_table(self->grid, pipeline->table);
    adit_filter_list_set(self->filters, pipeline);
    adit_attribute_list_set_table(self->attributes, pipeline->table, self->fresh);
    if (self->fresh && g_strcmp0(adit_view_stack_current(self->views), "paint") == 0 &&
        !adit_can_paint(self->workspace))
        adit_view_stack_show(self->views, "distributions");
    self->syncing = self->fresh = FALSE;
    on_attribute_chosen(self);
}

static void adit_preprocess_tab_dispose(GObject *object)
{
    adit_unparent_children(GTK_WIDGET(object));
    g_clear_object(&ADIT_PREPROCESS_TAB(object)->workspace);
    G_OBJECT_CLASS(adit_preprocess_tab_parent_class)->dispose(object);
}

static void adit_preprocess_tab_class_init(AditPreprocessTabClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->dispose = adit_preprocess_tab_dispose;
    g_type_ensure(ADIT_TYPE_ATTRIBUTE_LIST);
    g_type_ensure(ADIT_TYPE_ATTRIBUTE_SUMMARY);
    g_type_ensure(ADIT_TYPE_FILTER_LIST);
    g_type_ensure(ADIT_TYPE_PANES);
    gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                ADIT_UI("preprocess/preprocess-tab.ui"));
    adit_bind_child(class, AditPreprocessTab, chooser_place);
    adit_bind_child(class, AditPreprocessTab, views_place);
    adit_bind_child(class, AditPreprocessTab, attributes);
    adit_bind_child(class, AditPreprocessTab, summary);
    adit_bind_child(class, AditPreprocessTab, filters);
}

static void adit_preprocess_tab_init(AditPreprocessTab *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *adit_preprocess_tab_new(AditWorkspace *workspace)
{
    AditPreprocessTab *self = g_object_new(ADIT_TYPE_PREPROCESS_TAB, NULL);
    self->workspace = g_object_ref(workspace);
    self->views = ADIT_VIEW_STACK(adit_view_stack_new(ADIT_IN_PREPROCESS));
    self->grid = ADIT_DATA_GRID(adit_data_grid_new(ADIT_GRID_OPEN_DATA, _("Data")));
    adit_view_stack_add_page(self->views, "table", _("Table"),
                             g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, NULL),
                             NULL, NULL);
    adit_view_stack_add_page(self->views, "paint", _("Paint"), adit_paint_page_new(workspace), NULL,
                             NULL);
    adw_bin_set_child(self->views_place, GTK_WIDGET(self->views));
    GtkWidget *chooser = adit_scheme_chooser_new(ADIT_FILTER, _("Add Filter"));
    adw_bin_set_child(self->chooser_place, chooser);

    adit_connect(chooser, "changed", on_filter_chosen, self);
    adit_connect(self->attributes, "chosen", on_attribute_chosen, self);
    adit_connect(self->attributes, "activated", on_attribute_activated, self);
    adit_connect(adit_view_stack_pane(self->views, "histogram"), "changed", on_histogram_changed,
                 self);
    adit_connect(self->grid, "cursor-moved", on_cursor_moved, self);
    adit_connect(workspace, "opened", on_opened, self);
    adit_connect(workspace, "data-changed", on_data_changed, self);
    on_data_changed(self);
    return GTK_WIDGET(self);
}

static void on_generate(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    adit_offer_generators(window);
}

/* Where there is data, the page asks before it takes that away. */
static void on_paint(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    if (!adit_workspace_table(adit_widget_workspace(window)))
        adit_start_painting(adit_widget_workspace(window), NULL);
    g_action_group_activate_action(window, "tab", g_variant_new_string("preprocess"));
    adit_view_stack_show(
        ADIT_PREPROCESS_TAB(adit_find_descendant(window, ADIT_TYPE_PREPROCESS_TAB))->views,
        "paint");
}

void adit_making_set_up(GtkApplicationWindow *window)
{
    static const GActionEntry entries[] = {{"generate", on_generate}, {"paint", on_paint}};
    g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
}
