/* Tukey's box plots: the box spans the quartiles, and the whiskers reach the farthest rows within
 * one and a half boxes of it. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "plot/layers/marks.h"
#include "plot/layers/points/points.h"
#include "plot/panel.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    USUAL_ATTRIBUTES = 6,
    MOST_ATTRIBUTES = 60,
    /* With more rows than this in all the plots, only outliers get points. */
    MOST_POINTS = 5000,
};

static const double HALF_WIDTH = 0.32;

typedef struct {
    gsize rows;
    double weight;
    double passed;   /* the weight so far, during a sweep */
    double previous; /* the value before this one in the sweep */
    double quartiles[3];
    int found;
    double whiskers[2];
} Box;

typedef struct {
    const AditTable *table;
    gint group_column;
    const AditLabels *labels; /* NULL puts all the rows in one box */
    const AditColumn *groups;
    const GArray *columns;
    AditJob job;
    AditFigure *cells[MOST_ATTRIBUTES];
} Plots;

static Box *box_of(const Plots *plots, Box *boxes, const AditColumn *values, gsize row)
{
    const double group = plots->groups->values[row];
    return isfinite(values->values[row]) && group >= 0 && adit_table_weight(plots->table, row) > 0
               ? &boxes[(gsize)group]
               : NULL;
}

/* A quartile that falls between two rows is their mean, as in a textbook. */
static gboolean measure(const Plots *plots, const AditColumn *values, Box *boxes, GError **error)
{
    g_autofree guint32 *order = adit_sorted_order(values->values, values->length, error);
    if (!order)
        return FALSE;
    for (gsize row = 0; row < values->length; row++) {
        Box *box = box_of(plots, boxes, values, row);
        if (box) {
            box->rows++;
            box->weight += adit_table_weight(plots->table, row);
            box->whiskers[0] = box->whiskers[1] = NAN;
        }
    }
    for (gsize i = 0; i < values->length; i++) {
        Box *box = box_of(plots, boxes, values, order[i]);
        if (!box)
            continue;
        const double value = values->values[order[i]];
        const double before = box->passed;
        const double slack = 1e-12 * box->weight;
        box->passed += adit_table_weight(plots->table, order[i]);
        for (; box->found < 3 && box->passed > box->weight * (box->found + 1) / 4 + slack;
             box->found++)
            box->quartiles[box->found] = before >= box->weight * (box->found + 1) / 4 - slack
                                             ? box->previous / 2 + value / 2
                                             : value;
        box->previous = value;
    }
    for (gsize row = 0; row < values->length; row++) {
        Box *box = box_of(plots, boxes, values, row);
        const double value = values->values[row];
        const double reach = box ? 1.5 * (box->quartiles[2] - box->quartiles[0]) : 0;
        if (box && value >= box->quartiles[0] - reach && value <= box->quartiles[2] + reach) {
            box->whiskers[0] = box->whiskers[0] < value ? box->whiskers[0] : value;
            box->whiskers[1] = box->whiskers[1] > value ? box->whiskers[1] : value;
        }
    }
    return TRUE;
}

static char *describe(const Box *box, const char *name, const AditAttribute *attribute)
{
    const char *const titles[] = {_("Upper whisker"), _("Upper quartile"), _("Median"),
                                  _("Lower quartile"), _("Lower whisker")};
    const double values[] = {box->whiskers[1], box->quartiles[2], box->quartiles[1],
                             box->quartiles[0], box->whiskers[0]};
    GString *text = g_string_new(name);
    g_string_append_printf(text, "\n%s: %s", _("Rows"), adit_count_shown(box->rows).text);
    for (gsize i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *value = adit_attribute_show(attribute, values[i], 5);
        g_string_append_printf(text, "\n%s: %s", titles[i], value);
    }
    return g_string_free(text, FALSE);
}

static void add_level(AditMarks *marks, double group, double half_width, double value,
                      AditMark mark)
{
    adit_marks_add_line(
        marks, (const AditPoint[]){{group - half_width, value}, {group + half_width, value}}, 2,
        mark);
}

static void add_box(AditMarks *marks, AditMarks *medians, const Box *box, guint group,
                    const char *details)
{
    const AditPaint paint = adit_group_paint(group);
    const AditMark line = {.stroke = paint, .width = 1.5};
    for (gsize end = 0; end < 2; end++) {
        adit_marks_add_line(
            marks,
            (const AditPoint[]){{group, box->quartiles[2 * end]}, {group, box->whiskers[end]}}, 2,
            line);
        add_level(marks, group, HALF_WIDTH / 2, box->whiskers[end], line);
    }
    adit_marks_add_rect(
        marks, (AditPoint){group - HALF_WIDTH, box->quartiles[0]},
        (AditPoint){group + HALF_WIDTH, box->quartiles[2]},
        (AditMark){adit_faded(paint, 0.25), paint, 1.5, .details = details, .group = group + 1});
    add_level(medians, group, HALF_WIDTH, box->quartiles[1],
              (AditMark){.stroke = ADIT_INK, .width = 2, .details = details});
}

