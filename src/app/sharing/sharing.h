/* Taking runs out of the window, as reports and commands, and bringing commands in. */
#pragma once

#include "app/shell/window.h"
#include "app/widgets/run-page.h"
#include "engine/run/command.h"

/* Adds the actions "win.export-report", "win.copy-command" and "win.paste-command". */
void adit_sharing_set_up(AditWindow *window);

/* The run page of the tab with @id, which is made if need be; NULL if it has none. */
AditRunPage *adit_window_run_page(AditWindow *window, const char *id);

void adit_report_dialog_present(AditWindow *window);

/* Puts the adit-cli line for the run that is showing on the clipboard. */
void adit_copy_command(AditWindow *window);

/* Fills a form from an adit-cli line or a scheme string, or says what is wrong with it. */
void adit_paste_command(AditWindow *window, const char *text);
