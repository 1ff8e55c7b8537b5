#include "engine/base/sort.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"
#include "plot/layers/points/points.h"
#include "plot/views/associate/rule-text.h"

enum {
    LIFT_SAMPLES = 4096,
};

/* The columns of plotted_values(). */
enum {
    PLOTTED_SUPPORT,
    PLOTTED_LIFT,
};

/* The usual layer of points, whose rows are rules: it answers with items, and shows which of them
 * were picked in place of the shared selection. */
typedef struct {
    AditLayer layer;
    AditRun *run;
    AditChart *holder; /* owns the points, and is never drawn */
    AditLayer *points;
    AditSelection *picked;
} RulePoints;

static void clear(AditLayer *layer)
{
    RulePoints *self = (RulePoints *)layer;
    adit_run_unref(self->run);
    adit_chart_free(self->holder);
    g_clear_pointer(&self->picked, adit_selection_unref);
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const RulePoints *self = (const RulePoints *)layer;
    AditCanvas of_rules = *canvas;
    of_rules.selection = adit_selection_count(self->picked) ? self->picked : NULL;
    self->points->class->draw(self->points, &of_rules, frame);
}

static void pick(RulePoints *self, AditSelection *rules, AditHit *hit)
{
    g_clear_pointer(&self->picked, adit_selection_unref);
    self->picked = rules;
    hit->items = adit_selection_ref(rules);
}

/* Many rules have the same counts, and so share one point. */
static AditSelection *rules_at_point(const AditRuleModel *model, const AditSelection *one,
                                     gsize *first)
{
    gsize nearest = 0;
    while (!one->bits[nearest / 64])
        nearest += 64;
    nearest += __builtin_ctzll(one->bits[nearest / 64]);
    *first = nearest;
    AditSelection *rules = adit_selection_new(model->count);
    for (gsize i = 0; i < model->count; i++)
        if (model->rules[i].count == model->rules[nearest].count &&
            model->rules[i].premise_count == model->rules[nearest].premise_count)
            adit_selection_add(rules, i);
    return rules;
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    RulePoints *self = (RulePoints *)layer;
    const AditRuleModel *model = adit_rule_model_of(self->run->model);
    g_auto(AditHit) point = {0};
    if (!self->points->class->hit(self->points, frame, (AditPointer){pointer.at, ADIT_CLICK},
                                  &point)) {
        if (pointer.gesture != ADIT_CLICK || adit_selection_count(self->picked) == 0)
            return FALSE;
        pick(self, adit_selection_new(model->count), hit);
        return TRUE;
    }
    gsize rule;
    g_autoptr(AditSelection) rules = rules_at_point(model, point.rows, &rule);
    g_autofree char *details = adit_rule_details(model, rule);
    g_autofree char *others =
        g_strdup_printf(adit_plural("%s more rule is at this point",
                                    "%s more rules are at this point", rules->count - 1),
                        adit_count_shown(rules->count - 1).text);
    hit->text = g_strjoin("\n", details, rules->count > 1 ? others : NULL, NULL);
    hit->outline = point.outline;
    hit->round = TRUE;
    if (pointer.gesture == ADIT_CLICK)
        pick(self, g_steal_pointer(&rules), hit);
    return TRUE;
}

static gboolean enclose(AditLayer *layer, const AditFrame *frame, AditOutline outline, AditHit *hit)
{
    RulePoints *self = (RulePoints *)layer;
    g_auto(AditHit) inside = {0};
    self->points->class->enclose(self->points, frame, outline, &inside);
    pick(self, g_steal_pointer(&inside.rows), hit);
    return TRUE;
}

/* The lift past which colours no longer change, so that a few rare rules do not leave all the
 * others one colour. */
static double top_lift(const AditRuleModel *model)
{
    const guint samples = MIN(model->count, LIFT_SAMPLES);
    double lifts[LIFT_SAMPLES];
    for (guint i = 0; i < samples; i++)
        lifts[i] =
            adit_rule_lift(&model->rules[i * model->count / samples], model->items->table->rows);
    g_autofree guint32 *order = adit_sorted_order(lifts, samples, NULL);
    const double top = order ? lifts[order[samples - 1 - samples / 50]] : 0;
    return order && top > lifts[order[0]] && lifts[order[samples - 1]] > 1.5 * top
               ? ceil(top)
               : (double)INFINITY;
}

