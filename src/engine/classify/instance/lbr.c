/* Queries that pick the same conditions share all the work, so they go down the rules together. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/math/distributions/distributions.h"

#include <math.h>

#define SIGNIFICANCE 0.05
/* Log scores this close are equal but for rounding. */
#define SCORE_TIE 1e-9
#define NO_ITEM G_MAXUINT32

enum {
    /* With fewer, no sign test can reach significance. */
    FEWEST_ERRORS = 5,
    ROWS_PER_POLL = 1024,
};

/* An item is one value of one input. Each input has one more, last, for a missing value. */
typedef struct {
    AditModel model;
    guint inputs;
    guint32 *first_items; /* an input each, and then the number of items */
    guint32 *items;       /* row by row */
    guint32 *classes;
    double *logs; /* of the whole numbers */
} Lbr;

/* Naive Bayes on the rows that meet some conditions, without the inputs that those use. */
typedef struct {
    guint32 *rows;
    gsize count;
    guint *inputs;
    guint input_count;
    double *scores;     /* log factors, class by class for each item, and last the prior's */
    double *own_scores; /* the same for a row of that class and item that is left out */
    guint8 *wrong;      /* a row each, by leave-one-out */
    gsize errors;
    gsize repaired; /* rows that the wider rule got wrong and this one right */
    gsize broken;
} Rule;

typedef struct {
    const Lbr *model;
    const guint32 *items; /* of the queries */
    double *predictions;
    const AditJob *job;
} Prediction;

static void clear_rule(Rule *rule)
{
    g_free(rule->rows);
    g_free(rule->inputs);
    g_free(rule->scores);
    g_free(rule->own_scores);
    g_free(rule->wrong);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rule, clear_rule)

static gsize item_count(const Lbr *self)
{
    return self->first_items[self->inputs];
}

/* Writes the add-one log factors of the items from @first up to @end, which share one total. */
static void set_factors(const Lbr *self, Rule *rule, const guint32 *counts, gsize first, gsize end)
{
    const gsize classes = self->model.outputs;
    for (gsize c = 0; c < classes; c++) {
        gsize total = end - first;
        for (gsize item = first; item < end; item++)
            total += counts[item * classes + c];
        for (gsize cell = first * classes + c; cell < end * classes; cell += classes) {
            rule->scores[cell] = self->logs[counts[cell] + 1] - self->logs[total];
            rule->own_scores[cell] = self->logs[counts[cell]] - self->logs[total - 1];
        }
    }
}

static gboolean learn(const Lbr *self, Rule *rule, GError **error)
{
    const gsize classes = self->model.outputs;
    const gsize prior = item_count(self) * classes;
    g_autofree guint32 *counts = adit_new(guint32, prior + classes, error);
    rule->scores = adit_new(double, prior + classes, error);
    rule->own_scores = adit_new(double, prior + classes, error);
    if (!counts || !rule->scores || !rule->own_scores)
        return FALSE;
    for (gsize i = 0; i < rule->count; i++) {
        const guint32 *items = self->items + (gsize)rule->rows[i] * self->inputs;
        guint32 *of_class = counts + self->classes[rule->rows[i]];
        of_class[prior]++;
        for (guint j = 0; j < self->inputs; j++)
            of_class[items[j] * classes]++;
    }
    for (guint j = 0; j < rule->input_count; j++)
        set_factors(self, rule, counts, self->first_items[rule->inputs[j]],
                    self->first_items[rule->inputs[j] + 1] - 1);
    for (gsize cell = prior; cell < prior + classes; cell++) {
        rule->scores[cell] = self->logs[counts[cell] + 1];
        rule->own_scores[cell] = self->logs[counts[cell]];
    }
    return TRUE;
}

/* Missing values and unused inputs have factors of 0. */
static inline double score_of(const Lbr *self, const double *scores, const guint32 *items,
                              gsize class)
{
    const gsize classes = self->model.outputs;
    double sums[2] = {scores[item_count(self) * classes + class], 0};
    guint j = 0;
    for (; j + 1 < self->inputs; j += 2) {
        sums[0] += scores[items[j] * classes + class];
        sums[1] += scores[items[j + 1] * classes + class];
    }
    return sums[0] + sums[1] + (j < self->inputs ? scores[items[j] * classes + class] : 0);
}

static gboolean is_wrong_when_left_out(const Lbr *self, const Rule *rule, gsize row)
{
    const guint32 *items = self->items + row * self->inputs;
    const guint actual = self->classes[row];
    const double own = score_of(self, rule->own_scores, items, actual);
    for (guint c = 0; c < self->model.outputs; c++)
        if (c != actual &&
            score_of(self, rule->scores, items, c) > own + (c < actual ? -SCORE_TIE : SCORE_TIE))
            return TRUE;
    return FALSE;
}

