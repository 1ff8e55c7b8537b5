/* How far two groupings of the same rows agree, from their table of counts. */
#pragma once

#include <glib.h>

typedef struct {
    const double *counts; /* rows × columns */
    gsize rows;
    gsize columns;
} AditContingency;

typedef struct {
    double adjusted_rand;      /* Hubert and Arabie 1985 */
    double mutual_information; /* normalised by the mean of the two entropies */
} AditAgreement;

gboolean adit_measure_agreement(AditContingency table, AditAgreement *agreement, GError **error);

/* The one-to-one matching that keeps the most counts, by the Hungarian method (Kuhn 1955): each
 * row's column, or -1. Free with g_free(). */
gint32 *adit_match_groups(AditContingency table, GError **error);
