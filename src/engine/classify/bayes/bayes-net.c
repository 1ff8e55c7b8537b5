#include "engine/classify/bayes/network-private.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/classify/bayes/counting.h"
#include "engine/math/simd.h"
#include "engine/scheme/scheme.h"
#include "engine/table/statistics.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 512,
};

typedef struct {
    const AditNetwork *self;
    AditColumn *const *columns;
    double *predictions;
} Pass;

static const AditModelClass model_class;

const AditNetwork *adit_as_network(const AditModel *model)
{
    return model->class == &model_class ? (const AditNetwork *)model : NULL;
}

static void clear(AditModel *model)
{
    AditNetwork *self = (AditNetwork *)model;
    for (guint i = 0; i < self->node_count; i++) {
        g_free(self->nodes[i].probabilities);
        g_free(self->nodes[i].logs);
    }
    g_free(self->nodes);
    g_free(self->order);
    g_clear_pointer(&self->discretizer, adit_model_unref);
    g_clear_pointer(&self->table, adit_table_unref);
}

gsize adit_network_lines(const AditNetwork *self, const AditNetworkNode *node)
{
    gsize lines = 1;
    for (guint i = 0; i < node->parent_count; i++)
        lines *= self->nodes[node->parents[i]].values;
    return lines;
}

const char *adit_network_parent_label(const AditNetwork *self, const AditNetworkNode *node,
                                      gsize line, guint position)
{
    for (guint later = position + 1; later < node->parent_count; later++)
        line /= self->nodes[node->parents[later]].values;
    const AditNetworkNode *parent = &self->nodes[node->parents[position]];
    const AditLabels *labels = self->table->attributes[parent->column]->labels;
    return adit_labels_count(labels) > 0 ? adit_labels_get(labels, line % parent->values) : "?";
}

ADIT_VECTORISED void adit_network_append_labels(const AditNetworkNode *node,
                                                const AditColumn *column, gsize begin, gsize count,
                                                guint32 *restrict numbers)
{
    const guint32 values = node->values;
    const double mode = node->mode;
    if (column && !column->sparse) {
        const double *labels = column->values + begin;
        for (gsize i = 0; i < count; i++)
            numbers[i] = numbers[i] * values + (gint32)(isnan(labels[i]) ? mode : labels[i]);
        return;
    }
    for (gsize i = 0; i < count; i++)
        numbers[i] *= values;
    for (gsize entry = column ? adit_column_seek(column, begin) : 0;
         column && entry < column->stored && column->rows[entry] < begin + count; entry++)
        numbers[column->rows[entry] - begin] +=
            (guint32)(isnan(column->values[entry]) ? mode : column->values[entry]);
}

/* Sets each row's cell in the node's table. If @hide_class is set, the class counts as its first
 * label, and the result is how far each further label moves a cell; 0 if the table lacks it. */
static gsize find_cells(const Pass *pass, guint index, gboolean hide_class, gsize begin,
                        gsize count, guint32 *cells)
{
    const AditNetwork *self = pass->self;
    const AditNetworkNode *node = &self->nodes[index];
    gsize class_stride = 0;
    memset(cells, 0, count * sizeof *cells);
    for (guint i = 0; i <= node->parent_count; i++) {
        const guint member = i < node->parent_count ? node->parents[i] : index;
        const gboolean hidden = hide_class && member == self->class_node;
        adit_network_append_labels(&self->nodes[member], hidden ? NULL : pass->columns[member],
                                   begin, count, cells);
        class_stride = class_stride * self->nodes[member].values + hidden;
    }
    return class_stride;
}

