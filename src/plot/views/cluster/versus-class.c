/* How many rows of each class lie in each cluster. */
#include "engine/base/sort.h"
#include "plot/view.h"
#include "plot/views/cluster/clustering.h"
#include "plot/views/common/choices.h"

#include "engine/base/memory.h"
#include "plot/views/common/texts.h"

enum {
    MOST_CLASSES = 30,
};

typedef struct {
    const AditSection *counts;
    const GArray *clusters;
    const GArray *classes;
} Crossing;

static gboolean suits(const AditScene *scene)
{
    return adit_scene_is_clustered(scene) && adit_scene_section(scene, "adjusted_rand");
}

static GArray *largest_classes(const AditSection *counts, AditLabels *names, GError **error)
{
    g_autofree double *totals = adit_new(double, counts->columns, error);
    if (!totals)
        return NULL;
    for (gsize i = 0; i < counts->rows * counts->columns; i++)
        totals[i % counts->columns] += counts->values[i];
    GArray *classes = adit_largest_positions(totals, counts->columns, MOST_CLASSES);
    for (guint i = 0; i < classes->len; i++)
        adit_labels_add(names,
                        adit_labels_get(counts->column_labels, g_array_index(classes, guint, i)));
    return classes;
}

static gboolean link_rows(AditMarks *marks, const AditRun *run, const Crossing *crossing,
                          GError **error)
{
    const guint across = crossing->classes->len;
    g_autofree gint32 *places = adit_new(gint32, crossing->counts->columns, error);
    gint32 *cells = places ? adit_cluster_places(run, crossing->clusters, error) : NULL;
    if (!cells)
        return FALSE;
    for (guint i = 0; i < across; i++)
        places[g_array_index(crossing->classes, guint, i)] = i + 1;
    for (gsize row = 0; row < run->data->rows; row++) {
        const double class = adit_table_value(run->data, row, run->data->class_column);
        const gint32 place = isnan(class) ? 0 : places[(guint) class];
        cells[row] = place == 0 || cells[row] < 0 ? -1 : cells[row] * (gint32)across + place - 1;
    }
    adit_marks_set_groups(marks, run->data, cells, across * crossing->clusters->len);
    return TRUE;
}

static void add_row(AditMarks *marks, const Crossing *crossing, guint down)
{
    const AditSection *counts = crossing->counts;
    const guint cluster = g_array_index(crossing->clusters, guint, down);
    const double *row = &counts->values[cluster * counts->columns];
    double total = 0;
    for (gsize i = 0; i < counts->columns; i++)
        total += row[i];
    for (guint across = 0; across < crossing->classes->len; across++) {
        const guint class = g_array_index(crossing->classes, guint, across);
        const AditNumberText count = adit_count_shown(row[class]);
        g_autofree char *heading = adit_rows_shown(row[class]);
        g_autofree char *details =
            g_strdup_printf(_("%s\nCluster: %s\nClass: %s\nShare of the cluster: %s"), heading,
                            adit_labels_get(counts->row_labels, cluster),
                            adit_labels_get(counts->column_labels, class),
                            adit_share_shown(row[class] / total).text);
        /* The root keeps a few strays visible. */
        const AditPaint fill = row[class] > 0 ? adit_faded(adit_group_paint(cluster),
                                                           0.1 + 0.6 * sqrt(row[class] / total))
                                              : adit_faded(ADIT_GRID, 0.4);
        adit_marks_add_cell(marks, across, down,
                            (AditMark){fill, .label = row[class] > 0 ? count.text : NULL,
                                       .label_size = crossing->clusters->len <= 8 ? 1.3 : 0,
                                       .details = details,
                                       .group = 1 + down * crossing->classes->len + across});
    }
}

static AditFigure *build(const AditScene *scene, const AditSettings *settings, const AditJob *job,
                         GError **error)
{
    const AditReport *report = scene->run->report;
    const AditSection *counts = adit_report_find(report, "classes_to_clusters");
    g_autoptr(AditLabels) cluster_names = adit_labels_new();
    g_autoptr(AditLabels) class_names = adit_labels_new();
    g_autofree char *note =
        g_strdup_printf(_("With each cluster matched to one class, %s rows are misplaced. Adjusted "
                          "Rand %s, NMI %s."),
                        adit_count_shown(adit_report_number(report, "incorrect")).text,
                        adit_number_shown(adit_report_number(report, "adjusted_rand"), 3).text,
                        adit_number_shown(adit_report_number(report, "nmi"), 3).text);
    g_autoptr(GArray) clusters = adit_shown_clusters(scene->run, cluster_names, &note);
    g_autoptr(GArray) classes = largest_classes(counts, class_names, error);
    if (!classes)
        return NULL;
    if (counts->columns > MOST_CLASSES)
        adit_note_append(&note,
                         g_strdup_printf(_("Showing the %u largest classes."), classes->len));
    if (adit_report_find(report, "noise"))
        adit_note_append(&note, g_strdup(_("Noise is not shown, and counts as misplaced.")));
    g_autoptr(AditChart) chart = adit_chart_new(
        adit_label_axis(adit_table_class(scene->run->data)->name, class_names, FALSE),
        adit_label_axis(_("Cluster"), cluster_names, TRUE),
        g_strdup(_("The rows of each class in each cluster")));
    chart->note = g_steal_pointer(&note);
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_ROWS);
    const Crossing crossing = {counts, clusters, classes};
    for (guint down = 0; down < clusters->len; down++)
        add_row(marks, &crossing, down);
    return link_rows(marks, scene->run, &crossing, error) ? adit_chart_finish(&chart) : NULL;
}

const AditView adit_versus_class_view = {
    .id = "versus-class",
    .title = N_("Versus class"),
    .help = N_("How the classes fall into the clusters; a click on a cell selects its rows."),
    .places = ADIT_IN_CLUSTER,
    .suits = suits,
    .build = build,
};
