#include "engine/base/memory.h"
#include "engine/classify/tree/c45.h"
#include "engine/classify/tree/ranking.h"
#include "engine/scheme/scheme.h"

static AditModel *new_model(const AditSettings *settings, const AditTable *table, GError **error)
{
    return adit_tree_model_new(
        settings, table,
        adit_settings_boolean(settings, "laplace") ? ADIT_LEAF_LAPLACE : ADIT_LEAF_SHARES, error);
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = new_model(settings, table, error);
    return model && adit_c45_restore((AditTreeModel *)model, state, error) ? g_steal_pointer(&model)
                                                                           : NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditModel) model = new_model(settings, table, error);
    g_autofree AditTreeItem *rows = adit_new(AditTreeItem, table->rows, error);
    if (!model || !rows)
        return NULL;
    for (gsize row = 0; row < table->rows; row++)
        rows[row] = (AditTreeItem){row, (guint32)adit_table_value(table, row, table->class_column),
                                   adit_table_weight(table, row)};
    const AditTreeItems items = {rows, table->rows};
    AditTreeModel *self = (AditTreeModel *)model;
    if (!adit_c45_grow(self, items, job, error) ||
        (adit_settings_boolean(settings, "prune") && !adit_c45_prune(self, items, job, error)))
        return NULL;
    return g_steal_pointer(&model);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    return (table->has_sparse ? 4 : 3) * adit_ranking_memory(table) + 64.0 * table->rows;
}

static const AditOption options[] = {
    {"min-leaf", N_("Fewest rows in a branch"), N_("A test needs two branches this large"),
     ADIT_OPTION_INTEGER, "2", 1, 1e9},
    {"prune", N_("Prune"), N_("Remove the tests that fit only noise"), ADIT_OPTION_BOOLEAN, "true"},
    {"confidence", N_("Pruning confidence"), N_("Lower values prune more"), ADIT_OPTION_REAL,
     "0.25", 1e-9, 0.5, 0.05, .only_when = "prune=true"},
    {"max-depth", N_("Most levels"), N_("How many tests may follow one another"),
     ADIT_OPTION_INTEGER, "auto", 1, ADIT_C45_MOST_LEVELS, .automatic = N_("As needed"),
     .advanced = TRUE},
    {"raising", N_("Raise subtrees"), N_("Pruning may replace a test by its largest branch"),
     ADIT_OPTION_BOOLEAN, "true", .only_when = "prune=true", .advanced = TRUE},
    {"laplace", N_("Smooth the leaves"), N_("Add 1 to each class’s count in a leaf"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-C", "confidence="},
    {"-M", "min-leaf="},
    {"-U", "prune=false"},
    {"-S", "raising=false"},
    {"-A", "laplace=true"},
    {"-L", ""},
    {0},
};

const AditScheme adit_decision_tree_scheme = {
    .id = "decision-tree",
    .kind = ADIT_CLASSIFY,
    .title = N_("Decision tree (C4.5)"),
    .family = N_("Trees"),
    .help = N_("Asks the most telling question again and again, and reads as rules."),
    .citation = "Quinlan 1993; Quinlan 1996",
    .traits = ADIT_TAKES_ANY | ADIT_NOMINAL_CLASS | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.classifiers.trees.J48", NULL, weka_flags}, {0}},
    .memory = memory,
    .fit = fit,
    .restore = restore,
};
