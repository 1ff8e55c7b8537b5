/* The words of the lattice view. Items go by letters, as in textbooks, so that a level of a small
 * table fits on the screen. */
#pragma once

#include "plot/views/associate/rule-text.h"

typedef struct {
    char text[ADIT_LATTICE_MAX_ITEMS + 1];
} AditSetCode;

AditSetCode adit_set_code(guint64 set);

/* The set that @code names; else one that shows well what the search did last. */
guint64 adit_lattice_choose(const AditLattice *lattice, AditLevelStage stage, const char *code);

typedef struct {
    char *text;
    char *figures; /* set to the right; may be NULL */
    AditTextStyle style;
    double space; /* above it */
} AditStoryLine;

/* AditStoryLine values: where the candidate @set came from, its fate, and its rules. */
GArray *adit_lattice_story(const AditRuleModel *model, const AditLattice *lattice, guint64 set);

/* A few lines for the pointer. A candidate without a set stands for the rare @item. */
char *adit_lattice_details(const AditRuleModel *model, const AditLattice *lattice,
                           const AditCandidate *candidate, guint item);
