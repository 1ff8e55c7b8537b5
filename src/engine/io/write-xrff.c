#include "engine/base/i18n.h"
#include "engine/io/writers.h"

#include <math.h>
#include <string.h>

/* Weka validates, and complains of a file without one. */
static const char DOCTYPE[] =
    "<!DOCTYPE dataset [\n"
    "<!ELEMENT dataset ANY><!ATTLIST dataset name CDATA #IMPLIED>\n"
    "<!ELEMENT header ANY><!ELEMENT attributes ANY><!ELEMENT attribute ANY>\n"
    "<!ATTLIST attribute name CDATA #IMPLIED type CDATA #IMPLIED format CDATA #IMPLIED\n"
    "  class CDATA #IMPLIED>\n"
    "<!ELEMENT labels ANY><!ELEMENT label ANY><!ATTLIST label xml:space (preserve) #IMPLIED>\n"
    "<!ELEMENT metadata ANY><!ELEMENT property ANY><!ATTLIST property name CDATA #IMPLIED>\n"
    "<!ELEMENT body ANY><!ELEMENT instances ANY><!ELEMENT instance ANY><!ELEMENT value ANY>\n"
    "<!ATTLIST instance type CDATA #IMPLIED weight CDATA #IMPLIED>\n"
    "<!ATTLIST value index CDATA #IMPLIED missing CDATA #IMPLIED xml:space (preserve) #IMPLIED>\n"
    "]>\n";

/* The length of the character at @text if XML 1.0 has no way to hold it, else 0. */
static gsize forbidden_length(const char *text)
{
    if ((guchar)*text < ' ')
        return strchr("\t\r\n", *text) == NULL;
    return *text == '\xef' && (g_utf8_get_char(text) | 1) == 0xffff ? 3 : 0;
}

static void warn_of_forbidden(const AditJob *job, const AditAttribute *attribute)
{
    for (guint i = 0; i < adit_labels_count(attribute->labels) && !attribute->is_list; i++) {
        for (const char *at = adit_labels_get(attribute->labels, i); *at; at++) {
            if (forbidden_length(at) > 0) {
                adit_job_warn(job,
                              _("XRFF has no place for the control characters in “%s”; ARFF does"),
                              attribute->name);
                return;
            }
        }
    }
}

static void escape(GString *output, const char *text)
{
    for (; *text; text += MAX(forbidden_length(text), 1)) {
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"')
            g_string_append(output, *text == '&'   ? "&amp;"
                                    : *text == '<' ? "&lt;"
                                    : *text == '>' ? "&gt;"
                                                   : "&quot;");
        else if (forbidden_length(text) > 0)
            g_string_append(output, "\ufffd");
        else if ((guchar)*text < ' ')
            g_string_append_printf(output, "&#%d;", *text);
        else
            g_string_append_c(output, *text);
    }
}

/* Ends an open tag and gives its content. Readers trim that, so spaces at its ends are marked as
 * meant. */
static void write_content(GString *output, const char *text)
{
    if (*text && (g_ascii_isspace(*text) || g_ascii_isspace(text[strlen(text) - 1])))
        g_string_append(output, " xml:space=\"preserve\"");
    escape(g_string_append_c(output, '>'), text);
}

static void write_value(const AditOutput *output, guint column, double value, GString *text)
{
    const gboolean is_text = output->table->attributes[column]->labels != NULL;
    adit_output_value(output, column, value, is_text ? write_content : escape,
                      is_text ? text : g_string_append_c(text, '>'));
}

static void write_attribute(const AditOutput *output, guint column, GString *text)
{
    const AditAttribute *attribute = output->table->attributes[column];
    warn_of_forbidden(output->job, attribute);
    escape(g_string_append(text, "      <attribute name=\""), attribute->name);
    g_string_append_printf(text, "\" type=\"%s\"", adit_type_id(attribute->type));
    if (attribute->type == ADIT_DATE)
        g_string_append_printf(text, " format=\"%s\"",
                               adit_date_pattern(output->precisions[column]));
    g_string_append(text, attribute->role == ADIT_ROLE_CLASS ? " class=\"yes\">" : ">");
    if (attribute->type == ADIT_NOMINAL) {
        g_string_append(text, "<labels>");
        for (guint i = 0; i < adit_labels_count(attribute->labels); i++) {
            write_value(output, column, i, g_string_append(text, "<label"));
            g_string_append(text, "</label>");
        }
        g_string_append(text, "</labels>");
    }
    const AditRole usual = attribute->type == ADIT_STRING ? ADIT_ROLE_LABEL : ADIT_ROLE_INPUT;
    if (attribute->role != usual && attribute->role != ADIT_ROLE_CLASS)
        g_string_append_printf(text, "<metadata><property name=\"role\">%s</property></metadata>",
                               adit_role_id(attribute->role));
    g_string_append(text, "</attribute>\n");
}

static void write_head(const AditOutput *output, GString *text)
{
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n");
    g_string_append(g_string_append(text, DOCTYPE), "<dataset name=\"");
    escape(text, output->table->name);
    g_string_append(text, "\">\n  <header>\n    <attributes>\n");
    for (guint column = 0; column < output->table->columns && !adit_job_is_stopping(output->job);
         column++)
        write_attribute(output, column, text);
    g_string_append(text, "    </attributes>\n  </header>\n  <body>\n    <instances>\n");
}

static void write_row(const AditOutput *output, const AditOutputRow *row, GString *text)
{
    g_string_append(text, row->columns ? "<instance type=\"sparse\"" : "<instance");
    if (row->weight != 1)
        g_string_append_printf(text, " weight=\"%s\"", adit_number_exact(row->weight).text);
    g_string_append_c(text, '>');
    for (guint cell = 0; cell < row->count; cell++) {
        const guint column = adit_output_column(row, cell);
        g_string_append(text, "<value");
        if (row->columns)
            g_string_append_printf(text, " index=\"%u\"", column + 1);
        if (isnan(row->values[cell])) {
            g_string_append(text, " missing=\"yes\"/>");
        } else {
            write_value(output, column, row->values[cell], text);
            g_string_append(text, "</value>");
        }
    }
    g_string_append(text, "</instance>\n");
}

const AditWriter adit_xrff_writer = {"xrff", TRUE, write_head, write_row,
                                     "    </instances>\n  </body>\n</dataset>\n"};
