#include "engine/base/memory.h"
#include "engine/filter/attributes/column-filter.h"
#include "engine/filter/text/vocabulary.h"
#include "engine/table/builder.h"

#include <math.h>

typedef enum {
    PRESENCE,
    COUNTS,
    TF_IDF,
} Weighting;

typedef struct {
    AditModel model;
    GArray *sources;       /* guint: the text columns */
    GArray *others;        /* guint: the columns that pass through */
    AditCorpus *corpus;    /* of the training table */
    GArray *words;         /* AditChosenWord */
    GPtrArray *attributes; /* one for each word */
} WordVectors;

/* A word's column while it is being filled. */
typedef struct {
    AditColumn *column;
    gsize entries;
    double factor;
} Output;

static void clear(AditModel *model)
{
    WordVectors *self = (WordVectors *)model;
    g_clear_pointer(&self->sources, g_array_unref);
    g_clear_pointer(&self->others, g_array_unref);
    g_clear_pointer(&self->corpus, adit_corpus_unref);
    g_clear_pointer(&self->words, g_array_unref);
    g_clear_pointer(&self->attributes, g_ptr_array_unref);
}

static AditTokenizer tokenizer_of(const AditSettings *settings)
{
    return (AditTokenizer){adit_settings_choice(settings, "split"),
                           adit_settings_boolean(settings, "lower-case")};
}

/* For each word of @corpus, its entry in @outputs, or NULL if it is left out. */
static Output **route_words(const WordVectors *self, const AditCorpus *corpus, Output *outputs,
                            GError **error)
{
    Output **routes = adit_new(Output *, adit_labels_count(corpus->words), error);
    const gboolean by_rarity = adit_settings_choice(self->model.settings, "values") == TF_IDF;
    for (guint i = 0; routes && i < self->words->len; i++) {
        const AditChosenWord *chosen = &g_array_index(self->words, AditChosenWord, i);
        const gint word = corpus == self->corpus ? (gint)chosen->word
                                                 : adit_labels_find(corpus->words, chosen->text);
        outputs[i].factor = by_rarity ? log((double)self->model.training->rows / chosen->rows) : 1;
        if (word >= 0 && outputs[i].factor != 0)
            routes[word] = &outputs[i];
    }
    return routes;
}

/* Counts each output's entries, and writes them if it has its column by now. */
static gboolean deal_words(const AditSettings *settings, const AditDocuments *documents,
                           Output *const *routes, const AditJob *job, GError **error)
{
    const gboolean presence = adit_settings_choice(settings, "values") == PRESENCE;
    const gboolean damped = adit_settings_boolean(settings, "logarithm");
    for (gsize row = 0; row < documents->texts->length; row++) {
        if (!adit_job_check(job, error))
            return FALSE;
        const AditWordCount *end;
        for (const AditWordCount *entry = adit_documents_words(documents, row, &end); entry != end;
             entry++) {
            Output *output = routes[entry->word];
            if (!output)
                continue;
            if (output->column) {
                const double count = presence ? 1 : entry->count;
                output->column->rows[output->entries] = row;
                output->column->values[output->entries] =
                    (damped ? log1p(count) : count) * output->factor;
            }
            output->entries++;
        }
    }
    return TRUE;
}

static gboolean add_words(const WordVectors *self, const AditTable *table,
                          AditTableBuilder *builder, const AditJob *job, GError **error)
{
    const AditSettings *settings = self->model.settings;
    g_auto(AditDocuments) documents = {0};
    g_autofree Output *outputs = adit_new(Output, self->words->len, error);
    if (!outputs || !adit_documents_init(&documents, table, self->sources, tokenizer_of(settings),
                                         self->corpus, job, error))
        return FALSE;
    g_autofree Output **routes = route_words(self, documents.corpus, outputs, error);
    gboolean done = routes && deal_words(settings, &documents, routes, job, error);
    for (guint i = 0; done && i < self->words->len; i++) {
        outputs[i].column = adit_column_new_sparse(table->rows, outputs[i].entries, error);
        outputs[i].entries = 0;
        done = outputs[i].column != NULL;
    }
    done = done && deal_words(settings, &documents, routes, job, error);
    for (guint i = 0; i < self->words->len; i++)
        adit_table_builder_add(builder, adit_attribute_ref(self->attributes->pdata[i]),
                               outputs[i].column);
    return done;
}

/* The words take the place of the first text column, so a class that was last stays last. */
static AditTable *apply(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    const WordVectors *self = (const WordVectors *)model;
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(table);
    guint next = 0;
    for (guint column = 0; column < table->columns; column++) {
        const gboolean kept =
            next < self->others->len && g_array_index(self->others, guint, next) == column;
        if (kept ? !adit_table_builder_keep(builder, table, column, error)
                 : next == column && !add_words(self, table, builder, job, error))
            return NULL;
        next += kept;
    }
    return adit_table_builder_finish(builder);
}

static GArray *text_columns(const AditSettings *settings, const AditTable *table, GError **error)
{
    g_autoptr(GArray) columns = adit_settings_is_auto(settings, "attributes")
                                    ? g_array_new(FALSE, FALSE, sizeof(guint))
                                    : adit_settings_columns(settings, "attributes", table, error);
    if (!columns)
        return NULL;
    for (guint column = 0; column < table->columns; column++) {
        const AditAttribute *attribute = table->attributes[column];
        if (attribute->type == ADIT_STRING && attribute->role != ADIT_ROLE_IGNORED &&
            attribute->role != ADIT_ROLE_CLASS && adit_settings_is_auto(settings, "attributes"))
            g_array_append_val(columns, column);
    }
    if (columns->len == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("The data has no text attribute"));
    return g_steal_pointer(&columns);
}

