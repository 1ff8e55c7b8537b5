#include "plot/views/cluster/clustering.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/evaluate/inspect/naming.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

gboolean adit_scene_is_clustered(const AditScene *scene)
{
    return adit_scene_is(scene, ADIT_CLUSTER) && adit_scene_section(scene, "silhouettes") &&
           adit_report_number(scene->run->report, "clusters") > 0;
}

GArray *adit_shown_clusters(const AditRun *run, AditLabels *names, char **note)
{
    const AditSection *sizes = adit_report_find(run->report, "sizes");
    const double count = adit_report_number(run->report, "clusters");
    GArray *shown = adit_largest_positions(sizes->values, sizes->rows, ADIT_MOST_SHOWN_CLUSTERS);
    for (guint i = 0; i < shown->len; i++)
        adit_labels_add(names,
                        adit_labels_get(adit_cluster_names(run), g_array_index(shown, guint, i)));
    if (shown->len < count)
        adit_note_append(note, g_strdup_printf(_("Showing the %u largest of %s clusters."),
                                               shown->len, adit_count_shown(count).text));
    return shown;
}

gint32 *adit_cluster_places(const AditRun *run, const GArray *shown, GError **error)
{
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    g_autofree gint32 *by_cluster = adit_new(gint32, run->model->outputs, error);
    gint32 *places = by_cluster ? adit_new(gint32, assignments->rows, error) : NULL;
    for (guint i = 0; places && i < shown->len; i++)
        by_cluster[g_array_index(shown, guint, i)] = i + 1;
    for (gsize row = 0; places && row < assignments->rows; row++) {
        const double cluster = adit_table_value(assignments, row, 0);
        places[row] = isnan(cluster) ? -1 : by_cluster[(guint)cluster] - 1;
    }
    return places;
}

AditAxis adit_label_axis(const char *title, const AditLabels *labels, gboolean reversed)
{
    return (AditAxis){title,         ADIT_AXIS_NOMINAL, .labels = labels, .reversed = reversed,
                      .fixed = TRUE, .no_grid = TRUE};
}

void adit_marks_add_cell(AditMarks *marks, guint across, guint down, AditMark mark)
{
    mark.stroke = ADIT_PAPER;
    mark.width = 2;
    adit_marks_add_rect(marks, (AditPoint){across - 0.5, down - 0.5},
                        (AditPoint){across + 0.5, down + 0.5}, mark);
}
