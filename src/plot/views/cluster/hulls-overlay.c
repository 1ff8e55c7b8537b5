/* The convex hull of each cluster, by the monotone chain (Andrew 1979). */
#include "engine/base/sort.h"
#include "engine/evaluate/inspect/alignment.h"
#include "plot/layers/marks.h"
#include "plot/views/common/plane.h"

enum {
    MOST_HULLS = 200,
};

static gboolean suits(const AditRun *run)
{
    return adit_report_table(run->report, "assignments") && run->model->outputs <= MOST_HULLS;
}

/* Adds @point, which lies no further left than the others, to a lower chain, or with a @side of -1
 * to an upper one. */
static void extend(GArray *chain, AditPoint point, double side)
{
    while (chain->len > 0) {
        const AditPoint last = g_array_index(chain, AditPoint, chain->len - 1);
        if (last.x == point.x && side * (point.y - last.y) >= 0)
            return;
        const AditPoint before = g_array_index(chain, AditPoint, MAX(chain->len, 2) - 2);
        const double turn =
            (last.x - before.x) * (point.y - before.y) - (last.y - before.y) * (point.x - before.x);
        if (last.x != point.x && (chain->len == 1 || side * turn > 0))
            break;
        g_array_set_size(chain, chain->len - 1);
    }
    g_array_append_val(chain, point);
}

static gboolean add(AditChart *chart, const AditPlane *plane, const AditRun *run,
                    const AditJob *job, GError **error)
{
    const AditTable *table = plane->table;
    g_autofree gint32 *clusters = adit_clusters_by_id(run, table, error);
    g_autofree guint32 *order =
        clusters ? adit_sorted_order(plane->values[0]->values, table->rows, error) : NULL;
    if (!order)
        return FALSE;
    g_autoptr(GPtrArray) chains = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (chains->len < 2 * run->model->outputs)
        g_ptr_array_add(chains, g_array_new(FALSE, FALSE, sizeof(AditPoint)));
    for (gsize i = 0; i < table->rows; i++) {
        const gint32 cluster = clusters[order[i]];
        const AditPoint point = {plane->values[0]->values[order[i]],
                                 plane->values[1]->values[order[i]]};
        if (cluster != ADIT_ROW_ABSENT && (guint)cluster < run->model->outputs &&
            isfinite(point.x + point.y)) {
            extend(chains->pdata[2 * cluster], point, 1);
            extend(chains->pdata[2 * cluster + 1], point, -1);
        }
    }
    AditMarks *marks = adit_chart_add_marks(chart, ADIT_BELOW_ROWS);
    for (guint cluster = 0; cluster < run->model->outputs; cluster++) {
        GArray *hull = chains->pdata[2 * cluster];
        const GArray *upper = chains->pdata[2 * cluster + 1];
        for (guint i = upper->len; i-- > 0;)
            g_array_append_val(hull, g_array_index(upper, AditPoint, i));
        if (hull->len > 0)
            adit_marks_add_polygon(
                marks, (const AditPoint *)hull->data, hull->len,
                (AditMark){adit_faded(adit_group_paint(cluster), 0.12), adit_group_paint(cluster)});
    }
    return TRUE;
}

const AditOverlay adit_hulls_overlay = {"hulls", N_("Hulls"), .optional = TRUE, .suits = suits,
                                        .add = add};