static gboolean learn_and_test(const Prediction *task, Rule *rule, GError **error)
{
    if (!learn(task->model, rule, error))
        return FALSE;
    for (gsize i = 0; i < rule->count; i++) {
        if (i % ROWS_PER_POLL == 0 && !adit_job_check(task->job, error))
            return FALSE;
        const gboolean wrong = is_wrong_when_left_out(task->model, rule, rule->rows[i]);
        rule->repaired += rule->wrong[i] && !wrong;
        rule->broken += wrong && !rule->wrong[i];
        rule->errors += rule->wrong[i] = wrong;
    }
    return TRUE;
}

/* Starts @rule as @wider with the condition @item, leaving it untested. */
static gboolean narrow(const Lbr *self, const Rule *wider, guint32 item, Rule *rule, GError **error)
{
    rule->rows = adit_new(guint32, wider->count, error);
    rule->wrong = adit_new(guint8, wider->count, error);
    rule->inputs = adit_new(guint, wider->input_count, error);
    if (!rule->rows || !rule->wrong || !rule->inputs)
        return FALSE;
    guint input = 0;
    while (self->first_items[input + 1] <= item)
        input++;
    for (guint j = 0; j < wider->input_count; j++)
        if (wider->inputs[j] != input)
            rule->inputs[rule->input_count++] = wider->inputs[j];
    for (gsize i = 0; i < wider->count; i++) {
        rule->rows[rule->count] = wider->rows[i];
        rule->wrong[rule->count] = wider->wrong[i];
        rule->count += self->items[(gsize)wider->rows[i] * self->inputs + input] == item;
    }
    return TRUE;
}

typedef struct {
    const Prediction *task;
    const Rule *rule;
    gsize *gains; /* an item each: first whether a query has it, then the errors that it saves */
} Trial;

static void try_condition(const Trial *trial, const AditChunk *chunk)
{
    const guint32 item = chunk->begin;
    g_auto(Rule) rule = {0};
    if (!trial->gains[item] || !narrow(trial->task->model, trial->rule, item, &rule, chunk->error))
        return;
    trial->gains[item] = 0;
    gsize at_stake = 0;
    for (gsize i = 0; i < rule.count; i++)
        at_stake += rule.wrong[i];
    if (at_stake >= FEWEST_ERRORS && rule.count < trial->rule->count &&
        learn_and_test(trial->task, &rule, chunk->error) && rule.repaired > rule.broken &&
        adit_binomial_tail(rule.repaired, rule.repaired + rule.broken, 0.5) < SIGNIFICANCE)
        trial->gains[item] = rule.repaired - rule.broken;
}

/* Writes the best next condition of each query, or NO_ITEM. */
static gboolean choose_conditions(const Prediction *task, const Rule *rule, const guint32 *queries,
                                  gsize count, guint32 *choices, GError **error)
{
    const Lbr *self = task->model;
    g_autofree gsize *gains = adit_new(gsize, item_count(self), error);
    if (!gains)
        return FALSE;
    for (guint j = 0; rule->errors >= FEWEST_ERRORS && j < rule->input_count; j++) {
        for (gsize i = 0; i < count; i++)
            gains[task->items[(gsize)queries[i] * self->inputs + rule->inputs[j]]] = 1;
        gains[self->first_items[rule->inputs[j] + 1] - 1] = 0;
    }
    const Trial trial = {task, rule, gains};
    if (!adit_parallel_for(task->job, item_count(self), 1, try_condition, &trial, error))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const guint32 *items = task->items + (gsize)queries[i] * self->inputs;
        gsize best = 0;
        choices[i] = NO_ITEM;
        for (guint j = 0; j < self->inputs; j++) {
            choices[i] = gains[items[j]] > best ? items[j] : choices[i];
            best = MAX(best, gains[items[j]]);
        }
    }
    return TRUE;
}

static void apply_rule(const Prediction *task, const Rule *rule, gsize query)
{
    const Lbr *self = task->model;
    double *prediction = task->predictions + query * self->model.outputs;
    double best = -HUGE_VAL;
    for (guint c = 0; c < self->model.outputs; c++) {
        prediction[c] = score_of(self, rule->scores, task->items + query * self->inputs, c);
        best = MAX(best, prediction[c]);
    }
    for (guint c = 0; c < self->model.outputs; c++)
        prediction[c] = prediction[c] > best - SCORE_TIE ? 1 : exp(prediction[c] - best);
    adit_votes_to_shares(prediction, self->model.outputs);
}

