#include "engine/base/memory.h"
#include "engine/cluster/fuzzy/fuzzy-model.h"
#include "engine/cluster/partition/placed-centres.h"
#include "engine/cluster/partition/starts.h"

#include <math.h>
#include <string.h>

static gboolean has_placed_centres(const AditSettings *settings)
{
    return *adit_settings_text(settings, "centres") != '\0';
}

/* Takes the latest centres as those that share the rows; @sums are of a pass with them. */
static void accept_centres(AditFuzzyModel *self, const double *sums, const AditJob *job)
{
    const gsize length = adit_fuzzy_length(self);
    const gboolean first = isnan(self->objective);
    const double tolerance = adit_settings_real(self->model.settings, "tolerance");
    const double objective = sums[ADIT_FUZZY_OBJECTIVE];
    self->converged = self->objective - objective <= tolerance * objective;
    self->objective = objective;
    self->partition_coefficient =
        sums[ADIT_FUZZY_SQUARED_MEMBERSHIPS] / adit_table_total_weight(self->model.training);
    self->iterations += !first;
    if (!first)
        adit_steps_offer(
            job->steps,
            N_("Each centre moves to the mean of all rows, weighted by their memberships."),
            objective, self->centres, 2 * length);
    memcpy(self->centres, self->centres + length, length * sizeof *self->centres);
    adit_steps_offer(job->steps,
                     first
                         ? N_("The starting centres share each row, and the nearest gets the most.")
                         : N_("Each row is shared again, and the nearest centre gets the most."),
                     objective, self->centres, 2 * length);
}

static gboolean iterate(AditFuzzyModel *self, const AditTallyLayout *layout, const AditJob *job,
                        GError **error)
{
    const guint most = adit_settings_integer(self->model.settings, "max-iterations");
    const gsize length = adit_fuzzy_length(self);
    double *latest = self->centres + length;
    const AditFuzzyCentres trial = {self->model.outputs, self->fuzziness, latest};
    const AditJob aside = adit_job_aside(job);
    g_autofree double *sums = adit_new(double, ADIT_FUZZY_HEAD + trial.k * layout->width, error);
    self->objective = NAN;
    memcpy(latest, self->centres, length * sizeof *latest);
    while (sums && adit_fuzzy_sum(trial, layout, sums, &aside, error)) {
        accept_centres(self, sums, job);
        if (self->converged || self->iterations == most)
            return TRUE;
        for (gsize c = 0; c < trial.k; c++)
            adit_tally_centre(layout, sums + ADIT_FUZZY_HEAD + c * layout->width,
                              latest + c * self->space->dimensions);
        adit_job_set_progress(job, fmax((double)self->iterations / most,
                                        self->iterations / (self->iterations + 30.0)));
    }
    memcpy(latest, self->centres, length * sizeof *latest);
    return !isnan(self->objective) && adit_job_keep_partial(job, error);
}

static AditModel *run_start(const AditSettings *settings, const AditTallyLayout *layout,
                            AditRandom *random, const AditJob *job, GError **error)
{
    const AditPoints *points = layout->points;
    guint k = MIN((gsize)adit_settings_integer(settings, "k"), points->count);
    const AditJob aside = adit_job_aside(job);
    g_autofree double *placed = NULL;
    if (has_placed_centres(settings) &&
        !(placed = adit_parse_centres(adit_settings_text(settings, "centres"), points, &k, error)))
        return NULL;
    AditFuzzyModel *self = adit_fuzzy_model_new(settings, points->table, points->space, k, error);
    g_autoptr(AditModel) model = (AditModel *)self;
    if (!model)
        return NULL;
    if (placed)
        memcpy(self->centres, placed, adit_fuzzy_length(self) * sizeof *placed);
    else
        model->outputs =
            adit_seed_centres(points, ADIT_SEED_PLUS_PLUS, k, random, self->centres, &aside, error);
    return model->outputs > 0 && iterate(self, layout, job, error) ? g_steal_pointer(&model) : NULL;
}

static gboolean assign_rows(AditFuzzyModel *self, const AditPoints *points, const AditJob *job,
                            GError **error)
{
    /* One search would not repay making a screen. */
    const AditScreen unscreened = {points};
    return adit_resize(self->model.clusters, points->count, error) &&
           adit_nearest_all(&unscreened, self->centres, self->model.outputs, self->model.clusters,
                            job, error);
}

static void warn_of_result(const AditFuzzyModel *self, const AditJob *job)
{
    const guint k = self->model.outputs;
    if (k < adit_settings_integer(self->model.settings, "k") &&
        !has_placed_centres(self->model.settings))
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
    const guint starts =
        has_placed_centres(settings)
            ? 1
            : adit_count_starts(settings, points, adit_settings_integer(settings, "k"));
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
        if (trial && (!best || ((AditFuzzyModel *)trial)->objective <
                                   ((AditFuzzyModel *)best)->objective * (1 - 1e-6))) {
            g_clear_pointer(&best, adit_model_unref);
            best = g_steal_pointer(&trial);
            adit_steps_swap(job->steps, steps);
        }
    }
    if (!assign_rows((AditFuzzyModel *)best, points, &aside, error) &&
        !(adit_job_keep_partial(job, error) &&
          assign_rows((AditFuzzyModel *)best, points, &aside, error)))
        return NULL;
    warn_of_result((AditFuzzyModel *)best, job);
    return g_steal_pointer(&best);
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double k = MIN((gsize)adit_settings_integer(settings, "k"), table->rows);
    return adit_points_memory(table) + 16.0 * table->rows + 64 * k * table->input_count;
}

static const AditOption options[] = {
    {"k", N_("Clusters"), N_("How many groups to find"), ADIT_OPTION_INTEGER, "3", 1, 10000},
    {"fuzziness", N_("Fuzziness"), N_("Near 1 it is k-means; more shares each row more widely"),
     ADIT_OPTION_REAL, "2", 1.01, 10, 0.1},
    {"centres", N_("Your own centres"), N_("Start from these, such as 5,3.4; 6.5,3"),
     ADIT_OPTION_TEXT, .advanced = TRUE},
    ADIT_STARTS_OPTION(NULL),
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
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS | ADIT_STEPS_BLEND,
    .options = options,
    .memory = memory,
    .fit = fit,
    .restore = adit_fuzzy_restore,
};
