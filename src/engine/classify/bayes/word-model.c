#include "engine/classify/bayes/word-model.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/classify/bayes/counting.h"

#include <math.h>

enum {
    TOP_WORDS = 15,
    ROWS_A_CHUNK = 2048,
};

/* Each array holds one block, or in cross-validation a block for each fold. */
typedef struct {
    AditModel model;
    const AditWordRule *rule;
    double *class_weights;
    double *class_totals;
    double *totals;
    double *biases;
    double *weights;
} WordModel;

typedef struct {
    const WordModel *self;
    const AditTable *table;
    const guint32 *folds; /* may be NULL */
    const guint32 *classes;
    AditColumn *const *columns;
    double *predictions;
} Pass;

static void clear(AditModel *model)
{
    WordModel *self = (WordModel *)model;
    g_free(self->class_weights);
    g_free(self->class_totals);
    g_free(self->totals);
    g_free(self->biases);
    g_free(self->weights);
}

/* Where the classes of @word start, in the block of the fold of @row. */
static inline gsize word_offset(const Pass *pass, gsize row, gsize word)
{
    const gsize fold = pass->folds ? pass->folds[row] : 0;
    return (fold * pass->table->input_count + word) * pass->self->model.outputs;
}

static void count_words(const Pass *pass, const AditChunk *chunk)
{
    const AditTable *table = pass->table;
    for (gsize word = chunk->begin; word < chunk->end; word++) {
        g_autoptr(AditColumn) column = adit_table_column(table, table->inputs[word], chunk->error);
        for (gsize entry = 0; column && entry < column->stored; entry++) {
            const gsize row = adit_column_row(column, entry);
            const double count = column->values[entry];
            if (count < 0) {
                adit_set_error(chunk->error, ADIT_ERROR_DATA,
                               _("%s needs counts, and “%s” has negative values"),
                               _(pass->self->model.settings->scheme->title),
                               table->attributes[table->inputs[word]]->name);
                return;
            }
            if (!isnan(count))
                pass->self->totals[word_offset(pass, row, word) + pass->classes[row]] +=
                    adit_table_weight(table, row) * count;
        }
    }
}

/* Turns each fold's block of @size sums into those of the other folds. */
static void leave_folds_out(double *sums, gsize size, guint folds)
{
    for (gsize i = 0; i < size; i++) {
        double total = 0;
        for (guint fold = 0; fold < folds; fold++)
            total += sums[fold * size + i];
        for (guint fold = 0; fold < folds; fold++)
            sums[fold * size + i] = total - sums[fold * size + i];
    }
}

static gboolean learn(WordModel *self, const guint32 *folds, guint blocks, const AditJob *job,
                      GError **error)
{
    const AditTable *table = self->model.training;
    const gsize classes = self->model.outputs;
    const gsize size = classes * table->input_count;
    g_autofree guint32 *labels = adit_class_codes(table, error);
    self->class_weights = adit_new(double, blocks *classes, error);
    self->class_totals = adit_new(double, blocks *classes, error);
    self->biases = adit_new(double, blocks *classes, error);
    self->totals = adit_new(double, blocks *size, error);
    self->weights = adit_new(double, blocks *size, error);
    const Pass pass = {self, table, folds, labels};
    if (!labels || !self->class_weights || !self->class_totals || !self->biases || !self->totals ||
        !self->weights ||
        !adit_parallel_for(job, table->input_count, adit_chunk_size(table->rows / 4.0, 1),
                           count_words, &pass, error))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        self->class_weights[(folds ? folds[row] : 0) * classes + labels[row]] +=
            adit_table_weight(table, row);
    if (folds) {
        leave_folds_out(self->class_weights, classes, blocks);
        leave_folds_out(self->totals, size, blocks);
    }
    for (gsize block = 0; block < blocks; block++) {
        for (gsize i = 0; i < size; i++)
            self->class_totals[block * classes + i % classes] += self->totals[block * size + i];
        const AditWordCounts counts = {
            classes, table->input_count, self->class_weights + block * classes,
            self->class_totals + block * classes, self->totals + block * size};
        self->rule->weigh(self->model.settings, &counts, self->biases + block * classes,
                          self->weights + block * size);
        if (!adit_job_check(job, error))
            return FALSE;
    }
    return TRUE;
}

