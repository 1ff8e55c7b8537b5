#include "engine/classify/instance/voting.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"

#include <math.h>
#include <string.h>

/* Keeps the vote of a row at distance 0 finite. */
#define INVERSE_OFFSET 0.001

typedef struct {
    const AditVotingModel *model;
    double *predictions;
} Prediction;

/* A count in progress. */
typedef struct {
    double *totals;
    double weighted_sum; /* of a numeric class */
} Tally;

static gboolean has_numeric_class(const AditVotingModel *self)
{
    return !adit_table_class(self->lazy.model.training)->labels;
}

static double head_start(const AditVotingModel *self)
{
    return self->weighting == ADIT_VOTES_FIRST || has_numeric_class(self)
               ? 0
               : 1.0 / self->lazy.points->count;
}

/* The distance for each attribute, which lies from 0 to 1 inside the training ranges. */
static double mean_gap(const AditSpace *space, double cost)
{
    if (adit_space_is_angular(space))
        return adit_space_distance(space, cost) / 2;
    return space->metric == ADIT_CITY_BLOCK ? cost / space->dimensions
                                            : sqrt(cost / space->dimensions);
}

static double vote_of(const AditVotingModel *self, const AditNeighbour *neighbour)
{
    const AditPoints *points = self->lazy.points;
    if (self->weighting == ADIT_VOTES_FIRST)
        return 1;
    const double weight = adit_table_weight(points->table, neighbour->row);
    if (self->weighting == ADIT_VOTES_EQUAL)
        return weight;
    const double gap = mean_gap(points->space, neighbour->cost);
    if (self->weighting == ADIT_VOTES_INVERSE)
        return weight / (gap + INVERSE_OFFSET);
    /* Unscaled gaps pass 1. Their votes must stay positive, and go on falling. */
    return weight * (gap <= 1 - INVERSE_OFFSET ? 1 - gap : INVERSE_OFFSET / (gap + INVERSE_OFFSET));
}

static Tally open_tally(const AditVotingModel *self, double *totals)
{
    const double start = head_start(self);
    for (guint c = 0; c < self->lazy.model.outputs; c++)
        totals[c] = start;
    return (Tally){totals, 0};
}

static void cast_vote(const AditVotingModel *self, Tally *tally, const AditNeighbour *neighbour)
{
    const double value = self->lazy.classes->values[neighbour->row];
    const double vote = vote_of(self, neighbour);
    tally->totals[has_numeric_class(self) ? 0 : (gsize)value] += vote;
    tally->weighted_sum += vote * value;
}

static gsize count_voters(const AditVotingModel *self, const AditNeighbourhood *found)
{
    return self->weighting == ADIT_VOTES_FIRST ? MIN(found->count, 1) : found->count;
}

/* @totals may be @prediction. */
static void hold_vote(const AditVotingModel *self, const AditNeighbourhood *found, double *totals,
                      double *prediction)
{
    Tally tally = open_tally(self, totals);
    for (gsize i = 0; i < count_voters(self, found); i++)
        cast_vote(self, &tally, &found->items[i]);
    if (has_numeric_class(self)) {
        *prediction = tally.weighted_sum / *totals;
        return;
    }
    memmove(prediction, totals, self->lazy.model.outputs * sizeof *totals);
    adit_votes_to_shares(prediction, self->lazy.model.outputs);
}

static void predict_row(const Prediction *task, const AditNeighbourhood *found)
{
    double *prediction = task->predictions + found->query * task->model->lazy.model.outputs;
    hold_vote(task->model, found, prediction, prediction);
}

