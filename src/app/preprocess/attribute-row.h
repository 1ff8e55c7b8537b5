/* One attribute in the list: its name, type, role, missing share and a small histogram. */
#pragma once

#include "plot/views/distribution/bars.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_ATTRIBUTE_ROW (adit_attribute_row_get_type())
G_DECLARE_FINAL_TYPE(AditAttributeRow, adit_attribute_row, ADIT, ATTRIBUTE_ROW, GtkWidget)

/* The row then lacks its bars, unless it shows this very column already. With a NULL @table it is
 * blank. */
void adit_attribute_row_set(AditAttributeRow *self, const AditTable *table, guint column);

gboolean adit_attribute_row_lacks_bars(AditAttributeRow *self);

/* Takes @bars. */
void adit_attribute_row_set_bars(AditAttributeRow *self, AditBars *bars);

/* Whether it shows this column. */
gboolean adit_attribute_row_shows(AditAttributeRow *self, const AditTable *table, guint column);
