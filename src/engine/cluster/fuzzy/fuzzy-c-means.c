#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/cluster/partition/centres.h"
#include "engine/cluster/partition/seeding.h"
#include "engine/distance/nearest.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"
#include "engine/scheme/scheme.h"

#include <math.h>
#include <string.h>

/* What a pass sums, before each cluster's tally. */
enum {
    SUM_OBJECTIVE,
    SUM_SQUARED_MEMBERSHIPS,
    SUM_HEAD,
};

enum {
    BLOCKS_PER_BATCH = 4,
    MOST_AUTOMATIC_STARTS = 10,
    WORK_FOR_ALL_STARTS = 20000000,
};

typedef struct {
    AditModel model;
    AditSpace *space;
    double *centres;
    guint iterations;
    double objective;
    double partition_coefficient;
    gboolean converged;
} FuzzyModel;

typedef struct {
    const AditPoints *points;
    const AditProbe *probes;
    guint k;
    double fuzziness;
    const AditTallyLayout *layout; /* when fitting */
    double *memberships;           /* when predicting */
} Pass;

static const AditModelClass fuzzy_model_class;

/* Writes the block's memberships u, k rows of lanes, and its pulls u^m. Returns each lane's share
 * of the objective in @objectives. */
ADIT_VECTORISED static void weigh_block(const Pass *pass, gsize block, double *restrict memberships,
                                        double *restrict pulls, double *restrict objectives)
{
    /* A row on a centre belongs to it wholly. */
    const double least_cost = 1e-290;
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    const double m = pass->fuzziness;
    double totals[ADIT_LANES] = {0};
    for (gsize c = 0; c < pass->k; c++)
        adit_points_costs(pass->points, block, &pass->probes[c], memberships + c * ADIT_LANES);
    if (m != 2) {
        for (gsize i = 0; i < cells; i++)
            memberships[i] = pulls[i] = adit_log(CLAMP(memberships[i], least_cost, 1e300)) / (1 - m);
        adit_kernel_softmax(memberships, pass->k, totals);
        for (gsize i = 0; i < cells; i += ADIT_LANES)
            ADIT_FOR_LANES (lane)
                pulls[i + lane] = adit_exp(m * (pulls[i + lane] - totals[lane]));
        ADIT_FOR_LANES (lane)
            objectives[lane] = adit_exp((1 - m) * totals[lane]);
        return;
    }
    for (gsize i = 0; i < cells; i += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            memberships[i + lane] = 1 / CLAMP(memberships[i + lane], least_cost, 1e300);
            totals[lane] += memberships[i + lane];
        }
    }
    ADIT_FOR_LANES (lane)
        objectives[lane] = 1 / totals[lane];
    for (gsize i = 0; i < cells; i += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            memberships[i + lane] *= objectives[lane];
            pulls[i + lane] = memberships[i + lane] * memberships[i + lane];
        }
    }
}

static void tally_row_by_row(const Pass *pass, gsize block, const double *pulls, double *tallies)
{
    for (gsize c = 0; c < pass->k; c++)
        for (int lane = 0; lane < adit_points_lanes(pass->points, block); lane++)
            adit_tally_add(pass->layout, tallies + c * pass->layout->width,
                           block * ADIT_LANES + lane, pulls[c * ADIT_LANES + lane]);
}

/* Adds the block to all but the coordinates' sums; for those, @pulls take on the rows' weights. */
ADIT_VECTORISED static void sum_block(const Pass *pass, gsize block, double *restrict memberships,
                                      double *restrict pulls, gboolean row_by_row, double *sums)
{
    const AditPoints *points = pass->points;
    const int lanes = adit_points_lanes(points, block);
    double weights[ADIT_LANES];
    double objectives[ADIT_LANES];
    double squares[ADIT_LANES] = {0};
    weigh_block(pass, block, memberships, pulls, objectives);
    if (row_by_row)
        tally_row_by_row(pass, block, pulls, sums + SUM_HEAD);
    ADIT_FOR_LANES (lane)
        weights[lane] = lane < lanes;
    if (points->table->weights)
        memcpy(weights, points->table->weights + block * ADIT_LANES, lanes * sizeof *weights);
    for (gsize c = 0; c < pass->k; c++, pulls += ADIT_LANES, memberships += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            squares[lane] += weights[lane] * memberships[lane] * memberships[lane];
            pulls[lane] *= weights[lane];
        }
        double *tally = sums + SUM_HEAD + c * pass->layout->width;
        if (!row_by_row)
            tally[ADIT_TALLY_ROWS] = tally[ADIT_TALLY_WEIGHT] += adit_lanes_sum(pulls);
    }
    ADIT_FOR_LANES (lane)
        objectives[lane] *= weights[lane];
    sums[SUM_OBJECTIVE] += adit_lanes_sum(objectives);
    sums[SUM_SQUARED_MEMBERSHIPS] += adit_lanes_sum(squares);
}

