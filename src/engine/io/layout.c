#include "engine/io/layout.h"

#include "engine/io/spelling.h"

#include <math.h>
#include <string.h>

enum {
    MOST_TITLE_ROWS = 60,
    MOST_PREFACE_ROWS = 12,
    MOST_SURVEYED = 2000, /* columns */
};

/* In the order of the option's choices. */
typedef enum {
    HEADER_AUTO,
    HEADER_NONE,
    HEADER_ONE,
    HEADER_TWO,
} Header;

/* What the lower rows of the sample say about the columns. */
typedef struct {
    const AditSample *sample;
    gboolean *is_typed; /* holds numbers or dates */
    guint typed;
    guint used;
} Body;

static gboolean is_text(const char *cell)
{
    return !adit_spells_no_number(cell) && !adit_spells_value(cell);
}

static const char *first_filled(const AditSampleRow *row)
{
    for (guint column = 0; column < row->extent; column++)
        if (*adit_sample_cell(row, column))
            return adit_sample_cell(row, column);
    return "";
}

static Body survey(const AditSample *sample)
{
    Body body = {sample, g_new0(gboolean, sample->width)};
    for (guint column = 0; column < sample->width; column++) {
        guint filled = 0, values = 0, texts = 0;
        for (guint i = sample->count / 2; i < sample->count; i++) {
            const char *cell = adit_sample_cell(&sample->rows[i], column);
            const gboolean is_value = column < MOST_SURVEYED && adit_spells_value(cell);
            filled += *cell != '\0';
            values += is_value;
            texts += column < MOST_SURVEYED && !is_value && !adit_spells_no_number(cell);
        }
        body.is_typed[column] = values > texts;
        body.typed += body.is_typed[column];
        body.used += filled > 0;
    }
    return body;
}

static guint count_typed_cells(const Body *body, guint row, gboolean (*passes)(const char *))
{
    guint count = 0;
    for (guint column = 0; column < body->sample->width; column++)
        count +=
            body->is_typed[column] && passes(adit_sample_cell(&body->sample->rows[row], column));
    return count;
}

/* How many cells of @row come again further down their columns. */
static guint count_recurring(const AditSample *sample, guint row)
{
    guint count = 0;
    for (guint column = 0; column < sample->rows[row].extent; column++) {
        const char *cell = adit_sample_cell(&sample->rows[row], column);
        guint i = row + 1;
        while (i < sample->count && !g_str_equal(cell, adit_sample_cell(&sample->rows[i], column)))
            i++;
        count += *cell && i < sample->count;
    }
    return count;
}

/* The first of the whole numbers that count evenly up to the end of @row, else -1. */
static double counting_from(const AditSampleRow *row, guint least)
{
    double next = NAN, step = NAN, value;
    guint count = 0;
    for (guint column = row->extent; column-- > 0; count++) {
        const char *cell = adit_sample_cell(row, column);
        if (cell[strspn(cell, "0123456789")] || !adit_number_parse(cell, strlen(cell), &value))
            break;
        if (count == 1)
            step = next - value;
        if (count >= 1 && (step <= 0 || step > 10 || next - value != step))
            return -1;
        next = value;
    }
    return count >= least && (step == 1 || next > 1) ? next : -1;
}

/* Columns may be named by years, or by 0, 1, 2 over cells that are not such small integers. */
static gboolean is_numbered_header(const AditSample *sample, guint row)
{
    if (row + 1 == sample->count || counting_from(&sample->rows[row + 1], 2) >= 0)
        return FALSE;
    const double first = counting_from(&sample->rows[row], 2);
    const AditSampleRow *next = &sample->rows[row + 1];
    return (first >= 1700 && first <= 2100) ||
           (counting_from(&sample->rows[row], 3) == 0 && count_recurring(sample, row) == 0 &&
            memchr(next->begin, '.', next->end - next->begin));
}

/* A program that quotes all of one row, and not all of most others, says that it holds names. */
static gboolean is_quoted_header(const AditSample *sample, guint row)
{
    guint quoted = 0;
    for (guint i = row + 1; i < sample->count; i++)
        quoted += sample->rows[i].is_quoted;
    return sample->rows[row].is_quoted && sample->rows[row].cells->len == sample->width &&
           2 * quoted < sample->count - row;
}

static gboolean is_header(const Body *body, guint row)
{
    const AditSample *sample = body->sample;
    if (is_quoted_header(sample, row))
        return TRUE;
    const guint texts = count_typed_cells(body, row, is_text);
    const guint values = count_typed_cells(body, row, adit_spells_value);
    if (texts + values == 0)
        return is_text(first_filled(&sample->rows[row])) &&
               (body->typed == 0 || sample->rows[row].filled > 1) &&
               2 * count_recurring(sample, row) < sample->rows[row].filled;
    if (texts >= values || is_numbered_header(sample, row))
        return TRUE;
    /* As in id, name, 1, 2, 5: the leading columns are named and no cell comes again. */
    return texts > 0 && is_text(first_filled(&sample->rows[row])) &&
           count_recurring(sample, row) == 0;
}

