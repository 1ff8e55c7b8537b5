#include "engine/cluster/hierarchy/cobweb.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/cluster/hierarchy/groups.h"

#include <math.h>
#include <string.h>

enum {
    EVERY_STEP_UP_TO = 200,
    MOST_NODES_IN_TEXT = 200,
};

static const AditModelClass cobweb_class;

typedef struct {
    const AditCobwebModel *self;
    const AditTable *table;
    gint32 *clusters;
} Assigning;

static AditConceptNode *node_at(const AditCobwebModel *self, gsize number)
{
    return &g_array_index(self->nodes, AditConceptNode, number);
}

static void clear(AditModel *model)
{
    AditCobwebModel *self = (AditCobwebModel *)model;
    g_clear_pointer(&self->tree, adit_concept_tree_free);
    g_clear_pointer(&self->nodes, g_array_unref);
    g_free(self->row_nodes);
}

static void assign_rows(const Assigning *assigning, const AditChunk *chunk)
{
    const AditCobwebModel *self = assigning->self;
    const gboolean all_nodes = adit_settings_is_auto(self->model.settings, "depth");
    g_autofree double *values = adit_new(double, self->tree->layout->count, chunk->error);
    for (gsize row = chunk->begin; values && row < chunk->end; row++) {
        adit_concept_read_row(assigning->table, row, values);
        const AditConcept *concept = self->tree->root;
        while (concept->children &&
               (all_nodes || node_at(self, concept->number)->cluster == ADIT_NOISE)) {
            gboolean alone;
            const AditConcept *child = adit_concept_best_child(self->tree, concept, values, &alone);
            if (alone && all_nodes)
                break;
            concept = child;
        }
        assigning->clusters[row] = node_at(self, concept->number)->cluster;
    }
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const Assigning assigning = {(const AditCobwebModel *)model, table, clusters};
    return adit_parallel_for(job, table->rows, adit_chunk_size(200.0 * table->input_count, 1),
                             assign_rows, &assigning, error);
}

static const char *sentence_of(const AditConceptTree *tree)
{
    if (tree->root->rows == 1)
        return N_("The first row is the root.");
    switch (tree->boldest.move) {
    case ADIT_CONCEPT_NEW_LEAF:
        return N_("The row becomes a new concept.");
    case ADIT_CONCEPT_JOINED:
        return N_("The row joins the concept that suits it best.");
    case ADIT_CONCEPT_MERGED:
        return tree->boldest.at_root
                   ? N_("The two concepts that suit the row best are merged.")
                   : N_("Further down, the two concepts that suit the row best are merged.");
    case ADIT_CONCEPT_SPLIT:
        return tree->boldest.at_root
                   ? N_("The concept that suits the row best is split.")
                   : N_("Further down, the concept that suits the row best is split.");
    default:
        return N_("The row joins the root, as a new concept would gain little.");
    }
}

