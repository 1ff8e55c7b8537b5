#include "plot/views/hierarchy/branches.h"

#include "engine/base/memory.h"
#include "plot/views/common/row-spans.h"

/* In pixels at the usual font size. */
enum {
    WEDGE_PITCH = 13, /* a branch opens if it gets twice this, or lies above the cut */
    REACH = 4,
};

enum {
    /* The highest branches get a least share of the room, so that an outlier shows among many. */
    PROMINENT_BRANCHES = 16,
    FEW_ROWS = 250,
    MOST_ROWS_NAMED = 6,
};

/* But if each leaf in sight gets this many pixels, they are all drawn. */
static const double LEAF_PITCH = 1.5;
static const double LEAST_PROMINENT_SHARE = 0.035;

typedef struct {
    guint32 parts[2]; /* the upper one first */
    guint32 first;    /* the position of its first leaf */
    guint32 leaves;
    guint32 row;  /* one that it holds */
    double start; /* its stretch of the y axis */
    double extent;
    double stem;
    guint opened; /* the number of the last drawing that did */
} Branch;

struct AditBranches {
    AditLayer layer;
    AditModel *owned;
    const AditHierarchyModel *model;
    const AditHierarchy *hierarchy;
    Branch *all;
    guint32 *sizes;
    AditRowSpans *spans;
    gsize groups;
    gint32 *recut; /* each node's cluster once the line has been dragged; else NULL */
    guint drawings;
    GArray *tips;
};

static guint32 root_of(const AditBranches *self)
{
    return adit_hierarchy_nodes(self->hierarchy) - 1;
}

static gboolean is_leaf(const AditBranches *self, guint32 node)
{
    return node < self->hierarchy->leaves;
}

static gboolean is_above_cut(const AditBranches *self, guint32 node)
{
    return node + self->groups > root_of(self) + 1;
}

static gint32 cluster_of(const AditBranches *self, guint32 node)
{
    return (self->recut ? self->recut : self->model->node_clusters)[node];
}

/* Sets the extents as shares of the rows, but with the least share for each prominent branch. */
static void measure_branches(const AditBranches *self)
{
    const AditHierarchy *hierarchy = self->hierarchy;
    const AditTable *table = self->model->model.training;
    const gsize root = root_of(self);
    const gsize first_prominent = root + 2 - MIN(PROMINENT_BRANCHES, hierarchy->leaves);
    const double least = table->rows > FEW_ROWS ? LEAST_PROMINENT_SHARE : 0;
    for (gsize row = table->rows; row-- > 0;)
        self->all[adit_hierarchy_leaf(hierarchy, row)].row = row;
    for (gsize node = 0; node <= root; node++) {
        Branch *branch = &self->all[node];
        branch->extent = (double)self->sizes[node] / table->rows;
        branch->leaves = 1;
        if (is_leaf(self, node))
            continue;
        const guint32 *parts = hierarchy->merges[node - hierarchy->leaves].parts;
        const gboolean swap = self->all[parts[1]].row < self->all[parts[0]].row;
        Branch *upper = &self->all[branch->parts[0] = parts[swap]];
        Branch *lower = &self->all[branch->parts[1] = parts[!swap]];
        if (node >= first_prominent) {
            upper->extent = MAX(upper->extent, least);
            lower->extent = MAX(lower->extent, least);
        }
        branch->row = upper->row;
        branch->leaves = upper->leaves + lower->leaves;
        branch->extent = upper->extent + lower->extent;
    }
}

static void place_branches(const AditBranches *self)
{
    self->all[root_of(self)].extent = 1;
    for (gsize node = root_of(self); !is_leaf(self, node); node--) {
        const Branch *branch = &self->all[node];
        Branch *upper = &self->all[branch->parts[0]];
        Branch *lower = &self->all[branch->parts[1]];
        upper->extent *= branch->extent / (upper->extent + lower->extent);
        lower->extent = branch->extent - upper->extent;
        upper->start = branch->start;
        lower->start = branch->start + upper->extent;
        upper->first = branch->first;
        lower->first = branch->first + upper->leaves;
    }
}

static gboolean is_open(const AditBranches *self, guint32 node)
{
    return self->all[node].opened == self->drawings;
}

static gboolean in_sight(const Branch *branch, const AditScale *scale)
{
    return branch->start < scale->high && branch->start + branch->extent > scale->low;
}

