/* What workspace.c shares with opening.c. */
#pragma once

#include "workspace/workspace.h"

enum {
    ADIT_KINDS = ADIT_CLUSTER + 1,
};

struct _AditWorkspace {
    GObject parent;
    AditActivity *activity;
    AditOrigin origin;
    GPtrArray *states; /* AditPipeline: what undo goes back to, the present, what redo leads to */
    guint present;
    AditSelection *selection;
    GListStore *histories[ADIT_KINDS];
    guint run_counts[ADIT_KINDS];
    GQueue edits;
    guint revision;
    guint first_revision;
    guint saved_revision;
    GFile *file;
    AditDocument *offered;
    AditOrigin offered_origin;
    AditTask *opening;
    AditTask *editing;
};

/* Cancels the edits that are under way or waiting. */
void adit_workspace_drop_edits(AditWorkspace *self);
