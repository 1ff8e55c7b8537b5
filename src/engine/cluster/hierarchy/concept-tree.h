/* Cobweb's tree of concepts, which grows a row at a time (Fisher 1987). */
#pragma once

#include "engine/cluster/hierarchy/concept.h"

typedef struct AditConcept AditConcept;
struct AditConcept {
    GPtrArray *children; /* NULL at a leaf */
    double rows;
    double quality;
    double *profile;
    AditConcept *heir; /* once it is cut off: the concept that took over its rows */
    guint32 number;    /* free for the tree's owner to use */
};

/* What a concept may do with a row, from the mildest to the boldest. */
typedef enum {
    ADIT_CONCEPT_ABSORBED,
    ADIT_CONCEPT_NEW_LEAF,
    ADIT_CONCEPT_JOINED,
    ADIT_CONCEPT_MERGED,
    ADIT_CONCEPT_SPLIT,
    ADIT_CONCEPT_MOVES,
} AditConceptMove;

typedef struct {
    AditConceptMove move;
    double utilities[ADIT_CONCEPT_MOVES]; /* NAN for a move that was not open */
    gboolean at_root;
} AditConceptDecision;

typedef struct {
    AditConceptLayout *layout;
    double cutoff;
    AditConcept *root;
    gsize merges;
    gsize splits;
    AditConceptDecision boldest; /* of those that placed the latest row */
    GPtrArray *concepts;         /* owns all that there have been */
    GPtrArray *scratch_children;
    double *scratch_profile;
} AditConceptTree;

/* Takes @layout. Returns NULL if that is NULL. */
AditConceptTree *adit_concept_tree_new(AditConceptLayout *layout, double cutoff, GError **error);
void adit_concept_tree_free(AditConceptTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditConceptTree, adit_concept_tree_free)

/* Adds a row, and returns the leaf that holds it. */
AditConcept *adit_concept_tree_add(AditConceptTree *tree, const double *values, GError **error);

/* Appends a child with no rows and a copy of @profile to @parent, or gives the root that profile if
 * @parent is NULL. */
AditConcept *adit_concept_tree_graft(AditConceptTree *tree, AditConcept *parent,
                                     const double *profile, GError **error);

/* The leaf that now holds the rows which @leaf held. */
AditConcept *adit_concept_holder(AditConcept *leaf);

/* The category utility of the concept's children; NAN at a leaf. */
double adit_concept_utility(const AditConcept *concept);

/* The child that a row would best join. Sets @alone if a new leaf would be as good. */
const AditConcept *adit_concept_best_child(const AditConceptTree *tree, const AditConcept *concept,
                                           const double *values, gboolean *alone);
