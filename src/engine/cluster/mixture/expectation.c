#include "engine/cluster/mixture/expectation.h"

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/math/algebra/matrix.h"
#include "engine/math/elementary.h"
#include "engine/math/kernels.h"

#include <math.h>
#include <string.h>

enum {
    /* Sums stay in registers over this many blocks. */
    BATCH = 8,
    /* Two sums of this many lanes fit the registers of AVX2. */
    HALF_LANES = ADIT_LANES / 2,
    /* With fewer variables, leaving rows out of a covariance saves nothing. */
    PACKED_FROM = 6,
};

/* A row with a smaller share than this, for a component's weight, changes no covariance. */
static const double negligible_share = 1e-13;

typedef struct {
    const AditMixture *mixture;
    const AditMixtureRows *rows;
    const AditJob *job;
    const gint32 *given;
    AditMixtureOutputs outputs;
    double *precisions; /* each component's inverse covariance, if full and values are missing */
} Pass;

/* One thread's scratch space. */
typedef struct {
    const Pass *pass;
    double *shares;  /* BATCH blocks of k rows */
    double *gaps;    /* full covariance only: BATCH blocks of the continuous variables */
    double *packed;  /* the same, of the rows that have a share in one component */
    double *inverse; /* a matrix over one row's missing variables */
    double *pulls;
    double *expected; /* a block of the numeric variables, when filling */
    guint *missing;
    double *allocation;
} Worker;

static void clear_worker(Worker *worker)
{
    g_free(worker->allocation);
    g_free(worker->missing);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Worker, clear_worker)

static gboolean start_worker(Worker *worker, gsize blocks, GError **error)
{
    const AditMixture *mixture = worker->pass->mixture;
    const gsize n = adit_mixture_is_full(mixture) ? mixture->layout->continuous : 0;
    const gsize lanes = MIN(blocks, BATCH) * ADIT_LANES;
    const gsize filled = worker->pass->outputs.fillings ? mixture->layout->numeric : 0;
    const gsize size = lanes * (mixture->k + 2 * n + filled) + n * n + n;
    worker->allocation = adit_new(double, size + ADIT_ALIGNMENT_SLACK, error);
    worker->missing = adit_new(guint, n, error);
    if (!worker->allocation || !worker->missing)
        return FALSE;
    worker->shares = adit_aligned(worker->allocation);
    worker->gaps = worker->shares + lanes * mixture->k;
    worker->packed = worker->gaps + lanes * n;
    worker->inverse = worker->packed + lanes * n;
    worker->pulls = worker->inverse + n * n;
    worker->expected = worker->pulls + n;
    return TRUE;
}

static const double *block_of(const Pass *pass, gsize block, gsize variable)
{
    return pass->rows->values + block * pass->rows->block_size + variable * ADIT_LANES;
}

/* Gauss-Jordan in place, for matrices too small to be worth a library call. Returns the logarithm
 * of the determinant. */
ADIT_INLINE double invert_positive(double *matrix, gsize size)
{
    double log_determinant = 0;
    for (gsize p = 0; p < size; p++) {
        double *pivot_row = matrix + p * size;
        const double pivot = MAX(pivot_row[p], 1e-100);
        log_determinant += adit_log(pivot);
        pivot_row[p] = 1;
        for (gsize j = 0; j < size; j++)
            pivot_row[j] /= pivot;
        for (double *row = matrix; row < matrix + size * size; row += size) {
            if (row == pivot_row)
                continue;
            const double factor = row[p];
            row[p] = 0;
            for (gsize j = 0; j < size; j++)
                row[j] -= factor * pivot_row[j];
        }
    }
    return log_determinant;
}

/* Replaces one row's missing gaps with their expectations given the others, and adds @share of
 * their remaining covariance to @products unless that is NULL. Returns what turns the log density
 * of the completed row into that of its known values. */
