/* The numbers of a report, each marked with which way is better. */
#pragma once

#include "engine/scheme/report.h"

#include <gtk/gtk.h>

/* The headline numbers in a row, and a button that lists all the others. */
GtkWidget *adit_scores_new(const AditReport *report);
