#include "engine/io/replace.h"

#include "engine/base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The draft lies beside the target and has its permissions. */
static GOutputStream *open_draft(GFile *draft, GFile *target, GError **error)
{
    const char *path = g_file_peek_path(target);
    if (path && g_access(path, W_OK) != 0 && errno != ENOENT) {
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(errno), g_strerror(errno));
        return NULL;
    }
    GFileOutputStream *stream = g_file_create(draft, G_FILE_CREATE_NONE, NULL, error);
    g_autoptr(GFileInfo) former =
        g_file_query_info(target, G_FILE_ATTRIBUTE_UNIX_MODE, 0, NULL, NULL);
    if (stream && former)
        g_file_set_attributes_from_info(draft, former, 0, NULL, NULL);
    return G_OUTPUT_STREAM(stream);
}

/* A former file is given up only once the draft is on the disk. */
static gboolean publish(GFile *draft, GFile *target, GError **error)
{
    const char *path = g_file_peek_path(draft);
    const int descriptor =
        path && g_file_query_exists(target, NULL) ? g_open(path, O_RDONLY | O_CLOEXEC, 0) : -1;
    if (descriptor >= 0) {
        g_fsync(descriptor);
        g_close(descriptor, NULL);
    }
    return g_file_move(draft, target, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}

gboolean adit_replace_file(GFile *file, const AditContents *contents, const AditJob *job,
                           GError **error)
{
    g_autofree char *shown = g_file_get_parse_name(file);
    /* A link keeps pointing at the file. */
    char *real = g_file_peek_path(file) ? realpath(g_file_peek_path(file), NULL) : NULL;
    g_autoptr(GFile) target = real ? g_file_new_for_path(real) : g_object_ref(file);
    free(real);
    g_autoptr(GFile) folder = g_file_get_parent(target);
    g_autofree char *draft_name = g_strdup_printf(".adit-%08x.part", g_random_int());
    g_autoptr(GFile) draft = g_file_get_child(folder, draft_name);
    g_autoptr(GError) failure = NULL;
    g_autoptr(GOutputStream) stream = open_draft(draft, target, &failure);
    if (stream && contents->write(contents, stream, job, &failure) &&
        g_output_stream_close(stream, NULL, &failure) && publish(draft, target, &failure))
        return TRUE;
    if (stream)
        g_file_delete(draft, NULL, NULL);
    /* GIO's message names the draft, and ends with the cause. */
    const char *colon = strrchr(failure->message, ':');
    if (failure->domain == ADIT_ERROR)
        return adit_fail(error, failure->code, "%s", failure->message);
    return adit_fail(error, ADIT_ERROR_DATA, _("%s: Cannot save: %s"), shown,
                     colon && colon[1] ? colon + 2 : failure->message);
}
