/* Rules most rows out by single-precision dot products, which bound their costs from below. */
#pragma once

#include "engine/distance/neighbours/gatherer.h"

/* The most queries in one search. They share each pass over the rows while it is in the cache. */
#define ADIT_SIEVE_QUERIES (4 * ADIT_LANES)

typedef struct AditSieve AditSieve;

gboolean adit_sieve_suits(const AditPoints *points);

AditSieve *adit_sieve_new(const AditPoints *points, const AditJob *job, GError **error);
void adit_sieve_free(AditSieve *sieve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSieve, adit_sieve_free)

gboolean adit_sieve_search(const AditSieve *sieve, AditGatherer *gatherers, gsize count,
                           const AditJob *job, GError **error);
