#include "engine/io/sample.h"

#include "engine/io/spelling.h"

#include <string.h>

enum {
    MOST_ROWS = 120,
    LEAST_ROWS = 6,
    ENOUGH_BYTES = 1 << 17,
};

static const char *const SEPARATORS[] = {"", "\t", ";", ",", "|", " \t", ""};

AditSampleRow adit_sample_row(const AditSyntax *syntax, const char *begin, const char *end)
{
    g_auto(AditScanner) scanner = adit_scanner(syntax, begin, end);
    AditSampleRow row = {begin, .cells = g_ptr_array_new_with_free_func(g_free), .is_quoted = TRUE};
    while (row.cells->len <= ADIT_MAX_COLUMNS && adit_scan(&scanner) == ADIT_TOKEN_CELL) {
        g_ptr_array_add(row.cells, g_strndup(scanner.text, scanner.length));
        row.is_quoted &= scanner.quoted;
        if (scanner.length > 0) {
            row.first_is_quoted |= row.filled++ == 0 && scanner.quoted;
            row.extent = row.cells->len;
        }
    }
    row.end = scanner.at;
    return row;
}

void adit_sample_row_clear(AditSampleRow *row)
{
    g_clear_pointer(&row->cells, g_ptr_array_unref);
}

/* How many rows have @width cells. */
static guint count_rows(const AditSample *sample, guint width)
{
    guint count = 0;
    for (guint i = 0; i < sample->count; i++)
        count += sample->rows[i].cells->len == width;
    return count;
}

static void find_width(AditSample *sample)
{
    guint most = 0;
    sample->width = MAX(sample->least_width, 1);
    for (guint i = 0; sample->least_width == 0 && i < sample->count; i++) {
        const guint width = sample->rows[i].cells->len;
        const guint count = count_rows(sample, width);
        if (width > 1 && count > most) {
            most = count;
            sample->width = width;
        }
    }
}

static const char *skip_blank_lines(const AditSyntax *syntax, const char *line, const char *end)
{
    for (const char *at = line; at < end; at++) {
        const AditByteKind kind = syntax->kinds[(guchar)*at];
        if (kind == ADIT_BYTE_PLAIN || kind == ADIT_BYTE_QUOTE)
            break;
        if (kind == ADIT_BYTE_LINE_END)
            line = at + 1;
    }
    return line;
}

static AditSample *take_sample(const AditInput *input, const char *begin, AditSeparator separator)
{
    const char *end = input->end;
    AditSample *sample = g_new(AditSample, 1);
    *sample = (AditSample){
        separator, adit_syntax(SEPARATORS[separator], "\"", separator == ADIT_SEPARATOR_SPACE),
        begin, g_new(AditSampleRow, MOST_ROWS)};
    gboolean after_blank = FALSE;
    for (const char *at = begin; at < end && sample->count < MOST_ROWS &&
                                 (sample->count < LEAST_ROWS || at - begin < ENOUGH_BYTES);) {
        AditSampleRow row = adit_sample_row(&sample->syntax, at, end);
        row.after_blank = after_blank;
        after_blank = row.filled == 0;
        at = row.end;
        const gboolean is_too_wide = row.cells->len > ADIT_MAX_COLUMNS;
        if (row.filled > 0)
            sample->rows[sample->count++] = row;
        else
            adit_sample_row_clear(&row);
        const char *filled = skip_blank_lines(&sample->syntax, at, end);
        after_blank |= filled > at;
        at = filled;
        /* Whoever goes on to read the rows reports either. */
        if (adit_job_is_stopping(&input->job) || is_too_wide)
            break;
    }
    find_width(sample);
    return sample;
}

void adit_sample_cut(AditSample *sample, const char *end)
{
    while (sample->count > 0 && sample->rows[sample->count - 1].begin >= end)
        adit_sample_row_clear(&sample->rows[--sample->count]);
    find_width(sample);
}

void adit_sample_free(AditSample *sample)
{
    for (guint i = 0; i < sample->count; i++)
        adit_sample_row_clear(&sample->rows[i]);
    g_free(sample->rows);
    g_free(sample);
}

