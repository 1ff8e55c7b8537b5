/* The settings that a new filter starts with, given what the user is looking at. */
#pragma once

#include "engine/scheme/scheme.h"
#include "engine/table/selection.h"

typedef struct {
    const AditTable *table;
    const GArray *selected;    /* columns, as guint */
    gint current;              /* a column, or -1 */
    const AditSelection *rows; /* may be NULL */
} AditFilterContext;

/* Fills in what has no default. One attribute is always selected, so it takes two or more to narrow
 * a filter that works on all by default. */
AditSettings *adit_suggest_settings(const AditScheme *scheme, const AditFilterContext *context);
