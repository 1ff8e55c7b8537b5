#include "engine/cluster/hierarchy/hierarchy-steps.h"

#include "engine/base/memory.h"

#include <math.h>

enum {
    EVERY_STEP_UP_TO = 200,
};

/* A step's state. */
enum {
    STAGE,
    COUNT, /* of the groups, or of the edges while a spanning tree grows */
    STATE_LENGTH,
};

static const double STRIDE = 1.1;

static void offer(AditSteps *steps, const char *sentence, double height, AditHierarchyStage stage,
                  gsize count)
{
    adit_steps_offer(steps, sentence, height, (const double[]){stage, count}, STATE_LENGTH);
}

static gsize next_above(gsize count, gsize last)
{
    return count < EVERY_STEP_UP_TO ? count + 1 : CLAMP(last, count + 1, (gsize)(count * STRIDE));
}

/* The height of the merge that leaves @count groups. */
static double height_leaving(const AditHierarchy *hierarchy, gsize count)
{
    return adit_hierarchy_height(hierarchy, adit_hierarchy_nodes(hierarchy) - count);
}

static void offer_merges(const AditHierarchy *hierarchy, AditSteps *steps)
{
    offer(steps,
          hierarchy->row_leaves ? N_("k-means parts the rows into many small pieces.")
                                : N_("Each row starts as a group of its own."),
          0, ADIT_STAGE_MERGING, hierarchy->leaves);
    for (gsize count = hierarchy->leaves; count > 1;) {
        const gsize next = count <= EVERY_STEP_UP_TO + 1
                               ? count - 1
                               : MAX((gsize)(count / STRIDE), EVERY_STEP_UP_TO);
        offer(steps,
              next + 1 == count ? N_("The two nearest groups merge.")
                                : N_("The two nearest groups merge, again and again."),
              height_leaving(hierarchy, next), ADIT_STAGE_MERGING, next);
        count = next;
    }
}

static double length_of_edge(const AditHierarchy *hierarchy, gsize rank)
{
    gsize edge = 0;
    while (hierarchy->edge_ranks[edge] != rank)
        edge++;
    return hierarchy->merges[edge].height;
}

static void offer_growth(const AditHierarchy *hierarchy, AditSteps *steps)
{
    offer(steps, N_("The spanning tree starts at the first row."), NAN, ADIT_STAGE_GROWING, 0);
    for (gsize grown = 0; grown + 1 < hierarchy->leaves;) {
        const gsize next = next_above(grown, hierarchy->leaves - 1);
        offer(steps,
              next == grown + 1 ? N_("The row nearest to the tree joins it.")
                                : N_("The rows nearest to the tree join it, one by one."),
              length_of_edge(hierarchy, next - 1), ADIT_STAGE_GROWING, next);
        grown = next;
    }
}

static void offer_splits(const AditHierarchy *hierarchy, gsize last, AditSteps *steps)
{
    offer(steps,
          hierarchy->edges ? N_("The tree spans all the rows, which are one cluster.")
                           : N_("All rows start in one cluster."),
          NAN, ADIT_STAGE_SPLITTING, 1);
    for (gsize count = 2; count <= last; count = next_above(count, last))
        offer(steps,
              hierarchy->edges ? N_("The longest edge of the spanning tree is cut.")
                               : N_("The cluster with the largest error is split in two."),
              height_leaving(hierarchy, count - 1), ADIT_STAGE_SPLITTING, count);
}

void adit_hierarchy_offer_steps(const AditHierarchy *hierarchy, gsize count, AditSteps *steps)
{
    if (hierarchy->divisive && hierarchy->edges)
        offer_growth(hierarchy, steps);
    if (hierarchy->divisive)
        offer_splits(hierarchy, count, steps);
    else
        offer_merges(hierarchy, steps);
    offer(steps, N_("The branches below the cut are the clusters."), NAN, ADIT_STAGE_CUT, count);
}

static void mark_reached_rows(AditHierarchyModel *self)
{
    const AditHierarchy *hierarchy = self->hierarchy;
    for (gsize row = 1; row < hierarchy->leaves; row++)
        self->model.clusters[row] = ADIT_NOISE;
    for (gsize edge = 0; edge + 1 < hierarchy->leaves; edge++)
        if (hierarchy->edge_ranks[edge] < self->grown)
            self->model.clusters[hierarchy->edges[edge].ends[1]] = 0;
}

