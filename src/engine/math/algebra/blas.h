/* The door to OpenBLAS, for this folder alone.
 *
 * The library is opened on first use. Linked in the usual way it would start a spinning thread and
 * map a large buffer for each processor before main(), in every run of the program. */
#pragma once

#include "engine/base/error.h"

#include <cblas.h>
#include <lapack.h>

typedef struct {
    __typeof__(cblas_dgemm) *multiply;
    __typeof__(cblas_dsyrk) *gram;
    __typeof__(dpotrf_) *cholesky;
    __typeof__(dtrtri_) *invert_triangle;
    __typeof__(dsyevd_) *eigen;
} AditBlas;

/* Returns the functions, for this thread to call until adit_blas_leave(). */
const AditBlas *adit_blas_enter(GError **error);
void adit_blas_leave(void);
