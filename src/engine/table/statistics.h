/* Weighted summaries of columns. Sparse columns take time for their entries alone. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* Infinite values are left out. A figure that the known values do not define is NAN. */
typedef struct {
    gsize missing; /* rows */
    gsize nonzero; /* rows, the missing ones included */
    double weight; /* of the known values */
    double minimum;
    double maximum;
    double mean;      /* for a nominal attribute, the first most frequent label */
    double deviation; /* divisor weight - 1; numeric attributes only */
    double spread;    /* the same with divisor weight; for a nominal, the chance two rows differ */
} AditStatistics;

/* The statistics of @count columns, or of all if @columns is NULL. Free with g_free(). */
AditStatistics *adit_statistics_new(const AditTable *table, const guint *columns, guint count,
                                    const AditJob *job, GError **error);

/* The weight of each label of a nominal or string column. Free with g_free(). */
double *adit_label_weights(const AditTable *table, guint column, GError **error);
