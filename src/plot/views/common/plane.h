/* The two axes of a scatter: a pair of attributes, or two components of a projection. */
#pragma once

#include "plot/view.h"

struct AditPlane {
    AditTable *table;
    gint columns[2];       /* of the table; -1 in a projection */
    AditModel *projection; /* or NULL */
    AditAttribute *attributes[2];
    AditColumn *values[2]; /* dense, for the table's rows */
    AditPoint low;         /* their range */
    AditPoint high;
    gboolean read_only; /* nothing would run the scheme again, so overlays offer no handles */
    AditPoint jitter;   /* as the scatter gives it to its points, for overlays that mark rows */
};

AditPlane *adit_plane_of_columns(const AditTable *table, guint x, guint y, const AditJob *job,
                                 GError **error);

/* The first two outputs of a filter such as "pca components=2". */
AditPlane *adit_plane_of_projection(const AditTable *table, const char *scheme, const AditJob *job,
                                    GError **error);

/* The plane that shows the groups of @groups_column best, as a scatter does by default; @groups has
 * the rows of @table, or is NULL. */
AditPlane *adit_plane_for_groups(const AditTable *table, const AditTable *groups,
                                 guint groups_column, const AditJob *job, GError **error);

void adit_plane_free(AditPlane *plane);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPlane, adit_plane_free)

/* An empty chart with the plane's axes. Takes @description. */
AditChart *adit_plane_chart(const AditPlane *plane, char *description);

/* Where other rows, such as centres, lie: an AditPoint each, to free with g_free(). Attributes are
 * matched by name; a point is NAN if @rows lack one that the plane needs. */
AditPoint *adit_plane_place(const AditPlane *plane, const AditTable *rows, const AditJob *job,
                            GError **error);

/* The plane as a linear map: a row lies at @origin plus, for each of the @count numeric attributes,
 * its value times its slope. Other attributes count as typical. Free the slopes with g_free(). */
AditPoint *adit_plane_slopes(const AditPlane *plane, const AditAttribute *const *attributes,
                             guint count, AditPoint *origin, const AditJob *job, GError **error);
