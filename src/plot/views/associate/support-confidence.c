/* Rules with the same counts share a point, so a million rules are a few thousand points. */
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/table/builder.h"
#include "engine/table/statistics.h"
#include "plot/layers/points/points.h"
#include "plot/views/associate/rule-text.h"

enum {
    MOST_MARKERS = 5000,
};

/* The columns of the table of points. */
enum {
    SUPPORT,
    CONFIDENCE,
    LIFT,
    COLUMNS,
};

typedef struct {
    const AditRuleModel *model;
    guint32 *rules;  /* point by point */
    guint32 *starts; /* by point, and one more: where its rules begin */
    gsize count;
} Spots;

static void clear_spots(Spots *spots)
{
    g_free(spots->rules);
    g_free(spots->starts);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spots, clear_spots)

/* Wraps the usual layer of points: it answers with rules, and shows which of them were picked in
 * place of the shared selection. */
typedef struct {
    AditLayer layer;
    AditRun *run;
    Spots spots;
    AditChart *holder; /* owns the points, and is never drawn */
    AditLayer *points;
    AditSelection *picked; /* points */
} RulePoints;

static void clear(AditLayer *layer)
{
    RulePoints *self = (RulePoints *)layer;
    adit_run_unref(self->run);
    adit_chart_free(self->holder);
    g_clear_pointer(&self->picked, adit_selection_unref);
    clear_spots(&self->spots);
}

static gboolean group_rules(Spots *self, GError **error)
{
    const AditRuleModel *model = self->model;
    g_autofree double *keys = adit_new(double, model->count, error);
    self->starts = adit_new(guint32, model->count + 1, error);
    if (!keys || !self->starts)
        return FALSE;
    for (gsize i = 0; i < model->count; i++)
        keys[i] = model->rules[i].count * (model->items->table->rows + 1.0) +
                  model->rules[i].premise_count;
    self->rules = adit_sorted_order(keys, model->count, error);
    for (gsize i = 0; self->rules && i < model->count; i++)
        if (i == 0 || keys[self->rules[i]] != keys[self->rules[i - 1]])
            self->starts[self->count++] = i;
    self->starts[self->count] = model->count;
    return self->rules != NULL;
}

/* The first rule of the highest lift at @point, which is one of the rarest consequence. */
static guint32 best_rule(const Spots *self, gsize point)
{
    const AditRule *rules = self->model->rules;
    guint32 best = self->rules[self->starts[point]];
    for (gsize i = self->starts[point]; i < self->starts[point + 1]; i++)
        if (rules[self->rules[i]].consequence_count < rules[best].consequence_count)
            best = self->rules[i];
    return best;
}

static void draw(AditLayer *layer, const AditCanvas *canvas, const AditFrame *frame)
{
    const RulePoints *self = (const RulePoints *)layer;
    AditCanvas of_rules = *canvas;
    of_rules.selection = adit_selection_count(self->picked) ? self->picked : NULL;
    self->points->class->draw(self->points, &of_rules, frame);
}

/* Takes @points, which may be NULL. */
static void pick(RulePoints *self, AditSelection *points, AditHit *hit)
{
    g_clear_pointer(&self->picked, adit_selection_unref);
    self->picked = points;
    hit->items = adit_selection_new(self->spots.model->count);
    for (gsize point = 0; point < self->spots.count; point++)
        for (gsize i = self->spots.starts[point];
             i < self->spots.starts[point + 1] && adit_selection_has(points, point); i++)
            adit_selection_add(hit->items, self->spots.rules[i]);
}

