/* What Cobweb knows of a set of rows: a tally for each attribute, and how well it predicts them. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* A numeric attribute's tally has these three values. A nominal one has the first two, and from
 * ADIT_CONCEPT_LABELS on a count for each label. Workspace files keep tallies in this order. */
enum {
    ADIT_CONCEPT_KNOWN,
    ADIT_CONCEPT_SQUARES, /* of the deviations from the mean, or of the labels' counts */
    ADIT_CONCEPT_MEAN,
    ADIT_CONCEPT_LABELS = ADIT_CONCEPT_MEAN,
};

typedef struct {
    gsize place;   /* where its tally starts in a profile */
    guint labels;  /* 0 if numeric */
    double acuity; /* the least deviation that counts */
    double reward; /* what it adds to the quality, times its deviation */
} AditConceptAttribute;

typedef struct {
    guint count;
    AditConceptAttribute *attributes; /* one for each input */
    gsize width;                      /* doubles in a profile */
} AditConceptLayout;

/* An @acuity of NAN gives each attribute its own, in proportion to its spread, and then the units
 * of the data do not matter. */
AditConceptLayout *adit_concept_layout_new(const AditTable *table, double acuity,
                                           const AditJob *job, GError **error);
void adit_concept_layout_free(AditConceptLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditConceptLayout, adit_concept_layout_free)

/* Writes the row's inputs. */
void adit_concept_read_row(const AditTable *table, gsize row, double *values);

void adit_profile_add(const AditConceptLayout *layout, double *profile, const double *values);

/* Writes the profile of the rows of both @a and @b. */
void adit_profile_unite(const AditConceptLayout *layout, const double *a, const double *b,
                        double *united);

/* How many of a row's values one would expect to guess from the profile, if it also held @values;
 * those may be NULL. */
double adit_profile_quality(const AditConceptLayout *layout, const double *profile,
                            const double *values);
