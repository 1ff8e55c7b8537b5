/* The model is asked on a coarse grid, which is then halved again and again. A new node is asked
 * only if its neighbours disagree, so the work grows with the length of the borders. */
#include "plot/views/classify/regions.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/table/statistics.h"
#include "plot/layers/image.h"
#include "plot/views/classify/stand-ins.h"
#include "plot/views/common/choices.h"
#include "plot/views/common/texts.h"

enum {
    COARSE_COLUMNS = 64,
    COARSE_ROWS = 48,
    HALVINGS = 3,
    /* What one halving may ask, and one batch may hold. */
    MOST_QUESTIONS = 25000,
    MOST_VALUES = 20000000,
    BATCH_VALUES = 2000000,
};

/* A larger difference between neighbours' levels is a border too. */
static const float LEVEL_STEP = 0.08F;

typedef struct {
    float group; /* -1 is none; 0 for a numeric class */
    float level; /* from 0 to 1: how sure the model is, or where a number lies in its range */
} Node;

/* The nodes along an axis: one for each label, or else from `low` to `high`. */
typedef struct {
    guint count;
    gboolean nominal;
    double low;
    double high;
} Side;

typedef struct {
    const AditModel *model;
    const AditStandIns *stand_ins;
    gboolean numeric;
    double least; /* of a numeric class */
    double greatest;
    Side x;
    Side y;
    Node *nodes;
} Grid;

static Side side_of(const AditAxis *axis, guint cells)
{
    const guint labels = axis->kind == ADIT_AXIS_NOMINAL ? adit_labels_count(axis->labels) : 0;
    const AditScale scale = adit_scale_at_rest(axis);
    return labels ? (Side){MIN(labels, cells << HALVINGS), TRUE, 0, labels - 1}
                  : (Side){cells + 1, FALSE, scale.low, scale.high};
}

static double spacing_of(Side side)
{
    return side.count > 1 ? (side.high - side.low) / (side.count - 1) : 1;
}

static double value_at(Side side, guint index)
{
    const double value = side.low + index * spacing_of(side);
    return side.nominal ? round(value) : value;
}

static Node read_answer(const Grid *grid, const double *answer)
{
    const guint outputs = grid->model->outputs;
    if (grid->numeric) {
        const double range = grid->greatest - grid->least;
        return (Node){isnan(*answer) ? -1 : 0,
                      range > 0 ? (float)CLAMP((*answer - grid->least) / range, 0, 1) : 0.5F};
    }
    const gsize best = adit_argmax(answer, outputs);
    return (Node){answer[best] > 0 ? (float)best : -1,
                  outputs > 1 ? (float)((answer[best] * outputs - 1) / (outputs - 1)) : 1};
}

/* Fills the nodes whose positions, as guint, are in @wanted. */
static gboolean ask(const Grid *grid, const GArray *wanted, const AditJob *job, GError **error)
{
    const guint outputs = grid->model->outputs;
    const guint batch = MAX(BATCH_VALUES / (grid->model->training->columns + outputs), 512);
    g_autofree AditPoint *points = g_new(AditPoint, MIN(batch, wanted->len) + 1);
    for (guint first = 0; first < wanted->len; first += batch) {
        const guint *positions = &g_array_index(wanted, guint, first);
        const guint count = MIN(batch, wanted->len - first);
        for (guint i = 0; i < count; i++)
            points[i] = (AditPoint){value_at(grid->x, positions[i] % grid->x.count),
                                    value_at(grid->y, positions[i] / grid->x.count)};
        g_autoptr(AditTable) rows = adit_stand_ins_rows(grid->stand_ins, points, count, error);
        g_autofree double *answers = rows && adit_job_check(job, error)
                                         ? adit_model_predict(grid->model, rows, job, error)
                                         : NULL;
        if (!answers)
            return FALSE;
        for (gsize i = 0; i < count; i++)
            grid->nodes[positions[i]] = read_answer(grid, answers + i * outputs);
    }
    return TRUE;
}

static Side halved(Side side)
{
    side.count = side.nominal ? side.count : 2 * side.count - 1;
    return side;
}

