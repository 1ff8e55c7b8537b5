/* Some columns of a table, row by row, without their zeros. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

typedef struct {
    gsize rows;
    gsize *starts;     /* row i has the entries from starts[i] up to starts[i + 1] */
    guint32 *features; /* each entry's position in the list of columns; ascending in a row */
    double *values;    /* never 0; NAN is missing */
} AditSparseRows;

/* Works on dense and sparse columns alike. */
AditSparseRows *adit_sparse_rows_new(const AditTable *table, const guint *columns, guint count,
                                     const AditJob *job, GError **error);
void adit_sparse_rows_free(AditSparseRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSparseRows, adit_sparse_rows_free)