ADIT_INLINE double complete_row(const Worker *worker, const double *precision, gsize n,
                                double *gaps, double share, double *products)
{
    guint *missing = worker->missing;
    gsize count = 0;
    for (gsize v = 0; v < n; v++) {
        missing[count] = v;
        count += isnan(gaps[v * ADIT_LANES]) != 0;
    }
    for (gsize i = 0; i < count; i++)
        gaps[(gsize)missing[i] * ADIT_LANES] = 0;
    for (gsize i = 0; i < count; i++) {
        const double *row = precision + missing[i] * n;
        double pull = 0;
        for (gsize v = 0; v < n; v++)
            pull += row[v] * gaps[v * ADIT_LANES];
        worker->pulls[i] = pull;
        for (gsize j = 0; j < count; j++)
            worker->inverse[i * count + j] = row[missing[j]];
    }
    const double log_determinant = invert_positive(worker->inverse, count);
    for (gsize i = 0; i < count; i++) {
        for (gsize j = 0; j < count; j++)
            gaps[(gsize)missing[i] * ADIT_LANES] -=
                worker->inverse[i * count + j] * worker->pulls[j];
        for (gsize j = 0; products && j <= i; j++)
            products[missing[i] * n + missing[j]] += share * worker->inverse[i * count + j];
    }
    return (count * ADIT_LOG_TWO_PI - log_determinant) / 2;
}

/* Writes a block's gaps from the component's mean, completed as above. Either @scores takes the
 * corrections, or @products takes the covariances by @shares, or neither is given. */
ADIT_VECTORISED static void measure_gaps(const Worker *worker, const double *restrict values,
                                         gsize c, double *restrict gaps, double *scores,
                                         const double *shares, double *products)
{
    const Pass *pass = worker->pass;
    const gsize n = pass->mixture->layout->continuous;
    const double *means = adit_component(pass->mixture, c).means;
    for (gsize v = 0; v < n; v++) {
        const double mean = means[v];
        ADIT_SIMD ADIT_FOR_LANES (lane) gaps[v * ADIT_LANES + lane] =
            values[v * ADIT_LANES + lane] - mean;
    }
    if (!pass->precisions)
        return;
    double any[ADIT_LANES] = {0};
    for (gsize v = 0; v < n; v++)
        ADIT_FOR_LANES (lane)
            any[lane] += values[v * ADIT_LANES + lane];
    ADIT_FOR_LANES (lane) {
        if (!isnan(any[lane]))
            continue;
        const double correction = complete_row(worker, pass->precisions + c * n * n, n, gaps + lane,
                                               shares ? shares[lane] : 0, products);
        if (scores)
            scores[lane] += correction;
    }
}

ADIT_INLINE void diagonal_squares(const double *restrict values, gsize n, const double *means,
                                  AditComponent prepared, const gboolean has_missing,
                                  double *restrict squares)
{
    double sums[ADIT_LANES] = {0};
    for (gsize v = 0; v < n; v++, values += ADIT_LANES) {
        const double mean = means[v];
        const double scale = prepared.variances[v];
        const double absent = 2 * prepared.known[v];
        ADIT_UNROLL ADIT_FOR_LANES (lane)
        {
            const double z = (values[lane] - mean) * scale;
            sums[lane] += has_missing && isnan(z) ? absent : z * z;
        }
    }
    ADIT_FOR_LANES (lane)
        squares[lane] = sums[lane];
}

ADIT_INLINE void add_discrete_scores(const Pass *pass, gsize block, double *restrict scores)
{
    const AditMixture *mixture = pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    for (gsize v = layout->continuous; v < layout->numeric; v++) {
        const double *restrict counts = block_of(pass, block, v);
        for (gsize c = 0; c < mixture->k; c++) {
            const double rate = adit_component(mixture, c).means[v];
            const double log_rate = adit_component_of(mixture, mixture->prepared, c).means[v];
            ADIT_FOR_LANES (lane)
                scores[c * ADIT_LANES + lane] +=
                    isnan(counts[lane]) ? 0 : counts[lane] * log_rate - rate;
        }
    }
    for (gsize v = layout->numeric; v < layout->count; v++) {
        gint32 slots[ADIT_LANES];
        ADIT_FOR_LANES (lane)
            slots[lane] = (gint32)block_of(pass, block, v)[lane];
        for (gsize c = 0; c < mixture->k; c++) {
            const double *log_shares = adit_component_of(mixture, mixture->prepared, c).shares;
            ADIT_SIMD ADIT_FOR_LANES (lane) scores[c * ADIT_LANES + lane] +=
                log_shares[slots[lane]];
        }
    }
}