/* Sets @node from the nodes of @coarse around it, and returns whether they agree. */
static gboolean interpolate(const Grid *coarse, guint x, guint y, Node *node)
{
    const guint columns[] = {coarse->x.nominal ? x : x / 2, coarse->x.nominal ? x : (x + 1) / 2};
    const guint rows[] = {coarse->y.nominal ? y : y / 2, coarse->y.nominal ? y : (y + 1) / 2};
    const Node first = coarse->nodes[rows[0] * coarse->x.count + columns[0]];
    gboolean agree = TRUE;
    *node = (Node){first.group, 0};
    for (int corner = 0; corner < 4; corner++) {
        const Node other = coarse->nodes[rows[corner / 2] * coarse->x.count + columns[corner % 2]];
        agree &= other.group == first.group &&
                 fabsf(other.level - first.level) < (coarse->numeric ? LEVEL_STEP : 4 * LEVEL_STEP);
        node->level += other.level / 4;
    }
    return agree;
}

/* Leaves the grid as it is once its borders are too long to follow. */
static gboolean refine(Grid *grid, const AditJob *job, GError **error)
{
    Grid fine = *grid;
    fine.x = halved(grid->x);
    fine.y = halved(grid->y);
    g_autofree Node *nodes = fine.nodes = g_new(Node, (gsize)fine.x.count * fine.y.count);
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint position = 0; position < fine.x.count * fine.y.count; position++)
        if (!interpolate(grid, position % fine.x.count, position / fine.x.count, &nodes[position]))
            g_array_append_val(wanted, position);
    if (wanted->len > MIN(MOST_QUESTIONS, MOST_VALUES / grid->model->training->columns))
        return TRUE;
    nodes = grid->nodes;
    *grid = fine;
    return ask(grid, wanted, job, error);
}

static void add_image(AditChart *chart, const Grid *grid)
{
    const gsize count = (gsize)grid->x.count * grid->y.count;
    AditPaint *cells = g_new0(AditPaint, count);
    for (gsize i = 0; i < count; i++) {
        const double level = (double)grid->nodes[i].level;
        if (grid->nodes[i].group >= 0)
            cells[i] = grid->numeric ? adit_faded(adit_paint(ADIT_PAINT_RAMP, level), 0.4)
                                     : adit_faded(adit_group_paint((double)grid->nodes[i].group),
                                                  0.11 + 0.17 * level);
    }
    const AditPoint half = {spacing_of(grid->x) / 2, spacing_of(grid->y) / 2};
    adit_chart_add_image(chart, ADIT_BELOW_ROWS,
                         (AditPoint){grid->x.low - half.x, grid->y.low - half.y},
                         (AditPoint){grid->x.high + half.x, grid->y.high + half.y}, cells,
                         grid->x.count, grid->y.count, !grid->x.nominal && !grid->y.nominal);
}

static gboolean fill(Grid *grid, const AditJob *job, GError **error)
{
    const AditTable *training = grid->model->training;
    if (grid->numeric) {
        g_autofree AditStatistics *range =
            adit_statistics_new(training, &(guint){training->class_column}, 1, job, error);
        if (!range)
            return FALSE;
        grid->least = range->minimum;
        grid->greatest = range->maximum;
    }
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint position = 0; position < grid->x.count * grid->y.count; position++)
        g_array_append_val(all, position);
    grid->nodes = g_new0(Node, all->len);
    gboolean filled = ask(grid, all, job, error);
    for (int i = 0; filled && i < HALVINGS; i++)
        filled = refine(grid, job, error);
    return filled;
}

gboolean adit_chart_add_regions(AditChart *chart, const AditPlane *plane, const AditModel *model,
                                AditOthers others, const AditJob *job, GError **error)
{
    AditJob quiet = adit_job_aside(job);
    quiet.silent = TRUE;
    g_autoptr(AditStandIns) stand_ins =
        adit_stand_ins_new(plane, model->training, others, &quiet, error);
    Grid grid = {model, stand_ins,
                 model->settings->scheme->kind == ADIT_CLASSIFY &&
                     !adit_table_class(model->training)->labels,
                 .x = side_of(&chart->axes[0], COARSE_COLUMNS),
                 .y = side_of(&chart->axes[1], COARSE_ROWS)};
    const gboolean filled = stand_ins && fill(&grid, &quiet, error);
    char *note = filled ? adit_stand_ins_note(stand_ins) : NULL;
    if (note)
        adit_note_append(&chart->note, note);
    if (filled)
        add_image(chart, &grid);
    g_free(grid.nodes);
    return filled;
}
