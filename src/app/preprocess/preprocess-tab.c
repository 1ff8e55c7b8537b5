#include "app/preprocess/preprocess-tab.h"

#include "app/widgets/panes.h"
#include "app/widgets/view-stack.h"

static void on_data_changed(AditViewStack *views, AditWorkspace *workspace)
{
    adit_view_stack_set_scene(views, &(AditScene){(AditTable *)adit_workspace_table(workspace)});
}

GtkWidget *adit_preprocess_tab_new(AditWorkspace *workspace)
{
    GtkWidget *views = adit_view_stack_new(ADIT_IN_PREPROCESS);
    adit_connect(workspace, "data-changed", on_data_changed, views);
    on_data_changed(ADIT_VIEW_STACK(views), workspace);
    return g_object_new(ADIT_TYPE_PANES, "content", views, NULL);
}