/* A merged group keeps the number of its larger part, so that colours hold from step to step. */
static gboolean number_by_descent(AditHierarchyModel *self, GError **error)
{
    const AditHierarchy *hierarchy = self->hierarchy;
    const AditTable *table = self->model.training;
    g_autofree guint32 *sizes = adit_hierarchy_sizes(hierarchy, table->rows, error);
    if (!sizes)
        return FALSE;
    gint32 *numbers = self->node_clusters;
    const gsize nodes = adit_hierarchy_nodes(hierarchy);
    const gsize formed = nodes - (self->groups - 1);
    gint32 used = 1;
    numbers[nodes - 1] = 0;
    for (gsize node = nodes; node-- > hierarchy->leaves;) {
        const guint32 *parts = hierarchy->merges[node - hierarchy->leaves].parts;
        const gboolean larger = sizes[parts[1]] > sizes[parts[0]];
        for (int side = 0; side < 2; side++) {
            if (node >= formed && parts[side] < hierarchy->leaves && !hierarchy->row_leaves)
                numbers[parts[side]] = ADIT_NOISE;
            else
                numbers[parts[side]] = node < formed || side == larger ? numbers[node] : used++;
        }
    }
    for (gsize row = 0; row < table->rows; row++)
        self->model.clusters[row] = numbers[adit_hierarchy_leaf(hierarchy, row)];
    self->model.outputs = used;
    return TRUE;
}

static gboolean is_step_of(const AditHierarchy *hierarchy, const AditStep *step)
{
    if (step->state_length != STATE_LENGTH || step->state[COUNT] != floor(step->state[COUNT]))
        return FALSE;
    const double stage = step->state[STAGE];
    const double count = step->state[COUNT];
    if (stage == ADIT_STAGE_GROWING)
        return hierarchy->divisive && hierarchy->edges && count >= 0 && count < hierarchy->leaves;
    const AditHierarchyStage usual =
        hierarchy->divisive ? ADIT_STAGE_SPLITTING : ADIT_STAGE_MERGING;
    return (stage == usual || stage == ADIT_STAGE_CUT) && count >= 1 && count <= hierarchy->leaves;
}

AditModel *adit_hierarchy_rewind(const AditModel *model, const AditStep *step, const AditJob *job,
                                 GError **error)
{
    const AditHierarchy *hierarchy = adit_as_hierarchy_model(model)->hierarchy;
    if (!is_step_of(hierarchy, step)) {
        adit_state_damaged("steps", error);
        return NULL;
    }
    const AditHierarchyStage stage = (AditHierarchyStage)step->state[STAGE];
    const gsize count = (gsize)step->state[COUNT];
    if (stage == ADIT_STAGE_CUT)
        return adit_model_ref(model);
    AditHierarchyModel *self =
        adit_hierarchy_model_cut(model->settings, model->training, hierarchy,
                                 stage == ADIT_STAGE_GROWING ? 1 : count, error);
    g_autoptr(AditModel) past = (AditModel *)self;
    if (!past)
        return NULL;
    self->stage = stage;
    if (stage == ADIT_STAGE_GROWING) {
        self->grown = count;
        mark_reached_rows(self);
    }
    return stage != ADIT_STAGE_MERGING || number_by_descent(self, error) ? g_steal_pointer(&past)
                                                                         : NULL;
}

gboolean adit_hierarchy_describe_step(const AditHierarchyModel *self, AditReport *report,
                                      GError **error)
{
    const AditHierarchy *hierarchy = self->hierarchy;
    const gboolean merging = self->stage == ADIT_STAGE_MERGING;
    const gsize left = self->groups - !merging;
    if (left == 0 || left >= MIN(hierarchy->leaves, EVERY_STEP_UP_TO))
        return TRUE;
    g_autofree guint32 *sizes = adit_hierarchy_sizes(hierarchy, self->model.training->rows, error);
    if (!sizes)
        return FALSE;
    const AditMerge *merge = &hierarchy->merges[hierarchy->leaves - 1 - left];
    const AditNumberText larger =
        adit_count_shown(MAX(sizes[merge->parts[0]], sizes[merge->parts[1]]));
    const AditNumberText smaller =
        adit_count_shown(MIN(sizes[merge->parts[0]], sizes[merge->parts[1]]));
    const AditNumberText height = adit_number_shown(merge->height, 3);
    g_autofree char *sentence = g_strdup_printf(
        merging
            ? _("The two nearest groups, at a distance of %s, merge. Their sizes are %s and %s.")
        : hierarchy->edges
            ? _("The longest edge, of length %s, is cut. The parts’ sizes are %s and %s.")
            : _("The cluster with the largest error, %s, is split. The parts’ sizes are %s and "
                "%s."),
        height.text, larger.text, smaller.text);
    adit_report_add_text(report, "sentence", N_("Step"), sentence);
    return TRUE;
}
