#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/bayes/counting.h"
#include "engine/math/elementary.h"
#include "engine/scheme/scheme.h"

#include <math.h>
#include <string.h>

enum {
    /* So many classes, under so many parents, are scored at a time. */
    LANES = 4,
    PARENTS = 4,
    /* With no more slots than this to an input, rows are counted as bits, a batch at a time. */
    SLOTS_FOR_BITS = 8,
    WORDS = 8,
    BATCH = 64 * WORDS,
};

/* Each input has a slot for each label, then one for a missing value. */
typedef struct {
    AditModel model;
    guint *first_slots; /* an input each, then the number of slots */
    gsize slots;
    gsize stride;
    /* For a parent slot and a child slot, each class's ln P(child | class, parent); where the two
     * are the same, ln P(class, parent). The last parent stands for none: naive Bayes. */
    double *terms; /* aligned, within `storage` */
    double *storage;
    gboolean *frequent; /* the slots that may be parents */
} Aode;

/* Some rows of a table. Counts are by class, then by the earlier and the later of two slots. */
typedef struct {
    const Aode *self;
    const AditTable *table;
    const guint32 *rows;  /* NULL for all */
    const guint32 *slots; /* of the whole table, row by row */
    const guint32 *classes;
    double *predictions;
} Pass;

static void clear(AditModel *model)
{
    Aode *self = (Aode *)model;
    g_free(self->first_slots);
    g_free(self->storage);
    g_free(self->frequent);
}

static guint32 *find_slots(const Aode *self, const AditTable *table, const AditJob *job,
                           GError **error)
{
    const gsize inputs = table->input_count;
    g_autofree guint32 *slots = adit_new(guint32, table->rows * inputs, error);
    double scratch[256];
    for (gsize begin = 0; slots && begin < table->rows; begin += G_N_ELEMENTS(scratch)) {
        const gsize count = MIN(G_N_ELEMENTS(scratch), table->rows - begin);
        for (guint i = 0; i < inputs; i++) {
            const double *values = adit_table_read(table, table->inputs[i], begin, count, scratch);
            for (gsize row = 0; row < count; row++)
                slots[(begin + row) * inputs + i] = isnan(values[row])
                                                        ? self->first_slots[i + 1] - 1
                                                        : self->first_slots[i] + (guint)values[row];
        }
        if (!adit_job_check(job, error))
            return NULL;
    }
    return g_steal_pointer(&slots);
}

static inline gsize row_at(const Pass *pass, gsize place)
{
    return pass->rows ? pass->rows[place] : place;
}

static void count_rows(const Pass *pass, const AditChunk *chunk)
{
    const gsize inputs = pass->table->input_count;
    const gsize size = pass->self->slots;
    for (gsize place = chunk->begin; place < chunk->end; place++) {
        const gsize row = row_at(pass, place);
        const guint32 *slots = pass->slots + row * inputs;
        const double weight = adit_table_weight(pass->table, row);
        for (gsize i = 0; i < inputs; i++) {
            double *counts = chunk->sums + (pass->classes[row] * size + slots[i]) * size;
            for (gsize j = i; j < inputs; j++)
                counts[slots[j]] += weight;
        }
    }
}

/* Adds the rows that each pair of slots has in common to @counts, and empties @bits. */
ADIT_INLINE void count_batch(guint64 *bits, gsize size, double *counts)
{
    for (gsize a = 0; a < size; a++) {
        guint64 any = 0;
        for (int word = 0; word < WORDS; word++)
            any |= bits[a * WORDS + word];
        for (gsize b = a; any && b < size; b++) {
            int common = 0;
            ADIT_UNROLL for (int word = 0; word < WORDS; word++) common +=
                __builtin_popcountll(bits[a * WORDS + word] & bits[b * WORDS + word]);
            counts[a * size + b] += common;
        }
    }
    memset(bits, 0, size * WORDS * sizeof *bits);
}

/* Each class collects a batch of its rows, as a set of bits for each slot. */
ADIT_VECTORISED static void count_as_bits(const Pass *pass, const AditChunk *chunk)
{
    const gsize inputs = pass->table->input_count;
    const gsize size = pass->self->slots;
    const gsize classes = pass->self->model.outputs;
    g_autofree guint64 *all_bits = adit_new(guint64, (classes * size * WORDS), chunk->error);
    g_autofree gsize *seen = adit_new(gsize, classes, chunk->error);
    if (!all_bits || !seen)
        return;
    for (gsize place = chunk->begin; place < chunk->end; place++) {
        const gsize row = row_at(pass, place);
        const gsize c = pass->classes[row];
        const gsize bit = seen[c]++ % BATCH;
        guint64 *bits = all_bits + c * size * WORDS;
        for (gsize i = 0; i < inputs; i++)
            bits[(gsize)pass->slots[row * inputs + i] * WORDS + bit / 64] |= 1ULL << bit % 64;
        if (bit == BATCH - 1)
            count_batch(bits, size, chunk->sums + c * size * size);
    }
    for (gsize c = 0; c < classes; c++)
        count_batch(all_bits + c * size * WORDS, size, chunk->sums + c * size * size);
}

