/* How each cluster's mean stands to that of all the rows, attribute by attribute. */
#pragma once

#include "engine/run/run.h"

/* A numeric attribute, or one label of a nominal one, whose mean is then its share. */
typedef struct {
    guint column;
    gint label; /* -1 for a number */
    double mean;
    double deviation; /* above 0 */
} AditProfileFeature;

typedef struct {
    AditTable *table;
    guint k;
    GArray *features; /* AditProfileFeature; constants, and attributes with very many labels, have
                         none */
    GArray *means;    /* a double for each cluster, feature by feature; NAN if none is known */
} AditProfiles;

/* @run has the table "assignments". */
AditProfiles *adit_profiles_new(const AditRun *run, const AditJob *job, GError **error);
void adit_profiles_free(AditProfiles *profiles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditProfiles, adit_profiles_free)

static inline const AditProfileFeature *adit_profile_feature(const AditProfiles *profiles,
                                                             guint feature)
{
    return &g_array_index(profiles->features, AditProfileFeature, feature);
}

static inline double adit_profile_mean(const AditProfiles *profiles, guint feature, guint cluster)
{
    return g_array_index(profiles->means, double, (gsize)feature * profiles->k + cluster);
}

/* The cluster's mean, in deviations from the overall one. */
static inline double adit_profile_effect(const AditProfiles *profiles, guint feature, guint cluster)
{
    const AditProfileFeature *overall = adit_profile_feature(profiles, feature);
    return (adit_profile_mean(profiles, feature, cluster) - overall->mean) / overall->deviation;
}

/* Such as "height" or "colour = red", and a mean in its units. Free with g_free(). */
char *adit_profile_name(const AditProfiles *profiles, guint feature);
char *adit_profile_show(const AditProfiles *profiles, guint feature, double mean);
