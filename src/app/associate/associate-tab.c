#include "app/associate/associate-tab.h"

#include "app/widgets/run-page.h"

GtkWidget *adit_associate_tab_new(AditWorkspace *workspace)
{
    return adit_run_page_new(workspace, "apriori", ADIT_IN_ASSOCIATE);
}
