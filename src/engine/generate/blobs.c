/* Normal blobs, which may differ in size and spread, be stretched, and lie among outliers. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/generate/draws.h"

#include <math.h>
#include <string.h>

enum {
    MOST_BLOBS = 200,
    /* In more columns than this, random centres are about equally far apart anyway. */
    FEW_COLUMNS = 8,
    CANDIDATES = 12,
};

/* In deviations: how far past a blob's usual radius outliers begin, and past the centres they end.
 */
static const double OUTLIER_GAP = 3;
static const double OUTLIER_REACH = 12;

typedef struct {
    const AditDraft *draft;
    guint count;
    guint columns;
    double elongation; /* along the diagonal */
    double deviations[MOST_BLOBS];
    double *centres; /* a row of `columns` for each blob */
    double *along;   /* each row's extra offset in every column, in deviations; or NULL */
} Blobs;

/* From 1 for the first of @count to @ratio for the last, in equal ratios. */
static double graded(double ratio, guint index, guint count)
{
    return count > 1 ? pow(ratio, index / (count - 1.0)) : 1;
}

/* The squared distance, with the diagonal shrunk so that blobs are round. */
static double squared_gap(const Blobs *blobs, const double *a, const double *b)
{
    double squares = 0;
    double sum = 0;
    for (guint j = 0; j < blobs->columns; j++) {
        squares += (a[j] - b[j]) * (a[j] - b[j]);
        sum += a[j] - b[j];
    }
    return squares - (1 - 1 / (blobs->elongation * blobs->elongation)) * sum * sum / blobs->columns;
}

/* How far @point is from the nearest of the first @count centres, in means of @deviation and the
 * blob's own. */
static double clearance(const Blobs *blobs, guint count, const double *point, double deviation)
{
    double least = HUGE_VAL;
    for (gsize i = 0; i < count; i++)
        least =
            fmin(least, 2 * sqrt(squared_gap(blobs, point, blobs->centres + i * blobs->columns)) /
                            (deviation + blobs->deviations[i]));
    return least;
}

/* Stretched blobs lie side by side, where they defeat a method that expects round ones. */
static void draw_centre(const Blobs *blobs, AditRandom *random, double *centre)
{
    double mean = 0;
    for (guint j = 0; j < blobs->columns; j++)
        mean += (centre[j] = adit_random_uniform(random) - 0.5) / blobs->columns;
    for (guint j = 0; blobs->elongation > 1 && blobs->columns > 1 && j < blobs->columns; j++)
        centre[j] -= mean;
}

/* Each centre is the clearest of some candidates (Mitchell 1991). Then all are scaled so that the
 * nearest two are @separation apart. */
static gboolean place_centres(const Blobs *blobs, double separation, AditRandom *random,
                              const AditJob *job, GError **error)
{
    g_autofree double *candidate = adit_new(double, blobs->columns, error);
    double nearest = HUGE_VAL;
    for (gsize i = 0; i < blobs->count; i++) {
        if (!candidate || !adit_job_check(job, error))
            return FALSE;
        double best = -1;
        for (int tried = 0; tried < (blobs->columns <= FEW_COLUMNS ? CANDIDATES : 1); tried++) {
            draw_centre(blobs, random, candidate);
            const double clear = clearance(blobs, i, candidate, blobs->deviations[i]);
            if (clear > best) {
                best = clear;
                memcpy(blobs->centres + i * blobs->columns, candidate,
                       blobs->columns * sizeof *candidate);
            }
        }
        nearest = fmin(nearest, best);
    }
    for (gsize i = 0; i < (gsize)blobs->count * blobs->columns; i++)
        blobs->centres[i] *= separation / nearest;
    return TRUE;
}

