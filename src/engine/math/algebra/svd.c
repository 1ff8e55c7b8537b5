#include "engine/math/algebra/svd.h"

#include "engine/base/memory.h"
#include "engine/base/random.h"
#include "engine/math/algebra/factor.h"

#include <math.h>
#include <string.h>

enum {
    ALWAYS_WHOLE = 400,
    WHOLE_IF_OPEN_ENDED = 3000,
    SPARE_VECTORS = 4,
    BLOCKS_BEFORE_RESTART = 6,
    MOST_PASSES = 30,
    ROUGH_PASSES = 5,
    GRAM_COLUMNS_AT_ONCE = 32,
};

/* Squares below this share of the largest are rounding error. */
#define NEGLIGIBLE 1e-14

void adit_svd_free(AditSvd *svd)
{
    g_free(svd->squares);
    g_free(svd->vectors);
    g_free(svd);
}

gboolean adit_svd_is_whole(gsize size, AditSvdGoal goal)
{
    if (isfinite(goal.enough) && goal.most > ADIT_SVD_MOST_OPEN_ENDED)
        return size <= WHOLE_IF_OPEN_ENDED;
    return size <= ALWAYS_WHOLE || size <= 2 * BLOCKS_BEFORE_RESTART * (goal.most + SPARE_VECTORS);
}

/* Copies @squares, and makes room for as many vectors as @goal wants. */
static AditSvd *svd_new(const double *squares, gsize known, gsize length, AditSvdGoal goal,
                        GError **error)
{
    g_autoptr(AditSvd) svd = g_new0(AditSvd, 1);
    if (!(svd->squares = adit_new(double, known, error)))
        return NULL;
    for (; svd->known < known && squares[svd->known] > NEGLIGIBLE * squares[0]; svd->known++)
        svd->squares[svd->known] = squares[svd->known];
    for (double sum = 0; svd->count < MIN(svd->known, goal.most) && sum < goal.enough;)
        sum += squares[svd->count++];
    svd->vectors = adit_new(double, svd->count *length, error);
    return svd->vectors ? g_steal_pointer(&svd) : NULL;
}

AditSvd *adit_svd_of_gram(double *gram, gsize size, AditSvdGoal goal, const AditJob *job,
                          GError **error)
{
    g_autofree double *squares = adit_new(double, size, error);
    if (!squares || !adit_symmetric_eigen(gram, size, squares, job, error))
        return NULL;
    AditSvd *svd = svd_new(squares, size, size, goal, error);
    if (svd)
        memcpy(svd->vectors, gram, svd->count * size * sizeof *gram);
    return svd;
}

/* The Gram matrix of the operand's shorter side, which is never formed unless it is small. */
typedef struct {
    const AditOperand *operand;
    gboolean wide;
    gsize size;
    gsize length;    /* of the longer side */
    double *between; /* `length` rows of scratch */
    const AditJob *job;
} Gram;

static gboolean gram_multiply(const Gram *gram, AditMatrix thin, AditMatrix product, GError **error)
{
    const AditMatrix between = adit_matrix(gram->between, gram->length, thin.columns);
    return adit_operand_multiply(gram->operand, gram->wide, thin, between, gram->job, error) &&
           adit_operand_multiply(gram->operand, !gram->wide, between, product, gram->job, error);
}

static gboolean fill_gram(Gram gram, double *values, GError **error)
{
    const AditOperand *operand = gram.operand;
    if (operand->dense) {
        const AditMatrix stored = adit_matrix(operand->dense, operand->columns, operand->rows);
        return adit_gram(gram.wide ? adit_transposed(stored) : stored, values, gram.job, error);
    }
    g_autofree double *between = adit_new(double, gram.length *GRAM_COLUMNS_AT_ONCE, error);
    g_autofree double *units = adit_new(double, gram.size *GRAM_COLUMNS_AT_ONCE, error);
    if (!(gram.between = between) || !units)
        return FALSE;
    for (gsize first = 0; first < gram.size; first += GRAM_COLUMNS_AT_ONCE) {
        const gsize width = MIN(GRAM_COLUMNS_AT_ONCE, gram.size - first);
        memset(units, 0, gram.size * width * sizeof *units);
        for (gsize j = 0; j < width; j++)
            units[(first + j) * width + j] = 1;
        const AditMatrix whole = adit_matrix(values, gram.size, gram.size);
        if (!gram_multiply(&gram, adit_matrix(units, gram.size, width),
                           adit_matrix_columns(whole, first, first + width), error))
            return FALSE;
    }
    return TRUE;
}

