#include "engine/filter/text/documents.h"

#include "engine/filter/values/cell-text.h"

#include <math.h>

static AditColumn *join_texts(const AditTable *table, const GArray *columns, AditLabels *texts,
                              const AditJob *job, GError **error)
{
    g_autoptr(AditColumn) joined = adit_column_new(table->rows, error);
    g_autoptr(GString) text = g_string_new(NULL);
    for (gsize row = 0; joined && row < table->rows; row++) {
        if (!adit_job_check(job, error))
            return NULL;
        g_string_truncate(text, 0);
        for (guint i = 0; i < columns->len; i++) {
            const guint column = g_array_index(columns, guint, i);
            g_autofree char *part =
                adit_cell_to_text(table->attributes[column], adit_table_value(table, row, column));
            g_string_append_c(g_string_append(text, part), '\n');
        }
        joined->values[row] = adit_labels_add(texts, text->str);
    }
    return g_steal_pointer(&joined);
}

gboolean adit_documents_init(AditDocuments *documents, const AditTable *table,
                             const GArray *columns, AditTokenizer tokenizer,
                             const AditCorpus *known, const AditJob *job, GError **error)
{
    const guint first = g_array_index(columns, guint, 0);
    const AditLabels *own = columns->len == 1 ? table->attributes[first]->labels : NULL;
    g_autoptr(AditLabels) texts = own ? adit_labels_ref(own) : adit_labels_new();
    documents->texts = own ? adit_table_dense_column(table, first, error)
                           : join_texts(table, columns, texts, job, error);
    if (documents->texts)
        documents->corpus = known && known->texts == texts
                                ? adit_corpus_ref(known)
                                : adit_corpus_new(texts, tokenizer, job, error);
    return documents->corpus != NULL;
}

void adit_documents_clear(AditDocuments *documents)
{
    g_clear_pointer(&documents->corpus, adit_corpus_unref);
    g_clear_pointer(&documents->texts, adit_column_unref);
}

const AditWordCount *adit_documents_words(const AditDocuments *documents, gsize row,
                                          const AditWordCount **end)
{
    const AditCorpus *corpus = documents->corpus;
    const double text = documents->texts->values[row];
    if (isnan(text) || !corpus->counts)
        return *end = NULL;
    *end = corpus->counts + corpus->starts[(gsize)text + 1];
    return corpus->counts + corpus->starts[(gsize)text];
}
