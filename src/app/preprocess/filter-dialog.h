/* The dialog in which a filter is set up, with a preview of the data before and after. */
#pragma once

#include "app/preprocess/preview-dialog.h"

/* A new filter, filled in from the @selected columns (as guint), the @current one (or -1) and the
 * selected rows. */
void adit_offer_filter(GtkWidget *widget, const AditScheme *scheme, const GArray *selected,
                       gint current);

/* A new filter with these very settings. */
void adit_offer_filter_settings(GtkWidget *widget, const AditSettings *settings);

/* The applied filter at @index, from 0. */
void adit_edit_filter(GtkWidget *widget, guint index);
