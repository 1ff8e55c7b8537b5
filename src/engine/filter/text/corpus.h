/* Texts split into words, once, so that every fold can count them. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/labels.h"

typedef enum {
    /* A word is a run of letters, marks and digits with a letter in it, or one ideograph. */
    ADIT_SPLIT_LETTERS,
    /* A word is whatever lies between white space and .,;:'"()?! */
    ADIT_SPLIT_PUNCTUATION,
} AditSplit;

typedef struct {
    AditSplit split;
    gboolean lower_case;
} AditTokenizer;

typedef struct {
    guint32 word;
    guint32 count;
} AditWordCount;

/* Immutable once it is returned. */
typedef struct {
    AditLabels *texts;
    AditLabels *words;     /* in Unicode's composed form */
    gsize *starts;         /* text i has the counts from starts[i] up to starts[i + 1] */
    AditWordCount *counts; /* each word of a text once */
} AditCorpus;

AditCorpus *adit_corpus_new(const AditLabels *texts, AditTokenizer tokenizer, const AditJob *job,
                            GError **error);
AditCorpus *adit_corpus_ref(const AditCorpus *corpus);
void adit_corpus_unref(AditCorpus *corpus);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditCorpus, adit_corpus_unref)
