#include "engine/classify/tree/decision-stump.h"

#include "engine/base/memory.h"
#include "engine/classify/tree/ranking.h"
#include "engine/classify/tree/tree.h"
#include "engine/scheme/scheme.h"

#include <math.h>
#include <string.h>

typedef struct {
    AditSweep *sweep;
    double *left;   /* the tally on one side of the test being tried */
    double *right;  /* scratch */
    double *chosen; /* the best test's tallies: that side, then the missing values */
    double missing_purity;
    double best_purity;
    gint best_input;
    double best_value;
} Contest;

/* Minus a branch's weighted entropy or, but for a constant, its squared error. */
static double purity(const AditSweep *sweep, const double *tally)
{
    if (sweep->numeric)
        return tally[0] > 1e-12 * sweep->all[0] ? tally[1] * tally[1] / tally[0] : 0;
    double weight = 0;
    double sum = 0;
    for (guint c = 0; c < sweep->width; c++) {
        if (tally[c] > 0) {
            weight += tally[c];
            sum += tally[c] * log(tally[c]);
        }
    }
    return weight > 0 ? sum - weight * log(weight) : 0;
}

/* Returns how far the test falls short of the best. */
static double try_test(Contest *contest, const double *side, guint input, double value)
{
    const AditSweep *sweep = contest->sweep;
    for (guint slot = 0; slot < sweep->width; slot++)
        contest->right[slot] = sweep->all[slot] - sweep->missing[slot] - side[slot];
    const double total =
        purity(sweep, side) + purity(sweep, contest->right) + contest->missing_purity;
    /* Rounding must not prefer a later test that is only as good. */
    if (contest->best_input >= 0 && total <= contest->best_purity +
                                                 1e-11 * fabs(contest->best_purity) +
                                                 1e-11 * !sweep->numeric)
        return contest->best_purity - total;
    contest->best_purity = total;
    contest->best_input = input;
    contest->best_value = value;
    memcpy(contest->chosen, side, sweep->width * sizeof *side);
    memcpy(contest->chosen + sweep->width, sweep->missing, sweep->width * sizeof *side);
    return 0;
}

/* How much weight must change sides before a threshold can make up @shortfall: moving w of W gains
 * at most w (ln(W / w) + 1 + ln classes). */
static double hopeless_weight(const AditSweep *sweep, double shortfall)
{
    double total = 0;
    for (guint c = 0; c < sweep->width; c++)
        total += sweep->all[c];
    return sweep->numeric || shortfall <= 0
               ? 0
               : shortfall / (2 * (1 + log(sweep->width * fmax(total / shortfall, 1))));
}

/* The one class of the current value's rows, or -1. */
static gint sole_class(const AditSweep *sweep)
{
    guint present = 0;
    gint last = -1;
    for (guint c = 0; !sweep->numeric && c < sweep->width; c++) {
        present += sweep->tally[c] > 0;
        last = sweep->tally[c] > 0 ? (gint)c : last;
    }
    return present == 1 ? last : -1;
}

/* The best threshold never parts two values of one and the same class (Fayyad and Irani 1992). */
static void try_thresholds(Contest *contest, guint input)
{
    AditSweep *sweep = contest->sweep;
    memset(contest->left, 0, sweep->width * sizeof *contest->left);
    double last_value = NAN;
    gint last_class = -1;
    double hopeless = 0;
    for (gsize passed = 0; adit_sweep_next(sweep); passed++) {
        const gint sole = hopeless > sweep->weight ? -1 : sole_class(sweep);
        if (passed > 0 && hopeless <= 0 && (passed == 1 || sole < 0 || sole != last_class))
            hopeless = hopeless_weight(sweep, try_test(contest, contest->left, input,
                                                       adit_midpoint(last_value, sweep->value)));
        hopeless -= sweep->weight;
        for (guint slot = 0; slot < sweep->width; slot++)
            contest->left[slot] += sweep->tally[slot];
        last_value = sweep->value;
        last_class = sole;
    }
}