/* Tests @rule, and predicts @queries by it or by narrower ones. Reorders @queries. */
static gboolean descend(const Prediction *task, Rule *rule, guint32 *queries, gsize count,
                        const AditJob *job, GError **error)
{
    g_autofree guint32 *choices = adit_new(guint32, count, error);
    if (!choices || !learn_and_test(task, rule, error) ||
        !choose_conditions(task, rule, queries, count, choices, error))
        return FALSE;
    for (gsize begin = 0, end = 0; begin < count; begin = end) {
        const guint32 item = choices[begin];
        for (gsize i = begin; i < count; i++) {
            if (choices[i] != item)
                continue;
            const guint32 query = queries[i];
            queries[i] = queries[end];
            choices[i] = choices[end];
            queries[end++] = query;
        }
        for (gsize i = begin; item == NO_ITEM && i < end; i++)
            apply_rule(task, rule, queries[i]);
        const AditJob part = adit_job_part(job, (double)begin / count, (double)end / count);
        g_auto(Rule) narrower = {0};
        if (item != NO_ITEM &&
            (!narrow(task->model, rule, item, &narrower, error) ||
             !descend(task, &narrower, queries + begin, end - begin, &part, error)))
            return FALSE;
        adit_job_set_progress(&part, 1);
    }
    return TRUE;
}

static guint32 *items_of(const Lbr *self, const AditTable *table, const AditJob *job,
                         GError **error)
{
    g_autofree guint32 *items = adit_new(guint32, table->rows * self->inputs, error);
    for (guint j = 0; items && j < self->inputs; j++) {
        g_autoptr(AditColumn) column = adit_table_dense_column(table, table->inputs[j], error);
        if (!column || !adit_job_check(job, error))
            return NULL;
        for (gsize row = 0; row < table->rows; row++)
            items[row * self->inputs + j] =
                isnan(column->values[row]) ? self->first_items[j + 1] - 1
                                           : self->first_items[j] + (guint32)column->values[row];
    }
    return g_steal_pointer(&items);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const Lbr *self = (const Lbr *)model;
    const gsize rows = model->training->rows;
    g_auto(Rule) root = {adit_permutation(rows, NULL, error), rows,
                         adit_permutation(self->inputs, NULL, error), self->inputs,
                         .wrong = adit_new(guint8, rows, error)};
    g_autofree guint32 *items = items_of(self, table, job, error);
    g_autofree guint32 *queries = adit_permutation(table->rows, NULL, error);
    const AditJob aside = adit_job_aside(job);
    const Prediction task = {self, items, predictions, &aside};
    return root.rows && root.inputs && root.wrong && items && queries &&
           descend(&task, &root, queries, table->rows, job, error);
}

static void clear(AditModel *model)
{
    Lbr *self = (Lbr *)model;
    g_free(self->first_items);
    g_free(self->items);
    g_free(self->classes);
    g_free(self->logs);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    static const AditModelClass class = {sizeof(Lbr), clear, predict,
                                         .describe = adit_describe_stored_rows};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    Lbr *self = (Lbr *)model;
    self->inputs = table->input_count;
    if (!(self->first_items = adit_new(guint32, self->inputs + 1, error)))
        return NULL;
    for (guint j = 0; j < self->inputs; j++)
        self->first_items[j + 1] = self->first_items[j] +
                                   adit_labels_count(table->attributes[table->inputs[j]]->labels) +
                                   1;
    const gsize largest = table->rows + item_count(self);
    self->items = items_of(self, table, job, error);
    self->classes = adit_new(guint32, table->rows, error);
    self->logs = adit_new(double, largest + 1, error);
    if (!self->items || !self->classes || !self->logs)
        return NULL;
    for (gsize row = 0; row < table->rows; row++)
        self->classes[row] = (guint32)adit_table_value(table, row, table->class_column);
    for (gsize n = 1; n <= largest; n++)
        self->logs[n] = log(n);
    return g_steal_pointer(&model);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return table->rows * (4.0 * table->input_count + 40);
}

const AditScheme adit_lbr_scheme = {
    .id = "lbr",
    .kind = ADIT_CLASSIFY,
    .title = N_("Lazy Bayesian rules (LBR)"),
    .family = ADIT_INSTANCE_FAMILY,
    .help = N_("Runs naive Bayes on the training rows that share a row’s most telling values."),
    .citation = "Zheng and Webb 2000",
    .traits = ADIT_TAKES_NOMINAL | ADIT_NOMINAL_CLASS,
    .weka = (const AditWekaClass[]){{"weka.classifiers.lazy.LBR"}, {0}},
    .memory = memory,
    .fit = fit,
};