static gboolean describe_step(const AditCobwebModel *self, AditReport *report, GError **error)
{
    const AditConceptDecision *decision = &self->tree->boldest;
    const double *utilities = decision->utilities;
    if (self->newest_row < 0 || decision->move == ADIT_CONCEPT_ABSORBED)
        return TRUE;
    g_autofree char *row = adit_table_row_name(self->model.training, self->newest_row);
    /* Translators: a row's name, a sentence about it, and the scores of four options. */
    g_autofree char *sentence = g_strdup_printf(
        _("%s: %s Category utility: new %s, join %s, merge %s, split %s."), row,
        _(sentence_of(self->tree)), adit_number_shown(utilities[ADIT_CONCEPT_NEW_LEAF], 3).text,
        adit_number_shown(utilities[ADIT_CONCEPT_JOINED], 3).text,
        adit_number_shown(utilities[ADIT_CONCEPT_MERGED], 3).text,
        adit_number_shown(utilities[ADIT_CONCEPT_SPLIT], 3).text);
    adit_report_add_text(report, "sentence", N_("Step"), sentence);
    return adit_report_add_series(report, "option_utilities",
                                  N_("Utilities of a new concept, joining, merging and splitting"),
                                  utilities + ADIT_CONCEPT_NEW_LEAF,
                                  ADIT_CONCEPT_MOVES - ADIT_CONCEPT_NEW_LEAF, NULL, 0, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    static const AditField fields[] = {{"parent", N_("Parent")},
                                       {"rows", N_("Rows")},
                                       {"category_utility", N_("Category utility")},
                                       {"cluster", N_("Cluster")},
                                       {0}};
    const AditCobwebModel *self = (const AditCobwebModel *)model;
    adit_report_add_number(report, "category_utility", N_("Category utility"),
                           adit_concept_utility(self->tree->root), ADIT_HIGHER_IS_BETTER);
    adit_report_add_number(report, "nodes", N_("Concepts"), self->nodes->len, ADIT_COUNT);
    adit_report_add_number(report, "merges", N_("Merges"), self->tree->merges, ADIT_COUNT);
    adit_report_add_number(report, "splits", N_("Splits"), self->tree->splits, ADIT_COUNT);
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (guint i = 0; i < self->nodes->len; i++) {
        const AditConceptNode *node = node_at(self, i);
        adit_records_add_number(records, node->parent < 0 ? (double)NAN : node->parent);
        adit_records_add_number(records, node->concept->rows);
        adit_records_add_number(records, adit_concept_utility(node->concept));
        adit_records_add_number(records, node->cluster < 0 ? (double)NAN : node->cluster + 1);
    }
    return describe_step(self, report, error) &&
           adit_report_add_tree(report, "concepts", N_("Concepts"),
                                adit_records_finish(records, error),
                                self->nodes->len > MOST_NODES_IN_TEXT ? ADIT_NOT_IN_TEXT : 0);
}

/* Lists the concepts in preorder, and numbers those that are clusters. */
static void list_nodes(AditCobwebModel *self)
{
    const gboolean all_nodes = adit_settings_is_auto(self->model.settings, "depth");
    const guint depth = all_nodes ? 0 : adit_settings_integer(self->model.settings, "depth");
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(AditConceptNode));
    self->nodes = g_array_new(FALSE, FALSE, sizeof(AditConceptNode));
    g_array_append_vals(pending, &(AditConceptNode){self->tree->root, -1, 0, ADIT_NOISE}, 1);
    while (pending->len > 0) {
        AditConceptNode node = g_array_index(pending, AditConceptNode, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        const GPtrArray *children = node.concept->children;
        if (all_nodes || (node.cluster == ADIT_NOISE && (node.depth == depth || !children)))
            node.cluster = (gint32)self->model.outputs++;
        ((AditConcept *)node.concept)->number = self->nodes->len;
        for (guint i = children ? children->len : 0; i-- > 0;) {
            const AditConceptNode child = {children->pdata[i], self->nodes->len, node.depth + 1,
                                           node.cluster};
            g_array_append_val(pending, child);
        }
        g_array_append_val(self->nodes, node);
    }
}

/* A step's state is the number of rows added. */
static void offer_step(const AditConceptTree *tree, gsize added, gsize count, AditSteps *steps)
{
    if (steps && (added <= EVERY_STEP_UP_TO || (count - added) % (count / EVERY_STEP_UP_TO) == 0))
        adit_steps_offer(steps, sentence_of(tree), adit_concept_utility(tree->root),
                         &(double){added}, 1);
}

/* Adds the first @count rows, and notes the leaf that each first came to. */
static gboolean add_rows(AditCobwebModel *self, gsize count, AditConcept **leaves,
                         const AditJob *job, GError **error)
{
    const AditTable *table = self->model.training;
    const gboolean shuffle = adit_settings_boolean(self->model.settings, "shuffle");
    AditRandom random = adit_random_seeded(self->seed);
    g_autofree guint32 *order = adit_permutation(table->rows, shuffle ? &random : NULL, error);
    g_autofree double *values = adit_new(double, table->input_count, error);
    if (!order || !values)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        if (!adit_job_check(job, error))
            return i > 0 && adit_job_keep_partial(job, error);
        adit_concept_read_row(table, order[i], values);
        if (!(leaves[order[i]] = adit_concept_tree_add(self->tree, values, error)))
            return FALSE;
        self->newest_row = order[i];
        offer_step(self->tree, i + 1, count, job->steps);
        adit_job_set_progress(job, (double)i / count);
    }
    return TRUE;
}

