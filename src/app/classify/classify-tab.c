#include "app/classify/classify-tab.h"

#include "app/classify/class-row.h"
#include "app/classify/comparison-page.h"
#include "app/classify/predictions-page.h"
#include "app/classify/query-inspector.h"
#include "app/widgets/common.h"

/* A step of the timeline has a model, but no test. */
static gboolean is_tested(const AditScene *scene)
{
    return adit_scene_section(scene, "predictions") != NULL;
}

GtkWidget *adit_classify_tab_new(AditWorkspace *workspace)
{
    AditRunPage *page =
        ADIT_RUN_PAGE(adit_run_page_new(workspace, "naive-bayes", ADIT_IN_CLASSIFY));
    AditViewStack *views = adit_run_page_views(page);
    adit_run_form_add(adit_run_page_form(page), adit_class_row_new(workspace));
    adit_view_stack_add_page(views, "predictions", _("Predictions"),
                             adit_predictions_page_new(page, workspace), NULL, is_tested);
    adit_view_stack_add_page(views, "compare", _("Compare"),
                             adit_comparison_page_new(page, workspace), NULL, is_tested);
    adit_run_page_set_inspector(page, adit_query_inspector_new(page, workspace));
    return GTK_WIDGET(page);
}
