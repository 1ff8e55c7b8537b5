/* A bar for each row, by cluster and then from the best placed to the worst (Rousseeuw 1987). */
#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "plot/view.h"
#include "plot/views/cluster/clustering.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    MOST_BARS = 400,
};

/* Of the height, between two clusters. */
static const double GAP = 0.025;

typedef struct {
    const AditRun *run;
    const AditTable *table; /* cluster and silhouette, in order of cluster */
    const double *values;
    AditChart *chart;
    AditMarks *marks;
    gint32 *bars; /* of the rows */
    guint bar_count;
    double y;
} Drawing;

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_clustered(scene) &&
           !isnan(adit_report_number(scene->run->report, "silhouette"));
}

static char *bar_name(const Drawing *drawing, gsize row, gsize count)
{
    if (count > 1)
        return adit_rows_shown(count);
    const AditTable *data = drawing->run->data;
    const guint32 id = adit_table_id(drawing->table, row);
    if (id < data->rows && adit_table_id(data, id) == id)
        return adit_table_row_name(data, id);
    return adit_table_row_name(drawing->table, row);
}

static gboolean add_cluster(Drawing *drawing, gsize begin, gsize end, GError **error)
{
    const gsize count = end - begin;
    const gsize step = (drawing->table->rows + MOST_BARS - 1) / MOST_BARS;
    const guint cluster = (guint)adit_table_value(drawing->table, begin, 0);
    const char *name = adit_labels_get(drawing->table->attributes[0]->labels, cluster);
    g_autofree guint32 *order = adit_sorted_order(drawing->values + begin, count, error);
    if (!order)
        return FALSE;
    double total = 0;
    for (gsize first = 0; first < count; first += step) {
        const gsize size = MIN(step, count - first);
        double sum = 0;
        for (gsize i = first; i < first + size; i++) {
            sum += drawing->values[begin + order[count - 1 - i]];
            drawing->bars[begin + order[count - 1 - i]] = drawing->bar_count;
        }
        g_autofree char *heading = bar_name(drawing, begin + order[count - 1 - first], size);
        g_autofree char *details = g_strdup_printf(_("%s\nCluster: %s\nSilhouette: %s"), heading,
                                                   name, adit_number_shown(sum / size, 3).text);
        const AditPoint corner = {sum / size, drawing->y + first + size};
        adit_marks_add_rect(drawing->marks, (AditPoint){0, drawing->y + first}, corner,
                            (AditMark){adit_group_paint(cluster), .details = details,
                                       .group = ++drawing->bar_count,
                                       .selected = ADIT_FILL_SIDEWAYS});
        adit_chart_include(drawing->chart, corner);
        total += sum;
    }
    /* Translators: a cluster's name, and its mean silhouette. */
    g_autofree char *caption =
        g_strdup_printf(_("%s: mean %s"), name, adit_number_shown(total / count, 2).text);
    adit_marks_add_text(
        drawing->marks, (AditPoint){0.99, drawing->y + 0.75 * count}, caption,
        (AditTextStyle){.align_x = 1, .align_y = 0.5, .max_width = 260, .halo = TRUE});
    drawing->y += count;
    return TRUE;
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditReport *report = scene->run->report;
    const AditTable *table = adit_report_table(report, "silhouettes");
    const double mean = adit_report_number(report, "silhouette");
    g_autoptr(AditColumn) values = adit_table_dense_column(table, 1, error);
    g_autofree gint32 *bars = values ? adit_new(gint32, table->rows, error) : NULL;
    if (!bars)
        return NULL;
    g_autoptr(AditChart) chart = adit_chart_new(
        (AditAxis){_("Silhouette: near 1 is well placed, below 0 is nearer another cluster"),
                   .high = 1},
        (AditAxis){.kind = ADIT_AXIS_HIDDEN, .high = 1, .reversed = TRUE, .padded = TRUE},
        g_strdup_printf(_("Silhouettes of the rows, with a mean of %s"),
                        adit_number_shown(mean, 3).text));
    Drawing drawing = {
        scene->run, table, values->values, chart, adit_chart_add_marks(chart, ADIT_ROWS), bars};
    const double gap = table->rows * fmin(GAP, 0.2 / adit_report_number(report, "clusters"));
    for (gsize begin = 0, end = 1; end <= table->rows; end++) {
        if (end < table->rows &&
            adit_table_value(table, end, 0) == adit_table_value(table, begin, 0))
            continue;
        if (!add_cluster(&drawing, begin, end, error))
            return NULL;
        drawing.y += gap;
        begin = end;
    }
    adit_marks_set_groups(drawing.marks, table, g_steal_pointer(&bars), drawing.bar_count);
    adit_marks_add_line(drawing.marks, (const AditPoint[]){{mean, -gap}, {mean, drawing.y}}, 2,
                        (AditMark){.stroke = ADIT_INK, .width = 1.3, .dashed = TRUE});
    adit_legend_add_groups(chart->legend, adit_report_table(report, "assignments"), 0,
                           ADIT_KEY_BOX);
    adit_legend_add(chart->legend, _("Mean"), ADIT_KEY_DASHES, ADIT_INK, ADIT_SHAPE_CIRCLE);
    if (adit_report_find(report, "index_sample"))
        chart->note =
            g_strdup_printf(_("A sample of %s rows."), adit_count_shown(table->rows).text);
    return adit_chart_finish(&chart);
}

const AditView adit_silhouette_view = {
    .id = "silhouette",
    .title = N_("Silhouette"),
    .help = N_("How much nearer each row is to its own cluster than to the next."),
    .places = ADIT_IN_CLUSTER,
    .suits = suits,
    .build = build,
};
