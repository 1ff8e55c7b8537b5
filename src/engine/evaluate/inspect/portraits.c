#include "engine/evaluate/inspect/portraits.h"

#include "engine/base/memory.h"
#include "engine/base/sort.h"
#include "engine/evaluate/inspect/profiles.h"

#include <math.h>

enum {
    MOST_TRAITS = 3,
};

/* In deviations: a smaller difference from the overall mean is not worth a phrase. */
static const double LEAST_EFFECT = 0.3;

/* An outlier lies this many deviations of its cluster's distances beyond their mean. */
static const double OUTLYING = 2;

static void clear_portrait(AditPortrait *portrait)
{
    g_strfreev(portrait->traits);
    g_free(portrait->main_class);
}

/* A label counts when it is common here; that another is rare says the same less clearly. */
static double telling(const AditProfiles *profiles, guint feature, guint cluster)
{
    const double effect = adit_profile_effect(profiles, feature, cluster);
    return adit_profile_feature(profiles, feature)->label < 0 ? fabs(effect) : effect;
}

static char *phrase(const AditProfiles *profiles, guint feature, guint cluster)
{
    g_autofree char *name = adit_profile_name(profiles, feature);
    g_autofree char *here =
        adit_profile_show(profiles, feature, adit_profile_mean(profiles, feature, cluster));
    g_autofree char *overall =
        adit_profile_show(profiles, feature, adit_profile_feature(profiles, feature)->mean);
    if (adit_profile_feature(profiles, feature)->label >= 0)
        /* Translators: an attribute and label, its share in a cluster, and in all the rows. */
        return g_strdup_printf(_("%s in %s (all: %s)"), name, here, overall);
    /* Translators: an attribute, its mean in a cluster, and in all the rows. */
    return adit_profile_effect(profiles, feature, cluster) > 0
               ? g_strdup_printf(_("High %s: %s (all: %s)"), name, here, overall)
               : g_strdup_printf(_("Low %s: %s (all: %s)"), name, here, overall);
}

static GStrv find_traits(const AditProfiles *profiles, guint cluster)
{
    g_autoptr(GStrvBuilder) traits = g_strv_builder_new();
    guint columns[MOST_TRAITS];
    for (guint count = 0; count < MOST_TRAITS; count++) {
        gint best = -1;
        double most = LEAST_EFFECT;
        for (guint feature = 0; feature < profiles->features->len; feature++) {
            gboolean said = FALSE;
            for (guint i = 0; i < count; i++)
                said |= columns[i] == adit_profile_feature(profiles, feature)->column;
            if (!said && telling(profiles, feature, cluster) > most) {
                most = telling(profiles, feature, cluster);
                best = feature;
            }
        }
        if (best < 0) {
            if (count == 0)
                g_strv_builder_add(traits, _("Near the overall mean in every attribute"));
            break;
        }
        g_autofree char *text = phrase(profiles, best, cluster);
        g_strv_builder_add(traits, text);
        columns[count] = adit_profile_feature(profiles, best)->column;
    }
    return g_strv_builder_end(traits);
}

static char *find_main_class(const AditReport *report, guint cluster)
{
    const AditSection *counts = adit_report_find(report, "classes_to_clusters");
    if (!counts)
        return NULL;
    const double *row = &counts->values[cluster * counts->columns];
    double total = 0;
    for (gsize i = 0; i < counts->columns; i++)
        total += row[i];
    const gsize most = adit_argmax(row, counts->columns);
    return total > 0 ? g_strdup_printf("%s %s", adit_share_shown(row[most] / total).text,
                                       adit_labels_get(counts->column_labels, most))
                     : NULL;
}

/* Keeps in @rows the few with the lowest distance times @sign. */
static void rank_row(guint32 *rows, guint *count, guint32 row, const double *distances, double sign)
{
    guint place = *count;
    for (; place > 0 && sign * distances[row] < sign * distances[rows[place - 1]]; place--)
        if (place < ADIT_PORTRAIT_ROWS)
            rows[place] = rows[place - 1];
    if (place < ADIT_PORTRAIT_ROWS)
        rows[place] = row;
    *count = MIN(*count + 1, ADIT_PORTRAIT_ROWS);
}

static void find_rows(AditPortrait *portrait, const AditColumn *clusters, const double *distances)
{
    double sum = 0;
    double squares = 0;
    for (gsize row = 0; row < clusters->length; row++) {
        if (clusters->values[row] != portrait->cluster)
            continue;
        sum += distances[row];
        squares += distances[row] * distances[row];
        rank_row(portrait->typical, &portrait->typical_count, row, distances, 1);
        rank_row(portrait->outliers, &portrait->outlier_count, row, distances, -1);
    }
    const double mean = sum / portrait->size;
    const double limit =
        mean + OUTLYING * sqrt(fmax(squares / portrait->size - mean * mean, 1e-12 * mean * mean));
    while (portrait->outlier_count > 0 &&
           distances[portrait->outliers[portrait->outlier_count - 1]] <= limit)
        portrait->outlier_count--;
}

GArray *adit_portraits_new(const AditRun *run, const AditJob *job, GError **error)
{
    const AditTable *assignments = adit_report_table(run->report, "assignments");
    const AditSection *sizes = adit_report_find(run->report, "sizes");
    g_autoptr(AditProfiles) profiles = adit_profiles_new(run, job, error);
    g_autoptr(AditColumn) clusters =
        profiles ? adit_table_dense_column(assignments, 0, error) : NULL;
    /* A run that was stopped may have no distances. */
    g_autoptr(AditColumn) distances = NULL;
    if (!clusters ||
        (assignments->columns > 1 && !(distances = adit_table_dense_column(assignments, 1, error))))
        return NULL;
    g_autoptr(GArray) largest =
        adit_largest_positions(sizes->values, sizes->rows, ADIT_MOST_PORTRAITS);
    g_autoptr(GArray) portraits = g_array_new(FALSE, FALSE, sizeof(AditPortrait));
    g_array_set_clear_func(portraits, (GDestroyNotify)clear_portrait);
    for (guint i = 0; i < largest->len; i++) {
        if (!adit_job_check(job, error))
            return NULL;
        const guint cluster = g_array_index(largest, guint, i);
        AditPortrait portrait = {cluster, (gsize)sizes->values[cluster],
                                 find_traits(profiles, cluster),
                                 find_main_class(run->report, cluster)};
        if (distances)
            find_rows(&portrait, clusters, distances->values);
        g_array_append_val(portraits, portrait);
    }
    return g_steal_pointer(&portraits);
}
