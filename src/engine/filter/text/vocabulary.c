#include "engine/filter/text/vocabulary.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"

#include <math.h>
#include <string.h>

typedef struct {
    double occurrences; /* in the rows being counted */
    guint32 rows;
    gboolean stopped;
    gboolean chosen;
} WordUse;

/* The list is split as the texts are, so that “don't” stops both of its parts. */
static gboolean mark_stop_words(const AditSettings *settings, const AditLabels *words,
                                WordUse *uses, const AditJob *job, GError **error)
{
    const char *list = adit_settings_text(settings, "stop-words");
    if (!*list)
        return TRUE;
    g_autoptr(AditLabels) texts = adit_labels_new_from((const char *const[]){list, NULL});
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditCorpus) stopped = adit_corpus_new(
        texts, (AditTokenizer){adit_settings_choice(settings, "split"), TRUE}, &aside, error);
    for (guint word = 0; stopped && word < adit_labels_count(words); word++) {
        g_autofree char *lower = g_utf8_strdown(adit_labels_get(words, word), -1);
        uses[word].stopped = adit_labels_find(stopped->words, lower) >= 0;
    }
    return stopped != NULL;
}

/* Chooses the most frequent words of @rows, with all that tie for the last place. */
static gboolean choose_among(const AditSettings *settings, const AditDocuments *documents,
                             const guint32 *rows, gsize count, WordUse *uses, GError **error)
{
    g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (gsize i = 0; i < count; i++) {
        const AditWordCount *end;
        for (const AditWordCount *entry = adit_documents_words(documents, rows[i], &end);
             entry != end; entry++) {
            WordUse *use = &uses[entry->word];
            if (use->occurrences == 0 && !use->stopped)
                g_array_append_val(seen, entry->word);
            use->occurrences += entry->count;
            use->rows++;
        }
    }
    g_autofree double *occurrences = adit_new(double, seen->len, error);
    for (guint i = 0; occurrences && i < seen->len; i++)
        occurrences[i] = uses[g_array_index(seen, guint32, i)].occurrences;
    g_autofree guint32 *order =
        occurrences ? adit_sorted_order(occurrences, seen->len, error) : NULL;
    if (!order)
        return FALSE;
    const gsize most = adit_settings_integer(settings, "words");
    const double least = fmax(adit_settings_real(settings, "min-frequency"),
                              seen->len > most ? occurrences[order[seen->len - most]] : 0);
    for (guint i = 0; i < seen->len; i++) {
        WordUse *use = &uses[g_array_index(seen, guint32, i)];
        use->chosen |= use->occurrences >= least;
        use->occurrences = 0;
    }
    return TRUE;
}

static gboolean choose_by_class(const AditSettings *settings, const AditTable *table,
                                const AditDocuments *documents, WordUse *uses, GError **error)
{
    const gboolean by_class = adit_settings_boolean(settings, "per-class") &&
                              adit_table_class(table) && adit_table_class(table)->labels;
    g_autoptr(AditColumn) classes = by_class
                                        ? adit_table_dense_column(table, table->class_column, error)
                                        : adit_column_new(table->rows, error);
    g_autofree guint32 *rows =
        classes ? adit_sorted_order(classes->values, table->rows, error) : NULL;
    if (!rows)
        return FALSE;
    for (gsize begin = 0, end = 0; begin < table->rows; begin = end) {
        const double label = classes->values[rows[begin]];
        while (end < table->rows && (isnan(label) || classes->values[rows[end]] == label))
            end++;
        if (!choose_among(settings, documents, rows + begin, end - begin, uses, error))
            return FALSE;
    }
    return TRUE;
}

static gint compare_words(gconstpointer left, gconstpointer right)
{
    return strcmp(((const AditChosenWord *)left)->text, ((const AditChosenWord *)right)->text);
}

GArray *adit_choose_words(const AditSettings *settings, const AditTable *table,
                          const AditDocuments *documents, const AditJob *job, GError **error)
{
    const AditLabels *words = documents->corpus->words;
    g_autofree WordUse *uses = adit_new(WordUse, adit_labels_count(words), error);
    if (!uses || !mark_stop_words(settings, words, uses, job, error) ||
        !choose_by_class(settings, table, documents, uses, error))
        return NULL;
    GArray *chosen = g_array_new(FALSE, FALSE, sizeof(AditChosenWord));
    for (guint word = 0; word < adit_labels_count(words); word++) {
        const AditChosenWord entry = {adit_labels_get(words, word), word, uses[word].rows};
        if (uses[word].chosen)
            g_array_append_val(chosen, entry);
    }
    g_array_sort(chosen, compare_words);
    return chosen;
}