static gsize count_leaves_in_sight(const AditBranches *self, const AditScale *scale)
{
    gsize count = 0;
    for (gsize leaf = 0; leaf < self->hierarchy->leaves; leaf++)
        count += in_sight(&self->all[leaf], scale);
    return count;
}

/* Opens branches from the highest down, and returns them in that order. */
static GArray *open_branches(AditBranches *self, const AditCanvas *canvas, const AditFrame *frame)
{
    const double room = frame->area.height / adit_scaled(canvas, 1);
    const gboolean all = count_leaves_in_sight(self, &frame->y) <= room / LEAF_PITCH;
    const double least_extent = all ? 0 : 2 * WEDGE_PITCH * (frame->y.high - frame->y.low) / room;
    const gboolean splitting = self->model->stage == ADIT_STAGE_SPLITTING;
    double spare_tips = all ? HUGE_VAL : room / LEAF_PITCH / 3;
    GArray *opened = g_array_new(FALSE, FALSE, sizeof(guint32));
    const guint reached = ++self->drawings;
    self->drawings++;
    self->all[root_of(self)].opened = reached;
    for (guint32 node = root_of(self); !is_leaf(self, node) && spare_tips > 0; node--) {
        Branch *branch = &self->all[node];
        const gboolean wanted = is_above_cut(self, node)
                                    ? branch->extent * WEDGE_PITCH >= least_extent ||
                                          self->model->stage != ADIT_STAGE_MERGING
                                    : !splitting && branch->extent >= least_extent;
        if (branch->opened != reached || !wanted || !in_sight(branch, &frame->y))
            continue;
        branch->opened = self->drawings;
        g_array_append_val(opened, node);
        spare_tips--;
        for (int side = 0; side < 2; side++) {
            self->all[branch->parts[side]].opened = reached;
            spare_tips += !in_sight(&self->all[branch->parts[side]], &frame->y);
        }
    }
    return opened;
}

static gboolean is_selected(const AditBranches *self, const AditCanvas *canvas, guint32 node)
{
    const Branch *branch = &self->all[node];
    return adit_row_spans_count(self->spans, canvas->selection, branch->first,
                                branch->first + branch->leaves) > 0;
}

static AditPaint paint_of(const AditBranches *self, const AditCanvas *canvas, guint32 node)
{
    const AditHierarchyStage stage = self->model->stage;
    if (stage == ADIT_STAGE_GROWING || (stage == ADIT_STAGE_MERGING && is_above_cut(self, node)))
        return adit_faded(ADIT_MUTED, 0.18);
    const gboolean faded =
        adit_selection_count(canvas->selection) > 0 && !is_selected(self, canvas, node);
    return adit_faded(adit_group_paint(cluster_of(self, node)), faded ? ADIT_UNSELECTED_ALPHA : 1);
}

static AditPoint apex_of(const AditBranches *self, const AditFrame *frame, guint32 node)
{
    const AditPoint apex = adit_frame_map(
        frame, (AditPoint){adit_hierarchy_height(self->hierarchy, node), self->all[node].stem});
    return (AditPoint){floor(apex.x) + 0.5, floor(apex.y) + 0.5};
}

static void draw_tip(const AditBranches *self, const AditCanvas *canvas, const AditFrame *frame,
                     guint32 node)
{
    const Branch *branch = &self->all[node];
    if (!in_sight(branch, &frame->y))
        return;
    const AditPoint apex = apex_of(self, frame, node);
    g_array_append_vals(
        self->tips, &(AditTip){node, self->sizes[node], apex.y, is_selected(self, canvas, node)},
        1);
    const double base = adit_scale_map(&frame->x, 0);
    const double pixels = adit_scale_map(&frame->y, branch->start + branch->extent) -
                          adit_scale_map(&frame->y, branch->start);
    const double half = self->sizes[node] > 1 ? fmax(pixels / 2 - 1, 0.5) : 0;
    const AditPaint paint = paint_of(self, canvas, node);
    if (is_leaf(self, node) || apex.x - base < 3) {
        const double reach = fmax(half, fmin(pixels / 2, adit_scaled(canvas, 2.5)));
        cairo_rectangle(canvas->cr, base - 1, apex.y - reach, adit_scaled(canvas, 5), 2 * reach);
        adit_finish_path(canvas, paint, (AditPaint){0}, 0);
        return;
    }
    cairo_move_to(canvas->cr, apex.x, apex.y);
    cairo_line_to(canvas->cr, base, apex.y - half);
    cairo_line_to(canvas->cr, base, apex.y + half);
    cairo_close_path(canvas->cr);
    adit_finish_path(canvas, adit_faded(paint, 0.35), paint, 1);
}

