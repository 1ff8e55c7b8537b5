#include "engine/table/sorted.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    COMPARED_CHARACTERS = 100,
};

typedef struct {
    char *key;
    guint label;
} Collated;

static int compare_collated(const void *a, const void *b)
{
    return strcmp(((const Collated *)a)->key, ((const Collated *)b)->key);
}

/* Each label's place in the order of file names, where "row 2" comes before "row 10". */
static double *rank_labels(const AditLabels *labels, GError **error)
{
    const guint count = adit_labels_count(labels);
    g_autofree Collated *sorted = adit_new(Collated, count, error);
    double *ranks = sorted ? adit_new(double, count, error) : NULL;
    if (!ranks)
        return NULL;
    for (guint i = 0; i < count; i++) {
        const char *text = adit_labels_get(labels, i);
        const char *end = text;
        for (int seen = 0; *end && seen < COMPARED_CHARACTERS; seen++)
            end = g_utf8_next_char(end);
        sorted[i] = (Collated){g_utf8_collate_key_for_filename(text, end - text), i};
    }
    qsort(sorted, count, sizeof *sorted, compare_collated);
    for (guint i = 0; i < count; i++) {
        ranks[sorted[i].label] = i;
        g_free(sorted[i].key);
    }
    return ranks;
}

AditTable *adit_table_sorted(const AditTable *table, guint column, gboolean descending,
                             GError **error)
{
    const AditAttribute *attribute = table->attributes[column];
    const gboolean numeric = adit_attribute_is_numeric(attribute);
    g_autofree double *ranks = numeric ? NULL : rank_labels(attribute->labels, error);
    g_autofree double *keys = adit_new(double, table->rows, error);
    if (!keys || (!numeric && !ranks))
        return NULL;
    const double *values = adit_table_read(table, column, 0, table->rows, keys);
    for (gsize row = 0; row < table->rows; row++) {
        const double key = numeric || isnan(values[row]) ? values[row] : ranks[(gsize)values[row]];
        keys[row] = descending ? -key : key;
    }
    g_autofree guint32 *order = adit_sorted_order(keys, table->rows, error);
    return order ? adit_table_view(table, order, table->rows, error) : NULL;
}
