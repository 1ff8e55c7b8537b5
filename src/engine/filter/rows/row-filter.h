/* The model of every filter that only drops or reorders rows. */
#pragma once

#include "engine/base/random.h"
#include "engine/scheme/scheme.h"

#define ADIT_ROWS_FAMILY N_("Rows")

/* The option `rows`, as adit_selection_to_text() writes it. */
#define ADIT_ROW_LIST_OPTION                                                                       \
    {                                                                                              \
        "rows", N_("Rows"), N_("By their numbers in the file, such as 1-50,72"), ADIT_OPTION_TEXT  \
    }

#define ADIT_INVERT_ROWS_OPTION                                                                    \
    {                                                                                              \
        "invert", N_("Remove them instead"), N_("Keeps the other rows"), ADIT_OPTION_BOOLEAN,      \
            "false"                                                                                \
    }

typedef struct {
    const AditSettings *settings;
    const AditTable *table;
    const AditJob *job;
    AditRandom random;
    guint32 *rows; /* the result, with room for every row */
    gsize count;
} AditRowPick;

/* A stream of the filter's own. With the seed itself, the rows that get noise would be those that a
 * split with the same seed takes for training. */
AditRandom adit_filter_random(const AditSettings *settings, const AditJob *job);

typedef gboolean (*AditPickRows)(AditRowPick *pick, GError **error);

AditModel *adit_row_filter_new(const AditSettings *settings, const AditTable *table,
                               AditPickRows pick, const AditJob *job);

/* The columns, as guint, of the option `attributes`; if it is empty, all that are not ignored. */
GArray *adit_compared_columns(const AditRowPick *pick, GError **error);
