#include "plot/views/common/tree-figure.h"

#include "engine/base/i18n.h"
#include "engine/base/number.h"
#include "plot/views/common/row-spans.h"
#include "plot/views/common/tree-layout.h"

#include <math.h>

/* In pixels at the usual font size. */
enum {
    MARGIN = 10,
    PADDING = 8,
    LINE_HEIGHT = 16,
    BAR_HEIGHT = 7,
    TAB_RADIUS = 7,
    WIDEST_TEXT = 190,
};

static const double SMALL_TEXT = 0.9;
/* At rest the tree is folded until it fits at the least zoom, and then fills the room. */
static const double LEAST_ZOOM = 0.8;
static const double GREATEST_ZOOM = 1.2;
static const double LEGIBLE_ZOOM = 0.35;

typedef struct {
    gint parent;
    char *edge;
    char *title;
    GStrv lines;
    char *details;
    AditPaint paint;
    double *shares;
    guint share_count;
    gboolean marked;
    double box_width;
} Node;

typedef struct {
    AditTreeLayout layout;
    GArray *nodes;
} Boxes;

struct AditTreeFigure {
    AditFigure figure;
    Boxes boxes;
    GArray *places;
    AditLegend *legend;
    AditRowSpans *spans;
    AditRect area;
    double unit;      /* a pixel at the usual font size, before zoom; 0 until it is drawn */
    gboolean at_rest; /* fitted to `area` */
    gboolean moved;   /* by the user, so it is no longer fitted */
    gint toggled;     /* a node that was folded or unfolded since the last drawing, or -1 */
    double zoom;
    AditPoint origin;
};

static Node *node_at(const Boxes *boxes, guint index)
{
    return &g_array_index(boxes->nodes, Node, index);
}

static double line_width(const AditCanvas *canvas, const char *text, AditTextStyle style)
{
    style.max_width = adit_scaled(canvas, WIDEST_TEXT);
    return text ? adit_text_width(canvas, text, style) : 0;
}

static void measure(AditTreeLayout *layout, const AditCanvas *canvas, guint index)
{
    Node *node = node_at((Boxes *)layout, index);
    const AditTextStyle small = {.size = SMALL_TEXT};
    double width = line_width(canvas, node->title, (AditTextStyle){.bold = TRUE});
    for (char **line = node->lines; *line; line++)
        width = fmax(width, line_width(canvas, *line, small));
    node->box_width = fmax(width, adit_scaled(canvas, 10)) + adit_scaled(canvas, 2 * PADDING);
    const guint lines = (node->edge != NULL) + (node->title != NULL) + g_strv_length(node->lines);
    const gboolean has_tab = layout->places[index].end > index + 1;
    AditRect *slot = &layout->places[index].slot;
    slot->width = fmax(node->box_width, line_width(canvas, node->edge, small));
    slot->height = adit_scaled(canvas, lines * LINE_HEIGHT + (has_tab ? 12 : 8) +
                                           (node->shares ? BAR_HEIGHT + 3 : 0));
}

static AditRect slot_of(const AditTreeFigure *tree, guint index)
{
    const AditRect slot = tree->boxes.layout.places[index].slot;
    return (AditRect){tree->origin.x + slot.x * tree->zoom, tree->origin.y + slot.y * tree->zoom,
                      slot.width * tree->zoom, slot.height * tree->zoom};
}

static AditRect box_of(const AditTreeFigure *tree, guint index)
{
    const Node *node = node_at(&tree->boxes, index);
    const AditRect slot = slot_of(tree, index);
    const double width = node->box_width * tree->zoom;
    const double above = node->edge ? LINE_HEIGHT * tree->unit * tree->zoom : 0;
    return (AditRect){slot.x + (tree->boxes.layout.sideways ? 0 : (slot.width - width) / 2),
                      slot.y + above, width, slot.height - above};
}

/* Where the links to its children start, which is the middle of its tab. */
static AditPoint outlet_of(const AditTreeFigure *tree, guint index)
{
    const AditRect box = box_of(tree, index);
    const AditPoint centre = adit_rect_centre(box);
    const double beyond = 3 * tree->unit * tree->zoom;
    return tree->boxes.layout.sideways ? (AditPoint){box.x + box.width + beyond, centre.y}
                                       : (AditPoint){centre.x, box.y + box.height + beyond / 3};
}

