/* What the generators share. Only this folder includes it. */
#pragma once

#include "engine/base/random.h"
#include "engine/generate/generator.h"

extern const AditGenerator adit_blobs_generator, adit_unequal_sizes_generator,
    adit_unequal_densities_generator, adit_elongated_generator, adit_outliers_generator,
    adit_rings_generator, adit_moons_generator, adit_spirals_generator, adit_mixture_generator,
    adit_signals_generator, adit_baskets_generator;

#define ADIT_GENERATED_ROWS_OPTION(initial)                                                        \
    {                                                                                              \
        "rows", N_("Rows"), N_("How many rows to make"), ADIT_OPTION_INTEGER, initial, 1, 1e9      \
    }

#define ADIT_GENERATED_NOISE_OPTION(initial)                                                       \
    {                                                                                              \
        "noise", N_("Noise"), N_("The deviation of the scatter around the shape"),                 \
            ADIT_OPTION_REAL, initial, 0, 100, 0.02                                                \
    }

/* Numeric columns that start as standard normal noise, and the group of each row. */
typedef struct {
    const AditSettings *settings;
    AditRandom random; /* for the generator's own choices */
    gsize rows;
    GPtrArray *columns; /* AditColumn */
    AditColumn *groups; /* NULL until adit_draft_deal() */
    AditLabels *group_names;
} AditDraft;

/* Refuses at once what would not fit in memory. */
gboolean adit_draft_begin(AditDraft *draft, const AditSettings *settings, guint columns,
                          const AditJob *job, GError **error);
void adit_draft_clear(AditDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AditDraft, adit_draft_clear)

static inline double *adit_draft_values(const AditDraft *draft, guint column)
{
    return ((AditColumn *)draft->columns->pdata[column])->values;
}

/* Deals the rows to @count groups in a random order, in exact proportion to @shares, or equally if
 * that is NULL. The groups are named @noun and a number; a last one has @last_name if that is set.
 */
gboolean adit_draft_deal(AditDraft *draft, const double *shares, guint count, const char *noun,
                         const char *last_name, const AditJob *job, GError **error);

/* Rounds to four decimals, which keeps files short. The columns are x and y, or x1, x2 and so on,
 * and the groups are the class. */
AditTable *adit_draft_finish(AditDraft *draft, const AditJob *job, GError **error);
