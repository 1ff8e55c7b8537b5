/* Non-negative factorisation X ≈ W Hᵀ under the Frobenius loss, by HALS from an NNDSVD start. W has
 * a row for each row of the data, and H a row for each feature. A wide dense X is turned on its
 * side, and the two change places, so that a block of rows always fits the cache. */
#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/sort.h"
#include "engine/filter/projection/hals.h"
#include "engine/filter/projection/projection.h"
#include "engine/math/algebra/block-product.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    MOST_AUTOMATIC = 10,
};

typedef struct {
    AditProjection *model;
    const AditTable *table;
    gsize count;
    gboolean turned;
    gsize rows; /* of W */
    gsize size; /* the rows of H */
    AditOperand *sparse;
    double *allocation;
    double *dense; /* instead: X in blocks; spare lanes are 0 */
    double *w;
    double *h;
    double *parts;    /* Hᵀ */
    double *products; /* sparse only: X H */
    double *sums;     /* Xᵀ W, then Wᵀ W, then the slope */
    double *gram;     /* Hᵀ H, then a row of zeros */
} Factors;

static void clear_factors(Factors *factors)
{
    g_clear_pointer(&factors->sparse, adit_operand_free);
    g_free(factors->allocation);
    g_free(factors->w);
    g_free(factors->h);
    g_free(factors->parts);
    g_free(factors->products);
    g_free(factors->sums);
    g_free(factors->gram);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Factors, clear_factors)

static gsize blocks_for(gsize rows)
{
    return (rows + ADIT_LANES - 1) / ADIT_LANES;
}

static void encode_blocks(const Factors *factors, const AditChunk *chunk)
{
    for (gsize i = 0; i < factors->size; i++)
        for (gsize begin = chunk->begin; begin < chunk->end; begin += ADIT_LANES)
            adit_feature_read(&factors->model->features->feature[i], factors->table, begin,
                              MIN(ADIT_LANES, chunk->end - begin), TRUE,
                              factors->dense + begin * factors->size + i * ADIT_LANES);
}

static void encode_turned(const Factors *factors, const AditChunk *chunk)
{
    g_autofree double *values = adit_new(double, factors->size, chunk->error);
    for (gsize i = chunk->begin; values && i < chunk->end; i++) {
        double *lane = factors->dense + (i - i % ADIT_LANES) * factors->size + i % ADIT_LANES;
        adit_feature_read(&factors->model->features->feature[i], factors->table, 0, factors->size,
                          TRUE, values);
        for (gsize row = 0; row < factors->size; row++)
            lane[row * ADIT_LANES] = values[row];
    }
}

static gboolean encode(Factors *factors, const AditJob *job, GError **error)
{
    const gsize rows = factors->rows;
    const gsize count = factors->count;
    factors->w = adit_new(double, rows *count, error);
    factors->h = adit_new(double, factors->size *count, error);
    factors->parts = adit_new(double, factors->size *count, error);
    factors->sums = adit_new(double, (factors->size + count) * count + 1, error);
    factors->gram = adit_new(double, count *count + count, error);
    if (!factors->w || !factors->h || !factors->parts || !factors->sums || !factors->gram)
        return FALSE;
    if (factors->model->features->sparse) {
        factors->products = adit_new(double, rows *count, error);
        factors->sparse =
            adit_features_operand(factors->model->features, factors->table, TRUE, job, error);
        return factors->products && factors->sparse &&
               adit_operand_index_columns(factors->sparse, job, error);
    }
    const gsize cells = blocks_for(rows) * ADIT_LANES * factors->size;
    if (!adit_job_afford(job, 8.0 * cells, error) ||
        !(factors->allocation = adit_new(double, cells + ADIT_ALIGNMENT_SLACK, error)))
        return FALSE;
    factors->dense = adit_aligned(factors->allocation);
    return adit_parallel_for(job, rows, adit_chunk_size(4.0 * factors->size, ADIT_LANES),
                             factors->turned ? encode_turned : encode_blocks,
                             (const Factors *)factors, error);
}

static double signed_length(const double *values, gsize count, double sign)
{
    double squares = 0;
    for (gsize i = 0; i < count; i++)
        squares += sign * values[i] > 0 ? values[i] * values[i] : 0;
    return sqrt(squares);
}

