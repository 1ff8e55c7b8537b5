/* A tab's runs, the newest first. Emits "chosen" (AditEntry *) when the user picks one. */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_HISTORY_LIST (adit_history_list_get_type())
G_DECLARE_FINAL_TYPE(AditHistoryList, adit_history_list, ADIT, HISTORY_LIST, GtkWidget)

/* It is hidden while @entries is empty. */
void adit_history_list_bind(AditHistoryList *self, GListStore *entries);

/* Marks @entry, which may be NULL, without emitting "chosen". */
void adit_history_list_mark(AditHistoryList *self, const AditEntry *entry);

/* Adds a button beside the heading. */
void adit_history_list_add_tool(AditHistoryList *self, GtkWidget *button);
