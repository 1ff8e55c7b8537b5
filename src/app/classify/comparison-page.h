/* The history as a table of scores, with a t-test of each run against the one that is showing. */
#pragma once

#include "app/widgets/run-page.h"

#define ADIT_TYPE_COMPARISON_PAGE (adit_comparison_page_get_type())
G_DECLARE_FINAL_TYPE(AditComparisonPage, adit_comparison_page, ADIT, COMPARISON_PAGE, GtkBox)

GtkWidget *adit_comparison_page_new(AditRunPage *page, AditWorkspace *workspace);