/* The stem of a cluster takes its colour all the way up to the merge that the cut undoes. */
static void draw_fork(const AditBranches *self, const AditCanvas *canvas, const AditFrame *frame,
                      guint32 node, double width)
{
    const AditPoint apex = apex_of(self, frame, node);
    const gboolean merging = self->model->stage == ADIT_STAGE_MERGING;
    const gboolean newest = merging && node + self->groups == root_of(self) + 1;
    const AditPaint paint = newest ? ADIT_INK : paint_of(self, canvas, node);
    for (int side = 0; side < 2; side++) {
        const guint32 part = self->all[node].parts[side];
        const AditPoint end = apex_of(self, frame, part);
        adit_draw_line(canvas, apex, (AditPoint){apex.x, end.y}, paint, newest ? 3 : width);
        adit_draw_line(canvas, (AditPoint){apex.x, end.y}, end,
                       merging ? paint : paint_of(self, canvas, part), newest ? 3 : width);
    }
}

static gint compare_tips(gconstpointer a, gconstpointer b)
{
    const double gap = ((const AditTip *)a)->y - ((const AditTip *)b)->y;
    return (gap > 0) - (gap < 0);
}

static void set_stem(const AditBranches *self, guint32 node)
{
    Branch *branch = &self->all[node];
    branch->stem = is_open(self, node)
                       ? (self->all[branch->parts[0]].stem + self->all[branch->parts[1]].stem) / 2
                       : branch->start + branch->extent / 2;
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    AditBranches *self = (AditBranches *)layer;
    g_autoptr(GArray) opened = open_branches(self, canvas, frame);
    const double width = opened->len * adit_scaled(canvas, 6) > frame->area.height ? 1 : 1.6;
    g_array_set_size(self->tips, 0);
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_SQUARE);
    for (guint i = opened->len; i-- > 0;) {
        const guint32 node = g_array_index(opened, guint32, i);
        for (int side = 0; side < 2; side++) {
            set_stem(self, self->all[node].parts[side]);
            if (!is_open(self, self->all[node].parts[side]))
                draw_tip(self, canvas, frame, self->all[node].parts[side]);
        }
        set_stem(self, node);
        draw_fork(self, canvas, frame, node, width);
    }
    if (opened->len == 0) {
        set_stem(self, root_of(self));
        draw_tip(self, canvas, frame, root_of(self));
    }
    g_array_sort(self->tips, compare_tips);
}

char *adit_branches_name(const AditBranches *branches, guint32 node)
{
    const guint32 rows = branches->sizes[node];
    if (rows == 1)
        return adit_table_row_name(branches->model->model.training, branches->all[node].row);
    return g_strdup_printf(adit_plural("%s row", "%s rows", rows), adit_count_shown(rows).text);
}

static void append_row_names(GString *text, const AditBranches *self, guint32 node)
{
    if (!is_leaf(self, node)) {
        append_row_names(text, self, self->all[node].parts[0]);
        append_row_names(text, self, self->all[node].parts[1]);
    } else if (self->sizes[node] == 1) {
        g_autofree char *name = adit_branches_name(self, node);
        g_string_append_printf(text, "\n%s", name);
    }
}

static char *describe(const AditBranches *self, guint32 node)
{
    g_autofree char *name = adit_branches_name(self, node);
    GString *text = g_string_new(name);
    if (is_leaf(self, node))
        return g_string_free(text, FALSE);
    g_string_append_printf(text, "\n%s: %s", adit_hierarchy_height_title(self->hierarchy),
                           adit_number_shown(adit_hierarchy_height(self->hierarchy, node), 4).text);
    if (self->sizes[node] <= MOST_ROWS_NAMED)
        append_row_names(text, self, node);
    return g_string_free(text, FALSE);
}