static gboolean plant(AditTreeModel *self, const Contest *contest, double origin, GError **error)
{
    const AditSweep *sweep = contest->sweep;
    const AditTable *table = self->model.training;
    AditDecision *root = &self->root;
    adit_tree_node_add(root, &self->model, sweep->all);
    root->counts[0] += origin * root->weight;
    if (contest->best_input < 0)
        return TRUE;
    root->column = table->inputs[contest->best_input];
    root->test = table->attributes[root->column]->labels ? ADIT_TREE_ONE_LABEL : ADIT_TREE_AT_MOST;
    root->value = contest->best_value;
    root->missing_branch = TRUE;
    if (!adit_tree_node_branch(root, 3, self->model.outputs, error))
        return FALSE;
    const double *tallies[] = {contest->chosen, contest->right, contest->chosen + sweep->width};
    for (guint slot = 0; slot < sweep->width; slot++) {
        const double rest = sweep->all[slot] - tallies[0][slot] - tallies[2][slot];
        contest->right[slot] = fabs(rest) > 1e-12 * fabs(sweep->all[slot]) ? rest : 0;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(tallies); i++) {
        adit_tree_node_add(&root->children[i], &self->model, tallies[i]);
        root->children[i].counts[0] += origin * root->children[i].weight;
    }
    return TRUE;
}

static AditModel *find_stump(const AditStumpSearch *search, const AditSettings *settings,
                             const double *weights, const AditJob *job, GError **error)
{
    const AditTable *table = search->table;
    g_autoptr(AditModel) model = adit_tree_model_new(settings, table, ADIT_LEAF_SHARES, error);
    g_autoptr(AditSweep) sweep = adit_sweep_new(table, search->targets->values, weights, error);
    g_autofree double *tallies = sweep ? adit_new(double, 4UL * sweep->width, error) : NULL;
    if (!model || !tallies)
        return NULL;
    Contest contest = {sweep, tallies, tallies + sweep->width, tallies + 2 * sweep->width,
                       .best_input = -1};
    sweep->job = job;
    for (guint input = 0; input < table->input_count; input++) {
        adit_sweep_start(sweep, &g_array_index(search->rankings, AditRanking, input));
        contest.missing_purity = purity(sweep, sweep->missing);
        if (table->attributes[table->inputs[input]]->labels)
            while (adit_sweep_next(sweep))
                try_test(&contest, sweep->tally, input, sweep->value);
        else
            try_thresholds(&contest, input);
        if (!adit_job_check(job, error))
            return NULL;
    }
    return plant((AditTreeModel *)model, &contest, search->origin, error) ? g_steal_pointer(&model)
                                                                          : NULL;
}

AditModel *adit_stump_search_fit(const AditStumpSearch *search, const AditSettings *settings,
                                 const double *weights, const AditJob *job, GError **error)
{
    return find_stump(search, settings, weights, job, error);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditStumpSearch) search = adit_stump_search_new(table, job, error);
    return search ? find_stump(search, settings, table->weights, job, error) : NULL;
}

static gboolean cross_validate(const AditSettings *settings, const AditTable *table,
                               const guint32 *folds, guint fold_count, double *predictions,
                               const AditJob *job, GError **error)
{
    return adit_stump_cross_validate(find_stump, settings, table, folds, fold_count, predictions,
                                     job, error);
}

const AditScheme adit_decision_stump_scheme = {
    .id = "decision-stump",
    .kind = ADIT_CLASSIFY,
    .title = N_("Decision stump"),
    .family = N_("Trees"),
    .help = N_("Asks the one yes-or-no question that tells most about the class."),
    .citation = "Iba and Langley 1992",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_NUMERIC_CLASS | ADIT_USES_WEIGHTS,
    .weka = (const AditWekaClass[]){{"weka.classifiers.trees.DecisionStump"}, {0}},
    .memory = adit_stump_memory,
    .fit = fit,
    .cross_validate = cross_validate,
};
