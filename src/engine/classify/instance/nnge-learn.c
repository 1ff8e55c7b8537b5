#include "engine/classify/instance/nnge.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/classify/instance/lazy-model.h"
#include "engine/classify/instance/replay.h"
#include "engine/table/statistics.h"

#include <math.h>
#include <string.h>

#define NO_ROW G_MAXUINT32
/* An input that says nothing about the class alone still tells boxes apart, as with parity. */
#define LEAST_WEIGHT 1e-6

/* The counts behind one input's mutual information with the class. */
typedef struct {
    gsize bins;
    double low;
    double range;    /* 1 if nominal */
    guint32 *counts; /* a row for each bin and one for the totals; the last column is their sum */
    double sum;      /* the information, times the number of known values */
} Relevance;

/* A box in the making. */
typedef struct {
    AditBoxCell *cells;
    AditBoxInfo info;
} Piece;

typedef struct {
    AditNngeModel *model;
    AditBoxes *boxes;
    guint attempts;
    double *points; /* row by row, with missing values filled in */
    Relevance *relevance;
    double *growths; /* (n + 1) log (n + 1) - n log n, in bits */
    guint32 *next_member;
    double *costs;
    AditBoxCell *box; /* scratch, followed by the cells of two pieces */
} Learner;

static void clear_learner(Learner *self)
{
    for (guint d = 0; self->relevance && d < self->boxes->dimensions; d++)
        g_free(self->relevance[d].counts);
    g_free(self->relevance);
    g_free(self->points);
    g_free(self->growths);
    g_free(self->next_member);
    g_free(self->costs);
    g_free(self->box);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Learner, clear_learner)

static const double *point_of(const Learner *self, gsize row)
{
    return self->points + row * self->boxes->dimensions;
}

/* Writes each class's mean or mode of @values, or that of all rows for a class that has none. */
static gboolean find_typical(const double *values, const AditColumn *classes, guint class_count,
                             guint labels, double overall, double *typical, GError **error)
{
    const gsize width = labels ? labels : 2;
    g_autofree double *sums = adit_new(double, (class_count * width), error);
    for (gsize row = 0; sums && row < classes->length; row++) {
        double *of_class = sums + (gsize)classes->values[row] * width;
        if (isnan(values[row]))
            continue;
        of_class[labels ? (gsize)values[row] : 0]++;
        if (!labels)
            of_class[1] += values[row];
    }
    for (guint c = 0; sums && c < class_count; c++) {
        const double *of_class = sums + c * width;
        const gsize mode = labels ? adit_argmax(of_class, labels) : 0;
        typical[c] = isnan(overall) ? 0 : overall;
        if (of_class[mode] > 0)
            typical[c] = labels ? mode : of_class[1] / of_class[0];
    }
    return sums != NULL;
}

/* A missing value becomes what is typical of its row's class, which stretches a box least. */
static gboolean read_input(Learner *self, guint d, const AditColumn *classes,
                           const AditStatistics *statistics, GError **error)
{
    const AditModel *model = &self->model->model;
    const AditTable *table = model->training;
    const guint labels = self->boxes->labels[d];
    const double range = statistics->maximum - statistics->minimum;
    Relevance *relevance = &self->relevance[d];
    relevance->bins = labels ? labels : adit_settings_integer(model->settings, "bins");
    relevance->low = statistics->minimum;
    relevance->range = labels || !(range > 0) ? 1 : range;
    relevance->counts = adit_new(guint32, (relevance->bins + 1) * (model->outputs + 1), error);
    g_autoptr(AditColumn) column = adit_table_dense_column(table, table->inputs[d], error);
    g_autofree double *typical = adit_new(double, model->outputs, error);
    if (!relevance->counts || !column || !typical ||
        (statistics->missing > 0 && !find_typical(column->values, classes, model->outputs, labels,
                                                  statistics->mean, typical, error)))
        return FALSE;
    for (gsize row = 0; row < table->rows; row++)
        self->points[row * table->input_count + d] =
            isnan(column->values[row]) ? typical[(gsize)classes->values[row]] : column->values[row];
    return TRUE;
}