/* Writes the block's memberships, k rows of lanes, and its log densities. */
ADIT_VECTORISED_FUSED static void weigh_block(const Worker *worker, gsize block,
                                              double *restrict shares,
                                              double *restrict log_densities)
{
    const Pass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const gsize n = mixture->layout->continuous;
    for (gsize c = 0; c < mixture->k; c++) {
        const AditComponent prepared = adit_component_of(mixture, mixture->prepared, c);
        const double *means = adit_component(mixture, c).means;
        double *scores = shares + c * ADIT_LANES;
        _Alignas(64) double squares[ADIT_LANES];
        ADIT_FOR_LANES (lane)
            scores[lane] = *prepared.weight;
        if (adit_mixture_is_full(mixture)) {
            memset(squares, 0, sizeof squares);
            measure_gaps(worker, block_of(pass, block, 0), c, worker->gaps, scores, NULL, NULL);
            adit_kernel_triangular_squares(worker->gaps, n, prepared.variances, squares);
        } else if (pass->rows->has_missing) {
            diagonal_squares(block_of(pass, block, 0), n, means, prepared, TRUE, squares);
        } else {
            diagonal_squares(block_of(pass, block, 0), n, means, prepared, FALSE, squares);
        }
        ADIT_FOR_LANES (lane)
            scores[lane] -= squares[lane] / 2;
    }
    add_discrete_scores(pass, block, shares);
    adit_kernel_softmax(shares, mixture->k, log_densities);
    const double *factors = block_of(pass, block, mixture->layout->count + 1);
    ADIT_FOR_LANES (lane)
        log_densities[lane] += factors[lane];
}

static int lanes_of(const Pass *pass, gsize block)
{
    return MIN(ADIT_LANES, pass->rows->table->rows - block * ADIT_LANES);
}

ADIT_INLINE void write_clusters(const Pass *pass, gsize block, const double *restrict shares)
{
    double largest[ADIT_LANES] = {0};
    double likeliest[ADIT_LANES] = {0};
    for (guint c = 0; c < pass->mixture->k; c++, shares += ADIT_LANES) {
        ADIT_SIMD ADIT_FOR_LANES (lane)
        {
            likeliest[lane] = shares[lane] > largest[lane] ? c : likeliest[lane];
            largest[lane] = MAX(shares[lane], largest[lane]);
        }
    }
    const int lanes = lanes_of(pass, block);
    for (int lane = 0; lane < lanes; lane++)
        pass->outputs.clusters[block * ADIT_LANES + lane] = (gint32)likeliest[lane];
}

/* Writes the block's memberships times its rows' weights, and adds up those and the likelihood. */
ADIT_VECTORISED static void share_block(const Worker *worker, gsize block, double *restrict shares,
                                        double *sums)
{
    const Pass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const double *restrict weights = block_of(pass, block, mixture->layout->count);
    if (pass->given) {
        const gint32 *clusters = pass->given + block * ADIT_LANES;
        memset(shares, 0, (gsize)mixture->k * ADIT_LANES * sizeof *shares);
        for (int lane = 0; lane < lanes_of(pass, block); lane++)
            if (clusters[lane] >= 0)
                shares[(gsize)clusters[lane] * ADIT_LANES + lane] = 1;
    } else {
        double log_densities[ADIT_LANES];
        weigh_block(worker, block, shares, log_densities);
        if (pass->outputs.clusters)
            write_clusters(pass, block, shares);
        ADIT_FOR_LANES (lane)
            log_densities[lane] *= weights[lane];
        sums[mixture->k * mixture->width] += adit_lanes_sum(log_densities);
    }
    for (gsize c = 0; c < mixture->k; c++, shares += ADIT_LANES) {
        ADIT_FOR_LANES (lane)
            shares[lane] *= weights[lane];
        sums[c * mixture->width] += adit_lanes_sum(shares);
    }
}

ADIT_INLINE double half_lanes_sum(const double *values)
{
    double sums[ADIT_STRIP];
    ADIT_SIMD for (int i = 0; i < ADIT_STRIP; i++) sums[i] = values[i] + values[i + ADIT_STRIP];
    return adit_strip_sum(sums);
}

