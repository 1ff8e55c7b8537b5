#include "engine/base/sort.h"
#include "plot/layers/marks.h"
#include "plot/view.h"

enum {
    MOST_ATTRIBUTES = 20,
    /* With more classes, the bars would be hairs, so their mean is shown. */
    MOST_CLASSES = 7,
    MOST_BARS = 64,
};

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLASSIFY) && adit_scene_section(scene, "attribute_weights");
}

/* Of the classes that have weights. */
static double mean_weight(const AditSection *weights, gsize input)
{
    double sum = 0;
    double count = 0;
    for (gsize c = 0; c < weights->columns; c++) {
        const double weight = weights->values[input * weights->columns + c];
        sum += isnan(weight) ? 0 : weight;
        count += !isnan(weight);
    }
    return sum / MAX(count, 1);
}

static void add_bars(AditChart *chart, const AditSection *weights, const guint32 *order,
                     guint count, guint classes)
{
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    const double thickness = 0.78 / classes;
    for (guint i = 0; i < count * classes; i++) {
        const guint place = i / classes;
        const guint c = i % classes;
        const gsize input = order[place];
        const double weight =
            classes > 1 ? weights->values[input * classes + c] : mean_weight(weights, input);
        if (isnan(weight))
            continue;
        const AditNumberText shown = adit_number_shown(weight, 3);
        const char *name = adit_labels_get(weights->row_labels, input);
        g_autofree char *details =
            classes > 1 ? g_strdup_printf(_("%s\nWeight for %s: %s"), name,
                                          adit_labels_get(weights->column_labels, c), shown.text)
                        : g_strdup_printf(_("%s\nWeight: %s"), name, shown.text);
        const double top = place - 0.39 + c * thickness;
        adit_chart_include(chart, (AditPoint){1.04 * weight, place});
        adit_marks_add_rect(
            marks, (AditPoint){0, top}, (AditPoint){weight, top + thickness},
            (AditMark){classes > 1 ? adit_group_paint(c) : adit_paint(ADIT_PAINT_SHADE, 0.6),
                       .label = shown.text, .label_size = 0.88, .details = details});
    }
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditSection *weights = adit_scene_section(scene, "attribute_weights");
    const gboolean by_class = weights->column_labels != NULL;
    const guint classes = weights->columns <= MOST_CLASSES ? weights->columns : 1;
    const guint count = MIN(weights->rows, MIN(MOST_ATTRIBUTES, MOST_BARS / classes));
    g_autofree double *keys = g_new(double, weights->rows);
    for (gsize input = 0; input < weights->rows; input++)
        keys[input] = -mean_weight(weights, input);
    g_autofree guint32 *order = adit_sorted_order(keys, weights->rows, error);
    if (!order)
        return NULL;
    g_autoptr(AditLabels) names = adit_labels_new();
    for (guint i = 0; i < count; i++)
        adit_labels_add(names, adit_labels_get(weights->row_labels, order[i]));
    const char *title = !by_class ? _("Weight: information about the class, in bits")
                        : classes == weights->columns
                            ? _("Weight in the distance to a row of the class")
                            : _("Weight in the distance, averaged over the classes");
    g_autoptr(AditChart) chart =
        adit_chart_new((AditAxis){title, ADIT_AXIS_LINEAR, 0,
                                  keys[order[0]] < 0 ? -keys[order[0]] : 1, .fixed = TRUE},
                       (AditAxis){NULL, ADIT_AXIS_NOMINAL, .labels = names, .reversed = TRUE},
                       g_strdup(_("The weights that the model has learnt for the attributes")));
    if (count < weights->rows)
        chart->note =
            g_strdup_printf(_("Top %u of %s"), count, adit_count_shown(weights->rows).text);
    if (classes > 1)
        adit_legend_add_groups(chart->legend, scene->table, scene->table->class_column,
                               ADIT_KEY_BOX);
    add_bars(chart, weights, order, count, classes);
    return adit_chart_finish(&chart);
}

const AditView adit_weights_view = {
    .id = "weights",
    .title = N_("Weights"),
    .help = N_("How much each attribute counts in the distance, as the model has learnt it."),
    .places = ADIT_IN_CLASSIFY,
    .suits = suits,
    .build = build,
};
