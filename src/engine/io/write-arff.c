#include "engine/io/writers.h"

#include <math.h>
#include <string.h>

static void quote(GString *output, const char *text)
{
    const char *at = text;
    while ((guchar)*at > ' ' && !strchr(",'\"\\%{}", *at))
        at++;
    if (!*at && at > text && !g_str_equal(text, "?")) {
        g_string_append_len(output, text, at - text);
        return;
    }
    g_string_append_c(output, '\'');
    for (at = text; *at; at++) {
        static const char escaped[] = "\n\r\t\\'";
        const char *special = (guchar)*at <= '\\' ? strchr(escaped, *at) : NULL;
        if (special)
            g_string_append_c(output, '\\');
        g_string_append_c(output, special ? "nrt\\'"[special - escaped] : *at);
    }
    g_string_append_c(output, '\'');
}

static void write_head(const AditOutput *output, GString *text)
{
    const AditTable *table = output->table;
    quote(g_string_append(text, "@relation "), *table->name ? table->name : "data");
    g_string_append(text, "\n\n");
    for (guint column = 0; column < table->columns && !adit_job_is_stopping(output->job);
         column++) {
        const AditAttribute *attribute = table->attributes[column];
        quote(g_string_append(text, "@attribute "), attribute->name);
        g_string_append_c(text, ' ');
        if (attribute->type == ADIT_NOMINAL) {
            g_string_append_c(text, '{');
            for (guint i = 0; i < adit_labels_count(attribute->labels); i++)
                adit_output_value(output, column, i, quote,
                                  i ? g_string_append_c(text, ',') : text);
            g_string_append_c(text, '}');
        } else {
            g_string_append(text, adit_type_id(attribute->type));
        }
        if (attribute->type == ADIT_DATE)
            quote(g_string_append_c(text, ' '), adit_date_pattern(output->precisions[column]));
        g_string_append_c(text, '\n');
    }
    g_string_append(text, "\n@data\n");
}

static void write_row(const AditOutput *output, const AditOutputRow *row, GString *text)
{
    if (row->columns)
        g_string_append_c(text, '{');
    for (guint cell = 0; cell < row->count; cell++) {
        const guint column = adit_output_column(row, cell);
        if (cell > 0)
            g_string_append_c(text, ',');
        if (row->columns)
            g_string_append_c(g_string_append(text, adit_number_exact(column).text), ' ');
        if (isnan(row->values[cell]))
            g_string_append_c(text, '?');
        else
            adit_output_value(output, column, row->values[cell], quote, text);
    }
    if (row->columns)
        g_string_append_c(text, '}');
    if (row->weight != 1)
        g_string_append_printf(text, ",{%s}", adit_number_exact(row->weight).text);
    g_string_append_c(text, '\n');
}

const AditWriter adit_arff_writer = {"arff", TRUE, write_head, write_row, ""};
