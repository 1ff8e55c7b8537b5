#include "engine/filter/text/corpus.h"

#include "engine/base/memory.h"

#include <string.h>

typedef enum {
    GAP,
    LETTER,
    LETTER_PART, /* a digit or a mark: in a word, but not a word */
    IDEOGRAPH,
} CharacterKind;

typedef struct {
    AditCorpus *corpus;
    AditTokenizer tokenizer;
    guint8 ascii_kinds[128];
    GString *word;
    GArray *latest; /* gsize: for each word, 1 + the place of its latest count */
    gsize length;
    gsize capacity;
} Reader;

static CharacterKind kind_of(gunichar character, AditSplit split)
{
    if (split == ADIT_SPLIT_PUNCTUATION)
        return character < 128 && strchr(" \r\n\t.,;:'\"()?!", (int)character) ? GAP : LETTER;
    if (g_unichar_isalpha(character))
        return g_unichar_get_script(character) == G_UNICODE_SCRIPT_HAN ? IDEOGRAPH : LETTER;
    return g_unichar_isdigit(character) || g_unichar_ismark(character) ? LETTER_PART : GAP;
}

static guint number_word(const Reader *reader, const char *begin, gsize length, gboolean ascii)
{
    if (ascii) {
        char *word = g_string_set_size(reader->word, length)->str;
        const char shift = reader->tokenizer.lower_case ? 'a' - 'A' : 0;
        for (gsize i = 0; i < length; i++)
            word[i] = (char)(begin[i] >= 'A' && begin[i] <= 'Z' ? begin[i] + shift : begin[i]);
        return adit_labels_add(reader->corpus->words, word);
    }
    g_autofree char *cased =
        reader->tokenizer.lower_case ? g_utf8_strdown(begin, length) : g_strndup(begin, length);
    g_autofree char *composed = g_utf8_normalize(cased, -1, G_NORMALIZE_NFC);
    return adit_labels_add(reader->corpus->words, composed ? composed : cased);
}

static gboolean count_word(Reader *reader, gsize text, guint word, GError **error)
{
    AditCorpus *corpus = reader->corpus;
    if (word == reader->latest->len)
        g_array_set_size(reader->latest, word + 1);
    gsize *latest = &g_array_index(reader->latest, gsize, word);
    if (*latest <= corpus->starts[text]) {
        if (reader->length == reader->capacity) {
            reader->capacity = 2 * reader->capacity + 1024;
            if (!adit_resize(corpus->counts, reader->capacity, error))
                return FALSE;
        }
        corpus->counts[reader->length++] = (AditWordCount){word, 0};
        *latest = reader->length;
    }
    corpus->counts[*latest - 1].count++;
    return TRUE;
}

static gboolean read_text(Reader *reader, gsize text, GError **error)
{
    const char *next = adit_labels_get(reader->corpus->texts, text);
    while (*next) {
        const char *begin = next;
        const char *end = next;
        gboolean has_letter = FALSE;
        gboolean ascii = TRUE;
        while (*next) {
            const gboolean plain = (guchar)*next < 128;
            const CharacterKind kind =
                plain ? reader->ascii_kinds[(guchar)*next]
                      : kind_of(g_utf8_get_char(next), reader->tokenizer.split);
            if (kind == IDEOGRAPH && end > begin)
                break;
            next = plain ? next + 1 : g_utf8_find_next_char(next, NULL);
            if (kind == GAP)
                break;
            end = next;
            ascii &= plain;
            has_letter |= kind != LETTER_PART;
            if (kind == IDEOGRAPH)
                break;
        }
        if (has_letter &&
            !count_word(reader, text, number_word(reader, begin, end - begin, ascii), error))
            return FALSE;
    }
    reader->corpus->starts[text + 1] = reader->length;
    return TRUE;
}

AditCorpus *adit_corpus_new(const AditLabels *texts, AditTokenizer tokenizer, const AditJob *job,
                            GError **error)
{
    const gsize count = adit_labels_count(texts);
    g_autoptr(AditCorpus) corpus = g_atomic_rc_box_new0(AditCorpus);
    corpus->texts = adit_labels_ref(texts);
    corpus->words = adit_labels_new();
    if (!(corpus->starts = adit_new(gsize, count + 1, error)))
        return NULL;
    g_autoptr(GString) word = g_string_new(NULL);
    g_autoptr(GArray) latest = g_array_new(FALSE, TRUE, sizeof(gsize));
    Reader reader = {corpus, tokenizer, .word = word, .latest = latest};
    for (gunichar character = 1; character < 128; character++)
        reader.ascii_kinds[character] = kind_of(character, tokenizer.split);
    for (gsize text = 0; text < count; text++) {
        if (!adit_job_check(job, error) || !read_text(&reader, text, error))
            return NULL;
        adit_job_set_progress(job, (text + 1.0) / count);
    }
    return g_steal_pointer(&corpus);
}

AditCorpus *adit_corpus_ref(const AditCorpus *corpus)
{
    return g_atomic_rc_box_acquire((AditCorpus *)corpus);
}

static void clear_corpus(AditCorpus *corpus)
{
    adit_labels_unref(corpus->texts);
    adit_labels_unref(corpus->words);
    g_free(corpus->starts);
    g_free(corpus->counts);
}

void adit_corpus_unref(AditCorpus *corpus)
{
    g_atomic_rc_box_release_full(corpus, (GDestroyNotify)clear_corpus);
}
