#include "engine/table/selection.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"

#include <math.h>

enum {
    READ_ROWS = 1024,
};

static gsize word_count(gsize id_limit)
{
    return id_limit / 64 + 1;
}

AditSelection *adit_selection_new(gsize id_limit)
{
    AditSelection *selection = g_atomic_rc_box_new0(AditSelection);
    selection->id_limit = id_limit;
    selection->bits = g_new0(guint64, word_count(id_limit));
    return selection;
}

AditSelection *adit_selection_of_range(const AditTable *table, guint column, double low,
                                       double high)
{
    AditSelection *selection = adit_selection_new(table->id_limit);
    double scratch[READ_ROWS];
    for (gsize begin = 0; begin < table->rows; begin += READ_ROWS) {
        const gsize count = MIN(READ_ROWS, table->rows - begin);
        const double *values = adit_table_read(table, column, begin, count, scratch);
        for (gsize i = 0; i < count; i++)
            if (isnan(low) ? isnan(values[i]) : values[i] >= low && values[i] <= high)
                adit_selection_add(selection, adit_table_id(table, begin + i));
    }
    return selection;
}

AditSelection *adit_selection_ref(const AditSelection *selection)
{
    return selection ? g_atomic_rc_box_acquire((AditSelection *)selection) : NULL;
}

static void clear_selection(AditSelection *selection)
{
    g_free(selection->bits);
}

void adit_selection_unref(AditSelection *selection)
{
    g_atomic_rc_box_release_full(selection, (GDestroyNotify)clear_selection);
}

void adit_selection_add(AditSelection *selection, guint32 id)
{
    g_assert(id < selection->id_limit);
    selection->count += !adit_selection_has(selection, id);
    selection->bits[id / 64] |= 1ULL << id % 64;
}

static guint64 word_at(const AditSelection *selection, gsize word)
{
    return word < word_count(selection->id_limit) ? selection->bits[word] : 0;
}

AditSelection *adit_selection_combine(const AditSelection *current, const AditSelection *change,
                                      AditSelectMode mode)
{
    if (mode == ADIT_SELECT_REPLACE || (!current && mode == ADIT_SELECT_ADD))
        return adit_selection_ref(change);
    if (!current || !change)
        return adit_selection_ref(current);
    AditSelection *result = adit_selection_new(MAX(current->id_limit, change->id_limit));
    for (gsize word = 0; word < word_count(result->id_limit); word++) {
        const guint64 had = word_at(current, word);
        const guint64 changed = word_at(change, word);
        result->bits[word] = mode == ADIT_SELECT_ADD ? had | changed : had & ~changed;
        result->count += __builtin_popcountll(result->bits[word]);
    }
    return result;
}

AditTable *adit_selection_rows(const AditSelection *selection, const AditTable *table,
                               gboolean inverted, GError **error)
{
    g_autofree guint32 *rows = adit_new(guint32, table->rows, error);
    if (!rows)
        return NULL;
    gsize count = 0;
    for (gsize row = 0; row < table->rows; row++)
        if (adit_selection_has(selection, adit_table_id(table, row)) != inverted)
            rows[count++] = row;
    return adit_table_view(table, rows, count, error);
}

char *adit_selection_to_text(const AditSelection *selection)
{
    GString *text = g_string_new(NULL);
    for (gsize id = 0; selection && id < selection->id_limit; id++) {
        if (!adit_selection_has(selection, id))
            continue;
        const gsize first = id;
        while (adit_selection_has(selection, id + 1))
            id++;
        g_string_append_printf(text, "%s%zu", text->len ? "," : "", first + 1);
        if (id > first)
            g_string_append_printf(text, "-%zu", id + 1);
    }
    return g_string_free(text, FALSE);
}

AditSelection *adit_selection_parse(const char *text, gsize id_limit, GError **error)
{
    g_autoptr(AditSelection) selection = adit_selection_new(id_limit);
    for (const char *range = text; *range;) {
        char *end;
        const guint64 first = g_ascii_strtoull(range, &end, 10);
        const guint64 last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
        if (first == 0 || last < first || (*end && *end != ','))
            return adit_fail_null(error, ADIT_ERROR_USAGE,
                                  _("Rows are given by number from 1, such as 1-50,72"));
        for (guint64 number = first; number <= MIN(last, id_limit); number++)
            adit_selection_add(selection, number - 1);
        range = end + (*end == ',');
    }
    return g_steal_pointer(&selection);
}