static void estimate_table(const Pass *pass, const AditChunk *chunk)
{
    const AditNetwork *self = pass->self;
    const AditTable *table = self->table;
    const double added = adit_settings_real(self->model.settings, "alpha");
    AditNetworkNode *node = &self->nodes[chunk->begin];
    const gsize size = adit_network_lines(self, node) * node->values;
    double *shares = node->probabilities = adit_new(double, size, chunk->error);
    if (!shares || !(node->logs = adit_new(double, size, chunk->error)))
        return;
    guint32 cells[BLOCK];
    /* A single label is certain, whatever the counts; most words of a text have one interval. */
    for (gsize begin = 0; node->values > 1 && begin < table->rows; begin += BLOCK) {
        const gsize count = MIN(BLOCK, table->rows - begin);
        find_cells(pass, chunk->begin, FALSE, begin, count, cells);
        for (gsize i = 0; i < count; i++)
            shares[cells[i]] += adit_table_weight(table, begin + i);
    }
    for (gsize first = 0; first < size; first += node->values) {
        double total = added * node->values;
        for (gsize cell = first; cell < first + node->values; cell++)
            total += shares[cell];
        for (gsize cell = first; cell < first + node->values; cell++) {
            shares[cell] = total > 0 ? (shares[cell] + added) / total : 1.0 / node->values;
            node->logs[cell] = log(shares[cell]);
        }
    }
}

static GPtrArray *node_columns(const AditNetwork *self, const AditTable *table, const AditJob *job,
                               GError **error)
{
    g_autofree guint *columns = adit_new(guint, self->node_count, error);
    for (guint i = 0; columns && i < self->node_count; i++)
        columns[i] = self->nodes[i].column;
    return columns ? adit_gather_columns(table, columns, self->node_count, job, error) : NULL;
}

static void score_block(const Pass *pass, const AditChunk *chunk)
{
    const AditNetwork *self = pass->self;
    const gsize classes = self->model.outputs;
    const gsize count = chunk->end - chunk->begin;
    double *scores = pass->predictions + chunk->begin * classes;
    guint32 cells[BLOCK];
    for (guint node = 0; node < self->node_count; node++) {
        const gsize stride = self->nodes[node].values > 1
                                 ? find_cells(pass, node, TRUE, chunk->begin, count, cells)
                                 : 0;
        for (gsize i = 0; stride > 0 && i < count; i++)
            for (gsize c = 0; c < classes; c++)
                scores[i * classes + c] += self->nodes[node].logs[cells[i] + c * stride];
    }
    const gboolean summing = adit_settings_is(self->model.settings, "missing", "marginalize");
    g_autofree gint *labels = summing ? adit_new(gint, self->node_count, chunk->error) : NULL;
    for (gsize i = 0; i < count; i++, scores += classes) {
        guint unknown = 0;
        for (guint node = 0; labels && node < self->node_count; node++) {
            const double value = adit_column_value(pass->columns[node], chunk->begin + i);
            labels[node] = node == self->class_node || isnan(value) ? -1 : (gint)value;
            unknown += labels[node] < 0;
        }
        if (unknown > 1 && !adit_network_marginalize(self, labels, scores, chunk->error))
            return;
        adit_posterior(scores, classes, scores);
    }
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    const AditNetwork *self = adit_as_network(model);
    g_autoptr(AditTable) binned = adit_discretized(self->discretizer, table, job, error);
    g_autoptr(GPtrArray) columns = binned ? node_columns(self, binned, job, error) : NULL;
    if (!columns)
        return FALSE;
    const Pass pass = {self, (AditColumn *const *)columns->pdata, predictions};
    const gsize block = adit_settings_is(model->settings, "missing", "marginalize") ? 32 : BLOCK;
    return adit_parallel_for(job, table->rows, block, score_block, &pass, error);
}

static gboolean list_nodes(AditNetwork *self, const AditJob *job, GError **error)
{
    const AditTable *table = self->table;
    const guint count = table->input_count + 1;
    g_autofree guint *columns = adit_new(guint, count, error);
    self->nodes = adit_new(AditNetworkNode, count, error);
    self->order = adit_new(guint, count, error);
    if (!columns || !self->nodes || !self->order)
        return FALSE;
    for (guint i = 0; i < table->input_count; i++) {
        const gboolean after_class = (gint)table->inputs[i] > table->class_column;
        columns[i + after_class] = table->inputs[i];
        self->class_node += !after_class;
    }
    columns[self->class_node] = table->class_column;
    const AditJob aside = adit_job_aside(job);
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, columns, count, &aside, error);
    for (guint i = 0; statistics && i < count; i++)
        self->nodes[self->node_count++] = (AditNetworkNode){
            columns[i], MAX(adit_labels_count(table->attributes[columns[i]]->labels), 1),
            isnan(statistics[i].mean) ? 0 : (guint)statistics[i].mean};
    return statistics != NULL;
}

