#include "engine/math/algebra/factor.h"

#include "engine/base/i18n.h"
#include "engine/base/memory.h"
#include "engine/math/algebra/blas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* LAPACK reads by columns, so our lower triangle is its upper one. */
#define LOWER "U"

enum {
    LARGEST_QUICK_EIGEN = 400,
    LARGEST_EIGEN = 32000, /* the size of the workspace must fit an int */
    POLL_MICROSECONDS = 20000,
};

gboolean adit_cholesky(double *matrix, gsize size, GError **error)
{
    const AditBlas *blas = adit_blas_enter(error);
    if (!blas)
        return FALSE;
    const lapack_int order = size;
    const lapack_int stride = MAX(order, 1);
    lapack_int status;
    blas->cholesky(LOWER, &order, matrix, &stride, &status, 1);
    adit_blas_leave();
    for (gsize i = 0; i < size; i++) {
        if (status != 0 || !isfinite(matrix[i * size + i]))
            return adit_fail(error, ADIT_ERROR_DATA, _("A covariance matrix is singular"));
        for (gsize j = i + 1; j < size; j++)
            matrix[i * size + j] = 0;
    }
    return TRUE;
}

gboolean adit_invert_lower(double *matrix, gsize size, GError **error)
{
    const AditBlas *blas = adit_blas_enter(error);
    if (!blas)
        return FALSE;
    const lapack_int order = size;
    const lapack_int stride = MAX(order, 1);
    lapack_int status;
    blas->invert_triangle(LOWER, "N", &order, matrix, &stride, &status, 1, 1);
    adit_blas_leave();
    return status == 0 || adit_fail(error, ADIT_ERROR_DATA, _("A covariance matrix is singular"));
}

double adit_orient(double *vector, gsize length)
{
    /* The margin keeps rounding from deciding between entries of the same size. */
    double largest = 0;
    for (gsize i = 0; i < length; i++)
        if (fabs(vector[i]) > fabs(largest) * (1 + 1e-9))
            largest = vector[i];
    for (gsize i = 0; largest < 0 && i < length; i++)
        vector[i] = -vector[i];
    return largest < 0 ? -1 : 1;
}

/* Owns its buffers, because it outlives a caller that was stopped. */
typedef struct {
    lapack_int size;
    double *vectors;
    double *values; /* ascending */
    GError *error;
    GAsyncQueue *done;
} Eigen;

static void clear_eigen(Eigen *eigen)
{
    g_free(eigen->vectors);
    g_free(eigen->values);
    g_clear_error(&eigen->error);
    g_async_queue_unref(eigen->done);
}

static void release_eigen(Eigen *eigen)
{
    g_atomic_rc_box_release_full(eigen, (GDestroyNotify)clear_eigen);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Eigen, release_eigen)

static void solve(Eigen *eigen)
{
    const lapack_int size = eigen->size;
    const lapack_int reals = 1 + 70 * size + 2 * size * size;
    const lapack_int integers = 3 + 5 * size;
    g_autofree double *real_work = adit_new(double, reals, &eigen->error);
    g_autofree lapack_int *integer_work = adit_new(lapack_int, integers, &eigen->error);
    const AditBlas *blas = real_work && integer_work ? adit_blas_enter(&eigen->error) : NULL;
    if (!blas)
        return;
    lapack_int status;
    blas->eigen("V", LOWER, &size, eigen->vectors, &size, eigen->values, real_work, &reals,
                integer_work, &integers, &status, 1, 1);
    adit_blas_leave();
    if (status != 0)
        adit_set_error(&eigen->error, ADIT_ERROR_DATA, _("The eigenvalues did not converge"));
}

/* Read-locked by each solver in the background, whose buffers OpenBLAS unmaps at exit. */
static GRWLock solving;

static void await_solvers(void)
{
    g_rw_lock_writer_lock(&solving);
}

static gpointer solve_in_background(Eigen *eigen)
{
    g_rw_lock_reader_lock(&solving);
    solve(eigen);
    g_async_queue_push(eigen->done, eigen);
    release_eigen(eigen);
    g_rw_lock_reader_unlock(&solving);
    return NULL;
}

/* LAPACK cannot be interrupted, so a long call gets a thread that Stop walks away from. */
static gboolean solve_stoppably(Eigen *eigen, const AditJob *job, GError **error)
{
    static gsize registered;
    if (g_once_init_enter(&registered))
        g_once_init_leave(&registered, atexit(await_solvers) == 0 ? 1 : 2);
    GThread *thread = g_thread_try_new("eigen", (GThreadFunc)solve_in_background,
                                       g_atomic_rc_box_acquire(eigen), error);
    if (!thread) {
        release_eigen(eigen);
        return FALSE;
    }
    g_thread_unref(thread);
    while (!g_async_queue_timeout_pop(eigen->done, POLL_MICROSECONDS))
        if (!adit_job_check(job, error))
            return FALSE;
    return TRUE;
}

gboolean adit_symmetric_eigen(double *matrix, gsize size, double *values, const AditJob *job,
                              GError **error)
{
    if (size == 0)
        return TRUE;
    if (size > LARGEST_EIGEN)
        return adit_fail(error, ADIT_ERROR_LIMIT, _("The matrix is too large to decompose"));
    for (gsize i = 0; i < size; i++)
        for (gsize j = 0; j <= i; j++)
            if (!isfinite(matrix[i * size + j]))
                return adit_fail(error, ADIT_ERROR_DATA, _("The values are too large to square"));
    g_autoptr(Eigen) eigen = g_atomic_rc_box_new(Eigen);
    *eigen = (Eigen){size, adit_new(double, size *size, error), adit_new(double, size, error),
                     .done = g_async_queue_new()};
    if (!eigen->vectors || !eigen->values)
        return FALSE;
    memcpy(eigen->vectors, matrix, size * size * sizeof *matrix);
    if (size <= LARGEST_QUICK_EIGEN)
        solve(eigen);
    else if (!solve_stoppably(eigen, job, error))
        return FALSE;
    if (eigen->error)
        return adit_fail(error, eigen->error->code, "%s", eigen->error->message);
    for (gsize i = 0; i < size; i++) {
        values[i] = eigen->values[size - 1 - i];
        memcpy(matrix + i * size, eigen->vectors + (size - 1 - i) * size, size * sizeof *matrix);
        adit_orient(matrix + i * size, size);
    }
    return TRUE;
}