static gboolean add_rows(AditChart *chart, const Plots *plots, guint column,
                         const AditColumn *values, Box *boxes, GError **error)
{
    const gboolean all = values->length * plots->columns->len <= MOST_POINTS;
    g_autofree guint32 *rows = adit_new(guint32, values->length, error);
    gsize count = 0;
    for (gsize row = 0; rows && row < values->length; row++) {
        const Box *box = box_of(plots, boxes, values, row);
        if (box && (all || values->values[row] < box->whiskers[0] ||
                    values->values[row] > box->whiskers[1]))
            rows[count++] = row;
    }
    g_autoptr(AditTable) shown = rows ? adit_table_view(plots->table, rows, count, error) : NULL;
    g_autoptr(AditColumn) y = shown ? adit_table_dense_column(shown, column, error) : NULL;
    g_autoptr(AditColumn) x = y ? adit_column_new(count, error) : NULL;
    if (!x)
        return FALSE;
    for (gsize i = 0; i < count; i++)
        x->values[i] = plots->groups->values[rows[i]];
    const AditPointsStyle style = {shown,
                                   x,
                                   y,
                                   plots->labels ? shown : NULL,
                                   plots->group_column,
                                   .jitter = {HALF_WIDTH * 0.6},
                                   .opacity = 0.7,
                                   .sources = {{shown, column}},
                                   .most_markers = ADIT_MOST_MARKERS / plots->columns->len};
    return adit_chart_add_points(chart, &style, NULL, &plots->job, error);
}

static AditFigure *box_chart(const Plots *plots, guint column, GError **error)
{
    const AditAttribute *attribute = plots->table->attributes[column];
    const guint count = MAX(adit_labels_count(plots->labels), 1);
    g_autoptr(AditColumn) values = adit_table_dense_column(plots->table, column, error);
    g_autofree Box *boxes = adit_new(Box, count, error);
    if (!values || !boxes || !measure(plots, values, boxes, error))
        return NULL;
    const AditAxis across = {.kind = plots->labels ? ADIT_AXIS_NOMINAL : ADIT_AXIS_HIDDEN,
                             .low = -0.8,
                             .high = 0.8,
                             .labels = plots->labels,
                             .fixed = TRUE};
    /* Among many plots, the legend names the groups. */
    const AditAxis unnamed = {
        .kind = ADIT_AXIS_HIDDEN, .low = -0.6, .high = count - 0.4, .fixed = TRUE};
    g_autoptr(AditChart) chart = adit_chart_new(
        plots->columns->len > 2 ? unnamed : across, adit_axis_for(attribute, NAN, NAN),
        g_strdup_printf(_("Box plots of %s"), adit_attribute_title(attribute)));
    gint32 *groups = adit_new(gint32, values->length, error);
    if (!groups)
        return NULL;
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (gsize row = 0; row < values->length; row++) {
        const Box *box = box_of(plots, boxes, values, row);
        groups[row] = box ? box - boxes : -1;
        low = box ? MIN(low, values->values[row]) : low;
        high = box ? MAX(high, values->values[row]) : high;
    }
    adit_chart_include(chart, (AditPoint){NAN, low});
    adit_chart_include(chart, (AditPoint){NAN, high});
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    AditMarks *medians = adit_chart_add_marks(chart, ADIT_ABOVE_ROWS);
    adit_marks_set_groups(marks, plots->table, groups, count);
    for (guint group = 0; group < count; group++) {
        g_autofree char *details = describe(
            &boxes[group], plots->labels ? adit_labels_get(plots->labels, group) : attribute->name,
            attribute);
        if (boxes[group].rows > 0)
            add_box(marks, medians, &boxes[group], group, details);
    }
    return add_rows(chart, plots, column, values, boxes, error) ? adit_chart_finish(&chart) : NULL;
}

static void build_cell(Plots *plots, const AditChunk *chunk)
{
    plots->cells[chunk->begin] =
        box_chart(plots, g_array_index(plots->columns, guint, chunk->begin), chunk->error);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    g_autoptr(AditPanel) panel =
        adit_panel_new(g_strdup(_("Box plots of each attribute in each group")));
    AditChannel colour;
    Plots plots = {.job = adit_job_aside(job)};
    if (!adit_choose_colour(scene, settings, &colour, error))
        return NULL;
    g_autoptr(GArray) columns = adit_choose_attributes(scene, settings, colour, USUAL_ATTRIBUTES,
                                                       MOST_ATTRIBUTES, &panel->note, job, error);
    g_autoptr(AditTable) table =
        columns ? adit_table_with_groups(scene->table, colour, &plots.group_column, error) : NULL;
    if (!table)
        return NULL;
    g_autoptr(AditColumn) groups = plots.group_column >= 0
                                       ? adit_table_dense_column(table, plots.group_column, error)
                                       : adit_column_new(table->rows, error);
    plots.table = table;
    plots.labels = plots.group_column >= 0 ? table->attributes[plots.group_column]->labels : NULL;
    plots.groups = groups;
    plots.columns = columns;
    const gboolean done =
        groups && adit_parallel_for(job, columns->len, 1, build_cell, &plots, error);
    for (guint i = 0; i < columns->len; i++)
        adit_panel_add(panel, plots.cells[i]);
    if (plots.labels)
        adit_legend_add_groups(panel->legend, table, plots.group_column, ADIT_KEY_MARKER);
    if (table->rows * columns->len > MOST_POINTS)
        adit_note_append(&panel->note,
                         g_strdup(_("Only the rows beyond the whiskers have points.")));
    panel->least_width = MAX(150, 60 + 8.0 * adit_labels_count(plots.labels));
    panel->aspect = MAX(panel->least_width / 150, 1);
    return done ? adit_panel_finish(&panel) : NULL;
}

static gboolean suits(const AditScene *scene)
{
    return adit_scene_has_inputs(scene, ADIT_NUMERIC_TYPES, 1);
}

static const AditOption options[] = {
    ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_NUMERIC_TYPES),
    ADIT_GROUPS_OPTION,
    {0},
};

const AditView adit_box_plot_view = {
    .id = "box-plot",
    .title = N_("Boxes"),
    .help = N_("The median, quartiles and outliers of each attribute in each group."),
    .places = ADIT_IN_VISUALIZE,
    .options = options,
    .suits = suits,
    .build = build,
};
