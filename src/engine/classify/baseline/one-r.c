#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/classify/tree/ranking.h"
#include "engine/classify/tree/stump-search.h"
#include "engine/classify/tree/tree.h"
#include "engine/scheme/scheme.h"

#include <math.h>
#include <string.h>

/* The branches of one attribute's rule. Each is its first value, then its rows by class. */
typedef struct {
    guint classes;
    gsize count;
    gsize capacity;
    double *branches;
} Rule;

static void clear_rule(Rule *rule)
{
    g_free(rule->branches);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Rule, clear_rule)

static double *branch_counts(const Rule *rule, gsize branch)
{
    return rule->branches + branch * (rule->classes + 1) + 1;
}

static gsize majority(const Rule *rule, gsize branch)
{
    return adit_argmax(branch_counts(rule, branch), rule->classes);
}

static gboolean open_branch(Rule *rule, double start, const double *counts, GError **error)
{
    if (rule->count == rule->capacity) {
        rule->capacity = 2 * rule->capacity + 16;
        if (!adit_resize(rule->branches, rule->capacity * (rule->classes + 1), error))
            return FALSE;
    }
    double *own = branch_counts(rule, rule->count++);
    own[-1] = start;
    memcpy(own, counts, rule->classes * sizeof *own);
    return TRUE;
}

static void absorb(const Rule *rule, const double *counts)
{
    double *last = branch_counts(rule, rule->count - 1);
    for (guint c = 0; c < rule->classes; c++)
        last[c] += counts[c];
}

static void fuse_last_if_alike(Rule *rule)
{
    if (rule->count > 1 && majority(rule, rule->count - 1) == majority(rule, rule->count - 2)) {
        rule->count--;
        absorb(rule, branch_counts(rule, rule->count));
    }
}

static gboolean find_intervals(Rule *rule, AditSweep *sweep, double least, GError **error)
{
    double reached = NAN;
    while (adit_sweep_next(sweep)) {
        const double last_value = reached;
        reached = sweep->value;
        const gsize leader = rule->count > 0 ? majority(rule, rule->count - 1) : 0;
        if (rule->count > 0 && (branch_counts(rule, rule->count - 1)[leader] < least ||
                                adit_argmax(sweep->tally, rule->classes) == leader)) {
            absorb(rule, sweep->tally);
            continue;
        }
        fuse_last_if_alike(rule);
        const double middle = adit_midpoint(last_value, sweep->value);
        if (!open_branch(rule, middle > last_value ? middle : sweep->value, sweep->tally, error))
            return FALSE;
    }
    fuse_last_if_alike(rule);
    return TRUE;
}

/* The last branch is that of the missing values. */
static gboolean find_rule(Rule *rule, AditSweep *sweep, gboolean nominal, double least,
                          GError **error)
{
    rule->count = 0;
    while (nominal && adit_sweep_next(sweep))
        if (!open_branch(rule, sweep->value, sweep->tally, error))
            return FALSE;
    return (nominal || find_intervals(rule, sweep, least, error)) &&
           open_branch(rule, NAN, sweep->missing, error);
}

static gboolean plant(AditModel *model, const Rule *rule, guint column, GError **error)
{
    AditDecision *root = &((AditTreeModel *)model)->root;
    const AditLabels *labels = model->training->attributes[column]->labels;
    const guint known = MAX(labels ? adit_labels_count(labels) : rule->count - 1, !labels);
    adit_tree_node_cut(root);
    root->test = labels ? ADIT_TREE_LABELS : ADIT_TREE_INTERVALS;
    root->column = column;
    root->missing_branch = TRUE;
    if (!adit_tree_node_branch(root, known + 1, rule->classes, error))
        return FALSE;
    for (gsize i = 0; i < rule->count; i++) {
        const double *counts = branch_counts(rule, i);
        AditDecision *child = &root->children[i + 1 == rule->count ? known
                                              : labels             ? (gsize)counts[-1]
                                                                   : i];
        child->start = counts[-1];
        adit_tree_node_add(child, model, counts);
    }
    return TRUE;
}

static AditModel *find_best_rule(const AditStumpSearch *search, const AditSettings *settings,
                                 const double *weights, const AditJob *job, GError **error)
{
    const AditTable *table = search->table;
    g_autoptr(AditModel) model = adit_tree_model_new(settings, table, ADIT_LEAF_MAJORITY, error);
    g_autoptr(AditSweep) sweep = adit_sweep_new(table, search->targets->values, weights, error);
    if (!model || !sweep)
        return NULL;
    adit_tree_node_add(&((AditTreeModel *)model)->root, model, sweep->all);
    const double least = adit_settings_integer(settings, "min-bucket");
    g_auto(Rule) rule = {model->outputs};
    double most_correct = -1;
    sweep->job = job;
    for (guint input = 0; input < table->input_count; input++) {
        const guint column = table->inputs[input];
        adit_sweep_start(sweep, &g_array_index(search->rankings, AditRanking, input));
        if (!find_rule(&rule, sweep, table->attributes[column]->labels != NULL, least, error) ||
            !adit_job_check(job, error))
            return NULL;
        double correct = 0;
        for (gsize i = 0; i < rule.count; i++)
            correct += branch_counts(&rule, i)[majority(&rule, i)];
        if (correct > most_correct && !plant(model, &rule, column, error))
            return NULL;
        most_correct = fmax(most_correct, correct);
    }
    return g_steal_pointer(&model);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditStumpSearch) search = adit_stump_search_new(table, job, error);
    return search ? find_best_rule(search, settings, NULL, job, error) : NULL;
}

static gboolean cross_validate(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error)
{
    return adit_stump_cross_validate(find_best_rule, settings, table, folds, fold_count,
                                     predictions, job, error);
}

/* A rule has a branch for each label, with a count for each class. */
static double memory(const AditSettings *settings, const AditTable *table)
{
    guint labels = 0;
    for (guint i = 0; i < table->input_count; i++)
        labels = MAX(labels, adit_labels_count(table->attributes[table->inputs[i]]->labels));
    return adit_stump_memory(settings, table) +
           24.0 * labels * adit_labels_count(adit_table_class(table)->labels);
}

static const AditOption options[] = {
    {"min-bucket", N_("Fewest rows in an interval"), N_("Its majority class needs this many"),
     ADIT_OPTION_INTEGER, "6", 1, 1e9},
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-B", "min-bucket="}, {0}};

const AditScheme adit_one_r_scheme = {
    .id = "one-r",
    .kind = ADIT_CLASSIFY,
    .title = N_("OneR"),
    .family = N_("Baselines"),
    .help = N_("Predicts from the single attribute that makes the fewest errors."),
    .citation = "Holte 1993",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.rules.OneR", NULL, weka_flags}, {0}},
    .memory = memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
