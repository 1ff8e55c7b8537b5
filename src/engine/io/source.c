#include "engine/io/source.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/simd.h"

#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <uchardet.h>
#include <unistd.h>

enum {
    BLOCK = 1 << 20,
    EXCERPT_CHARACTERS = 40,
    /* Packed data may grow to this size, or by this factor if that is more. */
    UNPACKED_BYTES = 256000000,
    UNPACKED_FACTOR = 200,
};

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

AditExcerpt adit_excerpt(const char *text)
{
    const char *end = text;
    for (int i = 0; i < EXCERPT_CHARACTERS && *end && *end != '\n'; i++)
        end = g_utf8_next_char(end);
    AditExcerpt excerpt;
    g_snprintf(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)(end - text), text,
               *end ? "…" : "");
    return excerpt;
}

void adit_source_clear(AditSource *source)
{
    g_clear_pointer(&source->bytes, g_bytes_unref);
}

void adit_source_set_bytes(AditSource *source, GBytes *bytes)
{
    adit_source_clear(source);
    const gsize size = g_bytes_get_size(bytes);
    source->bytes = bytes;
    source->begin = size ? g_bytes_get_data(bytes, NULL) : "";
    source->end = source->begin + size;
    source->mapped = FALSE;
}

gboolean adit_source_load(AditSource *source, GFile *file, GError **error)
{
    const char *path = g_file_is_native(file) ? g_file_peek_path(file) : NULL;
    const gboolean regular = path && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) map = regular ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GError) failure = NULL;
    GBytes *bytes =
        map ? g_mapped_file_get_bytes(map) : g_file_load_bytes(file, NULL, NULL, &failure);
    if (!bytes)
        return adit_fail(error, ADIT_ERROR_DATA, "%s", failure->message);
    adit_source_set_bytes(source, bytes);
    source->mapped = map != NULL;
    return TRUE;
}

void adit_source_release(const AditSource *source, const char *begin, const char *end)
{
    const gsize lead = (guintptr)begin % sysconf(_SC_PAGESIZE);
    if (source->mapped && source->end - source->begin > 16 * BLOCK)
        madvise((char *)begin - lead, end - begin + lead, MADV_DONTNEED);
}

gboolean adit_source_may_unpack(const AditSource *source, double size, GError **error)
{
    if (size <= MAX(UNPACKED_BYTES, (double)UNPACKED_FACTOR * (source->end - source->begin)))
        return size < BLOCK || adit_job_afford(&source->job, size, error);
    g_autofree char *limit = g_format_size(UNPACKED_BYTES);
    return adit_fail(error, ADIT_ERROR_LIMIT,
                     _("The file unpacks to more than the limit of %s or %d times its size"), limit,
                     UNPACKED_FACTOR);
}

static gboolean is_gzip(const char *at, const char *end)
{
    return end - at >= 2 && memcmp(at, "\x1f\x8b", 2) == 0;
}

gboolean adit_source_unpack(AditSource *source, GError **error)
{
    if (!is_gzip(source->begin, source->end))
        return TRUE;
    g_autoptr(GConverter) zlib =
        G_CONVERTER(g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP));
    g_auto(AditBuffer) text = {0};
    for (const char *at = source->begin;;) {
        if (!adit_job_check(&source->job, error))
            return FALSE;
        if (!adit_source_may_unpack(source, text.length, error) ||
            !adit_buffer_reserve(&text, BLOCK, error))
            return adit_source_locate(source, NULL, error);
        gsize read, written;
        const GConverterResult result =
            g_converter_convert(zlib, at, MIN(source->end - at, BLOCK), text.data + text.length,
                                BLOCK, G_CONVERTER_NO_FLAGS, &read, &written, NULL);
        if (result == G_CONVERTER_ERROR)
            return adit_source_fail(source, NULL, error, _("The gzip data is damaged or cut off"));
        at += read;
        text.length += written;
        adit_job_set_progress(&source->job,
                              0.5 * (double)(at - source->begin) / (source->end - source->begin));
        if (result == G_CONVERTER_FINISHED && !is_gzip(at, source->end))
            break;
        if (result == G_CONVERTER_FINISHED)
            g_converter_reset(zlib);
    }
    adit_source_set_bytes(source, adit_buffer_steal(&text));
    source->job = adit_job_part(&source->job, 0.5, 1);
    return TRUE;
}

typedef struct {
    const AditSource *source;
    atomic_size_t valid; /* how many bytes are UTF-8 */
} Validation;