static void update_weights(Learner *self, gsize row, guint class)
{
    AditNngeModel *model = self->model;
    const AditTable *table = model->model.training;
    const gsize all = model->model.outputs;
    for (guint d = 0; d < self->boxes->dimensions; d++) {
        Relevance *relevance = &self->relevance[d];
        double bin = adit_table_value(table, row, table->inputs[d]);
        if (isnan(bin))
            continue;
        if (!self->boxes->labels[d])
            bin =
                fmin(fmax(ceil((bin - relevance->low) / relevance->range * relevance->bins) - 1, 0),
                     relevance->bins - 1);
        guint32 *of_bin = relevance->counts + (gsize)bin * (all + 1);
        guint32 *totals = relevance->counts + relevance->bins * (all + 1);
        relevance->sum += (self->growths[of_bin[class]++] - self->growths[totals[class]++]) +
                          (self->growths[totals[all]++] - self->growths[of_bin[all]++]);
        model->weights[d] = MAX(relevance->sum / totals[all], 0);
        model->scales[d] = MAX(model->weights[d], LEAST_WEIGHT) / relevance->range;
    }
}

static void enrol(Learner *self, AditBoxInfo *info, guint32 row)
{
    self->next_member[row] = info->members++ ? info->first_member : NO_ROW;
    info->first_member = row;
}

/* A box from @first on that holds the row and has its class takes it in, or else it is a new point.
 */
static gboolean add_point(Learner *self, guint32 row, guint class, gsize first, GError **error)
{
    AditBoxes *boxes = self->boxes;
    for (gsize i = first; i < boxes->count; i++) {
        adit_boxes_get(boxes, i, self->box);
        if (adit_box_holds(boxes, self->box, point_of(self, row))) {
            enrol(self, &boxes->info[i], row);
            return TRUE;
        }
    }
    AditBoxInfo info = {class};
    enrol(self, &info, row);
    adit_box_set_empty(boxes, self->box);
    adit_box_extend(boxes, self->box, point_of(self, row));
    return adit_boxes_put(boxes, boxes->count, self->box, info, error);
}

/* Which piece of a cut at @point a member falls in: 0 or 1, or -1 if it is level with the point. */
static int side_of(const Learner *self, guint d, const double *point, guint32 member)
{
    const double value = point_of(self, member)[d];
    return value == point[d] ? -1 : !self->boxes->labels[d] && value > point[d];
}

static gsize larger_piece(const Learner *self, gsize box, guint d, const double *point)
{
    gsize sizes[3] = {0};
    for (guint32 row = self->boxes->info[box].first_member; row != NO_ROW;
         row = self->next_member[row])
        sizes[side_of(self, d, point, row) + 1]++;
    return MAX(sizes[1], sizes[2]);
}

/* The dimension to cut the box on, or -1 if all its members equal @point. */
static gint choose_cut(const Learner *self, gsize box, const double *point)
{
    const AditBoxes *boxes = self->boxes;
    gint best = -1;
    double nearest = HUGE_VAL;
    for (guint d = 0; d < boxes->dimensions; d++) {
        if (boxes->labels[d])
            continue;
        const double low = adit_boxes_low(boxes, box, d);
        const double high = adit_boxes_high(boxes, box, d);
        const double depth = MIN(point[d] - low, high - point[d]) / (high - low);
        if (depth < nearest) {
            nearest = depth;
            best = d;
        }
    }
    gsize retained = best >= 0 ? larger_piece(self, box, best, point) : 0;
    for (guint d = 0; d < boxes->dimensions; d++) {
        const gsize size = boxes->labels[d] && adit_boxes_count_labels(boxes, box, d) > 1
                               ? larger_piece(self, box, d, point)
                               : 0;
        if (size > retained) {
            retained = size;
            best = d;
        }
    }
    return best;
}

/* Adds a member to @piece, unless the piece would then hold @intruder, which may be NULL. */
static gboolean join(Learner *self, Piece *piece, guint32 row, const double *intruder)
{
    const AditBoxes *boxes = self->boxes;
    if (intruder) {
        memcpy(self->box, piece->cells, adit_boxes_cells(boxes) * sizeof *self->box);
        adit_box_extend(boxes, self->box, point_of(self, row));
        if (piece->info.members == 0 || adit_box_holds(boxes, self->box, intruder))
            return FALSE;
    }
    adit_box_extend(boxes, piece->cells, point_of(self, row));
    enrol(self, &piece->info, row);
    return TRUE;
}

