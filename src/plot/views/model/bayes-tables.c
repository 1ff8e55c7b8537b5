/* What naive Bayes has learnt: a table of counts or a set of densities for each attribute. */
#include "engine/table/statistics.h"
#include "plot/layers/marks.h"
#include "plot/panel.h"
#include "plot/views/classify/outcomes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"
#include "plot/views/common/worksheet.h"
#include "plot/views/model/arithmetic.h"

enum {
    USUAL_ATTRIBUTES = 36,
    MOST_ATTRIBUTES = 100,
    MOST_CLASSES = 30,
    MOST_LABELS = 200,
    MOST_FILLED_CURVES = 4,
    CURVE_POINTS = 160,
    /* Further points near each mean, so that a narrow peak is not missed. */
    PEAK_POINTS = 25,
};

typedef struct {
    const AditNaiveBayes *model;
    const AditTable *table;
    const AditLabels *labels;
    const GArray *classes; /* those that are shown */
    GStringChunk *texts;
} Tables;

static guint class_at(const Tables *tables, guint place)
{
    return g_array_index(tables->classes, guint, place);
}

static AditWorksheet *new_table(const Tables *tables, const char *title)
{
    AditWorksheet *sheet =
        adit_worksheet_new(tables->classes->len + 1, tables->table, g_strdup(title));
    adit_worksheet_set_compact(sheet);
    AditCell cells[MOST_CLASSES + 1] = {{title, .bold = TRUE}};
    for (guint i = 0; i < tables->classes->len; i++) {
        cells[i + 1] = adit_class_cell(tables->labels, class_at(tables, i));
        cells[i + 1].bold = FALSE;
    }
    adit_worksheet_add_line(sheet, cells, FALSE);
    return sheet;
}

/* Takes @heading. */
static AditCell count_cell(const Tables *tables, AditFactor factor, guint label, char *heading)
{
    g_autofree char *taken = heading;
    const AditNumberText fraction = adit_factor_shown(&factor);
    char *text =
        factor.total_added > 0
            ? g_strdup_printf("%s  (%s)", adit_weight_shown(factor.count).text, fraction.text)
            : g_strdup(fraction.text);
    return (AditCell){adit_keep_text(tables->texts, text),
                      .details = adit_keep_text(tables->texts, adit_factor_details(&factor, taken)),
                      .bar = adit_group_paint(label),
                      .share = factor.value,
                      .range_count = 1,
                      .ranges = {{tables->table->class_column, label, label}}};
}

static AditFigure *priors_figure(const Tables *tables)
{
    const char *name = adit_table_class(tables->table)->name;
    AditWorksheet *sheet = adit_worksheet_new(2, tables->table, g_strdup(name));
    adit_worksheet_set_compact(sheet);
    adit_worksheet_add_line(sheet, (const AditCell[]){{name, .bold = TRUE}, {_("Prior")}}, FALSE);
    for (guint i = 0; i < tables->classes->len; i++) {
        const guint label = class_at(tables, i);
        const AditCell cells[] = {
            {adit_labels_get(tables->labels, label), .key = adit_group_paint(label)},
            count_cell(tables, adit_naive_bayes_prior(tables->model, label), label,
                       g_strdup_printf("P(%s)", adit_labels_get(tables->labels, label))),
        };
        adit_worksheet_add_line(sheet, cells, i == 0);
    }
    return adit_worksheet_figure(sheet);
}

static AditFigure *counts_figure(const Tables *tables, guint input)
{
    const guint column = tables->table->inputs[input];
    const AditAttribute *attribute = tables->table->attributes[column];
    const guint values = adit_labels_count(attribute->labels);
    AditWorksheet *sheet = new_table(tables, attribute->name);
    for (guint value = 0; value < MIN(values, MOST_LABELS); value++) {
        AditCell cells[MOST_CLASSES + 1] = {{adit_labels_get(attribute->labels, value)}};
        for (guint i = 0; i < tables->classes->len; i++) {
            const guint label = class_at(tables, i);
            AditCell *cell = &cells[i + 1];
            *cell = count_cell(tables, adit_naive_bayes_factor(tables->model, input, label, value),
                               label,
                               g_strdup_printf("P(%s = %s | %s)", attribute->name, cells[0].text,
                                               adit_labels_get(tables->labels, label)));
            cell->ranges[cell->range_count++] = (AditRowRange){column, value, value};
        }
        adit_worksheet_add_line(sheet, cells, value == 0);
    }
    g_autofree char *note = g_strdup_printf(_("Showing the first %u of %s labels."), MOST_LABELS,
                                            adit_count_shown(values).text);
    if (values > MOST_LABELS)
        adit_worksheet_add_paragraph(sheet, (AditCell){note, .muted = TRUE}, FALSE);
    return adit_worksheet_figure(sheet);
}

