/* The observer of a fit: snapshots of an algorithm's state, kept within a byte budget. */
#pragma once

#include <glib.h>

typedef struct {
    gsize number;         /* counts every step offered, from 0, whether kept or not */
    const char *sentence; /* what the step did: static, untranslated */
    double objective;     /* NAN if there is none */
    double *state;        /* model-sized; its layout is the scheme's own */
    gsize state_length;
} AditStep;

typedef struct AditSteps AditSteps;

AditSteps *adit_steps_new(gsize byte_budget);

/* An empty observer with the budget of @steps, for one restart. NULL gives NULL. */
AditSteps *adit_steps_new_like(const AditSteps *steps);

/* NULL gives NULL. */
AditSteps *adit_steps_ref(const AditSteps *steps);
void adit_steps_unref(AditSteps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSteps, adit_steps_unref)

/* Copies @state. Past the budget, evenly spaced steps are kept, always with the first and the
 * latest. Does nothing if @steps is NULL, so an algorithm need not ask whether it is observed. */
void adit_steps_offer(AditSteps *steps, const char *sentence, double objective, const double *state,
                      gsize state_length);

/* Adds a step that was saved, whatever the budget, and takes its state. */
void adit_steps_take(AditSteps *steps, AditStep step);

/* Exchanges the contents, as when a restart proves the best so far. NULLs are ignored. */
void adit_steps_swap(AditSteps *steps, AditSteps *other);

gsize adit_steps_count(const AditSteps *steps);
const AditStep *adit_steps_get(const AditSteps *steps, gsize index);
