#include "plot/views/common/row-spans.h"

#include "engine/base/memory.h"

#include <string.h>

struct AditRowSpans {
    AditTable *table;
    gint32 *positions;
    gsize count;
    AditSelection *counted;
    guint32 *selected_before; /* each position */
};

AditRowSpans *adit_row_spans_new(const AditTable *table, gint32 *positions, gsize count,
                                 GError **error)
{
    guint32 *selected_before = positions ? adit_new(guint32, count + 1, error) : NULL;
    if (!selected_before) {
        g_free(positions);
        return NULL;
    }
    AditRowSpans *spans = g_new(AditRowSpans, 1);
    *spans = (AditRowSpans){adit_table_ref(table), positions, count, NULL, selected_before};
    return spans;
}

void adit_row_spans_free(AditRowSpans *spans)
{
    adit_table_unref(spans->table);
    g_clear_pointer(&spans->counted, adit_selection_unref);
    g_free(spans->positions);
    g_free(spans->selected_before);
    g_free(spans);
}

AditSelection *adit_row_spans_select(const AditRowSpans *spans, gsize begin, gsize end)
{
    AditSelection *selection = adit_selection_new(spans->table->id_limit);
    for (gsize row = 0; row < spans->table->rows; row++)
        if (spans->positions[row] >= (gint64)begin && spans->positions[row] < (gint64)end)
            adit_selection_add(selection, adit_table_id(spans->table, row));
    return selection;
}

gsize adit_row_spans_count(AditRowSpans *spans, const AditSelection *selection, gsize begin,
                           gsize end)
{
    if (!selection)
        return 0;
    if (selection != spans->counted) {
        g_clear_pointer(&spans->counted, adit_selection_unref);
        spans->counted = adit_selection_ref(selection);
        memset(spans->selected_before, 0, (spans->count + 1) * sizeof *spans->selected_before);
        for (gsize row = 0; row < spans->table->rows; row++)
            if (spans->positions[row] >= 0)
                spans->selected_before[spans->positions[row] + 1] +=
                    adit_selection_has(selection, adit_table_id(spans->table, row));
        for (gsize i = 0; i < spans->count; i++)
            spans->selected_before[i + 1] += spans->selected_before[i];
    }
    return spans->selected_before[end] - spans->selected_before[begin];
}
