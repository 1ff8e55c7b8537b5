/* OpenDocument spreadsheets. */
#include "engine/io/decode.h"
#include "engine/io/formats.h"
#include "engine/io/workbook.h"
#include "engine/io/xml.h"

#include <string.h>

enum {
    MOST_SPACES = 1000,
};

typedef struct {
    AditXml xml;
    AditWorkbookSheet *sheet;
    char *active;
    guint tables; /* that are open; a cell may hold one */
    gboolean is_wanted;
    guint64 row;
    guint64 rows; /* that the open row stands for */
    guint64 column;
    guint64 columns;
    gboolean is_number;
    gboolean has_value; /* so the text that the cell shows does not matter */
    gboolean in_note;
    guint paragraphs;
} Ods;

static void clear_ods(Ods *ods)
{
    g_free(ods->active);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ods, clear_ods)

static void open_setting(AditXml *xml, const char *name)
{
    if (g_str_equal(adit_xml_attribute(xml, "name", ""), "ActiveTable"))
        adit_xml_collect(xml);
}

static void close_setting(AditXml *xml, const char *name)
{
    Ods *ods = (Ods *)xml;
    if (xml->collects) {
        g_free(ods->active);
        ods->active = g_strdup(adit_xml_text(xml));
    }
}

static void add_text(AditXml *xml, const char *text)
{
    adit_buffer_append(&xml->text, text, strlen(text), xml->error);
}

static gboolean is_cell(const char *name)
{
    return g_str_equal(name, "table-cell") || g_str_equal(name, "covered-table-cell");
}

static void open_cell(Ods *ods)
{
    AditXml *xml = &ods->xml;
    ods->columns = adit_xml_count(xml, "number-columns-repeated", 1);
    ods->paragraphs = 0;
    xml->text.length = 0;
    /* An error has the type string, and shows a code such as #N/A or Err:502. */
    const char *type = adit_xml_attribute(xml, "value-type", "string");
    ods->is_number = FALSE;
    const char *value = NULL;
    if (g_str_equal(type, "date")) {
        value = adit_xml_attribute(xml, "date-value", NULL);
    } else if (g_str_equal(type, "boolean")) {
        value = *adit_xml_attribute(xml, "boolean-value", "") == 't' ? "TRUE" : "FALSE";
    } else if (!g_str_equal(type, "string")) {
        value = adit_xml_attribute(xml, "value", NULL);
        ods->is_number = value != NULL;
    }
    ods->has_value = value != NULL;
    add_text(xml, value ? value : "");
}

static void close_cell(Ods *ods)
{
    const char *text = adit_xml_text(&ods->xml);
    if (g_str_has_prefix(text, "Err:5"))
        text = "?";
    for (guint64 i = 0; *text && i < ods->columns; i++)
        if (!adit_workbook_sheet_put(ods->sheet, ods->row, ods->column + i, text, ods->is_number,
                                     ods->xml.error))
            return;
    ods->column += ods->columns;
}

static void open_in_cell(Ods *ods, const char *name)
{
    AditXml *xml = &ods->xml;
    if (g_str_equal(name, "annotation")) {
        ods->in_note = TRUE;
    } else if (g_str_equal(name, "p") && !ods->has_value && !ods->in_note) {
        add_text(xml, ods->paragraphs++ ? "\n" : "");
        xml->collects = TRUE;
    } else if (xml->collects && g_str_equal(name, "s")) {
        for (guint64 count = MIN(adit_xml_count(xml, "c", 1), MOST_SPACES); count > 0; count--)
            add_text(xml, " ");
        adit_input_may_unpack(xml->input, xml->text.length, xml->error);
    } else if (xml->collects) {
        add_text(xml, g_str_equal(name, "tab")          ? "\t"
                      : g_str_equal(name, "line-break") ? "\n"
                                                        : "");
    }
}

static void on_open(AditXml *xml, const char *name)
{
    Ods *ods = (Ods *)xml;
    if (g_str_equal(name, "table") && ++ods->tables == 1) {
        const char *title = adit_xml_attribute(xml, "name", "");
        ods->is_wanted = adit_workbook_sheet_enter(ods->sheet, title,
                                                   !ods->active || g_str_equal(title, ods->active));
        ods->row = 0;
    } else if (ods->tables != 1 || !ods->is_wanted) {
        return;
    } else if (is_cell(name)) {
        open_cell(ods);
    } else if (g_str_equal(name, "table-row")) {
        ods->rows = MAX(adit_xml_count(xml, "number-rows-repeated", 1), 1);
        ods->column = 0;
    } else {
        open_in_cell(ods, name);
    }
}

static void on_close(AditXml *xml, const char *name)
{
    Ods *ods = (Ods *)xml;
    ods->tables -= g_str_equal(name, "table");
    if (ods->tables != 1 || !ods->is_wanted)
        return;
    if (is_cell(name)) {
        close_cell(ods);
    } else if (g_str_equal(name, "table-row")) {
        adit_workbook_sheet_repeat(ods->sheet, ods->row, ods->rows - 1, xml->error);
        ods->row += ods->rows;
    } else if (g_str_equal(name, "p")) {
        xml->collects = FALSE;
    } else if (g_str_equal(name, "annotation")) {
        ods->in_note = FALSE;
    }
}

static gboolean read_sheets(const AditInput *input, AditWorkbookSheet *sheet, GError **error)
{
    g_auto(Ods) ods = {{input, open_setting, close_setting}, sheet};
    const AditJob aside = adit_job_aside(&input->job);
    const AditJob cells = adit_job_part(&input->job, 0, 0.9);
    if (!adit_xml_read_part(&ods.xml, "settings.xml", FALSE, &aside, error))
        return FALSE;
    ods.xml = (AditXml){input, on_open, on_close};
    return adit_xml_read_part(&ods.xml, "content.xml", TRUE, &cells, error);
}

AditTable *adit_read_ods(AditInput *input, GError **error)
{
    return adit_read_workbook(input, read_sheets, error);
}