/* Gaps from the component's own mean keep a tight cluster's variance exact, however far out. */
ADIT_INLINE void sum_moments(const Worker *worker, gsize first, gsize blocks, gsize v, gsize c,
                             const gboolean has_missing, double *sums)
{
    const Pass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const double mean = adit_component(mixture, c).means[v];
    const double *restrict values = block_of(pass, first, v);
    const double *restrict shares = worker->shares + c * ADIT_LANES;
    double known[HALF_LANES] = {0};
    double gaps[HALF_LANES] = {0};
    double squares[HALF_LANES] = {0};
    for (gsize i = 0; i < blocks; i++) {
        ADIT_UNROLL for (int strip = 0; strip < ADIT_LANES; strip += ADIT_STRIP)
        {
            ADIT_SIMD for (int lane = 0; lane < ADIT_STRIP; lane++)
            {
                const gboolean absent = has_missing && isnan(values[strip + lane]);
                const double gap = absent ? 0 : values[strip + lane] - mean;
                const double pull = shares[strip + lane] * gap;
                known[strip % HALF_LANES + lane] += absent ? 0 : shares[strip + lane];
                gaps[strip % HALF_LANES + lane] += pull;
                squares[strip % HALF_LANES + lane] += pull * gap;
            }
        }
        values += pass->rows->block_size;
        shares += (gsize)mixture->k * ADIT_LANES;
    }
    const AditComponent summed = adit_component_of(mixture, sums, c);
    if (has_missing)
        summed.known[v] += half_lanes_sum(known);
    summed.means[v] += half_lanes_sum(gaps);
    if (v < mixture->layout->continuous)
        summed.variances[v] += half_lanes_sum(squares);
}

ADIT_VECTORISED_FUSED static void sum_independent(const Worker *worker, gsize first, gsize blocks,
                                                  double *sums)
{
    const AditMixture *mixture = worker->pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    for (gsize v = adit_mixture_is_full(mixture) ? layout->continuous : 0; v < layout->numeric;
         v++) {
        for (gsize c = 0; c < mixture->k; c++) {
            if (worker->pass->rows->has_missing)
                sum_moments(worker, first, blocks, v, c, TRUE, sums);
            else
                sum_moments(worker, first, blocks, v, c, FALSE, sums);
        }
    }
}

static void sum_labels(const Worker *worker, gsize block, const double *shares, double *sums)
{
    const AditMixture *mixture = worker->pass->mixture;
    const AditMixtureLayout *layout = mixture->layout;
    const double *slots = block_of(worker->pass, block, 0);
    double *counts = adit_component_of(mixture, sums, 0).shares;
    for (int lane = 0; layout->slots > 0 && lane < ADIT_LANES; lane++) {
        for (gsize c = 0; c < mixture->k; c++) {
            const double share = shares[c * ADIT_LANES + lane];
            /* Beside the prior's count, less than this is lost in rounding. */
            for (gsize v = layout->numeric; share > 1e-20 && v < layout->count; v++)
                counts[c * mixture->width + (gint32)slots[v * ADIT_LANES + lane]] += share;
        }
    }
}

/* Copies the @count rows that @members lists into consecutive blocks, and their @shares likewise.
 */
static void pack_rows(const Worker *worker, gsize first, const guint16 *members, gsize count,
                      double *shares)
{
    const gsize n = worker->pass->mixture->layout->continuous;
    for (gsize i = 0; i < (count + ADIT_LANES - 1) / ADIT_LANES * ADIT_LANES; i++) {
        const gsize member = members[MIN(i, count - 1)];
        const double *from =
            block_of(worker->pass, first + member / ADIT_LANES, 0) + member % ADIT_LANES;
        double *to = worker->packed + i / ADIT_LANES * n * ADIT_LANES + i % ADIT_LANES;
        ADIT_UNROLL for (gsize v = 0; v < n; v++) to[v * ADIT_LANES] = from[v * ADIT_LANES];
        shares[i] = i < count ? shares[member] : 0;
    }
}

