/* FastICA: the rows are whitened, then rotated until each coordinate is as far from normal as it
 * can be, by the log-cosh contrast, with all the components updated together. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/random.h"
#include "engine/base/sort.h"
#include "engine/filter/projection/projection.h"
#include "engine/math/algebra/factor.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    MOST_AUTOMATIC = 20,
    BLOCKS_AT_ONCE = 8,
};

typedef struct {
    AditProjection *model;
    gsize count;
    gsize blocks;
    double weight;
    AditSvd *svd;
    double *allocation;
    double *white;    /* the whitened rows, in blocks; spare lanes are 0 */
    double *weights;  /* a lane each; spare lanes are 0 */
    double *rotation; /* a row a component */
    double *sums;     /* E[g(y) xᵀ], then E[g'(y)] */
    double *square;   /* two squares and a row of scratch */
    double *zeros;
    double *scratch;
    double *state; /* the patterns, then the unmixing */
} Search;

static void clear_search(Search *search)
{
    g_clear_pointer(&search->svd, adit_svd_free);
    g_free(search->allocation);
    g_free(search->state);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, clear_search)

static gsize scratch_size(const Search *search)
{
    return (BLOCKS_AT_ONCE + 1) * search->count * ADIT_LANES;
}

static double deviation_along(const Search *search, gsize component)
{
    return sqrt(search->svd->squares[component] / search->weight);
}

static gboolean allocate(Search *search, const AditJob *job, GError **error)
{
    const gsize count = search->count;
    const gsize lanes = search->blocks * ADIT_LANES;
    const gsize large = lanes * (count + 1) + job->threads * scratch_size(search);
    search->allocation =
        adit_new(double, large + 4 * count * count + 3 * count + ADIT_ALIGNMENT_SLACK, error);
    search->state = adit_new(double, 2 * count * search->model->features->count, error);
    if (!search->allocation || !search->state)
        return FALSE;
    search->white = adit_aligned(search->allocation);
    search->weights = search->white + lanes * count;
    search->scratch = search->weights + lanes;
    search->rotation = search->white + large;
    search->sums = search->rotation + count * count;
    search->square = search->sums + count * count + count;
    search->zeros = search->square + 2 * count * count + count;
    return TRUE;
}

static gboolean whiten(Search *search, const AditJob *job, GError **error)
{
    const AditTable *table = search->model->model.training;
    g_autoptr(GPtrArray) scores = adit_features_project(
        search->model->features, table, search->svd->vectors, search->count, job, error);
    if (!scores || !allocate(search, job, error))
        return FALSE;
    for (gsize i = 0; i < search->count; i++) {
        if (!adit_job_check(job, error))
            return FALSE;
        const double *values = adit_scores(scores, i);
        const double scale = 1 / deviation_along(search, i);
        for (gsize row = 0; row < table->rows; row++)
            search->white[(row / ADIT_LANES * search->count + i) * ADIT_LANES + row % ADIT_LANES] =
                values[row] * scale;
    }
    for (gsize row = 0; row < table->rows; row++)
        search->weights[row] = adit_table_weight(table, row) / search->weight;
    return TRUE;
}

/* Replaces a block of sources with their weighted tanh, and adds up its derivative. */
ADIT_VECTORISED_FUSED static void contrast(double *restrict sources, gsize count,
                                           const double *restrict weights, double *restrict slopes)
{
    for (gsize i = 0; i < count * ADIT_LANES; i += ADIT_LANES) {
        ADIT_FOR_LANES (lane) {
            const double decay = adit_exp(-2 * fabs(sources[i + lane]));
            const double size = (1 - decay) / (1 + decay);
            slopes[i + lane] += weights[lane] * (1 - size * size);
            sources[i + lane] = weights[lane] * copysign(size, sources[i + lane]);
        }
    }
}

