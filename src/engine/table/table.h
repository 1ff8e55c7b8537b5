/* An immutable, columnar table. Any thread may read it and hold a reference. */
#pragma once

#include "engine/table/attribute.h"
#include "engine/table/column.h"

typedef struct AditTableStorage AditTableStorage;

typedef struct {
    const char *name;
    gsize rows;
    guint columns;
    const AditAttribute *const *attributes;
    gint class_column;   /* -1 if there is none */
    const guint *inputs; /* the columns that schemes learn from: role input, and not strings */
    guint input_count;
    const double *weights; /* a row each, never negative; NULL when all are 1 */
    gsize id_limit;        /* every row id is below this */
    gboolean has_sparse;   /* some column is stored sparse */
    AditTableStorage *storage;
} AditTable;

AditTable *adit_table_ref(const AditTable *table);
void adit_table_unref(AditTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditTable, adit_table_unref)

/* The column named @name, or -1. */
gint adit_table_find(const AditTable *table, const char *name);

/* As adit_table_find(), but fails with ADIT_ERROR_USAGE, naming some of the choices. */
gint adit_table_require(const AditTable *table, const char *name, GError **error);

/* The class attribute, or NULL. */
static inline const AditAttribute *adit_table_class(const AditTable *table)
{
    return table->class_column >= 0 ? table->attributes[table->class_column] : NULL;
}

static inline double adit_table_weight(const AditTable *table, gsize row)
{
    return table->weights ? table->weights[row] : 1;
}

double adit_table_total_weight(const AditTable *table);

/* A row keeps its id through filters and views, so a selection means the same rows everywhere.
 * In a table as it was read, the id is the row's position. */
guint32 adit_table_id(const AditTable *table, gsize row);

/* The row's label, or "Row 7", counting the file's rows from 1. Free with g_free(). */
char *adit_table_row_name(const AditTable *table, gsize row);

/* One cell. Loops over many rows use one of the next three functions. */
double adit_table_value(const AditTable *table, gsize row, guint column);

/* Returns @count values from row @begin on: in place where possible, else written to @scratch. */
const double *adit_table_read(const AditTable *table, guint column, gsize begin, gsize count,
                              double *scratch);

/* A reference to the column in this table's row order; a view gathers it. Sparse stays sparse. */
AditColumn *adit_table_column(const AditTable *table, guint column, GError **error);

/* The same, always dense. */
AditColumn *adit_table_dense_column(const AditTable *table, guint column, GError **error);

/* The column as it is stored. A view has only some of its rows, so use it for its flags alone. */
const AditColumn *adit_table_stored_column(const AditTable *table, guint column);

/* A view of @count rows, which may repeat. It shares the columns. */
AditTable *adit_table_view(const AditTable *table, const guint32 *rows, gsize count,
                           GError **error);

/* A view of the rows whose value in @column is known, or the table itself if all are. */
AditTable *adit_table_known_rows(const AditTable *table, guint column, GError **error);

/* The same cells under other attributes; takes @attributes, which has one for each column. */
AditTable *adit_table_with_attributes(const AditTable *table, GPtrArray *attributes);

/* The same cells with a copy of @weights, or unweighted if that is NULL. */
AditTable *adit_table_with_weights(const AditTable *table, const double *weights, GError **error);
