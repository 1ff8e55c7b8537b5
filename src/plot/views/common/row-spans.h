/* Rows put in an order where each branch of a tree is one span of positions, so that selecting a
 * branch's rows, or counting those that are selected, needs no walk of the tree. */
#pragma once

#include "engine/table/selection.h"

typedef struct AditRowSpans AditRowSpans;

/* Takes @positions, which gives each row of @table a position below @count, or -1 for none. Rows
 * may share one. Returns NULL if @positions is NULL. */
AditRowSpans *adit_row_spans_new(const AditTable *table, gint32 *positions, gsize count,
                                 GError **error);
void adit_row_spans_free(AditRowSpans *spans);

/* The rows at positions from @begin up to, but without, @end. */
AditSelection *adit_row_spans_select(const AditRowSpans *spans, gsize begin, gsize end);

/* How many of those rows are in @selection. Quick after the first call with a selection. */
gsize adit_row_spans_count(AditRowSpans *spans, const AditSelection *selection, gsize begin,
                           gsize end);