static void shape_columns(const Blobs *blobs, const AditChunk *chunk)
{
    const double *groups = blobs->draft->groups->values;
    for (gsize j = chunk->begin; j < chunk->end; j++) {
        double *values = adit_draft_values(blobs->draft, j);
        for (gsize row = 0; row < blobs->draft->rows; row++) {
            const gsize blob = MIN((guint)groups[row], blobs->count - 1);
            values[row] =
                blobs->centres[blob * blobs->columns + j] +
                blobs->deviations[blob] * (values[row] + (blobs->along ? blobs->along[row] : 0));
        }
    }
}

/* Evenly over a box around the blobs, but never within one. */
static gboolean scatter_outliers(const Blobs *blobs, AditRandom *random, const AditJob *job,
                                 GError **error)
{
    g_autofree double *point = adit_new(double, blobs->columns, error);
    const double widest = blobs->deviations[blobs->count - 1];
    double reach = 0;
    for (gsize i = 0; i < (gsize)blobs->count * blobs->columns; i++)
        reach = fmax(reach, fabs(blobs->centres[i]));
    reach += OUTLIER_REACH * widest * blobs->elongation;
    for (gsize row = 0; point && row < blobs->draft->rows; row++) {
        if (blobs->draft->groups->values[row] < blobs->count)
            continue;
        do {
            if (!adit_job_check(job, error))
                return FALSE;
            for (guint j = 0; j < blobs->columns; j++)
                point[j] = reach * (2 * adit_random_uniform(random) - 1);
        } while (clearance(blobs, blobs->count, point, widest) <
                 sqrt(blobs->columns) + OUTLIER_GAP);
        for (guint j = 0; j < blobs->columns; j++)
            adit_draft_values(blobs->draft, j)[row] = point[j];
    }
    return point != NULL;
}

static gboolean deal_rows(AditDraft *draft, guint count, double outliers, const AditJob *job,
                          GError **error)
{
    double shares[MOST_BLOBS + 1];
    double total = 0;
    for (guint i = 0; i < count; i++)
        total += shares[i] =
            1 / graded(adit_settings_real(draft->settings, "size-ratio"), i, count);
    shares[count] = total * outliers / (1 - outliers);
    return adit_draft_deal(draft, shares, count + (outliers > 0), "blob",
                           outliers > 0 ? "outlier" : NULL, job, error);
}

static AditTable *make(const AditSettings *settings, const AditJob *job, GError **error)
{
    g_auto(AditDraft) draft = {0};
    Blobs blobs = {&draft, adit_settings_integer(settings, "k"),
                   adit_settings_integer(settings, "columns"),
                   adit_settings_real(settings, "elongation")};
    const double outliers = adit_settings_real(settings, "outliers") / 100;
    const gboolean stretched = blobs.elongation > 1;
    if (!adit_draft_begin(&draft, settings, blobs.columns + stretched, job, error) ||
        !deal_rows(&draft, blobs.count, outliers, job, error))
        return NULL;
    g_autoptr(AditColumn) along =
        stretched ? g_ptr_array_steal_index(draft.columns, blobs.columns) : NULL;
    const double stretch = sqrt((blobs.elongation * blobs.elongation - 1) / blobs.columns);
    for (gsize row = 0; along && row < draft.rows; row++)
        along->values[row] *= stretch;
    blobs.along = along ? along->values : NULL;
    for (guint i = 0; i < blobs.count; i++)
        blobs.deviations[i] = graded(adit_settings_real(settings, "spread-ratio"), i, blobs.count);
    g_autofree double *centres = blobs.centres =
        adit_new(double, (gsize)blobs.count *blobs.columns, error);
    const AditJob part = adit_job_part(job, 0.7, 0.9);
    if (!centres ||
        !place_centres(&blobs, adit_settings_real(settings, "separation"), &draft.random, job,
                       error) ||
        !adit_parallel_for(&part, blobs.columns, adit_chunk_size(4.0 * draft.rows, 1),
                           shape_columns, &blobs, error) ||
        (outliers > 0 && !scatter_outliers(&blobs, &draft.random, job, error)))
        return NULL;
    return adit_draft_finish(&draft, job, error);
}

