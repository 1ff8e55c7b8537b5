/* Excel's workbooks. */
#include "engine/io/dates.h"
#include "engine/io/formats.h"
#include "engine/io/workbook.h"
#include "engine/io/xml.h"

#include <math.h>
#include <string.h>

enum {
    DAYS_FROM_1900 = 25569, /* to 1970, counting Excel's 29 February 1900 */
    DAYS_FROM_1904 = 24107,
    FALSE_LEAP_DAY = 60,
};

typedef enum {
    SHOWS_NUMBER,
    SHOWS_DATE,
    SHOWS_TIME,
} Shows;

typedef struct {
    AditXml xml;
    AditWorkbookSheet *sheet;
    GPtrArray *sheets; /* a name and a relationship each */
    guint64 active;
    gboolean from_1904;
    GHashTable *parts;   /* relationship, or the last word of its type → path */
    GHashTable *formats; /* id → Shows */
    GByteArray *styles;  /* Shows */
    gboolean in_styles;
    AditBuffer strings;       /* terminated, one after another */
    AditBuffer string_starts; /* gsize */
    gboolean is_phonetic;
    guint64 next_row;
    guint64 next_column;
    char type; /* the first letter of the cell's; x for the text of a formula */
    Shows shows;
    gboolean has_formula;
} Xlsx;

