/* Sparse points, attribute by attribute, so that a query visits only the entries that it shares. */
#pragma once

#include "engine/distance/neighbours/gatherer.h"

typedef struct AditPostings AditPostings;

AditPostings *adit_postings_new(const AditPoints *points, GError **error);
void adit_postings_free(AditPostings *postings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditPostings, adit_postings_free)

/* @scratch has room for a value for each row. */
void adit_postings_search(const AditPostings *postings, AditGatherer *gatherer, double *scratch);
