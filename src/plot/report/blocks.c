#include "plot/report/blocks.h"

#include "engine/scheme/report-text.h"

enum {
    MOST_CHARACTERS = 400,
    MOST_ROWS = 100,
    MOST_COLUMNS = 25,
};

static void free_block(AditBlock *block)
{
    g_free(block->title);
    g_free(block->note);
    g_ptr_array_unref(block->cells);
    g_clear_pointer(&block->figure, adit_figure_free);
    g_free(block);
}

GPtrArray *adit_blocks_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)free_block);
}

AditBlock *adit_blocks_add(GPtrArray *blocks, AditBlockKind kind, const char *title, guint columns)
{
    AditBlock *block = g_new(AditBlock, 1);
    *block = (AditBlock){kind, g_strdup(title), .cells = g_ptr_array_new_with_free_func(g_free),
                         .columns = columns};
    g_ptr_array_add(blocks, block);
    return block;
}

void adit_block_take(AditBlock *block, char *text)
{
    if (g_utf8_strlen(text, -1) > MOST_CHARACTERS)
        g_strlcpy(g_utf8_offset_to_pointer(text, MOST_CHARACTERS - 3), "…", sizeof "…");
    g_ptr_array_add(block->cells, g_strdelimit(text, "\r\n\t", ' '));
}

void adit_block_put(AditBlock *block, const char *text)
{
    adit_block_take(block, g_strdup(text));
}

static gboolean holds_numbers(const AditSection *section, const AditTable *table, guint column)
{
    return table->attributes[column]->type == ADIT_NUMERIC &&
           !(section->type == ADIT_SECTION_TREE && column == 1);
}

/* The columns from @begin to @end, after the rows' names: @row_names, or else column @key. */
static AditBlock *add_band(GPtrArray *blocks, const AditSection *section, const AditTable *table,
                           const AditLabels *row_names, guint key, guint begin, guint end)
{
    AditBlock *block = adit_blocks_add(blocks, ADIT_BLOCK_TABLE, NULL, 1 + end - begin);
    for (gsize line = 0; line <= MIN(table->rows, MOST_ROWS); line++) {
        for (guint place = 0; place < block->columns; place++) {
            const guint column = place ? begin + place - 1 : key;
            if (place == 0 && row_names) {
                adit_block_put(block, line ? adit_labels_get(row_names, line - 1) : _("Cluster"));
                continue;
            }
            block->numeric[place] = holds_numbers(section, table, column);
            adit_block_take(block, line
                                       ? adit_section_cell(section, table, line - 1, column)
                                       : g_strdup(adit_attribute_title(table->attributes[column])));
        }
    }
    return block;
}

gboolean adit_blocks_add_section(GPtrArray *blocks, const AditSection *section,
                                 const AditLabels *row_names, GError **error)
{
    g_autoptr(AditTable) table = adit_section_to_table(section, error);
    if (!table)
        return FALSE;
    const guint key = section->type == ADIT_SECTION_TREE ? 1 : 0;
    if (table->rows == 0 || table->columns <= key)
        return TRUE;
    const guint first = row_names ? key : key + 1;
    const guint columns = MIN(table->columns, MOST_COLUMNS);
    const guint bands =
        MAX((columns - first + ADIT_BLOCK_COLUMNS - 2) / (ADIT_BLOCK_COLUMNS - 1), 1);
    AditBlock *block = NULL;
    for (guint band = 0; band < bands; band++) {
        block = add_band(blocks, section, table, row_names, key,
                         first + (columns - first) * band / bands,
                         first + (columns - first) * (band + 1) / bands);
        block->title = band ? NULL : g_strdup(_(section->title));
    }
    g_autoptr(GString) note = g_string_new(NULL);
    if (table->rows > MOST_ROWS)
        g_string_printf(note, _("Rows shown: the first %d of %s."), MOST_ROWS,
                        adit_count_shown(table->rows).text);
    if (table->columns > columns)
        g_string_append_printf(g_string_append(note, note->len ? " " : ""),
                               _("Columns shown: the first %d of %s."), MOST_COLUMNS,
                               adit_count_shown(table->columns).text);
    if (block && note->len)
        block->note = g_strdup(note->str);
    return TRUE;
}