typedef enum {
    UNSEEN,
    WAITING,
    PLACED,
} Visit;

/* FALSE if the node is its own ancestor. */
static gboolean place_after_parents(const AditNetwork *self, guint node, Visit *visits,
                                    guint *count)
{
    if (visits[node] != UNSEEN)
        return visits[node] == PLACED;
    visits[node] = WAITING;
    for (guint i = 0; i < self->nodes[node].parent_count; i++)
        if (!place_after_parents(self, self->nodes[node].parents[i], visits, count))
            return FALSE;
    visits[node] = PLACED;
    self->order[(*count)++] = node;
    return TRUE;
}

/* The arcs come from @state, or if that is NULL from a search. */
static AditModel *build(const AditSettings *settings, const AditTable *table,
                        const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&model_class, settings, table);
    AditNetwork *self = (AditNetwork *)model;
    const AditJob searching = adit_job_part(job, 0.1, 0.9);
    const AditJob estimating = adit_job_part(job, 0.9, 1);
    if (!(self->table = adit_discretize_inputs(table, &self->discretizer, job, error)) ||
        !list_nodes(self, job, error))
        return NULL;
    g_autoptr(GPtrArray) columns = node_columns(self, self->table, job, error);
    g_autofree Visit *visits = adit_new(Visit, self->node_count, error);
    if (!columns || !visits)
        return NULL;
    const Pass pass = {self, (AditColumn *const *)columns->pdata};
    if (!(state ? adit_network_restore_arcs(self, state, error)
                : adit_network_search(self, pass.columns, &searching, error)) ||
        !adit_parallel_for(&estimating, self->node_count, 1, estimate_table, &pass, error))
        return NULL;
    for (guint node = 0, count = 0; node < self->node_count; node++) {
        if (!place_after_parents(self, node, visits, &count)) {
            adit_state_damaged("arc_parents", error);
            return NULL;
        }
    }
    return g_steal_pointer(&model);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    return build(settings, table, NULL, job, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    static const AditField fields[] = {
        {"attribute", N_("Attribute"), ADIT_STRING},
        {"values", N_("Values"), ADIT_NUMERIC},
        {"parents", N_("Parents"), ADIT_STRING, TRUE},
        {0},
    };
    const AditNetwork *self = adit_as_network(model);
    const AditAttribute *const *attributes = self->table->attributes;
    g_autoptr(AditRecords) records = adit_records_new(fields);
    guint arcs = 0;
    for (guint i = 0; i < self->node_count; i++) {
        const AditNetworkNode *node = &self->nodes[i];
        g_autoptr(AditLabels) parents = adit_labels_new();
        for (guint j = 0; j < node->parent_count; j++, arcs++)
            adit_labels_add(parents, attributes[self->nodes[node->parents[j]].column]->name);
        adit_records_add_text(records, attributes[node->column]->name);
        adit_records_add_number(records, node->values);
        adit_records_add_list(records, parents);
    }
    adit_report_add_number(report, "arcs", N_("Arcs"), arcs, ADIT_COUNT);
    return adit_report_add_table(report, "network", N_("Network"),
                                 adit_records_finish(records, error), 0);
}

static const AditModelClass model_class = {sizeof(AditNetwork), clear, predict,
                                           .describe = describe, .store = adit_network_store};

static double memory(const AditSettings *settings, const AditTable *table)
{
    double bytes = adit_settings_is(settings, "search", "k2") ? 0 : 9 * pow(table->input_count, 2);
    for (guint i = 0; i < table->input_count; i++)
        bytes += 8.0 * MIN(adit_table_stored_column(table, table->inputs[i])->stored, table->rows) +
                 16.0 * adit_labels_count(table->attributes[table->inputs[i]]->labels) *
                     adit_labels_count(adit_table_class(table)->labels);
    return bytes;
}

