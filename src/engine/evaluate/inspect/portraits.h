/* What sets each cluster apart, in words, with the rows that stand for it. */
#pragma once

#include "engine/run/run.h"

enum {
    ADIT_PORTRAIT_ROWS = 3,
    ADIT_MOST_PORTRAITS = 30,
};

typedef struct {
    guint cluster;
    gsize size;
    GStrv traits;     /* translated phrases, the most telling first */
    char *main_class; /* such as "96% setosa"; NULL without a nominal class */
    /* Rows of the run's data: the nearest to the centre, and those unusually far from it. */
    guint32 typical[ADIT_PORTRAIT_ROWS];
    guint typical_count;
    guint32 outliers[ADIT_PORTRAIT_ROWS];
    guint outlier_count;
} AditPortrait;

/* The AditPortrait values of the clusters that have rows, in order; of the largest if there are
 * more than ADIT_MOST_PORTRAITS. @run is a finished clustering. */
GArray *adit_portraits_new(const AditRun *run, const AditJob *job, GError **error);
