#include "engine/io/workbook.h"

#include "engine/io/decode.h"
#include "engine/io/formats.h"
#include "engine/io/spelling.h"

#include <string.h>

enum {
    MOST_ROWS = 1 << 24,
    MOST_COLUMNS = 1 << 14,
    MOST_NOTES = 12,
    VOTING_ROWS = 1000,
};

struct AditWorkbookSheet {
    const AditInput *input;
    const char *wanted;
    gboolean takes_any; /* that holds a table, since the active sheet did not */
    char point;         /* the decimal mark that numbers are written with */
    GPtrArray *names;
    char *chosen;
    AditBuffer text;
    gsize row_start;
    guint64 row; /* where the text has got to */
    guint64 column;
    gboolean is_filled; /* that cell */
    guint width;
    gboolean has_numbers;
    gint64 comma_votes; /* texts that are numbers with a decimal comma, less those with a point */
};

static void clear_sheet(AditWorkbookSheet *sheet)
{
    g_ptr_array_unref(sheet->names);
    g_free(sheet->chosen);
    adit_buffer_clear(&sheet->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditWorkbookSheet, clear_sheet)

/* Whether the sheet is empty or has a few lines of text, as a cover does. */
static gboolean holds_only_notes(const AditWorkbookSheet *sheet)
{
    return sheet->width <= 1 && !sheet->has_numbers && sheet->row < MOST_NOTES;
}

static void start_over(AditWorkbookSheet *sheet)
{
    *sheet = (AditWorkbookSheet){sheet->input, sheet->wanted, sheet->takes_any, sheet->point,
                                 sheet->names, sheet->chosen, sheet->text};
    sheet->text.length = 0;
}

gboolean adit_workbook_sheet_enter(AditWorkbookSheet *sheet, const char *name, gboolean is_active)
{
    g_ptr_array_add(sheet->names, g_strdup(name));
    const gboolean wanted =
        *sheet->wanted ? g_str_equal(sheet->wanted, name) : is_active || sheet->takes_any;
    if (!wanted || (sheet->takes_any ? !holds_only_notes(sheet) : sheet->width > 0))
        return FALSE;
    start_over(sheet);
    g_free(sheet->chosen);
    sheet->chosen = g_strdup(name);
    return TRUE;
}

static gboolean reserve(AditWorkbookSheet *sheet, double bytes, GError **error)
{
    AditBuffer *text = &sheet->text;
    return bytes <= text->capacity - text->length ||
           (adit_input_may_unpack(sheet->input, text->length + bytes, error) &&
            adit_buffer_reserve(text, (gsize)bytes, error));
}

static gboolean fail_range(GError **error)
{
    return adit_fail(error, ADIT_ERROR_LIMIT, _("A sheet may have at most %s rows and %s columns"),
                     adit_count_shown(MOST_ROWS).text, adit_count_shown(MOST_COLUMNS).text);
}

gboolean adit_workbook_sheet_put(AditWorkbookSheet *sheet, guint64 row, guint64 column,
                                 const char *text, gboolean is_number, GError **error)
{
    if (!*text)
        return TRUE;
    if (row >= MOST_ROWS || column >= MOST_COLUMNS)
        return fail_range(error);
    if (row < sheet->row || (row == sheet->row && column < sheet->column + sheet->is_filled))
        return adit_fail(error, ADIT_ERROR_DATA, _("The sheet’s cells are out of order at row %u"),
                         (guint)row + 1);
    if (!reserve(sheet, row - sheet->row + column + 2 * strlen(text) + 3, error))
        return FALSE;
    char *at = sheet->text.data + sheet->text.length;
    for (; sheet->row < row; sheet->row++, sheet->column = 0) {
        *at++ = '\n';
        sheet->row_start = at - sheet->text.data;
    }
    for (; sheet->column < column; sheet->column++)
        *at++ = '\t';
    const gboolean quoted = strpbrk(text, "\t\r\n\"") != NULL;
    const char point = is_number ? sheet->point : '.';
    const char mark = is_number || row >= VOTING_ROWS ? 0 : adit_decimal_mark(text);
    sheet->comma_votes += (mark == ',') - (mark == '.');
    sheet->has_numbers |= is_number;
    if (quoted)
        *at++ = '"';
    for (; *text; text++) {
        *at++ = *text == '.' ? point : *text;
        if (*text == '"')
            *at++ = '"';
    }
    if (quoted)
        *at++ = '"';
    sheet->text.length = at - sheet->text.data;
    sheet->is_filled = TRUE;
    sheet->width = MAX(sheet->width, column + 1);
    return TRUE;
}

gboolean adit_workbook_sheet_repeat(AditWorkbookSheet *sheet, guint64 row, guint64 count,
                                    GError **error)
{
    AditBuffer *text = &sheet->text;
    const gsize length = text->length - sheet->row_start;
    if (row != sheet->row || length == 0)
        return TRUE;
    if (row + count >= MOST_ROWS)
        return fail_range(error);
    if (!reserve(sheet, (double)count * (length + 1), error))
        return FALSE;
    for (; count > 0; count--, sheet->row++) {
        text->data[text->length++] = '\n';
        memcpy(text->data + text->length, text->data + sheet->row_start, length);
        sheet->row_start = text->length;
        text->length += length;
    }
    return TRUE;
}

/* Reads the sheet @name, or if that is empty the first that holds a table. */
static gboolean read_again(AditWorkbookSheet *sheet, const char *name, AditWorkbookReader *read,
                           GError **error)
{
    g_autofree char *wanted = g_strdup(name);
    const char *given = sheet->wanted;
    sheet->wanted = wanted;
    sheet->takes_any = !*wanted;
    start_over(sheet);
    g_ptr_array_set_size(sheet->names, 0);
    const gboolean done = read(sheet->input, sheet, error);
    sheet->wanted = given;
    return done;
}

static gboolean find_sheet(AditWorkbookSheet *sheet, AditWorkbookReader *read, GError **error)
{
    if (!read(sheet->input, sheet, error))
        return FALSE;
    guint64 number;
    if (*sheet->wanted)
        return sheet->chosen || sheet->names->len == 0 ||
               !g_ascii_string_to_unsigned(sheet->wanted, 10, 1, sheet->names->len, &number,
                                           NULL) ||
               read_again(sheet, sheet->names->pdata[number - 1], read, error);
    if (!holds_only_notes(sheet) || (sheet->chosen && sheet->names->len == 1))
        return TRUE;
    g_autofree char *active = sheet->width > 0 ? g_strdup(sheet->chosen) : NULL;
    return read_again(sheet, "", read, error) &&
           (!active || !holds_only_notes(sheet) || read_again(sheet, active, read, error));
}

/* Numbers that were typed as text may have a decimal comma; the others are then given one too. */
static gboolean read_sheet(AditWorkbookSheet *sheet, AditWorkbookReader *read, GError **error)
{
    if (!find_sheet(sheet, read, error))
        return FALSE;
    if (sheet->comma_votes <= 0 || !adit_settings_is(sheet->input->options, "decimal", "auto"))
        return TRUE;
    sheet->point = ',';
    return read_again(sheet, sheet->chosen, read, error);
}

AditTable *adit_read_workbook(AditInput *input, AditWorkbookReader *read, GError **error)
{
    g_auto(AditWorkbookSheet) sheet = {
        input, adit_settings_text(input->options, "sheet"),
        .point = adit_settings_is(input->options, "decimal", "comma") ? ',' : '.',
        .names = g_ptr_array_new_with_free_func(g_free)};
    if (!read_sheet(&sheet, read, error))
        return NULL;
    const guint count = sheet.names->len;
    g_ptr_array_add(sheet.names, NULL);
    input->guesses->sheets = g_strdupv((GStrv)sheet.names->pdata);
    if (!sheet.chosen) {
        g_autofree char *names = g_strjoinv(", ", input->guesses->sheets);
        return adit_input_fail_null(input, NULL, error,
                                    _("There is no sheet “%s”; the sheets are %s"), sheet.wanted,
                                    names);
    }
    adit_input_note(input, "sheet", sheet.chosen);
    if (sheet.width == 0)
        return adit_input_fail_null(input, NULL, error, _("The sheet “%s” is empty"), sheet.chosen);
    if (count > 1 && !*sheet.wanted)
        adit_job_warn(&input->job, _("Read the sheet “%s”, one of %u; set “sheet” to read another"),
                      sheet.chosen, count);
    if (!adit_buffer_append(&sheet.text, "\n", 1, error))
        return NULL;
    adit_input_set_bytes(input, adit_buffer_steal(&sheet.text));
    input->job = adit_job_part(&input->job, 0.9, 1);
    return adit_read_grid(input, sheet.width, sheet.point, error);
}
