#include "plot/views/common/plane.h"

#include "engine/base/memory.h"
#include "engine/catalog.h"
#include "engine/filter/projection/projection.h"
#include "engine/table/builder.h"
#include "engine/table/match.h"
#include "engine/table/roles.h"
#include "engine/table/statistics.h"
#include "plot/views/common/best-axes.h"

enum {
    /* With more inputs than this, the principal plane competes with a pair that parts poorly. */
    FEW_INPUTS = 4,
};

static const double WELL_PARTED = 0.9;

void adit_plane_free(AditPlane *plane)
{
    adit_table_unref(plane->table);
    g_clear_pointer(&plane->projection, adit_model_unref);
    for (int axis = 0; axis < 2; axis++) {
        g_clear_pointer(&plane->attributes[axis], adit_attribute_unref);
        g_clear_pointer(&plane->values[axis], adit_column_unref);
    }
    g_free(plane);
}

static AditPlane *new_plane(const AditTable *table, const AditTable *source, const guint *columns,
                            const AditJob *job, GError **error)
{
    g_autoptr(AditPlane) plane = g_new0(AditPlane, 1);
    plane->table = adit_table_ref(table);
    for (int axis = 0; axis < 2; axis++) {
        plane->columns[axis] = source == table ? (gint)columns[axis] : -1;
        plane->attributes[axis] = adit_attribute_ref(source->attributes[columns[axis]]);
        if (!(plane->values[axis] = adit_table_dense_column(source, columns[axis], error)))
            return NULL;
    }
    g_autofree AditStatistics *range = adit_statistics_new(source, columns, 2, job, error);
    if (!range)
        return NULL;
    plane->low = (AditPoint){range[0].minimum, range[1].minimum};
    plane->high = (AditPoint){range[0].maximum, range[1].maximum};
    return g_steal_pointer(&plane);
}

AditPlane *adit_plane_of_columns(const AditTable *table, guint x, guint y, const AditJob *job,
                                 GError **error)
{
    return new_plane(table, table, (const guint[]){x, y}, job, error);
}

AditPlane *adit_plane_of_projection(const AditTable *table, const char *scheme, const AditJob *job,
                                    GError **error)
{
    g_autoptr(AditSettings) settings = adit_catalog_parse_kind(scheme, ADIT_FILTER, error);
    g_autoptr(AditModel) model = settings ? adit_fit(settings, table, job, error) : NULL;
    g_autoptr(AditTable) projected = model ? adit_model_apply(model, table, job, error) : NULL;
    if (!projected)
        return NULL;
    if (projected->input_count == 0)
        return adit_fail_null(error, ADIT_ERROR_DATA, _("The attributes do not vary"));
    const guint columns[] = {projected->inputs[0], projected->inputs[projected->input_count > 1]};
    AditPlane *plane = new_plane(table, projected, columns, job, error);
    if (plane)
        plane->projection = g_steal_pointer(&model);
    return plane;
}

/* The score of the plane's own two axes, as adit_rank_axes() gives it; NAN on an error. */
static double score_of(const AditPlane *plane, const AditTable *groups, guint groups_column,
                       const AditJob *job)
{
    g_autoptr(AditTableBuilder) builder = adit_table_builder_like(plane->table);
    for (int axis = 0; axis < 2; axis++)
        adit_table_builder_add(builder, adit_attribute_ref(plane->attributes[axis]),
                               adit_column_ref(plane->values[axis]));
    g_autoptr(AditTable) axes = adit_table_builder_finish(builder);
    g_autoptr(GArray) pairs = adit_rank_axes(axes, groups, groups_column, job, NULL);
    return pairs ? g_array_index(pairs, AditAxesScore, 0).score : (double)NAN;
}