static void count_chunk(const Pass *pass, const AditChunk *chunk)
{
    const Aode *self = pass->self;
    const gboolean as_bits = !pass->table->weights &&
                             self->slots <= (gsize)SLOTS_FOR_BITS * pass->table->input_count &&
                             chunk->end - chunk->begin >= (gsize)BATCH / 2 * self->model.outputs;
    (as_bits ? count_as_bits : count_rows)(pass, chunk);
}

static gsize count_size(const Aode *self)
{
    return self->model.outputs * self->slots * self->slots;
}

static double *count_pairs(const Pass *pass, gsize rows, const AditJob *job, GError **error)
{
    const gsize size = count_size(pass->self);
    g_autofree double *counts = adit_new(double, size, error);
    /* Chunks are long, since each may have a whole table of counts to clear and add up. */
    const gsize chunk_size = adit_chunk_size(pow(pass->table->input_count, 2) / 32, BATCH);
    return counts &&
                   adit_parallel_sum(job, rows, chunk_size, count_chunk, pass, counts, size, error)
               ? g_steal_pointer(&counts)
               : NULL;
}

typedef struct {
    const Aode *self;
    const double *counts;
    double m; /* the total that an m-estimate adds, or 0 to add 1 to each count */
    double least_frequency;
} Estimate;

static double pair_count(const Estimate *estimate, gsize label, gsize parent, gsize child)
{
    const gsize slots = estimate->self->slots;
    parent = parent == slots ? child : parent;
    return estimate->counts[(label * slots + MIN(parent, child)) * slots + MAX(parent, child)];
}

static double log_share(const Estimate *estimate, double count, double total, double cells)
{
    const double added = estimate->m > 0 ? estimate->m : cells;
    return log((count + added / cells) / (total + added));
}

/* The terms of the labels from @first up to @missing under one parent. */
static void estimate_input(const Estimate *estimate, gsize parent, gsize first, gsize missing)
{
    const Aode *self = estimate->self;
    const guint classes = self->model.outputs;
    double *terms = self->terms + parent * self->slots * self->stride;
    const gboolean own = parent >= first && parent <= missing;
    double all_known = 0;
    double frequency = 0;
    for (guint c = 0; c < classes; c++) {
        double known = 0;
        for (gsize child = first; child < missing; child++)
            known += pair_count(estimate, c, own ? child : parent, child);
        all_known += known;
        for (gsize child = first; !own && child < missing; child++)
            terms[child * self->stride + c] =
                log_share(estimate, pair_count(estimate, c, parent, child), known, missing - first);
    }
    for (guint c = 0; own && parent < missing && c < classes; c++) {
        const double count = pair_count(estimate, c, parent, parent);
        terms[parent * self->stride + c] =
            log_share(estimate, count, all_known, (double)classes * (missing - first));
        frequency += count;
    }
    if (own)
        self->frequent[parent] = parent < missing && frequency > estimate->least_frequency - 1e-9;
}

static void estimate_parents(const Estimate *estimate, const AditChunk *chunk)
{
    const Aode *self = estimate->self;
    for (gsize parent = chunk->begin; parent < chunk->end; parent++)
        for (guint i = 0; i < self->model.training->input_count; i++)
            estimate_input(estimate, parent, self->first_slots[i], self->first_slots[i + 1] - 1);
}

static gboolean estimate_terms(const Aode *self, const double *counts, const AditJob *job,
                               GError **error)
{
    const AditSettings *settings = self->model.settings;
    const guint classes = self->model.outputs;
    const Estimate estimate = {self, counts,
                               adit_settings_is(settings, "smoothing", "m-estimate")
                                   ? adit_settings_real(settings, "m")
                                   : 0,
                               adit_settings_integer(settings, "min-frequency")};
    const AditJob aside = adit_job_aside(job);
    if (!adit_parallel_for(&aside, self->slots + 1,
                           adit_chunk_size(10.0 * self->slots * classes, 1), estimate_parents,
                           &estimate, error))
        return FALSE;
    /* Naive Bayes' prior goes in with the first input, which every row has a slot of. */
    double *terms = self->terms + self->slots * self->slots * self->stride;
    for (guint c = 0; c < classes; c++) {
        double rows = estimate.m > 0 ? estimate.m / classes : 1;
        for (gsize slot = 0; slot < self->first_slots[1]; slot++)
            rows += pair_count(&estimate, c, slot, slot);
        terms[(self->first_slots[1] - 1) * self->stride + c] = 0;
        for (gsize slot = 0; slot < self->first_slots[1]; slot++)
            terms[slot * self->stride + c] += log(rows);
    }
    return TRUE;
}

