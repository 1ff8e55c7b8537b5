/* Bytes that grow as far as memory allows. */
#pragma once

#include <glib.h>

typedef struct {
    char *data;
    gsize length;
    gsize capacity;
} AditBuffer;

/* Makes room for @more bytes after the length. */
gboolean adit_buffer_reserve(AditBuffer *buffer, gsize more, GError **error);
gboolean adit_buffer_append(AditBuffer *buffer, const char *text, gsize length, GError **error);

/* Leaves @buffer empty. */
GBytes *adit_buffer_steal(AditBuffer *buffer);
void adit_buffer_clear(AditBuffer *buffer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditBuffer, adit_buffer_clear)