/* Rounding makes steps of a normal, which the smooth curve through them shows better. */
static double density_at(const Tables *tables, guint input, guint label, double value)
{
    const AditFactor factor = adit_naive_bayes_factor(tables->model, input, label, value);
    if (factor.kind == ADIT_FACTOR_KERNEL)
        return factor.value / factor.precision;
    const double z = (value - factor.mean) / factor.deviation;
    return exp(-z * z / 2) / (factor.deviation * sqrt(2 * G_PI));
}

static gint by_x(const AditPoint *a, const AditPoint *b)
{
    return (a->x > b->x) - (a->x < b->x);
}

/* Returns the curve's height. */
static double add_density(const Tables *tables, AditMarks *marks, const AditAxis *axis, guint input,
                          guint label)
{
    const AditFactor fit = adit_naive_bayes_factor(tables->model, input, label, axis->low);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(AditPoint));
    double height = 0;
    for (int i = 0; i <= CURVE_POINTS + PEAK_POINTS; i++) {
        const double share = (double)i / CURVE_POINTS;
        const double x =
            i <= CURVE_POINTS
                ? axis->low * (1 - share) + axis->high * share
                : fit.mean + fit.deviation * (i - CURVE_POINTS - (PEAK_POINTS + 1) / 2.0) / 3;
        if (!(x >= axis->low && x <= axis->high))
            continue;
        const AditPoint point = {x, density_at(tables, input, label, x)};
        height = fmax(height, point.y);
        g_array_append_val(points, point);
    }
    g_array_sort(points, (GCompareFunc)by_x);
    g_autofree char *details =
        g_strdup_printf(fit.kind == ADIT_FACTOR_KERNEL ? _("%s\nMean %s, kernel width %s")
                                                       : _("%s\nMean %s, deviation %s"),
                        adit_labels_get(tables->labels, label), adit_number_shown(fit.mean, 4).text,
                        adit_number_shown(fit.deviation, 4).text);
    adit_marks_add_line(
        marks, (const AditPoint *)points->data, points->len,
        (AditMark){.stroke = adit_group_paint(label), .width = 2, .details = details});
    g_array_append_vals(points, (const AditPoint[]){{axis->high, 0}, {axis->low, 0}}, 2);
    if (tables->classes->len <= MOST_FILLED_CURVES)
        adit_marks_add_polygon(
            marks, (const AditPoint *)points->data, points->len,
            (AditMark){adit_faded(adit_group_paint(label), 0.13), .details = details});
    return height;
}

static AditFigure *densities_figure(const Tables *tables, guint input, const AditJob *job,
                                    GError **error)
{
    const AditAttribute *attribute = tables->table->attributes[tables->table->inputs[input]];
    g_autofree AditStatistics *range =
        adit_statistics_new(tables->table, &tables->table->inputs[input], 1, job, error);
    if (!range)
        return NULL;
    if (!(range->maximum > range->minimum) ||
        adit_naive_bayes_factor(tables->model, input, 0, 0).kind == ADIT_FACTOR_NONE)
        return adit_message_figure(g_strdup_printf(_("“%s” does not vary."), attribute->name));
    const double margin = range->maximum / 8 - range->minimum / 8;
    AditAxis axis = adit_axis_for(attribute, fmax(range->minimum - margin, -G_MAXDOUBLE),
                                  fmin(range->maximum + margin, G_MAXDOUBLE));
    axis.title = NULL;
    axis.padded = FALSE;
    AditChart *chart =
        adit_chart_new(axis, (AditAxis){NULL, ADIT_AXIS_LINEAR, 0, 0}, g_strdup(attribute->name));
    chart->title = g_strdup(attribute->name);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    for (guint i = 0; i < tables->classes->len; i++)
        if (adit_naive_bayes_factor(tables->model, input, class_at(tables, i), 0).total > 0)
            adit_chart_include(chart,
                               (AditPoint){NAN, 1.05 * add_density(tables, marks, &axis, input,
                                                                   class_at(tables, i))});
    return &chart->figure;
}