/* Sums the terms of a row's slots under several @parents at once, so that the additions overlap.
 * Writes a line of `stride` scores for each. */
ADIT_INLINE void score_parents(const Aode *self, const guint32 *parents, const guint32 *slots,
                               gsize inputs, double *restrict scores)
{
    typedef double Classes __attribute__((vector_size(LANES * sizeof(double))));
    const gsize lines = self->stride / LANES;
    for (gsize line = 0; line < lines; line++) {
        const Classes *terms[PARENTS];
        Classes sums[PARENTS] = {0};
        ADIT_UNROLL for (int p = 0; p < PARENTS; p++) terms[p] =
            (const Classes *)self->terms + parents[p] * self->slots * lines + line;
        for (gsize i = 0; i < inputs; i++)
            ADIT_UNROLL for (int p = 0; p < PARENTS; p++) sums[p] += terms[p][slots[i] * lines];
        ADIT_UNROLL for (int p = 0; p < PARENTS; p++)
            memcpy(scores + p * self->stride + line * LANES, &sums[p], sizeof *sums);
    }
}

/* Lists those of the row's slots that are frequent, or else the parent that stands for none, and
 * returns how many there are. */
static gsize list_parents(const Aode *self, const guint32 *slots, gsize inputs, guint32 *parents)
{
    gsize count = 0;
    for (gsize i = 0; i < inputs; i++) {
        parents[count] = slots[i];
        count += self->frequent[slots[i]];
    }
    parents[count] = self->slots;
    return MAX(count, 1);
}

/* Turns the scores under @count parents into the classes' probabilities. */
ADIT_INLINE void average_parents(const Aode *self, double *restrict scores, gsize count,
                                 double *restrict probabilities)
{
    const gsize stride = self->stride;
    const gsize classes = self->model.outputs;
    double best = -HUGE_VAL;
    for (gsize c = 0; c < classes; c++) {
        double own = scores[c];
        for (gsize parent = 1; parent < count; parent++)
            own = MAX(own, scores[parent * stride + c]);
        best = MAX(best, own);
    }
    ADIT_SIMD for (gsize i = 0; i < count * stride; i++) scores[i] =
        adit_exp(MIN(scores[i] - best, 0));
    double total = 0;
    for (gsize c = 0; c < classes; c++) {
        double sum = 0;
        for (gsize parent = 0; parent < count; parent++)
            sum += scores[parent * stride + c];
        total += probabilities[c] = sum;
    }
    for (gsize c = 0; total > 0 && c < classes; c++)
        probabilities[c] /= total;
}

/* A few inputs at a time are the parents of all the chunk's rows, so their terms stay in the cache.
 */
ADIT_VECTORISED static void score_rows(const Pass *pass, const AditChunk *chunk)
{
    const Aode *self = pass->self;
    const gsize inputs = pass->table->input_count;
    const gsize count = chunk->end - chunk->begin;
    const gsize room = inputs + PARENTS;
    g_autofree double *scores = adit_new(double, (count * room * self->stride), chunk->error);
    g_autofree guint32 *parents = adit_new(guint32, (count * room), chunk->error);
    g_autofree gsize *parent_counts = adit_new(gsize, count, chunk->error);
    if (!scores || !parents || !parent_counts)
        return;
    for (gsize first = 0; first < MAX(inputs, 1); first += PARENTS) {
        for (gsize i = 0; i < count; i++) {
            const guint32 *slots = pass->slots + row_at(pass, chunk->begin + i) * inputs;
            if (first == 0)
                parent_counts[i] = list_parents(self, slots, inputs, parents + i * room);
            if (first < parent_counts[i])
                score_parents(self, parents + i * room + first, slots, inputs,
                              scores + (i * room + first) * self->stride);
        }
    }
    for (gsize i = 0; i < count; i++)
        average_parents(self, scores + i * room * self->stride, parent_counts[i],
                        pass->predictions + row_at(pass, chunk->begin + i) * self->model.outputs);
}

