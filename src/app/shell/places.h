/* Where the user was in a window, as a workspace file keeps it: the tab, the forms and the views.
 */
#pragma once

#include "app/shell/window.h"

/* @places has texts by name, and frees both. */
void adit_places_note(AditWindow *window, GHashTable *places);

/* Whatever no longer makes sense is passed over. */
void adit_places_restore(AditWindow *window, GHashTable *places);