static gboolean add_inputs(AditPanel *panel, const Tables *tables, const GArray *columns,
                           const AditJob *job, GError **error)
{
    const AditTable *table = tables->table;
    guint most_labels = 0;
    gboolean curves = FALSE;
    for (guint input = 0; input < table->input_count; input++) {
        guint place = 0;
        while (place < columns->len && g_array_index(columns, guint, place) != table->inputs[input])
            place++;
        if (place == columns->len)
            continue;
        const AditLabels *labels = table->attributes[table->inputs[input]]->labels;
        most_labels = MAX(most_labels, adit_labels_count(labels));
        curves |= !labels;
        if (!adit_panel_add(panel, labels ? counts_figure(tables, input)
                                          : densities_figure(tables, input, job, error)))
            return FALSE;
    }
    const guint classes = tables->classes->len;
    panel->least_width = most_labels > 0 ? MIN(110 + 75 * classes, 620) : 200;
    panel->aspect =
        0.85 * panel->least_width / MAX(curves ? 130 : 0, 52 + 24 * MIN(most_labels, 10));
    if (curves) {
        adit_legend_add_groups(panel->legend, table, table->class_column, ADIT_KEY_BOX);
        adit_note_append(&panel->note, g_strdup(_("A curve is the density fitted to a class.")));
    }
    const AditFactor prior = adit_naive_bayes_prior(tables->model, class_at(tables, 0));
    if (prior.total_added > 0)
        adit_note_append(
            &panel->note,
            g_strdup(_("A cell has a count and, in brackets, its smoothed fraction.")));
    return TRUE;
}

static gboolean suits(const AditScene *scene)
{
    return scene->run && adit_as_naive_bayes(scene->run->model);
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditNaiveBayes *model = adit_as_naive_bayes(scene->run->model);
    const AditTable *table = adit_naive_bayes_table(model);
    const guint outputs = scene->run->model->outputs;
    g_autoptr(AditPanel) panel = adit_panel_new(
        g_strdup(_("The counts and densities of naive Bayes, by attribute and class")));
    g_autoptr(GArray) columns = adit_choose_attributes(
        scene, settings, (AditChannel){scene->table, scene->table->class_column}, USUAL_ATTRIBUTES,
        MOST_ATTRIBUTES, &panel->note, job, error);
    g_autofree double *sizes =
        columns ? adit_label_weights(table, table->class_column, error) : NULL;
    if (!sizes)
        return NULL;
    for (guint label = 0; label < outputs; label++)
        sizes[label] += G_MINDOUBLE;
    g_autoptr(GArray) classes = adit_largest_positions(sizes, outputs, MOST_CLASSES);
    if (classes->len < outputs)
        adit_note_append(&panel->note, adit_largest_classes_note(classes->len, outputs));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    const Tables tables = {model, table, adit_table_class(table)->labels, classes, texts};
    if (!add_inputs(panel, &tables, columns, job, error))
        return NULL;
    adit_panel_add(panel, priors_figure(&tables));
    return adit_panel_finish(&panel);
}

static const AditOption options[] = {ADIT_SHOWN_ATTRIBUTES_OPTION(ADIT_PLOTTED_TYPES), {0}};

const AditView adit_bayes_tables_view = {
    .id = "bayes-tables",
    .title = N_("Model"),
    .help = N_("Each attribute’s counts or fitted densities by class; a click on a count selects "
               "its rows."),
    .places = ADIT_IN_CLASSIFY,
    .options = options,
    .suits = suits,
    .build = build,
};
