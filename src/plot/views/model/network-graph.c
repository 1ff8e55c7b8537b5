#include "plot/views/model/network-graph.h"

#include <math.h>

enum {
    MOST_NODES = 40,
};

/* In pixels at the usual font size. */
enum {
    MARGIN = 10,
    PADDING = 7,
    BOX_HEIGHT = 22,
    WIDEST_BOX = 200,
    ARROW = 9,
    SIDE_BY_SIDE_FROM = 900,
};

typedef struct {
    guint node;
    AditRect rect;
} Box;

typedef struct {
    AditFigure figure;
    AditModel *model;
    const AditNetwork *network;
    guint chosen;
    AditFigure *table;
    GArray *boxes; /* the class, then the ring */
    char *note;
    double size; /* of the text */
} Graph;

static const char *name_of(const Graph *graph, guint node)
{
    return graph->network->table->attributes[graph->network->nodes[node].column]->name;
}

static Box *box_at(const Graph *graph, guint place)
{
    return &g_array_index(graph->boxes, Box, place);
}

static const Box *box_of(const Graph *graph, guint node)
{
    for (guint place = 0; place < graph->boxes->len; place++)
        if (box_at(graph, place)->node == node)
            return box_at(graph, place);
    return NULL;
}

/* Depth first along the arcs, which keeps most of them short. */
static void add_box(Graph *graph, guint node)
{
    const AditNetwork *network = graph->network;
    if (graph->boxes->len == MOST_NODES || box_of(graph, node))
        return;
    g_array_append_vals(graph->boxes, &(Box){node}, 1);
    for (guint other = 0; node != network->class_node && other < network->node_count; other++)
        if (adit_network_has_parent(&network->nodes[other], node) ||
            adit_network_has_parent(&network->nodes[node], other))
            add_box(graph, other);
}

/* Half of the ring runs down each side at even heights, so that no two boxes overlap. */
static void lay_out(Graph *graph, const AditCanvas *canvas, AditRect area)
{
    const guint ring = graph->boxes->len - 1;
    const guint right = (ring + 1) / 2;
    const double unit = adit_scaled(canvas, 1);
    graph->size = CLAMP(area.height / MAX(right, 1) / ((BOX_HEIGHT + 2) * unit), 0.55,
                        ring > 10 ? 0.95 : 1.1);
    const double height = BOX_HEIGHT * unit * graph->size;
    const AditPoint centre = adit_rect_centre(area);
    double widest = 0;
    for (guint place = 0; place <= ring; place++) {
        const double width =
            adit_text_width(canvas, name_of(graph, box_at(graph, place)->node),
                            (AditTextStyle){.size = graph->size, .bold = place == 0});
        box_at(graph, place)->rect = (AditRect){
            0, 0, fmin(width + (2 * PADDING + 1) * unit, fmin(WIDEST_BOX * unit, area.width / 3.4)),
            height};
        widest = fmax(widest, box_at(graph, place)->rect.width);
    }
    const double reach = fmin(area.width / 2 - widest, 0.9 * area.height);
    for (guint place = 0; place <= ring; place++) {
        AditRect *rect = &box_at(graph, place)->rect;
        const double side = place == 0 ? 0 : place <= right ? 1 : -1;
        const guint count = side > 0 ? right : ring - right;
        const double down =
            count > 1 ? side * (2.0 * (side > 0 ? place - 1 : place - 1 - right) / (count - 1) - 1)
                      : 0;
        rect->x = centre.x + side * (reach * sqrt(1 - 0.6 * down * down) + rect->width / 2) -
                  rect->width / 2;
        rect->y =
            centre.y + down * fmin(area.height - height, 2.2 * height * right) / 2 - height / 2;
    }
}

/* Where the line from the middle of @rect to @toward leaves it. */
static AditPoint exit_of(AditRect rect, AditPoint toward)
{
    const AditPoint centre = adit_rect_centre(rect);
    const AditPoint way = {toward.x - centre.x, toward.y - centre.y};
    const double share = fmin(fmin(rect.width / 2 / fabs(way.x), rect.height / 2 / fabs(way.y)), 1);
    return (AditPoint){centre.x + share * way.x, centre.y + share * way.y};
}

