#include "engine/io/decode.h"

#include "engine/base/parallel.h"
#include "engine/io/buffer.h"
#include "engine/math/simd.h"

#include <stdatomic.h>
#include <string.h>
#include <uchardet.h>

enum {
    BLOCK = 1 << 20,
    STRIDE = 16,
    LONG_STRIDE = 256,
    DETECTED_BYTES = 1 << 16,
    /* Packed data may grow to this size, or by this factor if that is more. */
    UNPACKED_BYTES = 256000000,
    UNPACKED_FACTOR = 200,
};

static gboolean may_grow(const AditInput *input, double packed_size, double size, GError **error)
{
    if (size <= MAX(UNPACKED_BYTES, UNPACKED_FACTOR * packed_size))
        return size < BLOCK || adit_job_afford(&input->job, size, error);
    g_autofree char *limit = g_format_size(UNPACKED_BYTES);
    return adit_fail(error, ADIT_ERROR_LIMIT,
                     _("The file unpacks to more than the limit of %s or %d times its size"), limit,
                     UNPACKED_FACTOR);
}

gboolean adit_input_may_unpack(const AditInput *input, double size, GError **error)
{
    return may_grow(input, input->end - input->begin, size, error);
}

static gboolean is_gzip(const char *at, const char *end)
{
    return end - at >= 2 && memcmp(at, "\x1f\x8b", 2) == 0;
}

/* Replaces the contents with what @converter makes of them. If it fails, so does this, without an
 * error and with @fault where it stopped. */
static gboolean pump(AditInput *input, GConverter *converter, const char **fault, GError **error)
{
    g_auto(AditBuffer) text = {0};
    for (const char *at = input->begin;;) {
        if (!adit_job_check(&input->job, error) ||
            !may_grow(input, at - input->begin, text.length, error) ||
            !adit_buffer_reserve(&text, BLOCK, error))
            return adit_input_locate(input, NULL, error);
        gsize read, written;
        const gsize size = MIN(input->end - at, BLOCK);
        const GConverterResult result = g_converter_convert(
            converter, at, size, text.data + text.length, BLOCK,
            size == 0 ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &read, &written, NULL);
        if (result == G_CONVERTER_ERROR) {
            *fault = at;
            return FALSE;
        }
        adit_input_release(input, at, at + read);
        at += read;
        text.length += written;
        adit_job_set_progress(&input->job,
                              0.5 * (double)(at - input->begin) / (input->end - input->begin));
        /* One gzip file may follow another. */
        if (result == G_CONVERTER_FINISHED && !is_gzip(at, input->end))
            break;
        if (result == G_CONVERTER_FINISHED)
            g_converter_reset(converter);
    }
    adit_input_set_bytes(input, adit_buffer_steal(&text));
    input->job = adit_job_part(&input->job, 0.5, 1);
    return TRUE;
}

gboolean adit_input_unpack(AditInput *input, GError **error)
{
    if (!is_gzip(input->begin, input->end))
        return TRUE;
    g_autoptr(GZlibDecompressor) zlib = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    const char *fault = NULL;
    return pump(input, G_CONVERTER(zlib), &fault, error) ||
           (fault && adit_input_fail(input, NULL, error, _("The gzip data is damaged or cut off")));
}

typedef struct {
    const AditInput *input;
    atomic_size_t valid; /* how many bytes are UTF-8 */
} Validation;

/* Whether all bytes are from 1 to 127. */
ADIT_INLINE gboolean is_ascii(const char *text, gsize length)
{
    guint64 bits = 0;
    for (gsize i = 0; i < length; i += sizeof bits) {
        guint64 word;
        memcpy(&word, text + i, sizeof word);
        bits |= word | (word - 0x0101010101010101);
    }
    return (bits & 0x8080808080808080) == 0;
}

/* GLib goes byte by byte, so it gets only the stretches that are not ASCII. */
ADIT_VECTORISED static const char *find_fault(const char *at, const char *end)
{
    while (end - at >= LONG_STRIDE && is_ascii(at, LONG_STRIDE))
        at += LONG_STRIDE;
    while (at < end) {
        while (end - at >= STRIDE && is_ascii(at, STRIDE))
            at += STRIDE;
        const char *stop = at;
        while (end - stop >= STRIDE && !is_ascii(stop, STRIDE))
            stop += STRIDE;
        if (!g_utf8_validate_len(at, (end - stop < STRIDE ? end : stop) - at, &at))
            return at;
    }
    return NULL;
}

