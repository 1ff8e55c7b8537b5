/* A set of row ids, shared by every view. Immutable once shared. NULL is the empty set. */
#pragma once

#include "engine/table/table.h"

typedef struct {
    gsize id_limit;
    gsize count;
    guint64 *bits;
} AditSelection;

typedef enum {
    ADIT_SELECT_REPLACE,
    ADIT_SELECT_ADD,
    ADIT_SELECT_SUBTRACT,
} AditSelectMode;

/* An empty set for ids below @id_limit. */
AditSelection *adit_selection_new(gsize id_limit);

/* The rows of @table whose value in @column lies in [@low, @high]; with NAN, those that miss it. */
AditSelection *adit_selection_of_range(const AditTable *table, guint column, double low,
                                       double high);

AditSelection *adit_selection_ref(const AditSelection *selection);
void adit_selection_unref(AditSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditSelection, adit_selection_unref)

void adit_selection_add(AditSelection *selection, guint32 id);

static inline gboolean adit_selection_has(const AditSelection *selection, guint32 id)
{
    return selection && id < selection->id_limit && selection->bits[id / 64] >> id % 64 & 1;
}

static inline gsize adit_selection_count(const AditSelection *selection)
{
    return selection ? selection->count : 0;
}

/* What @current becomes when @change is made in @mode. */
AditSelection *adit_selection_combine(const AditSelection *current, const AditSelection *change,
                                      AditSelectMode mode);

/* A view of the rows of @table that are selected, or with @inverted of the others. */
AditTable *adit_selection_rows(const AditSelection *selection, const AditTable *table,
                               gboolean inverted, GError **error);

/* As ranges of row numbers from 1, such as "1-50,72". Free with g_free(). */
char *adit_selection_to_text(const AditSelection *selection);

/* Reads such text; numbers past @id_limit are left out. */
AditSelection *adit_selection_parse(const char *text, gsize id_limit, GError **error);
