/* Makes a table column by column. */
#pragma once

#include "engine/base/job.h"
#include "engine/table/table.h"

typedef struct AditTableBuilder AditTableBuilder;

/* For @rows new, unweighted rows. */
AditTableBuilder *adit_table_builder_new(const char *name, gsize rows);

/* For other columns over the rows of @table, with their ids and weights. */
AditTableBuilder *adit_table_builder_like(const AditTable *table);

void adit_table_builder_free(AditTableBuilder *builder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AditTableBuilder, adit_table_builder_free)

/* Takes @attribute and @column. A name that is taken gets a number. If @column is NULL, because
 * making it failed, returns FALSE. */
gboolean adit_table_builder_add(AditTableBuilder *builder, AditAttribute *attribute,
                                AditColumn *column);

/* Adds a column of @table, which has the same rows, sharing its values. */
gboolean adit_table_builder_keep(AditTableBuilder *builder, const AditTable *table, guint column,
                                 GError **error);

/* Adds a numeric column for each of @labels, named @prefix and the label. @values has a value for
 * each label, row by row. */
gboolean adit_table_builder_add_matrix(AditTableBuilder *builder, const char *prefix,
                                       const AditLabels *labels, const double *values,
                                       GError **error);

/* Returns the table; the builder may then only be freed. */
AditTable *adit_table_builder_finish(AditTableBuilder *builder);

/* The columns of @left, then those of @right, which has the same rows. */
AditTable *adit_table_beside(const AditTable *left, const AditTable *right, GError **error);

/* The label columns of @rows, then the columns of @results, which has the same rows. */
AditTable *adit_table_after_labels(const AditTable *rows, const AditTable *results, GError **error);

/* @table with its infinite values missing, and a warning if it had any. */
AditTable *adit_table_finite(const AditTable *table, const AditJob *job, GError **error);
