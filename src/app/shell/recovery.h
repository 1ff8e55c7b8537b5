/* Unsaved work is copied to the user's state folder a moment after each change. Whatever lies there
 * at the next start was left by a crash. */
#pragma once

#include "app/shell/window.h"

/* Keeps the copy for @window, which has its workspace, and deletes it once the work is saved or
 * discarded. */
void adit_recovery_watch(AditWindow *window);

/* Offers to restore what was left. Call it once, with the first window. */
void adit_recovery_offer(AditWindow *window);
