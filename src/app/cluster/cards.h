/* A card for each cluster: its name, its size, what sets it apart, its typical rows and outliers.
 */
#pragma once

#include "workspace/workspace.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_CARDS (adit_cards_get_type())
G_DECLARE_FINAL_TYPE(AditCards, adit_cards, ADIT, CARDS, GtkWidget)

/* @entry may be NULL. Renaming a cluster revises it in the history. */
void adit_cards_set_entry(AditCards *self, const AditEntry *entry);