ADIT_VECTORISED static gboolean is_ascii(const char *text, gsize length)
{
    guchar bits = 0;
    for (gsize i = 0; i < length; i++)
        bits |= (guchar)text[i] | (guchar)(text[i] - 1);
    return bits < 0x80;
}

static const char *character_boundary(const AditSource *source, gsize offset)
{
    const char *at = source->begin + offset;
    for (int i = 0; offset > 0 && i < 3 && at < source->end && (*at & 0xc0) == 0x80; i++)
        at++;
    return at;
}

static void validate_chunk(Validation *validation, const AditChunk *chunk)
{
    const AditSource *source = validation->source;
    gsize valid = validation->valid;
    if (valid < chunk->begin)
        return;
    const char *begin = character_boundary(source, chunk->begin);
    const char *end = character_boundary(source, chunk->end);
    const char *fault;
    if (!is_ascii(begin, end - begin) && !g_utf8_validate_len(begin, end - begin, &fault))
        while ((gsize)(fault - source->begin) < valid &&
               !atomic_compare_exchange_weak(&validation->valid, &valid, fault - source->begin)) {
        }
    adit_source_release(source, begin, end);
}

/* Converts from the user's encoding, else from the one that uchardet names near @fault. */
static gboolean convert(AditSource *source, const char *fault, GError **error)
{
    g_autofree char *encoding = g_strdup(adit_settings_text(source->options, "encoding"));
    if (!*encoding) {
        const char *sample = fault - MIN(fault - source->begin, BLOCK / 8);
        uchardet_t detector = uchardet_new();
        uchardet_handle_data(detector, sample, MIN(source->end - sample, BLOCK / 2));
        uchardet_data_end(detector);
        g_free(encoding);
        encoding = g_strdup(uchardet_get_charset(detector));
        uchardet_delete(detector);
    }
    gsize length;
    g_autofree char *text = *encoding ? g_convert(source->begin, source->end - source->begin,
                                                  "UTF-8", encoding, NULL, &length, NULL)
                                      : NULL;
    if (!text || !g_utf8_validate_len(text, length, NULL))
        return adit_source_fail(source, fault, error,
                                _("This is not text in the encoding %s. If the file is text, set "
                                  "“encoding”, for example to UTF-16LE or WINDOWS-1250"),
                                *encoding ? encoding : "UTF-8");
    adit_source_note(source, "encoding", encoding);
    adit_source_set_bytes(source, g_bytes_new_take(g_steal_pointer(&text), length));
    return TRUE;
}

gboolean adit_source_decode(AditSource *source, GError **error)
{
    const gsize size = source->end - source->begin;
    const AditJob aside = adit_job_aside(&source->job);
    Validation validation = {source, size};
    if (!adit_parallel_for(&aside, size, BLOCK, validate_chunk, &validation, error))
        return FALSE;
    if (validation.valid == size && !*adit_settings_text(source->options, "encoding"))
        adit_source_note(source, "encoding", "UTF-8");
    else if (!convert(source, source->begin + validation.valid, error))
        return FALSE;
    while (source->end - source->begin >= 3 && memcmp(source->begin, "\xef\xbb\xbf", 3) == 0)
        source->begin += 3;
    /* DOS ended files with Ctrl+Z. */
    if (source->end > source->begin && source->end[-1] == '\x1a')
        source->end--;
    return TRUE;
}

static gsize length_before(const char *name, gsize length, const char *ending)
{
    const gsize size = strlen(ending);
    return length >= size && g_ascii_strncasecmp(name + length - size, ending, size) == 0
               ? length - size
               : length;
}

gboolean adit_source_is(const AditSource *source, const char *extension)
{
    const gsize length = length_before(source->name, strlen(source->name), ".gz");
    return length_before(source->name, length, extension) < length;
}

char *adit_source_stem(const AditSource *source)
{
    char *stem = g_strndup(source->name, length_before(source->name, strlen(source->name), ".gz"));
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

gsize adit_source_line(const AditSource *source, const char *position)
{
    gsize line = 1;
    for (const char *at = source->begin; at < position; at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == source->end || at[1] != '\n'));
    return line;
}

gboolean adit_source_locate(const AditSource *source, const char *position, GError **error)
{
    if (error && g_error_matches(*error, ADIT_ERROR, ADIT_ERROR_STOPPED))
        return FALSE;
    if (position)
        g_prefix_error(error, "%s:%zu: ", source->name, adit_source_line(source, position));
    else
        g_prefix_error(error, "%s: ", source->name);
    return FALSE;
}

void adit_source_note(const AditSource *source, const char *id, const char *value)
{
    adit_settings_set(source->guesses->settings, id, value, NULL);
}
