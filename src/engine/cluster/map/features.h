/* The space that a map lives in. A unit lies between rows, so it holds a share of each label rather
 * than one label; between two rows, distances are those of any other scheme. */
#pragma once

#include "engine/distance/points.h"

typedef struct {
    guint column;
    gint label; /* -1 for a numeric attribute */
} AditMapFeature;

typedef struct {
    AditSpace *space;         /* numeric throughout; it skips missing values */
    AditMapFeature *features; /* one for each dimension */
} AditMapSpace;

AditMapSpace *adit_map_space_new(const AditSettings *settings, const AditTable *table,
                                 const AditJob *job, GError **error);
AditMapSpace *adit_map_space_ref(const AditMapSpace *space);
void adit_map_space_unref(AditMapSpace *space);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditMapSpace, adit_map_space_unref)

/* @table has the attributes that the space was made from. */
AditPoints *adit_map_points(const AditMapSpace *space, const AditTable *table, const AditJob *job,
                            GError **error);

/* How many dimensions the space of @table has. */
gsize adit_map_dimensions(const AditTable *table);

/* @count points under the inputs of @header, in its units and with their most frequent labels. */
AditTable *adit_map_space_to_table(const AditMapSpace *space, const AditTable *header,
                                   const double *points, gsize count, GError **error);