static void add_blocks(const Search *search, const AditChunk *chunk)
{
    const gsize count = search->count;
    const gsize size = count * ADIT_LANES;
    double *slopes = search->scratch + chunk->worker * scratch_size(search);
    double *sources = slopes + size;
    memset(slopes, 0, size * sizeof *slopes);
    for (gsize first = chunk->begin; first < chunk->end; first += BLOCKS_AT_ONCE) {
        const gsize blocks = MIN(BLOCKS_AT_ONCE, chunk->end - first);
        for (gsize i = 0; i < blocks; i++) {
            adit_kernel_products(search->white + (first + i) * size, count, search->rotation,
                                 search->zeros, count, sources + i * size);
            contrast(sources + i * size, count, search->weights + (first + i) * ADIT_LANES, slopes);
        }
        adit_kernel_cross(sources, count, search->white + first * size, count, blocks, FALSE,
                          chunk->sums);
    }
    for (gsize i = 0; i < count; i++)
        chunk->sums[count * count + i] += adit_lanes_sum(slopes + i * ADIT_LANES);
}

/* Replaces W, which is in `sums`, with the nearest rotation: (W Wᵀ)^(-1/2) W. */
static gboolean decorrelate(const Search *search, const AditJob *job, GError **error)
{
    const gsize count = search->count;
    const AditMatrix matrix = adit_matrix(search->sums, count, count);
    const AditMatrix vectors = adit_matrix(search->square, count, count);
    const AditMatrix turned = adit_matrix(search->square + count * count, count, count);
    double *values = search->square + 2 * count * count;
    if (!adit_gram(matrix, vectors.values, job, error) ||
        !adit_symmetric_eigen(vectors.values, count, values, job, error) ||
        !adit_multiply(vectors, matrix, turned, job, error))
        return FALSE;
    for (gsize i = 0; i < count * count; i++)
        turned.values[i] /= sqrt(MAX(values[i / count], 1e-30 * values[0] + G_MINDOUBLE));
    return adit_multiply(adit_transposed(vectors), turned, matrix, job, error);
}

/* Sets @change to how far the component that turned most has turned, from 0 to 1. */
static gboolean improve(const Search *search, double *change, const AditJob *job, GError **error)
{
    const gsize count = search->count;
    const gsize chunk = adit_chunk_size(ADIT_LANES * count * (count + 10.0), BLOCKS_AT_ONCE);
    if (!adit_parallel_sum(job, search->blocks, chunk, add_blocks, search, search->sums,
                           count * count + count, error))
        return FALSE;
    for (gsize i = 0; i < count * count; i++)
        search->sums[i] -= search->sums[count * count + i / count] * search->rotation[i];
    if (!decorrelate(search, job, error))
        return FALSE;
    *change = 0;
    for (gsize i = 0; i < count; i++) {
        double cosine = 0;
        for (gsize j = 0; j < count; j++)
            cosine += search->sums[i * count + j] * search->rotation[i * count + j];
        *change = MAX(*change, fabs(fabs(cosine) - 1));
    }
    memcpy(search->rotation, search->sums, count * count * sizeof(double));
    return TRUE;
}

/* Fills `state` from the rotation, with the strongest source first. The mixing is in the data's
 * own units. It does not notice Stop, since a stopped search still needs it. */
static gboolean write_state(const Search *search, GError **error)
{
    const AditFeatures *features = search->model->features;
    const gsize count = search->count;
    const gsize size = features->count;
    double *keys = search->square + 2 * count * count;
    memset(keys, 0, count * sizeof *keys);
    for (gsize i = 0; i < count * count; i++)
        keys[i / count] -= pow(search->rotation[i] * deviation_along(search, i % count), 2);
    g_autofree guint32 *order = adit_sorted_order(keys, count, error);
    if (!order)
        return FALSE;
    for (gsize i = 0; i < count * count; i++) {
        const double entry = search->rotation[order[i / count] * count + i % count];
        search->square[i] = entry * deviation_along(search, i % count);
        search->square[count * count + i] = entry / deviation_along(search, i % count);
    }
    if (!adit_multiply_tile(adit_matrix(search->square, 2 * count, count),
                            adit_matrix(search->svd->vectors, count, size),
                            adit_matrix(search->state, 2 * count, size), FALSE, error))
        return FALSE;
    for (gsize i = 0; i < count; i++) {
        const double sign = adit_orient(search->state + i * size, size);
        for (gsize j = 0; j < size; j++) {
            search->state[i * size + j] /= features->feature[j].scale;
            search->state[(count + i) * size + j] *= sign;
        }
    }
    return TRUE;
}

