/* Testing a classifier on its training rows, a file, a split, or by cross-validation. */
#pragma once

#include "engine/run/run.h"

extern const AditOption adit_classify_setup_options[];

/* Fails, before any model is fitted, if the predictions would not fit in memory. */
gboolean adit_afford_evaluation(const AditRun *run, const AditJob *job, GError **error);

/* Adds the sections of scores.h to the run's report, and the table "predictions" of predictions.h
 * with a row for each that was tested. */
gboolean adit_evaluate_classifier(const AditRun *run, const AditJob *job, GError **error);

/* Refits the run's filters and scheme on @training and predicts @test, both views of the run's
 * data. Free with g_free(). */
double *adit_fit_and_predict(const AditRun *run, const AditTable *training, const AditTable *test,
                             const AditJob *job, GError **error);

/* @job with no more threads than there is memory for such fits at once. */
AditJob adit_job_for_refits(const AditRun *run, const AditJob *job);
