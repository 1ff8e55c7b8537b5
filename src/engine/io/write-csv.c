/* CSV as in RFC 4180, and the same with tabs. */
#include "engine/base/i18n.h"
#include "engine/io/spelling.h"
#include "engine/io/writers.h"

#include <math.h>
#include <string.h>

/* Any separator is quoted, since a spreadsheet may split at another than ours. */
static gboolean needs_quotes(const char *text)
{
    return *text && (strpbrk(text, ",;|\t\r\n\"") || *text == ' ' || text[strlen(text) - 1] == ' ');
}

static void write_text(GString *output, const char *text, gboolean quoted)
{
    if (quoted)
        g_string_append_c(output, '"');
    if (adit_needs_guard(text))
        g_string_append_c(output, '\'');
    for (const char *mark; (mark = strchr(text, '"')); text = mark + 1)
        g_string_append_c(g_string_append_len(output, text, mark - text + 1), '"');
    g_string_append(output, text);
    if (quoted)
        g_string_append_c(output, '"');
}

static void quote(GString *output, const char *text)
{
    write_text(output, text, needs_quotes(text));
}

static void quote_near_end(GString *output, const char *text)
{
    write_text(output, text, needs_quotes(text) || adit_spells_total(text));
}

static void quote_list(GString *output, const char *text)
{
    if (*text)
        quote(output, text);
}

/* Quotes around every name tell a header from a row where nothing else would, and show that the
 * spaces of a lone column part nothing. */
static gboolean names_resemble_cells(const AditTable *table)
{
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        if (adit_spells_value(attribute->name) || adit_spells_no_number(attribute->name) ||
            (attribute->labels && adit_labels_find(attribute->labels, attribute->name) >= 0))
            return TRUE;
    }
    return FALSE;
}

static void write_names(const AditOutput *output, char separator, GString *text)
{
    const AditTable *table = output->table;
    if (table->weights)
        adit_job_warn(output->job, _("CSV has no place for the rows’ weights; ARFF and XRFF do"));
    const gboolean quoted = table->columns == 1 || names_resemble_cells(table);
    for (guint column = 0; column < table->columns; column++) {
        const char *name = table->attributes[column]->name;
        write_text(text, name, quoted || needs_quotes(name));
        g_string_append_c(text, column + 1 < table->columns ? separator : '\n');
    }
}

static void write_cells(const AditOutput *output, const AditOutputRow *row, char separator,
                        GString *text)
{
    const gsize start = text->len;
    /* A last row that is called Total must not be left out as a footer when it is read back. */
    AditQuoter *quote_text =
        row->index + ADIT_FOOTER_LINES >= output->table->rows ? quote_near_end : quote;
    for (guint column = 0; column < row->count; column++) {
        if (!isnan(row->values[column]))
            adit_output_value(output, column, row->values[column],
                              output->table->attributes[column]->is_list ? quote_list : quote_text,
                              text);
        g_string_append_c(text, column + 1 < row->count ? separator : '\n');
    }
    /* Readers skip a row that is all empty. */
    if (text->len - start == row->count)
        g_string_insert_c(text, (gssize)start, '?');
}

static void write_csv_head(const AditOutput *output, GString *text)
{
    write_names(output, ',', text);
}

static void write_csv_row(const AditOutput *output, const AditOutputRow *row, GString *text)
{
    write_cells(output, row, ',', text);
}

static void write_tsv_head(const AditOutput *output, GString *text)
{
    write_names(output, '\t', text);
}

static void write_tsv_row(const AditOutput *output, const AditOutputRow *row, GString *text)
{
    write_cells(output, row, '\t', text);
}

const AditWriter adit_csv_writer = {"csv", FALSE, write_csv_head, write_csv_row, ""};
const AditWriter adit_tsv_writer = {"tsv", FALSE, write_tsv_head, write_tsv_row, ""};