/* Dashes that underline a name, or say that it has no unit. */
static gboolean is_rule(const char *cell)
{
    return !cell[strspn(cell, "-=:+ ")];
}

static gboolean is_ruled(const AditSample *sample, guint row)
{
    guint alike = 0;
    for (guint i = row; i < sample->count; i++) {
        guint column = 0;
        while (column < sample->rows[i].extent &&
               is_rule(adit_sample_cell(&sample->rows[i], column)))
            column++;
        if (i == row && column < sample->rows[i].extent)
            return FALSE;
        alike += column == sample->rows[i].extent;
    }
    return alike == 1 && sample->width > 1;
}

/* Below a whole header, a word in a column of texts is data: texts have no unit. */
static gboolean names_a_row(const Body *body, guint row)
{
    const AditSample *sample = body->sample;
    for (guint column = 0; column < sample->width; column++)
        if (!body->is_typed[column] &&
            g_unichar_isalnum(g_utf8_get_char(adit_sample_cell(&sample->rows[row], column))))
            return sample->rows[row - 1].filled >= body->used;
    return FALSE;
}

/* Units, or the second half of the names: text over every column of numbers. */
static gboolean continues_header(const Body *body, guint row)
{
    if (row + 2 > body->sample->count || count_typed_cells(body, row, adit_spells_value) > 0)
        return FALSE;
    if (is_ruled(body->sample, row))
        return TRUE;
    const guint texts = count_typed_cells(body, row, is_text);
    return texts > 0 && count_recurring(body->sample, row) == 0 && !names_a_row(body, row) &&
           (texts >= 2 || (body->used > 1 && body->sample->rows[row].filled < body->used));
}

static gboolean is_title(const Body *body, guint row)
{
    const AditSampleRow *line = &body->sample->rows[row];
    const char *first = first_filled(line);
    if (*first == '#' && line->cells->len != body->sample->width)
        return TRUE;
    return 2 * line->filled <= body->used && (is_text(first) || line->filled == 1);
}

static gboolean have_equal_text(const AditSampleRow *a, const AditSampleRow *b)
{
    return a->end - a->begin == b->end - b->begin &&
           memcmp(a->begin, b->begin, a->end - a->begin) == 0;
}

/* The table's first row, below any title or block of notes. */
static guint find_top(const Body *body)
{
    const AditSample *sample = body->sample;
    for (guint row = MIN(sample->count - 1, MOST_PREFACE_ROWS); row-- > 1;)
        if (sample->rows[row].after_blank && !sample->rows[row + 1].after_blank &&
            body->typed > 0 && count_typed_cells(body, row, is_text) == body->typed &&
            sample->rows[row].filled >= body->used && count_recurring(sample, row) == 0 &&
            !have_equal_text(&sample->rows[0], &sample->rows[row]))
            return row;
    guint top = 0;
    gboolean narrow = TRUE;
    for (; top + 1 < MIN(sample->count, MOST_TITLE_ROWS) && is_title(body, top); top++)
        narrow &= sample->rows[top].cells->len < sample->width &&
                  (sample->rows[top].filled == 1 || *sample->rows[top].begin == '#') &&
                  is_text(first_filled(&sample->rows[top]));
    return narrow || is_header(body, top) ? top : 0;
}

static const char *line_before(const char *begin, const char *at)
{
    at -= at > begin && at[-1] == '\n';
    at -= at > begin && at[-1] == '\r';
    while (at > begin && at[-1] != '\n' && at[-1] != '\r')
        at--;
    return at;
}

static gboolean is_total(const AditSample *sample, const AditSampleRow *row)
{
    const char *first = first_filled(row);
    /* Quotes that nothing else calls for mark the word as data. */
    if (!adit_spells_total(first) || (!row->is_quoted && row->first_is_quoted))
        return FALSE;
    guint texts = 0;
    for (guint column = 0; column < row->extent; column++)
        texts += is_text(adit_sample_cell(row, column));
    if (texts > 1 || row->filled < 2)
        return FALSE;
    /* The word may be one of the column's labels. */
    for (guint i = 1; i < sample->count && sample->rows[i].begin < row->begin; i++)
        if (g_str_equal(first, first_filled(&sample->rows[i])))
            return FALSE;
    return TRUE;
}

static gboolean has_open_quote(const char *begin, const char *end)
{
    gboolean open = FALSE;
    for (; begin < end; begin++)
        open ^= *begin == '"';
    return open;
}

