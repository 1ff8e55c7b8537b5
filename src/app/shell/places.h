/* Where the user was in a window, as a workspace file keeps it: the tab, the forms and the views.
 */
#pragma once

#include "app/shell/window.h"
#include "engine/document/document.h"

/* Fills the document's places, and adds the run of a projection that Visualize shows. */
void adit_places_note(AditWindow *window, AditDocument *document);

/* Whatever no longer makes sense is passed over. */
void adit_places_restore(AditWindow *window, GHashTable *places);
