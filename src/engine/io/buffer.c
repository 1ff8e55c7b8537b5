#include "engine/io/buffer.h"

#include "engine/base/memory.h"

#include <string.h>

gboolean adit_buffer_reserve(AditBuffer *buffer, gsize more, GError **error)
{
    if (buffer->data && more <= buffer->capacity - buffer->length)
        return TRUE;
    const gsize capacity = buffer->length + buffer->length / 2 + more;
    if (!adit_resize(buffer->data, capacity, error))
        return FALSE;
    buffer->capacity = capacity;
    return TRUE;
}

gboolean adit_buffer_append(AditBuffer *buffer, const char *text, gsize length, GError **error)
{
    if (!adit_buffer_reserve(buffer, length, error))
        return FALSE;
    memcpy(buffer->data + buffer->length, text, length);
    buffer->length += length;
    return TRUE;
}

GBytes *adit_buffer_steal(AditBuffer *buffer)
{
    GBytes *bytes = g_bytes_new_take(buffer->data, buffer->length);
    *buffer = (AditBuffer){0};
    return bytes;
}

void adit_buffer_clear(AditBuffer *buffer)
{
    g_free(buffer->data);
    *buffer = (AditBuffer){0};
}
