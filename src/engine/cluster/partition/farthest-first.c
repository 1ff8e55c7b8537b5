#include "engine/base/memory.h"
#include "engine/cluster/partition/centre-model.h"
#include "engine/cluster/partition/seeding.h"

#include <math.h>
#include <string.h>

enum {
    MOST_STEPS = 100,
};

/* From the last of @count centres to the nearest of the others. */
static double distance_of_last(const AditSpace *space, const double *centres, gsize count)
{
    double least = NAN;
    for (gsize c = 0; c + 1 < count; c++)
        least = fmin(least, adit_space_cost(space, centres + c * space->dimensions,
                                            centres + (count - 1) * space->dimensions));
    return adit_space_distance(space, least);
}

/* A step is laid out as adit_lloyd()'s, with centres that do not move. */
static gboolean offer_steps(const AditPoints *points, const AditPartition *partition,
                            AditSteps *steps, GError **error)
{
    g_autofree double *state =
        adit_new(double, ((gsize)2 * partition->k * points->dimensions), error);
    for (gsize count = 1; state && count <= partition->k; count++) {
        if (count > MOST_STEPS)
            count = partition->k;
        const gsize values = count * points->dimensions;
        memcpy(state, partition->centres, values * sizeof *state);
        memcpy(state + values, partition->centres, values * sizeof *state);
        adit_steps_offer(steps,
                         count == 1 ? N_("A random row is the first centre.")
                                    : N_("The row farthest from all centres becomes a centre."),
                         distance_of_last(points->space, state, count), state, 2 * values);
    }
    return state != NULL;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const guint k = adit_settings_integer(settings, "k");
    const AditJob aside = adit_job_aside(job);
    g_autoptr(AditPoints) points =
        adit_points_for_training(settings, table, ADIT_MISSING_IMPUTE, &aside, error);
    g_autoptr(AditScreen) screen = points ? adit_screen_new(points, &aside, error) : NULL;
    g_autoptr(AditPartition) partition =
        screen ? adit_partition_new(points, MIN(k, table->rows), error) : NULL;
    if (!partition)
        return NULL;
    AditRandom random = adit_random_seeded(adit_settings_seed(settings, job));
    partition->k = adit_seed_centres(points, ADIT_SEED_FARTHEST, partition->k, &random,
                                     partition->centres, job, error);
    partition->iterations = 1;
    if (partition->k == 0 ||
        !adit_nearest_all(screen, partition->centres, partition->k, partition->clusters, &aside,
                          error) ||
        !adit_measure_partition(points, partition, &aside, error) ||
        (job->steps && !offer_steps(points, partition, job->steps, error)))
        return NULL;
    if (partition->k < k)
        adit_warn_of_few_rows(job, partition->k);
    return &adit_centre_model_new(settings, points, partition)->model;
}

static const AditOption options[] = {
    {"k", N_("Clusters"), N_("How many groups to find"), ADIT_OPTION_INTEGER, "3", 1, 100000},
    ADIT_DISTANCE_OPTIONS,
    ADIT_SEED_OPTION,
    {0},
};

static const AditWekaFlag weka_flags[] = {{"-N", "k="}, {"-S", "seed="}, {0}};

const AditScheme adit_farthest_first_scheme = {
    .id = "farthest-first",
    .kind = ADIT_CLUSTER,
    .title = N_("Farthest-first"),
    .family = N_("Partitions"),
    .help = N_("Takes as centres k rows that lie as far apart as it can find."),
    .citation = "Gonzalez 1985; Hochbaum and Shmoys 1985",
    .traits = ADIT_TAKES_ANY,
    .options = options,
    .weka =
        (const AditWekaClass[]){{"weka.clusterers.FarthestFirst", "k=2 seed=1", weka_flags}, {0}},
    .memory = adit_centre_model_memory,
    .fit = fit,
    .restore = adit_centre_model_restore,
};
