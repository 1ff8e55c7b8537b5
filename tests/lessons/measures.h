/* Ways to take from a step's run a figure that its text quotes. */
#pragma once

#include "workspace/lesson-stage.h"

typedef double Measure(const AditStage *stage, const char *what, guint index);

/* The run as the step first shows it, or NULL. */
AditRun *stage_first_moment(const AditStage *stage);

/* A value of the report's section @what: of the finished run, or as the step first shows it. */
Measure measure_result, measure_moment;

/* The objective at a step of the timeline. */
Measure measure_objective;

/* The query's probability of a class or cluster; by the scheme @what if that is given. */
Measure measure_chance;

/* The query's value in a column. */
Measure measure_query;

/* Naive Bayes on two classes: a member of the query's factor at 2 × input + class, and the product
 * for a class. */
Measure measure_factor, measure_score;

/* The "count", "confidence", "baseline" or "lift" of a rule, and how many rules have a count. */
Measure measure_rule, measure_rules_of_count;

/* Of the rows with the label @index of the attribute @what, or of all: how many there are, and the
 * mean of the first column. */
Measure measure_rows, measure_mean;

/* Of the first two columns. */
Measure measure_correlation;

/* The k, up to 10, at which k-means has the highest index @what. */
Measure measure_best_k;
