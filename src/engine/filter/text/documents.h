/* The words of each row of a table, from one or several text columns. */
#pragma once

#include "engine/filter/text/corpus.h"
#include "engine/table/table.h"

typedef struct {
    AditCorpus *corpus;
    AditColumn *texts; /* dense: each row's text in the corpus */
} AditDocuments;

/* @columns holds guints. Shares the corpus @known, which may be NULL, if it has the same texts. */
gboolean adit_documents_init(AditDocuments *documents, const AditTable *table,
                             const GArray *columns, AditTokenizer tokenizer,
                             const AditCorpus *known, const AditJob *job, GError **error);
void adit_documents_clear(AditDocuments *documents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditDocuments, adit_documents_clear)

/* The words of @row run from the result up to @end. Missing text has none. */
const AditWordCount *adit_documents_words(const AditDocuments *documents, gsize row,
                                          const AditWordCount **end);
