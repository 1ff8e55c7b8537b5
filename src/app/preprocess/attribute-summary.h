/* The statistics of one attribute, worked out in the background. */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_ATTRIBUTE_SUMMARY (adit_attribute_summary_get_type())
G_DECLARE_FINAL_TYPE(AditAttributeSummary, adit_attribute_summary, ADIT, ATTRIBUTE_SUMMARY,
                     GtkWidget)

/* A @column of -1 empties it. */
void adit_attribute_summary_set(AditAttributeSummary *self, const AditTable *table, gint column);
