/* How alike K* finds two values of one attribute. The sharpness is chosen anew for each query. */
#pragma once

#include "engine/table/table.h"

/* The class itself, then the random permutations that the entropic choice compares it with. */
#define ADIT_KSTAR_LABELLINGS 6

/* What a missing training value is worth. */
typedef enum {
    ADIT_KSTAR_AVERAGE,
    ADIT_KSTAR_DELETE,
    ADIT_KSTAR_FARTHEST,
    ADIT_KSTAR_ONE,
} AditKStarMissing;

typedef struct {
    AditColumn *column; /* dense */
    guint labels;       /* 0 if numeric */
    gsize distinct;
    gsize padded;   /* up to whole blocks, with counts of 0 */
    double *values; /* ascending */
    double *counts;
    double known;
    double unit;          /* the range, so that units do not matter; or 1 */
    guint classes;        /* 0 unless the choice is entropic */
    double *class_counts; /* `padded` for each class of each labelling */
} AditKStarAttribute;

/* With @labellings, ADIT_KSTAR_LABELLINGS classes for each row, the choice is entropic. */
gboolean adit_kstar_attribute_init(AditKStarAttribute *self, const AditTable *table, guint column,
                                   gboolean by_range, const guint32 *labellings, GError **error);
void adit_kstar_attribute_clear(AditKStarAttribute *self);

/* Adds the logarithm of each training row's similarity to @value, less a constant, to @scores.
 * @blend is from 0 to 1, and @scratch has room for twice `padded` values. */
void adit_kstar_attribute_score(const AditKStarAttribute *self, double value, double blend,
                                AditKStarMissing missing, double *scratch, double *scores);
