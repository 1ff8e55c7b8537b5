#include "engine/classify/instance/boxes.h"

#include "engine/base/memory.h"

#include <math.h>
#include <string.h>

AditBoxes *adit_boxes_new(const AditTable *table, GError **error)
{
    g_autoptr(AditBoxes) boxes = g_new0(AditBoxes, 1);
    boxes->dimensions = table->input_count;
    boxes->labels = adit_new(guint, boxes->dimensions, error);
    boxes->first_cells = adit_new(gsize, boxes->dimensions + 1, error);
    if (!boxes->labels || !boxes->first_cells)
        return NULL;
    for (guint d = 0; d < boxes->dimensions; d++) {
        const AditLabels *labels = table->attributes[table->inputs[d]]->labels;
        boxes->labels[d] = labels ? MAX(adit_labels_count(labels), 1) : 0;
        boxes->first_cells[d + 1] =
            boxes->first_cells[d] + (labels ? (boxes->labels[d] + 63) / 64 : 2);
    }
    return g_steal_pointer(&boxes);
}

void adit_boxes_free(AditBoxes *boxes)
{
    g_free(boxes->labels);
    g_free(boxes->first_cells);
    g_free(boxes->blocks);
    g_free(boxes->info);
    g_free(boxes);
}

static inline guint64 bit_of(gsize label)
{
    return G_GUINT64_CONSTANT(1) << label % 64;
}

static inline AditBoxCell *cell_at(const AditBoxes *boxes, gsize index, gsize cell)
{
    const gsize lane = index % ADIT_LANES;
    return boxes->blocks + (index - lane) * adit_boxes_cells(boxes) + cell * ADIT_LANES + lane;
}

void adit_box_set_empty(const AditBoxes *boxes, AditBoxCell *box)
{
    memset(box, 0, adit_boxes_cells(boxes) * sizeof *box);
    for (guint d = 0; d < boxes->dimensions; d++) {
        if (boxes->labels[d])
            continue;
        box[boxes->first_cells[d]].end = HUGE_VAL;
        box[boxes->first_cells[d] + 1].end = -HUGE_VAL;
    }
}

void adit_box_extend(const AditBoxes *boxes, AditBoxCell *box, const double *point)
{
    for (guint d = 0; d < boxes->dimensions; d++) {
        AditBoxCell *side = box + boxes->first_cells[d];
        if (boxes->labels[d]) {
            side[(gsize)point[d] / 64].bits |= bit_of((gsize)point[d]);
        } else {
            side[0].end = MIN(side[0].end, point[d]);
            side[1].end = MAX(side[1].end, point[d]);
        }
    }
}

gboolean adit_box_holds(const AditBoxes *boxes, const AditBoxCell *box, const double *point)
{
    for (guint d = 0; d < boxes->dimensions; d++) {
        const AditBoxCell *side = box + boxes->first_cells[d];
        if (boxes->labels[d] ? !(side[(gsize)point[d] / 64].bits & bit_of((gsize)point[d]))
                             : point[d] < side[0].end || point[d] > side[1].end)
            return FALSE;
    }
    return TRUE;
}

void adit_boxes_get(const AditBoxes *boxes, gsize index, AditBoxCell *box)
{
    for (gsize cell = 0; cell < adit_boxes_cells(boxes); cell++)
        box[cell] = *cell_at(boxes, index, cell);
}

gboolean adit_boxes_put(AditBoxes *boxes, gsize index, const AditBoxCell *box, AditBoxInfo info,
                        GError **error)
{
    const gsize cells = adit_boxes_cells(boxes);
    if (index == boxes->capacity) {
        const gsize capacity = MAX(2 * index, ADIT_LANES);
        if (!adit_resize(boxes->blocks, capacity * cells, error) ||
            !adit_resize(boxes->info, capacity, error))
            return FALSE;
        memset(boxes->blocks + index * cells, 0, (capacity - index) * cells * sizeof *box);
        boxes->capacity = capacity;
    }
    boxes->count = MAX(boxes->count, index + 1);
    boxes->info[index] = info;
    for (gsize cell = 0; cell < cells; cell++)
        *cell_at(boxes, index, cell) = box[cell];
    return TRUE;
}