/* Writes the part of @values with @sign, scaled, to a column; @filler stands in for the rest. */
static void write_side(const double *values, gsize count, double scale, double filler,
                       double *column, gsize stride)
{
    for (gsize i = 0; i < count; i++)
        column[i * stride] = values[i] * scale > 1e-6 * filler ? values[i] * scale : filler;
}

/* Boutsidis and Gallopoulos 2008: each singular pair gives its larger same-signed part. Zeros get
 * a small value in proportion to the rest, so the start does not depend on the data's unit. */
static gboolean start(const Factors *factors, const AditSvd *svd, const AditJob *job,
                      GError **error)
{
    const gsize size = factors->model->features->count;
    const gsize rows = factors->table->rows;
    g_autoptr(GPtrArray) scores = adit_features_project(factors->model->features, factors->table,
                                                        svd->vectors, svd->count, job, error);
    for (gsize part = 0; scores && part < factors->count; part++) {
        if (!adit_job_check(job, error))
            return FALSE;
        double *left = adit_scores(scores, part);
        const double *right = svd->vectors + part * size;
        for (gsize row = 0; factors->table->weights && row < rows; row++)
            left[row] *= sqrt(factors->table->weights[row]);
        const double above = signed_length(left, rows, 1) * signed_length(right, size, 1);
        const double below = signed_length(left, rows, -1) * signed_length(right, size, -1);
        const double sign = above >= below ? 1 : -1;
        const double length = sqrt(MAX(above, below));
        write_side(left, rows, sign * length / signed_length(left, rows, sign),
                   0.01 * length / sqrt(rows), (factors->turned ? factors->h : factors->w) + part,
                   factors->count);
        write_side(right, size, sign * length / signed_length(right, size, sign),
                   0.01 * length / sqrt(size), (factors->turned ? factors->w : factors->h) + part,
                   factors->count);
    }
    return scores != NULL;
}

/* Spare lanes become 0, and a sweep leaves them so. */
static void load_block(const double *matrix, gsize count, gsize begin, gsize end, double *block)
{
    if (end - begin < ADIT_LANES)
        memset(block, 0, count * ADIT_LANES * sizeof *block);
    for (gsize row = begin; row < MIN(end, begin + ADIT_LANES); row++)
        for (gsize i = 0; i < count; i++)
            block[i * ADIT_LANES + row - begin] = matrix[row * count + i];
}

static void store_block(const double *block, gsize count, gsize begin, gsize end, double *matrix)
{
    for (gsize row = begin; row < MIN(end, begin + ADIT_LANES); row++)
        for (gsize i = 0; i < count; i++)
            matrix[row * count + i] = block[i * ADIT_LANES + row - begin];
}

typedef struct {
    double *factor;
    const double *products;
    const double *gram;
    gsize count;
} Sweep;

static void sweep_rows(const Sweep *sweep, const AditChunk *chunk)
{
    const gsize size = sweep->count * ADIT_LANES;
    g_autofree double *scratch = adit_new(double, 2 * size + ADIT_ALIGNMENT_SLACK, chunk->error);
    double *block = adit_aligned(scratch);
    for (gsize begin = chunk->begin; scratch && begin < chunk->end; begin += ADIT_LANES) {
        load_block(sweep->factor, sweep->count, begin, chunk->end, block);
        load_block(sweep->products, sweep->count, begin, chunk->end, block + size);
        *chunk->sums += adit_hals_sweep(block, block + size, sweep->gram, sweep->count);
        store_block(block, sweep->count, begin, chunk->end, sweep->factor);
    }
}

static gboolean sweep_factor(Sweep sweep, gsize rows, double *slope, const AditJob *job,
                             GError **error)
{
    return adit_parallel_sum(job, rows,
                             adit_chunk_size(sweep.count * (sweep.count + 8.0), ADIT_LANES),
                             sweep_rows, (const Sweep *)&sweep, slope, 1, error);
}

