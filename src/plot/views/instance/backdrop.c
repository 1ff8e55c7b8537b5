#include "plot/views/instance/backdrop.h"

#include "plot/layers/marks.h"
#include "plot/layers/points/cloud.h"
#include "plot/layers/points/points.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

gboolean adit_backdrop_init(AditBackdrop *self, const AditTable *table,
                            const AditSettings *settings, const guint8 *shown, double opacity,
                            char *description, const AditJob *job, GError **error)
{
    g_autofree char *text = description;
    const AditPlane *plane = self->plane = adit_class_plane(table, settings, job, error);
    if (!plane)
        return FALSE;
    AditChart *chart = self->chart = adit_plane_chart(plane, g_steal_pointer(&text));
    const AditPoint jitter = adit_class_plane_jitter(plane);
    for (int axis = 0; axis < 2; axis++)
        if (!(self->places[axis] = adit_cloud_positions(plane->values[axis], &chart->axes[axis],
                                                        axis ? jitter.y : jitter.x, axis, error)))
            return FALSE;
    g_autoptr(AditColumn) x = adit_column_copy(self->places[0], error);
    if (!x)
        return FALSE;
    gsize hidden = 0;
    for (gsize row = 0; row < table->rows; row++) {
        if (shown && !shown[row])
            x->values[row] = NAN;
        else
            hidden += isnan(x->values[row] + self->places[1]->values[row]) != 0;
    }
    if (hidden > 0)
        adit_note_append(&chart->note, adit_missing_rows_note(hidden));
    const AditPointsStyle style = {
        table,
        x,
        self->places[1],
        table,
        table->class_column,
        .opacity = table->rows <= ADIT_MOST_MARKERS ? opacity : 0,
        .sources = {{table, plane->columns[0]}, {table, plane->columns[1]}}};
    return adit_chart_add_points(chart, &style, chart->legend, job, error);
}

void adit_backdrop_clear(AditBackdrop *self)
{
    g_clear_pointer(&self->plane, adit_plane_free);
    g_clear_pointer(&self->chart, adit_chart_free);
    for (int axis = 0; axis < 2; axis++)
        g_clear_pointer(&self->places[axis], adit_column_unref);
}

void adit_backdrop_mark_latest(const AditBackdrop *self, gsize row)
{
    const AditPoint place = adit_backdrop_place(self, row);
    if (!isnan(place.x + place.y))
        adit_marks_add_marker(adit_chart_add_marks(self->chart, ADIT_ABOVE_ROWS), place,
                              ADIT_SHAPE_CIRCLE, 13, (AditMark){.stroke = ADIT_INK, .width = 2});
    adit_legend_add(self->chart->legend, _("This step’s row"), ADIT_KEY_RING, ADIT_INK,
                    ADIT_SHAPE_CIRCLE);
}