static AditSvd *decompose_whole(Gram gram, AditSvdGoal goal, GError **error)
{
    g_autofree double *values = adit_new(double, gram.size *gram.size, error);
    if (!values || !fill_gram(gram, values, error))
        return NULL;
    return adit_svd_of_gram(values, gram.size, goal, gram.job, error);
}

/* Block Lanczos with full reorthogonalisation and thick restarts. Vectors are columns. */
typedef struct {
    Gram gram;
    gsize block;
    gsize used;       /* columns of the next two */
    AditMatrix basis; /* orthonormal */
    AditMatrix image; /* the Gram matrix times the basis */
    AditMatrix next;  /* the directions to add */
    AditMatrix spare;
    double *small; /* square scratch; after solve_projected(), the Ritz coefficients by rows */
    double *ritz;
} Lanczos;

static AditMatrix leading(AditMatrix matrix, gsize columns)
{
    return adit_matrix_columns(matrix, 0, columns);
}

static void copy_columns(AditMatrix from, AditMatrix to)
{
    for (gsize row = 0; row < from.rows; row++)
        memcpy(adit_matrix_at(to, row, 0), adit_matrix_at(from, row, 0),
               from.columns * sizeof(double));
}

/* Takes the basis out of `next`, and makes what remains orthonormal, dropping what is not new. */
static gboolean orthonormalise(Lanczos *state, GError **error)
{
    const AditJob *job = state->gram.job;
    const AditMatrix basis = leading(state->basis, state->used);
    const AditMatrix next = state->next;
    const AditMatrix overlap = adit_matrix(state->small, state->used, next.columns);
    const AditMatrix shadow = leading(state->spare, next.columns);
    if (!adit_multiply(adit_transposed(basis), next, overlap, job, error) ||
        !adit_multiply(basis, overlap, shadow, job, error))
        return FALSE;
    for (gsize row = 0; row < next.rows; row++)
        for (gsize j = 0; j < next.columns; j++)
            shadow.values[row * shadow.stride + j] =
                next.values[row * next.stride + j] - shadow.values[row * shadow.stride + j];
    if (!adit_gram(adit_transposed(shadow), state->small, job, error))
        return FALSE;
    g_autoptr(AditSvd) svd = adit_svd_of_gram(state->small, next.columns,
                                              (AditSvdGoal){next.columns, INFINITY}, job, error);
    if (!svd)
        return FALSE;
    for (gsize i = 0; i < svd->count * next.columns; i++)
        svd->vectors[i] /= sqrt(svd->squares[i / next.columns]);
    state->next = leading(next, svd->count);
    return adit_multiply(shadow,
                         adit_transposed(adit_matrix(svd->vectors, svd->count, next.columns)),
                         state->next, job, error);
}

static gboolean solve_projected(Lanczos *state, GError **error)
{
    const gsize used = state->used;
    return adit_multiply(adit_transposed(leading(state->basis, used)), leading(state->image, used),
                         adit_matrix(state->small, used, used), state->gram.job, error) &&
           adit_symmetric_eigen(state->small, used, state->ritz, state->gram.job, error);
}

/* Sets @result to the leading Ritz combinations of the columns of @matrix. */
static gboolean combine(const Lanczos *state, AditMatrix matrix, AditMatrix result, GError **error)
{
    return adit_multiply(leading(matrix, state->used),
                         adit_transposed(adit_matrix(state->small, result.columns, state->used)),
                         result, state->gram.job, error);
}

/* Leaves the residuals of the leading Ritz vectors in `next`, and restarts if the basis is full. */
static gboolean prepare_next(Lanczos *state, GError **error)
{
    const gsize width = MIN(state->block, state->used);
    const AditMatrix vectors = leading(state->spare, width);
    state->next.columns = width;
    if (!combine(state, state->basis, vectors, error) ||
        !combine(state, state->image, state->next, error))
        return FALSE;
    for (gsize row = 0; row < vectors.rows; row++)
        for (gsize j = 0; j < width; j++)
            *adit_matrix_at(state->next, row, j) -=
                state->ritz[j] * *adit_matrix_at(vectors, row, j);
    if (state->used + width <= state->basis.columns)
        return TRUE;
    const AditMatrix matrices[] = {state->basis, state->image};
    for (gsize i = 0; i < G_N_ELEMENTS(matrices); i++) {
        if (!combine(state, matrices[i], state->spare, error))
            return FALSE;
        copy_columns(state->spare, matrices[i]);
    }
    state->used = state->spare.columns;
    return TRUE;
}

