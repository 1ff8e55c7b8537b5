/* How a table is stored. Only this folder and the workspace format include it. */
#pragma once

#include "engine/table/table.h"

/* Every member is reference-counted, so derived tables share what they leave alone. */
struct AditTableStorage {
    char *name;            /* GRefString */
    GPtrArray *attributes; /* AditAttribute */
    GPtrArray *columns;    /* AditColumn */
    GArray *inputs;        /* guint */
    GBytes *weights;       /* double a row, or NULL */
    GBytes *ids;           /* guint32 a row, or NULL for positions */
    GBytes *view;          /* guint32 a row: its row in the columns; NULL if not a view */
    GBytes *inverse;       /* in a sparse view, see adit_table_index_view() */
};

/* Takes the members of @storage. */
AditTable *adit_table_assemble(AditTableStorage storage, gsize rows, gsize id_limit);

/* Lets a new view gather its sparse columns in time that follows their entries. */
gboolean adit_table_index_view(AditTable *table, GError **error);

static inline GBytes *adit_bytes_share(GBytes *bytes)
{
    return bytes ? g_bytes_ref(bytes) : NULL;
}

/* Takes @count elements, and keeps a pointer to them even if there are none. */
#define adit_bytes_take(pointer, count)                                                            \
    g_bytes_new_take(g_steal_pointer(&(pointer)), MAX(count, 1) * sizeof *(pointer))
