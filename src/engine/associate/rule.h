/* One association rule, and the measures that follow from its counts. */
#pragma once

#include <glib.h>

#define ADIT_MAX_RULES 5000000

typedef struct {
    guint32 premise; /* what these two number depends on who holds the rule */
    guint32 consequence;
    guint32 count; /* rows in which both sides hold */
    guint32 premise_count;
    guint32 consequence_count;
    double score; /* what the rules are ranked by */
} AditRule;

/* Each is one division of whole numbers, so a rule that is exactly at a threshold meets it. */
static inline double adit_rule_confidence(const AditRule *rule)
{
    return (double)rule->count / rule->premise_count;
}

static inline double adit_rule_lift(const AditRule *rule, double rows)
{
    return rule->count * rows / ((double)rule->premise_count * rule->consequence_count);
}

static inline double adit_rule_leverage(const AditRule *rule, double rows)
{
    return (rule->count * rows - (double)rule->premise_count * rule->consequence_count) /
           (rows * rows);
}

/* Infinite for a rule without exceptions, unless it is @smoothed by adding one. A consequence that
 * always holds is independent of every premise, which is a conviction of 1. */
static inline double adit_rule_conviction(const AditRule *rule, double rows, gboolean smoothed)
{
    if (!smoothed && rule->consequence_count == rows)
        return 1;
    return rule->premise_count * (rows - rule->consequence_count) /
           (rows * (rule->premise_count - rule->count + (smoothed ? 1 : 0)));
}