static gboolean hit_test(AditLayer *layer, const AditFrame *frame, AditPointer pointer,
                         AditHit *hit)
{
    RulePoints *self = (RulePoints *)layer;
    g_auto(AditHit) found = {0};
    if (!self->points->class->hit(self->points, frame, (AditPointer){pointer.at, ADIT_CLICK},
                                  &found)) {
        if (pointer.gesture != ADIT_CLICK || adit_selection_count(self->picked) == 0)
            return FALSE;
        pick(self, NULL, hit);
        return TRUE;
    }
    gsize point = 0;
    while (!adit_selection_has(found.rows, point))
        point++;
    const gsize others = self->spots.starts[point + 1] - self->spots.starts[point] - 1;
    g_autofree char *details = adit_rule_details(self->spots.model, best_rule(&self->spots, point));
    g_autofree char *more = g_strdup_printf(
        adit_plural("%s more rule is at this point", "%s more rules are at this point", others),
        adit_count_shown(others).text);
    hit->text = g_strjoin("\n", details, others > 0 ? more : NULL, NULL);
    hit->outline = found.outline;
    hit->round = TRUE;
    if (pointer.gesture == ADIT_CLICK)
        pick(self, g_steal_pointer(&found.rows), hit);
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

/* Cuts off the few highest @lifts where they would leave all the others one colour. Sets @top to
 * the cut, if there is one. */
static gboolean cap_lifts(double *lifts, gsize count, double *top, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(lifts, count, error);
    if (!order)
        return FALSE;
    const double cut = adit_round_step(lifts[order[count - 1 - count / 20]]);
    if (cut > lifts[order[0]] && lifts[order[count - 1]] > 1.5 * cut) {
        *top = cut;
        for (gsize i = 0; i < count; i++)
            lifts[i] = MIN(lifts[i], cut);
    }
    return TRUE;
}

static AditTable *tabulate(const Spots *self, double *top, GError **error)
{
    const double rows = self->model->items->table->rows;
    const char *const titles[COLUMNS] = {_("Support"), _("Confidence"), _("Lift")};
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("rules", self->count);
    double *values[COLUMNS];
    for (guint i = 0; i < COLUMNS; i++) {
        AditColumn *column = adit_column_new(self->count, error);
        if (!column)
            return NULL;
        values[i] = column->values;
        adit_table_builder_add(builder, adit_attribute_new(titles[i], ADIT_NUMERIC, NULL), column);
    }
    for (gsize point = 0; point < self->count; point++) {
        const AditRule *rule = &self->model->rules[best_rule(self, point)];
        values[SUPPORT][point] = 100.0 * rule->count / rows;
        values[CONFIDENCE][point] = 100 * adit_rule_confidence(rule);
        values[LIFT][point] = adit_rule_lift(rule, rows);
    }
    return cap_lifts(values[LIFT], self->count, top, error) ? adit_table_builder_finish(builder)
                                                            : NULL;
}

static AditAxis axis_for(const char *title, const AditStatistics *range)
{
    return (AditAxis){title, ADIT_AXIS_LINEAR, MIN(range->minimum, 0.9 * range->maximum),
                      range->maximum, .padded = TRUE};
}

static char *tell_colours(gboolean shared, double top)
{
    if (top == 0)
        return shared ? g_strdup(_("A point with several rules shows their highest lift")) : NULL;
    return g_strdup_printf(shared
                               ? _("A point with several rules shows their highest lift, up to %s")
                               : _("Lifts above %s have the top colour"),
                           adit_number_shown(top, 3).text);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    static const AditLayerClass class = {sizeof(RulePoints), clear, draw, hit_test, enclose};
    g_auto(Spots) spots = {.model = adit_scene_rules(scene)};
    if (spots.model->count == 0)
        return adit_message_figure(g_strdup(_("There are no rules to show")));
    double top = 0;
    g_autoptr(AditTable) table = group_rules(&spots, error) ? tabulate(&spots, &top, error) : NULL;
    g_autofree AditStatistics *ranges =
        table ? adit_statistics_new(table, (const guint[]){SUPPORT, CONFIDENCE}, 2, job, error)
              : NULL;
    if (!ranges)
        return NULL;
    AditAxis x = axis_for(_("Support (%)"), &ranges[SUPPORT]);
    const AditAxis y = axis_for(_("Confidence (%)"), &ranges[CONFIDENCE]);
    /* In baskets nearly all rules lie just above the least support. */
    if (x.low > 0 && x.high >= 10 * x.low) {
        x.kind = ADIT_AXIS_LOG;
        x.title = _("Support (%), on a logarithmic scale");
    }
    g_autoptr(AditChart) chart = adit_chart_new(
        x, y, g_strdup(_("The support and confidence of each rule, coloured by lift")));
    chart->note = tell_colours(spots.count < spots.model->count, top);
    RulePoints *self = (RulePoints *)adit_chart_add_layer(chart, &class, ADIT_ROWS);
    self->run = adit_run_ref(scene->run);
    self->spots = spots;
    spots = (Spots){0};
    self->holder = adit_chart_new(x, y, NULL);
    const AditPointsStyle style = {table,
                                   adit_table_stored_column(table, SUPPORT),
                                   adit_table_stored_column(table, CONFIDENCE),
                                   table,
                                   LIFT,
                                   .opacity = 0.9,
                                   .most_markers = MOST_MARKERS};
    if (!adit_chart_add_points(self->holder, &style, chart->legend, job, error))
        return NULL;
    self->points = self->holder->layers->pdata[0];
    return adit_chart_finish(&chart);
}

const AditView adit_support_confidence_view = {
    .id = "support-confidence",
    .title = N_("Plot"),
    .help = N_("Each rule by its support and confidence, coloured by lift."),
    .places = ADIT_IN_ASSOCIATE,
    .suits = adit_scene_has_rules,
    .build = build,
};
