/* Baskets, one a line or as a list of basket and item. Each item becomes a sparse column. */
#include "engine/base/memory.h"
#include "engine/io/formats.h"
#include "engine/io/layout.h"
#include "engine/io/spelling.h"
#include "engine/table/builder.h"

#include <string.h>

enum {
    POLL_EVERY = 1 << 12,
    HEADER_WITHIN = 10,
};

typedef struct {
    guint32 basket;
    guint32 item;
} Purchase;

typedef struct {
    const AditInput *input;
    AditLabels *items;
    gsize baskets;
    AditBuffer purchases;
} Baskets;

static void clear_baskets(Baskets *baskets)
{
    adit_labels_unref(baskets->items);
    adit_buffer_clear(&baskets->purchases);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Baskets, clear_baskets)

static gboolean is_integer(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

static gboolean ascends(const AditSampleRow *row)
{
    for (guint i = 1; i < row->extent; i++)
        if (g_ascii_strtoull(row->cells->pdata[i - 1], NULL, 10) >=
            g_ascii_strtoull(row->cells->pdata[i], NULL, 10))
            return FALSE;
    return TRUE;
}

/* A header is a row of the full width whose cells come nowhere else. */
static gboolean has_header(const AditSample *sample, guint widest)
{
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const AditSampleRow *row = sample->rows; row < sample->rows + sample->count; row++)
        for (guint i = 0; i < row->extent; i++)
            if (!g_hash_table_add(seen, row->cells->pdata[i]))
                g_hash_table_add(repeated, row->cells->pdata[i]);
    for (guint r = 0; r < MIN(sample->count, HEADER_WITHIN); r++) {
        const AditSampleRow *row = &sample->rows[r];
        guint i = 0;
        while (i < row->extent && !g_hash_table_contains(repeated, row->cells->pdata[i]))
            i++;
        if (i == row->extent && (i == widest || i == sample->width))
            return TRUE;
    }
    return FALSE;
}

gboolean adit_are_baskets(const AditInput *input, const AditSample *sample)
{
    guint cells = 0, integers = 0, values = 0, widest = 0, commonest = 0;
    gboolean ascending = TRUE;
    for (const AditSampleRow *row = sample->rows; row < sample->rows + sample->count; row++) {
        guint alike = 0;
        for (guint i = 0; i < sample->count; i++)
            alike += sample->rows[i].extent == row->extent;
        commonest = MAX(commonest, alike);
        widest = MAX(widest, row->extent);
        cells += row->filled;
        for (guint i = 0; i < row->extent; i++) {
            integers += is_integer(row->cells->pdata[i]);
            values += adit_spells_value(row->cells->pdata[i]);
        }
        ascending &= row->filled == row->extent && ascends(row);
    }
    const gboolean ragged = commonest * 10 < sample->count * 7;
    if (cells > 0 && integers == cells)
        return sample->separator == ADIT_SEPARATOR_SPACE
                   ? ragged || (ascending && widest > 4 && adit_input_is(input, ".dat"))
                   : ragged && ascending;
    return ragged && values * 10 < cells && !has_header(sample, widest);
}

static gboolean add_purchase(Baskets *baskets, gsize basket, const char *item, GError **error)
{
    const Purchase purchase = {basket, adit_labels_add(baskets->items, item)};
    if (basket >= ADIT_MAX_ROWS || purchase.item >= ADIT_MAX_COLUMNS)
        return adit_fail(error, ADIT_ERROR_LIMIT,
                         _("A file may have at most %zu baskets and %u items"), ADIT_MAX_ROWS,
                         ADIT_MAX_COLUMNS);
    return adit_buffer_append(&baskets->purchases, (const char *)&purchase, sizeof purchase, error);
}

/* Orders the purchases by basket, as the columns need them. */
static gboolean sort_purchases(Baskets *baskets, GError **error)
{
    const gsize count = baskets->purchases.length / sizeof(Purchase);
    const Purchase *purchases = (const Purchase *)baskets->purchases.data;
    g_autofree gsize *starts = adit_new(gsize, baskets->baskets + 1, error);
    g_autofree Purchase *sorted = adit_new(Purchase, count, error);
    if (!starts || !sorted)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        starts[purchases[i].basket + 1]++;
    for (gsize basket = 1; basket < baskets->baskets; basket++)
        starts[basket] += starts[basket - 1];
    for (gsize i = 0; i < count; i++)
        sorted[starts[purchases[i].basket]++] = purchases[i];
    g_free(baskets->purchases.data);
    baskets->purchases.data = (char *)g_steal_pointer(&sorted);
    return TRUE;
}

