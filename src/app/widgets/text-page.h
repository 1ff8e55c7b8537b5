/* A run's plain report, to paste into coursework; each of its tables can be copied or saved. */
#pragma once

#include "engine/run/run.h"

#include <gtk/gtk.h>

#define ADIT_TYPE_TEXT_PAGE (adit_text_page_get_type())
G_DECLARE_FINAL_TYPE(AditTextPage, adit_text_page, ADIT, TEXT_PAGE, GtkWidget)

/* @run may be NULL. */
void adit_text_page_set_run(AditTextPage *self, const AditRun *run);
