/* All that a workspace file holds. docs/workspaces.md describes the format. */
#pragma once

#include "engine/run/run.h"
#include "engine/table/selection.h"

#include <gio/gio.h>

#define ADIT_DOCUMENT_EXTENSION ".adit"
#define ADIT_DOCUMENT_TYPE "application/x-adit-workspace"

enum {
    ADIT_DOCUMENT_VERSION = 1,
};

typedef struct {
    AditRun *run;
    guint number; /* in its tab's history */
    double seconds;
    gboolean draft;
} AditKeptRun;

typedef struct {
    char *name; /* of the data */
    AditPipeline *pipeline;
    AditSelection *selection; /* may be NULL */
    GArray *runs;             /* AditKeptRun, each tab's the newest first */
    GHashTable *places;       /* texts by name: the window's tab, forms and views */
} AditDocument;

/* With no runs and no places. @pipeline and @selection may be NULL. */
AditDocument *adit_document_new(const char *name, const AditPipeline *pipeline,
                                const AditSelection *selection);
void adit_document_free(AditDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditDocument, adit_document_free)

/* Whether the name ends in ADIT_DOCUMENT_EXTENSION, in any case. */
gboolean adit_is_document_name(const char *name);

/* A failure leaves a former file as it was. */
gboolean adit_document_write(const AditDocument *document, GFile *file, const AditJob *job,
                             GError **error);

/* Reads @file, or @bytes if that is NULL; @name stands for it in messages. */
AditDocument *adit_document_read(GFile *file, GBytes *bytes, const char *name, const AditJob *job,
                                 GError **error);
