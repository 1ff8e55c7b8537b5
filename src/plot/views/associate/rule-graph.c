/* Items stand on a ring, where their names never collide, and each rule lies among its own. */
#include "plot/views/associate/rule-text.h"

enum {
    MOST_ITEMS = 40,
    MOST_RULES = 100,
    SETTLING_PASSES = 200,
};

typedef struct {
    AditLiteral literal;
    AditPoint at; /* within the unit circle */
    AditRect box; /* as last drawn, with its name */
} Item;

typedef struct {
    guint64 premise; /* masks over the graph's items */
    guint64 consequence;
    AditPoint at;
    AditPoint pixel;
    double radius;
} Node;

typedef struct {
    AditLayer layer;
    AditRun *run;
    const AditRuleModel *model;
    Item items[MOST_ITEMS];
    guint item_count;
    Node nodes[MOST_RULES]; /* the model's first rules */
    guint node_count;
    double least_lift;
    double most_lift;
    double most_count;
} Graph;

static double lift_of(const Graph *graph, guint rule)
{
    return adit_rule_lift(&graph->model->rules[rule], graph->model->items->table->rows);
}

/* Returns 0 if the side's items do not all find room. */
static guint64 add_side(Graph *graph, guint32 side)
{
    const AditLiteral *literals;
    const guint count = adit_rule_model_side(graph->model, side, &literals);
    guint64 mask = 0;
    for (guint i = 0; i < count; i++) {
        guint item = 0;
        while (item < graph->item_count && graph->items[item].literal != literals[i])
            item++;
        if (item == MOST_ITEMS)
            return 0;
        graph->items[item].literal = literals[i];
        graph->item_count = MAX(graph->item_count, item + 1);
        mask |= 1ULL << item;
    }
    return mask;
}

static void add_rules(Graph *graph, guint wanted)
{
    graph->least_lift = (double)INFINITY;
    for (guint i = 0; i < MIN(wanted, graph->model->count); i++) {
        const AditRule *rule = &graph->model->rules[i];
        const guint items = graph->item_count;
        Node node = {add_side(graph, rule->premise)};
        node.consequence = add_side(graph, rule->consequence);
        if (!node.premise || !node.consequence) {
            graph->item_count = items;
            return;
        }
        graph->nodes[graph->node_count++] = node;
        graph->least_lift = MIN(graph->least_lift, lift_of(graph, i));
        graph->most_lift = MAX(graph->most_lift, lift_of(graph, i));
        graph->most_count = MAX(graph->most_count, rule->count);
    }
}

static AditPoint middle_of(const Graph *graph, guint64 items)
{
    const double count = __builtin_popcountll(items);
    AditPoint middle = {0};
    for (; items; items &= items - 1) {
        middle.x += graph->items[__builtin_ctzll(items)].at.x / count;
        middle.y += graph->items[__builtin_ctzll(items)].at.y / count;
    }
    return middle;
}

static double total_spread(const Graph *graph)
{
    double total = 0;
    for (guint i = 0; i < graph->node_count; i++) {
        const guint64 all = graph->nodes[i].premise | graph->nodes[i].consequence;
        const AditPoint middle = middle_of(graph, all);
        for (guint64 items = all; items; items &= items - 1) {
            const AditPoint at = graph->items[__builtin_ctzll(items)].at;
            total +=
                sqrt((at.x - middle.x) * (at.x - middle.x) + (at.y - middle.y) * (at.y - middle.y));
        }
    }
    return total;
}

static void swap_places(Item *a, Item *b)
{
    const AditPoint at = a->at;
    a->at = b->at;
    b->at = at;
}

/* Even steps down each side, and then any exchange that shortens the links. */
static void place_items(Graph *graph)
{
    const guint left = (graph->item_count + 1) / 2;
    for (guint i = 0; i < graph->item_count; i++) {
        const guint side = i < left ? left : graph->item_count - left;
        const double y = 2 * ((i < left ? i : i - left) + 0.5) / side - 1;
        graph->items[i].at = (AditPoint){(i < left ? -1 : 1) * sqrt(1 - 0.8 * y * y), y};
    }
    double spread = total_spread(graph);
    for (guint pass = 0; pass < 6; pass++) {
        for (guint i = 0; i < graph->item_count; i++) {
            for (guint j = 0; j < i; j++) {
                swap_places(&graph->items[i], &graph->items[j]);
                const double swapped = total_spread(graph);
                if (swapped < spread)
                    spread = swapped;
                else
                    swap_places(&graph->items[i], &graph->items[j]);
            }
        }
    }
}

