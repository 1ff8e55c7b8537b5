/* The open document: the data with its filters and undo, the selection, and the runs. It belongs to
 * the main thread; whatever takes time runs in the background and ends with a signal.
 *
 *   "opened"             other data was opened; "data-changed" follows
 *   "data-changed"       the pipeline is another one
 *   "selection-changed"
 *   "modified"           there is new unsaved work, or none any more
 *   "replacing"          other data waits; see adit_workspace_offer()
 *   "restored" (GHashTable *places)   a workspace file was opened; it follows "data-changed"
 *   "failed"  (const char *heading, const char *message)   nothing was changed
 *   "warned"  (GStrv warnings) */
#pragma once

#include "engine/document/document.h"
#include "workspace/activity.h"
#include "workspace/entry.h"

#define ADIT_TYPE_WORKSPACE (adit_workspace_get_type())
G_DECLARE_FINAL_TYPE(AditWorkspace, adit_workspace, ADIT, WORKSPACE, GObject)

/* Where data comes from: a file, or else bytes such as the clipboard's. */
typedef struct {
    GFile *file;
    GBytes *bytes;
    char *name;
    AditSettings *options; /* of adit_read_options, or NULL */
} AditOrigin;

/* Takes new references. A file's name is filled in if it is NULL. */
AditOrigin adit_origin_copy(const AditOrigin *origin);
void adit_origin_clear(AditOrigin *origin);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditOrigin, adit_origin_clear)
AditTable *adit_origin_read(const AditOrigin *origin, const AditJob *job, GError **error);

AditWorkspace *adit_workspace_new(void);
AditActivity *adit_workspace_activity(AditWorkspace *self);

/* Reads data or a workspace file in the background, and then offers it. Failure leaves everything
 * as it was, and emits "refused" (const AditOrigin *, const char *message). */
void adit_workspace_open(AditWorkspace *self, const AditOrigin *origin);

/* Replaces everything at once with data that is in memory. */
void adit_workspace_adopt(AditWorkspace *self, const AditPipeline *pipeline,
                          const AditOrigin *origin);

/* The same, unless that would lose unsaved work: then it emits "replacing", and waits for
 * adit_workspace_settle_offer(). */
void adit_workspace_offer(AditWorkspace *self, const AditPipeline *pipeline,
                          const AditOrigin *origin);
void adit_workspace_settle_offer(AditWorkspace *self, gboolean accepted);

/* Counts the changes to the data and the histories. */
guint adit_workspace_revision(AditWorkspace *self);

/* The revision at which the present data was opened. */
guint adit_workspace_first_revision(AditWorkspace *self);

gboolean adit_workspace_is_modified(AditWorkspace *self);

/* Says that @revision is in @file. With NULL, says only that it need not be saved. */
void adit_workspace_mark_saved(AditWorkspace *self, guint revision, GFile *file);

/* Says that what is open is in no file of the user's, as after a crash. */
void adit_workspace_mark_unsaved(AditWorkspace *self);

/* The workspace file that this was opened from or last saved to, or NULL. */
GFile *adit_workspace_file(AditWorkspace *self);

/* Everything as it stands, to be written on any thread. There must be data. */
AditDocument *adit_workspace_dup_document(AditWorkspace *self);

/* These three are NULL until data is open. The table is the pipeline's output. */
const AditOrigin *adit_workspace_origin(AditWorkspace *self);
const AditPipeline *adit_workspace_pipeline(AditWorkspace *self);
const AditTable *adit_workspace_table(AditWorkspace *self);

/* Edits are carried out in order, in the background, and each is one step of undo. */
void adit_workspace_add_filter(AditWorkspace *self, const AditSettings *filter);

/* The same from a scheme id and pairs of option and value, ending with NULL:
 * adit_workspace_apply(self, "keep-rows", "rows", text, NULL). */
void adit_workspace_apply(AditWorkspace *self, const char *scheme, ...) G_GNUC_NULL_TERMINATED;

/* Removes the filter at @index if @filter is NULL. */
void adit_workspace_replace_filter(AditWorkspace *self, guint index, const AditSettings *filter);

/* Makes @pipeline, which has the same source, the next step of undo: for one fitted already. */
void adit_workspace_push(AditWorkspace *self, const AditPipeline *pipeline);

gboolean adit_workspace_can_undo(AditWorkspace *self);
gboolean adit_workspace_can_redo(AditWorkspace *self);
void adit_workspace_undo(AditWorkspace *self);
void adit_workspace_redo(AditWorkspace *self);

/* NULL when nothing is selected. */
const AditSelection *adit_workspace_selection(AditWorkspace *self);
void adit_workspace_select(AditWorkspace *self, const AditSelection *rows, AditSelectMode mode);

/* The AditEntry items of one kind, the newest first. */
GListStore *adit_workspace_history(AditWorkspace *self, AditKind kind);

/* Adds a run at the top, in place of a draft that is there. Returns the entry, which the history
 * owns. */
AditEntry *adit_workspace_record(AditWorkspace *self, const AditRun *run, double seconds,
                                 gboolean draft);

/* Puts @run, such as the same with other names, in the place of @entry. It is then no draft. */
void adit_workspace_revise(AditWorkspace *self, const AditEntry *entry, const AditRun *run);

/* Emits "failed", unless the error is the user's Stop. */
void adit_workspace_report(AditWorkspace *self, const char *heading, const GError *error);

/* Emits "warned" if @job has any warnings. */
void adit_workspace_report_warnings(AditWorkspace *self, const AditJob *job);