static gboolean rotate(const Search *search, const AditJob *job, GError **error)
{
    const AditSettings *settings = search->model->model.settings;
    const gsize count = search->count;
    AditRandom random = adit_random_seeded(adit_settings_seed(settings, job));
    for (gsize i = 0; i < count * count; i++)
        search->sums[i] = adit_random_normal(&random);
    if (!decorrelate(search, job, error))
        return FALSE;
    memcpy(search->rotation, search->sums, count * count * sizeof(double));
    const gint64 most = adit_settings_integer(settings, "max-iterations");
    const AditJob aside = adit_job_aside(job);
    while (search->model->iterations < most) {
        double change;
        if (!improve(search, &change, &aside, error))
            return search->model->iterations > 0 && adit_job_keep_partial(job, error);
        adit_job_set_progress(job, 0.2 + 0.8 * ++search->model->iterations / most);
        if (job->steps && !write_state(search, error))
            return FALSE;
        adit_steps_offer(job->steps, N_("The axes turn towards the least normal directions"),
                         change, search->state, 2 * count * search->model->features->count);
        if (change <= adit_settings_real(settings, "tolerance"))
            return TRUE;
    }
    adit_job_warn(job, _("The sources were still changing at the last iteration allowed. Normally "
                         "distributed sources cannot be told apart; try fewer components."));
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    const gsize wanted = adit_settings_is_auto(settings, "components")
                             ? MOST_AUTOMATIC
                             : adit_settings_integer(settings, "components");
    /* When every dimension is kept, scaling changes no source, and saves those with small units
     * from being lost to rounding. */
    const gboolean standardize =
        adit_settings_boolean(settings, "standardize") || wanted >= table->input_count;
    g_autoptr(AditProjection) ica = adit_projection_new(
        ADIT_PROJECTION_ICA, standardize ? ADIT_FEATURES_STANDARDIZED : ADIT_FEATURES_CENTRED,
        settings, table, job, error);
    if (!ica)
        return NULL;
    const AditJob starting = adit_job_part(job, 0, 0.2);
    const AditSvdGoal goal = {wanted, INFINITY, adit_settings_seed(settings, job)};
    g_auto(Search) search = {ica, .blocks = (table->rows + ADIT_LANES - 1) / ADIT_LANES,
                             .weight = adit_table_total_weight(table),
                             .svd = adit_projection_decompose(ica, goal, &starting, error)};
    search.count = ica->count;
    if (!search.svd || !whiten(&search, &starting, error) || !rotate(&search, job, error) ||
        !write_state(&search, error))
        return NULL;
    const gsize cells = ica->count * ica->features->count;
    if (!(ica->unmixing = adit_new(double, cells, error)))
        return NULL;
    memcpy(ica->unmixing, search.state + cells, cells * sizeof(double));
    ica->patterns = g_steal_pointer(&search.state);
    return &g_steal_pointer(&ica)->model;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_projection_restore(ADIT_PROJECTION_ICA, settings, table, state, job, error);
}

static const AditOption options[] = {
    {"components", N_("Sources"), N_("How many signals to recover"), ADIT_OPTION_INTEGER, "auto", 1,
     1000, .automatic = N_("All, up to 20")},
    {"standardize", N_("Standardize"), N_("Keeps attributes with large units from dominating"),
     ADIT_OPTION_BOOLEAN, "false"},
    ADIT_PROJECTION_ATTRIBUTES_OPTION,
    ADIT_MAX_ITERATIONS_OPTION("200"),
    ADIT_TOLERANCE_OPTION("0.000001"),
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_ica_scheme = {
    .id = "ica",
    .kind = ADIT_FILTER,
    .title = N_("Independent components"),
    .family = N_("Projections"),
    .help = N_("Recovers the independent signals of which the attributes are mixtures."),
    .citation = "Hyvärinen 1999",
    .traits = ADIT_PROJECTION_TRAITS,
    .options = options,
    .fit = fit,
    .restore = restore,
};
