#include "plot/views/classify/class-plane.h"

#include "plot/layers/points/points.h"
#include "plot/views/common/best-axes.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

static const double NOMINAL_JITTER = 0.3;

/* The better half of the best pair that has @other, or else of the best pair. */
static guint partner_of(const GArray *pairs, gint other)
{
    for (guint i = 0; i < pairs->len; i++) {
        const AditAxesScore *pair = &g_array_index(pairs, AditAxesScore, i);
        if ((gint)pair->x == other || (gint)pair->y == other)
            return (gint)pair->x == other ? pair->y : pair->x;
    }
    return g_array_index(pairs, AditAxesScore, 0).x;
}

AditPlane *adit_class_plane(const AditTable *table, const AditSettings *settings,
                            const AditJob *job, GError **error)
{
    static const char *const ids[] = {"x", "y"};
    gint columns[] = {-1, -1};
    if (table->input_count == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("There are no attributes to show"));
    for (int axis = 0; axis < 2; axis++) {
        if (adit_settings_is_auto(settings, ids[axis]))
            continue;
        if ((columns[axis] = adit_settings_column(settings, ids[axis], table, -1, error)) < 0)
            return NULL;
        const AditAttribute *attribute = table->attributes[columns[axis]];
        if (attribute->role != ADIT_ROLE_INPUT || attribute->type == ADIT_STRING)
            return adit_fail_null(error, ADIT_ERROR_USAGE,
                                  _("“%s” is not an input; choose another axis"), attribute->name);
    }
    if (columns[0] < 0 || columns[1] < 0) {
        g_autoptr(GArray) pairs = adit_rank_axes(table, table, table->class_column, job, error);
        if (!pairs)
            return NULL;
        for (int axis = 0; axis < 2; axis++)
            columns[axis] =
                columns[axis] < 0 ? (gint)partner_of(pairs, columns[!axis]) : columns[axis];
    }
    AditPlane *plane = adit_plane_of_columns(table, columns[0], columns[1], job, error);
    if (plane)
        plane->jitter = adit_class_plane_jitter(plane);
    return plane;
}

AditPoint adit_class_plane_jitter(const AditPlane *plane)
{
    return (AditPoint){plane->attributes[0]->labels ? NOMINAL_JITTER : 0,
                       plane->attributes[1]->labels ? NOMINAL_JITTER : 0};
}

AditChart *adit_class_plane_chart(const AditPlane *plane, char *description, const AditJob *job,
                                  GError **error)
{
    const AditTable *table = plane->table;
    g_autoptr(AditChart) chart = adit_plane_chart(plane, description);
    const AditPointsStyle style = {
        table,
        plane->values[0],
        plane->values[1],
        table,
        table->class_column,
        .jitter = adit_class_plane_jitter(plane),
        .sources = {{table, plane->columns[0]}, {table, plane->columns[1]}}};
    gsize hidden = 0;
    for (gsize row = 0; row < table->rows; row++)
        hidden += !isfinite(style.x->values[row]) || !isfinite(style.y->values[row]);
    if (hidden > 0)
        adit_note_append(&chart->note, adit_missing_rows_note(hidden));
    return adit_chart_add_points(chart, &style, chart->legend, job, error) ? g_steal_pointer(&chart)
                                                                           : NULL;
}