static gboolean score(const Pass *pass, gsize rows, const AditJob *job, GError **error)
{
    const double work = pow(pass->table->input_count, 2) * pass->self->stride;
    return adit_parallel_for(job, rows, MIN(adit_chunk_size(work / 8, 1), 128), score_rows, pass,
                             error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const Aode *self = (const Aode *)model;
    g_autofree guint32 *slots = find_slots(self, table, job, error);
    const Pass pass = {self, table, .slots = slots, .predictions = predictions};
    return slots && score(&pass, table->rows, job, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const Aode *self = (const Aode *)model;
    guint parents = 0;
    for (gsize slot = 0; slot < self->slots; slot++)
        parents += self->frequent[slot];
    adit_report_add_number(report, "parent_values", N_("Values that act as parents"), parents,
                           ADIT_COUNT);
    return TRUE;
}

static AditModel *new_model(const AditSettings *settings, const AditTable *table, GError **error)
{
    static const AditModelClass class = {sizeof(Aode), clear, predict, .describe = describe};
    g_autoptr(AditModel) model = adit_model_new(&class, settings, table);
    Aode *self = (Aode *)model;
    if (!(self->first_slots = adit_new(guint, table->input_count + 1, error)))
        return NULL;
    for (guint i = 0; i < table->input_count; i++)
        self->first_slots[i + 1] = self->slots +=
            adit_labels_count(table->attributes[table->inputs[i]]->labels) + 1;
    self->stride = (gsize)(model->outputs + LANES - 1) / LANES * LANES;
    self->storage = adit_new(
        double, (self->slots + 1) * self->slots * self->stride + ADIT_ALIGNMENT_SLACK, error);
    self->terms = adit_aligned(self->storage);
    self->frequent = adit_new(gboolean, self->slots, error);
    return self->storage && self->frequent ? g_steal_pointer(&model) : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditModel) model = new_model(settings, table, error);
    const Aode *self = (const Aode *)model;
    g_autofree guint32 *slots = model ? find_slots(self, table, job, error) : NULL;
    g_autofree guint32 *classes = slots ? adit_class_codes(table, error) : NULL;
    const Pass pass = {self, table, NULL, slots, classes};
    g_autofree double *counts = classes ? count_pairs(&pass, table->rows, job, error) : NULL;
    return counts && estimate_terms(self, counts, job, error) ? g_steal_pointer(&model) : NULL;
}

static gboolean cross_validate(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = new_model(settings, table, error);
    const Aode *self = (const Aode *)model;
    const AditJob aside = adit_job_aside(job);
    g_autofree guint32 *slots = model ? find_slots(self, table, job, error) : NULL;
    g_autofree guint32 *classes = slots ? adit_class_codes(table, error) : NULL;
    g_autofree guint32 *rows = classes ? adit_new(guint32, table->rows, error) : NULL;
    Pass pass = {self, table, NULL, slots, classes, predictions};
    g_autofree double *all = rows ? count_pairs(&pass, table->rows, &aside, error) : NULL;
    pass.rows = rows;
    for (guint fold = 0; all && fold < fold_count; fold++) {
        gsize tested = 0;
        for (gsize row = 0; row < table->rows; row++)
            if (folds[row] == fold)
                rows[tested++] = row;
        g_autofree double *counts = count_pairs(&pass, tested, &aside, error);
        for (gsize i = 0; counts && i < count_size(self); i++)
            counts[i] = fmax(all[i] - counts[i], 0);
        const AditJob part =
            adit_job_part(job, (double)fold / fold_count, (fold + 1.0) / fold_count);
        if (!counts || !estimate_terms(self, counts, job, error) ||
            !score(&pass, tested, &part, error))
            return FALSE;
    }
    return all != NULL;
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    double slots = 0;
    for (guint i = 0; i < table->input_count; i++)
        slots += adit_labels_count(table->attributes[table->inputs[i]]->labels) + 1;
    return 48 * slots * slots * adit_labels_count(adit_table_class(table)->labels) +
           4.0 * table->rows * table->input_count;
}

static const AditOption options[] = {
    {"min-frequency", N_("Fewest rows for a parent"), N_("A rarer value is only ever a child"),
     ADIT_OPTION_INTEGER, "1", 0, 1e9},
    ADIT_SMOOTHING_OPTION,
    {"m", N_("Weight of the priors"), N_("They count as this many rows"), ADIT_OPTION_REAL, "1",
     1e-10, 1e9, 1, .only_when = "smoothing=m-estimate", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-F", "min-frequency="}, {"-M", "smoothing=m-estimate"}, {"-W", "m="}, {"-D", ""}, {0},
};

const AditScheme adit_aode_scheme = {
    .id = "aode",
    .kind = ADIT_CLASSIFY,
    .title = N_("AODE"),
    .family = N_("Bayes"),
    .help = N_("Averages naive Bayes models in which all attributes depend on one other."),
    .citation = "Webb, Boughton and Wang 2005",
    .traits = ADIT_TAKES_NOMINAL | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.bayes.AODE", NULL, weka_flags}, {0}},
    .memory = memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