ADIT_VECTORISED_FUSED static void sum_full(const Worker *worker, gsize first, gsize blocks, gsize c,
                                           double *sums)
{
    const Pass *pass = worker->pass;
    const AditMixture *mixture = pass->mixture;
    const gsize n = mixture->layout->continuous;
    const AditComponent summed = adit_component_of(mixture, sums, c);
    const double least = negligible_share * *adit_component(mixture, c).weight *
                         pass->rows->weight / pass->rows->table->rows;
    _Alignas(64) double shares[BATCH * ADIT_LANES];
    guint16 members[BATCH * ADIT_LANES];
    gsize count = 0;
    for (gsize i = 0; i < blocks; i++)
        memcpy(shares + i * ADIT_LANES, worker->shares + (i * mixture->k + c) * ADIT_LANES,
               ADIT_LANES * sizeof *shares);
    for (gsize i = 0; n >= PACKED_FROM && i < blocks * ADIT_LANES; i++) {
        members[count] = i;
        count += shares[i] > least;
    }
    /* Packing a row costs about as much as this many products for each of its values. */
    const double packing = pass->precisions ? 1 : 12;
    const gboolean packed = n >= PACKED_FROM && count * (n + packing) < blocks * ADIT_LANES * n;
    if (packed) {
        pack_rows(worker, first, members, count, shares);
        blocks = (count + ADIT_LANES - 1) / ADIT_LANES;
    }
    for (gsize i = 0; i < blocks; i++) {
        double *restrict gaps = worker->gaps + i * n * ADIT_LANES;
        double *restrict roots = shares + i * ADIT_LANES;
        measure_gaps(worker,
                     packed ? worker->packed + i * n * ADIT_LANES : block_of(pass, first + i, 0), c,
                     gaps, NULL, roots, summed.variances);
        ADIT_FOR_LANES (lane)
            roots[lane] = sqrt(roots[lane]);
    }
    for (gsize v = 0; v < n; v++) {
        double totals[ADIT_LANES] = {0};
        for (gsize i = 0; i < blocks; i++) {
            double *restrict gaps = worker->gaps + (i * n + v) * ADIT_LANES;
            ADIT_UNROLL ADIT_FOR_LANES (lane)
            {
                gaps[lane] *= shares[i * ADIT_LANES + lane];
                totals[lane] += gaps[lane] * shares[i * ADIT_LANES + lane];
            }
        }
        summed.means[v] += adit_lanes_sum(totals);
    }
    if (blocks > 0)
        adit_kernel_cross(worker->gaps, n, worker->gaps, n, blocks, TRUE, summed.variances);
}

static void sum_chunk(const Pass *pass, const AditChunk *chunk)
{
    const AditMixture *mixture = pass->mixture;
    g_auto(Worker) worker = {pass};
    if (!start_worker(&worker, chunk->end - chunk->begin, chunk->error))
        return;
    for (gsize first = chunk->begin; first < chunk->end; first += BATCH) {
        const gsize blocks = MIN(BATCH, chunk->end - first);
        for (gsize i = 0; i < blocks && adit_job_check(pass->job, chunk->error); i++) {
            double *shares = worker.shares + i * mixture->k * ADIT_LANES;
            share_block(&worker, first + i, shares, chunk->sums);
            sum_labels(&worker, first + i, shares, chunk->sums);
        }
        if (*chunk->error)
            return;
        sum_independent(&worker, first, blocks, chunk->sums);
        for (gsize c = 0; adit_mixture_is_full(mixture) && c < mixture->k; c++) {
            if (!adit_job_check(pass->job, chunk->error))
                return;
            sum_full(&worker, first, blocks, c, chunk->sums);
        }
    }
}

static double likeliest_label(const Worker *worker, const AditVariable *variable, int lane)
{
    const AditMixture *mixture = worker->pass->mixture;
    double best = 0;
    double best_share = 0;
    for (guint label = 0; label < variable->labels; label++) {
        double share = 0;
        for (gsize c = 0; c < mixture->k; c++)
            share += worker->shares[c * ADIT_LANES + lane] *
                     adit_component(mixture, c).shares[variable->first_slot + label];
        if (share > best_share) {
            best_share = share;
            best = label;
        }
    }
    return best;
}

/* Adds the component's share of the missing cells' expected coordinates. */
static void add_expectations(const Worker *worker, gsize block, gsize c)
{
    const Pass *pass = worker->pass;
    const AditMixtureLayout *layout = pass->mixture->layout;
    const gsize correlated = adit_mixture_is_full(pass->mixture) ? layout->continuous : 0;
    if (correlated > 0)
        measure_gaps(worker, block_of(pass, block, 0), c, worker->gaps, NULL, NULL, NULL);
    for (gsize v = 0; v < layout->numeric; v++) {
        double *column = pass->outputs.fillings[v];
        for (int lane = 0; column && lane < lanes_of(pass, block); lane++) {
            if (!isnan(column[block * ADIT_LANES + lane]))
                continue;
            worker->expected[v * ADIT_LANES + lane] +=
                worker->shares[c * ADIT_LANES + lane] *
                (adit_component(pass->mixture, c).means[v] +
                 (v < correlated ? worker->gaps[v * ADIT_LANES + lane] : 0));
        }
    }
}