/* Splits a box so that none of its pieces holds @intruder. */
static gboolean split(Learner *self, gsize box, const double *intruder, GError **error)
{
    AditBoxes *boxes = self->boxes;
    const gint cut = choose_cut(self, box, intruder);
    if (cut < 0)
        return TRUE;
    const AditBoxInfo whole = boxes->info[box];
    self->model->latest.split_class = whole.class;
    Piece pieces[2];
    for (gsize i = 0; i < 2; i++) {
        pieces[i] = (Piece){self->box + (i + 1) * adit_boxes_cells(boxes), {whole.class}};
        adit_box_set_empty(boxes, pieces[i].cells);
    }
    AditBoxInfo level = {.first_member = NO_ROW};
    AditBoxInfo loose = {.first_member = NO_ROW};
    for (guint32 row = whole.first_member, next; row != NO_ROW; row = next) {
        const int side = side_of(self, cut, intruder, row);
        next = self->next_member[row];
        if (side < 0)
            enrol(self, &level, row);
        else
            join(self, &pieces[side], row, NULL);
    }
    for (guint32 row = level.first_member, next; row != NO_ROW; row = next) {
        next = self->next_member[row];
        if (!join(self, &pieces[0], row, intruder) && !join(self, &pieces[1], row, intruder))
            enrol(self, &loose, row);
    }
    for (gsize i = 0; i < 2; i++) {
        if (pieces[i].info.members == 0)
            continue;
        if (!adit_boxes_put(boxes, box, pieces[i].cells, pieces[i].info, error))
            return FALSE;
        box = boxes->count;
    }
    for (guint32 row = loose.first_member, next; row != NO_ROW; row = next) {
        next = self->next_member[row];
        if (!add_point(self, row, whole.class, box, error))
            return FALSE;
    }
    return TRUE;
}

/* The nearest box of @class that has not been tried, and the latest among equals; or -1. */
static gssize nearest_of_class(const Learner *self, guint class)
{
    gssize nearest = -1;
    double least = HUGE_VAL;
    const gsize count = self->boxes->count;
    for (gsize i = 0; (i = adit_next_at_most(self->costs, i, count, least)) < count; i++) {
        if (self->boxes->info[i].class == class) {
            least = self->costs[i];
            nearest = i;
        }
    }
    return nearest;
}

static gboolean learn_row(Learner *self, guint32 row, guint class, GError **error)
{
    AditBoxes *boxes = self->boxes;
    const double *point = point_of(self, row);
    const gsize count = boxes->count;
    gboolean placed = FALSE;
    adit_boxes_costs(boxes, point, self->model->scales, self->costs);
    AditNngeTurn *turn = &self->model->latest;
    *turn = (AditNngeTurn){row, ADIT_NNGE_INSIDE, -1};
    for (gsize i = 0; (i = adit_next_at_most(self->costs, i, count, 0)) < count; i++) {
        adit_boxes_get(boxes, i, self->box);
        if (!adit_box_holds(boxes, self->box, point))
            continue;
        if (boxes->info[i].class != class) {
            if (!split(self, i, point, error))
                return FALSE;
        } else if (!placed) {
            enrol(self, &boxes->info[i], row);
            placed = TRUE;
        }
    }
    for (gsize i = count; i < boxes->count; i++)
        self->costs[i] = NAN;
    gssize nearest;
    for (guint attempt = 0;
         !placed && attempt < self->attempts && (nearest = nearest_of_class(self, class)) >= 0;
         attempt++) {
        self->costs[nearest] = NAN;
        adit_boxes_get(boxes, nearest, self->box);
        adit_box_extend(boxes, self->box, point);
        if (adit_boxes_overlap(boxes, self->box, nearest))
            continue;
        enrol(self, &boxes->info[nearest], row);
        turn->outcome = ADIT_NNGE_GROWN;
        return adit_boxes_put(boxes, nearest, self->box, boxes->info[nearest], error);
    }
    turn->outcome = placed ? ADIT_NNGE_INSIDE : ADIT_NNGE_ALONE;
    return placed || add_point(self, row, class, boxes->count, error);
}

