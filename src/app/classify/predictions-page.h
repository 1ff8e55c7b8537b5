/* What the run that is showing predicts: for the rows that it was tested on, or for another file.
 */
#pragma once

#include "app/widgets/run-page.h"

#define ADIT_TYPE_PREDICTIONS_PAGE (adit_predictions_page_get_type())
G_DECLARE_FINAL_TYPE(AditPredictionsPage, adit_predictions_page, ADIT, PREDICTIONS_PAGE, GtkBox)

GtkWidget *adit_predictions_page_new(AditRunPage *page, AditWorkspace *workspace);