/* Updates W and adds up what H needs while the rows are in the cache, so X is read once a pass. */
static void update_dense_rows(const Factors *factors, const AditChunk *chunk)
{
    const gsize count = factors->count;
    const gsize size = count * ADIT_LANES;
    g_autofree double *scratch = adit_new(double, 2 * size + ADIT_ALIGNMENT_SLACK, chunk->error);
    double *products = adit_aligned(scratch);
    double *weights = products + size;
    double *gram = chunk->sums + factors->size * count;
    for (gsize begin = chunk->begin; scratch && begin < chunk->end; begin += ADIT_LANES) {
        const double *block = factors->dense + begin * factors->size;
        adit_kernel_products(block, factors->size, factors->parts, factors->gram + count * count,
                             count, products);
        load_block(factors->w, count, begin, chunk->end, weights);
        gram[count * count] += adit_hals_sweep(weights, products, factors->gram, count);
        store_block(weights, count, begin, chunk->end, factors->w);
        const AditMatrix rows =
            adit_matrix(factors->w + begin * count, MIN(ADIT_LANES, chunk->end - begin), count);
        adit_add_block_product(block, factors->size, rows, chunk->sums);
        adit_add_block_product(weights, count, rows, gram);
    }
}

/* Fills `sums`. */
static gboolean update_w(const Factors *factors, const AditJob *job, GError **error)
{
    const gsize rows = factors->rows;
    const gsize count = factors->count;
    const gsize cells = (factors->size + count) * count;
    if (factors->dense)
        return adit_parallel_sum(job, rows, adit_chunk_size(cells / 8.0, ADIT_LANES),
                                 update_dense_rows, factors, factors->sums, cells + 1, error);
    const AditMatrix w = adit_matrix(factors->w, rows, count);
    return adit_operand_multiply(factors->sparse, FALSE,
                                 adit_matrix(factors->h, factors->size, count),
                                 adit_matrix(factors->products, rows, count), job, error) &&
           sweep_factor((Sweep){factors->w, factors->products, factors->gram, count}, rows,
                        factors->sums + cells, job, error) &&
           adit_operand_multiply(factors->sparse, TRUE, w,
                                 adit_matrix(factors->sums, factors->size, count), job, error) &&
           adit_gram(adit_transposed(w), factors->sums + factors->size * count, job, error);
}

static gboolean take_up_h(const Factors *factors, const AditJob *job, GError **error)
{
    const gsize count = factors->count;
    if (!adit_gram(adit_transposed(adit_matrix(factors->h, factors->size, count)), factors->gram,
                   job, error))
        return FALSE;
    for (gsize i = 0; i < factors->size; i++)
        for (gsize part = 0; part < count; part++)
            factors->parts[part * factors->size + i] = factors->h[i * count + part];
    return TRUE;
}

/* |X - W Hᵀ|² = |X|² - 2 (Xᵀ W)·H + (Wᵀ W)·(Hᵀ H) */
static double measure_error(const Factors *factors, double total)
{
    const gsize cells = factors->size * factors->count;
    for (gsize i = 0; i < cells; i++)
        total -= 2 * factors->sums[i] * factors->h[i];
    for (gsize i = 0; i < factors->count * factors->count; i++)
        total += factors->sums[cells + i] * factors->gram[i];
    return sqrt(MAX(total, 0));
}

/* Gives the model the parts at unit length, the one that carries most first. @w_gram is Wᵀ W. */
static gboolean write_patterns(const Factors *factors, const double *w_gram, GError **error)
{
    const gsize count = factors->count;
    const gsize size = factors->model->features->count;
    const double *parts = factors->turned ? factors->w : factors->h;
    g_autofree double *keys = g_new(double, count);
    for (gsize part = 0; part < count; part++)
        keys[part] = -w_gram[part * (count + 1)] * factors->gram[part * (count + 1)];
    g_autofree guint32 *order = adit_sorted_order(keys, count, error);
    for (gsize part = 0; order && part < count; part++) {
        const double squares =
            (factors->turned ? w_gram : factors->gram)[order[part] * (count + 1)];
        const double scale = squares > 0 ? 1 / sqrt(squares) : 0;
        for (gsize i = 0; i < size; i++)
            factors->model->patterns[part * size + i] = parts[i * count + order[part]] * scale;
    }
    return order != NULL;
}

