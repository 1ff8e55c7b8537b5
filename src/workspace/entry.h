/* A run in a tab's history. Immutable: a changed run is a new entry in the same place. */
#pragma once

#include "engine/run/run.h"

#include <glib-object.h>

#define ADIT_TYPE_ENTRY (adit_entry_get_type())
G_DECLARE_FINAL_TYPE(AditEntry, adit_entry, ADIT, ENTRY, GObject)

struct _AditEntry {
    GObject parent;
    AditRun *run;
    guint number; /* counts the tab's runs from 1 */
    double seconds;
    gboolean draft; /* made by changing a setting; the next such run replaces it */
};

AditEntry *adit_entry_new(const AditRun *run, guint number, double seconds, gboolean draft);

/* Such as "3. k-means". Free with g_free(). */
char *adit_entry_title(const AditEntry *self);