/* A model whose tree is an empty root. */
static AditModel *new_model(const AditSettings *settings, const AditTable *table, gint64 seed,
                            const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    const double acuity = adit_settings_is_auto(settings, "acuity")
                              ? (double)NAN
                              : adit_settings_real(settings, "acuity");
    g_autoptr(AditModel) model = adit_model_new(&cobweb_class, settings, table);
    AditCobwebModel *self = (AditCobwebModel *)model;
    self->seed = seed;
    self->newest_row = -1;
    self->tree = adit_concept_tree_new(adit_concept_layout_new(table, acuity, &aside, error),
                                       adit_settings_real(settings, "cutoff"), error);
    self->row_nodes = adit_new(gint32, table->rows, error);
    model->clusters = adit_new(gint32, table->rows, error);
    return self->tree && self->row_nodes && model->clusters ? g_steal_pointer(&model) : NULL;
}

/* Numbers the concepts and places the rows, given the leaf that each came to, or NULL. */
static void finish(AditCobwebModel *self, AditConcept *const *leaves)
{
    list_nodes(self);
    for (gsize row = 0; row < self->model.training->rows; row++) {
        const gint32 node = leaves[row] ? (gint32)adit_concept_holder(leaves[row])->number : -1;
        self->row_nodes[row] = node;
        self->model.clusters[row] = node < 0 ? ADIT_NOISE : node_at(self, node)->cluster;
    }
}

static AditModel *grow(const AditSettings *settings, const AditTable *table, gint64 seed,
                       gsize count, const AditJob *job, GError **error)
{
    g_autoptr(AditModel) model = new_model(settings, table, seed, job, error);
    g_autofree AditConcept **leaves = adit_new(AditConcept *, table->rows, error);
    if (!model || !leaves || !add_rows((AditCobwebModel *)model, count, leaves, job, error))
        return NULL;
    finish((AditCobwebModel *)model, leaves);
    return g_steal_pointer(&model);
}

/* A tree is too large to keep for every step, so it is grown again. */
static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    if (step->state_length != 1 ||
        !(step->state[0] >= 1 && step->state[0] <= model->training->rows)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    const AditJob unobserved = adit_job_part(job, 0, 1);
    return grow(model->settings, model->training, ((const AditCobwebModel *)model)->seed,
                (gsize)step->state[0], &unobserved, error);
}

static gboolean store(const AditModel *model, AditState *state, GError **error)
{
    const AditCobwebModel *self = (const AditCobwebModel *)model;
    const gsize count = self->nodes->len;
    const gsize width = self->tree->layout->width;
    g_autofree gint32 *parents = adit_new(gint32, count, error);
    g_autofree double *tallies = adit_new(double, (count * width), error);
    if (!parents || !tallies)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        parents[i] = node_at(self, i)->parent;
        memcpy(tallies + i * width, node_at(self, i)->concept->profile, width * sizeof *tallies);
    }
    adit_state_put_number(state, "seed", self->seed);
    adit_state_put_number(state, "merges", self->tree->merges);
    adit_state_put_number(state, "splits", self->tree->splits);
    return adit_state_put_indices(state, "parents", parents, count, error) &&
           adit_state_put(state, "tallies", tallies, count * width, error) &&
           adit_state_put_indices(state, "row concepts", self->row_nodes, model->training->rows,
                                  error);
}

static const AditModelClass cobweb_class = {
    sizeof(AditCobwebModel), clear,          .assign = assign, .describe = describe,
    .rewind = rewind_to,     .store = store,
};

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    AditModel *model =
        grow(settings, table, adit_settings_seed(settings, job), table->rows, job, error);
    if (!model)
        return NULL;
    ((AditCobwebModel *)model)->newest_row = -1;
    /* The last step shows the finished model, so the last row's utilities need a step before it. */
    if (job->steps && adit_steps_count(job->steps) > 0) {
        const AditStep *last = adit_steps_get(job->steps, adit_steps_count(job->steps) - 1);
        adit_steps_offer(job->steps, N_("Every row has been seen"), last->objective,
                         (const double[]){last->state[0]}, 1);
    }
    return model;
}