/* An arc between two boxes of the ring joins their inner ends, and bends inwards. */
static void draw_arc(const Graph *graph, const AditCanvas *canvas, const Box *parent,
                     const Box *child)
{
    const AditPoint centre = adit_rect_centre(box_at(graph, 0)->rect);
    const gboolean spoke = parent == box_at(graph, 0) || child == box_at(graph, 0);
    const Box *boxes[] = {parent, child};
    AditPoint ends[2];
    for (int i = 0; i < 2; i++) {
        const AditRect rect = boxes[i]->rect;
        ends[i] = (AditPoint){
            rect.x > centre.x ? rect.x - 1 : rect.x + rect.width + 1,
            rect.y + rect.height * (spoke ? 0.5 : (boxes[!i]->rect.y > rect.y ? 0.85 : 0.15))};
    }
    for (int i = 0; i < 2; i++)
        ends[i] = boxes[i] == box_at(graph, 0)
                      ? exit_of(adit_rect_inset(boxes[i]->rect, -1), ends[!i])
                      : ends[i];
    AditPoint bend = {(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2};
    if (!spoke && (ends[0].x > centre.x) == (ends[1].x > centre.x))
        bend.x += copysign(adit_scaled(canvas, 30) + fabs(ends[0].y - ends[1].y) / 3 +
                               fabs(ends[0].x - ends[1].x) / 2,
                           centre.x - bend.x);
    else if (!spoke && fabs(bend.y - centre.y) < adit_scaled(canvas, 40))
        bend.y += copysign(adit_scaled(canvas, 70), bend.y - centre.y);
    const gboolean marked = child->node == graph->chosen;
    const AditPaint paint = marked  ? adit_paint(ADIT_PAINT_SHADE, 0.8)
                            : spoke ? adit_faded(ADIT_MUTED, 0.45)
                                    : adit_faded(ADIT_INK, 0.8);
    const double angle = atan2(ends[1].y - bend.y, ends[1].x - bend.x);
    const double head = adit_scaled(canvas, ARROW) * graph->size;
    cairo_move_to(canvas->cr, ends[0].x, ends[0].y);
    cairo_curve_to(canvas->cr, (ends[0].x + 2 * bend.x) / 3, (ends[0].y + 2 * bend.y) / 3,
                   (ends[1].x + 2 * bend.x) / 3, (ends[1].y + 2 * bend.y) / 3,
                   ends[1].x - 0.8 * head * cos(angle), ends[1].y - 0.8 * head * sin(angle));
    adit_finish_path(canvas, (AditPaint){0}, paint, marked ? 2.2 : 1.2);
    cairo_move_to(canvas->cr, ends[1].x, ends[1].y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(canvas->cr, ends[1].x - head * cos(angle + 0.4 * side),
                      ends[1].y - head * sin(angle + 0.4 * side));
    adit_finish_path(canvas, paint, (AditPaint){0}, 0);
}

static void draw_graph(Graph *graph, const AditCanvas *canvas, AditRect bounds)
{
    lay_out(graph, canvas,
            adit_draw_captions(canvas, adit_rect_inset(bounds, adit_scaled(canvas, MARGIN)), NULL,
                               graph->note));
    for (guint place = 0; place < graph->boxes->len; place++) {
        const AditNetworkNode *node = &graph->network->nodes[box_at(graph, place)->node];
        for (guint i = 0; i < node->parent_count; i++)
            if (box_of(graph, node->parents[i]))
                draw_arc(graph, canvas, box_of(graph, node->parents[i]), box_at(graph, place));
    }
    for (guint place = 0; place < graph->boxes->len; place++) {
        const Box *box = box_at(graph, place);
        const AditPaint fill =
            box->node == graph->chosen ? adit_paint(ADIT_PAINT_SHADE, 0.8) : ADIT_PAPER;
        adit_path_rounded(canvas, box->rect, box->rect.height / 3);
        adit_finish_path(canvas, fill, place == 0 ? ADIT_INK : ADIT_MUTED, place == 0 ? 1.8 : 1);
        adit_draw_text(canvas, name_of(graph, box->node), adit_rect_centre(box->rect),
                       (AditTextStyle){adit_paint_on(&canvas->theme, fill), graph->size, 0.5, 0.5,
                                       box->rect.width - adit_scaled(canvas, PADDING),
                                       .bold = place == 0});
    }
}

static void draw(AditFigure *figure, const AditCanvas *canvas, AditRect bounds)
{
    Graph *graph = (Graph *)figure;
    AditRect table = bounds;
    if (bounds.width >= adit_scaled(canvas, SIDE_BY_SIDE_FROM)) {
        table.x += bounds.width = round(0.56 * bounds.width);
        table.width -= bounds.width;
    } else {
        table.y += bounds.height = round((graph->boxes->len > 12 ? 0.62 : 0.45) * bounds.height);
        table.height -= bounds.height;
    }
    draw_graph(graph, canvas, bounds);
    adit_figure_draw(graph->table, canvas, table);
}

static gboolean hit_test(AditFigure *figure, AditPointer pointer, AditHit *hit)
{
    const Graph *graph = (const Graph *)figure;
    for (guint place = 0; pointer.gesture <= ADIT_CLICK && place < graph->boxes->len; place++) {
        const Box *box = box_at(graph, place);
        if (!adit_rect_contains(box->rect, pointer.at))
            continue;
        g_autofree char *quoted = g_shell_quote(name_of(graph, box->node));
        hit->text = g_strdup_printf(_("%s\nClick to see its table"), name_of(graph, box->node));
        hit->outline = box->rect;
        hit->view_change = g_strconcat("node=", quoted, NULL);
        return TRUE;
    }
    return (pointer.gesture > ADIT_CLICK || adit_rect_contains(graph->table->bounds, pointer.at)) &&
           adit_figure_hit(graph->table, pointer, hit);
}

static gboolean move_view(AditFigure *figure, AditMove move)
{
    return adit_figure_move(((Graph *)figure)->table, move);
}

static void clear(AditFigure *figure)
{
    Graph *graph = (Graph *)figure;
    adit_model_unref(graph->model);
    adit_figure_free(graph->table);
    g_array_unref(graph->boxes);
    g_free(graph->note);
}

AditFigure *adit_network_graph_new(const AditNetwork *network, guint chosen, AditFigure *table)
{
    static const AditFigureClass class = {sizeof(Graph), clear, draw, hit_test, .move = move_view};
    Graph *graph = (Graph *)adit_figure_new(&class, g_strdup(table->description));
    *graph = (Graph){graph->figure, adit_model_ref(&network->model),       network, chosen,
                     table,         g_array_new(FALSE, FALSE, sizeof(Box))};
    add_box(graph, network->class_node);
    /* A graph that is drawn whole must not change when another node is chosen. */
    if (network->node_count > MOST_NODES) {
        add_box(graph, chosen);
        graph->note = g_strdup_printf(_("Showing %u of %s nodes, starting from the chosen one."),
                                      MOST_NODES, adit_count_shown(network->node_count).text);
    }
    for (guint node = 0; node < network->node_count; node++)
        add_box(graph, node);
    return &graph->figure;
}
