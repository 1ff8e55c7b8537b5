/* The dialog that makes data from a generator. */
#pragma once

#include <gtk/gtk.h>

/* For the window of @widget, whose data it replaces. */
void adit_offer_generators(GtkWidget *widget);