double adit_boxes_low(const AditBoxes *boxes, gsize index, guint dimension)
{
    return cell_at(boxes, index, boxes->first_cells[dimension])->end;
}

double adit_boxes_high(const AditBoxes *boxes, gsize index, guint dimension)
{
    return cell_at(boxes, index, boxes->first_cells[dimension] + 1)->end;
}

gboolean adit_boxes_has_label(const AditBoxes *boxes, gsize index, guint dimension, guint label)
{
    return (cell_at(boxes, index, boxes->first_cells[dimension] + label / 64)->bits &
            bit_of(label)) != 0;
}

guint adit_boxes_count_labels(const AditBoxes *boxes, gsize index, guint dimension)
{
    guint count = 0;
    for (gsize cell = boxes->first_cells[dimension]; cell < boxes->first_cells[dimension + 1];
         cell++)
        count += __builtin_popcountll(cell_at(boxes, index, cell)->bits);
    return count;
}

ADIT_VECTORISED void adit_boxes_costs(const AditBoxes *boxes, const double *point,
                                      const double *scales, double *costs)
{
    for (gsize first = 0; first < boxes->count; first += ADIT_LANES) {
        double sums[ADIT_LANES] = {0};
        for (guint d = 0; d < boxes->dimensions; d++) {
            const AditBoxCell *side = cell_at(boxes, first, boxes->first_cells[d]);
            const double value = point[d];
            const double scale = scales[d];
            if (isnan(value))
                continue;
            if (boxes->labels[d]) {
                const guint64 bit = bit_of((gsize)value);
                side += (gsize)value / 64 * ADIT_LANES;
                ADIT_FOR_LANES (lane)
                    sums[lane] += side[lane].bits & bit ? 0 : scale * scale;
                continue;
            }
            ADIT_FOR_LANES (lane) {
                const double raised = MAX(side[lane].end, value);
                const double gap = (MIN(side[ADIT_LANES + lane].end, raised) - value) * scale;
                sums[lane] += gap * gap;
            }
        }
        memcpy(costs + first, sums, sizeof sums);
    }
}

/* A bit for each box of a block that meets @box in dimension @d. */
ADIT_INLINE guint64 lanes_meeting(const AditBoxes *boxes, gsize first, const AditBoxCell *box,
                                  guint d)
{
    const gsize cell = boxes->first_cells[d];
    const AditBoxCell *side = cell_at(boxes, first, cell);
    guint64 lanes = 0;
    if (!boxes->labels[d]) {
        const double low = box[cell].end;
        const double high = box[cell + 1].end;
        for (guint64 lane = 0; lane < ADIT_LANES; lane++)
            lanes |= (guint64)((side[lane].end <= high) & (side[ADIT_LANES + lane].end >= low))
                     << lane;
        return lanes;
    }
    for (gsize word = cell; word < boxes->first_cells[d + 1]; word++, side += ADIT_LANES)
        for (guint64 lane = 0; lane < ADIT_LANES; lane++)
            lanes |= (guint64)((side[lane].bits & box[word].bits) != 0) << lane;
    return lanes;
}

ADIT_VECTORISED gboolean adit_boxes_overlap(const AditBoxes *boxes, const AditBoxCell *box,
                                            gsize except)
{
    for (gsize first = 0; first < boxes->count; first += ADIT_LANES) {
        guint64 lanes = bit_of(MIN(boxes->count - first, ADIT_LANES)) - 1;
        if (except / ADIT_LANES == first / ADIT_LANES)
            lanes &= ~bit_of(except % ADIT_LANES);
        for (guint d = 0; lanes && d < boxes->dimensions; d++)
            lanes &= lanes_meeting(boxes, first, box, d);
        if (lanes)
            return TRUE;
    }
    return FALSE;
}
