/* The training rows on two attributes, for a model's own marks to be drawn over. */
#pragma once

#include "plot/views/classify/class-plane.h"

typedef struct {
    AditPlane *plane;
    AditChart *chart;
    AditColumn *places[2]; /* where each row is drawn, after jitter */
} AditBackdrop;

/* Draws the rows of @table that @shown marks, or all if that is NULL. An @opacity of 0 is the
 * usual one. @settings has ADIT_CLASS_PLANE_OPTIONS. Takes @description. */
gboolean adit_backdrop_init(AditBackdrop *self, const AditTable *table,
                            const AditSettings *settings, const guint8 *shown, double opacity,
                            char *description, const AditJob *job, GError **error);
void adit_backdrop_clear(AditBackdrop *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditBackdrop, adit_backdrop_clear)

/* NAN if the row lacks one of the two values. */
static inline AditPoint adit_backdrop_place(const AditBackdrop *self, gsize row)
{
    return (AditPoint){self->places[0]->values[row], self->places[1]->values[row]};
}

/* Rings the row that a step was about. */
void adit_backdrop_mark_latest(const AditBackdrop *self, gsize row);
