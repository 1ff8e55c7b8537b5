#include "engine/io/writers.h"

#include <math.h>
#include <string.h>

/* Readers trim a value, so spaces at its ends are marked as meant. XML 1.0 has no way to hold other
 * control characters, which become U+FFFD. */
static void escape(GString *output, const char *text)
{
    for (; *text; text++) {
        if (*text == '&' || *text == '<' || *text == '>' || *text == '"')
            g_string_append(output, *text == '&'   ? "&amp;"
                                    : *text == '<' ? "&lt;"
                                    : *text == '>' ? "&gt;"
                                                   : "&quot;");
        else if ((guchar)*text >= ' ')
            g_string_append_c(output, *text);
        else if (strchr("\t\r\n", *text))
            g_string_append_printf(output, "&#%d;", *text);
        else
            g_string_append(output, "\xef\xbf\xbd");
    }
}

/* Ends an open tag and gives its content. */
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
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<dataset name=\"");
    escape(text, output->table->name);
    g_string_append(text, "\">\n  <header>\n    <attributes>\n");
    for (guint column = 0; column < output->table->columns; column++)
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
