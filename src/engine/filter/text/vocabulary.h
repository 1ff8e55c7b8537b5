/* Choosing the words that become attributes. */
#pragma once

#include "engine/filter/text/documents.h"
#include "engine/scheme/settings.h"

typedef struct {
    const char *text; /* belongs to the corpus */
    guint32 word;
    guint32 rows; /* how many hold it */
} AditChosenWord;

/* The AditChosenWord values for the settings of `word-vectors`, in code-point order. */
GArray *adit_choose_words(const AditSettings *settings, const AditTable *table,
                          const AditDocuments *documents, const AditJob *job, GError **error);