static gboolean prepare(Learner *self, const AditColumn *classes, const AditJob *job,
                        GError **error)
{
    AditNngeModel *model = self->model;
    const AditTable *table = model->model.training;
    const gsize rows = table->rows;
    const AditJob aside = adit_job_aside(job);
    model->weights = adit_new(double, table->input_count, error);
    model->scales = adit_new(double, table->input_count, error);
    model->box_of_row = adit_new(guint32, rows, error);
    self->points = adit_new(double, (rows * table->input_count), error);
    self->relevance = adit_new(Relevance, table->input_count, error);
    self->growths = adit_new(double, rows, error);
    self->next_member = adit_new(guint32, rows, error);
    self->costs = adit_new(double, rows + ADIT_LANES, error);
    self->box = adit_new(AditBoxCell, 3 * adit_boxes_cells(self->boxes), error);
    g_autoptr(AditTable) unweighted = adit_table_with_weights(table, NULL, error);
    g_autofree AditStatistics *statistics =
        unweighted
            ? adit_statistics_new(unweighted, table->inputs, table->input_count, &aside, error)
            : NULL;
    if (!model->weights || !model->scales || !model->box_of_row || !self->points ||
        !self->relevance || !self->growths || !self->next_member || !self->costs || !self->box ||
        !statistics)
        return FALSE;
    for (gsize n = 1; n < rows; n++)
        self->growths[n] = log2(n + 1) + n * log1p(1.0 / n) / G_LN2;
    for (guint d = 0; d < table->input_count; d++)
        if (!adit_job_check(job, error) || !read_input(self, d, classes, &statistics[d], error))
            return FALSE;
    return TRUE;
}

static gboolean rank_boxes(const Learner *self, GError **error)
{
    AditNngeModel *model = self->model;
    const AditBoxes *boxes = self->boxes;
    g_autofree double *keys = adit_new(double, boxes->count, error);
    if (!keys)
        return FALSE;
    for (gsize row = 0; row < model->model.training->rows; row++)
        model->box_of_row[row] = ADIT_NO_BOX;
    for (gsize box = 0; box < boxes->count; box++) {
        keys[box] = -(double)boxes->info[box].members;
        for (guint32 row = boxes->info[box].first_member; row != NO_ROW;
             row = self->next_member[row])
            model->box_of_row[row] = box;
    }
    return (model->ranking = adit_sorted_order(keys, boxes->count, error)) != NULL;
}

gboolean adit_nnge_learn(AditNngeModel *model, gsize most_turns, const AditJob *job, GError **error)
{
    const AditTable *table = model->model.training;
    g_autoptr(AditColumn) classes = adit_table_dense_column(table, table->class_column, error);
    if (!classes || !(model->boxes = adit_boxes_new(table, error)))
        return FALSE;
    g_auto(Learner) self = {model, model->boxes,
                            adit_settings_integer(model->model.settings, "attempts")};
    if (!prepare(&self, classes, job, error))
        return FALSE;
    AditReplay replay = {job->steps};
    for (gsize row = 0; row < MIN(table->rows, most_turns); row++) {
        const guint class = (guint)classes->values[row];
        update_weights(&self, row, class);
        if (!adit_job_check(job, error) || !learn_row(&self, row, class, error))
            return FALSE;
        if (model->latest.outcome != ADIT_NNGE_INSIDE || model->latest.split_class >= 0)
            adit_replay_offer(&replay, row + 1, N_("Changed the rectangles"), self.boxes->count);
        adit_job_set_progress(job, pow((double)row / table->rows, 2));
    }
    adit_replay_finish(&replay, self.boxes->count);
    return rank_boxes(&self, error);
}

gboolean adit_nnge_enclose(AditNngeModel *model, const gint32 *box_of_row, gsize count,
                           const AditJob *job, GError **error)
{
    const AditTable *table = model->model.training;
    g_autoptr(AditColumn) classes = adit_table_dense_column(table, table->class_column, error);
    if (!classes || !(model->boxes = adit_boxes_new(table, error)))
        return FALSE;
    AditBoxes *boxes = model->boxes;
    g_auto(Learner) self = {model, boxes};
    if (!prepare(&self, classes, job, error))
        return FALSE;
    adit_box_set_empty(boxes, self.box);
    while (boxes->count < count)
        if (!adit_boxes_put(boxes, boxes->count, self.box, (AditBoxInfo){0}, error))
            return FALSE;
    for (gsize row = 0; row < table->rows; row++) {
        AditBoxInfo info = boxes->info[box_of_row[row]];
        const guint class = (guint)classes->values[row];
        if (info.members > 0 && info.class != class)
            return adit_state_damaged("rectangle of row", error);
        info.class = class;
        enrol(&self, &info, row);
        update_weights(&self, row, class);
        adit_boxes_get(boxes, box_of_row[row], self.box);
        adit_box_extend(boxes, self.box, point_of(&self, row));
        if (!adit_job_check(job, error) ||
            !adit_boxes_put(boxes, box_of_row[row], self.box, info, error))
            return FALSE;
    }
    for (gsize box = 0; box < count; box++)
        if (boxes->info[box].members == 0)
            return adit_state_damaged("rectangles", error);
    return rank_boxes(&self, error);
}
