/* Hyperrectangles over a table's inputs: an interval on each numeric one, a set of labels on each
 * nominal one. A point is a row's inputs in the data's own units. */
#pragma once

#include "engine/math/simd.h"
#include "engine/table/table.h"

/* A numeric side is two of these, its ends; a nominal side is a bit for each label. */
typedef union {
    double end;
    guint64 bits;
} AditBoxCell;

typedef struct {
    guint class;
    gsize members;
    guint32 first_member; /* a row; the learner links the others to it */
} AditBoxInfo;

typedef struct {
    guint dimensions;
    guint *labels;      /* a dimension each; 0 if numeric */
    gsize *first_cells; /* a dimension each, and then the number of cells in a box */
    gsize count;
    gsize capacity;
    AditBoxCell *blocks; /* cell by cell for ADIT_LANES boxes at a time */
    AditBoxInfo *info;
} AditBoxes;

AditBoxes *adit_boxes_new(const AditTable *table, GError **error);
void adit_boxes_free(AditBoxes *boxes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditBoxes, adit_boxes_free)

/* A box on its own is an array of this many cells. */
static inline gsize adit_boxes_cells(const AditBoxes *boxes)
{
    return boxes->first_cells[boxes->dimensions];
}

void adit_box_set_empty(const AditBoxes *boxes, AditBoxCell *box);

/* Grows @box to hold @point, which has no missing values. */
void adit_box_extend(const AditBoxes *boxes, AditBoxCell *box, const double *point);
gboolean adit_box_holds(const AditBoxes *boxes, const AditBoxCell *box, const double *point);

void adit_boxes_get(const AditBoxes *boxes, gsize index, AditBoxCell *box);

/* An @index equal to the count appends. */
gboolean adit_boxes_put(AditBoxes *boxes, gsize index, const AditBoxCell *box, AditBoxInfo info,
                        GError **error);

/* One side of a stored box. */
double adit_boxes_low(const AditBoxes *boxes, gsize index, guint dimension);
double adit_boxes_high(const AditBoxes *boxes, gsize index, guint dimension);
gboolean adit_boxes_has_label(const AditBoxes *boxes, gsize index, guint dimension, guint label);
guint adit_boxes_count_labels(const AditBoxes *boxes, gsize index, guint dimension);

/* Writes the squared distance from @point to each box, rounding the count up to whole blocks. Each
 * gap is multiplied by its dimension's scale, and a missing value has none. */
void adit_boxes_costs(const AditBoxes *boxes, const double *point, const double *scales,
                      double *costs);

/* Whether @box meets any stored box but the one at @except. */
gboolean adit_boxes_overlap(const AditBoxes *boxes, const AditBoxCell *box, gsize except);
