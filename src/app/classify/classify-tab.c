#include "app/classify/classify-tab.h"

#include "app/widgets/run-page.h"

GtkWidget *adit_classify_tab_new(AditWorkspace *workspace)
{
    return adit_run_page_new(workspace, "naive-bayes", ADIT_IN_CLASSIFY);
}
