#include "engine/cluster/hierarchy/hierarchy-model.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/cluster/hierarchy/hierarchy-steps.h"
#include "engine/cluster/hierarchy/stored-hierarchy.h"
#include "engine/cluster/partition/centre-model.h"
#include "engine/distance/neighbours/neighbours.h"

#include <math.h>

static const AditModelClass hierarchy_model_class;

typedef struct {
    const AditHierarchyModel *self;
    const AditPoints *points;
    const AditProbe *probes;
    gint32 *nodes; /* that each row comes to */
} Placing;

static void clear(AditModel *model)
{
    AditHierarchyModel *self = (AditHierarchyModel *)model;
    adit_hierarchy_unref(self->hierarchy);
    g_free(self->node_clusters);
}

static void note_nearest_row(const Placing *placing, const AditNeighbourhood *found)
{
    placing->nodes[found->query] = found->items[0].row;
}

static gboolean place_by_rows(const Placing *placing, const AditJob *job, GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) training =
        adit_points_new(placing->points->space, placing->self->model.training, &aside, error);
    g_autoptr(AditIndex) index = training ? adit_index_new(training, &aside, error) : NULL;
    return index && adit_index_search(index, placing->points, &(AditReach){.k = 1},
                                      note_nearest_row, placing, job, error);
}

static void descend(const Placing *placing, const AditChunk *chunk)
{
    const AditHierarchy *hierarchy = placing->self->hierarchy;
    for (gsize row = chunk->begin; row < chunk->end; row++) {
        gsize node = adit_hierarchy_nodes(hierarchy) - 1;
        while (placing->self->node_clusters[node] == ADIT_NOISE) {
            const guint32 *parts = hierarchy->merges[node - hierarchy->leaves].parts;
            node = parts[adit_points_cost(placing->points, row, &placing->probes[parts[1]]) <
                         adit_points_cost(placing->points, row, &placing->probes[parts[0]])];
        }
        placing->nodes[row] = node;
    }
}

static gboolean place_by_descent(Placing placing, const AditJob *job, GError **error)
{
    const AditHierarchy *hierarchy = placing.self->hierarchy;
    const AditSpace *space = hierarchy->space;
    g_autofree AditProbe *probes = adit_new(AditProbe, adit_hierarchy_nodes(hierarchy), error);
    for (gsize node = 0; probes && node < adit_hierarchy_nodes(hierarchy); node++)
        probes[node] = adit_probe(space, hierarchy->centres + node * space->dimensions);
    placing.probes = probes;
    return probes &&
           adit_parallel_for(job, placing.points->count,
                             adit_chunk_size(32 * adit_points_row_work(placing.points), 1), descend,
                             &placing, error);
}

static gboolean place_rows(const AditHierarchyModel *self, const AditTable *table, gint32 *nodes,
                           const AditJob *job, GError **error)
{
    const AditHierarchy *hierarchy = self->hierarchy;
    if (hierarchy->centres && !hierarchy->divisive)
        return adit_nearest_in_table(hierarchy->space, table, hierarchy->centres, hierarchy->leaves,
                                     nodes, job, error);
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(hierarchy->space, table, &aside, error);
    const Placing placing = {self, points, NULL, nodes};
    return points && (hierarchy->centres ? place_by_descent(placing, job, error)
                                         : place_by_rows(&placing, job, error));
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const AditHierarchyModel *self = (const AditHierarchyModel *)model;
    if (!place_rows(self, table, clusters, job, error))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        clusters[row] = self->node_clusters[clusters[row]];
    return TRUE;
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditHierarchyModel *self = (const AditHierarchyModel *)model;
    const AditHierarchy *hierarchy = self->hierarchy;
    const gsize count = hierarchy->leaves - 1;
    if (self->stage != ADIT_STAGE_CUT)
        return adit_hierarchy_describe_step(self, report, error);
    adit_report_add_number(report, "cut_height", N_("Height of the cut"), self->cut_height, 0);
    if (hierarchy->row_leaves)
        adit_report_add_number(report, "pieces", N_("Pieces"), hierarchy->leaves, ADIT_COUNT);
    g_autofree double *heights = adit_new(double, count, error);
    AditSection *parts = adit_report_add_matrix(report, "merges", N_("Merges"), count, 2, NULL,
                                                NULL, ADIT_COUNT | ADIT_NOT_IN_TEXT, error);
    if (!heights || !parts)
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const AditMerge *merge = &hierarchy->merges[i];
        heights[i] = merge->height;
        parts->values[2 * i] = MIN(merge->parts[0], merge->parts[1]);
        parts->values[2 * i + 1] = MAX(merge->parts[0], merge->parts[1]);
    }
    return adit_report_add_series(report, "merge_heights", N_("Merge heights"), heights, count,
                                  NULL, ADIT_NOT_IN_TEXT, error);
}

