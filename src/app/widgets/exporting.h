/* Copying and saving tables. The work runs in the background, and @widget's window reports on it.
 */
#pragma once

#include "engine/table/table.h"

#include <gtk/gtk.h>

/* As tab-separated text, which spreadsheets paste as cells. */
void adit_copy_table(GtkWidget *widget, const AditTable *table);

/* Asks where; the extension chooses CSV, ARFF or XRFF. */
void adit_save_table(GtkWidget *widget, const AditTable *table, const char *suggested_name);
