/* The accuracy that a rule can be expected to have on new rows (Scheffer 2001). */
#pragma once

#include "engine/associate/items.h"

/* It remembers its answers, so it belongs to one thread. */
typedef struct AditAccuracy AditAccuracy;

/* Estimates the prior from the confidences of random rules over @items. */
AditAccuracy *adit_accuracy_new(const AditItems *items, gboolean class_rules, gint64 seed,
                                const AditJob *job, GError **error);
void adit_accuracy_free(AditAccuracy *accuracy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditAccuracy, adit_accuracy_free)

#define ADIT_ACCURACY_BINS 100

/* From the weights of equal bins of confidence, from 0 to 1. */
AditAccuracy *adit_accuracy_new_for_prior(const double *prior);

/* For a rule that is right in @count of the @premise_count rows that it covers. */
double adit_accuracy_expected(AditAccuracy *accuracy, guint32 count, guint32 premise_count);
