#include "engine/cluster/partition/placed-centres.h"
#include "engine/cluster/partition/starts.h"
#include "engine/distance/missing.h"

static AditPartition *run_starts(const AditSettings *settings, const AditScreen *screen,
                                 GArray *optima, const AditJob *job, GError **error)
{
    const guint k = adit_settings_integer(settings, "k");
    AditStarts starts = {
        .k = MIN(k, screen->points->count),
        .seeding = adit_settings_choice(settings, "init"),
        .count = adit_count_starts(settings, screen->points, k),
        .seed = adit_settings_seed(settings, job),
        .limits = {adit_settings_integer(settings, "max-iterations"),
                   adit_settings_real(settings, "tolerance"),
                   adit_settings_integer(settings, "fewest-moves")},
    };
    const char *text = adit_settings_text(settings, "centres");
    g_autofree double *placed = NULL;
    if (*text && starts.seeding == ADIT_SEED_PLACED &&
        !(placed = adit_parse_centres(text, screen->points, &starts.placed, error)))
        return NULL;
    starts.centres = placed;
    AditPartition *best = adit_best_of_starts(screen, &starts, optima, job, error);
    if (best && best->k < k)
        adit_warn_of_few_rows(job, best->k);
    return best;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, adit_settings_missing(settings), &aside, error);
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    g_autoptr(GArray) optima = g_array_new(FALSE, FALSE, sizeof(AditOptimum));
    g_autoptr(AditPartition) best =
        screen ? run_starts(settings, screen, optima, job, error) : NULL;
    if (!best)
        return NULL;
    if (!best->converged && !adit_job_kept_partial(job))
        adit_job_warn(job, _("The clusters were still changing at the last iteration allowed"));
    AditCentreModel *model = adit_centre_model_new(settings, points, best);
    model->optima = g_steal_pointer(&optima);
    return &model->model;
}

static const AditOption options[] = {
    {"k", N_("Clusters"), N_("How many groups to find"), ADIT_OPTION_INTEGER, "3", 1, 100000},
    {"init", N_("Start from"), N_("Or drag the centres on the scatter"), ADIT_OPTION_CHOICE,
     "kmeans++", .choices = adit_seeding_choices},
    {"centres", N_("Centres"),
     N_("Such as 5,3.4; 6.5,3. Far rows stand in for any that are lacking"), ADIT_OPTION_TEXT,
     .only_when = "init=placed"},
    ADIT_STARTS_OPTION("init=kmeans++|random|farthest"),
    ADIT_DISTANCE_OPTIONS,
    ADIT_MISSING_OPTION,
    ADIT_MAX_ITERATIONS_OPTION("500"),
    ADIT_TOLERANCE_OPTION("0.0001"),
    {"fewest-moves", N_("Fewest moves"), N_("Stop when fewer rows than this change cluster"),
     ADIT_OPTION_INTEGER, "1", 1, 1e9, .advanced = TRUE},
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {
    {"-N", "k="}, {"-S", "seed="}, {"-I", "max-iterations="},  {"-V", ""},
    {"-O", ""},   {"-fast", ""},   {"-M", "missing=farthest"}, ADIT_WEKA_DISTANCE_FLAGS("-A"),
    {0},
};

const AditScheme adit_kmeans_scheme = {
    .id = "kmeans",
    .kind = ADIT_CLUSTER,
    .title = N_("k-means"),
    .family = N_("Partitions"),
    .help = N_("Finds k centres, so that each row is as close as it can be to its own."),
    .citation = "MacQueen 1967; Lloyd 1982; Arthur and Vassilvitskii 2007",
    .traits = ADIT_TAKES_ANY | ADIT_USES_WEIGHTS | ADIT_STEPS_BLEND,
    .options = options,
    .weka = (const AditWekaClass[]){{"weka.clusterers.SimpleKMeans",
                                     "k=2 init=random restarts=1 tolerance=0 seed=10", weka_flags},
                                    {0}},
    .memory = adit_centre_model_memory,
    .fit = fit,
    .restore = adit_centre_model_restore,
};
