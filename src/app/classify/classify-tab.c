#include "app/classify/classify-tab.h"

#include "app/classify/class-row.h"
#include "app/classify/comparison-page.h"
#include "app/classify/predictions-page.h"
#include "app/classify/query-inspector.h"
#include "app/widgets/common.h"
#include "engine/catalog.h"
#include "engine/table/roles.h"

/* A step of the timeline has a model, but no test. */
static gboolean is_tested(const AditScene *scene)
{
    return adit_scene_section(scene, "predictions") != NULL;
}

/* Normal densities suit word counts badly, so raw text starts with the model made for it. */
static const char *first_scheme(AditWorkspace *workspace)
{
    g_autoptr(AditTable) table =
        adit_table_with_default_class(adit_workspace_table(workspace), TRUE);
    for (guint column = 0; table->input_count == 0 && column < table->columns; column++)
        if (table->attributes[column]->type == ADIT_STRING)
            return "multinomial-bayes";
    return "naive-bayes";
}

static void on_opened(AditRunPage *page, AditWorkspace *workspace)
{
    AditRunForm *form = adit_run_page_form(page);
    const char *present = adit_run_form_request(form).settings->id;
    const char *first = first_scheme(workspace);
    if (g_str_equal(present, first) ||
        !(g_str_equal(present, "naive-bayes") || g_str_equal(present, "multinomial-bayes")))
        return;
    g_autoptr(AditSettings) settings = adit_settings_new(adit_catalog_find(first));
    adit_run_form_fill(form, &(AditRequest){.settings = settings});
}

GtkWidget *adit_classify_tab_new(AditWorkspace *workspace)
{
    AditRunPage *page =
        ADIT_RUN_PAGE(adit_run_page_new(workspace, first_scheme(workspace), ADIT_IN_CLASSIFY));
    AditViewStack *views = adit_run_page_views(page);
    adit_run_form_add(adit_run_page_form(page), adit_class_row_new(workspace));
    adit_view_stack_add_page(views, "predictions", _("Predictions"),
                             adit_predictions_page_new(page, workspace), NULL, is_tested);
    adit_view_stack_add_page(views, "compare", _("Compare"),
                             adit_comparison_page_new(page, workspace), NULL, is_tested);
    adit_run_page_set_inspector(page, adit_query_inspector_new(page, workspace));
    adit_connect(workspace, "opened", on_opened, page);
    return GTK_WIDGET(page);
}
