/* Sliders under Apriori's support, confidence and lift, which rerun as they move. */
#pragma once

#include "app/widgets/run-page.h"

/* The sliders belong to the page's form. */
void adit_add_threshold_sliders(AditRunPage *page);