/* The rules' supports as percentages, and their lifts up to @top. */
static AditTable *plotted_values(const AditRuleModel *model, double top, GError **error)
{
    const double rows = model->items->table->rows;
    g_autoptr(AditColumn) supports = adit_column_new(model->count, error);
    g_autoptr(AditColumn) lifts = adit_column_new(model->count, error);
    if (!supports || !lifts)
        return NULL;
    for (gsize i = 0; i < model->count; i++) {
        supports->values[i] = 100.0 * model->rules[i].count / rows;
        lifts->values[i] = fmin(adit_rule_lift(&model->rules[i], rows), top);
    }
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("rules", model->count);
    adit_table_builder_add(builder, adit_attribute_new(_("Support"), ADIT_NUMERIC, NULL),
                           g_steal_pointer(&supports));
    adit_table_builder_add(builder, adit_attribute_new(_("Lift"), ADIT_NUMERIC, NULL),
                           g_steal_pointer(&lifts));
    return adit_table_builder_finish(builder);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditLayerClass class = {sizeof(RulePoints), clear, draw, hit_test, enclose};
    const AditRuleModel *model = adit_scene_rules(scene);
    const AditTable *table = model->table;
    if (table->rows == 0)
        return adit_message_figure(g_strdup(_("There are no rules to show")));
    const guint columns[] = {adit_table_find(table, "support"),
                             adit_table_find(table, "confidence")};
    const double top = top_lift(model);
    g_autofree AditStatistics *ranges = adit_statistics_new(table, columns, 2, job, error);
    g_autoptr(AditTable) values = ranges ? plotted_values(model, top, error) : NULL;
    if (!values)
        return NULL;
    AditAxis axes[2];
    for (int i = 0; i < 2; i++)
        axes[i] = (AditAxis){adit_attribute_title(table->attributes[columns[i]]), ADIT_AXIS_PERCENT,
                             MIN(ranges[i].minimum, 0.9 * ranges[i].maximum), ranges[i].maximum,
                             .padded = TRUE};
    AditPointsStyle style = {table,
                             adit_table_stored_column(table, columns[0]),
                             adit_table_stored_column(table, columns[1]),
                             values,
                             PLOTTED_LIFT,
                             .opacity = 0.9};
    /* In baskets nearly all rules lie just above the least support. */
    if (axes[0].high >= 10 * axes[0].low) {
        axes[0] = (AditAxis){_("Support in %, on a logarithmic scale"), ADIT_AXIS_LOG,
                             100 * axes[0].low, 100 * axes[0].high, .padded = TRUE};
        style.x = adit_table_stored_column(values, PLOTTED_SUPPORT);
    }
    g_autoptr(AditChart) chart = adit_chart_new(
        axes[0], axes[1], g_strdup(_("The support and confidence of each rule, coloured by lift")));
    RulePoints *layer = (RulePoints *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    layer->run = adit_run_ref(scene->run);
    layer->holder = adit_chart_new(axes[0], axes[1], NULL);
    if (isfinite(top))
        chart->note =
            g_strdup_printf(_("Lifts above %s have the top colour"), adit_count_shown(top).text);
    if (adit_settings_boolean(settings, "jitter")) {
        const AditScale x = adit_scale_at_rest(&axes[0]), y = adit_scale_at_rest(&axes[1]);
        style.jitter = (AditPoint){(x.high - x.low) / 40, (y.high - y.low) / 40};
    }
    if (!adit_chart_add_points(layer->holder, &style, chart->legend, job, error))
        return NULL;
    layer->points = layer->holder->layers->pdata[0];
    return adit_chart_finish(&chart);
}

static const AditOption options[] = {
    {"jitter", N_("Jitter"), N_("Moves apart the rules that share a point"), ADIT_OPTION_BOOLEAN,
     "false"},
    {0},
};

const AditView adit_support_confidence_view = {
    .id = "support-confidence",
    .title = N_("Plot"),
    .help = N_("Each rule by its support and confidence, coloured by lift."),
    .places = ADIT_IN_ASSOCIATE,
    .options = options,
    .suits = adit_scene_has_rules,
    .build = build,
};