/* The smallest open branch or tip that reaches as high as the pointer, or whose stem it is on. */
static guint32 branch_at(const AditBranches *self, const AditFrame *frame, AditPoint pixel)
{
    const double y = adit_scale_unmap(&frame->y, pixel.y);
    guint32 node = root_of(self);
    while (is_open(self, node) &&
           (pixel.x < apex_of(self, frame, node).x - REACH || pixel.x <= frame->area.x))
        node = self->all[node].parts[y >= self->all[self->all[node].parts[1]].start];
    return node;
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const AditBranches *self = (const AditBranches *)layer;
    const guint32 node = branch_at(self, frame, pointer.at);
    const Branch *branch = &self->all[node];
    const AditPoint apex = apex_of(self, frame, node);
    const double top = fmax(adit_scale_map(&frame->y, branch->start), frame->area.y);
    const double bottom = fmin(adit_scale_map(&frame->y, branch->start + branch->extent),
                               frame->area.y + frame->area.height);
    if (pointer.at.y < top || pointer.at.y > bottom ||
        (pointer.at.x > apex.x + REACH && fabs(pointer.at.y - apex.y) > REACH))
        return FALSE;
    hit->text = describe(self, node);
    hit->outline = (AditRect){
        frame->area.x, top, fmin(apex.x - frame->area.x + REACH, frame->area.width), bottom - top};
    if (pointer.gesture == ADIT_CLICK)
        hit->rows =
            adit_row_spans_select(self->spans, branch->first, branch->first + branch->leaves);
    return TRUE;
}

/* A lasso takes the tips that are level with it. */
static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    const AditBranches *self = (const AditBranches *)layer;
    const AditRect bounds = adit_outline_bounds(outline);
    guint32 begin = G_MAXINT32;
    guint32 end = 0;
    for (guint i = 0; i < self->tips->len; i++) {
        const AditTip *tip = &g_array_index(self->tips, AditTip, i);
        if (tip->y < bounds.y || tip->y > bounds.y + bounds.height)
            continue;
        begin = MIN(begin, self->all[tip->node].first);
        end = MAX(end, self->all[tip->node].first + self->all[tip->node].leaves);
    }
    hit->rows = adit_row_spans_select(self->spans, begin, end);
    return TRUE;
}

static void clear(AditLayer *layer)
{
    AditBranches *self = (AditBranches *)layer;
    adit_model_unref(self->owned);
    g_clear_pointer(&self->spans, adit_row_spans_free);
    g_free(self->all);
    g_free(self->sizes);
    g_free(self->recut);
    g_array_unref(self->tips);
}

AditBranches *adit_chart_add_branches(AditChart *chart, const AditHierarchyModel *model,
                                      GError **error)
{
    static const AditLayerClass class = {sizeof(AditBranches), clear, draw, hit_test, enclose};
    const AditTable *table = model->model.training;
    AditBranches *self = (AditBranches *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    self->owned = adit_model_ref(&model->model);
    self->model = model;
    self->hierarchy = model->hierarchy;
    self->groups = model->groups;
    self->tips = g_array_new(FALSE, FALSE, sizeof(AditTip));
    self->all = adit_new(Branch, adit_hierarchy_nodes(model->hierarchy), error);
    self->sizes = adit_hierarchy_sizes(model->hierarchy, table->rows, error);
    g_autofree gint32 *positions = adit_new(gint32, table->rows, error);
    if (!self->all || !self->sizes || !positions)
        return NULL;
    measure_branches(self);
    place_branches(self);
    for (gsize row = 0; row < table->rows; row++)
        positions[row] = self->all[adit_hierarchy_leaf(model->hierarchy, row)].first;
    self->spans =
        adit_row_spans_new(table, g_steal_pointer(&positions), model->hierarchy->leaves, error);
    return self->spans ? self : NULL;
}

gsize adit_branches_cut_at(AditBranches *branches, double height)
{
    /* The model's own cut may part merges of equal height, which no height can. */
    const gsize groups = height == branches->model->cut_height
                             ? branches->model->groups
                             : adit_hierarchy_count_at(branches->hierarchy, height);
    gint32 *recut = groups == branches->groups
                        ? NULL
                        : adit_hierarchy_cut(branches->hierarchy, groups,
                                             branches->model->model.training->rows, NULL);
    if (recut) {
        g_free(branches->recut);
        branches->recut = recut;
        branches->groups = groups;
    }
    return groups;
}

guint adit_branches_size(const AditBranches *branches, guint32 node)
{
    return branches->sizes[node];
}

gsize adit_branches_row(const AditBranches *branches, guint32 node)
{
    return branches->all[node].row;
}

const GArray *adit_branches_tips(const AditBranches *branches)
{
    return branches->tips;
}

double adit_branches_height_within(const AditBranches *branches, const AditScale *scale)
{
    double highest = 0;
    for (guint32 node = root_of(branches); !is_leaf(branches, node); node--) {
        const double border = branches->all[branches->all[node].parts[1]].start;
        if (border > scale->low && border < scale->high)
            highest = fmax(highest, adit_hierarchy_height(branches->hierarchy, node));
    }
    return highest;
}