static gboolean has_children(const AditTreeFigure *tree, guint index)
{
    return tree->boxes.layout.places[index].end > index + 1;
}

static gsize count_selected(const AditTreeFigure *tree, const AditCanvas *canvas, guint index)
{
    return tree->spans ? adit_row_spans_count(tree->spans, canvas->selection, index,
                                              tree->boxes.layout.places[index].end)
                       : 0;
}

static void draw_link(const AditTreeFigure *tree, const AditCanvas *canvas, guint index)
{
    const AditTreePlace *places = tree->boxes.layout.places;
    const gboolean sideways = tree->boxes.layout.sideways;
    const AditPoint from = outlet_of(tree, node_at(&tree->boxes, index)->parent);
    const AditRect slot = slot_of(tree, index);
    const AditPoint centre = adit_rect_centre(box_of(tree, index));
    const AditPoint to = sideways ? (AditPoint){slot.x, centre.y} : (AditPoint){centre.x, slot.y};
    /* It turns only in the gap between the levels, where it cannot cross a box. */
    const double gap = 26 * tree->unit * tree->zoom;
    cairo_move_to(canvas->cr, from.x, from.y);
    if (sideways) {
        cairo_line_to(canvas->cr, to.x - gap, from.y);
        cairo_curve_to(canvas->cr, to.x - gap / 2, from.y, to.x - gap / 2, to.y, to.x, to.y);
    } else {
        cairo_line_to(canvas->cr, from.x, to.y - gap);
        cairo_curve_to(canvas->cr, from.x, to.y - gap / 2, to.x, to.y - gap * 0.7, to.x, to.y);
    }
    const double share = places[0].weight > 0 ? places[index].weight / places[0].weight : 0;
    adit_finish_path(canvas, (AditPaint){0},
                     count_selected(tree, canvas, index) || node_at(&tree->boxes, index)->marked
                         ? ADIT_INK
                         : adit_faded(ADIT_MUTED, 0.6),
                     (1 + 4 * share) * fmin(tree->zoom, 1.5));
}

static void draw_bar(const AditCanvas *canvas, const Node *node, AditRect bar, double alpha)
{
    double total = 0;
    for (guint i = 0; i < node->share_count; i++)
        total += node->shares[i];
    for (guint i = 0; total > 0 && i < node->share_count; i++) {
        const double width = bar.width * node->shares[i] / total;
        if (width <= 0)
            continue;
        cairo_rectangle(canvas->cr, bar.x, bar.y, width, bar.height);
        adit_finish_path(canvas, adit_faded(adit_group_paint(i), alpha), (AditPaint){0}, 0);
        bar.x += width;
    }
}

static void draw_contents(const AditTreeFigure *tree, const AditCanvas *canvas, guint index,
                          double alpha)
{
    const Node *node = node_at(&tree->boxes, index);
    const AditRect box = box_of(tree, index);
    const double unit = tree->unit * tree->zoom;
    const gboolean sideways = tree->boxes.layout.sideways;
    const AditPaint ink = adit_faded(ADIT_INK, fmax(alpha, 0.45));
    AditTextStyle style = {ink, SMALL_TEXT * tree->zoom, sideways ? 0 : 0.5, 0.5,
                           (WIDEST_TEXT + 2) * unit};
    AditPoint at = {box.x + (sideways ? 0 : box.width / 2), box.y - LINE_HEIGHT * unit / 2};
    if (node->edge)
        adit_draw_text(canvas, node->edge, at, style);
    style.align_x = 0.5;
    at = (AditPoint){box.x + box.width / 2, box.y + (4 + LINE_HEIGHT / 2.0) * unit};
    if (node->title) {
        adit_draw_text(canvas, node->title, at,
                       (AditTextStyle){ink, tree->zoom, 0.5, 0.5, style.max_width, .bold = TRUE});
        at.y += LINE_HEIGHT * unit;
    }
    for (char **line = node->lines; *line; line++) {
        adit_draw_text(canvas, *line, at, style);
        at.y += LINE_HEIGHT * unit;
    }
    draw_bar(canvas, node,
             (AditRect){box.x + PADDING * unit, at.y - (LINE_HEIGHT / 2.0 - 1) * unit,
                        box.width - 2 * PADDING * unit, BAR_HEIGHT * unit},
             alpha);
}

