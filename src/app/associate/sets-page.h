/* The item sets of a run, by size. They are listed only while the page is showing. Emits "chosen"
 * when adit_sets_page_chosen() may be another. */
#pragma once

#include "app/associate/finding.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_SETS_PAGE (adit_sets_page_get_type())
G_DECLARE_FINAL_TYPE(AditSetsPage, adit_sets_page, ADIT, SETS_PAGE, GtkBox)

/* @run is NULL, or has a rule model with item sets. */
void adit_sets_page_set_run(AditSetsPage *self, const AditRun *run);

/* It borrows the page's run. */
AditFinding adit_sets_page_chosen(AditSetsPage *self);
