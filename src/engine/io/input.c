#include "engine/io/input.h"

#include "engine/math/simd.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SMALL_FILE = 1 << 24,
    EXCERPT_CHARACTERS = 40,
};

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

void adit_input_clear(AditInput *input)
{
    g_clear_pointer(&input->bytes, g_bytes_unref);
}

void adit_input_set_bytes(AditInput *input, GBytes *bytes)
{
    adit_input_clear(input);
    const gsize size = g_bytes_get_size(bytes);
    input->bytes = bytes;
    input->begin = size ? g_bytes_get_data(bytes, NULL) : "";
    input->end = input->begin + size;
    input->mapped = FALSE;
}

gboolean adit_input_load(AditInput *input, GFile *file, GError **error)
{
    const char *path = g_file_is_native(file) ? g_file_peek_path(file) : NULL;
    const gboolean regular = path && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(GMappedFile) map = regular ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GError) failure = NULL;
    GBytes *bytes =
        map ? g_mapped_file_get_bytes(map) : g_file_load_bytes(file, NULL, NULL, &failure);
    if (failure)
        return adit_fail(error, ADIT_ERROR_DATA, "%s", failure->message);
    adit_input_set_bytes(input, bytes);
    input->mapped = map != NULL;
    return TRUE;
}

void adit_input_release(const AditInput *input, const char *begin, const char *end)
{
    const gsize lead = (guintptr)begin % sysconf(_SC_PAGESIZE);
    if (input->mapped && input->end - input->begin > SMALL_FILE)
        madvise((char *)begin - lead, end - begin + lead, MADV_DONTNEED);
}

static gsize length_before(const char *name, gsize length, const char *ending)
{
    const gsize size = strlen(ending);
    return length >= size && g_ascii_strncasecmp(name + length - size, ending, size) == 0
               ? length - size
               : length;
}

gboolean adit_input_is(const AditInput *input, const char *extension)
{
    const gsize length = length_before(input->name, strlen(input->name), ".gz");
    return length_before(input->name, length, extension) < length;
}

char *adit_input_stem(const AditInput *input)
{
    char *stem = g_strndup(input->name, length_before(input->name, strlen(input->name), ".gz"));
    char *dot = strrchr(stem, '.');
    if (dot && dot > stem)
        *dot = '\0';
    return stem;
}

/* A CRLF counts at its LF, so this looks one byte past @length. */
ADIT_VECTORISED static gsize count_line_ends(const char *text, gsize length)
{
    gsize count = 0;
    for (gsize block = 0; block < length; block += 192) {
        guint8 ends = 0;
        for (gsize i = block; i < MIN(block + 192, length); i++)
            ends += (text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n'));
        count += ends;
    }
    return count;
}

gsize adit_input_line(const AditInput *input, const char *position)
{
    const gboolean at_end = position == input->end && position > input->begin;
    return 1 + count_line_ends(input->begin, position - at_end - input->begin) +
           (at_end && (position[-1] == '\n' || position[-1] == '\r'));
}

gboolean adit_input_locate(const AditInput *input, const char *position, GError **error)
{
    if (error && g_error_matches(*error, ADIT_ERROR, ADIT_ERROR_STOPPED))
        return FALSE;
    if (position)
        g_prefix_error(error, "%s:%zu: ", input->name, adit_input_line(input, position));
    else
        g_prefix_error(error, "%s: ", input->name);
    return FALSE;
}

void adit_input_note(const AditInput *input, const char *id, const char *value)
{
    adit_settings_set(input->guesses->settings, id, value, NULL);
}