/* Where the table ends: above a row of totals, and above notes that an empty row sets apart. */
static const char *find_bottom(const AditInput *input, const AditSample *sample)
{
    const char *bottom = input->end;
    const char *at = input->end;
    gboolean has_notes = FALSE;
    for (int lines = 0; lines < ADIT_FOOTER_LINES && sample->width > 1; lines++) {
        const char *line = line_before(input->begin, at);
        if (sample->count < 3 || line <= sample->rows[1].begin || has_open_quote(line, at))
            break;
        g_auto(AditSampleRow) row = adit_sample_row(&sample->syntax, line, at);
        if (is_total(sample, &row))
            return line;
        if (row.filled > 0 && (row.extent > 1 || !is_text(first_filled(&row))))
            break;
        /* A table that was copied from Markdown ends with its fence. */
        if (g_str_equal(first_filled(&row), "```"))
            bottom = line;
        if (row.filled == 0 && has_notes)
            bottom = at;
        has_notes = row.filled > 0;
        at = line;
    }
    return bottom;
}

static AditExcerpt line_excerpt(const char *begin, const char *end)
{
    g_autofree char *line = g_strndup(begin, adit_next_line(begin, end) - begin);
    return adit_excerpt(g_strchomp(line));
}

static void find_end(AditLayout *layout, const AditInput *input, const AditSample *sample)
{
    guint lines = 0;
    if (adit_settings_is_auto(input->options, "footer")) {
        layout->end = find_bottom(input, sample);
        for (const char *at = layout->end; at < input->end; at = adit_next_line(at, input->end))
            lines++;
        if (lines > 0)
            adit_job_warn(&input->job,
                          _("Left out the lines below the table, from “%s” on; set “footer” to 0 "
                            "to keep them"),
                          line_excerpt(layout->end, input->end).text);
    } else {
        layout->end = input->end;
        for (const gint64 wanted = adit_settings_integer(input->options, "footer"); lines < wanted;
             lines++)
            layout->end = line_before(sample->begin, layout->end);
    }
    adit_input_note(input, "footer", adit_number_exact(lines).text);
}

static char *column_name(const AditSampleRow *rows, guint count, guint column)
{
    const char *upper = count >= 1 ? adit_unguarded(adit_sample_cell(&rows[0], column)) : "";
    const char *lower = count >= 2 ? adit_sample_cell(&rows[1], column) : "";
    if (is_rule(lower))
        lower = "";
    return g_strstrip(g_strjoin(*upper && *lower ? " " : "", upper, lower, NULL));
}

/* R writes no name above its row names. */
static gboolean has_row_names(const AditSample *sample, guint header)
{
    for (guint i = header + 1; i < sample->count; i++) {
        const AditSampleRow *row = &sample->rows[i];
        if (row->cells->len != sample->rows[header].cells->len + 1 ||
            (*row->begin != '"' && !is_text(adit_sample_cell(row, 0))))
            return FALSE;
    }
    const AditSampleRow *last = &sample->rows[sample->count - 1];
    return header + 1 < sample->count && last->extent == last->cells->len &&
           (*last->begin == '"' || sample->separator != ADIT_SEPARATOR_COMMA);
}

static void name_columns(AditLayout *layout, const AditSample *sample, guint top, guint count)
{
    const guint shift = count == 1 && sample->least_width == 0 && has_row_names(sample, top);
    layout->width =
        MAX(count ? sample->rows[top].cells->len + shift : sample->width, sample->least_width);
    layout->columns = g_new0(AditColumnPlan, layout->width);
    for (guint column = 0; column < layout->width; column++)
        layout->columns[column].name = column_name(sample->rows + top, count, column - shift);
    layout->named = count ? sample->rows[top].extent + shift : 0;
    layout->begin = count ? sample->rows[top + count - 1].end : sample->rows[top].begin;
}

static void find_header(AditLayout *layout, const AditInput *input, const AditSample *sample)
{
    const Body body = survey(sample);
    const guint top = adit_settings_is_auto(input->options, "skip") ? find_top(&body) : 0;
    if (top > 0)
        adit_job_warn(&input->job,
                      _("Left out the lines above the table, from “%s” on; set “skip” to 0 to "
                        "keep them"),
                      line_excerpt(sample->rows[0].begin, input->end).text);
    Header header = adit_settings_choice(input->options, "header");
    if (header == HEADER_AUTO) {
        header = !is_header(&body, top)             ? HEADER_NONE
                 : continues_header(&body, top + 1) ? HEADER_TWO
                                                    : HEADER_ONE;
        if (header == HEADER_TWO)
            adit_job_warn(&input->job,
                          _("Took “%s” as part of the names; set “header” to change that"),
                          line_excerpt(sample->rows[top + 1].begin, input->end).text);
    }
    name_columns(layout, sample, top, MIN(header - HEADER_NONE, sample->count - top));
    adit_input_note(input, "header",
                    adit_settings_option(input->options, "header")->choices[header].id);
    adit_input_note(input, "skip",
                    adit_number_exact(adit_input_line(input, sample->rows[top].begin) - 1).text);
    g_free(body.is_typed);
}