/* Spaces also part the words of one cell, so they need numbers or alignment in their favour. */
static gboolean spaces_may_separate(const AditSampleRow *row)
{
    guint values = 0;
    for (guint i = 0; i < row->cells->len && values == 0; i++) {
        const char *cell = row->cells->pdata[i];
        values += adit_spells_value(cell);
    }
    return values > 0 || *row->begin == '"' ||
           g_strstr_len(row->begin, row->end - row->begin, "  ");
}

/* The share of rows that agree on their width; 0 if the separator does not part them. */
static double agreement(const AditSample *sample)
{
    guint parted = 0;
    for (guint i = 0; i < sample->count; i++)
        parted += sample->rows[i].cells->len > 1 && (sample->separator != ADIT_SEPARATOR_SPACE ||
                                                     spaces_may_separate(&sample->rows[i]));
    if (parted == 0 || parted * (sample->separator == ADIT_SEPARATOR_SPACE ? 2 : 4) < sample->count)
        return 0;
    return (double)count_rows(sample, sample->width) / sample->count;
}

/* Whether a name stands over cells such as 1,5 or May 3, 2024, which @rival takes apart. */
static gboolean is_one_column(const AditSample *whole, const AditSample *rival)
{
    if (rival->separator == ADIT_SEPARATOR_SPACE && whole->count > 0 && whole->rows[0].is_quoted)
        return TRUE;
    for (guint i = 1; i < whole->count; i++) {
        const char *cell = adit_sample_cell(&whole->rows[i], 0);
        if (!adit_spells_value(cell) && !adit_spells_no_number(cell))
            return FALSE;
    }
    return rival->count > 1 && whole->count > 0 && rival->rows[0].cells->len != rival->width &&
           !adit_spells_value(adit_sample_cell(&whole->rows[0], 0));
}

static AditSample *best_sample(const AditInput *input, const char *begin)
{
    g_autoptr(AditSample) whole = take_sample(input, begin, ADIT_SEPARATOR_NONE);
    g_autoptr(AditSample) best = NULL;
    double best_score = 0;
    for (AditSeparator separator = ADIT_SEPARATOR_TAB;
         separator < ADIT_SEPARATOR_NONE && best_score < 1; separator++) {
        g_autoptr(AditSample) sample = take_sample(input, begin, separator);
        /* Ragged rows agree by chance, so spaces must do clearly better than a rival. */
        const double score = agreement(sample);
        if (score > best_score && (separator != ADIT_SEPARATOR_SPACE || !best || score > 0.9)) {
            best_score = score;
            g_clear_pointer(&best, adit_sample_free);
            best = g_steal_pointer(&sample);
        }
    }
    return best && !is_one_column(whole, best) ? g_steal_pointer(&best) : g_steal_pointer(&whole);
}

/* Excel takes the separator from a first line such as sep=; */
static AditSeparator stated_separator(const char *begin, const char *end)
{
    begin += begin < end && *begin == '"';
    if (end - begin < 5 || g_ascii_strncasecmp(begin, "sep=", 4) != 0)
        return ADIT_SEPARATOR_AUTO;
    for (AditSeparator separator = ADIT_SEPARATOR_TAB; separator < ADIT_SEPARATOR_NONE; separator++)
        if (begin[4] == *SEPARATORS[separator])
            return separator;
    return ADIT_SEPARATOR_AUTO;
}

AditSample *adit_sample_new(const AditInput *input, AditSeparator separator)
{
    const AditSeparator stated = stated_separator(input->begin, input->end);
    gint64 skip = adit_settings_is_auto(input->options, "skip")
                      ? stated != ADIT_SEPARATOR_AUTO
                      : adit_settings_integer(input->options, "skip");
    const char *begin = input->begin;
    for (; skip > 0; skip--)
        begin = adit_next_line(begin, input->end);
    if (separator == ADIT_SEPARATOR_AUTO)
        separator = adit_settings_choice(input->options, "separator");
    if (separator == ADIT_SEPARATOR_AUTO)
        separator = stated;
    return separator == ADIT_SEPARATOR_AUTO ? best_sample(input, begin)
                                            : take_sample(input, begin, separator);
}

void adit_sample_note_separator(const AditSample *sample, const AditInput *input)
{
    const AditOption *option = adit_settings_option(input->options, "separator");
    adit_input_note(input, "separator", option->choices[sample->separator].id);
}
