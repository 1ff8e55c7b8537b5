/* The rows of a table, laid out for the miner. Items are known by rank, the most frequent first. */
#pragma once

#include "engine/associate/items.h"

/* Spare entries after any list of ranks, so that short stretches are copied in one fixed move. */
#define ADIT_BASKET_SLACK 16

/* Where a basket that has an item lists the items of lower rank. */
typedef struct {
    guint32 start;
    guint32 length;
} AditOccurrence;

typedef struct {
    gsize rows;
    guint32 min_count; /* the items that reach this count are here */
    guint count;
    guint32 *items;  /* by rank */
    guint32 *counts; /* by rank */

    /* The ranks below `common` are in so many rows that bits serve them best. */
    guint common;
    gsize words;
    guint64 *bits; /* aligned, within `bit_storage` */
    guint64 *bit_storage;

    /* These are NULL if every item is common. */
    guint32 *entries;            /* the ranks in each row, ascending */
    AditOccurrence *occurrences; /* of each rank from `common` on */
    gsize *first_occurrence;     /* by rank */
} AditBaskets;

/* The count from which an item is common. */
static inline guint32 adit_common_count(gsize rows)
{
    return MAX(rows / 12, 1);
}

AditBaskets *adit_baskets_new(const AditItems *items, guint32 min_count, const AditJob *job,
                              GError **error);
void adit_baskets_free(AditBaskets *baskets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditBaskets, adit_baskets_free)
