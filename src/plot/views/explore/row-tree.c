#include "plot/views/explore/row-tree.h"

#include "engine/base/memory.h"
#include "engine/catalog.h"
#include "engine/cluster/hierarchy/hierarchy-model.h"

enum {
    /* Beyond this, small k-means clusters are joined instead of the rows. */
    MOST_LINKED_ROWS = 4000,
    THINNEST_BRANCH = 3, /* in pixels */
};

static AditHierarchy *link_rows(const AditTable *table, const AditJob *job, GError **error)
{
    g_autoptr(AditSettings) settings = adit_catalog_parse(
        table->rows <= MOST_LINKED_ROWS ? "agglomerative link=ward k=1 normalize=z-score"
                                        : "kmeans-join link=ward k=1 normalize=z-score pieces=200",
        error);
    g_autoptr(AditModel) model = settings ? adit_fit(settings, table, job, error) : NULL;
    return model ? adit_hierarchy_ref(adit_as_hierarchy_model(model)->hierarchy) : NULL;
}

/* A branch's `end` holds its size until its place is known. */
static void place_rows(AditRowTree *tree)
{
    const AditHierarchy *hierarchy = tree->hierarchy;
    AditBranch *branches = tree->branches;
    AditBranch *joined = branches + hierarchy->leaves;
    for (gsize row = 0; row < tree->table->rows; row++)
        branches[adit_hierarchy_leaf(hierarchy, row)].end++;
    for (gsize i = 0; i + 1 < hierarchy->leaves; i++)
        joined[i].end = branches[hierarchy->merges[i].parts[0]].end +
                        branches[hierarchy->merges[i].parts[1]].end;
    for (gsize i = hierarchy->leaves - 1; i-- > 0;) {
        AditBranch *first = &branches[hierarchy->merges[i].parts[0]];
        first->begin = joined[i].begin;
        branches[hierarchy->merges[i].parts[1]].begin = first->begin + first->end;
        joined[i].end += joined[i].begin;
    }
    for (gsize leaf = 0; leaf < hierarchy->leaves; leaf++)
        branches[leaf].end = branches[leaf].begin;
    for (gsize row = 0; row < tree->table->rows; row++)
        tree->rows[branches[adit_hierarchy_leaf(hierarchy, row)].end++] = row;
}

static void place_joints(AditRowTree *tree)
{
    const AditHierarchy *hierarchy = tree->hierarchy;
    AditBranch *branches = tree->branches;
    double greatest = G_MINDOUBLE;
    for (gsize i = 0; i + 1 < hierarchy->leaves; i++)
        greatest = MAX(greatest, hierarchy->merges[i].height);
    for (gsize leaf = 0; leaf < hierarchy->leaves; leaf++)
        branches[leaf].joint.y = (branches[leaf].begin + branches[leaf].end) / 2.0;
    for (gsize i = 0; i + 1 < hierarchy->leaves; i++) {
        const AditMerge *merge = &hierarchy->merges[i];
        branches[hierarchy->leaves + i].joint = (AditPoint){
            merge->height / greatest,
            (branches[merge->parts[0]].joint.y + branches[merge->parts[1]].joint.y) / 2};
    }
}

AditRowTree *adit_row_tree_new(const AditTable *table, const AditHierarchy *hierarchy,
                               const AditJob *job, GError **error)
{
    g_autoptr(AditRowTree) tree = g_new0(AditRowTree, 1);
    tree->table = adit_table_ref(table);
    tree->hierarchy = hierarchy ? adit_hierarchy_ref(hierarchy) : link_rows(table, job, error);
    if (!tree->hierarchy)
        return NULL;
    tree->branches = adit_new(AditBranch, adit_hierarchy_nodes(tree->hierarchy), error);
    tree->rows = adit_new(guint32, table->rows, error);
    if (!tree->branches || !tree->rows)
        return NULL;
    place_rows(tree);
    place_joints(tree);
    return g_steal_pointer(&tree);
}

void adit_row_tree_free(AditRowTree *tree)
{
    adit_table_unref(tree->table);
    g_clear_pointer(&tree->hierarchy, adit_hierarchy_unref);
    g_free(tree->branches);
    g_free(tree->rows);
    g_free(tree);
}

static AditRect box_of(const AditBranch *branch, const AditFrame *frame)
{
    const AditPoint corners[] = {adit_frame_map(frame, (AditPoint){branch->joint.x, branch->begin}),
                                 adit_frame_map(frame, (AditPoint){0, branch->end})};
    return adit_outline_bounds((AditOutline){corners, 2});
}

void adit_row_tree_draw(const AditRowTree *tree, const AditCanvas *canvas, const AditFrame *frame)
{
    const AditHierarchy *hierarchy = tree->hierarchy;
    const AditRect area = frame->area;
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, area.x - 2, area.y, area.width + 2, area.height);
    cairo_clip(canvas->cr);
    for (gsize i = 0; i + 1 < hierarchy->leaves; i++) {
        const AditBranch *branch = &tree->branches[hierarchy->leaves + i];
        const AditRect box = box_of(branch, frame);
        if (box.height < THINNEST_BRANCH || !adit_rects_overlap(box, area))
            continue;
        cairo_new_sub_path(canvas->cr);
        for (int corner = 0; corner < 4; corner++) {
            const AditBranch *part = &tree->branches[hierarchy->merges[i].parts[corner / 2]];
            const double tip = box_of(part, frame).height < THINNEST_BRANCH ? 0 : part->joint.x;
            const AditPoint at = adit_frame_map(
                frame, (AditPoint){corner % 3 == 0 ? tip : branch->joint.x, part->joint.y});
            cairo_line_to(canvas->cr, floor(at.x) + 0.5, floor(at.y) + 0.5);
        }
    }
    adit_finish_path(canvas, (AditPaint){0}, ADIT_MUTED, 1);
    cairo_restore(canvas->cr);
}

AditSelection *adit_row_tree_select(const AditRowTree *tree, gsize begin, gsize end)
{
    AditSelection *rows = adit_selection_new(tree->table->id_limit);
    for (gsize place = begin; place < end; place++)
        adit_selection_add(rows, adit_table_id(tree->table, tree->rows[place]));
    return rows;
}

/* The pointer is on the largest branch beside it that joins nearer to the leaves. */
gboolean adit_row_tree_hit(const AditRowTree *tree, const AditFrame *frame, AditPointer pointer,
                           AditHit *hit)
{
    const AditHierarchy *hierarchy = tree->hierarchy;
    const AditPoint at = adit_frame_unmap(frame, (AditPoint){pointer.at.x - 2, pointer.at.y});
    if (!adit_rect_contains(frame->area, pointer.at) || !(at.y >= 0 && at.y < tree->table->rows))
        return FALSE;
    gsize node = adit_hierarchy_nodes(hierarchy) - 1;
    while (node >= hierarchy->leaves && tree->branches[node].joint.x > at.x) {
        const guint32 *parts = hierarchy->merges[node - hierarchy->leaves].parts;
        node = parts[at.y >= tree->branches[parts[0]].end];
    }
    const AditBranch *branch = &tree->branches[node];
    const gsize count = branch->end - branch->begin;
    hit->outline = box_of(branch, frame);
    hit->text = g_strdup_printf(adit_plural("A branch of %s row\nClick to select it",
                                            "A branch of %s rows\nClick to select them", count),
                                adit_count_shown(count).text);
    if (pointer.gesture == ADIT_CLICK)
        hit->rows = adit_row_tree_select(tree, branch->begin, branch->end);
    return TRUE;
}