static void tally_chunk(const Pass *pass, const AditChunk *chunk)
{
    const AditPoints *points = pass->points;
    const gboolean row_by_row = points->sparse || points->space->has_nominal;
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    const gsize dimensions = row_by_row ? 0 : points->dimensions;
    g_autofree double *scratch = adit_new(
        double, (BLOCKS_PER_BATCH + 1) * cells + pass->k * dimensions + ADIT_ALIGNMENT_SLACK,
        chunk->error);
    if (!scratch)
        return;
    double *memberships = adit_aligned(scratch);
    double *pulls = memberships + cells;
    double *products = pulls + BLOCKS_PER_BATCH * cells;
    for (gsize first = chunk->begin; first < chunk->end; first += BLOCKS_PER_BATCH) {
        const gsize blocks = MIN(BLOCKS_PER_BATCH, chunk->end - first);
        for (gsize i = 0; i < blocks; i++)
            sum_block(pass, first + i, memberships, pulls + i * cells, row_by_row, chunk->sums);
        if (!row_by_row)
            adit_kernel_cross(pulls, pass->k, adit_points_block(points, first), dimensions, blocks,
                              FALSE, products);
    }
    for (gsize c = 0; c < pass->k; c++)
        for (gsize d = 0; d < dimensions; d++)
            chunk->sums[SUM_HEAD + c * pass->layout->width + pass->layout->places[d]] +=
                products[c * dimensions + d];
}

static void predict_chunk(const Pass *pass, const AditChunk *chunk)
{
    const gsize cells = (gsize)pass->k * ADIT_LANES;
    g_autofree double *scratch = adit_new(double, 2 * cells, chunk->error);
    for (gsize block = chunk->begin; scratch && block < chunk->end; block++) {
        double objectives[ADIT_LANES];
        weigh_block(pass, block, scratch, scratch + cells, objectives);
        for (int lane = 0; lane < adit_points_lanes(pass->points, block); lane++)
            for (gsize c = 0; c < pass->k; c++)
                pass->memberships[(block * ADIT_LANES + lane) * pass->k + c] =
                    scratch[c * ADIT_LANES + lane];
    }
}

/* Writes the memberships if @pass has room for them, and otherwise its @sums. */
static gboolean run_pass(const FuzzyModel *self, Pass pass, double *sums, const AditJob *job,
                         GError **error)
{
    pass.k = self->model.outputs;
    pass.fuzziness = adit_settings_real(self->model.settings, "fuzziness");
    g_autofree AditProbe *probes = adit_new(AditProbe, pass.k, error);
    if (!probes)
        return FALSE;
    for (gsize c = 0; c < pass.k; c++)
        probes[c] = adit_probe(self->space, self->centres + c * self->space->dimensions);
    pass.probes = probes;
    const gsize chunk_size = adit_nearest_chunk_size(pass.points, 2 * pass.k);
    if (pass.memberships)
        return adit_parallel_for(job, pass.points->blocks, chunk_size, predict_chunk, &pass, error);
    return adit_parallel_sum(job, pass.points->blocks, chunk_size, tally_chunk, &pass, sums,
                             SUM_HEAD + pass.k * pass.layout->width, error);
}

static FuzzyModel *model_new(const AditSettings *settings, const AditTable *table,
                             const AditSpace *space, guint k, GError **error)
{
    g_autoptr(AditModel) model = adit_model_new(&fuzzy_model_class, settings, table);
    FuzzyModel *self = (FuzzyModel *)model;
    model->outputs = k;
    self->space = adit_space_ref(space);
    self->centres = adit_new(double, ((gsize)k * space->dimensions), error);
    return self->centres ? (FuzzyModel *)g_steal_pointer(&model) : NULL;
}