/* Cells that are numbers under only one mark vote for it. Failing those, 1,234 has a decimal comma
 * in a file with semicolons. */
static void find_point(AditLayout *layout, const AditInput *input, const AditSample *sample)
{
    layout->point = sample->point                                          ? sample->point
                    : adit_settings_is(input->options, "decimal", "comma") ? ','
                                                                           : '.';
    if (sample->point || !adit_settings_is(input->options, "decimal", "auto"))
        return;
    guint points = 0, commas = 0;
    const char *doubtful = NULL;
    for (const AditSampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        for (guint column = 0;
             row->begin >= layout->begin && column < MIN(row->extent, MOST_SURVEYED); column++) {
            const char *cell = adit_sample_cell(row, column);
            const char mark = adit_decimal_mark(cell);
            points += mark == '.';
            commas += mark == ',';
            if (mark == ADIT_EITHER_MARK && (!doubtful || !strchr(doubtful, ',')))
                doubtful = cell;
        }
    }
    const gboolean semicolons = sample->separator == ADIT_SEPARATOR_SEMICOLON;
    if (points + commas > 0 || !doubtful || (!semicolons && !strchr(doubtful, ','))) {
        layout->point = commas > points ? ',' : '.';
        layout->is_point_open = points + commas == 0;
        return;
    }
    layout->point = semicolons && strchr(doubtful, ',') ? ',' : '.';
    adit_warn_of_mark(input, doubtful, layout->point);
}

void adit_warn_of_mark(const AditInput *input, const char *cell, char point)
{
    AditQuantity taken;
    adit_spells_number(cell, point, &taken);
    adit_job_warn(&input->job,
                  _("The mark in “%s” may be a decimal mark or part thousands. It was read as %s; "
                    "set “decimal” to change that"),
                  cell, adit_number_exact(taken.value).text);
}

static gboolean are_plain(const AditLayout *layout, const AditSample *sample, guint column,
                          AditType type)
{
    for (const AditSampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        const char *cell = adit_sample_cell(row, column);
        double value;
        if (row->begin >= layout->begin && !adit_spells_missing(cell) &&
            !adit_spells_plainly(cell, type, layout->point, &value))
            return FALSE;
    }
    return TRUE;
}

/* A whole number such as 01234, which may be a postcode. */
static const char *find_code(const AditLayout *layout, const AditSample *sample, guint column)
{
    for (const AditSampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        const char *cell = adit_sample_cell(row, column);
        if (row->begin >= layout->begin && *cell == '0' && strlen(cell) >= 3 &&
            !cell[strspn(cell, "0123456789")])
            return cell;
    }
    return NULL;
}

static void guess_types(AditLayout *layout, const AditSample *sample)
{
    for (guint column = 0; column < layout->width; column++) {
        AditColumnPlan *plan = &layout->columns[column];
        if (plan->is_told)
            continue;
        plan->type = are_plain(layout, sample, column, ADIT_NUMERIC) ? ADIT_NUMERIC
                     : are_plain(layout, sample, column, ADIT_DATE)  ? ADIT_DATE
                                                                     : ADIT_NOMINAL;
        plan->code = plan->type == ADIT_NUMERIC ? find_code(layout, sample, column) : NULL;
    }
}

gboolean adit_layout_find(AditLayout *layout, const AditInput *input, AditSample *sample,
                          GError **error)
{
    if (!adit_job_check(&input->job, error))
        return FALSE;
    find_end(layout, input, sample);
    adit_sample_cut(sample, layout->end);
    if (sample->count == 0)
        return adit_input_fail(input, NULL, error, _("The file holds no table"));
    if (adit_is_orange(input, sample)) {
        name_columns(layout, sample, 0, 1);
        adit_layout_read_orange(layout, sample);
        if (sample->least_width == 0)
            adit_input_note(input, "format", "tab");
    } else {
        find_header(layout, input, sample);
    }
    if (!adit_job_check(&input->job, error))
        return FALSE;
    layout->begin = MIN(layout->begin, layout->end);
    find_point(layout, input, sample);
    adit_input_note(input, "decimal", layout->point == ',' ? "comma" : "point");
    guess_types(layout, sample);
    return adit_job_check(&input->job, error);
}

void adit_layout_clear(AditLayout *layout)
{
    for (guint column = 0; column < layout->width; column++) {
        g_free(layout->columns[column].name);
        g_clear_pointer(&layout->columns[column].declared, adit_labels_unref);
    }
    g_free(layout->columns);
}