AditPlane *adit_plane_for_groups(const AditTable *table, const AditTable *groups,
                                 guint groups_column, const AditJob *job, GError **error)
{
    g_autoptr(GArray) pairs = adit_rank_axes(table, groups, groups_column, job, error);
    if (!pairs)
        return NULL;
    const AditAxesScore *best = &g_array_index(pairs, AditAxesScore, 0);
    if (table->input_count > FEW_INPUTS && !(best->score >= WELL_PARTED)) {
        /* Data that has no principal plane still has its attributes. */
        g_autoptr(AditPlane) principal =
            adit_plane_of_projection(table, "pca components=2", job, NULL);
        if (principal && (!groups || best->redundant ||
                          !(score_of(principal, groups, groups_column, job) < best->score)))
            return g_steal_pointer(&principal);
    }
    return adit_plane_of_columns(table, best->x, best->y, job, error);
}

AditChart *adit_plane_chart(const AditPlane *plane, char *description)
{
    AditAxis axes[] = {adit_axis_for(plane->attributes[0], plane->low.x, plane->high.x),
                       adit_axis_for(plane->attributes[1], plane->low.y, plane->high.y)};
    const AditProjection *projection = adit_projection_of(plane->projection);
    g_autofree char *x = projection ? adit_component_title(projection, 0) : NULL;
    g_autofree char *y =
        projection ? adit_component_title(projection, projection->count > 1) : NULL;
    if (projection) {
        axes[0].title = x;
        axes[1].title = y;
    }
    return adit_chart_new(axes[0], axes[1], description);
}

/* @rows under the attributes of the plane's table, missing wherever they have no such attribute. */
static AditTable *conform(const AditPlane *plane, const AditTable *rows, const AditJob *job,
                          GError **error)
{
    const AditTable *table = plane->table;
    g_autoptr(AditTable) header =
        adit_table_with_role(table, table->inputs, table->input_count, ADIT_ROLE_IGNORED);
    g_autoptr(AditTable) matched = adit_table_match(rows, header, job, error);
    if (!matched)
        return NULL;
    GPtrArray *attributes = g_ptr_array_new_with_free_func((GDestroyNotify)adit_attribute_unref);
    for (guint column = 0; column < table->columns; column++)
        g_ptr_array_add(attributes,
                        adit_attribute_ref(
                            (table->attributes[column]->role == ADIT_ROLE_INPUT ? table : matched)
                                ->attributes[column]));
    return adit_table_with_attributes(matched, attributes);
}

AditPoint *adit_plane_place(const AditPlane *plane, const AditTable *rows, const AditJob *job,
                            GError **error)
{
    g_autoptr(AditTable) matched = conform(plane, rows, job, error);
    g_autoptr(AditTable) placed = !matched ? NULL
                                  : plane->projection
                                      ? adit_model_apply(plane->projection, matched, job, error)
                                      : adit_table_ref(matched);
    AditPoint *points = placed ? adit_new(AditPoint, rows->rows, error) : NULL;
    if (!points)
        return NULL;
    const guint x = adit_table_find(placed, plane->attributes[0]->name);
    const guint y = adit_table_find(placed, plane->attributes[1]->name);
    for (gsize row = 0; row < rows->rows; row++)
        points[row] =
            (AditPoint){adit_table_value(placed, row, x), adit_table_value(placed, row, y)};
    return points;
}

AditPoint *adit_plane_slopes(const AditPlane *plane, const AditAttribute *const *attributes,
                             guint count, AditPoint *origin, const AditJob *job, GError **error)
{
    /* Row i has a 1 for attribute i, and the last row is all zeros. */
    g_autoptr(AditTableBuilder) builder = adit_table_builder_new("", count + 1);
    for (guint i = 0; i < count; i++) {
        AditColumn *column = adit_column_new_sparse(count + 1, 1, error);
        if (column) {
            column->rows[0] = i;
            column->values[0] = 1;
        }
        if (!adit_table_builder_add(builder, adit_attribute_ref(attributes[i]), column))
            return NULL;
    }
    g_autoptr(AditTable) units = adit_table_builder_finish(builder);
    AditPoint *slopes = adit_plane_place(plane, units, job, error);
    if (!slopes)
        return NULL;
    *origin = slopes[count];
    for (guint i = 0; i < count; i++)
        slopes[i] = (AditPoint){slopes[i].x - origin->x, slopes[i].y - origin->y};
    return slopes;
}
