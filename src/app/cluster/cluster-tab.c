#include "app/cluster/cluster-tab.h"

#include "app/widgets/run-page.h"

GtkWidget *adit_cluster_tab_new(AditWorkspace *workspace)
{
    return adit_run_page_new(workspace, "kmeans", ADIT_IN_CLUSTER);
}
