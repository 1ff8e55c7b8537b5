/* The row to predict, which may be edited or taken from the selection, over the arithmetic of its
 * prediction. Every view of the tab that explains a row is kept to this one. */
#pragma once

#include "app/widgets/run-page.h"

#define ADIT_TYPE_QUERY_INSPECTOR (adit_query_inspector_get_type())
G_DECLARE_FINAL_TYPE(AditQueryInspector, adit_query_inspector, ADIT, QUERY_INSPECTOR, GtkBox)

GtkWidget *adit_query_inspector_new(AditRunPage *page, AditWorkspace *workspace);
