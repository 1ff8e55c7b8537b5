#include "engine/table/labels.h"

struct AditLabels {
    GPtrArray *texts;
    GHashTable *numbers; /* text → number + 1 */
};

AditLabels *adit_labels_new(void)
{
    AditLabels *labels = g_atomic_rc_box_new(AditLabels);
    labels->texts = g_ptr_array_new_with_free_func(g_free);
    labels->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    return labels;
}

AditLabels *adit_labels_new_from(const char *const *texts)
{
    AditLabels *labels = adit_labels_new();
    for (; *texts; texts++)
        adit_labels_add_distinct(labels, *texts);
    return labels;
}

AditLabels *adit_labels_ref(const AditLabels *labels)
{
    return labels ? g_atomic_rc_box_acquire((AditLabels *)labels) : NULL;
}

static void clear_labels(AditLabels *labels)
{
    g_hash_table_unref(labels->numbers);
    g_ptr_array_unref(labels->texts);
}

void adit_labels_unref(AditLabels *labels)
{
    g_atomic_rc_box_release_full(labels, (GDestroyNotify)clear_labels);
}

guint adit_labels_add(AditLabels *labels, const char *text)
{
    const gint known = adit_labels_find(labels, text);
    if (known >= 0)
        return known;
    char *copy = g_strdup(text);
    g_ptr_array_add(labels->texts, copy);
    g_hash_table_insert(labels->numbers, copy, GUINT_TO_POINTER(labels->texts->len));
    return labels->texts->len - 1;
}

guint adit_labels_add_distinct(AditLabels *labels, const char *text)
{
    if (adit_labels_find(labels, text) < 0)
        return adit_labels_add(labels, text);
    /* After a few tries, jump to a number that is likely free, so repeats stay linear. */
    for (guint copy = 2;; copy = copy < 20 ? copy + 1 : MAX(copy, labels->texts->len) + 1) {
        g_autofree char *numbered = g_strdup_printf("%s (%u)", text, copy);
        if (adit_labels_find(labels, numbered) < 0)
            return adit_labels_add(labels, numbered);
    }
}

gint adit_labels_find(const AditLabels *labels, const char *text)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(labels->numbers, text)) - 1;
}

guint adit_labels_count(const AditLabels *labels)
{
    return labels ? labels->texts->len : 0;
}

const char *adit_labels_get(const AditLabels *labels, guint index)
{
    g_assert(index < labels->texts->len);
    return labels->texts->pdata[index];
}
