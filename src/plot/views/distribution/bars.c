#include "plot/views/distribution/bars.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/axis.h"
#include "plot/views/common/texts.h"

enum {
    MOST_CLASS_COLOURS = 30,
    FEWEST_BARS = 10,
};

/* In doubles 0.3 / 0.1 is just below 3, yet 0.3 belongs to the bar that starts there. */
static const double EDGE_SLACK = 1e-9;

static gboolean all_whole(const AditColumn *values)
{
    for (gsize row = 0; row < values->length; row++)
        if (fabs(values->values[row] - rint(values->values[row])) > 0)
            return FALSE;
    return TRUE;
}

static void place_bins(AditBars *bars, AditBarsRequest request, const AditColumn *values)
{
    const double low = bars->statistics.minimum;
    const double high = bars->statistics.maximum;
    if (isnan(low))
        return;
    const double wanted =
        request.fill ? request.most_bars
                     : MIN(MAX(2.2 * sqrt(values->length), FEWEST_BARS), request.most_bars);
    const double step = high / wanted - low / wanted;
    bars->whole = all_whole(values) && fmax(-low, high) < 1e15;
    if (bars->whole && high - low < request.most_bars)
        bars->width = 1;
    else
        bars->width = adit_round_step(
            fmax(step > 0 ? 0.8 * step : fabs(low) / 10, fmax(fmax(-low, high) * 1e-14, 1e-300)));
    bars->whole &= bars->width >= 1;
    bars->origin = bars->width * floor(low / bars->width + EDGE_SLACK) - (bars->whole ? 0.5 : 0);
    const double count = ceil(high / bars->width - bars->origin / bars->width - EDGE_SLACK);
    bars->count = (guint)CLAMP(count, 1, 2.0 * request.most_bars + 2);
}

/* Returns the bar of each label, or -1. */
static gint32 *place_labels(AditBars *bars, AditBarsRequest request, GError **error)
{
    const AditLabels *labels = request.table->attributes[request.column]->labels;
    const guint count = adit_labels_count(labels);
    g_autofree double *weights = adit_label_weights(request.table, request.column, error);
    for (guint label = 0; weights && label < count; label++)
        weights[label] = count > request.most_bars ? -weights[label] : 0;
    g_autofree guint32 *order = weights ? adit_sorted_order(weights, count, error) : NULL;
    gint32 *bar_of_label = order ? adit_new(gint32, count, error) : NULL;
    bars->labels = adit_labels_new();
    bars->count = MIN(count, request.most_bars);
    for (guint rank = 0; bar_of_label && rank < count; rank++) {
        bar_of_label[order[rank]] = rank < bars->count ? (gint32)rank : -1;
        if (rank >= bars->count)
            continue;
        g_autofree char *start = adit_text_start(adit_labels_get(labels, order[rank]));
        adit_labels_add_distinct(bars->labels, start);
    }
    return bar_of_label;
}

static void count_rows(AditBars *bars, const AditTable *table, const AditColumn *values,
                       const gint32 *bar_of_label, const AditColumn *colours)
{
    const double scale = 1 / bars->width;
    const double shift = EDGE_SLACK - bars->origin * scale;
    for (gsize row = 0; row < table->rows; row++) {
        const double value = values->values[row];
        gint32 bar = -1;
        if (isfinite(value))
            bar = bar_of_label ? bar_of_label[(gsize)value]
                               : (gint32)CLAMP(value * scale + shift, 0, bars->count - 1);
        const guint colour = !colours || isnan(colours->values[row]) ? bars->colours - 1
                                                                     : (guint)colours->values[row];
        bars->groups[row] = bar < 0 ? -1 : (gint32)(bar * bars->colours + colour);
        if (bar >= 0)
            bars->weights[bars->groups[row]] += adit_table_weight(table, row);
    }
    for (gsize bar = 0; bar < bars->count; bar++) {
        double height = 0;
        for (guint colour = 0; colour < bars->colours; colour++)
            height += bars->weights[bar * bars->colours + colour];
        bars->tallest = fmax(bars->tallest, height);
    }
}

AditBars *adit_bars_new(AditBarsRequest request, const AditJob *job, GError **error)
{
    const AditTable *table = request.table;
    const AditJob aside = adit_job_aside(job);
    g_autofree AditStatistics *statistics =
        adit_statistics_new(table, &request.column, 1, &aside, error);
    g_autoptr(AditColumn) values = adit_table_dense_column(table, request.column, error);
    g_autoptr(AditColumn) colours = NULL;
    if (!statistics || !values ||
        (request.colour_column >= 0 &&
         !(colours = adit_table_dense_column(table, request.colour_column, error))))
        return NULL;
    g_autoptr(AditBars) bars = g_new0(AditBars, 1);
    bars->statistics = *statistics;
    bars->colours =
        1 + (colours ? adit_labels_count(table->attributes[request.colour_column]->labels) : 0);
    bars->origin = -0.5;
    bars->width = 1;
    g_autofree gint32 *bar_of_label = NULL;
    if (!table->attributes[request.column]->labels)
        place_bins(bars, request, values);
    else if (!(bar_of_label = place_labels(bars, request, error)))
        return NULL;
    bars->weights = adit_new(double, (gsize)bars->count * bars->colours, error);
    bars->groups = adit_new(gint32, table->rows, error);
    if (!bars->weights || !bars->groups)
        return NULL;
    count_rows(bars, table, values, bar_of_label, colours);
    return g_steal_pointer(&bars);
}

void adit_bars_free(AditBars *bars)
{
    g_clear_pointer(&bars->labels, adit_labels_unref);
    g_free(bars->weights);
    g_free(bars->groups);
    g_free(bars);
}

AditPaint adit_bars_paint(const AditBars *bars, guint colour)
{
    if (bars->colours == 1)
        return adit_paint(ADIT_PAINT_SHADE, 0.6);
    return colour + 1 < bars->colours ? adit_group_paint(colour) : ADIT_MUTED;
}

gint adit_colouring_class(const AditTable *table)
{
    const AditAttribute *class_attribute = adit_table_class(table);
    return class_attribute && class_attribute->type == ADIT_NOMINAL &&
                   adit_labels_count(class_attribute->labels) <= MOST_CLASS_COLOURS
               ? table->class_column
               : -1;
}