static void score_rows(const Pass *pass, const AditChunk *chunk)
{
    const WordModel *self = pass->self;
    const gsize classes = self->model.outputs;
    for (gsize word = 0; word < pass->table->input_count; word++) {
        const AditColumn *column = pass->columns[word];
        for (gsize entry = column->sparse ? adit_column_seek(column, chunk->begin) : chunk->begin;
             entry < column->stored && adit_column_row(column, entry) < chunk->end; entry++) {
            const gsize row = adit_column_row(column, entry);
            const double count = isnan(column->values[entry]) ? 0 : column->values[entry];
            const double *weights = self->weights + word_offset(pass, row, word);
            for (gsize c = 0; c < classes; c++)
                pass->predictions[row * classes + c] += count * weights[c];
        }
    }
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        double *scores = pass->predictions + row * classes;
        for (gsize c = 0; c < classes; c++)
            scores[c] += self->biases[(pass->folds ? pass->folds[row] : 0) * classes + c];
        const gsize best = adit_argmax(scores, classes);
        for (gsize c = 0; self->rule->winner_takes_all && c < classes; c++)
            scores[c] = c == best;
        if (!self->rule->winner_takes_all)
            adit_posterior(scores, classes, scores);
    }
}

static gboolean score(Pass pass, const AditJob *job, GError **error)
{
    g_autoptr(GPtrArray) columns =
        adit_gather_columns(pass.table, pass.table->inputs, pass.table->input_count, job, error);
    pass.columns = columns ? (AditColumn *const *)columns->pdata : NULL;
    return columns &&
           adit_parallel_for(job, pass.table->rows, ROWS_A_CHUNK, score_rows, &pass, error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    return score((Pass){(const WordModel *)model, table, .predictions = predictions}, job, error);
}

/* Words rank by their part in the divergence of the class from the others, so that a rare word with
 * a freak ratio does not lead. */
static gboolean add_top_words(const WordModel *self, guint label, AditRecords *records,
                              GError **error)
{
    const AditTable *table = self->model.training;
    const gsize classes = self->model.outputs;
    const gsize words = table->input_count;
    const double added = adit_settings_real(self->model.settings, "laplace");
    g_autofree double *ratios = adit_new(double, 2 * words, error);
    if (!ratios)
        return FALSE;
    double *keys = ratios + words;
    double other_total = 0;
    for (gsize c = 0; c < classes; c++)
        other_total += c == label ? 0 : self->class_totals[c];
    for (gsize word = 0; word < words; word++) {
        const double *totals = self->totals + word * classes;
        double others = 0;
        for (gsize c = 0; c < classes; c++)
            others += c == label ? 0 : totals[c];
        ratios[word] = (totals[label] + added) / (self->class_totals[label] + added * words) /
                       ((others + added) / (other_total + added * words));
        keys[word] = -totals[label] * log(ratios[word]);
    }
    g_autofree guint32 *order = adit_sorted_order(keys, words, error);
    for (gsize i = 0; order && i < MIN(words, TOP_WORDS) && keys[order[i]] < 0; i++) {
        adit_records_add_text(records, adit_labels_get(adit_table_class(table)->labels, label));
        adit_records_add_text(records, table->attributes[table->inputs[order[i]]]->name);
        adit_records_add_number(records, self->totals[order[i] * classes + label]);
        adit_records_add_number(records, ratios[order[i]]);
    }
    return order != NULL;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    static const AditField fields[] = {
        {"class", N_("Class"), ADIT_STRING},
        {"word", N_("Word"), ADIT_STRING},
        {"count", N_("Count"), ADIT_NUMERIC},
        {"ratio", N_("Times as frequent"), ADIT_NUMERIC},
        {0},
    };
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint c = 0; c < model->outputs; c++)
        if (!add_top_words((const WordModel *)model, c, records, error))
            return FALSE;
    return adit_report_add_table(report, "top_words", N_("Most telling words"),
                                 adit_records_finish(records, error), 0);
}

static AditModel *new_model(const AditWordRule *rule, const AditSettings *settings,
                            const AditTable *table)
{
    static const AditModelClass class = {sizeof(WordModel), clear, predict, .describe = describe};
    AditModel *model = adit_model_new(&class, settings, table);
    ((WordModel *)model)->rule = rule;
    return model;
}

AditModel *adit_word_model_fit(const AditWordRule *rule, const AditSettings *settings,
                               const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = new_model(rule, settings, table);
    return learn((WordModel *)model, NULL, 1, job, error) ? g_steal_pointer(&model) : NULL;
}

gboolean adit_word_model_cross_validate(const AditWordRule *rule, const AditSettings *settings,
                                        const AditTable *table, const guint32 *folds,
                                        guint fold_count, double *predictions, const AditJob *job,
                                        GError **error)
{
    if (!adit_can_hold_folds(adit_word_model_memory(settings, table), fold_count, job))
        return FALSE;
    const AditJob learning = adit_job_part(job, 0, 0.5);
    const AditJob scoring = adit_job_part(job, 0.5, 1);
    g_autoptr(AditModel) model = new_model(rule, settings, table);
    return learn((WordModel *)model, folds, fold_count, &learning, error) &&
           score((Pass){(const WordModel *)model, table, folds, .predictions = predictions},
                 &scoring, error);
}

double adit_word_model_memory(const AditSettings *settings, const AditTable *table)
{
    return 16.0 * table->input_count * adit_labels_count(adit_table_class(table)->labels);
}
