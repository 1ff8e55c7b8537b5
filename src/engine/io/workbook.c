#include "engine/io/workbook.h"

#include "engine/io/formats.h"

#include <string.h>

enum {
    MOST_ROWS = 1 << 24,
    MOST_COLUMNS = 1 << 14,
};

struct AditSheet {
    const AditSource *source;
    const char *wanted;
    gboolean takes_any; /* the active sheet was empty */
    gboolean has_commas;
    GPtrArray *names;
    char *chosen;
    AditBuffer text;
    gsize row_start;
    guint64 row; /* where the text has got to */
    guint64 column;
    gboolean is_filled; /* that cell */
    guint width;
};

static void clear_sheet(AditSheet *sheet)
{
    g_ptr_array_unref(sheet->names);
    g_free(sheet->chosen);
    adit_buffer_clear(&sheet->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditSheet, clear_sheet)

gboolean adit_sheet_enter(AditSheet *sheet, const char *name, gboolean is_active)
{
    g_ptr_array_add(sheet->names, g_strdup(name));
    const gboolean wanted =
        *sheet->wanted ? g_str_equal(sheet->wanted, name) : is_active || sheet->takes_any;
    if (!wanted || sheet->width > 0)
        return FALSE;
    g_free(sheet->chosen);
    sheet->chosen = g_strdup(name);
    return TRUE;
}

static gboolean reserve(AditSheet *sheet, double bytes, GError **error)
{
    AditBuffer *text = &sheet->text;
    return bytes <= text->capacity - text->length ||
           (adit_source_may_unpack(sheet->source, text->length + bytes, error) &&
            adit_buffer_reserve(text, (gsize)bytes, error));
}

static gboolean fail_range(GError **error)
{
    return adit_fail(error, ADIT_ERROR_LIMIT, _("A sheet may have at most %s rows and %s columns"),
                     adit_count_shown(MOST_ROWS).text, adit_count_shown(MOST_COLUMNS).text);
}

gboolean adit_sheet_put(AditSheet *sheet, guint64 row, guint64 column, const char *text,
                        gboolean is_number, GError **error)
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
    const char point = is_number && sheet->has_commas ? ',' : '.';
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

gboolean adit_sheet_repeat(AditSheet *sheet, guint64 row, guint64 count, GError **error)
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

/* Reads once more if the option is a sheet's number, or if the active sheet is empty. */
static gboolean read_sheet(AditSheet *sheet, AditWorkbookReader *read, GError **error)
{
    if (!read(sheet->source, sheet, error))
        return FALSE;
    guint64 number = 0;
    if (!sheet->chosen && sheet->names->len > 0)
        g_ascii_string_to_unsigned(sheet->wanted, 10, 1, sheet->names->len, &number, NULL);
    if (sheet->width > 0 || (*sheet->wanted && number == 0))
        return TRUE;
    g_autofree char *name = g_strdup(number ? sheet->names->pdata[number - 1] : "");
    const char *given = sheet->wanted;
    sheet->wanted = name;
    sheet->takes_any = TRUE;
    g_ptr_array_set_size(sheet->names, 0);
    const gboolean done = read(sheet->source, sheet, error);
    sheet->wanted = given;
    return done;
}

AditTable *adit_read_workbook(AditSource *source, AditWorkbookReader *read, GError **error)
{
    g_auto(AditSheet) sheet = {source, adit_settings_text(source->options, "sheet"),
                               .has_commas = adit_settings_is(source->options, "decimal", "comma"),
                               .names = g_ptr_array_new_with_free_func(g_free)};
    if (!read_sheet(&sheet, read, error))
        return NULL;
    g_ptr_array_add(sheet.names, NULL);
    source->guesses->sheets = g_strdupv((GStrv)sheet.names->pdata);
    if (!sheet.chosen) {
        g_autofree char *names = g_strjoinv(", ", source->guesses->sheets);
        return adit_source_fail_null(source, NULL, error,
                                     _("There is no sheet “%s”; the sheets are %s"), sheet.wanted,
                                     names);
    }
    adit_source_note(source, "sheet", sheet.chosen);
    if (sheet.width == 0)
        return adit_source_fail_null(source, NULL, error, _("The sheet “%s” is empty"),
                                     sheet.chosen);
    if (!adit_buffer_append(&sheet.text, "\n", 1, error))
        return NULL;
    adit_source_set_bytes(source, adit_buffer_steal(&sheet.text));
    source->job = adit_job_part(&source->job, 0.9, 1);
    return adit_read_grid(source, sheet.width, error);
}