static const char *character_boundary(const AditInput *input, gsize offset)
{
    const char *at = input->begin + offset;
    for (int i = 0; offset > 0 && i < 3 && at < input->end && (*at & 0xc0) == 0x80; i++)
        at++;
    return at;
}

static void validate_chunk(Validation *validation, const AditChunk *chunk)
{
    const AditInput *input = validation->input;
    gsize valid = validation->valid;
    if (valid < chunk->begin)
        return;
    const char *begin = character_boundary(input, chunk->begin);
    const char *end = character_boundary(input, chunk->end);
    const char *fault = find_fault(begin, end);
    while (fault && (gsize)(fault - input->begin) < valid &&
           !atomic_compare_exchange_weak(&validation->valid, &valid, fault - input->begin)) {
    }
    adit_input_release(input, begin, end);
}

/* Sets @fault to the first byte that is not UTF-8 text, or to NULL. */
static gboolean validate(const AditInput *input, const char **fault, GError **error)
{
    const gsize size = input->end - input->begin;
    const AditJob aside = adit_job_aside(&input->job);
    Validation validation = {input, size};
    if (!adit_parallel_for(&aside, size, BLOCK, validate_chunk, &validation, error))
        return FALSE;
    *fault = validation.valid < size ? input->begin + validation.valid : NULL;
    return TRUE;
}

/* The encoding that uchardet names for the text around @fault. */
static char *detect_encoding(const AditInput *input, const char *fault)
{
    const char *sample = fault - MIN(fault - input->begin, DETECTED_BYTES / 4);
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, sample, MIN(input->end - sample, DETECTED_BYTES));
    uchardet_data_end(detector);
    char *encoding = g_strdup(uchardet_get_charset(detector));
    uchardet_delete(detector);
    return encoding;
}

static gboolean fail_encoding(const AditInput *input, const char *encoding, const char *fault,
                              GError **error)
{
    if (fault < input->end && *fault == '\0')
        return adit_input_fail(input, fault, error,
                               _("The line holds a zero byte, which text does not. If the file is "
                                 "text, set “encoding”, for example to UTF-16LE"));
    return adit_input_fail(input, fault, error,
                           _("This is not text in the encoding %s. If the file is text, set "
                             "“encoding”, for example to WINDOWS-1250 or WINDOWS-1253"),
                           *encoding ? encoding : "UTF-8");
}

static gboolean convert(AditInput *input, const char *encoding, const char *fault, GError **error)
{
    if (!*encoding)
        return fail_encoding(input, encoding, fault, error);
    g_autoptr(GCharsetConverter) converter = g_charset_converter_new("UTF-8", encoding, NULL);
    if (!converter)
        return adit_input_fail(input, NULL, error, _("There is no encoding “%s”"), encoding);
    fault = NULL;
    if (pump(input, G_CONVERTER(converter), &fault, error) && validate(input, &fault, error) &&
        !fault)
        return TRUE;
    return fault && fail_encoding(input, encoding, fault, error);
}

gboolean adit_input_decode(AditInput *input, GError **error)
{
    const char *given = adit_settings_text(input->options, "encoding");
    const char *fault = NULL;
    if (!*given && !validate(input, &fault, error))
        return FALSE;
    g_autofree char *encoding =
        fault ? detect_encoding(input, fault) : g_strdup(*given ? given : "UTF-8");
    adit_input_note(input, "encoding", encoding);
    if ((fault || (*given && input->begin < input->end)) && !convert(input, encoding, fault, error))
        return FALSE;
    while (input->end - input->begin >= 3 && memcmp(input->begin, "\xef\xbb\xbf", 3) == 0)
        input->begin += 3;
    /* DOS ended files with Ctrl+Z. */
    if (input->end > input->begin && input->end[-1] == '\x1a')
        input->end--;
    return TRUE;
}