static void draw_tab(const AditTreeFigure *tree, const AditCanvas *canvas, guint index)
{
    const gboolean unfolded = tree->boxes.layout.places[index].unfolded;
    const AditPoint at = outlet_of(tree, index);
    const double radius = (unfolded ? TAB_RADIUS - 2 : TAB_RADIUS) * tree->unit * tree->zoom;
    const AditPaint sign = unfolded ? ADIT_MUTED : ADIT_PAPER;
    adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, at, radius);
    adit_finish_path(canvas, unfolded ? ADIT_PAPER : ADIT_MUTED, ADIT_MUTED, 1);
    const double arm = radius * 0.55;
    adit_draw_line(canvas, (AditPoint){at.x - arm, at.y}, (AditPoint){at.x + arm, at.y}, sign, 1.4);
    if (!unfolded)
        adit_draw_line(canvas, (AditPoint){at.x, at.y - arm}, (AditPoint){at.x, at.y + arm}, sign,
                       1.4);
}

static void draw_node(const AditTreeFigure *tree, const AditCanvas *canvas, guint index)
{
    const AditPaint paint = node_at(&tree->boxes, index)->paint;
    const gboolean selecting = tree->spans && adit_selection_count(canvas->selection) > 0;
    const gboolean selected = count_selected(tree, canvas, index) > 0;
    const double alpha = selecting && !selected ? ADIT_UNSELECTED_ALPHA : 1;
    const AditRect box = box_of(tree, index);
    const double corner = 5 * tree->unit * tree->zoom;
    adit_path_rounded(canvas, box, corner);
    adit_finish_path(canvas, ADIT_PAPER, (AditPaint){0}, 0);
    adit_path_rounded(canvas, box, corner);
    adit_finish_path(canvas, adit_faded(paint, 0.16 * alpha),
                     adit_faded(paint.kind ? paint : ADIT_MUTED, alpha),
                     selected || node_at(&tree->boxes, index)->marked ? 2.4 : 1.2);
    if (tree->zoom >= LEGIBLE_ZOOM)
        draw_contents(tree, canvas, index, alpha);
    if (has_children(tree, index))
        draw_tab(tree, canvas, index);
}

static void come_to_rest(AditTreeFigure *tree, const AditCanvas *canvas)
{
    AditTreeLayout *layout = &tree->boxes.layout;
    const AditRect room = adit_rect_inset(tree->area, (TAB_RADIUS + 4) * tree->unit);
    adit_tree_layout_fit(layout, canvas,
                         (AditPoint){room.width / LEAST_ZOOM, room.height / LEAST_ZOOM});
    tree->zoom = CLAMP(fmin(room.width / layout->extent.x, room.height / layout->extent.y), 0.05,
                       GREATEST_ZOOM);
    tree->origin = (AditPoint){room.x + (room.width - layout->extent.x * tree->zoom) / 2,
                               room.y + (room.height - layout->extent.y * tree->zoom) / 2};
    tree->at_rest = TRUE;
}

/* The least shift that brings [@low, @high] within [@first, @last], or at least its start. */
static double shift_into(double low, double high, double first, double last)
{
    return fmax(fmin(0, last - high), first - low);
}

