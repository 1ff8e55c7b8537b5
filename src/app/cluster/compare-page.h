/* Two to four runs of the history, side by side. Emits "linked" once it has added a run for each
 * linkage. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_COMPARE_PAGE (adit_compare_page_get_type())
G_DECLARE_FINAL_TYPE(AditComparePage, adit_compare_page, ADIT, COMPARE_PAGE, GtkWidget)

GtkWidget *adit_compare_page_new(AditWorkspace *workspace);

/* Sets the run that the others are compared with; it may be NULL. */
void adit_compare_page_set_entry(AditComparePage *self, const AditEntry *entry);