/* Rebuilds the tree, in which a parent precedes its children, and notes the leaf of each row. */
static gboolean restore_tree(AditConceptTree *tree, const AditState *state, AditConcept **leaves,
                             gsize rows, GError **error)
{
    const gsize count = MAX(adit_state_length(state, "parents"), 1);
    const gsize width = tree->layout->width;
    g_autofree gint32 *parents = adit_state_get_indices(state, "parents", count, -1, count, error);
    g_autofree gint32 *places =
        adit_state_get_indices(state, "row concepts", rows, -1, count, error);
    g_autofree AditConcept **concepts = adit_new(AditConcept *, count, error);
    const double *tallies = adit_state_get(state, "tallies", count * width, error);
    if (!parents || !places || !concepts || !tallies)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        if (parents[i] >= (gint64)i || (i > 0 && parents[i] < 0))
            return adit_state_damaged("parents", error);
        AditConcept *parent = i > 0 ? concepts[parents[i]] : NULL;
        if (!(concepts[i] = adit_concept_tree_graft(tree, parent, tallies + i * width, error)))
            return FALSE;
    }
    for (gsize row = 0; row < rows; row++) {
        if (places[row] < 0)
            continue;
        leaves[row] = concepts[places[row]];
        leaves[row]->rows++;
        if (leaves[row]->children)
            return adit_state_damaged("row concepts", error);
    }
    for (gsize i = count; i-- > 0;) {
        if (concepts[i]->rows == 0)
            return adit_state_damaged("row concepts", error);
        if (i > 0)
            concepts[parents[i]]->rows += concepts[i]->rows;
    }
    return TRUE;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    const double seed = adit_state_get_number(state, "seed", error);
    if (!(fabs(seed) < 0x1p63)) {
        adit_state_damaged("seed", error);
        return NULL;
    }
    g_autoptr(AditModel) model = new_model(settings, table, (gint64)seed, job, error);
    AditCobwebModel *self = (AditCobwebModel *)model;
    g_autofree AditConcept **leaves = adit_new(AditConcept *, table->rows, error);
    if (!model || !leaves || !restore_tree(self->tree, state, leaves, table->rows, error))
        return NULL;
    self->tree->merges = adit_state_get_count(state, "merges", 0, G_MAXSSIZE, NULL);
    self->tree->splits = adit_state_get_count(state, "splits", 0, G_MAXSSIZE, NULL);
    finish(self, leaves);
    return g_steal_pointer(&model);
}

/* At worst every row is a leaf, and nearly as many concepts lie above the leaves. */
static double memory(const AditSettings *settings, const AditTable *table)
{
    const double width = 2.0 * table->input_count + adit_mean_width(table);
    return 2.0 * table->rows * (8 * width + 160);
}

const AditCobwebModel *adit_as_cobweb_model(const AditModel *model)
{
    return model->class == &cobweb_class ? (const AditCobwebModel *)model : NULL;
}

static const AditOption options[] = {
    {"depth", N_("Level of the clusters"), N_("1 takes the concepts right under the root"),
     ADIT_OPTION_INTEGER, "1", 1, 1000, .automatic = N_("All concepts")},
    {"cutoff", N_("Cutoff"), N_("A concept is divided only if that gains this much utility"),
     ADIT_OPTION_REAL, "0.0028209479177387815", 0, 1e6, 0.01},
    {"acuity", N_("Acuity"), N_("The least deviation that counts, in the data’s units"),
     ADIT_OPTION_REAL, "auto", 1e-100, 1e100, 0.1, .automatic = N_("Half of each deviation")},
    {"shuffle", N_("Shuffle the rows"), N_("The tree depends on the order in which rows arrive"),
     ADIT_OPTION_BOOLEAN, "false", .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-A", "acuity="}, {"-C", "cutoff="}, {"-S", "seed="}, {0}};

const AditScheme adit_cobweb_scheme = {
    .id = "cobweb",
    .kind = ADIT_CLUSTER,
    .title = N_("Cobweb"),
    .family = N_("Hierarchies"),
    .help = N_("Sorts the rows one by one into a tree of concepts that best predict their values."),
    .citation = "Fisher 1987; Gennari, Langley and Fisher 1989",
    .traits = ADIT_TAKES_ANY,
    .options = options,
    .weka =
        (const AditWekaClass[]){
            {"weka.clusterers.Cobweb", "acuity=1 depth=auto seed=42", weka_flags}, {0}},
    .memory = memory,
    .fit = fit,
    .restore = restore,
};
