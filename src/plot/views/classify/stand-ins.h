/* Whole rows for a model, made from points of a plane. */
#pragma once

#include "plot/views/classify/regions.h"

typedef struct AditStandIns AditStandIns;

/* The rows get the attributes of @training. @plane and @training must outlive the result. */
AditStandIns *adit_stand_ins_new(const AditPlane *plane, const AditTable *training,
                                 AditOthers others, const AditJob *job, GError **error);
void adit_stand_ins_free(AditStandIns *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditStandIns, adit_stand_ins_free)

AditTable *adit_stand_ins_rows(const AditStandIns *self, const AditPoint *points, gsize count,
                               GError **error);

/* A sentence on how the inputs that are not axes are handled, or NULL if there are none. Free with
 * g_free(). */
char *adit_stand_ins_note(const AditStandIns *self);