static const AditChoice searches[] = {
    {"k2", N_("K2")},
    {"hill-climbing", N_("Hill climbing")},
    {"tan", N_("Tree (TAN)")},
    {0},
};

static const AditChoice scores[] = {
    {"bayes", N_("Bayesian")}, {"bdeu", N_("BDeu")},          {"mdl", N_("MDL")},
    {"aic", N_("AIC")},        {"entropy", N_("Likelihood")}, {0},
};

static const AditChoice missing_choices[] = {
    {"impute", N_("Most frequent value")},
    {"marginalize", N_("Sum over all values")},
    {0},
};

static const AditOption options[] = {
    {"search", N_("Search"), N_("How the arcs are chosen"), ADIT_OPTION_CHOICE, "k2",
     .choices = searches},
    {"max-parents", N_("Most parents"), N_("The class counts as one"), ADIT_OPTION_INTEGER, "2", 1,
     1e6, .automatic = N_("No limit"), .only_when = "search=k2|hill-climbing"},
    {"score", N_("Score"), N_("What the search makes as large as it can"), ADIT_OPTION_CHOICE,
     "bayes", .choices = scores, .advanced = TRUE},
    {"alpha", N_("Added to counts"), N_("Keeps a probability from being 0"), ADIT_OPTION_REAL,
     "0.5", 0, 1e6, 0.5, .advanced = TRUE},
    {"missing", N_("Missing test values"), N_("What a prediction puts in their place"),
     ADIT_OPTION_CHOICE, "impute", .choices = missing_choices, .advanced = TRUE},
    {"naive-start", N_("Start from naive Bayes"), N_("Otherwise the search starts with no arcs"),
     ADIT_OPTION_BOOLEAN, "true", .only_when = "search=k2|hill-climbing", .advanced = TRUE},
    {"reversal", N_("Reverse arcs"), N_("A step may also turn an arc round"), ADIT_OPTION_BOOLEAN,
     "false", .only_when = "search=hill-climbing", .advanced = TRUE},
    {"random-order", N_("Random order"), N_("Otherwise parents come earlier in the file"),
     ADIT_OPTION_BOOLEAN, "false", .only_when = "search=k2", .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

#define LOCAL_SEARCH "-Q weka.classifiers.bayes.net.search.local."

static const AditWekaFlag weka_flags[] = {
    {LOCAL_SEARCH "K2", "search=k2 max-parents=auto"},
    {LOCAL_SEARCH "HillClimber", "search=hill-climbing max-parents=auto"},
    {LOCAL_SEARCH "TAN", "search=tan"},
    {"-E weka.classifiers.bayes.net.estimate.SimpleEstimator", ""},
    {"-P", "max-parents="},
    {"-N", "naive-start=false"},
    {"-R", "random-order=true reversal=true"},
    {"-S BAYES", "score=bayes"},
    {"-S BDeu", "score=bdeu"},
    {"-S MDL", "score=mdl"},
    {"-S AIC", "score=aic"},
    {"-S ENTROPY", "score=entropy"},
    {"-A", "alpha="},
    {"-D", ""},
    {0},
};

/* The search and the estimator each get their flags after a "--"; no two flags share a letter. */
static gboolean translate(const AditWekaClass *weka, char **words, AditSettings *settings,
                          GError **error)
{
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    for (; *words; words++)
        if (!g_str_equal(*words, "--"))
            g_ptr_array_add(flags, *words);
    g_ptr_array_add(flags, NULL);
    return adit_weka_apply_flags(weka, (char **)flags->pdata, settings, error);
}

const AditScheme adit_bayes_net_scheme = {
    .id = "bayes-net",
    .kind = ADIT_CLASSIFY,
    .title = N_("Bayesian network"),
    .family = N_("Bayes"),
    .help = N_("Learns which attributes depend on which, and a table of probabilities for each."),
    .citation = "Cooper and Herskovits 1992; Friedman, Geiger and Goldszmidt 1997",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS | ADIT_COUNTS_ROWS,
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.classifiers.bayes.BayesNet", "max-parents=1", weka_flags, translate}, {0}},
    .memory = memory,
    .fit = fit,
    .restore = build,
};
