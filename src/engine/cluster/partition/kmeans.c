#include "engine/cluster/partition/centre-model.h"
#include "engine/cluster/partition/seeding.h"

/* Automatic restarts are many while they are quick, and fall to one on large data. */
enum {
    MOST_AUTOMATIC_STARTS = 10,
    WORK_FOR_ALL_STARTS = 200000000,
};

static guint count_starts(const AditSettings *settings, const AditPoints *points, guint k)
{
    if (adit_settings_choice(settings, "init") == ADIT_SEED_FIRST)
        return 1;
    if (!adit_settings_is_auto(settings, "restarts"))
        return adit_settings_integer(settings, "restarts");
    const double work = (adit_points_row_work(points) + 8) * points->count * (k + 8);
    return (guint)CLAMP(WORK_FOR_ALL_STARTS / work, 1, MOST_AUTOMATIC_STARTS);
}

static AditPartition *run_start(const AditSettings *settings, const AditScreen *screen, guint k,
                                gint64 seed, const AditJob *job, GError **error)
{
    const AditLloydLimits limits = {adit_settings_integer(settings, "max-iterations"),
                                    adit_settings_real(settings, "tolerance"),
                                    adit_settings_integer(settings, "fewest-moves")};
    const AditJob seeding = adit_job_part(job, 0, 0.2);
    AditRandom random = adit_random_seeded(seed);
    g_autoptr(AditPartition) partition = adit_partition_new(screen->points, k, error);
    if (!partition)
        return NULL;
    partition->k = adit_seed_centres(screen->points, adit_settings_choice(settings, "init"), k,
                                     &random, partition->centres, &seeding, error);
    if (partition->k == 0 || !adit_lloyd(screen, partition, limits, job, error))
        return NULL;
    return g_steal_pointer(&partition);
}

static AditPartition *best_of_starts(const AditSettings *settings, const AditScreen *screen,
                                     guint k, GArray *optima, const AditJob *job, GError **error)
{
    const guint starts = count_starts(settings, screen->points, k);
    gint64 seed = adit_settings_seed(settings, job);
    AditRandom seeds = adit_random_seeded(seed);
    g_autoptr(AditPartition) best = NULL;
    for (guint start = 0; start < starts && !(start > 0 && adit_job_kept_partial(job)); start++) {
        g_autoptr(AditSteps) steps = adit_steps_new_like(job->steps);
        AditJob part = adit_job_part(job, (double)start / starts, (start + 1.0) / starts);
        part.steps = steps;
        part.may_keep_partial = job->may_keep_partial && !best;
        g_autoptr(AditPartition) trial = run_start(settings, screen, k, seed, &part, error);
        if (!trial)
            return best && adit_job_keep_partial(job, error) ? g_steal_pointer(&best) : NULL;
        g_array_append_vals(optima, &(AditOptimum){seed, trial->error, trial->iterations}, 1);
        /* Rounding must not prefer a later start that found the same partition. */
        if (!best || trial->error < best->error * (1 - 1e-12)) {
            g_clear_pointer(&best, adit_partition_free);
            best = g_steal_pointer(&trial);
            adit_steps_swap(job->steps, steps);
        }
        seed = adit_random_integer(&seeds);
    }
    return g_steal_pointer(&best);
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const guint k = adit_settings_integer(settings, "k");
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_IMPUTE, &aside, error);
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    g_autoptr(GArray) optima = g_array_new(FALSE, FALSE, sizeof(AditOptimum));
    g_autoptr(AditPartition) best =
        screen ? best_of_starts(settings, screen, MIN(k, table->rows), optima, job, error) : NULL;
    if (!best)
        return NULL;
    if (best->k < k)
        adit_job_warn(job,
                      adit_plural("There is only %u distinct row, and so only one cluster",
                                  "There are only %u distinct rows, and so as many clusters",
                                  best->k),
                      best->k);
    if (!best->converged && !adit_job_kept_partial(job))
        adit_job_warn(job, _("The clusters were still changing at the last iteration allowed"));
    AditCentreModel *model = adit_centre_model_new(settings, points, best);
    model->optima = g_steal_pointer(&optima);
    return &model->model;
}

static double memory(const AditSettings *settings, const AditTable *table)
{
    const double k = MIN((gsize)adit_settings_integer(settings, "k"), table->rows);
    return adit_points_memory(table) + 32.0 * table->rows + 64 * k * table->input_count;
}

static const AditOption options[] = {
    {"k", N_("Clusters"), N_("How many groups to find"), ADIT_OPTION_INTEGER, "3", 1, 100000},
    {"init", N_("Start from"), N_("How the first centres are chosen"), ADIT_OPTION_CHOICE,
     "kmeans++", .choices = adit_seeding_choices},
    {"restarts", N_("Starts"), N_("Keeps the best; automatic is 10, or fewer on large data"),
     ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Automatic"),
     .only_when = "init=kmeans++|random|farthest", .advanced = TRUE},
    ADIT_DISTANCE_OPTIONS,
    ADIT_MAX_ITERATIONS_OPTION("500"),
    ADIT_TOLERANCE_OPTION("0.0001"),
    {"fewest-moves", N_("Fewest moves"), N_("Stop when fewer rows than this change cluster"),
     ADIT_OPTION_INTEGER, "1", 1, 1e9, .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-N", "k="}, {"-S", "seed="}, {"-I", "max-iterations="},      {"-V", ""},
    {"-O", ""},   {"-fast", ""},   ADIT_WEKA_DISTANCE_FLAGS("-A"), {0},
};

const AditScheme adit_kmeans_scheme = {
    .id = "kmeans",
    .kind = ADIT_CLUSTER,
    .title = N_("k-means"),
    .family = N_("Partitions"),
    .help = N_("Finds k centres, so that each row is as close as it can be to its own."),
    .citation = "MacQueen 1967; Lloyd 1982; Arthur and Vassilvitskii 2007",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.SimpleKMeans",
                                     "k=2 init=random restarts=1 tolerance=0 seed=10", weka_flags},
                                    {0}},
    .memory = memory,
    .fit = fit,
};