/* The kinds of blobs differ in their defaults, and in the option that their form puts forward. */
typedef enum {
    PLAIN,
    SIZES,
    DENSITIES,
    ELONGATED,
    OUTLIERS,
} Kind;

#define OPTIONS(kind)                                                                              \
    (const AditOption[])                                                                           \
    {                                                                                              \
        ADIT_GENERATED_ROWS_OPTION((kind) == SIZES ? "600" : "300"),                               \
            {"k", N_("Blobs"), N_("Each is a label of the class"), ADIT_OPTION_INTEGER, "3",       \
             1,   MOST_BLOBS},                                                                     \
            {"columns",                                                                            \
             N_("Attributes"),                                                                     \
             N_("How many numbers a row has"),                                                     \
             ADIT_OPTION_INTEGER,                                                                  \
             "2",                                                                                  \
             1,                                                                                    \
             1e6},                                                                                 \
            {"separation",                                                                         \
             N_("Separation"),                                                                     \
             N_("Between the nearest two centres, in deviations"),                                 \
             ADIT_OPTION_REAL,                                                                     \
             "6",                                                                                  \
             0,                                                                                    \
             1000,                                                                                 \
             0.5},                                                                                 \
            {"size-ratio",                                                                         \
             N_("Size ratio"),                                                                     \
             N_("The rows of the first blob over those of the last"),                              \
             ADIT_OPTION_REAL,                                                                     \
             (kind) == SIZES ? "20" : "1",                                                         \
             1,                                                                                    \
             1e6,                                                                                  \
             1,                                                                                    \
             .advanced = (kind) != SIZES},                                                         \
            {"spread-ratio",                                                                       \
             N_("Spread ratio"),                                                                   \
             N_("The deviation of the last blob over that of the first"),                          \
             ADIT_OPTION_REAL,                                                                     \
             (kind) == DENSITIES ? "6" : "1",                                                      \
             1,                                                                                    \
             1000,                                                                                 \
             1,                                                                                    \
             .advanced = (kind) != DENSITIES},                                                     \
            {"elongation",                                                                         \
             N_("Elongation"),                                                                     \
             N_("A blob’s length over its width"),                                                 \
             ADIT_OPTION_REAL,                                                                     \
             (kind) == ELONGATED ? "8" : "1",                                                      \
             1,                                                                                    \
             100,                                                                                  \
             1,                                                                                    \
             .advanced = (kind) != ELONGATED},                                                     \
            {"outliers",                                                                           \
             N_("Outliers"),                                                                       \
             N_("The percentage of rows that lie outside every blob"),                             \
             ADIT_OPTION_REAL,                                                                     \
             (kind) == OUTLIERS ? "8" : "0",                                                       \
             0,                                                                                    \
             90,                                                                                   \
             1,                                                                                    \
             .advanced = (kind) != OUTLIERS},                                                      \
            ADIT_SEED_OPTION, {0},                                                                 \
    }

const AditGenerator adit_blobs_generator = {
    "blobs", N_("Blobs"), N_("Round groups of one size, the kind that k-means expects."),
    OPTIONS(PLAIN), make};

const AditGenerator adit_unequal_sizes_generator = {
    "unequal-sizes", N_("Unequal sizes"), N_("Blobs with very different numbers of rows."),
    OPTIONS(SIZES), make};

const AditGenerator adit_unequal_densities_generator = {
    "unequal-densities", N_("Unequal densities"), N_("Tight blobs beside loose ones."),
    OPTIONS(DENSITIES), make};

const AditGenerator adit_elongated_generator = {"elongated", N_("Elongated blobs"),
                                                N_("Long, slanting blobs that lie side by side."),
                                                OPTIONS(ELONGATED), make};

const AditGenerator adit_outliers_generator = {"outliers", N_("Outliers"),
                                               N_("Blobs among stray rows that belong to none."),
                                               OPTIONS(OUTLIERS), make};
