/* An exported report: runs with their settings, scores, figures and tables, as HTML or PDF. */
#pragma once

#include "plot/view.h"

#include <gio/gio.h>

typedef enum {
    ADIT_WRITE_UP_PDF,
    ADIT_WRITE_UP_HTML,
} AditWriteUpFormat;

typedef struct {
    char *title;
    AditScene scene; /* a run, or a table alone */
    AditPipeline *pipeline;
    GPtrArray *views; /* AditSettings, drawn where they suit; the usual views are added */
} AditChapter;

typedef struct {
    char *title;
    char *author; /* may be empty */
    char *data_name;
    GArray *chapters; /* AditChapter */
} AditWriteUp;

AditWriteUp *adit_write_up_new(const char *title, const char *author, const char *data_name);
void adit_write_up_free(AditWriteUp *write_up);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditWriteUp, adit_write_up_free)

/* @pipeline led to the scene's table. @views may be NULL. */
void adit_write_up_add(AditWriteUp *write_up, const char *title, const AditScene *scene,
                       const AditPipeline *pipeline, GPtrArray *views);

/* The format that a file name's extension gives. A failure leaves @format as it was. */
gboolean adit_write_up_format(const char *name, AditWriteUpFormat *format, GError **error);

GBytes *adit_write_up_bytes(const AditWriteUp *write_up, AditWriteUpFormat format,
                            const AditJob *job, GError **error);

/* A failure leaves a former file as it was. */
gboolean adit_write_up_save(const AditWriteUp *write_up, AditWriteUpFormat format, GFile *file,
                            const AditJob *job, GError **error);