static gboolean iterate(FuzzyModel *self, const AditTallyLayout *layout, const AditJob *job,
                        GError **error)
{
    const guint most = adit_settings_integer(self->model.settings, "max-iterations");
    const double tolerance = adit_settings_real(self->model.settings, "tolerance");
    const gsize k = self->model.outputs;
    const gsize dimensions = self->space->dimensions;
    const AditJob aside = adit_job_aside(job);
    g_autofree double *sums = adit_new(double, SUM_HEAD + k * layout->width, error);
    for (self->objective = NAN; sums; self->iterations++) {
        const double former = self->objective;
        self->objective = NAN;
        if (!run_pass(self, (Pass){layout->points, .layout = layout}, sums, &aside, error) &&
            !(self->iterations > 0 && adit_job_keep_partial(job, error) &&
              run_pass(self, (Pass){layout->points, .layout = layout}, sums, &aside, error)))
            return FALSE;
        self->objective = sums[SUM_OBJECTIVE];
        self->partition_coefficient =
            sums[SUM_SQUARED_MEMBERSHIPS] / adit_table_total_weight(self->model.training);
        adit_steps_offer(job->steps,
                         self->iterations == 0
                             ? N_("The centres start at rows that lie far apart.")
                             : N_("Each centre moves to the mean of all rows, weighted by their "
                                  "memberships."),
                         self->objective, self->centres, k * dimensions);
        self->converged = former - self->objective <= tolerance * self->objective;
        if (self->converged || self->iterations == most ||
            (job->may_keep_partial && adit_job_kept_partial(job)))
            return TRUE;
        for (gsize c = 0; c < k; c++)
            adit_tally_centre(layout, sums + SUM_HEAD + c * layout->width,
                              self->centres + c * dimensions);
        adit_job_set_progress(job, fmax((double)self->iterations / most,
                                        self->iterations / (self->iterations + 30.0)));
    }
    return FALSE;
}

static AditModel *run_start(const AditSettings *settings, const AditTallyLayout *layout,
                            AditRandom *random, const AditJob *job, GError **error)
{
    const AditPoints *points = layout->points;
    const guint k = MIN((gsize)adit_settings_integer(settings, "k"), points->count);
    const AditJob aside = adit_job_aside(job);
    FuzzyModel *self = model_new(settings, points->table, points->space, k, error);
    g_autoptr(AditModel) model = (AditModel *)self;
    if (!model)
        return NULL;
    model->outputs =
        adit_seed_centres(points, ADIT_SEED_PLUS_PLUS, k, random, self->centres, &aside, error);
    return model->outputs > 0 && iterate(self, layout, job, error) ? g_steal_pointer(&model) : NULL;
}

static guint count_starts(const AditSettings *settings, const AditPoints *points)
{
    if (!adit_settings_is_auto(settings, "restarts"))
        return adit_settings_integer(settings, "restarts");
    const double work =
        (adit_points_row_work(points) + 8) * points->count * adit_settings_real(settings, "k");
    return (guint)CLAMP(WORK_FOR_ALL_STARTS / work, 1, MOST_AUTOMATIC_STARTS);
}

static void warn_of_result(const FuzzyModel *self, const AditJob *job)
{
    const guint k = self->model.outputs;
    if (k < adit_settings_integer(self->model.settings, "k"))
        adit_job_warn(job,
                      adit_plural("There is only %u distinct row, and so only one cluster",
                                  "There are only %u distinct rows, and so as many clusters", k),
                      k);
    if (k > 1 && self->partition_coefficient * k < 1.01)
        adit_job_warn(job, _("The centres have run together, so every row belongs equally to all; "
                             "try a fuzziness nearer to 1"));
    else if (!self->converged && !adit_job_kept_partial(job))
        adit_job_warn(job, _("The clusters were still changing at the last iteration allowed"));
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_IMPUTE, &aside, error);
    g_autoptr(AditTallyLayout) layout = points ? adit_tally_layout_new(points, error) : NULL;
    if (!layout)
        return NULL;
    const guint starts = count_starts(settings, points);
    AditRandom random = adit_random_seeded(adit_settings_seed(settings, job));
    g_autoptr(AditModel) best = NULL;
    for (guint start = 0; start < starts && !(best && adit_job_kept_partial(job)); start++) {
        g_autoptr(AditSteps) steps = adit_steps_new_like(job->steps);
        AditJob part = adit_job_part(job, (double)start / starts, (start + 1.0) / starts);
        part.steps = steps;
        part.may_keep_partial = job->may_keep_partial && !best;
        g_autoptr(AditModel) trial = run_start(settings, layout, &random, &part, error);
        if (!trial && !(best && adit_job_keep_partial(job, error)))
            return NULL;
        if (trial && (!best || ((FuzzyModel *)trial)->objective <
                                   ((FuzzyModel *)best)->objective * (1 - 1e-6))) {
            g_clear_pointer(&best, adit_model_unref);
            best = g_steal_pointer(&trial);
            adit_steps_swap(job->steps, steps);
        }
    }
    warn_of_result((FuzzyModel *)best, job);
    return g_steal_pointer(&best);
}