AditHierarchyModel *adit_hierarchy_model_cut(const AditSettings *settings, const AditTable *table,
                                             const AditHierarchy *hierarchy, gsize count,
                                             GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&hierarchy_model_class, settings, table);
    AditHierarchyModel *self = (AditHierarchyModel *)model;
    self->hierarchy = adit_hierarchy_ref(hierarchy);
    self->cut_height = adit_hierarchy_height_of(hierarchy, count);
    self->node_clusters = adit_hierarchy_cut(hierarchy, count, table->rows, error);
    self->stage = ADIT_STAGE_CUT;
    model->outputs = self->groups = count;
    model->clusters = adit_new(gint32, table->rows, error);
    if (!self->node_clusters || !model->clusters)
        return NULL;
    for (gsize row = 0; row < table->rows; row++)
        model->clusters[row] = self->node_clusters[adit_hierarchy_leaf(hierarchy, row)];
    return (AditHierarchyModel *)g_steal_pointer(&model);
}

static AditModel *adjust(const AditModel *model, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditHierarchy *hierarchy = ((const AditHierarchyModel *)model)->hierarchy;
    if (settings->scheme != model->settings->scheme)
        return NULL;
    g_autoptr(AditSettings) recut = adit_settings_copy(model->settings);
    adit_settings_set(recut, "k", adit_settings_text(settings, "k"), NULL);
    adit_settings_set(recut, "height", adit_settings_text(settings, "height"), NULL);
    if (!adit_settings_equal(recut, settings))
        return NULL;
    /* Where a cut needs every piece, it has decided how many there are. */
    const gsize needed = MAX(adit_leaves_for_cut(settings), model->outputs);
    if (hierarchy->row_leaves && needed >= hierarchy->leaves)
        return NULL;
    if (!adit_settings_is_auto(settings, "height") &&
        adit_settings_real(settings, "height") < hierarchy->lowest_cut)
        return NULL;
    return adit_hierarchy_model_new(settings, model->training, hierarchy, job, error);
}

static const AditModelClass hierarchy_model_class = {
    sizeof(AditHierarchyModel),
    clear,
    .assign = assign,
    .describe = describe,
    .rewind = adit_hierarchy_rewind,
    .adjust = adjust,
    .store = adit_store_hierarchy,
};

/* Identical rows belong together, so a cut never undoes a merge of height 0. */
static gsize count_clusters(const AditSettings *settings, const AditHierarchy *hierarchy,
                            const AditJob *job)
{
    if (!adit_settings_is_auto(settings, "height"))
        return adit_hierarchy_count_at(hierarchy, adit_settings_real(settings, "height"));
    const gsize wanted = adit_settings_integer(settings, "k");
    const guint distinct = adit_hierarchy_count_at(hierarchy, 0);
    if (distinct < wanted)
        adit_warn_of_few_rows(job, distinct);
    return MIN(wanted, distinct);
}

AditModel *adit_hierarchy_model_new(const AditSettings *settings, const AditTable *table,
                                    const AditHierarchy *hierarchy, const AditJob *job,
                                    GError **error)
{
    if (!hierarchy)
        return NULL;
    const gsize count = count_clusters(settings, hierarchy, job);
    AditHierarchyModel *self = adit_hierarchy_model_cut(settings, table, hierarchy, count, error);
    if (self && !adit_settings_is_auto(settings, "height"))
        self->cut_height = adit_settings_real(settings, "height");
    if (job->steps)
        adit_hierarchy_offer_steps(hierarchy, count, job->steps);
    return (AditModel *)self;
}

const AditHierarchyModel *adit_as_hierarchy_model(const AditModel *model)
{
    return model->class == &hierarchy_model_class ? (const AditHierarchyModel *)model : NULL;
}

gsize adit_leaves_for_cut(const AditSettings *settings)
{
    return adit_settings_is_auto(settings, "height") ? adit_settings_integer(settings, "k") : 1;
}