static gboolean iterate(Lanczos *state, AditSvdGoal goal, GError **error)
{
    const gsize wanted = goal.most;
    const int most_passes = goal.rough ? ROUGH_PASSES : MOST_PASSES;
    double former = 0;
    for (int pass = 1;; pass++) {
        /* One round loses orthogonality when the residuals are tiny. */
        for (int round = 0; round < 2; round++)
            if (!orthonormalise(state, error))
                return FALSE;
        const gsize end = state->used + state->next.columns;
        const AditMatrix added = adit_matrix_columns(state->basis, state->used, end);
        copy_columns(state->next, added);
        if (!gram_multiply(&state->gram, state->next,
                           adit_matrix_columns(state->image, state->used, end), error))
            return FALSE;
        state->used = end;
        if (!solve_projected(state, error))
            return FALSE;
        double sum = 0;
        for (gsize i = 0; i < MIN(wanted, state->used); i++)
            sum += state->ritz[i];
        /* Measured by the smallest value, which a dominant first one would otherwise hide. Slow
         * progress means near ties, whose order is noise, so the demand eases with each pass. */
        const double least = state->ritz[MIN(wanted, state->used) - 1];
        const double tolerance = MIN(1e-12 * pow(5, pass), 1e-4) * wanted;
        if (sum - former <= MAX(tolerance * least, NEGLIGIBLE * sum) || pass == most_passes)
            return TRUE;
        former = sum;
        adit_job_set_progress(state->gram.job, 1 - pow(0.8, pass));
        if (!prepare_next(state, error))
            return FALSE;
    }
}

static AditSvd *decompose_leading(Gram gram, AditSvdGoal goal, GError **error)
{
    if (isfinite(goal.enough))
        goal.most = MIN(goal.most, ADIT_SVD_MOST_OPEN_ENDED);
    const gsize size = gram.size;
    const gsize block = goal.most + SPARE_VECTORS;
    const gsize room = BLOCKS_BEFORE_RESTART * block;
    const gsize tall = size * (2 * room + 3 * block);
    const gsize total = tall + gram.length * block + room * room + room;
    if (!adit_job_afford(gram.job, 8.0 * total, error))
        return NULL;
    g_autofree double *memory = adit_new(double, total, error);
    if (!memory)
        return NULL;
    gram.between = memory + tall + room * room + room;
    Lanczos state = {gram,
                     block,
                     .basis = adit_matrix(memory, size, room),
                     .image = adit_matrix(memory + size * room, size, room),
                     .next = adit_matrix(memory + 2 * size * room, size, block),
                     .spare = adit_matrix(memory + size * (2 * room + block), size, 2 * block),
                     .small = memory + tall,
                     .ritz = memory + tall + room * room};
    AditRandom random = adit_random_seeded(goal.seed);
    for (gsize i = 0; i < size * block; i++)
        state.next.values[i] = adit_random_uniform(&random) - 0.5;
    if (!iterate(&state, goal, error))
        return NULL;
    g_autoptr(AditSvd) svd = svd_new(state.ritz, MIN(goal.most, state.used), size, goal, error);
    if (!svd || !combine(&state, state.basis,
                         adit_transposed(adit_matrix(svd->vectors, svd->count, size)), error))
        return NULL;
    return g_steal_pointer(&svd);
}

/* Replaces the left singular vectors with the right ones. */
static gboolean cross_over(AditSvd *svd, const AditOperand *operand, const AditJob *job,
                           GError **error)
{
    g_autofree double *left = g_steal_pointer(&svd->vectors);
    g_autofree double *scaled = adit_new(double, operand->rows * svd->count, error);
    svd->vectors = adit_new(double, svd->count * operand->columns, error);
    if (!scaled || !svd->vectors)
        return FALSE;
    for (gsize i = 0; i < svd->count; i++)
        for (gsize row = 0; row < operand->rows; row++)
            scaled[row * svd->count + i] = left[i * operand->rows + row] / sqrt(svd->squares[i]);
    return adit_operand_multiply(
        operand, TRUE, adit_matrix(scaled, operand->rows, svd->count),
        adit_transposed(adit_matrix(svd->vectors, svd->count, operand->columns)), job, error);
}

AditSvd *adit_svd(const AditOperand *operand, AditSvdGoal goal, const AditJob *job, GError **error)
{
    const Gram gram = {operand, operand->rows < operand->columns,
                       MIN(operand->rows, operand->columns), MAX(operand->rows, operand->columns),
                       .job = job};
    goal.most = MIN(goal.most, gram.size);
    g_autoptr(AditSvd) svd = adit_svd_is_whole(gram.size, goal)
                                 ? decompose_whole(gram, goal, error)
                                 : decompose_leading(gram, goal, error);
    if (!svd || (gram.wide && !cross_over(svd, operand, job, error)))
        return NULL;
    for (gsize i = 0; i < svd->count; i++)
        adit_orient(svd->vectors + i * operand->columns, operand->columns);
    return g_steal_pointer(&svd);
}
