#include "engine/cluster/partition/starts.h"

#include <string.h>

/* Automatic restarts are many while they are quick, and fall to one on large data. */
enum {
    MOST_AUTOMATIC_STARTS = 10,
    WORK_FOR_ALL_STARTS = 200000000,
};

guint adit_count_starts(const AditSettings *settings, const AditPoints *points, guint k)
{
    if (!adit_settings_is_auto(settings, "restarts"))
        return adit_settings_integer(settings, "restarts");
    const double work = (adit_points_row_work(points) + 8) * points->count * (k + 8);
    return (guint)CLAMP(WORK_FOR_ALL_STARTS / work, 1, MOST_AUTOMATIC_STARTS);
}

static AditPartition *run_start(const AditScreen *screen, const AditStarts *starts, gint64 seed,
                                const AditJob *job, GError **error)
{
    const AditPoints *points = screen->points;
    const AditJob seeding = adit_job_part(job, 0, 0.2);
    AditRandom random = adit_random_seeded(seed);
    g_autoptr(AditPartition) partition = adit_partition_new(points, starts->k, error);
    if (!partition)
        return NULL;
    if (starts->centres) {
        memcpy(partition->centres, starts->centres,
               sizeof(double) * MIN(starts->placed, starts->k) * points->dimensions);
        partition->k = adit_complete_centres(points, starts->placed, starts->k, partition->centres,
                                             &seeding, error);
    } else {
        partition->k = adit_seed_centres(points, starts->seeding, starts->k, &random,
                                         partition->centres, &seeding, error);
    }
    if (partition->k == 0 || !adit_lloyd(screen, partition, starts->limits, job, error))
        return NULL;
    return g_steal_pointer(&partition);
}

AditPartition *adit_best_of_starts(const AditScreen *screen, const AditStarts *starts,
                                   GArray *optima, const AditJob *job, GError **error)
{
    const guint count = starts->centres || starts->seeding == ADIT_SEED_FIRST ? 1 : starts->count;
    gint64 seed = starts->seed;
    AditRandom seeds = adit_random_seeded(seed);
    g_autoptr(AditPartition) best = NULL;
    for (guint start = 0; start < count && !(start > 0 && adit_job_kept_partial(job)); start++) {
        g_autoptr(AditSteps) steps = adit_steps_new_like(job->steps);
        AditJob part = adit_job_part(job, (double)start / count, (start + 1.0) / count);
        part.steps = steps;
        part.may_keep_partial = job->may_keep_partial && !best;
        g_autoptr(AditPartition) trial = run_start(screen, starts, seed, &part, error);
        if (!trial)
            return best && adit_job_keep_partial(job, error) ? g_steal_pointer(&best) : NULL;
        if (optima)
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