/* A word such as “class” must not take the name of a column that is already there. */
static void name_words(WordVectors *self)
{
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < self->others->len; i++)
        adit_labels_add(
            names, self->model.training->attributes[g_array_index(self->others, guint, i)]->name);
    self->attributes = g_ptr_array_new_full(self->words->len, (GDestroyNotify)adit_attribute_unref);
    for (guint i = 0; i < self->words->len; i++) {
        const char *name = g_array_index(self->words, AditChosenWord, i).text;
        if (adit_labels_find(names, name) >= 0)
            name = adit_labels_get(names, adit_labels_add_distinct(names, name));
        g_ptr_array_add(self->attributes, adit_attribute_new(name, ADIT_NUMERIC, NULL));
    }
}

static AditModel *refit(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error);

static AditModel *fit_knowing(const AditSettings *settings, const AditTable *table,
                              const AditCorpus *known, const AditJob *job, GError **error)
{
    static const AditModelClass class = {sizeof(WordVectors), clear, .apply = apply,
                                         .refit = refit};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    WordVectors *self = (WordVectors *)model;
    g_auto(AditDocuments) documents = {0};
    if (!(self->sources = text_columns(settings, table, error)) ||
        !adit_documents_init(&documents, table, self->sources, tokenizer_of(settings), known, job,
                             error) ||
        !(self->words = adit_choose_words(settings, table, &documents, job, error)))
        return NULL;
    if (self->words->len == 0)
        adit_job_warn(job, _("No word is frequent enough"));
    self->corpus = adit_corpus_ref(documents.corpus);
    self->others = adit_other_columns(table, self->sources);
    name_words(self);
    return g_steal_pointer(&model);
}

static AditModel *refit(const AditModel *model, const AditTable *table, const AditJob *job,
                        GError **error)
{
    return fit_knowing(model->settings, table, ((const WordVectors *)model)->corpus, job, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return fit_knowing(settings, table, NULL, job, error);
}

static const AditChoice weightings[] = {
    {"presence", N_("Presence")},
    {"counts", N_("Counts")},
    {"tf-idf", N_("TF-IDF")},
    {0},
};

static const AditChoice splits[] = {
    {"letters", N_("Runs of letters")},
    {"punctuation", N_("Between punctuation")},
    {0},
};

static const AditOption options[] = {
    {"values", N_("Values"), N_("TF-IDF makes words that many rows have count less"),
     ADIT_OPTION_CHOICE, "counts", .choices = weightings},
    {"words", N_("Most words"), N_("Keeps the most frequent, with ties for the last place"),
     ADIT_OPTION_INTEGER, "5000", 1, 1e8},
    {"min-frequency", N_("Least frequency"), N_("Leaves out words that occur less often"),
     ADIT_OPTION_INTEGER, "1", 1, 1e9},
    {"stop-words", N_("Stop words"), N_("Type or paste the words to leave out"), ADIT_OPTION_TEXT},
    ADIT_ATTRIBUTES_OPTION(N_("All text"),
                           ADIT_TYPE_BIT(ADIT_STRING) | ADIT_TYPE_BIT(ADIT_NOMINAL)),
    {"lower-case", N_("Ignore case"), N_("“Corn” and “corn” are one word"), ADIT_OPTION_BOOLEAN,
     "true", .advanced = TRUE},
    {"logarithm", N_("Logarithm of counts"), N_("A count of n becomes ln(1 + n)"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {"split", N_("Words are"), N_("Runs of letters leave out numbers and symbols"),
     ADIT_OPTION_CHOICE, "letters", .choices = splits, .advanced = TRUE},
    {"per-class", N_("Count by class"), N_("Each class chooses its own most frequent words"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-C", "values=counts"},
    {"-T", "logarithm=true"},
    {"-L", "lower-case=true"},
    {"-O", "per-class=false"},
    {"-W", "words="},
    {"-M", "min-frequency="},
    {"-R first-last", ""},
    {"-R", "attributes="},
    {"-I", ""},
    {"-N 0", ""},
    {"-prune-rate -1.0", ""},
    {"-stemmer weka.core.stemmers.NullStemmer", ""},
    {"-tokenizer weka.core.tokenizers.WordTokenizer", ""},
    {"-tokenizer weka.core.tokenizers.WordTokenizer -delimiters \" \\r\\n\\t.,;:\\'\\\"()?!\"", ""},
    {0},
};

/* Weka's -I weights whatever -C leaves, and Adit's TF-IDF always starts from counts. */
static gboolean translate(const AditWekaClass *weka, char **words, AditSettings *settings,
                          GError **error)
{
    if (!adit_weka_apply_flags(weka, words, settings, error))
        return FALSE;
    if (!g_strv_contains((const char *const *)words, "-I"))
        return TRUE;
    if (!adit_settings_is(settings, "values", "counts"))
        return adit_fail(error, ADIT_ERROR_USAGE, _("Adit has no counterpart of -I without -C"));
    return adit_settings_set(settings, "values", "tf-idf", error);
}

const AditScheme adit_word_vectors_scheme = {
    .id = "word-vectors",
    .kind = ADIT_FILTER,
    .title = N_("Text to word vectors"),
    .family = N_("Text and baskets"),
    .help = N_("Replaces text by a numeric attribute for each word."),
    .citation = "Salton and Buckley 1988",
    .traits = ADIT_LEARNS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.filters.unsupervised.attribute.StringToWordVector",
                                     "values=presence words=1000 lower-case=false "
                                     "split=punctuation per-class=true",
                                     weka_flags, translate},
                                    {0}},
    .example = "attributes=n0,n1",
    .fit = fit,
};
