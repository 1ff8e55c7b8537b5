/* Agglomeration: merge the two nearest groups until one is left. Heights are SciPy's. */
#pragma once

#include "engine/cluster/hierarchy/hierarchy.h"
#include "engine/distance/points.h"

typedef enum {
    ADIT_LINK_WARD,
    ADIT_LINK_SINGLE,
    ADIT_LINK_COMPLETE,
    ADIT_LINK_AVERAGE,
    ADIT_LINK_CENTROID,
} AditLink;

extern const AditChoice adit_link_choices[];

#define ADIT_LINK_OPTION(initial)                                                                  \
    {                                                                                              \
        "link", N_("Linkage"), N_("How the distance between two groups is measured"),              \
            ADIT_OPTION_CHOICE, initial, .choices = adit_link_choices                              \
    }

/* About how many bytes linking @rows points takes, with the inputs of @table and the options
 * `link` and `distance` of @settings. */
double adit_linkage_memory(const AditSettings *settings, const AditTable *table, double rows,
                           AditMissing missing);

/* @sizes, if not NULL, says how many rows each point stands for; each is above 0. */
AditHierarchy *adit_link_points(const AditPoints *points, const double *sizes, AditLink link,
                                const AditJob *job, GError **error);

/* The same for rows that each stand for themselves, where repeated rows cost next to nothing. */
AditHierarchy *adit_link_rows(const AditPoints *points, AditLink link, const AditJob *job,
                              GError **error);