/* Each rule is drawn to the middle of its items, and keeps its distance from the other rules. */
static void place_rules(Graph *graph)
{
    const double gap = MIN(0.3, 1.15 / sqrt(graph->node_count));
    for (guint i = 0; i < graph->node_count; i++)
        graph->nodes[i].at = (AditPoint){0.3 * cos(2.4 * i), 0.3 * sin(2.4 * i)};
    for (guint pass = 0; pass < SETTLING_PASSES; pass++) {
        const double pull = 0.2 * (1 - (double)pass / SETTLING_PASSES);
        for (guint i = 0; i < graph->node_count; i++) {
            AditPoint *at = &graph->nodes[i].at;
            const AditPoint home =
                middle_of(graph, graph->nodes[i].premise | graph->nodes[i].consequence);
            at->x += pull * (0.75 * home.x - at->x);
            at->y += pull * (0.9 * home.y - at->y);
            for (guint j = 0; j < graph->node_count; j++) {
                const AditPoint away = {at->x - graph->nodes[j].at.x, at->y - graph->nodes[j].at.y};
                const double distance = sqrt(away.x * away.x + away.y * away.y);
                const double push = distance > 0 && distance < gap ? (gap / distance - 1) / 2 : 0;
                *at = (AditPoint){at->x + push * away.x, at->y + push * away.y};
            }
            const double reach = MAX(hypot(at->x / 0.74, at->y / 0.92), 1);
            *at = (AditPoint){at->x / reach, at->y / reach};
        }
    }
}

static char *item_name(const Graph *graph, guint item)
{
    GString *name = g_string_new(NULL);
    adit_literal_append_name(name, graph->model->items, graph->items[item].literal);
    return g_string_free(name, FALSE);
}

static AditPoint to_pixel(AditRect ring, AditPoint at)
{
    return (AditPoint){ring.x + ring.width * (at.x + 1) / 2, ring.y + ring.height * (at.y + 1) / 2};
}

/* The head stops short of @to, where those of many rules would be one blot. */
static void draw_arrow(const AditCanvas *canvas, AditPoint from, AditPoint to)
{
    const double length = MAX(hypot(to.x - from.x, to.y - from.y), 1),
                 size = adit_scaled(canvas, 4);
    const AditPoint along = {(to.x - from.x) / length, (to.y - from.y) / length};
    const double back = MAX(0.2 * length, size);
    const AditPoint tip = {to.x - back * along.x, to.y - back * along.y};
    const AditPaint paint = adit_faded(ADIT_INK, 0.7);
    adit_draw_line(canvas, from, to, paint, 1.2);
    cairo_move_to(canvas->cr, tip.x, tip.y);
    for (int side = -1; side <= 1; side += 2)
        cairo_line_to(canvas->cr, tip.x - size * (2.4 * along.x + side * along.y),
                      tip.y - size * (2.4 * along.y - side * along.x));
    adit_finish_path(canvas, paint, (AditPaint){0}, 0);
}

static void draw_rules(Graph *graph, const AditCanvas *canvas, AditRect ring)
{
    const double largest = CLAMP(MIN(ring.width, ring.height) / 5 / sqrt(graph->node_count), 4,
                                 adit_scaled(canvas, 13));
    for (guint i = 0; i < graph->node_count; i++) {
        Node *node = &graph->nodes[i];
        node->pixel = to_pixel(ring, node->at);
        node->radius = MAX(largest * sqrt(graph->model->rules[i].count / graph->most_count), 3);
        for (guint item = 0; item < graph->item_count; item++) {
            const AditPoint end = to_pixel(ring, graph->items[item].at);
            if (node->premise >> item & 1)
                adit_draw_line(canvas, end, node->pixel, adit_faded(ADIT_MUTED, 0.45), 1);
            if (node->consequence >> item & 1)
                draw_arrow(canvas, node->pixel, end);
        }
    }
    const double span = graph->most_lift - graph->least_lift;
    for (guint i = 0; i < graph->node_count; i++) {
        const double share = span > 0 ? (lift_of(graph, i) - graph->least_lift) / span : 0.5;
        adit_path_shape(canvas, ADIT_SHAPE_CIRCLE, graph->nodes[i].pixel, graph->nodes[i].radius);
        adit_finish_path(canvas, adit_paint(ADIT_PAINT_RAMP, share), ADIT_INK, 0.8);
    }
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    Graph *graph = (Graph *)layer;
    const AditPoint corner = adit_frame_map(frame, (AditPoint){0, 1});
    const AditPoint opposite = adit_frame_map(frame, (AditPoint){1, 0});
    const double width = opposite.x - corner.x, height = opposite.y - corner.y;
    const double pitch = height / ceil(graph->item_count / 2.0), gap = adit_scaled(canvas, 9);
    AditTextStyle style = {.size = CLAMP(pitch / adit_scaled(canvas, 19), 0.7, 1),
                           .align_y = 0.5,
                           .max_width = 0.27 * width,
                           .lines = pitch > adit_scaled(canvas, 40) ? 2 : 1};
    double margins[2] = {0};
    for (guint i = 0; i < graph->item_count; i++) {
        g_autofree char *name = item_name(graph, i);
        double *margin = &margins[graph->items[i].at.x > 0];
        *margin = MAX(*margin, adit_text_width(canvas, name, style) + gap + 2);
    }
    const AditRect ring = {corner.x + margins[0], corner.y, width - margins[0] - margins[1],
                           height};
    draw_rules(graph, canvas, ring);
    for (guint i = 0; i < graph->item_count; i++) {
        Item *item = &graph->items[i];
        g_autofree char *name = item_name(graph, i);
        const AditPoint at = to_pixel(ring, item->at);
        adit_path_shape(canvas, ADIT_SHAPE_SQUARE, at, adit_scaled(canvas, 4));
        adit_finish_path(canvas, ADIT_INK, ADIT_PAPER, 1);
        style.align_x = item->at.x < 0;
        const AditPoint anchor = {at.x + (item->at.x < 0 ? -gap : gap), at.y};
        item->box = adit_rect_inset(adit_draw_text(canvas, name, anchor, style), -2);
    }
}