static void clear_xlsx(Xlsx *xlsx)
{
    g_ptr_array_unref(xlsx->sheets);
    g_hash_table_unref(xlsx->parts);
    g_hash_table_unref(xlsx->formats);
    g_byte_array_unref(xlsx->styles);
    adit_buffer_clear(&xlsx->strings);
    adit_buffer_clear(&xlsx->string_starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Xlsx, clear_xlsx)

static void open_workbook(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    if (g_str_equal(name, "sheet")) {
        g_ptr_array_add(xlsx->sheets, g_strdup(adit_xml_attribute(xml, "name", "")));
        g_ptr_array_add(xlsx->sheets, g_strdup(adit_xml_attribute(xml, "id", "")));
    } else if (g_str_equal(name, "workbookView")) {
        xlsx->active = adit_xml_count(xml, "activeTab", 0);
    } else if (g_str_equal(name, "workbookPr")) {
        const char *flag = adit_xml_attribute(xml, "date1904", "0");
        xlsx->from_1904 |= *flag == '1' || *flag == 't';
    }
}

static void open_relationship(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    if (!g_str_equal(name, "Relationship"))
        return;
    g_autofree char *path = g_canonicalize_filename(adit_xml_attribute(xml, "Target", ""), "/xl");
    g_hash_table_insert(xlsx->parts, g_strdup(adit_xml_attribute(xml, "Id", "")),
                        g_strdup(path + 1));
    g_hash_table_insert(xlsx->parts, g_path_get_basename(adit_xml_attribute(xml, "Type", "")),
                        g_strdup(path + 1));
}

/* A format's letters count unless they are quoted, escaped or in brackets, as [Red] is. */
static Shows classify_format(const char *code)
{
    gboolean date = FALSE, time = FALSE, month = FALSE;
    for (; *code; code++) {
        const char letter = g_ascii_tolower(*code);
        const char *end =
            letter == '"' || letter == '[' ? strchr(code + 1, letter == '"' ? '"' : ']') : NULL;
        if (end && letter == '[' && strchr("hms", g_ascii_tolower(code[1])) && end - code <= 3)
            return SHOWS_NUMBER;
        if (end)
            code = end;
        else if (strchr("\\_*", letter) && code[1])
            code++;
        date |= letter == 'd' || letter == 'y';
        time |= letter == 'h' || letter == 's';
        month |= letter == 'm';
    }
    return date || (month && !time) ? SHOWS_DATE : time ? SHOWS_TIME : SHOWS_NUMBER;
}

static Shows classify_builtin(guint64 id)
{
    if ((id >= 18 && id <= 21) || id == 45 || id == 47)
        return SHOWS_TIME;
    return (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)
               ? SHOWS_DATE
               : SHOWS_NUMBER;
}

static void open_style(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    const guint id = adit_xml_count(xml, "numFmtId", 0);
    if (g_str_equal(name, "numFmt")) {
        const Shows shows = classify_format(adit_xml_attribute(xml, "formatCode", ""));
        g_hash_table_insert(xlsx->formats, GUINT_TO_POINTER(id), GUINT_TO_POINTER(shows + 1));
    } else if (g_str_equal(name, "xf") && xlsx->in_styles) {
        const guint own =
            GPOINTER_TO_UINT(g_hash_table_lookup(xlsx->formats, GUINT_TO_POINTER(id)));
        g_byte_array_append(xlsx->styles, &(guint8){own ? own - 1 : classify_builtin(id)}, 1);
    } else if (g_str_has_suffix(name, "Xfs")) {
        xlsx->in_styles = g_str_equal(name, "cellXfs");
    }
}

/* A string is the <t> of its runs, without the phonetic guides of Japanese. */
static void open_string(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    xlsx->is_phonetic |= g_str_equal(name, "rPh");
    xml->collects = !xlsx->is_phonetic && (g_str_equal(name, "t") || g_str_equal(name, "v"));
}

/* Excel writes a control character as in _x000D_. */
static const char *take_string(Xlsx *xlsx)
{
    char *text = adit_xml_text(&xlsx->xml);
    char *to = strstr(text, "_x00");
    for (const char *at = to; at && (*to = *at); to++) {
        const gboolean escaped = g_str_has_prefix(at, "_x00") && at[4] >= '0' && at[4] <= '7' &&
                                 g_ascii_isxdigit(at[5]) && at[6] == '_';
        if (escaped)
            *to = (char)MAX((at[4] - '0') * 16 + g_ascii_xdigit_value(at[5]), 1);
        at += escaped ? 7 : 1;
    }
    xlsx->xml.text.length = 0;
    xlsx->is_phonetic = FALSE;
    return text;
}

static void close_string(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    xml->collects = FALSE;
    if (!g_str_equal(name, "si"))
        return;
    const char *text = take_string(xlsx);
    if (adit_buffer_append(&xlsx->string_starts, (const char *)&xlsx->strings.length, sizeof(gsize),
                           xml->error))
        adit_buffer_append(&xlsx->strings, text, strlen(text) + 1, xml->error);
}

static void open_cell(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    if (g_str_equal(name, "c")) {
        guint64 column = 0;
        const char *place = adit_xml_attribute(xml, "r", "");
        for (; g_ascii_isupper(*place) && column < G_MAXUINT32; place++)
            column = column * 26 + (*place - 'A' + 1);
        xlsx->next_column = column ? column : xlsx->next_column + 1;
        const char *type = adit_xml_attribute(xml, "t", "n");
        xlsx->type = g_str_equal(type, "str") ? 'x' : *type;
        const guint64 style = adit_xml_count(xml, "s", 0);
        xlsx->shows = style < xlsx->styles->len ? xlsx->styles->data[style] : SHOWS_NUMBER;
        xlsx->has_formula = FALSE;
        xml->text.length = 0;
    } else if (g_str_equal(name, "row")) {
        xlsx->next_row = adit_xml_count(xml, "r", xlsx->next_row + 1);
        xlsx->next_column = 0;
    } else {
        xlsx->has_formula |= g_str_equal(name, "f");
        open_string(xml, name);
    }
}

/* Returns the date or the time of day that @days stands for. */
static const char *show_serial(const Xlsx *xlsx, double days, AditNumberText *date)
{
    const double origin =
        xlsx->from_1904 ? DAYS_FROM_1904 : DAYS_FROM_1900 - (days < FALSE_LEAP_DAY);
    const double value = round(days * ADIT_DAY) - origin * ADIT_DAY;
    if (days >= 1 || xlsx->shows == SHOWS_DATE) {
        *date = adit_date_write(value, adit_date_precision(value));
        return date->text;
    }
    *date = adit_date_write(value, MAX(adit_date_precision(value), ADIT_TO_THE_SECOND));
    return strchr(date->text, ' ') + 1;
}

static void close_cell(AditXml *xml, const char *name)
{
    Xlsx *xlsx = (Xlsx *)xml;
    xml->collects = FALSE;
    if (!g_str_equal(name, "c"))
        return;
    const char *text = take_string(xlsx);
    gboolean is_number = xlsx->type == 'n';
    AditNumberText date;
    double number;
    if (!*text) {
        if (xlsx->has_formula && is_number)
            adit_job_warn(&xml->input->job,
                          _("Formulas with no saved result are missing; save the workbook from a "
                            "spreadsheet to compute them"));
    } else if (xlsx->type == 's') {
        const guint64 index = g_ascii_strtoull(text, NULL, 10);
        if (index >= xlsx->string_starts.length / sizeof(gsize)) {
            adit_set_error(xml->error, ADIT_ERROR_DATA, _("The workbook is damaged or cut off"));
            return;
        }
        text = xlsx->strings.data + ((const gsize *)xlsx->string_starts.data)[index];
    } else if (xlsx->type == 'b') {
        text = *text == '0' ? "FALSE" : "TRUE";
    } else if (xlsx->type == 'e') {
        text = "?";
    } else if (is_number && xlsx->shows != SHOWS_NUMBER &&
               adit_number_parse(text, strlen(text), &number) && isfinite(number)) {
        text = show_serial(xlsx, number, &date);
        is_number = FALSE;
    }
    adit_workbook_sheet_put(xlsx->sheet, xlsx->next_row - 1, xlsx->next_column - 1, text, is_number,
                            xml->error);
}

static gboolean read_part(Xlsx *xlsx, const char *path, AditXmlHandler *open, AditXmlHandler *close,
                          const AditJob *job, GError **error)
{
    xlsx->xml.open = open;
    xlsx->xml.close = close;
    return !path || adit_xml_read_part(&xlsx->xml, path, open != open_style && open != open_string,
                                       job, error);
}

static gboolean read_sheets(const AditInput *input, AditWorkbookSheet *sheet, GError **error)
{
    g_auto(Xlsx) xlsx = {{input},
                         sheet,
                         g_ptr_array_new_with_free_func(g_free),
                         .parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                         .formats = g_hash_table_new(NULL, NULL),
                         .styles = g_byte_array_new()};
    const AditJob aside = adit_job_aside(&input->job);
    const AditJob strings = adit_job_part(&input->job, 0, 0.1);
    const AditJob cells = adit_job_part(&input->job, 0.1, 0.9);
    if (!read_part(&xlsx, "xl/workbook.xml", open_workbook, NULL, &aside, error) ||
        !read_part(&xlsx, "xl/_rels/workbook.xml.rels", open_relationship, NULL, &aside, error) ||
        !read_part(&xlsx, g_hash_table_lookup(xlsx.parts, "styles"), open_style, NULL, &aside,
                   error) ||
        !read_part(&xlsx, g_hash_table_lookup(xlsx.parts, "sharedStrings"), open_string,
                   close_string, &strings, error))
        return FALSE;
    for (guint i = 0; i < xlsx.sheets->len / 2; i++) {
        const char *path = g_hash_table_lookup(xlsx.parts, xlsx.sheets->pdata[2 * i + 1]);
        xlsx.next_row = 0;
        if (adit_workbook_sheet_enter(sheet, xlsx.sheets->pdata[2 * i], i == xlsx.active) &&
            !read_part(&xlsx, path, open_cell, close_cell, &cells, error))
            return FALSE;
    }
    return TRUE;
}

AditTable *adit_read_xlsx(AditInput *input, GError **error)
{
    return adit_read_workbook(input, read_sheets, error);
}
