/* Points that are painted by hand: a table of two numeric inputs and a nominal class. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

/* So that a stroke and the run that follows it stay quick. */
#define ADIT_MOST_PAINTED_ROWS 20000

typedef struct {
    double x;
    double y;
    double label; /* of the class */
} AditDab;

/* Whether @table has a painting's shape, and nothing that a painting would lose. */
gboolean adit_is_painting(const AditTable *table);

/* A painting with no rows. */
AditTable *adit_painting_new(GError **error);

/* Sets the two columns that adit_painting_from() would take; FALSE if @table has none to give. */
gboolean adit_painting_columns(const AditTable *table, guint *x, guint *y);

/* A painting of the first two numeric inputs of @table, with its class if that is nominal. */
AditTable *adit_painting_from(const AditTable *table, GError **error);

/* The rows, as AditDab. */
GArray *adit_painting_dabs(const AditTable *painting);

/* The attributes of @painting over other rows. The class gets new labels as far as @dabs need. */
AditTable *adit_painting_with(const AditTable *painting, const GArray *dabs, GError **error);

/* The labels of the class, followed by new ones up to @count in all. */
AditLabels *adit_painting_labels(const AditTable *painting, guint count);