static gboolean side_has(const AditRuleModel *model, guint32 side, AditLiteral literal)
{
    const AditLiteral *literals;
    for (guint i = adit_rule_model_side(model, side, &literals); i > 0; i--)
        if (literals[i - 1] == literal)
            return TRUE;
    return FALSE;
}

static void describe_item(const Graph *graph, guint item, AditGesture gesture, AditHit *hit)
{
    const AditRuleModel *model = graph->model;
    guint premises = 0, consequences = 0;
    for (guint i = 0; i < graph->node_count; i++) {
        premises += graph->nodes[i].premise >> item & 1;
        consequences += graph->nodes[i].consequence >> item & 1;
    }
    g_autofree char *name = item_name(graph, item);
    hit->text = g_strdup_printf(_("%s\nIn premises: %u\nIn consequences: %u"), name, premises,
                                consequences);
    hit->outline = graph->items[item].box;
    if (gesture != ADIT_CLICK)
        return;
    hit->items = adit_selection_new(model->count);
    for (gsize i = 0; i < model->count; i++)
        if (side_has(model, model->rules[i].premise, graph->items[item].literal) ||
            side_has(model, model->rules[i].consequence, graph->items[item].literal))
            adit_selection_add(hit->items, i);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    const Graph *graph = (const Graph *)layer;
    for (guint i = 0; i < graph->node_count; i++) {
        const Node *node = &graph->nodes[i];
        const AditRect box =
            adit_rect_inset((AditRect){node->pixel.x, node->pixel.y}, -node->radius - 3);
        if (!adit_rect_contains(box, pointer.at))
            continue;
        *hit = (AditHit){adit_rule_details(graph->model, i), box, .round = TRUE};
        if (pointer.gesture == ADIT_CLICK) {
            hit->items = adit_selection_new(graph->model->count);
            adit_selection_add(hit->items, i);
        }
        return TRUE;
    }
    for (guint i = 0; i < graph->item_count; i++) {
        if (adit_rect_contains(graph->items[i].box, pointer.at)) {
            describe_item(graph, i, pointer.gesture, hit);
            return TRUE;
        }
    }
    return FALSE;
}

static void clear(AditLayer *layer)
{
    adit_run_unref(((Graph *)layer)->run);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditLayerClass class = {sizeof(Graph), clear, draw, hit_test};
    const AditRuleModel *model = adit_scene_rules(scene);
    if (model->count == 0)
        return adit_message_figure(g_strdup(_("There are no rules to show")));
    const AditAxis axis = {.kind = ADIT_AXIS_HIDDEN, .high = 1, .no_grid = TRUE};
    g_autoptr(AditChart) chart =
        adit_chart_new(axis, axis, g_strdup(_("The best rules, linked to their items")));
    Graph *graph = (Graph *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    graph->run = adit_run_ref(scene->run);
    graph->model = model;
    add_rules(graph, adit_settings_integer(settings, "rules"));
    place_items(graph);
    place_rules(graph);
    adit_legend_add(chart->legend, _("Rule, sized by support"), ADIT_KEY_RING, ADIT_INK,
                    ADIT_SHAPE_CIRCLE);
    adit_legend_add(chart->legend, _("From its premise"), ADIT_KEY_LINE,
                    adit_faded(ADIT_MUTED, 0.45), ADIT_SHAPE_CIRCLE);
    adit_legend_add(chart->legend, _("To its consequence"), ADIT_KEY_LINE, ADIT_INK,
                    ADIT_SHAPE_CIRCLE);
    adit_legend_set_bar(chart->legend, _("Lift"), ADIT_PAINT_RAMP, graph->least_lift,
                        graph->most_lift);
    if (graph->node_count < model->count)
        chart->note = g_strdup_printf(_("The best %u of %s rules"), graph->node_count,
                                      adit_count_shown(model->count).text);
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"rules", N_("Rules shown"), N_("The best so many"), ADIT_OPTION_INTEGER, "15", 1, MOST_RULES},
    {0},
};

const AditView adit_rule_graph_view = {
    .id = "rule-graph",
    .title = N_("Graph"),
    .help = N_("The best rules, linked to the items that they assume and conclude."),
    .places = ADIT_IN_ASSOCIATE,
    .options = options,
    .suits = adit_scene_has_rules,
    .build = build,
};
