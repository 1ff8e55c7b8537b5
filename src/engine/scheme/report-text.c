#include "engine/scheme/report-text.h"

#include "engine/base/i18n.h"

#include <math.h>

/* JSON and exports have everything; the text is for reading. */
enum {
    MAX_ROWS = 500,
    MAX_COLUMNS = 40,
    MAX_CELL = 240,
    MAX_INDENT = 40,
    SERIES_ON_ONE_LINE = 30,
};

static void append_padded(GString *text, const char *cell, glong width, gboolean align_right)
{
    const int padding = MAX(width - g_utf8_strlen(cell, -1), 0);
    g_string_append_printf(text, "%*s%s%*s", align_right ? padding : 0, "", cell,
                           align_right ? 0 : padding, "");
}

static void end_line(GString *text)
{
    while (text->len > 0 && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
}

static char *indent_node(const AditTable *tree, gsize row, const char *cell)
{
    GString *text = g_string_new(NULL);
    double parent = adit_table_value(tree, row, 0);
    for (guint depth = 0; !isnan(parent) && depth < MAX_INDENT; depth++) {
        g_string_append(text, "|  ");
        parent = adit_table_value(tree, (gsize)parent, 0);
    }
    return g_string_free(g_string_append(text, cell), FALSE);
}

char *adit_section_cell(const AditSection *section, const AditTable *table, gsize row, guint column)
{
    const AditAttribute *attribute = table->attributes[column];
    const double value = adit_table_value(table, row, column);
    g_autofree char *cell = attribute->type == ADIT_NUMERIC
                                ? g_strdup(adit_section_show(section, value).text)
                                : adit_attribute_show(attribute, value, 4);
    if (section->type == ADIT_SECTION_TREE && column == 1)
        return indent_node(table, row, cell);
    return g_steal_pointer(&cell);
}

static void append_grid(GString *text, const AditSection *section, const AditTable *table)
{
    const gboolean tree = section->type == ADIT_SECTION_TREE;
    const guint first = tree ? 1 : 0;
    const guint columns = MIN(table->columns, MAX_COLUMNS);
    const gsize rows = MIN(table->rows, MAX_ROWS);
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    glong widths[MAX_COLUMNS] = {0};
    for (gsize line = 0; line <= rows; line++) {
        for (guint column = first; column < columns; column++) {
            char *cell = line ? adit_section_cell(section, table, line - 1, column)
                              : g_strdup(adit_attribute_title(table->attributes[column]));
            if (g_utf8_strlen(cell, -1) > MAX_CELL)
                g_strlcpy(g_utf8_offset_to_pointer(cell, MAX_CELL - 3), "…", sizeof "…");
            widths[column] = MAX(widths[column], g_utf8_strlen(cell, -1));
            g_ptr_array_add(cells, cell);
        }
    }
    for (gsize line = 0, next = 0; line <= rows; line++) {
        for (guint column = first; column < columns; column++) {
            g_string_append(text, "  ");
            append_padded(text, cells->pdata[next++], widths[column],
                          table->attributes[column]->type == ADIT_NUMERIC &&
                              !(tree && column == first));
        }
        end_line(text);
    }
    if (rows < table->rows || columns < table->columns) {
        g_string_append_printf(text, _("  … %zu rows and %u columns in all"), table->rows,
                               table->columns);
        end_line(text);
    }
}

gboolean adit_section_fits_one_line(const AditSection *section)
{
    return section->type == ADIT_SECTION_NUMBER || section->type == ADIT_SECTION_TEXT ||
           (section->type == ADIT_SECTION_SERIES && !section->row_labels &&
            section->rows <= SERIES_ON_ONE_LINE);
}

static void append_line(GString *text, const AditSection *section, glong title_width)
{
    append_padded(text, _(section->title), title_width + 2, FALSE);
    if (section->text)
        g_string_append(text, section->text);
    for (gsize i = 0; i < section->rows; i++)
        g_string_append_printf(text, "%s  ", adit_section_show(section, section->values[i]).text);
    if (section->flags & (ADIT_HIGHER_IS_BETTER | ADIT_LOWER_IS_BETTER))
        g_string_append_printf(text, "(%s)",
                               section->flags & ADIT_HIGHER_IS_BETTER ? _("higher is better")
                                                                      : _("lower is better"));
    end_line(text);
}

char *adit_report_to_text(const AditReport *report)
{
    glong title_width = 0;
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (adit_section_fits_one_line(section) && !(section->flags & ADIT_NOT_IN_TEXT))
            title_width = MAX(title_width, g_utf8_strlen(_(section->title), -1));
    }
    GString *text = g_string_new(NULL);
    g_autoptr(GString) grids = g_string_new(NULL);
    for (guint i = 0; i < report->sections->len; i++) {
        const AditSection *section = report->sections->pdata[i];
        if (section->flags & ADIT_NOT_IN_TEXT)
            continue;
        if (adit_section_fits_one_line(section)) {
            append_line(text, section, title_width);
            continue;
        }
        g_autoptr(AditTable) table = adit_section_to_table(section, NULL);
        g_string_append_printf(grids, "%s%s\n", text->len + grids->len ? "\n" : "",
                               _(section->title));
        if (table)
            append_grid(grids, section, table);
    }
    return g_string_free(g_string_append(text, grids->str), FALSE);
}
