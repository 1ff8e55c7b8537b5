#include "engine/evaluate/inspect/profiles.h"

#include "engine/base/memory.h"
#include "engine/table/statistics.h"

#include <math.h>
#include <string.h>

enum {
    MOST_LABELS = 100,
    SHOWN_DIGITS = 3,
};

/* The rows that are in no cluster have the last place in each array. */
typedef struct {
    AditProfiles *profiles;
    const double *clusters;
    double *sizes;
    double *known;
    double *sums; /* a row of places for each label */
} Tally;

static guint place_of(const Tally *tally, gsize row)
{
    return isnan(tally->clusters[row]) ? tally->profiles->k : (guint)tally->clusters[row];
}

/* Only the stored entries are visited; the first label, like a zero, is what is left over. */
static void count_column(const Tally *tally, const AditColumn *values, guint labels)
{
    const AditTable *table = tally->profiles->table;
    const gsize places = tally->profiles->k + 1;
    memcpy(tally->known, tally->sizes, places * sizeof *tally->known);
    memset(tally->sums, 0, MAX(labels, 1) * places * sizeof *tally->sums);
    for (gsize entry = 0; entry < values->stored; entry++) {
        const gsize row = adit_column_row(values, entry);
        const double value = values->values[entry];
        const double weight = adit_table_weight(table, row);
        if (isnan(value))
            tally->known[place_of(tally, row)] -= weight;
        else if (labels == 0)
            tally->sums[place_of(tally, row)] += weight * value;
        else if (value > 0)
            tally->sums[(gsize)value * places + place_of(tally, row)] += weight;
    }
    for (gsize place = 0; labels > 0 && place < places; place++) {
        tally->sums[place] = tally->known[place];
        for (guint label = 1; label < labels; label++)
            tally->sums[place] -= tally->sums[label * places + place];
    }
}

static void add_feature(const Tally *tally, AditProfileFeature feature, const double *sums)
{
    if (!(feature.deviation > 0))
        return;
    g_array_append_val(tally->profiles->features, feature);
    for (guint cluster = 0; cluster < tally->profiles->k; cluster++) {
        const double known = tally->known[cluster];
        const double mean =
            known > 1e-9 * tally->sizes[cluster] ? sums[cluster] / known : (double)NAN;
        g_array_append_val(tally->profiles->means, mean);
    }
}

static gboolean add_column(const Tally *tally, guint column, const AditStatistics *overall,
                           GError **error)
{
    const AditAttribute *attribute = tally->profiles->table->attributes[column];
    const guint labels = attribute->type == ADIT_NOMINAL ? adit_labels_count(attribute->labels) : 0;
    const gsize places = tally->profiles->k + 1;
    if (labels > MOST_LABELS || overall->nonzero == 0)
        return TRUE;
    g_autoptr(AditColumn) values = adit_table_column(tally->profiles->table, column, error);
    if (!values)
        return FALSE;
    count_column(tally, values, labels);
    if (attribute->type != ADIT_NOMINAL)
        add_feature(tally, (AditProfileFeature){column, -1, overall->mean, overall->spread},
                    tally->sums);
    for (guint label = 0; label < labels; label++) {
        const double *sums = &tally->sums[label * places];
        double share = 0;
        for (gsize place = 0; place < places; place++)
            share += sums[place];
        share /= overall->weight;
        add_feature(tally, (AditProfileFeature){column, label, share, sqrt(share * (1 - share))},
                    sums);
    }
    return TRUE;
}

AditProfiles *adit_profiles_new(const AditRun *run, const AditJob *job, GError **error)
{
    const AditTable *table = run->data;
    const guint k = run->model->outputs;
    g_autoptr(AditProfiles) profiles = g_new(AditProfiles, 1);
    *profiles = (AditProfiles){adit_table_ref(table), k,
                               g_array_new(FALSE, FALSE, sizeof(AditProfileFeature)),
                               g_array_new(FALSE, FALSE, sizeof(double))};
    if (!adit_job_afford(job, 4.0 * sizeof(double) * k * table->input_count, error))
        return NULL;
    g_autofree AditStatistics *overall =
        adit_statistics_new(table, table->inputs, table->input_count, job, error);
    g_autoptr(AditColumn) clusters =
        overall ? adit_table_dense_column(adit_report_table(run->report, "assignments"), 0, error)
                : NULL;
    g_autofree double *room =
        clusters ? adit_new(double, (MOST_LABELS + 2) * (k + (gsize)1), error) : NULL;
    if (!room)
        return NULL;
    const Tally tally = {profiles, clusters->values, room, room + k + 1, room + 2 * (k + (gsize)1)};
    for (gsize row = 0; row < table->rows; row++)
        tally.sizes[place_of(&tally, row)] += adit_table_weight(table, row);
    for (guint input = 0; input < table->input_count; input++)
        if (!adit_job_check(job, error) ||
            !add_column(&tally, table->inputs[input], &overall[input], error))
            return NULL;
    return g_steal_pointer(&profiles);
}

void adit_profiles_free(AditProfiles *profiles)
{
    adit_table_unref(profiles->table);
    g_array_unref(profiles->features);
    g_array_unref(profiles->means);
    g_free(profiles);
}

char *adit_profile_name(const AditProfiles *profiles, guint feature)
{
    const AditProfileFeature *found = adit_profile_feature(profiles, feature);
    const AditAttribute *attribute = profiles->table->attributes[found->column];
    return found->label < 0 ? g_strdup(attribute->name)
                            : g_strdup_printf("%s = %s", attribute->name,
                                              adit_labels_get(attribute->labels, found->label));
}

char *adit_profile_show(const AditProfiles *profiles, guint feature, double mean)
{
    const AditProfileFeature *found = adit_profile_feature(profiles, feature);
    return found->label < 0
               ? adit_attribute_show(profiles->table->attributes[found->column], mean, SHOWN_DIGITS)
               : g_strdup(adit_share_shown(mean).text);
}