static AditTable *make_table(const Baskets *baskets, GError **error)
{
    const guint items = adit_labels_count(baskets->items);
    const gsize count = baskets->purchases.length / sizeof(Purchase);
    const Purchase *purchases = (const Purchase *)baskets->purchases.data;
    if (items == 0)
        return adit_input_fail_null(baskets->input, NULL, error, _("The file holds no items"));
    g_autofree gsize *sizes = adit_new(gsize, items, error);
    if (!sizes)
        return NULL;
    for (gsize i = 0; i < count; i++)
        sizes[purchases[i].item]++;
    g_autoptr(GPtrArray) columns = g_ptr_array_new_full(items, (GDestroyNotify)adit_column_unref);
    for (guint item = 0; item < items; item++) {
        AditColumn *column = adit_column_new_sparse(baskets->baskets, sizes[item], error);
        if (!column)
            return NULL;
        column->stored = 0;
        g_ptr_array_add(columns, column);
    }
    for (gsize i = 0; i < count; i++) {
        AditColumn *column = columns->pdata[purchases[i].item];
        if (column->stored == 0 || column->rows[column->stored - 1] != purchases[i].basket) {
            column->rows[column->stored] = purchases[i].basket;
            column->values[column->stored++] = 1;
        }
    }
    g_autofree char *name = adit_input_stem(baskets->input);
    g_autoptr(AditLabels) labels = adit_labels_new_from((const char *const[]){"0", "1", NULL});
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new(name, baskets->baskets);
    for (guint item = 0; item < items; item++)
        adit_table_builder_add(
            builder,
            adit_attribute_new(adit_labels_get(baskets->items, item), ADIT_NOMINAL, labels),
            adit_column_ref(columns->pdata[item]));
    return adit_table_builder_finish(builder);
}

/* Reports progress and notices Stop, every so many lines. */
static gboolean may_go_on(const AditInput *input, const AditScanner *scanner, gsize line,
                          GError **error)
{
    if (line % POLL_EVERY != 0)
        return TRUE;
    adit_job_set_progress(&input->job,
                          (double)(scanner->at - input->begin) / (input->end - input->begin));
    return adit_job_check(&input->job, error);
}

/* With no other separator in the file, spaces part the items, even words. */
static AditSample *sample_baskets(const AditInput *input)
{
    g_autoptr(AditSample) sample = adit_sample_new(input, ADIT_SEPARATOR_AUTO);
    if (sample->separator != ADIT_SEPARATOR_NONE ||
        !adit_settings_is(input->options, "separator", "auto"))
        return g_steal_pointer(&sample);
    const gboolean has_comma = memchr(input->begin, ',', input->end - input->begin) != NULL;
    return adit_sample_new(input, has_comma ? ADIT_SEPARATOR_COMMA : ADIT_SEPARATOR_SPACE);
}

AditTable *adit_read_baskets(AditInput *input, GError **error)
{
    g_autoptr(AditSample) sample = sample_baskets(input);
    const gboolean named = adit_settings_is(input->options, "header", "yes") && sample->count > 0;
    adit_sample_note_separator(sample, input);
    adit_input_note(input, "header", named ? "yes" : "no");
    g_auto(AditScanner) scanner =
        adit_scanner(&sample->syntax, named ? sample->rows[0].end : sample->begin, input->end);
    g_auto(Baskets) baskets = {input, adit_labels_new()};
    for (gsize line = 0; scanner.at < input->end; line++) {
        const gsize before = baskets.purchases.length;
        AditToken token;
        while ((token = adit_scan(&scanner)) == ADIT_TOKEN_CELL)
            if (scanner.length > 0 &&
                !add_purchase(&baskets, baskets.baskets, adit_scanner_text(&scanner), error))
                return NULL;
        if (token == ADIT_TOKEN_BAD_QUOTE)
            return adit_input_fail_null(input, scanner.start, error, "%s",
                                        adit_scanner_quote_fault(&scanner));
        baskets.baskets += baskets.purchases.length > before;
        if (!may_go_on(input, &scanner, line, error))
            return NULL;
    }
    return make_table(&baskets, error);
}

static gboolean read_pair(Baskets *baskets, AditLabels *names, AditScanner *scanner, GError **error)
{
    guint cells = 0, basket = 0;
    AditToken token;
    while ((token = adit_scan(scanner)) == ADIT_TOKEN_CELL) {
        if (scanner->length > 0 && ++cells == 1)
            basket = adit_labels_add(names, adit_scanner_text(scanner));
        else if (scanner->length > 0 && cells == 2 &&
                 !add_purchase(baskets, basket, adit_scanner_text(scanner), error))
            return FALSE;
    }
    return (token == ADIT_TOKEN_END && (cells == 0 || cells == 2)) ||
           adit_input_fail(baskets->input, scanner->start, error,
                           _("The line must hold a basket and an item, and nothing else"));
}

AditTable *adit_read_basket_list(AditInput *input, GError **error)
{
    g_autoptr(AditSample) sample = sample_baskets(input);
    g_auto(AditLayout) layout = {0};
    adit_sample_note_separator(sample, input);
    if (!adit_layout_find(&layout, input, sample, error))
        return NULL;
    g_auto(AditScanner) scanner = adit_scanner(&sample->syntax, layout.begin, layout.end);
    g_auto(Baskets) baskets = {input, adit_labels_new()};
    g_autoptr(AditLabels) names = adit_labels_new();
    for (gsize line = 0; scanner.at < layout.end; line++)
        if (!read_pair(&baskets, names, &scanner, error) ||
            !may_go_on(input, &scanner, line, error))
            return NULL;
    baskets.baskets = adit_labels_count(names);
    return sort_purchases(&baskets, error) ? make_table(&baskets, error) : NULL;
}