static void fill_block(const Worker *worker, gsize block)
{
    const Pass *pass = worker->pass;
    const AditMixtureLayout *layout = pass->mixture->layout;
    memset(worker->expected, 0, (gsize)layout->numeric * ADIT_LANES * sizeof(double));
    for (gsize c = 0; c < pass->mixture->k; c++)
        add_expectations(worker, block, c);
    for (gsize v = 0; v < layout->count; v++) {
        const AditVariable *variable = &layout->variables[v];
        for (int lane = 0; pass->outputs.fillings[v] && lane < lanes_of(pass, block); lane++) {
            double *cell = &pass->outputs.fillings[v][block * ADIT_LANES + lane];
            if (!isnan(*cell))
                continue;
            *cell = variable->labels
                        ? likeliest_label(worker, variable, lane)
                        : adit_variable_decode(variable, worker->expected[v * ADIT_LANES + lane]);
            if (variable->kind == ADIT_VARIABLE_POISSON)
                *cell = round(*cell);
        }
    }
}

static void write_outputs(const Worker *worker, gsize block, const double *log_densities)
{
    const AditMixtureOutputs *outputs = &worker->pass->outputs;
    const gsize k = worker->pass->mixture->k;
    if (outputs->clusters)
        write_clusters(worker->pass, block, worker->shares);
    for (int lane = 0; lane < lanes_of(worker->pass, block); lane++) {
        const gsize row = block * ADIT_LANES + lane;
        for (gsize c = 0; outputs->memberships && c < k; c++)
            outputs->memberships[row * k + c] = worker->shares[c * ADIT_LANES + lane];
        if (outputs->log_densities)
            outputs->log_densities[row] = log_densities[lane];
    }
}

static void apply_chunk(const Pass *pass, const AditChunk *chunk)
{
    g_auto(Worker) worker = {pass};
    if (!start_worker(&worker, 1, chunk->error))
        return;
    for (gsize block = chunk->begin; block < chunk->end && adit_job_check(pass->job, chunk->error);
         block++) {
        double log_densities[ADIT_LANES];
        weigh_block(&worker, block, worker.shares, log_densities);
        write_outputs(&worker, block, log_densities);
        if (pass->outputs.fillings)
            fill_block(&worker, block);
    }
}

/* Makes the pass for the outputs if @sums is NULL. */
static gboolean run_pass(Pass pass, double *sums, GError **error)
{
    const AditMixture *mixture = pass.mixture;
    const gsize n = adit_mixture_is_full(mixture) ? mixture->layout->continuous : 0;
    g_autofree double *precisions = NULL;
    if (n > 0 && pass.rows->has_missing &&
        !(pass.precisions = precisions = adit_new(double, mixture->k *n *n, error)))
        return FALSE;
    for (gsize c = 0; precisions && c < mixture->k; c++) {
        const double *factor = adit_component_of(mixture, mixture->prepared, c).variances;
        if (!adit_gram(adit_transposed(adit_matrix(factor, n, n)), precisions + c * n * n, pass.job,
                       error))
            return FALSE;
    }
    const double work = 4.0 * mixture->k * (mixture->layout->count + 8);
    const gsize chunk_size = adit_chunk_size(work, BATCH);
    if (!sums)
        return adit_parallel_for(pass.job, pass.rows->blocks, chunk_size, apply_chunk, &pass,
                                 error);
    return adit_parallel_sum(pass.job, pass.rows->blocks, chunk_size, sum_chunk, &pass, sums,
                             mixture->k * mixture->width + 1, error);
}

static gboolean run_sums(Pass pass, double *sums, GError **error)
{
    const AditMixture *mixture = pass.mixture;
    const AditMixtureRows *rows = pass.rows;
    if (!run_pass(pass, sums, error))
        return FALSE;
    for (gsize c = 0; !rows->has_missing && c < mixture->k; c++) {
        const AditComponent summed = adit_component_of(mixture, sums, c);
        for (gsize v = 0; v < mixture->layout->numeric; v++)
            summed.known[v] = *summed.weight;
    }
    return TRUE;
}

gboolean adit_mixture_sum(const AditMixture *mixture, const AditMixtureRows *rows, double *sums,
                          gint32 *clusters, const AditJob *job, GError **error)
{
    return run_sums((Pass){mixture, rows, job, .outputs.clusters = clusters}, sums, error);
}

gboolean adit_mixture_sum_clusters(const AditMixture *mixture, const AditMixtureRows *rows,
                                   const gint32 *clusters, double *sums, const AditJob *job,
                                   GError **error)
{
    return run_sums((Pass){mixture, rows, job, clusters}, sums, error);
}

gboolean adit_mixture_apply(const AditMixture *mixture, const AditMixtureRows *rows,
                            AditMixtureOutputs outputs, const AditJob *job, GError **error)
{
    return run_pass((Pass){mixture, rows, job, .outputs = outputs}, NULL, error);
}
