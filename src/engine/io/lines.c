#include "engine/io/lines.h"

#include "engine/math/simd.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    WINDOW = 64,
    SLACK = 8,
    BATCH = 12,
    LOOK_AHEAD = 2048,
};

/* A bit for each byte of a window. */
typedef struct {
    guint64 stops; /* separators and LFs outside quotes */
    guint64 line_ends;
    guint64 faults;
    guint64 quoted;
    guint64 may_precede_quote;
    guint64 closing_quotes;
    guint64 returns;
} Marks;

/* As if a line had just ended. */
static const Marks LINE_START = {.may_precede_quote = G_MAXUINT64};

ADIT_INLINE guint64 find_byte(const char *window, char byte)
{
    guint64 found = 0;
#ifdef __SSE2__
    ADIT_UNROLL for (int i = 0; i < WINDOW; i += 16)
    {
        const __m128i bytes = _mm_loadu_si128((const __m128i *)(window + i));
        found |= (guint64)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte))) << i;
    }
#else
    for (int i = 0; i < WINDOW; i++)
        found |= (guint64)(window[i] == byte) << i;
#endif
    return found;
}

/* The bytes that follow those of @bits. */
ADIT_INLINE guint64 following(guint64 bits, guint64 former_bits)
{
    return bits << 1 | former_bits >> (WINDOW - 1);
}

ADIT_INLINE Marks mark_window(const char *window, char separator, Marks former)
{
    const guint64 quotes = find_byte(window, '"');
    /* A byte is quoted if an odd number of quotes stand up to it. */
    guint64 quoted = quotes ^ (former.quoted >> (WINDOW - 1));
    ADIT_UNROLL for (int shift = 1; shift < WINDOW; shift *= 2) quoted ^= quoted << shift;
    Marks marks = {.line_ends = find_byte(window, '\n') & ~quoted,
                   .quoted = quoted,
                   .closing_quotes = quotes & ~quoted,
                   .returns = find_byte(window, '\r') & ~quoted};
    marks.stops = (find_byte(window, separator) & ~quoted) | marks.line_ends;
    marks.may_precede_quote = marks.stops | quotes;
    marks.faults =
        (quotes & quoted & ~following(marks.may_precede_quote, former.may_precede_quote)) |
        (following(marks.closing_quotes, former.closing_quotes) &
         ~(marks.may_precede_quote | marks.returns)) |
        (following(marks.returns, former.returns) & ~marks.line_ends);
    return marks;
}

/* The bits up to the lowest of @bits, and that one; all if there is none. */
ADIT_INLINE guint64 up_to_first(guint64 bits)
{
    return bits ^ (bits - 1);
}

/* Writes the positions of @bits by twelves, since a loop of their very number is mispredicted. */
ADIT_INLINE void list_bits(guint64 bits, guint32 offset, guint32 *positions)
{
    for (; bits; positions += BATCH) {
        _Pragma("GCC unroll 12") for (int i = 0; i < BATCH; i++, bits &= bits - 1) positions[i] =
            offset + __builtin_ctzll(bits | (guint64)1 << (WINDOW - 1));
    }
}

ADIT_INLINE gboolean may_be_empty(const char *line, const AditSyntax *syntax)
{
    while (*line != '\n' && syntax->kinds[(guchar)*line] != ADIT_BYTE_PLAIN)
        line++;
    return *line == '\n';
}

ADIT_VECTORISED static gsize cut_lines(const char *text, gsize length, const AditSyntax *syntax,
                                       guint width, guint32 *ends, gsize enough)
{
    gsize lines = 0, cells = 0;
    Marks marks = LINE_START;
    for (gsize offset = 0; offset + WINDOW + SLACK <= length && lines * width < enough;
         offset += WINDOW) {
        __builtin_prefetch(text + MIN(offset + LOOK_AHEAD, length));
        marks = mark_window(text + offset, syntax->separator, marks);
        list_bits(marks.stops, offset, ends + cells);
        for (guint64 rest = marks.line_ends; rest; rest &= rest - 1, lines++)
            if (marks.faults & up_to_first(rest) ||
                cells + __builtin_popcountll(marks.stops & up_to_first(rest)) !=
                    (lines + 1) * width ||
                may_be_empty(text + (lines ? ends[lines * width - 1] + 1 : 0), syntax))
                return lines;
        cells += __builtin_popcountll(marks.stops);
        if (marks.faults || cells >= (lines + 1) * width)
            break;
    }
    return lines;
}

gsize adit_cut_regular_lines(const char *begin, const char *end, const AditSyntax *syntax,
                             guint width, guint32 *ends, gsize enough)
{
    return cut_lines(begin, MIN(end - begin, G_MAXINT32), syntax, width, ends, enough);
}

ADIT_VECTORISED static gboolean count_lines(const char *text, gsize length, char separator,
                                            gsize *count)
{
    Marks marks = LINE_START;
    gsize offset = 0, lines = 0;
    for (; offset + WINDOW <= length && !marks.faults; offset += WINDOW) {
        marks = mark_window(text + offset, separator, marks);
        lines += __builtin_popcountll(marks.line_ends);
    }
    if (marks.faults)
        return FALSE;
    char last[WINDOW] = {0};
    memcpy(last, text + offset, length - offset);
    marks = mark_window(last, separator, marks);
    *count = lines + __builtin_popcountll(marks.line_ends) + (length && text[length - 1] != '\n');
    return !marks.faults && !(marks.quoted >> (WINDOW - 1));
}

gboolean adit_count_regular_lines(const char *begin, const char *end, char separator, gsize *count)
{
    return count_lines(begin, end - begin, separator, count);
}