static gboolean predict_rows(const AditModel *model, const AditTable *table, double *predictions,
                             const AditJob *job, GError **error)
{
    const AditVotingModel *self = (const AditVotingModel *)model;
    const Prediction task = {self, predictions};
    return adit_lazy_search(&self->lazy, table, &(AditReach){self->k}, predict_row, &task, job,
                            error);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *predictions,
                        const AditJob *job, GError **error)
{
    return adit_predict_distinct(predict_rows, model, table, predictions, job, error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const AditVotingModel *self = (const AditVotingModel *)model;
    adit_report_add_number(report, "stored", N_("Rows stored"), self->lazy.points->count,
                           ADIT_COUNT);
    adit_report_add_number(report, "k", N_("Neighbours"), self->k, ADIT_COUNT);
    if (!self->errors)
        return TRUE;
    static const AditField fields[] = {
        {"k", N_("Neighbours"), ADIT_NUMERIC}, {"error", N_("Error"), ADIT_NUMERIC}, {0}};
    g_autoptr(AditRecords) records = adit_records_new(fields);
    for (gsize i = 0; i < self->error_count; i++) {
        adit_records_add_number(records, i + 1);
        adit_records_add_number(records, self->errors[i]);
    }
    return adit_report_add_table(report, "error_by_k", N_("Leave-one-out error"),
                                 adit_records_finish(records, error), 0);
}

static void clear(AditModel *model)
{
    g_free(((AditVotingModel *)model)->errors);
    adit_lazy_model_clear(model);
}

/* Unless k was chosen there is nothing to keep, and the model is fitted again. */
static gboolean store_state(const AditModel *model, AditState *state, GError **error)
{
    const AditVotingModel *self = (const AditVotingModel *)model;
    return !self->errors || adit_state_put(state, "errors", self->errors, self->error_count, error);
}

static const AditModelClass voting_class = {sizeof(AditVotingModel), clear, predict,
                                            .describe = describe, .store = store_state};

AditVotingModel *adit_voting_model_new(const AditSettings *settings, const AditTable *training,
                                       const AditTable *rows, const AditJob *job, GError **error)
{
    return (AditVotingModel *)adit_lazy_model_new(&voting_class, settings, training, rows, job,
                                                  error);
}

typedef struct {
    const AditVotingModel *model;
    double *totals; /* scratch for each worker */
    float *losses;  /* `k` for each row, kept apart so that they are added in order */
} LeaveOneOut;

static void leave_out(const LeaveOneOut *task, const AditNeighbourhood *found)
{
    const AditVotingModel *self = task->model;
    const guint outputs = self->lazy.model.outputs;
    const double actual = self->lazy.classes->values[found->query];
    Tally tally = open_tally(self, task->totals + (gsize)found->worker * outputs);
    gsize voted = 0;
    for (gsize k = 0; k < self->k; k++) {
        while (voted < found->count &&
               (voted <= k || found->items[voted].cost == found->items[k].cost))
            cast_vote(self, &tally, &found->items[voted++]);
        const double miss = has_numeric_class(self)
                                ? fabs(tally.weighted_sum / *tally.totals - actual)
                                : adit_argmax(tally.totals, outputs) != (gsize)actual;
        if (!isnan(miss))
            task->losses[found->query * self->k + k] = (float)miss;
    }
}

/* With one row left out. */
static gsize most_k(const AditVotingModel *model)
{
    return CLAMP(model->lazy.points->count - 1, 1, model->k);
}

static void take_best_k(AditVotingModel *model)
{
    gsize best = 0;
    for (gsize k = 1; k < model->error_count; k++)
        best = model->errors[k] < model->errors[best] ? k : best;
    model->k = best + 1;
}

gboolean adit_voting_model_choose_k(AditVotingModel *model, gboolean squared, const AditJob *job,
                                    GError **error)
{
    const AditLazyModel *lazy = &model->lazy;
    const gsize rows = lazy->points->count;
    model->error_count = model->k = most_k(model);
    if (!adit_job_afford(job, 4.0 * rows * model->k, error))
        return FALSE;
    g_autofree double *totals = adit_new(double, (gsize)job->threads * lazy->model.outputs, error);
    g_autofree float *losses = adit_new(float, rows * model->k, error);
    model->errors = adit_new(double, model->k, error);
    const LeaveOneOut task = {model, totals, losses};
    const AditReach reach = {model->k, .skip_self = TRUE};
    if (!totals || !losses || !model->errors ||
        !adit_index_search(lazy->index, lazy->points, &reach, leave_out, &task, job, error))
        return FALSE;
    for (gsize row = 0; row < rows; row++) {
        for (gsize k = 0; k < model->k; k++) {
            const double miss = (double)losses[row * model->k + k];
            model->errors[k] += squared ? miss * miss : miss;
        }
    }
    for (gsize k = 0; k < model->k; k++)
        model->errors[k] /= rows;
    take_best_k(model);
    return TRUE;
}

gboolean adit_voting_model_read_errors(AditVotingModel *model, const AditState *state,
                                       GError **error)
{
    model->error_count = most_k(model);
    if (!(model->errors = adit_new(double, model->error_count, error)) ||
        !adit_state_read(state, "errors", model->errors, model->error_count, error))
        return FALSE;
    take_best_k(model);
    return TRUE;
}

const AditVotingModel *adit_as_voting_model(const AditModel *model)
{
    return model->class == &voting_class ? (const AditVotingModel *)model : NULL;
}

typedef struct {
    const AditVotingModel *model;
    const double *point;
    AditBallot *ballot;
} Recording;

static void record_ballot(const Recording *task, const AditNeighbourhood *found)
{
    const AditVotingModel *self = task->model;
    const AditSpace *space = self->lazy.points->space;
    AditBallot *ballot = task->ballot;
    g_autofree double *other = adit_new(double, space->dimensions, found->error);
    ballot->count = count_voters(self, found);
    for (gsize i = 0; other && i < MIN(ballot->count, ADIT_MOST_LISTED_VOTERS); i++) {
        const AditNeighbour *item = &found->items[i];
        const AditVoter voter = {item->row, adit_space_distance(space, item->cost),
                                 self->lazy.classes->values[item->row], vote_of(self, item)};
        adit_points_get(self->lazy.points, item->row, other);
        adit_ballot_list(ballot, voter, space, task->point, other, 1, NULL);
    }
    hold_vote(self, found, ballot->totals, ballot->prediction);
}

gboolean adit_voting_fill_ballot(const AditVotingModel *self, const AditPoints *query,
                                 const double *point, AditBallot *ballot, const AditJob *job,
                                 GError **error)
{
    ballot->k = self->k;
    ballot->head_start = head_start(self);
    const Recording task = {self, point, ballot};
    return adit_index_search(self->lazy.index, query, &(AditReach){self->k}, record_ballot, &task,
                             job, error);
}