/* The toggled box stays under the pointer, unless its children would then be out of sight. */
static void follow_toggle(AditTreeFigure *tree, const AditCanvas *canvas)
{
    const AditTreePlace *places = tree->boxes.layout.places;
    const guint index = tree->toggled;
    const AditRect before = slot_of(tree, index);
    adit_tree_layout_arrange(&tree->boxes.layout, canvas);
    const AditRect after = slot_of(tree, index);
    tree->origin.x += before.x - after.x;
    tree->origin.y += before.y - after.y;
    AditPoint low = {before.x, before.y};
    AditPoint high = {before.x + before.width, before.y + before.height};
    for (guint child = index + 1; places[index].unfolded && child < places[index].end;
         child = places[child].end) {
        const AditRect slot = slot_of(tree, child);
        low = (AditPoint){fmin(low.x, slot.x), fmin(low.y, slot.y)};
        high = (AditPoint){fmax(high.x, slot.x + slot.width), fmax(high.y, slot.y + slot.height)};
    }
    const AditRect room = adit_rect_inset(tree->area, (TAB_RADIUS + 4) * tree->unit);
    tree->origin.x += shift_into(low.x, high.x, room.x, room.x + room.width);
    tree->origin.y += shift_into(low.y, high.y, room.y, room.y + room.height);
}

static void settle(AditTreeFigure *tree, const AditCanvas *canvas, AditRect area)
{
    AditTreeLayout *layout = &tree->boxes.layout;
    if (tree->unit != adit_scaled(canvas, 1)) {
        tree->unit = adit_scaled(canvas, 1);
        tree->moved = tree->at_rest = FALSE;
        for (guint i = 0; i < layout->count; i++)
            layout->places[i].slot.width = 0;
    }
    tree->at_rest &= area.width == tree->area.width && area.height == tree->area.height;
    tree->origin.x += area.x - tree->area.x;
    tree->origin.y += area.y - tree->area.y;
    tree->area = area;
    if (!tree->moved && !tree->at_rest)
        come_to_rest(tree, canvas);
    else if (tree->toggled >= 0)
        follow_toggle(tree, canvas);
    tree->toggled = -1;
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    AditTreeFigure *tree = (AditTreeFigure *)figure;
    const AditTreeLayout *layout = &tree->boxes.layout;
    bounds = adit_rect_inset(bounds, MIN(adit_scaled(canvas, MARGIN), bounds.height / 24));
    const AditRect area = adit_legend_draw(tree->legend, canvas, bounds);
    settle(tree, canvas, area);
    cairo_rectangle(canvas->cr, floor(figure->bounds.x), floor(area.y),
                    ceil(area.x + area.width - figure->bounds.x), ceil(figure->bounds.height));
    cairo_clip(canvas->cr);
    for (guint i = adit_tree_layout_next(layout, 0); i < layout->count;
         i = adit_tree_layout_next(layout, i))
        draw_link(tree, canvas, i);
    for (guint i = 0; i < layout->count; i = adit_tree_layout_next(layout, i))
        if (adit_rects_overlap(slot_of(tree, i), figure->bounds))
            draw_node(tree, canvas, i);
}

static gboolean hit_tab(AditTreeFigure *tree, guint index, AditPointer pointer, AditHit *hit)
{
    AditTreePlace *place = &tree->boxes.layout.places[index];
    const AditPoint at = outlet_of(tree, index);
    const AditRect tab =
        adit_rect_inset((AditRect){at.x, at.y}, -(TAB_RADIUS + 2) * tree->unit * tree->zoom);
    if (!has_children(tree, index) || !adit_rect_contains(tab, pointer.at))
        return FALSE;
    const guint hidden = place->end - index - 1;
    hit->outline = tab;
    hit->round = TRUE;
    hit->text = place->unfolded
                    ? g_strdup(_("Fold this branch"))
                    : g_strdup_printf(adit_plural("Unfold this branch of %s node",
                                                  "Unfold this branch of %s nodes", hidden),
                                      adit_count_shown(hidden).text);
    if (pointer.gesture == ADIT_CLICK) {
        place->unfolded = !place->unfolded;
        tree->toggled = index;
        tree->moved = TRUE;
    }
    return TRUE;
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    AditTreeFigure *tree = (AditTreeFigure *)figure;
    const AditTreeLayout *layout = &tree->boxes.layout;
    if (!adit_rect_contains(tree->area, pointer.at))
        return adit_legend_hit(tree->legend, pointer, hit);
    /* Newly unfolded nodes have no place until the next drawing. */
    for (guint i = 0; tree->toggled < 0 && i < layout->count;
         i = adit_tree_layout_next(layout, i)) {
        if (hit_tab(tree, i, pointer, hit))
            return TRUE;
        if (!adit_rect_contains(box_of(tree, i), pointer.at))
            continue;
        const Node *node = node_at(&tree->boxes, i);
        hit->outline = box_of(tree, i);
        hit->text = g_strdup(node->details ? node->details : node->title);
        if (pointer.gesture == ADIT_CLICK && tree->spans)
            hit->rows = adit_row_spans_select(tree->spans, i, layout->places[i].end);
        return TRUE;
    }
    return FALSE;
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    AditTreeFigure *tree = (AditTreeFigure *)figure;
    tree->moved = !move.reset;
    tree->at_rest = FALSE;
    if (move.reset)
        return TRUE;
    const double factor = CLAMP(tree->zoom * move.zoom, 0.05, 4) / tree->zoom;
    const AditPoint centre = adit_rect_centre(tree->area);
    const AditPoint extent = tree->boxes.layout.extent;
    const double x = move.at.x + (tree->origin.x - move.at.x) * factor + move.shift.x;
    const double y = move.at.y + (tree->origin.y - move.at.y) * factor + move.shift.y;
    tree->zoom *= factor;
    tree->origin = (AditPoint){CLAMP(x, centre.x - extent.x * tree->zoom, centre.x),
                               CLAMP(y, centre.y - extent.y * tree->zoom, centre.y)};
    return TRUE;
}