static void clear(AditModel *model)
{
    adit_space_unref(((FuzzyModel *)model)->space);
    g_free(((FuzzyModel *)model)->centres);
}

static gboolean predict(const AditModel *model, const AditTable *table, double *memberships,
                        const AditJob *job, GError **error)
{
    const FuzzyModel *self = (const FuzzyModel *)model;
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points = adit_points_new(self->space, table, &aside, error);
    return points && run_pass(self, (Pass){points, .memberships = memberships}, NULL, job, error);
}

static gboolean assign(const AditModel *model, const AditTable *table, gint32 *clusters,
                       const AditJob *job, GError **error)
{
    const FuzzyModel *self = (const FuzzyModel *)model;
    return adit_nearest_in_table(self->space, table, self->centres, model->outputs, clusters, job,
                                 error);
}

static gboolean describe(const AditModel *model, AditReport *report, GError **error)
{
    const FuzzyModel *self = (const FuzzyModel *)model;
    adit_report_add_number(report, "iterations", N_("Iterations"), self->iterations, ADIT_COUNT);
    adit_report_add_number(report, "objective", N_("Fuzzy error"), self->objective,
                           ADIT_LOWER_IS_BETTER);
    adit_report_add_number(report, "partition_coefficient", N_("Partition coefficient"),
                           self->partition_coefficient, ADIT_HIGHER_IS_BETTER);
    return adit_report_add_table(
        report, "centres", N_("Centres"),
        adit_space_to_table(self->space, model->training, self->centres, model->outputs, error), 0);
}

static AditModel *rewind_to(const AditModel *model, const AditStep *step, const AditJob *job,
                            GError **error)
{
    FuzzyModel *then = model_new(model->settings, model->training,
                                 ((const FuzzyModel *)model)->space, model->outputs, error);
    if (!then)
        return NULL;
    memcpy(then->centres, step->state, step->state_length * sizeof *then->centres);
    then->iterations = step->number;
    then->objective = step->objective;
    then->partition_coefficient = NAN;
    return &then->model;
}

static const AditModelClass fuzzy_model_class = {
    sizeof(FuzzyModel), clear, predict, assign, .describe = describe, .rewind = rewind_to,
};

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double k = MIN((gsize)adit_settings_integer(settings, "k"), table->rows);
    return adit_points_memory(table) + 16.0 * table->rows + 64 * k * table->input_count;
}

static const AditOption options[] = {
    {"k", N_("Clusters"), N_("How many groups to find"), ADIT_OPTION_INTEGER, "3", 1, 10000},
    {"fuzziness", N_("Fuzziness"), N_("Near 1 it is k-means; more shares each row more widely"),
     ADIT_OPTION_REAL, "2", 1.01, 10, 0.1},
    {"restarts", N_("Starts"), N_("Keeps the best; automatic is 10, or fewer on large data"),
     ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Automatic"), .advanced = TRUE},
    ADIT_SCALING_OPTIONS,
    ADIT_MAX_ITERATIONS_OPTION("500"),
    ADIT_TOLERANCE_OPTION("0.00000001"),
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_fuzzy_c_means_scheme = {
    .id = "fuzzy-c-means",
    .kind = ADIT_CLUSTER,
    .title = N_("Fuzzy c-means"),
    .family = N_("Fuzzy partitions"),
    .help = N_("Finds k centres and shares each row among them, the most going to the nearest."),
    .citation = "Dunn 1973; Bezdek 1981",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS,
    .options = options,
    .memory = memory,
    .fit = fit,
};