static gboolean iterate(const Factors *factors, const AditJob *job, GError **error)
{
    AditProjection *model = factors->model;
    const AditSettings *settings = model->model.settings;
    const gsize count = factors->count;
    const double *w_gram = factors->sums + factors->size * count;
    const gint64 most = adit_settings_integer(settings, "max-iterations");
    const AditJob aside = adit_job_aside(job);
    double first_slope = 0;
    while (model->iterations < most) {
        double slope;
        if (!update_w(factors, &aside, error) ||
            !sweep_factor((Sweep){factors->h, factors->sums, w_gram, count}, factors->size, &slope,
                          &aside, error) ||
            !take_up_h(factors, &aside, error) || !write_patterns(factors, w_gram, error))
            return model->iterations > 0 && adit_job_keep_partial(job, error);
        model->error = measure_error(factors, model->features->variance * model->features->degrees);
        adit_job_set_progress(job, 0.1 + 0.9 * ++model->iterations / most);
        adit_steps_offer(job->steps, N_("The weights, then the parts, move to fit the rows better"),
                         model->error, model->patterns, count * model->features->count);
        slope += w_gram[count * count];
        first_slope = MAX(first_slope, slope);
        if (slope <= adit_settings_real(settings, "tolerance") * first_slope)
            break;
    }
    return TRUE;
}

static AditModel *fit(const AditSettings *settings, const AditTable *table, const AditJob *job,
                      GError **error)
{
    g_autoptr(AditProjection) nmf =
        adit_projection_new(ADIT_PROJECTION_NMF, ADIT_FEATURES_RAW, settings, table, job, error);
    if (!nmf)
        return NULL;
    if (nmf->features->negative >= 0)
        return adit_fail_null(error, ADIT_ERROR_DATA,
                              _("“%s” has negative values, which cannot be sums of non-negative "
                                "parts; the filter “normalize” would help"),
                              table->attributes[nmf->features->negative]->name);
    const gsize size = nmf->features->count;
    const gsize wanted = adit_settings_is_auto(settings, "components")
                             ? CLAMP(MIN(size, table->rows) / 2, 2, MOST_AUTOMATIC)
                             : (gsize)adit_settings_integer(settings, "components");
    const AditJob starting = adit_job_part(job, 0, 0.1);
    const AditSvdGoal goal = {wanted, INFINITY, adit_settings_seed(settings, job), .rough = TRUE};
    g_autoptr(AditSvd) svd = adit_projection_decompose(nmf, goal, &starting, error);
    const gboolean turned = size > table->rows && !nmf->features->sparse;
    g_auto(Factors) factors = {
        nmf, table, nmf->count, turned, turned ? size : table->rows, turned ? table->rows : size};
    if (!svd || !(nmf->patterns = adit_new(double, nmf->count *size, error)) ||
        !encode(&factors, &starting, error) || !start(&factors, svd, &starting, error) ||
        !take_up_h(&factors, job, error) || !iterate(&factors, job, error))
        return NULL;
    return &g_steal_pointer(&nmf)->model;
}

static AditModel *restore(const AditSettings *settings, const AditTable *table,
                          const AditState *state, const AditJob *job, GError **error)
{
    return adit_projection_restore(ADIT_PROJECTION_NMF, settings, table, state, job, error);
}

static const AditOption options[] = {
    {"components", N_("Parts"), N_("How many parts, or topics, the rows are made of"),
     ADIT_OPTION_INTEGER, "auto", 1, 1000, .automatic = N_("Up to 10")},
    ADIT_PROJECTION_ATTRIBUTES_OPTION,
    ADIT_MAX_ITERATIONS_OPTION("200"),
    ADIT_TOLERANCE_OPTION("0.0001"),
    ADIT_SEED_OPTION,
    {0},
};

const AditScheme adit_nmf_scheme = {
    .id = "nmf",
    .kind = ADIT_FILTER,
    .title = N_("Non-negative factors"),
    .family = N_("Projections"),
    .help = N_("Describes each row as a sum of a few parts, such as the topics of a text."),
    .citation = "Lee and Seung 1999; Cichocki and Phan 2009; Boutsidis and Gallopoulos 2008",
    .traits = ADIT_PROJECTION_TRAITS,
    .options = options,
    .fit = fit,
    .restore = restore,
};