static void clear_node(Node *node)
{
    g_free(node->edge);
    g_free(node->title);
    g_strfreev(node->lines);
    g_free(node->details);
    g_free(node->shares);
}

static void clear(AditFigure *figure)
{
    AditTreeFigure *tree = (AditTreeFigure *)figure;
    g_array_unref(tree->boxes.nodes);
    g_array_unref(tree->places);
    adit_legend_free(tree->legend);
    g_clear_pointer(&tree->spans, adit_row_spans_free);
}

AditTreeFigure *adit_tree_figure_new(char *description)
{
    static const AditFigureClass class = {sizeof(AditTreeFigure), clear, draw, hit_test,
                                          .move = move_view};
    AditTreeFigure *tree = (AditTreeFigure *)adit_figure_new(&class, description);
    tree->boxes.nodes = g_array_new(FALSE, FALSE, sizeof(Node));
    g_array_set_clear_func(tree->boxes.nodes, (GDestroyNotify)clear_node);
    tree->places = g_array_new(FALSE, FALSE, sizeof(AditTreePlace));
    tree->legend = adit_legend_new();
    tree->toggled = -1;
    return tree;
}

AditLegend *adit_tree_figure_legend(AditTreeFigure *tree)
{
    return tree->legend;
}

void adit_tree_figure_add(AditTreeFigure *tree, AditTreeNode node)
{
    const Node copy = {node.parent,
                       g_strdup(node.edge),
                       g_strdup(node.title),
                       g_strsplit(node.text ? node.text : "", "\n", -1),
                       g_strdup(node.details),
                       node.paint,
                       g_memdup2(node.shares, node.share_count * sizeof *node.shares),
                       node.shares ? node.share_count : 0,
                       node.marked};
    g_array_append_val(tree->boxes.nodes, copy);
    g_array_append_vals(tree->places, &(AditTreePlace){tree->boxes.nodes->len, node.weight}, 1);
}

AditFigure *adit_tree_figure_finish(AditTreeFigure *tree, const AditTable *table, gint32 *row_nodes,
                                    GError **error)
{
    g_autoptr(AditFigure) figure = &tree->figure;
    AditTreePlace *places = &g_array_index(tree->places, AditTreePlace, 0);
    tree->boxes.layout = (AditTreeLayout){places, tree->places->len, measure};
    for (guint i = tree->places->len; i-- > 1;) {
        AditTreePlace *parent = &places[node_at(&tree->boxes, i)->parent];
        parent->end = MAX(parent->end, places[i].end);
    }
    if (table && !(tree->spans = adit_row_spans_new(table, row_nodes, tree->places->len, error)))
        return NULL;
    return g_steal_pointer(&figure);
}
