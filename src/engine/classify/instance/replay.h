/* The steps of a learner that takes one row a turn. A step is only a number of turns: the learner
 * goes back to it by learning again, so observing costs it next to nothing. */
#pragma once

#include "engine/base/i18n.h"
#include "engine/base/steps.h"
#include "engine/scheme/state.h"

/* As a number of turns: as many as there are. */
#define ADIT_ALL_TURNS G_MAXSIZE

typedef struct {
    AditSteps *steps; /* may be NULL */
    gsize changes;
    gsize next; /* the change that becomes the next step */
} AditReplay;

/* Notes a change in the model after @turns. Each of the first few hundred is a step, and then ever
 * fewer, so that playing them all ends. */
static inline void adit_replay_offer(AditReplay *replay, gsize turns, const char *sentence,
                                     double objective)
{
    if (replay->changes++ < replay->next)
        return;
    replay->next = replay->changes + (replay->changes < 300 ? 0 : replay->changes / 40);
    adit_steps_offer(replay->steps, sentence, objective, &(double){turns}, 1);
}

static inline void adit_replay_finish(const AditReplay *replay, double objective)
{
    adit_steps_offer(replay->steps, N_("Every row has been seen"), objective, NULL, 0);
}

/* 0 if the step is damaged. */
static inline gsize adit_replay_turns(const AditStep *step, GError **error)
{
    if (step->state_length == 0)
        return ADIT_ALL_TURNS;
    if (step->state[0] >= 1 && step->state[0] < 0x1p53)
        return (gsize)step->state[0];
    adit_state_damaged("steps", error);
    return 0;
}
